"""`Plan`: a level while the passes work on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from framework.core.vector import Pair
from framework.kit.generating.chance import Chance
from framework.kit.generating.reach import Reach
from framework.kit.generating.settings import LevelSettings
from framework.kit.generating.terrain import Span, Terrain
from framework.kit.generating.theme import TILE, LevelTheme
from framework.scene.packed import PackedScene
from framework.scene.paths import path_from

Data = dict[str, Any]
Cell = tuple[int, int]


class Ledge(NamedTuple):
    span: Span
    row: int


class Plan:
    """Places are in tiles, except those given to `place`."""

    def __init__(
        self, seed: int, settings: LevelSettings, reach: Reach, theme: LevelTheme, folder: Path
    ) -> None:
        self.seed, self.settings, self.reach, self.theme = seed, settings, reach, theme
        self.terrain = Terrain(seed, settings, reach)
        self.walls: dict[Cell, str] = {}
        self.overhead: set[Cell] = set()  # solid tiles above the way
        self.covered: set[Cell] = set()  # cells of wall that have something on them
        self.ledges: list[Ledge] = []
        self.routes: list[list[Ledge]] = []  # optional climbs, each with its reward at the end
        self.built: set[int] = set()  # columns that have a landmark
        self.taken: set[int] = set()  # columns in which something stands on the ground
        self.blocked: set[int] = set()  # those of them in which it is solid
        self.falling: dict[int, int] = {}  # the row from which a waterfall comes down a column
        self.lit: set[int] = set()  # columns that have a torch
        self.districts: list[tuple[Span, str]] = []  # what lies between landmarks, and its mood
        is_cave = settings.theme == "cistern" and settings.theme_file is None
        self.has_roof = is_cave if settings.roof is None else settings.roof
        self.top = 0  # the level's first row
        self.groups: dict[str, list[Data]] = {}
        self._folder, self._counts = folder, Counter[str]()
        for haven in self.havens():
            self.taken.update(range(haven.middle - 1, haven.middle + 1))

    def chance(self, purpose: str) -> Chance:
        return Chance(self.seed, purpose)

    def havens(self) -> list[Span]:
        return [self.terrain.start, *self.terrain.checkpoints, self.terrain.goal]

    def is_wild(self, span: Span) -> bool:
        """Whether it is clear of the havens."""
        return all(span.right <= each.left or each.right <= span.left for each in self.havens())

    def under_ledges(self) -> set[int]:
        """The columns that have a ledge over them or beside them."""
        return {x for ledge in self.ledges for x in ledge.span.grown(1).columns}

    def reference(self, scene: PackedScene) -> str:
        return f"{path_from(self._folder, scene.entry.document.path)}#{scene.entry.name}"

    def place(self, group: str, name: str, source: str, at: Pair, **more: Any) -> Data:
        """Add a node of a type, or an instance of a scene, at a place in pixels."""
        self._counts[name] += 1
        made = node(source, f"{name}{self._counts[name]}", position=list(at), **more)
        self.groups.setdefault(group, []).append(made)
        return made

    def stand(self, group: str, name: str, source: str, x: int, lift: float = 0) -> Data:
        """Put something on the ground, in the middle of a column."""
        self.taken.add(x)
        return self.place(group, name, source, (centre(x), self.terrain[x].row * TILE - lift))

    def is_solid(self, x: int, row: int) -> bool:
        return row >= self.terrain.floor(x) or (x, row) in self.overhead

    def is_clear(self, span: Span, rows: Iterable[int]) -> bool:
        return not any(self.is_solid(x, row) for row in rows for x in span.columns)

    def raise_wall(self, span: Span, top: int) -> None:
        """A back wall, from a row down into the ground, which hides its ragged edge."""
        terrain = self.terrain
        for x in range(max(span.left, 0), min(span.right, terrain.width)):
            for row in range(top, min(terrain.floor(x) + 2, terrain.bottom)):
                for near in (x, x - 1, x + 1):
                    if (near, row) not in self.walls and (near == x or self.is_solid(near, row)):
                        self.walls[near, row] = "#"

    def calm_spans(self) -> list[Span]:
        """Level ground, less the ends at which a player lands or takes a run-up."""
        terrain, spans = self.terrain, []
        for flat in terrain.flats():
            before, after = terrain[flat.left - 1], terrain[flat.right]
            left = flat.left + (self.reach.piece + 1 if before.tile in ("", "#") else 0)
            right = flat.right - (self.reach.piece if after.tile in ("", "#") else 0)
            if right > left:
                spans.append(Span(left, right - left))
        return spans


def node(source: str, name: str, children: Iterable[Data] = (), **properties: Any) -> Data:
    made = {"instance" if "#" in source else "type": source, "name": name}
    more = {"properties": properties, "children": list(children)}
    return made | {key: value for key, value in more.items() if value}


def centre(tile: int) -> int:
    return tile * TILE + TILE // 2
