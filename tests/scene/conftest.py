import pytest

from tests.scene.support import add_things


@pytest.fixture
def things(project):
    """A project with the scripts in `support.SCRIPTS` and an image."""
    return add_things(project)
