"""`EndlessAssembler`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import Annotated, Any

from framework.core.bounds import Limit, NotNegative
from framework.core.errors import RaytreeError, suggest
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.graphics.cameras.view import Cameras
from framework.kit.endless.chunk_map import ChunkMap
from framework.kit.endless.chunks import ChunkSet
from framework.kit.endless.legend import ChunkLegend
from framework.kit.endless.party import Party
from framework.kit.endless.picker import ChunkPicker
from framework.kit.endless.preloading import preload
from framework.kit.endless.progression import Progression
from framework.kit.endless.shifting import shift_world
from framework.kit.endless.strip import Laid, Strip
from framework.kit.enemies.enemy import Enemy
from framework.kit.players.living import is_dead, is_out
from framework.kit.zones import Pit
from framework.physics.shape import Shape
from framework.scene.problems import SceneError

_Pixels = Annotated[float, Limit(ge=16, le=16_384)]

_LIBRARY = "raytree:chunks.json#chunks"
_PIT = Shape.rect(131_072, 32)
_PIT_DEPTH = 40.0  # from the lowest chunk's bottom to the pit's middle
_SWEEP_TICKS = 30


class EndlessAssembler(Node2D):
    """Lays chunks ahead of the players, from its own position rightward, and frees those behind.

    It counts the distance, catches those who fall or lag, and applies a `Progression`.
    """

    chunk_added = Signal(str, Node)  # its name and its root, once it is whole
    chunk_entered = Signal(str, Node)  # the leader has got to it
    chunk_removed = Signal(str, Node)  # it is about to be freed
    distance_changed = Signal(int)  # with `distance`
    sped_up = Signal(float)  # with `speed_scale`
    fell_behind = Signal(Node)  # with a player, who is then brought up to the others
    shifted = Signal(Vec2)  # the world has moved by this much
    ended = Signal()  # every player is dead, and none will come back unless a script says so

    process_priority = 1000  # it sees where the tick has left the players

    chunks: ChunkSet | None = watched(None)  # null is `raytree:chunks.json#chunks`
    progression: Progression | None = watched(Progression())  # with null it gets no harder
    legend: ChunkLegend | None = watched(None)  # replaces that of every `ChunkMap`
    seed: int | None = None  # of the choice; with null it comes from the tree's chance
    opening: list[str] = []  # the names to begin with; by default, the set's first
    ahead: _Pixels = 960.0  # pixels of land past the leader; the first half is always whole
    behind: _Pixels = 640.0  # pixels of land that are kept behind the last player
    leash: NotNegative = 320.0  # pixels by which a player may trail the leader; 0 is any distance
    unit: Annotated[float, Limit(ge=0.001)] = 16.0  # pixels in one unit of `distance`
    shift_distance: NotNegative = 16_384.0  # the world moves back after this far; 0 is never

    time = 0.0  # seconds for which someone has been alive; the progression goes by it
    distance = 0  # how far the furthest player has been from the start, in whole units
    speed_scale = 1.0  # the progression's present factor on every enemy's own
    shifted_by = 0.0  # pixels by which the world has moved back so far
    is_ended = False

    _reported_ = ("time", "distance", "speed_scale", "shifted_by", "chunk_names")
    _strip_: Strip | None = None
    _entered_: Laid | None = None

    @property
    def chunk_set(self) -> ChunkSet:
        """`chunks`, or else the built-in set."""
        return self.chunks or ChunkSet.coerce(_LIBRARY)

    @property
    def chunk_names(self) -> list[str]:
        """Of the chunks that there are now, from left to right."""
        return [each.name for each in self._strip_.laid] if self._strip_ else []

    def get_chunk_at(self, global_x: float) -> Node2D | None:
        """The root of the chunk that is there, if any is."""
        laid = self._strip_ and self._strip_.at(global_x - self.global_position.x)
        return laid.node if laid else None

    def get_weights(self) -> dict[str, float]:
        """Each chunk's present weight, once the assembler is ready."""
        return self._picker_.get_weights(self.time)

    def problems(self) -> Iterator[str]:
        if self.rotation or self.scale != Vec2.ONE:
            yield "rotation and scale cannot be changed: the land runs level, from left to right"
        chunk_set = self.chunk_set
        unknown = [name for name in self.opening if name not in chunk_set.chunks]
        for name in unknown:
            hint = suggest(name, chunk_set.chunks)
            yield f'opening[{self.opening.index(name)}] is "{name}", which is no chunk{hint}'
        try:
            for index, (name, other) in enumerate(pairwise([] if unknown else self.opening)):
                if gap := chunk_set._gap_between_(name, other):
                    yield f'opening[{index}] "{name}" {gap}'
            yield from self._lacks_of_legend_()
        except SceneError:
            return  # which is reported where it is

    def _lacks_of_legend_(self) -> Iterator[str]:
        if self.legend is None:
            return
        for name, chunk in self.chunk_set.chunks.items():
            root = chunk.scene.instantiate()
            for each in (node for node in root._branch_() if isinstance(node, ChunkMap)):
                each.legend = self.legend
                if problem := next(each.problems(), None):
                    yield f'legend does not suit the chunk "{name}": {problem}'
                    return

    def _ready_(self) -> None:
        if self._strip_ is not None:
            return
        self.chunks = chunk_set = self.chunk_set
        if problems := list(chunk_set.problems()) or list(self.problems()):  # if a script made it
            raise RaytreeError(f"{self!r} cannot start: " + "; ".join(problems))
        preload(chunk_set, self.legend)
        if self.seed is None:
            self.seed = self.get_tree().random.getrandbits(31)
        self._picker_ = ChunkPicker(chunk_set, self.seed, self.progression, self.opening)
        self._looks_chance_ = Random(f"looks {self.seed}")
        self._loose_ = self._own_("Loose", Node2D)
        self._pit_ = self._own_("Pit", Pit)
        self._pit_.shape = _PIT
        self._pit_.y = _PIT_DEPTH + max(chunk_set._outline_of_(n).bottom for n in chunk_set.chunks)
        self._strip_ = strip = Strip(self, self._loose_)
        strip.extend(0.0, at_once=True)
        self._party_ = Party(self, strip.laid[0].entrance)

    def _own_(self, name: str, kind: type[Node2D]) -> Any:
        """A child that the scene may have given it already."""
        if not self.has_node(name):
            self.add_child(kind(name))
        return self.get_node(name, kind)

    # The tick

    def _update_(self, dt: float) -> None:
        if (strip := self._strip_) is None or not dt:
            return
        party = self._party_
        party.look()
        self._progress_(dt if party.living else 0.0)
        if party.living:
            self._track_(strip)
        places = self._places_in_play_(strip)
        strip.extend(max(places))
        strip.trim(min(places) - self.behind)
        if self.get_tree().tick % _SWEEP_TICKS == 0:
            self._sweep_(strip.laid[0].left, max(places))
        if self.shift_distance and min(places) > self.shift_distance:
            self._shift_(strip, Vec2(-(min(places) // 1), 0.0))
        was_ended = self.is_ended
        self.is_ended = not party.living and bool(party.players) and all(map(is_out, party.players))
        if self.is_ended and not was_ended:
            self.ended.emit()

    def _places_in_play_(self, strip: Strip) -> list[float]:
        """Where there has to be land: at the players, or without any, at the camera."""
        party = self._party_
        if party.players or (camera := Cameras.of(self).current) is None:
            return [party.footing.x, *(feet.x for feet in party.living.values())]
        x = self.to_local(camera.get_screen_center_position()).x
        if laid := strip.at(x):
            party.advance_footing(laid.entrance)
        return [x]

    def _progress_(self, dt: float) -> None:
        self.time += dt
        self._picker_.progression = progression = self.progression
        scale = 1.0 if progression is None else progression.get_speed_scale(self.time)
        for enemy in self.get_tree().get_nodes_in_group("enemy"):
            if isinstance(enemy, Enemy) and enemy._paced_ != scale:
                enemy.speed_scale *= scale / enemy._paced_
                enemy._paced_ = scale
        if scale != self.speed_scale:
            self.speed_scale = scale
            self.sped_up.emit(scale)

    def _track_(self, strip: Strip) -> None:
        party = self._party_
        lead, height = max(party.living.values(), key=lambda feet: feet.x)
        if (distance := int((lead + self.shifted_by) / self.unit)) > self.distance:
            self.distance = distance
            self.distance_changed.emit(distance)
        if (laid := strip.at(lead)) is not None:
            # Someone who is falling past an entrance has not earned it.
            is_in = lead >= laid.entrance.x and height < laid.floor + 1
            party.advance_footing((laid if is_in else strip.at(laid.left - 1) or laid).entrance)
            if self._entered_ is None or laid.number > self._entered_.number:
                self._entered_ = laid
                self.chunk_entered.emit(laid.name, laid.node)
        for player in party.stragglers(self.leash) if self.leash else ():
            self.fell_behind.emit(player)
            if player.is_inside_tree() and not is_dead(player):
                party.fetch(player)

    def _sweep_(self, start: float, lead: float) -> None:
        """Free the enemies, and what they dropped, that have left the land."""
        for node in self._loose_.get_children():
            if isinstance(node, Node2D) and (node.x < start or node.y > self._pit_.y):
                node.recycle()
        if abs(lead - self._pit_.x) > _PIT.get_rect().width / 8:
            self._pit_.teleport((lead, self._pit_.y))

    def _shift_(self, strip: Strip, by: Vec2) -> None:
        shift_world(self._loose_, by)
        strip.shift(by.x)
        self._party_.shift(by)
        self.shifted_by -= by.x
        self.shifted.emit(by)
