"""The properties that players and audio events share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from framework.audio.buses import (
    MASTER,
    AudioBusLayout,
    Decibels,
    db_to_linear,
    linear_to_db,
    linked_if_sound,
)
from framework.audio.stream import AudioStream
from framework.core.bounds import Limit, NotNegative, Positive
from framework.core.errors import suggest
from framework.core.properties import Configurable, watched

MOST_PITCH = 16
_LOOP_SLACK = 0.001  # seconds, for a length that was rounded up


class Sound(Configurable):
    """What to play, and how. A voice follows changes to these while it plays."""

    stream: AudioStream | None = watched(None, "_stream_changed_")  # a WAV, OGG, MP3 or FLAC file
    # More files. Each play picks among these and `stream`, never the same one twice running.
    variations: list[AudioStream] = watched([])
    volume_db: Decibels = watched(0.0)  # -6 is about half
    # 2 is an octave up, and twice as fast.
    pitch_scale: Annotated[float, Limit(gt=0, le=MOST_PITCH)] = watched(1.0)
    # Each play's pitch is multiplied or divided by up to this, such as 1.1.
    random_pitch: Annotated[float, Limit(ge=1, le=MOST_PITCH)] = watched(1.0)
    # Each play is up to this much louder or quieter.
    random_volume_offset_db: Annotated[float, Limit(ge=0, le=40)] = watched(0.0)
    bus: str = watched(MASTER)  # Master, Music, Effects, Voice, or one of the project's
    loop: bool = watched(False)  # whether it repeats until it is stopped
    loop_start: NotNegative = watched(0.0)  # seconds; what comes before is an intro, played once
    loop_end: NotNegative = watched(0.0)  # seconds; 0 is the end of the file
    max_polyphony: Annotated[int, Limit(ge=1)] = watched(1)  # one more play stops the oldest
    priority: int = watched(0)  # at the cap on voices, lower ones go first

    @property
    def volume_linear(self) -> float:
        """`volume_db` as a factor."""
        return db_to_linear(self.volume_db)

    @volume_linear.setter
    def volume_linear(self, linear: float) -> None:
        self.volume_db = linear_to_db(linear)

    def problems(self) -> Iterator[str]:
        layout = linked_if_sound("buses", AudioBusLayout())
        if layout is not None and self.bus not in (buses := layout._all_buses_()):
            yield f'bus: there is no bus "{self.bus}"{suggest(self.bus, buses)}'
        if not self.loop and (self.loop_start or self.loop_end):
            yield f'loop_{"start" if self.loop_start else "end"} does nothing without "loop": true'
        for stream in self._streams_():
            if problem := self._loop_problem_(stream):
                yield problem

    def _streams_(self) -> list[AudioStream]:
        return self.variations if self.stream is None else [self.stream, *self.variations]

    def _loop_of_(self, stream: AudioStream) -> tuple[float, float]:
        length = stream.get_length()
        return self.loop_start, min(self.loop_end or length, length)

    def _loop_problem_(self, stream: AudioStream) -> str | None:
        start, end = self._loop_of_(stream)
        if self.loop_end > end + _LOOP_SLACK:
            return f"loop_end is {self.loop_end:g}, but {stream.path.name} lasts {end:g} seconds"
        if start >= end:
            return f"loop_start is {start:g}, but the loop of {stream.path.name} ends at {end:g}"
        return None

    def _stream_changed_(self) -> None:
        pass


class PlacedSound(Sound):
    """A sound that can come from a place in the world."""

    max_distance: Positive = watched(2000.0)  # pixels from the listener at which it is silent
    attenuation: NotNegative = watched(1.0)  # the power of its fall-off; 0 is none within range
    panning_strength: NotNegative = watched(1.0)  # how far it moves to the side that it is on
