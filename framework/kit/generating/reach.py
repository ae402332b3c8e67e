"""`Reach`: how far and high a player gets, found by running the player's own movement."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil

from framework.core.errors import RaytreeError
from framework.kit.generating.theme import TILE
from framework.kit.players.movement import PlayerControls, PlayerFigures, PlayerState, step_player
from framework.physics.mover import Mover
from framework.physics.shape import Shape
from framework.physics.space import Space

_DT, _MOST_TICKS = 1 / 60, 600
_GAP_SHARES = (0.52, 0.68, 0.78, 0.88)  # of the longest jump without coyote time, by difficulty
_SPARE_HEIGHT = 4  # pixels by which a jump clears the highest step
_REACTION = 0.1  # seconds for which a player may run on after landing
# In tiles. Beyond these a landing would be off the screen.
_HIGHEST_STEP, _WIDEST_GAP = 4, 12
_LONGEST_PIECE, _MOST_HEADROOM = 12, 48

_RUN = PlayerControls(move=1)
_LEAP = PlayerControls(move=1, jump_pressed=True, jump_held=True)
_SOAR = PlayerControls(move=1, jump_held=True)


class Reach:
    """In tiles, for running and jumping alone. Other abilities only make a level easier."""

    def __init__(self, figures: PlayerFigures, shape: Shape) -> None:
        self._figures, self._shape, self._body = figures, shape, shape.get_rect()
        self._open_air = self._mover()
        self.piece = self._piece()
        self._arc = self._jump()
        height = max(rise for _, rise in self._arc)
        self.step = min(int((height - _SPARE_HEIGHT) / TILE), _HIGHEST_STEP)
        self.headroom = ceil((height + self._body.height) / TILE)
        if self.step < 1:
            raise _unfit(
                f"jumps {int(height)} px high, and one step takes {TILE + _SPARE_HEIGHT}",
                "raise jump_speed or jump_hold_time, or lower gravity",
            )
        if self.headroom > _MOST_HEADROOM:
            raise _unfit(
                f"needs {height + self._body.height:.0f} px of headroom, and the limit is "
                f"{_MOST_HEADROOM * TILE}",
                "lower jump_speed or raise gravity",
            )
        if not self.gap(0):
            raise _unfit(
                f"jumps {self._arc[-1][0]:.0f} px far, too little to cross a gap with ease",
                "raise run_speed",
            )
        while not self._climbs(self.step):
            self.step -= 1
            if not self.step:
                raise _unfit("cannot get onto a step from its foot", "raise air_control")

    def gap(self, grade: int, rise: int = 0) -> int:
        """The widest gap for a difficulty, where the far side is `rise` higher. It may be 0."""
        above = [run for run, height in self._arc if height >= rise * TILE + _SPARE_HEIGHT * rise]
        if not above:
            return 0
        longest = above[-1] + min(self._body.width, TILE)
        return int(min(longest / TILE, _WIDEST_GAP) * _GAP_SHARES[grade])

    def _piece(self) -> int:
        """The ground that it takes to land and stop."""
        speed = self._figures.run_speed
        if speed < TILE:
            raise _unfit(f"runs {speed:g} px a second", f"raise run_speed to {TILE} or more")
        braking = self._play(self._standing(speed), PlayerControls(), lambda now: not now.vx)
        room = braking[-1].x + speed * _REACTION + self._body.width
        if room > _LONGEST_PIECE * TILE:
            raise _unfit(
                f"needs {room:.0f} px to land and stop, and the limit is {_LONGEST_PIECE * TILE}",
                "raise acceleration or lower run_speed",
            )
        return max(2, ceil(room / TILE))

    def _jump(self) -> list[tuple[float, float]]:
        """How far along and up each tick of a jump is, after a run of one piece from rest."""
        runway = self.piece * TILE - self._body.width
        edge = self._play(self._standing(), _RUN, lambda now: now.x >= runway)[-1]
        flight = self._fly(edge, self._open_air)
        if flight[-1].floor is None:
            raise _unfit("does not come down from a jump in 10 s", "raise gravity or fall_speed")
        return [(now.x - edge.x, max(edge.y - now.y, 0.0)) for now in flight]

    def _climbs(self, tiles: int) -> bool:
        start = self._standing()
        return self._fly(start, self._mover(tiles))[-1].y < start.y - TILE / 2

    def _fly(self, start: PlayerState, mover: Mover) -> list[PlayerState]:
        off = step_player(start, _LEAP, self._figures, mover, _DT)
        return self._play(off, _SOAR, lambda now: now.floor is not None, mover)

    def _play(
        self,
        state: PlayerState,
        controls: PlayerControls,
        is_over: Callable[[PlayerState], bool],
        mover: Mover | None = None,
    ) -> list[PlayerState]:
        states, mover = [state], mover or self._open_air
        while len(states) < _MOST_TICKS and not is_over(states[-1]):
            states.append(step_player(states[-1], controls, self._figures, mover, _DT))
        return states

    def _standing(self, speed: float = 0.0) -> PlayerState:
        return PlayerState(0.0, -self._body.end.y, vx=speed, floor=(0.0, -1.0))

    def _mover(self, step: int = 0) -> Mover:
        """On an endless floor, with a step just ahead."""
        space, far = Space(), 2.0**20
        space.add(Shape.rect(2 * far, 2 * TILE), (0, TILE))
        if step:
            space.add(Shape.rect(far, step * TILE), (self._body.end.x + far / 2, -step * TILE / 2))
        return Mover(space, self._shape)


def _unfit(fault: str, remedy: str) -> RaytreeError:
    return RaytreeError(f"no level suits this player's figures: it {fault}; {remedy}")
