"""The steps of an export: check, choose, copy, check the copy, freeze, try it, hand it over."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from importlib import metadata
from pathlib import Path

from framework.core.errors import RaytreeError, printable
from framework.core.files import shown
from framework.scene.checking import check_paths
from framework.scene.loading import project_at
from framework.scene.paths import LIBRARY, PROJECT_FILE, absolute, find_root, path_from
from framework.scene.problems import Problem, with_notes
from framework.scene.project import Project
from framework.tools import rechecking
from framework.tools.exporting.cargo import Cargo
from framework.tools.exporting.freezing import freeze
from framework.tools.exporting.libraries import libraries_for
from framework.tools.exporting.licences import is_licence, write_licences
from framework.tools.exporting.placing import CONTENTS, Destination, file_name, write_manifest

_GAME_FILES = "game-files"  # not a name that could be imported
_MOST_NAMED = 8
_TRIAL_SECONDS = 120


def export(
    out: Path, include: list[str], exclude: list[str], dry_run: bool = False
) -> tuple[list[str], list[str]]:
    """Export the working folder's project. Returns the paths to print, and remarks."""
    if (root := find_root(Path.cwd())) is None:
        raise RaytreeError(f"there is no {PROJECT_FILE} here or above; run this in a project")
    _refuse("`check` has to pass first:", rechecking.check([root]).problems)
    project = project_at(root)
    project.main()
    name = file_name(project.settings.name)
    destination = Destination(absolute(out), name)
    destination.check()
    cargo = Cargo(project, include, exclude)
    project.scripts.deactivate()  # or its scripts would pass for installed modules
    libraries = libraries_for(cargo.imports)
    notes = _remarks(project, cargo)
    elsewhere = sorted(path for path in cargo.files if path.drive.lower() != root.drive.lower())
    _refuse("players will lack these files, which are on another drive:", elsewhere)
    base = Path(os.path.commonpath([root, *cargo.files]))
    with tempfile.TemporaryDirectory(prefix="raytree-export-") as scratch:
        work = Path(scratch).resolve()
        _copy_and_check(project, cargo, base, work / _GAME_FILES)
        if dry_run:
            return sorted(path_from(root, path) for path in cargo.files), notes
        print(printable(f"Building {name}, which takes a minute or so."), file=sys.stderr)
        frozen = freeze(libraries, work)
        (work / _GAME_FILES).rename(frozen.folder / CONTENTS / _GAME_FILES)
        own = {path_from(base, path): path for path in sorted(cargo.files) if is_licence(path)}
        write_licences(frozen, own)
        executable = frozen.executable.rename(frozen.folder / f"{name}{frozen.executable.suffix}")
        facts = {
            "name": project.settings.name,
            "root": (_GAME_FILES / root.relative_to(base)).as_posix(),
            "save_id": _save_id(project),
            "exported": time.strftime("%Y-%m-%d %H:%M"),
            "made_by": f"raytree {metadata.version('raytree')}",
        }
        write_manifest(frozen.folder, facts)
        _try_out(executable, work / "home")
        destination.receive(frozen.folder)
    megabytes = destination.archive.stat().st_size / 1e6
    notes.append(
        f"Exported {len(cargo.files):,} files of the game; the archive has {megabytes:.1f} MB."
    )
    return [shown(destination.folder / executable.name), shown(destination.archive)], notes


def _save_id(project: Project) -> str:
    return project.settings.save_id or project.settings.name or "game"


def _remarks(project: Project, cargo: Cargo) -> list[str]:
    notes = list(cargo.notes)
    if unnamed := [path_from(project.root, path) for path in cargo.left_out()]:
        unnamed.sort(key=lambda name: name.count("/"))
        more = f" and {len(unnamed) - _MOST_NAMED:,} more" * (len(unnamed) > _MOST_NAMED)
        listed = ", ".join(unnamed[:_MOST_NAMED])
        notes.append(f"Nothing names {listed}{more}; --include ships what the game needs of those.")
    if not project.settings.save_id:
        notes.append(
            f'{PROJECT_FILE} has no "save_id", so the exported game has "{_save_id(project)}". '
            "Set one before release, or it shares its saves with any game of that name."
        )
    return notes


def _copy_and_check(project: Project, cargo: Cargo, base: Path, target: Path) -> None:
    for path in cargo.files:
        copy = target / path.relative_to(base)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    root = target / project.root.relative_to(base)
    assert project.settings.file is not None
    # By default both come from where the project is, and the game is about to be moved.
    fixed = {"name": project.settings.name, "save_id": _save_id(project)}
    (root / PROJECT_FILE).write_text(json.dumps(project.settings.file.data | fixed, indent=2))
    problems = [
        problem._replace(file=path_from(root, absolute(problem.file)))
        for problem in check_paths([root]).problems
    ]
    _refuse("the game would be broken without the files that were left out:", problems)
    copied = project_at(root)
    copied.scripts.deactivate()
    strays = [p for p in copied.files_read() if not {target, LIBRARY} & set(p.parents)]
    _refuse("players will lack these files, which are named by absolute paths:", strays)


def _try_out(executable: Path, home: Path) -> None:
    command = [str(executable), "--headless", "--ticks", "1"]
    environment = os.environ | {"RAYTREE_HOME": str(home)}
    try:
        run = subprocess.run(
            command, env=environment, input=b"", capture_output=True, timeout=_TRIAL_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise RaytreeError(f"the exported game's first tick took over {_TRIAL_SECONDS} s") from None
    told = [
        line for line in run.stderr.decode(errors="replace").splitlines() if str(home) not in line
    ]
    if run.returncode not in range(256):  # which is no game's own `quit`
        told.append(f"the system stopped it, with status {run.returncode}")
    if run.returncode:
        _refuse("the exported game fails on its first tick:", told)


def _refuse(heading: str, reasons: list[Problem] | list[Path] | list[str]) -> None:
    if reasons:
        raise with_notes(RaytreeError(f"nothing was exported; {heading}"), reasons)
