"""`Solution`: what a search has found, or how far it got."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from framework.core.errors import counted
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.input.recording import Recording

_MOST_NAMES = 12


@dataclass
class Solution:
    """It is true if the real game has replayed `recording` to a goal. Places are in the world."""

    players: int
    recording: Recording | None = None
    goal: str = ""  # the path of the one that was reached
    tick_rate: int = 60
    ran_out_of: Literal["places", "time", "tries"] | None = None
    # Each player's way, to the goal or else to `furthest`: lines, which a respawn breaks.
    routes: list[list[list[Vec2]]] = field(default_factory=list)
    furthest: Vec2 | None = None  # the standing place nearest to a goal
    area: list[Rect2] = field(default_factory=list)  # where the search has had a player's centre
    goals: list[Rect2] = field(default_factory=list)
    shut_doors: dict[str, Rect2] = field(default_factory=dict)  # those that never opened
    missed_doors: list[str] = field(default_factory=list)  # it got to them only while shut
    untouched: list[str] = field(default_factory=list)  # activators that nobody got to
    missed_pickups: dict[str, Rect2] = field(default_factory=dict)  # needs `explore`
    left_out: list[str] = field(default_factory=list)  # scripted nodes that it knew nothing of
    notes: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.recording is not None

    def describe(self) -> list[str]:
        """What `raytree solve` prints."""
        who = "" if self.players == 1 else f" for {self.players} players"
        if self.recording is not None:
            ticks = self.recording.length
            lines = [
                f"Solved{who}: the game's replay reaches {self.goal or 'the line'} in "
                f"{counted(ticks, 'tick')} ({ticks / self.tick_rate:.1f} s)."
            ]
        else:
            lines = [f"No route found{who}: {_WHY[self.ran_out_of]}."]
            if self.furthest is not None:
                lines.append(f"It got furthest at {self.furthest.x:.0f},{self.furthest.y:.0f}.")
            lines += _listed("Doors that never opened", [*self.shut_doors])
            lines += _listed("Doors that opened, but that it never got past", self.missed_doors)
            lines += _listed("Activators never reached", self.untouched)
            lines += _listed("The plan left out what these scripts do", self.left_out)
        lines += _listed("Pickups out of reach", [*self.missed_pickups]) + self.notes
        return lines if self else [*lines, "That is no proof that the level cannot be finished."]


_WHY: dict[str | None, str] = {
    "places": "the search ran out of places to try",
    "time": "the search ran out of time; --time gives it more",
    "tries": "the search ran out of places to try, as the real game undid each plan that it had",
}


def _listed(title: str, names: list[str]) -> list[str]:
    more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    return [f"{title}: {', '.join(names[:_MOST_NAMES])}{more}."] if names else []
