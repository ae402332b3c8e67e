"""`Enemy`, the body that the parts move."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from framework.core.bounds import NotNegative, Positive
from framework.core.node import ProcessMode
from framework.core.node2d import Node2D
from framework.core.properties import Choice, export, watched
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK
from framework.core.vector import Pair, Vec2, move_toward
from framework.graphics.quads import Quad
from framework.kit.combat.vitals import Vitals
from framework.kit.enemies import looks
from framework.kit.enemies.crowd import GLANCE, Crowd
from framework.kit.enemies.figures import EnemyFigures
from framework.kit.enemies.footing import Footing
from framework.kit.enemies.part import EnemyAction, EnemyPart
from framework.kit.feedback.effects import effect_problems, play_effect
from framework.kit.plain import PlainUnlessDressed
from framework.physics.character import CharacterBody2D
from framework.physics.mover import Mover
from framework.physics.shape import Shape
from framework.scene.packed import PackedScene

if TYPE_CHECKING:
    from framework.kit.enemies.senses import Sight

_new = tuple.__new__

_STILL_TICKS = 4  # standing still, it makes sure of the floor once in so many
_DOZE_MARGIN = 1.15  # times `wake_distance`, so that it does not wake and sleep by turns
_LONGEST_FALL = 4.0  # seconds; far from everybody, it has then fallen out of the level
_DEAD_ZONE = 2.0  # pixels to either side in which a target does not turn it round


class WhenFar(Choice):
    """What an enemy does when every player is further than its `wake_distance`."""

    SLEEP = 0
    VANISH = 1  # once a player has been near; until then it sleeps
    STAY_AWAKE = 2


class Enemy(PlainUnlessDressed, CharacterBody2D):
    """A foe that falls, flinches and dies. Its child parts do the rest; lay them out facing right.

    It joins the group `enemy`, and passes through every other character.
    """

    died = Signal()  # as its death begins
    vanished = Signal()  # it has begun to go without being killed
    mood_changed = Signal(bool)  # with `aggressive`

    shape = Shape.rect(12, 12)
    collision_layer = 4
    floor_snap_length = 4.0

    figures: EnemyFigures = watched(EnemyFigures())  # speeds, weight and how it takes a blow
    speed_scale: NotNegative = watched(1.0)  # multiplies how fast it moves, but not its wind-ups
    minds_ledges: bool = True  # whether it stops where the ground does
    wake_distance: Positive = 520.0  # pixels from the nearest player
    when_far: WhenFar = watched(WhenFar.SLEEP)  # what it does beyond that
    death_effect: PackedScene | None = watched(None)  # shown as its body goes

    target: Any = None  # the nearest living player; with a `Sight`, the nearest that it has seen
    action: Any = None  # the attack that it is busy with
    aggressive = False  # whether it has a target
    is_dead = False
    is_asleep = False
    barred = 0  # the way, 1 or -1, in which a wall or a ledge has stopped it

    _reported_ = ("aggressive", "is_dead", "is_asleep", "animation")
    _facing_ = -1
    _figures_: EnemyFigures
    _crowd_: Crowd
    _look_: looks.Look
    _footing_: Footing
    _vitals_: Vitals | None = None
    _sight_: Sight | None = None
    _parts_: tuple[EnemyPart, ...] = ()
    _thoughts_: tuple[Callable[[float], None], ...] = ()
    _epoch_ = -1  # the tree's when the parts were last reviewed, or -1 to ask for a review
    _floats_ = _stares_ = _has_looked_ = _has_met_ = False
    _wish_: float | None = None  # this tick's speed, once a part has steered
    _glance_in_ = _held_for_ = _fallen_for_ = 0.0
    _paced_ = 1.0  # the factor that an endless run has put into `speed_scale`
    _stood_ = 0  # ticks
    _is_dressed_ = False  # whether its children have been turned its way
    _disarmed_: Sequence[Any] = ()
    _waking_mode_ = ProcessMode.INHERIT

    @property
    @export(-1)
    def facing(self) -> int:
        """1 for right, or -1 for left."""
        return self._facing_

    @facing.setter
    def facing(self, way: int) -> None:
        if way not in (1, -1):
            raise ValueError(f"facing is 1 for right or -1 for left, not {way!r}")
        if way != self._facing_:
            self._facing_ = int(way)
            if self._is_dressed_:
                looks.mirror(self)

    @property
    def animation(self) -> str:
        """What it is seen to be doing, such as "walk" or "wind_up"."""
        return "idle" if self._wants_ready_ else self._look_.shown

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from effect_problems("death_effect", self.death_effect)
        if self.shape is None:
            yield "shape is null, so it would fall through the ground"

    # For parts, scripts and connections

    def to_target(self) -> Vec2:
        """From it to its target, in the world; zero without one."""
        place = self._crowd_.living.get(self.target)
        if place is None:
            return Vec2.ZERO
        member = self._member_
        if member is None or member.stale or not member.unturned:
            return place - self.global_position
        frame = member.frame  # the same without a walk up the tree, since most parts ask each tick
        return _new(Vec2, (place[0] - self._x_ - frame[4], place[1] - self._y_ - frame[5]))

    def face_target(self) -> None:
        if self.to_target()[0] * self._facing_ < -_DEAD_ZONE:
            self.facing = -self._facing_

    def walk(self, speed: float) -> None:
        """Ask for this tick's speed, which is negative to the left. The first to ask wins."""
        if self._wish_ is None and self.action is None:
            self._wish_ = speed * self.speed_scale
            if speed * self._facing_ < 0 and not self._stares_:
                self.facing = -self._facing_

    def set_speed_scale(self, speed_scale: float) -> None:
        self.speed_scale = speed_scale

    def take_knockback(self, velocity: Pair) -> None:
        if self.figures.knockback and not self._is_steadfast_():
            self.velocity = Vec2.coerce(velocity) * self.figures.knockback

    def die(self) -> None:
        """Be killed, with or without a `Health`."""
        if self._vitals_ is not None and not self.is_dead:
            self._vitals_.kill()
        self._died_()

    def vanish(self) -> None:
        """Go as if it had died, but unkilled, and so with no `died` and no drop."""
        if self._end_():
            self.vanished.emit()

    def wake(self) -> None:
        """End its sleep. Unless a player is near, it soon sleeps again."""
        if self.is_asleep:
            self._crowd_.get_up(self)
            self.is_asleep, self.process_mode = False, self._waking_mode_
            for box in looks.boxes_of(self):
                box._take_row_()

    # Life

    def _enter_(self) -> None:
        self.add_to_group("enemy")
        self._crowd_ = self.get_tree().service(Crowd)
        self._footing_, self._glance_in_ = Footing(), 0.0
        if self._wants_ready_:
            self._look_ = looks.Look()

    def _ready_(self) -> None:
        self._look_.dress(self)
        if self._vitals_ is None:
            self._find_vitals_()
        if self._facing_ < 0 and not self._is_dressed_:
            looks.mirror(self)
        self._is_dressed_ = True
        self._review_parts_()

    def _exit_(self) -> None:
        self.wake()
        self.target, self._thoughts_, self._sight_ = None, (), None

    def _find_vitals_(self) -> None:
        vitals = self._vitals_ = Vitals.of(self)
        if vitals is not None:
            vitals.damaged.connect(self._damaged_)
            vitals.died.connect(self._died_)
            vitals.revived.connect(self._revived_)

    def _is_steadfast_(self) -> bool:
        return isinstance(self.action, EnemyAction) and not self.action.interruptible

    def _damaged_(self, amount: int) -> None:
        if self._tree_ is None or self.is_dead:
            return
        self._sound_("enemy_hurt")
        if self._sight_ is not None:
            self._sight_.alert()
        if self.figures.stun_time and not self._is_steadfast_():
            self._held_for_ = self.figures.stun_time
            self._interrupt_()

    def _died_(self) -> None:
        if self._end_():
            self._sound_("enemy_death")
            self.died.emit()

    def _end_(self) -> bool:
        if self.is_dead or self._tree_ is None:
            return False
        self.wake()
        self.is_dead, self._held_for_ = True, self.figures.death_time
        self._interrupt_()
        self._disarmed_ = [box for box in looks.boxes_of(self) if box.enabled]
        for box in self._disarmed_:
            box.enabled = False
        return self._tree_ is not None

    def _revived_(self) -> None:
        self.is_dead, self._held_for_ = False, 0.0
        for box in self._disarmed_:
            box.enabled = True

    def _interrupt_(self) -> None:
        for part in self._parts_:
            if part._on_:
                part.interrupt()

    def _sound_(self, event: str) -> None:
        if self._tree_ is not None:
            self._tree_.audio.play_event(event, self, optional=True)

    # The tick

    def _physics_update_(self, dt: float) -> None:
        tree: Any = self._tree_
        if self._epoch_ != tree._process_epoch_:
            self._review_parts_()
        self._glance_in_ -= dt
        if self._glance_in_ <= TIME_SLACK or (
            self.aggressive and self.target not in self._crowd_.living
        ):
            self._glance_()
            if self.is_asleep or self._tree_ is None:
                return
        self._wish_ = None
        if self._held_for_ or self.is_dead:
            self._endure_(dt)
        else:
            for think in self._thoughts_:
                think(dt)
                if self._epoch_ < 0 or self.is_dead:  # a listener has freed or killed something
                    break
        if self._tree_ is not None:
            self._move_(dt)

    def _endure_(self, dt: float) -> None:
        self._held_for_ = self._held_for_ - dt if self._held_for_ > dt + TIME_SLACK else 0.0
        if self._floats_:
            self.vy = move_toward(self.vy, 0.0, self.figures.acceleration * dt)
        if self.is_dead and not self._held_for_:
            if self.death_effect is not None:
                play_effect(self.death_effect, self)
            self.recycle()

    def _move_(self, dt: float) -> None:
        figures, floor, vx, wish = self._figures_, self._floor_, self.vx, self._wish_ or 0.0
        if wish * self.barred > 0:
            wish = 0.0
        if vx != wish and (floor is not None or self._floats_):
            vx = self.vx = move_toward(vx, wish, figures.acceleration * dt)
        if floor is None or self._floats_ or self.vy < 0:
            self._footing_.forget()
            if not self._floats_:
                self.vy = min(self.vy + figures.gravity * dt, max(figures.fall_speed, self.vy))
        elif vx and self.minds_ledges and not self._held_for_:
            if not self._footing_.allows(self, vx * dt, floor):
                self.barred, self.vx = 1 if vx > 0 else -1, 0.0
        self._stood_ = 0 if self.vx or self.vy or floor is None else self._stood_ + 1
        if self._stood_ % _STILL_TICKS == 1 or not self._stood_:
            self.move_and_slide()
            if (wall := self._slide_.wall) is not None and wall.nx * vx < 0:
                self.barred = 1 if vx > 0 else -1
        self._look_.follow(self)

    def _drive_(self, vx: float) -> None:
        """Have this speed at once."""
        self.vx = self._wish_ = vx

    def _review_parts_(self) -> None:
        """Work out which parts are on."""
        self._epoch_ = self.get_tree()._process_epoch_
        acting = []
        for part in self._parts_:
            on = part.enabled and part._may_run_()
            if on != part._on_:
                part._set_on_(on)
            if on and (part._finishes_ or part._suits_mood_()):
                acting.append(part)
        acting.sort(key=lambda part: part._rank_)
        self._floats_ = self._stares_ = False
        self._sight_ = None
        for part in acting:
            part._prepare_(self)
        self._thoughts_ = tuple(p.think for p in acting if type(p).think is not EnemyPart.think)

    def _may_act_(self, holds_body: bool) -> bool:
        is_busy = holds_body and self.action is not None
        return not (self.is_dead or self.is_asleep or self._held_for_ or is_busy)

    def _glance_(self) -> None:
        """Do what need not be done on every tick."""
        crowd, member = self._crowd_, self._located_()
        place = Vec2(member.x, member.y)
        self._glance_in_ = GLANCE if self._has_looked_ else crowd.stagger()
        self._has_looked_, self.barred = True, 0
        if self._vitals_ is None or self._vitals_._freed_:
            self._find_vitals_()
        if self.is_dead:
            return
        is_falling = self._floor_ is None and not self._floats_ and self.vy > 0
        self._fallen_for_ = self._fallen_for_ + GLANCE if is_falling else 0.0
        if self.when_far is not WhenFar.STAY_AWAKE:
            if not crowd.is_far(place, self.wake_distance * _DOZE_MARGIN):
                self._has_met_ = self._has_met_ or bool(crowd.players)
            elif self._fallen_for_ > _LONGEST_FALL or (
                self.when_far is WhenFar.VANISH and self._has_met_
            ):
                self.vanish()
                return
            elif not is_falling:
                self._sleep_()
                return
        players = crowd.by_distance(place)
        if self._sight_ is not None:
            self._aim_at_(self._sight_._pick_(players, place))
        else:
            self._aim_at_(players[0] if players else None)

    def _aim_at_(self, target: Node2D | None) -> None:
        self.target = target
        if self.aggressive != (target is not None):
            self.aggressive = target is not None
            self._review_parts_()
            self.mood_changed.emit(self.aggressive)
            if self._sight_ is not None:
                self._sight_._announce_(target)

    def _sleep_(self) -> None:
        self._aim_at_(None)
        self._interrupt_()
        if self._tree_ is not None:
            self._crowd_.put_to_bed(self)
            self.is_asleep, self._waking_mode_, self._glance_in_ = True, self.process_mode, 0.0
            self.process_mode = ProcessMode.DISABLED
            for box in looks.boxes_of(self):
                if not box.can_process():
                    box._give_up_row_()

    def _mover_(self) -> Mover:
        if self._member_ is not None and self._member_.mover is not None:
            return self._member_.mover
        mover = super()._mover_()
        mover._pass_characters_()
        return mover

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        return looks.plain_blocks(shape, self._facing_, self.animation)
