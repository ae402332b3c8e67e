"""The shared figures of enemies and of their guns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from framework.core.bounds import Count, Limit, NotNegative, Positive
from framework.core.properties import watched
from framework.core.resource import Resource
from framework.kit.checks import root_class_of
from framework.kit.combat.projectile import Projectile
from framework.scene.pool import ObjectPool


class EnemyFigures(Resource):
    """How an enemy moves and takes a blow, in pixels and seconds."""

    walk_speed: NotNegative = 24.0  # on patrol
    run_speed: NotNegative = 70.0  # after a player
    acceleration: Positive = 600.0  # toward the speed that its parts ask for
    gravity: NotNegative = 900.0  # toward `fall_speed`
    fall_speed: NotNegative = 260.0  # the top speed of a fall
    knockback: NotNegative = 1.0  # the share of a blow's push that it takes
    stun_time: NotNegative = 0.25  # how long a blow stops it; at 0 it never flinches
    death_time: NotNegative = 0.5  # from dying until it is gone


class GunFigures(Resource):
    """What a gun fires."""

    bullets: ObjectPool | None = watched(None)  # of `Projectile`s; by default the library's pellets
    speed: Positive = 90.0  # pixels a second
    damage: Count | None = None  # by default the bullet's own
    burst: Annotated[int, Limit(ge=1, le=1000)] = 1  # shots after each wind-up
    burst_interval: Positive = 0.35  # seconds between those
    fan_count: Annotated[int, Limit(ge=1, le=360)] = 3  # bullets in each "spread" shot
    fan_degrees: Annotated[float, Limit(ge=0, le=360)] = 60.0  # from its first bullet to its last

    def problems(self) -> Iterator[str]:
        scene = getattr(self.bullets, "scene", None)  # which a broken pool lacks
        if scene and (kind := root_class_of(scene)) and not issubclass(kind, Projectile):
            yield f"bullets is a pool of {kind.__name__}, but a gun fires a Projectile"
