"""`SceneTree`: the root, the tick and the current scene."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from framework.core import collector, lifecycle, registry
from framework.core.errors import TreeError
from framework.core.hooks import PASSES, Pass
from framework.core.multi_bool import MultiBool
from framework.core.node import Node, ProcessMode
from framework.core.open_scenes import OpenScenes
from framework.core.queues import Queues
from framework.core.roster import Roster
from framework.core.service import Service
from framework.core.signal import BoundSignal, Signal
from framework.core.vector import Pair
from framework.core.viewport import DEFAULT_SIZE, Viewport

if TYPE_CHECKING:
    from framework import AudioServer, Saves, UserSettings
    from framework.core.events import EventBus
    from framework.core.timer import Timer
    from framework.core.tween import Tween
    from framework.input.polling import Input
    from framework.scene.packed import PackedScene

_S = TypeVar("_S", bound=Service)


def _follows_branches(service: Service) -> bool:
    kind = type(service)
    return (kind.branch_entered, kind.branch_leaving) != (
        Service.branch_entered,
        Service.branch_leaving,
    )


class SceneTree:
    """A running world. `step()` plays one tick, and needs no window."""

    physics_frame = Signal()  # before each `physics_update` pass
    process_frame = Signal()  # before each `update` pass

    _signals_: tuple[BoundSignal, ...] = ()

    def __init__(
        self, *, seed: int = 0, tick_rate: int = 60, viewport: Pair = DEFAULT_SIZE
    ) -> None:
        if not tick_rate > 0:
            raise ValueError(f"tick_rate is {tick_rate}; use 1 or more ticks a second")
        self.tick_rate = tick_rate  # ticks a second
        self.tick = 0  # how many have been played, so also the number of the one being played
        self.dt = 1 / tick_rate  # the game time that the present tick lasts
        self.has_window = False  # whether someone is watching and listening
        self.random = random.Random(seed)  # the game's chance: a seeded `random.Random`
        self.current_scene: Any = None  # the root of the open scene or set
        self.exit_code: int | None = None  # set by `quit`
        # While it is denied the world stands still, as at `time_scale` 0, from the next tick on.
        self.may_run = MultiBool()
        self._paused = False
        self._time_scale = 1.0
        self._process_epoch_ = 0  # rises whenever a node's `can_process` may have changed
        self._stepping = False
        self._is_before_alarms_ = False  # from the start of a tick to the end of its `update`
        self._scenes_ = OpenScenes(self)
        self._timers: list[Timer] = []
        self._groups: dict[str, Roster[Node]] = {}
        self._service_of: dict[type, Any] = {}
        self._services_: tuple[Service, ...] = ()
        self._branch_services_: tuple[Service, ...] = ()  # those that follow entering and leaving
        self._passes_ = {hook: Pass(hook) for hook in PASSES}
        self._on_enter_: Callable[[Node], None] | None = None
        self._before_pass_: Callable[[], None] | None = None  # of either update hook
        self._departed_: set[Node] | None = None  # during `call_group`
        self._leaving_: list[Node] = []  # the branches that are halfway out
        self._node_count_ = 0
        self.root = Viewport("root", size=viewport)  # the `Viewport`, at `/root`
        self._queues_ = Queues(self.root)
        lifecycle.enter((self.root,), self)
        lifecycle.ready((self.root,))

    # Time

    @property
    def paused(self) -> bool:
        """While true, hooks run only as each node's `process_mode` allows. Ticks still count."""
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        if self._paused != bool(paused):
            self._paused = bool(paused)
            self._processing_changed_(self.root)
            for each in self._passes_.values():
                each.roster.renew_items()

    def _processing_changed_(self, branch: Node) -> None:
        self._process_epoch_ += 1
        for service in self._services_:
            service.process_mode_changed(branch)

    @property
    def time_scale(self) -> float:
        """Multiplies `dt` from the next tick on. At 0 there is no `physics_update` or physics."""
        return self._time_scale

    @time_scale.setter
    def time_scale(self, scale: float) -> None:
        if not 0 <= scale < math.inf:
            raise ValueError(f"time_scale is a finite number, 0 or more, not {scale}")
        self._time_scale = scale + 0.0

    def step(self, ticks: int = 1) -> None:
        """Play ticks. Each is input, `physics_update`, physics, `update`."""
        if self._stepping:
            raise TreeError("step() was called from inside a tick")
        self._stepping = True
        try:
            for _ in range(ticks):
                if self.tick % collector.TICKS_APART == 0 and self._rests_collector():
                    collector.keep_short()
                self._play_tick(self._time_scale / self.tick_rate if self.may_run else 0.0)
        finally:
            self._stepping = False

    def _rests_collector(self) -> bool:
        return self.has_window or self._node_count_ > collector.BIG_TREE

    def _play_tick(self, dt: float) -> None:
        for service in self._services_:  # so that it is all the same whether a frame was drawn
            service.before_drawing()
        queues, self.dt, self._is_before_alarms_ = self._queues_, dt, True
        self.root._canvas_transform_before_ = self.root.canvas_transform
        for service in self._services_:
            service.begin_tick()
        if dt:
            if self._signals_:
                self.physics_frame.emit()
            if self._before_pass_ is not None:
                self._before_pass_()
            for call in self._passes_["physics_update"].calls():
                call(dt)
            queues.run_calls()
            for service in self._services_:
                service.step_physics(dt)
        queues.flush()
        if self._signals_:
            self.process_frame.emit()
        if self._before_pass_ is not None:
            self._before_pass_()
        for call in self._passes_["update"].calls():
            call(dt)
        self._is_before_alarms_ = False
        for service in self._services_:
            service.step_update(dt)
        if self._timers:
            self._run_timers(dt)
        queues.flush()
        if self._scenes_.coming is not None:
            self._scenes_.swap()
            if self._rests_collector():
                collector.sweep()
        for service in self._services_:
            service.end_tick(dt)
        self.tick += 1

    def create_timer(
        self, seconds: float, process_always: bool = True, *, ignore_time_scale: bool = False
    ) -> Timer:
        """A timer that needs no place in the tree. It emits `timeout` once, after `update`."""
        mode = ProcessMode.ALWAYS if process_always else ProcessMode.PAUSABLE
        timer: Timer = registry.lookup("Timer")(one_shot=True, wait_time=seconds, process_mode=mode)
        timer.ignore_time_scale = ignore_time_scale
        timer.start(seconds or math.ulp(0))  # no time at all means the first chance
        self._timers.append(timer)
        return timer

    def create_tween(self) -> Tween:
        """A tween that belongs to no node in the scene. It stops while the tree is paused."""
        return self.root.create_tween()

    def _run_timers(self, dt: float) -> None:
        for timer in self._timers.copy():
            if not self._paused or timer.process_mode is ProcessMode.ALWAYS:
                timer._count_(1 / self.tick_rate if timer.ignore_time_scale else dt)
            if timer.is_stopped():
                timer.free()
        self._timers = [timer for timer in self._timers if not timer._freed_]

    def quit(self, exit_code: int = 0) -> None:
        """End the run after this tick."""
        self.exit_code = exit_code

    def close(self) -> None:
        """Free every node, last first, and let the subsystems go."""
        for child in reversed(self.root.get_children()):
            child.free()
        self.current_scene = self._scenes_.coming = None
        for timer in self._timers:
            timer.free()
        self._timers = []
        for service in self._services_:
            service.close()
        collector.thaw()

    # Subsystems

    def service(self, kind: type[_S]) -> _S:
        """This tree's instance of a subsystem, made on first use."""
        found: _S | None = self._service_of.get(kind)
        if found is None:
            found = self._service_of[kind] = kind(self)
            self._services_ = tuple(sorted((*self._services_, found), key=lambda s: s.order))
            self._branch_services_ = tuple(filter(_follows_branches, self._services_))
        return found

    @cached_property
    def input(self) -> Input:
        """The actions of all players together."""
        everyone: Input = registry.lookup("Input").of(self)
        return everyone

    @cached_property
    def events(self) -> EventBus:
        """Messages by name or by type, for nodes that know nothing of each other."""
        bus: EventBus = registry.lookup("EventBus")(self)
        return bus

    @cached_property
    def audio(self) -> AudioServer:
        """Sound events, music and buses."""
        server: AudioServer = registry.lookup("AudioServer").of(self)
        return server

    @cached_property
    def saves(self) -> Saves:
        """The project's save slots."""
        saves: Saves = registry.lookup("Saves").of(self)
        return saves

    @cached_property
    def settings(self) -> UserSettings:
        """What the player has chosen, which is kept between runs."""
        settings: UserSettings = registry.lookup("UserSettings").of(self)
        return settings

    # Nodes and groups

    def get_node_count(self) -> int:
        return self._node_count_

    def has_group(self, group: str) -> bool:
        return group in self._groups

    def get_nodes_in_group(self, group: str) -> list[Any]:
        """The members that are in the tree, in tree order."""
        if (members := self._groups.get(group)) is None:
            return []
        members.settle()
        return list(members.items)

    def get_first_node_in_group(self, group: str) -> Any:
        if (members := self._groups.get(group)) is None:
            return None
        return members.first()

    def get_node_count_in_group(self, group: str) -> int:
        return len(self._groups.get(group, ()))

    def call_group(self, group: str, method: str, *args: object) -> None:
        """Call a method now on each member that has it, unless it leaves the tree first."""
        outer = self._departed_
        departed = self._departed_ = set() if outer is None else outer
        try:
            for node in self.get_nodes_in_group(group):
                if node not in departed and (call := getattr(node, method, None)) is not None:
                    call(*args)
        finally:
            self._departed_ = outer

    def set_group(self, group: str, name: str, value: object) -> None:
        """Assign a property on each member that has it."""
        for node in self.get_nodes_in_group(group):
            if hasattr(node, name):
                setattr(node, name, value)

    def _group_(self, group: str) -> Roster[Node]:
        if (members := self._groups.get(group)) is None:
            members = self._groups[group] = Roster([], lambda node: node)
        return members

    def _leave_group_(self, group: str, node: Node) -> None:
        members = self._groups[group]
        members.replace(node, self.root)  # or the group would hold on to it until its next use
        members.discard(node)
        if not members:
            del self._groups[group]

    def _reorder_(self, branch: Node) -> None:
        for node in branch._branch_():
            if node._tree_ is self:  # from `enter` and `exit`, the children are outside
                for hook in node._hooks_.passes:
                    self._passes_[hook].roster.moved(node)
                for group in node._groups_:
                    self._groups[group].moved(node)
        for service in self._services_:
            service.branch_moved(branch)

    # Scenes

    def change_scene_to_file(self, reference: str) -> None:
        """Replace the current scene with a scene or set, at the end of the tick."""
        self.change_scene_to_packed(registry.lookup("load_scene")(reference))

    def change_scene_to_packed(self, scene: PackedScene) -> None:
        """The same for a loaded scene. A broken one raises here, and the old scene runs on."""
        self._scenes_.change_to(scene)

    def reload_current_scene(self) -> None:
        if self._scenes_.current is None:
            raise TreeError("there is no scene from a file to reload")
        self.change_scene_to_packed(self._scenes_.current)

    def add_scene(self, scene: str | PackedScene) -> Any:
        """Open a scene now, beside the scenes that are open, and return its root.

        It joins the current set if there is one, and goes when the current scene does.
        """
        packed = registry.lookup("load_scene")(scene) if isinstance(scene, str) else scene
        return self._scenes_.add(packed)

    def drop_scene(self, scene: str | Node) -> None:
        """Queue the freeing of an open scene, given as its root, root's name or reference."""
        root = self._scenes_.find(scene) if isinstance(scene, str) else scene
        root.queue_free()

    def unload_current_scene(self) -> None:
        """Free the current scene now, and the scenes that were added to it."""
        self._scenes_.unload()

    def _start_(self, autoloads: Iterable[Node]) -> None:
        """Add the autoloads and the waiting scene. All of them enter before any is ready."""
        self.root._phase_ = lifecycle.ENTERED
        for autoload in autoloads:
            self.root.add_child(autoload)
        self._scenes_.swap()
        self.root._phase_ = lifecycle.READIED
        for child in self.root.get_children():
            lifecycle.ready((child,))
