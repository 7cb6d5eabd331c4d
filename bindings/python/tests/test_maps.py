import pickle
import zipfile

import pytest

from hitwell import Error, Map, MapError, Selector, Shape, World


@pytest.fixture
def maps(root):
    return root / "crates/hitwell-levels/tests/maps"


def test_a_tiled_map_tells_of_its_objects(world, maps):
    cave = Map.load(world, maps / "cave.tmx", solid="layer:Ground", sensor="class:Exit", at=(100, 0), scale=2)
    start, way_out = cave.marker("start"), cave.object("Exit")
    assert (start.id, start.name, start.at, start.actor, start.tile, start.angle) == (
        "1",
        "Start",
        (164, 96),
        None,
        None,
        0,
    )
    assert (way_out.class_, way_out.size, way_out.properties) == ("Exit", (32, 64), {"leads to": "meadow.tmx"})
    assert cave.marker("Bat route").points == [(196, 32), (260, 48), (324, 32)]
    assert (len(cave.objects), len(cave.markers), cave.warnings) == (3, 2, [])
    assert cave.actor_source(way_out.actor).object.name == "Way out"
    assert [(layer.name, layer.class_, layer.group) for layer in cave.layers] == [
        ("Ground", "", None),
        ("Things", "", None),
    ]
    level = start.layer.level
    assert (level.name, level.center, level.size, level.properties) == ("cave", (324, 96), (448, 192), {})

    world.set_owner(way_out.actor, "door")
    assert cave.actors == [actor.id for actor in world.actors()]
    cave.unload()
    assert world.actors() == []


def test_a_map_tells_of_its_cells_and_changes_them(world, maps):
    spikes = Selector("class:Spike", layers=4, mask=~1)
    cave = Map.load(world, maps / "cave.tmx", solid=["layer:Ground"], one_way="class:OneWayPlank", sensor=spikes)
    (sensor,) = (world.collider(found) for found in world.point((168, 78), sensors=True))
    assert (sensor.layers, sensor.mask & 3, cave.source(sensor.id).class_) == (4, 2, "Spike")
    assert [(pick.role, pick.cells, pick.reason) for pick in cave.picks][1:] == [
        ("one-way", 3, None),
        ("sensor", 1, None),
    ]

    hit, ground = world.ray((24, 40), (24, 200)), cave.layer("Ground")
    rock = cave.hit_source(hit)
    assert (rock.layer, rock.cell, rock.tile, rock.class_, rock.properties) == (
        ground,
        (1, 5),
        1,
        "Rock",
        {"friction": 0.8},
    )
    (cell,) = world.cells(hit.collider, Shape.circle(1), ground.center_of((1, 5)))
    assert cave.cell_source(hit.collider, cell).class_ == "Rock"

    twin = world.copy()
    cave.with_world(twin).set_tile(ground, (1, 5), 0)
    assert (twin.ray((24, 40), (24, 200)), world.ray((24, 40), (24, 200))) == (None, hit)
    with pytest.raises(Error, match="the map is of another world"):
        cave.with_world(World())
    with pytest.raises(Error, match="the tile is -1"):
        cave.set_tile(ground, (1, 5), -1)


def test_a_map_is_loaded_again_for_a_world_that_was_pickled(world, maps):
    Map.load(world, maps / "cave.tmx", solid="layer:Ground")
    opened, fresh = pickle.loads(pickle.dumps(world)), World()
    cave = Map.load(fresh, maps / "cave.tmx", solid="layer:Ground")
    fresh.restore(opened.save())
    assert cave.with_world(opened).hit_source(opened.ray((24, 40), (24, 200))).class_ == "Rock"


def test_an_ldtk_project_loads_whole_or_by_level(world, maps):
    rooms = Map.load(world, str(maps / "rooms.ldtk"), guess=True)
    assert world.nearest((88, 24), 1).distance == 0
    assert all(pick.reason and pick.selector for pick in rooms.picks)
    first, *_, last = (level.name for level in rooms.levels)
    assert first != last
    assert [level.name for level in Map.load(World(), maps / "rooms.ldtk", guess=True, level=last).levels] == [last]


def test_a_map_loads_from_a_zip_file(world, maps, tmp_path):
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as archive:
        for name in ("cave.tmx", "rock.tsx"):
            archive.write(maps / name, f"maps/{name}")
    root, plain = zipfile.Path(tmp_path / "game.zip"), World()
    Map.load(world, "maps/cave.tmx", root=root, guess=True)
    Map.load(plain, maps / "cave.tmx", guess=True)
    assert world.hash() == plain.hash() != World().hash()
    with pytest.raises(MapError, match="no such file"):
        Map.load(world, "maps/other.tmx", root=root, guess=True)


def test_an_interrupt_while_reading_goes_on_and_loads_nothing(world, maps):
    class Interrupted(type(maps)):
        def iterdir(self):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Map.load(world, "cave.tmx", root=Interrupted(maps), guess=True)
    assert world.hash() == World().hash()


def test_properties_are_plain_values(world, tmp_path):
    (tmp_path / "map.tmx").write_text("""
        <map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="A">
        <object id="1" name="Box" width="8" height="8"><properties>
          <property name="count" type="int" value="3"/><property name="open" type="bool" value="true"/>
          <property name="loot" type="class"><properties><property name="gem" value="ruby"/></properties></property>
        </properties></object></objectgroup></map>""")
    properties = Map.load(world, tmp_path / "map.tmx", solid="layer:A").object("Box").properties
    assert properties == {"count": 3, "open": True, "loot": {"gem": "ruby"}}
    assert isinstance(properties["count"], int)


def test_a_refusal_says_its_kind_and_file(world, maps):
    with pytest.raises(MapError, match="Ground") as refusal:
        Map.load(world, maps / "cave.tmx", solid="layer:Walls")
    assert (refusal.value.kind, refusal.value.file) == ("bad-option", maps / "cave.tmx")
    with pytest.raises(MapError, match=r"missing\.tiled-project") as refusal:
        Map.load(world, maps / "cave.tmx", guess=True, project="missing.tiled-project")
    assert (refusal.value.kind, world.actors()) == ("unreadable", [])
