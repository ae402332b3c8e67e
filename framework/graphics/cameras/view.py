"""`Cameras`: from a tree's cameras to the view that it shows."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from framework.core.node import Node
from framework.core.service import Server
from framework.core.transform import Transform2D
from framework.core.vector import Vec2
from framework.graphics.cameras.shake import Shake

if TYPE_CHECKING:
    from framework.core.tree import SceneTree
    from framework.graphics.cameras.blend import Blend
    from framework.graphics.cameras.camera import Camera2D

_STRENGTH_SETTING = "shake_strength"


class Shot(NamedTuple):
    """A view of the world."""

    centre: Vec2
    zoom: Vec2
    rotation: float


class Cameras(Server):
    """A tree's view: its current camera, volumes and shake. `Cameras.of(node)` gives it.

    It sets the viewport's transform last in each tick, so it never trails what it follows.
    """

    order = 100

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.current: Camera2D | None = None  # the camera in use
        self._shot_: Shot | None = None  # at the latest tick, with volumes and without shake
        self._blend_: Blend | None = None  # while there are volumes
        self._enabled: dict[Camera2D, None] = {}
        self._shake = Shake()
        self._cut = False

    # Shake

    @property
    def trauma(self) -> float:
        """From 0 to 1. The view shakes by its square."""
        return self._shake.trauma

    def add_trauma(self, amount: float = 0.5, camera: Camera2D | None = None) -> None:
        """Shake the view, with the figures of a camera, or else of the current one."""
        from framework.graphics.cameras.camera import Camera2D

        self._shake.add(amount, camera or self.current or Camera2D())

    @property
    def shake_strength(self) -> float:
        """Multiplies all shake, from 0 to 1. It is one of the player's settings, so it is kept."""
        return self.tree.settings._get_share_(_STRENGTH_SETTING)

    @shake_strength.setter
    def shake_strength(self, strength: float) -> None:
        self.tree.settings._set_share_(_STRENGTH_SETTING, strength)

    # The current camera

    def _offer_(self, camera: Camera2D) -> None:
        self._enabled[camera] = None
        if self.current is None:
            self._choose_(camera)

    def _withdraw_(self, camera: Camera2D) -> None:
        self._enabled.pop(camera, None)
        if self.current is camera:
            self._choose_(next(iter(self._enabled), None))

    def _choose_(self, camera: Camera2D | None) -> None:
        if camera is not self.current:
            self.current = camera
            self.cut()

    def cut(self) -> None:
        """Go straight to where smoothing and volumes are heading, at the end of this tick."""
        self._cut = True
        if self.current is not None:
            self.current.reset_smoothing()

    def teleported(self, node: Node) -> None:
        if self.current is not None:
            self.current._teleported_(node)
        if self._blend_ is not None:
            self._blend_.teleported(node)

    # The tick

    def begin_tick(self) -> None:
        """Show a camera that was chosen between ticks."""
        if self._cut:
            shot = self._resting() if self.current is None else self.current._preview_()
            self._show(shot if self._blend_ is None else self._blend_.preview(shot), cut=True)

    before_drawing = begin_tick

    def end_tick(self, dt: float) -> None:
        camera, blend, shake = self.current, self._blend_, self._shake
        cut, self._cut = self._cut or (camera is not None and camera._centre_ is None), False
        if camera is None and blend is None and self._shot_ is None and not (cut or shake.trauma):
            return  # a script may be setting the viewport's transform itself
        runs = not self.tree.paused if camera is None else camera.can_process()
        if not (runs or cut):
            return
        shot = self._resting() if camera is None else camera._advance_(dt)
        if blend is not None:
            shot, cut = blend.advance(camera, shot, dt, cut)
            if not (blend.volumes or blend.shares):
                self._blend_ = None
        self._shot_ = shot
        self._show(shot, cut)
        if shake.trauma and runs:
            self._add_shake()
        elif camera is None and blend is None:
            self._shot_ = None

    def _resting(self) -> Shot:
        """The view without a camera, which has the origin at its top left."""
        return Shot((self.tree.root.size / 2).floor(), Vec2.ONE, 0.0)

    def _show(self, shot: Shot, cut: bool) -> None:
        root, ((x, y), (zoom_x, zoom_y), rotation) = self.tree.root, shot
        middle_x, middle_y = math.floor(root.size[0] / 2), math.floor(root.size[1] / 2)
        view = Transform2D(zoom_x, 0.0, 0.0, zoom_y, middle_x - zoom_x * x, middle_y - zoom_y * y)
        if rotation:
            axes = Transform2D(*view[:4]) @ Transform2D.compose(0.0, 0.0, -rotation, Vec2.ONE)
            view = Transform2D(*axes[:4], *(-axes.basis_xform((x, y)) + (middle_x, middle_y)))
        root.canvas_transform = view
        if cut:
            root._canvas_transform_before_ = root.canvas_transform

    def _add_shake(self) -> None:
        """By the tick's own length, so that it runs on through a hit-stop."""
        root = self.tree.root
        offset, roll = self._shake.advance(1 / self.tree.tick_rate, self.shake_strength)
        middle = root.size / 2
        jolt = Transform2D.compose(*(middle + offset), roll, Vec2.ONE)
        root.canvas_transform = jolt @ root.canvas_transform.translated(-middle)
