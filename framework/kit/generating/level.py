"""`generate_level`: runs the passes, and writes their plan down as a scene file's data."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.properties import declarations
from framework.kit.generating import population, scenery
from framework.kit.generating.crossings import add_crossings
from framework.kit.generating.landmarks import add_landmarks
from framework.kit.generating.plan import Cell, Data, Plan, centre, node
from framework.kit.generating.reach import Reach
from framework.kit.generating.settings import LevelSettings
from framework.kit.generating.terrain import Span
from framework.kit.generating.theme import TILE, LevelTheme
from framework.kit.players.figures import PlayerFigures
from framework.kit.players.player import PlatformerPlayer
from framework.scene.loading import current_project, load_scene
from framework.scene.packed import PackedScene
from framework.scene.paths import LIBRARY, absolute

# What affects play comes before what is only seen, which then fits around it.
_PASSES = (
    add_crossings,
    add_landmarks,
    scenery.add_districts,
    scenery.add_roof,
    population.add_barrels,
    population.add_rewards,
    population.add_loot,
    population.add_enemies,
    scenery.add_torches,
    scenery.add_trees,
    scenery.add_props,
    scenery.add_grass,
)
_FLAG_HEIGHT = 32  # of the checkpoint and the goal
_EDGE_HEIGHT = 8192  # of the unseen walls at the ends, which no wall jump is worth taking over


def generate_level(
    seed: int, settings: LevelSettings | str | None = None, folder: str | Path | None = None
) -> dict[str, Any]:
    """A whole level, as the data of a scene file. The same arguments always give the same.

    Its references start at `folder`, which is by default the project's root.
    """
    if not isinstance(seed, int) or isinstance(seed, bool):
        raise RaytreeError(f"a level's seed is a whole number, not {seed!r}")
    settings = LevelSettings.coerce({} if settings is None else settings)
    if problems := [p for each in (settings, *settings.get_patterns()) for p in each.problems()]:
        raise RaytreeError(f"LevelSettings: {problems[0]}")
    project = current_project()
    folder = project.root if folder is None else absolute(folder)
    own = settings.theme_file
    theme = own.path if own else LIBRARY / "themes" / f"{settings.theme}.json"
    player = settings.player or load_scene("raytree:hero.json#hero")
    reach, foot = _measure(player, settings.figures)
    plan = Plan(seed, settings, reach, LevelTheme(project, theme, folder), folder)
    for add in _PASSES:
        add(plan)
    scenes: Data = {}
    children = [*_world(plan), *_ends(plan), *_players(plan, player, foot, scenes)]
    level = node("Node2D", "Level", children)
    return {"format": 1, "main": "level", "scenes": {"level": level, **scenes}}


def _measure(scene: PackedScene, figures: PlayerFigures | None) -> tuple[Reach, float]:
    """What a player can do, and how far its feet are below its origin."""
    player = scene.instantiate()
    if not isinstance(player, PlatformerPlayer) or player.shape is None:
        raise RaytreeError(f"player: {scene.reference} has to be a PlatformerPlayer, with a shape")
    if not player.can_jump or player.auto_run:
        raise RaytreeError(f"player: {scene.reference} has to be able to jump, and to stand still")
    measures = Reach(figures or player.figures, player.shape), player.shape.get_rect().end.y
    player.free()
    return measures


def _world(plan: Plan) -> Iterator[Data]:
    """From back to front."""

    def groups(*names: str) -> list[Data]:
        return [node("Node2D", name, plan.groups[name]) for name in names if name in plan.groups]

    yield node(plan.theme["backdrop"], "Backdrop")
    if plan.walls:
        yield _layer(plan, "Walls", "wall", plan.walls)
    if decoration := groups("Trees", "Props", "Torches", "Grass"):
        yield node("Node2D", "Scenery", decoration)
    yield from groups("Waterfalls", "Hazards", "Platforms")
    yield _layer(plan, "Ground", "ground", _ground(plan))
    yield from groups("Barrels", "Loot", "Enemies")
    yield node("Node2D", "Patterns", _markers(plan))


def _ground(plan: Plan) -> dict[Cell, str]:
    terrain, tiles = plan.terrain, dict.fromkeys(plan.overhead, "#")
    for x, column in enumerate(terrain.columns):
        for row in range(terrain.floor(x), terrain.bottom):
            tiles[x, row] = column.tile if row == column.row else "#"
    return tiles


def _layer(plan: Plan, name: str, tile_set: str, tiles: dict[Cell, str]) -> Data:
    """Tiles that are outside the level are left out."""
    width = plan.terrain.width
    rows = {row: ["."] * width for row in range(plan.top, plan.terrain.bottom)}
    for (x, row), tile in tiles.items():
        if row in rows and 0 <= x < width:
            rows[row][x] = tile
    sides = ["left", "right", "bottom"]
    return node(
        "TileMapLayer",
        name,
        position=[0, plan.top * TILE],
        tile_set=plan.theme[tile_set],
        terrain_continues=[*sides, "top"] if plan.is_solid(0, plan.top) else sides,
        rows=["".join(row) for row in rows.values()],
    )


def _markers(plan: Plan) -> Iterator[Data]:
    """Where each pattern begins, and what it is made of. They suit `--start-at`."""
    for number, (span, stretch) in enumerate(plan.terrain.stretches, 1):
        forms = " ".join(map(str, stretch.forms))
        note = f"{stretch.pattern.name} ({stretch.pattern.difficulty}): {forms}"
        row = plan.terrain[span.left - 1].row
        place = [centre(span.left - 1), (row - 1) * TILE]
        yield node("Marker2D", f"Pattern{number}", position=place) | {"note": note}


def _above(plan: Plan, haven: Span, height: float) -> list[float]:
    return [haven.middle * TILE, plan.terrain[haven.middle].row * TILE - height]


def _ends(plan: Plan) -> Iterator[Data]:
    terrain, width = plan.terrain, plan.terrain.width * TILE
    edge = {"rect": [TILE, _EDGE_HEIGHT]}
    y = terrain.bottom * TILE - _EDGE_HEIGHT // 2
    bounds = [
        node("StaticBody2D", "Left", position=[-TILE // 2, y], shape=edge),
        node("StaticBody2D", "Right", position=[width + TILE // 2, y], shape=dict(edge)),
        node(
            "Pit",
            "Pit",
            position=[width // 2, (terrain.bottom + 3) * TILE],
            shape={"rect": [2 * width, 4 * TILE]},
        ),
    ]
    yield node("Node2D", "Bounds", bounds)
    for number, haven in enumerate(terrain.checkpoints, 1):
        yield node(
            "raytree:props.json#checkpoint",
            f"Checkpoint{number if number > 1 else ''}",
            position=_above(plan, haven, _FLAG_HEIGHT // 2),
        )
    onward: Data = {"next": plan.reference(plan.settings.next)} if plan.settings.next else {}
    place = _above(plan, terrain.goal, _FLAG_HEIGHT // 2)
    yield node("raytree:props.json#goal", "Goal", position=place, **onward)


def _players(plan: Plan, scene: PackedScene, foot: float, scenes: Data) -> Iterator[Data]:
    settings, terrain = plan.settings, plan.terrain
    start, source = _above(plan, terrain.start, foot), plan.reference(scene)
    yield node("Marker2D", "Start", position=start)
    figures: Data = {} if settings.figures is None else {"figures": _written(settings.figures)}
    view: Data = {
        "limit_left": 0,
        "limit_top": plan.top * TILE,
        "limit_right": terrain.width * TILE,
        "limit_bottom": terrain.bottom * TILE,
    }
    if settings.players == 1:
        view |= {"position_smoothing_enabled": True, "drag_vertical_enabled": True}
        view |= {"look_ahead_time": 0.3, "look_ahead_limit": [56, 0]}
        camera = node("Camera2D", "Camera", position=[0, -24], **view)
        yield node(source, "Player", [camera], position=list(start), **figures)
    elif settings.players:
        if figures:
            scenes["player"], source = node(source, "Player", **figures), "#player"
        yield node(
            "PlayerSpawner",
            "Players",
            position=list(start),
            scene=source,
            most_players=settings.players,
        )
        yield node("GroupCamera2D", "Camera", position=list(start), **view)
    if settings.players != 1:
        line = [[0, start[1]], [terrain.width * TILE, start[1]]]
        yield node("ProgressPath", "Progress", curve={"points": line})
    if settings.players and settings.hud:
        yield node("raytree:items.json#hud", "Hud")


def _written(figures: PlayerFigures) -> Data:
    """Those that are not as by default."""
    usual = PlayerFigures()
    values = {name: getattr(figures, name) for name in declarations(PlayerFigures).properties}
    return {name: value for name, value in values.items() if value != getattr(usual, name)}
