"""What a theme is made of, and the pictures and scene file that it is saved as."""

from dataclasses import dataclass, field
from typing import Any

from art_source.pixels import PALETTE, REPO, Picture, save_all
from art_source.scenery import masonry
from art_source.scenery.masonry import COPIES, FILLS, HEADROOM, SLOPES, Cap, Masonry
from framework.graphics.tiles.terrain import layout_places
from framework.scene.writer import dumps

Data = dict[str, Any]

_EYE_LEVEL = 160  # backdrops look as drawn when the middle of the view is at this y
_FAR = 1920  # pixels for which the sky goes on, each way
_WALL_NOTE = (
    "A back wall with no collision. # wall; w window and b banner, two cells tall; W great window, "
    "which covers 2 x 3 cells up and to the left; T, | and L a pillar's capital, shaft and base; "
    "= pipe; o vent."
)


@dataclass
class Thing:
    """A piece of scenery, with a frame or several."""

    note: str
    frames: list[Picture]
    speed: float = 5  # frames a second
    light: tuple[str, int, int] | None = None  # colour, radius and y


@dataclass
class Layer:
    """A picture in the backdrop, which repeats sideways. `top` is from the middle of the view."""

    name: str
    picture: Picture
    scroll: tuple[float, float]
    top: int = 0
    repeats_upward: bool = False
    drift: tuple[float, float] = (0, 0)


@dataclass
class Sky:
    """What stands still behind the layers. Places are from the middle of the view."""

    picture: Picture
    top: int
    above: str  # the colours that go on where the pictures end
    below: str
    orb: tuple[Picture, int, int] | None = None  # a sun or moon, and its top left


@dataclass
class Theme:
    """One file in raytree:themes/."""

    name: str
    note: str
    material: str
    ground: Masonry
    cap: Cap
    relics: list[Picture]  # now and then, deep in the ground
    planks: list[Picture]  # a one-way ledge: its left end, two middles and its right end
    plank_material: str
    rail: tuple[Picture, Picture]  # a bridge's railing, and its post
    wall: Masonry
    fittings: dict[str, Picture]  # the wall's other tiles
    sky: Sky
    layers: list[Layer]
    ambient: str
    things: dict[str, Thing]
    _pictures: dict[str, Picture] = field(default_factory=dict)

    def save(self) -> None:
        resources = {
            "ground": self._ground(),
            "wall": self._wall(),
            "ledge": self._ledge(),
            "bridge": self._bridge(),
        }
        scenes = {name: self._thing(name, thing) for name, thing in self.things.items()}
        scenes = {"backdrop": self._backdrop(), **scenes}
        text = dumps({"format": 1, "note": self.note, "resources": resources, "scenes": scenes})
        save_all(f"framework/library/art/{self.name}", self._pictures)
        (REPO / f"framework/library/themes/{self.name}.json").write_text(text, encoding="utf-8")

    def _file(self, name: str, picture: Picture) -> str:
        self._pictures[name] = picture
        return f"../art/{self.name}/{name}.png"

    def _ground(self) -> Data:
        row, planks = 4 * COPIES + 2, len(SLOPES)
        solid: Data = _terrain(list(SLOPES)) | {"collision": "solid", "material": self.material}
        depths = _places(row - 1, range(FILLS))
        solid["faces"]["depth 3"] = depths[: -len(self.relics)] * 4 + depths[-len(self.relics) :]
        for mask, (column, at) in layout_places("godot47").items():
            if not mask & 1:  # a tile's own picture sizes its collision, so only faces are tall
                copies = [f"tall/{column},{at + 4 * copy}" for copy in range(COPIES)]
                solid["faces"][_face(mask)] = copies
        tiles: Data = {"#": solid}
        for column, (name, (left, right)) in enumerate(SLOPES.items()):
            corners = dict.fromkeys(((0, 16), (0, 16 - left), (16, 16 - right), (16, 16)))
            outline = [list(corner) for corner in corners]
            tiles[name] = {"at": [column, row], "collision": outline, "material": self.material}
        ends = {"top bottom left": [0], "top bottom": [1, 2], "top bottom right": [3]}
        tiles["-"] = {
            "at": [planks + 1, row],
            "collision": "one_way",
            "faces": {face: _places(row, [planks + i for i in at]) for face, at in ends.items()},
            "material": self.plank_material,
        }
        sheet = masonry.ground_sheet(self.ground, self.cap, self.planks, self.relics)
        note = "# solid; < and > steep slopes; a b rising and c d falling gently; - one-way ledge."
        width, height = sheet.image.size
        rows = [sheet.part(0, y, width, 16) for y in range(HEADROOM, height, 16 + HEADROOM)]
        tall = self._file("surfaces", sheet.part(0, 0, width, 4 * COPIES * (16 + HEADROOM)))
        properties = {
            "texture": self._file("ground", Picture.sheet(rows, 1)),
            "tile_size": [16, 16],
            "sheets": {"tall": {"texture": tall, "region_size": [16, 16 + HEADROOM]}},
            "tiles": tiles,
        }
        return {"type": "TileSet", "note": note, "properties": properties}

    def _wall(self) -> Data:
        tiles = {"#": _terrain(list(self.fittings))}
        sheet, x = Picture(sum(each.image.width for each in self.fittings.values()), 48), 0
        path = self._file("fittings", sheet)
        for name, fitting in self.fittings.items():
            width, height = fitting.image.size
            bricks = masonry.wall_tile(self.wall, 255, 1)
            sheet.paste(bricks, x + width - 16, height - 16)
            sheet.paste(fitting, x)
            tiles[name] = {"texture": path, "region": [x, 0, width, height]}
            if width > 16:  # tiles to the right are drawn later, and would cover it
                tiles[name]["offset"] = [16 - width, 0]
            x += width
        texture = self._file("wall", masonry.wall_sheet(self.wall))
        properties = {"texture": texture, "tile_size": [16, 16], "tiles": tiles}
        return {"type": "TileSet", "note": _WALL_NOTE, "properties": properties}

    def _ledge(self) -> Data:
        path = self._file("ledge", masonry.ledge_sheet(self.ground, self.cap))
        pieces = {}
        for row, level in enumerate(("top", "", "bottom")):
            for side, x, count in (("left", 0, 1), ("", 16, 3), ("right", 64, 1)):
                name = f"{level}_{side}".strip("_") or "center"
                pieces[name] = _piece(path, x, 16 * row, count, 16)
        note = "A block of the ground's own stone."
        return {"type": "NineTileStyle", "note": note, "properties": {"pieces": pieces}}

    def _bridge(self) -> Data:
        path = self._file("bridge", Picture.sheet([each.part(0, 0, 16, 8) for each in self.planks]))
        rail, post = (self._file(*each) for each in zip(("rail", "post"), self.rail, strict=True))
        pieces = {
            "top_left": _piece(path, 0, 0, 1, 8),
            "top": _piece(path, 16, 0, 2, 8),
            "top_right": _piece(path, 48, 0, 1, 8),
        }
        extras = {"railing": {"pieces": rail, "start": post, "end": post, "behind": True}}
        note = "A deck, 8 pixels thick, with a railing."
        properties = {"pieces": pieces, "extras": extras}
        return {"type": "NineTileStyle", "note": note, "properties": properties}

    def _backdrop(self) -> Data:
        # On a canvas of their own, torches do not light the layers, nor does the ambient dim them.
        distance = _node("CanvasLayer", "Distance", layer=-100, follow_viewport_enabled=True)
        distance["children"] = [self._sky(), *map(self._layer, self.layers)]
        children = [distance, _node("CanvasModulate", "Ambient", color=self.ambient)]
        return {"type": "Node2D", "name": "Backdrop", "children": children}

    def _sprite(self, name: str, file: str, picture: Picture, left: int, top: int) -> Data:
        width, height = picture.image.size
        middle = [left + width // 2, _EYE_LEVEL + top + height // 2]
        return _node("Sprite2D", name, texture=self._file(file, picture), position=middle)

    def _sky(self) -> Data:
        """One batch that covers any view: a colour above, a colour below, and the pictures."""
        sky, children = self.sky, []
        for name, symbol, y in (("Above", sky.above, -_FAR), ("Below", sky.below, 0)):
            color, at = "#" + bytes(PALETTE[symbol][:3]).hex(), [-_FAR, _EYE_LEVEL + y]
            children.append(
                _node("ColorRect", name, position=at, size=[2 * _FAR, _FAR], color=color)
            )
        width = sky.picture.image.width
        for index, x in enumerate(range(-_FAR, _FAR, width), 1):
            name = f"Picture{index}"
            children.append(self._sprite(name, "sky", sky.picture, x, sky.top))
        if sky.orb:
            picture, x, y = sky.orb
            children.append(self._sprite("Orb", "orb", picture, x, y))
        layer = _parallax("Sky", (0, 0.01), children)
        # It repeats for `render`, which shows a whole level.
        layer["properties"]["repeat_size"] = [2 * _FAR, 0]
        return layer

    def _layer(self, layer: Layer) -> Data:
        sprite = self._sprite("Picture", layer.name, layer.picture, 0, layer.top)
        parallax = _parallax(layer.name.title(), layer.scroll, [sprite])
        width, height = layer.picture.image.size
        parallax["properties"]["repeat_size"] = [width, height if layer.repeats_upward else 0]
        if any(layer.drift):
            parallax["properties"]["autoscroll"] = list(layer.drift)
        return parallax

    def _thing(self, name: str, thing: Thing) -> Data:
        width, height = thing.frames[0].image.size
        path = self._file(name, Picture.sheet(thing.frames))
        rise = 0 if name == "wall_torch" else 1 if name.startswith("hanging") else -1
        title, offset = name.title().replace("_", ""), [0, rise * height // 2]
        if len(thing.frames) == 1:
            scene = _node("Sprite2D", title, texture=path, offset=offset)
        else:
            clip = {"frames": list(range(len(thing.frames))), "speed": thing.speed}
            frames = {"texture": path, "frame_size": [width, height], "animations": {"idle": clip}}
            scene = _node(
                "AnimatedSprite2D", title, sprite_frames=frames, autoplay="idle", offset=offset
            )
        if thing.light:
            color, radius, y = thing.light
            light = _node("PointLight2D", "Light", position=[0, y], color=color, radius=radius)
            light["properties"]["bands"] = 5
            scene["children"] = [light]
            # Or its own light would burn it out.
            scene["properties"]["material"] = "../effects.json#glow"
        return scene | {"note": thing.note}


def _node(kind: str, name: str, **properties: Any) -> Data:
    return {"type": kind, "name": name, "properties": properties}


def _places(row: int, columns: Any) -> list[str]:
    return [f"{column},{row}" for column in columns]


def _face(mask: int) -> str:
    """What is open to the air, on a tile whose top is."""
    sides = [side for side, bit in (("right", 4), ("bottom", 16), ("left", 64)) if not mask & bit]
    corners = (("bottom_right", 28, 20), ("bottom_left", 112, 80))
    return " ".join(["top", *sides, *(name for name, bits, on in corners if mask & bits == on)])


def _terrain(joins: list[str]) -> Data:
    return {
        "at": [0, 0],
        "terrain": "godot47",
        "variants": [f"0,{4 * copy}" for copy in range(1, COPIES)],
        "faces": {"inside": _places(4 * COPIES, range(FILLS))},
        "joins": joins,
    }


def _piece(path: str, x: int, y: int, count: int, height: int) -> Data:
    variants = {"hframes": count} if count > 1 else {}
    return {"texture": path, "region": [x, y, 16 * count, height], **variants}


def _parallax(name: str, scroll: tuple[float, float], children: list[Data]) -> Data:
    parallax = _node("Parallax2D", name, scroll_scale=list(scroll), scroll_origin=[0, _EYE_LEVEL])
    return parallax | {"children": children}
