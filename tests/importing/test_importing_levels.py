import base64
import json
import random
import zlib

import pytest
import pytiled_parser
import zstandard

from framework import RaytreeError, Texture2D, load_scene
from framework.tools.importing import import_file
from framework.tools.rendering import render
from tests.editing.workshop import run
from tests.graphics.pictures import letters, texture

WIRED = """<objectgroup id="2" name="Things">
<object id="1" name="Plate" type="PressurePlate" x="8" y="20" width="16" height="4"/>
<object id="2" name="Gate" class="Door" x="64" y="0" width="8" height="48"><properties>
<property name="activator" type="object" value="1"/><property name="openTime" value="0.5"/>
<property name="mode" value="sideways"/></properties></object></objectgroup>"""


def tmx(project, body, extra="", columns="rgbw"):
    texture(columns, "yyyy" + columns[4:]).save_png(project.root / "sheet.png")
    head = f'<map width="2" height="1" tilewidth="2" tileheight="2" {extra}>'
    sheet = '<tileset firstgid="1" name="s" tilewidth="2" tileheight="2" columns="2">'
    return project.write(
        "map.tmx", f'{head}{sheet}<image source="Sheet.PNG"/></tileset>{body}</map>'
    )


def opened(project, source):
    result = import_file(source, project.root / "level.json")
    return load_scene("level.json").instantiate(), result.left_out


def drawn(project, source):
    opened(project, source)
    render(load_scene("level.json"), project.root / "out.png", None, False)
    return letters(Texture2D.from_file(project.root / "out.png").pixels[..., :3])


def packed(compression, data):
    data = {"zlib": zlib.compress, "zstd": zstandard.compress, "": bytes}[compression](data)
    text = base64.b64encode(data).decode()
    return (
        f'<layer name="L"><data encoding="base64" compression="{compression}">{text}</data></layer>'
    )


@pytest.mark.parametrize("compression", ["", "zlib", "zstd"])
@pytest.mark.parametrize("columns", ["rgbw", "rgbwrr"])
def test_tiles_are_drawn_the_same_on_a_wider_sheet(project, opengl, compression, columns):
    source = tmx(project, packed(compression, b"\2\0\0\0\1\0\0\x80"), columns=columns)
    assert drawn(project, source) == ["bwgr", "yyyy"]


def test_turned_objects_cut_from_one_image(project, opengl):
    body = """<tileset firstgid="9" name="c" tilewidth="2" tileheight="1">
    <tile id="0" x="1" y="0" width="2" height="1"><image source="sheet.png"/></tile></tileset>
    <objectgroup><object gid="2147483657" x="0" y="1"/><object gid="9" x="2" rotation="90"/>
    </objectgroup>"""
    assert drawn(project, tmx(project, body)) == ["bgg", "..b"]


def test_a_plate_is_wired_to_a_door(project):
    root, left_out = opened(project, tmx(project, WIRED))
    gate = root.get_node("Things/Gate")
    assert (gate.position, gate.shape.get_rect().size) == ((68, 24), (8, 48))
    assert (gate.activators, gate.open_time) == (["../Plate"], 0.5)
    assert gate.get_node("Fields").fields == {"mode": "sideways"}
    assert "sideways" in left_out[0]


def test_importing_again_keeps_what_was_added(project):
    opened(project, tmx(project, WIRED))
    data = json.loads((out := project.root / "level.json").read_text())
    gate, plate = data["scenes"]["map"]["children"][0]["children"]
    gate["children"].append({"type": "Node2D", "name": "Lamp"})
    gate["properties"]["latch"], plate["children"] = True, [{"type": "Node2D", "name": "Moss"}]
    data["scenes"]["mine"] = {"type": "Node"}
    project.write("level.json", data)
    source = tmx(project, WIRED.replace("Gate", "Exit").replace('id="1" name="Plate"', 'id="7"'))
    root, _ = opened(project, source)
    assert root.get_node("Things/Exit/Lamp").get_parent().latch
    assert root.get_node("Things/Plate/Moss").global_position == (16, 22)
    before = out.read_bytes()
    assert import_file(source, out, dry_run=True).diff == ""
    assert b'"mine"' in before


def test_importing_again_follows_a_renamed_scene_and_tile_set(project):
    source = tmx(project, packed("", b"\2\0\0\0\1\0\0\0") + WIRED)
    import_file(source, out := project.root / "level.json")
    (tile_set,) = json.loads(out.read_text())["resources"]
    for line in ("mv map cellar", f"mv {tile_set} rock", "connect cellar Plate . --method hide"):
        run(line)
    before = out.read_bytes()
    import_file(source, out)
    assert out.read_bytes() == before


def test_importing_again_keeps_the_encoding_and_line_endings(project):
    import_file(tmx(project, WIRED), out := project.root / "level.json")
    out.write_bytes(before := b"\xef\xbb\xbf" + out.read_bytes().replace(b"\n", b"\r\n"))
    import_file(tmx(project, WIRED.replace("Gate", "Exit")), out)
    assert out.read_bytes() == before.replace(b"Gate", b"Exit")


@pytest.mark.parametrize(
    ("body", "extra", "cause"),
    [
        ("", 'orientation="staggered"', "staggered"),
        (packed("zlib", bytes(10**7)), "", 'layer "L": its data is longer'),
        ('<layer width="99999" height="99999"/>', "", "over the limit"),
        ("<layer>", "", "line 1, column"),
        ('<objectgroup><object id="3" x="nan"/></objectgroup>', "", 'object 3: "x"'),
        ('<imagelayer><image source="gone.png"/></imagelayer>', "", "gone.png"),
    ],
    ids=range(6),
)
def test_bad_maps_are_refused_and_write_nothing(project, body, extra, cause):
    with pytest.raises(RaytreeError, match=cause):
        opened(project, tmx(project, body, extra))
    assert not (project.root / "level.json").exists()


def test_xml_entities_are_refused(project):
    with pytest.raises(RaytreeError, match="entities"):
        opened(project, project.write("m.tmx", '<!DOCTYPE m [<!ENTITY a "b">]><map>&a;</map>'))


def test_ldtk_levels_collide_and_wire_across(project):
    def level(name, kind, fields):
        entity = {"__identifier": kind, "iid": name, "px": [8, 16], "__pivot": [0.5, 1]}
        layer = {"__identifier": "L", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16}
        layer |= {"__cWid": 3, "__cHei": 1, "intGridCsv": [1, 2, 3]}
        layer["entityInstances"] = [entity | {"fieldInstances": fields}]
        return {"identifier": name, "pxWid": 48, "pxHei": 16, "layerInstances": [layer]}

    values = [{"identifier": name} for name in ("dirt", "OneWay", "ladder")]
    defs = {"layers": [{"uid": 1, "identifier": "L", "gridSize": 16, "intGridValues": values}]}
    target = {"__identifier": "opens", "__type": "EntityRef", "__value": {"entityIid": "B"}}
    levels = [level("A", "Pressure_plate", [target]), level("B", "Door", [])]
    root, _ = opened(project, project.write("w.ldtk", {"defs": defs, "levels": levels}))
    door, tiles = root.get_node("B/L/Door"), root.get_node("A/L")
    assert (door.global_position, door.activators) == ((56, 8), ["../../../A/L/Pressure_plate"])
    kinds = [tiles.get_cell_tile_data((x, 0)).collision.kind for x in range(3)]
    assert kinds == ["solid", "one_way", "none"]


@pytest.mark.parametrize(
    ("direction", "repeat", "frames"),
    [
        ("reverse", 0, [2, 1, 0]),
        ("pingpong", 0, [0, 1, 2, 1]),
        ("pingpong_reverse", "2", [2, 1, 0, 1, 2]),
    ],
)
def test_aseprite_tags(project, direction, repeat, frames):
    texture("rgb").save_png(project.root / "a.png")
    cels = {
        f"a{x}": {"frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": 50 * (x + 1)}
        for x in range(3)
    }
    tag = {"name": "run", "from": 0, "to": 2, "direction": direction, "repeat": repeat}
    sprite, _ = opened(
        project, project.write("a.json", {"frames": cels, "meta": {"frameTags": [tag]}})
    )
    run = sprite.sprite_frames.animations["run"]
    assert (run.frames, run.loop) == (frames, not repeat)
    assert run.seconds() == pytest.approx([0.05 * (frame + 1) for frame in frames])


def test_classes_name_scripts_scenes_and_boxes(project):
    project.settings()
    project.write("foes.py", "from framework import Area2D\nclass Bat(Area2D):\n    life: int\n")
    project.scenes("props.json", crate={"type": "StaticBody2D"})
    project.write(
        "bat.tx", '<template><object type="Bat" width="4" height="4"><ellipse/></object></template>'
    )
    body = """<objectgroup name="O">
    <object name="A" template="bat.tx" x="2"><properties>
    <property name="Life" value="3"/></properties></object>
    <object name="B" template="bat.tx"/><object name="C" type="Crate" gid="1" x="4" y="4"/>
    <object name="D" type="NineTile" x="5" y="6" width="40" height="20"/>
    <object name="E" type="Waterfall" width="16" height="64"><properties>
    <property name="kind" value="lava"/></properties></object>
    <object name="F" width="50" height="20">
    <text halign="center" valign="bottom" wrap="1">Hi</text></object>
    <object name="G" x="9"><polyline points="0,0 8,8"/></object>
    <object name="H" type="MovingPlatform"><properties>
    <property name="travel" value="0,-32"/></properties></object>
    </objectgroup>"""
    root, left_out = opened(project, tmx(project, body))
    a, b, c, d, e, f, g, h = (root.get_node(f"O/{name}") for name in "ABCDEFGH")
    assert (a.life, a.position, a.shape.radius) == (3, (4, 2), 2)
    assert type(b).__name__ == "Area2D"
    assert any("needs a value for life" in line for line in left_out)
    assert (type(c).__name__, c.position) == ("StaticBody2D", (5, 3))
    assert (d.position, d.size, e.size) == ((5, 6), (40, 20), (16, 64))
    assert "waterfalls.json#lava" in (project.root / "level.json").read_text()
    assert (f.text, type(g).__name__, h.travel) == ("Hi", "Path2D", (0, -32))


def test_a_world_of_old_json_maps(project):
    texture("rg").save_png(project.root / "s.png")
    grid = {"tilewidth": 1, "tileheight": 1, "width": 2, "height": 1}
    tiles = {"1": {"animation": [{"tileid": 0, "duration": 100}, {"tileid": 1, "duration": 50}]}}
    sheet = grid | {"image": "s.png", "tiles": tiles, "tileproperties": {"1": {"material": "ice"}}}
    layer = {"type": "tilelayer", "name": "L", "data": [0, 2], "properties": {"solid": "true"}}
    project.write(
        "a.json",
        grid | {"tilesets": [sheet], "layers": [layer], "properties": {"background": "x.png"}},
    )
    root, _ = opened(project, project.write("w.world", {"maps": [{"fileName": "a.json", "x": 9}]}))
    tile = root.get_node("a/L").get_cell_tile_data((1, 0))
    assert (tile.material, tile.durations, root.get_node("a").x) == ("ice", [0.1, 0.05], 9)
    assert root.get_node("a/L/Collision").rows == [".#"]
    assert root.get_node("a").fields == {"background": "x.png"}


def thing(number, kind="", place='x="0" y="0" width="16" height="16"', **fields):
    kinds = {bool: "bool", int: "object", str: "string"}
    listed = "".join(
        f'<property name="{name}" type="{kinds[type(value)]}" value="{value}"/>'
        for name, value in fields.items()
    )
    head = f'<object id="{number}" name="N{number}" type="{kind}" {place}>'
    return f"{head}<properties>{listed}</properties></object>"


def things(project, *objects):
    body = f'<objectgroup id="1" name="L">{"".join(objects)}</objectgroup>'
    root, left_out = opened(project, tmx(project, body))
    return {node.name: node for node in root.get_node("L").get_children()}, left_out


@pytest.mark.parametrize("kind", ["Button", "Label", "Timer", "Health", "Effect", "Gun"])
def test_a_namesake_of_a_built_in_type_stays_a_plain_object(project, kind):
    nodes, left_out = things(project, thing(1, kind, amount="2"), thing(2, kind, 'gid="1" x="6"'))
    assert [type(nodes[name]).__name__ for name in ("N1", "N2")] == ["MapArea", "Sprite2D"]
    assert (nodes["N1"].fields, nodes["N2"].position) == ({"amount": "2"}, (6, -2))
    assert nodes["N1"].is_in_group(kind)
    assert f'not made a "{kind}"' in left_out[0]


def test_a_field_shows_that_the_built_in_type_is_meant(project):
    nodes, left_out = things(project, thing(1, "Label", text="Hi"), thing(2, "Timer", waitTime="3"))
    assert (nodes["N1"].text, nodes["N2"].wait_time, left_out) == ("Hi", 3, [])


def test_a_player_opens_a_door_in_a_map(project, play):
    things(
        project,
        thing(1, "PlatformerPlayer", 'x="8" y="24"'),
        thing(2, "PressurePlate", 'x="32" y="28" width="16" height="4"'),
        thing(3, "Door", 'x="96" width="16" height="32"', activators=2, latch=True),
        thing(4, "", 'y="32" width="900" height="8"', solid=True),
    )
    game = play("level.json")
    game.hold("move_right", ticks=120)
    assert game.node("L/N3").active
    assert game.node("L/N1").is_on_floor()
    assert game.node("L/N1").x > 112


def test_a_plate_wires_the_listeners_among_its_targets(project):
    def entity(kind, *targets):
        value = [{"entityIid": target} for target in targets]
        field = {"__identifier": "targets", "__type": "Array<EntityRef>", "__value": value}
        return {"__identifier": kind, "iid": kind, "px": [0, 0], "fieldInstances": [field]}

    entities = [entity("PressurePlate", "Lamp", "Door", "gone"), entity("Door"), entity("Lamp")]
    layer = {"__identifier": "L", "__type": "Entities", "layerDefUid": 1, "__gridSize": 16}
    level = {"identifier": "A", "layerInstances": [layer | {"entityInstances": entities}]}
    data = {"defs": {"layers": [{"uid": 1}]}, "levels": [level]}
    root, _ = opened(project, project.write("w.ldtk", data))
    assert root.get_node("L/Door").activators == ["../PressurePlate"]
    assert root.get_node("L/PressurePlate/Fields").get_linked("targets")[0].name == "Lamp"


def test_importing_again_tells_the_users_from_the_editors(project):
    things(project, thing(1, "Door", 'x="5"'), thing(2, "Door", ""))
    data = json.loads((project.root / "level.json").read_text())
    moved, placed = layer = data["scenes"]["map"]["children"][0]["children"]
    assert (moved["note"], placed["note"]) == ("imported #1", "imported #2: -position")
    moved["properties"]["open_time"], placed["properties"] = 2, {"position": [7, 7]}
    notes = "imported by hand", "imported from my old game", "imported: 2020"
    layer += [{"type": "Node", "name": f"M{i}", "note": note} for i, note in enumerate(notes)]
    project.write("level.json", data)
    for _ in range(2):
        _, left_out = things(project, thing(1, "Door", "", open_time="9"), thing(2, "Door", ""))
        data = json.loads((project.root / "level.json").read_text())
        layer = data["scenes"]["map"]["children"][0]["children"]
        kept = [{"open_time": 2}, {"position": [7, 7]}, None, None, None]
        assert [node.get("properties") for node in layer] == kept
        assert '"open_time" is left out' in left_out[0]


def test_a_frame_is_stretched_to_the_tile_that_it_animates(project, opengl):
    body = """<tileset firstgid="9" name="c" tilewidth="4" tileheight="2">
    <tile id="0"><image source="sheet.png"/><animation><frame tileid="1" duration="9"/></animation>
    </tile><tile id="1" width="2" height="1"><image source="sheet.png"/></tile></tileset>
    <layer><data encoding="csv">9,0</data></layer>"""
    assert drawn(project, tmx(project, body)) == ["rrgg", "rrgg"]


def test_a_render_has_the_maps_own_edges(project, opengl):
    texture(*["r" * 9] * 9).save_png(project.root / "big.png")
    body = '<imagelayer offsetx="1" offsety="1"><image source="big.png"/></imagelayer>'
    opened(project, tmx(project, body))
    assert render(load_scene("level.json"), project.root / "out.png", None, False) == (0, 0, 5, 3)


@pytest.mark.parametrize("compression", ["", "zlib"])
def test_the_reader_agrees_with_pytiled_parser(project, compression):
    chance = random.Random(1)
    gids = [chance.randint(1, 2) | chance.getrandbits(3) << 29 for _ in range(35)]
    layer = packed(compression, b"".join(gid.to_bytes(4, "little") for gid in gids))
    layer = layer.replace("<layer", '<layer id="1" width="7" height="5" offsetx="3" offsety="-2"')
    texture("rgbw", "yyyy").save_png(project.root / "sheet.png")
    source = project.write(
        "map.tmx",
        f"""<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" infinite="0"
        renderorder="right-down" width="7" height="5" tilewidth="2" tileheight="2"
        nextlayerid="2" nextobjectid="1"><tileset firstgid="1" name="s" tilewidth="2"
        tileheight="2" tilecount="2" columns="2"><image source="sheet.png" width="4" height="2"/>
        </tileset>{layer}</map>""",
    )
    (theirs,), ours = pytiled_parser.parse_map(source).layers, opened(project, source)[0]

    def gid_of(word):
        place, _, flips = word.partition(":")
        return int(place[0]) + 1 + sum(1 << 31 - "hvd".index(flip) for flip in flips)

    assert [list(map(gid_of, row.split())) for row in ours.get_node("L").rows] == theirs.data
    assert ours.get_node("L").position == tuple(theirs.offset)


def test_a_solid_layer_makes_bodies_of_its_plain_shapes(project):
    solid = '<properties><property name="solid" type="bool" value="true"/></properties>'
    shapes = thing(1), thing(2, one_way=True), thing(3, solid=False), thing(4, "Water")
    nodes, _ = things(project, solid, *shapes)
    assert (nodes["N1"].one_way, nodes["N2"].one_way) == (False, True)
    assert [type(nodes[name]).__name__ for name in ("N3", "N4")] == ["MapArea", "Area2D"]


def test_whole_numbers_may_have_a_point(project):
    layer = {"type": "objectgroup", "id": 2, "objects": [{"id": 1, "x": 0.5, "y": 3}]}
    text = json.dumps({"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": [layer]})
    out = project.root / "level.json"
    import_file(project.write("map.json", text), out)
    plain = out.read_text()
    import_file(project.write("map.json", json.loads(text, parse_int=float)), out)
    assert out.read_text() == plain
