"""`Playtest`: play from the cursor, and the solver's route. Each runs in a process of its own."""

from __future__ import annotations

import time

from imgui_bundle import imgui

from framework.core.errors import counted
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.editor import theme, widgets
from framework.editor.panels.bench import Bench
from framework.editor.panels.errand import Errand
from framework.editor.panels.trials import Snapshot, find_route, play
from framework.editor.session import Step
from framework.tools.solving.solution import Solution

_ROUTES = (0xFF5CD6FF, 0xFFFFC86E, 0xFFD28CFF, 0xFF8CF0A0)  # a player each, as ABGR
_GOAL, _STUCK = 0xFF78DC78, 0xFF5A5AFF
_LIMITS = {"30 s": 30.0, "2 min": 120.0, "10 min": 600.0}  # of a search
_GRACE = 20.0  # seconds past its limit, after which a script must be holding a search up


class Playtest:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._session, self._editor = bench, bench.session, bench.editor
        self.game: Errand | None = None
        self.solver: Errand | None = None
        self.solution: Solution | None = None
        self._solved: Snapshot | None = None  # what the solver was given
        self._solved_after: list[Step] = []  # the latest step at that time, if any
        self._began = self._seconds = 0.0
        self._limit = next(iter(_LIMITS))
        self._players, self._shows_route = 1, True
        self._lines: list[tuple[str, theme.Tint]] = []
        add, is_open = self._editor.add_command, lambda: self._session.root is not None
        add(
            "Play",
            "Play from the cursor",
            "F5",
            lambda: self._play(self._editor.view.pointer),
            is_open,
        )
        add("Play", "Play from the start", "F6", lambda: self._play(None), is_open)
        add("Play", "Find a route", "F7", self._solve, is_open)
        add("Play", "Stop", "F8", self._stop, lambda: bool(self.game or self.solver))
        self._editor.closers.append(self._stop)
        self._editor.tickers.append(self._poll)
        self._editor.overlays.append(self._draw_route)

    def _snapshot(self) -> Snapshot:
        self._editor.settle()
        entry = self._session.entry
        root = self._session.project.root
        return Snapshot(root, self._session.unsaved(), entry.document.path, entry.name)

    def _play(self, place: Vec2 | None) -> None:
        if self.game is not None:
            self.game.stop()
        self.game = Errand(play, self._snapshot(), place)
        where = "the start" if place is None else f"{place.x:.0f}, {place.y:.0f}"
        self._session.say(f"Playing from {where}")

    def _solve(self) -> None:
        if self.solver is not None:
            self.solver.stop()
        self._solved, self._began = self._snapshot(), time.monotonic()
        self._solved_after, self._seconds = self._session.done[-1:], _LIMITS[self._limit]
        self.solver = Errand(find_route, self._solved, self._players, self._seconds)
        self.solution, self._lines, self._shows_route = None, [], True
        self._editor.show_panel("Playtest")

    def _stop(self) -> None:
        for errand in filter(None, (self.game, self.solver)):
            errand.stop()
        self.game = self.solver = None
        self._session.say("Stopped")

    def _poll(self) -> bool:
        is_busy = self.solver is not None
        if self.game is not None and self.game.is_over():
            self._report(self.game, [])
            self.game, is_busy = None, True
        if self.solver is not None and not self.solver.is_over():
            if time.monotonic() - self._began > self._seconds + _GRACE:
                self.solver.stop()
                self.solver.error = "No route found: the search hung. Does a script loop for ever?"
        if self.solver is not None and self.solver.is_over():
            self.solution = self.solver.result
            lines = [] if self.solution is None else self.solution.describe()
            self._report(self.solver, [line.replace("--time", "a longer limit") for line in lines])
            self.solver = None
        return is_busy

    def _report(self, errand: Errand, lines: list[str]) -> None:
        color = theme.GREEN if self.solution else theme.AMBER
        texts = [(errand.error, theme.RED), ("\n".join(lines), color)]
        self._lines = [each for each in (*texts, (errand.output[-4000:], theme.DIM)) if each[0]]
        news = errand.error or next(iter(lines), "The game has ended")
        self._session.say(news.partition("\n")[0], bool(errand.error))
        if errand.error:
            self._editor.show_panel("Playtest")

    def draw(self) -> None:
        attempt, is_open = self._bench.attempt, self._session.root is not None
        hint = "From the start (F6). F5 plays from the cursor. Unsaved changes are included."
        if widgets.button(f"{widgets.PLAY} Play", "play", hint, is_open):
            attempt(self._play, None)
        imgui.same_line()
        if widgets.button("Find a route", "solve", "Have the solver look for a Goal (F7)", is_open):
            attempt(self._solve)
        imgui.same_line()
        imgui.set_next_item_width(110)
        teams = [counted(count, "player") for count in range(1, 5)]
        if team := self._bench.inputs.choose("players", teams[self._players - 1], lambda: teams):
            self._players = teams.index(team) + 1
        imgui.same_line()
        imgui.set_next_item_width(80)
        limit = self._bench.inputs.choose("limit", self._limit, lambda: [*_LIMITS])
        self._limit = limit or self._limit
        widgets.tip("When the search gives up")
        imgui.same_line()
        if widgets.button(f"{widgets.STOP} Stop", "stop", "F8", bool(self.game or self.solver)):
            self._stop()
        if self._has_route():
            imgui.same_line()
            self._shows_route = imgui.checkbox("Show the route", self._shows_route)[1]
            widgets.mark("show route")
        imgui.begin_child("report")
        if self.solver is not None:
            used = time.monotonic() - self._began
            widgets.say(f"Searching: {used:.0f} of {self._seconds:.0f} s...")
        if self._has_route() and self._is_stale():
            widgets.say("The level has been changed since this search.")
        for text, color in self._lines:
            widgets.say(text, color)
        imgui.end_child()

    def _has_route(self) -> bool:
        solved = self._solved
        return (
            self.solution is not None and solved is not None and solved[2:] == self._session.scene
        )

    def _is_stale(self) -> bool:
        return self._solved_after != self._session.done[-1:]

    def _draw_route(self, pen: imgui.ImDrawList) -> None:
        if (solution := self.solution) is None or not (self._has_route() and self._shows_route):
            return
        fade = 0x70FFFFFF if self._is_stale() else 0xFFFFFFFF

        def on_screen(point: Vec2) -> imgui.ImVec2:
            return imgui.ImVec2(*self._editor.view.to_screen(point))

        def frame(box: Rect2, ink: int) -> None:
            pen.add_rect(on_screen(box.position), on_screen(box.end), ink & fade, thickness=2)

        for number, route in enumerate(solution.routes):
            for line in route:
                points: list[imgui.ImVec2Like] = [on_screen(point) for point in line]
                for ink, thickness in ((0xA0000000, 4), (_ROUTES[number % len(_ROUTES)], 2)):
                    pen.add_polyline(points, ink & fade, flags=0, thickness=thickness)
        for box in solution.goals:
            frame(box, _GOAL)
        if not solution:
            for box in solution.shut_doors.values():
                frame(box, _STUCK)
            if solution.furthest is not None:
                pen.add_circle(on_screen(solution.furthest), 8, _STUCK & fade, thickness=2)
