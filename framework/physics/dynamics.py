"""`Dynamics`: a tree's rigid bodies and joints, stepped by pymunk."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import pymunk

from framework.core.service import Service
from framework.physics.collider import Collider, Hit
from framework.physics.contacts import Contacts
from framework.physics.geometry import Box, boxes_meet
from framework.physics.guide import Guide, Moves, cut_short, has_pieces_within, slow_bodies_within
from framework.physics.handling import Push, carry_rider, weigh_down
from framework.physics.member import Member
from framework.physics.rigid_body import GRAVITY, RigidBody2D
from framework.physics.rigid_member import RIGID
from framework.physics.scenery import Scenery
from framework.physics.simulated import IDLE_SPEED, SKIN, Simulated, angle_of
from framework.physics.sweeper import Sweeper
from framework.physics.world import World

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.core.tree import SceneTree
    from framework.physics.ties import Tie

_NEAR = 1.0  # pixels within which things may be touching
_STEP_RATE = 60  # a second; in much longer steps, stacks topple and bodies sink through floors
_MOST_STEPS = 32  # in a tick


class Dynamics(Service):
    """Only bodies that are awake cost anything. With none, pymunk is not stepped."""

    order = -1  # before the world looks at its areas

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.world = world = tree.service(World)
        self.space = space = pymunk.Space()
        space.gravity, space.iterations = GRAVITY, 20
        space.collision_slop, space.collision_bias = 2 * SKIN, 0.6**60
        space.idle_speed_threshold, space.sleep_time_threshold = IDLE_SPEED, 0.5
        self.scenery = Scenery(world, space)
        self.contacts = Contacts(space, self.scenery)
        self.moved: dict[Any, None] = {}  # solids that scripts have changed, but no characters
        self.pushes: dict[Member, Hit] = {}  # the characters that have walked into a body
        self.restless_ties: dict[Tie, None] = {}  # those that are looked at on every tick
        self._awake: dict[Simulated, None] = {}
        self._nodes: dict[RigidBody2D, None] = {}
        self._poses: dict[Collider, tuple[float, float, float]] = {}  # of the platforms
        self._epoch, self._running = -1, True
        world.dynamics = self
        for member in world.members:
            self.joined(member)

    # What the world reports

    def joined(self, member: Member) -> None:
        if member.node._solid_ and not member.is_character:
            member.node._watch_((self.moved,))
            self.moved[member.node] = None

    def add(self, node: RigidBody2D) -> None:
        self._nodes[node], node._held_ = None, not (node.can_process() or self.tree.paused)
        if self.tree.paused:
            self._epoch = -1

    def left(self, member: Member) -> None:
        node = member.node
        self.pushes.pop(member, None)
        for tie in member.ties:
            tie.undo()
        if node._solid_ and not member.is_character:
            node._unwatch_(self.moved)
            self._nodes.pop(node, None)
            for table in (self._poses, self.scenery.motions, self.scenery.edits):
                table.pop(member, None)
            self.moved.pop(node, None)
            self._stop(member)
            self.scenery.forget_seams()
            for body in self.scenery.users.pop(member, ()):
                self.wake(body)
                body.ground_box = (0.0, 0.0, 0.0, 0.0)

    def teleported(self, node: Node) -> None:
        for member in self.world.members_at_or_below(node):
            self._poses.pop(member, None)

    def wake(self, body: Simulated) -> None:
        if body.member.simulated is body:
            body.body.activate()
            self._awake[body] = None

    def _stop(self, member: Any) -> None:
        if (body := member.simulated) is not None:
            for tie in member.ties:
                tie.undo()
            self._awake.pop(body, None)
            self.space.remove(*body.shapes, body.body)
            self.scenery.release(body)
            member.simulated, member.velocity = None, member.velocity * 0

    # The tick

    def step_physics(self, dt: float) -> None:
        if self._epoch != self.tree._process_epoch_:
            self._follow_process_modes()
        if not self._running:
            self.pushes.clear()
            return
        self.world.settle()
        self._take_changes()
        for tie in list(self.restless_ties):
            tie.attend(dt)
        for node in [each for each in self.moved if each._member_.simulated is not None]:
            self._read(node._member_.simulated)  # since a joint has taken hold
            del self.moved[node]
        self._find_woken()
        toggled = self._play(dt) if self._awake or self.pushes else []
        self.pushes.clear()
        self.contacts.announce()
        for node in toggled:
            if node._tree_ is not None:
                node.sleeping_state_changed.emit()

    def _follow_process_modes(self) -> None:
        """A pause of all the bodies leaves pymunk as it is, so that it changes no outcome."""
        self._epoch = self.tree._process_epoch_
        runs = {node: node.can_process() for node in self._nodes}
        self._running = not self.tree.paused or any(runs.values())
        for node in runs if self._running else ():
            if node._held_ == runs[node]:
                node._held_ = not runs[node]
                node._reform_()

    def _take_changes(self) -> None:
        scenery = self.scenery
        changed: dict[Any, None] = {}
        was_moving, scenery.motions, placed = scenery.motions, {}, []
        scenery.leaps.clear()
        for node in list(self.moved):
            member = node._member_
            member.follow()
            if member.yields:
                placed.append(member)
                continue
            self._stop(member)
            if node._carries_:
                pose = member.x, member.y, angle_of(member)
                x, y, angle = self._poses.get(member, pose)
                self._poses[member] = pose
                if pose != (x, y, angle):
                    turn = math.remainder(pose[2] - angle, math.tau)
                    scenery.motions[member] = member.x - x, member.y - y, turn
                    if abs(member.x - x) + abs(member.y - y) > _NEAR:
                        scenery.leaps[member] = member.box(0.0, x - member.x, y - member.y)
                    if member in was_moving:
                        self._wake_near(member)
                        continue
            changed[member] = None
        for member in placed:
            if member.simulated is None:
                member.simulated = Simulated(member, self.space)
                if member in scenery.users:
                    changed[member] = None
                for tie in member.ties:
                    tie.undo()
        changed.update({member: None for member in was_moving if member not in scenery.motions})
        for member in placed:
            self._read(member.simulated)
        self.moved.clear()
        edited = [layer for layer, edits in scenery.edits.items() if _edits(layer) != edits]
        if changed or edited:
            self._resurvey(changed, edited)

    def _read(self, body: Simulated) -> None:
        member, node = body.member, body.node
        if body.read_node() and member.pieces:
            # Pymunk could not get it out from between tiles.
            sweeper = Sweeper(self.world, member.pieces, body.mask)
            sweeper.skips = lambda other: other.grid is None or not body.meets(other)
            if sweeper._overlapping_(member.x, member.y):
                member.move_node_to(*sweeper.free_place(member.x, member.y))
                body.place()
        self.scenery.surround(body, member.box())
        self._awake[body] = None
        body.dozing = node._told_to_sleep_ and node.can_sleep

    def _resurvey(self, changed: dict[Any, None], edited: list[Collider]) -> None:
        """Mirror the scenery anew near these solids and new tiles, and wake what that affects."""
        scenery = self.scenery
        bodies: dict[Simulated, None] = {}
        scenery.forget_seams()
        for layer in edited:
            boxes, scenery.edits[layer] = layer.edited_since(scenery.edits[layer]), _edits(layer)
            for box in boxes:
                users = scenery.users.get(layer, ())
                bodies.update({body: None for body in users if boxes_meet(body.ground_box, box)})
        for solid in changed:
            if solid in scenery.edits:
                scenery.edits[solid] = _edits(solid)
            bodies.update(scenery.users.get(solid, {}))
            bodies.update(self._bodies_within(solid.box(2 * scenery.MARGIN + _NEAR)))
            if solid in scenery.motions:
                self._wake_near(solid)
        for body in bodies:
            if scenery.surround(body, body.member.box()):
                self.wake(body)

    def _bodies_within(self, box: Box) -> dict[Simulated, None]:
        near: list[Any] = self.world._within_(RIGID, *box)
        return {each.simulated: None for each in near if each.simulated}

    def _wake_near(self, platform: Collider) -> None:
        dx, dy, _ = self.scenery.motions[platform]
        for body in self._bodies_within(platform.box(_NEAR, -dx, -dy)):
            self.wake(body)

    def _find_woken(self) -> None:
        """Pymunk wakes whatever touches or is tied to a body that is awake, and tells nobody."""
        awake = self._awake
        queue = [*awake, *self.contacts.changed]
        for body in queue:
            if body.member.simulated is not body:
                continue
            if body not in awake:
                if body.body.is_sleeping:
                    continue
                awake[body] = None
            for other in (*body.touching, *body.jointed):
                if (peer := other.simulated) is not None and peer not in awake:
                    queue.append(peer)

    def _play(self, dt: float) -> list[RigidBody2D]:
        """A tick, in as many steps as it needs. Returns those that have fallen asleep or woken."""
        scenery, toggled = self.scenery, []
        scenery.steps = min(max(round(dt * _STEP_RATE), 1), _MOST_STEPS)
        scenery.dt = dt / scenery.steps
        # Pymunk forgets forces after each step.
        poked = [body for body in self._awake if body.poked] if scenery.steps > 1 else []
        forces = [(body, body.body.force, body.body.torque) for body in poked]
        for done in range(scenery.steps):
            scenery.steps_left = scenery.steps - done
            for body, force, torque in forces:
                if force.length or torque:
                    body.body.force, body.body.torque, body.poked = force, torque, True
            toggled += self._step(scenery.dt)
        return toggled

    def _step(self, dt: float) -> list[RigidBody2D]:
        pushes = [
            Push(character, wall, body)
            for character, wall in self.pushes.items()
            if (body := wall.collider.simulated) is not None and body.shapes
        ]
        self.contacts.eased = {body: ease for push in pushes for body, ease in push.eased.items()}
        for push in pushes:
            push.body.dozing = False
            self.wake(push.body)
        movers: dict[Collider, None] = {}
        riders = []
        fast_moves: Moves = {}
        for body in self._awake:
            if not body.dozing:
                for rider in self._prepare(body, dt, movers, fast_moves):
                    riders.append((body, rider, body.member.transform))
                    weigh_down(body, rider)
        if len(fast_moves) > 1:
            for body, (dx, dy) in cut_short(fast_moves, self.scenery).items():
                body.end_step_at(body.x + dx, body.y + dy, dt)
                self.scenery.surround(body, body.member.box(body.radius, dx, dy))
        self.scenery.mirror_movers(movers)
        for body in self._awake:
            if body.dozing:
                body.doze()
        self.space.step(dt)
        self._find_woken()
        stepped = list(self._awake)
        toggled = [body.node for body in stepped if self._finish(body, dt)]
        self.world.settle()
        for body, rider, before in riders:
            carry_rider(body, rider, before)
        for push in pushes:
            push.finish(dt)
        for body in stepped:
            self.moved.pop(body.node, None)  # those moves were not a script's
        return toggled

    def _finish(self, body: Simulated, dt: float) -> bool:
        """Show a step's outcome. Says whether the body has fallen asleep or woken."""
        body.write_node(dt)
        if asleep := body.body.is_sleeping:
            del self._awake[body]
            body.halt()
        body.node._sleeping_, body.node._told_to_sleep_ = asleep, False
        was_asleep, body.was_asleep = body.was_asleep, asleep
        return bool(was_asleep != asleep)

    def _prepare(
        self, body: Simulated, dt: float, movers: dict[Collider, None], fast_moves: Moves
    ) -> list[Collider]:
        """Mirror what a body may meet in this step, and keep it from passing through any of it.

        Returns the characters that stand on it.
        """
        member, node, scenery = body.member, body.node, self.scenery
        body.drag(dt)
        dx, dy, spun = node._vx_ * dt, node._vy_ * dt, abs(node._spin_) * dt
        box = member.box(_NEAR + min(spun, 1.0) * body.radius, dx, dy)
        solids, riders, shoved = [], [], False
        for solid in scenery.solids_within(box):
            if solid.is_character and (floor := solid.node._floor_) and floor.collider is member:
                riders.append(solid)
            elif body.meets(solid):
                solids.append(solid)
                if scenery.is_mover(solid):
                    movers[solid] = None
                    shoved = shoved or solid in scenery.motions
        if scenery.leaps:  # one may have gone right through it
            passed = [m for m in scenery.passing(box) if m not in solids and body.meets(m)]
            movers.update(dict.fromkeys(passed))
            solids, shoved = solids + passed, shoved or bool(passed)
        fast = abs(dx) + abs(dy) > body.longest_unswept
        if fast:
            solids += (each for each in slow_bodies_within(body, box) if each is not member)
        driven = shoved or body.poked or body in self.contacts.eased
        if (fast or driven) and body.shapes and has_pieces_within(solids, box):
            x, y = Guide(body, scenery).end_of(dx, dy, solids)
            if abs(x - body.x - dx) + abs(y - body.y - dy) > 1e-9:
                body.end_step_at(x, y, dt)
                dx, dy = x - body.x, y - body.y
        if fast and body.shapes:
            fast_moves[body] = dx, dy
        left, top, right, bottom = member.box(min(spun, 1.0) * body.radius)
        box, known = (left + dx, top + dy, right + dx, bottom + dy), body.ground_box
        if box[0] < known[0] or box[1] < known[1] or box[2] > known[2] or box[3] > known[3]:
            scenery.surround(body, box)
        return riders


def _edits(layer: Collider) -> int:
    return -1 if layer.grid is None else layer.grid.edits
