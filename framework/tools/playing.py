"""`play` and `open`."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from framework.core.errors import RaytreeError, warn
from framework.run.launch import Launch, Reader, RunOptions
from framework.scene.catalogue import is_bare_name
from framework.scene.packed import PackedScene
from framework.scene.paths import PROJECT_FILE, find_root
from framework.tools import recent
from framework.tools.references import find_entry, find_scene


def shipped_root() -> Path:
    """The shipped game: in a checkout the real files, as an editable install's copy goes stale."""
    package = Path(__file__).parents[1]
    return package.parent if (package.parent / PROJECT_FILE).is_file() else package / "_shipped"


def play(options: RunOptions) -> int:
    """Run the project's main scene, or else the shipped game. Returns the exit status."""
    root = find_root(Path.cwd()) or shipped_root()
    return Launch(options).play(root)


def open_scene(reference: str, options: RunOptions) -> int:
    """Run a scene or set, and note it as recent. Returns the exit status."""
    if options.watch and is_bare_name(reference) and not Path(reference).exists():
        with suppress(RaytreeError):  # or every file that the search reads would be watched
            entry = find_scene(reference).entry
            reference = f"{entry.document.path}#{entry.name}"

    def find(read: Reader) -> PackedScene:
        project, entry = find_entry(reference, read)
        return project.packed(entry)

    def note(scene: PackedScene) -> None:
        try:
            recent.note_opened(scene.entry.document.path, scene.entry.name)
        except RaytreeError as error:
            warn(str(error))  # no reason not to play

    return Launch(options, note).run(find)
