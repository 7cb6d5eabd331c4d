// Plays bindings/lockstep/game.rs, and holds the result against what that program has just printed and saved.

#include "check.h"

#include <inttypes.h>

#define GROUND 1
#define HEROES 2
#define CRATES 4
#define SWARM (UINT64_C(1) << 63)
#define HERO_TAG 7

static hw_vec2 v(float x, float y) { return (hw_vec2){x, y}; }

static hw_collider_def on(uint64_t layers, hw_shape shape) {
    hw_collider_def def = hw_collider_def_new(shape);
    def.layers = layers;
    return def;
}

static hw_collider attach(hw_world world, hw_actor actor, hw_collider_def def) {
    hw_collider collider;
    OK(hw_attach(world, actor, &def, &collider));
    OK(hw_shape_free(def.shape));
    return collider;
}

/// With HW_NO_SHAPE it has no collider.
static hw_actor spawn(hw_world world, hw_actor_kind kind, hw_pose pose, uint64_t tag, hw_collider_def collider) {
    hw_actor_def def = hw_actor_def_new(kind, pose.at);
    hw_actor actor;
    def.angle = pose.angle;
    def.tag = tag;
    OK(hw_spawn(world, &def, &collider, collider.shape.kind != HW_NO_SHAPE, &actor));
    return actor;
}

static hw_pose at(float x, float y) { return (hw_pose){{x, y}, {0}}; }

static hw_collider build_level(hw_world world, hw_actor level) {
    const char* rows[] = {"#..........#", "#....--....#", "#........./#", "############"};
    hw_shape tiles, ramp, roof, edge;
    OK(hw_tiles_from_rows(v(16, 16), rows, 4, &tiles));
    OK(hw_shape_polygon((hw_vec2[]){{-8, 8}, {8, 8}, {8, -8}}, 3, &ramp));
    hw_tile legend[] = {hw_tile_new('/', ramp), hw_tile_new('-', hw_shape_rect(v(16, 4)))};
    legend[1].offset = v(0, -6);
    legend[1].one_way = true;
    OK(hw_tiles_legend(tiles, legend, 2));
    OK(hw_shape_free(ramp));
    OK(hw_shape_polyline((hw_vec2[]){{0, -64}, {96, -80}, {192, -64}}, 3, &roof));
    OK(hw_shape_segment(v(0, -64), v(0, 0), &edge));

    hw_collider grid = attach(world, level, on(GROUND, tiles));
    attach(world, level, on(GROUND, roof));
    attach(world, level, on(GROUND, edge));
    return grid;
}

static void play(hw_world world) {
    const hw_collider_def none = {0};
    hw_collider grid = build_level(world, spawn(world, HW_FIXED, at(0, 0), 1, none));

    hw_actor hero = spawn(world, HW_MOBILE, at(32, 24), HERO_TAG, none);
    hw_collider_def def = on(HEROES, hw_shape_capsule(v(8, 16)));
    def.tag = 70;
    hw_collider body = attach(world, hero, def);
    def = hw_collider_def_new(hw_shape_circle(12));
    def.offset = v(4, 0);
    def.sensor = true;
    def.mask = CRATES | SWARM;
    attach(world, hero, def);
    hw_actor chest = spawn(world, HW_MOBILE, at(56, 43), 2, on(CRATES, hw_shape_rect(v(10, 10))));
    hw_actor lift = spawn(world, HW_PLATFORM, at(128, -16), 3, hw_collider_def_new(hw_shape_rect(v(32, 4))));
    def = hw_collider_def_new(hw_shape_rect(v(16, 4)));
    def.angle = hw_degrees(15);
    hw_actor tank = spawn(world, HW_MOBILE, (hw_pose){{128, -32}, {30}}, 4, def);
    hw_actor ball = spawn(world, HW_MOBILE, at(64, -32), UINT64_MAX, hw_collider_def_new(hw_shape_circle(2.5F)));

    hw_move walk = hw_move_new(HW_WALK), crowd = hw_move_new(HW_SLIDE);
    const hw_move bounce = hw_move_new(HW_BOUNCE), stop = hw_move_new(HW_STOP), slide = hw_move_new(HW_SLIDE);
    walk.step = 4;
    walk.max_slope = hw_degrees(50);
    walk.shove = CRATES;
    crowd.crowd = SWARM;
    hw_motion swarm[4];
    hw_moved moved[4];
    for (int i = 0; i < 4; i++) {
        hw_actor one = spawn(world, HW_MOBILE, at(24 + 5 * (float)i, -16), 0, on(SWARM, hw_shape_circle(3)));
        swarm[i] = (hw_motion){one, {0.5F, 1.25F}, &crowd};
    }
    OK(hw_ignore(world, ball, hero));

    for (int frame = 0; frame < 30; frame++) {
        OK(hw_move_by(world, hero, v(1.5F, 4), &walk, NULL, NULL));
        OK(hw_move_by(world, ball, v(-7, -3.25F), &bounce, NULL, NULL));
        OK(hw_move_by(world, tank, v(0, 1), &stop, NULL, NULL));
        OK(hw_turn(world, tank, hw_degrees(2), &slide, NULL, NULL));
        OK(hw_move_platform(world, lift, v(0.25F, -0.5F), NULL, NULL, NULL));
        OK(hw_move_all(world, swarm, 4, moved, 4, NULL));
        OK(hw_tick(world, NULL));
    }

    OK(hw_turn_platform(world, lift, hw_degrees(-10), NULL, NULL, NULL));
    OK(hw_set_tile(world, grid, (hw_cell){2, 1}, '#'));
    OK(hw_fill(world, grid, hw_shape_circle(6), at(152, 56), '.', NULL));
    OK(hw_resize(world, body, hw_shape_capsule(v(8, 12)), v(0, 1), NULL));
    hw_collider_info info;
    OK(hw_get_collider(world, body, &info));
    info.def.blocked_by = GROUND;
    info.def.tag = 71;
    OK(hw_set(world, body, &info.def));
    OK(hw_place(world, ball, v(100, 49)));
    const hw_push shortest = hw_push_new(HW_SHORTEST);
    OK(hw_push_out(world, ball, &shortest, NULL));
    OK(hw_place_all(world, (hw_placement[]){{swarm[0].actor, {120, 8}}, {swarm[1].actor, {124, 8}}}, 2));
    OK(hw_set_angle(world, tank, hw_degrees(90)));
    OK(hw_set_kind(world, chest, HW_FIXED));
    OK(hw_despawn(world, swarm[3].actor, NULL));

    hw_filter filter = hw_filter_new();
    hw_hit hit;
    filter.mask = GROUND;
    OK(hw_ray(world, v(136, 8), v(140, 200), &filter, &hit));
    CHECK(hit.found);
    def = hw_collider_def_new(hw_shape_circle(1));
    def.sensor = true;
    spawn(world, HW_MOBILE, at(hit.point.x, hit.point.y), hit.tag, def);
    OK(hw_shift(world, v(-16, 8)));
    OK(hw_tick(world, NULL));
}

static void play_on(hw_world world) {
    hw_actor_list actors = {0};
    hw_actor_info hero = {0};
    OK(hw_actors(world, &actors));
    for (size_t i = 0; i < actors.count && hero.tag != HERO_TAG; i++) OK(hw_get_actor(world, actors.items[i], &hero));
    hw_actor_list_free(&actors);

    const hw_move walk = hw_move_new(HW_WALK);
    for (int frame = 0; frame < 10; frame++) {
        OK(hw_move_by(world, hero.id, v(-2.5F, 3), &walk, NULL, NULL));
        OK(hw_tick(world, NULL));
    }
}

static void check_hash(hw_world world, FILE* printed) {
    uint64_t ours, theirs;
    OK(hw_hash(world, &ours));
    CHECK(fscanf(printed, "%" SCNx64, &theirs) == 1 && ours == theirs);
}

int main(int argc, char** argv) {
    static uint8_t theirs[1 << 16];
    CHECK(argc == 3);
    FILE *printed = fopen(argv[1], "r"), *saved = fopen(argv[2], "rb");
    CHECK(printed && saved);
    size_t count = fread(theirs, 1, sizeof theirs, saved);

    hw_world world;
    hw_snapshot snapshot;
    hw_byte_list ours = {0};
    OK(hw_world_new(&world));
    play(world);
    check_hash(world, printed);
    OK(hw_save(world, &snapshot));
    OK(hw_snapshot_to_bytes(snapshot, &ours));
    CHECK(ours.count == count && memcmp(ours.items, theirs, count) == 0);
    hw_byte_list_free(&ours);
    OK(hw_snapshot_free(snapshot));
    OK(hw_world_free(world));

    OK(hw_world_new(&world));
    OK(hw_snapshot_from_bytes(theirs, count, &snapshot));
    OK(hw_restore(world, snapshot));
    play_on(world);
    check_hash(world, printed);
    OK(hw_snapshot_free(snapshot));
    OK(hw_world_free(world));
    return fclose(printed) | fclose(saved);
}
