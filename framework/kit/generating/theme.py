"""A theme: the file that has a level's tiles, styles and scenery, under agreed names."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.graphics.tiles.tile_set import TileSet
from framework.scene.document import Document
from framework.scene.loading import Asset
from framework.scene.paths import path_from
from framework.scene.problems import locate
from framework.scene.project import Project

TILE = 16
TREES = ("tree_1", "tree_2", "tree_3")
GRASSES = ("grass_1", "grass_2", "grass_3")
PROPS = ("prop_1", "prop_2", "prop_3", "prop_4")
HANGINGS = ("hanging_1", "hanging_2")

_SCENES = ("backdrop", *TREES, *GRASSES, *PROPS, *HANGINGS, "torch", "wall_torch")
_TILES = {"ground": "#<>abcd", "wall": "#"}
_RESOURCES = (*_TILES, "ledge", "bridge")


class ThemeFile(Asset):
    """A scene file that has the names of a theme."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def from_file(cls, path: Path) -> ThemeFile:
        document = Document(path)
        if document.findings:
            raise ValueError(f"it is not a sound scene file: {locate(document.findings)[0]}")
        kinds = {name: entry.kind for name, entry in document.entries.items()}
        wanted = dict.fromkeys(_RESOURCES, "resource") | dict.fromkeys(_SCENES, "scene")
        lacking = [f'{kind} "{name}"' for name, kind in wanted.items() if kinds.get(name) != kind]
        if lacking:
            raise ValueError(f"to be a theme, it needs the {', '.join(lacking)}")
        return cls(path)


class LevelTheme:
    """A theme's names, as a scene file in `folder` writes them."""

    def __init__(self, project: Project, path: Path, folder: Path) -> None:
        self._project, self._path, self._written = project, path, path_from(folder, path)
        self.tile_sets = {name: self._tile_set(name) for name in _TILES}

    def __getitem__(self, name: str) -> str:
        return f"{self._written}#{name}"

    def _resource(self, name: str) -> Any:
        return self._project.resource(self._project.document(self._path).entries[name])

    def _tile_set(self, name: str) -> TileSet:
        tiles, where = self._resource(name), f"{shown(self._path)}#{name}"
        if not isinstance(tiles, TileSet) or tiles.tile_size != (TILE, TILE):
            raise RaytreeError(f"{where}: a theme needs a TileSet of {TILE} x {TILE} here")
        if lacking := [f'"{tile}"' for tile in _TILES[name] if tile not in tiles.tiles]:
            raise RaytreeError(f"{where}: a theme needs the tiles {', '.join(lacking)} here")
        return tiles
