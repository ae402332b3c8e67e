"""`Looks`: a layer's tiles as tables, from which the vertices of any block of cells follow."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.quads import TEXEL_INSET
from framework.graphics.tiles import terrain
from framework.graphics.tiles.tile import Tile
from framework.graphics.tiles.tile_set import Picture, TileSet, split_turn

_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)], np.float32)


class _Choices(NamedTuple):
    """For a tile with variants or terrain: by case, its first look and how many follow."""

    first: Any
    count: Any
    joins: frozenset[str] | None  # None if its neighbours do not matter


class _Tables(NamedTuple):
    first: Any  # each name's first look
    # And for each look:
    timing: Any
    vertices: Any
    opaque: Any


class Looks:
    """A look is a picture in a cell. The frames of an animated one follow it. Look 0 is nothing."""

    def __init__(self, tile_set: TileSet) -> None:
        self.tile_set = tile_set
        self.reach = 0  # how many cells away a neighbour can change a look
        self.bounds = Rect2(0, 0, *tile_set.tile_size)  # of every look, from its cell's top left
        self.overhangs = False  # whether any look reaches beyond its cell
        self._names = ["."]
        self._first = [0]  # by name
        self._boxes: dict[int, Rect2] = {}  # by name, where it does not just fill its cell
        self._choices: dict[int, _Choices] = {}
        self._pictures: list[Picture | None] = [None]
        self._timing = [0]  # by look, an index into `_timings`; 0 stands still
        self._timings: dict[tuple[float, ...], int] = {(): 0}  # when each frame ends
        self._ends: list[tuple[float, ...]] = [()]
        self._opaque: list[bool] = []  # by look
        self._tables: _Tables | None = None

    def catch_up(self, names: Sequence[str]) -> None:
        """Learn the names that a layer has gained."""
        for name in names[len(self._names) :]:
            self._tables = None
            self._first.append(len(self._pictures))
            if block := self.tile_set._block_(name):
                self._add([block], ())
            elif (tile := self.tile_set.find(name)) is None:
                self._first[-1] = 0
            elif tile.variants or tile.is_terrain():
                self._choices[len(self._names)] = self._choices_of(name, tile)
            else:
                frames = self._named(tile.frames, tile) or [self.tile_set._picture_(tile)]
                self._add(frames, _ends_of(tile))
            self._names.append(name)

    def _named(self, names: Sequence[str], tile: Tile) -> list[Picture | None]:
        """The pictures of other tiles, shifted and turned as this one is."""
        found = (
            self.tile_set._picture_(each) if each else None
            for each in map(self.tile_set.find, names)
        )
        return [each and _laid_as(each, tile) for each in found]

    def _add(self, frames: Sequence[Picture | None], ends: tuple[float, ...]) -> None:
        if ends not in self._timings:
            self._timings[ends] = len(self._ends)
            self._ends.append(ends)
        self._pictures += frames
        self._timing += [self._timings[ends]] * len(frames)
        for frame in frames:
            if frame and not self._fills_its_cell(frame):
                index, box = len(self._names), self.tile_set._box_(*frame[3:])
                self._boxes[index] = self._boxes.get(index, box).merge(box)
                self.bounds = self.bounds.merge(box)
                self.overhangs = self.bounds.size != self.tile_set.tile_size

    def _fills_its_cell(self, picture: Picture) -> bool:
        upright = not (picture.turn.d or any(picture.offset))
        return upright and picture.size == self.tile_set.tile_size

    def _choices_of(self, name: str, tile: Tile) -> _Choices:
        own = self.tile_set._picture_(tile)
        bases = [own, *self._named(tile.variants, tile)]
        faces = {terrain.face_case(face): names for face, names in tile.faces.items()}
        places = tile.terrain and terrain.layout_places(tile.terrain)
        # A frame moves every one of the pictures as far as it lies from the tile's own.
        frames = [frame for frame in self._named(tile.frames, tile) if frame]
        moves = [frame.region.position - own.region.position for frame in frames if own]
        ends = _ends_of(tile) if len(moves) == len(tile.frames) else ()
        added: dict[object, tuple[int, int]] = {}
        by_case = []
        for case in range(terrain.CASES if tile.is_terrain() else 1):
            face = _face_for(case, faces, len(places or ()) > 16)
            mask = terrain.without_loose_corners(min(case, terrain.SURROUNDED))
            place = terrain.place_for(mask, places) if places else (0, 0)
            key = place if face is None else face
            if key not in added:
                if isinstance(key, int):
                    pictures = self._named(faces[key], tile)
                else:
                    pictures = [base and base.moved(base.step * key) for base in bases]
                added[key] = len(self._pictures), len(pictures)
                for each in pictures:
                    self._add([each and each.moved(by) for by in moves] if ends else [each], ends)
            by_case.append(added[key])
        first, count = np.array(by_case).T
        if not tile.is_terrain():
            return _Choices(first, count, None)
        self.reach = max(self.reach, 1, *(case - terrain.SURROUNDED + 1 for case in faces))
        return _Choices(
            first, count, frozenset(split_turn(each)[0] for each in (name, *tile.joins))
        )

    def _made(self) -> _Tables:
        if self._tables is None:
            corners, nothing = self.tile_set._sheet_.corners, (0,) * 13
            figures = [
                (*self.tile_set._box_(*p[3:]), *p.region, *corners[p.image], *p.turn)
                if p
                else nothing
                for p in self._pictures
            ]
            box, region, corner, mirrored, swapped = np.split(
                np.array(figures, np.float32)[:, None], (4, 8, 10, 12), axis=2
            )
            across = np.where(mirrored, 1 - _CORNERS, _CORNERS)
            across = np.where(swapped, across[..., ::-1], across)
            texels = region[..., :2] + TEXEL_INSET + (region[..., 2:] - 2 * TEXEL_INSET) * across
            vertices = np.concatenate((box[..., :2] + box[..., 2:] * _CORNERS, corner + texels), 2)
            self._opaque += map(_is_opaque, self._pictures[len(self._opaque) :])
            first, timing = np.array(self._first), np.array(self._timing)
            self._tables = _Tables(first, timing, vertices, np.array(self._opaque))
        return self._tables

    def boxes(self) -> Any:
        """For each name, the left, top, right and bottom of all of its looks."""
        boxes = np.tile((0.0, 0.0, *self.tile_set.tile_size), (len(self._names), 1))
        for index, box in self._boxes.items():
            boxes[index] = *box.position, *box.end
        return boxes

    def of_cells(self, around: Any, column: int, row: int, seed: int) -> Any:
        """The looks of a block that starts at a cell. `around` has `reach` more on every side."""
        reach, (first, timing, _, _) = self.reach, self._made()
        cells = around[reach : len(around) - reach, reach : around.shape[1] - reach]
        looks = first[cells]
        present = np.bincount(around.ravel()).nonzero()[0].tolist() if self._choices else []
        for index in self._choices.keys() & present:
            choices, (rows, columns), cases = self._choices[index], (cells == index).nonzero(), 0
            if choices.joins is not None:
                joins = np.zeros(len(self._names), bool)
                joins[present] = [split_turn(self._names[i])[0] in choices.joins for i in present]
                cases = terrain.cases_of(joins.take(around), reach)[rows, columns]
            pick = terrain.scatter(columns + column, rows + row, seed) % choices.count[cases]
            frame_count = len(self._ends[timing[choices.first[0]]]) or 1
            looks[rows, columns] = choices.first[cases] + pick * frame_count
        return looks

    def timings_of(self, looks: Any) -> list[int]:
        if len(self._ends) == 1:
            return []
        return sorted(set(self._made().timing[looks].tolist()) - {0})

    def frame(self, timing: int, time: float) -> int:
        ends = self._ends[timing]
        return bisect_right(ends, (time + 1e-7) % ends[-1])

    def vertices(self, looks: Any, frames: dict[int, int]) -> tuple[Any, bool]:
        """Six for each look, and whether all the looks are opaque.

        A vertex is x and y from its cell's top left, and the texel on the sheet.
        """
        _, timing, vertices, opaque = self._made()
        if frames:
            steps = np.zeros(len(self._ends), np.intp)
            steps[list(frames)] = list(frames.values())
            looks = looks + steps[timing[looks]]
        return vertices.take(looks, axis=0), bool(opaque.take(looks).all())


def _is_opaque(picture: Picture | None) -> bool:
    if picture is None:
        return True  # it has no pixels at all
    if picture.image.color_key is not None or not picture.fits():
        return False
    (left, top), (right, bottom) = picture.region.position.floor(), picture.region.end.ceil()
    alpha = picture.image.texture.pixels[int(top) : int(bottom), int(left) : int(right), 3]
    return bool(alpha.min() == 255)


def _laid_as(picture: Picture, tile: Tile) -> Picture:
    """An offset of the tile's own is for its whole sheet, which a single image is not part of."""
    offset = picture.offset + (Vec2.ZERO if tile.texture else tile.offset)
    return picture._replace(turn=picture.turn.then(tile._turn_()), offset=offset)


def _ends_of(tile: Tile) -> tuple[float, ...]:
    return tuple(accumulate((tile.durations * len(tile.frames))[: len(tile.frames)]))


def _face_for(case: int, faces: dict[int, list[str]], has_corners: bool) -> int | None:
    """Which of a tile's `faces` serves a case, if any does."""
    mask = min(case, terrain.SURROUNDED)
    candidates = list(range(case, mask - 1, -1))
    if (mask & terrain.SIDES) == terrain.SIDES:
        candidates += [-1] if mask == terrain.SURROUNDED or not has_corners else []
    elif not has_corners:
        candidates.append(terrain.without_loose_corners(mask | ~terrain.SIDES & terrain.SURROUNDED))
    return next((each for each in candidates if each in faces), None)
