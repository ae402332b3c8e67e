"""`Animator`, which picks clips by rules."""

from __future__ import annotations

import re
from typing import Any

from framework.core.errors import RaytreeError, TreeError, suggest
from framework.core.node import Node
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.signal import Signal
from framework.graphics.animation.animated_sprite import AnimatedSprite2D
from framework.graphics.animation.animator_rules import (
    NAME,
    AnimatorParameter,
    AnimatorRule,
    ParameterKind,
)
from framework.graphics.animation.player import AnimationPlayer
from framework.graphics.animation.tracks import LoopMode
from framework.graphics.animation.values import known_node, noting, refuse


class Animator(Node):
    """On every tick, plays the clip of the first rule that holds for its parameters."""

    clip_changed = Signal(str)  # with the clip's name, each time a rule starts one

    target: NodePath  # an `AnimationPlayer` or an `AnimatedSprite2D`
    parameters: dict[str, AnimatorParameter] = watched({}, "_unlink_")  # by name
    rules: list[AnimatorRule] = watched([], "_unlink_")  # the most important first
    facing: str = ""  # a number parameter: the sprite is flipped from when it falls below 0
    sprite: NodePath = NodePath("")  # what `facing` flips; by default the target

    _reported_ = ("clip", "values")
    _values_: dict[str, Any] = {}
    _sources_: dict[str, Node] = {}
    _triggers_: tuple[str, ...] = ()
    _target_: Any = None
    _sprite_: Any = None
    _rule_: int | None = None  # which started the present clip

    @property
    def clip(self) -> str:
        """The clip that a rule picked last."""
        return "" if self._rule_ is None else self.rules[self._rule_].play

    @property
    def values(self) -> dict[str, Any]:
        """A copy of every parameter's value."""
        return {name: self.get_parameter(name) for name in self.parameters}

    def get_parameters(self) -> dict[str, str]:
        """Each parameter's kind: "bool", "int", "float", "text" or "trigger"."""
        return {name: each.kind.name.lower() for name, each in self.parameters.items()}

    def get_parameter(self, name: str) -> Any:
        return self._values_.get(name, self._parameter_(name).get_default())

    def set_parameter(self, name: str, value: object) -> None:
        parameter = self._parameter_(name)
        if parameter.bind:
            raise RaytreeError(
                f'{self!r}: "{name}" follows "{parameter.bind}", so it cannot be set'
            )
        try:
            self._values_[name] = parameter._fit_(value)
        except ValueError as error:
            raise self._misfit_(name, error) from None

    def store(self, value: object, name: str) -> None:
        """`set_parameter` for connections, where the signal gives the value and `args` the name."""
        self.set_parameter(name, value)

    def set_trigger(self, name: str) -> None:
        if self._parameter_(name).kind is not ParameterKind.TRIGGER:
            raise RaytreeError(f'{self!r}: "{name}" is not a trigger; use set_parameter')
        self._values_[name] = True

    def problems(self) -> list[str]:
        found = [] if self.rules else ["rules is empty; list at least one"]
        for name, parameter in self.parameters.items():
            with noting(found, f'parameters["{name}"]'):
                self._check_parameter_(name, parameter)
        target, clips = known_node(self, self.target), None
        if isinstance(target, AnimationPlayer | AnimatedSprite2D):
            clips = _clips_of(target)
        elif target is not None or not self.target:
            found.append("target has to be an AnimationPlayer or an AnimatedSprite2D")
        for index, rule in enumerate(self.rules):
            for condition in rule.when:
                with noting(found, f"rules[{index}]"):
                    condition.check(self.parameters)
            for clip in (rule.play, *rule.after):
                if clips is not None and clip not in clips:
                    found.append(f'rules[{index}]: there is no clip "{clip}"{suggest(clip, clips)}')
            if not (rule.when or rule.after) and index < len(self.rules) - 1:
                found.append(f"rules[{index}] always holds, so it has to be the last")
        if self.facing:
            numbers = [n for n, each in self.parameters.items() if each.get_type() in (int, float)]
            if self.facing not in numbers:
                found.append(
                    f"facing has to name a number parameter{suggest(self.facing, numbers)}"
                )
            sprite = known_node(self, self.sprite or self.target)
            if sprite is not None and not hasattr(sprite, "flip_h"):
                found.append('facing needs a "sprite" that has flip_h')
        return found

    def _check_parameter_(self, name: str, parameter: AnimatorParameter) -> None:
        if not re.fullmatch(NAME, name):
            raise ValueError("a name is made of letters, digits and underscores")
        if parameter.bind and (source := known_node(self, parameter.source)) is not None:
            try:
                parameter._read_(source)
            except TreeError:
                if source.is_inside_tree():  # or else it can only answer once the game runs
                    raise

    def _parameter_(self, name: str) -> AnimatorParameter:
        if name not in self.parameters:
            hint = suggest(str(name), self.parameters)
            raise RaytreeError(f'{self!r} has no parameter "{name}"{hint}')
        return self.parameters[name]

    def _unlink_(self) -> None:
        self._target_ = self._rule_ = None

    def _link_(self) -> None:
        """Waits for the first tick, when every script in the scene has been made ready."""
        refuse(self, self.problems())
        self._target_ = self.get_node(self.target)
        self._sprite_ = self.get_node(self.sprite or self.target) if self.facing else None
        self._values_ = self.values
        self._triggers_ = tuple(n for n, kind in self.get_parameters().items() if kind == "trigger")
        bound = ((name, each) for name, each in self.parameters.items() if each.bind)
        self._sources_ = {name: self.get_node(each.source) for name, each in bound}

    def _update_(self, dt: float) -> None:
        if self._target_ is None:
            self._link_()
        values, target = self._values_, self._target_
        for name, source in self._sources_.items():
            if source._tree_ is not None:
                try:
                    values[name] = self.parameters[name]._read_(source)
                except ValueError as error:
                    raise self._misfit_(name, error) from None
        if self._sprite_ is not None and (way := values[self.facing]):
            self._sprite_.flip_h = way < 0
        if not target._freed_:
            self._choose_(target)

    def _misfit_(self, name: str, error: ValueError) -> RaytreeError:
        return RaytreeError(f'{self!r}: parameter "{name}": {error}')

    def _choose_(self, target: AnimationPlayer | AnimatedSprite2D) -> None:
        values, rules = self._values_, self.rules
        present, plays, loops = _state_of(target)
        ours = self._rule_ if present == self.clip else None
        is_held = plays and not loops  # by a clip that has to play to its end
        if ours is not None and is_held:
            is_held = rules[ours].finish
            rules = rules[: ours + 1] if is_held else rules
        for index, rule in enumerate(rules):
            may_follow = not rule.after or present in rule.after or (index == ours and loops)
            if may_follow and (rule.interrupt or not is_held) and rule._holds_(values):
                fired = self._use_triggers_(rule)
                if fired or rule.play != present or (ours is None and not plays):
                    if not (fired or is_held):
                        self._drop_triggers_()
                    self._start_(target, index)
                    return
                self._rule_ = index
                break
        if not is_held:
            self._drop_triggers_()

    def _start_(self, target: AnimationPlayer | AnimatedSprite2D, index: int) -> None:
        self._rule_ = index
        if isinstance(target, AnimationPlayer):
            target.start(self.clip)
        else:
            target.play(self.clip)
            target.set_frame_and_progress(0, 0.0)
        self.clip_changed.emit(self.clip)

    def _use_triggers_(self, rule: AnimatorRule) -> bool:
        """Clear those that a rule has waited for, and say whether there were any."""
        if not self._triggers_:
            return False
        fired = [c.name for c in rule.when if c.name in self._triggers_ and not c.negated]
        self._values_.update(dict.fromkeys(fired, False))
        return bool(fired)

    def _drop_triggers_(self) -> None:
        """One that no rule wants now must not go off at some later moment."""
        for name in self._triggers_:
            self._values_[name] = False


def _clips_of(target: AnimationPlayer | AnimatedSprite2D) -> list[str]:
    if isinstance(target, AnimationPlayer):
        return target.get_animation_list()
    return target.sprite_frames.get_animation_names() if target.sprite_frames else []


def _state_of(target: AnimationPlayer | AnimatedSprite2D) -> tuple[str, bool, bool]:
    """Its present clip, whether that is playing, and whether it is playing in a loop."""
    plays = target.is_playing()
    if isinstance(target, AnimationPlayer):
        clip = target.assigned_animation
        return clip, plays, plays and target.animations[clip].loop_mode is not LoopMode.NONE
    clip, frames = target.animation, target.sprite_frames
    return clip, plays, plays and (frames is None or frames.get_animation_loop(clip))
