"""Running PyInstaller. `freeze` starts it, and `build` is what its spec file calls."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

from framework.core.errors import RaytreeError
from framework.scene.paths import LIBRARY
from framework.scene.problems import with_notes
from framework.tools.exporting.libraries import Libraries

_LAUNCHER = """\
import multiprocessing
import sys
from pathlib import Path

multiprocessing.freeze_support()
from framework.run.exported import main

main(Path(sys._MEIPASS))
"""
_SPEC = """\
import sys

sys.path.insert(0, {home!a})
from framework.tools.exporting.freezing import build

build(globals())
"""
# The player's graphics driver loads these too, and fails with copies older than its own.
_THE_PLAYERS_OWN = re.compile(r"lib(stdc\+\+|gcc_s|X\w+|xcb[a-z-]*|GL\w*|bsd|md|mvec)\.so.*")


class Frozen(NamedTuple):
    folder: Path
    executable: Path
    modules: list[str]  # the top-level ones that went in
    binaries: list[Path]  # where the shared libraries came from


def freeze(libraries: Libraries, work: Path) -> Frozen:
    """Build Python, raytree and the libraries into a folder under `work`."""
    (work / "launcher.py").write_text(_LAUNCHER)
    (work / "libraries.json").write_text(json.dumps(libraries))
    (work / "game.spec").write_text(_SPEC.format(home=str(LIBRARY.parents[1])))
    command = [sys.executable, "-m", "PyInstaller", "--log-level=WARN", "game.spec"]
    run = subprocess.run(command, cwd=work, capture_output=True, text=True, errors="replace")
    if run.returncode:
        raise with_notes(RaytreeError("PyInstaller failed:"), run.stderr.splitlines()[-15:])
    modules, binaries = json.loads((work / "bundled.json").read_text())
    folder = work / "dist" / "game"
    _drop_debug_symbols(folder)
    return Frozen(folder, next(folder.glob("game*")), modules, list(map(Path, binaries)))


def _drop_debug_symbols(folder: Path) -> None:
    """They are most of a Python that was built from source. Stripping can break a wheel's files."""
    pythons = [*folder.glob("*/libpython*.so*"), *folder.glob("*/python3*/lib-dynload/*.so")]
    heavy = [path for path in pythons if b".debug_info" in path.read_bytes()]
    if heavy and sys.platform == "linux":
        subprocess.run(["strip", "--strip-debug", *heavy], check=True)


def build(spec: dict[str, Any]) -> None:
    from PyInstaller.utils import hooks

    libraries = Libraries(*json.loads(Path("libraries.json").read_text()))
    modules, binaries = list(libraries.imported), []
    data = [
        (str(path), f"framework/library/{path.name}" if path.is_dir() else "framework/library")
        for path in LIBRARY.iterdir()
        if path.name != "starter"
    ]
    for package in ("fontpkg_press_start_2p", *libraries.whole):
        modules += hooks.collect_submodules(package, lambda name: ".tests" not in name)
        data += hooks.collect_data_files(package, excludes=["**/tests/**"])
        binaries += hooks.collect_dynamic_libs(package)
    for name in libraries.distributions:
        data += hooks.copy_metadata(name)
    found = spec["Analysis"](
        ["launcher.py"],
        pathex=[str(LIBRARY.parents[1])],
        binaries=binaries,
        datas=data,
        hiddenimports=modules,
        excludes=libraries.excluded,
    )
    shared = [each for each in found.binaries if not _THE_PLAYERS_OWN.fullmatch(each[0])]
    executable = spec["EXE"](
        spec["PYZ"](found.pure),
        found.scripts,
        [("X utf8", None, "OPTION")],
        exclude_binaries=True,
        name="game",
        # A console program, so that options and errors print; from an icon, Windows shows none.
        hide_console="hide-early" if sys.platform == "win32" else None,
    )
    spec["COLLECT"](executable, shared, found.datas, name="game")
    tops = {re.split(r"[./\\]", name)[0] for name, _, _ in (*found.pure, *shared)}
    sources = [source for _, source, kind in shared if kind == "BINARY"]
    Path("bundled.json").write_text(json.dumps([sorted(tops), sources]))
