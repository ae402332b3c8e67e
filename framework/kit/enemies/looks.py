"""How an enemy shows what it is doing, with a sprite or with plain blocks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from framework.core.color import Color
from framework.core.node import Node
from framework.core.node2d import Marker2D, Node2D
from framework.core.rect import Rect2
from framework.graphics.animation.animated_sprite import AnimatedSprite2D
from framework.graphics.blocks import block_quads
from framework.graphics.quads import Quad
from framework.kit.combat.boxes import CombatBox
from framework.kit.combat.projectile import Projectile
from framework.kit.enemies.part import EnemyPart
from framework.physics.bodies import PhysicsBody2D
from framework.physics.shape import Shape

if TYPE_CHECKING:
    from framework.kit.enemies.enemy import Enemy

# What a sprite shows in place of an animation that it lacks. The last resort is "idle".
_STAND_INS = {"run": "walk", "jump": "fall", "death": "hurt", "opening": "wind_up"}
_BODY, _EYE = Color("#b8507a"), Color("#20243a")
_TINTS = {
    **dict.fromkeys(("wind_up", "opening"), Color("#f8d848")),
    **dict.fromkeys(("attack", "open"), Color("#f06040")),
    **dict.fromkeys(("hurt", "death"), Color("#686078")),
}


class Look:
    """Chooses the animation. The newest of the parts' poses goes before how the body moves."""

    def __init__(self) -> None:
        self.sprites: list[AnimatedSprite2D] = []
        self.shown = self._pose = ""
        self._poses: dict[object, str] = {}

    def dress(self, enemy: Enemy) -> None:
        """Take charge of the sprites that have an "idle"."""
        self.sprites = [
            node
            for node in own_nodes(enemy)
            if isinstance(node, AnimatedSprite2D) and _has(node, "idle")
        ]
        self._show(enemy, "idle")

    def pose(self, owner: object, name: str) -> None:
        """Hold a pose for a part, or with "" let it go."""
        self._poses.pop(owner, None)
        if name:
            self._poses[owner] = name
        self._pose = next(reversed(self._poses.values()), "")

    def follow(self, enemy: Enemy) -> None:
        if enemy.is_dead:
            name = "death"
        elif enemy._held_for_:
            name = "hurt"
        elif self._pose:
            name = self._pose
        elif enemy._floor_ is None and not enemy._floats_:
            name = "jump" if enemy.vy < 0 else "fall"
        elif not enemy.vx:
            name = "idle"
        else:
            name = "run" if abs(enemy.vx) > enemy._figures_.walk_speed * 1.5 else "walk"
        if name != self.shown:
            self._show(enemy, name)

    def _show(self, enemy: Enemy, name: str) -> None:
        self.shown = name
        for sprite in self.sprites:
            names = name, _STAND_INS.get(name, "idle"), "idle"
            if found := next((each for each in names if _has(sprite, each)), None):
                sprite.play(found)
        if not self.sprites:
            enemy._restyle_()


def _has(sprite: AnimatedSprite2D, name: str) -> bool:
    return sprite.sprite_frames is not None and sprite.sprite_frames.has_animation(name)


def own_nodes(node: Node) -> Iterator[Any]:
    """The descendants, less other bodies and shots and whatever is below those."""
    for child in node._children_:
        if not isinstance(child, PhysicsBody2D | Projectile):
            yield child
            if child._children_:
                yield from own_nodes(child)


def boxes_of(enemy: Enemy) -> list[CombatBox]:
    return [node for node in own_nodes(enemy) if isinstance(node, CombatBox)]


def mirror(enemy: Enemy) -> None:
    """Move the parts, boxes and pictures to the other side. Labels and bars stay readable."""
    for node in own_nodes(enemy):
        is_picture = hasattr(node, "flip_h") and hasattr(node, "offset")
        if is_picture:
            node.flip_h = not node.flip_h
            if node.offset.x:
                node.offset *= (-1, 1)
        if is_picture or isinstance(node, EnemyPart | CombatBox | Marker2D) or type(node) is Node2D:
            if node._x_:
                node.teleport((-node._x_, node._y_))
    enemy._restyle_()


def plain_blocks(shape: Shape, facing: int, animation: str) -> Sequence[Quad]:
    box = shape.get_rect()
    x = box.get_center().x + facing * box.width / 6
    eyes = (Quad.solid(Rect2(x + side, box.y + 3, 2, 2), _EYE) for side in (-3, 1))
    return (*block_quads(shape, _TINTS.get(animation, _BODY)), *eyes)
