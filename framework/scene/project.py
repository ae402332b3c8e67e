"""`Project`: a root folder's settings, scripts and scenes. Loading and `check` both use it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.scene import scripts
from framework.scene.blueprint import Blueprint, Kind, kind_of
from framework.scene.catalogue import Catalogue, is_bare_name
from framework.scene.compiler import Compiler
from framework.scene.document import Entry
from framework.scene.limits import room_to_load
from framework.scene.linker import Compiled
from framework.scene.models import Model, Reported
from framework.scene.packed import PackedScene
from framework.scene.paths import PROJECT_FILE, Folders, absolute, stamp
from framework.scene.problems import Finding, SceneError
from framework.scene.settings import Settings, linked_type
from framework.scene.trial import Trial
from framework.scene.values import schema_of

_T = TypeVar("_T")

_MOST_NESTING = 250  # nodes, instances and resources that are being read inside one another


class _Postponed(BaseException):
    """Unwinds the stack, so that an entry at the end of a long chain can be read first."""


class Project(Catalogue):
    """Everything loaded from one root. It is all kept, so later edits need a new `Project`."""

    def __init__(
        self,
        root: str | Path,
        modules: scripts.Scripts | None = None,
        folders: Folders | None = None,
    ) -> None:
        super().__init__(absolute(root), folders)
        self.scripts = modules or scripts.Scripts(self.root, folders)
        self.kinds: dict[str, Kind] = {}
        self.named: dict[str, PackedScene] = {}  # by the references that scripts have used
        self.nesting = 0
        self._stamps: dict[Path, object] = {}
        self._compiled: dict[Entry, Compiled] = {}
        self._compiling: dict[Entry, None] = {}
        self._packed: dict[Entry, PackedScene] = {}
        self._outcomes: dict[tuple[object, ...], Any] = {}
        self._asset_paths: dict[tuple[Path, str], Path] = {}
        self._autoloads: dict[str, Compiled] = {}
        self._linked: dict[str, Compiled] = {}
        self._samples: dict[str, Node | None] = {}
        self.note_file(self.root / PROJECT_FILE)
        self.settings = Settings.read(self.root, self.folders)

    def note_file(self, path: Path) -> None:
        self._stamps[path] = stamp(path)

    def files_read(self) -> list[Path]:
        return list(self._stamps)

    def stamps(self) -> dict[Path, object]:
        """Of the files and scripts, as they were when read."""
        return {p: old for p, old in self._stamps.items() if p != self.root} | self.scripts.stamps

    def is_stale(self) -> bool:
        """Whether a file has changed since it was read."""
        return any(stamp(path) != old for path, old in self._stamps.items())

    def expire(self) -> None:
        """Count as stale from now on: a problem's fix may be a new file, which no stamp covers."""
        self._stamps[self.root] = object()

    def forget(self) -> None:
        """Drop what has been compiled. A scene that names another leads back to the project, and
        that cycle would have to wait for the garbage collector."""
        self._compiled, self._packed, self.named = {}, {}, {}
        self._autoloads, self._linked, self._samples = {}, {}, {}

    def describe(self, error: BaseException) -> str:
        return scripts.describe(error, self.root)

    # Classes and assets

    def _once(self, action: Callable[..., _T], *args: object) -> _T:
        """The action's first result, or its first ValueError, however often a file asks."""
        if (key := (action, *args)) not in self._outcomes:
            try:
                self._outcomes[key] = action(*args)
            except ValueError as error:
                self._outcomes[key] = ValueError(str(error))
        outcome: _T = self._outcomes[key]
        if isinstance(outcome, ValueError):
            raise ValueError(str(outcome))
        return outcome

    def find_class(self, name: str, base: type[_T]) -> type[_T]:
        return self._once(self.scripts.find_class, name, base)

    def kind(self, name: str) -> Kind:
        cls: type = self.find_class(name, Node)
        self.kinds[name] = kind_of(cls)
        return self.kinds[name]

    def asset(self, kind: Any, folder: Path, written: str) -> Any:
        """An image or a font, read once. Raises ValueError with the cause."""
        if (path := self._asset_paths.get((folder, written))) is None:
            try:
                path = self._asset_paths[folder, written] = self.folders.find(folder, written)
            except ValueError as error:
                raise ValueError(self.misplaced(folder, written) or error) from None
        if path not in self._stamps:
            self.note_file(path)
        try:
            return self._once(kind.from_file, self.folders.on_disk(path))
        except ValueError as error:
            raise ValueError(f'"{written}": {error}') from None

    # Entries

    def compile(self, entry: Entry) -> Compiled:
        """Read an entry, once. Raises ValueError if it is one of those being read."""
        if entry in self._compiled:
            return self._compiled[entry]
        if entry in self._compiling:
            chain = list(self._compiling)
            names = [each.name for each in (*chain[chain.index(entry) :], entry)]
            raise ValueError(f"this makes a cycle, {' > '.join(names)}; remove one of its links")
        if self.nesting > _MOST_NESTING:
            raise _Postponed(entry)
        if self.nesting:
            return self._read(entry)
        waiting = [entry]
        try:
            while waiting:
                try:
                    self._read(waiting[-1])
                    waiting.pop()
                except _Postponed as postponed:
                    self._compiling[waiting[-1]] = None
                    waiting += postponed.args
        finally:
            self._compiling.clear()
        return self._compiled[entry]

    def compiled(self, entry: Entry) -> Compiled | None:
        """An entry, if it has been read already."""
        return self._compiled.get(entry)

    def compiler_for(self, entry: Entry) -> Compiler:
        """The editor has its own, which reuses the nodes that have not changed."""
        return Compiler(self, entry.document.file)

    def _read(self, entry: Entry) -> Compiled:
        self._compiling[entry] = None
        self.nesting += 1
        try:
            with room_to_load():
                self._compiled[entry] = self.compiler_for(entry).compile(entry)
        finally:
            self.nesting -= 1
            del self._compiling[entry]
        return self._compiled[entry]

    def needs(self, compiled: Compiled) -> Iterator[Entry]:
        """The entries that have to be sound for this one to load, however indirectly."""
        seen, waiting = set(compiled.parts), list(compiled.parts)
        while waiting:
            yield (entry := waiting.pop())
            new = [part for part in self.compile(entry).parts if part not in seen]
            seen.update(new)
            waiting += new

    def findings_of(self, compiled: Compiled) -> list[Finding]:
        """The problems in an entry, in all that it needs, and in their files' top levels."""
        parts = list(self.needs(compiled))
        documents = dict.fromkeys(part.document for part in parts)
        return [
            *compiled.findings,
            *(finding for part in parts for finding in self.compile(part).findings),
            *(finding for document in documents for finding in document.findings),
        ]

    def try_out(self, compiled: Compiled) -> Trial:
        self.scripts.activate()
        with room_to_load():
            return Trial(compiled.value, self, compiled.autoload)

    def loadable(self, entry: Entry) -> Trial:
        """A checked instance of a scene or set. Raises `SceneError` with every problem in it."""
        with room_to_load():
            return self._checked(self.compile(entry), entry.document.findings)

    def _checked(self, compiled: Compiled, findings: list[Finding]) -> Trial:
        trial = compiled.value and self.try_out(compiled)
        findings = [*findings, *self.findings_of(compiled), *(trial.findings if trial else ())]
        if findings or not trial:
            self.expire()
            raise SceneError(findings)
        assert isinstance(trial, Trial)
        return trial

    def packed(self, entry: Entry) -> PackedScene:
        if entry not in self._packed:
            self._packed[entry] = PackedScene(self, entry)
        return self._packed[entry]

    def resource(self, entry: Entry) -> Any:
        return self._sound_value(self.compile(entry), entry.document.findings)

    def _sound_value(self, compiled: Compiled, findings: list[Finding]) -> Any:
        if findings := [*findings, *self.findings_of(compiled)]:
            self.expire()
            raise SceneError(findings)
        return compiled.value

    def loaded_resources(self) -> dict[Entry, Compiled]:
        """The named resources that have been read so far."""
        return {e: c for e, c in self._compiled.items() if e.kind == "resource" and c.value}

    def holders(self) -> dict[Entry, list[Entry]]:
        """For each entry, the scenes and sets in the project that it is a part of."""
        holders: dict[Entry, list[Entry]] = {}
        documents = dict.fromkeys((*self.scan(), *self.documents.values()))
        for entry in [entry for document in documents for entry in document.entries.values()]:
            for part in self.compile(entry).parts:
                holders.setdefault(part, []).append(entry)
        return holders

    def set_around(self, entry: Entry) -> PackedScene:
        """The one set that lists a scene whose paths lead out of it."""
        sets = self.sets_listing(entry)
        if not sets:
            if holders := self.holders().get(entry):
                raise RaytreeError(
                    f"{self.reference_to(entry)} has paths that lead out of it, so it runs only "
                    f"inside another scene; open {' or '.join(map(self.reference_to, holders[:4]))}"
                )
            raise SceneError(self.loadable(entry).outward)
        if len(sets) > 1:
            choices = ", ".join(map(self.reference_to, sets))
            raise RaytreeError(
                f"{self.reference_to(entry)} has paths to other scenes, and more than one set "
                f"lists it; open one of {choices}"
            )
        return self.packed(sets[0])

    # The project file

    def main(self) -> Entry:
        """The scene or set that `play` runs."""
        file, findings = self.settings.file, list(self.settings.findings)
        if file is None:
            raise RaytreeError(f"there is no {PROJECT_FILE} in {self.root}")
        if self.settings.main is None:
            missing = Finding(file.top, 'the project has no "main" scene to play')
            raise SceneError(findings or [missing])
        try:
            if is_bare_name(self.settings.main):
                raise ValueError(self._needs_file(self.settings.main.removeprefix("#")))
            return self.entry(self.settings.main, file.path, False, findings)
        except Reported:
            raise SceneError(findings) from None
        except ValueError as error:
            raise SceneError([*findings, Finding(file.top.at("main"), f"main: {error}")]) from None

    def _needs_file(self, name: str) -> str:
        found = [each.entries[name] for each in self.scan() if name in each.entries]
        example = self.reference_to(found[0]) if found else f"FILE.json#{name}"
        return f'a reference here needs its file; write "{example}"'

    def compile_linked(self, key: str) -> Compiled:
        """A setting that holds resources or assets. Its value is None if the project lacks it."""
        if key not in self._linked:
            file, self._linked[key] = self.settings.file, Compiled()
            if file is not None and isinstance(file.data, dict) and key in file.data:
                model = Model("a project file", {key: schema_of(linked_type(key))})
                compiler = Compiler(self, file)
                values = model.read({key: file.data[key]}, file.top, compiler.findings, compiler)
                compiler.result.value, self._linked[key] = values.get(key), compiler.result
        return self._linked[key]

    def linked(self, key: str) -> Any:
        """The same setting's value. Raises `SceneError` with every problem in it."""
        return self._sound_value(self.compile_linked(key), [])

    def autoload(self, name: str) -> Compiled:
        """An autoload, read as the one node that it stands for."""
        file, source = self.settings.file, self.settings.autoload[name]
        if name not in self._autoloads and file is not None:
            is_scene = isinstance(source, str) and not is_bare_name(source)
            raw = {"name": name, "instance" if is_scene else "type": source}
            compiler = Compiler(self, file)
            draft = compiler.node(raw, file.top.at("autoload", name), 1)
            compiler.result.value, compiler.result.autoload = Blueprint(draft), name
            self._autoloads[name] = compiler.result
        return self._autoloads[name]

    def autoload_sample(self, name: str) -> Node | None:
        """An instance to check paths against."""
        if name not in self._samples:
            self._samples[name] = None  # an autoload may have a path to itself
            self._samples[name] = self.try_out(self.autoload(name)).root
        return self._samples[name]

    def make_autoload(self, name: str) -> Node:
        trial = self._checked(self.autoload(name), [])
        if trial.outward or trial.root is None:
            raise SceneError(trial.outward)
        for node, blueprint in trial.wired:
            for wire in blueprint.wires:
                wire.connect(node)
        return trial.root
