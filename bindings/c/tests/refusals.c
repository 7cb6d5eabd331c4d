// Every kind of mistake gets its status and a message, changes nothing, and leaves the world working.

#include "check.h"

#include <math.h>

static const hw_vec2 ORIGIN = {0, 0}, DOWN = {0, 100};
static const hw_pose UPRIGHT = {{0, 0}, {0}};
static hw_world world;
static hw_actor ball;
static hw_move slide;

static hw_actor spawn_ball(hw_world into, hw_vec2 at) {
    const hw_actor_def def = hw_actor_def_new(HW_MOBILE, at);
    const hw_collider_def circle = hw_collider_def_new(hw_shape_circle(5));
    hw_actor actor;
    OK(hw_spawn(into, &def, &circle, 1, &actor));
    return actor;
}

static void bad_values(void) {
    const hw_actor_def def = hw_actor_def_new(HW_MOBILE, ORIGIN);
    const hw_collider_def colliders[] = {hw_collider_def_new(hw_shape_circle(1)),
                                         hw_collider_def_new(hw_shape_circle(-1))};
    REFUSED(HW_BAD_INPUT, "radius is -1.0", hw_spawn(world, &def, colliders, 2, NULL));
    REFUSED(HW_BAD_INPUT, "no array is as long", hw_spawn(world, &def, colliders, (size_t)-1, NULL));
    REFUSED(HW_BAD_INPUT, "at is NaN", hw_place(world, ball, (hw_vec2){NAN, 0}));
    REFUSED(HW_BAD_INPUT, "must be platform", hw_move_platform(world, ball, DOWN, NULL, NULL, NULL));
    REFUSED(HW_BAD_INPUT, "before anything is spawned", hw_set_tolerance(world, 1));
    REFUSED(HW_BAD_INPUT, "9 is not an hw_actor_kind", hw_set_kind(world, ball, 9));

    const hw_move unknown = hw_move_new(9), unmade = {.mode = HW_WALK};
    const hw_push nowhere = hw_push_new(9);
    REFUSED(HW_BAD_INPUT, "9 is not an hw_mode", hw_move_by(world, ball, DOWN, &unknown, NULL, NULL));
    REFUSED(HW_BAD_INPUT, "hw_move_new", hw_move_by(world, ball, DOWN, &unmade, NULL, NULL));
    REFUSED(HW_BAD_INPUT, "9 is not an hw_way", hw_push_out(world, ball, &nowhere, NULL));
    REFUSED(HW_BAD_INPUT, "hw_collider_def_new", hw_attach(world, ball, &(hw_collider_def){0}, NULL));
    REFUSED(HW_BAD_INPUT, "HW_NO_SHAPE", hw_shape_check((hw_shape){0}));
    REFUSED(HW_BAD_INPUT, "99 is not an hw_shape_kind", hw_shape_check((hw_shape){.kind = 99}));
    REFUSED(HW_BAD_INPUT, "not a grid", hw_tiles_legend(hw_shape_circle(1), NULL, 0));

    hw_hit hit;
    hw_shape shape;
    hw_snapshot snapshot;
    REFUSED(HW_BAD_INPUT, "hw_filter_new", hw_ray(world, ORIGIN, DOWN, &(hw_filter){0}, &hit));
    REFUSED(HW_BAD_INPUT, "no move 0", hw_details_surface(&(hw_details){0}, 0, HW_FLOOR, &hit));
    REFUSED(HW_BAD_INPUT, "not UTF-8", hw_tiles_from_rows(DOWN, (const char*[]){"#", "\xff"}, 2, &shape));
    REFUSED(HW_BAD_INPUT, "Unicode", hw_tiles_from_array(DOWN, (hw_cell){1, 1}, (uint32_t[]){0xd800}, 1, &shape));
    REFUSED(HW_BAD_SAVE, "not a saved world", hw_snapshot_from_bytes("rubbish", 7, &snapshot));
}

static void null_pointers(void) {
    const hw_actor_def def = hw_actor_def_new(HW_MOBILE, ORIGIN);
    const hw_map_options options = hw_map_options_new();
    hw_shape shape;
    hw_moved moved;
    hw_map map;
    REFUSED(HW_NULL_POINTER, "world is a null pointer", hw_world_new(NULL));
    REFUSED(HW_NULL_POINTER, "def", hw_spawn(world, NULL, NULL, 0, NULL));
    REFUSED(HW_NULL_POINTER, "colliders", hw_spawn(world, &def, NULL, 1, NULL));
    REFUSED(HW_NULL_POINTER, "how", hw_move_by(world, ball, DOWN, NULL, &moved, NULL));
    REFUSED(HW_NULL_POINTER, "entry 0 of the list: how",
            hw_move_all(world, &(hw_motion){ball, DOWN, NULL}, 1, &moved, 1, NULL));
    REFUSED(HW_NULL_POINTER, "moved", hw_move_all(world, &(hw_motion){ball, DOWN, &slide}, 1, NULL, 1, NULL));
    REFUSED(HW_NULL_POINTER, "hit", hw_ray(world, ORIGIN, DOWN, NULL, NULL));
    REFUSED(HW_NULL_POINTER, "hits", hw_ray_all(world, ORIGIN, DOWN, NULL, NULL));
    REFUSED(HW_NULL_POINTER, "entry 0 of the list: the row",
            hw_tiles_from_rows(DOWN, (const char*[]){NULL}, 1, &shape));
    REFUSED(HW_NULL_POINTER, "path", hw_map_load(world, NULL, &options, &map));
    REFUSED(HW_NULL_POINTER, "map", hw_map_load(world, "cave.tmx", &options, NULL));
    OK(hw_place_all(world, NULL, 0));
    OK(hw_move_all(world, NULL, 0, NULL, 0, NULL));
    hw_hit_list_free(NULL);
    hw_details_free(NULL);
}

static void short_arrays(void) {
    hw_moved moved;
    hw_hit hit;
    hw_shape shape;
    hw_tracing tracing;
    const hw_line lines[2] = {{ORIGIN, DOWN}, {ORIGIN, DOWN}};
    REFUSED(HW_SHORT_ARRAY, "moved is too short",
            hw_move_all(world, &(hw_motion){ball, DOWN, &slide}, 1, &moved, 0, NULL));
    REFUSED(HW_SHORT_ARRAY, "it has 1, but needs 2", hw_rays(world, lines, 2, NULL, &hit, 1));
    REFUSED(HW_SHORT_ARRAY, "symbols",
            hw_tiles_from_array(DOWN, (hw_cell){65536, 65536}, (uint32_t[]){'#'}, 1, &shape));
    REFUSED(HW_SHORT_ARRAY, "pixels", hw_trace((hw_cell){2, 2}, 0, (uint8_t[]){1, 1, 1}, 3, &tracing));
}

static void handles_of_other_worlds(void) {
    hw_world other, clone;
    hw_snapshot snapshot;
    hw_actor_info info;
    OK(hw_world_new(&other));
    const hw_actor stranger = spawn_ball(other, DOWN);
    CHECK(stranger.bits == ball.bits);
    REFUSED(HW_WRONG_WORLD, "the actor is of another world", hw_place(world, stranger, DOWN));
    REFUSED(HW_WRONG_WORLD, "another world", hw_despawn(world, stranger, NULL));
    REFUSED(HW_WRONG_WORLD, "the collider", hw_detach(world, (hw_collider){stranger.bits, stranger.family}, NULL));
    REFUSED(HW_WRONG_WORLD, "entry 1", hw_place_all(world, (hw_placement[]){{ball, DOWN}, {stranger, DOWN}}, 2));
    OK(hw_get_actor(other, (hw_actor){ball.bits, 0}, &info));

    OK(hw_world_clone(world, &clone));
    OK(hw_place(clone, ball, DOWN));
    OK(hw_save(world, &snapshot));
    OK(hw_restore(other, snapshot));
    OK(hw_place(other, ball, DOWN));
    REFUSED(HW_WRONG_WORLD, "another world", hw_place(other, stranger, DOWN));

    OK(hw_despawn(clone, ball, NULL));
    spawn_ball(clone, DOWN);
    bool was_there = true;
    REFUSED(HW_STALE_HANDLE, "is not in the world", hw_place(clone, ball, DOWN));
    REFUSED(HW_STALE_HANDLE, "entry 0", hw_place_all(clone, &(hw_placement){ball, DOWN}, 1));
    REFUSED(HW_STALE_HANDLE, "is not in the world", hw_get_actor(clone, (hw_actor){0}, &info));
    OK(hw_despawn(clone, ball, &was_there));
    CHECK(!was_there);

    OK(hw_snapshot_free(snapshot));
    REFUSED(HW_FREED, "the snapshot was freed", hw_restore(world, snapshot));
    OK(hw_world_free(clone));
    OK(hw_world_free(other));
}

static void what_is_freed(void) {
    hw_world gone, next;
    OK(hw_world_new(&gone));
    OK(hw_world_free(gone));
    OK(hw_world_new(&next));
    REFUSED(HW_FREED, "the world was freed", hw_tick(gone, NULL));
    REFUSED(HW_FREED, "the world was freed", hw_world_free(gone));
    REFUSED(HW_FREED, "never made", hw_tick((hw_world){0}, NULL));
    REFUSED(HW_FREED, "never made", hw_tick((hw_world){UINT64_MAX}, NULL));
    OK(hw_world_free((hw_world){0}));
    OK(hw_world_free(next));

    // More than the library first makes room for.
    static hw_shape shapes[3000];
    for (int i = 0; i < 3000; i++) OK(hw_shape_segment(ORIGIN, (hw_vec2){(float)i, 0}, &shapes[i]));
    hw_point_list ends = {0};
    for (int i = 0; i < 3000; i++) {
        OK(hw_shape_points(shapes[i], &ends));
        CHECK(ends.count == 2 && ends.items[1].x == (float)i);
        OK(hw_shape_free(shapes[i]));
    }
    hw_point_list_free(&ends);
    hw_point_list_free(&ends);
    bool covered;
    REFUSED(HW_FREED, "the shape was freed", hw_covered(world, shapes[0], UPRIGHT, NULL, &covered));

    hw_map_options options = hw_map_options_new();
    hw_map map;
    hw_part start;
    hw_value value;
    options.guess = true;
    OK(hw_world_new(&next));
    OK(hw_map_load(next, "cave.tmx", &options, &map));
    OK(hw_map_find(map, HW_MARKER, "Start", &start));
    OK(hw_part_parent(&start, HW_LAYER, &start));
    CHECK(strcmp(start.name, "Things") == 0);
    REFUSED(HW_WRONG_WORLD, "the map is of another world", hw_map_unload(map, world));
    OK(hw_map_free(map));
    REFUSED(HW_FREED, "the map was freed", hw_part_property(&start, "name", &value));
    OK(hw_world_free(next));
}

static bool meddle(void* asked, const hw_collider_info* collider) {
    hw_actor_info info;
    OK(hw_get_actor(world, collider->actor, &info));
    REFUSED(HW_BUSY, "while a query", hw_despawn(world, collider->actor, NULL));
    REFUSED(HW_BUSY, "while a query", hw_world_free(world));
    return *(bool*)asked = true;
}

static void a_test_cannot_change_the_world(void) {
    bool asked = false;
    hw_filter filter = hw_filter_new();
    hw_hit hit;
    filter.only = meddle;
    filter.context = &asked;
    OK(hw_ray(world, DOWN, ORIGIN, &filter, &hit));
    CHECK(asked && hit.distance == 95);
}

static void free_the_world(void* heard, hw_world own, const hw_event* event) {
    CHECK(event->is_begin && hw_world_free(own) == ((*(int*)heard)++ ? HW_FREED : HW_OK));
}

static void both_owners_hear_even_if_the_first_frees_the_world(void) {
    int heard = 0;
    spawn_ball(world, DOWN);
    hw_moved moved;
    OK(hw_move_by(world, ball, DOWN, &slide, &moved, NULL));
    CHECK(moved.at.y == 90 && moved.hit_count == 1);
    OK(hw_tick_with(world, free_the_world, NULL, &heard));
    CHECK(heard == 2);
}

int main(void) {
    uint64_t before, after;
    CHECK(*hw_last_error() == 0 && strchr(hw_version(), '.'));
    OK(hw_world_new(&world));
    ball = spawn_ball(world, ORIGIN);
    slide = hw_move_new(HW_SLIDE);
    OK(hw_hash(world, &before));

    bad_values();
    null_pointers();
    short_arrays();
    handles_of_other_worlds();
    what_is_freed();
    a_test_cannot_change_the_world();

    OK(hw_hash(world, &after));
    CHECK(before == after);
    both_owners_hear_even_if_the_first_frees_the_world();
    return 0;
}
