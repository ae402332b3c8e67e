"""Where players come back: `Checkpoint` and `ProgressPath`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from framework.core.color import Color
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.rect import Rect2
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.graphics.shapes.paths import Path2D
from framework.kit.plain import PlainUnlessDressed
from framework.kit.players.living import is_living, is_out
from framework.physics.area import Area2D
from framework.physics.layers import ALL_LAYERS
from framework.physics.shape import Shape

_GROUP = "progress_path"
_JOINS = 16.0  # pixels from an earlier path within which a path's end rejoins it
_POLE, _UNLIT, _LIT = Color("#d8dce8"), Color("#687088"), Color("#78e0a0")


class Checkpoint(PlainUnlessDressed, Area2D):
    """Becomes the respawn point of each living player who touches it."""

    passed = Signal(Node)  # with each player whose point it becomes
    changed = Signal(bool)  # once, for the first of them

    shape = Shape.rect(16, 32)
    collision_mask = ALL_LAYERS

    respawn_point: NodePath = NodePath("")  # the node at which they come back; by default this one
    offset: Vec2 = Vec2.ZERO  # from that node to where they come back

    active = False  # whether anyone has passed it, so that listeners can name it

    _reported_ = ("active",)

    def problems(self) -> Iterator[str]:
        found = self.get_node_or_null(self.respawn_point or ".")
        if found is not None and not isinstance(found, Node2D):
            yield f'respawn_point "{self.respawn_point}" has no position; use a Marker2D'

    def _enter_(self) -> None:
        if not self.body_entered.is_connected(self._greet_):
            self.body_entered.connect(self._greet_)

    def _greet_(self, body: Any) -> None:
        if not is_living(body):
            return
        found = self.get_node_or_null(self.respawn_point or ".")
        point = (found if isinstance(found, Node2D) else self).to_global(self.offset)
        if self.active and getattr(body, "start_position", None) == point:
            return
        body.start_position = point
        if not self.active:
            self.active = True
            self._restyle_()
            self.changed.emit(True)
        self.passed.emit(body)

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        box = shape.get_rect()
        x, height = box.get_center().x, min(box.height, 24)
        top = box.end.y - height
        flag = Rect2(x + 1, top + (1 if self.active else height / 2), 7, 5)
        pole = Quad.solid(Rect2(x - 1, top, 2, height), _POLE)
        return pole, Quad.solid(flag, _LIT if self.active else _UNLIT)


class ProgressPath(Path2D):
    """The way through a level, by which players are compared. The dead return with the last."""

    starts_at: float | None = None  # its first point's progress; by default, from earlier paths
    ends_at: float | None = None  # its last point's; by default where it rejoins, or by its length

    # Of the first in the tree: where each path starts and ends, and what that came from.
    _spans_: tuple[object, list[tuple[float, float]]] = (None, [])

    def problems(self) -> Iterator[str]:
        if not self._length_():
            yield 'curve needs two or more points, as in {"points": [[0, 0], [640, 0]]}'
        if self.starts_at is not None and self.ends_at is not None:
            if self.ends_at <= self.starts_at:
                yield f"ends_at is {self.ends_at:g}; it has to be above starts_at"

    def get_progress(self, position: Vec2) -> float:
        """How far through the level a global position is, by the nearest of all the paths."""
        return _project(_legs(self), Vec2(*position))[1]

    def _length_(self) -> float:
        return self.curve.get_baked_length() if self.curve else 0.0

    def _enter_(self) -> None:
        self.add_to_group(_GROUP)


class _Leg(NamedTuple):
    path: Any
    start: float
    end: float

    def project(self, position: Vec2) -> tuple[float, float]:
        """The distance to the nearest place on it, and the progress there."""
        curve = self.path.curve
        offset = curve.get_closest_offset(self.path.to_local(position))
        distance = self.path.to_global(curve.sample_baked(offset)).distance_to(position)
        return distance, self.start + (self.end - self.start) * offset / self.path._length_()


def _project(legs: list[_Leg], position: Vec2) -> tuple[float, float]:
    return min((leg.project(position) for leg in legs), default=(0.0, 0.0))


def _legs(near: Node) -> list[_Leg]:
    """Joining compares every pair of paths, so it is done again only when one has changed."""
    if not (paths := [p for p in near.get_tree().get_nodes_in_group(_GROUP) if p._length_()]):
        return []
    cause = [(p._corners_(), p.global_transform, p.starts_at, p.ends_at) for p in paths]
    if paths[0]._spans_[0] != cause:
        paths[0]._spans_ = cause, [(leg.start, leg.end) for leg in _joined(paths)]
    return [_Leg(path, *span) for path, span in zip(paths, paths[0]._spans_[1], strict=True)]


def _joined(paths: list[Any]) -> list[_Leg]:
    """Each path takes up the count where it leaves those before it in the tree."""
    legs: list[_Leg] = []
    for path in paths:
        length = path._length_()
        first, last = (path.to_global(path.curve.sample_baked(at)) for at in (0.0, length))
        start = sum(_project(legs, first)) if path.starts_at is None else path.starts_at
        if (end := path.ends_at) is None:
            gap, there = _project(legs, last)
            end = there if legs and gap <= _JOINS and there > start else start + length
        legs.append(_Leg(path, start, end))
    return legs


def respawn_point(player: Any) -> Vec2:
    """The point of whoever is furthest behind; or, with no paths, the player's own."""
    own: Vec2 = player.start_position
    if not (legs := _legs(player)):
        return own

    def progress(position: Vec2) -> float:
        return _project(legs, position)[1]

    group = player.get_tree().get_nodes_in_group("player")
    others = [each for each in group if hasattr(each, "start_position") and not is_out(each)]
    last = min([player, *others], key=lambda each: progress(each.global_position))
    theirs: Vec2 = last.start_position
    # Someone who has walked back may hold a point that this player has never got to.
    reached = max(progress(own), progress(player.global_position))
    return theirs if progress(theirs) <= reached else own
