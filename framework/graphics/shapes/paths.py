"""`Path2D`, and `PathFollow2D`, which travels along one."""

from __future__ import annotations

from collections.abc import Iterator

from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.signal import Signal
from framework.graphics.shapes.curve import Curve2D


class Path2D(Node2D):
    """A curve in the world. It draws nothing; a child `Line2D` with no points shows it."""

    curve: Curve2D | None = watched(None, "_curve_changed_")  # the way that it takes

    _baked_: object = None  # the curve's corners, as the children know them

    def _corners_(self) -> object:
        return self.curve._bake_()[0] if self.curve else None

    def _enter_(self) -> None:
        self._baked_ = self._corners_()

    def _update_(self, dt: float) -> None:
        if self._corners_() is not self._baked_:  # a script has changed the curve itself
            self._curve_changed_()

    def _curve_changed_(self) -> None:
        self._baked_ = self._corners_()
        for child in self._children_:
            if isinstance(child, PathFollow2D):
                child._follow_curve_()
            elif isinstance(child, Node2D):
                child._restyle_()


class PathFollow2D(Node2D):
    """Sits at `progress` along its parent `Path2D`, and carries its children there."""

    end_reached = Signal()  # by `speed`, at either end

    progress: float = watched(0.0, "_follow_curve_")  # pixels along the curve
    speed: float = 0.0  # pixels a second at which it travels by itself
    loop: bool = True  # past an end, it goes on from the other
    rotates: bool = watched(True, "_follow_curve_")  # its x axis points along the curve
    h_offset: float = watched(0.0, "_follow_curve_")  # along the curve
    v_offset: float = watched(0.0, "_follow_curve_")  # across it

    _progress_: float
    _early_ratio_ = 0.0  # given before it had a curve to measure

    @property
    def progress_ratio(self) -> float:
        """`progress`, from 0 at the start to 1 at the end."""
        return self.progress / length if (length := self._length_()) else self._early_ratio_

    @progress_ratio.setter
    def progress_ratio(self, ratio: float) -> None:
        length = self._length_()
        self.progress = ratio * length
        self._early_ratio_ = 0.0 if length else ratio

    def problems(self) -> Iterator[str]:
        parent = self._parent_
        if parent and not (isinstance(parent, Path2D) or getattr(parent, "_stands_in_", False)):
            yield "a PathFollow2D has to be the child of a Path2D"

    def _curve_(self) -> Curve2D | None:
        return self._parent_.curve if isinstance(self._parent_, Path2D) else None

    def _length_(self) -> float:
        return curve.get_baked_length() if (curve := self._curve_()) else 0.0

    def _enter_(self) -> None:
        self._follow_curve_()

    def _physics_update_(self, dt: float) -> None:
        if self.speed:
            before, wanted = self.progress, self.progress + self.speed * dt
            self.progress = wanted
            if before < self._length_() <= wanted or wanted <= 0 < before:
                self.end_reached.emit()

    def _follow_curve_(self) -> None:
        if (curve := self._curve_()) is None:
            return
        length, wanted = curve.get_baked_length(), self._progress_
        if self._early_ratio_ and length:
            wanted, self._early_ratio_ = wanted or self._early_ratio_ * length, 0.0
        wraps = self.loop and length > 0 and not 0 <= wanted <= length
        self._progress_ = wanted % length if wraps else min(max(wanted, 0.0), length)
        place = curve.sample_baked_with_rotation(self._progress_)
        self.position = place.xform((self.h_offset, self.v_offset))
        if self.rotates:
            self.rotation = place.get_rotation()
        if wraps and not curve.closed:
            self.reset_physics_interpolation()
