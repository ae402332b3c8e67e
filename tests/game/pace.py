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
from tests.game.record import RUNS, route_of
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
    """The seconds that they add to a level, and a line for each of its riskiest stretches."""
    stretches = stretches_of(name, HANDS)
    riskiest = sorted(stretches, key=lambda each: -each.risk)[:6]
    lines = [
        f"{each.start * TICK:.0f} s in, from {each.place.x:.0f}, {each.place.y:.0f}: "
        f"fails {each.risk:.0%}"
        for each in riskiest
        if round(each.risk, 2)
    ]
    return retry_time(stretches, GAME_OVER), lines


def seconds_in(visit):
    """For the route, reading and looking."""
    return [visit.ticks * TICK, visit.words * 60 / WORDS_A_MINUTE, len(visit.screens) * LOOK]


def print_row(name, *parts):
    """Each part is a list of seconds, by column."""
    columns = [sum(column) for column in zip(*parts, strict=True)]
    cells = ("{}:{:02}".format(*divmod(round(each), 60)) for each in (*columns, sum(columns)))
    print(f"| {name} | {' | '.join(cells)} |")


def print_table(visits, retries):
    """Both are by the name of a scene. Without retries, there is no column for them."""
    rows = {name: seconds_in(visit) for name, visit in visits.items()}
    heads = ["Level", "Route", "Reading", "Looking"]
    if retries:
        heads.append("Retries")
        for name, row in rows.items():
            row.append(retries.get(name, 0))
    print(f"| {' | '.join(heads)} | In all |\n{'|---' * (len(heads) + 1)}|")
    titles = {level.id: level.title for level in levels() if level.id in rows}
    for name, title in titles.items():
        print_row(title, rows[name])
    if others := [row for name, row in rows.items() if name not in titles]:
        print_row(BETWEEN, *others)
    print_row("**all**", *rows.values())


def main():
    known = [level.id for level in levels()]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=known, help="time only this one")
    parser.add_argument("--retries", action="store_true", help="add them, in ten times as long")
    options = parser.parse_args()
    if name := options.level:
        visits = visits_of(route_of(name).LEVEL, RUNS / f"{name}_1.json")
    else:
        visits = visits_of("scenes/title.json", WHOLE_GAME)
    names = ([name] if name else known) if options.retries else []
    with ProcessPoolExecutor() as pool:
        tried = dict(zip(names, pool.map(retries_in, names), strict=True))
    print_table(visits, {each: seconds for each, (seconds, _) in tried.items()})
    if name in tried:
        print(*tried[name][1], sep="\n")


if __name__ == "__main__":
    main()
