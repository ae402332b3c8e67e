"""`python -m tests.game.pace` estimates how long a first play-through takes one player.

It is a model, and no person has been timed.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

from framework import DialogueServer, Game, Label, Rect2
from framework.input.recording import Recording
from game.hint import Hint
from game.menus import Banner
from tests.game.record_whole_game import WHOLE_GAME, levels
from tests.game.slips import TICK, Hands, retry_time, stretches_of

# Every assumption is here. They are round guesses, and all else is measured in the game.
WORDS_A_MINUTE = 200  # the player stops to read each line, hint and banner
LOOK = 3.0  # seconds of standing still, on coming to a screenful not seen before
HANDS = Hands(
    timing_error=0.05,  # seconds; the standard deviation of when a move is made
    reaction=0.25,  # seconds by which a move from a standstill is late
)
GAME_OVER = 5.0  # seconds from the fall, through the menu, to playing again

BETWEEN = "the title, the Yard and the ending"


@dataclass
class Visit:
    """What a run does and sees in a scene."""

    ticks: int = 0  # apart from paging through talk
    texts: set[str] = field(default_factory=set)
    screens: list[Rect2] = field(default_factory=list)  # from where some of each one is in view

    @property
    def words(self):
        """A line that is being typed out is seen at each length, and counts once."""
        texts = self.texts
        whole = [t for t in texts if not any(u != t and u.startswith(t) for u in texts)]
        return sum(len(text.split()) for text in whole)


def visits_of(scene, run):
    """Replay a run, and return a `Visit` for each scene's name."""
    visits, shown = defaultdict(Visit), None
    with Game(scene, replay=Recording(0)) as game:
        game.feed(recording := game.read_input(run))
        dialogue = DialogueServer.of(game.tree)
        for _ in range(recording.length):
            game.step()
            if game.tree.current_scene is not shown:
                shown = game.tree.current_scene
                visit = visits[shown.name]
                signs = [each for kind in (Hint, Banner) for each in shown.find_children("*", kind)]
            visit.ticks += not dialogue.holds_players
            if dialogue.is_active:
                visit.texts.add(dialogue.box.shown_text)
            for sign in signs:
                if sign.modulate.a == 1:
                    visit.texts.add(sign.get_node("%Words", Label).text)
            for keeper in game.tree.get_nodes_in_group("player"):
                place, size = keeper.global_position, game.tree.root.size
                if not any(screen.has_point(place) for screen in visit.screens):
                    visit.screens.append(Rect2(place - size, size * 2))
    return visits


def retries_in(name):
    return retry_time(stretches_of(name, HANDS), GAME_OVER)


def seconds_in(visit):
    """For the route, reading and looking."""
    return [visit.ticks * TICK, visit.words * 60 / WORDS_A_MINUTE, len(visit.screens) * LOOK]


def print_row(name, *parts):
    """Each part is a list of seconds, by column."""
    columns = [sum(column) for column in zip(*parts, strict=True)]
    cells = ("{}:{:02}".format(*divmod(round(each), 60)) for each in (*columns, sum(columns)))
    print(f"| {name} | {' | '.join(cells)} |")


def print_table(with_retries):
    names = [level.id for level in levels()]
    visits = visits_of("scenes/title.json", WHOLE_GAME)
    rows = {name: seconds_in(visit) for name, visit in visits.items()}
    if with_retries:
        with ProcessPoolExecutor() as pool:
            retries = dict(zip(names, pool.map(retries_in, names), strict=True))
        rows = {name: [*row, retries.get(name, 0)] for name, row in rows.items()}
    heads = ["Level", "Route", "Reading", "Looking", *["Retries"] * with_retries, "In all"]
    print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for level in levels():
        print_row(level.title, rows[level.id])
    print_row(BETWEEN, *(row for name, row in rows.items() if name not in names))
    print_row("**all**", *rows.values())


def print_risks(name):
    for each in sorted(stretches_of(name, HANDS), key=lambda each: -each.risk)[:6]:
        x, y = each.place
        print(f"{name}, {each.start * TICK:.0f} s in, from {x:.0f}, {y:.0f}: fails {each.risk:.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help="list these levels' riskiest stretches instead")
    parser.add_argument("--retries", action="store_true", help="add them, in ten times as long")
    options = parser.parse_args()
    for level in options.levels:
        print_risks(level)
    if not options.levels:
        print_table(options.retries)
