"""A level's picture, with a `Solution` drawn over it."""

from __future__ import annotations

import io
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from framework.core.files import write_atomically
from framework.core.rect import Rect2
from framework.core.vector import Pair, Vec2
from framework.graphics.canvas_layer import CanvasLayer
from framework.graphics.texture import MAX_SIDE
from framework.input.recording import Recording
from framework.kit.plain import PlainUnlessDressed, has_picture
from framework.physics.bodies import PhysicsBody2D
from framework.run.game import Game
from framework.run.screen import Screen
from framework.scene.packed import PackedScene
from framework.tools.solving.run import nodes_of
from framework.tools.solving.solution import Solution

ROUTE_COLORS = ("#ffe14d", "#4de1ff", "#ff8ae6", "#ffffff")  # by player

_PAPER, _AREA, _BAD, _GOOD, _INK = "#1c2030", "#50e08c3c", "#ff4040", "#50e08c", "#10121c"
_UNSEEN = "#c8d0e8"
_MARGIN, _LEGEND, _NARROWEST = 40, 18, 480


def draw(scene: PackedScene, solution: Solution, out: Path, seed: int = 0) -> None:
    """At 1:1. Of a level that is too big, it shows the part around the route's end."""
    region = _region(solution)
    with Game(scene, seed, replay=Recording(seed)) as game:
        for layer in nodes_of(game, CanvasLayer):
            layer.visible &= layer.follow_viewport_enabled
        level = Image.fromarray(game.tree.service(Screen).picture(region, None).pixels)
        outlines = [_outline(body) for body in nodes_of(game, PhysicsBody2D) if _is_unseen(body)]
    image = Image.new("RGB", (level.width, level.height + _LEGEND), _PAPER)
    image.paste(level, mask=level)
    pen = ImageDraw.Draw(image, "RGBA")

    def at(point: Pair) -> tuple[float, float]:
        return point[0] - region.x, point[1] - region.y

    def frame(box: Rect2, color: str) -> None:
        pen.rectangle((at(box.position - (3, 3)), at(box.end + (2, 2))), outline=color, width=2)

    for strip in solution.area:
        pen.rectangle((at(strip.position), at(strip.end - (1, 1))), _AREA)
    for outline in outlines:
        pen.polygon([at(point) for point in outline], outline=_UNSEEN)
    for player, route in enumerate(solution.routes):
        color = ROUTE_COLORS[player % len(ROUTE_COLORS)]
        for line in route:
            points = [at(point - (0, 3 * player)) for point in line]
            pen.line(points, _INK, 4)
            pen.line(points, color, 2)
        if route and route[0]:
            pen.circle(at(route[0][0]), 3, color, _INK)
    for box in solution.goals:
        frame(box, _GOOD)
    for box in solution.shut_doors.values():
        frame(box, _BAD)
    for box in solution.missed_pickups.values():
        pen.circle(at(box.get_center()), max(box.size) / 2 + 5, outline=_BAD, width=2)
    if solution.furthest is not None:
        x, y = at(solution.furthest)
        for lean in (-6, 6):
            pen.line((x - 6, y - lean, x + 6, y + lean), _BAD, 3)
    _add_legend(pen, solution, level.height, image.size)
    image.save(data := io.BytesIO(), "PNG")
    write_atomically(out, data.getvalue())


def _is_unseen(body: Any) -> bool:
    """Such as a crate or a wall that is only a shape."""
    return not (body.shape is None or isinstance(body, PlainUnlessDressed) or has_picture(body))


def _outline(body: Any) -> list[Vec2]:
    return [body.to_global(point) for point in body.shape.outline()]


def _region(solution: Solution) -> Rect2:
    marks = *solution.goals, *solution.shut_doors.values(), *solution.missed_pickups.values()
    route = [point for route in solution.routes for line in route for point in line] or [Vec2.ZERO]
    corners = [end for box in (*solution.area, *marks) for end in (box.position, box.end)]
    box = Rect2.around(route + corners).grow(_MARGIN)
    box = box.grow_individual(0, 0, max(_NARROWEST - box.width, 0), 0)
    size = box.size.ceil().clamp((1, 1), (MAX_SIDE, MAX_SIDE // 4))
    start = (route[-1] - size / 2).clamp(box.position, (box.end - size).max(box.position))
    return Rect2(start.floor(), size)


def _add_legend(
    pen: ImageDraw.ImageDraw, solution: Solution, top: int, size: tuple[int, int]
) -> None:
    pen.rectangle((0, top, *size), _INK)
    entries = [("line: the route", ROUTE_COLORS[0]), ("tint: the area reached", _GOOD)]
    entries += [("ring: out of reach", _BAD)] * bool(solution.missed_pickups)
    entries += [("box: never opened", _BAD)] * bool(solution.shut_doors)
    entries += [("cross: furthest", _BAD)] * (solution.furthest is not None)
    x = 6.0
    for text, color in entries:
        pen.text((x, top + 3), text, color)
        x += pen.textlength(text) + 14
