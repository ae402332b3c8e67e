"""`Voice`, one playing of a sound."""

from __future__ import annotations

import math
from collections.abc import Callable

from framework.audio.buses import db_to_linear
from framework.audio.sound import PlacedSound, Sound
from framework.audio.stream import AudioStream
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.scalars import clamp
from framework.core.timer import TIME_SLACK
from framework.core.transform import Transform2D
from framework.core.vector import Vec2

_PAN_AT_EDGE = 0.5  # of the view, for a `panning_strength` of 1


class Voice:
    """One playing of a sound. It moves on with the ticks, whether or not anyone hears it."""

    def __init__(self, sound: Sound, stream: AudioStream, position: float) -> None:
        self.sound, self.stream = sound, stream
        self.position = position  # seconds into the file
        self.playing = True  # until it ends, paused or not
        self.paused = False  # holds it where it is
        self.place: Vec2 | None = None  # in the world, if it has one
        self.volume = 0.0  # as a factor, after distance and fading but before the buses
        self.pan = 0.0  # from -1, left, to 1
        self._pitch_factor_ = 1.0  # this playing's variation
        self.volume_offset_db = 0.0
        self.node: Node | None = None  # which it pauses and moves with
        self.outlives_node = False
        self.on_finish: Callable[[], None] | None = None
        self._is_held_ = False  # paused, by itself or with its node
        self._loudness_ = 0.0  # `volume` without the fade
        self._length = stream.get_length()
        self._fade = self._fade_to = 1.0
        self._fade_speed = 0.0

    def __repr__(self) -> str:
        return f"<Voice {self.stream.path.name} at {self.position:.2f} s>"

    @property
    def pitch(self) -> float:
        return self.sound.pitch_scale * self._pitch_factor_

    @property
    def is_fading_out(self) -> bool:
        return not self._fade_to

    def stop(self, fade: float = 0.0) -> None:
        """End now, or after fading out for `fade` seconds."""
        self._fade_toward(0.0, fade)
        if not fade:
            self.playing = False

    def fade_in(self, seconds: float, from_silence: bool = True) -> None:
        if from_silence:
            self._fade = 0.0
        self._fade_toward(1.0, seconds)

    def _fade_toward(self, level: float, seconds: float) -> None:
        if not 0 <= seconds < math.inf:
            raise ValueError(f"a fade takes 0 or more seconds, not {seconds}")
        self._fade_to = level
        if seconds:
            self._fade_speed = 1 / seconds
        else:
            self._fade = level

    def _loop_span_(self) -> tuple[float, float] | None:
        if not self.sound.loop:
            return None
        start, end = self.sound._loop_of_(self.stream)
        return (start, end) if start < end else (0.0, self._length)

    def _measure_(self, ear: Vec2, view: Transform2D, half_width: float) -> None:
        """Work out `volume` and `pan` for a listener."""
        sound, node = self.sound, self.node
        if node is not None and node._tree_ is None:
            self.playing = self.playing and self.outlives_node and not sound.loop
            node = self.node = None
        self._is_held_ = self.paused or (node is not None and not node.can_process())
        loudness = db_to_linear(sound.volume_db + self.volume_offset_db)
        if self.place is not None and isinstance(sound, PlacedSound):
            if isinstance(node, Node2D):
                self.place = node.global_position
            dx, dy = self.place[0] - ear[0], self.place[1] - ear[1]
            nearness = 1 - math.hypot(dx, dy) / sound.max_distance
            if nearness > 0:
                loudness *= nearness**sound.attenuation
                side = (view[0] * dx + view[2] * dy) / half_width
                self.pan = clamp(side * _PAN_AT_EDGE * sound.panning_strength, -1.0, 1.0)
            else:
                loudness = 0.0
        self._loudness_ = self.volume = loudness
        if self._fade < 1:  # on this curve, a cross-fade keeps its power
            self.volume *= math.sin(self._fade * math.pi / 2)

    def _advance_(self, seconds: float) -> bool:
        """Play on, and say whether that was the end of the file."""
        if self._fade != self._fade_to or not self._fade_to:
            step = self._fade_speed * seconds + TIME_SLACK
            self._fade = clamp(self._fade_to, self._fade - step, self._fade + step)
            if not self._fade:
                self.playing = False
                return False
        self.position += seconds * self.sound.pitch_scale * self._pitch_factor_
        if self.position < min(self.sound.loop_end or math.inf, self._length) - TIME_SLACK:
            return False  # as on most ticks
        if (loop := self._loop_span_()) is not None:
            start, end = loop
            if self.position >= end - TIME_SLACK:
                self.position = start + max(self.position - end, 0.0) % (end - start)
        elif self.position >= self._length - TIME_SLACK:
            self.position, self.playing = self._length, False
        return not self.playing
