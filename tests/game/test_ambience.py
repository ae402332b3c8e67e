"""Waterfalls are heard from where they are, while they flow."""

import pytest

from framework import load_scene
from tests.game.record import route_of
from tests.game.record_modes import FLOOD


def stand_at(game, place):
    game.step(2)
    game.node("Player0").put_at(place)
    game.step(90)


def heard(game):
    voices = game.tree.audio.heard
    return {v.stream.path.stem: v for v in voices if v.stream.path.parent.name == "ambience"}


@pytest.mark.parametrize(
    ("level", "place", "kinds"),
    [
        ("weir", (120, 841), {"water"}),
        ("weir", (1896, 409), {"updraft"}),
        ("furnace", (1024, 409), {"lava"}),
        ("gatehouse", (104, 457), set()),
    ],
)
def test_each_kind_has_its_own_quiet_loop(play, level, place, kinds):
    stand_at(game := play(route_of(level).LEVEL), place)
    assert set(heard(game)) == kinds
    assert all(voice.sound.loop and 0 < voice.volume <= 1 for voice in heard(game).values())


def test_a_fall_is_heard_from_its_side_until_it_stops(play):
    stand_at(game := play(route_of("furnace").LEVEL), (1024, 409))
    assert heard(game)["lava"].pan < 0
    game.tap("interact")
    game.step(60)
    assert heard(game)["lava"].pan > 0
    for fall in ("Ahead", "Behind"):
        game.node(fall).free()
    game.step(60)
    assert heard(game).get("lava") is None or heard(game)["lava"].volume < 0.4


def test_the_flood_hears_falls_in_new_land(play):
    game = play(FLOOD)
    game.step(2)
    fall = load_scene("raytree:waterfalls.json#water").instantiate()
    fall.position = 480, 0
    game.node("Loose").add_child(fall)
    game.step_until(lambda: "water" in heard(game))
