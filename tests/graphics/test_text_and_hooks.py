import math
import random

import pytest

from framework import Camera2D, CanvasLayer, ColorRect, Font, Label, Node, Node2D, Sprite2D
from tests.graphics.pictures import box, colors_in, letters, texture


def drawing(hook, base=Node2D, **properties):
    return type("Drawing", (base,), {"draw": lambda self, canvas: hook(canvas)})(**properties)


def test_text_is_crisp_and_placed_by_its_top_left(view):
    label = view.add(Label(text="HH\nH", position=(4, 6), color="yellow"))
    assert colors_in(view.look()) == {".", "y"}
    assert box(view.look()) == (4, 6, 15, 18)
    assert label.get_rect() == (4, 6, 16, 19)
    label.font_size = 16
    assert box(view.look())[2] == 30
    label.text = ""
    assert box(view.look()) is None


@pytest.mark.parametrize(
    ("properties", "left"),
    [
        ({"grow_horizontal": "both"}, 22),
        ({"grow_horizontal": "begin"}, 14),
        ({"horizontal_alignment": "center", "size": (20, 0)}, 32),
        ({"horizontal_alignment": "right", "size": (20, 0)}, 34),
    ],
)
def test_alignment(view, properties, left):
    view.add(Label(text="HH", position=(30, 0), **properties))
    assert box(view.look())[0] == left


@pytest.mark.parametrize("shadow", [None, "red"])
def test_a_long_text_that_changes_looks_like_a_new_one(view, shadow):
    chance, text = random.Random(1), "abcdefghij" * 12
    looks = {"autowrap_mode": "arbitrary", "size": (64, 0), "font_size": 4, "shadow_color": shadow}
    label = view.add(Label(**looks))
    for _ in range(80):
        text = text[: chance.randrange(55, 130)] + "".join(chance.choices("HIW", k=20))
        label.text = text
        changed = view.look()
        label.self_modulate = "transparent"
        new = view.add(Label(text=text, **looks))
        assert (view.look() == changed).all()
        new.free()
        label.self_modulate = "white"


def test_the_shadow_lies_behind(view):
    view.add(Label(text="H", shadow_color="red"))
    assert box(view.look(), "w") == (0, 0, 7, 7)
    assert box(view.look()) == (0, 0, 8, 8)


def test_glyphs_load_on_demand_and_a_missing_one_is_reported(view, caplog):
    label, pictures = view.add(Label(font_size=9)), set()
    for text in ("?", "Ż", "Ж", "Ω", "Z\u0307"):
        label.text = text
        pictures.add(view.look().tobytes())
    assert len(pictures) == 4
    assert not caplog.text
    label.text = "語語"
    view.look()
    assert caplog.text.count("U+8A9E") == 1


def test_text_that_changes_every_frame_does_not_fill_memory(view):
    label = view.add(Label(), Label(text="H", position=(0, 20), color="red"))
    for index in range(400):
        label.text = "x" * (30 + index % 40)
        view.screen.capture(force=True)
    assert view.screen.stage.styles.pool.count < 5000
    assert box(view.look(), "r") == (0, 20, 7, 7)


def test_text_is_measured_without_a_window():
    assert Font.default().get_string_size("abc", 16) == (48, 16)


@pytest.mark.parametrize(
    ("hook", "expected"),
    [
        (lambda c: c.draw_rect((0, 0, 2, 1), "red"), ["rr"]),
        (lambda c: c.draw_rect((0, 0, 4, 3), (0, 1, 0), filled=False), ["gggg", "g..g", "gggg"]),
        (lambda c: c.draw_line((0, 0), (3, 0), "white", 2), ["www", "www"]),
        (lambda c: c.draw_dashed_line((0, 0.5), (10, 0.5), "white"), ["ww..ww..ww"]),
        (lambda c: c.draw_polyline([(0, 0.5), (2.5, 0.5), (2.5, 3)], "red"), ["rrr", "..r", "..r"]),
        (lambda c: c.draw_circle((0, 0), 2, "blue"), [".bb.", "bbbb", "bbbb", ".bb."]),
        (lambda c: c.draw_circle((0, 0), 1.7, "blue", False), [".bb.", "b..b", "b..b", ".bb."]),
        (
            lambda c: c.draw_colored_polygon(
                [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (0, 2)], "red"
            ),
            ["r.", "rr"],
        ),
        (lambda c: c.draw_texture(texture("rg", "bw"), (0, 0)), ["rg", "bw"]),
        (lambda c: c.draw_texture_rect(texture("rg"), (0, 0, 4, 1)), ["rrgg"]),
        (lambda c: c.draw_texture_rect(texture("rg"), (0, 0, 5, 1), tile=True), ["rgrgr"]),
        (lambda c: c.draw_texture_rect_region(texture("rgb"), (0, 0, 2, 1), (1, 0, 2, 1)), ["gb"]),
        (
            lambda c: (
                c.draw_set_transform((0, 0), math.pi / 2, (2, 1)),
                c.draw_rect((0, 0, 1, 1), "red"),
            ),
            ["r", "r"],
        ),
    ],
)
def test_canvas_methods(view, hook, expected):
    view.add(drawing(hook, position=(20, 20)))
    assert letters(view.look()) == expected


def test_draw_string_matches_a_label(view):
    label = view.add(Label(text="Hi", position=(3, 3)))
    expected = view.look()
    label.free()
    view.add(drawing(lambda c: c.draw_string(None, (3, 3 + Font.default().get_ascent()), "Hi")))
    assert (view.look() == expected).all()


def test_a_hook_draws_in_its_place_in_order_tinted_and_through_the_camera(view):
    view.add(ColorRect(size=(4, 1), color="red"))
    hooked = view.add(drawing(lambda c: c.draw_rect((0, 0, 3, 1), "white"), x=1, modulate="yellow"))
    hooked.add_child(ColorRect(size=(1, 1), position=(2, 0), color="green"))
    view.add(Camera2D(zoom=(2, 1)))
    assert letters(view.look()) == ["rryyyygg"]
    hooked.hide()
    assert letters(view.look()) == ["r" * 8]


def test_textures_and_shapes_from_hooks_do_not_disturb_each_other(view):
    def hook(canvas):
        canvas.draw_texture(texture("r"), (0, 0))
        canvas.draw_rect((1, 0, 1, 1), "green")
        canvas.draw_texture(texture("b", scale=300), (2, -299))
        canvas.draw_circle((3.5, 0.5), 0.6, "white")

    view.add(drawing(hook), Sprite2D(texture=texture("y"), centered=False, x=4))
    for _ in range(2):
        assert letters(view.look())[0][:6] == "rgbwyb"


@pytest.mark.parametrize("base", [Node, CanvasLayer])
def test_a_node_without_a_transform_draws_too(view, base):
    node = view.add(drawing(lambda c: c.draw_rect((0, 0, 2, 1), "red"), base))
    node.add_child(ColorRect(size=(1, 1)))
    assert letters(view.look()) == ["wr"]
    node.free()
    assert box(view.look()) is None


def test_a_hook_may_call_pyray(view):
    import pyray

    def hook(canvas):
        pyray.begin_blend_mode(pyray.BlendMode.BLEND_ADDITIVE)
        pyray.draw_rectangle(0, 0, 2, 1, (0, 255, 0, 255))
        pyray.end_blend_mode()

    view.add(ColorRect(size=(2, 1), color="red"), drawing(hook, x=1))
    view.add(ColorRect(size=(1, 1), x=3, color=(0, 0, 1, 0.5)))
    pixels = view.screen.screenshot().pixels
    assert letters(pixels[..., :3]) == ["ryg?"]
    assert (pixels[..., 3] == 255).all()


def test_drawing_goes_on_after_a_hook_has_failed(view):
    broken = view.add(drawing(lambda c: (c.draw_rect((0, 0, 9, 9), "red"), 1 / 0), x=5))
    with pytest.raises(ZeroDivisionError):
        view.look()
    broken.free()
    view.add(drawing(lambda c: c.draw_rect((0, 0, 1, 1), "white")))
    assert box(view.look()) == (0, 0, 1, 1)


def test_a_scissor_is_measured_in_the_viewport(view):
    import pyray

    def hook(canvas):
        pyray.begin_scissor_mode(2, 3, 8, 5)
        canvas.draw_rect((0, 0, 64, 48), "red")
        pyray.end_scissor_mode()

    view.add(drawing(hook))
    assert box(view.look()) == (2, 3, 8, 5)


def test_a_screenshot_is_opaque_after_a_hook_changed_the_blend_mode(view):
    import pyray

    def hook(canvas):
        pyray.begin_blend_mode(pyray.BlendMode.BLEND_ADDITIVE)
        pyray.end_blend_mode()
        canvas.draw_rect((0, 0, 4, 4), (1, 0, 0, 0.6))

    view.add(drawing(hook))
    assert view.screen.screenshot().pixels[0, 0].tolist() == [153, 0, 0, 255]


@pytest.mark.parametrize(
    ("rect", "source", "expected"),
    [
        ((4, 4, -2, 2), (0, 0, 2, 2), ["gr", "wb"]),
        ((4, 4, 2, 2), (0, 0, 2, -2), ["bw", "rg"]),
        ((4, 4, -2, 2), (0, 0, -2, 2), ["rg", "bw"]),
    ],
)
def test_a_negative_size_flips_a_picture_where_it_is(view, rect, source, expected):
    four = texture("rg", "bw")
    view.add(drawing(lambda canvas: canvas.draw_texture_rect_region(four, rect, source)))
    assert (box(view.look()), letters(view.look())) == ((4, 4, 2, 2), expected)


def test_a_polygon_takes_one_colour_and_may_shrink_to_nothing(view):
    def hook(canvas):
        for side in (4, 1e-2, 1e-4, 0):
            canvas.draw_polygon([(0, 0), (side, 0), (side, side), (0, side)], ["red"])

    view.add(drawing(hook))
    assert letters(view.look()) == ["rrrr"] * 4


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [(Label, "font_size", 0), (Label, "font_size", 513), (Sprite2D, "hframes", 0)],
)
def test_a_value_that_cannot_be_drawn_is_refused_where_it_is_set(kind, name, value):
    with pytest.raises(ValueError, match=f"not {value}"):
        setattr(kind(), name, value)


def test_a_dash_of_no_length_is_refused(view):
    class Dashed(Node2D):
        def draw(self, canvas):
            canvas.draw_dashed_line((0, 0), (9, 9), "white", dash=0)

    view.add(Dashed())
    with pytest.raises(ValueError, match="a dash is longer than 0 pixels"):
        view.look()
