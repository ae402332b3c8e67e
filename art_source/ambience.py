"""Writes the loops of the game's waterfalls. Ice is silent."""

import numpy as np

from art_source import sounds as s
from art_source.effects.parts import bubble, burst
from art_source.pixels import REPO
from art_source.sounds import Samples

_SECONDS = 6
_LOUDNESS = -24  # dB, of the loudest 50 ms


def _swelling(low: float, high: float, rate: float, depth: float, seed: int) -> Samples:
    """Hiss whose level wanders about `rate` times a second."""
    wander = s.noise(_SECONDS, rate / 2, rate * 2, seed + 100)
    return s.noise(_SECONDS, low, high, seed) * (1 + depth * wander)


def _strewn(sounds: list[Samples], seed: int) -> Samples:
    """Short sounds at any moments of the loop. One that runs past its end wraps round."""
    chance, length = np.random.default_rng(seed), s.frames(_SECONDS)
    padded = (np.pad(sound, (0, length - len(sound))) for sound in sounds)
    return s.mix(*(np.roll(each, chance.integers(length)) * chance.uniform(0.3) for each in padded))


def water() -> Samples:
    drops = _strewn([bubble(pitch, 0.04) for pitch in np.geomspace(450, 1500, 90)], 1)
    return s.mix(_swelling(120, 700, 2, 0.2, 1), _swelling(700, 3200, 9, 0.3, 2) * 0.6, drops * 0.1)


def lava() -> Samples:
    blisters = _strewn([bubble(pitch, 0.16) for pitch in np.geomspace(90, 240, 20)], 2)
    crackle = _strewn([burst(0.015, 1200, 4500, seed) for seed in range(40)], 3)
    return s.mix(_swelling(60, 260, 2, 0.5, 3), blisters * 0.5, crackle * 0.25)


def updraft() -> Samples:
    return s.mix(_swelling(280, 520, 1, 0.6, 4), _swelling(750, 1000, 1, 0.9, 5) * 0.4)


def main() -> None:
    for make in (water, lava, updraft):
        loop = make()
        loop *= 10 ** ((_LOUDNESS - s.loudest_db(loop)) / 20)
        s.save(REPO / f"scenes/audio/ambience/{make.__name__}.ogg", loop)
