"""The player's movement, as a function that needs no tree, so that a search can call it too."""

from __future__ import annotations

from framework.kit.players.currents import Current
from framework.kit.players.figures import PlayerFigures
from framework.kit.players.moves import step_moves
from framework.kit.players.running import (
    PlayerAbilities,
    PlayerControls,
    PlayerState,
    run_and_jump,
)
from framework.kit.players.swing import Anchors
from framework.physics.mover import Mover

__all__ = ["PlayerAbilities", "PlayerControls", "PlayerFigures", "PlayerState", "step_player"]


def step_player(
    state: PlayerState,
    controls: PlayerControls,
    figures: PlayerFigures,
    mover: Mover,
    dt: float,
    current: Current | None = None,
    abilities: PlayerAbilities | None = None,
    anchors: Anchors = (),
) -> PlayerState:
    """The state one tick later. `mover` answers what the player runs into.

    `current` is that of the waterfall which the player overlaps as the tick begins. Without
    `abilities` it only runs and jumps, which is quicker. `anchors` are the grapple's, in the world.
    """
    if abilities is not None:
        return step_moves(state, controls, figures, mover, dt, current, abilities, anchors)
    move, run, fall = controls.move, figures.run_speed, figures.fall_speed
    return run_and_jump(
        state, controls, figures, mover, dt, current, move, run, fall, figures.gravity
    )
