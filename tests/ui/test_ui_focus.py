import gc

import pytest

from framework import (
    Button,
    CanvasLayer,
    Control,
    GridContainer,
    Label,
    Node,
    Node2D,
    Panel,
    ScrollContainer,
    TreeError,
    VBoxContainer,
)
from tests.ui.building import click, focused, heard, keys, nest


def menu(names, kind=VBoxContainer, **properties):
    return nest(kind(**properties), *(Button(name, text=name) for name in names))


def route(game, *controls):
    return "".join(keys(game, control) or focused(game) for control in controls)


class Player(Node):
    def ready(self):
        self.seen = []

    def handle_input(self, event):
        if event.is_pressed():
            self.seen.append(event.action)

    def update(self, dt):
        if self.input.is_action_pressed("jump"):
            self.seen.append("polled")


def test_arrows_and_pads_go_by_place_and_tab_by_tree(game, show):
    show(menu("abcdef", GridContainer, columns=3, autofocus=True))
    assert focused(game) == "a"
    assert route(game, "right", "down", "pad:dpad_right", "right", "pad:left_stick_up") == "beffc"
    assert route(game, "tab", "tab", "tab", "tab", "pad:left_shoulder") == "defaf"


def test_links_win_and_what_is_disabled_or_hidden_is_passed_by(game, show):
    a, b, c, _ = show(menu("abcd", autofocus=True)).get_children()
    a.focus_neighbor_top, b.disabled, c.visible = "../d", True, False
    assert route(game, "down", "up", "up") == "dad"


def test_a_held_stick_repeats_and_its_lean_does_nothing(game, show):
    show(menu("abcdefghijkl", GridContainer, columns=2, autofocus=True))
    game.set_control("pad:left_stick_down", 0.9)
    game.set_control("pad:left_stick_right", 0.3)
    game.step(20)
    assert focused(game) == "c"
    game.step(40)
    assert focused(game) == "k"


def test_a_key_that_was_down_before_the_menu_does_nothing_to_it(game, show):
    column = show(menu("ab", autofocus=True, visible=False))
    presses = heard(column.get_child(0).pressed)
    game.set_control("key:down", 1)
    game.set_control("key:space", 1)
    game.step()
    column.show()
    game.step(60)
    game.set_control("key:space", 0)
    game.step()
    assert (focused(game), presses) == ("a", [])


def test_the_game_sees_only_what_no_control_used(game, show):
    player, column = Player(), menu("ab", autofocus=True, position=(50, 50))
    show(player, column)
    keys(game, "space", "pad:a", "down", "enter")
    click(game, column.get_child(0))
    assert player.seen == []
    keys(game, "x")
    game.click(5, 5)
    column.hide()
    keys(game, "z")
    assert player.seen == ["attack", "click", "jump", "polled"]


def test_buttons_without_the_focus_leave_the_keys_to_the_game(game, show):
    player = show(Player(), menu("ab"))
    keys(game, "down", "tab")
    assert "move_down" in player.seen
    assert focused(game) is None


@pytest.mark.parametrize("way", [Button.hide, Button.free, lambda b: b.set_disabled(True)])
def test_the_focus_recovers_nearby(game, show, way):
    column = show(menu("abc", autofocus=True))
    keys(game, "down", "down")
    way(column.get_child(2))
    game.step()
    assert focused(game) == "b"


def test_closing_a_menu_does_not_focus_the_hud(game, show):
    column = menu("ab", autofocus=True)
    show(nest(Control(), Button("hud"), column))
    column.hide()
    game.step()
    assert focused(game) is None


def test_a_page_that_comes_back_has_the_focus_where_it_was(game, show):
    main, options = menu("ab", autofocus=True), menu("xy", autofocus=True, visible=False)
    show(main, options)
    keys(game, "down")
    for expected in "xbxb":
        main.visible, options.visible = options.visible, main.visible
        game.step()
        assert focused(game) == expected


def test_a_modal_keeps_focus_and_clicks_and_gives_them_back(game, show):
    back, dialog = menu("ab", autofocus=True), menu("xy", modal=True, visible=False, x=100)
    player = show(Player(), back, dialog)
    presses = heard(back.get_child(0).pressed)
    keys(game, "down")
    dialog.show()
    assert route(game, "left", "tab", "tab") == "xyx"
    click(game, back.get_child(0))
    assert presses == player.seen == []
    dialog.free()
    game.step()
    assert focused(game) == "b"


def test_grab_focus_may_come_before_show_and_refuses_a_label(game, show):
    column = show(menu("ab", visible=False, autofocus=True), label := Label())
    column.get_child(1).grab_focus()
    column.show()
    game.step(2)
    assert focused(game) == "b"
    with pytest.raises(TreeError, match="focus_mode"):
        label.grab_focus()


def test_menus_work_by_process_mode_and_with_time_stopped(game, show):
    world, pause = menu("ab", autofocus=True), menu("xy", autofocus=True, x=100)
    pause.process_mode = "when_paused"
    show(world, pause)
    presses = heard(world.get_child(0).pressed)
    game.tree.paused, game.tree.time_scale = True, 0
    click(game, world.get_child(0))
    assert (route(game, "down", "left"), presses) == ("yy", [])
    game.tree.paused = False
    pause.hide()
    assert route(game, "down") == "b"


def test_the_pointer_finds_what_is_drawn_in_front(game, show):
    under, over, panel = Button(size=(40, 40), z_index=9), Button(size=(9, 9)), Panel(size=(9, 9))
    layer = nest(CanvasLayer(scale=(2, 2)), nest(Node2D(x=5), over))
    show(layer, under, panel)
    assert not under.is_hovered()
    entered, exited = heard(over.mouse_entered), heard(over.mouse_exited)
    game.point_at(11, 3)
    game.step()
    assert (entered, under.is_hovered()) == ([True], False)
    layer.hide()
    game.step()
    assert (exited, under.is_hovered()) == ([True], True)


def test_a_script_takes_input_through_gui_input(game, show):
    pad = Control(size=(50, 50))
    player = show(Player(), pad)
    events = heard(pad.gui_input)
    game.click(5, 5)
    pad.gui_input.connect(lambda event: pad.accept_event())
    game.click(5, 5)
    game.step()
    assert [event.is_pressed() for event in events] == [True, False] * 2
    assert player.seen == ["click"]


def test_scrolling_follows_the_focus_the_wheel_and_the_bar(game, show):
    column = menu("abcdefghij", autofocus=True)
    scroll = show(nest(ScrollContainer(size=(80, 50)), column), Button("z", position=(0, 52)))
    for name in "bcdefghij":
        assert route(game, "down") == name
        assert scroll.get_global_rect().encloses(game.node(name).get_global_rect())
    assert route(game, "down", "up") == "zj"
    bottom = scroll.scroll_vertical
    game.point_at(10, 10)
    keys(game, "mouse:wheel_up")
    assert scroll.scroll_vertical == bottom - 16
    game.click(77, 1)
    assert scroll.scroll_vertical == 0
    hidden = game.node("f")
    presses = heard(hidden.pressed)
    click(game, hidden)
    assert presses == []


def test_tab_finds_a_menu_that_has_let_the_focus_go(game, show):
    show(menu("ab", autofocus=True)).get_child(0).release_focus()
    keys(game, "down")
    assert focused(game) is None
    assert route(game, "tab") == "a"


def test_controls_with_autofocus_are_not_compared_with_each_other(game, show):
    compared = []

    class Row(Button):
        __hash__ = Button.__hash__

        def __eq__(self, other):
            compared.append(other)
            return self is other

    show(nest(VBoxContainer(), *(Row(autofocus=True) for _ in range(50))))
    game.step()
    compared.clear()
    game.step()
    assert len(compared) < 50


def test_a_resting_pointer_leaves_nothing_for_the_garbage_collector(game, show):
    show(buttons := menu("AB"))
    click(game, buttons.get_child(0))
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        gc.collect(0)
        game.step(50)
        assert gc.collect(0) < 50
    finally:
        if was_enabled:
            gc.enable()
