"""Importing a project's scripts from its own root, and from nowhere else."""

from __future__ import annotations

import re
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import ClassVar, TypeVar

from framework.core import registry
from framework.core.errors import nearest, suggest
from framework.core.files import read_bytes, real_path, shown
from framework.core.node import Node
from framework.core.resource import Resource
from framework.scene.paths import PROJECT_FILE, Folders, files_for_hints, module_of, stamp

_T = TypeVar("_T")

# A script of one of these names would take the place of something that raytree needs.
_RESERVED = sys.stdlib_module_names | {
    *("framework", "numpy", "PIL", "platformdirs", "pydantic", "pydantic_core", "raylib", "pyray"),
    *("cffi", "typer", "pytest", "__main__"),
}
_TEST_FILE = re.compile(r"test_.*|.*_test|conftest")
_CLASS = re.compile(r"^class (\w+)\(([^)]*)", re.MULTILINE)
_GODOT_TYPES = {
    "CollisionShape2D": 'a body or area takes its shape as the property "shape"',
    "CollisionPolygon2D": 'a body or area takes its shape as the property "shape"',
    "NavigationRegion2D": "a NavigationAgent2D needs none, and goes around a TileMapLayer's tiles",
    "RichTextLabel": "a Label wraps its text and can type it out, in one style",
}


class _FreshLoader(SourceFileLoader):
    loads_project_scripts = True  # how an error report tells the user's frames from others

    def __init__(
        self, name: str, path: Path, read: Callable[[Path], bytes], loaded: dict[str, ModuleType]
    ) -> None:
        super().__init__(name, str(path))
        self._read, self._loaded = read, loaded

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self._loaded[self.name] = sys.modules.get(self.name, module)

    def get_code(self, fullname: str) -> CodeType:
        # Cached bytecode would hide an edit of the same length made within a second.
        return self.source_to_code(self._read(Path(self.path)), self.path)


class Scripts:
    """A project's modules. One project at a time has them in `sys.modules`."""

    _active: ClassVar[Scripts | None] = None

    def __init__(self, root: Path, folders: Folders | None = None) -> None:
        self.root = root
        self.stamps: dict[Path, object] = {}
        self._folders = folders or Folders()
        self._names: set[str] = set()
        self._own: dict[str, ModuleType] = {}  # imported once, whatever befalls `sys.modules`
        self._displaced: dict[str, ModuleType] = {}  # other people's, while we are

    def is_stale(self) -> bool:
        """Whether a script has changed since it was imported."""
        return any(stamp(path) != old for path, old in self.stamps.items())

    def activate(self) -> None:
        if Scripts._active is self:
            sys.modules.update(self._own)  # a test tool may have put an older `sys.modules` back
            return
        if Scripts._active is not None:
            Scripts._active.deactivate()
        Scripts._active = self
        here = {path.name.removesuffix(".py") for path in self.root.glob("*")}
        taken = {top for top in here & sys.modules.keys() if self._is_foreign(top)}
        for name in [name for name in sys.modules if name.partition(".")[0] in taken]:
            self._displaced[name] = sys.modules.pop(name)
        sys.modules.update(self._own)
        sys.meta_path.insert(0, self)  # every other finder may know another `game`

    def deactivate(self) -> None:
        if Scripts._active is self:
            Scripts._active = None
            sys.meta_path.remove(self)
            for name in self._names & sys.modules.keys():
                self._own.setdefault(name, sys.modules.pop(name))
            sys.modules.update(self._displaced)
            self._displaced = {}

    def _is_foreign(self, top: str) -> bool:
        module = sys.modules[top]
        places = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
        ours = {self.root / top, self.root / f"{top}.py", self.root / top / "__init__.py"}
        return self.locate(top) is not None and not {Path(p) for p in places if p} <= ours

    def locate(self, module: str) -> Path | None:
        """The module's file, or its folder if it is a package without an `__init__.py`."""
        *packages, name = parts = module.split(".")
        if parts[0] in _RESERVED:
            return None
        folder = self.root
        for package in packages:
            if self._folders.entry(folder, package) is None:
                return None
            folder /= package
        folders, inner = self._folders, folder / name
        is_folder = folders.entry(folder, name) is not None and folders.is_folder(inner)
        if is_folder and folders.entry(inner, "__init__.py"):
            return inner / "__init__.py"
        if found := folders.entry(folder, f"{name}.py"):
            return folder / found
        has_scripts = is_folder and any(f.suffix == ".py" for f in folders.files_below(inner))
        return inner if has_scripts else None

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python's import protocol."""
        if (found := self.locate(name)) is None:
            return None
        self._names.add(name)
        if self._folders.is_folder(found):
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [str(found)]
            return spec
        # pytest rewrites the asserts of test files, so it may load them, if it finds the same one.
        hooks = sys.meta_path[sys.meta_path.index(self) + 1 : sys.meta_path.index(PathFinder)]
        for hook in hooks if _TEST_FILE.fullmatch(found.stem) else ():
            theirs = hook.find_spec(name, path, target)
            if theirs is not None and theirs.origin == str(found):
                return theirs
        self.stamps[found] = stamp(found)
        loader = _FreshLoader(name, found, self._folders.read, self._own)
        return spec_from_file_location(name, found, loader=loader)

    def module(self, name: str) -> ModuleType:
        """Import a script. Raises ValueError with the cause if that cannot or may not be done."""
        if not all(part.isidentifier() for part in name.split(".")):
            dotted = name.removesuffix(".py").replace("/", ".").replace("\\", ".")
            raise ValueError(f'"{name}" is not a module name{suggest(name, [dotted])}')
        if name.partition(".")[0] != "framework":
            if (path := self.locate(name)) is None:
                raise ValueError(self._why_not(name))
            if not real_path(path).is_relative_to(real_path(self.root)):
                raise ValueError(f'"{name}" is a link to a script outside the project')
        self.activate()
        try:
            return import_module(name)
        except (Exception, SystemExit) as error:
            raise ValueError(f'importing "{name}" failed: {describe(error, self.root)}') from None

    def _why_not(self, name: str) -> str:
        top = name.partition(".")[0]
        if top in _RESERVED and ((self.root / top).is_dir() or (self.root / f"{top}.py").exists()):
            return f'the module name "{top}" belongs to Python or raytree; rename the script'
        if top in _RESERVED:
            return f'"{name}" is outside the project; a type is built in, or in one of its scripts'
        expected = self.root.joinpath(*name.split(".")).with_suffix(".py")
        folder = next(parent for parent in expected.parents if parent.is_dir())
        nearby = [*folder.glob("*.py"), *folder.glob("*/*.py")]
        modules = [".".join(path.relative_to(self.root).with_suffix("").parts) for path in nearby]
        hint = f'; did you mean "{match}"?' if (match := nearest(name, modules)) else ""
        if not hint and not (self.root / PROJECT_FILE).is_file():
            hint = f"; if scripts are further up, mark the root with a {PROJECT_FILE}"
        return f'the project has no module "{name}" ({shown(expected)}){hint}'

    @cached_property
    def classes(self) -> dict[str, list[str]]:
        """The words in the bases of each `module:Class`. The scripts are read, not imported."""
        found: dict[str, list[str]] = {}
        for path in files_for_hints(self.root):
            if path.suffix == ".py" and (module := module_of(self.root, path)):
                with suppress(ValueError):
                    for name, bases in _CLASS.findall(read_bytes(path).decode(errors="replace")):
                        found[f"{module}:{name}"] = re.findall(r"\w+", bases)
        return found

    def find_class(self, name: str, base: type[_T]) -> type[_T]:
        """The class that a `type` names. Raises ValueError with the cause if there is none."""
        tables = {
            "node": (Node, registry.NODE_TYPES),
            "resource": (Resource, registry.RESOURCE_TYPES),
        }
        fits = {noun: table for noun, (kind, table) in tables.items() if issubclass(kind, base)}
        noun, built_in = " or ".join(fits), [each for table in fits.values() for each in table]
        module_name, colon, class_name = name.partition(":")
        if not colon or _is_reference(name):
            if name in built_in:
                found: type[_T] = registry.lookup(name)
                return found
            hint = _type_hint(name, built_in, self.classes)
            raise ValueError(f'there is no {noun} type "{name}"{hint}')
        module = self.module(module_name)
        found = getattr(module, class_name, None)  # type: ignore[assignment]
        if isinstance(found, type) and issubclass(found, base):
            return found
        if hasattr(module, class_name):
            raise ValueError(f'"{name}" is not a {noun} class; derive it from {noun.title()}')
        fitting = [
            k for k, v in vars(module).items() if isinstance(v, type) and issubclass(v, base)
        ]
        raise ValueError(f'{module_name} has no class "{class_name}"{suggest(class_name, fitting)}')


def _is_reference(name: str) -> bool:
    return "#" in name or name.endswith(".json")


def _type_hint(name: str, built_in: list[str], classes: Iterable[str]) -> str:
    if name in _GODOT_TYPES:
        return f"; {_GODOT_TYPES[name]}"
    if name in registry.RESOURCE_TYPES:
        return f'; {name} is a resource, which goes under "resources" or in a property'
    if name in registry.NODE_TYPES:
        return f"; {name} is a node"
    if _is_reference(name):
        return '; a scene goes under "instance"'
    if script := next((each for each in classes if name in each.split(":")), None):
        return f'; did you mean "{script}"?'
    if name.rpartition(".")[2][:1].isupper() and "." in name:
        return '; did you mean "{}:{}"?'.format(*name.rsplit(".", 1))
    if nearest(name, built_in):
        return suggest(name, built_in)
    return '; `raytree types` lists the built-in ones, and a script is written "module:Class"'


def describe(error: BaseException, root: Path) -> str:
    """An exception from a script in one line, with the last place in the project that it passed."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{shown(Path(error.filename))}:{error.lineno}: SyntaxError: {error.msg}"
    ours = Path(__file__).parents[1]
    place = ""
    for frame in traceback.extract_tb(error.__traceback__):
        path = Path(frame.filename)
        if path.is_relative_to(root) and (root.is_relative_to(ours) or ours not in path.parents):
            place = f"{shown(path)}:{frame.lineno}: "
    return f"{place}{type(error).__name__}: {error}"
