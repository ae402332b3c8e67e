"""`PlatformerPlayer`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from framework.core.bounds import NotNegative
from framework.core.errors import RaytreeError, suggest
from framework.core.node import Node
from framework.core.node_path import NodePath
from framework.core.properties import declarations, watched
from framework.core.signal import Signal
from framework.core.vector import Pair, Vec2
from framework.kit.combat.vitals import Vitals
from framework.kit.players.activities import (
    Activity,
    Charge,
    Death,
    Defend,
    Gesture,
    Hurt,
    OwnState,
    Strike,
)
from framework.kit.players.attacks import PlayerAttacks
from framework.kit.players.choosing import Chooser
from framework.kit.players.dress import PlayerDress
from framework.kit.states import StateMachine
from framework.physics.mover import UNMOVED

if TYPE_CHECKING:
    from framework.kit.combat.boxes import Blow, HitBox

_MOVES_SHOWN = ("wall_slide", "wall_jump", "dash", "dodge", "grapple")


class PlatformerPlayer(PlayerDress, StateMachine):
    """A character that runs, jumps and has whichever abilities are on. It is in the group `player`.

    With a `Health` or `Corruption` child it can be hurt and die. `State` children add states.
    """

    charged = Signal()  # the charge attack is ready
    blocked = Signal()  # it has defended itself against a blow
    high_fived = Signal(Node)  # with the other player
    died = Signal()  # once for each life
    respawned = Signal()  # when it has been sent back

    can_attack: bool = False  # the quick combo
    can_attack_up: bool = False  # `attack` with `move_up`
    can_attack_knockback: bool = False  # `attack` with `move_down`
    can_charge: bool = False  # `attack`, held and released
    can_defend: bool = False  # `defend`, held
    can_high_five: bool = False  # `interact`, beside a player who does the same
    attacks: PlayerAttacks = watched(PlayerAttacks())  # their hit boxes, damage and timing
    team: str = "player"  # of its attacks
    hurt_margin: NotNegative = 2.0  # pixels at its sides and head that hazards may graze
    respawn_delay: NotNegative | None = 1.0  # seconds of being dead; null waits for `respawn`

    start_position = Vec2.ZERO  # its own respawn point, in the world

    _reported_ = ("facing", "state", "is_dead", "start_position")  # type: ignore[assignment]
    _is_platformer_ = True
    _is_ticking_ = False
    _shown_state_ = "idle"
    _activity_: Activity | None = None
    _vitals_: Vitals | None = None
    _guarded_at_ = -1  # the tick of the last block

    @property
    def state(self) -> str:
        """Such as "run", "dash" or "attack_2"; or the name of the current `State` child."""
        return self._shown_state_

    @property
    def is_dead(self) -> bool:
        return isinstance(self._activity_, Death)

    @property
    def is_charged(self) -> bool:
        """Whether releasing `attack` now would give the charge attack."""
        return isinstance(self._activity_, Charge) and self._activity_.is_full

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from StateMachine.problems(self)

    def set_ability(self, name: str, on: bool) -> None:
        """Switch `can_NAME`. A connection gives both as `args`."""
        known = [key[4:] for key in declarations(type(self)).properties if key.startswith("can_")]
        if name not in known:
            raise RaytreeError(f'{self!r} has no ability "{name}"{suggest(name, known)}')
        setattr(self, f"can_{name}", bool(on))

    def change_to(self, name: str) -> None:
        """Enter the `State` child of that name; or, with "idle", go back to the usual states."""
        if not (self.has_state(name) or name == "idle"):
            hint = suggest(name, [*self.get_state_names(), "idle"])
            raise RaytreeError(f'{self!r} has no State child "{name}"{hint}')
        if self._tree_ is None:
            self.initial_state = NodePath(name)
        elif not self.is_dead:
            self._do_(OwnState(self, self.get_node(name)) if self.has_state(name) else None)

    def strike_pose(self, seconds: float = 0.6, name: str = "pose", holds: bool = True) -> None:
        """Be in a state of that name for a while. If it `holds`, the controls rest meanwhile."""
        if not self.is_dead:
            self._do_((Activity if holds else Gesture)(self, name, seconds))

    def get_hit_box(self, attack: str) -> HitBox:
        """The hit box of an attack such as "attack_1": a child, which is made if there is none."""
        from framework.kit.combat.boxes import HitBox

        name = attack.title().replace("_", "")
        if not self.has_node(name):
            self.add_child(HitBox(name, enabled=False))
        return self.get_node(name, HitBox)

    # Being hurt

    def filter_blow(self, blow: Blow) -> Blow | None:
        """What is left of a blow after dodging, defending and `defence`."""
        if self.is_dead or self.is_dodging:
            return None
        figures = self.get_figures()
        share, knockback = 1 / figures.defence, blow.knockback
        guards = isinstance(self._activity_, Defend) and self._faces_(blow)
        self._guarded_at_ = self.get_tree().tick if guards else -1
        if guards:
            share, knockback = share * figures.guard_share, knockback * (figures.guard_recoil, 0)
            self.blocked.emit()
            if not share:
                self.vx = knockback.x or self.vx
                return None
        return blow.replace(amount=math.ceil(round(blow.amount * share, 6)), knockback=knockback)

    def take_knockback(self, velocity: Pair) -> None:
        """Be thrown, out of whatever it was doing."""
        self._flinch_()
        self.velocity = velocity

    def die(self) -> None:
        """Die now, whatever is left of its vitals."""
        if self.is_dead:
            return
        self._stop_moves_()
        delay = math.inf if self.respawn_delay is None else self.respawn_delay
        self._do_(Death(self, "death", delay))
        if (vitals := self._vitals_) is not None and not vitals.is_dead:
            vitals.kill()
        self.died.emit()

    def get_respawn_point(self) -> Vec2:
        """Its `start_position`; or, given a `ProgressPath`, that of whoever is furthest behind."""
        from framework.kit.players.respawning import respawn_point  # it needs paths and areas

        return respawn_point(self) if self._tree_ else self.start_position

    def respawn(self) -> None:
        """Go to the respawn point, at rest, and come back to life if dead."""
        self.start_position = self.get_respawn_point()
        self.put_at(self.start_position)
        self._do_(None)
        if (vitals := self._vitals_) is not None and vitals.is_dead:
            vitals.revive()
            vitals.make_invulnerable(vitals.invulnerable_time)
        self.respawned.emit()

    def _faces_(self, blow: Blow) -> bool:
        if blow.knockback.x:
            return blow.knockback.x * self.facing < 0
        source = getattr(blow.source, "global_position", self.global_position)
        return (source.x - self.global_position.x) * self.facing >= 0

    def _flinch_(self, *_: object) -> None:
        is_dying = self.is_dead or (self._vitals_ is not None and self._vitals_.is_dead)
        if self._tree_ is not None and not is_dying and self._guarded_at_ != self._tree_.tick:
            self._stop_moves_()
            self._do_(Hurt(self, "hurt", self.get_figures().hurt_time))

    def _follow_vitals_(self) -> None:
        if (vitals := Vitals.of(self)) is not self._vitals_:
            if (old := self._vitals_) is not None and not old._freed_:
                old.damaged.disconnect(self._flinch_)
                old.died.disconnect(self.die)
            if vitals is not None:
                vitals.damaged.connect(self._flinch_)
                vitals.died.connect(self.die)
            self._vitals_ = vitals
        if vitals is not None and vitals.is_dead != self.is_dead:  # by a script or a saved game
            (self.die if vitals.is_dead else self.respawn)()

    def _dodge_changed_(self) -> None:
        if (vitals := self._vitals_) is not None:
            (vitals.may_be_hurt.deny if self.is_dodging else vitals.may_be_hurt.undo)("dodge")

    # The tick

    @cached_property
    def _chooser_(self) -> Chooser:
        return Chooser(self)

    def _ready_(self) -> None:
        self.start_position = self.global_position
        self._follow_vitals_()
        if self.initial_state:
            self.change_to(self.initial_state)

    def _exit_(self) -> None:
        if isinstance(self._activity_, Strike):
            self._do_(None)

    def _physics_update_(self, dt: float) -> None:
        buttons = self._read_buttons_()
        self._follow_vitals_()
        self._is_ticking_ = True  # so that no state is announced between two attacks
        self._chooser_.step(buttons, dt)
        if self._tree_ is not None:  # or else a listener has removed it
            controls, can = buttons.controls, self.get_abilities()
            if (activity := self._activity_) is not None:
                controls, can = activity.limit(controls, can)
            self._move_(controls, can, dt)
            if activity and activity is self._activity_ and activity.yields:
                if self._state_.moves.began:
                    self._do_(None)
        self._is_ticking_ = False
        self._show_state_()

    def _start_(self) -> None:
        """Unlike other machines, it need not be in any `State` child."""

    def _do_(self, activity: Activity | None) -> None:
        old, self._activity_ = self._activity_, activity
        if old is not None:
            old.end()
        if activity is not None and activity is self._activity_:
            activity.begin()
        elif not self._is_ticking_:
            self._show_state_()

    def _movement_name_(self) -> str:
        if (move := self._state_.moves.name) in _MOVES_SHOWN:
            return move
        if self._floor_ is None and self._slide_ is not UNMOVED:
            return "jump" if self.vy < 0 else "fall"
        if self._is_running_ and self.vx:
            return "sprint" if move == "sprint" else "run"
        return "idle"

    def _show_state_(self) -> None:
        state = self._movement_name_() if self._activity_ is None else self._activity_.name
        if state != self._shown_state_:
            self.previous_state, self._shown_state_ = self._shown_state_, state
            self.state_changed.emit(state)
