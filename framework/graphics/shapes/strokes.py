"""A thick line as triangles. Points are complex numbers."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

_SHARPEST = 2.0  # a mitre that is longer than this many half widths is cut off
_ARC_STEPS = 8


class Stroke(NamedTuple):
    """Three entries a triangle."""

    places: Any
    distances: Any  # along the line
    sides: Any  # across it, from 0 to 1
    length: float


def along_stops(stops: Any, shares: Any) -> Any:
    """The values of evenly spaced stops, at shares from 0 to 1."""
    evenly = np.linspace(0, 1, len(stops))
    columns = [np.interp(shares, evenly, column) for column in stops.reshape(len(stops), -1).T]
    return np.stack(columns, axis=1)


def stroke(
    points: Any, closed: bool, widths: Any, color_stops: int, joint: str, caps: tuple[str, str]
) -> Stroke:
    points, distances = _with_stops(np.append(points, points[:closed]), len(widths), color_stops)
    if len(points) < 2:
        return Stroke(points[:0], points[:0], points[:0], 0.0)
    half = along_stops(widths, distances / distances[-1])[:, 0] / 2
    lengths = np.diff(distances)
    ways = np.diff(points) / lengths
    into = np.append(ways[-1] if closed else ways[0], ways)
    out_of = np.append(ways, ways[0] if closed else ways[-1])
    turn = np.angle(out_of / into)
    stretch = 1 / np.maximum(np.cos(turn / 2), 1e-6)
    mitre = into * np.exp(0.5j * turn) * 1j * stretch
    # The inside of a bend is mitred too, so that a translucent line never covers itself there.
    room = np.minimum(np.append(lengths[-1], lengths), np.append(lengths, lengths[0]))
    fits = half * abs(np.tan(turn / 2)) <= room
    sharp = (abs(turn) < 0.1) | ((joint == "sharp") & (stretch <= _SHARPEST))

    def edge(way: Any, side: int) -> Any:
        mitred = np.where(turn * side > 0, fits, sharp)
        return points + np.where(mitred, mitre, way * 1j) * half * side

    starts = [edge(out_of, side)[:-1] for side in (-1, 1)]
    ends = [edge(into, side)[1:] for side in (-1, 1)]
    order = (0, 1, 2, 1, 3, 2)
    parts = [
        (
            np.stack((*starts, *ends), axis=1)[:, order],
            np.stack((distances[:-1], distances[1:]), axis=1)[:, [corner // 2 for corner in order]],
            np.tile([corner % 2 for corner in order], (len(ways), 1)),
        )
    ]
    for at in (~sharp)[closed:].nonzero()[0] + closed:
        inside = 1 if turn[at] > 0 else -1
        hub = points[at] + mitre[at] * half[at] * inside * fits[at]
        steps = np.linspace(0, turn[at], _ARC_STEPS + 1 if joint == "round" else 2)
        rim = points[at] - into[at] * 1j * inside * half[at] * np.exp(1j * steps)
        parts.append(_fan(hub, rim, distances[at], inside > 0, inside < 0))
    for at, way, cap in () if closed else ((0, -ways[0], caps[0]), (-1, ways[-1], caps[1])):
        if cap != "none":
            arc = np.exp(1j * np.linspace(-math.pi / 2, math.pi / 2, _ARC_STEPS + 1))
            rim = arc if cap == "round" else np.array((-1j, 1 - 1j, 1 + 1j, 1j))
            parts.append(_fan(points[at], points[at] + rim * way * half[at], distances[at], 0.5, 0))
    places, along, sides = (
        np.concatenate([np.ravel(p) for p in each]) for each in zip(*parts, strict=True)
    )
    return Stroke(places, along, sides, float(distances[-1]))


def _with_stops(points: Any, *stop_counts: int) -> tuple[Any, Any]:
    """Drop repeated points, and add one wherever a width or colour has a stop."""
    points = points[np.append(True, abs(np.diff(points)) > 1e-6)]
    distances = np.append(0.0, abs(np.diff(points)).cumsum())
    if max(stop_counts) <= 2 or len(points) < 2:
        return points, distances
    stops = np.concatenate([np.linspace(0, distances[-1], count) for count in stop_counts])
    every = np.unique(np.append(distances, stops).round(4))
    return np.interp(every, distances, points), every


def _fan(hub: Any, rim: Any, distance: float, hub_side: float, rim_side: float) -> tuple[Any, ...]:
    places = np.stack((np.full(len(rim) - 1, hub), rim[:-1], rim[1:]), axis=1)
    sides = np.tile((hub_side, rim_side, rim_side), (len(places), 1))
    return places, np.full(places.shape, distance), sides
