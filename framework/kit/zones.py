"""Where a level goes wrong and where it ends: `Hazard`, `Pit` and `Goal`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from framework.core.bounds import Count
from framework.core.color import Color
from framework.core.node import Node
from framework.core.properties import Choice, watched
from framework.core.rect import Rect2
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.graphics.blocks import block_quads
from framework.graphics.quads import Quad
from framework.kit.combat.vitals import Vitals
from framework.kit.plain import PlainUnlessDressed
from framework.kit.players.living import is_dead, is_out
from framework.physics.area import Area2D
from framework.physics.layers import ALL_LAYERS
from framework.physics.shape import Shape
from framework.scene.packed import PackedScene

_HAZARD, _FLAG, _POLE = Color("#e04848"), Color("#f8d848"), Color("#d8dce8")


def hurt_box(body: Rect2, margin: float) -> tuple[Vec2, Vec2]:
    """The size and the centre of what hazards hurt: a body, less a margin at its sides and head."""
    size = (body.size - (2 * margin, margin)).maxf(1).snappedf(1 / 64)
    return size, Vec2(body.get_center().x, body.end.y - size.y / 2)


class Hazard(PlainUnlessDressed, Area2D):
    """Takes `damage` from a player's vitals, if it has any, and calls a survivor's `respawn`."""

    hit = Signal(Node)  # with the player

    shape = Shape.rect(16, 8)
    collision_mask = ALL_LAYERS

    damage: Count = 10  # to a `Health` or `Corruption`
    lethal: bool = False  # whether it kills instead, however much is left
    dodgeable: bool = True  # whether a dodge passes through it

    _victims_: tuple[Node, ...] = ()  # those that were hit and have not left yet

    def _update_(self, dt: float) -> None:
        if not (self._inside_ or self._victims_):
            return
        players = [body for body in self.get_overlapping_bodies() if body.is_in_group("player")]
        self._victims_ = tuple(victim for victim in self._victims_ if victim in players)
        for player in players:
            if player not in self._victims_ and player.is_inside_tree() and self._hurts_(player):
                self.hit.emit(player)
                self._harm_(player)

    def _harm_(self, player: Any) -> None:
        vitals = Vitals.of(player)
        if vitals is not None and self.lethal:
            vitals.kill()
        elif vitals is not None:
            vitals.damage(self.damage)
        elif self.lethal and hasattr(player, "die"):
            player.die()
        if not hasattr(player, "respawn"):
            self._victims_ += (player,)
        elif player.is_inside_tree() and not is_dead(player):
            player.respawn()

    def _hurts_(self, player: Any) -> bool:
        """Whether it has met the player's hurt box, which is smaller than the body."""
        if is_dead(player) or (self.dodgeable and getattr(player, "is_dodging", False)):
            return False
        if (margin := getattr(player, "hurt_margin", None)) is None or player.shape is None:
            return True
        size, centre = hurt_box(player.global_transform.xform_rect(player.shape.get_rect()), margin)
        return self.meets_shape(Shape.rect(*size), centre, -player.get_position_delta())

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        return block_quads(shape, _HAZARD)


class Pit(Hazard):
    """A wide, unseen hazard to put under a level. No dodge gets through it."""

    shape = Shape.rect(4096, 32)
    dodgeable = False

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        return ()


class GoalMode(Choice):
    """Which players have to be at a goal."""

    ANY = 0
    ALL = 1  # all of them at once


class Goal(PlainUnlessDressed, Area2D):
    """The end of a level. It emits `reached` once, and opens `next` if there is one."""

    reached = Signal()  # once, when the players are there

    shape = Shape.rect(16, 32)
    collision_mask = ALL_LAYERS

    mode: GoalMode = watched(GoalMode.ANY)  # "all" needs every player there at once
    next: PackedScene | None = watched(None)  # the scene or set to open

    is_reached = False

    _reported_ = ("is_reached",)

    def _update_(self, dt: float) -> None:
        if self.is_reached or not self._inside_:
            return
        tree = self.get_tree()
        # The dead who will come back are waited for, or dying would be a short cut.
        players = [each for each in tree.get_nodes_in_group("player") if not is_out(each)]
        present = [self.overlaps_body(player) and not is_dead(player) for player in players]
        if any(present) and (self.mode is GoalMode.ANY or all(present)):
            self.is_reached = True
            self.reached.emit()
            if self.next is not None:
                tree.change_scene_to_packed(self.next)

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        x, y, width, height = shape.get_rect()
        flag = Rect2(x + 4, y + 1, width - 4, min(height / 3, 10))
        return Quad.solid(Rect2(x + 2, y, 2, height), _POLE), Quad.solid(flag, _FLAG)
