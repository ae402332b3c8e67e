"""A posing rig: drawn heads and coats, posed limbs, and a layer for each thing that is worn.

A place is in pixels from the ground between the feet, so up is negative. Angles are in degrees,
clockwise from straight ahead. The figure faces right, and its near hand holds the sword.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from art_source.pixels import Picture

SIZE = 48
LAYERS = ("body", "outline", "livery", "breastplate", "shield", "sword")
_ORIGIN = (24, 31)
_BESIDE = ((-1, 0), (1, 0), (0, -1), (0, 1))

Place = tuple[int, int]
Pixels = dict[Place, str]

# The outline layer is tinted, so it is grey: the scarf, its shade, and a soft rim.
_GREYS = {"W": (255, 255, 255, 255), "G": (185, 185, 185, 255), "S": (255, 255, 255, 90)}
# So is the livery, which covers each shade of the hat and coat.
_GREYS |= {"+": (225, 225, 225, 255), "-": (150, 150, 150, 255)}
_LIVERY = {"l": "W", "y": "+", "o": "-"}
_EYES = {
    "open": "0..0 0..0",
    "shut": ".... b..b",
    "fierce": "b..b 0..0",
    "up": "0..0 ....",
    "wince": ".... 0..0",
}
_BOOTS = {"flat": "cc. bcd", "toe": "bc .c .d", "heel": "..d bcc", "back": "bc d."}
_BREASTPLATE = "......... .78.4577. .5667887. ..567887. ..45667.. ..bbyyb.."
_SHIELD_SIDE = ".78. 7JK7 6JK7 6Jy7 6IJ7 .6I6 ..6."
_SHIELD_FRONT = ".7887. 7JKKL8 7JKyK8 6Jyly7 6JJyK7 6IJJJ7 .6IJ6. .5II6. ..56.."


@dataclass(frozen=True)
class Smear:
    """The crescent that a blow leaves in the air, thickest towards its `end`."""

    centre: Place
    radii: tuple[float, float]
    start: float
    end: float
    thickness: float = 0.5  # as a share of the radius


@dataclass(frozen=True)
class Pose:
    """One frame. Hands are placed from the coat, which `body` moves, and feet from the ground."""

    body: Place = (0, 0)
    head: Place = (0, 0)
    hat: Place = (0, 0)
    eyes: str = "open"
    mouth: bool = False
    near: Place = (-4, -5)
    far: Place = (5, -5)
    feet: tuple[Place, Place] = ((-3, 0), (1, 0))
    boots: tuple[str, str] = ("flat", "flat")
    sword: float | None = 232  # None when it is put away
    guard: bool = False  # the shield is raised
    scarf: tuple[float, float, float] = (115, 0, 0.3)  # direction, phase of its wave, and height
    smear: Smear | None = None
    sparks: tuple[Place, ...] = ()
    streaks: tuple[tuple[int, int, int], ...] = ()  # lines of speed: x, y and length
    turns: int = 0  # quarter turns forwards


@dataclass(frozen=True)
class Figure:
    """What somebody looks like. Each set of shades runs from dark to light."""

    face: str
    hat: str
    coat: str
    sleeves: str
    trousers: str
    shadow: str  # under the near arm
    skin: str = "EF"
    scarf: int = 0  # its length
    legs: int = 4
    hat_at: Place = (-7, -4)  # from the top of the face
    beard: str = ""  # from the row of the mouth down
    tool: str = ""  # held upright in the far hand, and reaching down to the boots


def drawn(rows: str, x: int, y: int) -> Pixels:
    return {
        (x + across, y + down): color
        for down, row in enumerate(rows.split())
        for across, color in enumerate(row)
        if color != "."
    }


def _between(start: tuple[float, float], end: tuple[float, float]) -> Iterator[Place]:
    steps = max(1, round(max(abs(end[0] - start[0]), abs(end[1] - start[1]))))
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        yield math.floor(x + 0.5), math.floor(y + 0.5)


def _along(start: Place, angle: float, length: float) -> tuple[float, float]:
    turn = math.radians(angle)
    return start[0] + math.cos(turn) * length, start[1] + math.sin(turn) * length


def _moved(place: Place, by: Place) -> Place:
    return place[0] + by[0], place[1] + by[1]


def _edge(pixels: Mapping[Place, str], color: str) -> Pixels:
    around = (_moved(place, step) for place in pixels for step in _BESIDE)
    return {place: color for place in around if place not in pixels}


def _edged(pixels: Pixels) -> Pixels:
    return _edge(pixels, "0") | pixels


def _arm(shoulder: Place, hand: Place, shades: str, skin: str) -> Pixels:
    arm: Pixels = {}
    for x, y in _between(shoulder, hand):
        arm = drawn(f"{shades[0] * 2} {shades[0] * 2}", x - 1, y - 1) | arm
        arm[x, y - 1] = shades[1]
    return arm | drawn(f"{skin[1] * 2} {skin}", hand[0] - 1, hand[1] - 1)


def _leg(hip: Place, foot: Place, boot: str, color: str) -> Pixels:
    ankle = (foot[0], foot[1] - 2)
    bend = max(0.0, 3 - math.dist(hip, ankle)) * 0.7
    knee = ((hip[0] + ankle[0]) / 2 + bend, (hip[1] + ankle[1]) / 2)
    leg: Pixels = {}
    for x, y in (*_between(hip, knee), *_between(knee, ankle)):
        leg |= drawn(color * 2, x, y)
    rows = _BOOTS[boot]
    return leg | drawn(rows, foot[0], foot[1] - len(rows.split()))


def _scarf(neck: Place, length: int, angle: float, phase: float, height: float) -> Pixels:
    scarf: Pixels = {}
    for half in range(length * 2):
        far = half / 2
        wave = math.sin(far * 0.8 - phase * math.tau) * height * min(1.0, far / 4)
        x, y = _along(neck, angle, far)
        x, y = x - math.sin(math.radians(angle)) * wave, y + math.cos(math.radians(angle)) * wave
        place = (round(x), round(y))
        scarf[place] = "W"
        if far < length - 1:
            level = abs(math.cos(math.radians(angle))) > 0.6
            scarf.setdefault(_moved(place, (0, 1) if level else (1, 0)), "G")
    return scarf


def _sword(hand: Place, angle: float) -> Pixels:
    level = abs(math.cos(math.radians(angle))) > 0.7
    blade = list(_between(_along(hand, angle, 2), _along(hand, angle, 10)))
    sword = {_moved(place, (0, -1) if level else (-1, 0)): "M" for place in blade}
    sword |= dict.fromkeys(blade[:-1], "K")
    x, y = blade[0]
    return sword | (drawn("l y y o", x, y - 2) if level else drawn("lyyo", x - 2, y))


def _crescent(smear: Smear, scale: float, shades: str) -> Pixels:
    pixels: Pixels = {}
    wide, tall = (round(radius * scale) - 0.4 for radius in smear.radii)
    sweep = smear.end - smear.start
    for x in range(-SIZE // 2, SIZE // 2):
        for y in range(-_ORIGIN[1], SIZE - _ORIGIN[1]):
            across, down = (x - smear.centre[0]) / wide, (y - smear.centre[1]) / tall
            angle = math.degrees(math.atan2(down, across))
            share = ((angle - smear.start) * math.copysign(1, sweep)) % 360 / abs(sweep)
            if share < 1:
                width = smear.thickness * math.sin(share**1.6 * math.pi) ** 0.8
                if 0 <= (depth := 1 - math.hypot(across, down)) < width:
                    pixels[x, y] = shades[int(depth / smear.thickness * len(shades))]
    return {at: color for at, color in pixels.items() if _has_neighbour(at, pixels)}


def _has_neighbour(place: Place, pixels: Pixels) -> bool:
    return any(_moved(place, step) in pixels for step in _BESIDE)


def _head(figure: Figure, pose: Pose, x: int, y: int) -> Pixels:
    """`x` is the middle of the face and `y` is its brow."""
    head = drawn(figure.face, x - 5, y + 4 - len(figure.face.split()))
    head |= drawn(figure.beard, x - 3, y + 3)
    head |= drawn(_EYES[pose.eyes], x, y + 1)
    if pose.mouth:
        head |= drawn("qq", x + 1, y + 3)
    return head | drawn(figure.hat, *_moved(_moved((x, y), figure.hat_at), pose.hat))


def _gear(pose: Pose, collar: int) -> tuple[Pixels, Pixels]:
    """The sword and the shield. Both hang on the back while the hands are busy."""
    x, (far_x, far_y) = pose.body[0], _moved(pose.far, pose.body)
    if pose.sword is None:
        sword = _sword((x - 2, collar - 3), 118)
        shield = drawn(_SHIELD_SIDE, x - 7, collar - 1)
    else:
        sword = _sword(_moved(pose.near, pose.body), pose.sword)
        shield = drawn(_SHIELD_SIDE, far_x - 1, min(far_y - 3, -7))
    if pose.guard:
        shield = drawn(_SHIELD_FRONT, far_x - 2, far_y - 4)
    return _edged(sword), _edged(shield)


def _parted(front: Pixels, behind: Pixels, color: str) -> Pixels:
    """A part, with a line where it would otherwise melt into the one behind."""
    return {at: color for at in _edge(front, color) if at in behind} | front


def _parts(figure: Figure, pose: Pose) -> list[tuple[str, Pixels]]:
    """Each part with its layer, from back to front."""
    x, sunk = pose.body
    rows, plate = figure.coat.split(), _BREASTPLATE.split()
    collar = sunk - figure.legs + 1 - len(rows)
    if sunk > 0:  # the coat squashes before the legs do
        del rows[2], plate[2]
    hem = collar + len(rows) - 1
    near_leg = _leg((x - 2, hem), pose.feet[0], pose.boots[0], figure.trousers[1])
    far_leg = _leg((x + 1, hem), pose.feet[1], pose.boots[1], figure.trousers[0])
    coat = drawn(" ".join(rows), x - len(rows[0]) // 2, collar)
    head = _head(figure, pose, x + pose.head[0], collar - 4 + pose.head[1])
    is_raised = pose.near[1] < -9  # a raised arm passes behind the head
    shoulder = x + ((3 if pose.near[0] > 0 else -4) if is_raised else -2 + 3 * (pose.near[0] > 5))
    near = _arm((shoulder, collar + 2), _moved(pose.near, pose.body), figure.sleeves, figure.skin)
    far = _arm((x + 4, collar + 2), _moved(pose.far, pose.body), figure.sleeves, figure.skin)
    behind = far | (near if is_raised else {})
    under = {(x, y + 1): figure.shadow for x, y in near if (x, y + 1) in coat}
    knot = drawn("GWWWWWW ....GW.", x - 3, collar) if figure.scarf else {}
    sword, shield = _gear(pose, collar)
    in_front = pose.sword is not None and math.cos(math.radians(pose.sword)) > 0.2
    return [
        ("sword", {} if in_front else sword),
        ("outline", _scarf((x - 4, collar), figure.scarf, *pose.scarf)),
        ("body", drawn(figure.tool, x + 6, -len(figure.tool.split())) | behind),
        ("shield", shield),
        ("body", far_leg | near_leg | coat),
        ("breastplate", drawn(" ".join(plate), x - 5, collar)),
        ("outline", knot),
        ("body", _parted(head, {at: "" for at in behind if at[1] < collar}, "0")),
        ("sword", sword if in_front else {}),
        ("body", {} if is_raised else under | near),
        ("shield", shield if pose.guard else {}),
    ]


def _turned(place: Place, turns: int) -> Place:
    x, y = place[0], place[1] + 7
    for _ in range(turns % 4):
        x, y = -y - 1, x
    return x, y - 7


def _layers(figure: Figure, pose: Pose) -> dict[str, Pixels]:
    layers: dict[str, Pixels] = {name: {} for name in LAYERS}
    for name, part in _parts(figure, pose):
        pixels = {_turned(place, pose.turns): color for place, color in part.items()}
        if name in ("body", "outline"):  # what is always there hides whatever is behind it
            for layer in layers.values():
                for place in pixels:
                    layer.pop(place, None)
        layers[name] |= pixels
    for name in LAYERS[2:]:  # nothing that is worn goes into the ground
        layers[name] = {at: color for at, color in layers[name].items() if at[1] < 1}
    layers["livery"] = {at: _LIVERY[c] for at, c in layers["body"].items() if c in _LIVERY}
    layers["body"] |= _edge(layers["body"] | layers["outline"], "0")
    if figure.scarf:
        rim = _edge(layers["body"] | layers["outline"], "S")
        layers["outline"] |= {at: color for at, color in rim.items() if at[1] < 0}
    solid = layers["body"] | layers["outline"]
    air: Pixels = {}
    for x, y, length in pose.streaks:
        air |= drawn("6" * (length // 2) + "8" * (length - length // 2), x, y)
    if pose.smear:
        wind = _crescent(pose.smear, 0.88, "8876")
        steel = dict.fromkeys(wind, "J") | _crescent(pose.smear, 1, "MMLK")
        air, steel = air | wind, {} if pose.sword is None else steel
        layers["sword"] |= {at: color for at, color in steel.items() if at not in solid}
    layers["body"] |= {at: color for at, color in air.items() if at not in solid}
    for x, y in pose.sparks:
        layers["body"] |= drawn(".l. l8l .l.", x - 1, y - 1)
    return layers


def render(figure: Figure, pose: Pose) -> dict[str, Picture]:
    """A frame of each layer. They are stacked in the order of `LAYERS`."""
    pictures = {}
    for name, pixels in _layers(figure, pose).items():
        picture = pictures[name] = Picture(SIZE, SIZE)
        for place, color in pixels.items():
            x, y = _moved(place, _ORIGIN)
            if color not in _GREYS:
                picture.dot(x, y, color)
            elif 0 <= x < SIZE and 0 <= y < SIZE:
                picture.image.putpixel((x, y), _GREYS[color])
    return pictures
