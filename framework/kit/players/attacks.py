"""The figures of the player's attacks."""

from __future__ import annotations

from collections.abc import Iterator

from framework.core.bounds import Count, NotNegative, Positive
from framework.core.resource import Resource
from framework.core.vector import Vec2
from framework.physics.shape import Shape


class PlayerAttack(Resource):
    """One attack, as it is when facing right. Facing left mirrors it."""

    damage: Count = 2  # before `attack_power`
    shape: Shape = Shape.rect(22, 18)  # of its hit box
    offset: Vec2 = Vec2(13, -1)  # of that, from the player's centre
    knockback: Vec2 = Vec2(60, -30)  # the velocity that it gives
    hit_stop: NotNegative = 0.03  # seconds for which a hit stops the world
    duration: Positive = 0.25  # seconds
    strike_at: NotNegative = 0.05  # when the hit box switches on
    strike_time: Positive = 0.1  # for how long
    lunge: NotNegative = 50.0  # the least forward speed as it strikes on the floor

    def problems(self) -> Iterator[str]:
        if self.strike_at >= self.duration:
            yield f"strike_at is {self.strike_at:g}, but the attack is over after {self.duration:g}"


class PlayerAttacks(Resource):
    """All of a player's attacks."""

    # The quick attacks, which are the states attack_1, attack_2 and so on.
    combo: list[PlayerAttack] = [
        PlayerAttack(),
        PlayerAttack(),
        PlayerAttack(shape=Shape.rect(24, 12), offset=(14, 0), lunge=70),
        PlayerAttack(
            damage=4,
            shape=Shape.rect(24, 24),
            offset=(13, -4),
            knockback=(170, -110),
            hit_stop=0.07,
            duration=0.33,
            lunge=100,
        ),
    ]
    # With `move_up`.
    up: PlayerAttack = PlayerAttack(
        damage=3, shape=Shape.rect(24, 22), offset=(3, -14), knockback=(20, -240), lunge=0
    )
    # With `move_down`.
    knockback: PlayerAttack = PlayerAttack(
        damage=1, knockback=(340, -120), hit_stop=0.07, duration=0.35, lunge=110
    )
    # On releasing `attack` after a full charge.
    charged: PlayerAttack = PlayerAttack(
        damage=10,
        shape=Shape.rect(32, 28),
        offset=(11, -4),
        knockback=(260, -170),
        hit_stop=0.12,
        duration=0.38,
        lunge=190,
    )
    combo_time: NotNegative = 0.3  # seconds after an attack in which a press goes on to the next
    buffer_time: NotNegative = 0.2  # for which a press waits for a dash, dodge or blow to end
    charge_time: NotNegative = 0.5  # of charging, until it is full
    charge_pace: NotNegative = 0.45  # the share of `run_speed` at which it walks meanwhile

    def problems(self) -> Iterator[str]:
        if not self.combo:
            yield 'combo needs an attack; to have none, set "can_attack": false on the player'
