import numpy as np
import pytest

from framework import (
    ColorRect,
    CPUParticles2D,
    Material,
    Node2D,
    Polygon2D,
    RaytreeError,
    SceneError,
    ScreenEffect,
    ScreenTransition,
    Shader,
    ShaderMaterial,
    Sprite2D,
    TileMapLayer,
    TileSet,
    load_scene,
)
from tests.graphics.pictures import box, colors_in, letters, texture

PAINT = """shader_type canvas_item;
// uniform float commented_out;
uniform vec4 tint : source_color = vec4(0.0, 1.0, 0.0, 1.0);
uniform float amount : hint_range(0, 1) = 1.0;
uniform bool on = true;
void fragment() { if (on) COLOR.rgb = mix(COLOR.rgb, tint.rgb, amount); }
"""


def shaded(code, **properties):
    return ShaderMaterial(shader=Shader(code), **properties)


class Hooked(Node2D):
    def draw(self, canvas):
        canvas.draw_rect((0, 0, 2, 2), "red")
        canvas.draw_texture(texture("rr", "rr"), (2, 0))


KINDS = {
    "sprite": lambda: Sprite2D(texture=texture("r", scale=4)),
    "hook": Hooked,
    "polygon": lambda: Polygon2D(polygon=[(0, 0), (9, 0), (0, 9)], color="red"),
    "particles": lambda: CPUParticles2D(color="red", preprocess=0.1, local_coords=True),
    "tiles": lambda: TileMapLayer(
        tile_set=TileSet(texture=texture("r", scale=16), tiles={"#": {"at": (0, 0)}}), rows=["#"]
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_material_shades_its_node_and_no_other(view, kind):
    before, node, after = (KINDS[kind]() for _ in range(3))
    for index, each in enumerate((before, node, after)):
        view.add(each).position = 4 + 20 * index, 10
    node.material = shaded(PAINT)
    picture = view.look()
    seen = [colors_in(picture[:, x : x + 20]) - {"."} for x in (2, 22, 42)]
    assert seen == [{"r"}, {"g"}, {"r"}]


def test_materials_that_share_a_shader_keep_their_own_values(view):
    shader = Shader(PAINT)
    values = [{"tint": "blue"}, {}, {"on": False}]
    materials = [ShaderMaterial(shader=shader, parameters=each) for each in values]
    for x, material in enumerate(materials):
        view.add(Sprite2D(texture=texture("r"), centered=False, x=x, material=material))
    assert letters(view.look()) == ["bgr"]
    materials[1].set_shader_parameter("amount", 0)
    assert letters(view.look()) == ["brr"]
    assert materials[0].get_shader_parameter("amount") == 1


def test_children_use_the_parents_material_only_if_they_ask(view):
    parent = view.add(Node2D(material=shaded(PAINT)))
    for x in range(2):
        parent.add_child(Sprite2D(texture=texture("r"), centered=False, x=x, use_parent_material=x))
    assert letters(view.look()) == ["rg"]
    parent.material = None
    assert letters(view.look()) == ["rr"]


def test_uv_spans_each_texture_and_never_reaches_its_neighbours_in_the_atlas(view):
    material = shaded("void fragment() { COLOR = texture(TEXTURE, vec2(1.2 - UV.x, UV.y)); }")
    for y, row in enumerate(("rgbw", "yyrg")):
        view.add(Sprite2D(texture=texture(row), centered=False, y=y, material=material))
    assert letters(view.look()) == ["wwbg", "ggry"]


def test_uv_runs_from_0_to_1_on_a_plain_rectangle(view):
    material = shaded("void fragment() { COLOR = vec4(UV, 0.0, 1.0); }")
    view.add(ColorRect(size=(64, 48), material=material))
    assert view.look()[[0, -1], [0, -1]].tolist() == [[2, 3, 0], [253, 252, 0]]


def test_samplers_and_time(view):
    code = """uniform sampler2D palette;
    void fragment() { COLOR = texture(palette, vec2(TIME + 0.1, 0.5)); }"""
    view.add(
        Sprite2D(
            texture=texture("w", scale=2),
            material=shaded(code, textures={"palette": texture("rb")}),
        )
    )
    assert letters(view.look()) == ["r"]
    view.tree.step(30)
    assert letters(view.look()) == ["b"]


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("mix", [100, 64, 0]), ("add", [200, 114, 0]), ("sub", [200, 86, 0]), ("mul", [100, 55, 0])],
)
def test_blend_modes(view, mode, expected):
    view.tree.root.background = view.tree.root.background.coerce("#c86400")
    view.add(ColorRect(color="#001c0080", material=Material(blend_mode=mode)))
    assert view.look()[0, 0].tolist() == pytest.approx(expected, abs=1)


def test_a_screen_effect_sees_what_is_behind_it_the_right_way_up(view):
    code = "void fragment() { COLOR = texture(TEXTURE, UV - SCREEN_PIXEL_SIZE * vec2(0, 5)).grba; }"
    view.add(Sprite2D(texture=texture("r"), centered=False, position=(3, 2)))
    effect = view.add(ScreenEffect(material=shaded(code)))
    effect.add_child(Sprite2D(texture=texture("r"), centered=False, position=(9, 9)))
    assert (box(view.look(), "g"), box(view.look(), "r")) == ((3, 7, 1, 1), (9, 9, 1, 1))


def test_a_node_can_read_the_screen_as_in_godot(view):
    code = """uniform sampler2D screen : hint_screen_texture, filter_nearest;
    void fragment() { COLOR = vec4(1.0 - texture(screen, SCREEN_UV).rgb, 1.0); }"""
    view.add(Sprite2D(texture=texture("yy", "ww"), centered=False))
    view.add(ColorRect(size=(1, 2), material=shaded(code)))
    assert letters(view.look()) == ["by", ".w"]


def test_a_compile_error_names_the_file_and_line(project, view):
    project.write(
        "bad.glsl",
        "/* two\r\nlines */\r\nvoid fragment() {\r\n  COLOR = nope;\r\n}".encode("utf-16"),
    )
    node = view.add(ColorRect(material=ShaderMaterial(shader="bad.glsl")))
    with pytest.raises(RaytreeError, match=r"^bad\.glsl:4: .*nope"):
        view.look()
    node.material = None
    assert colors_in(view.look()) == {"w", "."}


@pytest.mark.parametrize(
    ("code", "values", "message"),
    [
        (PAINT, {"parameters": {"amont": 1}}, 'no such uniform; did you mean "amount"'),
        (PAINT, {"parameters": {"amount": 2}}, "expected 0 to 1"),
        (PAINT, {"parameters": {"amount": [1, 2]}}, "expected a number"),
        (PAINT, {"parameters": {"on": 1}}, "expected true or false"),
        (PAINT, {"parameters": {"tint": {"r": 1}}}, "expected 4 numbers or a colour"),
        (PAINT, {"parameters": {"tint": "blu"}}, 'did you mean "blue"'),
        ("", {}, "needs a `void fragment"),
        (PAINT + "void vertex() {}", {}, r"line 7: only fragment\(\) is run"),
        (PAINT + "uniform mat4 m;", {}, 'line 7: a uniform cannot be a "mat4"'),
        (PAINT + "uniform float f[3];", {}, "no array"),
        (PAINT + "uniform float f = PI;", {}, "plain numbers"),
    ],
)
def test_check_verifies_uniforms_without_a_gpu(project, code, values, message):
    project.write("a.gdshader", code)
    material = {"type": "ShaderMaterial", "properties": {"shader": "a.gdshader"} | values}
    with pytest.raises(SceneError, match=message):
        load_scene(project.scenes(s={"type": "Node2D", "properties": {"material": material}}))


@pytest.mark.parametrize("style", ["fade", "wipe", "iris", "diamonds", "dissolve"])
def test_a_transition_covers_more_and_more_and_then_everything(view, style):
    view.add(ColorRect(size=(64, 48)))
    transition = view.add(ScreenTransition(style=style, duration=0.1))
    view.tree.paused, view.tree.time_scale = True, 0
    transition.cover()
    light = [(view.look().mean(), view.step())[0] for _ in range(7)]
    assert (light[0], light[-1]) == (255, 0)
    assert (np.diff(light) < 0).all()
    transition.reveal()
    view.tree.step(6)
    assert view.look().min() == 255


def test_a_transition_outlives_the_scene_that_it_closes(project, play):
    fade = {"type": "ScreenTransition", "name": "Fade", "properties": {"next": "#b"}}
    project.scenes(a={"type": "Node2D", "children": [fade]}, b={"type": "Node2D", "name": "B"})
    game = play("level.json#a")
    game.node("Fade").change_scene()
    game.step(24)
    assert (game.tree.current_scene.name, game.node("Transition").coverage) == ("B", 1)
    game.step(24)
    assert [child.name for child in game.tree.root.get_children()] == ["B"]


def test_a_transition_with_no_scene_to_open_says_so(tree):
    tree.root.add_child(transition := ScreenTransition())
    with pytest.raises(RaytreeError, match='needs a "next"'):
        transition.change_scene()


def test_a_hooks_plain_shape_takes_no_uv_from_the_picture_before_it(view):
    class Painter(Node2D):
        def draw(self, canvas):
            canvas.draw_texture(texture("g"), (9, 9))
            canvas.draw_rect((0, 0, 2, 2), "white")

    shader = Shader("void fragment() { COLOR = vec4(1.0, UV, 1.0); }")
    view.add(Painter(material=ShaderMaterial(shader=shader)))
    assert view.look()[0, 0].tolist() == [255, 0, 0]
