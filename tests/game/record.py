"""`python -m tests.game.record NAME...` plays routes with one and two players, and writes runs/.

With two, it is the second keeper who plays the route.
"""

import importlib
import sys
import tempfile
from pathlib import Path

from framework import Game
from framework.input.recording import Recording
from tests.game.pilot import Pilot, Stuck

HERE = Path(__file__).parent
RUNS = HERE / "runs"
ROUTES = sorted(path.stem for path in HERE.glob("routes/[!_]*.py"))


def route_of(name):
    return importlib.import_module(f"tests.game.routes.{name}")


def record(name, players):
    module = route_of(name)
    # An empty replay keeps the game away from this user's saves and settings.
    with Game(module.LEVEL, replay=Recording(0)) as game:
        recording = game.record()
        if players == 2:
            game.join(1, "keyboard_right")
        try:
            Pilot(game, player=players - 1).fly(module.route)
        except Stuck as error:
            stuck = Path(tempfile.gettempdir(), f"{name}_{players}_stuck")
            recording.write(stuck.with_suffix(".json"))
            game.screenshot().save_png(stuck.with_suffix(".png"))
            error.add_note(f"The run and its last picture are {stuck}.json and .png")
            raise
        recording.write(RUNS / f"{name}_{players}.json")
        print(f"{name} with {players}: {game.tick / 60:.0f} s")


def winners(name, players):
    """Replay a run, and return the players who have won the level by its end."""
    with Game(route_of(name).LEVEL, replay=Recording(0)) as game:
        game.feed(recording := game.read_input(RUNS / f"{name}_{players}.json"))
        game.step(recording.length)
        keepers = game.node("Keepers").keepers
        return [each.player for each in keepers] if game.node("Stage").is_finished else []


if __name__ == "__main__":
    for name in sys.argv[1:] or ROUTES:
        for players in (1, 2):
            record(name, players)
