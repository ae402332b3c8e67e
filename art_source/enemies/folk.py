"""Those that go on two legs: one puppet, dressed four ways."""

import math
from collections.abc import Callable
from typing import NamedTuple

from art_source.enemies.drawing import (
    Clip,
    Clips,
    X,
    Y,
    ball,
    blank,
    dissolved,
    once,
    shifted,
    turned,
)
from art_source.pixels import Picture, stamp

Point = tuple[float, float]


class Pose(NamedTuple):
    feet: tuple[Point, Point] = ((-2, 0), (2, 0))  # far and near; y is the height off the ground
    crouch: int = 0
    lean: int = 0
    hand: Point = (4, 3)  # from the shoulder
    angle: float = 40  # of the weapon, in degrees upward from straight ahead
    swing: bool = False  # whether it leaves a smear
    glint: bool = False
    flutter: int = 0


class Puppet(NamedTuple):
    height: int  # of its collision shape
    head: str
    torso: str
    legs: int  # how long
    limbs: str  # the colours of the far limbs, the near ones, feet and hands
    thick: bool = True
    weapon: Callable[[Picture, Point, float], None] | None = None
    reach: int = 0  # of its smear
    scarf: str = ""  # two colours

    def __call__(self, pose: Pose) -> Picture:
        frame, floor = blank(), Y + self.height // 2
        head, torso = Picture.of(self.head), Picture.of(self.torso)
        far, near, boots, skin = tuple(self.limbs)
        hip = floor - self.legs + pose.crouch
        neck = X + pose.lean // 2, hip - torso.image.height
        if pose.swing:
            _smear(frame, neck[0] + 2, neck[1] + 2, self.reach, floor)
        for step in range(7 if self.scarf else 0):
            wave = math.sin(step * 0.9 - pose.flutter * math.tau / 6) * min(step, 3) * 0.4
            y = round(neck[1] - 1 + wave + step * (0.1 if pose.lean > 1 else 0.7))
            frame.box(neck[0] - 3 - step, y, 1, 2 if step < 5 else 1, self.scarf[step // 2 % 2])
        self._limb(frame, (neck[0] + 1, neck[1] + 1), (neck[0] - pose.hand[0] * 0.7, hip - 1), far)
        for side, (x, lift) in enumerate(pose.feet):
            color, foot = (far, near)[side], (X - 1 + x, floor - 1 - lift)
            knee = (
                (X - 2 + side * 2 + foot[0]) / 2 + min(lift + pose.crouch, 2) * 0.7,
                (hip + foot[1]) / 2,
            )
            self._limb(frame, (X - 2 + side * 2, hip), knee, color)
            self._limb(frame, knee, foot, color)
            frame.box(round(foot[0]), round(foot[1]), 3, 1, boots if side else far)
        frame.paste(torso, neck[0] - torso.image.width // 2, neck[1])
        sunk = pose.crouch > 1
        frame.paste(head, X + pose.lean - head.image.width // 2, neck[1] - head.image.height + sunk)
        hand = neck[0] + pose.hand[0], neck[1] + 1 + pose.hand[1]
        if self.weapon:
            self.weapon(frame, hand, pose.angle)
        self._limb(frame, (neck[0] - 1, neck[1] + 1), hand, near)
        frame.box(round(hand[0]), round(hand[1]), 2, 2, skin)
        if pose.glint:
            tip = _along(hand, pose.angle, self.reach * 0.5)
            stamp(frame, "..l.. ..8.. l888l ..8.. ..l..", tip[0] - 2, tip[1] - 2)
        return frame

    def _limb(self, frame: Picture, start: Point, end: Point, color: str) -> None:
        for shift in range(1 + self.thick):
            frame.line(start[0] + shift, start[1], end[0] + shift, end[1], color)

    def gait(self, stride: float, lean: int, speed: float, angle: float = 40) -> Clip:
        frames = []
        for step in range(6):
            far, near = (step * math.tau / 6 + offset for offset in (0, math.pi))
            feet = [
                (-math.cos(a) * stride, round(max(math.sin(a), 0) * stride / 2))
                for a in (far, near)
            ]
            hand = (3 if self.weapon else 0) - math.cos(far) * (1 if self.weapon else 4), 3
            pose = Pose(
                (feet[0], feet[1]), (0, 1, -1 if lean > 1 else 0)[step % 3], lean, hand, angle
            )
            frames.append(self(pose._replace(flutter=step)))
        return Clip(frames, speed)

    def basics(self) -> Clips:
        hurt = self(_HURT)
        lying = turned(self._replace(scarf="", weapon=None)(Pose(hand=(1, 4), angle=-80)), 90)
        rest = self.height // 2 - 4
        fall = [shifted(turned(hurt, 45), -2, -2), shifted(lying, -4, rest - 4)]
        fall += [shifted(lying, -5, rest - bounce) for bounce in (0, 1, 0)]
        return {
            "idle": Clip([self(Pose(crouch=n // 3, flutter=n)) for n in range(6)], 6),
            "walk": self.gait(3, 0, 9),
            "run": self.gait(4.5, 2, 14, 15),
            "jump": Clip([self(Pose(((-3, 1), (3, 3)), -1, 1, (4, -1)))]),
            "fall": Clip([self(Pose(((-3, 2), (3, 0)), -1, 0, (5, -2), flutter=3))]),
            "hurt": Clip([hurt]),
            "death": once([hurt, *fall], 14),
        }

    def slash(self) -> Clips:
        raised = Pose(_BRACED, 1, -2, (-5, -4), 125)
        rising = Pose(_BRACED, 0, -1, (5, -2), 80)
        struck = Pose(_LUNGING, 2, 3, (6, 3), -10)
        wind_up = rising, raised._replace(crouch=0), raised._replace(glint=True), raised
        return {
            "wind_up": once([self(pose) for pose in wind_up], 11),
            "attack": once([self(struck._replace(swing=True, hand=(7, 1))), self(struck)], 11),
            "recover": once([self(struck), self(struck), self(Pose(_BRACED, 1, 1, angle=10))], 6),
        }


_BRACED, _LUNGING = ((-4, 0), (3, 0)), ((-5, 0), (5, 0))
_HURT = Pose(((-1, 0), (4, 2)), 0, -3, (4, -1), 70, flutter=2)


def _along(start: Point, degrees: float, distance: float) -> Point:
    angle = math.radians(degrees)
    return start[0] + math.cos(angle) * distance, start[1] - math.sin(angle) * distance


def _smear(frame: Picture, x: int, y: int, radius: int, floor: int) -> None:
    for u in range(radius + 1):
        for v in range(-radius, floor - y):
            depth = radius - math.hypot(u, v * 1.15)
            width = 6 * (1 - (math.degrees(math.atan2(-v, u)) + 20) / 105)
            if 0 <= depth < width:
                frame.dot(x + u, y + v, "8" if depth < 2.5 else "L")


def _blade(length: int, edge: str, back: str) -> Callable[[Picture, Point, float], None]:
    def draw(frame: Picture, hand: Point, angle: float) -> None:
        guard = _along(hand, angle, 2)
        for shift in (0.6, 1):
            frame.line(
                *_along(guard, angle - 90, shift),
                *_along(_along(guard, angle - 90, shift), angle, length - 2),
                back,
            )
        frame.line(*guard, *_along(guard, angle, length), edge)
        frame.line(*_along(guard, angle + 90, 1.4), *_along(guard, angle - 90, 2), "y")

    return draw


def _stone(frame: Picture, hand: Point, angle: float) -> None:
    if angle > 0:
        ball(frame, hand[0] + 2, hand[1] + 1, 5, 5, "5678")


def bandit() -> Clips:
    head = """
        ...wxxw....
        ..wxxxxxw..
        .vwwwwwwxx.
        vvwwuuuuuw.
        uvwuE00F00.
        .vvuE80F80.
        .uvroooooo.
        ..uqrrrro..
        .....qrr...
    """
    torso = "vvwwwwx. vwwxwww. uvwwwwv. .bbbybb. .vww.wv."
    puppet = Puppet(18, head, torso, 4, "bcdF", True, _blade(7, "8", "6"), 17, "ro")
    return puppet.basics() | puppet.slash()


def skeleton() -> Clips:
    head = """
        ..78888..
        .7888888.
        678888888
        678008800
        6770o880o
        .67888078
        ..678888.
        ...70707.
        ...6777..
    """
    torso = "...6... .78887. .10601. .78887. ..161.. .BCCCB. .BC.CB."
    puppet = Puppet(20, head, torso, 5, "6778", False, _blade(11, "7", "5"), 22)
    collapse = [puppet(_HURT)]
    for time, skull in enumerate((-16, -16, -12, -4, -6, -3, -2)):
        frame = blank()
        for height, drift, bone in ((-3, -1, "78887"), (0, 1.4, "7..7 .88."), (5, -2, "7888 ...7")):
            stamp(frame, bone, X - 2 + drift * min(time, 4), Y + min(height + time * time, 8))
        stamp(frame, "y....... y7777777", X + 6, Y + min(time * time - 4, 8))
        stamp(frame, head.replace("o", "0"), X - 6 - time // 2, Y + skull + 2)
        collapse.append(frame)
    heap = once(collapse, 18)
    return puppet.basics() | puppet.slash() | {"run": puppet.gait(3.5, 1, 11, 65), "death": heap}


def goblin() -> Clips:
    head = """
        i....hiih....i
        hh..hiiiih..hg
        .hDhhhhhhhhhg.
        ..ghhffhhffg..
        ...ghl0hhl0...
        ...ghhhhhhhhi.
        ....gf8ff8g...
        .....gggg.....
    """
    puppet = Puppet(14, head, ".bccd. bbcccb .adaa. .bc.b.", 3, "ghhi", True, _stone, 4)
    back = Pose(_BRACED, 1, -2, (-8, -3))
    wind_up = (
        Pose(_BRACED, 0, -1, (-4, 1)),
        back._replace(crouch=0),
        back._replace(glint=True),
        back,
    )
    throw = Pose(_LUNGING, 0, 2, (7, -2), 0), Pose(_LUNGING, 1, 3, (5, 2), 0)
    return puppet.basics() | {
        "wind_up": once([puppet(pose) for pose in wind_up], 10),
        "attack": once([puppet(pose) for pose in throw]),
    }


def runner() -> Clips:
    head = """
        ...DEED....
        ..CDDDEE...
        ..CDDDDD...
        CDDDDDDEEE.
        BCCBBBBBB..
        B.AAzzAzz..
        ..AAxzAxz..
        ...AAAAA...
    """
    puppet = Puppet(14, head, ".CDDE. CCDDDC BCCDC. .BC.C.", 4, "BCEE", scarf="wx")
    return puppet.basics() | {"death": dissolved(puppet(_HURT))}
