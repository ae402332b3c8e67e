"""Every level is won by its recorded run. `python -m tests.game.record NAME` makes it anew."""

import pytest

from tests.conftest import REPO
from tests.game.record import ROUTES, winners


@pytest.mark.parametrize("name", ROUTES)
def test_one_keeper_wins_the_level(name, monkeypatch):
    monkeypatch.chdir(REPO)
    assert winners(name, 1) == [0]
