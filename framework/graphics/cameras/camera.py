"""`Camera2D`, which chooses what is in view."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from framework.core.bounds import Limit, NotNegative, Positive, Share
from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.ties import Ties, ties_of
from framework.core.vector import Vec2
from framework.graphics.cameras.view import Cameras, Shot

_NO_LIMIT = 1e7

DragOffset = Annotated[float, Limit(ge=-1, le=1)]


class Camera2D(Node2D):
    """Shows the world around itself. Make it a child of what it should follow, or set `target`."""

    enabled: bool = watched(True, "_offer_")  # the first enabled camera in a tree is current
    target: NodePath = watched(NodePath(""), "_forget_target_")  # a node to follow instead
    # Which point of the view is at the camera.
    anchor_mode: Literal["drag_center", "fixed_top_left"] = watched("drag_center")
    offset: Vec2 = watched(Vec2.ZERO)  # added last, so it can go past the limits
    zoom: Vec2 = watched(Vec2.ONE)  # [2, 2] shows things twice as big
    ignore_rotation: bool = True  # false turns the view with the camera
    limit_left: float = -_NO_LIMIT  # the view stays inside the limits
    limit_top: float = -_NO_LIMIT  # pixels in the world
    limit_right: float = _NO_LIMIT  # pixels in the world
    limit_bottom: float = _NO_LIMIT  # pixels in the world
    limit_smoothed: bool = False  # whether smoothing also eases into limits that have changed
    position_smoothing_enabled: bool = False  # whether it eases toward what it follows
    position_smoothing_speed: Positive = 5.0  # how many times a second the gap shrinks to 37%

    drag_horizontal_enabled: bool = False  # whether it waits until its subject reaches a margin
    drag_vertical_enabled: bool = False  # the same, up and down
    drag_left_margin: Share = watched(0.2)  # 0 is the view's middle, and 1 its edge
    drag_top_margin: Share = watched(0.2)  # as `drag_left_margin`
    drag_right_margin: Share = watched(0.2)  # as `drag_left_margin`
    drag_bottom_margin: Share = watched(0.2)  # as `drag_left_margin`
    # Where it rests between the margins; above 0 shows more to the right.
    drag_horizontal_offset: DragOffset = watched(0.0, "align")
    drag_vertical_offset: DragOffset = watched(0.0, "align")  # above 0 shows more below

    look_ahead_time: NotNegative = watched(0.0)  # seconds of its subject's motion that it leads by
    look_ahead_limit: Vec2 = watched(Vec2(80.0, 40.0))  # the longest lead; [80, 0] is sideways only
    look_ahead_speed: Positive = watched(3.0)  # how fast the lead changes, as with smoothing

    shake_offset: Vec2 = watched(Vec2(12.0, 8.0))  # the viewport's pixels, at a trauma of 1
    shake_roll: NotNegative = watched(0.0)  # radians, at a trauma of 1
    shake_frequency: Positive = watched(25.0)  # changes of direction a second
    trauma_decay: NotNegative = watched(1.5)  # trauma lost each second

    _centre_: Vec2 | None = None  # None until a tick has shown it, and to cut
    _followed_: Ties | None = None  # of its subject
    _anchor_: Vec2 | None = None  # what the drag margins are around
    _seen_at_: Vec2 | None = None  # where the subject was a tick ago
    _lead_ = Vec2.ZERO
    _lent_to_ = 0  # how many volumes use it, which keeps it from being current

    def problems(self) -> Iterator[str]:
        if not (self.zoom.x and self.zoom.y):
            yield "zoom cannot be 0; [1, 1] is the natural size"
        if self.limit_left > self.limit_right:
            yield "limit_left is to the right of limit_right"
        if self.limit_top > self.limit_bottom:
            yield "limit_top is below limit_bottom; y points down"
        if min(self.look_ahead_limit) < 0:
            yield "look_ahead_limit cannot be negative; it holds for both directions"
        yield from unplaced(self, "target", [self.target])

    def make_current(self) -> None:
        self.enabled = True
        Cameras.of(self)._choose_(self)

    def is_current(self) -> bool:
        return self._tree_ is not None and Cameras.of(self).current is self

    def reset_smoothing(self) -> None:
        """Cut to the destination at the end of this tick."""
        self._centre_ = self._anchor_ = None
        self._forget_motion_()

    def align(self) -> None:
        """Go back to rest between the drag margins."""
        self._anchor_ = None

    def add_trauma(self, amount: float = 0.5) -> None:
        """Shake the view, with this camera's figures. Trauma adds up to 1, and wears off."""
        Cameras.of(self).add_trauma(amount, self)

    def get_screen_center_position(self) -> Vec2:
        """The point of the world that is in the middle of the view, apart from any shake."""
        if self._centre_ is None:
            return self.get_target_position() + self.offset
        if self.is_current() and (shot := Cameras.of(self)._shot_) is not None:
            return shot.centre  # which volumes may have moved
        return self._centre_ + self.offset

    def get_target_position(self) -> Vec2:
        """The centre that smoothing is heading for."""
        return self._limited_(self._dragged_(self._focus_()) + self._lead_)

    def _subject_(self) -> Node2D:
        last = self._followed_
        subject: Any = last and last.node
        if subject is None or subject._tree_ is None:
            subject = self.get_node_or_null(self.target or ".")
            self._followed_ = subject and ties_of(subject)
            if subject is None and last is not None and self._centre_ is not None:
                self.global_position = self._centre_  # the target is gone, so stay
                self._anchor_ = None
                self._forget_motion_()
        return subject or self

    def _subjects_(self) -> Iterable[Node2D]:
        return (self._subject_(),)

    def _focus_(self) -> Vec2:
        """The point that it follows."""
        return self._subject_().global_position

    def _half_view_(self) -> tuple[float, float]:
        (width, height), (zoom_x, zoom_y) = self.get_tree().root.size, self.zoom
        return width / abs(zoom_x) / 2, height / abs(zoom_y) / 2

    def _dragged_(self, focus: Vec2) -> Vec2:
        if self.anchor_mode == "fixed_top_left":
            return focus + self._half_view_()
        across, down = self.drag_horizontal_enabled, self.drag_vertical_enabled
        if not (across or down or self.drag_horizontal_offset or self.drag_vertical_offset):
            return focus
        half_x, half_y = self._half_view_()
        x, y = (None, None) if self._anchor_ is None else self._anchor_
        left, right = self.drag_left_margin * half_x, self.drag_right_margin * half_x
        top, bottom = self.drag_top_margin * half_y, self.drag_bottom_margin * half_y
        return Vec2(
            _drag(x if across else None, focus.x, left, right, self.drag_horizontal_offset),
            _drag(y if down else None, focus.y, top, bottom, self.drag_vertical_offset),
        )

    def _limited_(self, centre: Vec2) -> Vec2:
        half_x, half_y = self._half_view_()
        return Vec2(
            _within(centre[0], self.limit_left + half_x, self.limit_right - half_x),
            _within(centre[1], self.limit_top + half_y, self.limit_bottom - half_y),
        )

    def _look_ahead_(self, focus: Vec2, dt: float) -> Vec2:
        seen, self._seen_at_ = self._seen_at_, focus
        if seen is not None and dt:
            limit = self.look_ahead_limit
            wanted = ((focus - seen) * (self.look_ahead_time / dt)).clamp(-limit, limit)
            self._lead_ = self._lead_.lerp(wanted, eased(self.look_ahead_speed, dt))
        return self._lead_

    def _advance_(self, dt: float) -> Shot:
        """Move on by `dt` seconds, which may be 0."""
        zoom = self.zoom
        if not 0 < abs(zoom[0] * zoom[1]) < math.inf:
            raise RaytreeError(f"a camera cannot have a zoom of {zoom}; use a finite one, not 0")
        focus = self._focus_()
        centre = self._anchor_ = self._dragged_(focus)
        if self.look_ahead_time or self._lead_:
            centre += self._look_ahead_(focus, dt)
        centre = self._limited_(centre)
        if self.position_smoothing_enabled and self._centre_ is not None:
            centre = self._centre_.lerp(centre, eased(self.position_smoothing_speed, dt))
            if not self.limit_smoothed:
                centre = self._limited_(centre)
        rotation = 0.0 if self.ignore_rotation else self.global_rotation
        shown = centre + self.offset
        if not math.isfinite(shown[0] + shown[1] + rotation):
            subjects = [f"{each.name} is at {each.global_position}" for each in self._subjects_()]
            raise RaytreeError(
                f"the camera's view is not finite: {', '.join(subjects)}, "
                f"the offset is {self.offset} and the rotation {rotation}"
            )
        self._centre_ = centre
        return Shot(shown, zoom, rotation)

    def _preview_(self) -> Shot:
        """What it would cut to, leaving no trace in the game."""
        zoom, shot = self.zoom, self._advance_(0.0)
        self.zoom = zoom
        self.reset_smoothing()
        return shot

    def _teleported_(self, node: Node) -> None:
        if node is self:
            self.reset_smoothing()
        elif not self.position_smoothing_enabled or self.look_ahead_time:
            if any(node in subject._lineage_() for subject in self._subjects_()):
                self._forget_motion_()
                if not self.position_smoothing_enabled:
                    self.reset_smoothing()

    def _forget_motion_(self) -> None:
        self._seen_at_, self._lead_ = None, Vec2.ZERO

    def _enter_(self) -> None:
        self._followed_ = None
        self.reset_smoothing()
        self._offer_()

    def _exit_(self) -> None:
        Cameras.of(self)._withdraw_(self)

    def _offer_(self) -> None:
        if self._tree_ is not None:
            cameras = Cameras.of(self)
            (cameras._offer_ if self.enabled and not self._lent_to_ else cameras._withdraw_)(self)

    def _forget_target_(self) -> None:
        self._followed_ = self._seen_at_ = None


def eased(speed: float, dt: float) -> float:
    """The part of a gap that smoothing closes in `dt` seconds, the same at any tick rate."""
    return 1 - math.exp(-speed * dt)


def unplaced(node: Node, name: str, paths: Iterable[NodePath]) -> Iterator[str]:
    """The problem with a property whose paths should lead to nodes with positions."""
    for path in paths:
        if path and not isinstance(node.get_node_or_null(path), Node2D | None):
            yield f'{name}: "{path}" has to be a Node2D, which has a position to follow'


def _drag(anchor: float | None, focus: float, before: float, after: float, rest: float) -> float:
    """On one axis, the nearest anchor that has the focus between its margins."""
    if anchor is None:
        return focus + rest * (before if rest > 0 else after)
    return min(max(anchor, focus - after), focus + before)


def _within(value: float, low: float, high: float) -> float:
    """Limits that are narrower than the view are shown in its middle."""
    return min(max(value, low), high) if low <= high else (low + high) / 2
