"""The handles of the selected node: for boxes, shapes, polygons, paths and ends of travel."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from framework.core.errors import RaytreeError
from framework.core.node2d import Node2D
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.editor.numbers import tidy
from framework.editor.session import Session
from framework.editor.view import REACH, Drag, View
from framework.graphics.shapes.curve import Curve2D
from framework.kit.terrain.box import Box
from framework.physics.shape import Shape
from framework.scene.editing.slots import bare, members
from framework.ui.control import Control

Changes = dict[str, Any]

_SIDES = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_ENDS = ("travel", "target_position")  # properties that are a point in or from the node


class Handle(NamedTuple):
    point: Vec2  # in the node's own space
    moved: Callable[[Vec2], Changes]  # the values once it is at another point
    removed: Callable[[], Changes] | None = None
    adds: bool = False  # whether dragging it makes a new point
    anchor: Vec2 | None = None  # a line joins it to this


def handles_of(session: Session) -> list[Handle]:
    if len(session.selection) != 1 or session.is_locked(path := session.selection[0]):
        return []
    if (
        not isinstance(node := session.node(path), Node2D)
        or not node.global_transform.determinant()
    ):
        return []
    found: list[Handle] = []
    for name, known in session.spot(path).draft.kind.declared.properties.items():
        value, (kind, inner) = getattr(node, name, None), bare(known.hint)
        if isinstance(value, Shape):
            found += _of_shape(node, name, value)
        elif name == "size" and isinstance(value, Vec2):
            is_centred = not isinstance(node, Box | Control)
            found += _of_box(node, value, is_centred, lambda size: {"size": size})
        elif name in _ENDS and isinstance(value, Vec2):
            found.append(Handle(value, partial(_one_point, name), anchor=Vec2.ZERO))
        elif kind is list and inner[0] is Vec2 and value is not None:
            found += _of_points(value, name == "polygon", partial(_all_points, name))
        elif kind is Curve2D:
            setting = session.spot(path).setting(name)
            if not isinstance(written := setting and setting[1][name], str):  # or it is shared
                found += _of_curve(name, value or Curve2D(), members(written))
    return found


def _one_point(name: str, point: Vec2) -> Changes:
    return {name: tidy(point)}


def _all_points(name: str, points: list[Vec2], _: int) -> Changes:
    return {name: list(map(tidy, points))}


def _of_box(
    node: Node2D, size: Vec2, is_centred: bool, resized: Callable[[list[float]], Changes]
) -> Iterator[Handle]:
    """Each moves its own edges, and leaves the opposite ones where they are."""
    rect, pose = Rect2(*(size / -2 if is_centred else Vec2.ZERO), *size), node.transform

    def moved(side: tuple[int, int], point: Vec2) -> Changes:
        low, high = list(rect.position), list(rect.end)
        for axis in (0, 1):
            if side[axis] < 0:
                low[axis] = min(point[axis], high[axis] - 1)
            elif side[axis] > 0:
                high[axis] = max(point[axis], low[axis] + 1)
        new = Rect2.around([Vec2(*low), Vec2(*high)])
        origin = pose.xform(new.get_center() if is_centred else new.position)
        shifts = is_centred or -1 in side
        return resized(tidy(new.size)) | ({"position": tidy(origin)} if shifts else {})

    for side in _SIDES:
        yield Handle(rect.get_center() + size / 2 * side, partial(moved, side))


def _of_shape(node: Node2D, name: str, shape: Shape) -> Iterator[Handle]:
    if shape.kind == "rect":
        yield from _of_box(node, shape.get_rect().size, True, lambda size: {name: {"rect": size}})
    elif shape.kind == "circle":
        yield Handle(Vec2(shape.radius, 0), lambda p: {name: {"circle": max(round(p.length()), 1)}})
    else:
        yield from _of_points(
            list(shape.points), True, lambda points, i: {name: _all_points("polygon", points, i)}
        )


def _of_points(
    points: list[Vec2], is_closed: bool, changed: Callable[[list[Vec2], int], Changes]
) -> Iterator[Handle]:
    """`changed` takes the new points, and the index at which they differ."""

    def replaced(index: int, count: int, *new: Vec2) -> Changes:
        return changed([*points[:index], *new, *points[index + count :]], index)

    for index, point in enumerate(points):
        yield Handle(point, partial(replaced, index, 1), partial(replaced, index, 1))
    for index in range(1, len(points) + is_closed):
        middle = (points[index - 1] + points[index % len(points)]) / 2
        yield Handle(middle, partial(replaced, index, 0), adds=True)
    if len(points) < 3 or not is_closed:
        last = points[-1] if points else Vec2(-16, 0)
        way = (last - points[-2]).normalized() if len(points) > 1 else Vec2(1, 0)
        yield Handle(last + way * 16, partial(replaced, len(points), 0), adds=True)


def _of_curve(name: str, curve: Curve2D, written: dict[str, Any]) -> Iterator[Handle]:
    is_typed = "properties" in written or "type" in written
    own = members(written.get("properties")) if is_typed else written
    bends = {key: getattr(curve, key) for key in ("handles_in", "handles_out") if own.get(key)}

    def with_lists(lists: dict[str, list[Vec2]]) -> Changes:
        values = own | {key: list(map(tidy, points)) for key, points in lists.items()}
        return {name: written | {"properties": values} if is_typed else values}

    def changed(points: list[Vec2], index: int) -> Changes:
        more = len(points) - len(curve.points)
        resized = {
            key: [*each[:index], *[Vec2.ZERO] * more, *each[index + (more < 0) :]]
            for key, each in bends.items()
        }
        return with_lists({"points": points} | resized)

    def bent(key: str, index: int, point: Vec2) -> Changes:
        each = bends[key]
        return with_lists({key: [*each[:index], point - curve.points[index], *each[index + 1 :]]})

    yield from _of_points(curve.points, curve.closed, changed)
    for key, each in bends.items():
        for index, (point, bend) in enumerate(zip(curve.points, each, strict=False)):
            if bend:
                yield Handle(point + bend, partial(bent, key, index), anchor=point)


def handle_at_pointer(view: View) -> Handle | None:
    if not (handles := handles_of(view.session)):
        return None
    pose = view.session.node(view.session.selection[0]).global_transform
    nearest = min(handles, key=lambda each: pose.xform(each.point).distance_to(view.pointer))
    gap = pose.xform(nearest.point).distance_to(view.pointer) * view.zoom
    # On a small node the handles would leave nothing to move it by.
    is_middle = pose.origin.distance_to(view.pointer) * view.zoom < gap and nearest.point
    return nearest if gap <= REACH + 1 and not is_middle else None


def drag_handle(view: View, handle: Handle) -> Drag:
    session, start = view.session, view.pointer
    path = session.selection[0]
    node = session.node(path)
    into_node, label, last = node.global_transform.affine_inverse(), f"Reshape {node.name}", [start]

    def follow() -> None:
        if view.pointer != last[0]:
            last[0] = view.pointer
            with suppress(RaytreeError):  # a polygon that crosses itself stays as it last was
                changes = handle.moved(into_node.xform(view.snapped(view.pointer)))
                session.set_values({path: changes}, label, merge=True)

    return Drag(follow, session.settle)
