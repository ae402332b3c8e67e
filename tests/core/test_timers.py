import pytest

from framework import SceneTree, Timer, is_instance_valid


def timeouts(tree, timer):
    """Fills with the number of ticks that each timeout took."""
    ticks = []
    timer.timeout.connect(lambda: ticks.append(tree.tick + 1))
    return ticks


@pytest.mark.parametrize(
    ("rate", "seconds", "expected"),
    [
        (60, 1, [60, 120, 180]),
        (60, 0.1, [6, 12, 18]),
        (60, 0.025, [2, 3, 5, 6]),
        (60, 0.001, [1, 2, 3]),
        (144, 0.5, [72, 144]),
        (60, 3600, [216_000]),
    ],
)
def test_timeouts_fall_on_the_exact_tick(rate, seconds, expected):
    tree = SceneTree(tick_rate=rate)
    tree.root.add_child(timer := Timer(wait_time=seconds, autostart=True))
    ticks = timeouts(tree, timer)
    tree.step(expected[-1])
    assert ticks == expected


def test_starting_stopping_and_pausing(tree):
    tree.root.add_child(timer := Timer(one_shot=True))
    ticks = timeouts(tree, timer)
    tree.step(100)
    timer.start(0.5)
    for pausable in (timer, tree):
        tree.step(5)
        pausable.paused = True
        tree.step(100)
        pausable.paused = False
    assert timer.time_left == pytest.approx(20 / 60)
    tree.step(100)
    assert (ticks, timer.is_stopped(), timer.time_left) == ([330], True, 0)
    timer.start()
    timer.stop()
    tree.step(100)
    assert ticks == [330]
    with pytest.raises(ValueError, match="more than 0 seconds"):
        timer.start(0)


def test_a_timeout_can_start_its_timer_again(tree):
    tree.root.add_child(timer := Timer(one_shot=True, autostart=True, wait_time=0.1))
    ticks = timeouts(tree, timer)
    timer.timeout.connect(lambda: timer.start(timer.wait_time * 2))
    tree.step(42)
    assert ticks == [6, 18, 42]


def test_the_trees_own_timers_fire_once_and_go(tree):
    always, pausable = tree.create_timer(0.5), tree.create_timer(0.5, process_always=False)
    ticks = timeouts(tree, always), timeouts(tree, pausable)
    tree.paused = True
    tree.step(40)
    tree.paused = False
    tree.step(100)
    assert ticks == ([30], [70])
    assert (is_instance_valid(always), tree.get_node_count()) == (False, 1)
