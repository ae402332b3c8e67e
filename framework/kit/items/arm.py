"""`PlatformArm`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Annotated, Any

from framework.core.bounds import Limit, Positive
from framework.core.color import Color
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.vector import move_toward
from framework.graphics.quads import Quad, flipped
from framework.graphics.texture import Texture2D
from framework.kit.items.common import wall_probe
from framework.kit.items.component import ItemComponent
from framework.kit.items.components import Weight, is_switched_on
from framework.kit.players.traits import color_of
from framework.physics.bodies import AnimatableBody2D
from framework.physics.shape import Shape

_THICKNESS = 4.0


class PlatformArm(ItemComponent, AnimatableBody2D):
    """Extends ahead into a one-way platform in its holder's colour, while its item is on.

    The holder cannot turn meanwhile. Put down, it stays out only if it is joined to a `Weight`.
    """

    one_way = True
    z_index = -1

    length: Annotated[float, Limit(ge=1, le=1024)] = 56.0  # pixels, or as far as a wall
    speed: Positive = 280.0  # pixels a second, out and in
    needs_weight: bool = True  # if false, it also stays out when it is put down alone
    texture: Texture2D | None = watched(None, "_restyle_")  # one link, which is repeated and tinted

    extent = 0.0  # how far it is out
    color = Color.WHITE  # of its latest holder

    _reported_ = ("extent", "color")
    _presses_plates_ = False
    _side_ = 1
    _locked_: Any = None  # the holder who may not turn

    def let_go(self, holder: Any) -> None:
        self._lock_(None)

    def _physics_update_(self, dt: float) -> None:
        item = self.item
        side = self._side_ if self.extent else item.facing
        is_out = side == item.facing and is_switched_on(item) and self._is_steady_()
        extent = move_toward(self.extent, self.length if is_out else 0.0, self.speed * dt)
        if extent:
            probe = wall_probe(self, item.collision_mask)
            x, y = self.global_position
            if hit := probe._sweep_(x, y + _THICKNESS / 2, side * extent, 0.0):
                extent = float(math.floor(extent * hit.time))
        self._lock_(self.holder if extent else None)
        if (extent, side) != (self.extent, self._side_):
            self.extent, self._side_ = extent, side
            self._reform_()
            self._restyle_()

    def _update_(self, dt: float) -> None:
        if self.holder is not None and self.color != (color := color_of(self.holder)):
            self.color = color
            self._restyle_()

    def _is_steady_(self) -> bool:
        return bool(self.holder or not self.needs_weight or self.item.get_components(Weight))

    def _lock_(self, holder: Any) -> None:
        if holder is not self._locked_:
            if hasattr(self._locked_, "may_turn"):
                self._locked_.may_turn.undo(self)
            if hasattr(holder, "may_turn"):
                holder.may_turn.deny(self)
            self._locked_ = holder

    def _form_(self) -> Shape | None:
        if self.disabled or self.extent < 1:
            return None
        return Shape.polygon(self._stretch_(0.0, self.extent, _THICKNESS).corners())

    def _stretch_(self, start: float, length: float, height: float) -> Rect2:
        return Rect2(self._side_ * start, 0.0, self._side_ * length, height).abs()

    def _quads_(self) -> Sequence[Quad]:
        extent, texture = round(self.extent), self.texture
        if texture is None:
            return [Quad.solid(self._stretch_(0, extent, _THICKNESS), self.color)] if extent else ()
        width, height = texture.width, texture.height
        quads = []
        for end in range(extent, 0, -width):  # from the tip, so that the links slide out
            shown = min(width, end)
            x, y, *size = self._stretch_(end - shown, shown, height)
            source = flipped(Rect2(width - shown, 0, shown, height), self._side_ < 0, False)
            quads.append(Quad(texture, Rect2(x, y - 1, *size), source, self.color))
        return quads
