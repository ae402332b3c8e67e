"""`Preview`: a scene as live nodes in a tree that never ticks, patched as the scene is edited."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from typing import Any

import numpy as np

from framework.core.color import Color
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.rect import Rect2
from framework.core.transform import IDENTITY, Transform2D
from framework.core.tree import SceneTree
from framework.core.vector import Vec2
from framework.editor import stand_ins
from framework.graphics.rendering.renderer import Renderer
from framework.graphics.rendering.stage import Stage
from framework.platform.gpu import Target
from framework.run.lines import Lines
from framework.run.survey import Survey
from framework.scene.blueprint import Blueprint, Unknown
from framework.scene.limits import room_to_load
from framework.scene.loading import running
from framework.scene.project import Project

_LEAST_FOR_SHAPES = 0.25  # the zoom under which their outlines would be a smear
_MOST_PATCHED = 100  # children of one node, past which making it anew is quicker


class Preview:
    """`blueprints` has the nodes that files describe; built-in nodes may add others."""

    def __init__(self, project: Project, blueprint: Blueprint) -> None:
        self.project = project
        self.tree = SceneTree(viewport=project.settings.viewport)
        self.tree._on_enter_ = stand_ins.silence  # also what a built-in node spawns
        self.stage = self.tree.service(Stage)
        self.blueprints: dict[Node, Blueprint] = {}
        self.placeholders: dict[Node, None] = {}  # with a missing script or image, or a bad value
        self.edition = 0  # rises when nodes come, go or change their looks
        self._survey = Survey(self.tree, shows_tiles=False)
        self._touched: dict[Node, bool] = {}  # true if only its transform was
        self._ghosts: list[Node] = []
        self._renderer: Renderer | None = None
        with running(project), room_to_load():
            self.root = self._add(self.tree.root, blueprint)

    def node(self, path: str) -> Any:
        """The live node at a path from the scene's root, or None."""
        return self.root.get_node_or_null(path)

    def path_of(self, node: Node) -> str:
        return str(self.root.get_path_to(node))

    def touch(self, node: Node, is_pose: bool = False) -> None:
        """Note that a node is about to depart from its blueprint, until the next `follow`."""
        self._touched[node] = is_pose and self._touched.get(node, True)
        self.edition += 1

    def is_touched(self, node: Node) -> bool:
        """Whether more than its transform may have changed."""
        return not self._touched.get(node, True)

    def add_ghost(self, blueprint: Blueprint) -> Node:
        """Show a node that no file has, until the next `follow`."""
        self._ghosts.append(ghost := stand_ins.make(blueprint))
        self.tree.root.add_child(ghost)
        return ghost

    def show_value(self, node: Node, name: str, value: Any) -> None:
        self.touch(node)
        with running(self.project), suppress(Exception):  # `check` reports what is wrong with it
            setattr(node, name, value)
        self.show_marks_of(node, True)

    def show_marks_of(self, branch: Node, are_shown: bool) -> None:
        """Read a branch's shapes and wires afresh, or leave them out."""
        self.edition += 1
        self._survey.update()  # or a waiting ancestor would bring the branch back
        self._survey.remove(branch)
        if are_shown:
            self._survey.add(branch)

    def follow(self, project: Project, blueprint: Blueprint) -> None:
        """Catch up with an edited scene, making anew only the nodes that differ."""
        self.project, self.edition = project, self.edition + 1
        visit = {above for node in self._touched for above in node._lineage_()}
        with running(project), room_to_load():
            while self._ghosts:
                self._remove(self._ghosts.pop())
            if not self._patch(self.root, blueprint, visit):
                self._remove(self.root)
                self.root = self._add(self.tree.root, blueprint)
        self._touched.clear()

    def _patch(self, node: Any, new: Blueprint, visit: Collection[Node]) -> bool:
        """False if the node has to be replaced."""
        old = self.blueprints.get(node)
        if old is new and node not in visit:
            return True
        if old is None or not new.draft.sound or node in self.placeholders:
            return False
        if old.kind is not new.kind or old.name != new.name or old.stores != new.stores:
            return False
        if old.pose != new.pose or node in self._touched:
            if (
                new.pose is None
                or self.is_touched(node)
                or node._hooks_.enter
                or node._hooks_.ready
            ):
                return False
            node.position, node.rotation = new.pose[:2], new.pose[2]
            node.scale = new.stores.get("_scale_", Vec2.ONE)
        self.blueprints[node] = new
        if not (old.children or new.children):
            return True
        live = node._by_name_()
        kept = {
            child.name: None
            for child in new.children
            if child.name in live and self._patch(live[child.name], child, visit)
        }
        if list(kept) != [child.name for child in old.children if child.name in kept]:
            return False
        gone = [child.name for child in old.children if child.name not in kept]
        if not gone and len(kept) == len(new.children):
            return True
        # Other kinds of node look at their children as they enter.
        if new.cls not in (Node, Node2D) or len(new.children) - len(kept) > _MOST_PATCHED:
            return False
        for name in gone:
            if name in live:
                self._remove(live[name])
        for index, child in enumerate(new.children):
            if child.name not in kept:
                node.move_child(self._add(node, child), index)
        return True

    def _add(self, parent: Node, blueprint: Blueprint) -> Node:
        root = stand_ins.make(blueprint)
        pairs = [(root, blueprint)]
        for node, own in pairs:  # which grows by their children
            self.blueprints[node] = own
            if isinstance(node, Unknown):
                stand_ins.place_unknown(node, own)
            if isinstance(node, Unknown) or not own.draft.sound:
                self.placeholders[node] = None
            if own.children:
                pairs += zip(node._children_[-len(own.children) :], own.children, strict=True)
        parent.add_child(root)
        self._survey.add(root)
        return root

    def _remove(self, root: Node) -> None:
        self._survey.remove(root)
        for node in root._branch_():
            self.blueprints.pop(node, None)
            self.placeholders.pop(node, None)
        root.free()

    def capture(self) -> None:
        """Bring the stage's table up to date."""
        with running(self.project), np.errstate(all="ignore"):
            self.stage.capture()

    def draw(self, target: Target, view: Transform2D, background: Color, marks: bool) -> None:
        """Draw with the game's renderer. `marks` adds collision shapes and wires."""
        self.capture()
        self._renderer = renderer = self._renderer or Renderer(self.stage)
        layers = {number: layer.transform for layer, number in self.stage.canvases.items()}
        views = {number: view @ layer for number, layer in {0: IDENTITY, **layers}.items()}
        with running(self.project):
            renderer.draw(target, target.size, views, background, None)
            if marks:
                lines, box = Lines(), Rect2(0, 0, *target.size)
                self._survey.update()
                if view.determinant() >= _LEAST_FOR_SHAPES**2:
                    self._survey.add_shapes(lines, views, box)
                self._survey.add_wires(lines, views, box)
                lines.draw(renderer.on_top(target, target.size), self.tree.root)

    def close(self) -> None:
        with running(self.project), room_to_load():
            self.tree.close()
        if self._renderer is not None:
            self._renderer.unload()
