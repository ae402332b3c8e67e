"""`Reader`: a stream's samples, block by block and round its loop."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
import soundfile
from numpy.typing import NDArray

from framework.audio.decoder import Decoder
from framework.audio.stream import AudioStream
from framework.core.errors import warn
from framework.core.files import shown

_SHORT_SECONDS = 5.0  # up to this, a sound is decoded whole and kept
_SEAM_SECONDS = 0.005  # of fading in, where a sound starts in its middle
_NOTHING = np.zeros((0, 2), np.float32)


class Reader:
    """Reads stereo frames from `start` seconds on. `loop` is a start and an end in seconds."""

    def __init__(self, stream: AudioStream, start: float, loop: tuple[float, float] | None) -> None:
        self.loop = loop
        self._stream = stream
        self._at = min(round(start * stream.sample_rate), stream.frames)
        self._fades_in = self._at > 0
        self._file: Decoder | None = None
        self._failed = False

    def read(self, frames: int) -> NDArray[np.float32]:
        """That many frames, or fewer at the end."""
        try:
            block = _NOTHING if self._failed else self._gather(frames)
        except (OSError, soundfile.SoundFileError):
            self._failed, block = True, _NOTHING
            _report(self._stream)
        if self._fades_in:
            self._fades_in = False
            seam = block[: int(_SEAM_SECONDS * self._stream.sample_rate)]
            seam *= np.linspace(0, 1, len(seam), dtype=np.float32)[:, None]
        return block

    def _gather(self, frames: int) -> NDArray[np.float32]:
        first, end, rate = 0, self._stream.frames, self._stream.sample_rate
        if (loop := self.loop) is not None:
            first, end = (round(seconds * rate) for seconds in loop)
        parts = [self._decode(self._at, min(frames, end - self._at))]
        self._at += len(parts[0])
        left = frames - len(parts[0])
        if loop is not None and left and len(lap := self._decode(first, min(left, end - first))):
            laps, rest = divmod(left, len(lap))
            parts += [np.tile(lap, (laps, 1)), lap[:rest]]
            self._at = first + (rest or len(lap))
        return np.concatenate(parts)

    def _decode(self, start: int, frames: int) -> NDArray[np.float32]:
        if frames <= 0:
            return _NOTHING
        if self._stream.get_length() <= _SHORT_SECONDS:
            return _whole(self._stream)[start : start + frames]
        if self._file is None:
            self._file = Decoder(self._stream.path)
        return self._file.stereo(start, frames)


@lru_cache(maxsize=128)
def _whole(stream: AudioStream) -> NDArray[np.float32]:
    file = Decoder(stream.path)
    with file:
        return file.stereo(0, stream.frames)


@lru_cache(maxsize=128)
def _report(stream: AudioStream) -> None:
    """Once for each file. The game goes on, as it would without a device."""
    warn(f"{shown(stream.path)}: the sound is damaged or gone, so it falls silent")
