"""What a `CarriedItem` can do: each of these is a child of one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

from framework.core.bounds import Count, Limit, NotNegative, Positive
from framework.core.node import Node
from framework.core.properties import watched
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.input.bindings import action_problems
from framework.input.events import InputEvent
from framework.input.input_map import placeholder_problems
from framework.kit.combat.boxes import HitBox
from framework.kit.items.carried import CarriedItem
from framework.kit.items.common import factor_problems
from framework.kit.items.component import ItemComponent
from framework.kit.items.holding import areas_around
from framework.kit.items.reach import Offer
from framework.kit.players.traits import facing_of
from framework.kit.wiring.activators import Lever
from framework.kit.wiring.switchable import Switchable
from framework.physics.shape import Shape

_LAST_IN_LINE = -100  # the priority of putting down, so that talking and the like come first
_HARMLESS_SPEED = 60.0  # pixels a second
_THROW_TIME = 0.2  # seconds
_HOLDER_SHARE = 0.5  # of a runner's speed, which a throw keeps


def _holds(player: Node, action: str) -> bool:
    return player.input.get_action_strength(action) > 0.5


class _Button(ItemComponent):
    action: str = "interact"  # the button that it takes over
    priority: int = 10  # of its claim on that; higher goes first

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from action_problems("action", self.action)


class Carryable(_Button):
    """Lets a player take the item, put it down, and join it to what they hold.

    With `move_down` held, the button takes the top item off a combination.
    """

    # The most items in a combination with this one; at 1 it joins nothing.
    most_parts: Annotated[int, Limit(ge=1, le=16)] = 4
    take_prompt: str = "[{interact}] Take"  # shown in range of an empty-handed player
    join_prompt: str = "[{interact}] Join"  # and in range of one who carries something

    def picked_up(self, holder: Any) -> None:
        self.claim(self.action, self._put_down_, _LAST_IN_LINE)

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        for key in ("take_prompt", "join_prompt"):
            yield from placeholder_problems(key, getattr(self, key))

    def _passes_on_(self, event: InputEvent) -> bool:
        is_at_lever = any(isinstance(each, Lever) for each in areas_around(self.holder))
        return is_at_lever and not _holds(self.holder, "move_down")

    def _put_down_(self, event: InputEvent) -> None:
        if _holds(self.holder, "move_down") and len(parts := self.item.parts) > 1:
            parts[-1].detach()
        else:
            self.item.put_down()

    def _offer_(self, player: Node) -> Offer | None:
        if (held := CarriedItem.held_by(player)) is None:
            return Offer(self.action, self.priority, self.take_prompt)
        limits = (*held.get_components(Carryable), *self.item.get_components(Carryable))
        fits = len(held.parts) + len(self.item.parts) <= min(each.most_parts for each in limits)
        return Offer(self.action, self.priority, self.join_prompt) if fits else None

    def _take_offer_(self, player: Node) -> None:
        item, held = self.item, CarriedItem.held_by(player)
        if held is None:
            if _holds(player, "move_down"):
                item = item.parts[-1]
                item.detach()
            if item.is_inside_tree():
                item.pick_up(player)
        elif not _holds(player, "move_down"):
            self.get_tree().audio.play_event("item_join", item, optional=True)
            held.attach(item)
        elif len(held.parts) > 1:
            held.parts[-1].detach()
        else:
            held.put_down()


class Throwable(_Button):
    """Lets the holder throw the item ahead; or straight up, with `move_up` held."""

    thrown = Signal(Node)  # with the player

    action = "attack"

    speed: Vec2 = watched(Vec2(220.0, -130.0))  # of a throw to the right
    damage: Count = 1  # to an enemy or barrel in its way

    _hit_box_: HitBox | None = None

    def picked_up(self, holder: Any) -> None:
        self.claim(self.action, lambda event: self.throw(), self.priority)

    def throw(self) -> None:
        if (holder := self.holder) is None:
            return
        velocity, weights = self.speed * (facing_of(holder), 1), self.item.get_components(Weight)
        if _holds(holder, "move_up"):
            velocity = Vec2.UP * velocity.length() * 1.2
        for weight in weights:
            velocity *= weight.throw_factor
        self._arm_(self.damage + sum(weight.damage for weight in weights))
        self.get_tree().audio.play_event("item_throw", self.item, optional=True)
        if hasattr(holder, "strike_pose"):
            holder.strike_pose(_THROW_TIME, "throw", holds=False)
        self.item.toss(velocity + (getattr(holder, "vx", 0.0) * _HOLDER_SHARE, 0.0))
        self.thrown.emit(holder)

    def _arm_(self, damage: int) -> None:
        self._disarm_()
        if damage and (shape := self.item.base.shape) is not None:
            size = shape.get_rect().grow(2).size  # so that it reaches what stops it
            self._hit_box_ = HitBox("Thrown", team="player", damage=damage, shape=Shape.rect(*size))
            self.item.base.add_child(self._hit_box_, force_readable_name=True)

    def _disarm_(self) -> None:
        if self._hit_box_ is not None:
            self._hit_box_.queue_free()
            self._hit_box_ = None

    def _update_(self, dt: float) -> None:
        base = self.item.base
        if self._hit_box_ is not None and dt:
            has_landed = base.is_on_floor() and base.velocity.length() < _HARMLESS_SPEED
            if has_landed or base.holder is not None or self._hit_box_.get_parent() is not base:
                self._disarm_()

    def _exit_(self) -> None:
        self._disarm_()


class _Modifier(ItemComponent):
    factors: dict[str, NotNegative] = {}  # on the holder's figures

    def picked_up(self, holder: Any) -> None:
        if hasattr(holder, "modify_figures"):
            holder.modify_figures(self, self.factors)

    def let_go(self, holder: Any) -> None:
        if hasattr(holder, "modify_figures"):
            holder.unmodify_figures(self)

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from factor_problems("factors", self.factors)


class Weight(_Modifier):
    """Weighs the holder down, makes a throw short and hard, and holds a `PlatformArm` out."""

    factors = {"run_speed": 0.6, "dash_speed": 0.2, "dash_end_speed": 0.2}

    damage: Count = 5  # added to a throw's
    throw_factor: NotNegative = 0.7  # on a throw's speed


class Glide(_Modifier):
    """Slows the holder's fall, unless they hold `move_down`. The item drifts down too."""

    factors = {"fall_speed": 0.15}

    fall_speed: Positive = 40.0  # of the item by itself

    def _limit_fall_(self, fall_speed: float) -> float:
        return min(fall_speed, self.fall_speed)

    def _animation_(self) -> str:
        return "gliding" if getattr(self.holder or self.item.base, "vy", 0.0) > 0 else ""


class NoJumping(ItemComponent):
    """Keeps the holder from jumping."""

    def picked_up(self, holder: Any) -> None:
        if hasattr(holder, "may_jump"):
            holder.may_jump.deny(self)

    def let_go(self, holder: Any) -> None:
        if hasattr(holder, "may_jump"):
            holder.may_jump.undo(self)


class Activatable(_Button, Switchable):
    """Lets the holder switch the item's `Shine` or `PlatformArm`. A door can listen to it too."""

    action = "dash"

    momentary: bool = False  # whether it is on only while the button is held

    def picked_up(self, holder: Any) -> None:
        self.claim(self.action, self._press_, self.priority, self._release_)

    def let_go(self, holder: Any) -> None:
        if self.momentary:
            self.deactivate()

    def _on_this_button_(self) -> list[Activatable]:
        return [
            each for each in self.item.get_components(Activatable) if each.action == self.action
        ]

    def _press_(self, event: InputEvent) -> None:
        together = self._on_this_button_()
        turn_on = not all(each.active for each in together if not each.momentary)
        for each in together:
            each.active = turn_on or each.momentary
        self.get_tree().audio.play_event("item_use", self, optional=True)

    def _release_(self, event: InputEvent) -> None:
        for each in self._on_this_button_():
            if each.momentary:
                each.deactivate()

    def _animation_(self) -> str:
        return "active" if self.active else ""


def is_switched_on(item: CarriedItem) -> bool:
    """An item with no `Activatable` of its own is always on."""
    return all(each.active for each in item._children_ if isinstance(each, Activatable))
