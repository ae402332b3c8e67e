"""What covers the whole screen: a shader over everything behind it, and transitions."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Literal, get_args

from framework.core.bounds import NotNegative
from framework.core.color import Color
from framework.core.errors import TreeError
from framework.core.material import Material
from framework.core.node import ProcessMode
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK
from framework.core.vector import Vec2, move_toward
from framework.graphics.canvas_layer import CanvasLayer
from framework.graphics.effects.shader import Shader, ShaderMaterial
from framework.scene.packed import PackedScene

if TYPE_CHECKING:
    from framework.graphics.rendering.easel import Easel

Style = Literal["fade", "wipe", "iris", "diamonds", "dissolve"]


class ScreenEffect(CanvasLayer):
    """Runs a shader over all that is behind this layer, which the shader sees as `TEXTURE`."""

    material: Material | None = watched(None)  # runs over everything behind it

    def _paint_(self, easel: Easel) -> None:
        if self.material is not None:
            easel.over_screen(self.material)


@cache
def _transition_shader() -> Shader:
    return Shader("""
uniform int style;
uniform float cover;
uniform bool opening;
uniform vec4 paint;
uniform vec2 centre;

void fragment() {
    vec2 size = 1.0 / SCREEN_PIXEL_SIZE, pixel = floor(FRAGCOORD.xy), cell = floor(pixel / 2.0);
    float across = opening ? 1.0 - SCREEN_UV.x : SCREEN_UV.x;
    vec2 diamond = abs(fract((pixel + 0.5) / 16.0) - 0.5);
    // The cover at which each style reaches this pixel.
    float reached[5] = float[](
        0.0,
        across,
        1.0 - distance(pixel + 0.5, centre) / length(max(centre, size - centre)),
        (diamond.x + diamond.y + across) / 2.0,
        fract(52.9829189 * fract(dot(cell, vec2(0.06711056, 0.00583715)))));
    float hidden = style == 0 || cover == 1.0 ? cover : float(reached[style] < cover);
    COLOR.rgb = mix(COLOR.rgb, paint.rgb, hidden * paint.a);
}
""")


class ScreenTransition(CanvasLayer):
    """Covers the screen and reveals it again, and can change the scene in between.

    It runs in unscaled time, and while the game is paused.
    """

    covered = Signal()  # once the screen is hidden
    revealed = Signal()  # once the screen is clear again

    layer = 100
    process_mode = ProcessMode.ALWAYS
    style: Style = watched("fade")  # how it covers the screen
    color: Color = watched(Color.BLACK)  # of the cover
    duration: NotNegative = 0.4  # seconds, each way
    focus: NodePath = watched(NodePath(""))  # what an iris closes on; by default the middle
    reveal_on_ready: bool = False  # start covered, and reveal the scene
    next: PackedScene | None = watched(None)  # the scene or set that `change_scene` opens

    _reported_ = ("coverage",)
    _coverage_ = _coverage_before_ = _goal_ = 0.0
    _waiting_: PackedScene | None = None
    _is_spare_ = False  # one that only reveals the next scene, and then goes
    _moving_ = False

    @property
    def coverage(self) -> float:
        """From 0 when the screen is clear to 1 when it is covered."""
        return self._coverage_

    def is_running(self) -> bool:
        return self._moving_

    def cover(self) -> None:
        self._goal_, self._moving_ = 1.0, True

    def reveal(self) -> None:
        self._goal_, self._moving_, self._waiting_ = 0.0, True, None

    def change_scene(self) -> None:
        """Cover the screen, open `next` or else this scene again, and reveal it."""
        present: str = getattr(self.get_tree().current_scene, "scene_file_path", "")
        if not (self.next or present):
            raise TreeError(f'{self!r} needs a "next", since no scene from a file is open')
        self.change_scene_to(self.next or present)

    def change_scene_to(self, scene: str | PackedScene) -> None:
        """The same for any scene or set. A broken one raises here, before anything is covered."""
        packed = PackedScene.coerce(scene) if isinstance(scene, str) else scene
        packed.load()
        self._waiting_ = packed
        self.cover()

    def _ready_(self) -> None:
        if self.reveal_on_ready:
            self._coverage_ = self._coverage_before_ = 1.0
            self.reveal()

    def _update_(self, dt: float) -> None:
        self._coverage_before_ = self._coverage_
        if not self._moving_:
            return
        ticks = self.duration * self.get_tree().tick_rate
        step = 1 / ticks + TIME_SLACK if ticks else 1.0
        self._coverage_ = move_toward(self._coverage_, self._goal_, step)
        if self._coverage_ == self._goal_:
            self._moving_ = False
            (self.covered if self._goal_ else self.revealed).emit()
            if self._tree_ is not None and self._waiting_ is not None and not self._moving_:
                self._open_(self._waiting_)
            elif self._is_spare_:
                self.queue_free()

    def _open_(self, scene: PackedScene) -> None:
        tree = self.get_tree()
        tree.change_scene_to_packed(scene)
        self.reveal()
        if tree.current_scene in self._lineage_():  # so it will not be there to do the revealing
            looks = {name: getattr(self, name) for name in ("layer", "style", "color", "duration")}
            spare = ScreenTransition("Transition", reveal_on_ready=True, **looks)
            spare._is_spare_ = True
            tree.root.add_child(spare, force_readable_name=True)

    def _paint_(self, easel: Easel) -> None:
        cover = self._coverage_ + (self._coverage_before_ - self._coverage_) * easel.back
        if not cover:
            return
        centre = Vec2.coerce(easel.size) / 2
        if self.focus and isinstance(node := self.get_node_or_null(self.focus), Node2D):
            centre = node.get_canvas_transform().xform(node.global_position)
        values = {"style": get_args(Style).index(self.style), "cover": cover, "paint": self.color}
        values |= {"opening": not self._goal_, "centre": centre}
        easel.over_screen(ShaderMaterial(shader=_transition_shader(), parameters=values))
