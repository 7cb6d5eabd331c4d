// Tiled and LDtk. It runs in the folder of hitwell-levels' own test maps.

#include "check.h"

#include <fstream>
#include <sstream>

using namespace hitwell;
using namespace hitwell::levels;

static std::string read(const char* path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

static void a_tiled_map_leads_back_to_the_editor() {
    World world;
    const Options options =
        Options().solid("class:Rock").one_way("class:OneWayPlank").sensor(Selector("class:Exit").layers(4).mask(8));
    const Map map = Map::load(world, "cave.tmx", options);
    CHECK(map.levels().at(0).size() == Vec2(224, 96) && map.levels()[0].center() == Vec2(112, 48));
    CHECK(map.layers().size() == 2 && map.objects().size() == 3 && map.markers().size() == 2 && map.warnings().empty());
    CHECK(map.marker("start").at() == Vec2(32, 48) && !map.marker("Start").actor());
    CHECK(map.marker("Bat route").points()[1] == Vec2(80, 24));
    THROWS(HW_NOT_FOUND, "Bat route", map.marker("Boss"));

    const Object door = map.object("Exit");
    CHECK(door.name() == "Way out" && door.id() == "2" && door.size() == Vec2(16, 32) && door.angle() == Angle());
    CHECK(door.property("Leads To")->as_text() == "meadow.tmx" && door.properties().at(0).name() == "leads to");
    CHECK(!door.property("key") && !door.tile() && door.layer().level().name() == "cave" && !door.layer().group());
    const ColliderRef sensor = world.collider(world.actor(door.actor().value()).colliders()[0]);
    CHECK(sensor.is_sensor() && sensor.layers() == 4 && sensor.mask() == 8);
    CHECK(map.source(sensor.id())->object()->id() == "2" && map.actor_source(sensor.actor())->class_name() == "Exit");

    const Hit hit = world.ray({24, 40}, {24, 200}).value();
    const Source rock = map.hit_source(world, hit).value();
    CHECK(rock.cell()->column == 1 && rock.cell()->row == 5 && rock.tile() == 1U && !rock.object());
    CHECK(rock.property("friction")->as_number() == 0.8 && rock.layer().name() == "Ground");
    CHECK(map.cell_source(world, hit.collider(), hit.cell().value())->class_name() == "Rock");
    map.set_tile(world, map.layer("Ground"), {1, 5}, 0);
    CHECK(world.point(map.layer("Ground").center_of({1, 5})).empty());

    const std::vector<Pick> picks = map.picks();
    CHECK(picks.size() == 3 && picks[1].role() == Role::OneWay && picks[1].cells() == 3 && picks[2].objects() == 1);
    CHECK(picks[0].selector() == "class:Rock" && !picks[0].reason() && !picks[0].is_weak() &&
          map.alternatives().empty());
    CHECK(!map.actor_source(world.spawn(Actor::mobile({0, 0}))) && map.actors().size() == 2);
    map.unload(world);
    CHECK(world.actors().size() == 1);
}

static void what_comes_from_an_ldtk_project_outlives_it() {
    World world;
    const Options options = Options().solid("value:dirt").level("Hall").at({100, 0}).scale(0.5F);
    const Object player = Map::load(world, "rooms.ldtk", options).marker("Player");
    CHECK(player.at() == Vec2(104, 5) && player.layer().level().property("music")->as_text() == "drip.ogg");
    const Value stop = player.property("patrol")->as_list()->at(0);
    CHECK(stop.kind() == HW_MEMBERS && stop.member("cx")->as_number() == 3.0 && !stop.member("cz") && !stop.as_bool());
    CHECK(stop.items().size() == 2);

    const Map tagged = Map::load(world, "tags.ldtk", Options().guess(true));
    CHECK(tagged.object("Ball").tags().at(0) == "solid" && tagged.picks().at(0).reason());
}

static void maps_come_from_memory_too() {
    World world;
    const std::string yard = read("yard/yard.tmx"), project = read("yard/game.tiled-project");
    const Options options = Options().solid("class:Crate");
    const auto is_solid = [&](const Options& how, const char* project_path) {
        const Map map = Map::load_with(world, "a/yard.tmx", how, {{"./a/yard.tmx", yard}, {project_path, project}});
        return map.object("Crate").property("body")->member("solid")->as_bool().value();
    };
    CHECK(is_solid(options, "a/game.tiled-project") && is_solid(options.project("b/classes.json"), "b/classes.json"));

    const std::uint64_t before = world.hash();
    THROWS(HW_UNREADABLE, "rock.tsx", Map::load_with(world, "cave.tmx", options, {{"cave.tmx", read("cave.tmx")}}));
    THROWS(HW_BAD_FILE, "cut.tmx", Map::load_with(world, "cut.tmx", options, {{"cut.tmx", yard.substr(0, 200)}}));
    THROWS(HW_NOTHING_SOLID, "", Map::load(world, "cave.tmx", Options()));
    THROWS(HW_BAD_INPUT, "Lava", Map::load(world, "cave.tmx", Options().solid("layer:Lava")));
    CHECK(world.hash() == before);
    const std::uint64_t untagged = world.hash_without_tags();
    world.set_tag(world.actors().front().id(), 99);
    CHECK(world.hash() != before && world.hash_without_tags() == untagged);
}

int main() {
    a_tiled_map_leads_back_to_the_editor();
    what_comes_from_an_ldtk_project_outlives_it();
    maps_come_from_memory_too();
}
