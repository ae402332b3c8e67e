"""`TweenPlayer`: a tween that a scene file describes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from framework.core.bounds import Limit, NotNegative
from framework.core.easing import EaseType, TransitionType
from framework.core.node import Node
from framework.core.node_path import NodePath
from framework.core.properties import unshared, watched
from framework.core.resource import Resource
from framework.core.signal import Signal
from framework.core.slot import BLENDABLE, Slot
from framework.core.tween import SHORTEST_LOOP, Tween
from framework.core.tweeners import Tweener
from framework.graphics.animation.values import Datum, check_call, known_node, noting, refuse


class TweenStep(Resource):
    """Changes a `property`, calls a `method`, or with neither lets `duration` pass."""

    property: str = ""  # such as "position" or "modulate:a"
    to: Datum | None = None  # the final value
    start: Datum | None = None  # the first value; by default the one that the property has
    relative: bool = False  # whether `to` is added to the first value
    method: str = ""  # a public method of the target
    args: list[Datum] = []  # for the method
    duration: NotNegative = 0.0  # seconds
    delay: NotNegative = 0.0  # seconds before it begins
    transition: TransitionType = TransitionType.LINEAR  # the shape of the change
    ease: EaseType = EaseType.IN_OUT  # which end the transition shapes
    parallel: bool = False  # whether it runs together with the step before

    def problems(self) -> Iterator[str]:
        if self.property and self.method:
            yield 'method cannot share a step with "property"; use two, the second "parallel"'
        elif self.property and self.to is None:
            yield 'property needs a "to"'
        elif not self.property and (self.to or self.start or self.relative):
            yield 'a step with "to", "start" or "relative" needs a "property"'
        elif self.args and not self.method:
            yield 'args need a "method"'
        elif self.method and self.duration:
            yield 'duration does not apply to a "method"; use "delay"'


class TweenPlayer(Node):
    """Tweens another node by a list of steps, with no script."""

    finished = Signal()  # after the last loop

    target: NodePath = NodePath("..")  # the node that the steps act on
    steps: list[TweenStep] = watched([])  # one after another
    loops: Annotated[int, Limit(ge=0)] = 1  # 0 is for ever
    autostart: bool = True  # whether it plays when ready
    speed_scale: NotNegative = watched(1.0, "_send_speed_")  # multiplies its time
    ignore_time_scale: bool = False  # whether it plays on unscaled time

    _tween_: Tween | None = None

    def problems(self) -> list[str]:
        found = [] if self.steps else ["steps is empty; list at least one"]
        if self.steps and not self.loops:
            if max(step.delay + step.duration for step in self.steps) < SHORTEST_LOOP:
                found.append('loops is 0, for ever, so a step needs a "duration"')
        target = known_node(self, self.target)
        for index, step in enumerate(self.steps if target else ()):
            with noting(found, f"steps[{index}]"):
                _check(step, target)
        return found

    def play(self) -> None:
        """Start, or start over from the values that the properties have now."""
        target = self.get_node(self.target)
        refuse(self, [*(text for step in self.steps for text in step.problems()), *self.problems()])
        self.stop()
        tween = self._tween_ = self.create_tween().set_loops(self.loops)
        tween.set_ignore_time_scale(self.ignore_time_scale).set_speed_scale(self.speed_scale)
        tween.finished.connect(self.finished.emit)
        for step in self.steps:
            _add(step, tween.parallel() if step.parallel else tween, target).set_delay(step.delay)

    def stop(self) -> None:
        """End it where it is."""
        if self._tween_ is not None:
            self._tween_.kill()

    def is_playing(self) -> bool:
        return self._tween_ is not None and self._tween_.is_running()

    def _ready_(self) -> None:
        if self.autostart:
            self.play()

    def _send_speed_(self) -> None:
        if self._tween_ is not None:
            self._tween_.set_speed_scale(self.speed_scale)


def _check(step: TweenStep, target: Node) -> None:
    if step.method:
        check_call(target, step.method, [each.value for each in step.args])
    elif step.property and step.to is not None:
        slot = Slot(target, step.property, from_file=True)
        slot.fit(step.to.value, within_bounds=not step.relative)
        if step.start is not None:
            slot.fit(step.start.value)
        if step.relative and slot.kind not in BLENDABLE:
            raise ValueError(f'{slot} is not made of numbers, so it cannot be "relative"')


def _add(step: TweenStep, tween: Tween, target: Any) -> Tweener:
    if step.method:
        args = [unshared(each.value) for each in step.args]
        return tween.tween_callback(partial(getattr(target, step.method), *args))
    if step.to is None:
        return tween.tween_interval(step.duration)
    tweener = tween.tween_property(target, step.property, step.to.value, step.duration)
    if step.start is not None:
        tweener.from_(step.start.value)
    if step.relative:
        tweener.as_relative()
    return tweener.set_trans(step.transition).set_ease(step.ease)
