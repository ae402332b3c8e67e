"""`Project`: a root folder's settings, scripts and scenes. Loading and `check` both use it."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.scene import scripts
from framework.scene.blueprint import Blueprint, Kind
from framework.scene.catalogue import Catalogue, is_bare_name
from framework.scene.compiler import Compiled, Compiler, TooDeep
from framework.scene.document import Entry
from framework.scene.limits import MAX_LEVELS, MAX_NESTING, room_to_load
from framework.scene.models import Model, Reported
from framework.scene.packed import PackedScene
from framework.scene.paths import PROJECT_FILE, absolute, stamp
from framework.scene.problems import Finding, SceneError
from framework.scene.settings import Settings
from framework.scene.trial import Trial


class Project(Catalogue):
    """Everything loaded from one root. It is all kept, so later edits need a new `Project`."""

    def __init__(self, root: str | Path, modules: scripts.Scripts | None = None) -> None:
        super().__init__(absolute(root))
        self.scripts = modules or scripts.Scripts(self.root)
        self.kinds: dict[str, Kind] = {}
        self.models: dict[type, Model] = {}
        self.named: dict[str, PackedScene] = {}  # by the references that scripts have used
        self.nesting = 0
        self._stamps: dict[Path, object] = {}
        self._kinds_by_class: dict[type, Kind] = {}
        self._compiled: dict[Entry, Compiled] = {}
        self._compiling: dict[Entry, None] = {}
        self._packed: dict[Entry, PackedScene] = {}
        self._assets: dict[tuple[type, Path], Any] = {}
        self._asset_paths: dict[tuple[Path, str], Path] = {}
        self._autoloads: dict[str, Compiled] = {}
        self._samples: dict[str, Node | None] = {}
        self.note_file(self.root / PROJECT_FILE)
        self.settings = Settings.read(self.root)

    def note_file(self, path: Path) -> None:
        self._stamps[path] = stamp(path)

    def is_stale(self) -> bool:
        """Whether a file has changed since it was read."""
        return any(stamp(path) != old for path, old in self._stamps.items())

    def describe(self, error: BaseException) -> str:
        return scripts.describe(error, self.root)

    # Classes and assets

    def kind(self, name: str) -> Kind:
        self.kinds[name] = self.kind_of(self.scripts.find_class(name, Node))
        return self.kinds[name]

    def kind_of(self, cls: type[Node]) -> Kind:
        if cls not in self._kinds_by_class:
            try:
                self._kinds_by_class[cls] = Kind(cls)
            except (TypeError, ValueError, RaytreeError) as error:
                raise ValueError(f"{cls.__name__} has a bad default: {error}") from None
        return self._kinds_by_class[cls]

    def asset(self, kind: Any, folder: Path, written: str) -> Any:
        """An image or a font, read once. Raises ValueError with the cause."""
        if (path := self._asset_paths.get((folder, written))) is None:
            path = self._asset_paths[folder, written] = self.folders.find(folder, written)
        if (kind, path) not in self._assets:
            self.note_file(path)
            try:
                self._assets[kind, path] = kind.from_file(path)
            except ValueError as error:
                raise ValueError(f'"{written}": {error}') from None
        return self._assets[kind, path]

    # Entries

    def compile(self, entry: Entry) -> Compiled:
        """Read an entry, once. Raises ValueError if it is one of those being read."""
        if entry in self._compiled:
            return self._compiled[entry]
        if entry in self._compiling:
            chain = list(self._compiling)
            names = [each.name for each in (*chain[chain.index(entry) :], entry)]
            raise ValueError(f"this makes a cycle, {' > '.join(names)}; remove one of its links")
        outermost = not self._compiling
        self._compiling[entry] = None
        self.nesting += 1
        try:
            if self.nesting > MAX_NESTING:
                raise TooDeep
            with room_to_load():
                compiled = Compiler(self, entry.document.file).compile(entry)
        except (TooDeep, RecursionError):
            if not outermost:
                raise
            limits = (
                f"{MAX_LEVELS} levels of nodes, and {MAX_NESTING} references inside one another"
            )
            message = f'"{entry.name}" is nested too deeply; the limits are {limits}'
            compiled = Compiled(findings=[Finding(entry.place, message)])
        finally:
            self.nesting -= 1
            del self._compiling[entry]
        self._compiled[entry] = compiled
        return compiled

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

    def try_out(self, blueprint: Blueprint) -> Trial:
        self.scripts.activate()
        with room_to_load():
            return Trial(blueprint, self)

    def loadable(self, entry: Entry) -> Trial:
        """A checked instance of a scene or set. Raises `SceneError` with every problem in it."""
        with room_to_load():
            return self._checked(self.compile(entry), entry.document.findings)

    def _checked(self, compiled: Compiled, findings: list[Finding]) -> Trial:
        trial = compiled.value and self.try_out(compiled.value)
        findings = [*findings, *self.findings_of(compiled), *(trial.findings if trial else ())]
        if findings or not trial:
            self._stamps[self.root] = object()  # the fix may be a new file, which no stamp covers
            raise SceneError(findings)
        assert isinstance(trial, Trial)
        return trial

    def packed(self, entry: Entry) -> PackedScene:
        if entry not in self._packed:
            self._packed[entry] = PackedScene(self, entry)
        return self._packed[entry]

    def resource(self, entry: Entry) -> Any:
        compiled = self.compile(entry)
        if findings := [*entry.document.findings, *self.findings_of(compiled)]:
            raise SceneError(findings)
        return compiled.value

    def set_around(self, entry: Entry) -> PackedScene:
        """The one set that lists a scene whose paths lead out of it."""
        sets = self.sets_listing(entry)
        if not sets:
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
                raise ValueError('expected a reference with its file, such as "levels.json#one"')
            return self.entry(self.settings.main, file.path, False, findings)
        except Reported:
            raise SceneError(findings) from None
        except ValueError as error:
            raise SceneError([Finding(file.top.at("main"), f"main: {error}")]) from None

    def autoload(self, name: str) -> Compiled:
        """An autoload, read as the one node that it stands for."""
        file, source = self.settings.file, self.settings.autoload[name]
        if name not in self._autoloads and file is not None:
            raw = {"name": name, "type" if is_bare_name(source) else "instance": source}
            compiler = Compiler(self, file)
            draft = compiler.node(raw, file.top.at("autoload", name), 1)
            compiler.result.value = Blueprint(draft)
            self._autoloads[name] = compiler.result
        return self._autoloads[name]

    def autoload_sample(self, name: str) -> Node | None:
        """An instance to check paths against."""
        if name not in self._samples:
            self._samples[name] = None  # an autoload may have a path to itself
            self._samples[name] = self.try_out(self.autoload(name).value).root
        return self._samples[name]

    def make_autoload(self, name: str) -> Node:
        trial = self._checked(self.autoload(name), [])
        if trial.outward or trial.root is None:
            raise SceneError(trial.outward)
        for node, blueprint in trial.wired:
            for wire in blueprint.wires:
                wire.connect(node)
        return trial.root
