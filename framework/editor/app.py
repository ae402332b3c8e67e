"""`Editor`: joins the session, the panels, the commands and the questions, and draws a frame."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from imgui_bundle import imgui

from framework.core import collector
from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.core.rect import Rect2
from framework.editor import chrome, commands, operations, widgets
from framework.editor.backend import Backend
from framework.editor.checker import Checker, NodeProblem, problems_of
from framework.editor.chrome import Command, Dock
from framework.editor.files import is_sound_on_disk
from framework.editor.panels.suite import add_panels
from framework.editor.pictures import Pictures
from framework.editor.questions import Answers, Question, Questions
from framework.editor.recovery import Recovery
from framework.editor.session import Session
from framework.editor.view import View
from framework.editor.viewport import PAYLOAD, Viewport
from framework.graphics.texture import Texture2D
from framework.platform.window import Window
from framework.scene.document import Entry
from framework.scene.paths import LIBRARY, stamp
from framework.tools import recent


class Panel(NamedTuple):
    draw: Callable[[], object]
    dock: Dock


class Editor:
    """Without a window it runs in the same way, but draws nothing."""

    def __init__(self, root: Path, window: Window | None = None) -> None:
        self.session = Session(root)
        self.backend = Backend(window)
        self.view = View(self.session)
        self.viewport = Viewport(self)
        self.questions = Questions(self)
        self.panels: dict[str, Panel] = {}
        self.commands: list[Command] = []
        self.overlays: list[Callable[[imgui.ImDrawList], object]] = []  # over the viewport
        self.tickers: list[Callable[[], object]] = []  # see `tick`; true asks for a frame
        self.closers: list[Callable[[], object]] = []
        self.settlers: list[Callable[[], object]] = []  # see `settle`
        self.problems: list[NodeProblem] = []
        self.items: dict[str, Rect2] | None = None  # for tests; see `widgets.mark`
        self.is_running = True
        self.is_strict = False  # whether a fault of the editor's own raises
        self._pictures = Pictures() if window else None
        self._checker, self._checked = Checker(), -1
        self._recovery = Recovery(root)
        self._conflict_seen: object = None  # the file's stamp, when the question was put
        self._is_laid_out = False
        self._wanted_panels: list[str] = []
        self.add_panel("Scene", self.viewport.draw, "center")
        commands.install(self)
        add_panels(self)
        self.add_panel("Tiles", self.viewport.bar.draw_tiles, "bottom")
        for path in self._recovery.left_behind():
            self._ask_to_recover(path)

    # For panels

    def add_panel(self, title: str, draw: Callable[[], object], dock: Dock) -> None:
        """`draw` fills the panel's window, on each frame in which that shows."""
        self.panels[title] = Panel(draw, dock)

    def show_panel(self, title: str) -> None:
        self._wanted_panels.append(title)

    def add_command(
        self,
        menu: str,
        label: str,
        shortcut: str,
        action: Callable[[], object],
        enabled: Callable[[], object] = lambda: True,
        checked: Callable[[], bool] = lambda: False,
    ) -> None:
        self.commands.append(Command(menu, label, shortcut, action, enabled, checked))

    def attempt(self, action: Callable[..., object], *arguments: Any) -> bool:
        """Call something that may be refused, which the status line then says."""
        try:
            action(*arguments)
        except RaytreeError as error:
            self.session.say(" ".join([str(error), *getattr(error, "__notes__", ())]), True)
            return False
        except (Exception, SystemExit) as error:  # the unsaved work matters more than stopping
            if self.is_strict:
                raise
            if (message := f"That failed: {error!r}") != self.session.message:
                traceback.print_exc(file=sys.stderr)
            self.session.say(message, True)
            return False
        return True

    def settle(self) -> None:
        """Make steps of what is still being typed or dragged."""
        for settle in (*self.settlers, self.session.settle):
            self.attempt(settle)

    def save(self) -> None:
        self.settle()
        self.session.save()

    def open(self, target: Entry | str) -> None:
        """Show a scene or set, and note it as recent."""
        self.viewport.cancel()
        self.session.open(target)
        self.show_panel("Scene")
        if (scene := self.session.scene) is not None and not scene[0].is_relative_to(LIBRARY):
            with suppress(RaytreeError):  # no reason not to edit
                recent.note_opened(*scene)

    def ask_text(
        self, title: str, prompt: str, initial: str, then: Callable[[str], object]
    ) -> None:
        """The question stays open while `then` refuses the answer."""
        self.questions.ask(Question(title, prompt, {"OK": then, "Cancel": None}, initial))

    def drag_source(self, source: str) -> None:
        """Let the last widget be dragged into the viewport, as a type or a scene's reference."""
        if imgui.begin_drag_drop_source(imgui.DragDropFlags_.source_allow_null_id.value):
            self.viewport.dragged = source
            imgui.set_drag_drop_payload_py_id(PAYLOAD, 0)
            imgui.text(source)
            imgui.end_drag_drop_source()

    def place(self, source: str) -> None:
        """Have the next click in the viewport add a type or a scene."""
        self.viewport.cancel()
        self.viewport.placing = source
        self.show_panel("Scene")

    def picture(self, texture: Texture2D) -> imgui.ImTextureRef | None:
        return self._pictures.image(texture) if self._pictures else None

    def thumbnail(self, entry: Entry) -> imgui.ImTextureRef | None:
        """160 x 90 and upside down, once it has been drawn."""
        return self._pictures.thumbnail(self.session.project, entry) if self._pictures else None

    # Questions

    def ask_new_scene(self) -> None:
        def start(reference: str) -> None:
            operations.new_scene(self.session, reference)
            self.open(self.session.entry)

        self.ask_text("New scene", "Its file, from the project's root:", "level.json", start)

    def ask_to_quit(self) -> None:
        def leave(saves: bool) -> None:
            if saves:
                self.session.save()
            self._recovery.keep({})
            self.is_running = False

        self.attempt(self.viewport.cancel)
        self.settle()
        if not (unsaved := self.session.unsaved()):
            leave(False)
            return
        answers = {"Save": partial(leave, True), "Discard": partial(leave, False), "Cancel": None}
        names = "\n".join(map(shown, unsaved))
        self.questions.ask(Question("Unsaved work", f"Save before closing?\n\n{names}", answers))

    def _ask_to_recover(self, path: Path) -> None:
        def recover() -> None:
            self.session.recover(self._recovery.read(path))
            self._keep_copy()
            Recovery.discard(path)

        text = "The editor did not close properly, and kept a copy of your unsaved work."
        with suppress(RaytreeError):  # which Recover then reports
            text += "\n\n" + "\n".join(map(shown, self._recovery.read(path)))
        answers: Answers = {
            "Recover": recover,
            "Discard": partial(Recovery.discard, path),
            "Later": None,
        }
        self.questions.ask(Question("Recover", text, answers))

    def _ask_about_conflict(self, path: Path) -> None:
        self._conflict_seen = stamp(path)
        text = (
            f"{shown(path)} has changed on the disk, and you have unsaved changes to it.\n\n"
            f"{self.session.files.difference(path)}"
        )
        if not is_sound_on_disk(path):
            text += "\n\nIt is now gone or broken there, so taking the disk's cannot be undone."
        answers = {
            "Keep mine": partial(self.session.files.keep_mine, path),
            "Take the disk's": partial(self.session.reload, [path]),
        }
        self.questions.replace(Question("Conflict", text, answers))

    # Between frames

    def tick(self) -> bool:
        """Look after the disk and the check, a few times a second. True if there is news."""
        poll = partial(self.session.poll, bool(self.problems))
        chores = (poll, self._keep_copy, self._follow_check)
        message, news = self.session.message, list[object]()
        for chore in (*(chores if self.viewport.drag is None else ()), *self.tickers):
            self.attempt(lambda each: news.append(each()), chore)
        return any(news) or message != self.session.message

    def _keep_copy(self) -> None:
        self._recovery.keep(self.session.unsaved())

    def _follow_check(self) -> bool:
        session = self.session
        if (found := self._checker.take()) is not None:
            self.problems = found
        if not self._checker.is_busy and (
            self._checked != session.revision or self._checker.is_stale()
        ):
            self._checked = session.revision
            self._checker.ask(session.project.root, session.unsaved(), session.scene)
        return found is not None

    def check_now(self) -> None:
        """Bring `problems` up to date in this process."""
        session = self.session
        self.problems = problems_of(session.project.root, session.unsaved(), session.scene)
        self._checked = session.revision

    @property
    def is_behind(self) -> bool:
        """Whether there is more to draw, even without input."""
        return bool(self._wanted_panels or (self._pictures and self._pictures.is_behind))

    @property
    def title(self) -> str:
        session = self.session
        scene = f"{session.scene[1]} - " if session.scene else ""
        return f"{'*' * bool(session.unsaved())}{scene}{session.project.root.name} - raytree"

    def close(self) -> None:
        """Unsaved work that the user has not discarded stays recoverable."""
        if self.is_running:
            self.settle()
            self.attempt(self._keep_copy)
        for close in (*self.closers, self._recovery.close, self._checker.close):
            close()
        self.session.close()
        self.backend.close()

    # A frame

    def frame(self, size: tuple[float, float], seconds: float) -> None:
        if self._pictures is not None:
            self._pictures.may_draw, self._pictures.is_behind = True, False
        self.backend.begin(size, seconds)
        with widgets.marking(self.items):
            self.attempt(chrome.follow_shortcuts, self)
            self._guarded(partial(chrome.draw_menus, self))
            chrome.draw_status_line(self)
            self._dock()
            self._draw_panels()
            for path in self.session.files.conflicts[:1]:
                if not self.questions.asks("Conflict") or stamp(path) != self._conflict_seen:
                    self.attempt(self._ask_about_conflict, path)
            self.questions.draw()
        if not (imgui.is_any_item_active() or imgui.is_any_mouse_down()):
            self.attempt(self.session.settle)
        self.backend.finish()
        if self.backend.window is not None:
            collector.keep_short()

    def _draw_panels(self) -> None:
        self.viewport.is_shown = False
        wanted = self._wanted_panels.pop(0) if self._wanted_panels and chrome.has_settled() else ""
        fixed = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse
        for title, panel in self.panels.items():
            if title == wanted:
                imgui.set_next_window_focus()
            if imgui.begin(self._label(title), None, fixed if title == "Scene" else 0)[0]:
                self._guarded(panel.draw)
            imgui.end()

    def _label(self, title: str) -> str:
        """The viewport's tab has the name of what is open."""
        scene = self.session.scene
        return f"{scene[1] if scene else 'Viewport'}###{title}" if title == "Scene" else title

    def _guarded(self, draw: Callable[[], object]) -> None:
        """A panel that stops halfway leaves ImGui's stacks unbalanced."""
        state, io = imgui.internal.ErrorRecoveryState(), imgui.get_io()
        imgui.internal.error_recovery_store_state(state)
        if not self.attempt(draw):
            io.config_error_recovery_enable_assert = io.config_error_recovery_enable_tooltip = False
            io.config_error_recovery_enable_debug_log = True
            imgui.internal.error_recovery_try_to_recover_state(state)

    def reset_layout(self) -> None:
        self._is_laid_out = False

    def _dock(self) -> None:
        space = imgui.dock_space_over_viewport()
        if not self._is_laid_out:
            self._is_laid_out = True
            docks = {self._label(title): panel.dock for title, panel in self.panels.items()}
            chrome.lay_out(space, docks)
            firsts = {panel.dock: title for title, panel in reversed(self.panels.items())}
            self._wanted_panels[:0] = firsts.values()
