// Each option reaches the library, and each result comes back in its own place.

#include "check.h"

using namespace hitwell;

/// A floor whose top is at y = 100, with a wall whose left side is at x = 100.
static World room() {
    World world;
    world.spawn(Actor::fixed({0, 110}).tag(1).with(Collider::rect({800, 20}).tag(10).layers(0b101)));
    world.spawn(Actor::fixed({110, 0}).tag(2).with(Collider::rect({20, 200})));
    return world;
}

static ActorId box(World& world, Vec2 at) { return world.spawn(Actor::mobile(at).with(Collider::rect({10, 10}))); }

static void each_step_of_a_move_sets_its_own_field() {
    const hw_move all =
        Move::pass().max_slope(Angle::degrees(1)).step(2).nudge(3).ledge(4).up({5, 6}).mask(7).shove(8).crowd(9).raw();
    CHECK(all.mode == HW_PASS && all.max_slope.degrees == 1 && all.step == 2 && all.nudge == 3 && all.ledge == 4);
    CHECK(all.has_up && all.up == Vec2(5, 6) && all.mask == 7 && all.shove == 8 && all.crowd == 9);
    CHECK(!Move().snap(false).raw().snap && Move().drop(true).raw().drop);
    CHECK(Move().carry(true).raw().carry && Move().follow(true).raw().follow);
}

static void a_walk_says_what_it_met() {
    World world = room();
    const ActorId hero = box(world, {0, 0}), crate = box(world, {50, 95});
    CHECK(world.preview(hero, {0, 200}, Move::walk()).at() == Vec2(0, 95) && world.actor(hero).at() == Vec2(0, 0));
    const Moved landed = world.move_by(hero, {3, 200}, Move::walk());
    const Moved shoving = world.move_by(hero, {200, 1}, Move::walk().shove(1));

    CHECK(landed.on_floor() && !landed.on_wall() && !landed.wall() && !landed.on_ceiling() && !landed.is_stuck());
    CHECK(landed.velocity() == Vec2(3, 0) && landed.deflect({7, 7}) == Vec2(7, 0) && landed.hits().size() == 1);
    const Hit floor = landed.floor().value();
    CHECK(floor.tag() == 1 && floor.collider_tag() == 10 && floor.layers() == 0b101 && floor.normal() == Vec2(0, -1));
    CHECK(world.collider(floor.collider()).actor() == floor.actor() && !floor.cell() && !floor.tile());
    CHECK(shoving.at() == Vec2(85, 95) && shoving.wall_normal() == Vec2(-1, 0) && shoving.shoved()[0] == crate);

    const Moved bumped = world.move_by(box(world, {0, 200}), {0, -200}, Move::stop());
    CHECK(bumped.on_ceiling() && bumped.ceiling()->tag() == 1 && bumped.hits()[0].distance() == 75);
    CHECK(world.move_by(box(world, {0, 0}), {100, 0}, Move::bounce()).velocity() == Vec2(-100, 0));
    CHECK(Moved().hits().empty() && Moved().shoved().empty() && Moved().deflect({1, 2}) == Vec2(1, 2));
}

static void moves_made_together_keep_their_own_hits() {
    World world = room();
    const ActorId a = box(world, {0, 0}), b = box(world, {-50, 0});
    const std::vector<Moved> moved = world.move_all({{a, {200, 0}, Move::slide()}, {b, {0, 200}, Move::stop()}});
    world.place_all({{a, {1, 2}}, {b, {30, 4}}});
    world.move_by(a, {1, 0}, Move::slide());
    CHECK(moved[0].at() == Vec2(95, 0) && moved[0].hits()[0].tag() == 2 && moved[1].hits()[0].tag() == 1);
    CHECK(world.actor(b).at() == Vec2(30, 4));
    THROWS(HW_BAD_INPUT, "already in entry 0", world.move_all({{a, {}, {}}, {a, {}, {}}}));
}

static void turns_and_platforms() {
    World world = room();
    const ActorId bar = world.spawn(Actor::mobile({0, 90}).with(Collider::capsule({100, 10})));
    const Turned turned = world.turn(bar, Angle::degrees(90), Move::slide());
    CHECK(turned.at() == Vec2(0, 50) && turned.angle() == Angle::degrees(90) && turned.by() == Angle::degrees(90));
    CHECK(turned.hits()[0].tag() == 1 && !turned.is_stuck());

    const ActorId lift = world.spawn(Actor::platform({-200, 0}).with(Collider::rect({40, 10})));
    const ActorId rider = box(world, {-300, 0}), victim = box(world, {-200, 95});
    world.ride(rider, lift);
    const Carried carried = world.move_platform(lift, {0, 90});
    CHECK(carried.at() == Vec2(-200, 90) && carried.moved()[0] == rider && carried.crushed()[0] == victim);
    world.ride(rider, {});
    world.despawn(victim);
    const Carried spun = world.turn_platform(lift, Angle::degrees(30));
    CHECK(spun.angle() == Angle::degrees(30) && spun.moved().empty());
}

static void pushes_and_resizes() {
    World world = room();
    const ActorId hero = box(world, {0, 98});
    CHECK(world.push_out(hero, Push::shortest().limit(1)).is_stuck());
    const Pushed pushed = world.push_out(hero, Push::along({1, -1}));
    CHECK(pushed.at() == Vec2(3, 95) && pushed.by() == Vec2(3, -3));
    world.place(hero, {0, 98});
    CHECK(world.push_out(hero, Push::along_centers()).at() == Vec2(0, 95));
    const Resized stood = world.resize(world.actor(hero).colliders()[0], Shape::rect({10, 30}), -world.up());
    CHECK(stood.fits() && stood.at() == Vec2(0, 85));
}

static void actors_and_colliders_read_back_as_they_were_set() {
    World world = World::y_up().with_tolerance(0.25F);
    CHECK(world.is_y_up() && world.up() == Vec2(0, 1) && world.tolerance() == 0.25F);
    const ActorId actor = world.spawn(Actor::platform({1, 2}).angle(Angle::degrees(90)).tag(3));
    const ColliderId id = world.attach(
        actor, Collider::circle(4).offset({5, 0}).angle(Angle::degrees(6)).tag(7).layers(8).mask(9).blocked_by(10));
    const ActorRef owner = world.actors().at(0);
    CHECK(owner.id() == actor && owner.kind() == ActorKind::Platform && owner.tag() == 3);
    CHECK(owner.pose().at() == Vec2(1, 2) && owner.angle() == Angle::degrees(90));
    const ColliderRef it = world.colliders().at(0);
    CHECK(it.id() == id && it.actor_tag() == 3 && it.offset() == Vec2(5, 0) && it.angle() == Angle::degrees(6));
    CHECK(it.tag() == 7 && it.layers() == 8 && it.mask() == 9 && it.blocked_by() == 10);
    CHECK(it.pose().at() == Vec2(1, 7) && it.pose().angle() == Angle::degrees(96) && it.shape().view().radius == 4);

    for (int on = 0; on < 5; on++) {
        world.set(id, [&](const Collider& old) {
            return old.sensor(on == 0).strict(on == 1).one_way(on == 2).enabled(on == 3).show_debug(on == 4);
        });
        const ColliderRef now = world.collider(id);
        CHECK(now.is_sensor() == (on == 0) && now.is_strict() == (on == 1) && now.is_one_way() == (on == 2));
        CHECK(now.is_enabled() == (on == 3) && now.shows_debug() == (on == 4) && now.tag() == 7);
    }
    world.set(id, [](const Collider& old) { return old.shape(Shape::segment({0, 0}, {1, 1})); });
    CHECK(world.collider(id).shape().view().points[1] == Vec2(1, 1));

    world.set_kind(actor, ActorKind::Fixed);
    world.set_tag(actor, 11);
    world.set_angle(actor, Angle::degrees(12));
    world.shift({1, 1});
    const ActorRef changed = world.actor(actor);
    CHECK(changed.kind() == ActorKind::Fixed && changed.tag() == 11 && changed.angle().to_degrees() == 12);
    CHECK(changed.at() == Vec2(2, 3) && world.detach(id) && !world.detach(id) && !world.contains(id));
}

static void arithmetic() {
    struct Mine {
        double x, y;
    };
    struct Box {
        float x, y, w, h;
    };
    static_assert(!std::is_convertible_v<Box, Vec2>);
    CHECK(((Vec2(1, 2) *= 4) /= 2) == Vec2(2, 4) && Angle::degrees(30) * 3 == Angle::degrees(90));
    const Vec2 point = Mine{3, 4};
    CHECK(point.length() == 5 && point.distance({3, 0}) == 4 && point.dot({1, 2}) == 11 && point.to<Mine>().y == 4);
    CHECK(point.normalize() == Vec2(0.6, 0.8) && point.perp() == Vec2(-4, 3) && (point - -point) * 2 / 4 == point);
    CHECK(point.rotate(Angle::of({0, 1})) == point.perp() && Angle::degrees(180).direction() == Vec2(-1, 0));
    CHECK(Angle::radians(Angle::degrees(90).to_radians()) - Angle::degrees(30) == Angle::degrees(60));
    CHECK(Pose(point).with_angle(Angle::degrees(90)).to_world({1, 0}) == Vec2(3, 5));
}

int main() {
    each_step_of_a_move_sets_its_own_field();
    a_walk_says_what_it_met();
    moves_made_together_keep_their_own_hits();
    turns_and_platforms();
    pushes_and_resizes();
    actors_and_colliders_read_back_as_they_were_set();
    arithmetic();
}
