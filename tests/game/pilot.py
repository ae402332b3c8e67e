"""A bot that plays a level by watching it, so that a route is a few lines of intent.

A route is `routes/NAME.py`, with `LEVEL` (a reference) and `route(pilot)`; see `routes/sample.py`.
A place is a node, a node's name or path, or `(x, y)` in the world. Dialogue that holds the keepers
is paged through, and the route ends as soon as the level is won. Any other keepers copy the
leader's movement while they are beside it, and otherwise wait for their bubbles.
"""

import random

from framework import CarriedItem, DialogueServer, Goal, Rect2, Vec2, Vitals
from framework.input.recording import Recording
from game.stage import Stage

_NOT_COPIED = {"interact", "attack", "ui_accept"}
_SWORD = 20  # pixels to a foe's edge
_FIDGET = 300  # ticks between the keys by which one who waits is not taken to be away


class Won(Exception):
    """Unwinds a route."""


class Stuck(AssertionError):
    """The route cannot go on."""


class Pilot:
    """Make one in the tick in which its level opens, so that it knows the platforms' timing."""

    def __init__(self, game, seed=0, stage=None, planner=None, player=0, is_copied=True):
        """`stage` is any node that has `Keepers` and `is_finished`; by default, the `Stage`."""
        self.game, self.player, self._is_copied = game, player, is_copied
        (self.stage,) = [stage] if stage else game.tree.current_scene.find_children("*", Stage)
        self._party = self.stage.get_node("Keepers")
        self._held = {}  # by player
        self._clock = 0  # ticks in which the world has moved
        self._chance = random.Random(seed)
        self._planner = planner
        self._unbeaten = set()

    def fly(self, route):
        """Play a route, which has to win the level."""
        try:
            self.wait(2)
            if self._is_copied:
                self.gather()
            route(self)
            self.until(lambda: False, seconds=10)
        except Won:
            pass
        finally:
            self.close()

    def take_over(self, held):
        """End a replay, in which these actions are down."""
        self.game.feed(Recording(0))
        self._held[self.player] = set(held)

    def close(self):
        for player in self._held:
            self._press(player, set())
        if self._planner:
            self._planner.close()

    # Looking

    @property
    def keeper(self):
        """The one that it plays."""
        return self._party.get_character(self.player)

    @property
    def friends(self):
        return [each for each in self._party.keepers if each is not self.keeper]

    @property
    def x(self):
        return self.keeper.global_position.x

    @property
    def y(self):
        return self.keeper.global_position.y

    def node(self, name):
        return self.game.node(name)

    def where(self, place):
        place = self.node(place) if isinstance(place, str) else place
        return Vec2(*getattr(place, "global_position", place))

    def foes(self, within=160):
        """The living enemies so near, nearest first."""
        everyone = self.game.tree.get_nodes_in_group("enemy")
        near = [foe for foe in everyone if _stands(foe) and self._gap(foe).length() < within]
        return sorted(near, key=lambda foe: self._gap(foe).length())

    # Keys

    def hold(self, *actions, ticks=1):
        """Hold just these actions. One that was held on the tick before is not pressed anew."""
        for _ in range(ticks):
            self._tick(set(actions))
            self._read_dialogue()

    def wait(self, ticks=1):
        self.hold(ticks=ticks)

    def tap(self, *actions):
        self.wait()
        self.hold(*actions, ticks=2)
        self.wait()

    def until(self, is_done, *actions, seconds=20):
        """Hold actions until something is so. Each may be a function that gives one, or None."""
        for _ in range(round(seconds * 60)):
            if is_done():
                return
            self.hold(*filter(None, (each() if callable(each) else each for each in actions)))
        raise self._stuck(f"waited for {seconds} s")

    def toward(self, x, slack=1.5):
        """The action that steers to rest at x, or None."""
        vx = self.keeper.vx
        gap = x - self.x - vx * abs(vx) / (3000 if self.keeper.is_on_floor() else 1950)
        return None if abs(gap) <= slack else "move_right" if gap > 0 else "move_left"

    # Simple moves

    def walk_to(self, place, *actions):
        """Straight to an x, or to a place's, pushing any crate."""
        x = self._x_of(place)
        is_there = lambda: abs(x - self.x) < 3 and abs(self.keeper.vx) < 30  # noqa: E731
        self.until(is_there, lambda: self.toward(x), *actions)

    def jump_to(self, place, *actions, hold=16):
        """Jump now, holding `jump` for so many ticks, and steer to an x or a place to land."""
        if "jump" in self._held.get(self.player, ()):
            self.wait()
        steer, end = (lambda: self.toward(self._x_of(place))), self._clock + hold
        self.until(lambda: self._clock >= end, "jump", steer, *actions)
        self.until(self.keeper.is_on_floor, steer, *actions)

    def face(self, way):
        """1 is right, and -1 left."""
        self.until(lambda: self.keeper.facing == way, "move_right" if way > 0 else "move_left")

    def use(self, place):
        """Go to a lever, item or person, and press `interact`."""
        self.go_to(place)
        self.walk_to(place)
        self.tap("interact")

    def gather(self):
        """Have the others walk up to the leader, so that they move as one."""
        for other in self.friends:
            for _ in range(60):
                gap = self.x - other.global_position.x - other.vx * abs(other.vx) / 3000
                if abs(gap) < 1 and not other.vx:
                    break
                way = {"move_right" if gap > 0 else "move_left"} if abs(gap) >= 1 else set()
                self._tick(set(), {other.player: way})

    def fight(self, foe=None, within=120, seconds=20):
        """Beat an enemy or a breakable; by default, every enemy that is `within` reach."""
        while (
            targets := [self.node(foe) if isinstance(foe, str) else foe]
            if foe
            else self.foes(within)
        ):
            if not self._duel(targets[0], seconds):
                raise self._stuck(f"could not beat {targets[0].name}")
            if foe:
                return

    # Planned moves

    def go_to(self, place, within=6, stand=True, fight=True):
        """Get there by any jumps, lifts, dashes and swings, striking at foes on the way.

        It has to `stand` there, unless that is false. Keep the legs to a screen or two, and see to
        levers, crates and items yourself. It plans anew whenever the game parts from the plan.
        """
        from tests.game.planner import Planner

        self._planner = self._planner or Planner(self.game)
        box = Rect2(self.where(place) - (within / 2, within), (within, 2 * within))
        for attempt in range(40):
            self.until(self._is_free)
            if attempt > 5 and self.keeper.is_on_floor():
                self.wait(self._chance.randrange(40))
                self.until(self._is_free)
            held = self._held.get(self.player, ())
            plan = self._planner.plan(self.keeper, held, self._clock, box, stand)
            if plan is None and self.keeper.is_on_floor():
                raise self._stuck(f"found no way to {place}")
            if plan is None:
                self.until(self.keeper.is_on_floor)
            elif self._follow(plan, fight and not CarriedItem.held_by(self.keeper)):
                return
        raise self._stuck(f"was thrown off every way to {place}")

    def finish(self):
        """Go to the level's goal."""
        self.go_to(self.game.tree.current_scene.find_children("*", Goal)[-1], stand=False)

    def _follow(self, plan, fights):
        for done, (actions, place) in enumerate(plan):
            way = plan[min(done + 15, len(plan) - 1)][1][0] - self.x
            if fights and (foe := self._foe_in_the_way(way)):
                if not self._duel(foe, 6):
                    self._unbeaten.add(foe)
                return False
            clock = self._clock
            self.hold(*actions)
            if self._clock != clock + 1 or self.keeper.global_position.distance_to(place) > 0.5:
                return False
        return True

    def _foe_in_the_way(self, way):
        if self.keeper.is_on_floor() and not self.keeper.get_platform_velocity():
            for foe in self.foes(44):
                dx, dy = self._gap(foe)
                if foe not in self._unbeaten and abs(dy) < 22 and (dx * way > 0 or abs(dx) < 10):
                    if abs(dx) <= _SWORD or self._has_ground(dx):
                        return foe
        return None

    def _duel(self, foe, seconds):
        for tick in range(seconds * 60):
            if not _stands(foe):
                return True
            dx, dy = self._gap(foe)
            way = foe.global_position.x - self.x
            steps = way * self.keeper.facing < 0 or (abs(dx) > _SWORD and self._has_ground(way))
            actions = ["move_right" if way > 0 else "move_left"] * steps
            if abs(dx) <= _SWORD and tick % 2:
                actions += ["attack", "move_up"] if dy < -11 else ["attack"]
            self.hold(*actions)
        return not _stands(foe)

    def _has_ground(self, way):
        ahead = self.keeper.global_transform.translated((20 if way > 0 else -20, -12))
        return self.keeper.test_move(ahead, (0, 30))

    def _gap(self, foe):
        """From the leader's centre to the nearest part of a foe."""
        here = self.keeper.global_position
        box = foe.global_transform.xform_rect(foe.shape.get_rect())
        return here.clamp(box.position, box.end) - here

    def _x_of(self, place):
        return place if isinstance(place, int | float) else self.where(place).x

    def _is_free(self):
        keeper = self.keeper
        is_busy = keeper.state.startswith(("attack", "hurt", "death", "pose", "charge"))
        is_running = self.game.tree.dt > 0 and keeper.can_process()
        return is_running and keeper.may_move.value and not is_busy

    # The tick

    def _read_dialogue(self):
        dialogue = DialogueServer.of(self.game.tree)
        for tick in range(3600):
            if not dialogue.holds_players:
                return
            self._tick({"ui_accept"} if tick % 12 == 11 else set())
        raise self._stuck("a dialogue never ended")

    def _tick(self, actions, others=None):
        self._press(self.player, actions)
        for other in self.friends:
            if others and other.player in others:
                self._press(other.player, others[other.player])
            elif self._is_copied:
                is_beside = actions and self.where(other).distance_to(self.where(self.keeper)) < 8
                waiting = set() if (self.game.tick + 1) % _FIDGET else {"move_up"}
                self._press(other.player, actions - _NOT_COPIED if is_beside else waiting)
        self.game.step()
        self._clock += self.game.tree.dt > 0
        if self.stage.is_finished:
            raise Won
        if all(keeper.is_dead for keeper in self._party.keepers):
            raise self._stuck("the game is over")

    def _press(self, player, actions):
        before, self._held[player] = self._held.get(player, set()), actions
        for action in sorted(before ^ actions):
            (self.game.press if action in actions else self.game.release)(action, player)

    def _stuck(self, reason):
        return Stuck(
            f"{reason}; the leader is at {self.x:.0f}, {self.y:.0f} on tick {self.game.tick}"
        )


def _stands(foe):
    return foe.is_inside_tree() and (vitals := Vitals.of(foe)) is not None and not vitals.is_dead
