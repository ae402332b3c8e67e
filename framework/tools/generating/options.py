"""The settings that the command's options stand for."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple, cast, get_args

from typer import BadParameter

from framework.core.errors import RaytreeError, suggest
from framework.kit.generating.patterns import DIFFICULTIES
from framework.kit.generating.settings import MOST_PATTERNS, MOST_PLAYERS, LevelSettings, ThemeName
from framework.kit.generating.theme import ThemeFile
from framework.scene.editing.second_names import seen_from
from framework.scene.loading import project_at
from framework.scene.project import Project
from framework.tools.references import start_of


class Chosen(NamedTuple):
    settings: LevelSettings
    project: Project  # in which they were read
    sources: list[Path]  # the files that they and the theme are in, and those that they name


def choose(
    reference: str | None,
    length: str | None,
    difficulty: str | None,
    theme: str | None,
    players: int | None,
    no_enemies: bool,
) -> Chosen:
    """An option goes before what the settings at `reference` say."""
    root, folder = start_of(reference or "")
    project = project_at(root)
    settings, sources = LevelSettings(), []
    if reference is not None:
        found = project.resource(entry := project.find(reference, folder, resource=True))
        if not isinstance(found, LevelSettings):
            kind = type(found).__name__
            raise RaytreeError(f'--settings: "{reference}" is a {kind}, not a LevelSettings')
        settings = found.duplicate()
        parts = [entry, *project.needs(project.compile(entry))]
        named = [scene for part in parts for scene in project.compile(part).mentions]
        sources = [each.document.path for each in (*parts, *named)]
    if length is not None:
        settings.min_length, settings.max_length = _lengths(length)
    if difficulty is not None:
        if difficulty not in DIFFICULTIES:
            hint = suggest(difficulty, DIFFICULTIES)
            raise BadParameter(f'there is no "{difficulty}"{hint}', param_hint="--difficulty")
        settings.difficulty = difficulty
    if theme is not None:
        _set_theme(settings, theme, project)
    if players is not None:
        if not 0 <= players <= MOST_PLAYERS:
            raise BadParameter(
                f"expected 0 to {MOST_PLAYERS}, not {players}", param_hint="--players"
            )
        settings.players = players
    if no_enemies:
        settings.enemies = 0
    if settings.theme_file is not None:
        sources.append(settings.theme_file.path)
    return Chosen(settings, project, sources)


def _lengths(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text.strip()):
        least, most = int(match[1]), int(match[2] or match[1])
        if 1 <= least <= most <= MOST_PATTERNS:
            return least, most
    raise BadParameter(
        f'expected 1 to {MOST_PATTERNS} patterns, as in 12 or 10-14, not "{text}"',
        param_hint="--length",
    )


def _set_theme(settings: LevelSettings, theme: str, project: Project) -> None:
    names = get_args(ThemeName)
    if theme in names:
        settings.theme, settings.theme_file = cast(ThemeName, theme), None
    elif theme.lower().endswith(".json"):
        try:
            written = (
                str(seen_from(project.root, Path(theme))) if Path(theme).is_absolute() else theme
            )
            settings.theme_file = project.asset(ThemeFile, Path.cwd(), written)
        except ValueError as error:
            raise RaytreeError(f"--theme: {error}") from None
    else:
        hint = suggest(theme, names)
        raise BadParameter(
            f'"{theme}" is neither built in nor a .json file{hint}', param_hint="--theme"
        )
