"""An animation whose tracks have found their nodes, and whose keys have their types."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from framework.core.node import Node
from framework.core.slot import BLENDABLE, Slot, blend
from framework.core.timer import TIME_SLACK
from framework.graphics.animation.tracks import Animation, LoopMode, PropertyTrack, UpdateMode
from framework.graphics.animation.values import check_call, noting


class BoundTrack:
    def __init__(self, track: PropertyTrack, node: Node, wraps_at: float | None) -> None:
        self.node, self.slot = node, Slot(node, track.property, from_file=True)
        self._path = track.property
        self._curves = [track._curve_after_(key) for key in track.keys]
        self._times = [key.time for key in track.keys]
        self._values = []
        for key in track.keys:
            try:
                self._values.append(self.slot.fit(key.values[0]))
            except ValueError as error:
                raise ValueError(f"at {key.time:g} s, {error}") from None
        self._glides = track.update is UpdateMode.CONTINUOUS and self.slot.kind in BLENDABLE
        if wraps_at and self._glides and self._times[-1] - self._times[0] < wraps_at:
            # In a loop the last key leads on to the first.
            self._times = [self._times[-1] - wraps_at, *self._times, self._times[0] + wraps_at]
            self._values = [self._values[-1], *self._values, self._values[0]]
            self._curves.insert(0, self._curves[-1])
        self.shown = -1  # the key that a jumping track set last
        self.fades_from: Any = None

    def show(self, time: float, fade: float) -> None:
        times, values = self._times, self._values
        index = bisect_right(times, time + TIME_SLACK) - 1
        if self.node._freed_:
            return
        if self.slot.way and self.slot.is_stale():  # as when a script duplicates the material
            with suppress(ValueError):  # what stands in for the resource may lack the property
                self.slot = Slot(self.node, self._path, from_file=True)
        if not self._glides:
            if index not in (self.shown, -1):
                self.slot.set(values[index])
            self.shown = index
            return
        value = values[max(index, 0)]
        if 0 <= index < len(times) - 1 and time > times[index] + TIME_SLACK:
            progress = (time - times[index]) / (times[index + 1] - times[index])
            value = blend(value, values[index + 1], float(self._curves[index](progress)))
        self.slot.set(value if fade >= 1 else blend(self.fades_from, value, fade))


class Call(NamedTuple):
    time: float
    node: Node
    method: str
    args: tuple[Any, ...]


class BoundAnimation:
    """`find` gives a path's node, or None to leave its track out."""

    def __init__(self, animation: Animation, find: Callable[[str], Node | None]) -> None:
        self.animation, self.length = animation, animation.get_length()
        self.problems: list[str] = []
        self.tracks: list[BoundTrack] = []
        self.calls: list[Call] = []
        self.nodes: list[Node | None] = []
        wraps_at = self.length if animation.loop_mode is LoopMode.LINEAR else None
        for index, track in enumerate(animation.tracks):
            self.nodes.append(node := find(track.path))
            if node is not None and track.keys:
                with noting(self.problems, f"tracks[{index}]"):
                    self.tracks.append(BoundTrack(track, node, wraps_at))
        for index, calls in enumerate(animation.method_tracks):
            self.nodes.append(node := find(calls.path))
            with noting(self.problems, f"method_tracks[{index}]"):
                for key in calls.keys:
                    if node is not None:
                        check_call(node, calls.method, key.values)
                        self.calls.append(Call(key.time, node, calls.method, key.values))
        self.calls.sort(key=lambda call: call.time)
        self._times = [call.time for call in self.calls]

    def calls_between(
        self, start: float, end: float, forward: bool, with_start: bool
    ) -> list[Call]:
        """Those up to and including `end`, in the order in which they are met."""
        times, slack = self._times, -TIME_SLACK if with_start else TIME_SLACK
        if forward:
            first, last = bisect_right(times, start + slack), bisect_right(times, end + TIME_SLACK)
            return self.calls[first:last]
        first, last = bisect_left(times, end - TIME_SLACK), bisect_left(times, start - slack)
        return self.calls[first:last][::-1]
