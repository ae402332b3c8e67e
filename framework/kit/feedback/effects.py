"""Short-lived pictures, such as sparks and dust, which are drawn from pools."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from framework.core import queues
from framework.core.bounds import Positive
from framework.core.color import Color
from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.service import Service
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK
from framework.core.vector import Pair, Vec2
from framework.graphics.sprite import Sprite2D
from framework.kit.checks import root_class_of
from framework.scene.packed import PackedScene
from framework.scene.pool import ObjectPool, WhenFull

if TYPE_CHECKING:
    from framework.core.tree import SceneTree

_MOST_AT_ONCE = 64  # of one effect; after that the oldest gives way


class Effect(Sprite2D):
    """The root of an effect's scene. It shows its sheet's frames once, and then goes."""

    finished = Signal()  # just before it goes

    z_index = 10
    lifetime: Positive = 0.3  # seconds
    ignore_time_scale: bool = False  # whether it plays on while the world is frozen

    _age_ = 0.0

    def _update_(self, dt: float) -> None:
        if self._age_ < self.lifetime - TIME_SLACK:
            self.frame = int(self._age_ / self.lifetime * self.hframes * self.vframes)
            self._age_ += 1 / self.get_tree().tick_rate if self.ignore_time_scale else dt
        else:
            self.finished.emit()
            self.recycle()


def play_effect(
    scene: str | PackedScene,
    at: Node | Pair,
    tree: SceneTree | None = None,
    **properties: Any,
) -> Effect | None:
    """Show an effect at a node or a global point, with these properties on its root.

    It joins the current scene, and so outlives the node. While that scene is busy with `ready` or
    `exit` the effect comes at the end of the pass, and the result is None.
    """
    tree = tree or queues.serving(at).root.get_tree()
    effects = tree.service(Effects)
    return effects.play(effects.pool_of(scene), place_of(at), properties)


def place_of(at: Node | Pair) -> Vec2:
    """A point itself, or where the nearest `Node2D` at or above a node is."""
    if not isinstance(at, Node):
        return Vec2.coerce(at)
    return next((n.global_position for n in at._lineage_() if isinstance(n, Node2D)), Vec2.ZERO)


def effect_problems(name: str, scene: PackedScene | None) -> Iterator[str]:
    """What is wrong with the scene that a property names as an effect."""
    if scene is not None and (root := root_class_of(scene)) and not issubclass(root, Effect):
        yield f"{name} is {scene.reference}, whose root has to be an Effect"


class Effects(Service):
    """A pool for each effect that a tree has shown."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self._pools: dict[str, ObjectPool] = {}

    def pool_of(self, scene: str | PackedScene) -> ObjectPool:
        key = scene.reference if isinstance(scene, PackedScene) else scene
        if key not in self._pools:
            packed = scene if isinstance(scene, PackedScene) else PackedScene.coerce(scene)
            packed.load()
            for problem in effect_problems("the effect", packed):
                raise RaytreeError(problem)
            self._pools[key] = ObjectPool(
                scene=packed, max_size=_MOST_AT_ONCE, when_full=WhenFull.REUSE_OLDEST
            )
        return self._pools[key]

    def play(self, pool: ObjectPool, place: Vec2, properties: dict[str, Any]) -> Effect | None:
        parent = self.tree.current_scene or self.tree.root
        if parent._freed_:
            parent = self.tree.root
        if parent._busy_ or self.tree._leaving_:
            parent.call_deferred(self.play, pool, place, properties)
            return None
        effect: Effect | None = pool.acquire(parent, **properties)
        if effect is not None:
            effect.global_position = place + effect.position
        return effect


class EffectPlayer(Node2D):
    """Shows a pooled effect where it stands, in its `modulate`, on each call of `play`."""

    effect: PackedScene | None = watched(None)  # such as "raytree:effects.json#dust"

    def play(self) -> None:
        if self.effect is not None and self._tree_ is not None:
            tint: dict[str, Any] = (
                {} if self.modulate == Color.WHITE else {"modulate": self.modulate}
            )
            play_effect(self.effect, self, **tint)

    def problems(self) -> Sequence[str]:
        if self.effect is None:
            return ['an EffectPlayer needs an effect, such as "raytree:effects.json#dust"']
        return list(effect_problems("effect", self.effect))
