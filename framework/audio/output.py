"""`Output`: makes the device play what a tree's voices say. The game never hears back from it."""

from __future__ import annotations

from collections.abc import Iterable

from framework.audio.reader import Reader
from framework.audio.voice import Voice
from framework.platform.audio import Channel, open_device


class Output:
    """A channel for each voice that is heard. A silent one has none, and joins in mid-sound."""

    def __init__(self) -> None:
        self._open: dict[Voice, tuple[Channel, Reader]] = {}
        self._device = open_device()

    def __del__(self) -> None:
        """Or the loops of a tree that was dropped without `close` would sound for ever."""
        for channel, _ in self._open.values():
            channel.release()

    def play(self, heard: Iterable[tuple[Voice, float]]) -> None:
        """Sound these voices, at these volumes, and no others."""
        if self._device is None:
            return
        before, self._open, changed = self._open, {}, False
        for voice, volume in heard:
            if voice in before:
                channel, reader = before.pop(voice)
                changed |= channel.aim != (volume, voice.pan) or channel.pitch != voice.pitch
                channel.aim, channel.pitch = (volume, voice.pan), voice.pitch
                reader.loop = voice._loop_span_()
            else:
                reader = Reader(voice.stream, voice.position, voice._loop_span_())
                rate = voice.stream.sample_rate
                channel = Channel(reader.read, rate, voice.pitch, volume, voice.pan)
                self._device.add(channel)
            self._open[voice] = channel, reader
        for channel, _ in before.values():
            channel.release()
        self._device.catch_up(wake=changed or bool(before))

    def let_ring(self, voice: Voice) -> None:
        """The device lags behind the ticks, so a voice that has ended is left to play out."""
        if voice in self._open:
            self._open.pop(voice)[1].loop = None

    def drop(self, voice: Voice) -> None:
        """Give up a voice's channel, so that it gets a new one from where it is then."""
        if voice in self._open:
            self._open.pop(voice)[0].release()
