"""What a player can be busy with, on top of moving. It has one activity at a time, or none."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from framework.core.timer import TIME_SLACK
from framework.core.vector import Vec2
from framework.kit.players.attacks import PlayerAttack
from framework.kit.players.buttons import Buttons
from framework.kit.players.running import PlayerAbilities, PlayerControls

if TYPE_CHECKING:
    from framework.kit.players.player import PlatformerPlayer
    from framework.kit.states import State

_STILL = PlayerControls()
_HIGH_FIVE_REACH = Vec2(28, 6)
_HIGH_FIVE_TIME, _CLAP_AT, _OFFER_TIME = 0.5, 0.17, 2.0

Limited = tuple[PlayerControls, PlayerAbilities]


class Activity:
    """Takes the controls away for some seconds."""

    yields = False  # whether a dash, dodge or grapple cuts it short

    def __init__(self, player: PlatformerPlayer, name: str, seconds: float = math.inf) -> None:
        self.player, self.name, self.seconds, self.elapsed = player, name, seconds, 0.0

    def begin(self) -> None:
        """It has become the player's activity."""
        self.player._show_state_()

    def end(self) -> None:
        """It has been replaced, at whatever point."""

    def step(self, buttons: Buttons) -> None:
        """Before each move, except in the tick in which it is over."""

    def finish(self) -> None:
        """Its time is up."""
        self.player._do_(None)

    def limit(self, controls: PlayerControls, can: PlayerAbilities) -> Limited:
        return _STILL, can._replace(may_move=False, may_turn=False)


class Gesture(Activity):
    """Is only seen: the player moves as usual, and can begin anything else."""

    yields = True

    def limit(self, controls: PlayerControls, can: PlayerAbilities) -> Limited:
        return controls, can


class Hurt(Activity):
    def limit(self, controls: PlayerControls, can: PlayerAbilities) -> Limited:
        # The controls still go through, so that a press near the end is buffered.
        return controls, can._replace(may_move=False, may_jump=False, skidding=True)


class Death(Activity):
    def finish(self) -> None:
        self.player.respawn()

    def limit(self, controls: PlayerControls, can: PlayerAbilities) -> Limited:
        return _STILL, can._replace(may_move=False, may_jump=False, skidding=True)


class Strike(Activity):
    """One attack. Its hit box is a child of the player, which is made when first needed."""

    yields = True

    def __init__(self, player: PlatformerPlayer, name: str, attack: PlayerAttack) -> None:
        super().__init__(player, name, attack.duration)
        self.attack = attack
        self.box: Any = None

    def begin(self) -> None:
        super().begin()
        self.player.ability_used.emit(self.name)

    def step(self, buttons: Buttons) -> None:
        late = self.elapsed - self.attack.strike_at + TIME_SLACK
        if late >= 0 and self.box is None:
            self._strike()
        elif late >= self.attack.strike_time:
            self.end()

    def _strike(self) -> None:
        player, attack, side = self.player, self.attack, self.player.facing
        box = self.box = player.get_hit_box(self.name)
        box.shape, box.scale = attack.shape, Vec2(side, 1)
        box.teleport(attack.offset * (side, 1))
        damage = attack.damage * player.get_figures().attack_power
        box.damage, box.hit_stop = math.ceil(round(damage, 6)), attack.hit_stop
        box.knockback, box.team, box.enabled = attack.knockback, player.team, True
        if attack.lunge and player.is_on_floor() and player.may_move:
            player.vx = side * max(player.vx * side, attack.lunge)

    def end(self) -> None:
        if self.box is not None and not self.box._freed_:
            self.box.enabled = False

    def limit(self, controls: PlayerControls, can: PlayerAbilities) -> Limited:
        return controls, can._replace(
            may_turn=False, wall_slide=False, wall_jump=False, skidding=True
        )


class Charge(Activity):
    yields = True
    is_full = False

    def step(self, buttons: Buttons) -> None:
        player = self.player
        may_charge = player.can_charge and player.may_attack
        if not (buttons.attack_held and may_charge):
            strikes = self.is_full and may_charge
            player._do_(
                Strike(player, "attack_charged", player.attacks.charged) if strikes else None
            )
        elif not self.is_full and self.elapsed + TIME_SLACK >= player.attacks.charge_time:
            self.is_full = True
            player.charged.emit()

    def limit(self, controls: PlayerControls, can: PlayerAbilities) -> Limited:
        pace = self.player.attacks.charge_pace if self.player.is_on_floor() else 1.0
        return controls._replace(move=controls.move * pace), can._replace(
            sprint=False, wall_slide=False, wall_jump=False
        )


class Defend(Activity):
    yields = True

    def step(self, buttons: Buttons) -> None:
        player = self.player
        if not (buttons.defend_held and player.can_defend):
            player._do_(None)
        else:
            player._turn_(buttons.controls.move)

    def limit(self, controls: PlayerControls, can: PlayerAbilities) -> Limited:
        return controls, can._replace(may_jump=False, wall_slide=False, sprint=False, skidding=True)


class Offer(Gesture):
    """A raised hand, which waits for another player's."""

    def step(self, buttons: Buttons) -> None:
        if buttons.controls.move or not self.player.is_on_floor():
            self.player._do_(None)


class HighFive(Activity):
    def __init__(self, player: PlatformerPlayer, partner: PlatformerPlayer) -> None:
        super().__init__(player, "high_five", _HIGH_FIVE_TIME)
        self.partner, self.has_clapped = partner, False

    def step(self, buttons: Buttons) -> None:
        if self.has_clapped:
            return
        if not (self.partner.is_inside_tree() and self.partner.state == self.name):
            self.player._do_(None)
        elif self.elapsed >= _CLAP_AT:
            self.has_clapped = True
            self.player.high_fived.emit(self.partner)


def raise_hand(player: PlatformerPlayer) -> None:
    """Offer a high five to a player nearby, or take up their offer."""
    near = [
        other
        for other in player.get_tree().get_nodes_in_group("player")
        if other is not player and getattr(other, "can_high_five", False) and not other.is_dead
        if (gap := (other.global_position - player.global_position).abs()).x <= _HIGH_FIVE_REACH.x
        and gap.y <= _HIGH_FIVE_REACH.y
    ]
    if not near:
        return
    partner = next((other for other in near if isinstance(other._activity_, Offer)), None)
    side = (partner or near[0]).global_position.x - player.global_position.x or player.facing
    player._turn_(side)
    if partner is None:
        player._do_(Offer(player, "offer", _OFFER_TIME))
    else:
        partner._turn_(-side)
        partner._do_(HighFive(partner, player))
        player._do_(HighFive(player, partner))


class OwnState(Activity):
    """A `State` child is current. The player falls and collides, and the state does the rest."""

    def __init__(self, player: PlatformerPlayer, state: State) -> None:
        super().__init__(player, state.name)
        self.state = state

    def begin(self) -> None:
        player = self.player
        player._stop_moves_()
        player.previous_state, player._shown_state_ = player.state, self.name
        player._wanted_ = self.state
        player._enter_wanted_()

    def end(self) -> None:
        if self.state.is_current:
            self.player._leave_()

    def step(self, buttons: Buttons) -> None:
        if not self.state.is_current:  # it has been removed
            self.player._do_(None)

    def limit(self, controls: PlayerControls, can: PlayerAbilities) -> Limited:
        if getattr(self.state, "keeps_controls", False):
            return controls, can
        return super().limit(controls, can)
