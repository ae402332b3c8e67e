"""Easing curves. Each takes a number or an array from 0 to 1, and is written once, easing in."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from framework.core.properties import Choice

Curve: TypeAlias = Callable[[Any], Any]


class TransitionType(Choice):
    """The shape of a change."""

    LINEAR = 0
    SINE = 1
    QUINT = 2
    QUART = 3
    QUAD = 4
    EXPO = 5
    ELASTIC = 6
    CUBIC = 7
    CIRC = 8
    BOUNCE = 9
    BACK = 10
    SPRING = 11


class EaseType(Choice):
    """Which end of a change its transition shapes."""

    IN = 0
    OUT = 1
    IN_OUT = 2
    OUT_IN = 3


def _mirrored(curve: Curve) -> Curve:
    return lambda t: 1 - curve(1 - t)


def _there_and_mirrored(curve: Curve) -> Curve:
    return lambda t: 0.5 + ((t >= 0.5) - 0.5) * (1 - curve(1 - abs(2 * t - 1)))


def _back(pull: float) -> Curve:
    return lambda t: t * t * ((pull + 1) * t - pull)


def _elastic(period: float) -> Curve:
    return lambda t: (t > 0) * np.exp2(10 * t - 10) * np.cos((t - 1) * (2 * np.pi / period))


def _bounce(t: Any) -> Any:
    """The highest of four arcs, each half as wide as the next."""
    arcs = [width**2 - (t * 2.75 - top) ** 2 for top, width in _ARCS]
    return np.maximum(np.maximum(arcs[0], arcs[1]), np.maximum(arcs[2], arcs[3]))


def _spring_out(t: Any) -> Any:
    wobble = np.sin(t * np.pi * (0.2 + 2.5 * t * t * t)) * (1 - t) ** 2.2
    return (wobble + t) * (2.2 - 1.2 * t)


_ARCS = ((0.125, 0.125), (0.5, 0.25), (1.25, 0.5), (2.75, 1.0))
_EASING_IN: dict[str, Curve] = {
    "sine": lambda t: 1 - np.cos(t * (np.pi / 2)),
    "quad": lambda t: t * t,
    "cubic": lambda t: t * t * t,
    "quart": lambda t: (t * t) ** 2,
    "quint": lambda t: (t * t) ** 2 * t,
    "expo": lambda t: (np.exp2(10 * t) - 1) / 1023,
    "circ": lambda t: 1 - np.sqrt(1 - t * t),
    "elastic": _elastic(0.3),
    "back": _back(1.70158),
    "bounce": _bounce,
    "spring": _mirrored(_spring_out),
}
# Squeezed into half the time, these two are made stronger, as in Godot.
_HALVED = {"elastic": _elastic(0.45), "back": _back(1.70158 * 1.525)}


def linear(t: Any) -> Any:
    return t


@cache
def curve_of(transition: TransitionType, ease: EaseType) -> Curve:
    name = transition.name.lower()
    if (curve := _EASING_IN.get(name)) is None:
        return linear
    return {
        EaseType.IN: curve,
        EaseType.OUT: _mirrored(curve),
        EaseType.IN_OUT: _there_and_mirrored(_HALVED.get(name, curve)),
        EaseType.OUT_IN: _there_and_mirrored(_mirrored(curve)),
    }[ease]
