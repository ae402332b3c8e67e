"""Moving, turning and scaling the selection. Only the live nodes change until a drag ends."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.node2d import Node2D
from framework.core.vector import Vec2
from framework.editor.bounds import own_rect
from framework.editor.node_paths import counted, topmost
from framework.editor.numbers import tidy
from framework.editor.session import Session
from framework.editor.view import Drag, View
from framework.physics.shape import Shape
from framework.scene.loading import running
from framework.tools.editing.floor import drop_to_ground

_TURN_STEP, _SCALE_STEP = math.radians(15), 0.25


class Movers:
    """The selected nodes that have a transform, and what each had to begin with."""

    def __init__(self, session: Session) -> None:
        self.session = session
        free = [path for path in session.selection if not session.is_locked(path)]
        is_set = session.entry.kind == "set"
        paths = topmost(
            path
            for path in free
            if isinstance(session.node(path), Node2D) and not (is_set and path == ".")
        )
        self.nodes: dict[str, Any] = {path: session.node(path) for path in paths}
        self.origins = {path: node.global_position for path, node in self.nodes.items()}
        self.pivot = sum(self.origins.values(), Vec2.ZERO) / max(len(paths), 1)
        self._before = {
            path: {name: getattr(node, name) for name in ("position", "rotation", "scale")}
            for path, node in self.nodes.items()
        }
        frames = {path: node._parent_transform_() for path, node in self.nodes.items()}
        self._into_parents = {p: f.affine_inverse() for p, f in frames.items() if f.determinant()}
        self._changes: dict[str, dict[str, Any]] = {path: {} for path in paths}

    def put(self, path: str, name: str, value: Any) -> None:
        assert self.session.preview is not None
        self.session.preview.touch(self.nodes[path], is_pose=True)
        setattr(self.nodes[path], name, value)
        self._changes[path][name] = value

    def place(self, where: Callable[[str, Vec2], Vec2]) -> None:
        """Give each node a place in the world, from its first one."""
        for path, inverse in self._into_parents.items():
            self.put(path, "position", inverse.xform(where(path, self.origins[path])))

    def commit(self, verb: str) -> None:
        changes: dict[str, dict[str, Any]] = {}
        for path, values in self._changes.items():
            for name, value in values.items():
                # A node may have moved itself on entering, so the change is what counts.
                change = value - self._before[path][name]
                written = self.session.value(path, name)
                value = value if written is None else written + change
                if name == "rotation" and abs(change) > 1e-6:
                    changes.setdefault(path, {})[name] = tidy([value], 6)[0]
                elif name != "rotation" and change.length() > 1e-4:
                    changes.setdefault(path, {})[name] = tidy(value)
        self.session.set_values(changes, counted(verb, list(self.nodes)))


def move(view: View, start: Vec2, is_straight: Callable[[], bool]) -> Drag:
    """It moves by whole steps of the grid, so what stands on the ground stays on it."""
    movers = Movers(view.session)

    def follow() -> None:
        way = view.snapped(view.pointer - start)
        if is_straight():
            way = Vec2(way.x, 0) if abs(way.x) >= abs(way.y) else Vec2(0, way.y)
        movers.place(lambda _, origin: origin + way)

    return Drag(follow, lambda: movers.commit("Move"))


def rotate(view: View, start: Vec2) -> Drag:
    movers = Movers(view.session)
    pivot, rotations = movers.pivot, {path: node.rotation for path, node in movers.nodes.items()}

    def follow() -> None:
        angle = (start - pivot).angle_to(view.pointer - pivot)
        angle = _stepped(view, angle, _TURN_STEP)
        movers.place(lambda _, origin: pivot + (origin - pivot).rotated(angle))
        for path, node in movers.nodes.items():
            sign = math.copysign(1, node._parent_transform_().determinant())
            movers.put(path, "rotation", rotations[path] + angle * sign)

    return Drag(follow, lambda: movers.commit("Rotate"))


def scale(view: View, start: Vec2) -> Drag:
    movers = Movers(view.session)
    pivot, scales = movers.pivot, {path: node.scale for path, node in movers.nodes.items()}

    def follow() -> None:
        ratio = view.pointer.distance_to(pivot) / max(start.distance_to(pivot), 1)
        ratio = max(_stepped(view, ratio, _SCALE_STEP), _SCALE_STEP / 4)
        movers.place(lambda _, origin: pivot + (origin - pivot) * ratio)
        for path in movers.nodes:
            movers.put(path, "scale", scales[path] * ratio)

    return Drag(follow, lambda: movers.commit("Scale"))


def _stepped(view: View, value: float, step: float) -> float:
    return round(value / step) * step if view.snaps != view.skips_snap else value


def nudge(session: Session, way: Vec2) -> None:
    movers = Movers(session)
    movers.place(lambda _, origin: origin + way)
    movers.commit("Move")


def drop(view: View) -> None:
    """Stand each selected node on the ground below it."""
    session = view.session
    movers, falls = Movers(session), {}
    for path, node in movers.nodes.items():
        shape = getattr(node, "shape", None)
        rect = shape.get_rect() if isinstance(shape, Shape) else own_rect(node)
        box = node.global_transform.xform_rect(rect)
        box = box if rect.has_area() else view.bounds.around([node]) or box
        with running(session.project):
            if (fall := drop_to_ground(node, box)) is None:
                raise RaytreeError(f'there is no ground below "{node.name}"')
        falls[path] = Vec2(0, fall)
    movers.place(lambda path, origin: origin + falls[path])
    movers.commit("Drop")
