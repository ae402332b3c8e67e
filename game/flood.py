"""The Flood: an endless run, with the Undertow behind."""

from framework import (
    AudioStream,
    ChunkLegend,
    ChunkMap,
    Corruption,
    EndlessAssembler,
    Label,
    Node2D,
    PackedScene,
    PlayerPanel,
    Resource,
    Signal,
    SpawnTrigger,
)
from game.menus import Banner, GameOver
from game.party import Party

BEST = "flood_best"  # a setting, so that it belongs to no logbook
_AMBUSH_PLACE = (8, 160)  # in a chunk; what it spawns is then above every floor
_PEACE = 50  # metres, so that the opening chunks are laid with no ambush


class District(Resource):
    """A look for the land."""

    legend: ChunkLegend
    backdrop: PackedScene


class Flood(Node2D):
    """Keeps the score, and changes the scenery."""

    passed_best = Signal()
    district_changed = Signal()

    music: AudioStream
    districts: list[District]  # they come round in turn
    district_length: int = 300  # metres
    ambushes: list[PackedScene]  # set in turn on gentle chunks that have no enemy of their own
    full_ambush: int = 600  # metres, by which every such chunk has one; at first, half do

    _ambushes_set = 0

    def ready(self) -> None:
        self._land = self.get_node("Land", EndlessAssembler)
        self._best = self.get_tree().settings.get(BEST, 0)
        self.get_tree().audio.play_music(self.music)
        self.get_node("%Banner", Banner).announce(self.tr("Run!"), 0.8)
        self._district = self.districts[0]
        for district in self.districts:  # now, rather than in mid-stride
            for thing in district.legend.things.values():
                for scene in (*thing.scenes, district.backdrop):
                    scene.load()
        self.advance(0)

    def exit(self) -> None:
        self.keep_best()

    def advance(self, distance: int) -> None:
        ahead = self.districts[distance // self.district_length % len(self.districts)]
        self._land.legend = ahead.legend
        best = self.get_node("%Best", Label)
        if best.visible and 0 < self._best < distance:
            self.passed_best.emit()
        self.get_node("%Distance", Label).text = f"{distance} m"
        best.text = self._best_text()
        best.visible = self._best > 0 and distance <= self._best

    def set_ambush(self, name: str, chunk: ChunkMap) -> None:
        land = self.get_node("Land", EndlessAssembler)
        is_gentle = land.chunk_set.chunks[name].difficulty in ("easy", "medium")
        is_free = (
            land.distance > _PEACE and is_gentle and not chunk.find_children("*", SpawnTrigger)
        )
        likelihood = (1 + land.distance / self.full_ambush) / 2
        if is_free and self.get_tree().random.random() < likelihood:
            self._ambushes_set += 1
            ambush = self.ambushes[self._ambushes_set % len(self.ambushes)].instantiate()
            ambush.position = _AMBUSH_PLACE
            chunk.add_child(ambush)

    def enter_chunk(self, name: str, chunk: ChunkMap) -> None:
        district = next(each for each in self.districts if each.legend is chunk.legend)
        if district is not self._district:
            self._district = district
            self.get_node("Backdrop").free()
            self.add_child(backdrop := district.backdrop.instantiate())
            self.move_child(backdrop, 0)
            self.district_changed.emit()

    def keep_best(self) -> None:
        settings = self.get_tree().settings
        if self._land.distance > settings.get(BEST, 0):
            settings.set(BEST, self._land.distance)

    def end(self) -> None:
        self.keep_best()
        distance = self._land.distance
        verdict = self.tr("A new best!") if distance > self._best else self._best_text()
        self.start_coroutine(self.get_node("%GameOver", GameOver).open(f"{distance} m\n{verdict}"))

    def _best_text(self) -> str:
        return self.tr("Best: {distance} m").format(distance=self._best)


class MeterLabel(Label):
    """Names the bar of its `PlayerPanel`, and warns while that is full."""

    calm_text: str
    full_text: str

    def update(self, dt: float) -> None:
        player = self.get_node("../..", PlayerPanel).player
        runner = self.get_tree().current_scene.get_node("Keepers", Party).get_character(player)
        is_full = runner is not None and runner.get_node("Corruption", Corruption).is_full
        if self.text != (text := self.full_text if is_full else self.calm_text):
            self.text, self.theme_type_variation = text, "Alarm" if is_full else "Aside"
