"""`AudioServer`: everything that sounds in one tree."""

from __future__ import annotations

import random
from collections import deque
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from framework.audio.buses import MOST_DB
from framework.audio.events import AudioEventTable
from framework.audio.materials import material_met, material_of
from framework.audio.mixer import Mixer
from framework.audio.sound import MOST_PITCH, PlacedSound, Sound
from framework.audio.stream import AudioStream
from framework.audio.voice import Voice
from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.tree import SceneTree
from framework.core.vector import Pair, Vec2
from framework.scene.loading import current_project

if TYPE_CHECKING:
    from framework.audio.output import Output

MUSIC_PRIORITY = 100
_MOST_REMEMBERED = 10_000


class Played(NamedTuple):
    """A sound that was started."""

    tick: int
    file: str  # its name, without the folder
    event: str  # or "" for a player or music
    bus: str
    volume_db: float  # with this playing's variation, like the pitch
    pitch_scale: float
    place: Vec2 | None


class AudioServer(Mixer):
    """Plays a tree's sounds and music, and sets its buses. `AudioServer.of(node)` gives it."""

    order = 110  # after the camera, which it listens from

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.played: deque[Played] = deque(maxlen=_MOST_REMEMBERED)  # oldest first
        self.heard: list[Voice] = []  # the voices within the cap, at the latest tick
        self.listener: Node2D | None = None
        self._voices: list[Voice] = []
        self._by_sound: dict[Sound, list[Voice]] = {}
        self._music: list[Voice] = []
        self._chance = random.Random(0)
        self._last_pick: WeakKeyDictionary[Sound, AudioStream] = WeakKeyDictionary()
        self._output: Output | None = None

    # Events

    @cached_property
    def events(self) -> AudioEventTable:
        """The project's table, unless another is assigned."""
        table: AudioEventTable = current_project().linked("audio_events") or AudioEventTable()
        return table

    def play_event(
        self,
        name: str,
        at: Node | Pair | None = None,
        *,
        materials: tuple[str, str] = ("", ""),
        volume_db: float = 0.0,
        pitch_scale: float = 1.0,
        optional: bool = False,
    ) -> Voice | None:
        """Play an event at a node or a global point. One that is `optional` need not exist."""
        if not (optional or self.events.has_event(name)):
            raise RaytreeError(self.events._lacks_(name))
        if not (volume_db <= MOST_DB and 0 < pitch_scale <= MOST_PITCH):
            raise ValueError(
                f"volume_db is at most {MOST_DB}, and pitch_scale above 0 up to {MOST_PITCH}; "
                f"not {volume_db} and {pitch_scale}"
            )
        chosen = self.events.choose(name, *materials)
        if chosen is None or (event := self.events.get_event(chosen)) is None:
            return None
        voice = self._start_voice_(event, at, event=chosen, volume_db=volume_db, pitch=pitch_scale)
        if voice is not None:
            voice.outlives_node = True
        return voice

    def play_contact(
        self, name: str, node: Node, other: Any = None, **options: Any
    ) -> Voice | None:
        """Play what suits the materials of a node and of `other`, or else of the floor under it.

        `other` is a node, a collision, a ray's hit or a material. The options are `play_event`'s.
        """
        materials = self._materials_for_(name, node, other)
        return self.play_event(name, node, materials=materials, **options)

    def _materials_for_(self, name: str, node: Node, other: Any) -> tuple[str, str]:
        if not self.events.get_contacts(name):
            return "", ""
        return material_of(node), material_met(node, other)

    # Music

    @property
    def music(self) -> Voice | None:
        """The music that is playing, and not fading out."""
        return next((v for v in self._music if v.playing and not v.is_fading_out), None)

    def play_music(
        self, stream: AudioStream | str, fade: float = 1.0, **properties: Any
    ) -> Voice | None:
        """Cross-fade to looping music, which outlives scenes. The properties are a player's.

        Music that is playing already goes on from where it is.
        """
        defaults = {"bus": "Music", "loop": True, "priority": MUSIC_PRIORITY}
        return self._cross_fade_(Sound(stream=stream, **defaults | properties), fade)

    def stop_music(self, fade: float = 1.0) -> None:
        self._cross_fade_(Sound(), fade)

    def _cross_fade_(self, sound: Sound, fade: float) -> Voice | None:
        """Make a sound the music. One without a file is silence."""
        self.get_bus_name(sound.bus)  # refuses an unknown bus before the old music stops
        self._by_sound.pop(sound, None)  # or `max_polyphony` would cut its last file short
        old, streams = [voice for voice in self._music if voice.playing], sound._streams_()
        new = next((voice for voice in old if voice.stream in streams), None)
        for voice in old:
            if voice is not new:
                voice.stop(fade)
        if new is not None:
            new.sound = sound
            new.fade_in(fade, from_silence=False)
        elif (new := self._start_voice_(sound)) is not None:
            new.fade_in(fade)
            old.append(new)
        self._music = old
        return new

    # Voices

    def _start_voice_(
        self,
        sound: Sound,
        at: Node | Pair | None = None,
        position: float = 0.0,
        *,
        event: str = "",
        volume_db: float = 0.0,
        pitch: float = 1.0,
    ) -> Voice | None:
        """Start a voice, with its variation. A sound without a file gives None."""
        if (stream := self._pick(sound)) is None:
            return None
        self.get_bus_name(sound.bus)  # refuses an unknown bus here, and not at the tick's end
        if sound.loop and (problem := sound._loop_problem_(stream)):
            raise RaytreeError(problem)
        voice, spread = Voice(sound, stream, position), self._chance.uniform
        voice._pitch_factor_ = pitch * sound.random_pitch ** spread(-1, 1)
        voice.volume_offset_db = volume_db + sound.random_volume_offset_db * spread(-1, 1)
        voice.node = at if isinstance(at, Node) else None
        if isinstance(sound, PlacedSound) and getattr(sound, "positional", True):
            if isinstance(at, Node2D):
                voice.place = at.global_position
            elif not isinstance(at, Node | None):
                voice.place = Vec2.coerce(at)
        self._make_room_for(sound)
        self._by_sound.setdefault(sound, []).append(voice)
        self._voices.append(voice)
        file, db = stream.path.name, sound.volume_db + voice.volume_offset_db
        self.played.append(
            Played(self.tree.tick, file, event, sound.bus, db, voice.pitch, voice.place)
        )
        return voice

    def _move_voice_(self, voice: Voice, position: float) -> None:
        """Have a voice go on from another point of its file."""
        voice.position = position
        if self._output is not None:
            self._output.drop(voice)

    def _voices_of_(self, sound: Sound) -> list[Voice]:
        """A player's or an event's voices, oldest first."""
        return [voice for voice in self._by_sound.get(sound, ()) if voice.playing]

    def _make_room_for(self, sound: Sound) -> None:
        """Stop its oldest voices, until one more is within its `max_polyphony`."""
        if len(self._by_sound.get(sound, ())) >= sound.max_polyphony:
            own = self._by_sound[sound] = self._voices_of_(sound)
            while len(own) >= sound.max_polyphony:
                own.pop(0).stop()

    def _pick(self, sound: Sound) -> AudioStream | None:
        if not sound.variations:
            return sound.stream
        streams, last = sound._streams_(), self._last_pick.get(sound)
        pick = self._chance.choice([each for each in streams if each is not last] or streams)
        self._last_pick[sound] = pick
        return pick

    def get_listener_position(self) -> Vec2:
        """The current `AudioListener2D`, or else the middle of the view."""
        if self.listener is not None:
            return self.listener.global_position
        root = self.tree.root
        return root.canvas_transform.affine_inverse().xform(root.size / 2)

    def end_tick(self, dt: float) -> None:
        if not (self._voices or self.heard):
            return
        root = self.tree.root
        ear, view, half_width = self.get_listener_position(), root.canvas_transform, root.size.x / 2
        for voice in self._voices:
            voice._measure_(ear, view, half_width)
        moving = [voice for voice in self._voices if voice.playing and not voice._is_held_]
        finished = self._apply_cap([voice for voice in moving if voice._loudness_])
        self._sound_heard()
        seconds = 1 / self.tree.tick_rate  # `time_scale` does not slow sound
        for voice in moving:
            if voice.playing and voice._advance_(seconds):
                finished.append(voice)
                if self._output is not None:
                    self._output.let_ring(voice)
        self._forget_ended()
        for voice in finished:
            if voice.on_finish is not None:
                voice.on_finish()

    def _apply_cap(self, audible: list[Voice]) -> list[Voice]:
        """Choose `heard`. Of the others, a loop waits in silence; the rest end and are returned.

        Bus volumes play no part, since the player's settings must not change the game.
        """
        if len(audible) > self.max_voices:
            audible.sort(key=lambda voice: (voice.sound.priority, voice._loudness_))
        over = max(len(audible) - self.max_voices, 0)
        self.heard = audible[over:]
        stolen = [voice for voice in audible[:over] if not voice.sound.loop]
        for voice in stolen:
            voice.stop()
        return stolen

    def _sound_heard(self) -> None:
        gains = [self.get_bus_gain(voice.sound.bus) for voice in self.heard]
        if self._output is None and self.tree.has_window and any(gains):
            from framework.audio.output import Output

            self._output = Output()
        if self._output is not None:
            heard = zip(self.heard, gains, strict=True) if self.tree.has_window else ()
            self._output.play((voice, voice.volume * gain) for voice, gain in heard if gain)

    def _forget_ended(self) -> None:
        playing = [voice for voice in self._voices if voice.playing]
        if len(playing) < len(self._voices):
            self._voices, self._by_sound = playing, {}
            for voice in playing:
                self._by_sound.setdefault(voice.sound, []).append(voice)

    def window_changed(self) -> None:
        self._sound_heard()

    def close(self) -> None:
        for voice in self._voices:
            voice.stop()
        self.heard = []
        self._forget_ended()
        self._sound_heard()
