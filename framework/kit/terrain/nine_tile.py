"""`NineTile`, a platform that builds itself from a style and a size."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal
from weakref import WeakValueDictionary

from framework.core.errors import RaytreeError, suggest
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.quads import Quad, cut
from framework.kit.terrain.box import Box, built_in
from framework.kit.terrain.nine_tile_layout import MAX_PIECES, Key, Placement, cost_of, lay_out
from framework.kit.terrain.nine_tile_style import NineTileStyle
from framework.physics.bodies import StaticBody2D

_HOLDER = "@pieces"


class _Layout:
    """Shared by platforms that look alike, for as long as one of them lives."""

    shared: ClassVar[WeakValueDictionary[object, _Layout]] = WeakValueDictionary()

    def __init__(self, style: NineTileStyle, size: Vec2, seed: int, extras: Sequence[str]) -> None:
        self.quads: list[Quad] = []  # the platform draws these itself
        self.apart: list[Placement] = []  # and these need nodes
        covered = False  # once a scene is in, whatever goes over it has to come after it
        for each in lay_out(style, size, seed, extras) if size else ():
            covered |= each.stamp.scene is not None and not each.z_index
            if covered or each.z_index:
                self.apart.append(each)
            else:
                self.quads += each.quads()


class _Slot(Node2D):
    """Holds one piece, and cuts it."""

    _placement_: Placement

    def _take_(self, placement: Placement) -> None:
        self._placement_ = _, stamp, at, window, self.z_index = placement
        self.teleport(at)
        self._window_ = Rect2(window.position - at, window.size)
        self._clip_ = self._window_ if stamp.scene and window.size != stamp.size else None
        self._restyle_()
        if stamp.scene is not None and not self._children_:
            self.add_child(origin := Node2D("Origin", position=stamp.origin))
            origin.add_child(stamp.scene.instantiate())

    def _quads_(self) -> Sequence[Quad]:
        return list(cut(self._placement_.stamp.quads, self._window_))


class _Holder(Node2D):
    """Keeps the pieces that are nodes. Those that survive a resize keep their state."""

    _slots_: dict[Key, _Slot] = {}

    def duplicate(self) -> _Holder:
        return _Holder(_HOLDER)  # a copy of the platform fills it again

    def _hold_(self, placements: list[Placement]) -> None:
        old, self._slots_ = self._slots_, {}
        for each in placements:
            kept = each.key in old and old[each.key]._placement_.stamp is each.stamp
            slot = self._slots_[each.key] = old.pop(each.key) if kept else _Slot()
            slot._take_(each)
        for slot in old.values():
            slot.free()
        for index, slot in enumerate(self._slots_.values()):
            if slot._parent_ is None:
                self.add_child(slot)
            self.move_child(slot, index)


class NineTile(Box, StaticBody2D):
    """A platform of any size, built from a style's pieces and placed by its top left."""

    style: NineTileStyle | None = watched(None, "_rebuild_")  # null is raytree:styles.json#stone
    # "one_way" stops only what comes from above, and "none" is decoration.
    collision: Literal["solid", "one_way", "none"] = watched("solid", "_reform_")
    extras: dict[str, bool] = watched({}, "_switch_extras_")  # the style's extras, on or off
    seed: int = watched(0, "_rebuild_")  # chooses among the style's variants

    one_way: ClassVar[Any] = property(lambda self: self.collision == "one_way")  # type: ignore[misc]

    _layout_: _Layout | None = None
    _is_slow_to_read_ = True

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from self._unknown_extras_()

    def _unknown_extras_(self) -> Iterator[str]:
        known = self._style_or_default_().extras
        for name in self.extras:
            if name not in known:
                hint = suggest(name, known) if known else "; it has none"
                yield f'extras["{name}"] is not an extra of the style{hint}'

    def _style_or_default_(self) -> NineTileStyle:
        style: NineTileStyle = self.style or built_in("styles.json#stone")
        return style

    def _extras_on_(self) -> tuple[str, ...]:
        known = self._style_or_default_().extras.items()
        return tuple(name for name, extra in known if self.extras.get(name, extra.enabled))

    def _load_(self) -> float:
        return cost_of(self._style_or_default_(), self.size, self._extras_on_()) / MAX_PIECES

    def _solid_part_(self) -> Rect2:
        return Rect2() if self.collision == "none" else self.get_rect()

    def _laid_out_(self) -> _Layout:
        if self._layout_ is None:
            key = self._style_or_default_(), self._drawn_size_(), self.seed, self._extras_on_()
            self._layout_ = _Layout.shared[key] = _Layout.shared.get(key) or _Layout(*key)
        return self._layout_

    def _quads_(self) -> Sequence[Quad]:
        return self._laid_out_().quads

    def _reach_(self) -> float:
        margin = self._style_or_default_()._overhang_ + 1  # the size may be rounded up
        return math.hypot(self.size.x + margin, self.size.y + margin)

    def _enter_(self) -> None:
        self._switch_extras_()

    def _switch_extras_(self) -> None:
        for problem in self._unknown_extras_() if self._tree_ is not None else ():
            raise RaytreeError(f"{self!r}: {problem}")
        self._rebuild_()

    def _rebuild_(self) -> None:
        super()._rebuild_()
        self._layout_ = None
        if self._tree_ is not None:
            self._drawn_size_()
            self._place_nodes_()

    def _place_nodes_(self) -> None:
        """A style of pictures alone is not laid out until it is drawn."""
        holder = self._by_name_().get(_HOLDER) if self._children_ else None
        apart = self._laid_out_().apart if self._style_or_default_()._needs_nodes_ else []
        if holder is None and apart:
            self.add_child(holder := _Holder(_HOLDER))
            self.move_child(holder, 0)
        if isinstance(holder, _Holder):
            holder._hold_(apart)
