import random

import pytest

from framework import (
    Button,
    ButtonGroup,
    CheckBox,
    HSlider,
    ItemList,
    LineEdit,
    OptionButton,
    ProgressBar,
    SceneError,
    SegmentedBar,
    VBoxContainer,
    VSlider,
    load_scene,
)
from tests.ui.building import click, focused, heard, keys, nest


def test_a_button_acts_when_let_go_over_it(game, show):
    button = show(Button(text="Go"))
    presses, ups = heard(button.pressed), heard(button.button_up)
    click(game, button)
    game.step()
    game.press("click")
    game.step()
    game.point_at(200, 200)
    game.release("click")
    game.step()
    assert (len(presses), len(ups)) == (1, 2)
    keys(game, "enter", "space", "pad:a")
    button.disabled = True
    click(game, button)
    game.step()
    assert len(presses) == 4


@pytest.mark.parametrize("signal", ["pressed", "button_down", "focus_entered", "mouse_entered"])
def test_a_button_may_free_itself(game, show, signal):
    button = show(Button(text="Go"))
    getattr(button, signal).connect(button.free)
    click(game, button)
    game.step(2)
    assert game.tree.current_scene.get_child_count() == 0


def test_a_shortcut_presses_a_button_in_view(game, show):
    button = show(Button(shortcut="ui_cancel"))
    presses = heard(button.pressed)
    keys(game, "escape")
    button.hide()
    keys(game, "escape")
    assert presses == [True]


def test_one_button_of_a_group_is_on(game, show):
    group = ButtonGroup()
    a, b = CheckBox(button_group=group, button_pressed=True), CheckBox(button_group=group)
    show(nest(VBoxContainer(autofocus=True), a, b))
    toggles = heard(a.toggled)
    keys(game, "down", "space", "space")
    assert (group.get_pressed_button(), toggles) == (b, [False])
    group.allow_unpress = True
    keys(game, "space")
    assert group.get_pressed_button() is None


def test_sliders_step_and_drag(game, show):
    slider = HSlider(value=0.5, max_value=1, step=0.1, size=(107, 10), autofocus=True)
    show(slider, upright := VSlider(position=(200, 0), size=(10, 107)))
    values = heard(slider.value_changed)
    keys(game, "right", "right", "end", "right", "home")
    game.point_at(33, 5)
    game.press("click")
    game.step()
    game.point_at(400, 100)
    game.step()
    game.release("click")
    game.step()
    assert values == [0.6, 0.7, 1, 0, 0.3, 1]
    game.click(205, 23.5)
    keys(game, "up")
    assert upright.value == 81


def test_a_range_takes_its_limits_in_any_order(show):
    bar = show(ProgressBar(value=150, max_value=200))
    values = heard(bar.value_changed)
    assert bar.ratio == 0.75
    bar.max_value = 50
    bar.max_value = 200
    assert (bar.value, values) == (50, [50])


@pytest.mark.parametrize(("value", "lit"), [(0, 0), (0.1, 1), (50, 15), (99.9, 29), (100, 30)])
def test_only_an_empty_bar_looks_empty_and_a_full_one_full(value, lit):
    assert SegmentedBar(segments=30, value=value).filled_segments == lit


def test_a_chooser_steps_past_disabled_items(game, show):
    chooser = show(OptionButton(items=["a", "b", "long"], autofocus=True))
    chosen, size = heard(chooser.item_selected), chooser.size
    chooser.set_item_disabled(1, True)
    keys(game, "right", "right", "left")
    chooser.wrap = False
    keys(game, "right")
    game.click(3, 3)
    assert (chosen, chooser.size) == ([2, 0, 2, 0], size)


def test_a_long_list_is_worked_by_keys_and_pointer(game, show):
    items = ItemList(items=map(str, range(10_000)), size=(100, 64), autofocus=True)
    show(items, Button("after", y=70))
    chosen, activated = heard(items.item_selected), heard(items.item_activated)
    items.set_item_disabled(1, True)
    keys(game, "down", "down", "page_down", "end", "enter")
    assert (chosen, activated) == ([0, 2, 7, 9999], [9999])
    assert items.get_item_at_position((10, 60)) == 9999
    keys(game, "down")
    assert focused(game) == "after"
    game.point_at(10, 5)
    keys(game, "mouse:wheel_up", "mouse:left", "mouse:left")
    assert chosen[-1] == activated[-1] == 9992
    items.remove_item(0)
    assert items.get_item_text(items.selected) == "9992"
    items.clear()
    keys(game, "enter", "end", "page_down", "page_up")
    assert (items.selected, items.scroll_vertical) == (-1, 0)


def test_a_field_edits_selects_and_submits(game, show):
    field = show(LineEdit(max_length=8, autofocus=True))
    submitted, rejected = heard(field.text_submitted), heard(field.text_change_rejected)
    game.type_text("Żółw\r\nis\0 slow")
    assert (field.text, rejected) == ("Żółw is ", ["slow"])
    keys(game, "backspace", "home", "delete", "right")
    game.set_control("key:left_shift", 1)
    keys(game, "right", "right")
    game.set_control("key:left_shift", 0)
    assert field.get_selected_text() == "łw"
    game.type_text("!")
    keys(game, "enter")
    game.tap("ui_text_select_all")
    keys(game, "backspace", "enter")
    assert submitted == ["ó! is", ""]


def test_the_pointer_places_the_caret_and_selects(game, show):
    field = show(LineEdit(text="abcdef"))
    game.point_at(13, 5)
    game.press("click")
    game.step()
    game.point_at(35, 5)
    game.step()
    assert field.get_selected_text() == "bcd"


def test_typing_does_not_play_the_game_until_it_ends(game, show):
    field = show(LineEdit(autofocus=True))

    def jumps():
        game.set_control("key:z", 1)
        game.step()
        is_jumping = field.input.is_action_pressed("jump")
        game.set_control("key:z", 0)
        game.step()
        return is_jumping

    assert not jumps()
    keys(game, "escape")
    assert jumps()
    keys(game, "enter")
    assert not jumps()
    field.hide()
    game.step()
    assert jumps()


def test_a_pad_spells(game, show):
    field = show(LineEdit(autofocus=True))
    submitted = heard(field.text_submitted)
    down, right = "pad:dpad_down", "pad:dpad_right"
    keys(game, "pad:a", down, down, right, down, right, down, "pad:y", "pad:a")
    assert submitted == ["BA"]


def test_any_keys_leave_a_field_sound(game, show):
    field, chance = show(LineEdit(max_length=20, autofocus=True)), random.Random(3)
    controls = ["left", "right", "home", "end", "backspace", "delete", "enter"]
    controls += ["pad:a", "pad:dpad_up", "pad:y"]
    for _ in range(300):
        game.set_control("key:left_shift", chance.random() < 0.3)
        keys(game, chance.choice(controls))
        if chance.random() < 0.4:
            game.type_text(chance.choice(["a", "e\u0301", "\u0301", "\t", "wide words"]))
        if chance.random() < 0.05:
            field.text = "x" * chance.randrange(30)
        assert 0 <= field.caret_column <= len(field.text) <= 20


@pytest.mark.parametrize(
    ("kind", "properties", "words"),
    [
        ("Button", {"button_pressed": True}, "toggle_mode"),
        ("Button", {"shortcut": "ui_cancle"}, 'did you mean "ui_cancel"'),
        ("HSlider", {"value": 101}, "from 0 to 100"),
        ("ProgressBar", {"min_value": 5, "max_value": 1}, "less than"),
        ("ItemList", {"items": ["a"], "selected": 1}, "from 0 to 0"),
        ("LineEdit", {"text": "abc", "max_length": 2}, "max_length is 2"),
    ],
)
def test_mistakes_are_reported(project, kind, properties, words):
    with pytest.raises(SceneError, match=words):
        load_scene(project.scenes(ui={"type": kind, "properties": properties}))


def test_a_button_that_pauses_itself_while_held_lets_go(game, show):
    button = show(Button(autofocus=True, action_mode="button_press"))
    button.pressed.connect(lambda: setattr(game.tree, "paused", True))
    keys(game, "space")
    assert game.tree.paused
    assert not button.is_pressed()


def test_a_trace_says_which_event_a_control_was_given(project, raytree):
    wire = {"from": ".", "signal": "gui_input", "to": ".", "method": "show"}
    project.scenes(go={"type": "Button", "properties": {"autofocus": True}, "connections": [wire]})
    project.write("keys.json", {"format": 1, "seed": 0, "events": [[2, "ui_accept", 1]]})
    done = raytree("open", "level.json", "--headless", "--input", "keys.json", "--trace")
    assert '"gui_input", "args": [{"action": "ui_accept", "strength": 1' in done.stdout
