"""Activators and listeners as immutable states, which a search can branch from."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from framework.kit.players.respawning import Checkpoint
from framework.kit.terrain.waterfall import Waterfall
from framework.kit.wiring import rules
from framework.kit.wiring.activators import Lever, PressurePlate, Switch, TriggerZone
from framework.kit.wiring.circuit import Circuit
from framework.kit.wiring.listener import Listener, ListenerMode
from framework.kit.wiring.mechanisms import Door, MovingPlatform
from framework.tools.solving.drives import Drive, Motion, Shuttle, Slider, Stream, Timeout

SENSORS = (PressurePlate, TriggerZone, Lever, Switch, Checkpoint)

_PHASE_TICKS = 30  # delays that differ by less are alike to the search


class Gate(NamedTuple):
    """A listener that has activators."""

    bit: int
    sources: int
    needs_all: bool
    invert: bool
    latch: bool
    delay: int  # ticks


class Circuitry(NamedTuple):
    """Each number has a bit for every node of the wiring."""

    active: int
    wanted: int  # what `active` will be after the delays
    latched: int
    touched: int
    delayed: tuple[tuple[int, int, bool], ...]  # the ticks to go, the node's bit, and its state
    motions: tuple[Motion, ...]


class World:
    """A state of the wiring, which remembers what follows it."""

    def __init__(self, wiring: Wiring, state: Circuitry) -> None:
        self.wiring, self.state = wiring, state
        self.phase = wiring.phase_of(state)  # empty, unless something is about to change
        self.unmet = wiring.count_unmet(state)
        self.moved: World | None = None
        self.sensed: dict[tuple[int, int], World] = {}

    def move(self) -> World:
        """After `physics_update`."""
        self.moved = self.wiring.world(self.wiring.move(self.state))
        return self.moved

    def sense(self, touched: int, pulled: int) -> World:
        """After the physics step, in which players touch some sensors and pull some levers."""
        after = self.wiring.world(self.wiring.sense(self.state, touched, pulled))
        self.sensed[touched, pulled] = after
        return after


class Wiring:
    """All that some listeners depend on. What it does not know stays as it is now."""

    def __init__(self, ends: Iterable[Any], players: list[Any], dt: float) -> None:
        found = list(dict.fromkeys(ends))
        known = set(found)
        for node in found:
            for source in getattr(node, "_sources_", None) or ():
                if source not in known and source._tree_ is not None:
                    known.add(source)
                    found.append(source)
        self.nodes = sorted(found, key=lambda node: getattr(node, "_rank_", 0))
        self.bits = {node: 1 << place for place, node in enumerate(self.nodes)}
        self.movers: list[Any] = [
            n for n in self.nodes if isinstance(n, Door | MovingPlatform | Waterfall)
        ]
        self.movers += [n for n in self.nodes if isinstance(n, Switch) and n.duration]
        self.levers = self._mask(n for n in self.nodes if isinstance(n, Lever))
        self.sensors = self._mask(n for n in self.nodes if is_sensor(n))
        self.holdable = self.sensors & self._mask(
            n for n in self.nodes if isinstance(n, PressurePlate | TriggerZone)
        )
        self._held = self.holdable & self._mask(n for n in self.nodes if _is_held(n, players))
        # Plain numbers from here on, since the game goes on and may be closed.
        circuit = players[0].get_tree().service(Circuit)
        self._gates = [
            Gate(
                bit,
                self._mask(node._sources_),
                node.mode is ListenerMode.ALL,
                node.invert,
                node.latch,
                circuit.ticks_of(node.delay, dt),
            )
            for node, bit in self.bits.items()
            if isinstance(node, Listener) and node._sources_
        ]
        # The gates that want several activators at once, with those that stay as they are put.
        self._locks = [
            (gate.bit, gate.sources & ~self.holdable)
            for gate in self._gates
            if gate.needs_all and gate.sources.bit_count() > 1 and not gate.invert
        ]
        self._drives = [(self.bits[node], _drive_of(node, dt)) for node in self.movers]
        self._worlds: dict[Circuitry, World] = {}
        self.start = self.world(self._read(players, circuit.get_delayed(dt)))

    def world(self, state: Circuitry) -> World:
        if (world := self._worlds.get(state)) is None:
            world = self._worlds[state] = World(self, state)
        return world

    def phase_of(self, state: Circuitry) -> tuple[object, ...]:
        phase: list[object] = [(left // _PHASE_TICKS, bit) for left, bit, _ in state.delayed]
        for (bit, drive), motion in zip(self._drives, state.motions, strict=True):
            if (stage := drive.stage(motion, bool(state.active & bit))) is not None:
                phase.append((bit, stage))
        return tuple(phase)

    def count_unmet(self, state: Circuitry) -> int:
        """The activators that gates of the mode "all" still wait for."""
        off = ~state.active
        return sum((sources & off).bit_count() for bit, sources in self._locks if bit & off)

    def may_change(self, pulled: int) -> int:
        """All that could ever be other than it is now, if only these levers can be pulled."""
        state, gates = self.start.state, sum(gate.bit for gate in self._gates)
        fickle = ~gates & (pulled | ~self.levers) | sum({bit for _, bit, _ in state.delayed})
        for _ in self._gates:  # a loop may need a pass for each
            before = fickle
            for gate in self._gates:
                deciding = gate.sources & (~state.active if gate.needs_all else state.active)
                if gate.sources & fickle and not deciding & ~fickle:
                    fickle |= gate.bit
            if fickle == before:
                break
        return fickle

    def move(self, state: Circuitry) -> Circuitry:
        active, motions = state.active, []
        for (bit, drive), motion in zip(self._drives, state.motions, strict=True):
            is_on, motion = drive.advance(motion, bool(active & bit), bool(state.touched & bit))
            active = _with(active, bit, is_on)
            motions.append(motion)
        return state._replace(active=active, motions=tuple(motions))

    def sense(self, state: Circuitry, touched: int, pulled: int) -> Circuitry:
        active, wanted, latched = state[:3]
        active = (active & ~self.holdable | self._held | touched & ~self.levers) ^ pulled
        delayed = []
        for left, bit, on in state.delayed:
            if left > 1:
                delayed.append((left - 1, bit, on))
            else:
                active = _with(active, bit, on)
        for bit, sources, needs_all, invert, latch, delay in self._gates:
            on = rules.gate((active & sources).bit_count(), sources.bit_count(), needs_all, invert)
            if on != bool(wanted & bit) and not (latch and latched & bit):
                wanted, latched = wanted ^ bit, _with(latched, bit, on)
                if delay:
                    delayed.append((delay, bit, on))
                else:
                    active = _with(active, bit, on)
        return Circuitry(active, wanted, latched, touched, tuple(delayed), state.motions)

    def _mask(self, nodes: Iterable[Any]) -> int:
        return sum({self.bits.get(node, 0) for node in nodes})

    def _read(self, players: list[Any], delayed: list[tuple[int, Listener, bool]]) -> Circuitry:
        return Circuitry(
            self._mask(n for n in self.nodes if n.active),
            self._mask(n for n in self.nodes if getattr(n, "_wanted_", False)),
            self._mask(n for n in self.nodes if getattr(n, "_latched_", False)),
            self._mask(
                n for n in self.nodes if is_sensor(n) and any(map(n.overlaps_body, players))
            ),
            tuple((left, self.bits[node], on) for left, node, on in delayed if node in self.bits),
            tuple(drive.start for _, drive in self._drives),
        )


def is_sensor(node: Any) -> bool:
    """Whether it is an activator that the plan can work."""
    return isinstance(node, SENSORS) and getattr(node, "group", "player") == "player"


def _is_held(node: Any, players: list[Any]) -> bool:
    if not isinstance(node, PressurePlate | TriggerZone):
        return False
    others = [body for body in node.get_overlapping_bodies() if body not in players]
    if isinstance(node, TriggerZone):
        return any(body.is_in_group(node.group) for body in others)
    return any(body._presses_plates_ for body in others)


def _drive_of(node: Any, dt: float) -> Drive:
    if isinstance(node, Switch):
        return Timeout(node, dt)
    if isinstance(node, Waterfall):
        return Stream(node, dt)
    is_shuttle = isinstance(node, MovingPlatform) and node.shuttle
    return Shuttle(node, dt) if is_shuttle else Slider(node, dt)


def _with(bits: int, bit: int, on: bool) -> int:
    return bits | bit if on else bits & ~bit
