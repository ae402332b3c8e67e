"""`--watch`: a game that is replaced whenever its files change, if the new one works."""

from __future__ import annotations

import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from framework.core.errors import NodeNotFoundError, NoDisplayError, printable
from framework.core.files import shown
from framework.core.tree import SceneTree
from framework.input.actions import InputHub
from framework.run.banner import Banner
from framework.run.carry_over import carry_camera, carry_players
from framework.run.clock import real_time
from framework.run.debugger import Debugger
from framework.run.failures import explain
from framework.run.game import Game
from framework.run.sources import POLL_SECONDS, Lookout, Sources
from framework.scene.packed import PackedScene

if TYPE_CHECKING:
    from framework.graphics.texture import Texture2D
    from framework.run.display import Display
    from framework.run.launch import Finder, Launch

RESTART_KEY = "key:f5"
_RUNS_ON = "Not reloaded. The last good version is running."
_STOPPED = "Stopped. Save a fix to go on."
_Cached = type(cache(print))


def watch(find: Finder, launch: Launch) -> int:
    """Play until the game ends or Ctrl-C. Returns the exit status, which is 1 if it is stopped."""
    with closing(Session(find, launch)) as session:
        title = session.game.project.settings.name if session.game else "raytree"
        session.display = launch.display(session.tree, title)
        with session.display or nullcontext():
            with launch.profiled(lambda: session.tree.tick) as profiler:
                session.between_ticks = profiler.resting if profiler else nullcontext
                with suppress(KeyboardInterrupt):
                    session.run(launch.ticks(in_real_time=True))
            if launch.options.screenshot:
                session.screenshot().save_png(launch.options.screenshot)
        status = launch.finish(session.game) if session.game else 0
        return 1 if session.is_stopped else status


class Session:
    """`game` is None, and `tree` empty, until a version has loaded."""

    def __init__(self, find: Finder, launch: Launch) -> None:
        self.game: Game | None = None
        self.tree = SceneTree()
        self.display: Display | None = None
        self.between_ticks: Callable[[], AbstractContextManager[None]] = nullcontext
        self._find, self._launch = find, launch
        self._opened = ""  # the scene that the command named, as it last loaded
        self._sources = Sources()  # of the game
        self._failed: Sources | None = None  # of the latest version, if it did not load
        self._lookout = Lookout()
        self._replaced: Game | None = None  # closed once the new one is on screen
        self._restarts = False
        self._idle_ticks = 0
        self.tree.service(Banner).holds = True
        self.reload()

    @property
    def banner(self) -> Banner:
        return self.tree.service(Banner)

    @property
    def is_stopped(self) -> bool:
        return self.banner.holds

    def run(self, ticks: int | None) -> None:
        """Play in real time. Toward `ticks`, those also count that pass while it is stopped."""

        def left() -> int:
            return sys.maxsize if ticks is None else ticks - self.tree.tick - self._idle_ticks

        def goes_on() -> bool:
            return self.tree.exit_code is None and left() > 0

        frames: Iterator[tuple[int, float]]
        if self.display is None:
            frames = real_time(lambda: self.tree.tick_rate, POLL_SECONDS / 2, goes_on)
        else:
            self.display.shortcuts[RESTART_KEY] = self._restart
            frames = self.display.frames(goes_on)
        for due, blend in frames:
            self.frame(min(due, left()), blend)

    def frame(self, ticks: int = 1, blend: float = 1.0) -> None:
        """Reload if a change has settled, or else play some ticks; and draw."""
        if (changed := self._lookout.settled(self._changes)) or self._restarts:
            with self.between_ticks():
                if self.reload(changed):
                    ticks, blend = 0, 1.0
        self._idle_ticks += ticks * self.is_stopped
        try:
            if self.display is not None:
                self.display.frame(ticks, blend)
            elif self.game is not None and not self.is_stopped:
                self.game.step(ticks)
        except (BrokenPipeError, NoDisplayError):
            raise
        except Exception as error:
            self._stop(error)
        if self._replaced is not None:
            with self.between_ticks():
                self._close_replaced()
                gc.collect()

    def screenshot(self) -> Texture2D:
        from framework.run.screen import Screen

        while True:
            try:
                return self.tree.service(Screen).screenshot()
            except NoDisplayError:
                raise
            except Exception as error:
                self._stop(error)

    def _stop(self, error: Exception) -> None:
        """Hold a game that has failed. If it fails even so, it is its drawing, which ends too."""
        if self.is_stopped:
            from framework.run.screen import Screen

            if (screen := self.tree.service(Screen)).is_blank:
                raise error
            screen.is_blank = True
        else:
            self.banner.holds = True
            self._tell(error)

    def reload(self, changed: list[Path] | None = None) -> bool:
        """Try the files as they are now, and say whether that worked."""
        began, sources = time.perf_counter(), Sources()
        restarts, self._restarts = self._restarts, False
        self._close_replaced()
        _empty_caches()
        if self.game is None and (replay := self._launch.options.input):
            sources.note(replay)  # it may be what is wrong
        try:
            scene, is_the_opened = self._scene(sources, restarts)
            with self._launch.signals_held():
                game = self._try_out(scene, is_the_opened, restarts)
        except (BrokenPipeError, NoDisplayError):
            raise
        except Exception as error:
            self._failed = sources
            self._tell(error)
            return False
        if is_the_opened:
            self._opened = _scene_of(game) or ""
        if changed or restarts:
            names = ", ".join(map(shown, (changed or [])[:3])) or "from the start"
            _say(printable(f"Reloaded {names} in {(time.perf_counter() - began) * 1000:.0f} ms."))
        self._replaced, self.game, self.tree = self.game, game, game.tree
        self._sources, self._failed = sources, None
        if self.display is not None:
            self.display.show(self.tree)
        return True

    def close(self) -> None:
        self._close_replaced()
        if self.game is not None:
            _discard(self.game)

    def _changes(self) -> list[Path]:
        """A new file matters only when something is wrong, which it may mend."""
        changed = self._sources.changes(folders_too=self.is_stopped)
        return changed + (self._failed.changes(folders_too=True) if self._failed else [])

    def _restart(self) -> None:
        self._restarts = True

    def _scene(self, sources: Sources, restarts: bool) -> tuple[PackedScene, bool]:
        """The scene that is current, and whether it is the one that the command named."""
        current = self.game and _scene_of(self.game)
        if self.game is None or restarts or current in (None, self._opened):
            return self._find(sources.project_at), True
        project = sources.project_at(self.game.project.root)
        return project.packed(project.find(str(current))), False

    def _try_out(self, scene: PackedScene, is_the_opened: bool, restarts: bool) -> Game:
        """A new game, which has played and drawn a tick if it is to replace another."""
        old, game = self.game, self._launch.game(scene, self.tree.tick)
        try:
            if is_the_opened and (place := self._launch.start_at):
                # Once the players have been there, the node is free to go.
                with suppress(NodeNotFoundError) if old and not restarts else nullcontext():
                    game.start_at(place)
            if old is not None:
                game.tree.service(InputHub).take_over(old.tree.service(InputHub))
                if goes_on := not restarts and _scene_of(old) == _scene_of(game):
                    carry_players(old.tree, game.tree)
                game.step()
                if goes_on and _scene_of(old) == _scene_of(game):
                    carry_camera(old.tree, game.tree)
                if self.display is not None or self._launch.options.screenshot:
                    game.screenshot()
            if (debugger := self.tree._service_of.get(Debugger)) is not None:
                game.tree.service(Debugger).take_over(debugger)
        except BaseException:
            _discard(game, quietly=True)
            raise
        return game

    def _tell(self, error: Exception) -> None:
        banner, message = self.banner, explain(error)
        heading = _STOPPED if self.is_stopped else _RUNS_ON
        if (heading, message) != (banner.heading, banner.message):
            banner.heading, banner.message = heading, message
            _say(f"{message}\n{heading}")

    def _close_replaced(self) -> None:
        if (game := self._replaced) is not None:
            self._replaced = None
            _discard(game)


def _scene_of(game: Game) -> str | None:
    packed = game.tree._scenes_.current
    return None if packed is None else packed.reference


def _discard(game: Game, quietly: bool = False) -> None:
    """Its sounds end and its GPU objects go, even if an `exit` hook fails."""
    try:
        game.close()
    except Exception as error:
        if not (quietly or game.tree.service(Banner).holds):
            _say(explain(error))
        for service in game.tree._services_:
            service.close()


def _empty_caches() -> None:
    """Those with a bound would keep the classes, images and sounds of many old versions."""
    for name, module in list(sys.modules.items()):
        if name.startswith("framework."):
            for value in vars(module).values():
                if type(value) is _Cached and value.cache_parameters()["maxsize"]:
                    value.cache_clear()


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
