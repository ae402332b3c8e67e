"""What the editors' own specifications say of single fields."""

import json
import struct

import pytest

from framework import RaytreeError
from framework.tools.importing.aseprite_image import read_aseprite
from tests.graphics.pictures import texture
from tests.importing.test_importing_levels import opened, tmx

GRID = {"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2}


def member(name, kind, value, **more):
    return {"name": name, "type": kind, "value": value, **more}


def objects(*listed, **more):
    return GRID | {"layers": [{"type": "objectgroup", "name": "L", "objects": listed, **more}]}


def classes(project, name="game.tiled-project", **members):
    types = [{"type": "class", "name": k, "members": v} for k, v in members.items()]
    project.write(name, {"propertyTypes": types})


def ldtk(project, definition, layer, levels="A", **defs):
    layer = {"__identifier": "L", "__type": "Entities", "layerDefUid": 1, "__gridSize": 2} | layer
    level = {"pxWid": 40, "pxHei": 20, "layerInstances": [layer]}
    defs["layers"] = [{"uid": 1, "identifier": "L", "gridSize": 2} | definition]
    data = {"defs": defs, "levels": [level | {"identifier": name} for name in levels]}
    return opened(project, project.write("w.ldtk", data))


def test_a_class_gives_its_defaults(project):
    classes(
        project,
        Door=[member("open_time", "float", 3), member("latch", "bool", True)],
        Ice=[member("solid", "bool", True), member("grip", "float", 0.1)],
    )
    body = """<tileset firstgid="9" name="c" tilewidth="4" tileheight="2">
    <tile id="0" type="Ice"><image source="sheet.png"/></tile></tileset>
    <layer name="T"><data encoding="csv">9,0</data></layer>
    <objectgroup name="L"><object name="A" type="Door"><properties>
    <property name="open_time" type="float" value="2"/></properties></object></objectgroup>"""
    root, _ = opened(project, tmx(project, body))
    door, tile = root.get_node("L/A"), root.get_node("T").get_cell_tile_data((0, 0))
    assert (door.open_time, door.latch) == (2, True)
    assert (tile.collision.kind, tile.data["grip"]) == ("solid", 0.1)


def test_a_class_in_json_takes_its_types_from_the_project(project):
    value = member("lamp", "class", {"tint": "#80ff0000", "to": 2}, propertytype="Lamp")
    data = objects({"id": 1, "name": "A", "properties": [value]}, {"id": 2, "name": "B"})
    source = project.write("maps/m.tmj", data)
    assert "stay text and numbers" in opened(project, source)[1][0]
    lamp = member("tint", "color", ""), member("to", "object", 0), member("art", "file", "a.png")
    classes(project, Lamp=lamp)
    root, left_out = opened(project, source)
    assert root.get_node("L/A").fields == {"lamp": {"tint": "#ff000080", "art": "a.png"}}
    assert (root.get_node("L/A").get_linked("lamp.to"), left_out) == ([root.get_node("L/B")], [])


def test_a_class_that_holds_itself_is_refused(project):
    classes(project, Loop=[member("next", "class", {}, propertyType="Loop")])
    with pytest.raises(RaytreeError, match=r"game\.tiled-project.*nested too deeply"):
        opened(project, project.write("m.tmj", objects({"type": "Loop"})))


def test_odd_properties(project):
    body = """<objectgroup name="L"><object id="1" name="A"><properties>
    <property name="on" type="bool"/><property name="site" type="file" value="https://a.test/b"/>
    <property name="mixed" type="list"><item type="object" value="1"/><item type="int" value="4"/>
    </property></properties></object></objectgroup>"""
    node = opened(project, tmx(project, body))[0].get_node("L/A")
    assert node.fields == {"on": False, "site": "https://a.test/b", "mixed": [4]}
    assert node.get_linked("mixed") == [node]


def test_what_an_object_takes_from_its_template(project):
    project.write("box.tj", {"object": {"name": "Box", "width": 8, "height": 4}})
    project.write("line.tj", {"object": {"polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 9}]}})
    blank = {"template": "box.tj", "name": "", "width": 0, "height": 0, "gid": 0}
    disc = {"template": "line.tj", "name": "Disc", "ellipse": True, "width": 6, "height": 6}
    root, _ = opened(project, project.write("m.tmj", objects(blank, disc)))
    assert root.get_node("L/Box").shape.get_rect().size == (8, 4)
    assert root.get_node("L/Disc").shape.radius == 3


def test_a_layer_without_chunks_may_start_elsewhere(project):
    texture("rg", "bw").save_png(project.root / "s.png")
    layer = {"type": "tilelayer", "name": "L", "startx": -3, "data": [1, 0]}
    data = GRID | {"infinite": True, "tilesets": [GRID | {"image": "s.png"}], "layers": [layer]}
    assert opened(project, project.write("m.tmj", data))[0].get_node("L").position == (-6, 0)


def test_what_tiled_has_and_raytree_lacks_is_listed(project):
    body = """<tileset firstgid="9" name="c" tilewidth="4" tileheight="2"><wangsets/>
    <tile id="0"><image source="sheet.png"/><objectgroup><object template="a.tx"/>
    <object type="hurt" width="1" height="1"/></objectgroup></tile></tileset>
    <layer><data encoding="csv">9,0</data></layer><objectgroup><object width="9"/>
    <object width="9" height="9"><text halign="justify">a</text></object></objectgroup>"""
    listed = "\n".join(opened(project, tmx(project, body))[1])
    for words in "terrain sets", "from a template", "their classes", "no area", "not justified":
        assert words in listed


def test_a_world_finds_maps_by_pattern_and_moves_their_parallax(project):
    for name in "m_0_0.tmj", "m_-1_2.tmj":
        project.write(name, objects(parallaxx=0.5) | {"parallaxoriginx": 1})
    pattern = {"regexp": r"_(-?\d+)_(-?\d+)\.tmj", "multiplierX": 10, "offsetY": 5}
    root, left_out = opened(project, project.write("w.world", {"patterns": [pattern]}))
    found = [(level.position, level.get_node("L").scroll_origin) for level in root.get_children()]
    assert (found, left_out) == ([((-10, 7), (-9, 7)), ((0, 5), (1, 5))], [])


@pytest.mark.parametrize(
    ("regexp", "cause"),
    [("(a)", "two groups"), ("(a", "no regular"), ("((a+)+)b", "repeats"), ("(w)(.)", "number")],
)
def test_bad_patterns_are_refused(project, regexp, cause):
    with pytest.raises(RaytreeError, match=cause):
        opened(project, project.write("w.world", {"patterns": [{"regexp": regexp}]}))


def test_additions_stay_in_their_map_when_a_world_is_reordered(project):
    def world(*names):
        maps = [{"fileName": f"{name}.tmj"} for name in names]
        return opened(project, project.write("w.world", {"maps": maps}))[0]

    for name in "a", "layer":
        project.write(f"{name}.tmj", objects({"id": 1, "name": "O"}, id=1))
    world("a", "layer")
    data = json.loads((project.root / "level.json").read_text())
    data["scenes"]["a"]["children"][0]["children"][0]["children"] = [{"type": "Node"}]
    project.write("level.json", data)
    root = world("layer", "a")
    assert [root.get_node(f"{name}/L/O").get_child_count() for name in ("a", "layer")] == [1, 0]


def test_ldtk_parallax_is_from_the_middle_of_each_level(project):
    root, left_out = ldtk(project, {"parallaxFactorX": 0.5}, {}, "AB")
    assert [root.get_node(f"{name}/L").scroll_origin for name in "AB"] == [(20, 10), (60, 10)]
    assert "not scaled" in left_out[0]


def test_an_int_grid_value_collides_by_its_group(project):
    definition = {
        "intGridValues": [{"value": 1, "identifier": "oak", "groupUid": 7}],
        "intGridValuesGroups": [{"uid": 7, "identifier": "ladders"}],
    }
    layer = {"__type": "IntGrid", "__cWid": 1, "__cHei": 1, "intGridCsv": [1]}
    tile = ldtk(project, definition, layer)[0].get_node("L").get_cell_tile_data((0, 0))
    assert (tile.collision.kind, tile.data) == ("none", {"value": 1, "group": "ladders"})


def test_ldtk_tile_opacity_and_tags(project):
    texture("rg", "bw").save_png(project.root / "s.png")
    sheet = {"uid": 5, "identifier": "S", "relPath": "s.png", "tileGridSize": 2, "__cWid": 1}
    sheet["customData"] = [{"tileId": 0, "data": '{"tags": "wet"}'}]
    sheet["enumTags"] = [{"enumValueId": "Solid", "tileIds": [0]}]
    tile = {"tilesetUid": 5, "x": 0, "y": 0, "w": 2, "h": 2}
    layer = {"__tilesetDefUid": 5, "gridTiles": [{"px": [0, 0], "src": [0, 0]}]}
    layer["entityInstances"] = [{"__identifier": "E", "defUid": 2, "px": [0, 0], "__tile": tile}]
    root, _ = ldtk(project, {}, layer, tilesets=[sheet], entities=[{"uid": 2, "tileOpacity": 0.2}])
    assert root.get_node("L/E").modulate.a == pytest.approx(0.2)
    assert root.get_node("L").get_cell_tile_data((0, 0)).data == {"tags": ["wet", "Solid"]}


def test_aseprite_padding_and_what_is_listed(project):
    texture("rrr", "rgr", "rrr").save_png(project.root / "a.png")
    frame = {"frame": {"x": 0, "y": 0, "w": 3, "h": 3}, "sourceSize": {"w": 2, "h": 1}}
    frame["spriteSourceSize"] = {"x": 1, "y": 0, "w": 1, "h": 1}
    meta = {"frameTags": [{"name": "t", "from": 0, "to": 0}]}
    meta["layers"] = [{"name": "Hit", "cels": [{"frame": 0, "data": "hurt"}]}]
    _, left_out = opened(project, project.write("a.json", {"frames": [frame] * 2, "meta": meta}))
    made = json.loads((project.root / "level.json").read_text())["resources"]["a_frames"]
    assert made["properties"]["frame_size"] == [2, 1]
    assert made["properties"]["regions"][0] == {"rect": [1, 1, 1, 1], "offset": [1, 0]}
    assert [line.partition(":")[0] for line in left_out] == ["frame 1", 'layer "Hit"']


def test_aseprite_frames_of_one_name_are_refused(project):
    with pytest.raises(RaytreeError, match='"run" is there 2 times'):
        opened(project, project.write("a.json", '{"frames": {"run": {}, "run": {}}}'))


def test_aseprite_files_with_an_old_palette_or_a_faded_group():
    def file(group_opacity):
        chunks = [
            (0x0011, struct.pack("<HBB3B", 1, 1, 1, 63, 0, 21)),
            (0x2004, struct.pack("<HHH4xHB", 1, 1, 0, 0, group_opacity)),
            (0x2004, struct.pack("<HHH4xHB", 1, 0, 1, 0, 255)),
            (0x2005, struct.pack("<HhhBH7xHHB", 1, 0, 0, 255, 0, 1, 1, 1)),
        ]
        body = b"".join(struct.pack("<IH", len(data) + 6, kind) + data for kind, data in chunks)
        head = struct.pack("<IHHHHHI", 0, 0xA5E0, 1, 1, 1, 8, 3).ljust(128, b"\0")
        return head + struct.pack("<I12x", len(body) + 16) + body

    assert read_aseprite(file(255)).pixels.tolist() == [[[255, 0, 85, 255]]]
    with pytest.raises(ValueError, match="a group with an opacity"):
        read_aseprite(file(128))
