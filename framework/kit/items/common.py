"""What items share: their children, their sprites, and the walls around them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import TypeVar

from framework.core.node import Node
from framework.core.vector import Vec2
from framework.graphics.animation.animated_sprite import AnimatedSprite2D
from framework.kit.players.figures import PlayerFigures, checked_factors
from framework.physics.queries import Probe
from framework.physics.shape import Shape

_N = TypeVar("_N", bound=Node)


def children_of(node: Node, kind: type[_N]) -> list[_N]:
    return [child for child in node._children_ if isinstance(child, kind)]


def factor_problems(key: str, factors: Mapping[str, float]) -> Iterator[str]:
    for name, factor in factors.items():
        try:
            checked_factors(PlayerFigures(), {name: factor})
        except ValueError as error:
            yield f'{key}["{name}"]: {error}'


def show_animation(node: Node, *names: str) -> None:
    """Have a node's sprites play the first of these animations that they have."""
    for sprite in node._children_:
        if isinstance(sprite, AnimatedSprite2D) and (frames := sprite.sprite_frames) is not None:
            for name in names:
                if name in frames.animations:
                    sprite.play(name)
                    break


def wall_probe(near_node: Node, mask: int, shape: Shape | None = None) -> Probe:
    """A point or shape that solids stop, and characters do not."""
    probe = Probe(near_node, mask, (), shape)
    probe.skips = attrgetter("is_character")
    probe.space.settle()
    return probe


def is_in_sight(near_node: Node, mask: int, start: Vec2, end: Vec2) -> bool:
    """Whether no wall is between two points. Characters and one-way platforms are not walls."""
    probe = wall_probe(near_node, mask)
    probe.skips = lambda other: other.is_character or other.one_way
    return probe._sweep_(*start, *(end - start)) is None
