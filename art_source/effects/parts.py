"""What the sound effects are made of: air, knocks, metal, water and chimes in D major."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from art_source import sounds as s
from art_source.sounds import Samples


@dataclass(frozen=True)
class Effect:
    make: Callable[[int], Samples]  # from the number of a take
    loudness: float  # dB, of its loudest 50 ms
    takes: int = 1
    random_pitch: float = 1.06
    reach: float | None = 480  # pixels; None is heard everywhere alike
    polyphony: int = 3
    priority: int = 0


def after(seconds: float, sound: Samples) -> Samples:
    return s.join(np.zeros(s.frames(seconds)), sound)


def ramp(count: int, *levels: float) -> Samples:
    return np.interp(np.linspace(0, len(levels) - 1, count), range(len(levels)), levels)


def burst(seconds: float, low: float, high: float, seed: int = 0) -> Samples:
    return s.shaped(s.noise(seconds, low, high, seed), 0.001, 5 / seconds, seconds / 4)


def slide(start: float, end: float, seconds: float, wave: s.Wave = s.sine) -> Samples:
    return s.shaped(s.tone(start, seconds, wave, end), 0.002, 3 / seconds, seconds / 4)


def thud(pitch: float, seconds: float = 0.14) -> Samples:
    """Overdriven, so that small speakers have overtones to play."""
    return np.tanh(2.5 * slide(pitch, pitch * 0.4, seconds))


def whoosh(seconds: float, *pitches: float, seed: int = 0) -> Samples:
    """Air that swells and moves through some pitches."""
    count = s.frames(seconds)
    bands = [
        s.noise(seconds, pitch * 0.7, pitch * 1.4, seed + at)
        * ramp(count, *np.eye(len(pitches))[at])
        for at, pitch in enumerate(pitches)
    ]
    return s.mix(*bands) * ramp(count, 0, 1, 0.7, 0.25, 0)


def struck(pitch: float, seconds: float, ratios: tuple[float, ...]) -> Samples:
    modes = [
        s.shaped(s.tone(pitch * ratio, seconds), 0.001, (5 + 2 * at) / seconds) / (1 + at * 0.6)
        for at, ratio in enumerate(ratios)
        if pitch * ratio < s.RATE * 0.45
    ]
    return s.mix(*modes) * 0.5


def knock(pitch: float, seconds: float = 0.1, seed: int = 0) -> Samples:
    """Wood."""
    return s.mix(struck(pitch, seconds, (1, 1.63, 2.7, 4.1)), burst(0.02, 900, 3500, seed) * 0.6)


def clang(pitch: float, seconds: float = 0.3, seed: int = 0) -> Samples:
    ring = struck(pitch, seconds, (1, 1.51, 2.32, 2.76, 4.07, 5.4))
    return s.mix(ring, burst(0.02, 2500, 8000, seed) * 0.6)


def bubble(pitch: float, seconds: float = 0.06) -> Samples:
    return slide(pitch, pitch * 1.9, seconds)


def scatter(
    make: Callable[[float], Samples], low: float, high: float, count: int, seconds: float, seed: int
) -> Samples:
    """Debris or droplets, which thin out."""
    chance = np.random.default_rng(seed)
    times = np.sort(chance.random(count)) ** 1.4
    return s.mix(
        *(after(at * seconds, make(chance.uniform(low, high))) * (1 - 0.8 * at) for at in times)
    )


def ratchet(pitch: float, end: float, count: int, gap: float) -> Samples:
    pitches = np.geomspace(pitch, end, count)
    return s.mix(*(after(at * gap, clang(p, 0.06, at)) for at, p in enumerate(pitches)))


def chime(notes: str, gap: float = 0.06, ring: float = 0.3) -> Samples:
    """Notes in turn, or together as "D5+A5"."""
    return s.mix(
        *(
            after(at * gap, struck(s.hertz(note), ring, (1, 2, 3, 4.02)))
            for at, word in enumerate(notes.split())
            for note in word.split("+")
        )
    )


def horn(notes: str, beat: float) -> Samples:
    return s.melody(notes, beat, s.voice(s.square, 2, 0.015)) * 0.3


def growl(seconds: float, *pitches: float, rough: float = 30, seed: int = 0) -> Samples:
    """A throat whose pitch follows a line."""
    count = s.frames(seconds)
    wander = 1 + 0.08 * s.noise(seconds, 5, 60, seed)
    phase = np.cumsum(ramp(count, *pitches) * wander) / s.RATE
    throat = s.sine(phase + 0.35 * s.sine(phase * 2) + 0.2 * s.sine(phase * 5.01))
    breath = s.noise(seconds, 400, 1800, seed) * 0.8
    flutter = 0.65 + 0.35 * s.tone(rough, seconds)
    return (throat + breath) * flutter * ramp(count, 0, 1, 0.9, 0.8, 0.6, 0.3, 0)


def grind(seconds: float, pitch: float, seed: int = 0) -> Samples:
    """Stone that is dragged."""
    judder = 0.7 + 0.3 * s.tone(17, seconds)
    return s.shaped(
        s.noise(seconds, pitch / 2, pitch * 3, seed) * judder, seconds / 6, 0, seconds / 2
    )


def splash(seconds: float, seed: int = 0) -> Samples:
    drops = scatter(bubble, 400, 1500, round(4 + seconds * 25), seconds * 0.8, seed)
    return s.mix(burst(seconds, 700, 5000, seed), drops * 0.22)


def in_a_hall(sound: Samples, seconds: float = 0.5) -> Samples:
    room = after(0.02, burst(seconds, 250, 3500, 7))
    size = len(sound) + len(room)
    tail = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(room, size), size)
    return s.mix(sound, tail * 0.35 / np.linalg.norm(room))
