"""Tiled's tilesets, as one `TileSet` for a map's layers and as pictures for its objects."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.tiles.tile import Turn
from framework.physics.shape import Shape
from framework.tools.importing.fields import as_data, collision_asked
from framework.tools.importing.job import Item, Job, Naming, sprite_frames, timing, unusual
from framework.tools.importing.outlines import outline_of
from framework.tools.importing.sources import blaming, find_file, flag, number, pair, whole
from framework.tools.importing.tiled_fields import Fields
from framework.tools.importing.tmx import Data, class_of, color_of, read_tiled

_SNAP = 1.0  # a shape that is this few pixels over a tile's edge was meant to end there


def split_gid(gid: int) -> tuple[int, Turn]:
    return gid & 0x0FFFFFFF, Turn(*(bool(gid >> bit & 1) for bit in (31, 30, 29)))


def geometry_of(data: Data) -> Data:
    """The form and place of an object, as the fields of a `Thing`."""
    box = Rect2(0, 0, number(data, "width", 0), number(data, "height", 0)).abs()
    form, points = "box" if box.has_area() and not flag(data, "point") else "point", []
    for each in ("polygon", "polyline"):
        if each in data:
            form, points = each, [Vec2(number(p, "x"), number(p, "y")) for p in data[each]]
    if form == "box" and (flag(data, "ellipse") or flag(data, "capsule")):
        form = "ellipse" if flag(data, "ellipse") else "capsule"
    return {
        "form": form,
        "origin": pair(data, "x", "y"),
        "rotation": math.radians(number(data, "rotation", 0)),
        "box": Rect2.around(points) if points else Rect2() if form == "point" else box,
        "points": points,
    }


class Cut(NamedTuple):
    """A tile's part of an image."""

    path: str
    rect: Rect2
    is_whole: bool


class Tileset:
    """One of Tiled's. Its file and images are read when a tile is first used."""

    def __init__(self, job: Job, fields: Fields, entry: Data, holder: Path) -> None:
        self.job, self._fields, self._entry, self._holder = job, fields, entry, holder

    @cached_property
    def path(self) -> Path:
        source = self._entry.get("source")
        return find_file(self._holder.parent, source) if source else self._holder

    @cached_property
    def data(self) -> Data:
        data = read_tiled(self.path) if self._entry.get("source") else self._entry
        with blaming(self.path, "tileset"):
            whole(data, "tilewidth")
        title = f'tileset "{data.get("name")}"'
        if data.get("properties") or data.get("class"):
            self.job.leave_out("its own class and properties are left out", title)
        if any(map(data.get, ("wangsets", "terraintypes", "terrains"))):
            self.job.leave_out("its terrain sets are left out; painted tiles are kept", title)
        return data

    @cached_property
    def name(self) -> str:
        return word(str(self.data.get("name") or self.path.stem))

    @cached_property
    def tiles(self) -> dict[int, Data]:
        listed = self.data.get("tiles") or []
        if isinstance(listed, list) and "tileproperties" not in self.data:
            return {whole(tile, "id"): tile for tile in listed}
        tiles = {int(key): dict(tile) for key, tile in dict(listed).items()}  # before Tiled 1.2
        for key, properties in self.data.get("tileproperties", {}).items():
            types = self.data.get("tilepropertytypes", {}).get(key, {})
            tiles.setdefault(int(key), {}).update(properties=properties, propertytypes=types)
        return tiles

    @cached_property
    def offset(self) -> Vec2:
        return pair(self.data.get("tileoffset", {}), "x", "y")

    @cached_property
    def _grid(self) -> tuple[Vec2, int, int, int]:
        """The size of a tile, the margin, the spacing and the columns that its numbers assume."""
        data = self.data
        size = Vec2(whole(data, "tilewidth", least=1), whole(data, "tileheight", least=1))
        margin, spacing = whole(data, "margin", 0), whole(data, "spacing", 0)
        width = (
            whole(data, "imagewidth", 0) or self.job.image(self.path.parent, data["image"])[1].width
        )
        fitting = int((width - margin + spacing) // (size.x + spacing))
        return size, margin, spacing, max(whole(data, "columns", 0) or fitting, 1)

    def sheet(self, cell: Vec2) -> Data:
        """The properties of its `TileSheet`."""
        size, margin, spacing, _ = self._grid
        drawn, shift = self.filling(size, self.room(size, cell))
        return unusual(
            texture=self.job.image(self.path.parent, self.data["image"])[0],
            region_size=size if size != cell else None,
            margin=margin,
            separation=spacing,
            offset=shift,
            draw_size=drawn if drawn != size else None,
            color_key=color_of(self.data.get("transparentcolor")),
        )

    def place(self, tile: int) -> tuple[int, int]:
        return divmod(tile, self._grid[3])[::-1]

    def cut(self, tile: int, keyed: bool = False) -> Cut | None:
        """None if there is no such tile. With `keyed`, the colour key is already applied."""
        owner = self.data if self.data.get("image") else self.tiles.get(tile, {})
        if not owner.get("image"):
            return None
        with blaming(self.path, f'tileset "{self.name}"'):
            key = (
                color_of(owner.get("transparentcolor")) if keyed or owner is not self.data else None
            )
            path, texture = self.job.image(self.path.parent, owner["image"], key)
            image = Rect2(0, 0, *texture.get_size())
            if owner is self.data:
                size, margin, spacing, _ = self._grid
                rect = Rect2(
                    *((size + (spacing, spacing)) * self.place(tile) + (margin, margin)), *size
                )
            else:
                keys = zip(("x", "y", "width", "height"), image, strict=True)
                rect = Rect2(*(number(owner, *each) for each in keys)).intersection(image)
        return Cut(path, rect, rect == image) if rect.has_area() and image.encloses(rect) else None

    def room(self, size: Vec2, cell: Vec2) -> Vec2:
        """The box that a layer fills with a tile."""
        return cell if self.data.get("tilerendersize") == "grid" else size

    def filling(self, size: Vec2, room: Vec2) -> tuple[Vec2, Vec2]:
        """The size at which a picture is drawn in a box, and its offset."""
        kept = self.data.get("fillmode") == "preserve-aspect-fit"
        drawn = size * min(room / size) if kept else room
        return drawn, self.offset * drawn / size + (room - drawn) * (0.5, -0.5)

    def frames(self, tile: int) -> list[tuple[int, float]]:
        """Each frame's tile and milliseconds. Tiled stays on a frame that has no duration."""
        listed = self.tiles.get(tile, {}).get("animation") or ()
        frames = [(whole(each, "tileid"), number(each, "duration", 0)) for each in listed]
        frames = [(frame, span if span > 0 else 1e9) for frame, span in frames]
        if not all(self.cut(frame) for frame, _ in frames):
            what = "its animation is left out, since it has a frame that the tileset lacks"
            self.job.leave_out(what, f'tile {tile} of "{self.name}"')
            return []
        return frames

    def fields(self, tile: int, scope: str = "") -> Data:
        return self._fields.of(self.tiles.get(tile, {}), self.path.parent, scope)

    def all_fields(self, tile: int) -> Data:
        """With the defaults of its class."""
        return self._fields.defaults(class_of(self.tiles.get(tile, {})), "tile") | self.fields(tile)

    def shapes(self, tile: int, size: Vec2) -> Iterator[tuple[list[Vec2], bool]]:
        """The outline of each of a tile's collision shapes, and whether it is one-way."""
        data = self.tiles.get(tile, {})
        asked = collision_asked(class_of(data), self.all_fields(tile))
        objects = (data.get("objectgroup") or {}).get("objects", ())
        if asked and not objects:
            yield Rect2(0, 0, *size).corners(), asked == "one_way"
        title = f'tile {tile} of "{self.name}"'
        for each in objects:
            if each.get("template"):
                self.job.leave_out("a collision shape from a template is left out", title)
                continue
            where = geometry_of(each)
            outline = outline_of(where["form"], where["box"], where["points"])
            corners = [
                Vec2(*map(_snapped, where["origin"] + point.rotated(where["rotation"]), size))
                for point in outline
            ]
            kind = class_of(each)
            fields = self._fields.defaults(kind, "object") | self._fields.of(each, self.path.parent)
            own = collision_asked(kind, fields)
            if not own and (kind or fields):
                what = "every shape drawn on it collides; their classes and properties are left out"
                self.job.leave_out(what, title)
            with suppress(ValueError):
                Shape.polygon(corners)
                yield corners, "one_way" in (asked, own)
                continue
            what = "a collision shape that is a point, a line or a crossed polygon is left out"
            self.job.leave_out(what, title)

    def art(self, tile: int, turn: Turn, box: Rect2, made: dict[object, str]) -> Item | None:
        """A tile as a sprite that fills a box. `made` has the animations that exist already."""
        if (cut := self.cut(tile, keyed=True)) is None:
            return None
        item = Item("Sprite", "Sprite2D")
        look = unusual(texture=cut.path, region_rect=None if cut.is_whole else cut.rect)
        size = cut.rect.size
        if frames := self.frames(tile):
            cuts = [each for frame, _ in frames if (each := self.cut(frame, keyed=True))]
            size = Rect2.around([(0, 0), *(each.rect.size for each in cuts)]).size
            if any(each.rect.size != size for each in cuts):
                what = "on objects, its frames keep their sizes, where Tiled stretches them alike"
                self.job.leave_out(what, f'tile {tile} of "{self.name}"')
            if (self, tile) not in made:
                regions = [{"texture": each.path, "rect": each.rect} for each in cuts]
                played = {"frames": list(range(len(cuts))), **timing([ms for _, ms in frames])}
                resource = sprite_frames(regions, size, animations={"default": played})
                made[self, tile] = self.job.add(self.job.resources, f"{self.name}_{tile}", resource)
            item.type = "AnimatedSprite2D"
            look = {"sprite_frames": made[self, tile], "autoplay": "default"}
        drawn, shift = self.filling(size, box.size)
        corner = box.position + shift + (0, box.height - turn.size(drawn).y)
        # Swapping x and y is a quarter turn of the upside-down picture.
        flips = Turn(turn.v, not turn.h) if turn.d else turn
        item.properties = unusual(
            position=corner + (drawn.y * turn.d, 0),
            rotation=math.pi / 2 * turn.d,
            scale=drawn / size,
            **look,
            centered=False,
            flip_h=flips.h,
            flip_v=flips.v,
        )
        for corners, one_way in self.shapes(tile, size):
            shape = {"polygon": [flips.point(point, size) for point in corners]}
            item.children.append(
                Item("Body", "StaticBody2D", unusual(shape=shape, one_way=one_way))
            )
        return item


def _snapped(value: float, side: float) -> float:
    return round(min(max(value, 0), side) if -_SNAP < value < side + _SNAP else value, 4)


def word(name: str) -> str:
    """A name that can stand in a spaced row."""
    return re.sub(r"[\s/:,.#]+", "_", name.strip()) or "tile"


class MapTiles:
    """The `TileSet` that a map's layers share. It gets the tiles that they use."""

    def __init__(self, job: Job, name: str, cell: Vec2) -> None:
        self._job, self._name, self._cell = job, name, cell
        self._item = Item("", "TileSet")
        self._prefixes: dict[Tileset, str] = {}
        self._names: dict[tuple[Tileset, int], str | None] = {}
        self._words, self._reference = Naming(), ""
        self._item.properties["tile_size"] = cell

    def add_to_file(self) -> str:
        """Returns the reference to it. A map without tile layers needs no tile set."""
        job = self._job
        self._reference = self._reference or job.add(job.resources, self._name, self._item)
        return self._reference

    def name_of(self, tileset: Tileset, tile: int) -> str | None:
        """What `rows` calls a tile, if it exists."""
        if (tileset, tile) in self._names:
            return self._names[tileset, tile]
        if (cut := tileset.cut(tile)) is None:
            return self._names.setdefault((tileset, tile), None)
        size, listed = cut.rect.size, {}
        room = tileset.room(size, self._cell)
        if tileset.data.get("image"):
            name = "{}{},{}".format(self._prefix(tileset), *tileset.place(tile))
        else:
            name = self._words.take(
                word(Path(tileset.tiles[tile]["image"].replace("\\", "/")).stem)
            )
            listed = _picture(tileset, cut, room)
        self._names[tileset, tile] = name
        if tile in tileset.tiles:
            drawn, _ = tileset.filling(size, room)
            listed |= _collision(list(tileset.shapes(tile, size)), size, drawn)
            listed |= self._animation(tileset, tile, room) | self._custom_data(tileset, tile)
        if listed:
            self._item.properties.setdefault("tiles", {})[name] = listed
        return name

    def _prefix(self, tileset: Tileset) -> str:
        if tileset not in self._prefixes:
            properties = self._item.properties
            if self._prefixes:
                name = self._words.take(tileset.name)
                properties.setdefault("sheets", {})[name] = tileset.sheet(self._cell)
                self._prefixes[tileset] = f"{name}/"
            else:
                self._item.properties = tileset.sheet(self._cell) | properties
                self._prefixes[tileset] = ""
        return self._prefixes[tileset]

    def _animation(self, tileset: Tileset, tile: int, room: Vec2) -> Data:
        if not (frames := tileset.frames(tile)):
            return {}
        seconds = [span / 1000 for _, span in frames]
        names = [self._frame(tileset, frame, room) for frame, _ in frames]
        return {"frames": names, "durations": seconds[: 1 if len(set(seconds)) == 1 else None]}

    def _frame(self, tileset: Tileset, tile: int, room: Vec2) -> str | None:
        """Tiled stretches a frame to the room of the tile that it animates."""
        name, cut = self.name_of(tileset, tile), tileset.cut(tile)
        if cut is None or tileset.room(cut.rect.size, self._cell) == room:
            return name
        name = f"{name}@{room.x:g}x{room.y:g}"
        self._item.properties.setdefault("tiles", {})[name] = _picture(tileset, cut, room)
        return name

    def _custom_data(self, tileset: Tileset, tile: int) -> Data:
        data: dict[str, Any] = as_data(tileset.all_fields(tile), self._job)
        if kind := class_of(tileset.tiles[tile]):
            data["class"] = kind
        material = data.pop("material") if isinstance(data.get("material"), str) else None
        return unusual(material=material, data=data or None)


def _picture(tileset: Tileset, cut: Cut, room: Vec2) -> Data:
    """The properties of a tile that has an image of its own."""
    drawn, shift = tileset.filling(cut.rect.size, room)
    return unusual(
        texture=cut.path,
        region=None if cut.is_whole else cut.rect,
        offset=shift,
        draw_size=drawn if drawn != cut.rect.size else None,
    )


def _collision(shapes: list[tuple[list[Vec2], bool]], size: Vec2, drawn: Vec2) -> Data:
    if not shapes:
        return {}
    whole_tile, (corners, one_way) = Rect2(0, 0, *size), shapes[0]
    if len(shapes) == 1 and set(corners) == set(whole_tile.corners()):
        return {"collision": "one_way" if one_way else "solid"}
    if len(shapes) == 1 and size == drawn and whole_tile.encloses(Rect2.around(corners)):
        return unusual(collision=corners, one_way=one_way)
    scaled = (([point * drawn / size for point in each], way) for each, way in shapes)
    return {"collision": [unusual(polygon=each, one_way=way) for each, way in scaled]}
