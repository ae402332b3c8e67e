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
Box = tuple[float, float, float, float]  # left, top, right and bottom

EVERYWHERE = Sides(-inf, -inf, inf, inf)
_FEW = 8  # siblings; it is quicker to suppose that more touch a region than to look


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


def near(tops: Tops, region: Sides) -> Iterator[tuple[dict[Control, None], Box]]:
    """The outermost siblings that may touch a part of the screen, and that part in their space.

    Nothing reports that a `Node2D` above them has moved, so each parent is looked at each time.
    """
    regions: dict[Node | None, Box] = {}
    for parent, siblings in tops.items():
        for top in siblings:
            if _touches(top, box := _inside(parent, top, region, regions)) or len(siblings) > _FEW:
                yield siblings, box
                break


def _inside(
    parent: Node | None, child: Node2D, region: Sides, known: dict[Node | None, Box]
) -> Box:
    """A part of the screen in a parent's space. As a closure, it would be a reference cycle."""
    if not isinstance(parent, Node2D):
        return _seen_from(child.get_canvas_transform(), region)
    if (outer := known.get(above := parent._parent_)) is None:
        outer = known[above] = _inside(above, parent, region, known)
    return _within(parent, outer)


def touching(siblings: Iterable[Control], region: Box) -> Iterator[Control]:
    """The controls of some branches that may touch a region of their parent's."""
    for control in siblings:
        if _touches(control, region):
            yield control
            if control._leads_:
                yield from touching(control._leads_, _within(control, region))


def _touches(control: Control, region: Box) -> bool:
    left, top, right, bottom = control._extent_ or _extent_of(control)
    return top <= region[3] and bottom >= region[1] and left <= region[2] and right >= region[0]


def _within(node: Node2D, region: Box) -> Box:
    """A box around a region of a node's parent, in the node's own space."""
    if not node._only_shifts_():
        return _seen_from(node.transform, region)
    (left, top, right, bottom), x, y = region, node._x_, node._y_
    return left - x, top - y, right - x, bottom - y


def _seen_from(view: Transform2D, region: Box) -> Box:
    """A box around a region, in the space that `view` starts from."""
    across, skew, tilt, down, x, y = view
    if skew or tilt or across <= 0 or down <= 0:
        return EVERYWHERE
    left, top, right, bottom = region
    return (left - x) / across, (top - y) / down, (right - x) / across, (bottom - y) / down


def _extent_of(control: Control) -> Box:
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
