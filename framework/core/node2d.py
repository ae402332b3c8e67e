"""`Node2D`, a node with a place in the world."""

from __future__ import annotations

import dis
import math
from collections.abc import Sequence
from operator import attrgetter
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar

from framework.core.bounds import NotNegative
from framework.core.color import Color
from framework.core.lifecycle import NO_CHILDREN, OUTSIDE
from framework.core.material import Material
from framework.core.node import Node
from framework.core.properties import export, is_built_in, watched
from framework.core.rect import Rect2
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Pair, Vec2

if TYPE_CHECKING:
    from framework.graphics.quads import Quad

_new = tuple.__new__


class Node2D(Node):
    """A node with a position, rotation and scale, which its `Node2D` children inherit."""

    # The node owns its transform. The renderer and physics keep copies, and learn of a change in
    # one of two ways: the setters note the node in each of `_watchers_`; or, where a script moves
    # its node on every tick, `_polled_` names fields that are bare slots, read once a tick.
    # What cannot wait for that reading calls `_tell_of_moves_`.
    __slots__ = (
        *("_x_", "_y_", "_rotation_"),
        # Python 3.13 is slow to reach the dict of an object with slots, so these are slots too.
        *("_name_", "_parent_", "_children_", "_order_"),
        *("_tree_", "_phase_", "_busy_", "_wants_ready_", "_freed_"),
    )

    _x_: float
    _y_: float
    _rotation_: float
    _watchers_: tuple[dict[Node2D, None], ...] = ()
    _polled_: ClassVar[frozenset[str]] = frozenset()
    _pollable_: ClassVar[frozenset[str]] = frozenset(("x", "y", "rotation"))
    _slides_: ClassVar[bool] = False  # it assigns `position` each tick, so the renderer polls that
    _is_tiled_: ClassVar[bool] = False  # drawn from chunk meshes rather than quads
    _is_slow_to_read_: ClassVar[bool] = False  # its quads wait until `_reach_` is near the view
    _is_picture_: ClassVar[bool] = False  # art, which takes the place of a kit node's plain blocks
    _clip_: Rect2 | None = None  # in its own space, what it and its descendants are cut to
    _scrolls_: ClassVar[bool] = False  # whether it is a `Parallax2D`
    _row_ = 0  # in the renderer's table, once it is drawn
    # The renderer's list of changed looks. True means that only a tint has changed.
    _restyled_: dict[Node2D, bool | None] | None = None

    scale: Vec2 = watched(Vec2.ONE, "_moved_")  # a negative part mirrors
    skew: float = watched(0.0, "_moved_")  # radians by which the y axis leans
    visible: bool = watched(True, "_restyle_")  # hides the `Node2D` children too
    modulate: Color = watched(Color.WHITE, "_retint_")  # tints the children too
    self_modulate: Color = watched(Color.WHITE, "_retint_")  # tints this node alone
    z_index: int = watched(0, "_restyle_")  # higher is drawn in front
    z_as_relative: bool = watched(True, "_restyle_")  # whether it adds to the parent's
    y_sort_enabled: bool = watched(False, "_restyle_")  # children further down go in front

    material: Material | None = watched(None, "_restyle_")  # its blending, or a shader
    use_parent_material: bool = watched(False, "_restyle_")  # in place of its own
    # How far its `draw` hook reaches; when that is out of view, the hook is skipped.
    draw_radius: NotNegative | None = watched(None, "_restyle_")

    _scale_: Vec2
    _skew_: float
    _usual_state_ = ("_watchers_", "_restyled_", "_row_")

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        moved = _fields_moved_every_tick(cls) if cls._pollable_ else frozenset()
        cls._polled_, cls._slides_ = cls._pollable_ & moved, "position" in moved
        for name, (setter, slot, telling) in _ACCESSORS.items():
            wanted, found = slot if name in cls._polled_ else setter, getattr(cls, name)
            if found is not wanted and any(found is each for each in (setter, slot, telling)):
                setattr(cls, name, wanted)

    @classmethod
    def _tell_of_moves_(cls) -> None:
        """From now on, have the polled fields tell the watchers too. Only the speed changes."""
        for name in cls._polled_:
            _, slot, telling = _ACCESSORS[name]
            if getattr(cls, name) is slot:
                setattr(cls, name, telling)

    def _initialise_(self) -> None:
        self._x_ = self._y_ = self._rotation_ = 0.0
        self._name_, self._parent_, self._children_, self._order_ = "", None, NO_CHILDREN, 0
        self._tree_, self._phase_, self._busy_ = None, OUTSIDE, 0
        self._wants_ready_, self._freed_ = True, False
        super()._initialise_()

    # The local transform

    @property
    @export(Vec2.ZERO)
    def position(self) -> Vec2:
        """Pixels from the parent; y points down."""
        return _new(Vec2, (self._x_, self._y_))

    @position.setter
    def position(self, position: Pair) -> None:
        x, y = position
        self._x_, self._y_ = x + 0.0, y + 0.0
        if self._slides_ and self._row_ and len(self._watchers_) == 1:
            return  # that watcher is the renderer, which polls it
        for moved in self._watchers_:
            moved[self] = None

    def _set_x_(self, x: float) -> None:
        self._x_ = x + 0.0
        for moved in self._watchers_:
            moved[self] = None

    def _set_y_(self, y: float) -> None:
        self._y_ = y + 0.0
        for moved in self._watchers_:
            moved[self] = None

    if TYPE_CHECKING:
        x: float
        y: float
    else:
        x = property(attrgetter("_x_"), _set_x_, doc="`position.x`, quicker and assignable.")
        y = property(attrgetter("_y_"), _set_y_, doc="The same for `position.y`.")

    @property
    @export(0.0)
    def rotation(self) -> float:
        """Radians, clockwise on screen."""
        return self._rotation_

    @rotation.setter
    def rotation(self, rotation: float) -> None:
        self._rotation_ = rotation + 0.0
        self._moved_()

    @property
    def rotation_degrees(self) -> float:
        return math.degrees(self._rotation_)

    @rotation_degrees.setter
    def rotation_degrees(self, degrees: float) -> None:
        self.rotation = math.radians(degrees)

    @property
    def transform(self) -> Transform2D:
        """Position, rotation, scale and skew as one value."""
        return Transform2D.compose(self._x_, self._y_, self._rotation_, self._scale_, self._skew_)

    @transform.setter
    def transform(self, transform: Transform2D) -> None:
        self.position, self.rotation = transform.origin, transform.get_rotation()
        self.scale, self.skew = transform.get_scale(), transform.get_skew()

    def translate(self, offset: Pair) -> None:
        """Add to `position`."""
        self.position += offset

    def rotate(self, radians: float) -> None:
        self.rotation += radians

    def global_translate(self, offset: Pair) -> None:
        self.global_position += offset

    def move_local_x(self, distance: float, scaled: bool = False) -> None:
        """Move along the node's own x axis."""
        self.translate((self.transform.x if scaled else self.transform.x.normalized()) * distance)

    def move_local_y(self, distance: float, scaled: bool = False) -> None:
        self.translate((self.transform.y if scaled else self.transform.y.normalized()) * distance)

    def apply_scale(self, ratio: Pair) -> None:
        """Multiply `scale`."""
        self.scale *= ratio

    def teleport(self, position: Pair) -> None:
        """Set `position`, without being drawn on the way there."""
        self.position = position
        self.reset_physics_interpolation()
        for service in self._tree_._services_ if self._tree_ is not None else ():
            service.jump_ended(self)

    def reset_physics_interpolation(self) -> None:
        """Show this tick's change of the transform at once."""
        if self._tree_ is not None:
            for service in self._tree_._services_:
                service.teleported(self)

    def _moved_(self) -> None:
        for moved in self._watchers_:
            moved[self] = None

    def _watch_(self, moved: tuple[dict[Node2D, None]]) -> None:
        self._watchers_ += moved  # given as a tuple, which nodes with one watcher then share

    def _unwatch_(self, moved: dict[Node2D, None]) -> None:
        """Undo one `_watch_`."""
        if len(self._watchers_) == 1 and self._watchers_[0] is moved:
            self._watchers_ = ()
            return
        watchers = list(self._watchers_)
        del watchers[[id(other) for other in watchers].index(id(moved))]
        self._watchers_ = tuple(watchers)

    # The global transform

    def _parent_transform_(self) -> Transform2D:
        x, y, node = 0.0, 0.0, self._parent_
        while isinstance(node, Node2D) and node._only_shifts_():  # as most ancestors do
            x, y, node = x + node._x_, y + node._y_, node._parent_
        transform = _new(Transform2D, (1.0, 0.0, 0.0, 1.0, x, y)) if x or y else IDENTITY
        while isinstance(node, Node2D):
            if node._x_ or node._y_ or not node._only_shifts_():
                transform = node.transform if transform is IDENTITY else node.transform @ transform
            node = node._parent_
        return transform

    def _only_shifts_(self) -> bool:
        return not (self._rotation_ or self._skew_) and self._scale_ == (1, 1)

    @property
    def global_transform(self) -> Transform2D:
        """From this node's space to its canvas, through all its `Node2D` parents."""
        parent = self._parent_transform_()
        return self.transform if parent is IDENTITY else parent @ self.transform

    @global_transform.setter
    def global_transform(self, transform: Transform2D) -> None:
        self.transform = self._parent_transform_().affine_inverse() @ transform

    @property
    def global_position(self) -> Vec2:
        return self._parent_transform_().xform((self._x_, self._y_))

    @global_position.setter
    def global_position(self, position: Pair) -> None:
        self.position = self._parent_transform_().affine_inverse().xform(position)

    @property
    def global_rotation(self) -> float:
        return self.global_transform.get_rotation()

    @global_rotation.setter
    def global_rotation(self, rotation: float) -> None:
        inverse = self._parent_transform_().affine_inverse()
        axis = inverse.basis_xform(Vec2.from_angle(rotation))
        self.rotation = (-axis if self._scale_.x < 0 else axis).angle()

    @property
    def global_scale(self) -> Vec2:
        return self.global_transform.get_scale()

    @global_scale.setter
    def global_scale(self, scale: Pair) -> None:
        frame = self._parent_transform_()
        frame @= Transform2D.compose(0, 0, self._rotation_, (1, 1), self._skew_)
        self.scale = Vec2.coerce(scale) / frame.get_scale()

    @property
    def global_rotation_degrees(self) -> float:
        return math.degrees(self.global_rotation)

    @global_rotation_degrees.setter
    def global_rotation_degrees(self, degrees: float) -> None:
        self.global_rotation = math.radians(degrees)

    @property
    def global_skew(self) -> float:
        return self.global_transform.get_skew()

    def to_global(self, point: Pair) -> Vec2:
        """A point in this node's space, as a global one."""
        return self.global_transform.xform(point)

    def to_local(self, point: Pair) -> Vec2:
        """A global point, in this node's space."""
        return self.global_transform.affine_inverse().xform(point)

    def get_angle_to(self, point: Pair) -> float:
        """How far to turn so that the x axis points at a global point."""
        return (self.to_local(point) * self._scale_).angle()

    def look_at(self, point: Pair) -> None:
        """Turn so that the x axis points at a global point."""
        self.rotate(self.get_angle_to(point))

    def reparent(self, new_parent: Node, keep_global_transform: bool = True) -> None:
        old_parent, old_frame = self._parent_, self._parent_transform_()
        position, transform = self.global_position, self.global_transform
        super().reparent(new_parent)
        frame = self._parent_transform_()
        # Under a scale of zero no transform would do, so it keeps its own.
        if keep_global_transform and self._parent_ is not old_parent and frame.determinant():
            if frame[:4] == old_frame[:4]:
                self.global_position = position  # leaves a mirrored scale as it was written
            else:
                self.global_transform = transform

    # Looks

    def show(self) -> None:
        self.visible = True

    def hide(self) -> None:
        self.visible = False

    def set_visible(self, visible: bool) -> None:
        """For connections, which call methods."""
        self.visible = bool(visible)

    def is_visible_in_tree(self) -> bool:
        """Whether it is in the tree, and neither it nor anything above it is hidden."""
        node: Node | None = self
        while isinstance(node, Node2D):
            if not node.visible:
                return False
            node = node._parent_
        layer = self._canvas_layer_()
        return self._tree_ is not None and (layer is None or bool(layer.visible))

    def queue_redraw(self) -> None:
        """Accepted for code from Godot. `draw` runs on every frame, so there is nothing to ask."""

    def get_viewport_rect(self) -> Rect2:
        return self.get_viewport().get_visible_rect()

    def get_canvas_transform(self) -> Transform2D:
        """From this node's canvas to the viewport: the camera's view, or a `CanvasLayer`'s."""
        layer = self._canvas_layer_()
        view: Transform2D = self.get_viewport().canvas_transform
        return view if layer is None else layer.get_final_transform()

    def _canvas_layer_(self) -> Any:
        return next((n for n in self._lineage_() if hasattr(n, "get_final_transform")), None)

    def get_global_mouse_position(self) -> Vec2:
        """The pointer, as a global position on this node's canvas."""
        inverse = self.get_canvas_transform().affine_inverse()
        return inverse.xform(self.get_viewport().get_mouse_position())

    def get_local_mouse_position(self) -> Vec2:
        return self.to_local(self.get_global_mouse_position())

    def _restyle_(self) -> None:
        if self._restyled_ is not None:
            self._restyled_[self] = None

    def _retint_(self) -> None:
        if self._restyled_ is not None:
            self._restyled_.setdefault(self, True)

    def _quads_(self) -> Sequence[Quad]:
        """The textured rectangles that this node shows. Call `_restyle_` when they change."""
        return ()

    def _reach_(self) -> float:
        """How far from its origin a node may draw, if it has `_paint_` or is slow to read."""
        return math.inf


# These store what a bare slot would, and tell the watchers if that is a change.


def _store_x(node: Node2D, x: float) -> None:
    before, node._x_ = node._x_, x
    if x != before:
        for moved in node._watchers_:
            moved[node] = None


def _store_y(node: Node2D, y: float) -> None:
    before, node._y_ = node._y_, y
    if y != before:
        for moved in node._watchers_:
            moved[node] = None


def _store_rotation(node: Node2D, rotation: float) -> None:
    before, node._rotation_ = node._rotation_, rotation
    if rotation != before:
        node._moved_()


# For each field: its setter, its bare slot, and what `_tell_of_moves_` puts in place of that.
_ACCESSORS = {
    name: (vars(Node2D)[name], vars(Node2D)[f"_{name}_"], property(attrgetter(f"_{name}_"), store))
    for name, store in (("x", _store_x), ("y", _store_y), ("rotation", _store_rotation))
}
_MOVING = frozenset((*_ACCESSORS, "position"))


def _fields_moved_every_tick(cls: type[Node2D]) -> frozenset[str]:
    """The fields that a class with an update hook assigns. A wrong guess only costs time."""
    if cls.update is Node.update and cls.physics_update is Node.physics_update:
        return frozenset()
    scripts = [base for base in cls.__mro__ if not is_built_in(base)]
    functions = [f for base in scripts for f in vars(base).values() if isinstance(f, FunctionType)]
    assigned = {
        instruction.argval
        for function in functions
        if _MOVING.intersection(function.__code__.co_names)
        for instruction in dis.get_instructions(function)
        if instruction.opname == "STORE_ATTR"
    }
    fields = _MOVING & assigned
    return fields | {"x", "y"} if fields & {"x", "y"} else fields


class Marker2D(Node2D):
    """A named place, such as a spawn point. It draws nothing."""
