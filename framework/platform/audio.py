"""The sound device. raylib mixes in C, so a busy Python never makes it stutter."""

from __future__ import annotations

import atexit
import threading
import time
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from framework.platform.audio_chatter import without_chatter
from framework.platform.binding import ffi, rl

# Gives that many stereo frames, or fewer at the end.
Source = Callable[[int], NDArray[np.float32]]

_BLOCK_SECONDS = 0.35  # a channel holds two blocks, which is what rides out a stall
_REFILL_SECONDS = 0.03
# raylib changes a volume in one jump, which clicks, so a change is made in many small ones.
_GLIDE_SECONDS, _GLIDE_STEP_SECONDS = 0.07, 0.005
_LEAST_PITCH, _MOST_PITCH = 0.02, 32.0


class Channel:
    """One sound on the device. The game's thread sets its aim; the device's does the rest."""

    def __init__(self, source: Source, rate: int, pitch: float, volume: float, pan: float) -> None:
        self.aim = volume, pan
        self.pitch = pitch
        self.is_released = False
        self._source = source
        self._frames = max(int(rate * _BLOCK_SECONDS * min(max(pitch, 1), 4)), 8192)
        self._silent_blocks = 0
        self._heading_for = self._level = self.aim
        self._glide_left = self._glided_at = 0.0
        self._pitch = 1.0
        rl.SetAudioStreamBufferSizeDefault(self._frames)
        self._stream = rl.LoadAudioStream(rate, 32, 2)
        rl.SetAudioStreamBufferSizeDefault(0)
        self._send_level()
        self._send_pitch()
        rl.PlayAudioStream(self._stream)
        self._send_block()

    def release(self) -> None:
        """Glide to silence, and then end."""
        self.aim, self.is_released = (0.0, self.aim[1]), True

    @property
    def is_over(self) -> bool:
        # Room for a second silent block shows that the last sounding one has been played.
        return self._silent_blocks > 1 or (self.is_released and not self._level[0])

    def glide(self, now: float) -> bool:
        """Take a step toward the aim, and say whether more are to come."""
        self._send_pitch()
        step, self._glided_at = min(now - self._glided_at, 3 * _GLIDE_STEP_SECONDS), now
        if self._heading_for != (aim := self.aim):
            self._heading_for, self._glide_left = aim, _GLIDE_SECONDS
        if self._glide_left:
            (volume, pan), keep = self._level, max(1 - step / self._glide_left, 0.0)
            self._level = aim[0] + (volume - aim[0]) * keep, aim[1] + (pan - aim[1]) * keep
            self._glide_left *= keep
            self._send_level()
        return self._glide_left > 0

    def refill(self) -> None:
        if rl.IsAudioStreamProcessed(self._stream):
            self._send_block()

    def unload(self) -> None:
        rl.UnloadAudioStream(self._stream)

    def _send_pitch(self) -> None:
        if self._pitch != (pitch := self.pitch):
            self._pitch = pitch
            rl.SetAudioStreamPitch(self._stream, min(max(pitch, _LEAST_PITCH), _MOST_PITCH))

    def _send_level(self) -> None:
        rl.SetAudioStreamVolume(self._stream, self._level[0])
        rl.SetAudioStreamPan(self._stream, self._level[1])

    def _send_block(self) -> None:
        block = np.ascontiguousarray(self._source(self._frames))
        self._silent_blocks += not len(block)
        # raylib fills the rest of a short block with silence.
        rl.UpdateAudioStream(self._stream, ffi.from_buffer(block), len(block))


class Device:
    """The open sound device, and the thread that keeps its channels fed."""

    def __init__(self) -> None:
        self._channels: set[Channel] = set()
        self._wake = threading.Event()
        self._round = threading.Lock()
        self._closing = False
        self._thread = threading.Thread(target=self._feed, name="raytree sound", daemon=True)
        self._thread.start()
        atexit.register(self._close)

    def add(self, channel: Channel) -> None:
        self._channels.add(channel)
        self._wake.set()

    def catch_up(self, wake: bool) -> None:
        """Wait for the thread to end its round; `wake` has it start one for new aims.

        While the game is busy, the thread waits for the interpreter after every call into C.
        """
        with self._round:
            if wake:
                self._wake.set()

    def _feed(self) -> None:
        refilled = 0.0
        while not self._closing:
            with self._round:
                self._wake.clear()
                now, gliding = time.perf_counter(), False  # on Windows, `monotonic` is too coarse
                if refills := now - refilled >= _REFILL_SECONDS:
                    refilled = now
                for channel in self._channels.copy():
                    gliding |= channel.glide(now)
                    if refills:
                        channel.refill()
                    if channel.is_over:
                        self._channels.remove(channel)
                        channel.unload()
            pause = _GLIDE_STEP_SECONDS if gliding else _REFILL_SECONDS
            self._wake.wait(pause if self._channels else None)

    def _close(self) -> None:
        self._closing = True
        self._wake.set()
        self._thread.join()
        for channel in self._channels:
            channel.unload()
        rl.CloseAudioDevice()


@cache
def open_device() -> Device | None:
    """The process's sound device, or None if the machine has none. It stays open until exit."""
    if not rl.IsAudioDeviceReady():  # a script may have opened it through raylib
        with without_chatter():
            rl.InitAudioDevice()
    return Device() if rl.IsAudioDeviceReady() else None
