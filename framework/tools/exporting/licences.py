"""Gathering the licences of all that an exported game holds."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from framework.tools.exporting.freezing import Frozen
from framework.tools.exporting.libraries import owners

FOLDER = "licences"
_NAME = re.compile(
    r"(.*[-_. ])?((un)?licen[cs]es?|copying|copyright|notices?|ofl|authors|credits)([-_. ].*)?"
)
_TEXT = re.compile(r"(\.(txt|md|rst|html|pdf|mit|bsd|apache\w*|psf|lesser|lib|\d\w*))?")


def is_licence(path: Path) -> bool:
    named = _NAME.fullmatch(path.name.lower()) or path.parent.name.lower() in ("licenses", FOLDER)
    return bool(named and _TEXT.fullmatch(path.suffix.lower()))


def write_licences(frozen: Frozen, games_own: dict[str, Path]) -> None:
    """`games_own` has the project's licence files, by the names that they are to have."""
    parts = {"game": games_own, "Python": _by_name(_pythons_licence())}
    remarks = {"Python": sys.version.split()[0]}
    installed = {name for top in frozen.modules for name in owners().get(top, ())}
    for name in sorted(installed | {"raytree", "pyinstaller"}, key=str.lower):
        distribution = metadata.distribution(name)
        files = {str(each): Path(str(each.locate())) for each in distribution.files or ()}
        parts[name] = {
            re.sub(r".*\.dist-info/(licenses/)?|\.\./", "", key): path
            for key, path in files.items()
            if is_licence(path) and path.is_file() and "_shipped" not in key
        }
        fields = distribution.metadata.json
        terms = str(fields.get("license_expression") or fields.get("license") or "")
        remarks[name] = " ".join([distribution.version, *terms.splitlines()[:1]])[:80]
    site = {Path(sysconfig.get_path(kind)).resolve() for kind in ("purelib", "platlib")}
    for binary in frozen.binaries:
        if not (site & set(binary.resolve().parents) or "python" in binary.name.lower()):
            parts[binary.name] = _by_name(_systems_licence(binary))
    index = ["This game holds the following. Each has its licence in the folder of its name.", ""]
    for name, texts in parts.items():
        for key, source in texts.items():
            target = frozen.folder / FOLDER / name / key
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
        lack = "" if texts else "(it came with no licence file)"
        index.append(" ".join(filter(None, (name, remarks.get(name), lack))))
    (frozen.folder / FOLDER / "README.txt").write_text("\n".join(index) + "\n", "utf-8")


def _by_name(paths: Iterable[Path]) -> dict[str, Path]:
    return {path.name: path for path in paths if path.is_file()}


def _pythons_licence() -> list[Path]:
    folders = sysconfig.get_path("stdlib"), sys.base_prefix
    return [path for folder in folders for path in Path(folder).glob("LICENSE*.txt")]


def _systems_licence(library: Path) -> list[Path]:
    """Debian and its kin keep each package's in a known place."""
    if not shutil.which("dpkg-query"):
        return []
    command = ["dpkg-query", "--search", f"*/{library.name}"]
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    return [Path("/usr/share/doc", line.partition(":")[0], "copyright") for line in lines[:1]]
