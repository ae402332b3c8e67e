"""`solve` and `check --solve`."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from multiprocessing import get_context
from pathlib import Path

from framework.core.errors import RaytreeError, counted
from framework.core.files import shown
from framework.input.player_spawner import PlayerSpawner
from framework.kit.players.player import PlatformerPlayer
from framework.kit.zones import Goal
from framework.run.failures import explain
from framework.run.outputs import check_output
from framework.run.progress import shown_progress
from framework.scene.checking import Report
from framework.scene.document import Entry
from framework.scene.loading import project_at, running
from framework.scene.packed import PackedScene
from framework.scene.paths import PROJECT_FILE, absolute, root_of
from framework.scene.problems import Finding, locate
from framework.scene.project import Project
from framework.tools.references import find_entry, find_scene, reference_from_here
from framework.tools.solving import SECONDS, Solution, solve
from framework.tools.solving.proofs import replay, runs_in, runs_of

_BEATS = 1000  # into which the allowed time is divided, to show how much has gone


def solve_scene(
    reference: str,
    out: Path | None,
    picture: Path | None,
    players: int = 1,
    seconds: float = SECONDS,
    seed: int = 0,
) -> Solution:
    """Solve a level, and write the input file if there is a route, and the picture either way."""
    if out is not None and picture is not None and absolute(out) == absolute(picture):
        raise RaytreeError(f"--out and --picture are both {shown(out)}; name two files")
    for path in filter(None, (out, picture)):
        check_output(path)
    scene = find_scene(reference)
    began, beats = time.monotonic(), shown_progress(range(_BEATS), "solving; time used:")
    shown_beat = -1

    def show_time_used() -> None:
        nonlocal shown_beat
        while shown_beat < min((time.monotonic() - began) / seconds, 0.99) * _BEATS:
            shown_beat = next(beats)

    try:
        solution = solve(
            scene, players, seconds, seed, explore=bool(picture), on_progress=show_time_used
        )
    finally:
        beats.close()  # type: ignore[attr-defined]
    if out is not None and solution.recording is not None:
        solution.recording.write(out)
        print(f"Wrote {out}.", file=sys.stderr)
    if picture is not None:
        from framework.tools.solving.picture import draw

        draw(scene, solution, picture, seed)
        print(f"Wrote {picture}.", file=sys.stderr)
    return solution


def check_levels(paths: list[Path], report: Report) -> tuple[Report, list[str]]:
    """The report with a problem for each level that is not solved, and a line for each that is."""
    levels = list(_levels_in(paths))
    roots = [root_of(entry.document.path) for entry, _ in levels]
    runs = {root: runs_in(root) for root in set(roots)}
    jobs = [
        (f"{entry.document.path}#{entry.name}", teams, runs_of(entry, runs[root]))
        for (entry, teams), root in zip(levels, roots, strict=True)
    ]
    if (workers := min(len(jobs), os.cpu_count() or 1, 61)) > 1:  # 61 is the most on Windows
        with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
            futures = [pool.submit(_verdict, *job) for job in jobs]
            try:
                verdicts = [each.result() for each in shown_progress(futures, "solving")]
            finally:
                pool.shutdown(cancel_futures=True)
    else:
        verdicts = [_verdict(*job) for job in shown_progress(jobs, "solving")]
    findings, lines = [], []
    for (entry, _), (is_solved, text) in zip(levels, verdicts, strict=True):
        if is_solved:
            lines.append(f"{reference_from_here(entry.document.path, entry.name)}: {text}")
        else:
            findings.append(Finding(entry.place, f'"{entry.name}": {text}'))
    lines.append(f"Solved {len(lines)} of {counted(len(levels), 'level')} with a goal.")
    return report._replace(problems=sorted([*report.problems, *locate(findings)])), lines


def _verdict(reference: str, teams: list[int], runs: list[Path]) -> tuple[bool, str]:
    """It may run in a process of its own. It tries recorded runs, then each number of players."""
    spoilt = []
    with redirect_stdout(sys.stderr):
        try:
            scene = find_scene(reference)
            for run in runs:
                if proof := replay(scene, run):
                    return True, f"{proof.describe()[0]} The run is {shown(run)}."
                spoilt.append(f"The recorded run {shown(run)} does not reach the goal.")
            for players in teams:
                if solution := solve(scene, players):
                    break
        except Exception as error:  # one level's script must not cost the others their answers
            return False, " ".join(explain(error).split())
    solution.notes += spoilt
    return bool(solution), " ".join(solution.describe()).replace("; --time", "; solve --time")


def _levels_in(paths: list[Path]) -> Iterator[tuple[Entry, list[int]]]:
    """What has a goal and a player. A scene that is part of a set is played in that set."""
    seen: set[tuple[Path, str]] = set()
    for project, entry in _entries_in(paths or [root_of(Path.cwd())]):
        if entry.kind == "resource" or not _survey(project, entry)[0]:
            continue
        sets = project.sets_listing(entry) if entry.kind == "scene" else []
        for level in sets or [entry]:
            if (key := (level.document.path, level.name)) not in seen:
                seen.add(key)
                has_goal, teams = _survey(project, level)
                if has_goal and teams:
                    yield level, teams


def _entries_in(paths: list[Path]) -> Iterator[tuple[Project, Entry]]:
    for given in paths:
        path = absolute(given.parent if given.name == PROJECT_FILE else given)
        if path.exists():
            project = project_at(root_of(path))
            for document in project.scan(path) if path.is_dir() else [project.document(path)]:
                own = project_at(root_of(document.path))
                entries = own.document(document.path).entries.values()
                yield from ((own, entry) for entry in entries)
        else:
            try:
                yield find_entry(str(given), project_at)
            except RaytreeError:
                continue  # which `check` has reported


def _survey(project: Project, entry: Entry) -> tuple[bool, list[int]]:
    """Whether it has a goal, and the numbers of players to try it with."""
    scene: PackedScene = project.packed(entry)
    try:
        with running(project):
            root = scene.instantiate()
    except RaytreeError:
        return False, []  # which `check` has reported
    nodes = list(root._branch_())
    numbers = {node.player for node in nodes if isinstance(node, PlatformerPlayer)}
    seats = max((node.most_players for node in nodes if isinstance(node, PlayerSpawner)), default=0)
    has_goal = any(isinstance(node, Goal) for node in nodes)
    root.free()
    return has_goal, [len(numbers)] if numbers else [1, 2][:seats]
