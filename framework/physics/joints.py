"""Joints, which tie a rigid body to another body or to the world."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from framework.core.bounds import NotNegative, Positive
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.ties import Ties, ties_of
from framework.core.vector import Vec2
from framework.physics.bodies import PhysicsBody2D
from framework.physics.rigid_body import RigidBody2D

if TYPE_CHECKING:
    from framework.physics.ties import Tie


class Joint2D(Node2D):
    """The base of joints. One takes hold where it is at the first physics step after it enters."""

    node_a: NodePath = watched(NodePath(""), "_retie_")  # a body; empty is the world
    node_b: NodePath = watched(NodePath(""), "_retie_")  # the other; one of the two is rigid
    disable_collision: bool = watched(True, "_retune_")  # whether the two pass through each other

    _tie_: Tie | None = None
    _met_: dict[str, Ties] = {}  # what each path has led to, which may be freed since

    def problems(self) -> Iterator[str]:
        return self._problems_of_ends_(running=False)

    def get_anchors(self) -> tuple[Vec2, Vec2]:
        """Where it holds `node_a` and `node_b` now, in the world; for drawing a rope or spring."""
        reach, tie = self._hold_at_(), self._tie_
        a, b = (tie.global_anchor(0, 0.0), tie.global_anchor(1, reach)) if tie else (None, None)
        if a is None or b is None:
            return self.global_position, self.to_global((0.0, reach))
        return a, b

    def _problems_of_ends_(self, running: bool) -> Iterator[str]:
        """Before a run, a path that leads nowhere is reported as any other such path is."""
        paths = {name: path for name in ("node_a", "node_b") if (path := getattr(self, name))}
        ends = {name: self.get_node_or_null(path) for name, path in paths.items()}
        for name, end in ends.items():
            if end is None and running:
                yield f'{name} is "{paths[name]}", and there is no such node'
            elif end is not None and not isinstance(end, PhysicsBody2D):
                yield f"{name} is a {type(end).__name__}; name a body, or nothing for the world"
        if ends and all(isinstance(end, PhysicsBody2D) for end in ends.values()):
            if len(set(ends.values())) < len(ends):
                yield "node_b is the same body as node_a"
            elif not any(isinstance(end, RigidBody2D) for end in ends.values()):
                yield "node_a or node_b has to be a RigidBody2D, or nothing could move"

    def _has_lost_an_end_(self) -> bool:
        gone = (path for path, end in self._met_.items() if end.node is None)
        return any(path in (self.node_a, self.node_b) and not self.has_node(path) for path in gone)

    def _enter_(self) -> None:
        from framework.physics.ties import Tie

        for path in filter(None, (self.node_a, self.node_b)):
            if (end := self.get_node_or_null(path)) is not None:
                self._met_[path] = ties_of(end)
        self._tie_ = Tie(self)

    def _exit_(self) -> None:
        if self._tie_ is not None:
            self._tie_.close()
            self._tie_ = None

    def _retie_(self) -> None:
        if self._tie_ is not None:
            Joint2D._exit_(self)
            Joint2D._enter_(self)

    def _retune_(self) -> None:
        if self._tie_ is not None:
            self._tie_.undo()

    def _hold_at_(self) -> float:
        """How far down its y axis it takes hold of `node_b`."""
        return 0.0

    def _constraints_(self, pymunk: Any, a: Any, b: Any, tie: Tie) -> list[Any]:
        raise NotImplementedError


class PinJoint2D(Joint2D):
    """A hinge at its position. Angles are those of `node_b` from `node_a`, clockwise."""

    angular_limit_enabled: bool = watched(False, "_retune_")  # whether the two limits apply
    angular_limit_lower: float = watched(0.0, "_retune_")  # radians from how it was placed
    angular_limit_upper: float = watched(0.0, "_retune_")  # the same, the other way
    motor_enabled: bool = watched(False, "_retune_")  # whether it turns by itself
    motor_target_velocity: float = watched(0.0, "_retune_")  # radians a second
    motor_max_torque: NotNegative | None = watched(None, "_retune_")  # by default unlimited

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if self.angular_limit_lower > self.angular_limit_upper:
            yield "angular_limit_lower is above angular_limit_upper"

    def _constraints_(self, pymunk: Any, a: Any, b: Any, tie: Tie) -> list[Any]:
        made, rest = [pymunk.PivotJoint(a, b, tie.anchor(0), tie.anchor(1))], tie.rest_angle
        if a.moment == b.moment == math.inf:  # pymunk would divide by zero
            return made
        if not self.node_b:  # a body that is pinned to the world turns as `node_b` would
            a, b, rest = b, a, -rest
        if self.motor_enabled:
            made.append(motor := pymunk.SimpleMotor(a, b, -self.motor_target_velocity))
            if self.motor_max_torque is not None:
                motor.max_force = self.motor_max_torque
        if self.angular_limit_enabled:
            limits = rest + self.angular_limit_lower, rest + self.angular_limit_upper
            made.append(pymunk.RotaryLimitJoint(a, b, *limits))
        return made


class DampedSpringJoint2D(Joint2D):
    """A spring from its position, on `node_a`, to `length` down its y axis, on `node_b`."""

    length: Positive = watched(50.0, "_retune_")  # pixels between its ends as it is placed
    rest_length: NotNegative = watched(0.0, "_retune_")  # what it tends to; 0 is `length`
    stiffness: NotNegative = watched(20.0, "_retune_")  # force for each pixel of stretch
    damping: NotNegative = watched(1.0, "_retune_")  # force for each pixel a second

    def _hold_at_(self) -> float:
        return self.length

    def _constraints_(self, pymunk: Any, a: Any, b: Any, tie: Tie) -> list[Any]:
        rest = (self.rest_length or self.length) * tie.scale
        # A spring that swings faster than the ticks would fling its bodies to infinity.
        ends = tie.anchor(0), tie.anchor(1, self.length)
        give = sum(
            1 / body.mass + end.distance_squared_to(body.center_of_gravity) / body.moment
            for body, end in zip((a, b), ends, strict=True)
        )
        stiffest = self.get_tree().tick_rate ** 2 / give
        return [pymunk.DampedSpring(a, b, *ends, rest, min(self.stiffness, stiffest), self.damping)]


class GrooveJoint2D(Joint2D):
    """A groove in `node_a`, from its position down its y axis, that `node_b` slides in."""

    length: Positive = watched(50.0, "_retune_")  # pixels
    initial_offset: NotNegative = watched(25.0, "_retune_")  # where along it `node_b` is held

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if self.initial_offset > self.length:
            yield f"initial_offset is {self.initial_offset:g}, past the length of {self.length:g}"

    def _hold_at_(self) -> float:
        return self.initial_offset

    def _constraints_(self, pymunk: Any, a: Any, b: Any, tie: Tie) -> list[Any]:
        groove = tie.anchor(0), tie.anchor(0, self.length)
        return [pymunk.GrooveJoint(a, b, *groove, tie.anchor(1, self.initial_offset))]


class RopeJoint2D(Joint2D):
    """A rope from its position, on `node_a`, to `length` down its y axis, on `node_b`."""

    length: Positive = watched(50.0, "_retune_")  # pixels between its ends as it is placed
    max_length: NotNegative = watched(0.0, "_retune_")  # how far they can part; 0 is `length`
    min_length: NotNegative = watched(0.0, "_retune_")  # how near they can come; equal is a rod

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if self.min_length > (longest := self.max_length or self.length):
            yield f"min_length is {self.min_length:g}, but the rope is only {longest:g} long"

    def _hold_at_(self) -> float:
        return self.length

    def _constraints_(self, pymunk: Any, a: Any, b: Any, tie: Tie) -> list[Any]:
        scale, ends = tie.scale, (tie.anchor(0), tie.anchor(1, self.length))
        longest = self.max_length or self.length
        return [pymunk.SlideJoint(a, b, *ends, self.min_length * scale, longest * scale)]
