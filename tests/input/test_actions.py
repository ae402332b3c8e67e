import pytest

from framework import Node, RaytreeError


def test_a_press_arrives_with_the_next_tick_and_is_new_for_one(start):
    game = start()
    game.press("jump")
    assert not game.tree.input.is_action_pressed("jump")
    game.step(3)
    game.press("jump", strength=0.5)
    game.step()
    assert game.tree.input.get_action_strength("jump") == 0.5
    game.release("jump")
    game.step(3)
    ear = game.node("Any")
    assert (ear.pressed_at, ear.released_at, ear.events) == ([0], [4], ["+jump@0", "-jump@0"])


def test_a_node_reads_the_nearest_player_or_else_any(start):
    game = start()
    game.hold("jump", player=1)
    game.hold("jump", player=0)
    presses = {name: game.node(name).pressed_at for name in ("Any", "One", "Two", "Hat")}
    assert presses == {"Any": [0, 1], "One": [1], "Two": [0], "Hat": [0]}


def test_a_player_attribute_that_is_no_number_is_passed_over(start):
    game = start()
    game.node("Two").add_child(enemy := Node())
    for enemy.player in (game.node("One"), "Ann", True):
        assert enemy.input.player == 1


def test_an_action_is_held_while_anybody_holds_it(start):
    game = start()
    game.press("move_right", strength=0.25)
    game.hold("move_right", player=1)
    assert game.tree.input.get_axis("move_left", "move_right") == 1
    game.step()
    assert game.tree.input.get_axis("move_right", "move_left") == -0.25


def test_a_diagonal_is_no_faster(start):
    game = start()
    game.press("move_left")
    game.hold("move_down")
    way = game.tree.input.get_vector("move_left", "move_right", "move_up", "move_down")
    assert way.is_equal_approx((-(0.5**0.5), 0.5**0.5))


def test_events_go_from_the_last_node_to_the_first_until_one_is_handled(start):
    game = start()
    game.node("Two").greedy = True
    game.press("dash", player=1)
    game.hold("interact")
    assert game.node("Hat").events == game.node("Two").events == ["+dash@1", "+interact@0"]
    assert game.node("One").events == game.node("Any").events == []
    game.node("Two").set_process_input(False)
    game.step()
    assert (game.node("Any").events, game.node("Two").is_processing_input()) == (
        ["-interact@0"],
        False,
    )


def test_events_precede_physics_and_carry_the_pointer(start):
    seen = []

    class Button(Node):
        def handle_input(self, event):
            seen.append((event.is_action_pressed("click"), event.is_action("jump"), event.position))

        def physics_update(self, dt):
            seen.append(self.get_viewport().get_mouse_position())

    game = start()
    game.tree.root.add_child(Button())
    game.point_at(30, 40)
    game.hold("click")
    assert seen == [(True, False, (30, 40)), (30, 40)]


def test_paused_nodes_get_no_events(start):
    game = start()
    game.hold("pause", 2)
    game.hold("jump", 2)
    assert (game.tree.paused, game.node("Any").events) == (True, [])


@pytest.mark.parametrize(("wait", "expected"), [(0, True), (4, True), (5, False)])
def test_a_buffered_press_lasts_a_moment_and_is_used_once(start, wait, expected):
    game = start()
    game.hold("dash")
    game.step(wait)
    assert not game.node("Two").input.take_buffered("dash")
    assert game.node("One").input.take_buffered("dash") == expected
    assert game.tree.input.take_buffered("dash", within=1) != expected
    assert not game.node("One").input.take_buffered("dash", within=1)


def test_mistakes_are_named(start):
    game = start()
    actions = game.tree.input
    for ask in (
        game.press,
        actions.is_action_just_pressed,
        actions.take_buffered,
        actions.action_press,
    ):
        with pytest.raises(RaytreeError, match='no action "jmup"; did you mean "jump"'):
            ask("jmup")
    with pytest.raises(RaytreeError, match=r'add it to "input" in project\.json'):
        actions.is_action_pressed("zzz")
    with pytest.raises(RaytreeError, match="no player 16"):
        game.press("jump", player=16)
    with pytest.raises(ValueError, match="from 0 to 1"):
        game.press("jump", strength=2)


@pytest.mark.parametrize(("strength", "x"), [(0.4, 0), (0.5, 0), (0.75, 0.5), (1, 1)])
def test_a_vector_counts_from_the_edge_of_its_deadzone(tree, strength, x):
    tree.input.action_press("move_right", strength)
    tree.step()
    assert tree.input.get_vector("move_left", "move_right", "move_up", "move_down", 0.5) == (x, 0)
