"""`DialoguePanel`: choosing a dialogue, its graph, and trying it out."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.editor import operations, theme, widgets
from framework.editor.panels.bench import Bench
from framework.editor.panels.dialogue.details import Details
from framework.editor.panels.dialogue.graph import Graph, job_menu
from framework.editor.panels.dialogue.rehearsal import Rehearsal
from framework.editor.panels.dialogue.subject import Subject
from framework.editor.panels.fields import entry_field, entry_named_by, property_field
from framework.editor.panels.form import Form
from framework.kit.dialogue.graph import Dialogue
from framework.kit.dialogue.nodes import END
from framework.kit.dialogue.variables import Value
from framework.scene.catalogue import split_reference
from framework.scene.document import Entry
from framework.scene.problems import Problem

TITLE = "Dialogue"

_PREVIEW_HEIGHT = 150


class DialoguePanel:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._session = bench, bench.session
        self.graph: Graph | None = None
        self.rehearsal: Rehearsal | None = None
        self._find: Callable[[], Subject | None] = lambda: None
        self._title = "Choose a dialogue"
        self._drawn_at = -9
        self._selection: list[str] = []  # the scene's, when the graph was last clicked
        self._lines_seen = 0
        self._tried: dict[str, Value] = {}  # what the user has set variables to, for previews
        bench.editor.closers.append(self._close)

    def _close(self) -> None:
        self._end_preview()
        if self.graph is not None:
            self.graph.close()

    # Which dialogue

    def open(self, entry: Entry) -> Graph:
        find = partial(self._named, entry.document.path, entry.name)
        return self._show(self._session.project.reference_to(entry), find)

    def open_property(self, path: str, name: str) -> None:
        if entry := entry_named_by(property_field(self._session, [path], name)):
            self.open(entry)
        else:
            self._show(f"{name} of {path}", partial(self._written, self._session.scene, path, name))

    def open_at(self, problem: Problem) -> bool:
        """Show the dialogue in which a problem is, if it is in one."""
        for entry in self._bench.stock.resources(Dialogue):
            if shown(entry.document.path) == problem.file:
                subject = self._named(entry.document.path, entry.name)
                for name, own in subject.problems.items() if subject else ():
                    if any(text in problem.message for text in own):
                        self.open(entry).select(name)
                        return True
        return False

    def _show(self, title: str, find: Callable[[], Subject | None]) -> Graph:
        self._close()
        self._title, self._find, self.graph = title, find, Graph(self._bench)
        self._selection, self._tried = self._session.selection, {}
        self._bench.editor.show_panel(TITLE)
        return self.graph

    def _named(self, path: Path, name: str) -> Subject | None:
        entry = self._session.project.document(path).entries.get(name)
        return entry and Subject(entry_field(self._session, entry, "dialogue"), entry)

    def _written(self, scene: object, path: str, name: str) -> Subject | None:
        if scene != self._session.scene:
            return None
        field = property_field(self._session, [path], name)
        return Subject(field, None) if isinstance(field.value, dict) else None

    @property
    def subject(self) -> Subject | None:
        def find() -> Subject | None:
            try:
                return self._find()
            except (RaytreeError, KeyError):  # its node has gone, or is now of another type
                return None

        return self._bench.kept(self._find, find)

    def _start(self, reference: str) -> None:
        written, name = split_reference(reference)
        path = operations.scene_file(self._session, written)
        name = name or path.stem
        nodes = {"hello": {"line": "Hello.", "next": END}}
        with self._session.edit(f"Start {name}") as edit:
            raw = {"type": "Dialogue", "properties": {"nodes": nodes}}
            operations.store(edit, path, name, raw, "resources")
        self.open(self._session.project.document(path).entries[name])

    # The inspector

    def has_the_inspector(self) -> bool:
        """While the graph is on show, until a node of the scene is selected."""
        is_shown = imgui.get_frame_count() - self._drawn_at <= 1
        return is_shown and self._selection == self._session.selection and self.subject is not None

    def inspect(self, form: Form) -> None:
        if self.graph and (subject := self.subject):
            imgui.begin_child("dialogue details")
            Details(self._bench, form, self.graph, subject).draw()
            imgui.end_child()

    # Drawing

    def draw(self) -> None:
        self._drawn_at = imgui.get_frame_count()
        if imgui.is_window_hovered(imgui.HoveredFlags_.child_windows) and imgui.is_mouse_clicked(0):
            self._selection = self._session.selection
        self._toolbar()
        if self.graph is None or (subject := self.subject) is None:
            widgets.say("Choose a dialogue above, or start a new one.")
            return
        rehearsal = self.rehearsal
        height = imgui.get_content_region_avail().y - (_PREVIEW_HEIGHT if rehearsal else 0)
        self.graph.draw(subject, max(height, 60), rehearsal.name if rehearsal else None)
        if rehearsal:
            self._preview(rehearsal)

    def _toolbar(self) -> None:
        bench, project = self._bench, self._session.project

        def dialogues() -> dict[str, Entry]:
            return {project.reference_to(each): each for each in bench.stock.resources(Dialogue)}

        imgui.set_next_item_width(max(120, imgui.get_content_region_avail().x - 310))
        if picked := bench.inputs.choose(
            "dialogues", self._title, lambda: [*bench.kept(TITLE, dialogues)]
        ):
            self.open(dialogues()[picked])
        imgui.same_line()
        if widgets.button("New...", "new dialogue", "Start a dialogue"):
            prompt = "Where it goes, as file.json#name"
            bench.editor.ask_text("New dialogue", prompt, "talk.json#hello", self._start)
        if self.graph is None or (subject := self.subject) is None:
            return
        imgui.same_line()
        hint = "Or right-click the canvas, or drag a wire from a pin into the open"
        if widgets.button(f"{widgets.PLUS} Node", "add dialogue node", hint):
            imgui.open_popup("jobs")
        if imgui.begin_popup("jobs"):
            if job := job_menu():
                self.graph.add(subject, job)
            imgui.end_popup()
        imgui.same_line()
        if widgets.button(
            "Fit", "fit dialogue", "Show it all. The wheel zooms, and its button pans."
        ):
            self.graph.fit()
        imgui.same_line()
        if self.rehearsal is not None:
            if widgets.button(f"{widgets.STOP} Preview", "preview"):
                self._end_preview()
        elif widgets.button(
            f"{widgets.PLAY} Preview", "preview", "From the selected node, or the first"
        ):
            bench.attempt(self._begin_preview, subject, self.graph.selected)

    def _begin_preview(self, subject: Subject, start: str | None) -> None:
        dialogue = subject.dialogue()
        self._end_preview()
        self.rehearsal = Rehearsal(
            self._session.project, dialogue, start or dialogue._starts_[""], self._tried
        )

    def _end_preview(self) -> None:
        if self.rehearsal is not None:
            self.rehearsal.close()
        self.rehearsal, self._lines_seen = None, 0

    def _preview(self, rehearsal: Rehearsal) -> None:
        width = imgui.get_content_region_avail().x
        imgui.begin_child("transcript", (width * 0.68, 0), imgui.ChildFlags_.borders)
        for who, text in rehearsal.transcript:
            if who.strip():
                imgui.text_colored(theme.AMBER, who)
                imgui.same_line()
            widgets.say(text, (0.92, 0.93, 0.95, 1) if who else theme.DIM)
        is_new, self._lines_seen = (
            self._lines_seen != len(rehearsal.transcript),
            len(rehearsal.transcript),
        )
        for at, answer in enumerate(answers := rehearsal.answers):
            if widgets.button(answer.replace("##", "# #"), f"answer {at}"):
                rehearsal.go_on(at)
        if rehearsal.has_ended:
            imgui.align_text_to_frame_padding()
            imgui.text_disabled("The end.")
            imgui.same_line()
            if widgets.button("Again", "preview again", "From the first node") and self.subject:
                self._bench.attempt(self._begin_preview, self.subject, None)
        elif not answers and widgets.button("Go on", "go on"):
            rehearsal.go_on()
        if is_new:
            imgui.set_scroll_here_y(1)
        imgui.end_child()
        imgui.same_line()
        imgui.begin_child("variables", (0, 0), imgui.ChildFlags_.borders)
        imgui.text_disabled("Variables" if rehearsal.variables else "No variables")
        for name, value in rehearsal.variables.items():
            self._variable(rehearsal, name, value)
        imgui.end_child()

    def _variable(self, rehearsal: Rehearsal, name: str, value: Value) -> None:
        def put(new: Value) -> None:
            self._tried[name] = new
            rehearsal.set_variable(name, new)

        key, inputs = f"variable {name}", self._bench.inputs
        imgui.align_text_to_frame_padding()
        imgui.text_unformatted(widgets.shortened(name, imgui.get_content_region_avail().x - 74))
        widgets.tip(f"{name}\nChange it to try another way through; no file is changed")
        imgui.same_line(imgui.get_window_width() - 84)
        imgui.set_next_item_width(-1)
        if isinstance(value, bool):
            if imgui.checkbox(f"##{key}", value)[0]:
                put(not value)
        elif isinstance(value, str):
            inputs.text(key, value, put)
        else:
            inputs.number(key, value, put, put)
