"""The few parts of the menus that need a script."""

from collections.abc import Callable
from functools import partial

from framework import (
    Button,
    Color,
    Control,
    DialogueServer,
    Label,
    Node,
    NodePath,
    OptionButton,
    PackedScene,
    ProcessMode,
    PromptLabel,
    RebindList,
    ScreenTransition,
    Signal,
    Slider,
)
from game.campaign import has_logbook


class MenuSounds(Node):
    """Gives a voice to every control under its parent."""

    def ready(self) -> None:
        for control in self.get_parent().find_children("*", Control):
            control.focus_entered.connect(self._steered)
            if isinstance(control, Button):
                sound = "ui_back" if control.shortcut == "ui_cancel" else "ui_accept"
                control.pressed.connect(partial(self._play, sound))
            elif isinstance(control, Slider):
                control.value_changed.connect(lambda _: self._play("ui_move"))
            elif isinstance(control, OptionButton):
                control.item_selected.connect(lambda _: self._play("ui_move"))

    def _steered(self) -> None:
        if self.input.get_vector("ui_left", "ui_right", "ui_up", "ui_down").length():
            self._play("ui_move")

    def _play(self, event: str) -> None:
        self.get_tree().audio.play_event(event, optional=True)


class Page(Control):
    """A screen that is made when it is wanted, and goes once it is out of sight."""

    def update(self, dt: float) -> None:
        if not self.is_visible_in_tree():
            self.queue_free()


class PageButton(Button):
    """Opens a `Page` over a menu."""

    page: PackedScene
    over: NodePath  # a control that fills the screen

    def ready(self) -> None:
        self.pressed.connect(self._open)

    def _open(self) -> None:
        self.get_node(self.over).add_child(self.page.instantiate(), force_readable_name=True)


class KeeperControls(RebindList):
    """The bindings of one player at a time."""

    def update(self, dt: float) -> None:
        # The list's own message is at its foot, which is usually scrolled out of sight.
        message = self.get_node("Footer/Message", Label)
        self.get_node("%Status", Label).text, message.modulate = message.text, Color.TRANSPARENT

    def show_player(self, player: int) -> None:
        self.player = player


class Invitation(PromptLabel):
    """Names the key that would join the next player."""

    fewer_than: int = 4  # it shows while there are fewer players than this
    keyboard_text: str  # while half of the keyboard is free
    pad_text: str

    def update(self, dt: float) -> None:
        players = self.input.players
        seats = {player: players.get_seat(player) for player in players.get_joined()}
        self.visible = len(seats) < self.fewer_than and not DialogueServer.of(self).holds_players
        is_full = {"keyboard", "keyboard_right"} <= set(seats.values())
        text = self.pad_text if is_full else self.keyboard_text
        free = min(set(range(len(seats) + 1)) - set(seats))
        if (self.text, self.player) != (text, free):
            self.text, self.player = text, free


class GameOver(Control):
    """Stops the game, and offers another try or the way out."""

    opened = Signal()

    delay: float = 0.8  # seconds for which the fall is seen first
    scenery: PackedScene  # shown behind the menu

    async def open(self, score: str = "") -> None:
        """`score` is a line of translated text, such as the distance run."""
        await self.wait(self.delay, unscaled=True)
        label = self.get_node("%Score", Label)
        label.text, label.visible = score, bool(score)
        self.process_mode, self.get_tree().paused = ProcessMode.ALWAYS, True
        self.get_tree().audio.play_event("game_over", optional=True)
        self.get_node("Shade").add_child(self.scenery.instantiate())
        self.show()
        self.opened.emit()

    def exit(self) -> None:
        if self.visible:
            self.get_tree().paused = False


class Curtain(ScreenTransition):
    """The game's transition, which knows the way out of any scene."""

    hub: PackedScene
    title_screen: PackedScene

    _is_concealing = False

    def conceal(self, change: Callable[[], object]) -> None:
        """Close, make a change, and open again; unless it is doing so already."""
        if not self._is_concealing:
            self._is_concealing = True
            self.start_coroutine(self._conceal(change))  # which goes on while the game is paused

    def go_home(self) -> None:
        """To the hub during a campaign, and otherwise to the title."""
        self.change_scene_to(self.hub if has_logbook(self) else self.title_screen)

    def go_to_title(self) -> None:
        self.change_scene_to(self.title_screen)

    async def _conceal(self, change: Callable[[], object]) -> None:
        self.cover()
        await self.covered
        change()
        self.reveal()
        self._is_concealing = False


class Banner(Control):
    """A line across the screen, which comes and goes."""

    def announce(self, text: str, seconds: float = 2.0) -> None:
        if text:
            self.show()
            self.get_node("%Words", Label).text = text
            tween = self.create_tween().set_ignore_time_scale()
            tween.tween_property(self, "modulate:a", 1.0, 0.3).set_delay(0.2)
            tween.tween_property(self, "modulate:a", 0.0, 0.5).set_delay(seconds)
