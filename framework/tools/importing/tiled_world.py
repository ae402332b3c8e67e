"""A Tiled world: a scene for each of its maps, and one that lays them out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from framework.core.vector import Vec2
from framework.tools.importing.job import Item, Job, Naming, unusual
from framework.tools.importing.marks import safe
from framework.tools.importing.sources import blaming, find_file, pair
from framework.tools.importing.tiled import Map
from framework.tools.importing.tiled_fields import Fields
from framework.tools.importing.tiled_tiles import word
from framework.tools.importing.tmx import Data, read_tiled

_MOST_CHOICES = 6  # with more, or with a repeated group, one match could take for ever
_CHOICE = re.compile(r"(?<!\\)(?:[*+{|]|(?<![(*+])\?)")


def import_world(job: Job, data: Data) -> None:
    world, fields, scopes = Item(job.source.stem, "Node2D"), Fields(job), Naming()
    for path, position in _maps(job, data):
        # By name, since a map's place in the list changes when another is added or removed.
        scope = f"/{scopes.take(safe(word(path.stem)))}/"
        with blaming(path):
            level = Map(job, fields, path, read_tiled(path), scope)
        place = unusual(position=position)
        world.children.append(
            Item(path.stem, level.reference, place, is_instance=True, inner=level.root)
        )
    if data.get("properties"):
        job.leave_out("the world's own properties are left out")
    job.main = job.add(job.scenes, job.source.stem, world)


def _maps(job: Job, data: Data) -> Iterator[tuple[Path, Vec2]]:
    folder = job.source.parent
    for entry in data.get("maps", ()):
        yield find_file(folder, entry["fileName"]), pair(entry, "x", "y")
    for entry in data.get("patterns", ()):
        title = f'pattern "{entry["regexp"]}"'
        with blaming(job.source, title):
            pattern = _compiled(entry["regexp"])
            step = pair(entry, "multiplierX", "multiplierY", 1)
            offset = pair(entry, "offsetX", "offsetY")
            maps = [
                (path, pair({"x": found[1], "y": found[2]}, "x", "y") * step + offset)
                for path in sorted(folder.iterdir())
                if (found := pattern.search(path.name)) and path.is_file()
            ]
        if not maps:
            job.leave_out("no file beside the world matches it", title)
        yield from maps


def _compiled(written: str) -> re.Pattern[str]:
    plain = written.replace("\\\\", "")
    if len(_CHOICE.findall(plain)) > _MOST_CHOICES or re.search(r"(?<!\\)\)[*+{]", plain):
        raise ValueError(
            f'it repeats a group or has over {_MOST_CHOICES} repeats; list the maps in "maps"'
        )
    try:
        pattern = re.compile(written)
    except re.error as error:
        raise ValueError(f"it is no regular expression: {error}") from None
    if pattern.groups != 2:
        raise ValueError(f"it needs two groups, for x and y, not {pattern.groups}")
    return pattern
