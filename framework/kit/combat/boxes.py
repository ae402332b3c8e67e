"""`HitBox` and `HurtBox`, and the `Blow` that passes between them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

from framework.core.bounds import Count, NotNegative
from framework.core.color import Color
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK
from framework.core.vector import Vec2
from framework.kit.combat.arena import Arena, Target
from framework.kit.combat.vitals import Vitals
from framework.kit.feedback.flashes import Flashes
from framework.kit.feedback.freezing import hit_stop
from framework.kit.feedback.presets import Feedback
from framework.physics.collision_object import CollisionObject2D
from framework.physics.shape import Shape


@dataclass
class Blow:
    """One hit, on its way to a body."""

    amount: int = 1
    knockback: Vec2 = Vec2.ZERO  # the velocity that it gives, in the world
    source: Any = None  # the `HitBox`, whose `body` is the attacker
    position: Vec2 | None = None  # where it lands, in the world
    direction: Vec2 = Vec2.ZERO  # the way that it travels, of length 1

    def replace(self, **changes: Any) -> Blow:
        """A copy with some changes."""
        return replace(self, **changes)


class CombatBox(Node2D):
    """The base of hit and hurt boxes. They meet only each other, whatever the collision layers."""

    shape: Shape | None = watched(None, "_describe_")  # by default its body's
    team: str = watched("", "_describe_")  # such as "player" or "enemy"; "" is everyone's foe
    enabled: bool = watched(True, "_switch_box_")  # whether it takes part

    _debug_color_: ClassVar[Color] = Color("#ff4040")
    _arena_: Arena | None = None
    _slot_ = 0
    _visit_ = 0  # tells one stay in the tree from the next
    _outline_: Shape | None = None
    _body_: Node | None = None

    @property
    def body(self) -> Any:
        """The nearest ancestor that is a physics body or area, or that has `Vitals`."""
        return self._body_ if self._arena_ is not None else self._find_body_()

    def set_enabled(self, enabled: bool) -> None:
        """For connections, which call methods."""
        self.enabled = enabled

    def enable(self) -> None:
        self.enabled = True

    def disable(self) -> None:
        self.enabled = False

    def get_debug_outline(self) -> tuple[Shape, Color] | None:
        color = self._debug_color_ if self.enabled else self._debug_color_.with_alpha(0.4)
        return None if self._outline_ is None else (self._outline_, color)

    def problems(self) -> Iterator[str]:
        if type(self) is CombatBox:
            yield "CombatBox is only a base; use HitBox or HurtBox"
        elif self._parent_ is not None and not (self.shape or getattr(self.body, "shape", None)):
            yield f"a {type(self).__name__} needs a shape, or else a body above it that has one"

    def _find_body_(self) -> Node | None:
        node = self._parent_
        while node is not None and not (isinstance(node, CollisionObject2D) or Vitals.of(node)):
            node = node._parent_
        return node

    def _enter_(self) -> None:
        self._body_ = self._find_body_()
        self._visit_ = next(self.get_tree().service(Arena).visits)
        self._take_row_()

    def _exit_(self) -> None:
        self._give_up_row_()
        self._body_, self._visit_ = None, 0

    def _take_row_(self) -> None:
        if self._visit_ and self._arena_ is None:
            self._arena_ = self.get_tree().service(Arena)
            self._slot_ = self._arena_.places.hold(self)
            self._describe_()

    def _give_up_row_(self) -> None:
        """Without a row it meets nothing and costs nothing, as suits a sleeper's."""
        if (arena := self._arena_) is not None:
            table, row = arena.table, self._slot_
            table.hits[row] = table.hurts[row] = table.flies[row] = False
            arena.places.drop(row)
        self._arena_ = None

    def _describe_(self) -> None:
        if self._arena_ is not None:
            self._outline_ = self.shape or getattr(self._body_, "shape", None)
            self._arena_.describe(self)
            self._mark_(self.enabled)

    def _switch_box_(self) -> None:
        self._describe_()

    def _mark_(self, on: bool) -> None:
        """Say whether it takes part."""


class HurtBox(CombatBox):
    """Where a body can be hit. It passes blows on to the body and its `Health`."""

    hurt = Signal(Blow)  # after the damage and the knockback
    blocked = Signal(Blow)  # the body's `filter_blow`, or `deflects`, has stopped it

    knockback_scale: NotNegative = 1.0  # 0 for what cannot be moved
    flash_time: NotNegative = 0.1  # seconds for which the body lights up
    flash_color: Color = watched(Color.WHITE)  # what it lights up in
    feedback: Feedback | None = watched(None)  # played on each hit
    deflects: bool = False  # whether it blocks every blow, as a shut shell does

    _debug_color_ = Color("#c080ff")
    _target_: Target | None = None

    @property
    def is_vulnerable(self) -> bool:
        """Whether a blow would be felt now. If not, it passes through."""
        vitals = Vitals.of(self._body_)
        return self.enabled and self.can_process() and (vitals is None or vitals.is_vulnerable)

    def take_blow(self, blow: Blow) -> Blow | None:
        """Be hit. Returns the blow as it landed, or None if it did not."""
        if not self._is_in_the_way_():
            return None
        if self.deflects:
            self.blocked.emit(blow)
            return None
        body: Any = self._body_ or self
        tree, vitals = self.get_tree(), Vitals.of(self._body_)
        landed: Blow | None = body.filter_blow(blow) if hasattr(body, "filter_blow") else blow
        if landed is None:
            self.blocked.emit(blow)
            return None
        if isinstance(body, Node2D) and self.flash_time:
            Flashes.of(tree).flash(body, self.flash_time, self.flash_color)
        if self.feedback is not None and body._tree_ is not None:
            self.feedback.play(body, blow.position)
        visit = self._visit_
        if vitals is not None:
            vitals.damage(landed.amount)
        if visit == self._visit_:  # or else a listener has freed it
            self._push_(body, Vec2.coerce(landed.knockback) * self.knockback_scale)
            self.hurt.emit(landed)
        return landed

    def _is_in_the_way_(self) -> bool:
        return (self.enabled and self.can_process()) if self.deflects else self.is_vulnerable

    def _push_(self, body: Any, velocity: Vec2) -> None:
        if velocity == Vec2.ZERO:
            return
        if hasattr(body, "take_knockback"):
            body.take_knockback(velocity)
        elif hasattr(body, "vx"):
            body.vx, body.vy = velocity

    def _enter_(self) -> None:
        assert self._arena_ is not None
        owner = self._body_ or self
        self._target_ = self._arena_.targets.setdefault(owner, Target(owner))
        self._target_.boxes.append(self)

    def _exit_(self) -> None:
        if (target := self._target_) is not None:
            target.boxes.remove(self)
            if not target.boxes:
                del self.get_tree().service(Arena).targets[target.owner]
            self._target_ = None

    def _mark_(self, on: bool) -> None:
        assert self._arena_ is not None
        self._arena_.table.hurts[self._slot_] = on


class HitBox(CombatBox):
    """Hurts the `HurtBox`es of other teams: each body once, until it is switched on anew."""

    hit_landed = Signal(Node)  # with the victim's body
    hit_blocked = Signal(Node)  # likewise, when its `filter_blow` has stopped the blow

    damage: Count = 1  # what it takes from the victim's `Health`
    knockback: Vec2 = watched(Vec2.ZERO)  # px/s: x is away from the attacker, and y is down
    radial_knockback: bool = False  # push straight away at that speed instead, as seen from above
    hit_stop: NotNegative = 0.0  # seconds for which a hit freezes the world
    repeat_time: NotNegative = 0.0  # seconds until it hits a body again; at 0 it never does
    feedback: Feedback | None = watched(None)  # played on the victim, where the blow lands

    _struck_: WeakKeyDictionary[Target, float] | None = None  # and when

    def rearm(self) -> None:
        """Forget whom it has hit, as switching it on does."""
        self._struck_ = None

    def _switch_box_(self) -> None:
        self.rearm()
        super()._switch_box_()

    def _mark_(self, on: bool) -> None:
        assert self._arena_ is not None
        self._arena_.table.hits[self._slot_] = on

    def _would_strike_(self, hurt: HurtBox) -> bool:
        arena, body = self._arena_, self.body
        if arena is None or hurt._target_ is None or (body is not None and body is hurt._body_):
            return False
        if self._struck_ and (then := self._struck_.get(hurt._target_)) is not None:
            if arena.time - then < (self.repeat_time or math.inf) - TIME_SLACK:
                return False
        return self.enabled and hurt._is_in_the_way_() and self.can_process()

    def _meet_(self, hurt: HurtBox, place: Vec2) -> None:
        if self._would_strike_(hurt):
            self._strike_(hurt, place)

    def _strike_(self, hurt: HurtBox, place: Vec2) -> bool:
        """Deal a blow from where this box then is, and say whether it landed."""
        assert self._arena_ is not None
        assert hurt._target_ is not None
        if self._struck_ is None:
            self._struck_ = WeakKeyDictionary()
        self._struck_[hurt._target_] = self._arena_.time
        tree, visit, victim = self.get_tree(), self._visit_, hurt._body_ or hurt
        blow, seconds, feedback = self._blow_(hurt, place), self.hit_stop, self.feedback
        landed = hurt.take_blow(blow) is not None
        if landed:
            hit_stop(tree, seconds)
            if feedback is not None:
                feedback.play(victim if victim._tree_ else tree.root, blow.position)
            tree.audio.play_event("hit", blow.position, optional=True)
        if visit == self._visit_:
            (self.hit_landed if landed else self.hit_blocked).emit(victim)
        return landed

    def _blow_(self, hurt: HurtBox, place: Vec2) -> Blow:
        assert hurt._outline_ is not None
        bounds = hurt.global_transform.xform_rect(hurt._outline_.get_rect())
        way = self._way_to_(bounds.get_center())
        if self.radial_knockback:
            push = way * self.knockback.length()
        else:
            side = way.x or self.global_transform.x.x
            push = Vec2(math.copysign(1, side) * self.knockback.x, self.knockback.y)
        return Blow(self.damage, push, self, place.clamp(bounds.position, bounds.end), way)

    def _way_to_(self, victim: Vec2) -> Vec2:
        attacker = self._body_ if isinstance(self._body_, Node2D) else self
        return attacker.global_position.direction_to(victim)
