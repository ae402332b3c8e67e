"""`new`: a small project that plays at once."""

from __future__ import annotations

import json
import os
import re
import secrets
import shlex
import sys
from importlib import metadata
from pathlib import Path
from string import Template

from framework.core.errors import RaytreeError, printable
from framework.core.files import shown, write_atomically
from framework.scene.editing.pending import Pending
from framework.scene.editing.saving import save
from framework.scene.paths import LIBRARY, absolute
from framework.scene.project import Project
from framework.tools.schema import project_schema

# Its text files end in ".template", and "dot-" stands for a leading dot, so that no tool takes
# them for raytree's own.
_TEMPLATE = LIBRARY / "starter"
_SCHEMA = ".vscode/raytree.schema.json"
_OPTIONAL = ("README.md", ".gitignore")  # a fresh repository often has these


def create_project(folder: Path) -> list[str]:
    """Write the project, or nothing if a file is in the way. Returns the lines to show."""
    root = absolute(folder)
    files = _files(printable(root.name) or "Game")
    taken = [name for name in (*files, _SCHEMA) if os.path.lexists(root / name)]
    if clashes := [name for name in taken if name not in _OPTIONAL]:
        raise RaytreeError(
            f"{shown(root)} already has {', '.join(clashes)}, and `new` overwrites nothing; "
            "choose another folder"
        )
    contents = {root / name: data for name, data in files.items() if name not in taken}
    save(Pending(contents))
    try:
        schema = json.dumps(project_schema(Project(root)))  # which reads the scripts on the disk
        write_atomically(root / _SCHEMA, f"{schema}\n".encode())
    except RaytreeError:
        save(Pending(dict.fromkeys(contents)))  # or they would be in the way of another try
        raise
    place = shown(root)
    word = shlex.quote(path := re.sub("^-", "./-", place))
    word = f'"{path}"' if word != path and sys.platform == "win32" else word  # as cmd needs
    enter = [] if root == Path.cwd() else [f"  cd {word}"]
    kept = [f"Kept the {name} that was there." for name in taken]
    return [f"Made a project in {place}.", *kept, "To play it:", *enter, "  raytree play"]


def _files(name: str) -> dict[str, bytes]:
    package = "-".join(re.findall(r"[a-z0-9]+", name.lower()))
    values = {
        "name": name,
        "quoted_name": json.dumps(name, ensure_ascii=False),
        "save_id": f"{package[:20] or 'game'}-{secrets.token_hex(6)}",
        "package": "game" if package in ("", "raytree", "pytest") else package,
        "dependencies": json.dumps(_requirements()),
    }
    files = {}
    for path in sorted(path for path in _TEMPLATE.rglob("*") if path.is_file()):
        target = path.relative_to(_TEMPLATE).as_posix().replace("dot-", ".")
        if path.suffix == ".template":
            text = Template(path.read_text("utf-8")).substitute(values)
            files[target.removesuffix(path.suffix)] = text.encode()
        else:
            files[target] = path.read_bytes()
    return files


def _requirements() -> list[str]:
    """raytree, by the place that it was installed from, if the installer noted one."""
    origin = json.loads(metadata.distribution("raytree").read_text("direct_url.json") or "{}")
    if vcs := origin.get("vcs_info"):
        return [f"raytree @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"]
    return [f"raytree @ {origin['url']}"] if origin else []
