"""`CameraVolume`, a region with a camera of its own."""

from __future__ import annotations

from collections.abc import Iterator

from framework.core.bounds import NotNegative
from framework.core.color import Color
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.vector import Vec2
from framework.graphics.cameras.blend import Blend, smooth
from framework.graphics.cameras.camera import Camera2D
from framework.graphics.cameras.view import Cameras
from framework.physics.geometry import POINT, obstacle
from framework.physics.shape import Shape, pieces_of


class CameraVolume(Node2D):
    """A region that blends its camera into the view, as far as the players are inside it."""

    shape: Shape = watched(Shape.rect(480, 270))  # centred on the node
    camera: NodePath = watched(NodePath(""), "_find_camera_")  # or else its first Camera2D child
    enabled: bool = True  # whether players count as inside it
    target_groups: list[str] = ["player"]  # whose positions it looks for
    needs_everyone: bool = False  # whether it waits until all the players are inside
    # Its part where volumes overlap. Below 1, some of what lies beneath is left in the blend.
    weight: NotNegative = watched(1.0)
    priority: int = 0  # a higher one covers a lower one, and so does a child its parent
    blend_time: NotNegative = watched(0.6)  # seconds to blend in or out
    blend_distance: NotNegative = watched(0.0)  # pixels outside the shape over which it fades in

    _reported_ = ("influence",)
    _borrowed_: Camera2D | None = None
    _nesting_ = 0

    @property
    def influence(self) -> float:
        """Its camera's share of the view, from 0 to 1."""
        blend = None if self._tree_ is None else Cameras.of(self)._blend_
        return 0.0 if blend is None else blend.shares.get(self, 0.0)

    def problems(self) -> Iterator[str]:
        if not self.camera:
            if self._own_camera_() is None:
                yield 'a CameraVolume needs a Camera2D as a child, or a path to one in "camera"'
        elif not isinstance(self.get_node_or_null(self.camera), Camera2D | None):
            yield f'camera: "{self.camera}" has to be a Camera2D'

    def set_enabled(self, enabled: bool) -> None:
        """For connections, which call methods."""
        self.enabled = bool(enabled)

    def get_debug_outline(self) -> tuple[Shape, Color]:
        return self.shape, Color.WHITE if self.influence else Color.WHITE.with_alpha(0.4)

    def _presences_(self, points: list[Vec2]) -> list[float]:
        """For each global point, 1 inside the shape, and less and less over `blend_distance`."""
        pose, fade = self.global_transform, self.blend_distance
        pieces, presences = pieces_of(self.shape, pose[:4]), []
        for x, y in points:
            x, y, gap = x - pose[4], y - pose[5], fade + 1
            for piece in pieces:
                if piece.left - fade <= x <= piece.right + fade:
                    if piece.top - fade <= y <= piece.bottom + fade:
                        gap = min(gap, -obstacle(POINT, piece).depth(x, y)[0])
            presences.append(1.0 if gap <= 1e-6 else smooth(1 - gap / fade) if gap < fade else 0.0)
        return [min(presences) for _ in presences] if self.needs_everyone else presences

    def _own_camera_(self) -> Camera2D | None:
        found = [self.get_node_or_null(self.camera)] if self.camera else self._children_
        return next((node for node in found if isinstance(node, Camera2D)), None)

    def _find_camera_(self) -> Camera2D | None:
        """Its camera, if that is in the tree."""
        if self._tree_ is None:
            return None
        camera = self._own_camera_()
        self._borrow_(camera)
        return camera if camera is not None and camera._tree_ is not None else None

    def _borrow_(self, camera: Camera2D | None) -> None:
        if camera is not (old := self._borrowed_):
            self._borrowed_ = camera
            for each, change in ((old, -1), (camera, 1)):
                if each is not None:
                    each._lent_to_ += change
                    each._offer_()

    def _enter_(self) -> None:
        self._nesting_ = sum(isinstance(node, CameraVolume) for node in self._lineage_())
        cameras = Cameras.of(self)
        if cameras._blend_ is None:
            cameras._blend_ = Blend()
        if cameras.current is None and not cameras._blend_.volumes:
            cameras.cut()
        cameras._blend_.volumes[self] = None
        self._find_camera_()

    def _exit_(self) -> None:
        if (blend := Cameras.of(self)._blend_) is not None:
            del blend.volumes[self]
        self._borrow_(None)
