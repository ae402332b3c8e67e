"""`Corruption`, a meter that stands in place of `Health`, and what feeds it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from framework.core.bounds import Count, NotNegative, Positive
from framework.core.errors import nearest
from framework.core.node2d import Node2D
from framework.core.scalars import clamp
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK
from framework.kit.combat.vitals import Vitals, whole_number
from framework.kit.feedback.effects import place_of
from framework.kit.players.body import PlayerBody
from framework.kit.players.figures import checked_factors

_SOURCES = "corruption_sources"
_ABILITIES = ("wall_jump", "dash", "dodge", "grapple", "attack_1")


class CorruptionSource(Node2D):
    """Raises the `Corruption` of whoever is near. Make it the child of a pursuer."""

    range: Positive = 48.0  # pixels
    rate: NotNegative = 6.0  # points a second
    enabled: bool = True  # whether it corrupts

    def set_enabled(self, enabled: bool) -> None:
        """For connections, which call methods."""
        self.enabled = bool(enabled)

    def _enter_(self) -> None:
        self.add_to_group(_SOURCES)


class Corruption(Vitals):
    """A meter that rises from 0. While it is full, its player is weak and the next hit kills."""

    filled = Signal()  # it has reached `maximum`
    recovered = Signal()  # it is no longer full

    invulnerable_time = 1.0
    ability_cost: Count = 2  # for each ability that the player uses
    ability_costs: dict[str, Count] = {}  # for particular ones instead, by name
    quiet_time: NotNegative = 3.0  # seconds without a rise, after which it drains
    drain_rate: NotNegative = 5.0  # points a second
    full_time: Positive = 6.0  # seconds for which it stays full, before it empties
    # Factors on the player's figures while it is full.
    weakness: dict[str, NotNegative] = {
        "run_speed": 0.7,
        "dash_speed": 0.7,
        "dodge_time": 0.7,
        "attack_power": 0.5,
    }

    is_full = False

    _reported_ = (*Vitals._reported_, "is_full")
    _rank_ = 1
    _since_rise_ = 0.0
    _fraction_ = 0.0  # of a point, which has been gained or, if negative, drained

    def corrupt(self, amount: int) -> None:
        """Raise it without a hit. That never kills."""
        if whole_number(amount, 0, "corruption") and not (self.is_dead or self.is_full):
            self._since_rise_ = 0.0
            self._store_(min(self.value + int(amount), self.maximum))

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if isinstance(body := self._parent_, PlayerBody):
            try:
                checked_factors(body.figures, self.weakness)
            except ValueError as error:
                yield f"weakness: {error}"
        for name in self.ability_costs:
            is_known = name in _ABILITIES or name.startswith("attack_")
            if not is_known and (match := nearest(name, _ABILITIES)):  # or else a script's own
                yield f'ability_costs["{name}"] names no ability; did you mean "{match}"?'

    def _best_(self) -> int:
        return 0

    def _after_damage_(self, amount: int) -> tuple[int, int, bool]:
        self._since_rise_ = 0.0
        return amount, min(self.value + amount, self.maximum), self.is_full

    def _assign_(self, value: int) -> None:
        self._since_rise_ = 0.0
        self._store_(value)

    def _store_(self, value: int) -> None:
        was_full, self.is_full = self.is_full, value >= self.maximum
        if flipped := was_full != self.is_full:
            self._since_rise_ = self._fraction_ = 0.0
            self._weaken_(self.is_full)
        super()._store_(value)
        if flipped and was_full != self.is_full and not self.is_dead:
            (self.recovered if was_full else self.filled).emit()

    def _weaken_(self, weak: bool) -> None:
        body: Any = self._parent_
        if hasattr(body, "modify_figures"):
            if weak:
                body.modify_figures(self, self.weakness)
            else:
                body.unmodify_figures(self)

    def _ability_used_(self, name: str) -> None:
        self.corrupt(self.ability_costs.get(name, self.ability_cost))

    def _enter_(self) -> None:
        if (used := getattr(self._parent_, "ability_used", None)) is not None:
            used.connect(self._ability_used_)
        if self.is_full:
            self._weaken_(True)

    def _ready_(self) -> None:
        self._store_(self.value)

    def _exit_(self) -> None:
        used = getattr(self._parent_, "ability_used", None)
        if used is not None and used.is_connected(self._ability_used_):
            used.disconnect(self._ability_used_)
        if self.is_full:
            self._weaken_(False)

    def _physics_update_(self, dt: float) -> None:
        if self.is_dead:
            return
        self._since_rise_ += dt
        if self.is_full:
            if self._since_rise_ >= self.full_time - TIME_SLACK:
                self._store_(0)
        elif rate := self._exposure_():
            self._since_rise_ = 0.0
            self._creep_(rate * dt)
        elif self.value and self._since_rise_ > self.quiet_time + TIME_SLACK:
            self._creep_(-self.drain_rate * dt)

    def _exposure_(self) -> float:
        sources: list[CorruptionSource] = self.get_tree().get_nodes_in_group(_SOURCES)
        if not (sources and self.may_be_hurt):
            return 0.0
        place = place_of(self)
        near = (each for each in sources if each.global_position.distance_to(place) <= each.range)
        return sum(each.rate for each in near if each.enabled and each.can_process())

    def _creep_(self, change: float) -> None:
        self._fraction_ = change + (self._fraction_ if self._fraction_ * change > 0 else 0.0)
        if points := int(self._fraction_ * (1 + TIME_SLACK)):
            self._fraction_ -= points
            self._store_(clamp(self.value + points, 0, self.maximum))
