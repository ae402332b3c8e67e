"""`Animation` and its tracks, the data that an `AnimationPlayer` plays."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from framework.core.bounds import Limit
from framework.core.easing import Curve, EaseType, TransitionType, curve_of
from framework.core.node_path import NodePath
from framework.core.properties import Choice, member, watched
from framework.core.resource import Resource
from framework.core.vector import is_number
from framework.graphics.animation.values import Datum

SHORTEST = 0.001  # seconds


class LoopMode(Choice):
    """What an animation does at its end."""

    NONE = 0
    LINEAR = 1
    PINGPONG = 2


class UpdateMode(Choice):
    """Whether a property glides from key to key, or jumps."""

    CONTINUOUS = 0
    DISCRETE = 1


class Keyframe(NamedTuple):
    """`[time, value]` in a property track, or `[time, arguments...]` in a method track."""

    time: float
    values: tuple[Any, ...]

    @classmethod
    def from_data(cls, data: Any) -> Keyframe:
        return cls.coerce(Datum.from_data(data).value)

    @classmethod
    def coerce(cls, key: Any) -> Keyframe:
        if not (isinstance(key, list | tuple) and key and is_number(key[0]) and key[0] >= 0):
            raise ValueError(
                "expected a list that starts with a time of 0 or more, such as [0.5, 1]"
            )
        return cls(float(key[0]), tuple(key[1:]))

    def to_data(self) -> list[Any]:
        return [self.time, *self.values]


class _Track(Resource):
    path: NodePath = NodePath("..")  # the node, from the `AnimationPlayer`
    keys: list[Keyframe]  # in order of time

    def problems(self) -> Iterator[str]:
        if not self.keys:
            yield "keys is empty; list at least one"
        for index, key in enumerate(self.keys[1:], 1):
            if key.time < self.keys[index - 1].time:
                yield f"keys[{index}] is earlier than the key before it; list them in order of time"


class PropertyTrack(_Track):
    """One property's values. A key is `[time, value]`, and may add a transition and an ease."""

    property: str  # such as "position" or "modulate:a"
    update: UpdateMode = UpdateMode.CONTINUOUS  # what is not made of numbers always jumps
    transition: TransitionType = TransitionType.LINEAR  # from each key to the next
    ease: EaseType = EaseType.IN_OUT  # which end the transition shapes

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        for index, key in enumerate(self.keys):
            try:
                self._curve_after_(key)
            except ValueError as error:
                yield f"keys[{index}]: {error}"

    def _curve_after_(self, key: Keyframe) -> Curve:
        """The easing on the way from a key to the next."""
        if not 1 <= len(key.values) <= 3:
            raise ValueError('expected [time, value], or such as [0.5, [8, 0], "sine", "out"]')
        given = key.values[1:]
        transition, ease = given + (self.transition, self.ease)[len(given) :]
        if is_number(transition):
            raise ValueError("a pair goes in brackets of its own, as in [0.5, [8, 0]]")
        return curve_of(member(TransitionType, transition), member(EaseType, ease))


class MethodTrack(_Track):
    """Calls of one public method. A key is `[time]`, followed by any arguments."""

    method: str  # its name


class Animation(Resource):
    """Tracks that play together. A player reads it once, so do not change one in use."""

    LOOP_NONE, LOOP_LINEAR, LOOP_PINGPONG = LoopMode

    # Seconds; by default to the last key.
    length: Annotated[float, Limit(ge=SHORTEST)] | None = None
    loop_mode: LoopMode = watched(LoopMode.NONE)  # what happens at the end
    next: str = ""  # the animation that follows it, unless another is queued
    tracks: list[PropertyTrack] = watched([])  # what changes
    method_tracks: list[MethodTrack] = watched([])  # what is called

    def get_length(self) -> float:
        if self.length is not None:
            return self.length
        tracks = (*self.tracks, *self.method_tracks)
        last = max((track.keys[-1].time for track in tracks if track.keys), default=0.0)
        return last if last >= SHORTEST or self.loop_mode is LoopMode.NONE else 1.0

    def problems(self) -> Iterator[str]:
        if self.length is not None and not self.length >= SHORTEST:
            yield f"length is {SHORTEST} seconds or more"
        for index, track in enumerate(self.method_tracks):
            if track.keys and (last := track.keys[-1].time) > self.get_length():
                yield f"method_tracks[{index}] has a key at {last:g}, which is past the end"
        if self.next and self.loop_mode is not LoopMode.NONE:
            yield "next would never play, since this animation loops"
