"""The first screen and the last."""

from framework import Label, Node2D, NodePath, SaveButton, SaveSlot
from game.campaign import NO_LOGBOOK, has_logbook
from game.clock import minutes_and_seconds
from game.menus import Curtain


class Title(Node2D):
    """Closes the logbook and frees the seats, for whoever starts the next game."""

    def enter(self) -> None:
        self.get_tree().saves.current_slot = NO_LOGBOOK
        self.input.players.reset()


class LogbookButton(SaveButton):
    """Opens its save behind a curtain."""

    curtain: NodePath

    def press(self) -> None:
        saves, curtain = self.get_tree().saves, self.get_node(self.curtain, Curtain)
        if self.slot and saves.exists(self.slot) and saves.info(self.slot).problem:
            super().press()  # which says what is wrong with the save
        elif not (self.disabled or curtain.is_running()):
            curtain.conceal(super().press)


class Ending(Node2D):
    """Saves the finished game, and says how long it took."""

    def ready(self) -> None:
        saves = self.get_tree().saves
        self.get_node("%Time", Label).text = minutes_and_seconds(saves.play_time)
        if has_logbook(self):
            saves.meta["place"] = "The End"
            self.get_node("Logbook", SaveSlot).save()
