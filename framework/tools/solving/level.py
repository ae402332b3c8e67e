"""`Level`: a running game at one tick, as plain things that a search can try moves among."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.kit.items.breakable import Breakable
from framework.kit.players.grapple import points_by_place
from framework.kit.terrain.waterfall import Waterfall, WaterfallPart
from framework.kit.wiring.listener import Listener
from framework.kit.wiring.mechanisms import Barrier, Door, MovingPlatform
from framework.kit.zones import Goal, GoalMode, Hazard
from framework.physics.area import Area2D
from framework.physics.collider import Collider
from framework.physics.collision_object import Collidable
from framework.physics.rigid_body import RigidBody2D
from framework.physics.space import Space
from framework.tools.solving.drives import travel_of
from framework.tools.solving.learning import Effect, Timetable, driver_of, is_actor
from framework.tools.solving.run import Run, nodes_of
from framework.tools.solving.things import Kind, Pose, Thing, box_of, collider_of
from framework.tools.solving.wiring import Wiring, World, is_sensor

_FAR, _TALL = 100_000.0, 1000.0


class Level:
    """Each area that is only touched has a bit, and the lowest bits are the wiring's."""

    def __init__(self, run: Run, timetable: Timetable, effects: dict[str, Effect]) -> None:
        self.dt, self.clock, self._timetable = run.dt, run.clock, timetable
        players = run.players
        everything = nodes_of(run.game, Collidable)
        self._order = {node: place for place, node in enumerate(everything)}
        self._lead = players[0]
        self._mask = int(self._lead.collision_mask)
        nodes = [node for node in everything if self._matters(node, effects) and not is_actor(node)]
        drivers = {node: driver_of(node) for node in nodes}
        self.wiring = Wiring(filter(None, drivers.values()), players, run.dt)
        self._next_bit = 1 << len(self.wiring.nodes)
        self.space = Space()
        self.terrain: list[Collider] = []  # the solids that stay as they are
        self.crates: dict[Collider, str] = {}  # with their paths
        self.things: list[Thing] = []
        self.goals: list[Thing] = []  # whose `detail` says whether everyone has to be there
        self.anchors = tuple(points_by_place(self._lead))
        self.doors = {
            name_of(node): self.wiring.bits[node]
            for node in self.wiring.nodes
            if isinstance(node, Door | Barrier) and node in drivers
        }
        self.sensors = {name_of(n): bit for n, bit in self.wiring.bits.items() if is_sensor(n)}
        for node in dict.fromkeys((*nodes, *filter(is_sensor, self.wiring.nodes))):
            self._add(node, drivers.get(node) or driver_of(node), effects, run)
        if (line := run.task.finish_x) is not None:
            rect = Rect2(line, -_FAR, 64, 2 * _FAR)
            self.goals = [self.add_spot(rect, detail=False)]
        self.finish_x = line

    def new_bit(self) -> int:
        self._next_bit <<= 1
        return self._next_bit >> 1

    def add_spot(self, rect: Rect2, detail: Any = None) -> Thing:
        """A place that the search notes when it gets there."""
        self.things.append(spot := Thing.of_rect(Kind.TOUCH, rect, detail, self.new_bit()))
        return spot

    def _matters(self, node: Any, effects: dict[str, Effect]) -> bool:
        if node._solid_:
            return bool(int(node.collision_layer) & self._mask)
        if not (node.monitoring and int(node.collision_mask) & int(self._lead.collision_layer)):
            return False
        return isinstance(node, Hazard | Goal | Waterfall) or str(node.get_path()) in effects

    def _add(self, node: Any, driver: Any, effects: dict[str, Effect], run: Run) -> None:
        path = str(node.get_path())
        stream = driver if isinstance(driver, Waterfall) and _fills_stream(node) else None
        comes_back = isinstance(node, Barrier) or path in self._timetable.tracks
        form = node.shape if comes_back else node._form_()
        if form is None and stream is None:
            return
        thing = self._thing_for(node, collider_of(node, form), effects.get(path))
        if isinstance(node, Goal):
            if run.task.finish_x is not None:
                return
            run.watch(node)
            self.goals.append(thing)
        if stream is not None:
            self._pour(thing, stream)
        elif path in self._timetable.tracks:
            self._schedule(thing, path)
        elif driver is not None and driver in self.wiring.bits:
            self._drive(thing, node, driver)
        mover = next((n for n in node._lineage_() if isinstance(n, Listener)), node)
        thing.is_early = self._order.get(mover, 0) < self._order[self._lead]
        if thing.kind is not Kind.SOLID or thing.poser is not None:
            self.things.append(thing)
            return
        self.space._stratum_(thing.collider.bits).place(thing.collider)
        if isinstance(node, RigidBody2D) and not node.freeze:
            self.crates[thing.collider] = path
        elif not isinstance(node, Breakable):
            self.terrain.append(thing.collider)

    def _thing_for(self, node: Any, collider: Collider, effect: Effect | None) -> Thing:
        if not isinstance(node, Area2D):
            return Thing(Kind.SOLID, collider)
        if isinstance(node, Hazard) or (effect and effect.is_deadly):
            return Thing(Kind.HAZARD, collider, getattr(node, "dodgeable", False))
        if isinstance(node, Waterfall):
            return Thing(Kind.CURRENT, collider, node.get_current())
        if isinstance(node, Goal):
            return Thing(Kind.TOUCH, collider, node.mode is GoalMode.ALL, self.new_bit())
        if effect is not None:
            return Thing(Kind.SCRIPT, collider, effect, self.new_bit())
        return Thing(Kind.TOUCH, collider, None, self.wiring.bits[node])

    def _schedule(self, thing: Thing, path: str) -> None:
        place = self._timetable.place
        thing.roam(lambda world, clock: place(path, clock), self._timetable.ranges[path])
        thing.before, thing.is_timed = (lambda world, clock: place(path, clock - 1)), True

    def _drive(self, thing: Thing, node: Any, driver: Any) -> None:
        here, bit = (thing.collider.x, thing.collider.y), self.wiring.bits[driver]
        if node is driver and isinstance(node, Barrier):
            thing.roam(lambda world, clock: None if world.state.active & bit else here, ())
            thing.gate = bit
        elif isinstance(driver, Door | MovingPlatform):
            index, travel = self.wiring.movers.index(driver), travel_of(driver)
            (x, y), (dx, dy) = here - travel * driver.progress, travel

            def poser(field: int) -> Callable[[World, int], Pose]:
                def pose(world: World, clock: int) -> Pose:
                    progress = world.state.motions[index][field]
                    return x + dx * progress, y + dy * progress

                return pose

            thing.roam(poser(0), [(x, y), (x + dx, y + dy)])
            thing.before, thing.gate = poser(1), bit
            thing.is_timed = isinstance(driver, MovingPlatform)

    def _pour(self, thing: Thing, fall: Waterfall) -> None:
        whole = fall.global_transform.xform_rect(fall.get_rect())
        index, upward = self.wiring.movers.index(fall), fall.upward

        def pose(world: World, clock: int) -> Pose:
            front, tail = world.state.motions[index][:2]
            middle = 1 - (front + tail) / 2 if upward else (front + tail) / 2
            x, y = whole.position + whole.size * Vec2(0.5, middle)
            return (x, y, whole.width, whole.height * (front - tail)) if tail < front else None

        thing.poser, thing.range, thing.box = pose, whole, whole
        thing.gate = self.wiring.bits[fall]

    def get_bounds(self, *points: Vec2) -> Rect2:
        """Around all that can be stood on or aimed at."""
        boxes = [*map(box_of, self.terrain), *map(box_of, self.crates)]
        boxes += [t.range for t in self.things if t.kind is not Kind.HAZARD and t.box.height < _FAR]
        corners = [corner for box in boxes for corner in (box.position, box.end)]
        if others := [box for box in boxes if box.height < max(_TALL, 8 * box.width)]:
            # A wall that fences a level in may reach far above and below all the rest.
            top, bottom = min(box.y for box in others), max(box.end.y for box in others)
            corners = [Vec2(x, min(max(y, top), bottom)) for x, y in corners]
        line = [] if self.finish_x is None else [Vec2(self.finish_x + 16, points[0].y)]
        return Rect2.around([*corners, *points, *line, *(Vec2(*each) for each in self.anchors)])


def name_of(node: Any) -> str:
    """Its path from the scene's root."""
    scene = node.get_tree().current_scene
    return str(scene.get_path_to(node) if scene and scene.is_ancestor_of(node) else node.get_path())


def _fills_stream(node: Any) -> bool:
    part = node.get_parent()
    return isinstance(node, Waterfall) or (isinstance(part, WaterfallPart) and part.at == "body")
