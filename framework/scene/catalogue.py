"""`Catalogue`: the scene files under a root, and what references mean there. It runs no scripts."""

from __future__ import annotations

import os
import re
from functools import cached_property
from pathlib import Path, PurePath

from framework.core import registry
from framework.core.errors import RaytreeError, printable, suggest
from framework.core.files import shown
from framework.scene.document import Document, Entry
from framework.scene.limits import room_to_load
from framework.scene.models import Reported
from framework.scene.paths import (
    PROJECT_FILE,
    Folders,
    files_for_hints,
    is_json,
    path_from,
)
from framework.scene.problems import Finding, SceneError
from framework.scene.spelling import Names

EXPECTED_REFERENCE = 'expected a reference, such as "file.json#name" or "#name"'


class Catalogue:
    """Reads each file once."""

    def __init__(self, root: Path, folders: Folders | None = None) -> None:
        self.root = root
        self.folders = folders or Folders()
        self.documents: dict[Path, Document] = {}
        self._found: dict[tuple[Path, str], Document] = {}
        self._shown: dict[Path, str] = {}
        self._asked: dict[tuple[str, Path | None, bool], Entry] = {}

    def document(self, path: Path) -> Document:
        if path not in self.documents:
            self.note_file(path)
            self.documents[path] = Document(path, self.folders.read)
        return self.documents[path]

    def note_file(self, path: Path) -> None:
        """Called just before a file is read."""

    def scan(self, folder: Path | None = None) -> list[Document]:
        """The scene files in the project, or in one of its folders."""
        paths = filter(is_json, self.folders.files_below(folder or self.root))
        with room_to_load():
            return [document for document in map(self.document, paths) if document.holds_scenes()]

    def reference_to(self, entry: Entry) -> str:
        """The reference that names an entry from the root."""
        path = entry.document.path
        if path not in self._shown:
            self._shown[path] = path_from(self.root, path)
        return f"{self._shown[path]}#{entry.name}"

    def entry(self, reference: str, holder: Path, resource: bool, findings: list[Finding]) -> Entry:
        """What a reference in the file `holder` names. Raises ValueError with the cause.

        If the cause is that the other file is broken, its problems go to `findings`.
        """
        if not reference:
            raise ValueError(EXPECTED_REFERENCE)
        written, name = split_reference(reference)
        if (document := self._found.get((holder, written))) is None:
            document = self._found[holder, written] = self._named_from(holder, written)
        try:
            return document.entry(name, resource)
        except Reported:
            findings += document.findings
            raise
        except ValueError:
            if name not in document.entries and (found := self._only_one_named(name, holder)):
                raise ValueError(f'"{name}" is not in {document.path.name}; {found}') from None
            raise

    def _named_from(self, holder: Path, written: str) -> Document:
        if not written:
            return self.document(holder)
        try:
            path = self.folders.find(holder.parent, written)
        except ValueError as error:
            raise ValueError(self._other_meaning(holder, written) or error) from None
        if path.name == PROJECT_FILE:
            raise ValueError(f"{PROJECT_FILE} holds no scenes; `raytree play` runs its main one")
        if self.folders.is_folder(path):
            raise ValueError(f'"{written}" is a folder; name a scene file in it')
        if not is_json(path) and not self.document(path).file.parsed:
            raise ValueError(f'"{written}" is not a scene file')
        return self.document(path)

    def _other_meaning(self, holder: Path, written: str) -> str | None:
        if holder in self.documents and written in self.documents[holder].entries:
            return f'write "#{written}" to name it within this file'
        if written in registry.NODE_TYPES or re.fullmatch(r"[\w.]+:\w+", written):
            return f'"{written}" is not a scene; a type goes under "type"'
        if found := self._only_one_named(written, holder):
            return f"a reference here needs its file; {found}"
        return self.misplaced(holder.parent, written)

    def _only_one_named(self, name: str | None, holder: Path) -> str | None:
        """A hint that gives the reference to the project's one entry of that name."""
        if name is None or len(found := self._by_entry_name.get(name, [])) != 1:
            return None
        return f'write "{path_from(holder.parent, found[0])}#{name}"'

    def likely_root_names(self, reference: str, holder: Path) -> list[str]:
        """Guesses at what a nameless instance will be called, once it is mended."""
        written, name = split_reference(reference)
        name = name or PurePath(written.replace("\\", "/")).stem
        document = self._found.get((holder, written))
        if document is not None and document.findings and name not in document.entries:
            return [name, *document.names_in_text]
        if meant := self._entry_names.nearest(name):
            raw = self.document(self._by_entry_name[meant][0]).entries[meant].raw
            name = str(raw.get("name", meant)) if isinstance(raw, dict) else meant
        return [name]

    @cached_property
    def _entry_names(self) -> Names:
        return Names(self._by_entry_name)

    @cached_property
    def _by_entry_name(self) -> dict[str, list[Path]]:
        index: dict[str, list[Path]] = {}
        for path in filter(is_json, files_for_hints(self.root)):
            for name in self.document(path).entries:
                index.setdefault(name, []).append(path)
        return index

    @cached_property
    def _by_file_name(self) -> dict[str, Path]:
        return {path.name: path for path in reversed(files_for_hints(self.root))}

    def misplaced(self, folder: Path, written: str) -> str | None:
        """The message for a path that starts at the root, or names the wrong folder."""
        path = self.root / written.replace("\\", "/").removeprefix("res://").lstrip("/")
        from_root = os.path.isfile(path)
        if (found := path if from_root else self._by_file_name.get(path.name)) is None:
            return None
        fixed = printable(path_from(folder, found))
        if fixed.casefold() == written.replace("\\", "/").removeprefix("./").casefold():
            return None  # only its letter case is wrong
        if from_root:
            return f'there is no file "{written}"; paths start at this file, so write "{fixed}"'
        return f'there is no file "{written}"; did you mean "{fixed}"?'

    def find(self, reference: str, folder: Path | None = None, resource: bool = False) -> Entry:
        """What a reference from a script or the command line names; it may be a bare name."""
        if (key := (reference, folder, resource)) not in self._asked:
            self._asked[key] = self._find(reference, folder or self.root, resource)
        return self._asked[key]

    def _find(self, reference: str, folder: Path, resource: bool) -> Entry:
        if is_bare_name(reference) and not os.path.isfile(folder / reference):
            return self._find_by_name(reference.removeprefix("#"), resource)
        findings: list[Finding] = []
        try:
            return self.entry(reference, folder / "-", resource, findings)
        except Reported:
            raise SceneError(findings) from None
        except ValueError as error:
            raise RaytreeError(str(error)) from None

    def _find_by_name(self, name: str, resource: bool) -> Entry:
        documents = self.scan()
        entries = [entry for document in documents for entry in document.entries.values()]
        entries = [entry for entry in entries if (entry.section == "resources") == resource]
        matches = [entry for entry in entries if entry.name == name]
        if len(matches) == 1:
            return matches[0]
        noun = "resource" if resource else "scene or set"
        if matches:
            choices = ", ".join(map(self.reference_to, matches))
            raise RaytreeError(f'more than one {noun} is named "{name}"; choose from {choices}')
        if other := next((each.entries[name] for each in documents if name in each.entries), None):
            raise RaytreeError(f'"{name}" is a {other.kind}, not a {noun}')
        known = [entry.name for entry in entries]
        known += [shown(document.path) for document in documents if document.path.stem == name]
        error = RaytreeError(f'there is no {noun} "{name}"{suggest(name, known)}')
        if unread := [f for d in documents if not d.readable for f in d.findings]:
            error.add_note(f"It may be in a file that cannot be read:\n{SceneError(unread)}")
        raise error

    def sets_listing(self, entry: Entry) -> list[Entry]:
        sets = [e for document in self.scan() for e in document.entries.values() if e.kind == "set"]
        return [each for each in sets if entry in self._members(each)]

    def _members(self, scene_set: Entry) -> list[Entry]:
        members = []
        for reference in scene_set.raw if isinstance(scene_set.raw, list) else ():
            try:
                members.append(self.entry(str(reference), scene_set.document.path, False, []))
            except ValueError:
                continue  # loading that set reports it
        return members


def split_reference(reference: str) -> tuple[str, str | None]:
    """The file and the name. A file's own name may hold a `#`."""
    written, mark, name = reference.rpartition("#")
    return (written, name) if mark and not name.lower().endswith(".json") else (reference, None)


def is_bare_name(reference: str) -> bool:
    written, name = split_reference(reference)
    return not written or (name is None and not written.lower().endswith(".json"))
