import itertools
import random
from copy import deepcopy

import pytest

import framework
from framework import Lever, Listener, Node, RaytreeError, SceneError, Signal, load_scene
from tests.kit.levels import FLOOR, node, player, write_level
from tests.physics.props import add, holder

KIT = [
    *("PlatformerPlayer", "PressurePlate", "Lever", "Switch", "TriggerZone", "Listener"),
    *("Door", "Barrier", "MovingPlatform", "Hazard", "Goal"),
]


def listener(name, *sources, kind="Listener", **properties):
    return node(kind, name, activators=[f"../{source}" for source in sources], **properties)


def history(game, name, ticks):
    states = ""
    for _ in range(ticks):
        game.step()
        states += "01"[game.node(name).active]
    return states


@pytest.mark.parametrize("kind", KIT)
def test_each_node_works_with_no_properties(level, kind):
    game = level({"type": kind})
    game.step(5)
    assert game.dump()["nodes"][f"/root/Level/{kind}"]["type"] == kind


def test_subclasses_need_no_super(tree):
    calls = set()

    def scripted(kind, **properties):
        hooks = ("enter", "ready", "update", "physics_update", "handle_input", "exit")
        body = {hook: lambda *_, hook=hook: calls.add((kind, hook)) for hook in hooks}
        return type(kind, (getattr(framework, kind),), body)(kind, **properties)

    wired = {"activators": ["../PressurePlate", "../Switch", "../TriggerZone"], "mode": "all"}
    nodes = {kind: scripted(kind) for kind in KIT[:5] + KIT[-1:]}
    for index, kind in enumerate(KIT[5:9]):
        nodes[kind] = scripted(kind, position=(100 + 100 * index, 0), **wired)
    nodes["Hazard"] = scripted("Hazard", position=(0, 18))
    hits = []
    nodes["Hazard"].hit.connect(hits.append)
    add(tree, holder(*nodes.values()))
    tree.step(3)
    assert all(nodes[kind].active for kind in KIT[5:9])
    assert nodes["Door"].y < 0 < nodes["MovingPlatform"].progress
    assert nodes["Goal"].is_reached
    tree.step(10)
    assert hits[:1] == [nodes["PlatformerPlayer"]]
    assert calls >= set(itertools.product(KIT, ("ready", "update", "physics_update")))


@pytest.mark.parametrize("order", list(itertools.permutations(range(4))))
def test_the_first_state_is_right_in_any_tree_order(level, order):
    nodes = [
        node("Lever", active=True),
        listener("Not", "Lever", invert=True),
        listener("Barrier", "Not", kind="Barrier"),
        listener("Door", "Not", kind="Door", invert=True),
    ]
    game = level(*[nodes[index] for index in order])
    for _ in range(2):
        assert [game.node(name).active for name in ("Not", "Barrier", "Door")] == [0, 0, 1]
        assert game.node("Door").y == -32
        game.step()


@pytest.mark.parametrize("order", [1, -1])
def test_a_plate_that_starts_pressed_is_right_on_the_first_tick(level, order):
    nodes = [
        FLOOR,
        player(),
        node("PressurePlate", position=[0, -2]),
        listener("Door", "PressurePlate", kind="Door", position=[50, -16]),
        listener("Trap", "PressurePlate", kind="Barrier", invert=True, position=[90, -16]),
    ]
    game = level(*nodes[::order])
    game.step()
    assert (game.node("Door").active, game.node("Trap").active) == (True, False)


@pytest.mark.parametrize(
    ("properties", "states"),
    [
        ({}, "01110"),
        ({"mode": "all"}, "00100"),
        ({"invert": True}, "10001"),
        ({"mode": "all", "invert": True}, "11011"),
        ({"latch": True}, "01111"),
        ({"mode": "all", "latch": True}, "00111"),
    ],
)
def test_modes(level, properties, states):
    game = level(node("Lever", "A"), node("Lever", "B"), listener("Gate", "A", "B", **properties))
    seen = history(game, "Gate", 1)
    for name in "ABAB":
        game.node(name).toggle()
        seen += history(game, "Gate", 1)
    assert seen == states
    flips = [after == "1" for before, after in itertools.pairwise("0" + states) if before != after]
    assert [each.args[0] for each in game.emitted("changed", "Gate")] == flips


def test_a_delay_shifts_every_change_and_waits_out_a_pause(level):
    game = level(node("Lever"), listener("Gate", "Lever", delay=0.1))
    game.node("Lever").activate()
    game.step(2)
    game.node("Lever").deactivate()
    game.tree.paused = True
    assert history(game, "Gate", 9) == "0" * 9
    game.tree.paused = False
    assert history(game, "Gate", 8) == "00011000"


def test_a_latch_never_catches_a_half_updated_state(level):
    never = listener("Never", "Lever", "Not2", mode="all", latch=True)
    game = level(
        never, listener("Not2", "Not"), listener("Not", "Lever", invert=True), node("Lever")
    )
    for _ in range(4):
        game.step()
        game.node("Lever").toggle()
    assert game.emitted("changed", "Never") == []


def test_rewiring_keeps_changes_in_order(level):
    nots = [listener(f"Not{n + 1}", f"Not{n}", invert=True) for n in range(3)]
    never = listener("Never", "Not0", "Spare", mode="all")
    game = level(never, node("Listener", "Spare"), node("Lever", "Not0"), *nots)
    game.node("Spare").activators = ["../Not3"]
    game.node("Not0").toggle()
    assert game.emitted("changed", "Never") == []


def test_a_latch_is_released_by_switching_it_off(level):
    game = level(node("Lever"), listener("Gate", "Lever", latch=True))
    game.node("Lever").toggle()
    game.node("Lever").toggle()
    assert game.node("Gate").active
    game.node("Gate").latch = False
    assert not game.node("Gate").active


@pytest.mark.parametrize("order", [1, -1])
def test_a_chain_of_5000(level, order):
    chain = [node("Lever", "0", active=True), *(listener(f"{n + 1}", n) for n in range(5000))]
    game = level(*chain[::order])
    assert game.node("5000").active
    game.node("0").toggle()
    assert not game.node("5000").active


@pytest.mark.parametrize("size", [1, 2, 3000])
def test_a_loop_without_a_delay_is_one_problem(project, size):
    ring = [listener(f"L{n}", f"L{(n + 1) % size}") for n in range(size)]
    with pytest.raises(SceneError, match=r'level.json:\d+:\d+: .*loop.*"delay"') as caught:
        load_scene(write_level(project, *ring)).instantiate()
    assert str(caught.value).count("make a loop") == 1


def test_a_loop_that_a_script_builds_is_an_error_and_not_a_hang(tree):
    with pytest.raises(RaytreeError, match=r"Ring.*loop"):
        add(tree, Listener("Ring", activators=["."], invert=True))


@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize("order", [1, -1])
def test_a_loop_with_a_delay_is_a_clock(level, size, order):
    ring = [listener(f"L{n}", f"L{(n + 1) % size}") for n in range(size)]
    ring[0]["properties"] |= {"invert": True, "delay": 0.05}
    assert history(level(*ring[::order]), "L0", 14) == "11000111000111"


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (listener("Gate", "Levr"), "Lever"),
        (listener("Gate", "Floor"), 'no "active"'),
        (listener("Gate", "Lever", active=True), "invert"),
    ],
)
def test_bad_wiring_is_reported(project, wrong, message):
    with pytest.raises(SceneError, match=message):
        load_scene(write_level(project, FLOOR, node("Lever"), wrong)).instantiate()


@pytest.mark.parametrize("how", ["free", "queue_free"])
def test_a_freed_activator_counts_as_off(level, how):
    levers = [node("Lever", name, active=True) for name in "AB"]
    gates = listener("Any", "A", "B"), listener("All", "A", "B", mode="all")
    game = level(*levers, *gates)
    for name, states in [("A", (True, False)), ("B", (False, False))]:
        getattr(game.node(name), how)()
        game.step()
        assert (game.node("Any").active, game.node("All").active) == states


def test_reparenting_either_end_keeps_the_wire(level):
    game = level(node("Lever", active=True), listener("Gate", "Lever"), node("Node2D", "Shelf"))
    for name in ("Lever", "Gate"):
        game.node(name).reparent(game.node("Shelf"))
        game.step()
    game.node("Lever").toggle()
    assert [each.args[0] for each in game.emitted("changed", "Gate")] == [True, False]


def test_a_listener_may_be_freed_with_a_change_on_its_way(level):
    game = level(node("Lever"), listener("Slow", "Lever", delay=0.05), listener("End", "Slow"))
    game.node("Lever").toggle()
    game.node("Slow").free()
    assert history(game, "End", 6) == "000000"


def test_any_node_with_active_and_changed_can_be_wired_in_while_running(tree):
    class Sun(Node):
        changed = Signal(bool)
        active: bool = True

    sun, gate = Sun("Sun"), Listener(activators=["../Lever"])
    add(tree, Lever("Lever"), sun, gate)
    gate.activators = ["../Sun"]
    assert gate.active
    sun.active = False
    sun.changed.emit(False)
    assert not gate.active


@pytest.mark.parametrize("seed", range(5))
def test_random_circuits_settle_to_what_their_gates_say(tree, seed):
    chance = random.Random(seed)
    levers = [Lever(f"N{n}", active=chance.random() < 0.5) for n in range(5)]
    nodes = list(levers)
    for n in range(5, 60):
        paths = [f"../N{chance.randrange(n)}" for _ in range(chance.randint(1, 3))]
        mode, invert = chance.choice(["any", "all"]), chance.random() < 0.5
        nodes.append(Listener(f"N{n}", activators=paths, mode=mode, invert=invert))
    add(tree, holder(*chance.sample(nodes, len(nodes))))
    flipped = []
    for gate in nodes[5:]:
        gate.changed.connect(lambda _, gate=gate: flipped.append(gate))
    for _ in range(30):
        for gate in nodes[5:]:
            combine = all if gate.mode.name == "ALL" else any
            inputs = [gate.get_node(path).active for path in gate.activators]
            assert gate.active == (combine(inputs) != gate.invert)
        assert len(flipped) == len(set(flipped))
        flipped.clear()
        chance.choice(levers).toggle()


@pytest.mark.parametrize("kind", ["Listener", "Door", "Barrier", "MovingPlatform"])
@pytest.mark.parametrize("on", [False, True])
def test_loading_signals_only_a_first_state_that_is_on(level, kind, on):
    game = level(listener("Gate", "Lever", kind=kind), node("Lever", active=on))
    game.step(2)
    assert [each.args for each in game.emitted("changed")] == [(True,)] * on


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("delay", [0, 1])
def test_a_door_that_a_pressed_plate_holds_shut_starts_shut(level, order, delay):
    nodes = [
        FLOOR,
        player(),
        node("PressurePlate", position=[0, -2]),
        listener("Not", "PressurePlate", invert=True, delay=delay),
        listener("Door", "Not", kind="Door", position=[50, -16], delay=delay),
        listener("Barrier", "Not", kind="Barrier", position=[90, -16], delay=delay),
    ]
    game = level(*nodes[::order])
    for _ in range(130):
        game.step()
        assert (game.node("Door").active, game.node("Door").y) == (False, -16)
        assert (game.node("Barrier").active, game.node("Barrier").visible) == (False, True)


@pytest.mark.parametrize("order", list(itertools.permutations(range(4))))
def test_a_script_may_add_the_nodes_one_by_one_in_any_order(tree, order):
    nodes = lever, _, door, lift = [
        Lever("Lever", active=True),
        Listener("Not", activators=["../Lever"], invert=True),
        framework.Door(activators=["../Not"], invert=True),
        framework.MovingPlatform(activators=["../Not"]),
    ]
    add(tree, *[nodes[index] for index in order])
    tree.step()
    assert (door.active, door.y, lift.active, lift.x) == (True, -32, False, 0)
    lever.toggle()
    assert (door.active, lift.active) == (False, True)


def test_an_activator_that_never_comes_is_an_error(tree):
    add(tree, Lever("Lever"), Listener("Gate", activators=["../Levr"]))
    with pytest.raises(RaytreeError, match=r"Gate.*Levr.*Lever"):
        tree.step()


def test_an_activator_is_added_with_plus_equals(tree):
    gate = add(tree, Lever("Lever", active=True), Listener())
    gate.activators += ["../Lever"]
    assert gate.active


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("pressed", [False, True])
def test_a_first_state_that_a_plate_takes_back_is_never_signalled(level, order, pressed):
    nodes = [
        FLOOR,
        player(0 if pressed else 100),
        node("PressurePlate", position=[0, -2]),
        listener("Not", "PressurePlate", invert=True),
        listener("Same", "Not"),
        listener("Again", "Not", invert=True),
    ]
    game = level(*nodes[::order])
    game.step(3)
    for name, on in (("Not", not pressed), ("Same", not pressed), ("Again", pressed)):
        assert [(each.tick, each.args) for each in game.emitted("changed", name)] == [
            (0, (True,))
        ] * on


@pytest.mark.parametrize(("scale", "ticks"), [(0.1, 300), (1, 30), (3, 10)])
def test_a_delay_follows_game_time(level, scale, ticks):
    game = level(node("Lever"), listener("Gate", "Lever", delay=0.5))
    game.tree.time_scale = 0
    game.node("Lever").activate()
    game.step(100)
    game.tree.time_scale = scale
    game.step(ticks - 1)
    assert not game.node("Gate").active
    game.step()
    assert game.node("Gate").active


def test_changing_the_list_of_activators_rewires_a_listener(tree):
    on, off, gate = Lever("On", active=True), Lever("Off"), Listener("Gate")
    add(tree, holder(on, off, gate))
    gate.activators.append("../On")
    assert gate.active
    paths = gate.activators
    paths[0] = "../Off"
    assert not gate.active
    paths.extend(["../On"])
    assert gate.active
    gate.activators.remove("../On")
    assert not gate.active
    gate.activators += ["../On"]
    assert gate.active
    assert gate.activators == ["../Off", "../On"]
    copy = gate.duplicate()
    copy.activators.pop()
    assert gate.active


def test_a_copy_of_the_activators_or_a_replaced_list_rewires_nothing(tree):
    gate = Listener("Gate", activators=["../On", "../Off"], mode="all")
    add(tree, holder(Lever("On", active=True), Lever("Off"), gate))
    changes = []
    gate.changed.connect(changes.append)
    deepcopy(gate.activators).pop()
    old, gate.activators = gate.activators, ["../Off"]
    old.pop()
    assert (gate.activators, changes) == (["../Off"], [])


def test_a_listener_that_is_rewired_outside_the_tree_follows_its_new_activators(tree):
    old, new, gate = Lever("Old"), Lever("New"), Listener("Gate", activators=["../Old"])
    add(tree, room := holder(old, new, gate))
    room.remove_child(gate)
    gate.activators = ["../New"]
    room.add_child(gate)
    old.activate()
    assert not gate.active
    new.activate()
    assert gate.active


def test_a_listener_looks_once_at_activators_that_change_together(tree):
    class Counting(Listener):
        looks = 0

        def _combined_(self):
            self.looks += 1
            return super()._combined_()

    relays = [Listener(f"R{index}", activators=["../Lever"]) for index in range(50)]
    gate = Counting(mode="all", activators=[f"../{relay.name}" for relay in relays])
    add(tree, holder(lever := Lever("Lever"), *relays, gate))
    gate.looks = 0
    lever.activate()
    assert (gate.active, gate.looks) == (True, 1)


def test_one_more_activator_leaves_the_others_as_they_are_wired(tree, monkeypatch):
    gate = Listener("Gate", mode="all")
    add(tree, holder(gate, *(Lever(f"L{index}", active=True) for index in range(50))))
    calls = []
    for owner, name in ((Listener, "get_node"), (type(gate.changed), "connect")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, real=real: calls.append(a) or real(*a))
    for index in range(50):
        gate.activators.append(f"../L{index}")
    assert len(calls) <= 4 * 50
    assert gate.active
    gate.get_node("../L0").deactivate()
    assert not gate.active


def test_the_list_can_be_changed_after_an_activator_is_freed(tree):
    gone, later = Lever("Gone"), Lever("Later", active=True)
    gate = Listener("Gate", activators=["../Gone"])
    add(tree, holder(gone, later, gate))
    gone.free()
    gate.activators += ["../Later"]
    assert gate.active
    gate.get_parent().add_child(Lever("Gone", active=True))
    gate.activators.remove("../Later")
    assert gate.active
