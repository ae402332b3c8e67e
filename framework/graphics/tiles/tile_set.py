"""`TileSet`: what the names in a tile layer's `rows` stand for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from framework.core.color import Color
from framework.core.errors import suggest
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.texture import MAX_SIDE, Texture2D
from framework.graphics.tiles.sheet import Image, Sheet, TileSheet, shelve
from framework.graphics.tiles.terrain import layout_places
from framework.graphics.tiles.tile import Tile, Turn
from framework.physics.grid import TileShape
from framework.physics.shape import Shape

MAX_TILE_SIDE = 1024

_PLAIN = {"solid": Color("#6b7694"), "one_way": Color("#b08850"), "none": Color("#3b4260")}
_PLACE = re.compile(r"(?:(.+)/)?([0-9]{1,5}),([0-9]{1,5})")
_TURNED = re.compile(r"(.+):([hvd]{1,3})")


class Picture(NamedTuple):
    """A part of an image, and how it is laid in a cell."""

    image: Image
    region: Rect2
    step: Vec2  # to the next tiles on its sheet
    size: Vec2  # as it is drawn, before any turn
    offset: Vec2
    turn: Turn

    def moved(self, by: Vec2) -> Picture:
        return self._replace(region=Rect2(*(self.region.position + by), *self.region.size))

    def fits(self) -> bool:
        whole = Rect2(0, 0, *self.image.texture.get_size())
        return self.region.has_area() and whole.encloses(self.region)


def split_turn(name: str) -> tuple[str, Turn]:
    """`"#:hv"` is the tile `"#"`, flipped both ways."""
    if found := _TURNED.fullmatch(name):
        return found[1], Turn(*(letter in found[2] for letter in "hvd"))
    return name, Turn()


class TileSet(TileSheet):
    """Tiles by the name that stands for each. Without any texture they are plain blocks.

    A layer reads its tile set once, so to change one, assign a new one.
    """

    tile_size: Vec2 = watched(Vec2(16.0, 16.0))  # of a cell
    sheets: dict[str, TileSheet] = watched({})  # more images, besides its own texture
    tiles: dict[str, Tile] = watched({})  # a place such as "3,1" is a tile without being listed

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if self.tile_size != self.tile_size.floor().clampf(1, MAX_TILE_SIDE):
            yield f"tile_size is in whole pixels, from 1 to {MAX_TILE_SIDE}"
            return
        for name, sheet in self.sheets.items():
            if sheet.texture is None or name.split() != [name]:
                yield f'sheets["{name}"] needs a "texture", and a name without spaces'
        if shelve(self._images)[2] > MAX_SIDE:
            yield f"tiles: their images do not fit in {MAX_SIDE:,} pixels a side; use two tile sets"
        for name in self.tiles:
            yield from (f'tiles["{name}"] {problem}' for problem in self._misfits(name))

    def _misfits(self, name: str) -> Iterator[str]:
        if name == "." or name.split() != [name]:
            yield 'needs a name without spaces, other than "."'
        tile = self._listed[name]
        if tile.sheet and tile.sheet not in self.sheets:
            yield f'names no sheet "{tile.sheet}"{suggest(tile.sheet, self.sheets)}'
            return
        if tile.at is not None and self._images and self._sheet_of(tile).texture is None:
            yield 'has an "at", but the tile set has no "texture"; name a "sheet"'
        if polygon := tile.collision.polygon:
            if not Rect2(0, 0, *self._size_of(tile)).encloses(polygon.get_rect()):
                yield "has a collision polygon that leaves the tile; [0, 0] is its top left"
        if not self._images:
            return
        pictured = [
            *tile.frames,
            *tile.variants,
            *(n for each in tile.faces.values() for n in each),
        ]
        for other in (*pictured, *tile.joins):
            if self.find(other) is None:
                yield f'names "{other}", which the tile set lacks{self._hint_for_(other)}'
                return
        if tile.terrain and tile.at is None:
            yield 'needs an "at", for the top left tile of its terrain'
        places = layout_places(tile.terrain).values() if tile.terrain else [(0, 0)]
        across, down = map(max, zip(*places, strict=True))
        for each in (tile, *map(self.find, (*tile.variants, *tile.frames))):
            if each and (picture := self._picture_(each)):
                size = f"{picture.image.texture.width} x {picture.image.texture.height}"
                if not picture.fits():
                    cause = "" if each.texture else '; "at" counts tiles, not pixels'
                    yield f"is outside the {size} texture{cause}"
                elif not picture.moved(picture.step * (across, down)).fits():
                    yield f"needs {across + 1} x {down + 1} tiles, which leave the {size} texture"

    # Names

    def find(self, name: str) -> Tile | None:
        """The tile that a listed name, a place or a flipped form of either stands for."""
        if name not in self._found:
            base, turn = split_turn(name)
            if base != name and (tile := self.find(base)):
                tile = tile.duplicate()
                tile.flip_h, tile.flip_v, tile.transpose = tile._turn_().then(turn)
            elif (
                not (picture := self._picture_(tile := _placed(Tile(), name))) or not picture.fits()
            ):
                return None
            self._found[name] = tile
        return self._found[name]

    def _hint_for_(self, name: str) -> str:
        """The end of a message about a name that stands for no tile."""
        if not (place := _PLACE.fullmatch(split_turn(name)[0])):
            return suggest(name, self.tiles, 40)
        if place[1] and place[1] not in self.sheets:
            return f'; it has no sheet "{place[1]}"{suggest(place[1], self.sheets)}'
        return "; that place is outside the sheet, and counts tiles from 0,0"

    @cached_property
    def _listed(self) -> dict[str, Tile]:
        return {name: _placed(tile, name) for name, tile in self.tiles.items()}

    @cached_property
    def _found(self) -> dict[str, Tile]:
        return dict(self._listed)

    @cached_property
    def _is_animated_(self) -> bool:
        return any(tile.frames for tile in self.tiles.values())

    # Pictures

    def _sheet_of(self, tile: Tile) -> TileSheet:
        return self.sheets.get(tile.sheet, _NO_SHEET) if tile.sheet else self

    @cached_property
    def _images(self) -> list[Image]:
        sheets = self, *self.sheets.values()
        images = [Image(sheet.texture, sheet.color_key) for sheet in sheets if sheet.texture]
        images += [Image(tile.texture) for tile in self.tiles.values() if tile.texture]
        return list(dict.fromkeys(images))

    def _picture_(self, tile: Tile) -> Picture | None:
        """A tile's own picture, leaving aside frames, variants and terrain."""
        if tile.texture is not None:
            region = tile.region or Rect2(0, 0, *tile.texture.get_size())
            size = tile.draw_size or region.size
            return Picture(Image(tile.texture), region, size, size, tile.offset, tile._turn_())
        if (sheet := self._sheet_of(tile)).texture is None or tile.at is None:
            return None
        size = sheet.region_size or self.tile_size
        step = size + (sheet.separation,) * 2
        region = Rect2(*(tile.at * step + (sheet.margin,) * 2), *size)
        image, drawn = Image(sheet.texture, sheet.color_key), tile.draw_size or sheet.draw_size
        return Picture(
            image, region, step, drawn or size, sheet.offset + tile.offset, tile._turn_()
        )

    def _block_(self, name: str) -> Picture | None:
        """What stands in for a tile's picture in a set without textures."""
        image = self._blocks.get(name) or self._blocks.get(split_turn(name)[0])
        if image is None or (tile := self.find(name)) is None:
            return None
        size = self.tile_size
        return Picture(image, Rect2(0, 0, *size), size, size, tile.offset, tile._turn_())

    @cached_property
    def _blocks(self) -> dict[str, Image]:
        if self._images:
            return {}
        from framework.graphics.blocks import block_pixels

        width, height = map(int, self.tile_size)
        blocks = {}
        for name, tile in self.tiles.items():
            color = tile.color or _PLAIN["one_way" if tile.is_one_way() else tile.collision.kind]
            outlines = [part.shape.outline() for part in tile._parts_(self.tile_size)]
            if tile.collision.polygon is None and not tile.collision.shapes:
                depth = max(height // 4, 1) if tile.is_one_way() else height
                outlines = [Rect2(0, 0, width, depth).corners()]
            pixels = block_pixels(outlines[0], width, height, color)
            for outline in outlines[1:]:
                pixels = pixels.clip(block_pixels(outline, width, height, color))
            blocks[name] = Image(Texture2D(pixels))
        return blocks

    @cached_property
    def _sheet_(self) -> Sheet:
        return Sheet.of(self._images or list(self._blocks.values()))

    def _box_(self, size: Vec2, offset: Vec2, turn: Turn) -> Rect2:
        """Where a tile lies, from its cell's top left. A big one stands on the bottom left."""
        width, height = turn.size(size)
        return Rect2(offset.x, offset.y + self.tile_size.y - height, width, height)

    # Collision

    def _size_of(self, tile: Tile) -> Vec2:
        return picture.size if (picture := self._picture_(tile)) else self.tile_size

    def _shapes_of_(self, name: str) -> list[TileShape]:
        """A tile's collision, from its cell's top left."""
        if name not in self._shapes:
            self._shapes[name] = []
            if (tile := self.find(name)) and tile.collision.kind != "none":
                picture, turn = self._picture_(tile), tile._turn_()
                size, offset = self._size_of(tile), (picture or tile).offset
                corner = self._box_(size, offset, turn).position
                self._shapes[name] = [
                    TileShape(
                        Shape.polygon(corner + turn.point(p, size) for p in shape.points), way
                    )
                    for shape, way in tile._parts_(size)
                ]
        return self._shapes[name]

    @cached_property
    def _shapes(self) -> dict[str, list[TileShape]]:
        return {}


_NO_SHEET = TileSheet()


def _placed(tile: Tile, name: str) -> Tile:
    """A tile that is named by a place has its picture there."""
    if tile.at is None and tile.texture is None and (place := _PLACE.fullmatch(name)):
        tile = tile.duplicate()
        tile.sheet, tile.at = place[1] or tile.sheet, Vec2(float(place[2]), float(place[3]))
    return tile
