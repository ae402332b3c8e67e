"""The modules that a game needs beside its own scripts."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.scene.paths import LIBRARY
from framework.scene.problems import with_notes
from framework.tools.exporting.mentions import Import

_NOT_FOR_PLAYERS = (
    "framework.tools",
    "framework.testing",
    "framework.editor",
    "framework._shipped",
)
# What our libraries import only for features that a game does not use.
_EXTRAS = {
    *("rich", "pygments", "setuptools", "pkg_resources", "_distutils_hack"),
    *("mypy", "pytest", "_pytest", "IPython", "matplotlib", "pygame", "pyglet", "yaml", "psutil"),
    *("tkinter", "readline", "pydantic.v1", "pydantic.mypy", "numpy.f2py", "PIL._avif"),
    "filelock",
}


class Libraries(NamedTuple):
    imported: list[str]
    whole: list[str]  # packages that we know nothing about, so all of each is taken
    distributions: list[str]  # theirs, whose metadata goes along
    excluded: list[str]


def libraries_for(imports: list[tuple[Path, Import]]) -> Libraries:
    """Raises `RaytreeError` for each import that would fail in the exported game."""
    wanted, problems = set(), []
    for holder, (module, line, is_required) in imports:
        top = module.partition(".")[0]
        place = f"{shown(holder)}:{line}" if line else "--include"
        if f"{module}.".startswith(tuple(f"{each}." for each in _NOT_FOR_PLAYERS)):
            problem = f'"{module}" is one of the tools, which an exported game lacks'
        elif top and (top in sys.stdlib_module_names or find_spec(top)):
            wanted.add(module)
            continue
        else:
            problem = f'"{module}" is neither in the project nor installed beside raytree'
        if is_required:
            problems.append(f"{place}: {problem}")
    if problems:
        raise with_notes(RaytreeError(problems[0]), problems[1:])
    tops = {name.partition(".")[0] for name in wanted}
    ours = _packages_of(_with_requirements(["raytree"])) - _EXTRAS
    foreign = tops - ours - sys.stdlib_module_names - {"framework"}
    distributions = _with_requirements(name for top in foreign for name in owners().get(top, ()))
    needed = tops | _packages_of(distributions)
    spared = {extra for extra in _EXTRAS if any(name.startswith(extra) for name in wanted)}
    return Libraries(
        sorted({*_own_modules(), *(name for each in wanted for name in _possible_modules(each))}),
        sorted((foreign | _packages_of(distributions)) - ours),
        sorted(distributions),
        sorted({*_NOT_FOR_PLAYERS, *(_EXTRAS - needed - spared)}),
    )


@cache
def owners() -> dict[str, list[str]]:
    """The distributions that provide each top-level module."""
    return dict(metadata.packages_distributions())


def _possible_modules(name: str) -> list[str]:
    """The last part of `from a import b` may be a module, or may not."""
    return [] if name.startswith("framework") else [name, name.rpartition(".")[0] or name]


def _own_modules() -> list[str]:
    """All of them, since the registry imports by name."""
    package = LIBRARY.parent
    paths = (path.relative_to(package.parent).with_suffix("") for path in package.rglob("*.py"))
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return [name for name in names if not name.startswith(_NOT_FOR_PLAYERS)]


def _with_requirements(names: Iterable[str]) -> set[str]:
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        if (name := canonicalize_name(waiting.pop())) in found:
            continue
        for distribution in metadata.distributions(name=name):
            found.add(name)
            needs = map(Requirement, distribution.requires or ())
            waiting += [n.name for n in needs if not n.marker or n.marker.evaluate({"extra": ""})]
    return found


def _packages_of(distributions: set[str]) -> set[str]:
    return {
        top
        for top, names in owners().items()
        if top.isidentifier() and top != "__pycache__"
        if distributions.intersection(map(canonicalize_name, names))
    }
