"""For tests of one room."""

from tests.game.pilot import Pilot


def start_at(game, place):
    """A pilot whose keeper has been put somewhere in a level that has just opened."""
    pilot = Pilot(game)
    pilot.wait(2)
    pilot.keeper.global_position = pilot.where(place)
    pilot.wait(30)
    return pilot
