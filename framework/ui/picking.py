"""Finding the controls that are under the pointer."""

from __future__ import annotations

from collections.abc import Iterator

from framework.core.node2d import Node2D
from framework.core.rect import Rect2
from framework.core.roster import tree_order
from framework.core.transform import Transform2D
from framework.ui.control import Control, MouseFilter


def top_of(control: Control) -> Control:
    while isinstance(control._parent_, Control):
        control = control._parent_
    return control


def view_of(top: Control) -> Transform2D | None:
    """From the parent of an outermost control to the screen, if that parent is in view."""
    parent, layer = top._parent_, top._canvas_layer_()
    if isinstance(parent, Node2D):
        shown = parent.is_visible_in_tree()
        return top.get_canvas_transform() @ parent.global_transform if shown else None
    return top.get_canvas_transform() if layer is None or layer.visible else None


def under(siblings: list[Control], x: float, y: float) -> Iterator[Control]:
    """The controls of some branches that take the pointer, under a point of their parent's."""
    for control in siblings:
        left, top, right, bottom = control._extent_ or _extent_of(control)
        if not (top <= y <= bottom and left <= x <= right and control.visible):
            continue
        if not control.transform.determinant():
            continue
        point = control.transform.affine_inverse().xform((x, y))
        if control._clip_ is None or control._clip_.has_point(point):
            is_inside = Rect2(0.0, 0.0, *control._size_).has_point(point)
            if is_inside and control.mouse_filter is not MouseFilter.IGNORE:
                yield control
            yield from under(_controls_in(control), *point)


def _controls_in(control: Control) -> list[Control]:
    return [child for child in control._children_ if isinstance(child, Control)]


def _extent_of(control: Control) -> tuple[float, float, float, float]:
    """The sides of a box around a branch, in its parent's space. A change in it forgets them."""
    inner = [child._extent_ or _extent_of(child) for child in _controls_in(control)]
    lefts, tops, rights, bottoms = zip((0.0, 0.0, *control._size_), *inner, strict=True)
    left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
    if control._only_shifts_():
        x, y = control._x_, control._y_
        control._extent_ = left + x, top + y, right + x, bottom + y
    else:
        box = control.transform.xform_rect(Rect2(left, top, right - left, bottom - top))
        control._extent_ = (*box.position, *box.end)
    return control._extent_


def drawing_order(control: Control) -> tuple[object, ...]:
    z = 0
    for node in control._lineage_():
        if not isinstance(node, Node2D):
            break
        z += node.z_index
        if not node.z_as_relative:
            break
    layer = control._canvas_layer_()
    return 0 if layer is None else layer.layer, layer is not None, z, tree_order(control)
