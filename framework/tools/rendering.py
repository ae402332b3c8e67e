"""`render`: a whole scene as one picture."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from framework.core.errors import RaytreeError, printable
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.rect import Rect2
from framework.core.transform import IDENTITY
from framework.core.vector import Pair
from framework.graphics.canvas import Canvas
from framework.graphics.canvas_layer import CanvasLayer
from framework.graphics.effects.particles import CPUParticles2D
from framework.graphics.quads import Quad
from framework.graphics.rendering.easel import Easel
from framework.graphics.rendering.styles import paints_itself
from framework.graphics.texture import MAX_SIDE
from framework.kit.map_objects import MapLevel
from framework.platform import surface
from framework.platform.window import Window
from framework.run.game import Game
from framework.run.lines import Lines
from framework.run.outputs import check_output
from framework.run.screen import Screen, Views
from framework.run.survey import Survey
from framework.scene.limits import room_to_load
from framework.scene.packed import PackedScene

_DOT = 2  # pixels by which the end of a wire reaches past its node


@room_to_load()
def render(
    scene: PackedScene, out: Path, region: Rect2 | None, debug: bool, hud: bool = False
) -> Rect2:
    """Save a scene before its first tick, at 1:1 on transparency. Returns the region shown."""
    check_output(out)
    with Game(scene) as game:
        tree = game.tree
        nodes, screen = list(tree.root._branch_()), tree.service(Screen)
        if not hud:
            _hide_fixed_layers(nodes)
        region = region or _canvas_of(tree.current_scene)
        points = [] if region else _drawn_points([n for n in nodes if not _is_backdrop(n)])
        _fill_emitters(nodes)  # after the measuring, so that stray sparks do not widen the picture
        survey = Survey(tree)

        def marks(views: Views, box: Rect2 | None) -> Lines:
            lines = Lines()
            hidden = [n for layer, n in screen.stage.canvases.items() if not layer.visible]
            views = {n: view for n, view in views.items() if n not in hidden}
            survey.add_shapes(lines, views, box)
            survey.add_wires(lines, views, box)
            return lines

        def overlay(easel: Easel, views: Views) -> None:
            marks(views, Rect2(0, 0, *easel.size).grow(_DOT)).draw(easel, tree.root)

        if debug:
            screen.capture()
            survey.update()
            points += marks({0: IDENTITY}, None).points().tolist()
        region = region or _around(points or _drawn_points(nodes)) or tree.root.get_visible_rect()
        if max(region.size) > MAX_SIDE:
            raise RaytreeError(
                f"the picture would be {region.width:,.0f} x {region.height:,.0f} pixels, and the "
                f"limit is {MAX_SIDE:,} a side; choose a part with --region"
            )
        screen.picture(region, overlay if debug else None).save_png(out)
    return region


def _canvas_of(root: Node | None) -> Rect2 | None:
    """An imported map's picture has the edges that its editor gives it."""
    if not isinstance(root, MapLevel) or not root.bounds.has_area():
        return None
    return _around([*map(root.global_transform.xform, root.bounds.corners())])


def _hide_fixed_layers(nodes: list[Node]) -> None:
    """A HUD or a backdrop has no place in the world; but a menu is all that its scene has."""
    layers = [each for each in nodes if isinstance(each, CanvasLayer) and each.visible]
    if fixed := [layer for layer in layers if not layer.follow_viewport_enabled]:
        for layer in fixed:
            layer.hide()
        if any(_drawn_points([node]) for node in nodes):
            names = printable(", ".join(layer.name for layer in fixed))
            print(f"Left out what is fixed on screen: {names}. --hud draws it.", file=sys.stderr)
        else:
            for layer in fixed:
                layer.show()


def _is_backdrop(node: Node) -> bool:
    """A parallax layer fills whatever is shown, so it has no say in how much that is."""
    return any(isinstance(each, Node2D) and each._scrolls_ for each in node._lineage_())


def _fill_emitters(nodes: list[Node]) -> None:
    """Before any tick they are empty, so steady ones are shown as they look once under way."""
    for node in nodes:
        if isinstance(node, CPUParticles2D) and node.emitting:
            if not (node.one_shot or node.preprocess):
                node.preprocess = node.lifetime * 1.25
                node.restart()


class _Ruler:
    """A pen that only notes where it has been."""

    def __init__(self) -> None:
        self.points: list[Pair] = []

    def triangles(self, points: Sequence[Pair], colors: Iterable[bytes]) -> None:
        self.points += points

    def picture(self, quad: Quad, corners: Sequence[Pair], color: bytes) -> None:
        self.points += corners


def _drawn_points(nodes: list[Node]) -> list[Pair]:
    Window.for_pictures()  # a hook may call pyray
    everything = _Ruler()
    for node in nodes:
        if isinstance(node, Node2D) and node.is_visible_in_tree():
            own = _Ruler()
            own.points += [
                corner for quad in node._quads_() for corner in Rect2(*quad.rect).corners()
            ]
            if paints_itself(type(node)) and hasattr(node, "get_rect"):
                own.points += box.corners() if (box := node.get_rect()).has_area() else ()
            node.draw(Canvas(own))
            layer = node._canvas_layer_()
            placed = (
                node.global_transform if layer is None else layer.transform @ node.global_transform
            )
            everything.points += map(placed.xform, own.points)
    surface.flush()
    return everything.points


def _around(points: list[Pair]) -> Rect2 | None:
    if not points:
        return None
    box = Rect2.around(points)
    if not box.size.is_finite():
        raise RaytreeError("something in the scene has no finite position; use --region")
    start, end = (box.position + (1e-6, 1e-6)).floor(), (box.end - (1e-6, 1e-6)).ceil()
    return Rect2(*start, *(end - start).maxf(1))
