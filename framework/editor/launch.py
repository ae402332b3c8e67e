"""`raytree edit`: the window, and a loop that sleeps unless there is something to draw."""

from __future__ import annotations

import os
import time
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from framework.core.errors import NoDisplayError, RaytreeError
from framework.scene.catalogue import is_bare_name, split_reference
from framework.scene.loading import project_at
from framework.scene.paths import LIBRARY_PREFIX, PROJECT_FILE, absolute, root_of
from framework.tools.references import find_entry, start_of

if TYPE_CHECKING:
    from framework.editor.app import Editor
    from framework.platform.desktop import Desktop

_SIZE = 1280, 720
_FRAME, _SLOW_FRAME, _TICK = 1 / 60, 0.1, 0.3  # seconds
_FRAMES_AFTER_INPUT = 4  # which ImGui needs to settle
_LINGER = 0.8  # seconds of slow frames after those, in which a tooltip may open

_INSTALL = (
    "the editor needs imgui-bundle, which is an optional extra. In a checkout, use "
    "`uv run --extra editor raytree edit`; otherwise, install raytree again "
    'from the same clone or wheel, with `uv pip install "PATH[editor]"`'
)


def edit(reference: str | None) -> None:
    """Edit a scene or set, which is started if its file is missing; or else pick one."""
    if find_spec("imgui_bundle") is None:
        raise RaytreeError(_INSTALL)
    root, scene = _find(reference)
    from framework.editor import operations
    from framework.editor.app import Editor
    from framework.platform.density import make_room
    from framework.platform.desktop import Desktop
    from framework.platform.window import Window

    try:
        window = Window.show("raytree", _SIZE)
    except NoDisplayError as error:
        raise NoDisplayError(str(error).partition("; use --headless")[0]) from None
    editor = Editor(root, window)
    try:
        if scene is not None:
            if (
                not scene.startswith(LIBRARY_PREFIX)
                and not (root / split_reference(scene)[0]).exists()
            ):
                operations.new_scene(editor.session, scene)
            editor.open(scene)
        desktop = Desktop(window)
        make_room(window, _SIZE)
        run(editor, desktop)
    finally:
        editor.close()
        window.close()


def _find(reference: str | None) -> tuple[Path, str | None]:
    """The project's root, and the scene's reference from there."""
    if reference is None:
        return root_of(Path.cwd()), None
    if os.path.isfile(Path(reference, PROJECT_FILE)):
        return absolute(reference), None
    written, name = split_reference(reference)
    root, folder = start_of(reference)
    path = absolute(folder / written.replace("\\", "/"))
    if not (is_bare_name(reference) or written.startswith(LIBRARY_PREFIX) or os.path.exists(path)):
        return root, f"{path}#{name or path.stem}"
    project, entry = find_entry(reference, project_at)
    return project.root, project.reference_to(entry)


def run(editor: Editor, desktop: Desktop) -> None:
    window, title = desktop.window, ""
    frames_owed = 2 * _FRAMES_AFTER_INPUT
    drawn = ticked = touched = time.perf_counter()
    while editor.is_running:
        is_busy = frames_owed or editor.is_behind or editor.backend.has_input
        lingers = time.perf_counter() - touched < _LINGER
        if is_busy:
            time.sleep(max(drawn + _FRAME - time.perf_counter(), 0))
        events = desktop.wait(0 if is_busy else _SLOW_FRAME if lingers else _TICK)
        for event in events:
            editor.backend.feed(event)
            if event == ("close",):
                editor.ask_to_quit()
        now = time.perf_counter()
        if events:
            frames_owed, touched = _FRAMES_AFTER_INPUT, now
        if now - ticked >= _TICK:
            ticked = now
            frames_owed = _FRAMES_AFTER_INPUT if editor.tick() else frames_owed
        if frames_owed or is_busy or lingers:
            width, height = (side / editor.backend.scale for side in window.pixel_size)
            # A slow frame must not make a quick press look like a held key.
            editor.frame((width, height), min(now - drawn, _SLOW_FRAME if is_busy else 1))
            desktop.present()
            drawn, frames_owed = now, max(frames_owed - 1, 0)
            if editor.backend.has_input:
                frames_owed = _FRAMES_AFTER_INPUT
            if title != (title := editor.title):
                desktop.set_title(title)
