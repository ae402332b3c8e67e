"""Painting on a `TileMapLayer`. The layer picks the edges of terrain itself as it is drawn."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from framework.core.errors import RaytreeError
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.editor import operations
from framework.editor.node_paths import child_path, is_within
from framework.editor.numbers import tidy
from framework.editor.session import Session
from framework.editor.view import Drag, View
from framework.graphics.tiles.layer import Cell, TileMapLayer
from framework.graphics.tiles.rows import write_rows
from framework.scene.editing.slots import items

DEFAULT_TILE_SET = "raytree:themes/ramparts.json#ground"


class TilePainter:
    """The chosen layer and tile, and the strokes."""

    def __init__(self, view: View) -> None:
        self.view, self.session = view, view.session
        self.tile = "#"
        self.box: Rect2 | None = None  # of cells, while a rectangle is dragged out
        self._chosen = ""
        self._layers: tuple[int, list[str]] = -1, []

    def layers(self) -> list[str]:
        session = self.session
        if self._layers[0] != session.revision and (preview := session.preview) is not None:
            nodes = [node for node in preview.blueprints if isinstance(node, TileMapLayer)]
            self._layers = session.revision, sorted(map(preview.path_of, nodes))
        return [p for p in self._layers[1] if not is_within(p, session.locked | session.hidden)]

    @property
    def path(self) -> str | None:
        """The selected layer, or else the one that was last, or else the likeliest ground."""
        layers = self.layers()
        self._chosen = next((p for p in self.session.selection if p in layers), self._chosen)
        if self._chosen in layers:
            return self._chosen
        return max(layers, key=lambda path: _is_solid(self.session.node(path)), default=None)

    def add_layer(self) -> str:
        properties = {"tile_set": DEFAULT_TILE_SET}
        return operations.add(self.session, "TileMapLayer", None, None, properties, "Ground")

    def cell(self, layer: TileMapLayer) -> Cell:
        if not layer.global_transform.determinant():
            raise RaytreeError(f'"{layer.name}" is scaled to nothing')
        return layer.local_to_map(layer.to_local(self.view.pointer))

    def press(self, tool: str, erases: bool) -> Drag | None:
        path = self.path or self.add_layer()
        layer: TileMapLayer = self.session.node(path)
        start = self.cell(layer)
        if tool == "pick":
            self.tile = layer.get_cell(start) or self.tile
            return None
        tile = None if erases or tool == "erase" else self.tile
        if tile and not (layer.tile_set and layer.tile_set.find(tile)):
            raise RaytreeError(f'"{layer.name}" has no tile "{tile}"; choose one under Tiles')
        stroke, last = _Stroke(self.session, path, tile), [start]

        def brush() -> None:
            end = self.cell(layer)
            stroke.paint(_line(last[0], end))
            last[0] = end

        def stretch() -> None:
            self.box = Rect2.around([start, self.cell(layer)]).grow_individual(0, 0, 1, 1)

        def fill_box() -> None:
            if (box := self.box) is not None:
                self.box = None
                stroke.paint_block(np.ones((int(box.height), int(box.width)), bool), box.position)
                stroke.commit()

        if tool == "rectangle":
            return Drag(stretch, fill_box)
        if tool == "fill":
            stroke.paint_block(*_region(layer, start))
            return Drag(lambda: None, stroke.commit)
        return Drag(brush, stroke.commit)


class _Stroke:
    def __init__(self, session: Session, path: str, tile: str | None) -> None:
        self._session, self._path, self._tile = session, path, tile
        self._layer: TileMapLayer = session.node(path)
        self._was_spaced, self._has_painted = self._layer.spaced, False

    def _touch(self) -> None:
        assert self._session.preview is not None
        self._session.preview.touch(self._layer)
        self._has_painted = True

    def paint(self, cells: Iterator[Cell]) -> None:
        for cell in cells:
            if self._layer.get_cell(cell) != self._tile:
                self._touch()
                self._layer.set_cell(cell, self._tile)

    def paint_block(self, mask: Any, at: Vec2) -> None:
        layer = self._layer
        old, new = _cells_of(layer, Rect2(*at, *mask.shape[::-1])), layer._index_of_(self._tile)
        if (changed := mask & (old != new)).any():
            self._touch()
            rows, columns = changed.nonzero()
            part = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
            corner = at + (int(columns.min()), int(rows.min()))
            layer.set_cells(np.where(mask, new, old)[part], list(layer._symbols_), corner)

    def commit(self) -> None:
        """A file's rows start at the layer's position, so painting above or left of it moves it."""
        if not self._has_painted:
            return
        session, layer = self._session, self._layer
        left, top, right, bottom = layer._span_
        cells = _cells_of(layer, Rect2(left, top, right - left, bottom - top))
        rows = write_rows(cells, layer._symbols_, layer.spaced)
        own: dict[str, Any] = {"spaced": True} if layer.spaced != self._was_spaced else {}
        changes = {self._path: own}
        if left or top:
            shift = layer._tile_size_() * (left, top)
            own["position"] = tidy(layer.transform.xform(shift))
            for name in session.spot(self._path).children:
                path = child_path(self._path, name)
                if (position := session.value(path, "position")) is not None:
                    changes[path] = {"position": tidy(position - shift)}
        elif not own and (setting := session.spot(self._path).setting("rows")):
            for index, old in enumerate(items(setting[1]["rows"])[: len(rows)]):
                if _names_in(str(old), layer.spaced) == _names_in(rows[index], layer.spaced):
                    rows[index] = old  # as its author spelt it
        own["rows"] = rows
        session.set_values(changes, f"{'Paint' if self._tile else 'Erase'} {layer.name}")


def _is_solid(layer: TileMapLayer) -> bool:
    tiles = layer.tile_set
    return bool(layer.collision_enabled and tiles and any(map(tiles._shapes_of_, layer._symbols_)))


def _names_in(row: str, spaced: bool) -> str:
    return (" ".join(row.split()) if spaced else row.replace(" ", ".")).rstrip(". ")


def _cells_of(layer: TileMapLayer, box: Rect2) -> Any:
    """A copy of some of a layer's cells, which are empty where it has none."""
    block = np.zeros((int(box.height), int(box.width)), np.uint16)
    stored = Rect2(*layer._corner_, *layer._cells_.shape[::-1])
    if (shared := box.intersection(stored)).has_area():

        def part(within: Rect2) -> tuple[slice, slice]:
            x, y = map(int, shared.position - within.position)
            return slice(y, y + int(shared.height)), slice(x, x + int(shared.width))

        block[part(box)] = layer._cells_[part(stored)]
    return block


def _line(start: Cell, end: Cell) -> Iterator[Cell]:
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
    for step in range(steps + 1):
        x, y = Vec2(*start).lerp(end, step / steps)
        yield round(x), round(y)


def _region(layer: TileMapLayer, start: Cell) -> tuple[Any, Vec2]:
    """The joined cells that are like this one, as far as the layer's tiles reach."""
    box = layer.get_used_rect()
    if not box.has_point(start):
        raise RaytreeError("a fill stays within the painted area; use the rectangle out here")
    cells, (x, y) = _cells_of(layer, box), map(int, start - box.position)
    alike = np.pad(cells == cells[y, x], 1)  # so that no run goes on into the next row
    free, width = bytearray(alike), alike.shape[1]
    seeds = [(y + 1) * width + x + 1]
    for seed in seeds:  # which grows by the runs above and below each run
        if free[seed]:
            left, right = free.rfind(0, 0, seed) + 1, free.find(0, seed)
            free[left:right] = bytes(right - left)
            for shift in (-width, width):
                at, end = left + shift, right + shift
                while (at := free.find(1, at, end)) >= 0:
                    seeds.append(at)
                    at = free.find(0, at)
    reached = alike & ~np.frombuffer(free, bool).reshape(alike.shape)
    return reached[1:-1, 1:-1], box.position
