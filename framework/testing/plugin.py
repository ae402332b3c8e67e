"""The pytest plugin. Installing raytree is all it takes to have the `play` fixture."""

# Every pytest run in the environment imports this, so the rest of raytree is imported late.
from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from framework.scene.paths import absolute, find_root, root_of

if TYPE_CHECKING:
    from framework.testing.game import GameUnderTest


def _make_scripts_importable(path: Path) -> None:
    if (root := find_root(absolute(path))) is not None:
        from framework.scene.loading import project_at

        project_at(root).scripts.activate()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--update-screenshots",
        action="store_true",
        help="save raytree screenshots as the expected ones",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    named = early_config.known_args_namespace.file_or_dir
    _make_scripts_importable(Path(named[0].partition("::")[0]) if named else Path.cwd())


def pytest_collectstart(collector: pytest.Collector) -> None:
    _make_scripts_importable(collector.path)


@pytest.fixture(autouse=True)
def raytree_home(
    request: pytest.FixtureRequest,
    tmp_path_factory: pytest.TempPathFactory,
    monkeypatch: pytest.MonkeyPatch,
) -> Path:
    """A fresh data folder for each test, so that none touches the user's own."""
    import tempfile

    home = Path(tempfile.mkdtemp(prefix="raytree-home-", dir=tmp_path_factory.getbasetemp()))
    monkeypatch.setenv("RAYTREE_HOME", str(home))
    _make_scripts_importable(request.path)
    return home


@pytest.fixture
def play(request: pytest.FixtureRequest) -> Iterator[Callable[..., GameUnderTest]]:
    """`play(ref, seed=0)` opens a scene or set without a window, and returns the game.

    A reference starts from the test file's project, unless the test has changed the working folder.
    """
    from framework.scene import loading
    from framework.testing.game import GameUnderTest

    games: list[GameUnderTest] = []

    def start(ref: str | Path, seed: int = 0) -> GameUnderTest:
        stayed = Path.cwd() == request.config.invocation_params.dir
        root = (find_root(request.path) if stayed else None) or root_of(Path.cwd())
        with loading.running(loading.project_at(root)):
            scene = loading.load_scene(ref, check=False)
        updating = request.config.getoption("--update-screenshots")
        games.append(GameUnderTest(scene, seed, request.path.parent, updating))
        return games[-1]

    yield start
    for game in reversed(games):
        game.close()
