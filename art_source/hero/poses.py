"""The hero's animations, pose by pose."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from art_source.hero.rig import Place, Pose, Smear


class Animation(NamedTuple):
    poses: Sequence[Pose]
    speed: float
    durations: Sequence[float] = ()
    loop: bool = False


WIDE = ((-5, 0), (2, 0))
LUNGE = ((-3, 0), (6, 0))
_BREATH = (0, 0, 0, 1, 1, 1)
# One foot through a stride: landing, bearing, pushing off, trailing, swinging and reaching.
_STRIDE = (
    ((2, 0), "heel"),
    ((0, 0), "flat"),
    ((-4, 0), "toe"),
    ((-6, -1), "back"),
    ((-6, -2), "back"),
    ((-3, -1), "toe"),
    ((1, -2), "flat"),
    ((3, -2), "heel"),
)


def _idle() -> list[Pose]:
    return [
        Pose(
            body=(0, _BREATH[step % 6]),
            near=(-5, -6 - (step % 6 == 3) + (step % 6 == 0)),
            eyes="shut" if step == 16 else "open",
            far=(5, -6),
            scarf=(150, step / 6, 0.9),
        )
        for step in range(18)
    ]


def _stride(lean: int) -> list[Pose]:
    poses = []
    for step in range(8):
        (near, near_boot), (far, far_boot) = _STRIDE[step], _STRIDE[step - 4]
        swing: Place = (
            (-5, -7),
            (-4, -6),
            (-1, -5),
            (2, -7),
            (2, -7),
            (0, -5),
            (-3, -6),
            (-5, -8),
        )[step]
        poses.append(
            Pose(
                body=(lean, (0, 1, 0, -1)[step % 4]),
                head=(1, 0),
                near=swing,
                far=(4 + (swing[0] < -2), -6 - (swing[0] < -4)),
                feet=(near, far),
                boots=(near_boot, far_boot),
                sword=168,
                scarf=(185, step / 4, 1.2),
            )
        )
    return poses


def _sprint() -> list[Pose]:
    return [
        replace(
            pose,
            head=(2, 1),
            eyes="fierce",
            near=(-6, -7 + step % 4 // 2),
            far=(3, -6),
            scarf=(192, step / 4, 0.9),
            streaks=((-13 - step % 4 * 2, -1 - step // 4 * 15, 5 - step % 4),),
        )
        for step, pose in enumerate(_stride(2))
    ]


def _carrying(poses: Sequence[Pose]) -> list[Pose]:
    return [replace(pose, near=(-7, -16), far=(8, -16), head=(0, 0), sword=None) for pose in poses]


def _flutter(pose: Pose, angle: float, frames: int = 3, height: float = 1.1) -> list[Pose]:
    """One pose, with the wind in its scarf."""
    return [replace(pose, scarf=(angle, step / frames, height)) for step in range(frames)]


def _charge() -> list[Pose]:
    coiled = Pose(body=(-1, 2), eyes="fierce", near=(-7, -10), far=(5, -8), sword=215, feet=WIDE)
    motes = (((-18, -21), (2, -24)), ((-14, -16), (-3, -20)), ((-10, -11),), ((-19, -4),))
    return [
        replace(pose, sparks=motes[step], near=(-7, -10 - step % 2))
        for step, pose in enumerate(_flutter(coiled, 170, 4))
    ]


def _dodge() -> list[Pose]:
    ball = Pose(
        body=(0, 2),
        head=(1, 2),
        eyes="shut",
        near=(2, -5),
        far=(3, -5),
        feet=((-1, 0), (1, 0)),
        sword=None,
        scarf=(120, 0.2, 1),
    )
    dive = replace(ball, body=(2, 2), feet=((-5, 0), (-1, 0)), boots=("toe", "toe"), near=(5, -5))
    whirl = Smear((0, -7), (13, 12), 130, 290, 0.2)
    rolls = [replace(ball, turns=turns, smear=whirl) for turns in (1, 2, 3)]
    return [dive, *rolls, replace(ball, feet=WIDE, eyes="open", head=(1, 1), scarf=(215, 0, 1))]


def _death(struck: Pose) -> list[Pose]:
    """Knocked off his feet, he lands sitting, and the hat comes down over his eyes."""
    reeling = replace(
        struck, body=(-3, -4), hat=(-1, -4), feet=((1, -4), (4, -6)), boots=("heel", "heel")
    )
    sitting = Pose(
        body=(-3, 3),
        eyes="shut",
        near=(-5, -5),
        far=(4, -5),
        feet=((2, 0), (5, 0)),
        boots=("heel", "heel"),
        sword=180,
    )
    return [
        struck,
        reeling,
        replace(reeling, body=(-3, -1), hat=(-1, -8), feet=((2, -2), (5, -4))),
        replace(sitting, head=(0, 1), hat=(0, -11), mouth=True, scarf=(215, 0.2, 1)),
        replace(sitting, hat=(1, -6), scarf=(185, 0.5, 1)),
        replace(sitting, head=(1, 1), hat=(0, 2), scarf=(160, 0.7, 0.8)),
        replace(sitting, head=(1, 0), hat=(0, 1), scarf=(150, 0.9, 0.4)),
    ]


def movements() -> dict[str, Animation]:
    launch = Pose(
        body=(0, -2),
        near=(-4, -5),
        far=(7, -10),
        feet=((-2, 0), (0, -1)),
        boots=("toe", "toe"),
        eyes="up",
        sword=135,
    )
    rise = replace(
        launch,
        body=(0, -1),
        near=(-5, -7),
        feet=((-4, -1), (2, -3)),
        boots=("toe", "flat"),
        sword=150,
    )
    jump = [replace(launch, scarf=(105, 0, 0.5)), *_flutter(rise, 130, 2)]
    fall = Pose(
        body=(0, -1),
        hat=(0, -1),
        near=(-7, -10),
        far=(7, -10),
        feet=((-3, -1), (2, 0)),
        boots=("toe", "toe"),
        sword=200,
    )
    squash = Pose(
        body=(0, 2),
        head=(0, 1),
        eyes="shut",
        near=(-6, -6),
        far=(6, -6),
        feet=WIDE,
        sword=180,
        scarf=(205, 0, 1),
    )
    cling = Pose(
        body=(0, -1),
        head=(-1, 0),
        near=(-5, -7),
        far=(5, -8),
        feet=((1, 0), (3, -3)),
        boots=("toe", "heel"),
        sword=None,
        eyes="fierce",
    )
    kick = replace(
        rise,
        body=(2, -1),
        head=(1, 0),
        far=(7, -10),
        feet=((-6, -1), (-3, 0)),
        boots=("back", "back"),
    )
    dash = Pose(
        body=(3, 1),
        head=(2, 1),
        hat=(-1, 0),
        eyes="fierce",
        near=(-6, -7),
        feet=((-6, -1), (-1, -1)),
        boots=("back", "back"),
        sword=180,
    )
    hang = replace(
        fall, hat=(0, 0), eyes="up", near=(-5, -7), far=(7, -17), feet=((-4, 0), (0, 0)), sword=None
    )
    block = Pose(
        body=(-1, 1),
        head=(0, 1),
        eyes="fierce",
        near=(5, -7),
        far=(7, -9),
        guard=True,
        sword=None,
        feet=WIDE,
    )
    struck = Pose(
        body=(-2, -1),
        head=(-1, 0),
        hat=(-1, -2),
        eyes="wince",
        mouth=True,
        near=(-6, -10),
        far=(7, -10),
        feet=((-2, 0), (3, -2)),
        boots=("toe", "heel"),
        sword=215,
        scarf=(215, 0, 1),
    )
    proud = Pose(
        body=(0, -1), near=(-8, -15), far=(6, -7), sword=270, mouth=True, feet=((-4, 0), (2, 0))
    )
    reach = Pose(
        body=(2, -3),
        head=(-1, 0),
        far=(9, -15),
        near=(-5, -6),
        mouth=True,
        sword=None,
        feet=((-3, -2), (1, -3)),
        boots=("back", "toe"),
        scarf=(150, 0, 1),
    )
    hurl = Pose(
        body=(2, 1),
        head=(1, 0),
        near=(7, -8),
        far=(8, -10),
        sword=None,
        feet=LUNGE,
        eyes="fierce",
        scarf=(195, 0, 1),
    )
    settle = Pose(body=(0, 1), near=(-5, -6), sword=210, scarf=(160, 0.5, 1))
    return {
        "idle": Animation(_idle(), 6, loop=True),
        "run": Animation(_stride(0), 16, loop=True),
        "sprint": Animation(_sprint(), 22, loop=True),
        "jump": Animation(jump, 12),
        "fall": Animation(_flutter(fall, 222), 14, loop=True),
        "land": Animation(
            [squash, replace(squash, head=(0, 0), eyes="open", scarf=(180, 0.3, 1)), settle], 24
        ),
        "wall_slide": Animation(_flutter(cling, 225), 10, loop=True),
        "wall_jump": Animation([*_flutter(kick, 155, 2), jump[-1]], 12),
        "dash": Animation(
            [
                replace(pose, streaks=((-16 - 2 * step, -14, 10), (-20 + step, -3, 11 - step)))
                for step, pose in enumerate(_flutter(dash, 188, height=0.6))
            ],
            20,
            loop=True,
        ),
        "dodge": Animation(_dodge(), 18),
        "grapple": Animation(_flutter(hang, 170), 10, loop=True),
        "charge": Animation(_charge(), 14, loop=True),
        "defend": Animation(_flutter(block, 155, 4, 0.7), 7, loop=True),
        "hurt": Animation(
            [
                replace(struck, sparks=((8, -18),)),
                replace(struck, hat=(0, -1)),
                replace(settle, eyes="wince", body=(-1, 1)),
            ],
            12,
        ),
        "death": Animation(_death(struck), 12),
        "pose": Animation(
            [
                squash,
                replace(proud, body=(0, -2), boots=("toe", "toe")),
                *(
                    replace(pose, sparks=(((-8, -27),), ((-13, -22), (-3, -25)), ())[step])
                    for step, pose in enumerate(_flutter(proud, 165))
                ),
            ],
            10,
        ),
        "carry_idle": Animation(_carrying(_idle()[:6]), 6, loop=True),
        "carry_run": Animation(_carrying(_stride(0)), 14, loop=True),
        "carry_jump": Animation(_carrying(jump), 12),
        "throw": Animation(
            [
                *_carrying([Pose(body=(-2, 1), feet=WIDE)]),
                replace(hurl, smear=Smear((2, -11), (14, 13), -120, 10, 0.25)),
                replace(hurl, near=(5, -5), far=(6, -6), scarf=(200, 0.4, 1)),
                settle,
            ],
            16,
        ),
        "high_five": Animation(
            [
                replace(squash, sword=None),
                replace(reach, body=(0, -2), far=(7, -16)),
                replace(reach, sparks=((14, -22), (15, -15))),
                replace(reach, eyes="shut", body=(1, -2), hat=(0, -1), scarf=(200, 0.4, 1)),
                replace(settle, sword=None, mouth=True),
            ],
            12,
            (1, 1, 2, 1, 1),
        ),
    }
