"""Finding the controls that are under the pointer, or in a part of the screen.

A search goes down `_leads_`, the children of a control that have a use for input or lead to one
that has. It passes over a branch by its `_extent_`.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from math import inf

from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.rect import Rect2
from framework.core.roster import tree_order
from framework.core.transform import Transform2D
from framework.ui.anchors import Sides
from framework.ui.control import Control, MouseFilter

Tops = dict[Node | None, dict[Control, None]]  # the outermost controls of a search, by parent

EVERYWHERE = Sides(-inf, -inf, inf, inf)


def link(control: Control, tops: Tops) -> None:
    """Have searches reach a control."""
    while isinstance(parent := control._parent_, Control):
        if parent._leads_ is None:
            parent._leads_ = {}
        elif control in parent._leads_:
            return
        parent._leads_[control] = None
        parent._stir_()
        control = parent
    tops.setdefault(parent, {})[control] = None


def unlink(control: Control, tops: Tops, wanted: Container[Control]) -> None:
    """Take a control out of searches, with those above that led to nothing else."""
    while not control._leads_ and control not in wanted:
        parent = control._parent_
        if not isinstance(parent, Control):
            del tops[parent][control]
            if not tops[parent]:
                del tops[parent]
            return
        assert parent._leads_ is not None
        del parent._leads_[control]
        parent._stir_()
        control = parent


def view_of(top: Control) -> Transform2D | None:
    """From the parent of an outermost control to the screen, if that parent is in view."""
    parent, layer = top._parent_, top._canvas_layer_()
    if isinstance(parent, Node2D):
        shown = parent.is_visible_in_tree()
        return top.get_canvas_transform() @ parent.global_transform if shown else None
    return top.get_canvas_transform() if layer is None or layer.visible else None


def under(siblings: Iterable[Control], x: float, y: float) -> Iterator[Control]:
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
            yield from under(control._leads_ or (), *point)


def touching(siblings: Iterable[Control], view: Transform2D, region: Sides) -> Iterator[Control]:
    """The controls of some branches that may touch a region. `view` takes their parent there."""
    left, top, right, bottom = _seen_from(view, region)
    for control in siblings:
        box = control._extent_ or _extent_of(control)
        if box[1] <= bottom and box[3] >= top and box[0] <= right and box[2] >= left:
            yield control
            if control._leads_:
                yield from touching(control._leads_, view @ control.transform, region)


def _seen_from(view: Transform2D, region: Sides) -> Sides:
    """A box around a region, in the space that `view` starts from."""
    across, skew, tilt, down, x, y = view
    if skew or tilt or across <= 0 or down <= 0:
        return EVERYWHERE
    left, top, right, bottom = region
    return Sides((left - x) / across, (top - y) / down, (right - x) / across, (bottom - y) / down)


def _extent_of(control: Control) -> tuple[float, float, float, float]:
    """The sides of a box around a branch, in its parent's space. A change in it forgets them."""
    inner = [child._extent_ or _extent_of(child) for child in control._leads_ or ()]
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
