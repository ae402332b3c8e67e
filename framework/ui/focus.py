"""`Focus`: which control the keys and pads work, and where it goes next."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from math import inf

from framework.core.errors import TreeError
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.rect import Rect2
from framework.core.roster import tree_order
from framework.core.transform import IDENTITY, Transform2D
from framework.ui.anchors import Sides
from framework.ui.control import LINKS, Control, FocusMode
from framework.ui.picking import EVERYWHERE, near, touching

DIRECTIONS = {"ui_left": (0, -1), "ui_right": (0, 1), "ui_up": (1, -1), "ui_down": (1, 1)}
_MOST_REMEMBERED = 32
_NEAR = 256  # pixels ahead, within which a neighbour is looked for first


def is_live(control: Control) -> bool:
    return control.is_visible_in_tree() and control.can_process()


def screen_rect(control: Control) -> Rect2:
    return control.get_canvas_transform().xform_rect(control.get_global_rect())


class Focus:
    """One tree's focus."""

    def __init__(self, root: Node) -> None:
        self.owner: Control | None = None
        self.eager: dict[Control, None] = {}  # those with `autofocus` or `modal`
        self.wanted: Control | None = None  # asked while hidden, and may be shown in this tick
        self._root = root
        self._in_view: dict[Control, None] = {}  # of the eager ones, the latest to appear last
        self._before: list[Control] = []  # what each of those took the focus from
        self._lost: tuple[list[Node], Rect2] | None = None  # the ancestors and place of an owner
        self._last_place = Rect2()

    @property
    def modal(self) -> Control | None:
        return next((each for each in reversed(self._in_view) if each.modal), None)

    def allows(self, control: Control) -> bool:
        """Whether a control is in view and running, and no modal one shuts it out."""
        modal = self.modal
        return is_live(control) and (modal is None or modal in control._lineage_())

    def can_take(self, control: Control, mode: FocusMode = FocusMode.ALL) -> bool:
        wants = control.focus_mode.value >= mode.value
        return wants and control._is_enabled_() and self.allows(control)

    def grab(self, control: Control) -> None:
        if not any(getattr(each, "focus_mode", "none") != "none" for each in control._branch_()):
            raise TreeError(f'{control!r} cannot have the focus, since its focus_mode is "none"')
        self.wanted = control
        if is_live(control):
            appeared = self._look_around()
            if (target := self._first_in(control)) is None:
                for each in appeared:
                    del self._in_view[each]
                return
            for each in appeared:
                self._remember(each)
            self.wanted = None
            self.move_to(target)

    def move_to(self, control: Control | None) -> None:
        old, self._lost = self.owner, None
        if old is control:
            return
        self.owner = control
        if old is not None:
            old._on_focus_(False)
            old._restyle_()
            old.focus_exited.emit()
        if control is not None and self.owner is control:  # unless a listener has moved it on
            control._on_focus_(True)
            control._restyle_()
            self._last_place = screen_rect(control)
            for above in control._lineage_():
                if isinstance(above, Control):
                    above._on_focus_below_(control)
            control.focus_entered.emit()

    def remove(self, control: Control) -> None:
        self.eager.pop(control, None)
        self._in_view.pop(control, None)
        self._before[:] = [each for each in self._before if each is not control]
        if control is self.owner:
            self._lose(control)

    def settle(self) -> None:
        """Take the focus from what has gone, and give it to what has come."""
        if self.wanted is not None:
            self.grab(self.wanted)
        owner = self.owner
        if owner is not None and not (
            owner.is_visible_in_tree() and owner._is_enabled_() and owner.focus_mode.value
        ):
            self._lose(owner)
        appeared = self._look_around()
        if self._lost is not None:
            lost, self._lost = self._lost, None
            if self._recover(*lost, appeared):
                return
        # A panel's own `autofocus` child knows better than the panel, so it comes later.
        for control in appeared:
            inside = self.owner is not None and control in self.owner._lineage_()
            if not inside and (target := self._first_in(control)) is not None:
                self._remember(control)
                self.move_to(target)
        modal = self.modal
        if modal is not None and self.owner is not None and modal not in self.owner._lineage_():
            self._remember(modal)
            self.move_to(self._first_in(modal))

    def navigate(self, action: str) -> bool:
        """Move on by a direction or by tab order. False leaves the action to the game."""
        owner, modal = self.owner, self.modal
        if owner is not None and owner.can_process():
            self.move_to(self._linked(owner, action) or self._neighbour(owner, action) or owner)
            return True
        if self._in_view and (modal is not None or action not in DIRECTIONS):
            self.move_to(self._first_in(modal or next(reversed(self._in_view))))
            return modal is not None or self.owner is not None
        return False

    def _look_around(self) -> list[Control]:
        """Note which eager controls are in view, and give those that are new, in tree order."""
        live = dict.fromkeys(filter(is_live, self.eager))
        appeared = sorted(live.keys() - self._in_view, key=tree_order)
        self._in_view = dict.fromkeys([*filter(live.__contains__, self._in_view), *appeared])
        return appeared

    def _remember(self, appeared: Control) -> None:
        owner = self.owner
        if owner is not None and appeared not in owner._lineage_():
            self._push(owner)

    def _push(self, control: Control) -> None:
        others = [each for each in self._before if each is not control]
        self._before = [*others[-_MOST_REMEMBERED:], control]

    def _lose(self, owner: Control) -> None:
        place = self._last_place if owner._layout_ is None else screen_rect(owner)
        lost = list(owner._lineage_()), place
        self.move_to(None)
        if self.owner is None:
            self._lost = lost

    def _recover(self, lineage: list[Node], place: Rect2, appeared: list[Control]) -> bool:
        """Go back to where the focus came from, or else to what is nearest in the same menu."""
        gone, parent = lineage[0], lineage[1]
        assert isinstance(gone, Control)
        target = None if appeared else _nearest(self._takers(parent, within_controls=True), place)
        while target is None and (earlier := [c for c in self._before if self.can_take(c)]):
            target = earlier[-1]
            del self._before[self._before.index(target) :]
        if target is None and appeared:
            if gone._tree_ is not None:
                self._push(gone)  # one page has given way to another, and may come back
            return False
        for above in lineage[1:]:
            if target is None and getattr(above, "_is_container_", False):
                target = _nearest(self._takers(above), place)
        for each in reversed(self._in_view):
            target = target or self._first_in(each)
        self.move_to(target)
        return target is not None

    def _first_in(self, control: Control) -> Control | None:
        if self.can_take(control, FocusMode.CLICK):
            return control
        takers = list(self._takers(control))
        return next((each for each in takers if each.autofocus), takers[0] if takers else None)

    def _takers(self, branch: Node, within_controls: bool = False) -> Iterator[Control]:
        """The controls that the keys can reach, in tree order."""
        if within_controls and not isinstance(branch, Control):
            controls: Iterable[Node] = branch._children_
        else:
            controls = branch._branch_()
        return (each for each in controls if isinstance(each, Control) and self.can_take(each))

    def _linked(self, start: Control, action: str) -> Control | None:
        """Follow the explicit links, past controls that cannot have the focus now."""
        seen, control = {start}, start
        while path := getattr(control, LINKS[action]):
            control = control.get_node_or_null(path)
            if not isinstance(control, Control):
                return None
            if (target := self._first_in(control)) is not None:
                return target
            if control in seen:
                return None
            seen.add(control)
        return None

    def _neighbour(self, start: Control, action: str) -> Control | None:
        assert start._gui_ is not None
        if action not in DIRECTIONS:
            order = start._gui_.tab_order()
            at = bisect_left(order, tree_order(start), key=tree_order)
            after = order[at:] + order[:at]
            others = reversed(after) if action == "ui_focus_prev" else after
            return next((c for c in others if c is not start and self.can_take(c)), None)
        ahead_within = cache(partial(_ahead_of, start, *DIRECTIONS[action]))
        # What a scroll container has out of sight comes before what lies beyond it on screen.
        for above in start._lineage_():
            if above is self._root or getattr(above, "_window_", None) is not None:
                # The first search is nearly always enough, and is quick among any number.
                for each in chain.from_iterable(map(ahead_within, (_NEAR, inf))):
                    if above in each._lineage_() and self.can_take(each):
                        if _is_reachable(each, start):
                            return each
        return None


def _nearest(controls: Iterable[Control], place: Rect2) -> Control | None:
    centre = place.get_center()
    return min(
        controls, key=lambda c: screen_rect(c).get_center().distance_to(centre), default=None
    )


def _ahead_of(start: Control, axis: int, sign: int, reach: float) -> list[Control]:
    """Those in a direction, nearest first. Straight ahead comes before off to a side.

    With a finite `reach`, only the first of them: those that are straight ahead and within it.
    """
    assert start._gui_ is not None
    here, frames, numbers = screen_rect(start), _Frames(), start._gui_.controls
    region, scores = _region_ahead(here, axis, sign, reach), {}
    for siblings, box in near(start._gui_.tops, region):
        for other in touching(siblings, box):
            if other.focus_mode is FocusMode.ALL and other is not start and other in numbers:
                score = _score(here, frames.rect_of(other), axis, sign)
                if score and (reach == inf or score[:2] < (False, reach)):
                    scores[other] = *score, numbers[other]
    return sorted(scores, key=scores.__getitem__)


def _region_ahead(here: Rect2, axis: int, sign: int, reach: float) -> Sides:
    """What lies straight ahead within `reach`; or with no limit to that, all that lies ahead."""
    sides = list(EVERYWHERE if reach == inf else (*here.position, *here.end))
    middle, half = here.get_center()[axis], here.size[axis] / 2
    sides[axis::2] = sorted((middle, middle + sign * (half + reach)))
    left, top, right, bottom = sides
    return Sides(left - 1, top - 1, right + 1, bottom + 1)  # a margin for rounding


def _score(
    here: Rect2, there: Sequence[float], axis: int, sign: int
) -> tuple[bool, float, float] | None:
    """Lower is nearer. None is not in that direction at all."""
    across = 1 - axis
    first, last = (here, there) if sign > 0 else (there, here)
    gap = last[axis] - first[axis] - first[axis + 2]
    if gap < -min(here[axis + 2], there[axis + 2]) / 2:
        return None
    off_centre = abs(there[across] - here[across] + (there[across + 2] - here[across + 2]) / 2)
    aside = off_centre - (here[across + 2] + there[across + 2]) / 2
    return aside >= 0, gap + 2 * max(aside, 0), off_centre


class _Frames(dict[Node2D, Transform2D]):
    """From each node's space to the screen, worked out once for all its descendants."""

    def rect_of(self, control: Control) -> Sequence[float]:
        frame = self[control]
        if frame[:4] == IDENTITY[:4]:
            return *frame[4:], *control._size_
        return frame.xform_rect(Rect2(0.0, 0.0, *control._size_))

    def __missing__(self, node: Node2D) -> Transform2D:
        parent = node._parent_
        above = self[parent] if isinstance(parent, Node2D) else node.get_canvas_transform()
        if node._only_shifts_() and above[:4] == IDENTITY[:4]:
            frame = Transform2D(ox=above.ox + node._x_, oy=above.oy + node._y_)
        else:
            frame = above @ node.transform
        self[node] = frame
        return frame


def _is_reachable(control: Control, start: Control) -> bool:
    """False for what is scrolled out of sight in a list that the focus is not in yet."""
    for above in control._lineage_():
        window = getattr(above, "_window_", None)
        if isinstance(above, Control) and window and above not in start._lineage_():
            if not above.global_transform.xform_rect(window).intersects(control.get_global_rect()):
                return False
    return True
