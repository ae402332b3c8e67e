"""`PlayerBody`: the half of `PlatformerPlayer` that runs `step_player`."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from typing import Annotated

from framework.core.bounds import Limit
from framework.core.controls import MAX_PLAYERS
from framework.core.multi_bool import MultiBool
from framework.core.properties import watched
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.kit.players.buttons import Buttons
from framework.kit.players.currents import Current
from framework.kit.players.figures import PlayerFigures, checked_factors, scaled
from framework.kit.players.grapple import GrapplePoint, Tether, points_by_place
from framework.kit.players.movement import step_player
from framework.kit.players.running import Moves, PlayerAbilities, PlayerControls, PlayerState
from framework.physics.character import CharacterBody2D
from framework.physics.shape import Shape

Side = Annotated[int, Limit(ge=-1, le=1)]

_PLAIN, _NO_MOVES = PlayerAbilities(), Moves()


class PlayerBody(CharacterBody2D):
    """A character that moves by its player's controls, and passes through other players."""

    jumped = Signal()  # from a floor, a wall or a rope
    landed = Signal()  # as it comes down on a floor
    ability_used = Signal(str)  # wall_jump, dash, dodge, grapple, or an attack's state

    shape = Shape.rect(12, 14)

    # Whose input it takes.
    player: Annotated[int, Limit(ge=0, lt=MAX_PLAYERS)] = watched(0, "_renumber_")
    figures: PlayerFigures = watched(PlayerFigures())  # how it feels
    facing: Side = watched(1, "_restyle_")  # 1 is right, and -1 left
    can_jump: bool = True  # from a floor
    can_drop_through: bool = False  # `jump` with `move_down`, on a one-way platform
    can_sprint: bool = False  # `dash`, held
    can_wall_slide: bool = False  # by pushing against a wall while falling
    can_wall_jump: bool = False  # `jump`, beside a wall
    can_dash: bool = False  # `dash`; once in the air
    can_dodge: bool = False  # `dash` on the floor, with `move_down` or `defend`
    can_grapple: bool = False  # `grapple`, held, near a `GrapplePoint`
    rope_offset: Vec2 = Vec2.ZERO  # where the rope is drawn to, when facing right
    auto_run: bool = False  # it runs by itself, and ignores left and right
    run_direction: Side = 1  # of that; -1 is left

    is_dodging = False

    _state_ = PlayerState(0.0, 0.0)
    _flow_: Current | None = None  # set anew for each tick that it spends in one
    _modifiers_: dict[Hashable, dict[str, float]] = {}
    _tether_: Tether | None = None
    _is_running_ = False

    @cached_property
    def may_jump(self) -> MultiBool:
        """Gates every kind of jump."""
        return MultiBool()

    @cached_property
    def may_move(self) -> MultiBool:
        """Gates running, dashing, dodging and the grapple."""
        return MultiBool()

    @cached_property
    def may_turn(self) -> MultiBool:
        """Gates changes of `facing`."""
        return MultiBool()

    @cached_property
    def may_attack(self) -> MultiBool:
        """Gates the start of every attack. Denying it ends a charge without a strike."""
        return MultiBool()

    @cached_property
    def may_fall(self) -> MultiBool:
        """Gates gravity."""
        return MultiBool()

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        for name in ("facing", "run_direction"):
            if not getattr(self, name):
                yield f"{name} is 0; use 1 for right or -1 for left"

    def modify_figures(self, id: Hashable, factors: Mapping[str, float]) -> None:
        """Multiply some figures, for this player alone. It replaces that id's earlier factors."""
        self._modifiers_[id] = checked_factors(self.figures, factors)

    def unmodify_figures(self, id: Hashable) -> None:
        self._modifiers_.pop(id, None)

    def get_figures(self) -> PlayerFigures:
        """`figures`, with every factor applied."""
        return scaled(self.figures, self._modifiers_.values()) if self._modifiers_ else self.figures

    def get_abilities(self) -> PlayerAbilities:
        """Its switches and gates, as `step_player` takes them."""
        return PlayerAbilities(
            sprint=self.can_sprint,
            wall_slide=self.can_wall_slide,
            wall_jump=self.can_wall_jump,
            dash=self.can_dash,
            dodge=self.can_dodge,
            grapple=self.can_grapple,
            jump=self.can_jump,
            drop_through=self.can_drop_through,
            auto_run=self.run_direction if self.auto_run else 0,
            may_jump=self.may_jump.value,
            may_move=self.may_move.value,
            may_turn=self.may_turn.value,
            may_fall=self.may_fall.value,
        )

    def get_motion(self) -> PlayerState:
        """Its present state, as `step_player` takes it. This works outside a tree too."""
        # Scripts and platforms move the node, so it has the last word on these.
        at = self._located_() if self._member_ else self.global_position
        floor, state = self._floor_ and self._floor_[3:5], self._state_
        return PlayerState(
            at.x, at.y, self.vx, self.vy, floor, *state[5:12], self.facing or 1, state.moves
        )

    def _enter_(self) -> None:
        self.add_to_group("player")
        for other in self.get_tree().get_nodes_in_group("player"):
            if isinstance(other, PlayerBody) and other is not self:
                self.add_collision_exception_with(other)
                other.add_collision_exception_with(self)

    def _exit_(self) -> None:
        self._stop_moves_()

    def _update_(self, dt: float) -> None:
        if not dt:
            self._buttons_.keep(self.input, self._now_())
        if self._tether_ is not None:
            self._tether_.draw()

    @cached_property
    def _buttons_(self) -> Buttons:
        return Buttons()

    def _now_(self) -> float:
        tree = self.get_tree()
        return tree.tick / tree.tick_rate

    def _read_buttons_(self) -> Buttons:
        can_dodge = self.can_dodge and self.is_on_floor()
        self._buttons_.read(self.input, self._now_(), self.can_dash, can_dodge)
        return self._buttons_

    def _move_(self, controls: PlayerControls, can: PlayerAbilities, dt: float) -> None:
        before, was_airborne = self.get_motion(), self._state_.floor is None
        points = points_by_place(self) if can.grapple and controls.grapple_held else {}
        if self._tether_ is not None and (rope := before.moves.rope):
            place = next((at for at, each in points.items() if each is self._tether_.point), None)
            if place is not None:  # the anchor may have moved
                before = before._replace(moves=before.moves._replace(rope=(*place, rope[2])))
        abilities = None if can == _PLAIN and before.moves == _NO_MOVES else can
        member, mover, figures = self._located_(), self._mover_(), self.get_figures()
        self._state_ = state = step_player(
            before, controls, figures, mover, dt, self._flow_, abilities, tuple(points)
        )
        self._flow_, self.facing = None, state.facing
        self._is_running_ = can.may_move and bool(can.auto_run or controls.move)
        self._accept_(member, before.x, before.y, mover.last)
        self._follow_moves_(points)
        if was_airborne and (before.floor or self._floor_):  # a rising platform may have caught it
            self.landed.emit()
        if state.jumped:
            self.jumped.emit()
        if state.moves.began:
            self.ability_used.emit(state.moves.began)

    def _follow_moves_(self, points: Mapping[tuple[float, float], GrapplePoint]) -> None:
        moves = self._state_.moves
        if self.is_dodging != (moves.name == "dodge"):
            self.is_dodging = not self.is_dodging
            self._dodge_changed_()
        if (old := self._tether_) is not None and (moves.rope is None or moves.began):
            self._tether_ = None
            old.cut()
        if (rope := self._state_.moves.rope) is not None and self._tether_ is None:
            self._tether_ = Tether(self, point := points[rope[:2]])
            point.grabbed.emit(self)

    def _stop_moves_(self) -> None:
        """Break off a jump's lift, a dash, a dodge or a swing, and keep the velocity."""
        moves = self._state_.moves
        kept = Moves(dash_spent=moves.dash_spent, grapple_spent=moves.grapple_spent)
        self._state_ = self._state_._replace(holding=0.0, moves=kept)
        self._follow_moves_({})

    def put_at(self, position: Vec2) -> None:
        """Be at a global position, at rest and out of any dash or swing. It keeps what it holds."""
        self._stop_moves_()
        self.global_position, self.velocity = position, Vec2.ZERO
        self._state_ = PlayerState(0.0, 0.0)
        self.reset_physics_interpolation()

    def _turn_(self, toward: float) -> None:
        if toward and self.may_turn and not self.auto_run:
            self.facing = 1 if toward > 0 else -1

    def _dodge_changed_(self) -> None:
        """`is_dodging` has flipped."""

    def _renumber_(self) -> None:
        """`player` has changed."""
