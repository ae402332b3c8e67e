"""An LDtk project: a scene for each level, and one for each world that lays them out."""

from __future__ import annotations

import hashlib
import re
from typing import Any

from framework.core.color import Color
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.scene.paths import absolute
from framework.tools.importing.job import Item, Job, Link, Thing, unusual
from framework.tools.importing.ldtk_tiles import Data, IntGrid, Tiles
from framework.tools.importing.sources import (
    blaming,
    find_file,
    flag,
    number,
    pair,
    read_source,
    whole,
)

_WORLD_GAP = 256  # pixels between worlds, where they are shown together


def import_project(job: Job, data: Data) -> None:
    project = _Project(job, data["defs"])
    worlds = data.get("worlds") or [data | {"identifier": job.source.stem}]
    made = [project.world(world) for world in worlds]
    if len(made) == 1 and len(made[0][0].children) == 1:
        job.main = made[0][0].children[0].type
        return
    together, top = Item(job.source.stem, "Node2D"), 0.0
    for world, bounds in made:
        job.main = job.add(job.scenes, world.name, world)
        place = unusual(position=Vec2(0, top - bounds.y))
        together.children.append(Item(world.name, job.main, place, is_instance=True, inner=world))
        top += bounds.height + _WORLD_GAP
    if len(made) > 1:
        job.main = job.add(job.scenes, job.source.stem, together)


def _key(iid: str | None) -> str:
    """Short enough for a note. Any part of an id may be the only one that differs."""
    return hashlib.sha256(iid.encode(errors="replace")).hexdigest()[:12] if iid else ""


def _listed_pair(values: list[Any]) -> Vec2:
    return pair(dict(zip("xy", values, strict=False)), "x", "y")


class _Project:
    def __init__(self, job: Job, definitions: Data) -> None:
        self._job = job
        self._layers, self._entities, self._tilesets = (
            {each["uid"]: each for each in definitions.get(key, ())}
            for key in ("layers", "entities", "tilesets")
        )
        self._int_grids: dict[int, IntGrid] = {}
        self._tiles: dict[object, Tiles] = {}

    def world(self, data: Data) -> tuple[Item, Rect2]:
        world, next_place, corners = Item(str(data["identifier"]), "Node2D"), Vec2.ZERO, [Vec2.ZERO]
        layout = data.get("worldLayout") or "LinearHorizontal"
        for level in data["levels"]:
            with blaming(self._job.source, f'level "{level["identifier"]}"'):
                size, place = pair(level, "pxWid", "pxHei"), pair(level, "worldX", "worldY")
                if layout.startswith("Linear"):
                    place = next_place
                    next_place += size * ((0, 1) if layout == "LinearVertical" else (1, 0))
                root = self._level(level, size)
                reference = self._job.add(self._job.scenes, root.name, root)
                placed = unusual(position=place, z_index=int(number(level, "worldDepth", 0)))
            if "z_index" in placed:
                what = "its depth becomes a z_index, so in the world it may overlap other levels"
                self._job.leave_out(what, f'level "{root.name}"')
            key = _key(level.get("iid"))
            world.children.append(Item(root.name, reference, placed, [], key, True, root))
            corners += [place, place + size]
        return world, Rect2.around(corners)

    def _level(self, data: Data, size: Vec2) -> Item:
        job, path = self._job, self._job.source
        if data.get("layerInstances") is None:
            source = read_source(path := find_file(path.parent, data["externalRelPath"]))
            if not isinstance(source, dict):
                raise ValueError(f"{path.name} is not an LDtk level")
            data = data | source
        job.counts["level"] += 1
        name, layers = str(data["identifier"]), data["layerInstances"]
        thing = Thing(f'level "{name}"', fields=self._fields(data, 16))
        color = Color.from_data(data.get("__bgColor") or "#00000000")
        thing.basis = {"bounds": Rect2(0, 0, *size), "background": color}
        root = Item(name, "MapLevel", key=_key(data.get("iid")), thing=thing)
        if data.get("bgRelPath") and data.get("__bgPos"):
            root.children.append(self._backdrop(data, thing.title))
        has_tiles = any(each.get("gridTiles") or each.get("autoLayerTiles") for each in layers)
        for layer in reversed(layers):
            title = f'layer "{layer["__identifier"]}"'
            with blaming(path, f"{thing.title}, {title}"):
                root.children.append(self._layer(layer, title, size, has_tiles))
        return root

    def _backdrop(self, data: Data, title: str) -> Item:
        path, texture = self._job.image(self._job.source.parent, data["bgRelPath"])
        place, image = data["__bgPos"], Rect2(0, 0, *texture.get_size())
        if data.get("bgPos") == "Repeat":
            self._job.leave_out("its background image is shown once, not repeated", title)
        properties = unusual(
            position=_listed_pair(place["topLeftPx"]),
            scale=_listed_pair(place["scale"]),
            texture=path,
            region_rect=Rect2.from_data(place["cropRect"]).intersection(image),
            centered=False,
        )
        return Item("Background", "Sprite2D", properties)

    def _layer(self, data: Data, title: str, size: Vec2, level_has_tiles: bool) -> Item:
        self._job.counts["layer"] += 1
        name, definition = str(data["__identifier"]), self._layers[data["layerDefUid"]]
        grid = whole(data, "__gridSize", least=1)
        offset = pair(data, "pxOffsetX", "pxOffsetY") + pair(definition, "pxOffsetX", "pxOffsetY")
        parts = [
            Item("Tiles", "TileMapLayer", each)
            for each in self._tile_layers(data, definition, title)
        ]
        if data["__type"] == "IntGrid":
            if definition["uid"] not in self._int_grids:
                self._int_grids[definition["uid"]] = IntGrid(self._job, definition)
            values = self._int_grids[definition["uid"]].layer(data, title)
            # Its colours stand in for art only until the level has some.
            shown = unusual(visible=not level_has_tiles)
            parts.insert(0, Item("Values", "TileMapLayer", shown | values))
        if len(parts) == 1 and not {"position", "modulate"} & parts[0].properties.keys():
            item, item.name = parts[0], name
        else:
            item = Item(name, "Node2D", {}, parts)
        for entity in data.get("entityInstances", ()):
            item.children.append(self._entity(entity, grid))
        tint = Color.WHITE.with_alpha(number(data, "__opacity", 1))
        looks = unusual(position=offset, visible=flag(data, "visible", True), modulate=tint)
        item.key, item.properties = f"layer{definition['uid']}", looks | item.properties
        if not any(factor := pair(definition, "parallaxFactorX", "parallaxFactorY")):
            return item
        if flag(definition, "parallaxScaling", True):
            self._job.leave_out("it scrolls with its parallax, but is not scaled by it", title)
        scrolling = {"scroll_scale": Vec2.ONE - factor, "scroll_origin": size / 2}
        return Item(name, "Parallax2D", scrolling, [item], f"{item.key}p")

    def _tile_layers(self, data: Data, definition: Data, title: str) -> list[Data]:
        if "autoTiles" in data:
            raise ValueError("it is from before LDtk 0.5; save the project with a newer LDtk")
        if not (tiles := [*(data.get("autoLayerTiles") or ()), *(data.get("gridTiles") or ())]):
            return []
        uids = [data.get("overrideTilesetUid"), data.get("__tilesetDefUid")]
        uids += [definition.get("tilesetDefUid"), definition.get("autoTilesetDefUid")]
        uid = next((each for each in uids if each is not None), None)
        if (tileset := self._tileset(uid, title)) is None:
            return []
        key = uid, whole(data, "__gridSize"), pair(definition, "tilePivotX", "tilePivotY")
        if key not in self._tiles:
            self._tiles[key] = Tiles(self._job, tileset, *key[1:])
        return self._tiles[key].layers(tiles, title)

    def _tileset(self, uid: int | None, title: str) -> Data | None:
        tileset: Data = self._tilesets.get(uid, {})
        if not tileset.get("relPath"):
            what = "its picture is left out, since it is one of LDtk's own icons or has no image"
            self._job.leave_out(what, title)
            return None
        return tileset

    def _entity(self, data: Data, grid: int) -> Item:
        self._job.counts["entity"] += 1
        kind, definition = str(data["__identifier"]), self._entities.get(data.get("defUid"), {})
        size = pair(definition | data, "width", "height", grid)
        pivot = pair(definition, "pivotX", "pivotY")
        pivot = _listed_pair(data["__pivot"]) if "__pivot" in data else pivot
        thing = Thing(f'entity "{kind}"', kind, self._fields(data, grid))
        thing.origin, thing.box = _listed_pair(data["px"]), Rect2(*(-size * pivot), *size)
        thing.form = "ellipse" if definition.get("renderMode") == "Ellipse" else "box"
        thing.sized = flag(definition, "resizableX") or flag(definition, "resizableY")
        if data.get("__tile"):
            thing.art = self._art(data["__tile"], thing, definition, pivot)
        name = next((v for k, v in thing.fields.items() if k.lower() == "name"), None)
        thing.named = bool(name) and isinstance(name, str)
        item = Item(str(name) if thing.named else kind, "", thing=thing)
        item.key, item.groups = _key(data.get("iid")), list(map(str, data.get("__tags", ())))
        return item

    def _art(self, tile: Data, thing: Thing, definition: Data, pivot: Vec2) -> Item | None:
        if (tileset := self._tileset(tile["tilesetUid"], thing.title)) is None:
            return None
        path, texture = self._job.image(self._job.source.parent, tileset["relPath"])
        region = Rect2.from_data(tile.get("srcRect") or [tile[key] for key in "xywh"])
        if not (region := region.intersection(Rect2(0, 0, *texture.get_size()))).has_area():
            self._job.leave_out("its picture lies outside the image, and is left out", thing.title)
            return None
        scale, mode = thing.box.size / region.size, definition.get("tileRenderMode")
        if mode in ("FitInside", "Cover"):
            scale = Vec2.ONE * (min if mode == "FitInside" else max)(scale)
        elif mode in ("FullSizeCropped", "FullSizeUncropped", "Crop"):
            scale = Vec2.ONE
        elif mode in ("Repeat", "NineSlice") and scale != Vec2.ONE:
            self._job.leave_out("its picture is stretched, not repeated or sliced", thing.title)
        if mode in ("Cover", "FullSizeCropped", "Crop"):
            seen = region.size.min(thing.box.size / scale)
            region = Rect2(*(region.position + (region.size - seen) * pivot), *seen)
        tint = Color.WHITE.with_alpha(number(definition, "tileOpacity", 1))
        place = unusual(position=-region.size * scale * pivot, scale=scale, modulate=tint)
        look = {"texture": path, "region_rect": region, "centered": False}
        return Item("Sprite", "Sprite2D", place | look)

    def _fields(self, owner: Data, grid: int) -> Data:
        return {
            each["__identifier"]: self._value(each["__value"], each["__type"], grid)
            for each in owner.get("fieldInstances") or ()
        }

    def _value(self, value: Any, kind: str, grid: int) -> Any:
        if value is None:
            return None
        if array := re.fullmatch(r"Array<(.*)>", kind):
            return [self._value(each, array[1], grid) for each in value]
        folder = self._job.source.parent
        match kind:
            case "EntityRef":
                return Link(_key(value["entityIid"]))
            case "Point":
                return (pair(value, "cx", "cy") + (0.5, 0.5)) * grid
            case "FilePath":
                return absolute(folder / value.replace("\\", "/")) if value else None
            case "Tile":
                image = self._tilesets.get(value["tilesetUid"], {}).get("relPath")
                rect = [value[key] for key in "xywh"]
                return {"texture": image and absolute(folder / image), "rect": rect}
        return value
