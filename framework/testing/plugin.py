"""The pytest plugin. Installing raytree is all it takes to have the `play` fixture."""

# Every pytest run in the environment imports this, so the rest of raytree is imported late.
from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from framework.core.files import read_bytes
from framework.scene.paths import PROJECT_FILE, absolute, find_root, root_of

if TYPE_CHECKING:
    from framework.testing.game import Play


def _project_root(path: Path) -> Path | None:
    """The root of the raytree project that a path is in. Other tools use that file name too."""
    if (root := find_root(absolute(path))) is None:
        return None
    try:
        contents = read_bytes(root / PROJECT_FILE)
    except ValueError:
        return None
    # Not parsed, so that a slip in the file gets its own message instead of a failed import.
    text = contents.decode(json.detect_encoding(contents), "replace")
    return root if re.search(r'"format"\s*:\s*\d', text) else None


def _make_scripts_importable(path: Path) -> bool:
    if (root := _project_root(path)) is not None:
        from framework.scene.loading import project_at

        project_at(root).scripts.activate()
    return root is not None


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--update-screenshots",
        action="store_true",
        help="save raytree screenshots as the expected ones",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    named = early_config.known_args_namespace.file_or_dir
    listed = [early_config.rootpath / path for path in early_config.getini("testpaths")]
    paths = [*(Path(each.partition("::")[0]) for each in named), Path.cwd(), *listed]
    any(map(_make_scripts_importable, paths))


def pytest_collectstart(collector: pytest.Collector) -> None:
    _make_scripts_importable(collector.path)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    _make_scripts_importable(item.path)


@pytest.fixture
def raytree_home(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    """The test's own, empty data folder, which `RAYTREE_HOME` names."""
    import tempfile

    home = tempfile.mkdtemp(prefix="raytree-home-", dir=tmp_path_factory.getbasetemp())
    # Not the test's `monkeypatch`, whose `undo` would expose the user's own folder.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAYTREE_HOME", home)
        yield Path(home)


@pytest.fixture(autouse=True)
def _raytree_home_in_projects(request: pytest.FixtureRequest) -> None:
    if _project_root(request.path) is not None:
        request.getfixturevalue("raytree_home")


@pytest.fixture
def play(request: pytest.FixtureRequest, raytree_home: Path) -> Iterator[Play]:
    """`play(ref, seed=0)` opens a scene or set without a window, and returns the game.

    A reference starts from the test file's project, unless the test has changed the working folder.
    """
    from framework.run.game import scene_to_open
    from framework.scene import loading
    from framework.testing.game import GameUnderTest

    games = ExitStack()

    def start(ref: str | Path, seed: int = 0) -> GameUnderTest:
        stayed = Path.cwd() == request.config.invocation_params.dir
        root = (find_root(request.path) if stayed else None) or root_of(Path.cwd())
        with loading.running(loading.project_at(root)):
            scene = scene_to_open(ref)
        updating = request.config.getoption("--update-screenshots")
        game = GameUnderTest(scene, seed, request.path.parent, updating)
        games.callback(game.close)
        return game

    with games:
        yield start
