"""One level of an expedition, and what is won in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from framework import (
    AudioStream,
    Enemy,
    Equipment,
    GeneratedLevel,
    GroupCamera2D,
    Inventory,
    Label,
    LevelSettings,
    Node2D,
    PlatformerPlayer,
    Resource,
    Signal,
    TileMapLayer,
    Vitals,
)
from game.menus import Banner
from game.party import Party

_TILE = 16  # pixels
_MOST_LEGS = 100  # so that no two expeditions share a level's seed


class Leg(Resource):
    """One level of an expedition."""

    title: str
    music: AudioStream
    settings: LevelSettings


class Find(Equipment):
    """Equipment that every keeper wears, once one of them has found it."""

    text: str  # announces it


@dataclass
class Haul:
    """What the keepers have won so far. It is in no save, so the campaign never sees it."""

    legs: int = 0
    foes: int = 0
    purses: Mapping[int, dict[str, int]] = field(default_factory=dict)  # counts, by player
    equipment: Sequence[Equipment] = ()

    @property
    def worth(self) -> int:
        return sum(Inventory(counts=counts).worth for counts in self.purses.values())


class Trek(Node2D):
    """One leg being played: its level, the keepers, and what they gather."""

    won = Signal()  # and the keepers have cheered
    retried = Signal()
    abandoned = Signal()
    quit = Signal()

    cheer_time: float = 1.4  # seconds
    wake_distance: float = 300.0  # pixels; enemies further off are out of view, and may sleep

    is_finished = False
    _leg: Leg | None = None

    def plan(self, seed: int, legs: list[Leg], haul: Haul) -> None:
        """Call it before the trek enters the tree."""
        self.haul, self._leg = haul, legs[haul.legs]
        land = self.get_node("Land", GeneratedLevel)
        land.seed, land.settings = seed * _MOST_LEGS + haul.legs, self._leg.settings
        self.get_node("%Progress", Label).text = f"{haul.legs + 1}/{len(legs)}"
        self.get_node("%SeedShown", Label).text = str(seed)

    def enter(self) -> None:
        if self._leg is None:  # it was opened by itself
            self.haul = Haul()

    def ready(self) -> None:
        if self._leg is not None:
            self.get_tree().audio.play_music(self._leg.music)
            self.get_node("%Banner", Banner).announce(self._leg.title)

    def settle(self, level: Node2D) -> None:
        """Fit the party and the view to the level, before any keeper is there."""
        party, camera = self.get_node("Keepers", Party), self.get_node("Camera", GroupCamera2D)
        party.position = camera.position = level.get_node("Start", Node2D).position
        ground = level.get_node("Ground", TileMapLayer)
        camera.limit_top, camera.limit_right = ground.y, len(ground.rows[0]) * _TILE
        camera.limit_bottom = ground.y + len(ground.rows) * _TILE
        for enemy in level.find_children("*", Enemy):
            enemy.wake_distance = min(enemy.wake_distance, self.wake_distance)
            if vitals := Vitals.of(enemy):
                vitals.died.connect(self._count_foe)

    def equip(self, keeper: PlatformerPlayer, player: int) -> None:
        purse = Inventory.of(keeper)
        purse.counts, purse.equipment = self.haul.purses.get(player, {}), list(self.haul.equipment)
        purse.changed.connect(lambda: self._note(player, purse))
        purse.equipped.connect(lambda find: self._share(find, purse))

    async def finish(self) -> None:
        self.is_finished = True
        self.haul.legs += 1
        self.get_node("Keepers", Party).cheer(self.cheer_time + 1)
        await self.wait(self.cheer_time, unscaled=True)
        self.won.emit()

    def _note(self, player: int, purse: Inventory) -> None:
        self.haul.purses = {**self.haul.purses, player: purse.counts}

    def _share(self, find: Find, finder: Inventory) -> None:
        self.haul.equipment = tuple(finder.equipment)
        for keeper in self.get_node("Keepers", Party).keepers:
            Inventory.of(keeper).equipment = list(self.haul.equipment)
        self.get_node("%Banner", Banner).announce(find.text)

    def _count_foe(self) -> None:
        self.haul.foes += 1
