"""Tiled's maps and tilesets, as scenes and resources."""

from __future__ import annotations

from bisect import bisect_right
from pathlib import Path
from typing import Any, get_args

import numpy as np

from framework.core.color import Color
from framework.core.properties import choose
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.font import MAX_SIZE
from framework.graphics.tiles.layer import DrawOrder
from framework.graphics.tiles.rows import check_size, write_rows
from framework.graphics.tiles.tile_set import MAX_TILE_SIDE
from framework.tools.importing.fields import collision_asked
from framework.tools.importing.job import Item, Job, Thing, unusual
from framework.tools.importing.sources import blaming, find_file, flag, number, pair, whole
from framework.tools.importing.tiled_fields import Fields
from framework.tools.importing.tiled_tiles import MapTiles, Tileset, geometry_of, split_gid
from framework.tools.importing.tmx import Data, class_of, color_of, gids_of, read_tiled

_BLOCK = 16  # cells; the canvas of an infinite map is made of such squares
_FAR = 1024  # cells; a layer that begins further out than this is moved there instead
_ORDERS = {order.replace("_", "-"): order for order in get_args(DrawOrder)}
_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline", "text")
_ANCHORS = {"left": 0.0, "top": 0.0, "right": 1.0, "bottom": 1.0}


def import_map(job: Job, data: Data) -> None:
    job.main = Map(job, Fields(job), job.source, data, "").reference


def import_tileset(job: Job, data: Data) -> None:
    tileset = Tileset(job, Fields(job), data, job.source)
    cell = Vec2(whole(data, "tilewidth", least=1), whole(data, "tileheight", least=1))
    tiles = MapTiles(job, job.source.stem, cell)
    tiles.add_to_file()
    job.counts["tile"] = sum(bool(tiles.name_of(tileset, each)) for each in {0, *tileset.tiles})


class _Tilesets:
    """The tilesets of a map or a template, by the first number of each."""

    def __init__(self, job: Job, fields: Fields, entries: list[Data], holder: Path) -> None:
        entries = sorted(entries, key=lambda entry: whole(entry, "firstgid", 1))
        self._firsts = [whole(entry, "firstgid", 1) for entry in entries]
        self._tilesets = [Tileset(job, fields, entry, holder) for entry in entries]

    def find(self, gid: int) -> tuple[Tileset, int] | None:
        index = bisect_right(self._firsts, gid) - 1
        return (self._tilesets[index], gid - self._firsts[index]) if index >= 0 else None


class Map:
    def __init__(self, job: Job, fields: Fields, path: Path, data: Data, scope: str) -> None:
        if (orientation := data.get("orientation", "orthogonal")) != "orthogonal":
            raise ValueError(f"the map is {orientation}, and only orthogonal maps can be imported")
        self._job, self._path, self._data, self._scope = job, path, data, scope
        self._cell = Vec2(whole(data, "tilewidth", least=1), whole(data, "tileheight", least=1))
        if max(self._cell) > MAX_TILE_SIDE:
            raise ValueError(f"its grid is over the limit of {MAX_TILE_SIDE:,} pixels a cell")
        self._fields = fields
        self._tilesets = _Tilesets(job, fields, data.get("tilesets", []), path)
        self._templates: dict[str, tuple[Data, _Tilesets, Path]] = {}
        self._animations: dict[object, str] = {}
        self._solids: dict[str, str] = {}
        self._tiles = MapTiles(job, f"{path.stem}_tiles", self._cell)
        self._areas: list[Rect2] = []  # of the tile layers, in cells
        self._offsets = [Vec2.ZERO]
        self.root = Item(path.stem, "MapLevel")
        self.reference = job.add(job.scenes, path.stem, self.root)
        self.root.children = self._layers(data, Vec2.ONE, Vec2.ZERO)
        basis = {"bounds": self._canvas()}
        self.root.thing = Thing("the map", class_of(data) if "class" in data else "", basis=basis)
        self.root.thing.fields = fields.defaults(self.root.thing.kind, "map")
        self.root.thing.fields |= fields.of(data, path.parent, scope)
        if color := color_of(data.get("backgroundcolor")):
            job.leave_out(
                f"the map's background colour is left out; to have it, set "
                f'"background": "{color.to_html()}" in project.json or on the scene\'s root'
            )

    def _canvas(self) -> Rect2:
        """What Tiled draws when it exports the map as an image."""
        cells = Rect2(0, 0, whole(self._data, "width", 0), whole(self._data, "height", 0))
        if flag(self._data, "infinite"):
            if not self._areas:
                return Rect2()
            cells = Rect2.around([end for area in self._areas for end in (area.position, area.end)])
        start, end = cells.position * self._cell, cells.end * self._cell
        box = Rect2.around([corner + offset for corner in (start, end) for offset in self._offsets])
        return Rect2.around([box.position.floor(), box.end.ceil()])

    # Layers

    def _layers(self, parent: Data, factor: Vec2, offset: Vec2) -> list[Item]:
        items = []
        for layer in parent.get("layers", ()):
            with blaming(self._path, f'layer "{layer.get("name", "")}"'):
                items.append(self._layer(layer, factor, offset))
        return items

    def _layer(self, layer: Data, factor: Vec2, offset: Vec2) -> Item:
        name, kind = str(layer.get("name") or "Layer"), layer["type"]
        self._job.counts["layer"] += 1
        position = pair(layer, "offsetx", "offsety")
        if kind == "imagelayer" and "offsetx" not in layer:  # before Tiled 0.15
            position = pair(layer, "x", "y")
        factor *= pair(layer, "parallaxx", "parallaxy", 1)
        offset += position
        thing = Thing(f'layer "{name}"', str(layer.get("class", "")), origin=position)
        thing.fields = self._fields.defaults(thing.kind, "layer")
        thing.fields |= self._fields.of(layer, self._path.parent, self._scope)
        key = f"layer{layer['id']}" if "id" in layer else ""
        item = Item(name, "Node2D", key=key, thing=thing)
        repeat = Vec2.ZERO
        if kind == "group":
            item.children = self._layers(layer, factor, offset)
        elif kind == "tilelayer":
            self._fill_tiles(item, thing, layer)
        elif kind == "objectgroup":
            item.children = self._objects(layer, thing.fields)
        elif kind == "imagelayer":
            repeat = self._fill_image(item, thing, layer)
        else:
            self._job.leave_out(f'what a "{kind}" holds is left out', thing.title)
        if kind != "group":
            self._offsets.append(offset)
        if layer.get("mode", "normal") != "normal":
            self._job.leave_out("its blend mode is left out", thing.title)
        thing.basis = _looks(layer) | thing.basis
        if kind == "group" or (factor == Vec2.ONE and repeat == Vec2.ZERO):
            return item
        origin = pair(self._data, "parallaxoriginx", "parallaxoriginy")
        scrolling = {"scroll_scale": factor, "scroll_origin": origin}
        scrolling |= {"repeat_size": repeat} if any(repeat) else {}
        return Item(name, "Parallax2D", scrolling, [item], key=item.key and f"{item.key}p")

    def _fill_image(self, item: Item, thing: Thing, layer: Data) -> Vec2:
        """Returns how far apart its repeats are."""
        if not layer.get("image"):
            return Vec2.ZERO
        key = color_of(layer.get("transparentcolor"))
        path, texture = self._job.image(self._path.parent, layer["image"], key)
        item.type, thing.basis = "Sprite2D", {"texture": path, "centered": False}
        return texture.get_size() * (int(flag(layer, "repeatx")), int(flag(layer, "repeaty")))

    def _gids(self, layer: Data) -> tuple[Any, Vec2]:
        """A layer's cells, and the column and row of the first."""
        blocks = []
        infinite = "chunks" in layer or flag(self._data, "infinite")
        for block in layer.get("chunks", [layer] if layer.get("data") or not infinite else []):
            width, height = (whole(self._data | block, key) for key in ("width", "height"))
            self._job.spend_cells(width, height)
            gids = gids_of(block, layer, width * height).reshape(height, width)
            x, y = map(int, pair(block, "x", "y") + pair(block, "startx", "starty"))
            columns, rows = (np.flatnonzero(gids.any(axis)).tolist() for axis in (0, 1))
            if rows:
                used = gids[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
                blocks.append((x + columns[0], y + rows[0], used))
        if not blocks:
            return np.zeros((0, 0), np.uint32), Vec2.ZERO
        ends = [end for x, y, g in blocks for end in ((x, y), (x + g.shape[1], y + g.shape[0]))]
        area = Rect2.around(ends)
        start, end = (area.position / _BLOCK).floor(), (area.end / _BLOCK).ceil()
        self._areas.append(Rect2.around([start * _BLOCK, end * _BLOCK]))
        left, top = (0 if 0 <= side <= _FAR else int(side) for side in area.position)
        width, height = int(area.end.x) - left, int(area.end.y) - top
        check_size(width, height)
        cells = np.zeros((height, width), np.uint32)
        for x, y, gids in blocks:
            cells[y - top :, x - left :][: gids.shape[0], : gids.shape[1]] = gids
        return cells, Vec2(left, top)

    def _fill_tiles(self, item: Item, thing: Thing, layer: Data) -> None:
        gids, corner = self._gids(layer)
        filled = gids != 0
        names, cells = ["."], np.zeros(gids.shape, np.int32)
        numbers = []
        for gid in (used := np.unique(gids[filled])).tolist():
            tile, turn = split_gid(gid)
            if name := (found := self._tilesets.find(tile)) and self._tiles.name_of(*found):
                letters = "".join(letter for letter, on in zip("hvd", turn, strict=True) if on)
                names.append(f"{name}:{letters}" if letters else name)
            elif tile:
                self._job.leave_out("tiles that no tileset has are left out", thing.title)
            numbers.append(len(names) - 1 if name else 0)
        cells[filled] = np.array(numbers, np.int32)[used.searchsorted(gids[filled])]
        order = choose(_ORDERS, self._data.get("renderorder") or "right-down")
        item.type, thing.origin = "TileMapLayer", thing.origin + corner * self._cell
        thing.basis = {"tile_set": self._tiles.add_to_file()}
        thing.basis |= {"draw_order": order} if order != "right_down" else {}
        thing.basis |= self._job.rows(cells, names)
        if asked := collision_asked("", thing.fields, consume=True):
            solid = {"tile_set": self._solid_tiles(asked), "visible": False}
            solid["rows"] = write_rows(cells.clip(0, 1), ".#", False)
            item.children.append(Item("Collision", "TileMapLayer", solid))

    def _solid_tiles(self, collision: str) -> str:
        if collision not in self._solids:
            tiles = {"tile_size": self._cell, "tiles": {"#": {"collision": collision}}}
            name, job = f"{self._path.stem}_{collision}", self._job
            self._solids[collision] = job.add(job.resources, name, Item("", "TileSet", tiles))
        return self._solids[collision]

    # Objects

    def _objects(self, layer: Data, layer_fields: Data) -> list[Item]:
        objects = layer.get("objects", [])
        if layer.get("draworder", "topdown") == "topdown":
            objects = sorted(objects, key=lambda each: number(each, "y", 0))
        items = []
        for each in objects:
            with blaming(self._path, f"object {each.get('id', '')}".strip()):
                items.append(self._object(each, layer_fields))
        return items

    def _template(self, written: str) -> tuple[Data, _Tilesets, Path]:
        if written not in self._templates:
            data = read_tiled(path := find_file(self._path.parent, written))
            with blaming(path):
                entries = [data["tileset"]] if "tileset" in data else []
                tilesets = _Tilesets(self._job, self._fields, entries, path)
                self._templates[written] = dict(data["object"]), tilesets, path.parent
        return self._templates[written]

    def _object(self, data: Data, layer_fields: Data) -> Item:
        self._job.counts["object"] += 1
        tilesets, fields = self._tilesets, self._fields.of(data, self._path.parent, self._scope)
        if data.get("template"):
            template, own_tilesets, folder = self._template(data["template"])
            tilesets = tilesets if int(data.get("gid") or 0) else own_tilesets
            fields = self._fields.of(template, folder, self._scope) | fields
            data = _inheriting(data, template)
        name, number_ = str(data.get("name") or ""), str(data.get("id", ""))
        title = f'object "{name}"' if name else f"object {number_}".strip()
        thing = Thing(title, class_of(data), fields, basis=_looks(data), **geometry_of(data))
        thing.named = bool(name)
        if gid := int(data.get("gid") or 0):
            self._dress(thing, data, tilesets, gid)
        elif "text" in data:
            self._word(thing, data["text"])
        elif (
            thing.form == "point" and any(pair(data, "width", "height")) and not flag(data, "point")
        ):
            self._job.leave_out("it has no area, so it is a point and its size is left out", title)
        if thing.kind:
            thing.fields = self._fields.defaults(thing.kind, "object", "tile") | thing.fields
        elif not gid and thing.form not in ("point", "polyline", "text"):
            if asked := collision_asked("", layer_fields | fields):
                collision_asked("", fields, consume=True)
                thing.kind = "StaticBody2D"
                thing.basis |= unusual(one_way=asked == "one_way")
        name = name or f"{thing.kind.rpartition('#')[2].rpartition(':')[2] or 'Object'}{number_}"
        return Item(name, "", key=number_ and f"{self._scope}{number_}", thing=thing)

    def _dress(self, thing: Thing, data: Data, tilesets: _Tilesets, gid: int) -> None:
        """Make a thing the tile object that it is."""
        gid, turn = split_gid(gid)
        found = tilesets.find(gid)
        if found is None or (cut := found[0].cut(found[1])) is None:
            self._job.leave_out("its tile is left out, since no tileset has it", thing.title)
            thing.box = Rect2(0, -thing.box.height, *thing.box.size)
            return
        (tileset, tile), size = found, cut.rect.size
        size = Vec2(thing.box.width or size.x, thing.box.height or size.y)
        if (alignment := tileset.data.get("objectalignment", "unspecified")) == "unspecified":
            alignment = "bottomleft"
        anchor = [
            next((_ANCHORS[side] for side in sides if side in alignment), 0.5)
            for sides in (("left", "right"), ("top", "bottom"))
        ]
        thing.form, thing.box = "box", Rect2(*(-size * tuple(anchor)), *size)
        thing.art = tileset.art(tile, turn, thing.box, self._animations)
        thing.kind = thing.kind or class_of(tileset.tiles.get(tile, {}))
        thing.fields = tileset.fields(tile, self._scope) | thing.fields
        thing.sized = False

    def _word(self, thing: Thing, text: Data) -> None:
        """Make a thing the text object that it is."""
        look = {
            "text": str(text.get("text", "")),
            "size": thing.box.size,
            "font_size": min(whole(text, "pixelsize", 16, least=1), MAX_SIZE),
            "color": color_of(text.get("color", "#000000")),
        }
        if text.get("halign") in ("center", "right"):
            look["horizontal_alignment"] = text["halign"]
        if text.get("valign") in ("center", "bottom"):
            look["vertical_alignment"] = text["valign"]
        if text.get("halign") == "justify":
            self._job.leave_out("its text is aligned left, not justified", thing.title)
        if flag(text, "wrap"):
            look["autowrap_mode"] = "word"
        thing.form, thing.art = "text", Item("Text", "Label", unusual(**look))
        what = "its font and style are left out, so the text is in raytree's own font"
        self._job.leave_out(what, thing.title)


def _inheriting(data: Data, template: Data) -> Data:
    """An object with the rest from its template. An empty name or size counts as not given."""
    unset = [] if data.get("name") else ["name"]
    unset += () if int(data.get("gid") or 0) else ("gid",)
    unset += () if min(pair(data, "width", "height")) > 0 else ("width", "height")
    own = {key: value for key, value in data.items() if key not in unset}
    if any(data.get(shape) for shape in _SHAPES):
        template = {key: value for key, value in template.items() if key not in _SHAPES}
    return template | {"id": ""} | own | {"class": class_of(data) or class_of(template)}


def _looks(data: Data) -> Data:
    tint = color_of(data.get("tintcolor")) or Color.WHITE
    tint = tint.with_alpha(tint.a * min(max(number(data, "opacity", 1), 0), 1))
    return unusual(visible=flag(data, "visible", True), modulate=tint)
