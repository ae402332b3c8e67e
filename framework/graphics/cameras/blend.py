"""`Blend`: each camera volume's share of the view, and the view that they make together."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from framework.core.node import Node
from framework.core.vector import Vec2
from framework.graphics.cameras.group import placed_members
from framework.graphics.cameras.view import Shot

if TYPE_CHECKING:
    from framework.graphics.cameras.camera import Camera2D
    from framework.graphics.cameras.volume import CameraVolume

    Shares = dict[CameraVolume, float]


def smooth(part: float) -> float:
    """From 0 to 1, starting and ending gently."""
    return part * part * (3 - 2 * part)


@dataclass
class _Change:
    """A step in the wanted shares, which is being spread over time.

    Changes add up, so the view never jerks however they interrupt each other. One change covers
    all volumes, so going from one to the next does not dip toward the default camera.
    """

    steps: Shares
    seconds: float
    done: float = 0.0


class Blend:
    """What the volumes leave over of the view belongs to the current camera."""

    def __init__(self) -> None:
        self.volumes: dict[CameraVolume, None] = {}
        self.shares: Shares = {}
        self._wanted: Shares = {}
        self._changes: list[_Change] = []
        self._shots: dict[CameraVolume, Shot] = {}  # kept, to blend out of one that is gone
        self._running: dict[Camera2D, Shot] = {}

    def teleported(self, node: Node) -> None:
        for camera in self._running:
            if camera._tree_ is not None:
                camera._teleported_(node)

    def preview(self, default: Shot) -> Shot:
        """What it would cut to, leaving no trace in the game."""
        cameras, wanted = self._survey()
        return _mix(default, [(cameras[each]._preview_(), wanted[each]) for each in wanted])

    def advance(
        self, current: Camera2D | None, default: Shot, dt: float, cut: bool
    ) -> tuple[Shot, bool]:
        """The blended shot after `dt` more seconds, and whether it is a cut."""
        cameras, wanted = self._survey()
        if cut:
            self._changes, self._running = [], {}
        elif wanted != self._wanted:
            cut = self._note_change(wanted)
        self._wanted = wanted
        self.shares = self._ease(dt)
        before, self._running = self._running, {} if current is None else {current: default}
        for volume in self.shares:
            if (camera := cameras.get(volume)) is None:
                continue
            if camera not in self._running:
                if camera not in before:
                    camera.reset_smoothing()
                elif camera._centre_ is None:
                    cut = True
                self._running[camera] = camera._advance_(dt)
            self._shots[volume] = self._running[camera]
        if not self._changes:
            self._shots = {volume: self._shots[volume] for volume in self.shares}
        parts = [(self._shots[v], share) for v, share in self.shares.items() if v in self._shots]
        return _mix(default, parts), cut

    def _survey(self) -> tuple[dict[CameraVolume, Camera2D], Shares]:
        """Each volume's camera, and the shares for where the players are. Each has an equal say."""
        cameras = {each: camera for each in self.volumes if (camera := each._find_camera_())}
        crowds: dict[tuple[str, ...], tuple[list[Node], list[Vec2]]] = {}
        claims: dict[Node, Shares] = {}
        for volume in cameras:
            if not (volume.enabled and volume.weight):
                continue
            if (groups := tuple(volume.target_groups)) not in crowds:
                members = placed_members(volume, groups)
                crowds[groups] = list(members), [each.global_position for each in members]
            players, points = crowds[groups]
            for player, presence in zip(players, volume._presences_(points), strict=True):
                if presence:
                    claims.setdefault(player, {})[volume] = presence
        # Those outside count too, unless no volume that is in play looks for them.
        in_play = {tuple(volume.target_groups) for each in claims.values() for volume in each}
        voters = len({player for groups in in_play for player in crowds[groups][0]})
        wanted: Shares = {}
        for presences in claims.values():
            for volume, share in _divide(presences).items():
                wanted[volume] = wanted.get(volume, 0.0) + share / voters
        return cameras, wanted

    def _note_change(self, wanted: Shares) -> bool:
        """Start easing toward new shares, and say whether that is a cut."""
        old = self._wanted
        steps = {each: wanted.get(each, 0.0) - old.get(each, 0.0) for each in old | wanted}
        entered, left = max(steps, key=steps.__getitem__), min(steps, key=steps.__getitem__)
        # The volume that is entered sets the pace, unless it is only being uncovered.
        uncovered = (left.priority, left._nesting_) > (entered.priority, entered._nesting_)
        leader = left if steps[entered] <= 0 or (uncovered and steps[left] < 0) else entered
        if leader.blend_time:
            self._changes.append(_Change(steps, leader.blend_time))
        return not (leader.blend_time or leader.blend_distance)

    def _ease(self, dt: float) -> Shares:
        shares = dict(self._wanted)
        for change in self._changes:
            change.done += dt / change.seconds
        self._changes = [change for change in self._changes if change.done < 1 - 1e-9]
        for change in self._changes:
            to_come = 1 - smooth(change.done)
            for volume, step in change.steps.items():
                shares[volume] = shares.get(volume, 0.0) - step * to_come
        shares = {volume: share for volume, share in shares.items() if share > 1e-12}
        total = max(sum(shares.values()), 1.0)
        return {volume: share / total for volume, share in shares.items()}


def _divide(presences: Shares) -> Shares:
    """One player's say, handed out from the top volumes down."""
    layers: dict[tuple[int, int], Shares] = defaultdict(dict)
    for volume, presence in presences.items():
        layers[volume.priority, volume._nesting_][volume] = presence
    shares: Shares = {}
    left = 1.0
    for _, layer in sorted(layers.items(), reverse=True):
        cover = min(sum(min(each.weight, 1) * layer[each] for each in layer), 1.0)
        total = sum(each.weight * layer[each] for each in layer)
        shares |= {each: left * cover * each.weight * layer[each] / total for each in layer}
        if not (left := left * (1 - cover)):
            break
    return shares


def _mix(default: Shot, parts: list[tuple[Shot, float]]) -> Shot:
    """The views' edges are what is blended, so the result keeps within the blended limits."""
    if (rest := 1 - sum(share for _, share in parts)) > 1e-12:
        parts = [(default, rest), *parts]
    if len(parts) == 1:
        return parts[0][0]
    centre, extent, turn = Vec2.ZERO, Vec2.ZERO, 0.0
    for shot, share in parts:
        centre += shot.centre * share
        extent += Vec2(share, share) / shot.zoom.abs()
        turn += math.remainder(shot.rotation - default.rotation, math.tau) * share
    mirror = max(parts, key=lambda part: part[1])[0].zoom.sign()
    return Shot(centre, mirror / extent, default.rotation + turn)
