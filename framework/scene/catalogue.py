"""`Catalogue`: the scene files under a root, and what references mean there. It runs no scripts."""

from __future__ import annotations

import os
import re
from pathlib import Path

from framework.core import registry
from framework.core.errors import RaytreeError, suggest
from framework.core.files import shown
from framework.scene.document import Document, Entry
from framework.scene.models import Reported
from framework.scene.paths import PROJECT_FILE, Folders, json_files
from framework.scene.problems import Finding, SceneError

EXPECTED_REFERENCE = 'expected a reference, such as "file.json#name" or "#name"'


class Catalogue:
    """Reads each file once."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folders = Folders()
        self.documents: dict[Path, Document] = {}
        self._found: dict[tuple[Path, str], Document] = {}
        self._shown: dict[Path, str] = {}

    def document(self, path: Path) -> Document:
        if path not in self.documents:
            self.note_file(path)
            self.documents[path] = Document(path)
        return self.documents[path]

    def note_file(self, path: Path) -> None:
        """Called just before a file is read."""

    def scan(self, folder: Path | None = None) -> list[Document]:
        """The scene files in the project, or in one of its folders."""
        documents = map(self.document, json_files(folder or self.root))
        return [document for document in documents if document.holds_scenes()]

    def reference_to(self, entry: Entry) -> str:
        """The reference that names an entry from the root."""
        path = entry.document.path
        if path not in self._shown:
            same_drive = path.drive == self.root.drive
            self._shown[path] = Path(
                os.path.relpath(path, self.root) if same_drive else path
            ).as_posix()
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

    def _named_from(self, holder: Path, written: str) -> Document:
        if not written:
            return self.document(holder)
        try:
            path = self.folders.find(holder.parent, written)
        except ValueError as error:
            raise ValueError(self._other_meaning(holder, written) or error) from None
        if path.name == PROJECT_FILE:
            raise ValueError(f"{PROJECT_FILE} holds no scenes; `raytree play` runs its main one")
        if path.is_dir():
            raise ValueError(f'"{written}" is a folder; name a scene file in it')
        if path.suffix.lower() != ".json" and not self.document(path).file.parsed:
            raise ValueError(f'"{written}" is not a scene file')
        return self.document(path)

    def _other_meaning(self, holder: Path, written: str) -> str | None:
        if holder in self.documents and written in self.documents[holder].entries:
            return f'write "#{written}" to name it within this file'
        if written in registry.NODE_TYPES or re.fullmatch(r"[\w.]+:\w+", written):
            return f'"{written}" is not a scene; a type goes under "type"'
        return self.from_root(holder.parent, written)

    def from_root(self, folder: Path, written: str) -> str | None:
        """The message for a path that would be right if it started at the root."""
        path = self.root / written.replace("\\", "/").removeprefix("res://").lstrip("/")
        if not os.path.isfile(path) or path.drive != folder.drive:
            return None
        fixed = Path(os.path.relpath(path, folder)).as_posix()
        if fixed == written.replace("\\", "/"):
            return None  # only its letter case is wrong, on a system that lets that pass
        return f'there is no file "{written}"; paths start at this file, so write "{fixed}"'

    def find(self, reference: str, folder: Path | None = None, resource: bool = False) -> Entry:
        """What a reference from a script or the command line names; it may be a bare name."""
        folder = folder or self.root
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
