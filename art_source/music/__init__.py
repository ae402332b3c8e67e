"""Plays the scores of `tracks` into scenes/audio/music, as stereo loops with no seam."""

from functools import cache

import numpy as np

from art_source import sounds as s
from art_source.effects.parts import burst
from art_source.music.band import DRUMS, INSTRUMENTS
from art_source.music.score import Part, Section, Track
from art_source.music.tracks import TRACKS
from art_source.pixels import REPO
from art_source.sounds import Samples

_TAIL = 4.0  # seconds that a section may ring on into the next
_DRUM_LEVEL = 4.0  # of a hard stroke's peak, where a part at 0 dB has an RMS of 1
_DRUM_PANS = {"hat": 0.35, "shaker": -0.4, "tom": -0.25, "drip": 0.6, "anvil": -0.5, "block": 0.3}
_STROKES = {"x": 1.0, "o": 0.5}
_PEAK = 0.6


@cache
def _note(instrument: str, pitch: float, seconds: float) -> Samples:
    return INSTRUMENTS[instrument](pitch, seconds)


def _add(into: Samples, start: float, sound: Samples) -> None:
    into[s.frames(start) :][: len(sound)] += sound


def _panned(sound: Samples, pan: float) -> Samples:
    return np.outer(sound, np.sqrt([1 - pan, 1 + pan]))


def _bars(section: Section) -> int:
    return len(section.strain.chords.split())


def _play_part(track: Track, section: Section, part: Part) -> Samples:
    seconds = _bars(section) * track.bar
    line, chance = np.zeros(s.frames(seconds + _TAIL)), np.random.default_rng(0)
    for start, length, semitones in track.notes(section.strain, part.plays):
        pitch = s.hertz(track.keynote) * 2 ** (part.octave + semitones / 12)
        stress = (1 if start % 0.5 == 0 else 0.85) * chance.uniform(0.9, 1)
        _add(line, start * track.bar, _note(part.instrument, pitch, length * track.bar) * stress)
    level = np.sqrt(np.mean(line[: s.frames(seconds)] ** 2))
    return _panned(line * 10 ** (part.db / 20) / level, part.pan)


def _play_drums(track: Track, section: Section) -> Samples:
    bars, chance = _bars(section), np.random.default_rng(0)
    total = np.zeros((s.frames(bars * track.bar + _TAIL), 2))
    for name, pattern in section.drums.items():
        stroke, rows = _panned(DRUMS[name](), _DRUM_PANS.get(name, 0)), pattern.split("|")
        for bar, row in enumerate([rows[0]] * (bars - 1) + [rows[-1]]):
            for slot, mark in enumerate(row):
                if mark != ".":
                    force = _STROKES[mark] * chance.uniform(0.85, 1)
                    _add(total, (bar + slot / len(row)) * track.bar, stroke * force)
    if "snare" in section.drums:
        _add(total, 0, _panned(DRUMS["cymbal"](), 0.3))
    return total * _DRUM_LEVEL * 10 ** (track.drums_db / 20)


def _reverberation(sound: Samples, seconds: float) -> Samples:
    """A different room for each ear. It leaves the bass dry."""
    size = 1 << (len(sound) - 1).bit_length()
    spectrum, ears = np.fft.rfft(sound.mean(axis=1), size), []
    for seed in (1, 2):
        room = s.mix(burst(seconds, 300, 2500, seed), burst(seconds / 2, 2500, 6000, seed) * 0.5)
        room = np.pad(room / np.linalg.norm(room), (s.frames(0.025), 0))
        ears.append(np.fft.irfft(spectrum * np.fft.rfft(room, size))[: len(sound)])
    return np.stack(ears, axis=1) * (0.1 + 0.05 * seconds)


def render(track: Track) -> Samples:
    starts = np.cumsum([0, *(_bars(section) * track.bar for section in track.sections)])
    length = s.frames(starts[-1])
    total = np.zeros((length + s.frames(_TAIL + track.room + 1), 2))
    for start, section in zip(starts, track.sections, strict=False):
        _add(total, start, _play_drums(track, section))
        for part in section.parts:
            _add(total, start, _play_part(track, section, part))
    total += _reverberation(total, track.room)
    loop = total[:length]
    _add(loop, 0, total[length:])  # what rings past the end sounds over the start
    loop -= loop.mean(axis=0)
    return s.limited(loop * 10 ** (track.loudness / 20) / np.sqrt(np.mean(loop**2)), _PEAK)


def main() -> None:
    for name, track in TRACKS.items():
        s.save(REPO / f"scenes/audio/music/{name}.ogg", render(track))
        _note.cache_clear()
