import json
import random

import pytest

from framework import RaytreeError, SceneError

CONTROLS = ["key:z", "key:x", "key:a", "key:down", "key:p", "key:enter", "mouse:left"]


@pytest.mark.parametrize("seed", range(5))
def test_a_replay_gives_the_same_dump(start, project, seed):
    rng, bindings = random.Random(seed), {"attack@1": ["key:enter"]}
    game = start(bindings, seed)
    game.press("move_right")
    recording = game.record()
    for _ in range(300):
        game.step(rng.choice([0, 1, 1, 3]))
        for _ in range(rng.randrange(5)):
            game.devices.control_changed(rng.choice(CONTROLS), rng.randrange(2))
        pads = {slot: {"pad:left_stick_up": rng.random()} for slot in (0, 1) if rng.random() < 0.98}
        game.devices.pads_polled(pads)
        game.point_at(rng.randrange(3), rng.random())
    recording.write(project.root / "run.json")
    replayed = start(bindings)
    again = replayed.record()
    replayed.replay("run.json")
    assert replayed.dump() == game.dump()
    assert again == recording
    assert len(game.node("Two").pressed_at) > 3  # which only its script presses


def test_a_recording_has_one_event_to_a_line(start, project):
    game = start(seed=4)
    recording = game.record()
    game.hold("jump", 2)
    game.press("dash", player=1, strength=0.5)
    game.step(3)
    recording.write(path := project.root / "run.json")
    events = [[0, "jump", 1], [2, "jump", 0], [2, "dash", 0.5, 1]]
    assert json.loads(path.read_text()) == {"format": 1, "seed": 4, "ticks": 5, "events": events}
    assert '\n    [0, "jump", 1],\n' in path.read_text()
    with pytest.raises(RaytreeError, match="before the first tick"):
        game.record()


def test_a_written_file_may_be_unsorted_and_counts_from_now(start, project):
    events = [[4, "jump", 0], [2, "jump", 1], [2, "jump", 1, 1]]
    project.write("run.json", json.dumps({"format": 1, "events": events}).encode("utf-16"))
    game = start()
    game.step(10)
    game.replay("run.json")
    assert (game.tick, game.node("One").pressed_at, game.node("One").released_at) == (
        15,
        [12],
        [14],
    )
    assert game.node("Two").input.is_action_pressed("jump")


def test_every_mistake_in_a_file_is_located(start, project):
    text = """
        {"format": 1, "sede": 1, "events": [
          [0, "jmup", 1],
          [-1, "jump", 1],
          [1.5, "jump", 1],
          [1, "jump", 2],
          [1, "jump", true],
          [1, "jump", NaN],
          [1, "jump", 1, 16],
          [1, "jump"],
          [2, "jump", 1]
        ], "pointer": [[0, 1]]}
    """
    project.write("run.json", text)
    with pytest.raises(SceneError) as caught:
        start().replay("run.json")
    causes = [
        '"seed"',
        '"jump"?',
        "tick",
        "tick",
        "strength",
        "strength",
        "strength",
        "player",
        "[TICK",
        "X, Y",
    ]
    assert [problem.line for problem in caught.value.problems] == [*range(1, 10), 11]
    for problem, cause in zip(caught.value.problems, causes, strict=True):
        assert problem.file == "run.json"
        assert cause in problem.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "cannot read"),
        ("", "empty"),
        ("[]", "object"),
        ('{"format": 1}', "events"),
        ('{"format": 2, "events": []}', "format"),
        ('{"format": 1, "events": [[0, "jump", 1],]}', "trailing comma"),
    ],
)
def test_a_file_that_is_no_input_file(start, project, text, cause):
    if text is not None:
        project.write("run.json", text)
    with pytest.raises(SceneError, match=rf"^run\.json:1:\d+: .*{cause}"):
        start().replay("run.json")
