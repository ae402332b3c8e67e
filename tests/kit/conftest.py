import pytest

from tests.kit.levels import write_level


@pytest.fixture
def level(project, play):
    """Plays a level of these nodes."""
    return lambda *children, **scenes: play(write_level(project, *children, **scenes))
