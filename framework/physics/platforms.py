"""How a moving platform carries the characters on it and pushes those in its way.

It happens when the platform's move is first noticed, so the order in the tree makes no difference.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core.transform import Transform2D
from framework.core.vector import Vec2
from framework.physics.collider import Collider, Hit
from framework.physics.geometry import EPSILON, Box
from framework.physics.mover import Mover, Slide
from framework.physics.rigid_member import SINKING
from framework.physics.space import CHARACTERS, EVERYTHING

if TYPE_CHECKING:
    from framework.physics.member import Member


def move_platform(
    platform: Member, before: Transform2D, old_frames: dict[Member, Transform2D]
) -> None:
    """`platform` has gone from `before` to where it is.

    `old_frames` has those that an ancestor moved at the same time, and where their parents were.
    """
    if before[:4] == platform.basis and _carry_in_the_open(platform, before, old_frames):
        return
    ghost = _ghost(platform, before)
    was, now = ghost.box(1), platform.box(1)
    both = min(was[0], now[0]), min(was[1], now[1]), max(was[2], now[2]), max(was[3], now[3])
    characters = _characters_moved_by(platform, both)
    # The one in front goes first, and makes room for the one behind.
    dx, dy = platform.x - ghost.x, platform.y - ghost.y
    characters.sort(
        key=lambda each: (_standing_on(each) is not platform, -each.x * dx - each.y * dy)
    )
    done: dict[Member, None] = {}
    for character in characters:
        mover = character.node._mover_()
        if character in done or not mover._collides_with_(platform):
            continue
        if platform.node not in character.ancestors:
            seen_from = ghost
            if (frame := old_frames.get(character)) is not None and frame.determinant():
                seen_from = _ghost(platform, character.frame @ frame.affine_inverse() @ before)
            _carry_or_push(character, mover, platform, seen_from, done)
            done[character] = None
    for character in done:  # any that had no room
        mover = character.node._mover_()
        if inside := mover._overlapping_(character.x, character.y):
            character.move_node_to(*mover._escape_(character.x, character.y, inside))


def _carry_in_the_open(
    platform: Member, before: Transform2D, old_frames: dict[Member, Transform2D]
) -> bool:
    """The shortcut for a level platform with at most one rider and nothing else near."""
    if old_frames or not platform.is_box:
        return False
    x, y = platform.x, platform.y
    dx, dy = x - before.ox, y - before.oy
    reach = abs(dx) + abs(dy) + 1
    _, _, _, bottom = around = platform.box(reach)
    if not (riders := _characters_moved_by(platform, around)):
        return True
    rider, mover = riders[0], riders[0].node._mover_()
    if len(riders) > 1 or _standing_on(rider) is not platform or not rider.is_box:
        return False
    u, v = rider.x + dx, rider.y + dy
    if not (
        mover.up == Vec2.UP
        and mover.grounded
        and mover._collides_with_(platform)
        and abs(v + rider.bottom - y - platform.top) < EPSILON
        and u + rider.right > x + platform.left + EPSILON
        and u + rider.left < x + platform.right - EPSILON
    ):
        return False
    box = u + rider.left - reach, v + rider.top - reach, u + rider.right + reach, bottom
    for other in platform.world._within_(EVERYTHING, *box):
        if other is not rider and other is not platform and any(other.pieces_within(*box)):
            return False
    if platform.world.overlaps is not None:
        rider.node._note_trail_(rider, rider.x, rider.y, Slide(u, v, dx, dy))
    rider.move_node_to(u, v)
    return True


def _characters_moved_by(platform: Member, box: Box) -> list[Any]:
    """Not one that holds the platform, or each would move the other on without end."""
    near = platform.world._within_(CHARACTERS, *box)
    return [each for each in near if each.node not in platform.ancestors]


def _ghost(platform: Member, transform: Transform2D) -> Collider:
    """The platform as it was."""
    ghost = Collider(one_way=platform.one_way)
    ghost.set_form(platform.node._form_(), transform)
    return ghost


def _carry_or_push(
    character: Member, mover: Mover, platform: Member, ghost: Collider, done: dict[Member, None]
) -> None:
    motion = Vec2(platform.x - ghost.x, platform.y - ghost.y)
    may_ride = _standing_on(character) in (None, platform)
    shove = shove_from(mover, character.x, character.y, ghost, motion, may_ride)
    if shove is None:
        return
    if shove.floor is not None:
        character.node._floor_ = shove.floor._replace(collider=platform)
    if shove.rides:
        carry(character, platform, ghost.transform, done)
    else:
        _shove(character, shove.motion, (platform,), done)


class Shove(NamedTuple):
    """What a moving solid does to a character."""

    motion: Vec2
    floor: Hit | None  # if it stands on the solid afterwards
    rides: bool  # whether it did before


def shove_from(
    mover: Mover, x: float, y: float, solid: Collider, motion: Vec2, may_ride: bool = True
) -> Shove | None:
    """For a character at (x, y), and a solid that is about to move. The solver asks this too."""
    if may_ride and (floor := mover._floor_on_(solid, x, y)):
        return Shove(motion, floor, True)
    if (hit := mover._sweep_(x, y, -motion.x, -motion.y, among=[solid])) is None:
        return None
    motion *= 1 - hit.time
    if mover._is_floor_(hit):
        return Shove(motion, hit, False)
    return Shove(motion.project((hit.nx, hit.ny)), None, False)


def carry(rider: Member, platform: Member, before: Transform2D, done: dict[Member, None]) -> None:
    """Move a rider as the place under its feet has moved."""
    mover, motion = rider.node._mover_(), Vec2(platform.x - before.ox, platform.y - before.oy)
    turned = math.dist(platform.basis, before[:4]) > EPSILON**2
    if turned:
        feet = Vec2(rider.x, rider.y) + mover.pieces[0].furthest(*-mover.up)
        motion = (platform.transform @ before.affine_inverse()).xform(feet) - feet
    _shove(rider, motion, (platform,), done)
    if turned or platform.yields:  # the surface may have tilted under it, so set it down again
        here, reach = Vec2(rider.x, rider.y), mover.up * 2
        if hit := mover._sweep_(*(here + reach), *(reach * -2), among=[platform]):
            _shove(rider, (hit.x, hit.y) - here, (platform,), done)


def _standing_on(character: Collider) -> Collider | None:
    floor: Hit | None = character.node._floor_
    return floor.collider if floor and floor.collider.node else None


def _shove(
    character: Member, motion: Vec2, under: tuple[Collider, ...], done: dict[Member, None]
) -> None:
    """Slide a character, and whoever stands on it, past all solids but those `under` it."""
    mover, x, y = character.node._mover_(), character.x, character.y
    near = _solids_near(character, motion, (character, *under), EVERYTHING)
    riders = [each for each in near if each.is_character and _standing_on(each) is character]
    passed = _with_stacks(riders, under)
    solids = [each for each in near if each.bits & mover.mask and each not in passed]
    slide = Mover._float_along_(partial(mover._sweep_, among=solids), x, y, *motion, 1.0)
    if slide.wall is not None and mover._is_floor_(slide.wall):
        character.node._floor_ = slide.wall
    character.node._note_trail_(character, x, y, slide)
    character.move_node_to(slide.x, slide.y)
    done[character] = None
    for rider in riders:
        _shove(rider, Vec2(slide.x - x, slide.y - y), (character, *under), done)


def share_without_crushing(platform: Member, motion: Vec2) -> float:
    """How much of a move a platform can make before someone in its way has no more room."""
    near: list[Any] = platform.world._within_(EVERYTHING, *platform.box(1, *motion))
    share = 1.0
    for character in (each for each in near if each.is_character or each.yields):
        if character.node in platform.ancestors:
            continue
        mover = character.node._mover_()
        if motion and mover._collides_with_(platform) and platform.node not in character.ancestors:
            # A rigid body is looked at from further off, as it may have sunk in a little.
            back = motion.normalized() * (2 * SINKING * character.yields)
            x, y = back + (character.x, character.y)
            if met := mover._sweep_(x, y, *(-motion - back * 2), [platform]):
                extra = back.length() / motion.length()
                free = met.time * (1 + 2 * extra) - extra * 1.25  # short of touching one
                share = min(share, max(free, 0.0) + _room_to_move(character, motion))
    return share


def _room_to_move(character: Member, motion: Vec2) -> float:
    """How much of a move a character and whoever stands on it can make together."""
    stack = _with_stacks([character], ())
    beyond = 1 + 2 * SINKING * character.yields / motion.length()  # such a body feels only depth
    way = motion * beyond
    hits = (
        each.node._mover_()._sweep_(each.x, each.y, *way, _solids_near(each, way, stack))
        for each in stack
    )
    return min((hit.time * beyond for hit in hits if hit), default=1.0)


def _solids_near(
    character: Member, motion: Vec2, passed: Sequence[Collider], mask: int | None = None
) -> list[Any]:
    box = character.box(motion.length() + 1)
    near = character.world._within_(mask or character.node._mover_().mask, *box)
    return [each for each in near if each not in passed]


def _with_stacks(characters: list[Member], under: Sequence[Collider]) -> list[Member]:
    """These characters, those that stand on them, and so on up."""
    stack = list(characters)
    for each in stack:
        stack.extend(_riders_of(each, [*under, *stack]))
    return stack


def _riders_of(character: Any, known: Sequence[Collider]) -> list[Member]:
    near = character.world._within_(CHARACTERS, *character.box(1))
    return [each for each in near if _standing_on(each) is character and each not in known]
