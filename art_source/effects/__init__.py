"""Writes the sound effects and their tables: the kit's to the library, the game's to scenes."""

from pathlib import Path
from typing import Any

import numpy as np

from art_source import sounds as s
from art_source.effects import kit
from art_source.effects.kit import flat
from art_source.effects.parts import (
    Effect,
    after,
    bubble,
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
from art_source.pixels import REPO
from art_source.sounds import Samples, mix
from framework.scene.writer import dumps

_PEAK = 0.7  # leaves room for several at once
_FELT = 110  # hertz; what is lower adds little to the loudness
_LONGEST_WAV = 0.45  # seconds; past this, OGG is much the smaller
_MOTIF = "A3 D4 E4 A4+F#4+D4 - - - -"


def _gate_open(take: int) -> Samples:
    wheel = mix(thud(90, 0.4) * 0.7, ratchet(260, 420, 14, 0.085) * 0.5, grind(1.6, 170))
    water = mix(whoosh(2.2, 400, 1400, 2200, 1500) * 1.3, after(0.3, splash(1.2)))
    return in_a_hall(mix(wheel, after(0.9, water), after(1.2, horn(_MOTIF, 0.17)) * 0.7))


def _roar(take: int) -> Samples:
    throats = (
        growl(1.7, 55, 105, 92, 48, rough=23, seed=take),
        growl(1.5, 120, 215, 170, 90, seed=5),
    )
    return in_a_hall(np.tanh(mix(throats[0] * 1.5, throats[1] * 0.8)), 0.8)


def _buy(take: int) -> Samples:
    coins = scatter(lambda pitch: clang(pitch, 0.1), 1700, 2700, 6, 0.2, take)
    return mix(coins * 0.6, after(0.18, chime("A5 D6+F#6", 0.08, 0.4)))


def _slither(pitch: float, take: int) -> Samples:
    drops = scatter(bubble, pitch, pitch * 2, 5, 0.26, take)
    return mix(whoosh(0.36, pitch * 2, pitch * 4, pitch * 3, seed=take), after(0.04, drops) * 0.4)


GAME = {
    "ui_move": flat(lambda n: mix(knock(880, 0.04) * 0.5, chime("A5", ring=0.07)), -26),
    "ui_accept": flat(lambda n: chime("D5 A5+D6", 0.055, 0.25), -20),
    "ui_back": flat(lambda n: chime("A5 D5", 0.055, 0.16), -23),
    "ui_deny": flat(lambda n: mix(horn("Eb3 . D3 - -", 0.06), knock(180)), -20),
    "buy": flat(_buy, -17),
    "join": flat(lambda n: mix(horn("A4 D5 A5 -", 0.06), chime("A5 D6 A6") * 0.4), -18),
    "bubble_close": flat(lambda n: mix(bubble(260, 0.16), after(0.07, bubble(390, 0.16))), -22),
    "bubble_pop": flat(lambda n: mix(bubble(900, 0.04), splash(0.16) * 0.5), -22),
    "gate_open": flat(_gate_open, -13, polyphony=1),
    "level_done": flat(lambda n: in_a_hall(horn(f". . . {_MOTIF}", 0.11), 0.8), -15, polyphony=1),
    "game_over": flat(
        lambda n: in_a_hall(horn("A4+F4 - E4+C#4 - D4+Bb3 - A3+F3+D3 - - - - -", 0.17), 1), -16
    ),
    "roar": flat(_roar, -12, random_pitch=1.08),
    "splash": Effect(lambda n: mix(thud(120, 0.2) * 0.4, splash(0.7, n) * 1.5), -16, 2, 1.1, 900),
    "snail_slither": Effect(lambda n: _slither(320, n), -29, 2, 1.1, 240, polyphony=2),
    "duchess_slither": Effect(lambda n: mix(_slither(150, n), grind(0.4, 110) * 0.5), -23, 2),
    "snail_hide": Effect(lambda n: mix(slide(700, 220, 0.16), after(0.13, knock(420))), -20),
    "snail_peep": Effect(lambda n: mix(bubble(420, 0.09), after(0.1, bubble(630, 0.11))), -23),
    "rumble": flat(
        lambda n: mix(
            grind(1.8, 70), grind(1.8, 200, 1) * 0.4, scatter(knock, 200, 700, 12, 1.4, n) * 0.1
        ),
        -16,
        random_pitch=1.1,
    ),
}


def finished(sound: Samples, loudness: float) -> Samples:
    """With no offset, no silent tail and no click at either end, at its loudness."""
    margin = s.frames(0.1)  # or the filter would wrap the start round to the end
    sound = s.filtered(np.pad(sound, margin), 45, 9000)[margin - s.frames(0.008) : -margin]
    sound = sound[: np.flatnonzero(np.abs(sound) > np.abs(sound).max() / 500)[-1]]
    sound = s.shaped(sound, attack=0.001, release=0.01)
    for _ in range(3):  # rounding the peaks loses a little loudness each time
        sound = s.limited(
            sound * 10 ** ((loudness - s.loudest_db(s.filtered(sound, _FELT, 9000))) / 20), _PEAK
        )
    return sound


def _write_takes(name: str, effect: Effect, table: Path, folder: str) -> dict[str, Any]:
    files = []
    for take in range(effect.takes):
        sound = finished(effect.make(take), effect.loudness)
        stem = name if effect.takes == 1 else f"{name}_{take + 1}"
        files.append(f"{folder}/{stem}.{'wav' if len(sound) < s.frames(_LONGEST_WAV) else 'ogg'}")
        s.save(table.parent / files[-1], sound)
    event: dict[str, Any] = {"variations": files} if effect.takes > 1 else {"stream": files[0]}
    if effect.random_pitch != 1:
        event |= {"random_pitch": effect.random_pitch, "random_volume_offset_db": 1}
    event |= {"max_polyphony": effect.polyphony}
    event |= {"priority": effect.priority} if effect.priority else {}
    return event | ({"max_distance": effect.reach} if effect.reach else {"positional": False})


def _table(effects: dict[str, Effect], table: Path, folder: str, **more: Any) -> dict[str, Any]:
    events = {name: _write_takes(name, each, table, folder) for name, each in effects.items()}
    return {"type": "AudioEventTable", "properties": {"events": events, **more}}


def main() -> None:
    library, game = REPO / "framework/library/sounds.json", REPO / "scenes/audio.json"
    files = {
        library: {"events": _table(kit.EFFECTS, library, "sounds", contacts=kit.CONTACTS)},
        game: {
            "events": _table(GAME, game, "audio/effects", base="raytree:sounds.json#events"),
            "buses": {"type": "AudioBusLayout", "properties": {"max_voices": 24}},
        },
    }
    note = "Written by art_source/effects."
    for path, resources in files.items():
        path.write_text(dumps({"format": 1, "note": note, "resources": resources}), newline="\n")
