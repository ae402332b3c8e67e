"""The instruments and drums that play the music."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from art_source import sounds as s
from art_source.effects.parts import bubble, burst, clang, knock, slide, struck, thud
from art_source.sounds import Instrument, Samples

_TABLE = 2048
_HIGHEST = 9000  # hertz; partials above it are left out, so nothing aliases


def _wave(pitch: float, phase: Samples, partials: Sequence[float]) -> Samples:
    spectrum = np.zeros(_TABLE // 2 + 1)
    kept = partials[: int(_HIGHEST / pitch)]
    spectrum[1 : len(kept) + 1] = kept
    table: Samples = np.fft.irfft(spectrum * -0.5j * _TABLE)
    return table.take((phase % 1 * _TABLE).astype(np.intp), mode="wrap")


def _darker(partials: Sequence[float], factor: float) -> list[float]:
    return [level * factor**at for at, level in enumerate(partials)]


def _plucked(
    partials: Sequence[float], decay: float, ring: float, pitch: float, seconds: float
) -> Samples:
    """Bright at first. It rings on for `ring` seconds after its note."""
    time = np.arange(s.frames(seconds + ring)) / s.RATE
    bright = np.exp(-(4 + 2 * decay) * time)
    phase = pitch * time
    sound = _wave(pitch, phase, partials) * bright
    sound += _wave(pitch, phase, _darker(partials, 0.55)) * (1 - bright)
    return s.shaped(sound, 0.003, decay, max(ring, 0.03))


def _held(
    partials: Sequence[float],
    attack: float,
    pitch: float,
    seconds: float,
    *,
    vibrato: float = 0.005,
    breath: float = 0,
) -> Samples:
    """Blown or bowed: it brightens as it swells, and long notes waver."""
    time = np.arange(s.frames(seconds + attack + 0.03)) / s.RATE
    waver = vibrato * s.sine(5.3 * time) * ((time - 0.18) / 0.35).clip(0, 1)
    phase = pitch * np.cumsum(1 + waver) / s.RATE
    bright = (time / (2 * attack)).clip(0, 1) * (0.55 + 0.45 * np.exp(-2 * time))
    sound = _wave(pitch, phase, partials) * bright
    sound += _wave(pitch, phase, _darker(partials, 0.6)) * (1 - bright)
    if breath:
        sound += s.noise(len(time) / s.RATE, pitch, pitch * 4) * breath * (0.3 + np.exp(-14 * time))
    return s.shaped(sound, attack, 0.35, attack + 0.06)


def _section(partials: Sequence[float], attack: float, pitch: float, seconds: float) -> Samples:
    """Three players, a little out of tune with each other."""
    players = (0.9965, 0.6), (1, 1), (1.0045, 0.6)
    return s.mix(
        *(
            _held(partials, attack, pitch * off, seconds, vibrato=0.002) * level
            for off, level in players
        )
    )


def _saw(count: int, fall: float = 1.0) -> list[float]:
    return [1 / n**fall for n in range(1, count + 1)]


def _pulse(width: float) -> list[float]:
    return [float(np.sin(np.pi * n * width)) / n * 0.93**n for n in range(1, 25)]


INSTRUMENTS: dict[str, Instrument] = {
    "flute": partial(_held, [1, 0.35, 0.16, 0.05, 0.02], 0.035, breath=0.14),
    "reed": partial(_held, [1, 0.06, 0.55, 0.08, 0.3, 0.05, 0.14, 0, 0.06], 0.025),
    "horn": partial(_held, [1, 0.8, 0.55, 0.34, 0.2, 0.11, 0.06, 0.03], 0.04, vibrato=0.003),
    "brass": partial(_held, _darker(_saw(20, 0.7), 0.88), 0.018),
    "pulse": partial(_held, _pulse(0.25), 0.006, vibrato=0.008),
    "cello": partial(_held, _saw(14, 1.2), 0.07),
    "strings": partial(_section, _saw(14, 1.3), 0.22),
    "choir": partial(_section, [1, 0.5, 0.4, 0.08, 0.03, 0.02, 0.05, 0.04], 0.4),
    "organ": partial(_held, [1, 0.7, 0.3, 0.5, 0, 0.25, 0, 0.2], 0.02, vibrato=0),
    "harp": partial(_plucked, _saw(10, 1.6), 2.8, 0.7),
    "lute": partial(_plucked, _pulse(0.16), 5.5, 0.15),
    "chip": partial(_plucked, _pulse(0.5), 9, 0),
    "bass": partial(_plucked, [1, 0.75, 0.45, 0.25, 0.12, 0.06], 1.3, 0.04),
    "growl_bass": partial(_plucked, _saw(24, 0.9), 3, 0),
    "bells": lambda pitch, seconds: struck(pitch, 2.4, (1, 2, 4.01, 6.27)),
    "marimba": lambda pitch, seconds: struck(pitch, 0.55, (1, 3.98)),
}

DRUMS: dict[str, Callable[[], Samples]] = {
    "kick": lambda: s.mix(thud(135, 0.13) * 0.6, burst(0.012, 1200, 4000) * 0.3),
    "snare": lambda: s.mix(burst(0.2, 900, 7000) * 1.8, slide(230, 170, 0.09) * 0.55),
    "tom": lambda: s.mix(slide(175, 105, 0.28), burst(0.04, 300, 2000) * 0.5) * 0.7,
    "drum": lambda: s.mix(slide(92, 62, 0.7), burst(0.25, 80, 700) * 1.2) * 0.55,
    "hat": lambda: burst(0.05, 6000, 10000) * 0.7,
    "shaker": lambda: s.shaped(burst(0.11, 4500, 9000), attack=0.02) * 0.6,
    "block": lambda: knock(760, 0.07) * 0.45,
    "anvil": lambda: clang(1175, 0.4) * 0.3,
    "drip": lambda: bubble(1100, 0.07) * 0.3,
    "cymbal": lambda: burst(2.2, 3500, 9500) * 0.6,
}
