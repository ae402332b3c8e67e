"""`Session`: the open scene, the selection, and every change as a step that can be undone.

Nodes are named by their paths from the open scene's or set's root, which is ".". Values are given
as a file holds them, such as `[16, 8]` or `"../Plate"`. A refused change raises `RaytreeError` and
leaves everything as it was.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.core.properties import REQUIRED
from framework.core.scalars import tidy_number
from framework.editor import stand_ins
from framework.editor.files import OpenFiles, States, Unsaved
from framework.editor.node_paths import is_within
from framework.editor.preview import Preview
from framework.scene.blueprint import Blueprint, Unknown
from framework.scene.compiler import Compiler
from framework.scene.document import Entry
from framework.scene.editing.outline import Home, Spot
from framework.scene.editing.workspace import Edit
from framework.scene.limits import room_to_load
from framework.scene.loading import running
from framework.scene.paths import files_for_hints
from framework.scene.problems import Place
from framework.scene.project import Project

UNSET: Any = object()  # as a value, it reverts a property

_decode = json.JSONDecoder(parse_float=lambda text: tidy_number(float(text))).decode


class Pick(NamedTuple):
    """A request for the user to click a node."""

    prompt: str
    accepts: Callable[[Spot], bool]
    then: Callable[[Spot], object]


class Step:
    """Holds the whole files that take it back or make it again, packed, as there may be many."""

    def __init__(
        self, label: str, states: States, scene: tuple[Path, str] | None, selection: list[str]
    ) -> None:
        self.label, self.scene, self.selection = label, scene, selection
        self.states = states

    @property
    def states(self) -> States:
        return {
            path: None if packed is None else zlib.decompress(packed).decode()
            for path, packed in self._packed.items()
        }

    @states.setter
    def states(self, states: States) -> None:
        self._packed: dict[Path, bytes | None] = {
            path: None if state is None else zlib.compress(state.encode(), 1)
            for path, state in states.items()
        }


class Session:
    """One project being edited. It needs no window."""

    def __init__(self, root: Path) -> None:
        self.files = OpenFiles(root)
        self.scene: tuple[Path, str] | None = None  # the file and name of what is open
        self.root: Spot | None = None  # None while nothing is open, or it cannot be read
        self.failure = ""  # why it cannot
        self.preview: Preview | None = None
        self.revision = 0  # rises whenever `root` is replaced: the key for caches
        self.selection: list[str] = []  # the last is the one that the inspector shows
        self.hidden: set[str] = set()  # only in the editor; see `set_hidden`
        self.locked: set[str] = set()  # branches that cannot be clicked or changed
        self.pick: Pick | None = None
        self.message, self.is_error = "", False  # for the status line
        self.undone: list[Step] = []
        self.done: list[Step] = []
        self._gesture: tuple[str, Edit] | None = None
        self._listing: list[Path] | None = None

    # What is open

    @property
    def project(self) -> Project:
        """The project with its unsaved changes. It is replaced by every step."""
        return self.files.project

    @property
    def entry(self) -> Entry:
        if self.scene is None:
            raise RaytreeError("no scene is open")
        path, name = self.scene
        document = self.project.document(path)
        if name not in document.entries:
            cause = next((each.message for each in document.file.findings), "it is not there")
            raise RaytreeError(f"{shown(path)}#{name} cannot be shown: {cause}")
        return document.entries[name]

    def open(self, target: Entry | str) -> None:
        """Show a scene or set; a reference starts at the root. Unsaved work elsewhere is kept."""
        self.settle()
        entry = self.project.find(target) if isinstance(target, str) else target
        self._show((entry.document.path, entry.name))
        self._has_new_files()

    def _show(self, scene: tuple[Path, str] | None) -> None:
        if scene != self.scene:
            self.scene, self.selection, self.pick = scene, [], None
            self.hidden, self.locked = set(), set()
            self.close()
        self._refresh()

    def close(self) -> None:
        if self.preview is not None:
            self.preview.close()
        if self.root is not None:
            self.root.forget_branch()
        self.preview = self.root = None

    def _refresh(self) -> None:
        self.revision += 1
        try:
            with running(self.project), room_to_load():
                blueprint = Spot.root_of(self.project, self.entry).blueprint
                if self.project.findings_of(self.project.compile(self.entry)):
                    blueprint = stand_ins.with_plain_names(blueprint)
                self.root = _outline(blueprint, None, self.root)
        except RaytreeError as error:
            self.close()
            self.selection = []
            self.failure = str(error) if self.scene else ""
            return
        self.failure = ""
        if self.preview is None:
            self.preview = Preview(self.project, blueprint)
        else:
            self.preview.follow(self.project, blueprint)
        self.select(self.selection)
        for path in list(self.hidden):
            self.set_hidden(path, True)

    def say(self, message: str, is_error: bool = False) -> None:
        self.message, self.is_error = message, is_error

    # Nodes

    def spot(self, path: str) -> Spot:
        if (spot := self.root and self.root.at(path)) is None:
            raise RaytreeError(f'there is no node "{path}"')
        return spot

    def home(self, path: str) -> Home:
        """Which file owns a node, and its object there. Raises for a set's own root."""
        return Home(self.project, self.entry, self.spot(path))

    def home_to_change(self, path: str) -> Home:
        if self.is_locked(path):
            raise RaytreeError(f'"{path}" is locked; unlock it to change it')
        return self.home(path)

    def node(self, path: str) -> Any:
        """The live node, with its properties but not its script's methods; or None."""
        return self.preview and self.preview.node(path)

    def value(self, path: str, name: str) -> Any:
        """A property's value as loaded (a `Vec2`, a resource), its default, or else None."""
        spot, node = self.spot(path), self.node(path)
        if self._gesture is not None and self.preview and self.preview.is_touched(node):
            return getattr(node, name, None)
        return loaded(spot, name)

    def select(self, paths: Iterable[str]) -> None:
        self.selection = [p for p in dict.fromkeys(paths) if self.root and self.root.at(p)]

    def is_locked(self, path: str) -> bool:
        return is_within(path, self.locked)

    def set_hidden(self, path: str, hidden: bool) -> None:
        """Hide a branch in the editor alone."""
        (self.hidden.add if hidden else self.hidden.discard)(path)
        if (node := self.node(path)) is not None and self.preview is not None:
            for each in filter(self.preview.blueprints.__contains__, node._branch_()):
                if each is node or not hasattr(each._parent_, "z_index"):  # or it inherits that
                    if hasattr(each, "visible"):
                        own = self.preview.path_of(each)
                        each.visible = not hidden and self.value(own, "visible") is not False
            self.preview.show_marks_of(node, not hidden)

    def offer(self, path: str) -> bool:
        """Answer `pick` with a node, as a click does. False if that is not a valid target."""
        if (pick := self.pick) is None or not pick.accepts(spot := self.spot(path)):
            return False
        self.pick = None
        pick.then(spot)
        return True

    # Changes

    @contextmanager
    def edit(self, label: str) -> Iterator[Edit]:
        """One step, for the operations in `framework.tools.editing` and `framework.scene`.

        Find spots and homes inside the block. Problems that it adds are listed, not refused.
        """
        self.settle()
        edit = self.files.begin()
        try:
            with running(edit.project), room_to_load():
                yield edit
            self._finish(label, edit)
        except BaseException:
            self.files.abandon(edit)
            self._refresh()
            raise

    def set_values(
        self, changes: Mapping[str, Mapping[str, Any]], label: str, merge: bool = False
    ) -> None:
        """Set properties by path and name, or revert them with `UNSET`.

        With `merge`, they only reach the live nodes, at once, and calls with the same label make
        one step until `settle`, which the editor calls when the mouse and widgets are let go.
        """
        if self._gesture is not None and self._gesture[0] != label:
            self.settle()
        homes = {path: self.home_to_change(path) for path in changes}
        ready = [
            (path, name, *self._read(homes[path], name, value))
            for path, values in changes.items()
            for name, value in values.items()
        ]
        edit = self._gesture[1] if self._gesture else self.files.begin()
        for home in homes.values():
            edit.open(home.file)
        self._gesture = label, edit
        for path, name, written, live in ready:
            if written is UNSET:
                homes[path].unset(name)
            else:
                homes[path].put(name, written)
                if merge and self.preview and (node := self.node(path)) is not None:
                    self.preview.show_value(node, name, live)
        if not merge:
            self.settle()

    def set_value(self, path: str, name: str, value: Any, merge: bool = False) -> None:
        verb = "Revert" if value is UNSET else "Set"
        self.set_values({path: {name: value}}, f"{verb} {name} of {self.spot(path).name}", merge)

    def _read(self, home: Home, name: str, value: Any) -> tuple[Any, Any]:
        """A value as its file will hold it, and as a node will."""
        if value is UNSET:
            return value, None
        try:
            text = json.dumps(value, allow_nan=False)
        except ValueError:
            raise RaytreeError(f"{name} has to be finite") from None
        given = {name: _decode(text)}
        compiler, model = Compiler(self.project, home.file), home.spot.draft.kind.model
        with running(self.project):
            values, _ = model.read_whole(
                given, Place(home.file, given), compiler.findings, compiler
            )
        if compiler.findings:
            raise RaytreeError(compiler.findings[0].message)
        return given[name], next(iter(values.values()), None)

    def settle(self) -> None:
        """End a run of merged changes."""
        if (gesture := self._gesture) is not None:
            self._gesture = None
            self._finish(*gesture)

    def cancel(self) -> None:
        """Drop a run of merged changes, and whatever was done to the live nodes."""
        if (gesture := self._gesture) is not None:
            self._gesture = None
            self.files.abandon(gesture[1])
        self._refresh()

    def _finish(self, label: str, edit: Edit) -> None:
        self._record(label, self.files.finish(edit))
        if edit.notes:
            self.say(" ".join(note.strip() for note in edit.notes))

    def _record(self, label: str, before: States) -> None:
        if before:
            self.done.append(Step(label, before, self.scene, list(self.selection)))
            self.undone.clear()
            self.say(label)
        self._refresh()

    def undo(self) -> None:
        self._travel("Undid", self.done, self.undone)

    def redo(self) -> None:
        self._travel("Redid", self.undone, self.done)

    def _travel(self, verb: str, source: list[Step], other: list[Step]) -> None:
        self.settle()
        if source:
            other.append(step := source.pop())
            step.states = self.files.restore(step.states)
            scene, selection = step.scene, step.selection
            step.scene, step.selection = self.scene, self.selection
            self.say(f"{verb}: {step.label}")
            self._show(scene)
            self.select(selection)

    # The disk

    def unsaved(self) -> dict[Path, Unsaved]:
        """For `files.workspace_with`, whose `pending.contents` are what would be saved."""
        return self.files.unsaved()

    def save(self) -> None:
        self.settle()
        names = ", ".join(map(shown, self.files.save()))
        self.say(f"Saved {names}" if names else "There is nothing to save")

    def recover(self, unsaved: Mapping[Path, Unsaved]) -> None:
        self._record("Recover unsaved work", self.files.adopt(unsaved))

    def poll(self, has_problems: bool = False) -> bool:
        """Reload what other programs have changed. Returns whether there is news."""
        conflicts = len(self.files.conflicts)
        if changed := [] if self._gesture else self.files.changed_outside():
            self.reload(changed)
        elif self._gesture is None and self._has_new_files(has_problems):
            self.reload([])
            return True
        return bool(changed) or conflicts != len(self.files.conflicts)

    def _has_new_files(self, has_problems: bool = False) -> bool:
        """While something is missing, any new file may be it."""
        is_missing = has_problems or self.failure or (self.preview and self.preview.placeholders)
        old, self._listing = self._listing, files_for_hints(self.files.root) if is_missing else None
        return old is not None and self._listing is not None and old != self._listing

    def reload(self, paths: list[Path]) -> None:
        """Take these files as they are on the disk. That is a step too."""
        self.settle()
        names = ("the scripts" if path == self.files.root else path.name for path in paths)
        label = f"Reload {', '.join(names) or 'the project'}"
        if (before := self.files.reload(paths)) is None:
            self.done, self.undone = [], []
        self._record(label, before or {})
        self.say(label.replace("Reload", "Reloaded", 1))


def loaded(spot: Spot, name: str) -> Any:
    """A node's property as the game would have it, or None."""
    kind = spot.draft.kind
    if (known := kind.declared.properties.get(name)) is None or kind.cls is Unknown:
        return None
    value = spot.draft.values.get(name if kind.constructs else known.storage, known.default)
    return None if value is REQUIRED else value


def _outline(blueprint: Blueprint, parent: Spot | None, old: Spot | None) -> Spot:
    """A node's spot, which takes over those of the outline before whose blueprints have stayed."""
    if old is not None and old.blueprint is blueprint:
        old.parent = parent
        return old
    spot = Spot(blueprint, parent)
    # Taking them out also cuts the old cycle, which only the garbage collector could free.
    if old is not None and (before := vars(old).pop("children", None)):
        spot.children = {c.name: _outline(c, spot, before.get(c.name)) for c in blueprint.children}
    return spot
