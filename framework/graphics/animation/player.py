"""`AnimationPlayer`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from framework.core.bounds import NotNegative
from framework.core.clock import checked_seconds
from framework.core.errors import RaytreeError, suggest
from framework.core.node import Node
from framework.core.properties import unshared, watched
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK
from framework.graphics.animation.binding import BoundAnimation
from framework.graphics.animation.playback import Speed, check_speed
from framework.graphics.animation.tracks import Animation, LoopMode
from framework.graphics.animation.values import known_node, refuse


class AnimationPlayer(Node):
    """Plays animations, which change the properties of other nodes and call their methods."""

    animation_started = Signal(str)  # with its name
    animation_finished = Signal(str)  # one that does not loop has reached its end
    animation_looped = Signal(str)  # one has wrapped around or turned back
    animation_changed = Signal(str, str)  # a queued one has followed: the old name and the new
    current_animation_changed = Signal(str)  # another one plays, for whatever reason

    animations: dict[str, Animation] = watched({})  # by name
    autoplay: str = ""  # the animation to play when it is ready
    speed_scale: Speed = watched(1.0)  # a negative one plays backwards
    playback_default_blend_time: NotNegative = 0.0  # seconds to fade from one into the next
    ignore_time_scale: bool = False  # whether it plays on unscaled time

    _reported_ = ("current_animation", "current_animation_position")
    _bound_: dict[str, BoundAnimation] = {}
    _found_: set[str] = set()  # the paths that have led to a node, which may be freed since
    _queue_: list[str] = []
    _blend_times_: dict[tuple[str, str], float] = {}
    _clip_: BoundAnimation | None = None
    _assigned_ = ""
    _playing_ = False
    _position_ = _fade_time_ = _faded_for_ = 0.0
    _custom_speed_ = _turn_ = 1.0  # the latter is -1 on the way back of a ping-pong
    _at_start_ = False  # whether keys at the very position are still to be called
    _jumps_ = 0  # rises whenever the position is set from outside

    @property
    def current_animation(self) -> str:
        """The one that is playing, or else "". Assigning plays or stops."""
        return self._assigned_ if self._playing_ else ""

    @current_animation.setter
    def current_animation(self, name: str) -> None:
        if name:
            self.play(name)
        else:
            self.stop()

    @property
    def assigned_animation(self) -> str:
        """The one that was played last."""
        return self._assigned_

    @property
    def current_animation_position(self) -> float:
        return self._position_

    @property
    def current_animation_length(self) -> float:
        return self._clip_.length if self._clip_ else 0.0

    def problems(self) -> Iterator[str]:
        if self.autoplay and (lack := self._lacks_animation_(self.autoplay)):
            yield f"autoplay: {lack}"
        for name, animation in self.animations.items():
            if animation.next and (lack := self._lacks_animation_(animation.next)):
                yield f'animations["{name}"].next: {lack}'
            for problem in BoundAnimation(animation, partial(known_node, self)).problems:
                yield f'animations["{name}"].{problem}'

    # Animations

    def add_animation(self, name: str, animation: Animation) -> None:
        self.animations = self.animations | {name: animation}

    def has_animation(self, name: str) -> bool:
        return name in self.animations

    def get_animation(self, name: str) -> Animation:
        if lack := self._lacks_animation_(name):
            raise RaytreeError(f"{self!r}: {lack}")
        return self.animations[name]

    def get_animation_list(self) -> list[str]:
        return list(self.animations)

    def set_blend_time(self, from_name: str, to_name: str, seconds: float) -> None:
        for name in (from_name, to_name):
            self.get_animation(name)
        self._blend_times_[from_name, to_name] = checked_seconds(seconds, "a blend time")

    # Playing

    def play(
        self,
        name: str = "",
        custom_blend: float = -1.0,
        custom_speed: float = 1.0,
        from_end: bool = False,
    ) -> None:
        """Play an animation, or go on with the present one. One that has ended starts over."""
        check_speed(custom_speed)
        if name and name != self._assigned_:
            self._queue_.clear()
        self._play_(name or self._assigned_, custom_blend, custom_speed, from_end)

    def play_backwards(self, name: str = "", custom_blend: float = -1.0) -> None:
        self.play(name, custom_blend, -1.0, True)

    def start(self, name: str) -> None:
        """Play from the beginning. Connections use this, which has no room for more arguments."""
        self._queue_.clear()
        self._play_(name, rewind=True)

    def queue(self, name: str) -> None:
        """Play this once the present one ends, or now if none is playing."""
        self.get_animation(name)
        if self._playing_:
            self._queue_.append(name)
        else:
            self._play_(name)

    def get_queue(self) -> list[str]:
        return list(self._queue_)

    def clear_queue(self) -> None:
        self._queue_.clear()

    def pause(self) -> None:
        self._playing_ = False

    def stop(self, keep_state: bool = False) -> None:
        """Pause, clear the queue and go back to the start. `keep_state` leaves the properties."""
        self._playing_, self._custom_speed_, self._turn_, self._fade_time_ = False, 1.0, 1.0, 0.0
        self._queue_.clear()
        if self._clip_ is not None:
            self.seek(0.0, not keep_state)

    def seek(self, seconds: float, update: bool = True) -> None:
        """Jump to a time, without calling the methods in between."""
        if self._clip_ is None:
            raise RaytreeError(f"{self!r} has played nothing yet, so it cannot seek")
        self._position_ = min(checked_seconds(max(seconds, 0), "the time"), self._clip_.length)
        self._at_start_ = True
        self._jumps_ += 1
        for track in self._clip_.tracks:
            track.shown = -1
        if update:
            self._show_(self._clip_)

    def is_playing(self) -> bool:
        return self._playing_

    def get_playing_speed(self) -> float:
        return self.speed_scale * self._custom_speed_ if self._playing_ else 0.0

    def advance(self, seconds: float) -> None:
        """Play this much now."""
        if self._playing_:
            self._advance_(checked_seconds(seconds, "the time"))

    def _advance_(self, seconds: float) -> None:
        clip = self._clip_
        assert clip is not None
        self._faded_for_ += seconds * abs(self.speed_scale)
        left, jumps = abs(seconds * self.get_playing_speed()), self._jumps_
        while left > 0 and self._playing_ and self._jumps_ == jumps and not self._freed_:
            forward = self.get_playing_speed() * self._turn_ > 0
            start, edge = self._position_, clip.length if forward else 0.0
            arrives = left >= abs(edge - start) - TIME_SLACK
            self._position_ = edge if arrives else start + (left if forward else -left)
            left -= abs(edge - start)
            self._show_(clip)
            if self._jumps_ == jumps:
                self._call_methods_(clip, start, forward)
            if arrives and self._jumps_ == jumps and not self._freed_:
                self._pass_edge_(clip, edge)

    def _ready_(self) -> None:
        for animation in self.animations.values():
            tracks = (*animation.tracks, *animation.method_tracks)
            self._found_.update(track.path for track in tracks if self.has_node(track.path))
        if self.autoplay:
            self.play(self.autoplay)

    def _update_(self, dt: float) -> None:
        if self._playing_:
            self._advance_(1 / self.get_tree().tick_rate if self.ignore_time_scale else dt)

    def _lacks_animation_(self, name: str) -> str | None:
        if name in self.animations:
            return None
        return f'there is no animation "{name}"{suggest(str(name), self.animations)}'

    def _find_(self, path: str) -> Node | None:
        """A track's node. One that has gone is left out, but one that never was is an error."""
        node: Node | None = (self.get_node_or_null if path in self._found_ else self.get_node)(path)
        self._found_.add(path)
        return node

    def _bind_(self, name: str) -> BoundAnimation:
        animation, clip = self.get_animation(name), self._bound_.get(name)
        if clip and clip.animation is animation and all(n and not n._freed_ for n in clip.nodes):
            return clip
        clip = BoundAnimation(animation, self._find_)
        parts = (animation, *animation.tracks, *animation.method_tracks)
        problems = [*(text for part in parts for text in part.problems()), *clip.problems]
        refuse(self, [f'in "{name}", {text}' for text in problems])
        self._bound_[name] = clip
        return clip

    def _play_(
        self,
        name: str,
        fade: float = -1.0,
        speed: float = 1.0,
        from_end: bool = False,
        rewind: bool = False,
    ) -> None:
        old, was_playing = self._assigned_, self._playing_
        if name == old and was_playing and not rewind:
            self._custom_speed_ = speed
            return
        clip = self._clip_ = self._bind_(name)
        self._assigned_, self._playing_, self._custom_speed_ = name, True, speed
        start, end = (clip.length, 0.0) if from_end else (0.0, clip.length)
        has_ended = self._position_ == end and (
            from_end or clip.animation.loop_mode is LoopMode.NONE
        )
        if name != old or rewind or has_ended:
            if fade < 0:
                fade = self._blend_times_.get((old, name), self.playback_default_blend_time)
            self._fade_time_, self._faded_for_, self._turn_ = fade if old else 0.0, 0.0, 1.0
            self._capture_(clip)
            self.seek(start)
        elif self._fade_time_:
            self._capture_(clip)
        if name != old or not was_playing:
            self.current_animation_changed.emit(name)
        self.animation_started.emit(name)

    def _capture_(self, clip: BoundAnimation) -> None:
        for track in clip.tracks if self._fade_time_ else ():
            track.fades_from = track.slot.get()

    def _show_(self, clip: BoundAnimation) -> None:
        fading = self._faded_for_ < self._fade_time_ - TIME_SLACK
        fade, jumps = self._faded_for_ / self._fade_time_ if fading else 1.0, self._jumps_
        for track in clip.tracks:
            if self._jumps_ == jumps:  # or else a setter has played something else
                track.show(self._position_, fade)

    def _call_methods_(self, clip: BoundAnimation, start: float, forward: bool) -> None:
        with_start, self._at_start_, jumps = self._at_start_, False, self._jumps_
        if not clip.calls:
            return
        for call in clip.calls_between(start, self._position_, forward, with_start):
            if self._jumps_ == jumps and not (self._freed_ or call.node._freed_):
                getattr(call.node, call.method)(*map(unshared, call.args))

    def _pass_edge_(self, clip: BoundAnimation, edge: float) -> None:
        name, mode = self._assigned_, clip.animation.loop_mode
        if mode is LoopMode.NONE or not clip.length:
            self._finish_(clip, name)
            return
        if mode is LoopMode.PINGPONG:
            self._turn_ = -self._turn_
        else:
            self._position_, self._at_start_ = clip.length - edge, True
            for track in clip.tracks:
                track.shown = -1
            self._show_(clip)
        self.animation_looped.emit(name)

    def _finish_(self, clip: BoundAnimation, name: str) -> None:
        if self._faded_for_ < self._fade_time_:  # a fade must not outlast the last pose
            self._fade_time_ = 0.0
            self._show_(clip)
        self._playing_ = False
        self._jumps_ += 1
        self.animation_finished.emit(name)
        if not (self._playing_ or self._freed_):
            if following := self._queue_.pop(0) if self._queue_ else clip.animation.next:
                self._play_(following, rewind=True)
                self.animation_changed.emit(name, following)
