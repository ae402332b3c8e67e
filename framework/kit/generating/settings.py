"""`LevelSettings`: everything but the seed that decides a generated level."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

from framework.core.bounds import Limit, NotNegative
from framework.core.errors import RaytreeError
from framework.core.resource import Resource
from framework.kit.generating.patterns import EASY, Difficulty, LevelPattern, PatternLibrary
from framework.kit.generating.reach import Reach
from framework.kit.generating.theme import ThemeFile
from framework.kit.players.body import PlayerBody
from framework.kit.players.figures import PlayerFigures
from framework.scene.packed import PackedScene

MOST_PATTERNS, MOST_PLAYERS = 200, 4

ThemeName = Literal["ramparts", "cistern", "spire"]
Length = Annotated[int, Limit(ge=1, le=MOST_PATTERNS)]
Amount = Annotated[float, Limit(ge=0, le=4)]


class LevelEnemy(Resource):
    """A kind of enemy that generated levels may have."""

    scene: PackedScene  # its root is centred on its `shape`
    difficulty: Difficulty = "easy"  # the lowest at which it appears
    weight: Annotated[float, Limit(gt=0, le=1e9)] = 1.0  # 2 comes twice as often as 1
    hover: NotNegative = 0.0  # pixels above the ground, for one that flies


class EnemyRoster(Resource):
    """The enemies that a generated level picks from."""

    enemies: list[LevelEnemy]  # each with its difficulty and weight


class LevelSettings(Resource):
    """How levels are generated. An amount of 1 is the usual, and 0 leaves that thing out."""

    min_length: Length = 20  # patterns
    max_length: Length = 24  # the seed picks between the two
    difficulty: Difficulty = "medium"  # picks the later patterns, and the enemies
    patterns: list[PatternLibrary] | None = None  # by default `raytree:patterns.json`
    checkpoints: Annotated[int, Limit(ge=0, le=MOST_PATTERNS)] = 1  # evenly spread
    next: PackedScene | None = None  # what the goal opens

    theme: ThemeName = "ramparts"  # the built-in art
    theme_file: ThemeFile | None = None  # your own art, in place of `theme`
    roof: bool | None = None  # a ceiling over everything; by default only the cistern has one

    player: PackedScene | None = None  # a PlatformerPlayer; by default `raytree:hero.json#hero`
    figures: PlayerFigures | None = None  # in place of that player's own
    # With 2 or more they join at a PlayerSpawner. With 0 there is no player, camera or HUD.
    players: Annotated[int, Limit(ge=0, le=MOST_PLAYERS)] = 1
    hud: bool = True  # whether to add `raytree:items.json#hud`

    bridges: Amount = 1.0  # over pits
    moving_platforms: Amount = 1.0  # over pits, and up towers
    ledges: Amount = 1.0  # upper routes, towers and stepping stones
    waterfalls: Amount = 1.0  # down walls, and into pits
    walls: Amount = 1.0  # ruins and gatehouses; a ledge or waterfall still gets the wall behind it
    spikes: Amount = 1.0  # gaps with a floor of spikes
    trees: Amount = 1.0  # in groves, whose species changes along the way
    grass: Amount = 1.0  # in patches
    props: Amount = 1.0  # on the ground, and hanging
    torches: Amount = 1.0  # standing, and on walls
    barrels: Amount = 1.0  # which hold money or food
    loot: Amount = 1.0  # coins, gems and food
    equipment: list[PackedScene] | None = None  # each is placed once; by default the hero's three
    enemies: Amount = 1.0  # as many as there are fair places for, at most
    roster: EnemyRoster | None = None  # by default `raytree:generation.json#roster`

    def get_patterns(self) -> list[LevelPattern]:
        if (libraries := self.patterns) is None:
            libraries = [PatternLibrary.coerce("raytree:patterns.json")]
        return [pattern for library in libraries for pattern in library.patterns]

    def problems(self) -> Iterator[str]:
        if self.min_length > self.max_length:
            yield f"min_length is {self.min_length}, which is above max_length, {self.max_length}"
        if self.patterns is not None and all(each._grade_ > EASY for each in self.get_patterns()):
            yield (
                "patterns has no easy one, which a level starts with; add one, or list "
                '"raytree:patterns.json" too'
            )
        if self.figures is not None and self.player is None:  # so that `check` says it too
            try:
                Reach(self.figures, PlayerBody().shape)
            except RaytreeError as error:
                yield f"figures: {error}"
        if self.checkpoints >= max(self.min_length, 2):
            yield f"checkpoints go between patterns, and there may be only {self.min_length}"
