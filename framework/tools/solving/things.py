"""`Thing`: a solid or an area of the level, apart from its node."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from framework.core.rect import Rect2
from framework.core.transform import Transform2D
from framework.core.vector import Pair, Vec2
from framework.physics.collider import Collider
from framework.physics.shape import Shape
from framework.physics.space import Space

if TYPE_CHECKING:
    from framework.tools.solving.wiring import World

# A place, and for a stream its size too; None while it is not there.
Pose = tuple[float, ...] | None
Poser = Callable[["World", int], Pose]  # given the wiring's state and the clock

_UNSET = (float("nan"),)


class Kind(Enum):
    """What a thing does to a player, and so what its `detail` is."""

    SOLID = auto()
    HAZARD = auto()  # whether a dodge passes through it
    CURRENT = auto()  # its `Current`
    TOUCH = auto()  # a sensor, an errand's place or a goal; for that, whether it waits for all
    SCRIPT = auto()  # its `Effect`


class Thing:
    """One that has a `poser` moves, or comes and goes."""

    def __init__(self, kind: Kind, collider: Collider, detail: Any = None, bit: int = 0) -> None:
        self.kind, self.collider, self.detail, self.bit = kind, collider, detail, bit
        self.range = self.box = box_of(collider)  # wherever it can be, and where it is at first
        self.poser: Poser | None = None
        self.before: Poser | None = None  # its pose a tick earlier
        self.pose: Pose = _UNSET
        self.is_early = False  # whether it moves before the players do, within a tick
        self.is_timed = False  # whether it keeps moving, so that it matters when a player comes
        self.gate = 0  # the wiring's bit that moves it

    @classmethod
    def of_rect(cls, kind: Kind, rect: Rect2, detail: Any = None, bit: int = 0) -> Thing:
        collider = Collider()
        collider.set_form(Shape.rect(*rect.size), Transform2D(1, 0, 0, 1, *rect.get_center()))
        return cls(kind, collider, detail, bit)

    def roam(self, poser: Poser, places: Iterable[Pair]) -> None:
        self.poser, here = poser, Vec2(self.collider.x, self.collider.y)
        corners = self.box.corners()
        self.range = Rect2.around(
            [corner + place - here for place in (here, *places) for corner in corners]
        )

    def put(self, pose: Pose, space: Space) -> None:
        if pose == self.pose:
            return
        self.pose, collider = pose, self.collider
        if pose is not None and len(pose) > 2:
            collider.set_form(Shape.rect(*pose[2:]), Transform2D(1, 0, 0, 1, *pose[:2]))
        elif pose is not None:
            collider.x, collider.y = pose
        if self.kind is Kind.SOLID:
            stratum = space._stratum_(collider.bits)
            if pose is None:
                stratum.remove(collider)
            else:
                stratum.place(collider)


def box_of(collider: Collider) -> Rect2:
    width, height = collider.right - collider.left, collider.bottom - collider.top
    return Rect2(collider.x + collider.left, collider.y + collider.top, width, height)


def collider_of(node: Any, form: Any) -> Collider:
    collider = Collider(bits=int(node.collision_layer), one_way=getattr(node, "one_way", False))
    collider.set_form(form, node.global_transform)
    return collider
