"""`CarriedItem`, which is whatever its components make it, and can be joined to others."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeVar

from framework.core.color import Color
from framework.core.node import Node
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.signal import Signal
from framework.core.vector import Pair, Vec2
from framework.graphics.animation.animated_sprite import AnimatedSprite2D
from framework.kit.checks import may_be
from framework.kit.feedback.effects import play_effect
from framework.kit.items.common import children_of, show_animation, wall_probe
from framework.kit.items.component import ItemComponent
from framework.kit.items.holding import Holding, is_in_hazard
from framework.kit.items.reach import Offer, Reachable
from framework.kit.players.traits import facing_of, is_playing
from framework.physics.collider import Collider
from framework.physics.queries import Probe
from framework.physics.shape import Shape

_C = TypeVar("_C", bound=Node)

_LAYER = 16
_HANDS = 3.0  # pixels between a holder's head and the item
_SET_DOWN_AHEAD = 4.0  # pixels; near enough to be on the plate that its holder stands on


class CarriedItem(Reachable):
    """A thing to carry. It presses plates, and comes back from a pit or a hazard."""

    picked_up = Signal(Node)  # with the player
    released = Signal(Node)  # put down, thrown or dropped, by that player
    attached = Signal(Node)  # with the item that has been joined to this one
    detached = Signal(Node)  # with the item that has been taken off it
    returned = Signal()  # from a pit or a hazard

    collision_layer = 1 << _LAYER - 1
    z_index = 6  # in front of players

    attached_to: NodePath | None = watched(None)  # another item, that it begins joined to

    facing = 1  # or -1 for left

    _reported_ = ("holder", "parts", "facing")
    _block_color_ = Color("#b08cd8")
    _base_: CarriedItem | None = None
    _above_: tuple[CarriedItem, ...] = ()
    _holder_: Any = None
    _home_ = _safe_place_ = Vec2.ZERO

    @staticmethod
    def held_by(player: Node) -> CarriedItem | None:
        """What a player carries; of a combination, its base."""
        return player.get_tree().service(Holding).items.get(player)

    @property
    def base(self) -> CarriedItem:
        """The lowest item of its combination, which moves them all; or else itself."""
        return self._base_ or self

    @property
    def parts(self) -> list[CarriedItem]:
        """All the items of its combination, from the base up."""
        return [self.base, *self.base._above_]

    @property
    def holder(self) -> Any:
        """The player who carries it, or None."""
        return self.base._holder_

    @property
    def _is_in_use_(self) -> bool:
        return self._holder_ is not None or self._base_ is not None

    def get_components(self, kind: type[_C]) -> list[_C]:
        """Those of a kind, in the whole combination."""
        return [each for part in self.parts for each in children_of(part, kind)]

    def pick_up(self, player: Node) -> bool:
        """Says whether it could: it has to be free, and the player alive and empty-handed."""
        if self.holder is not None or not is_playing(player) or self.held_by(player):
            return False
        self.get_tree().audio.play_event("item_take", self, optional=True)
        self.base._pass_to_(player)
        return True

    def put_down(self) -> None:
        """At its holder's feet."""
        if (holder := self.holder) is not None:
            self.base._set_down_by_(holder)
            self.base._pass_to_(None)

    def toss(self, velocity: Pair) -> None:
        """Send it flying, out of its holder's hands if it has one."""
        self.base._pass_to_(None, velocity)

    def attach(self, other: CarriedItem) -> None:
        """Join another item, and whatever is joined to that, on top of this one."""
        base, joining = self.base, other.parts
        if base in joining:
            raise ValueError(f"{other!r} is joined to {self!r} already")
        other.base._pass_to_(None)
        for part in joining:
            part._base_, part._above_, part.velocity = base, (), Vec2.ZERO
        base._above_ += tuple(joining)
        base._regroup_()
        base._arrange_(jump=True)
        for part in joining:
            base.attached.emit(part)

    def detach(self) -> None:
        """Take this item out of its combination. The rest stays with the holder."""
        if len(self.parts) > 1:
            holder, rest = self.holder, self._leave_combination_()
            if holder is not None and holder.is_inside_tree() and self.is_inside_tree():
                self._set_down_by_(holder)
            rest.detached.emit(self)

    def return_to_safety(self) -> None:
        """Go to where its holder last stood; or, if it was lost from there, to where it began."""
        base = self.base
        base._pass_to_(None)
        if not base.is_inside_tree():  # a listener has freed it
            return
        place, base._safe_place_ = base._safe_place_, base._home_
        base.global_position = base._probe_().free_place(*place)
        base._arrange_(jump=True)
        play_effect("raytree:effects.json#poof", base)
        for part in base.parts:
            part.returned.emit()

    def return_home(self) -> None:
        """Leave any combination, and go to where it began. It resets a puzzle."""
        self.detach()
        self._safe_place_ = self._home_
        self.return_to_safety()

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if self.shape is None:
            yield "shape is null, but an item needs one to lie on the ground"
        other = self.get_node_or_null(self.attached_to) if self.attached_to else None
        if other is self:
            yield "attached_to names this very item"
        elif other is not None and not may_be(other, CarriedItem):
            yield f'attached_to: "{other.name}" is a {type(other).__name__}, not a CarriedItem'

    def _ready_(self) -> None:
        self._home_ = self._safe_place_ = self.global_position
        if self.attached_to:
            self.call_deferred(self._attach_at_first_)

    def _attach_at_first_(self) -> None:
        other = self.get_node(self.attached_to or ".", CarriedItem)
        if other not in self.parts:
            other.attach(self)

    def _exit_(self) -> None:
        if len(self.parts) == 1:
            self._pass_to_(None)
        else:
            self._leave_combination_()

    def _leave_combination_(self) -> CarriedItem:
        """Returns the base of what is left, which stays with the holder."""
        old, holder = self.base, self.holder
        rest, *above = (part for part in self.parts if part is not self)
        for part in above:
            part._base_ = rest
        rest._base_, rest._above_, rest._holder_ = None, tuple(above), holder
        self._base_, self._above_, self._holder_ = None, (), None
        if holder is not None and rest is not old:
            self.get_tree().service(Holding).end(holder)
            self.get_tree().service(Holding).begin(holder, rest)
        for base in (self, rest):
            base._safe_place_ = old._safe_place_
            base._regroup_()
        if holder is not None:
            self.released.emit(holder)
        return rest

    def _pass_to_(self, holder: Any, velocity: Pair = Vec2.ZERO) -> None:
        self.velocity = velocity
        if (old := self._holder_) is holder:
            return
        holding = self.get_tree().service(Holding)
        if old is not None:
            holding.end(old)
        self._holder_ = holder
        self._regroup_()
        if holder is not None:
            holding.begin(holder, self)
            self._arrange_(jump=True)
        for part in self.parts:
            (part.released if holder is None else part.picked_up).emit(holder or old)

    def _regroup_(self) -> None:
        for part in self.parts:
            part._floor_, part._fallen_ = None, 0.0
            part._reform_()
        for component in self.get_components(ItemComponent):
            component._serve_(self._holder_ if component.is_inside_tree() else None)

    def _form_(self) -> Shape | None:
        return None if self._is_in_use_ else super()._form_()

    def _passes_through_(self, other: Collider) -> bool:
        is_own = isinstance(other.node, ItemComponent) and other.node.item.base is self.base
        return is_own or super()._passes_through_(other)

    def _probe_(self) -> Probe:
        probe = wall_probe(self, self.collision_mask, self.shape)
        probe.skips = self._passes_through_
        return probe

    def _slide_out_(self, start: Vec2, motion: Pair) -> None:
        """Go to the end of a move from somewhere that is clear, or as near as walls allow."""
        probe = self._probe_()
        start = Vec2(*probe.free_place(*start))
        hit = probe._sweep_(*start, motion[0], motion[1])
        self.global_position = start + motion if hit is None else (hit.x, hit.y)

    def _set_down_by_(self, holder: Any) -> None:
        drop = _bounds(holder).end.y - _bounds(self).end.y
        self._slide_out_(holder.global_position, (facing_of(holder) * _SET_DOWN_AHEAD, 0.0))
        self._slide_out_(self.global_position, (0.0, drop))
        self._stack_on_(None, jump=True)
        self.get_tree().audio.play_event("item_drop", self, optional=True)

    def _arrange_(self, jump: bool = False) -> None:
        """Stack the parts on the holder's head, or on the base."""
        if self._holder_ is not None and getattr(self._holder_, "may_turn", True):
            self.facing = facing_of(self._holder_)
        self._stack_on_(self._holder_, jump)

    def _stack_on_(self, below: Any, jump: bool) -> None:
        for part in self.parts:
            if below is not None:
                rise = _bounds(below).y - _bounds(part).end.y - _HANDS * (part is self)
                part._slide_out_(below.global_position, (0.0, rise))
            part.facing, below = self.facing, part
            if jump:
                part.reset_physics_interpolation()

    def _physics_update_(self, dt: float) -> None:
        if self._is_in_use_:
            return
        if self._fall_(dt) or (
            is_in_hazard(self) and self.global_position.distance_to(self._home_) > 1
        ):
            self.return_to_safety()

    def _fall_figures_(self) -> tuple[float, float]:
        fall_speed = self.fall_speed
        for component in self.get_components(ItemComponent):
            fall_speed = component._limit_fall_(fall_speed)
        return fall_speed, min(part.bounce for part in self.parts)

    def _update_(self, dt: float) -> None:
        if self._above_ and self._holder_ is None:
            self._arrange_()
        names = []
        for child in self._children_:
            if isinstance(child, AnimatedSprite2D):
                child.flip_h = self.facing < 0
            elif isinstance(child, ItemComponent) and (wish := child._animation_()):
                names.append(wish)
        base = self._base_ or self
        if base.vx and base._holder_ is None:
            names.append("flying")
        show_animation(self, *names, "idle")

    def _offer_(self, player: Node) -> Offer | None:
        offers = (each._offer_(player) for each in self.get_components(ItemComponent))
        return None if self._is_in_use_ else next(filter(None, offers), None)

    def _take_offer_(self, player: Node) -> None:
        offering = (each for each in self.get_components(ItemComponent) if each._offer_(player))
        next(offering)._take_offer_(player)


def _bounds(body: Any) -> Rect2:
    return Rect2() if body.shape is None else body.shape.get_rect()
