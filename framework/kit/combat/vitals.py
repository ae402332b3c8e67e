"""`Vitals`, what a body can lose, and its usual kind, `Health`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from framework.core.bounds import Count, Limit, NotNegative
from framework.core.clock import checked_seconds
from framework.core.multi_bool import MultiBool
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import export, watched
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK

if TYPE_CHECKING:
    _PointsOrWhole = int
else:  # a file may say null, but what is read back is always a number
    _PointsOrWhole = Count | None


def whole_number(amount: Any, least: int, what: str) -> int:
    if not (hasattr(amount, "__float__") and amount >= least and amount % 1 == 0):
        raise ValueError(f"{what} is a whole number, {least} or more, not {amount!r}")
    return int(amount)


class Vitals(Node):
    """The base of `Health` and `Corruption`. It is the child of the body that it belongs to."""

    damaged = Signal(int)  # with how much it took, also for the blow that kills
    healed = Signal(int)  # with how much it got back
    died = Signal()  # once, until it is revived
    revived = Signal()  # after a death, by `revive` or by setting `value`
    value_changed = Signal(int)  # with the value, and at the start; connect a bar's `set_value`
    maximum_changed = Signal(int)  # likewise

    maximum: Annotated[int, Limit(ge=1)] = watched(30, "_resize_")  # the most that `value` can be
    invulnerable_time: NotNegative = 0.0  # seconds after each hit in which nothing hurts
    blinks: bool = True  # whether the body blinks meanwhile
    free_on_death: bool = False  # whether the body then goes, back to its pool if it has one

    is_dead = False

    _reported_: ClassVar[tuple[str, ...]] = ("is_dead", "is_vulnerable")
    _rank_: ClassVar[int] = 0  # the highest among siblings is the one that counts
    _value_: int | None = None
    _safe_for_ = 0.0

    @staticmethod
    def of(body: Node | None) -> Vitals | None:
        """A node's `Corruption` child, which stands in place of any `Health`; or else that."""
        found = None
        for child in () if body is None else body._children_:
            if isinstance(child, Vitals) and (found is None or child._rank_ > found._rank_):
                found = child
        return found

    @property
    @export(None)
    def value(self) -> _PointsOrWhole:
        """What it stands at. With null, it starts whole."""
        return self._best_() if self._value_ is None else self._value_

    @value.setter
    def value(self, value: int | None) -> None:
        value = None if value is None else whole_number(value, 0, "value")
        if self._wants_ready_:  # `maximum` may be set next
            self._value_ = value
        elif (value := self._best_() if value is None else min(value, self.maximum)) != self.value:
            was_dead, self.is_dead = self.is_dead, False
            self._assign_(value)
            if was_dead:
                self.revived.emit()

    @property
    def missing(self) -> int:
        """How much healing would make it whole."""
        return abs(self._best_() - self.value)

    @cached_property
    def may_be_hurt(self) -> MultiBool:
        """Deny it for a dodge or a shell."""
        return MultiBool()

    @property
    def is_vulnerable(self) -> bool:
        """Whether `damage` would do anything now."""
        return not (self.is_dead or self._safe_for_) and self.may_be_hurt.value

    def damage(self, amount: int) -> int:
        """Take damage, if it is vulnerable, and return how much was taken."""
        amount = whole_number(amount, 0, "damage")
        if not (amount and self.is_vulnerable):
            return 0
        self.make_invulnerable(self.invulnerable_time)
        taken, value, is_fatal = self._after_damage_(amount)
        self.is_dead = is_fatal  # at once, so that no listener can heal or kill it meanwhile
        self._store_(value)
        self.damaged.emit(taken)
        if is_fatal:
            self._die_()
        return taken

    def heal(self, amount: int) -> int:
        """Get back up to so much, unless it is dead, and return how much that was."""
        gain = min(whole_number(amount, 1, "healing"), 0 if self.is_dead else self.missing)
        if gain:
            self._store_(self.value + (gain if self.value < self._best_() else -gain))
            self.healed.emit(gain)
        return gain

    def kill(self) -> None:
        """Die now, vulnerable or not."""
        if not self.is_dead:
            self.is_dead = True
            self._store_(self.maximum - self._best_())
            self._die_()

    def revive(self) -> None:
        """Be alive and whole again."""
        was_dead, self.is_dead, self._safe_for_ = self.is_dead, False, 0.0
        self._store_(self._best_())
        if was_dead:
            self.revived.emit()

    def make_invulnerable(self, seconds: float) -> None:
        """Let nothing hurt for at least so long."""
        self._safe_for_ = max(self._safe_for_, checked_seconds(seconds, "invulnerable time"))
        if seconds and self.blinks and self._tree_ and isinstance(self._parent_, Node2D):
            from framework.kit.feedback.flashes import Flashes  # a plain player needs none

            Flashes.of(self).blink(self._parent_, lambda: self._tree_ and self._safe_for_)

    def problems(self) -> Iterator[str]:
        if self.value > self.maximum:
            yield f"value is {self.value}, which is more than maximum, {self.maximum}"
        if type(self) is Vitals:
            yield "Vitals is only a base; use Health or Corruption"
        first = Vitals.of(self._parent_)
        if first is not None and first is not self and first._rank_ == self._rank_:
            yield f'a body can have one {type(self).__name__}, and this one has "{first.name}" too'

    def _best_(self) -> int:
        """The value of a body that is whole."""
        return self.maximum

    def _after_damage_(self, amount: int) -> tuple[int, int, bool]:
        """How much is taken, the new value, and whether it kills."""
        taken = min(amount, self.value)
        return taken, self.value - taken, taken == self.value

    def _assign_(self, value: int) -> None:
        if value:
            self._store_(value)
        else:
            self.kill()

    def _store_(self, value: int) -> None:
        old, self._value_ = self.value, value
        if value != old:
            self.value_changed.emit(value)

    def _die_(self) -> None:
        self._safe_for_ = 0.0
        if self.is_dead:  # unless a listener has revived it
            self.died.emit()
        if self.is_dead and self.free_on_death and self._parent_ is not None:
            self._parent_.recycle()

    def _resize_(self) -> None:
        if not self._wants_ready_:
            self.maximum_changed.emit(self.maximum)
            self._store_(min(self.value, self.maximum))

    def _ready_(self) -> None:
        self._value_ = min(self.value, self.maximum)
        if self._signals_:
            self.maximum_changed.emit(self.maximum)
            self.value_changed.emit(self.value)

    def _physics_update_(self, dt: float) -> None:
        if self._safe_for_:
            self._safe_for_ = self._safe_for_ - dt if self._safe_for_ > dt + TIME_SLACK else 0.0


class Health(Vitals):
    """Hit points for its parent, which dies when they run out."""

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if not self.value:
            yield "value is 0, so it would start dead; use 1 or more"
