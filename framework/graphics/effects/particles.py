"""`CPUParticles2D`."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np

from framework.core.bounds import Limit, NotNegative, Positive, Share
from framework.core.color import Color
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK
from framework.core.transform import IDENTITY
from framework.core.vector import Vec2
from framework.graphics.effects.particle_ring import MAX_PARTICLES, Births, Ring, Stock, range_of
from framework.graphics.texture import Texture2D
from framework.platform.shaders import MOST_STOPS

if TYPE_CHECKING:
    from framework.graphics.rendering.easel import Easel

_MOST_STOCKED = 2048
_LONGEST_CLOCK = 1024.0  # seconds, after which it starts over, since the GPU's floats are short
_RANGES = (
    *("initial_velocity", "linear_accel", "radial_accel", "damping"),
    *("angle", "angular_velocity", "scale_amount"),
)


def _at_birth(default: Any) -> Any:
    return watched(default, "_drop_stock_")


class CPUParticles2D(Node2D):
    """Emits particles, all drawn in one call. They are only for show, and meet nothing.

    Each `_min` and `_max` is a range to pick from; with no `_max`, the `_min` is the value.
    """

    finished = Signal()  # the last particle has died, and no more are coming

    emitting: bool = watched(True, "_switch_emission_")  # whether new ones are born
    amount: Annotated[int, Limit(ge=1, le=MAX_PARTICLES)] = watched(8, "_clear_")  # in a lifetime
    lifetime: Positive = _at_birth(1.0)  # seconds
    lifetime_randomness: Share = _at_birth(0.0)  # the share of it that a particle may lack
    one_shot: bool = False  # emit `amount` once, and stop
    explosiveness: Share = 0.0  # at 1, all of a lifetime's particles come at once
    preprocess: NotNegative = 0.0  # seconds for which it has already run when it starts
    speed_scale: NotNegative = 1.0  # 2 runs it twice as fast
    local_coords: bool = watched(False, "_clear_")  # whether particles move with the node
    seed: int = 0  # mixed with the node's path

    # Where around the node they are born.
    emission_shape: Literal["point", "sphere", "sphere_surface", "rectangle"] = _at_birth("point")
    emission_sphere_radius: NotNegative = _at_birth(1.0)  # pixels
    emission_rect_extents: Vec2 = _at_birth(Vec2.ONE)  # half the rectangle's size
    direction: Vec2 = _at_birth(Vec2.RIGHT)  # the way that they set off
    spread: Annotated[float, Limit(ge=0, le=math.tau)] = _at_birth(math.pi / 4)  # radians, each way
    gravity: Vec2 = _at_birth(Vec2(0.0, 980.0))  # px/s²
    initial_velocity_min: float = _at_birth(0.0)  # px/s
    initial_velocity_max: float | None = _at_birth(None)  # null is the same as the `_min`
    linear_accel_min: float = _at_birth(0.0)  # along the way that it set off
    linear_accel_max: float | None = _at_birth(None)  # null is the same as the `_min`
    radial_accel_min: float = _at_birth(0.0)  # from the node toward where it was born
    radial_accel_max: float | None = _at_birth(None)  # null is the same as the `_min`
    damping_min: NotNegative = _at_birth(0.0)  # how much of its first speed it loses a second
    damping_max: NotNegative | None = _at_birth(None)  # null is the same as the `_min`
    angle_min: float = _at_birth(0.0)  # radians
    angle_max: float | None = _at_birth(None)  # null is the same as the `_min`
    angular_velocity_min: float = _at_birth(0.0)  # radians a second
    angular_velocity_max: float | None = _at_birth(None)  # null is the same as the `_min`
    scale_amount_min: float = _at_birth(1.0)  # multiplies their size
    scale_amount_max: float | None = _at_birth(None)  # null is the same as the `_min`
    color_initial_ramp: list[Color] = _at_birth([])  # each particle gets one of these

    texture: Texture2D | None = watched(None)  # without one, a particle is a pixel
    hframes: Annotated[int, Limit(ge=1)] = 1  # frames side by side, shown in turn over a life
    particle_flag_align_y: bool = False  # turns each one's y axis the way that it is going
    color: Color = watched(Color.WHITE)  # tints them all
    color_ramp: list[Color] = watched([])  # tints, evenly spaced over a life
    scale_amount_curve: list[float] = watched([])  # scales, in the same way

    _is_picture_ = True
    _reported_ = ("particle_count",)
    _emitting_: bool
    _time_ = _last_step_ = 0.0
    _stepped_at_ = -1
    _cycle_start_ = 0.0
    _sent_ = 0  # of the cycle's particles
    _ring_: Ring | None = None  # while any particle may be alive
    _stock_: Stock | None = None
    _chance_: np.random.Generator | None = None

    @property
    def particle_count(self) -> int:
        """How many are alive."""
        return len(self._places_())

    def problems(self) -> Iterator[str]:
        for name in ("color_ramp", "scale_amount_curve"):
            if len(getattr(self, name)) > MOST_STOPS:
                yield f"{name} has more than {MOST_STOPS} entries"
        for name in _RANGES:
            low, high = range_of(self, name)
            if high < low:
                yield f"{name}_max is less than {name}_min"

    def restart(self) -> None:
        """Remove its particles, and begin again."""
        self._emitting_ = True
        self._clear_()

    def set_emitting(self, emitting: bool) -> None:
        """For connections, which call methods."""
        self.emitting = emitting

    def burst(self) -> None:
        """Emit `amount` particles now, beside those that are alive."""
        if self._tree_ is not None:
            self._emit_(0, self.amount, self._time_, 0.0)

    def get_particle_positions(self) -> list[Vec2]:
        """Where the living ones are: in the world, or with `local_coords` in the node's space."""
        return [Vec2(*place) for place in self._places_().tolist()]

    def get_rect(self) -> Rect2:
        """The box around the living ones, in the node's own space."""
        if not (places := self.get_particle_positions()):
            return Rect2()
        box = Rect2.around(places).grow(self._frame_size_().length() * self.scale_amount_min)
        return box if self.local_coords else self.global_transform.affine_inverse().xform_rect(box)

    def _places_(self) -> Any:
        return np.zeros((0, 2)) if self._ring_ is None else self._ring_.places_at(self._time_)

    def _drop_stock_(self) -> None:
        self._stock_ = None

    def _clear_(self) -> None:
        self._ring_ = None
        self._time_ = self._cycle_start_ = 0.0
        self._sent_ = 0
        if self._tree_ is not None and self.preprocess:
            self._ready_()

    def _switch_emission_(self) -> None:
        self._cycle_start_, self._sent_ = self._time_, 0

    def _ready_(self) -> None:
        if self._emitting_ and self.preprocess:
            self._time_ += self.preprocess
            self._emit_what_is_due_()

    def _update_(self, dt: float) -> None:
        if not self._emitting_ and self._ring_ is None:
            return
        self._last_step_, self._stepped_at_ = dt * self.speed_scale, self.get_tree().tick
        self._time_ += self._last_step_
        if self._emitting_:
            self._emit_what_is_due_()
        elif self._ring_ is not None and self._time_ >= self._ring_.alive_until - TIME_SLACK:
            self._ring_ = None
            self.finished.emit()
        if (past := self._time_) > _LONGEST_CLOCK:
            self._time_, self._cycle_start_ = 0.0, self._cycle_start_ - past
            if self._ring_ is not None:
                self._ring_.shift_clock(past)

    def _emit_what_is_due_(self) -> None:
        amount, lifetime = self.amount, self.lifetime
        gap = lifetime * (1 - self.explosiveness) / amount
        if not self.one_shot and (missed := (self._time_ - self._cycle_start_) // lifetime) > 1:
            self._cycle_start_, self._sent_ = self._cycle_start_ + (missed - 1) * lifetime, 0
        while (elapsed := self._time_ - self._cycle_start_ - TIME_SLACK) > 0:
            due = min(int(elapsed / gap) + 1, amount) if gap else amount
            if due > self._sent_:
                self._emit_(self._sent_, due - self._sent_, self._cycle_start_, gap)
                self._sent_ = due
            if due == amount and self.one_shot:
                self._emitting_ = False
            if not self._emitting_ or elapsed < lifetime:
                return
            self._cycle_start_, self._sent_ = self._cycle_start_ + lifetime, 0

    def _emit_(self, number: int, count: int, start: float, gap: float) -> None:
        if (stock := self._stock_) is None or stock.left < count:
            if self._chance_ is None:  # not the game's, so that effects never change an outcome
                path = zlib.crc32(self.get_path().encode(errors="replace"))
                self._chance_ = np.random.default_rng([path, self.seed % 2**64])
            wanted = max(count, min(self.amount * 4, _MOST_STOCKED))
            stock = self._stock_ = Stock(self, self._chance_, wanted)
        first, stock.left = len(stock.rows) - stock.left, stock.left - count
        frame = IDENTITY if self.local_coords else self.global_transform
        births = Births(stock, first, count, number, start, gap, frame, self.gravity)
        self._ring_ = self._ring_ or Ring(self.amount)
        self._ring_.add(births, self._time_, self.lifetime)

    def _frame_size_(self) -> Vec2:
        return self.texture.get_size() / (self.hframes, 1) if self.texture else Vec2.ONE

    def _paint_(self, easel: Easel) -> None:
        if (ring := self._ring_) is None or self._tree_ is None:
            return
        sizes = self.scale_amount_curve[:MOST_STOPS] or [1.0]
        radius = self._frame_size_().length() / 2 * max(map(abs, sizes))
        place = easel.view @ easel.pose if self.local_coords else easel.view
        if not ring.range.meets(easel.size, place, radius):
            return
        moving = self._stepped_at_ == self._tree_.tick - 1
        colors = self.color_ramp[:MOST_STOPS] or [Color.WHITE]
        time = self._time_ - self._last_step_ * easel.back * moving
        pose = easel.pose if self.local_coords else IDENTITY
        uniforms = {
            "rt_origin": pose[4:],
            "rt_axes": pose[:4],
            "rt_color": easel.tint * self.color,
            "rt_colors": tuple([channel for color in colors for channel in color]),
            "rt_sizes": tuple(sizes),
            "rt_frame": (*self._frame_size_(), self.hframes, self.particle_flag_align_y),
            "rt_clock": (time, len(colors) - 1, len(sizes) - 1, 0),
        }
        easel.particles(self, ring.rows(), ring.born, self.texture, uniforms)
