import asyncio
import gc

import pytest

from framework import Node, Signal, Timer, TreeError

pytestmark = pytest.mark.filterwarnings("error")


class Actor(Node):
    spoke = Signal()

    def __init__(self):
        super().__init__()
        self.log = []

    async def note(self, awaitable):
        try:
            self.log.append(await awaitable)
        finally:
            self.log.append("over")

    async def nap(self, seconds=0.1):
        await self.wait(seconds)
        self.log.append(seconds)
        return "rested"


@pytest.fixture
def actor(tree):
    tree.root.add_child(actor := Actor())
    return actor


def ticks_of(tree, task):
    began = tree.tick
    while task.is_running() and tree.tick < began + 300_000:
        tree.step()
    return tree.tick - began


@pytest.mark.parametrize(
    ("seconds", "scale", "ticks"),
    [(0.5, 1, 30), (0, 1, 1), (0.02, 1, 2), (0.5, 0.5, 60), (1, 3, 20), (600, 1, 36_000)],
)
def test_a_wait_takes_the_exact_ticks(tree, actor, seconds, scale, ticks):
    tree.time_scale = scale
    task = actor.start_coroutine(actor.nap(seconds))
    assert (ticks_of(tree, task), task.result) == (ticks, "rested")


def test_waits_and_next_tick_count_from_the_tick_that_asks(tree):
    ticks = []

    class Counter(Node):
        def physics_update(self, dt):
            if tree.tick == 3:
                self.start_coroutine(self.count())

        async def count(self):
            for wait in (self.next_tick, lambda: self.wait(0.5), lambda: tree.process_frame):
                await wait()
                ticks.append(tree.tick)

    tree.root.add_child(Counter())
    tree.step(60)
    assert ticks == [4, 34, 35]


def test_only_unscaled_things_run_while_the_world_is_frozen(tree, actor):
    tree.root.add_child(timer := Timer(wait_time=0.5, autostart=True, ignore_time_scale=True))
    frozen = actor.start_coroutine(actor.nap(0.5))
    tree.step(10)
    tree.time_scale = 0
    for make in (
        lambda: timer.timeout,
        lambda: actor.wait(1 / 3, unscaled=True),
        lambda: tree.create_timer(1 / 3, ignore_time_scale=True).timeout,
    ):
        assert ticks_of(tree, actor.start_coroutine(actor.note(make()))) == 20
    tree.time_scale = 2
    assert ticks_of(tree, frozen) == 10


def test_timers_follow_a_scale_that_changes(tree, actor):
    tree.root.add_child(timer := Timer(autostart=True))
    loose = tree.create_timer(1)
    for scale, ticks in ((1, 30), (0, 100), (0.5, 30)):
        tree.time_scale = scale
        tree.step(ticks)
    assert (timer.time_left, loose.time_left) == pytest.approx((0.25, 0.25))
    assert ticks_of(tree, actor.start_coroutine(actor.note(loose.timeout))) == 30


@pytest.mark.parametrize(("args", "answer"), [((), None), ((7,), 7), ((1, 2), [1, 2])])
def test_awaiting_a_signal_gives_its_arguments_once(actor, args, answer):
    actor.start_coroutine(actor.note(actor.spoke))
    actor.spoke.emit(*args)
    actor.spoke.emit(*args)
    assert (actor.log, actor.spoke.has_connections()) == ([answer, "over"], False)


def test_coroutines_await_each_other(tree, actor):
    task = actor.start_coroutine(actor.nap())
    actor.start_coroutine(actor.note(task))
    actor.start_coroutine(actor.note(actor.nap(0.2)))
    tree.step(12)
    actor.start_coroutine(actor.note(task))
    assert actor.log == [0.1, "rested", "over", 0.2, "rested", "over", "rested", "over"]


@pytest.mark.parametrize("how", ["tree", "mode"])
def test_a_pause_holds_waits_and_signals(tree, actor, how):
    def pause(on):
        if how == "tree":
            tree.paused = on
        else:
            tree.root.process_mode = "disabled" if on else "inherit"

    task = actor.start_coroutine(actor.nap(0.5))
    actor.start_coroutine(actor.note(actor.spoke))
    tree.step(10)
    pause(True)
    actor.spoke.emit("held")
    tree.step(100)
    assert actor.log == []
    pause(False)
    assert (ticks_of(tree, task), actor.log) == (20, ["held", "over", 0.5])


@pytest.mark.parametrize("end", ["cancel", "free", "remove", "close"])
def test_ending_runs_finally_once(tree, actor, end):
    task = actor.start_coroutine(actor.note(actor.nap()))
    ends = {"cancel": task.cancel, "free": actor.free, "close": tree.close}
    ends.get(end, lambda: tree.root.remove_child(actor))()
    task.cancel()
    tree.step(20)
    assert (actor.log, task.is_running()) == (["over"], False)


def test_a_coroutine_that_frees_its_node_ends_at_its_next_await(tree, actor):
    async def vanish():
        actor.free()
        await actor.note(actor.nap())

    actor.start_coroutine(vanish())
    tree.step(20)
    assert actor.log == ["over"]


def test_waiting_for_what_can_never_come_ends_the_waiter(tree, actor):
    tree.root.add_child(door := Actor())
    actor.start_coroutine(actor.note(door.spoke))
    actor.start_coroutine(actor.note(door.start_coroutine(door.nap())))
    door.free()
    actor.start_coroutine(actor.note(door.spoke))
    tree.step()
    assert actor.log == ["over"] * 3


def test_whatever_raytree_calls_may_be_async(tree, actor):
    async def plain(seconds):
        await actor.nap(seconds + 0.1)

    actor.spoke.connect(actor.nap)
    actor.spoke.connect(plain, deferred=True)
    actor.spoke.emit(0.1)
    actor.call_deferred(actor.nap, 0.3)
    actor.add_to_group("all")
    tree.call_group("all", "nap", 0.4)
    tree.step(30)
    assert actor.log == [0.1, 0.2, 0.3, 0.4]
    actor.spoke.disconnect(actor.nap)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda actor: actor.wait(1), r'test_coroutines.py:\d+: .* without "await"'),
        (lambda actor: actor.nap(), r"test_coroutines.py:\d+: nap\(...\) is async"),
        (lambda actor: actor.start_coroutine(asyncio.sleep(1)), "asyncio does not run here"),
        (lambda actor: actor.start_coroutine(asyncio.sleep(0)), "asyncio does not run here"),
        (lambda actor: actor.start_coroutine(actor.nap), "such as self.blink"),
        (lambda actor: actor.wait(-1), "0 or more, not -1"),
        (lambda actor: Node().start_coroutine(actor.nap()), "not in a tree"),
    ],
)
def test_mistakes_get_clear_errors_and_no_warnings(tree, actor, mistake, message):
    def play():
        mistake(actor)
        tree.step()

    with pytest.raises((TreeError, TypeError, ValueError), match=message):
        play()
    gc.collect(0)
    tree.step()


def test_a_files_connection_starts_a_coroutine_whose_error_is_reported(project, raytree):
    project.write(
        "bomb.py",
        """
        from framework import Node

        class Bomb(Node):
            async def light(self, seconds):
                await self.wait(seconds)
                1 / 0
        """,
    )
    timer = {"type": "Timer", "properties": {"autostart": True, "wait_time": 0.1}}
    wire = {"from": "Timer", "signal": "timeout", "to": ".", "method": "light", "args": [0.2]}
    project.scenes(main={"type": "bomb:Bomb", "children": [timer], "connections": [wire]})
    done = raytree("open", "level.json", "--headless", "--ticks", 30)
    assert done.returncode == 1
    assert "Error in /root/Bomb (Bomb), from level.json" in done.stderr
    assert "line 6, in light" in done.stderr
    assert "framework" not in done.stderr
    assert "Warning" not in done.stderr


@pytest.mark.parametrize("by_mode", [False, True])
def test_a_wait_that_begins_in_a_pause_too_short_for_a_tick_still_ends(tree, by_mode):
    def hold(held):
        if by_mode:
            parent.process_mode = "disabled" if held else "inherit"
        else:
            tree.paused = held

    async def nap():
        await child.wait(0.05)

    tree.root.add_child(parent := Node())
    parent.add_child(child := Node())
    child.start_coroutine(nap())
    hold(True)
    task = child.start_coroutine(nap())
    hold(False)
    tree.step(4)
    assert not task.is_running()
