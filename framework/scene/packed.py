"""`PackedScene`, a scene or set that can be instanced."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar, overload

from framework.core import registry
from framework.core.node import Node

if TYPE_CHECKING:
    from framework.scene.blueprint import Blueprint
    from framework.scene.document import Entry
    from framework.scene.project import Project

_N = TypeVar("_N", bound=Node)


class PackedScene:
    """A scene or set. It is read and checked when first used, so levels may name each other."""

    def __init__(self, project: Project, entry: Entry) -> None:
        self.project, self.entry = project, entry
        self.reference = project.reference_to(entry)
        self.is_set = entry.section == "sets"
        self._blueprint: Blueprint | None = None
        self._reaches_out = False
        self._first: tuple[Node, list[tuple[Node, Blueprint]]] | None = None

    def __repr__(self) -> str:
        return f"<PackedScene {self.reference}>"

    def __deepcopy__(self, memo: object) -> PackedScene:
        return self

    @classmethod
    def coerce(cls, reference: str) -> PackedScene:
        scene: PackedScene = registry.lookup("load_scene")(reference, check=False)
        return scene

    @property
    def is_loaded(self) -> bool:
        return self._blueprint is not None

    @property
    def root_type(self) -> type[Node]:
        """The class of the root of an instance."""
        return self._loaded_().cls

    def load(self) -> None:
        """Check the scene now. Raises `SceneError` with every problem in it."""
        self._loaded_()

    def _loaded_(self) -> Blueprint:
        if self._blueprint is None:
            trial = self.project.loadable(self.entry)
            assert trial.root is not None
            # The instance that was made for checking is as good as any.
            self._first = trial.root, trial.wired
            self._reaches_out = bool(trial.outward)
            self._blueprint = self.project.compile(self.entry).value
        return self._blueprint

    @overload
    def instantiate(self) -> Any: ...
    @overload
    def instantiate(self, kind: type[_N]) -> _N: ...
    def instantiate(self, kind: type[Node] | None = None) -> Any:
        """New nodes, outside any tree. Given `kind`, the root is checked to be one."""
        blueprint = self._blueprint or self._loaded_()
        if self._first is None:
            root, wired = blueprint.make()
        else:
            (root, wired), self._first = self._first, None
        for node, owner in wired:
            for wire in owner.wires:
                wire.connect(node)
        if kind is not None and not isinstance(root, kind):
            raise TypeError(f"{self.reference} is a {type(root).__name__}, not a {kind.__name__}")
        return root

    def _in_context_(self) -> PackedScene:
        """What opening this scene opens: itself, or its set if it has paths to its siblings."""
        self.load()
        return self.project.set_around(self.entry)._in_context_() if self._reaches_out else self
