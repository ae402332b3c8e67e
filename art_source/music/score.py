"""How the music is written down, and the notes that a score stands for.

A tune has a word for each slot of a bar: a degree of the scale, "-" to hold, or "." to rest. A
degree may have "#" before it, and "," or "'" after it for an octave down or up. A bar has one
chord, named by the degree of its root; "5M" has a raised third. In a figure, the numbers count the
notes of that chord upwards from its root, which is 1, so 4 is the octave; "c" is the whole chord.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

MAJOR, MIXOLYDIAN = (0, 2, 4, 5, 7, 9, 11), (0, 2, 4, 5, 7, 9, 10)
DORIAN, MINOR, PHRYGIAN = (0, 2, 3, 5, 7, 9, 10), (0, 2, 3, 5, 7, 8, 10), (0, 1, 3, 5, 7, 8, 10)
TUNE, COUNTER = "tune", "counter"


class Note(NamedTuple):
    start: float  # in bars
    length: float
    pitch: int  # semitones above the keynote


@dataclass(frozen=True)
class Part:
    instrument: str
    plays: str  # TUNE, COUNTER, or a figure that fills each bar
    octave: int = 0
    db: float = 0  # beside the other parts, whatever the instrument
    pan: float = 0


@dataclass(frozen=True)
class Strain:
    chords: str
    tune: str  # with "|" between bars
    counter: str  # a slower tune, which answers it


@dataclass(frozen=True)
class Section:
    strain: Strain
    parts: list[Part]
    # For each drum, a bar of "x" (hard), "o" (soft) and "."; after "|", the section's last bar.
    drums: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Track:
    keynote: str
    scale: tuple[int, ...]
    bar: float  # seconds
    room: float  # seconds of reverberation
    sections: list[Section]
    loudness: float = -25  # dB, RMS
    drums_db: float = 0

    def pitch(self, word: str) -> int:
        degree = self.scale[int(word.strip("#,'")) - 1]
        return degree + word.count("#") + 12 * (word.count("'") - word.count(","))

    def chord(self, name: str) -> list[int]:
        """Root, third and fifth, with the root within half an octave of the keynote."""
        steps = [divmod(int(name[0]) - 1 + step, 7) for step in (0, 2, 4)]
        root, third, fifth = (12 * octave + self.scale[step] for octave, step in steps)
        return [each - 12 * (root > 6) for each in (root, third + ("M" in name), fifth)]

    def notes(self, strain: Strain, plays: str) -> Iterator[Note]:
        chords = [self.chord(name) for name in strain.chords.split()]
        if plays in (TUNE, COUNTER):
            for start, length, word in _timed(getattr(strain, plays).split("|"), len(chords)):
                yield Note(start, length, self.pitch(word))
            return
        for start, length, word in _timed([plays] * len(chords), len(chords)):
            chord = chords[int(start)]
            if word == "c":  # inverted to lie in one octave, so that the voices hardly move
                yield from (Note(start, length, (each + 5) % 12 - 5) for each in chord)
            else:
                octave, which = divmod(int(word) - 1, 3)
                yield Note(start, length, chord[which] + 12 * octave)


def _timed(bars: list[str], count: int) -> Iterator[tuple[float, float, str]]:
    """The start and length of each word that sounds."""
    slots = [bar.split() for bar in bars]
    if len(slots) != count or len(set(map(len, slots))) != 1:
        raise ValueError(f"expected {count} bars of one length: {'|'.join(bars)}")
    words, size = [word for bar in slots for word in bar], len(slots[0])
    changes = [at for at, word in enumerate(words) if word != "-"]
    for at, end in zip(changes, [*changes[1:], len(words)], strict=True):
        if words[at] != ".":
            yield at / size, (end - at) / size, words[at]
