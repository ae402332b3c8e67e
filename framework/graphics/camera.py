"""`Camera2D`, and a tree's choice among its cameras."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from framework.core.bounds import Positive
from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.service import Service
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Vec2

if TYPE_CHECKING:
    from framework.core.tree import SceneTree

_NO_LIMIT = 1e7


class Camera2D(Node2D):
    """Shows the world around itself. Make it a child of what it should follow, or set `target`."""

    enabled: bool = watched(True, "_offer_")  # the first enabled camera in a tree is current
    target: NodePath = watched(NodePath(""), "_forget_target_")  # a node to follow instead
    anchor_mode: Literal["drag_center", "fixed_top_left"] = watched("drag_center")
    offset: Vec2 = watched(Vec2.ZERO)  # added last, so it can go past the limits
    zoom: Vec2 = watched(Vec2.ONE)  # [2, 2] shows things twice as big
    ignore_rotation: bool = True
    limit_left: float = -_NO_LIMIT  # the view stays inside the limits
    limit_top: float = -_NO_LIMIT
    limit_right: float = _NO_LIMIT
    limit_bottom: float = _NO_LIMIT
    position_smoothing_enabled: bool = False
    position_smoothing_speed: Positive = 5.0  # how many times a second the gap shrinks to 37%

    _centre_: Vec2 | None = None  # None until a tick has shown it
    _followed_: Node2D | None = None

    def problems(self) -> Iterator[str]:
        if not (self.zoom.x and self.zoom.y):
            yield "zoom cannot be 0; [1, 1] is the natural size"
        if self.limit_left > self.limit_right:
            yield "limit_left is to the right of limit_right"
        if self.limit_top > self.limit_bottom:
            yield "limit_top is below limit_bottom; y points down"
        if self.target and not isinstance(self.get_node_or_null(self.target), Node2D | None):
            yield "target has to be a Node2D, which has a position to follow"

    def make_current(self) -> None:
        self.enabled = True
        self.get_tree().service(Cameras).choose(self)

    def is_current(self) -> bool:
        return self._tree_ is not None and self._tree_.service(Cameras).current is self

    def reset_smoothing(self) -> None:
        """Cut to the destination at the end of this tick."""
        self._centre_ = None

    def get_screen_center_position(self) -> Vec2:
        """The point of the world that is in the middle of the view."""
        return (
            self.get_target_position() if self._centre_ is None else self._centre_
        ) + self.offset

    def get_target_position(self) -> Vec2:
        """The centre that smoothing is heading for."""
        half = self.get_viewport().size / self.zoom.abs() / 2
        x, y = self._subject_().global_position
        if self.anchor_mode == "fixed_top_left":
            x, y = x + half.x, y + half.y
        return Vec2(
            _within(x, self.limit_left + half.x, self.limit_right - half.x),
            _within(y, self.limit_top + half.y, self.limit_bottom - half.y),
        )

    def _subject_(self) -> Node2D:
        if self._followed_ is None or self._followed_._tree_ is None:
            last, self._followed_ = self._followed_, self.get_node_or_null(self.target or ".")
            if self._followed_ is None and last is not None and self._centre_ is not None:
                self.global_position = self._centre_  # the target is gone, so stay
        return self._followed_ or self

    def _view_(self, dt: float) -> Transform2D:
        """Move on by `dt` seconds, and return the transform from the world to the viewport."""
        if not 0 < abs(self.zoom.x * self.zoom.y) < math.inf:
            raise RaytreeError(
                f"a camera cannot have a zoom of {self.zoom}; use a finite one, not 0"
            )
        centre = self.get_target_position()
        if self.position_smoothing_enabled and self._centre_ is not None:
            centre = self._centre_.lerp(centre, 1 - math.exp(-self.position_smoothing_speed * dt))
        if dt:
            self._centre_ = centre
        rotation = 0.0 if self.ignore_rotation else self.global_rotation
        axes = Transform2D(self.zoom.x, 0.0, 0.0, self.zoom.y)
        if rotation:
            axes @= Transform2D.compose(0.0, 0.0, -rotation, Vec2.ONE)
        x, y = (self.get_viewport().size / 2).floor() - axes.basis_xform(centre + self.offset)
        if not math.isfinite(x + y):
            subject = self._subject_()
            raise RaytreeError(
                f"the camera's view is not finite: {subject.name} is at {subject.global_position}, "
                f"the offset is {self.offset} and the rotation {rotation}"
            )
        return Transform2D(*axes[:4], x, y)

    def _enter_(self) -> None:
        self._centre_ = self._followed_ = None
        self._offer_()

    def _exit_(self) -> None:
        self.get_tree().service(Cameras).withdraw(self)

    def _offer_(self) -> None:
        if self._tree_ is not None:
            cameras = self._tree_.service(Cameras)
            (cameras.offer if self.enabled else cameras.withdraw)(self)

    def _forget_target_(self) -> None:
        self._followed_ = None


def _within(value: float, low: float, high: float) -> float:
    """Limits that are narrower than the view are shown in its middle."""
    return min(max(value, low), high) if low <= high else (low + high) / 2


class Cameras(Service):
    """Sets the viewport's transform last in each tick, so it never trails what it follows."""

    order = 100

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.current: Camera2D | None = None
        self._enabled: dict[Camera2D, None] = {}
        self._cut = False

    def offer(self, camera: Camera2D) -> None:
        self._enabled[camera] = None
        if self.current is None:
            self.choose(camera)

    def withdraw(self, camera: Camera2D) -> None:
        self._enabled.pop(camera, None)
        if self.current is camera:
            self.choose(next(iter(self._enabled), None))

    def choose(self, camera: Camera2D | None) -> None:
        if camera is not self.current:
            self.current, self._cut = camera, True
            if camera is not None:
                camera.reset_smoothing()

    def teleported(self, node: Node) -> None:
        if (camera := self.current) is None:
            return
        if node is camera or (
            not camera.position_smoothing_enabled and node in camera._subject_()._lineage_()
        ):
            camera.reset_smoothing()

    def begin_tick(self) -> None:
        """Show a camera that was chosen between ticks."""
        if self._cut:
            self._show(0.0)

    def end_tick(self, dt: float) -> None:
        if self._cut or (self.current is not None and self.current.can_process()):
            self._show(dt)
        self._cut = False

    def _show(self, dt: float) -> None:
        root, camera = self.tree.root, self.current
        cut = camera is None or camera._centre_ is None
        root.canvas_transform = IDENTITY if camera is None else camera._view_(dt)
        if cut:
            root._canvas_transform_before_ = root.canvas_transform
