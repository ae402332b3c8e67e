"""How a moving platform carries the characters on it and pushes those in its way.

It happens when the platform's move is first noticed, so the order in the tree makes no difference.
"""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Any

from framework.core.transform import Transform2D
from framework.core.vector import Vec2
from framework.physics.collider import Collider
from framework.physics.mover import TOUCH, Mover
from framework.physics.sweeper import Sweeper

if TYPE_CHECKING:
    from framework.physics.member import Member
    from framework.physics.world import World


def move_platform(world: World, platform: Member, before: Transform2D) -> None:
    """`platform` has gone from `before` to where it is."""
    now = platform.transform
    shift = now.origin - before.origin
    ghost = copy.copy(platform)
    ghost.set_form(platform.node._form_(), before)
    for character in _characters_near(world, platform, ghost):
        body, mover = character.node, character.node._mover_()
        if not mover.mask & platform.bits or (mover.skips and mover.skips(platform)):
            continue
        if platform.node in character.ancestors:
            continue  # it has moved with its parent already
        character.follow()
        here = Vec2(character.x, character.y)
        below = mover.sweep(*here, *(mover.up * -TOUCH), among=[ghost])
        if below and mover.is_floor(below) and _standing_on(body) in (None, platform):
            feet = here + mover.pieces[0].furthest(*-mover.up)
            turned = now[:4] != before[:4] and before.determinant()
            motion = now.xform(before.affine_inverse().xform(feet)) - feet if turned else shift
            body._floor_ = below._replace(collider=platform)
            _shove(character, motion, platform)
            if turned and (
                above := mover.sweep(
                    *(mover.up + (character.x, character.y)), *(mover.up * -2), among=[platform]
                )
            ):
                _shove(character, Vec2(above.x - character.x, above.y - character.y), platform)
        elif hit := mover.sweep(*here, *-shift, among=[ghost]):
            motion = shift * (1 - hit.time)
            if mover.is_floor(hit):
                body._floor_ = hit._replace(collider=platform)
            _shove(
                character,
                motion if mover.is_floor(hit) else motion.project((hit.nx, hit.ny)),
                platform,
            )
        if inside := mover.overlapping(character.x, character.y):
            character.move_node_to(*mover.escape(character.x, character.y, inside))


def _standing_on(body: Any) -> Collider | None:
    return None if body._floor_ is None else body._floor_.collider


def _characters_near(world: World, *colliders: Collider) -> list[Any]:
    box = (
        min(each.x + each.left for each in colliders) - 1,
        min(each.y + each.top for each in colliders) - 1,
        max(each.x + each.right for each in colliders) + 1,
        max(each.y + each.bottom for each in colliders) + 1,
    )
    near = []
    for stratum in world.strata.values():
        if stratum.moved:
            world.catch_up(stratum)
        near += stratum.bodies_within(*box)
    return [each for each in near if hasattr(each.node, "_floor_")]


def _shove(character: Member, motion: Vec2, *movers: Collider) -> None:
    """Slide a character, and whoever stands on it, past the solids that are not moving it."""
    character.follow()
    riders = [
        other
        for other in _characters_near(character.world, character)
        if _standing_on(other.node) is character and other not in movers
    ]
    mover: Mover = character.node._mover_()
    ignored = {*movers, *riders, character}
    sweeper = Sweeper(
        character.world,
        mover.pieces,
        mover.mask,
        lambda other: other in ignored or bool(mover.skips and mover.skips(other)),
    )
    start = Vec2(character.x, character.y)
    slide = Mover.float_along(sweeper.sweep, *start, *motion, 1.0)
    if slide.wall is not None and mover.is_floor(slide.wall):
        character.node._floor_ = slide.wall
    character.node._note_trail_(character, *start, slide)
    character.move_node_to(slide.x, slide.y)
    character.follow()
    for rider in riders:
        _shove(rider, (slide.x, slide.y) - start, character, *movers)
