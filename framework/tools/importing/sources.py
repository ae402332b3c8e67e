"""Reading other programs' files, which may be broken, huge or oddly saved."""

from __future__ import annotations

import json
import math
import os
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from framework.core.errors import RaytreeError, printable
from framework.core.files import read_bytes, shown
from framework.core.vector import Vec2
from framework.scene.json_file import JsonFile
from framework.scene.letter_case import twin_of
from framework.scene.limits import MAX_LEVELS, room_to_load
from framework.scene.paths import Folders, absolute
from framework.scene.problems import SceneError

_LARGEST_NUMBER = 1e9
_WHOLE = re.compile(r"\.0+\b")


class Unreadable(RaytreeError):
    """A file cannot be imported. The message begins with its name."""


@contextmanager
def blaming(path: Path, part: str = "") -> Iterator[None]:
    """Turn whatever goes wrong in reading a part of a file into a message that names both."""
    try:
        yield
    except RaytreeError:
        raise
    except KeyError as error:
        cause = f"{json.dumps(error.args[0], default=str)} is missing or unknown"
    except ValueError as error:
        cause = str(error)
    except RecursionError:
        cause = f"it is nested too deeply; the limit is {MAX_LEVELS} levels"
    except (TypeError, AttributeError, IndexError, ArithmeticError) as error:
        cause = f"a value is not what the format says it should be ({error})"
    else:
        return
    raise Unreadable(printable(f"{shown(path)}: {part}{': ' * bool(part)}{cause}"[:600]))


def number(owner: dict[str, Any], key: str, default: float | None = None) -> float:
    """A finite number, which XML and some JSON have as text."""
    value = owner[key] if default is None else owner.get(key)
    try:
        found = float(default if value in (None, "") else value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        found = math.nan
    if not abs(found) <= _LARGEST_NUMBER:
        raise ValueError(f'"{key}" has to be a number within 1,000,000,000, not {value!r:.40}')
    return found


def pair(owner: dict[str, Any], x: str, y: str, default: float = 0.0) -> Vec2:
    return Vec2(number(owner, x, default), number(owner, y, default))


def whole(owner: dict[str, Any], key: str, default: int | None = None, least: int = 0) -> int:
    if (found := int(number(owner, key, default))) < least:
        raise ValueError(f'"{key}" has to be {least} or more, not {found}')
    return found


def flag(owner: dict[str, Any], key: str, default: bool = False) -> bool:
    return str(owner.get(key, default)).lower() not in ("0", "false", "none")


def read_source(path: Path) -> Element | dict[str, Any]:
    """A file as XML or JSON, by its contents, whatever its name."""
    with blaming(path):
        contents = read_bytes(path)
        if contents[4:6] == b"\xe0\xa5":
            raise ValueError("in Aseprite, use Export Sprite Sheet with JSON Data, and import that")
        encoding = json.detect_encoding(contents)
        start = contents[:4096].decode(encoding, "replace").lstrip()
        if start.startswith("<"):
            return _read_xml(
                contents.lstrip() if encoding == "utf-8" else contents.decode(encoding)
            )
        if start and not start.startswith(("{", "/")):
            raise ValueError("this is neither XML nor a JSON object, so it is no map or sheet")
    file = JsonFile(path)
    if not isinstance(file.data, dict):
        raise SceneError(file.findings)
    with room_to_load(), blaming(path):
        if file.findings:
            json.loads(file.text, object_pairs_hook=_refuse_repeats)
        data = json.loads(file.text, parse_float=_plainly) if _WHOLE.search(file.text) else None
    return data or file.data


def _refuse_repeats(members: list[tuple[str, Any]]) -> None:
    """Aseprite writes them when its frames' names are alike, and all but one would be lost."""
    for key, count in Counter(key for key, _ in members).most_common(1):
        if count > 1:
            raise ValueError(
                f'"{key}" is there {count} times; if it is a frame, export the JSON as an array'
            )


def _plainly(written: str) -> float:
    """Scripts that make maps may write 12.0 for an id or a tile, where the editors write 12."""
    return int(value) if (value := float(written)).is_integer() else value


def _read_xml(text: bytes | str) -> Element:
    def refuse_entity(*_: object) -> None:
        raise ValueError("it declares XML entities, which Tiled never does")

    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text, parser.EntityDeclHandler = True, refuse_entity
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        place = f"line {error.lineno}, column {error.offset + 1}"
        raise ValueError(f"{place}: not valid XML: {expat.ErrorString(error.code)}") from None
    except LookupError as error:
        raise ValueError(f"not valid XML: {error}") from None
    return builder.close()


def find_file(folder: Path, written: str, folders: Folders | None = None) -> Path:
    """A file that another names. Editors on some systems take any letter case, so this does."""
    path, folders = folder, folders or Folders()
    for part in PurePath(os.path.normpath(written.replace("\\", "/"))).parts:
        path = absolute(path / (folders.entry(path, part) or twin_of(path / part, folders) or part))
    return path if os.path.exists(path) else folders.find(folder, written)


def inflated(packed: bytes, compression: str, size: int) -> bytes:
    """Exactly `size` bytes. No more than that is ever unpacked."""
    if compression in ("zlib", "gzip"):
        try:
            data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, size + 1)
        except zlib.error as error:
            raise ValueError(f"its {compression} data is damaged ({error})") from None
    elif compression == "zstd":
        import zstandard

        try:
            data = zstandard.ZstdDecompressor().stream_reader(packed).read(size + 1)
        except zstandard.ZstdError as error:
            raise ValueError(f"its zstd data is damaged ({error})") from None
    elif compression:
        raise ValueError(f'its compression is "{compression}", not zlib, gzip or zstd')
    else:
        data = packed
    if len(data) != size:
        raise ValueError(f"its data is {'longer' if len(data) > size else 'shorter'} than its size")
    return data
