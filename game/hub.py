"""The Last Dry Yard: its shop, and its doors to the levels."""

from collections.abc import Iterator
from functools import partial

from framework import (
    Area2D,
    Button,
    Color,
    Control,
    DialogueServer,
    Equipment,
    Inventory,
    Label,
    Node2D,
    PlatformerPlayer,
    Signal,
    Sprite2D,
    Texture2D,
)
from game.campaign import Campaign, Level, Place, levels_done
from game.menus import MenuSounds


class Yard(Node2D):
    """Tells the people of the hub how far the keepers have come."""

    campaign: Campaign

    def ready(self) -> None:
        done = [level for level in self.campaign.levels if level.id in levels_done(self)]
        dialogue = DialogueServer.of(self)
        dialogue.set_variable("levels_done", len(done))
        dialogue.set_variable("gates_open", sum(level.opens_gate for level in done))
        dialogue.set_variable("has_won", done == self.campaign.levels)


class Ware(Area2D):
    """Equipment, which each keeper buys for themselves; or a dye, which one buys for all."""

    sold = Signal()
    refused = Signal()

    price: int = 0
    equipment: Equipment | None = None
    dye: Color | None = None

    def problems(self) -> Iterator[str]:
        if (self.equipment is None) == (self.dye is None):
            yield 'a Ware needs either "equipment" or a "dye"'

    def ready(self) -> None:
        self._paid_for: list[str] = self.get_tree().saves.data.setdefault("dyes", [])
        self._show_price()

    def sell(self, player: int) -> None:
        keepers = self.get_tree().get_nodes_in_group("player")
        keeper: PlatformerPlayer = next(each for each in keepers if each.player == player)
        purse = Inventory.of(keeper)
        if self.equipment in purse.equipment or not purse.spend(self._cost()):
            self.refused.emit()
            return
        if self.equipment:
            purse.equip(self.equipment)
        if self.dye:
            keeper.color.color = self.dye
            colors = self.get_tree().saves.data.setdefault("colors", {})
            colors[str(player)] = self.dye
            if self._cost():
                self._paid_for.append(self.name)
        keeper.strike_pose(0.5)
        self._show_price()
        self.sold.emit()

    def _cost(self) -> int:
        return 0 if self.name in self._paid_for else self.price

    def _show_price(self) -> None:
        self.get_node("%Price", Label).text = str(self._cost() or "")


class Doorway(Area2D):
    """Offers the unlocked levels of one place."""

    chosen = Signal(str)  # with the level's scene
    refused = Signal()  # none is unlocked yet
    gate_found_open = Signal()

    campaign: Campaign
    place: Place
    title: str
    done_icon: Texture2D  # beside the finished levels

    def ready(self) -> None:
        done = levels_done(self)
        self._levels = [each for each in self.campaign.unlocked(done) if each.place == self.place]
        self._menu, rows = self.get_node("%Menu", Control), self.get_node("%Levels")
        self.get_node("%Heading", Label).text = self.title
        self.get_node("Look", Sprite2D).frame = int(bool(self._levels))
        if not self._levels:
            self.get_node("Hint/Plate/Words", Label).text = "Locked"
        for level in self._levels:
            icon = self.done_icon if level.id in done else None
            button = Button(level.id, text=level.title, icon=icon, autofocus=level.id not in done)
            button.pressed.connect(partial(self._choose, level))
            rows.add_child(button)
            if level.opens_gate and level.id in done:
                self.gate_found_open.emit()
        self._menu.add_child(MenuSounds())

    def exit(self) -> None:
        if self._menu.visible:
            self.close()

    def knock(self) -> None:
        if self._levels:
            self._menu.visible = self.get_tree().paused = True
        else:
            self.refused.emit()

    def close(self) -> None:
        self._menu.visible = self.get_tree().paused = False

    def _choose(self, level: Level) -> None:
        self.close()
        self.chosen.emit(level.scene.reference)
