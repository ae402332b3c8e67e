"""Every level is won by two, of whom the second plays the route."""

import pytest

from tests.conftest import REPO
from tests.game.record import ROUTES, winners


@pytest.mark.parametrize("name", ROUTES)
def test_two_keepers_win_the_level(name, monkeypatch):
    monkeypatch.chdir(REPO)
    assert winners(name, 2) == [0, 1]
