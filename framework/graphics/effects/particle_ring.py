"""Particles as rows of numbers. A row holds a birth, from which the whole flight follows.

The columns are those that `shaders.PARTICLES` reads.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from framework.core.transform import Transform2D
from framework.core.vector import Vec2

if TYPE_CHECKING:
    from framework.graphics.effects.particles import CPUParticles2D

MAX_PARTICLES = 1_000_000

PLACE, VELOCITY, ACCELERATION = range(3)  # as complex numbers
STOP, BIRTH, LIFE, ANGLE, SPIN, SCALE = range(6, 12)
COLOR = slice(12, 16)
_NEVER = 1e9
# A box with its left and top negated, so that `max` joins two, and then a scale.
_NOWHERE: tuple[float, ...] = (-math.inf,) * 5


def _vacant(count: int) -> Any:
    rows = np.zeros((count, 16), np.float32)
    rows[:, BIRTH], rows[:, LIFE], rows[:, STOP] = -_NEVER, 1, 1
    return rows


def range_of(emitter: CPUParticles2D, name: str) -> tuple[float, float]:
    low, high = getattr(emitter, f"{name}_min"), getattr(emitter, f"{name}_max")
    return low, low if high is None else high


@np.errstate(all="ignore")  # what is past a 32-bit float is just not drawn
def _make(emitter: CPUParticles2D, chance: np.random.Generator, count: int) -> Any:
    """New particles in the emitter's own space, which `Births` then places."""

    def between(low: float, high: float) -> Any:
        return low if low == high else low + (high - low) * chance.random(count, np.float32)

    def pick(name: str) -> Any:
        return between(*range_of(emitter, name))

    def turned(angle: Any) -> Any:
        return np.cos(angle) + 1j * np.sin(angle)

    place: Any = 0j
    if emitter.emission_shape == "rectangle":
        width, height = emitter.emission_rect_extents
        place = between(-width, width) + 1j * between(-height, height)
    elif emitter.emission_shape != "point":
        depth = np.sqrt(between(0, 1)) if emitter.emission_shape == "sphere" else 1
        place = turned(between(0, math.tau)) * depth * emitter.emission_sphere_radius
    heading = turned(emitter.direction.angle() + between(-emitter.spread, emitter.spread))
    outward = np.where(place, place / (abs(place) + 1e-9), heading)
    speed = pick("initial_velocity")

    rows = np.empty((count, 16), np.float32)
    vectors = rows.view(np.complex64)
    vectors[:, PLACE], vectors[:, VELOCITY] = place, heading * speed
    vectors[:, ACCELERATION] = heading * pick("linear_accel") + outward * pick("radial_accel")
    rows[:, STOP] = np.clip(abs(speed) / (pick("damping") + 1 / _NEVER), 1e-6, _NEVER)
    rows[:, LIFE] = emitter.lifetime * between(1, max(1 - emitter.lifetime_randomness, 1e-6))
    rows[:, ANGLE], rows[:, SPIN] = pick("angle"), pick("angular_velocity")
    rows[:, SCALE] = pick("scale_amount")
    colors = emitter.color_initial_ramp
    rows[:, COLOR] = chance.choice(np.array(colors), count) if colors else 1
    return rows


def _reach_of(rows: Any) -> tuple[float, float]:
    """How far from the emitter new particles can get, gravity aside, and their largest scale."""
    lengths, life = abs(rows.view(np.complex64)[:, :3]), rows[:, LIFE]
    flight = lengths[:, VELOCITY] * np.minimum(life, rows[:, STOP] / 2)
    flight += lengths[:, PLACE] + lengths[:, ACCELERATION] * life**2 / 2
    return float(flight.max()), float(abs(rows[:, SCALE]).max())


class Stock:
    """Particles that are made ahead of their births, since a few cost as much as many."""

    def __init__(self, emitter: CPUParticles2D, chance: np.random.Generator, count: int) -> None:
        self.rows = _make(emitter, chance, count)
        self.reach = _reach_of(self.rows)
        self.left = count


@dataclass(slots=True)
class Births:
    """Particles that follow each other in a stock, and are born `gap` seconds apart."""

    stock: Stock
    first: int  # in the stock
    count: int
    number: int  # how many gaps after `start` the first is born
    start: float
    gap: float
    frame: Transform2D  # from the emitter's space to the particles'
    gravity: Vec2

    def last_time(self) -> float:
        return (self.number + self.count - 1) * self.gap + self.start

    def leads_to(self, later: Births) -> bool:
        return (
            self.stock is later.stock
            and self.number + self.count == later.number
            and (self.start, self.gap, self.frame) == (later.start, later.gap, later.frame)
        )

    def rows(self) -> Any:
        """With their times of birth, and in the particles' space. Ask only once."""
        rows, frame = self.stock.rows[self.first : self.first + self.count], self.frame
        vectors = rows.view(np.complex64)[:, :3]
        if frame[:4] != (1, 0, 0, 1):
            vectors[:] = vectors.real * complex(*frame.x) + vectors.imag * complex(*frame.y)
            rows[:, SCALE] *= math.sqrt(abs(frame.determinant()))
        vectors += complex(frame[4], frame[5]), 0, complex(*self.gravity)
        rows[:, BIRTH] = np.arange(self.number, self.number + self.count) * self.gap + self.start
        return rows


class Ring:
    """An emitter's particles. A new one takes the row of the oldest.

    Births wait until the rows are asked for, so an emitter that nobody sees does little work.
    """

    def __init__(self, size: int) -> None:
        self.born = 0  # how many were ever put in
        self.alive_until = 0.0
        self.range = Range()
        self._rows = _vacant(size)
        self._waiting: Births | None = None

    def rows(self) -> Any:
        """The same array, until the ring grows or its clock is shifted."""
        if (births := self._waiting) is not None:
            self._waiting, new = None, births.rows()
            start = (self.born - len(new)) % len(self._rows)
            fits = min(len(new), len(self._rows) - start)
            self._rows[start : start + fits] = new[:fits]
            if fits < len(new):
                self._rows[: len(new) - fits] = new[fits:]
        return self._rows

    def add(self, births: Births, now: float, lifetime: float) -> None:
        if self._waiting is not None and not self._waiting.leads_to(births):
            self.rows()
        # Bursts may need more than `amount` rows. The living give way only at the limit.
        oldest = self._rows.item((self.born + births.count - 1) % len(self._rows), BIRTH)
        if oldest + lifetime > now + 0.01 and len(self._rows) < MAX_PARTICLES:
            self._grow()
        if self._waiting is None:
            self._waiting = births
        else:
            self._waiting.count += births.count
        self.born += births.count
        self.alive_until = max(self.alive_until, births.last_time() + lifetime)
        self.range.note(births, now, lifetime)

    def shift_clock(self, seconds: float) -> None:
        self._rows = self.rows().copy()
        self._rows[:, BIRTH] -= seconds
        self.alive_until -= seconds
        self.range.shift_clock(seconds)

    def places_at(self, time: float) -> Any:
        """The x and y of the particles that are alive at a time, as the shader works them out."""
        rows = self.rows()
        age = time - rows[:, BIRTH]
        rows, age = (each[(age >= 0) & (age < rows[:, LIFE])] for each in (rows, age))
        moving, vectors = np.minimum(age, rows[:, STOP]), rows.view(np.complex64)
        places = vectors[:, VELOCITY] * (moving - moving**2 / (2 * rows[:, STOP]))
        places += vectors[:, PLACE]
        places += vectors[:, ACCELERATION] * age**2 / 2
        return np.stack((places.real, places.imag), axis=1)

    def _grow(self) -> None:
        oldest_first = np.roll(self.rows(), -self.born, axis=0)
        self._rows = np.concatenate((oldest_first, _vacant(len(oldest_first))))
        self.born = len(oldest_first)


class Range:
    """A box that the centres of an emitter's living particles stay in, and their largest scale."""

    def __init__(self) -> None:
        self._newer = self._older = _NOWHERE
        self._newer_until = self._older_until = 0.0
        self._last: object = None  # the stock and frame that `_newer` already allows for

    def note(self, births: Births, now: float, lifetime: float) -> None:
        if now >= self._older_until:  # so a moving emitter leaves its old places behind
            self._older, self._older_until = self._newer, self._newer_until
            self._newer, self._last = _NOWHERE, None
        self._newer_until = max(self._newer_until, now + lifetime)
        if self._last == (latest := (births.stock, frame := births.frame)):
            return
        self._last, stretch = latest, math.hypot(*frame[:4])
        flight, scale = (each * stretch for each in births.stock.reach)
        x, y = frame[4:]
        fall_x, fall_y = births.gravity * (lifetime * lifetime / 2)
        left, top = x + min(fall_x, 0) - flight, y + min(fall_y, 0) - flight
        right, bottom = x + max(fall_x, 0) + flight, y + max(fall_y, 0) + flight
        self._newer = tuple(map(max, self._newer, (-left, -top, right, bottom, scale)))

    def shift_clock(self, seconds: float) -> None:
        self._newer_until -= seconds
        self._older_until -= seconds

    def meets(self, size: tuple[int, int], place: Transform2D, radius: float) -> bool:
        """Whether particles of this radius at scale 1 may show on a screen, through `place`."""
        left, top, right, bottom, scale = map(max, self._newer, self._older)
        xx, xy, yx, yy, ox, oy = place
        x, y, radius = (right - left) / 2, (bottom - top) / 2, radius * scale
        wide, tall = (right + left) / 2 + radius, (bottom + top) / 2 + radius
        across = abs(xx * x + yx * y + ox - size[0] / 2) - abs(xx) * wide - abs(yx) * tall
        down = abs(xy * x + yy * y + oy - size[1] / 2) - abs(xy) * wide - abs(yy) * tall
        return not (across > size[0] / 2 + 2 or down > size[1] / 2 + 2)  # with room for rounding
