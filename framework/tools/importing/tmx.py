"""Tiled's files in one form: that of its current JSON, though numbers from XML stay text."""

from __future__ import annotations

import base64
import binascii
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from framework.core.color import Color
from framework.tools.importing.sources import blaming, inflated, read_source

Data = dict[str, Any]

_LAYERS = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
_LISTS = {"tileset": "tilesets", "object": "objects", "tile": "tiles"}


def read_tiled(path: Path) -> Data:
    source = read_source(path)
    with blaming(path):
        return from_xml(source) if isinstance(source, Element) else source


def from_xml(element: Element) -> Data:
    data: Data = dict(element.attrib)
    for child in element:
        match tag := child.tag:
            case _ if element.tag == "template" or (element.tag, tag) == ("tile", "objectgroup"):
                data[tag] = from_xml(child)
            case _ if tag in _LAYERS:
                layer = from_xml(child) | {"type": _LAYERS[tag]}
                data.setdefault("layers", []).append(layer)
            case _ if tag in _LISTS:
                data.setdefault(_LISTS[tag], []).append(from_xml(child))
            case "properties":
                data[tag] = list(map(_property, child))
            case "image":
                if "source" not in child.attrib and len(child):
                    raise ValueError("it embeds an image; save that as a file, and use it in Tiled")
                data["image"], data["transparentcolor"] = child.get("source"), child.get("trans")
                data["imagewidth"] = child.get("width")
            case "data":
                data |= child.attrib
                chunks = [each.attrib | {"data": _cells(each)} for each in child.findall("chunk")]
                data |= {"chunks": chunks} if chunks else {"data": _cells(child)}
            case "animation":
                data[tag] = [frame.attrib for frame in child]
            case "polygon" | "polyline":
                pairs = (pair.partition(",") for pair in child.get("points", "").split())
                data[tag] = [{"x": x, "y": y} for x, _, y in pairs]
            case "text" | "tileoffset":
                data[tag] = child.attrib | {"text": child.text or ""}
            case "ellipse" | "point" | "capsule" | "wangsets" | "terraintypes":
                data[tag] = True
    return data


def _cells(element: Element) -> str | list[str]:
    return [tile.get("gid", "0") for tile in element] or (element.text or "").strip()


def _property(element: Element) -> Data:
    value: Any = element.get("value", element.text or "")
    if element.get("type") == "class":
        value = Members(map(_property, element.findall("properties/property")))
    elif element.get("type") == "list":
        value = list(map(_property, element))
    return element.attrib | {"value": value}


class Members(list[Data]):
    """The members of a class, which only XML gives types to."""


def gids_of(block: Data, layer: Data, count: int) -> NDArray[np.uint32]:
    """The cells of a layer, or of one of its chunks."""
    data = block.get("data") or []
    if isinstance(data, str) and layer.get("encoding", "base64") == "base64":
        try:
            packed = base64.b64decode(data)
        except binascii.Error:
            raise ValueError("its base64 data is damaged") from None
        return np.frombuffer(inflated(packed, layer.get("compression") or "", count * 4), "<u4")
    if isinstance(data, str) and layer["encoding"] != "csv":
        raise ValueError(f'its encoding is "{layer["encoding"]}", not csv or base64')
    cells = data.replace(",", " ").split() if isinstance(data, str) else data
    if len(cells) != count:
        raise ValueError(f"its data has {len(cells):,} cells, but its size makes {count:,}")
    try:
        gids = np.array(cells, np.int64).reshape(count)
    except (ValueError, TypeError, OverflowError):
        raise ValueError("its data holds something other than tile numbers") from None
    return gids.astype(np.uint32)  # some versions write flipped tiles as negative numbers


def color_of(text: str | None) -> Color | None:
    """Tiled puts alpha first."""
    if not (code := (text or "").removeprefix("#")):
        return None
    return Color.from_data(f"#{code[2:]}{code[:2]}" if len(code) == 8 else f"#{code}")


def class_of(data: Data) -> str:
    return str(data.get("class") or data.get("type") or "").strip()
