"""Expedition: a run of generated levels, which one seed names."""

from dataclasses import replace
from functools import partial

from framework import (
    AudioStream,
    CanvasLayer,
    Control,
    Label,
    LineEdit,
    Node2D,
    PackedScene,
)
from game.clock import minutes_and_seconds
from game.menus import Curtain
from game.trek import Haul, Leg, Trek

_SEEDS = range(100_000, 1_000_000)  # those that are rolled; any of up to six digits can be typed


class Expedition(Node2D):
    """Goes from the choice of a seed, through a `Trek` for each leg, to the summary."""

    legs: list[Leg]
    trek: PackedScene
    camp_music: AudioStream

    seed = 0
    retries = 0
    seconds = 0.0  # of play

    def ready(self) -> None:
        self.haul = Haul()  # as it was when the present leg began
        self._trek: Trek | None = None
        self._field = self.get_node("%Seed", LineEdit)
        self._curtain = self.get_node("Curtain", Curtain)
        self.roll()
        self._show("Plan")

    def update(self, dt: float) -> None:
        if self._trek is not None:
            self.seconds += dt

    def roll(self) -> None:
        self._field.text = str(self.get_tree().random.choice(_SEEDS))

    def set_out(self) -> None:
        if not self._field.text:
            self.roll()
        self._curtain.conceal(partial(self.begin, int(self._field.text)))

    def begin(self, seed: int, leg: int = 0) -> None:
        """Start a run at once."""
        self.seed, self.haul, self.retries, self.seconds = seed, Haul(legs=leg), 0, 0.0
        self._field.text = str(seed)
        self._open_leg()

    def plan_another(self) -> None:
        self.roll()
        self._show("Plan")

    def _retry(self) -> None:
        self.retries += 1
        self._open_leg()

    def _go_on(self, haul: Haul) -> None:
        self.haul = haul
        if haul.legs < len(self.legs):
            self._open_leg()
        else:
            self._sum_up(haul)

    def _open_leg(self) -> None:
        self._show(None)
        self._trek = trek = self.trek.instantiate()
        trek.plan(self.seed, self.legs, replace(self.haul))
        trek.won.connect(lambda: self._curtain.conceal(lambda: self._go_on(trek.haul)))
        trek.retried.connect(lambda: self._curtain.conceal(self._retry))
        trek.abandoned.connect(lambda: self._curtain.conceal(lambda: self._sum_up(trek.haul)))
        trek.quit.connect(self._curtain.go_to_title)
        self.add_child(trek)

    def _sum_up(self, haul: Haul) -> None:
        is_won = haul.legs == len(self.legs)
        lines = {
            "Outcome": self.tr("Home and dry") if is_won else self.tr("Turned back"),
            "SeedValue": self.seed,
            "LevelsValue": f"{haul.legs}/{len(self.legs)}",
            "TimeValue": minutes_and_seconds(self.seconds),
            "LootValue": haul.worth,
            "FoesValue": haul.foes,
            "RetriesValue": self.retries,
        }
        for name, value in lines.items():
            self.get_node(f"%{name}", Label).text = str(value)
        self._show("Summary")

    def _show(self, page: str | None) -> None:
        """Close any leg, and show one of the camp's pages, or none."""
        if self._trek is not None:
            self._trek.free()
            self._trek = None
        self.get_node("Camp", CanvasLayer).visible = page is not None
        for name in ("Plan", "Summary"):
            self.get_node(f"Pages/{name}", Control).visible = name == page
        if page is not None:
            self.get_tree().audio.play_music(self.camp_music)
