// Events and their owners, copies, snapshots and threads.

#include "check.h"

#include <set>
#include <thread>
#include <unordered_set>

using namespace hitwell;

static Actor ball(std::uint64_t tag) { return Actor::mobile({0, 0}).tag(tag).with(Collider::circle(8).layers(tag)); }

static void events_say_who_and_why() {
    World world;
    const ActorId a = world.spawn(ball(1)), b = world.spawn(ball(2));
    const std::vector<Event> begun = world.tick();
    CHECK(begun.size() == 1 && begun[0].is_begin() && begun[0].a().actor() == a && !begun[0].between(1, 4));
    CHECK(begun[0].between(2, 1)->first.tag() == 2 && begun[0].of(b)->second.actor() == a && !begun[0].of({}));
    const ColliderId other = begun[0].b().collider();
    CHECK(world.actor(a).overlaps()[0] == other && world.collider(other).overlaps()[0] == begun[0].a().collider());

    List<Event> events;
    world.ignore(a, b);
    world.tick_into(events);
    CHECK(events[0].is_end() && !events[0].parted() && world.ignores(a, b) && world.unignore(a, b));
    world.tick();
    world.place(a, {50, 0});
    world.tick_into(events);
    CHECK(events.size() == 1 && events[0].parted() && events[0].b().parted());
}

static void the_second_owner_hears_even_if_the_first_despawns_it_and_throws() {
    struct Log : Handler {
        std::string heard;
        void on_begin_overlap(World& world, Side mine, Side other) override {
            heard += "+" + *mine.owner<std::string>();
            world.despawn(other.actor());
            throw Error(HW_INTERNAL, mine.owner<std::string>()->c_str());
        }
        void on_end_overlap(World&, Side mine, Side) override { heard += "-" + *mine.owner<std::string>(); }
    } log;
    World world;
    std::string cat = "cat", dog = "dog";
    CHECK(world.actor(world.spawn(ball(1).owner<std::string>(&cat))).owner<std::string>() == &cat);
    world.spawn(ball(1).owner<std::string>(&dog));
    THROWS(HW_INTERNAL, "cat", world.tick_with(log));
    world.tick_with(log);
    CHECK(log.heard == "+cat+dog-cat-dog");
}

static void handles_hold_in_copies_and_snapshots() {
    World world, stranger;
    const ActorId hero = world.spawn(ball(1));
    stranger.spawn(ball(1));
    THROWS(HW_WRONG_WORLD, "another world", stranger.contains(hero));
    CHECK(std::unordered_set<ActorId>{hero}.count(world.actor_id(hero.to_bits())) && hero && !ActorId());

    World copy = world;
    const Snapshot then = world.save();
    world.despawn(hero);
    THROWS(HW_STALE_HANDLE, "not in the world", world.actor(hero));
    CHECK(!world.contains(hero) && copy.contains(hero) && copy.hash() != world.hash());

    std::vector<std::uint8_t> bytes = then.with_extra({1, 2, 3}).to_bytes();
    const Snapshot opened = Snapshot::from_bytes(bytes);
    world.restore(opened);
    CHECK(world.contains(hero) && copy.hash() == world.hash() && opened.extra().size() == 3 && then.extra().empty());
    bytes.pop_back();
    THROWS(HW_BAD_SAVE, "damaged", Snapshot::from_bytes(bytes));
    THROWS(HW_FREED, "never made", world.restore(Snapshot()));

    const ActorRef kept = copy.actor(hero);
    copy = World();
    THROWS(HW_FREED, "the world was freed", kept.colliders());
}

static void handles_of_unrelated_worlds_differ() {
    World world, stranger, opened;
    const ActorId hero = world.spawn(ball(1)), alike = stranger.spawn(ball(1));
    CHECK(hero.to_bits() == alike.to_bits() && hero != alike && (hero < alike) != (alike < hero));
    CHECK((std::set<ActorId>{hero, alike}.size() == 2 && std::unordered_set<ActorId>{hero, alike}.size() == 2));
    CHECK(World(world).actor_id(hero.to_bits()) == hero && world.actor_id(0) == ActorId());

    const ColliderId body = world.point({0, 0})[0];
    opened.restore(Snapshot::from_bytes(world.save().to_bytes()));
    CHECK(opened.point({0, 0})[0] != body && opened.point({0, 0})[0] == opened.collider_id(body.to_bits()));
}

static void an_event_refuses_an_actor_of_another_world() {
    World world, stranger;
    const ActorId hero = world.spawn(ball(1)), alike = stranger.spawn(ball(1));
    world.spawn(ball(2));
    const Event event = World(world).tick()[0];
    CHECK(event.of(hero) && event.of(world.actor_id(alike.to_bits())) && event.of(hw_actor{hero.to_bits(), 0}));
    THROWS(HW_WRONG_WORLD, "another world", event.of(alike));
}

static void a_builder_keeps_its_shapes() {
    const Actor ramp = Actor::fixed({0, 0}).with(Collider::polygon({{0, 0}, {9, 0}, {9, 9}}));
    World world;
    world.spawn(ramp.with(Collider::polyline({{20, 0}, {20, 9}})));
    world.spawn(ramp);
    CHECK(world.ray_all({0, 5}, {30, 5}).size() == 3);
}

static void worlds_are_made_on_threads_and_one_is_read_by_many() {
    World shared;
    shared.spawn(ball(1));
    const auto play = [&](const char* name, float radius) {
        for (int round = 0; round < 50; round++) {
            World own;
            own.spawn(Actor::fixed({0, 0}).with(Collider::segment({0, 0}, {1, 1})));
            THROWS(HW_BAD_INPUT, name, own.spawn(Actor::fixed({0, 0}).with(Collider::circle(radius))));
            CHECK(shared.only([](const ColliderRef&) { return true; }).point({0, 0}).size() == 1);
        }
    };
    std::thread other(play, "-1", -1.0F);
    play("-2", -2.0F);
    other.join();
    shared.tick();
}

int main() {
    events_say_who_and_why();
    the_second_owner_hears_even_if_the_first_despawns_it_and_throws();
    handles_hold_in_copies_and_snapshots();
    handles_of_unrelated_worlds_differ();
    an_event_refuses_an_actor_of_another_world();
    a_builder_keeps_its_shapes();
    worlds_are_made_on_threads_and_one_is_read_by_many();
}
