"""`Chooser`: which activity the buttons begin, and when."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.core.timer import TIME_SLACK
from framework.kit.players.activities import Charge, Defend, Gesture, Strike, raise_hand
from framework.kit.players.buttons import Buttons
from framework.kit.states import State

if TYPE_CHECKING:
    from framework.kit.players.player import PlatformerPlayer

_HANDS_FULL = ("dash", "dodge", "grapple", "wall_slide")


def _wants_to_begin(child: Any) -> bool:
    return isinstance(child, State) and hasattr(child, "should_enter") and child.should_enter()


class Chooser:
    """Keeps a press of attack until it can be used, and the place in the combo."""

    def __init__(self, player: PlatformerPlayer) -> None:
        self.player = player
        self._aim: int | None = None  # of the press that waits
        self._waits = 0.0
        self._place = 0
        self._combo_left = 0.0
        self._held_on = False  # since the press that began the last attack

    def step(self, buttons: Buttons, dt: float) -> None:
        """Move the player's activity on by a tick, and begin the next one if it is free."""
        player = self.player
        self._note_presses(buttons, dt)
        if (activity := player._activity_) is not None:
            activity.elapsed += dt
            if activity.elapsed + TIME_SLACK >= activity.seconds:
                activity.finish()
            else:
                activity.step(buttons)
        activity = player._activity_
        is_free = activity is None or isinstance(activity, Gesture | Defend)
        if not is_free or player._tree_ is None:
            return
        if state := next(filter(_wants_to_begin, player._children_), None):
            player.change_to(state.name)
        elif player._state_.moves.name not in _HANDS_FULL:
            self._begin(buttons)

    def _note_presses(self, buttons: Buttons, dt: float) -> None:
        player, attacks = self.player, self.player.attacks
        activity, move = player._activity_, player._state_.moves.name
        if isinstance(activity, Strike):
            self._combo_left = attacks.combo_time + dt
        else:
            self._waits -= dt
            self._combo_left -= dt
        if self._combo_left <= TIME_SLACK or move == "wall_slide":
            self._place, self._held_on = 0, False
        if "attack" in buttons.pressed:
            self._aim, self._waits = buttons.pressed["attack"], attacks.buffer_time + dt
        if self._waits <= TIME_SLACK or move == "wall_slide":
            self._aim = None
        self._held_on &= buttons.attack_held
        if (self._aim is not None or self._held_on) and not player.may_attack:
            self._aim, self._held_on = None, False

    def _begin(self, buttons: Buttons) -> None:
        player = self.player
        if self._aim is not None or self._held_on:
            aim, self._aim, self._held_on = self._aim, None, False
            if aim is not None and (strike := self._strike(aim)):
                self._held_on = buttons.attack_held
                player._turn_(buttons.controls.move)
                player._do_(strike)
            elif player.can_charge and buttons.attack_held:
                player._do_(Charge(player, "charge"))
        elif buttons.defend_held and player.can_defend:
            if not isinstance(player._activity_, Defend):
                player._do_(Defend(player, "defend"))
        elif "interact" in buttons.pressed and player.can_high_five and player.is_on_floor():
            raise_hand(player)

    def _strike(self, aim: int) -> Strike | None:
        player, attacks = self.player, self.player.attacks
        place, self._place = self._place, 0
        if aim < 0 and player.can_attack_up:
            return Strike(player, "attack_up", attacks.up)
        if aim > 0 and player.can_attack_knockback:
            return Strike(player, "attack_knockback", attacks.knockback)
        if not (player.can_attack and attacks.combo):
            return None
        place %= len(attacks.combo)
        self._place = place + 1
        return Strike(player, f"attack_{place + 1}", attacks.combo[place])
