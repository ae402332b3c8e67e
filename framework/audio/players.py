"""The nodes that play sounds, and the one that listens."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from framework.audio.events import AudioEventName
from framework.audio.server import MUSIC_PRIORITY, AudioServer
from framework.audio.sound import PlacedSound, Sound
from framework.audio.voice import Voice
from framework.core.bounds import NotNegative
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.signal import Signal


class BasePlayer(Sound, Node):
    """What `AudioStreamPlayer` and `AudioStreamPlayer2D` share."""

    finished = Signal()  # it has played to its end or lost its voice to the cap; not on `stop`

    autoplay: bool = False  # whether it plays on entering the tree
    stream_paused: bool = watched(False, "_pause_changed_")  # holds it where it is

    _reported_ = ("playing", "playback_position")

    @property
    def playing(self) -> bool:
        """Whether a sound is under way, even if it is paused."""
        return bool(self._voices_())

    @playing.setter
    def playing(self, playing: bool) -> None:
        self.set_playing(playing)

    @property
    def playback_position(self) -> float:
        """Seconds into the latest sound, or 0 without one."""
        return voices[-1].position if (voices := self._voices_()) else 0.0

    def get_playback_position(self) -> float:
        return self.playback_position

    def is_playing(self) -> bool:
        return self.playing

    def set_playing(self, playing: bool) -> None:
        """Play or stop, as an activator's `changed` says."""
        if playing:
            self.play()
        else:
            self.stop()

    def play(self, from_position: float = 0.0) -> None:
        """Start a sound, `from_position` seconds in."""
        # A connected signal may hand over a flag, which is no position.
        self._start_(0.0 if from_position is True else from_position)

    def seek(self, to_position: float) -> None:
        """Move the latest sound, if there is one."""
        if voices := self._voices_():
            AudioServer.of(self)._move_voice_(voices[-1], _checked(to_position))

    def stop(self) -> None:
        self.fade_out(0.0)

    def fade_in(self, seconds: float = 1.0) -> None:
        """Play, rising from silence; or turn back a fade out."""
        if voices := self._voices_():
            voices[-1].fade_in(seconds, from_silence=False)
        elif voice := self._start_(0.0):
            voice.fade_in(seconds)

    def fade_out(self, seconds: float = 1.0) -> None:
        """Fall to silence, and then stop."""
        for voice in self._voices_():
            voice.stop(seconds)

    def _start_(self, position: float) -> Voice | None:
        voice = AudioServer.of(self)._start_voice_(self, self, _checked(position))
        self.stream_paused = False
        if voice is not None:
            voice.on_finish = self._finish_
        return voice

    def _finish_(self) -> None:
        if not self._freed_:
            self.finished.emit()

    def _voices_(self) -> list[Voice]:
        return [] if self._tree_ is None else AudioServer.of(self._tree_)._voices_of_(self)

    def _enter_(self) -> None:
        if self.autoplay and not self.playing:  # it plays on through a change of parent
            paused = self.stream_paused
            self.play()
            self.stream_paused = paused

    def _pause_changed_(self) -> None:
        for voice in self._voices_():
            voice.paused = self.stream_paused

    def _stream_changed_(self) -> None:
        self.stop()


def _checked(position: float) -> float:
    if not 0 <= position < math.inf:
        raise ValueError(f"a position in a sound is 0 or more seconds, not {position}")
    return position + 0.0


class AudioStreamPlayer(BasePlayer):
    """Plays a sound that has no place in the world."""


class AudioStreamPlayer2D(BasePlayer, PlacedSound, Node2D):
    """Plays a sound that is panned, and fades with its distance from the listener."""


class MusicPlayer(Sound, Node):
    """A scene's music. The tree plays it, so it goes on until other music fades in over it."""

    bus = "Music"
    loop = True
    priority = MUSIC_PRIORITY

    autoplay: bool = True  # whether it plays on entering the tree
    fade_time: NotNegative = 1.0  # seconds of cross-fade

    def play(self) -> None:
        """Fade to this music, unless it is playing already. Without a `stream`, to silence."""
        AudioServer.of(self)._cross_fade_(self, self.fade_time)

    def stop(self) -> None:
        """Fade out whatever music is playing."""
        AudioServer.of(self).stop_music(self.fade_time)

    def _enter_(self) -> None:
        if self.autoplay:
            self.play()


class AudioEventPlayer(Node2D):
    """Plays an audio event from its position, when a connection or a script says so."""

    event: AudioEventName = watched(AudioEventName(""))  # its name in the project's table
    autoplay: bool = False  # whether it plays when it is ready

    _voices_: tuple[Voice, ...] = ()

    def problems(self) -> Iterator[str]:
        if self.autoplay and not self.event:
            yield 'autoplay has nothing to play; set "event"'

    def play(self) -> None:
        """Play the event. Under a character, its floor's material chooses among `contacts`."""
        self.play_contact(None)

    def play_contact(self, other: Any) -> None:
        """Play the event that suits the materials of this node's parent and of `other`."""
        if self.event:
            audio = AudioServer.of(self)
            materials = audio._materials_for_(self.event, self.get_parent(), other)
            if voice := audio.play_event(self.event, self, materials=materials):
                self._voices_ = (*(each for each in self._voices_ if each.playing), voice)

    def stop(self) -> None:
        for voice in self._voices_:
            voice.stop()

    def set_playing(self, playing: bool) -> None:
        """Play or stop, as an activator's `changed` says."""
        if playing:
            self.play()
        else:
            self.stop()

    def _ready_(self) -> None:
        if self.autoplay:
            self.play()


class AudioListener2D(Node2D):
    """The place that sounds are heard from, instead of the middle of the view."""

    current: bool = watched(False, "_offer_")  # whether it is the one that listens

    def make_current(self) -> None:
        self.current = True

    def clear_current(self) -> None:
        self.current = False

    def is_current(self) -> bool:
        return self._tree_ is not None and self.current

    def _offer_(self) -> None:
        if self._tree_ is None:
            return
        audio = AudioServer.of(self)
        if not self.current:
            self._exit_()
        elif (old := audio.listener) is not self:
            audio.listener = self
            if isinstance(old, AudioListener2D):
                old.current = False

    def _enter_(self) -> None:
        self._offer_()

    def _exit_(self) -> None:
        if (audio := AudioServer.of(self)).listener is self:
            audio.listener = None
