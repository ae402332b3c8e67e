"""Solid things that listen: doors, barriers and moving platforms."""

from __future__ import annotations

from collections.abc import Sequence

from framework.core.bounds import NotNegative, Positive
from framework.core.color import Color
from framework.core.properties import watched
from framework.core.timer import TIME_SLACK
from framework.core.vector import Pair, Vec2
from framework.graphics.blocks import block_quads
from framework.graphics.quads import Quad
from framework.kit.plain import PlainUnlessDressed
from framework.kit.wiring import rules
from framework.kit.wiring.listener import Listener
from framework.physics.bodies import AnimatableBody2D, StaticBody2D
from framework.physics.platforms import share_without_crushing
from framework.physics.shape import Shape

_DOOR, _BARRIER, _PLATFORM = Color("#a8683c"), Color("#58b8f0c0"), Color("#9aa4c0")


class _Slider(Listener, PlainUnlessDressed, AnimatableBody2D):
    """A listener that slides along a line from where it was placed."""

    _progress_ = 0.0
    _line_start_ = Vec2.INF
    _last_place_: Pair = Vec2.INF

    @property
    def progress(self) -> float:
        """From 0 where it was placed to 1 at the end of its travel."""
        return self._progress_

    def _full_travel_(self) -> Vec2:
        """From where it was placed to the far end, in its parent's space."""
        raise NotImplementedError

    def _step_(self, dt: float, is_on: bool) -> float:
        """How far its progress can change in a tick."""
        raise NotImplementedError

    def _slide_to_(self, progress: float) -> None:
        travel = self._full_travel_()
        if self.position != self._last_place_:  # at first, and when a script has moved it
            self._line_start_ = self.position - travel * self._progress_
        self._progress_ = progress
        (x, y), (dx, dy) = self._line_start_, travel
        self.position = self._last_place_ = x + dx * progress, y + dy * progress


class Door(_Slider):
    """Lifts while active and falls again. It waits rather than crush anyone."""

    shape = Shape.rect(16, 32)

    travel: Vec2 | None = watched(None)  # where it goes to open; by default up, by its height
    open_time: NotNegative = 0.2  # seconds
    close_time: NotNegative = 0.8  # seconds

    _presses_plates_ = False

    def _take_first_state_(self) -> None:
        if self._progress_ != self.active:
            self._slide_to_(float(self.active))
            self.reset_physics_interpolation()

    def _physics_update_(self, dt: float) -> None:
        goal = float(self.active)
        if self._progress_ == goal:
            return
        step = min(self._step_(dt, self.active), abs(goal - self._progress_))
        door, way = self._located_(), self._full_travel_() * (step if self.active else -step)
        step *= share_without_crushing(door, door.frame.basis_xform(way))
        self._slide_to_(rules.slide(self._progress_, goal, step))

    def _step_(self, dt: float, is_on: bool) -> float:
        time = self.open_time if is_on else self.close_time
        return dt / time + TIME_SLACK if time else 1.0

    def _full_travel_(self) -> Vec2:
        if self.travel is not None:
            return self.travel
        height = self.shape.get_rect().height if self.shape else 0.0
        return self.transform.basis_xform((0.0, -height))

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        return block_quads(shape, _DOOR)


class Barrier(Listener, PlainUnlessDressed, StaticBody2D):
    """A wall that is switched off while it is active. It stays off, unless `latch` is false."""

    shape = Shape.rect(8, 32)
    latch = True

    def _take_first_state_(self) -> None:
        if self.active:
            self.hide()

    def _show_state_(self) -> None:
        self.visible = not self.active
        self._reform_()

    def _form_(self) -> Shape | None:
        return None if self.active else super()._form_()

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        return block_quads(shape, _BARRIER)


class MovingPlatform(_Slider):
    """Shuttles to and fro while active, carrying its riders. With no activators it runs."""

    shape = Shape.rect(48, 8)
    active = True

    travel: Vec2 = watched(Vec2(64.0, 0.0))  # from where it is placed to the far end
    speed: Positive = 40.0  # pixels a second
    wait_time: NotNegative = 0.5  # seconds at each end
    shuttle: bool = True  # if false it is a lift: at the far end while active, and back when not

    _heading_ = 1.0
    _resting_for_ = 0.0

    def _physics_update_(self, dt: float) -> None:
        if not self.shuttle:
            self._heading_ = float(self.active)
        elif self.active:
            self._heading_, self._resting_for_ = rules.shuttle(
                self._progress_, self._heading_, self._resting_for_, self.wait_time, dt
            )
        else:
            return
        if self._progress_ != self._heading_ and (step := self._step_(dt, self.active)):
            self._slide_to_(rules.slide(self._progress_, self._heading_, step))

    def _step_(self, dt: float, is_on: bool) -> float:
        length = self.travel.length()
        return self.speed * dt / length + TIME_SLACK if length else 0.0

    def _full_travel_(self) -> Vec2:
        return self.travel

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        return block_quads(shape, _PLATFORM)
