"""Each campaign level's time to load, and its CPU time per frame with four players.

    GALLIUM_NOOP=1 GALLIUM_THREAD=0 xvfb-run -a python benchmarks/sluice.py [LEVEL...]

Two players follow the level's recorded run, and two more press what those press.
"""

import sys
import time
from pathlib import Path

from framework import Display, Game, load_resource
from framework.input.recording import Recording

RUNS = Path(__file__).parents[1] / "tests" / "game" / "runs"
FRAMES = 1800


def row(game: Game, display: Display, name: str) -> str:
    run = game.read_input(RUNS / f"{name}_2.json")
    presses = [event for event in run.events if not isinstance(event[2], str)]
    events = sorted([*run.events, *((*e[:3], e[3] + 2) for e in presses)], key=lambda e: e[0])
    game.feed(Recording(events=events))
    for player in (2, 3):
        game.join(player)
    began = time.thread_time()
    display.frame()  # in a new window, so it compiles the shaders
    first, spans = time.thread_time() - began, []
    for _ in range(FRAMES):
        began = time.thread_time()
        display.frame()
        spans.append((time.thread_time() - began) * 1000)
    assert game.tree.get_node_count_in_group("player") == 4
    spans.sort()
    mean, late = sum(spans) / FRAMES, spans[FRAMES * 99 // 100]
    return f"{first:.2f} | {mean:.2f} | {late:.2f} | {spans[-1]:.0f}"


def main(names: list[str]) -> None:
    print("| Level | Load, s | First frame, s | Mean frame, ms | 99th percentile | Worst |")
    print("|---" * 6 + "|")
    Game("scenes/hub.json").close()  # from which a player comes
    for level in load_resource("scenes/campaign.json#campaign").levels:
        if level.id in (names or [level.id]):
            began = time.thread_time()
            with Game(level.scene, replay=Recording()) as game:
                loading = time.thread_time() - began
                with Display(game.tree) as display:
                    times = row(game, display, level.id)
            print(f"| {level.id} | {loading:.2f} | {times} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
