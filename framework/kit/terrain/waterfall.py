"""`Waterfall`, a stream of any size, and `WaterfallPart`, which fits other nodes to one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from framework.core.bounds import NotNegative
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import declarations, watched
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.kit.checks import parent_problems
from framework.kit.players.currents import Current
from framework.kit.terrain.box import Box, built_in
from framework.kit.terrain.flows import Flows, can_be_pushed
from framework.kit.terrain.waterfall_look import MAX_QUADS, WaterfallLook, picture
from framework.kit.wiring import rules
from framework.kit.wiring.listener import Listener
from framework.physics.area import Area2D
from framework.physics.collision_object import CollisionObject2D
from framework.physics.layers import ALL_LAYERS
from framework.physics.shape import Shape


class Waterfall(Listener, Box, Area2D):
    """Flows while active, and pushes what is in it. With no activators it runs.

    It is placed by its top left. By itself it is water; raytree:waterfalls.json has other kinds.
    """

    size = Vec2(32.0, 96.0)
    active = True
    collision_mask = ALL_LAYERS

    look: WaterfallLook | None = watched(None, "_rebuild_")  # null is water
    push: Vec2 = watched(Vec2(0.0, 320.0))  # the velocity that it drags bodies toward
    strength: NotNegative = 600.0  # how hard, in pixels a second squared
    flow_speed: NotNegative = 360.0  # of its ends as it starts and stops; 0 is at once
    upward: bool = watched(False, "_rebuild_")  # whether its source is at the bottom

    # The shares of its height, from the source, between which there is a stream.
    _tail_ = 0.0
    _front_: float | None = None  # None until it has a first state
    _shown_frame_ = 0

    def get_flow_rect(self) -> Rect2:
        """The part of the box that the stream fills now, in the node's own space."""
        (width, height), (tail, front) = self.size, self._ends_()
        return Rect2(
            0.0, (1 - front if self.upward else tail) * height, width, (front - tail) * height
        )

    def get_current(self) -> Current | None:
        """Its push in the world, which `step_player` takes."""
        if not (self.push and self.strength):
            return None
        way = self.global_transform.basis_xform(self.push).normalized()
        return Current(way * self.push.length(), self.strength)

    def _ends_(self) -> tuple[float, float]:
        return self._tail_, float(self.active) if self._front_ is None else self._front_

    def _look_or_default_(self) -> WaterfallLook:
        look: WaterfallLook = self.look or built_in("waterfalls.json#water_look")
        return look

    def _load_(self) -> float:
        return self._look_or_default_()._quad_count_(self.size) / MAX_QUADS

    def _solid_part_(self) -> Rect2:
        return self.get_flow_rect()

    def _enter_(self) -> None:
        self._drawn_size_()
        self.get_tree().service(Flows).falls[self] = None
        if not self.body_entered.is_connected(self._take_in_):
            self.body_entered.connect(self._take_in_)
        self._show_state_()

    def _exit_(self) -> None:
        self.get_tree().service(Flows).forget(self)

    def _take_in_(self, body: Node) -> None:
        if self._tree_ is not None and can_be_pushed(body):
            self._tree_.service(Flows).occupied[self] = None

    def _take_first_state_(self) -> None:
        self._tail_, self._front_ = 0.0, float(self.active)
        self._rebuild_()

    def _show_state_(self) -> None:
        if self._tree_ is None or self._front_ is None:
            self._rebuild_()
        else:
            self._tree_.service(Flows).changing[self] = None

    def _step_(self, dt: float) -> float:
        """The share of its height that an end moves in a tick."""
        return self.flow_speed * dt / self.size.y if self.flow_speed and self.size.y > 0 else 1.0

    def _advance_(self, dt: float) -> bool:
        """Move the ends of the stream, and say whether they have further to go."""
        self._tail_, self._front_ = rules.flow(*self._ends_(), self.active, self._step_(dt))
        self._rebuild_()
        return self._ends_() != (0.0, float(self.active))

    def _rebuild_(self) -> None:
        if self._tree_ is not None:
            self._drawn_size_()
        super()._rebuild_()
        for child in self._children_:
            if isinstance(child, WaterfallPart):
                child._fit_()

    def _as_terrain_(self) -> None:
        self._rebuild_()  # so that solid parts have their shapes in a scene outside any tree

    def _frame_now_(self) -> int:
        look, time = self._look_or_default_(), self._tree_.service(Flows).time if self._tree_ else 0
        return int(time * look.fps + 1e-6) % look.hframes

    def _animate_(self) -> None:
        if self._frame_now_() != self._shown_frame_:
            self._restyle_()

    def _quads_(self) -> Sequence[Quad]:
        size, self._shown_frame_ = self._drawn_size_(), self._frame_now_()
        tail, front = (round(share * size.y) for share in self._ends_())
        if tail >= front:
            return ()
        return picture(self._look_or_default_(), size, self._shown_frame_, tail, front, self.upward)


class WaterfallPart(Node2D):
    """A child of a `Waterfall` that keeps its own children on the stream, while there is one.

    Bodies and areas get the stream's shape, and nodes with a `size` get its rectangle.
    """

    # The middle of the stream; or the middle of its source or far end, which resizes nothing.
    at: Literal["body", "lip", "splash"] = watched("body", "_fit_")

    def problems(self) -> Iterator[str]:
        return parent_problems(self, Waterfall)

    def _enter_(self) -> None:
        self._fit_()

    def _fit_(self) -> None:
        if not isinstance(fall := self._parent_, Waterfall):
            return
        stream, (tail, front) = fall.get_flow_rect(), fall._ends_()
        wet = stream.has_area() and {"body": True, "lip": not tail, "splash": front == 1}[self.at]
        end_y = 0.0 if (self.at == "lip") != fall.upward else fall.size.y
        self.teleport(stream.get_center() if self.at == "body" else (fall.size.x / 2, end_y))
        self.visible = wet
        for child in self._children_:
            properties = declarations(type(child)).properties
            if isinstance(child, CollisionObject2D):
                child.disabled = not wet
            if "emitting" in properties:
                child.emitting = wet  # type: ignore[attr-defined]
            if self.at != "body" or not wet or not isinstance(child, Node2D):
                continue
            if "size" in properties:
                child.size = stream.size  # type: ignore[attr-defined]
                child.teleport(-stream.size / 2)
            elif isinstance(child, CollisionObject2D):
                child.shape = Shape.rect(*stream.size)
