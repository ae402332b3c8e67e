"""The hero's attacks, each of which reads with or without the sword."""

from __future__ import annotations

from dataclasses import replace

from art_source.hero.poses import LUNGE, WIDE, Animation
from art_source.hero.rig import Pose, Smear


def _attack(wind_up: Pose, strike: Pose, smear: Smear, follow: Pose) -> Animation:
    """A quarter of a second: the wind-up, the blow, its fading trail, and the way back."""
    trail = replace(smear, start=(smear.start + smear.end) / 2, thickness=smear.thickness * 0.35)
    rest = Pose(body=(1, 1), feet=WIDE, near=(0, -5), sword=20, scarf=(150, 0.7, 1))
    poses = [
        replace(wind_up, eyes="fierce", scarf=(120, 0, 0.8)),
        replace(strike, eyes="fierce", mouth=True, smear=smear, scarf=(195, 0.1, 0.6)),
        replace(follow, eyes="fierce", smear=trail, scarf=(205, 0.4, 1.3)),
        replace(follow, scarf=(175, 0.7, 1.3)),
        rest,
    ]
    return Animation(poses, 20)


def attacks() -> dict[str, Animation]:
    overhead = Pose(body=(-1, 0), head=(-1, 0), near=(-7, -12), sword=225, feet=WIDE)
    low = Pose(body=(-1, 2), near=(-6, -6), sword=180, feet=WIDE)
    level = Pose(body=(3, 1), head=(1, 0), near=(8, -7), far=(1, -6), sword=0, feet=LUNGE)
    down = replace(level, body=(3, 2), near=(6, -5), sword=15)
    rising = replace(level, body=(2, 0), near=(8, -10), sword=-45)
    skyward = Pose(body=(0, -1), near=(8, -16), far=(2, -6), sword=-75, boots=("toe", "toe"))
    thrust = replace(level, body=(4, 2), near=(8, -8))
    shove = replace(level, body=(4, 1), near=(-5, -7), far=(8, -8), sword=190, guard=True)
    leap = replace(overhead, body=(0, -3), feet=((-4, -2), (2, -3)), boots=("toe", "flat"))
    return {
        "attack_1": _attack(overhead, level, Smear((4, -9), (18, 11), -125, 50), down),
        "attack_2": _attack(low, level, Smear((4, -9), (18, 10), 110, -65), rising),
        "attack_3": _attack(
            replace(low, near=(-7, -8), sword=0),
            replace(thrust, streaks=((-12, -12, 7), (-14, -5, 8))),
            Smear((2, -6), (21, 6), -120, 75, 0.65),
            thrust,
        ),
        "attack_4": _attack(
            leap,
            down,
            Smear((3, -10), (20, 18), -150, 42, 0.55),
            replace(down, body=(3, 3), sparks=((18, -3), (21, -8))),
        ),
        "attack_up": _attack(
            replace(down, body=(0, 2), feet=WIDE),
            skyward,
            Smear((0, -12), (14, 18), 20, -175),
            replace(skyward, near=(-7, -15), sword=240),
        ),
        "attack_knockback": _attack(
            replace(low, body=(-3, 2), far=(2, -7), guard=True),
            replace(shove, streaks=((-13, -13, 7), (-15, -4, 8))),
            Smear((9, -8), (14, 12), -85, 65, 0.45),
            shove,
        ),
        "attack_charged": _attack(
            replace(overhead, body=(-2, 1), sparks=((-14, -19),)),
            replace(thrust, sparks=((20, -21), (21, 3))),
            Smear((1, -9), (22, 15), -215, 70, 0.6),
            replace(down, sparks=((17, -24), (22, -15))),
        ),
    }
