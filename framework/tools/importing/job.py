"""What the importers make: items, which become nodes and resources, and things to be placed."""

from __future__ import annotations

import hashlib
import io
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framework.core.color import Color
from framework.core.files import read_bytes, shown
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.texture import Texture2D
from framework.graphics.tiles.rows import MAX_CELLS, write_rows
from framework.graphics.tiles.sheet import Image
from framework.scene.paths import Folders, path_from
from framework.tools.importing.sources import find_file

_MOST_TILES = 2**24  # more would not fit in a scene file
_MOST_NAMED = 3


class Link(NamedTuple):
    """A field that refers to another thing."""

    key: str


@dataclass(eq=False)
class Item:
    """A node or a resource to be written."""

    name: str
    type: str
    properties: dict[str, Any] = field(default_factory=dict)
    children: list[Item] = field(default_factory=list)
    key: str = ""  # what the editor knows it by, whatever its name
    is_instance: bool = False  # then `type` is a reference
    inner: Item | None = None  # the imported scene that it is an instance of
    overrides: dict[str, dict[str, Any]] = field(default_factory=dict)
    groups: list[str] = field(default_factory=list)
    thing: Thing | None = None

    def branch(self) -> Iterator[Item]:
        yield self
        for child in self.children:
            yield from child.branch()


@dataclass(eq=False)
class Thing:
    """What an editor says of an object, a layer or a level. It decides what its item becomes."""

    title: str  # for messages
    kind: str = ""  # its class
    fields: dict[str, Any] = field(default_factory=dict)  # JSON, `Link`, `Path` or a `Vec2` point
    form: str = "layer"  # or point, box, ellipse, polygon, polyline or text
    origin: Vec2 = Vec2.ZERO
    rotation: float = 0.0
    box: Rect2 = field(default_factory=Rect2)  # from the origin, before the rotation
    points: Sequence[Vec2] = ()
    art: Item | None = None  # its picture, placed from the origin
    sized: bool = True  # whether someone chose the box's size, rather than an icon having it
    named: bool = True  # whether someone chose its name
    basis: dict[str, Any] = field(default_factory=dict)  # properties that any class of it gets
    refused: dict[str, str] = field(default_factory=dict)  # by property, or "" for its class: why


class Job:
    """One import: its results so far, and what it could not carry over."""

    def __init__(self, source: Path, out: Path, taken: Collection[str]) -> None:
        self.source, self.out = source, out
        self.scenes: dict[str, Item] = {}
        self.resources: dict[str, Item] = {}
        self.main = ""
        self.images: dict[Path, bytes] = {}  # to be written beside the scene file
        self.counts: Counter[str] = Counter()
        self.renamed: dict[str, str] = {}  # the names that the user has given its entries
        self.omissions: dict[str, dict[str, None]] = {}
        self._names = Naming(taken)
        self._textures: dict[tuple[Path, str, Color | None], tuple[str, Texture2D]] = {}
        self._folders = Folders()  # so that a folder of many images is listed once
        self._cells = 0

    def leave_out(self, what: str, where: str = "") -> None:
        self.omissions.setdefault(what, {})[where] = None

    def left_out(self) -> list[str]:
        lines = []
        for what, wheres in self.omissions.items():
            named = [where for where in wheres if where]
            more = f" and {len(named) - _MOST_NAMED:,} more" if named[_MOST_NAMED:] else ""
            lines.append(f"{', '.join(named[:_MOST_NAMED])}{more}: {what}" if named else what)
        return lines

    def add(self, section: dict[str, Item], name: str, item: Item) -> str:
        """Put a scene or resource in the file, and return the reference to it."""
        name = self._names.take(name.replace("#", "_").replace(".", "_"))
        section[name := self.renamed.get(name, name)] = item
        return f"#{name}"

    def spend_cells(self, width: int, height: int) -> None:
        self._cells += width * height
        if self._cells > MAX_CELLS:
            raise ValueError(
                f"with its {width:,} x {height:,} cells, the layers are over the limit of "
                f"{MAX_CELLS:,} in all"
            )

    def rows(self, cells: NDArray[np.integer], names: Sequence[str]) -> dict[str, Any]:
        """The properties of a layer with these tiles."""
        self.counts["tile"] += int(np.count_nonzero(cells))
        if self.counts["tile"] > _MOST_TILES:
            raise ValueError(f"a scene file has no room for more than {_MOST_TILES:,} tiles")
        used = np.flatnonzero(cells.any(axis=1))
        rows = [""] * (used[-1] + 1 if len(used) else 0)
        for row in used.tolist():
            (rows[row],) = write_rows(
                cells[None, row, : cells[row].nonzero()[0][-1] + 1], names, True
            )
        return {"spaced": True, "rows": rows}

    def image(self, folder: Path, written: str, key: Color | None = None) -> tuple[str, Texture2D]:
        """An image's path as the scene file has it, and its pixels.

        One that has a colour key, or that raytree cannot load as it is, is saved as a PNG.
        """
        if (folder, written, key) not in self._textures:
            path = find_file(folder, written, self._folders)
            try:
                self._textures[folder, written, key] = self._read_image(path, key)
            except ValueError as error:
                raise ValueError(f'"{written}": {error}') from None
        return self._textures[folder, written, key]

    def _read_image(self, path: Path, key: Color | None) -> tuple[str, Texture2D]:
        if foreign := path.suffix.lower() in (".ase", ".aseprite"):
            from framework.tools.importing.aseprite_image import read_aseprite

            texture = read_aseprite(read_bytes(path))
        else:
            texture = Texture2D.from_file(path)
        pixels = Image(texture, key).pixels()
        if not foreign and (key is None or np.array_equal(pixels[..., 3], texture.pixels[..., 3])):
            return self.path_to(path), texture
        from PIL.Image import fromarray

        fromarray(pixels).save(contents := io.BytesIO(), "PNG")
        mark = hashlib.sha256(f"{self.path_to(path)}{key}".encode(errors="replace")).hexdigest()[:6]
        copy = self.out.with_name(f"{self.out.stem}_images") / f"{path.stem}_{mark}.png"
        self.images[copy] = contents.getvalue()
        self.leave_out(f"it is copied to {shown(copy)}; import again when it changes", path.name)
        return self.path_to(copy), Texture2D(pixels)

    def path_to(self, path: Path) -> str:
        return path_from(self.out.parent, path)


class Naming:
    """Hands out names that differ: Door, Door2, Door3."""

    def __init__(self, taken: Collection[str] = ()) -> None:
        self._taken, self._last = set(taken), Counter[str]()

    def take(self, wanted: str) -> str:
        name = wanted = re.sub(r"[/\\\x00-\x1f]|^\.\.?$", "_", wanted.strip()) or "Unnamed"
        while name in self._taken or name == "note":
            self._last[wanted] += 1
            name = f"{wanted}{'_' * wanted[-1].isdigit()}{self._last[wanted] + 1}"
        self._taken.add(name)
        return name


def plain(value: Any) -> Any:
    """A value as JSON, without the noise of arithmetic in its numbers."""
    if isinstance(value, float):
        return float(f"{round(value, 9):.12g}") + 0.0 if math.isfinite(value) else str(value)
    if isinstance(value, Color):
        return value.to_html()
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


_USUAL = {
    **dict.fromkeys(("position", "offset"), Vec2.ZERO),
    **dict.fromkeys(("rotation", "margin", "separation", "z_index"), 0),
    **dict.fromkeys(("flip_h", "flip_v", "one_way"), False),
    **{"scale": Vec2.ONE, "visible": True, "modulate": Color.WHITE},
}


def unusual(**properties: Any) -> dict[str, Any]:
    """Properties, less those that are None or at their defaults."""
    return {k: v for k, v in properties.items() if v is not None and v != _USUAL.get(k)}


def snake(name: str) -> str:
    """`OneWay`, `one way` and `ONE_WAY` are all `one_way`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[\s_-]+", "_", name.strip()).lower()


def sprite_frames(regions: list[dict[str, Any]], size: Vec2, **more: Any) -> Item:
    """A `SpriteFrames`. A texture that every region has is named once."""
    if len({region["texture"] for region in regions}) == 1:
        more["texture"] = regions[0]["texture"]
        regions = [{k: v for k, v in region.items() if k != "texture"} for region in regions]
    animations = more.pop("animations")
    properties = more | {"frame_size": size, "regions": regions, "animations": animations}
    return Item("", "SpriteFrames", properties)


def timing(milliseconds: Sequence[float]) -> dict[str, Any]:
    """The `speed` and `durations` of an animation whose frames last so long."""
    shortest = min(spans := [max(span, 1) for span in milliseconds])
    durations = [span / shortest for span in spans] if max(spans) > shortest else None
    return unusual(speed=1000 / shortest, durations=durations)
