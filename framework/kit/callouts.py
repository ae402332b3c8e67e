"""`Callouts`: keeps the prompts and hints that stand in the world off each other."""

from __future__ import annotations

import math
from bisect import insort
from typing import TYPE_CHECKING, NamedTuple

from framework.core.node2d import Node2D
from framework.core.rect import Rect2
from framework.core.service import Server
from framework.core.transform import Transform2D
from framework.core.vector import Pair, Vec2
from framework.ui.anchors import Anchors, Sides
from framework.ui.control import Control

if TYPE_CHECKING:
    from framework.core.tree import SceneTree

_ON_ITS_FOOT = Anchors.coerce("center_bottom")
_FOOT = Vec2(0.5, 1.0)  # as shares of a size
_SINKING = 90.0  # pixels a second, once there is room below
_SLACK = 0.01  # pixels by which boxes that only touch may seem to overlap


class _Callout(NamedTuple):
    control: Control
    foot: Vec2
    priority: int
    to_screen: Transform2D  # from its parent's space

    def box(self, lift: float) -> Rect2:
        """On the screen, when its foot is raised by so much."""
        size = self.control.size * self.control.scale
        return self.to_screen.xform_rect(Rect2(self.foot - size * _FOOT - (0, lift), size))

    def stand(self, lift: float, slides: bool) -> None:
        control, foot = self.control, self.foot - (0, lift)
        if control.offsets != (offsets := Sides(*foot, *foot)):
            if slides:  # layout's moves show at once, which would tremble against a moving view
                control.position += foot - (control.offset_left, control.offset_bottom)
            control.offsets = offsets


class Callouts(Server):
    """Stacks words in the world that would overlap, such as the kit's prompts and your hints."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self._asked: dict[Control, tuple[Vec2, int]] = {}
        self._lifts: dict[Control, float] = {}  # of those that were placed in the last tick

    def place(self, control: Control, foot: Pair = Vec2.ZERO, priority: int = 0) -> None:
        """Stand a control on a point of its parent, a `Node2D`, or as far above as there is room.

        Call it on each tick that the control shows. A higher priority is placed first; the kit's
        prompts have 1.
        """
        parent = control.get_parent()
        if not isinstance(parent, Node2D) or isinstance(parent, Control):
            raise TypeError(f"{control!r} has to be under a Node2D that is not a control")
        if (control.anchors, control.pivot_offset_ratio) != (_ON_ITS_FOOT, _FOOT):
            control.anchors, control.pivot_offset_ratio = _ON_ITS_FOOT, _FOOT
        self._asked[control] = Vec2.coerce(foot), priority

    def end_tick(self, dt: float) -> None:
        if not (self._asked or self._lifts):
            return
        asked, before, self._asked, self._lifts = self._asked, self._lifts, {}, {}
        callouts = [
            _Callout(control, *how, control.get_canvas_transform() @ control._parent_transform_())
            for control, how in asked.items()
            if control.is_inside_tree() and control.is_visible_in_tree()
        ]
        screen = Rect2(Vec2.ZERO, self.tree.root.size)
        near = screen.grow(max(screen.size))  # so that they are settled when they come into view
        taken: list[Rect2] = []  # lowest first
        for each in sorted(callouts, key=lambda c: (-c.priority, -round(c.box(0).end.y, 2))):
            lift = max(before.get(each.control, 0.0) - _SINKING * dt, 0.0)
            if (box := each.box(math.ceil(lift))).intersects(near):
                for other in taken:
                    if box.intersects(other):
                        depth = (box.end.y - other.y) / (abs(each.to_screen.get_scale().y) or 1)
                        lift = math.ceil(lift) + math.ceil(depth)
                        box = each.box(lift)
                insort(taken, box.grow(-_SLACK), key=lambda box: -box.end.y)
            self._lifts[each.control] = lift
            each.stand(math.ceil(lift), slides=each.control in before)
