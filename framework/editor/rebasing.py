"""Keeping references and file paths true, as values go from one file to another."""

from __future__ import annotations

import copy
from pathlib import Path
from typing import Any

from framework.core.resource import Resource
from framework.scene.catalogue import split_reference
from framework.scene.editing.file_links import node_slots
from framework.scene.editing.moving import reference_from
from framework.scene.editing.slots import Slot, items, members, slots_of
from framework.scene.packed import PackedScene
from framework.scene.paths import LIBRARY_PREFIX, absolute
from framework.scene.project import Project


def rebase_branch(project: Project, raw: Any, old: Path, new: Path) -> None:
    """Change a node's object, and those of its descendants, in place."""
    if old == new:
        return
    for each in (branch := [raw]):  # which grows by their children
        for slot in list(node_slots(project, old, members(each))):
            _rebase_slot(slot, old, new)
        branch += items(members(each).get("children"))


def rebased(project: Project, value: Any, hint: Any, old: Path, new: Path) -> Any:
    """A value of the file `old`, with its paths and references as the file `new` writes them."""
    if old == new:
        return value
    box = [copy.deepcopy(value)]
    for slot in list(slots_of(project, box, 0, hint)):
        _rebase_slot(slot, old, new)
    return box[0]


def _rebase_slot(slot: Slot, old: Path, new: Path) -> None:
    is_reference = slot.kind in (PackedScene, Resource)
    names_a_file = is_reference or hasattr(slot.kind, "from_file")
    if names_a_file and slot.text and not slot.text.startswith(LIBRARY_PREFIX):
        written, name = split_reference(slot.text) if is_reference else (slot.text, None)
        path = absolute(old.parent / written.replace("\\", "/")) if written else old
        slot.holder[slot.key] = reference_from(new, path, name or None)
