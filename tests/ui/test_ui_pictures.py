import pytest

from framework import (
    ColorRect,
    Control,
    Label,
    NinePatchRect,
    Panel,
    ScrollContainer,
    SegmentedBar,
    StyleBoxFlat,
    StyleBoxTexture,
    TextureRect,
    VBoxContainer,
)
from tests.conftest import REPO
from tests.graphics.conftest import view as view
from tests.graphics.pictures import box, letters, texture
from tests.ui.building import keys, nest


def bar(color, width=4, height=4):
    return ColorRect(color=color, custom_minimum_size=(width, height))


def test_a_flat_style_has_crisp_round_corners(view):
    style = StyleBoxFlat(bg_color="blue", border_color="red", border_width=1, corner_radius=1)
    view.add(Panel(size=(5, 4), theme_override_styles={"panel": style}))
    assert letters(view.look()) == [".rrr.", "rbbbr", "rbbbr", ".rrr."]


def test_nine_patches_keep_their_corners(view):
    frame = texture("rgr", "gbg", "rgr")
    style = StyleBoxTexture(texture=frame, texture_margin=1)
    view.add(NinePatchRect(texture=frame, patch_margin=1, size=(4, 3)))
    view.add(Panel(size=(3, 3), x=4, theme_override_styles={"panel": style}))
    assert letters(view.look()) == ["rggrrgr", "gbbggbg", "rggrrgr"]


@pytest.mark.parametrize(
    ("mode", "rows"),
    [
        ("scale", ["rrgg"]),
        ("tile", ["rgrg"]),
        ("keep_aspect_centered", ["rg"]),
        ("keep_aspect_covered", ["rrgg"]),
    ],
)
def test_a_texture_rect_stretches(view, mode, rows):
    view.add(TextureRect(texture=texture("rg"), size=(4, 1), stretch_mode=mode))
    assert letters(view.look()) == rows


def test_an_upright_bar_fills_whole_segments_from_below(view):
    colors = {"fill": "red", "empty": "blue", "background": "black"}
    view.add(
        SegmentedBar(
            segments=3,
            value=60,
            fill_mode="bottom_to_top",
            theme_override_styles={name: StyleBoxFlat(bg_color=c) for name, c in colors.items()},
            theme_override_constants={"segment_width": 1},
        )
    )
    assert "".join(letters(view.look())) == "bb.rr.rr"


def test_a_typewriter_leaves_letters_where_they_will_stay(view):
    label = view.add(Label(text="HHH", size=(40, 8), horizontal_alignment="right", y=2))
    label.visible_characters, label.outline_color = 1, "red"
    assert box(view.look(), "w") == (16, 2, 7, 7)
    assert box(view.look(), "r") == (15, 1, 9, 9)


def test_a_new_layout_shows_at_once(view):
    column = view.add(nest(VBoxContainer(), bar("blue"), bar("red")))
    assert box(view.look(), "r") == (0, 8, 4, 4)
    view.step()
    column.get_child(0).hide()
    view.step()
    assert box(view.look(0.5), "r") == (0, 0, 4, 4)


def test_a_scroll_container_keeps_its_child_off_its_bars(view):
    view.add(nest(ScrollContainer(size=(30, 30), scroll_vertical=5), bar("red", 99, 99)))
    assert box(view.look(), "r") == (1, 0, 23, 24)


def test_the_example_is_worked_and_replays_exactly(play):
    game, again = (play(str(REPO / "examples/ui/main.json")) for _ in range(2))
    recording = game.record()
    game.replay("input.json")
    game.click(*game.node("Leave").get_global_rect().get_center())
    game.step()
    assert game.node("No").has_focus()
    keys(game, "left", "enter")
    values = game.node("Name").text, game.node("Flask").value, game.node("Title").text
    assert values == ("Wren", 65, "Safe journey!")
    again.feed(recording)
    again.step(game.tick)
    assert again.dump() == game.dump()


@pytest.mark.parametrize(("lines", "pixels"), [(30, 12), (400, 3000)])
def test_frames_between_ticks_show_all_of_what_has_just_scrolled(view, lines, pixels):
    scroll = view.add(ScrollContainer(size=(64, 48)))
    scroll.add_child(Label(text="\n".join(map(str, range(lines)))))
    for offset in (pixels, 0):
        view.step()
        view.screen.capture()
        scroll.scroll_vertical = offset
        view.tree.step()
        assert (view.look(0.5) == view.look()).all()


@pytest.mark.parametrize(("pixels", "seen"), [(20, 10), (3000, 3000)])
def test_a_long_clipped_text_slides_a_short_way_and_jumps_a_long_one(view, pixels, seen):
    view.add(clip := Control(size=(64, 48), clip_contents=True))
    clip.add_child(holder := Control(y=-seen))
    holder.add_child(Label(text="\n".join(map(str, range(400)))))
    expected = view.look().copy()
    holder.y = 0
    view.tree.step()
    view.screen.capture()
    holder.y = -pixels
    view.tree.step()
    assert expected.any()
    assert (view.look(0.5) == expected).all()
