"""Starting a game as the command line says, for `play`, `open` and an exported game."""

from __future__ import annotations

import json
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from framework.core.errors import NoDisplayError
from framework.input.recording import Recording
from framework.run import report
from framework.run.game import Game
from framework.run.inputs import read_input
from framework.run.outputs import check_output
from framework.run.progress import shown_progress
from framework.scene.loading import project_at
from framework.scene.packed import PackedScene
from framework.scene.problems import SceneError
from framework.scene.project import Project

if TYPE_CHECKING:
    from framework.core.tree import SceneTree
    from framework.run.display import Display
    from framework.run.profiling import Profiler

Reader = Callable[[Path], Project]  # gives the project at a root
Finder = Callable[[Reader], PackedScene]

_TICKS_A_REPORT = 60


@dataclass
class RunOptions:
    """The options that `play` and `open` share."""

    start_at: str | None = None
    seed: int | None = None
    ticks: int | None = None
    headless: bool = False
    input: Path | None = None
    record: Path | None = None
    screenshot: Path | None = None
    dump: bool = False
    trace: bool = False
    watch: bool = False
    debug: bool = False
    profile: bool = False


class Launch:
    """Starts games as the options say: one, or under `--watch` one for each version."""

    is_for_players = False  # then every run is recorded, and the debug keys need `--debug`

    def __init__(
        self, options: RunOptions, opened: Callable[[PackedScene], None] = lambda scene: None
    ) -> None:
        self.options, self._opened, self._results = options, opened, sys.stdout
        self.replay = Recording()
        self.recording = Recording()
        self._scripts: list[Iterable[Path]] = []  # of each game; they grow as it imports
        self._held: list[object] | None = None

    @property
    def start_at(self) -> str | None:
        return self.options.start_at or self.replay.start_at

    def play(self, root: Path) -> int:
        """Run a project's main scene. Returns the exit status."""
        options = self.options
        # A player should not meet the same luck every time; every other run should repeat.
        if options.seed is None and not (
            options.headless or options.input or options.ticks is not None
        ):
            options.seed = random.SystemRandom().randrange(2**31)

        def find(read: Reader) -> PackedScene:
            return (project := read(root)).packed(project.main())

        return self.run(find)

    def run(self, find: Finder) -> int:
        options = self.options
        for output in filter(None, (options.record, options.screenshot)):
            check_output(output)
        # What scripts print must not get in among results that a program will read.
        with redirect_stdout(sys.stderr) if options.dump or options.trace else nullcontext():
            if options.watch:
                from framework.run.watching import watch

                return watch(find, self)
            with self.game_at_work():
                scene = find(project_at)
            with self.game(scene) as game:
                self._play_through(game)
                status = self.finish(game)
                with self.game_at_work():
                    game.close()
                return status

    @contextmanager
    def game_at_work(self) -> Iterator[None]:
        """Around the steps whose failure is the game's, and no fault of the options."""
        yield

    def _play_through(self, game: Game) -> None:
        options = self.options
        if self.start_at:
            game.start_at(self.start_at)
        display = self.display(game.tree, game.project.settings.name)
        ticks = self.ticks(in_real_time=display is not None)
        unfinished = 1  # so that a recording goes on into the tick that failed
        with display or nullcontext():
            try:
                with self.game_at_work(), self.profiled(lambda: game.tick):
                    if display is not None:
                        display.run(ticks)
                    else:
                        _run_headless(game, ticks or 0)
                unfinished = 0
            finally:
                self.recording.ticks = game.tick + unfinished
                if options.record:
                    self.recording.write(options.record)
            if options.screenshot:
                game.screenshot().save_png(options.screenshot)

    def game(self, scene: PackedScene, first_tick: int = 0) -> Game:
        options, project = self.options, scene.project
        if project.settings.findings:
            raise SceneError(project.settings.findings)
        if options.input is not None and not first_tick:
            self.replay = read_input(options.input, project)

        def print_signal(emission: report.Emission) -> None:
            self._print(emission._asdict() | {"args": report.plain(emission.args, project.root)})

        self.recording.seed = self.replay.seed if options.seed is None else options.seed
        is_recorded = options.record or (self.is_for_players and not options.watch)
        with self.game_at_work():
            game = Game(
                scene,
                self.recording.seed,
                print_signal if options.trace else None,
                self.replay if options.input else None,
                first_tick=first_tick,
                record_into=self.recording if is_recorded else None,
            )
        if not first_tick:
            self._opened(scene)
        if options.profile:
            self._scripts.append(project.scripts.stamps)
        if options.debug:
            from framework.run.debugger import Debugger

            game.tree.service(Debugger).chosen = True
        return game

    @contextmanager
    def signals_held(self) -> Iterator[None]:
        """Print what is traced in the block only if that succeeds."""
        held: list[object] = []
        self._held = held
        try:
            yield
        finally:
            self._held = None
        for value in held:
            self._print(value)

    def ticks(self, in_real_time: bool) -> int | None:
        """After a replay the player takes over, unless its outcome is what was asked for."""
        options = self.options
        wants_outcome = options.input and (options.dump or options.screenshot or options.headless)
        ends = options.ticks is None and (wants_outcome or not in_real_time)
        return self.replay.length if ends else options.ticks

    def display(self, tree: SceneTree, title: str) -> Display | None:
        if self.options.headless:
            return None
        from framework.run.display import Display

        try:
            display = Display(tree, title)
        except NoDisplayError:
            if self.options.screenshot is None:
                raise
            return None
        display._deaf_until_ = self.replay.length
        display._has_debug_keys_ = self.options.debug or not self.is_for_players
        return display

    @contextmanager
    def profiled(self, ticks_played: Callable[[], int]) -> Iterator[Profiler | None]:
        """With `--profile`, measure the block and report on it, however it ends."""
        if not self.options.profile:
            yield None
            return
        from framework.run.profiling import Profiler

        profiler, unfinished = Profiler(), 1
        try:
            with profiler:
                yield profiler
            unfinished = 0
        finally:
            scripts = {path for each in self._scripts for path in each}
            print(*profiler.report(ticks_played() + unfinished, scripts), sep="\n", file=sys.stderr)

    def finish(self, game: Game) -> int:
        if self.options.dump:
            self._print(game.dump())
        return game.tree.exit_code or 0

    def _print(self, value: object) -> None:
        if self._held is None:
            print(json.dumps(value), file=self._results, flush=True)
        else:
            self._held.append(value)


def _run_headless(game: Game, ticks: int) -> None:
    for done in shown_progress(range(0, ticks, _TICKS_A_REPORT), "playing"):
        if game.tree.exit_code is not None:
            break
        game.step(min(_TICKS_A_REPORT, ticks - done))
