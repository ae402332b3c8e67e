"""`Flashes`: nodes that light up or blink for a moment, and flashes of the whole screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from framework.core.clock import checked_seconds
from framework.core.color import Color, ColorLike
from framework.core.node import ProcessMode
from framework.core.node2d import Node2D
from framework.core.service import Server
from framework.core.ties import tie, untie
from framework.core.timer import TIME_SLACK
from framework.graphics.canvas_layer import CanvasLayer
from framework.graphics.quads import Quad

if TYPE_CHECKING:
    from framework.core.tree import SceneTree

_STRENGTH_SETTING = "flash_strength"
_GLARE = 8.0  # a tint so far above 1 takes all but the darkest pixels to the flash's colour
_BLINK = 0.07  # seconds on, and then off
_BLINK_DEPTH = 0.55  # how much of its alpha a blinking node loses


class Flashes(Server):
    """Flashes run in unscaled time, so they show during a hit-stop. They never change the game."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.tints: dict[Node2D, _Tint] = {}

    @property
    def flash_strength(self) -> float:
        """Multiplies all flashing, from 0 to 1. It is kept, as one of the player's settings."""
        return self.tree.settings._get_share_(_STRENGTH_SETTING)

    @flash_strength.setter
    def flash_strength(self, strength: float) -> None:
        self.tree.settings._set_share_(_STRENGTH_SETTING, strength)

    def flash(self, node: Node2D, seconds: float = 0.1, color: ColorLike = Color.WHITE) -> None:
        """Light a node and its children up, through its `modulate`."""
        if checked_seconds(seconds, "a flash") and node._tree_ is self.tree:
            tint = self._tint_of(node)
            tint.color, tint.left = Color.coerce(color), max(tint.left, seconds)

    def blink(self, node: Node2D, lasts: Callable[[], object]) -> None:
        """Make a node blink for as long as `lasts()` is true."""
        if node._tree_ is self.tree:
            self._tint_of(node).blinks = lasts

    def flash_screen(self, color: ColorLike, seconds: float = 0.15) -> None:
        """Cover the screen with a colour that fades."""
        if checked_seconds(seconds, "a flash"):
            self.tree.root.call_deferred(self._show_veil, Color.coerce(color), seconds)

    def _show_veil(self, color: Color, seconds: float) -> None:
        if not self.tree.root.has_node("ScreenFlash/Veil"):
            layer = CanvasLayer("ScreenFlash", layer=90, process_mode=ProcessMode.ALWAYS)
            layer.add_child(_Veil("Veil"))
            self.tree.root.add_child(layer)
        self.tree.root.get_node("ScreenFlash/Veil", _Veil).start(color, seconds)

    def _tint_of(self, node: Node2D) -> _Tint:
        if node not in self.tints:
            self.tints[node] = _Tint(self, node)
        return self.tints[node]

    def end_tick(self, dt: float) -> None:
        if self.tints:
            strength, seconds = self.flash_strength, 1 / self.tree.tick_rate
            for tint in list(self.tints.values()):
                tint.advance(seconds, dt, strength)


class _Tint:
    """One node's flash and blink, laid over whatever else sets its `modulate`."""

    def __init__(self, flashes: Flashes, node: Node2D) -> None:
        self._flashes, self._node = flashes, node
        self._own = self._shown = node.modulate
        self._age = 0.0
        self.color, self.left = Color.WHITE, 0.0
        self.blinks: Callable[[], object] = lambda: False
        tie(node, self)

    def advance(self, seconds: float, dt: float, strength: float) -> None:
        if self.left > TIME_SLACK:
            self.left -= seconds
            share = strength * self.color.a
            # The glare comes in late, so that a low setting is a mild tint.
            glare = 1 + (_GLARE - 1) * share**3
            red, green, blue = (1 + (part * glare - 1) * share for part in self.color[:3])
            self._show(Color(red, green, blue))
        elif self.blinks():
            self._age += dt if self._node.can_process() else 0.0
            is_dim = not int(self._age / _BLINK) % 2
            self._show(Color(1, 1, 1, 1 - _BLINK_DEPTH * strength * is_dim))
        else:
            self._node_left_()

    def _show(self, factor: Color) -> None:
        channels = zip(self._node.modulate, self._shown, self._own, strict=True)
        self._own = Color(*(own if now == shown else now for now, shown, own in channels))
        self._node.modulate = self._shown = self._own * factor

    def _node_left_(self) -> None:
        self._show(Color.WHITE)
        untie(self._node, self)
        self._flashes.tints.pop(self._node, None)

    _node_freed_ = _node_left_


class _Veil(Node2D):
    _color = Color.TRANSPARENT
    _left = _length = 1.0

    def start(self, color: Color, seconds: float) -> None:
        self._color, self._left, self._length = color, seconds, seconds
        self._update_(0.0)

    def _update_(self, dt: float) -> None:
        alpha = self._color.a * Flashes.of(self).flash_strength * self._left / self._length
        self.modulate, self.visible = self._color.with_alpha(alpha), alpha > TIME_SLACK
        self._left = max(self._left - 1 / self.get_tree().tick_rate, 0.0)

    def _quads_(self) -> Sequence[Quad]:
        return (Quad.solid(self.get_viewport_rect(), Color.WHITE),) if self._tree_ else ()
