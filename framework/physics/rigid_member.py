"""`RigidMember`: the collider of a rigid body, which may turn on every tick."""

from __future__ import annotations

import math
from typing import Any

from framework.core.transform import Transform2D
from framework.physics.collider import UPRIGHT
from framework.physics.geometry import Convex, bounds_of
from framework.physics.member import Member
from framework.physics.shape import pieces_of

RIGID = 1 << 32  # a layer beyond the users', which files rigid bodies in strata of their own
SINKING = 0.3  # pixels; the solver lets resting shapes overlap by less than this

Basis = tuple[float, float, float, float]


def turned(basis: Basis, angle: float) -> Basis:
    """Rounded, so that quarter turns are exact and equal shapes share their pieces."""
    cos, sin, (xx, xy, yx, yy) = math.cos(angle), math.sin(angle), basis
    return (
        round(cos * xx - sin * xy, 12),
        round(sin * xx + cos * xy, 12),
        round(cos * yx - sin * yy, 12),
        round(sin * yx + cos * yy, 12),
    )


class RigidMember(Member):
    """Keeps its bounds up to date, and turns its pieces only when somebody asks for them."""

    __slots__ = ("_pieces", "_shape")

    _pieces: tuple[Convex, ...] | None
    _shape: Any  # the node's, when it was last followed

    def set_form(self, form: Any, transform: Transform2D) -> None:
        self._shape = form
        super().set_form(form, transform)

    @property
    def pieces(self) -> tuple[Convex, ...]:
        if self._pieces is None:
            self._pieces = pieces_of(self._shape, self.basis)
        return self._pieces

    @pieces.setter
    def pieces(self, pieces: tuple[Convex, ...]) -> None:
        self._pieces = pieces

    @property
    def has_pieces(self) -> bool:
        return self._pieces != ()

    def turn_to(self, angle: float, own_basis: Basis, own_pieces: tuple[Convex, ...]) -> None:
        """Turn to a global angle, given the basis and the pieces that it has at angle 0."""
        self.basis = turned(own_basis, angle)
        self.upright = self.basis == UPRIGHT
        if not own_pieces or own_pieces[0].radius:
            return
        self._pieces, self.mover = None, None
        self.is_box = self.upright and len(own_pieces) == 1 and own_pieces[0].is_box
        left, top, right, bottom = bounds_of(own_pieces)
        cos, sin = math.cos(angle), math.sin(angle)
        u, v, wide, tall = (left + right) / 2, (top + bottom) / 2, right - left, bottom - top
        u, v = cos * u - sin * v, sin * u + cos * v
        cos, sin = abs(cos) / 2, abs(sin) / 2
        wide, tall = cos * wide + sin * tall, sin * wide + cos * tall
        self.left, self.top, self.right, self.bottom = u - wide, v - tall, u + wide, v + tall
