import pytest

from tests.core.probes import World


@pytest.fixture
def w(tree):
    world = World(tree)
    yield world
    world.waiting.clear()
