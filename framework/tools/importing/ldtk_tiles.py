"""LDtk's tiles and IntGrid values, as tile sets and layers."""

from __future__ import annotations

import json
import re
import string
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from framework.core.color import Color
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.tiles.rows import write_rows
from framework.tools.importing.fields import collision_asked
from framework.tools.importing.job import Item, Job, snake, unusual
from framework.tools.importing.sources import number, whole

Data = dict[str, Any]

_ONE_WAY = re.compile(r"one_?way|jump_?thr|semi_?solid|(^|_)(platform|ledge)s?($|_|\d)")
_OPEN = re.compile(
    r"(^|_)(ladder|rope|vine|climb\w*|water|lava|acid|liquid|spike|hazard|damage|trigger|air|empty"
    r"|none|bg|back_?ground|fg|fore_?ground|deco\w*|shadow|walkable)s?($|_|\d)"
)
_MOST_STACKED = 1000
_SYMBOLS = string.digits[1:] + string.ascii_letters


def collision_of(*names: str | None) -> str:
    """How an IntGrid value collides, by the first of these names that tells."""
    for name in map(snake, filter(None, names)):
        if _ONE_WAY.search(name):
            return "one_way"
        if _OPEN.search(name):
            return "none"
    return "solid"


class IntGrid:
    """The tile set of an IntGrid layer, which every level shares."""

    def __init__(self, job: Job, definition: Data) -> None:
        self._job, name = job, definition["identifier"]
        values = dict(enumerate(definition["intGridValues"], 1))
        values = {whole(value, "value", place, least=1): value for place, value in values.items()}
        self._spaced = max(values, default=0) > len(_SYMBOLS)
        self._names = {0: "."} | {n: str(n) if self._spaced else _SYMBOLS[n - 1] for n in values}
        named = {g["uid"]: g.get("identifier") for g in definition.get("intGridValuesGroups") or ()}
        groups = {n: named.get(value.get("groupUid")) for n, value in values.items()}
        tiles = {
            self._names[n]: unusual(
                collision=collision_of(value.get("identifier"), groups[n], name),
                color=value.get("color"),
                material=value.get("identifier"),
                data=unusual(value=n, group=groups[n]),
            )
            for n, value in values.items()
        }
        size = whole(definition, "gridSize", least=1)
        tile_set = Item("", "TileSet", {"tile_size": [size, size], "tiles": tiles})
        self._reference = job.add(job.resources, f"{name}_values", tile_set)

    def layer(self, data: Data, title: str) -> Data:
        """The properties of a `TileMapLayer` with a layer's values."""
        width, height = whole(data, "__cWid"), whole(data, "__cHei")
        self._job.spend_cells(width, height)
        values = np.array(data.get("intGridCsv") or np.zeros(width * height), np.int64)
        if values.shape != (width * height,):
            raise ValueError(
                f"it has {values.size:,} values, but its size makes {width * height:,}"
            )
        for cell in () if data.get("intGridCsv") else data.get("intGrid") or ():  # before LDtk 0.8
            values[whole(cell, "coordId")] = whole(cell, "v") + 1
        used, cells = np.unique(values, return_inverse=True)
        if set(used.tolist()) - self._names.keys():
            self._job.leave_out("values that the layer does not define are left out", title)
        names = [self._names.get(value, ".") for value in used.tolist()]
        rows = write_rows(cells.reshape(height, width), names, self._spaced) if names else []
        return unusual(tile_set=self._reference, spaced=self._spaced or None, rows=rows)


class Tiles:
    """The tile set for one of LDtk's tilesets on a layer's grid."""

    def __init__(self, job: Job, tileset: Data, grid: int, pivot: Vec2) -> None:
        self._job, self._grid, self._size = job, grid, whole(tileset, "tileGridSize", least=1)
        self._margin, spacing = whole(tileset, "padding", 0), whole(tileset, "spacing", 0)
        self._step = self._size + spacing
        self._path, texture = job.image(job.source.parent, tileset["relPath"])
        self._image = Rect2(0, 0, *texture.get_size())
        self._shift = pivot * (grid - self._size)  # of a tile's top left
        self._stand = self._shift + (0, self._size - grid)
        self._custom = dict(_custom_data(tileset, self._step))
        self._item = Item("", "TileSet")
        self._item.properties = unusual(
            texture=self._path,
            tile_size=[grid, grid],
            region_size=[self._size] * 2 if self._size != grid else None,
            margin=self._margin,
            separation=spacing,
            offset=self._stand,
        )
        self._names: dict[tuple[int, ...], str | None] = {}
        self._reference = job.add(job.resources, tileset["identifier"], self._item)

    def _name(self, u: int, v: int, dx: int, dy: int) -> str | None:
        """The tile from those pixels of the sheet, for when it lies so far off the grid."""
        region = Rect2(u, v, self._size, self._size)
        if not self._image.encloses(region):
            if not (region := region.intersection(self._image)).has_area():
                return None
        (column, odd_u), (row, odd_v) = (divmod(at - self._margin, self._step) for at in (u, v))
        name, listed = f"{column},{row}", self._custom.get((column, row), {})
        if odd_u or odd_v or min(column, row) < 0 or region.size != (self._size, self._size):
            offset = self._stand + (dx, dy + region.height - self._size)
            name = f"px{u},{v}{dx:+}{dy:+}"
            listed = unusual(texture=self._path, region=region, offset=offset) | listed
        elif dx or dy:
            name, listed = f"{name}{dx:+}{dy:+}", {"at": [column, row], "offset": [dx, dy]} | listed
        if listed:
            self._item.properties.setdefault("tiles", {})[name] = listed
        return name

    def layers(self, tiles: list[Data], title: str) -> list[Data]:
        """The properties of as many layers as it takes to stack the tiles in their order."""
        grid, size = self._grid, self._size
        sheets: list[tuple[float, dict[tuple[int, int], str]]] = []
        near: dict[tuple[int, int], list[tuple[int, int, int]]] = {}  # x, y and sheet, by area
        for tile in tiles:
            (x, y), (u, v) = map(int, tile["px"]), map(int, tile["src"])
            column, row = (x + grid // 2) // grid, (y + grid // 2) // grid
            if (key := (u, v, x - column * grid, y - row * grid)) not in self._names:
                self._names[key] = self._name(*key)
            if (name := self._names[key]) is None:
                self._job.leave_out("tiles that lie outside the image are left out", title)
                continue
            areas = {
                ((x + i) // size, (y + j) // size) for i in (0, size - 1) for j in (0, size - 1)
            }
            level = 0
            for area in areas:
                for other_x, other_y, other in near.get(area, ()):
                    if other >= level and abs(other_x - x) < size and abs(other_y - y) < size:
                        level = other + 1
            alpha = number(tile, "a", 1)
            while level < len(sheets) and (
                sheets[level][0] != alpha or (column, row) in sheets[level][1]
            ):
                level += 1
            if level == len(sheets):
                if level == _MOST_STACKED:
                    raise ValueError(f"its tiles are stacked more than {_MOST_STACKED} deep")
                sheets.append((alpha, {}))
            sheets[level][1][column, row] = name + ("", ":h", ":v", ":hv")[tile.get("f", 0) & 3]
            for area in areas:
                near.setdefault(area, []).append((x, y, level))
        return [self._layer(alpha, cells) for alpha, cells in sheets]

    def _layer(self, alpha: float, named: dict[tuple[int, int], str]) -> Data:
        places = np.array(list(named))
        corner = np.minimum(places.min(axis=0), 0)
        width, height = (places.max(axis=0) - corner + 1).tolist()
        self._job.spend_cells(width, height)
        numbers = {name: index for index, name in enumerate(dict.fromkeys([".", *named.values()]))}
        cells = np.zeros((height, width), np.int32)
        cells[tuple((places - corner).T[::-1])] = [numbers[name] for name in named.values()]
        position, tint = Vec2(*corner.tolist()) * self._grid, Color.WHITE.with_alpha(alpha)
        properties = unusual(position=position, modulate=tint, tile_set=self._reference)
        return properties | self._job.rows(cells, list(numbers))


def _custom_data(tileset: Data, step: int) -> Iterator[tuple[tuple[int, int], Data]]:
    """What a tileset says of its tiles, by place. Custom data that is a JSON object is read."""
    found: dict[int, Data] = {}
    for entry in tileset.get("customData") or ():
        data: Data = {"text": entry["data"]}
        with suppress(ValueError):
            data = read if isinstance(read := json.loads(entry["data"]), dict) else data
        if not isinstance(data.get("tags", []), list):
            data["tags"] = [data["tags"]]
        found[entry["tileId"]] = data
    for tag in tileset.get("enumTags") or ():
        for tile in tag["tileIds"]:
            found.setdefault(tile, {}).setdefault("tags", []).append(tag["enumValueId"])
    for tile, data in found.items():
        columns = whole(tileset, "__cWid", 0) or -(-whole(tileset, "pxWid") // step)
        flags = dict.fromkeys(map(str, data.get("tags", ())), True) | data
        material = data.pop("material") if isinstance(data.get("material"), str) else None
        listed = unusual(collision=collision_asked("", flags), material=material, data=data or None)
        yield divmod(tile, columns)[::-1], listed
