"""`OpenScenes`: which scene a tree is playing, which were added to it, and which comes next."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from framework.core import registry
from framework.core.errors import NodeNotFoundError, suggest
from framework.core.node import Node, is_instance_valid

if TYPE_CHECKING:
    from framework.core.tree import SceneTree
    from framework.scene.packed import PackedScene


class OpenScenes:
    """What is behind a tree's methods for scenes."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree
        self.current: PackedScene | None = None  # what `tree.current_scene` was made from
        self.coming: tuple[PackedScene, Node] | None = None  # opens at the end of the tick
        self.added: WeakKeyDictionary[Node, None] = WeakKeyDictionary()

    def change_to(self, scene: PackedScene) -> None:
        root = scene._in_context_().instantiate()
        if self.coming is not None:
            self.coming[1].free()
        self.coming = scene, root

    def swap(self) -> None:
        """Open the coming scene, if there is one."""
        if self.coming is not None:
            (packed, root), self.coming = self.coming, None
            self.unload()
            self.current, self._tree.current_scene = packed, root
            self._tree.root.add_child(root, force_readable_name=True)

    def unload(self) -> None:
        for old in (*reversed(list(self.added)), self._tree.current_scene):
            if old is not None:
                old.free()
        self.added.clear()
        self.current = self._tree.current_scene = None

    def add(self, scene: PackedScene) -> Node:
        root: Node = scene.instantiate()
        self.holder().add_child(root, force_readable_name=True)
        self.added[root] = None
        return root

    def find(self, name: str) -> Node:
        """The root of an open scene, by its name or the scene's reference."""
        roots = self.holder()._by_name_()
        if name not in roots and ("#" in name or name.endswith(".json")):
            name = registry.lookup("load_scene")(name).reference
            roots = {root.scene_file_path: root for root in roots.values()}
        if name not in roots:
            raise NodeNotFoundError(f'no scene "{name}" is open{suggest(name, roots)}')
        return roots[name]

    def holder(self) -> Node:
        """The parent of the open scenes: the current set, or else the tree's root."""
        root: Node = self._tree.current_scene
        in_set = self.current is not None and self.current._in_context_().is_set
        return root if in_set and is_instance_valid(root) else self._tree.root
