"""`NavigationAgent2D`, which tells its parent where to head next."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from framework.core.bounds import Positive
from framework.core.errors import TreeError
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.service import Service
from framework.core.signal import Signal
from framework.core.tree import SceneTree
from framework.core.vector import Vec2
from framework.physics.a_star_grid import AStarGrid2D, Cell, DiagonalMode
from framework.physics.layer_grid import LayerGrid, is_tile_layer


class _Grids(Service):
    """Agents on one layer share a grid."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self._grids: dict[tuple[Node, DiagonalMode], LayerGrid] = {}

    def of(self, layer: Node, mode: DiagonalMode) -> LayerGrid:
        if (layer, mode) not in self._grids:
            self._grids = {key: grid for key, grid in self._grids.items() if not key[0]._freed_}
            self._grids[layer, mode] = LayerGrid(layer, diagonal_mode=mode)
        return self._grids[layer, mode]


class NavigationAgent2D(Node):
    """Finds a way for its parent around the solid tiles of a layer. A script does the moving."""

    path_changed = Signal()  # when it has searched again
    target_reached = Signal()  # the parent has come within `target_desired_distance`
    navigation_finished = Signal()  # that, or it is as near as it can get

    layer: NodePath = watched(NodePath(""), "_forget_")  # by default the nearest that has collision
    target: NodePath = watched(NodePath(""))  # a node to follow; it sets `target_position`
    target_position: Vec2 | None = watched(None)  # in the world
    # When a path may step diagonally; by default it cuts no corners.
    diagonal_mode: DiagonalMode = watched(DiagonalMode.ONLY_IF_NO_OBSTACLES, "_forget_")
    path_desired_distance: Positive = 2.0  # how near a point it heads for the next
    target_desired_distance: Positive = 4.0  # how near the target it has arrived

    _grid_: LayerGrid | None = None
    _plan_: tuple[Cell, int] | None = None  # the goal and the grid's edition that the path is for
    _path_: list[Cell] = []
    _index_ = 0
    _reached_ = _finished_ = False

    def problems(self) -> Iterator[str]:
        layer, target = (self.get_node_or_null(p) if p else None for p in (self.layer, self.target))
        if layer is not None and not is_tile_layer(layer):
            yield f"layer is a {type(layer).__name__}, not a TileMapLayer"
        if target is not None and not isinstance(target, Node2D):
            yield f"target is a {type(target).__name__}, which has no position"
        if self._parent_ is not None and not isinstance(self._parent_, Node2D):
            yield "a NavigationAgent2D finds a way for its parent, which has to be a Node2D"

    def get_grid(self) -> AStarGrid2D:
        """The grid that it shares with the other agents on its layer."""
        if self._grid_ is None or self._grid_._layer_._tree_ is None:
            for problem in self.problems():
                raise TreeError(f"{self!r}: {problem}")
            layer = self.get_node(self.layer) if self.layer else self._nearest_layer_()
            self._grid_ = self.get_tree().service(_Grids).of(layer, self.diagonal_mode)
            self._plan_ = None
        return self._grid_

    def get_next_path_position(self) -> Vec2:
        """The point in the world to head for now; the parent's own when there is none."""
        here = self._advance_()
        return here if self._finished_ else self._point_(self._index_)

    def get_current_navigation_path(self) -> list[Vec2]:
        self._advance_()
        return [self._point_(index) for index in range(len(self._path_))]

    def get_current_navigation_path_index(self) -> int:
        return self._index_

    def get_final_position(self) -> Vec2:
        """The target, or else the nearest place to it that can be reached."""
        here = self._advance_()
        return self._point_(len(self._path_) - 1) if self._path_ else here

    def distance_to_target(self) -> float:
        here = self._advance_()
        return 0.0 if self.target_position is None else here.distance_to(self.target_position)

    def is_navigation_finished(self) -> bool:
        self._advance_()
        return self._finished_

    def is_target_reached(self) -> bool:
        self._advance_()
        return self._reached_

    def is_target_reachable(self) -> bool:
        end, target = self.get_final_position(), self.target_position
        return target is not None and end.distance_to(target) <= self.target_desired_distance

    def _forget_(self) -> None:
        self._grid_ = None

    def _exit_(self) -> None:
        self._forget_()

    def _nearest_layer_(self) -> Node:
        for ancestor in self._lineage_():
            layers: list[Any] = [node for node in ancestor._branch_() if is_tile_layer(node)]
            if found := next((layer for layer in layers if layer._form_()), None):
                return found  # type: ignore[no-any-return]
        raise TreeError(f'{self!r} finds no TileMapLayer with collision; name one in "layer"')

    def _point_(self, index: int) -> Vec2:
        grid, target, cell = self.get_grid(), self.target_position, self._path_[index]
        if index == len(self._path_) - 1 and target is not None and grid._cell_at_(target) == cell:
            return target
        return grid.get_point_position(cell)

    def _advance_(self) -> Vec2:
        """Bring the path up to date, and return where the parent is."""
        grid = self.get_grid()
        here: Vec2 = self.get_parent().global_position
        if self.target and (followed := self.get_node_or_null(self.target)) is not None:
            self.target_position = followed.global_position
        if (target := self.target_position) is None or not grid.region.has_area():
            self._path_, self._plan_, self._reached_, self._finished_ = [], None, False, True
            return here
        cell, plan = grid.get_nearest_cell(here), (grid.get_nearest_cell(target), grid._edition_)
        ahead = self._path_[max(self._index_ - 1, 0) : self._index_ + 2]
        strayed = all(max(abs(x - cell[0]), abs(y - cell[1])) > 1 for x, y in ahead)
        if replanned := plan != self._plan_ or strayed:
            self._replan_(grid, cell, here, plan)
        last, near = len(self._path_) - 1, self.path_desired_distance
        while self._index_ < last and self._has_passed_(here, near):
            self._index_ += 1
        was_reached, was_finished = self._reached_, self._finished_
        self._reached_ = here.distance_to(target) <= self.target_desired_distance
        at_end = last < 0 or (self._index_ == last and here.distance_to(self._point_(last)) <= near)
        self._finished_ = self._reached_ or (at_end and (last < 0 or self._point_(last) != target))
        if replanned and self._path_:
            self.path_changed.emit()
        if self._reached_ and not was_reached:
            self.target_reached.emit()
        if self._finished_ and not was_finished:
            self.navigation_finished.emit()
        return here

    def _has_passed_(self, here: Vec2, near: float) -> bool:
        """Near the point, or past it on the way from the one before, as a fast mover may be."""
        point = self._point_(self._index_)
        way = point - self._point_(max(self._index_ - 1, 0))
        beyond = here - point
        return beyond.length() <= near or (
            way.dot(beyond) > 0 and abs(way.normalized().cross(beyond)) <= near
        )

    def _replan_(self, grid: AStarGrid2D, cell: Cell, here: Vec2, plan: tuple[Cell, int]) -> None:
        if grid.is_point_solid(cell):  # on a slope or a half tile
            around = [(cell[0] + x, cell[1] + y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
            free = [c for c in around if grid.is_in_boundsv(c) and not grid.is_point_solid(c)]
            cell = min(
                free, key=lambda c: here.distance_to(grid.get_point_position(c)), default=cell
            )
        self._plan_, self._path_ = plan, grid.get_id_path(cell, plan[0], allow_partial_path=True)
        self._index_ = 0
        if len(self._path_) > 1:  # no going back to the middle of the cell that it is leaving
            first, second = self._point_(0), self._point_(1)
            self._index_ = int((second - first).dot(here - first) > 0)
