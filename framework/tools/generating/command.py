"""Writes a generated level, without losing anyone's work."""

from __future__ import annotations

import random
from hashlib import sha256
from pathlib import Path
from typing import Any

from framework.core.errors import RaytreeError, counted
from framework.core.files import check_writable, real_path, shown, write_atomically
from framework.kit.generating.level import generate_level
from framework.kit.generating.node import instantiate_level
from framework.run.outputs import check_output
from framework.scene.editing.second_names import seen_from
from framework.scene.json_file import JsonFile
from framework.scene.letter_case import as_spelled
from framework.scene.loading import project_at, running
from framework.scene.paths import PROJECT_FILE, absolute, is_json, root_of
from framework.scene.writer import dumps
from framework.tools.generating.options import Chosen


def write_level(
    out: Path, seed: int | None, chosen: Chosen, preview: Path | None = None, force: bool = False
) -> list[str]:
    """Returns what to tell the user."""
    path = as_spelled(seen_from(chosen.project.root, absolute(out)))
    if real_path(path) in map(real_path, chosen.sources) and not _is_untouched(path):
        raise RaytreeError(f"will not replace {shown(path)}: the level is made from it")
    _check_target(path, force)
    if preview is not None:
        if real_path(preview) == real_path(path):
            raise RaytreeError(f"--out and --preview both name {shown(path)}")
        check_output(preview)
    seed = random.randrange(1_000_000) if seed is None else seed
    with running(chosen.project):
        data = generate_level(seed, chosen.settings, path.parent)
        if chosen.sources:  # the user's own scenes may be broken
            instantiate_level(data, path.parent).free()
    data["note"] = f"Generated from seed {seed}. Checksum before any edit: {_checksum(data)}"
    write_atomically(path, dumps(data).encode())
    lines = [f"Wrote {shown(path)} from seed {seed}: {_summary(data)}."]
    if preview is not None:
        from framework.tools.generating.preview import draw_level

        project = project_at(root_of(path))
        draw_level(project.packed(project.document(path).entries[data["main"]]), preview)
        lines.append(f"Drew {shown(preview)}.")
    return lines


def _check_target(path: Path, force: bool) -> None:
    check_writable(path)
    if not is_json(path) or path.name == PROJECT_FILE:
        raise RaytreeError(
            f"cannot write {shown(path)}: a scene file's name ends in .json, and is not "
            f"{PROJECT_FILE}"
        )
    if path.exists() and path.stat().st_size and not force and not _is_untouched(path):
        raise RaytreeError(
            f"will not replace {shown(path)}: it is not a generated level, or it has been edited; "
            "choose another name, or add --force"
        )


def _is_untouched(path: Path) -> bool:
    data = JsonFile(path).data
    try:
        return isinstance(data, dict) and str(data.get("note")).endswith(_checksum(data))
    except (ValueError, RecursionError):
        return False


def _checksum(data: dict[str, Any]) -> str:
    """Of the canonical text, so that layout and line endings do not count as edits."""
    text = dumps({key: value for key, value in data.items() if key != "note"})
    return sha256(text.encode()).hexdigest()[:12]


def _summary(data: dict[str, Any]) -> str:
    parts = {child["name"]: child for child in data["scenes"][data["main"]]["children"]}
    rows = parts["Ground"]["properties"]["rows"]
    patterns, enemies = (len(parts.get(n, {}).get("children", ())) for n in ("Patterns", "Enemies"))
    return (
        f"{counted(patterns, 'pattern')}, {len(rows[0])} x {len(rows)} tiles, "
        f"{counted(enemies, 'enemy', 'no')}"
    )
