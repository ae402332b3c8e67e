"""A recipe for each audio event that the gameplay kit raises."""

from collections.abc import Callable
from functools import partial

from art_source.effects.parts import (
    Effect,
    after,
    bubble,
    burst,
    chime,
    clang,
    grind,
    growl,
    horn,
    in_a_hall,
    knock,
    ratchet,
    scatter,
    slide,
    splash,
    thud,
    whoosh,
)
from art_source.sounds import Samples, mix, square, triangle

# What a player does must be heard wherever the camera is, and what is in tune stays so.
own = partial(Effect, reach=2000, priority=2)
tuned = partial(own, random_pitch=1)
flat = partial(tuned, reach=None, polyphony=2)

PLAYER = {
    "jump": own(lambda n: mix(slide(260, 620, 0.11, triangle), whoosh(0.12, 900, 2400) * 0.7), -21),
    "wall_jump": own(lambda n: mix(knock(330, 0.05), slide(340, 800, 0.12, triangle)), -20),
    "wall_slide": own(lambda n: whoosh(0.3, 2600, 1800, 1300) + grind(0.3, 500) * 0.4, -27),
    "dash": own(lambda n: mix(whoosh(0.24, 900, 3400, 1600), thud(190, 0.08) * 0.3), -18),
    "dodge": own(lambda n: mix(whoosh(0.2, 1400, 600), after(0.13, thud(130, 0.07)) * 0.15), -22),
    "grapple": own(lambda n: mix(whoosh(0.1, 1500, 4000), ratchet(900, 1700, 5, 0.026)), -19),
    "attack": own(lambda n: whoosh(0.14, 3600 - 400 * n, 1700, 800, seed=3 * n), -21, 3),
    "attack_up": own(lambda n: whoosh(0.17, 900, 2200, 4200), -20),
    "attack_knockback": own(lambda n: whoosh(0.24, 1900, 700, 300), -18),
    "attack_charged": own(
        lambda n: mix(whoosh(0.36, 3200, 1100, 350) * 2, thud(150, 0.3) * 0.5, clang(1175) * 0.5),
        -15,
    ),
    "charged": tuned(lambda n: mix(chime("A5 D6 A6", 0.04), whoosh(0.2, 3000, 6000) * 0.3), -20),
    "block": own(lambda n: mix(clang(620 + 70 * n, 0.28, n), thud(200, 0.06) * 0.5), -16, 2),
    "hit": own(
        lambda n: mix(thud(210 + 25 * n, 0.11) * 0.45, burst(0.11, 600, 4200 - 500 * n, n) * 1.6),
        -15,
        3,
    ),
    "hurt": own(lambda n: mix(slide(620, 190, 0.24, square) * 0.6, burst(0.12, 400, 3000)), -14),
    "death": tuned(
        lambda n: in_a_hall(
            mix(thud(170, 0.3), burst(0.3, 300, 3000), horn(". A4 F4 D4 A3 -", 0.08))
        ),
        -14,
    ),
    "respawn": tuned(lambda n: mix(whoosh(0.35, 600, 3000) * 0.6, chime("A4 D5 E5 A5", 0.07)), -20),
    "high_five": tuned(
        lambda n: in_a_hall(mix(burst(0.07, 900, 3500) * 3, after(0.06, chime("D6+A5 F#6")) * 0.6)),
        -16,
    ),
}

ENEMIES = {
    "enemy_alert": Effect(lambda n: horn("E5 Bb5 -", 0.045), -24, polyphony=2),
    "enemy_wind_up": Effect(lambda n: growl(0.28, 150, 190, 330, rough=42), -24, polyphony=2),
    "enemy_attack": Effect(lambda n: whoosh(0.18, 1800 + 400 * n, 900, 450, seed=n), -21, 2),
    "enemy_leap": Effect(lambda n: mix(slide(130, 430, 0.18, triangle), bubble(300) * 0.5), -22),
    "enemy_fire": Effect(
        lambda n: mix(slide(900, 180, 0.12, square) * 0.4, burst(0.14, 300, 2600, n)), -21, 2
    ),
    "enemy_hurt": Effect(lambda n: growl(0.15, 380 - 50 * n, 200, seed=n), -21, 2, 1.12),
    "enemy_death": Effect(
        lambda n: mix(
            growl(0.24, 300, 90, seed=n),
            burst(0.36, 200, 1800, n) * 1.5,
            after(0.1, scatter(bubble, 350, 900, 5, 0.22, n)) * 0.4,
        ),
        -17,
        2,
    ),
    "shell_open": Effect(lambda n: mix(ratchet(300, 520, 5, 0.03), after(0.12, bubble(420))), -24),
    "shell_close": Effect(lambda n: mix(knock(520, 0.05) * 0.6, after(0.04, knock(300))), -21),
    "shell_block": Effect(lambda n: mix(clang(1350, 0.16), knock(700, 0.05)), -18),
}

ITEMS = {
    "pickup": tuned(lambda n: chime("D5 A5 D6", 0.05), -19),
    "coin": own(lambda n: chime("A5 E6", 0.055, 0.28), -21, random_pitch=1.015),
    "heal": tuned(lambda n: mix(bubble(300), after(0.05, chime("F#5 A5 D6", 0.08))), -19),
    "refill": flat(lambda n: mix(bubble(587, 0.08), chime("A5", ring=0.15) * 0.5), -25),
    "equip": tuned(lambda n: mix(ratchet(700, 950, 2, 0.06), after(0.13, chime("D5+A5 D6"))), -17),
    "refuse": tuned(lambda n: horn("Eb3 . D3 -", 0.055), -23, polyphony=1),
    "break": Effect(
        lambda n: mix(
            thud(150) * 0.6, burst(0.2, 500, 4000, n) * 1.5, scatter(knock, 240, 900, 9, 0.3, n)
        ),
        -16,
        2,
    ),
    "item_take": own(lambda n: mix(knock(380, 0.05), slide(330, 560, 0.09, triangle) * 0.6), -22),
    "item_drop": own(
        lambda n: mix(slide(440, 260, 0.08, triangle) * 0.6, after(0.04, knock(240))), -23
    ),
    "item_throw": own(
        lambda n: mix(whoosh(0.22, 600, 1900, 1200), slide(220, 420, 0.1) * 0.2), -20
    ),
    "item_join": tuned(
        lambda n: mix(ratchet(600, 1100, 3, 0.045), after(0.15, chime("A5+D6"))), -18
    ),
    "item_use": own(lambda n: mix(clang(880, 0.07), after(0.03, slide(440, 880, 0.1)) * 0.5), -21),
}

PROPS = {
    "plate": Effect(lambda n: mix(grind(0.09, 500) * 0.6, after(0.06, knock(190, 0.16))), -19),
    "plate_release": Effect(lambda n: mix(knock(260, 0.08), grind(0.12, 700) * 0.4), -24),
    "lever": Effect(
        lambda n: mix(ratchet(700, 520, 4, 0.035) * 0.6, after(0.15, knock(170, 0.18))), -18
    ),
    "switch": Effect(lambda n: mix(clang(1100, 0.05), after(0.04, chime("A5", ring=0.25))), -19),
    "door": Effect(
        lambda n: mix(thud(120) * 0.4, grind(0.6, 260), ratchet(330, 480, 8, 0.06) * 0.35),
        -19,
        polyphony=2,
    ),
    "door_close": Effect(
        lambda n: mix(grind(0.25, 300) * 0.7, after(0.2, mix(thud(110, 0.25), clang(210)))),
        -18,
        polyphony=2,
    ),
    "barrier": Effect(
        lambda n: mix(
            slide(147, 587, 0.35, square) * 0.2,
            slide(150, 596, 0.35) * 0.4,
            whoosh(0.35, 1500, 5000),
        ),
        -21,
        polyphony=2,
    ),
    "spikes": Effect(
        lambda n: mix(whoosh(0.07, 3000, 6000), after(0.04, clang(1500, 0.18))),
        -24,
        reach=260,
        polyphony=2,
    ),
    "lamp": Effect(
        lambda n: mix(clang(1900, 0.04) * 0.4, whoosh(0.35, 250, 900, 500)), -24, polyphony=1
    ),
    "checkpoint": tuned(lambda n: in_a_hall(chime("A4 D5 E5 A5+D5", 0.09, 0.7)), -17, polyphony=1),
    "goal": flat(lambda n: in_a_hall(chime("D5 F#5 A5 D6+A5+F#5", 0.07, 0.8)), -17, polyphony=1),
}

INTERFACE = {
    "dialogue_blip": flat(lambda n: slide(392, 370, 0.045, triangle), -29, random_pitch=1.07),
    "dialogue_move": flat(lambda n: chime("A5", ring=0.07), -26),
    "dialogue_choose": flat(lambda n: chime("D5 A5", 0.05, 0.16), -22),
}

# A touch on each material, by its weight (1 is a step) and its take.
MATERIALS: dict[str, Callable[[float, int], Samples]] = {
    "stone": lambda w, n: mix(
        burst(0.05 * w, 700 + 150 * n, 3400, n), knock(420 / w + 40 * n, 0.04) * 0.4
    ),
    "grass": lambda w, n: mix(burst(0.08 * w, 1600, 5200, n), burst(0.05 * w, 150, 600, n) * 0.7),
    "wood": lambda w, n: knock(250 / w**0.5 + 22 * n, 0.08 * w, n),
    "metal": lambda w, n: mix(clang(520 / w**0.5 + 37 * n, 0.11 * w, n), burst(0.04, 300, 1500, n)),
    "wet": lambda w, n: mix(splash(0.08 * w, n), knock(360 / w, 0.04) * 0.4),
    "ice": lambda w, n: mix(
        clang(1900 + 170 * n, 0.05 * w, n) * 0.5, burst(0.05 * w, 2500, 7000, n)
    ),
}
_PATTERNS = {"stone": "* + *", "wet": "* + wet*"}
# For each contact: its weight, the level of the thud under it, its loudness and its takes.
_TOUCHES = {
    "footstep": (1, 0.04, -32, 3),
    "land": (1.7, 0.12, -25, 1),
    "impact": (2.4, 0.25, -19, 1),
}


def _touch(material: str, weight: float, body: float, take: int) -> Samples:
    return mix(MATERIALS[material](weight, take), thud(150, 0.05 * weight) * body)


TOUCHES = {
    f"{name}_{material}": Effect(
        partial(_touch, material, weight, body), loudness, takes, 1.1, priority=-1
    )
    for name, (weight, body, loudness, takes) in _TOUCHES.items()
    for material in MATERIALS
}
# Among equals the first pair wins, so a wooden crate on metal or in water sounds of the floor.
_ORDER = "wet", "metal", "ice", "grass", "wood", "stone"
CONTACTS = {
    name: {_PATTERNS.get(each, f"* + {each}*"): f"{name}_{each}" for each in _ORDER}
    for name in _TOUCHES
}
EFFECTS = PLAYER | ENEMIES | ITEMS | PROPS | INTERFACE | TOUCHES
