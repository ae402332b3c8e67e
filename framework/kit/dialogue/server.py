"""`DialogueServer`: whose turn it is to speak, and what has been said before."""

from __future__ import annotations

import math
from typing import Any

from framework.core.service import Server
from framework.core.signal import Signal
from framework.core.tree import SceneTree
from framework.graphics.canvas_layer import CanvasLayer
from framework.input.actions import InputHub
from framework.input.events import InputEvent
from framework.kit.dialogue.box import GROUP, DialogueBox, View
from framework.kit.dialogue.controls import Buttons, Hold
from framework.kit.dialogue.conversation import Conversation
from framework.kit.dialogue.nodes import END
from framework.kit.dialogue.variables import Memory, Value
from framework.ui.gui import Gui

_LAYER = 90
_GLANCE, _PER_LETTER = 1.5, 0.045  # seconds for which a page that nobody turns stays
_CHOICE_GUARD = 0.15  # seconds in which a press that was meant for the line picks nothing
_BLIP_GAP = 0.065
_RUSH_PAGE = 0.08  # seconds for each page while a button is held


class DialogueServer(Server):
    """One tree's dialogue. One conversation shows at a time, and the others wait. See `of`."""

    opened = Signal()  # a conversation has the box, and none had
    closed = Signal()  # none is left

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self._memory_ = Memory(tree)
        self._queue: list[Conversation] = []
        self._current: Conversation | None = None
        self._buttons, self._hold = Buttons(), Hold()
        self._plain_box: DialogueBox | None = None
        self._box: DialogueBox | None = None  # that is in use
        self._is_open = False
        self._since_blip = 0.0
        tree.service(Gui)  # so that a menu over the box sees a press first
        self._hub = tree.service(InputHub)
        self._hub.filters.append(self._filter)
        self._pointer = self._hub.pointer

    @property
    def is_active(self) -> bool:
        """Whether any dialogue is playing, or waiting to."""
        return bool(self._queue)

    @property
    def holds_players(self) -> bool:
        return self._current is not None and self._current.holds_players

    @property
    def box(self) -> DialogueBox:
        """The last `DialogueBox` in the tree, or else a plain one."""
        boxes: list[DialogueBox] = self.tree.get_nodes_in_group(GROUP)
        if own := [box for box in boxes if box is not self._plain_box]:
            return own[-1]
        if self._plain_box is None or not boxes:
            layer, self._plain_box = CanvasLayer("DialogueLayer", layer=_LAYER), DialogueBox()
            layer.add_child(self._plain_box)
            self.tree.root.add_child(layer, force_readable_name=True)
        return self._plain_box

    def get_variable(self, name: str, default: Any = None) -> Any:
        """What it was last set to, or `default` if it still has its first value."""
        return self._memory_.variables.get(name, default)

    def set_variable(self, name: str, value: Value) -> None:
        self._memory_.write(name, value)

    def has_seen(self, tag: str) -> bool:
        """Whether a dialogue that started at this tag has been played to its end."""
        return tag in self._memory_.seen

    def forget(self, tag: str | None = None) -> None:
        """Let one tag that shows once show again, or all of them."""
        for each in list(self._memory_.seen) if tag is None else [tag]:
            self._memory_.seen.pop(each, None)

    def _is_taken_(self, tag: str) -> bool:
        """Whether a tag has been seen, or is about to be."""
        return self.has_seen(tag) or any(each.tag == tag for each in self._queue)

    def _add_(self, conversation: Conversation) -> None:
        self._queue.append(conversation)

    def _end_(self, conversation: Conversation, finished: bool = False) -> None:
        if conversation.is_over:
            return
        conversation.is_over = True
        self._queue.remove(conversation)
        if not finished:
            conversation.hush()
        elif conversation.tag:
            self._memory_.seen[conversation.tag] = True
        if conversation is self._current:
            self._switch_to(None)
            self._hold.set([], protected=False)
        conversation.source._ended_(finished)

    def begin_tick(self) -> None:
        if self._queue:
            self._take_turns()

    def step_update(self, dt: float) -> None:
        if not (self._queue or self._is_open):
            return
        dt = 1 / self.tree.tick_rate  # reading goes on at any `time_scale`
        current = self._take_turns()
        if current is not None and current.source.can_process():
            self._play(current, dt)
        else:
            self._use_box(None)  # a pause menu gets the screen to itself
        self._buttons.end_tick(dt)
        self._pointer = self._hub.pointer
        self._take_turns()
        if self._is_open and not self._queue:
            self._is_open = False
            self.closed.emit()

    def _take_turns(self) -> Conversation | None:
        """Conversations that hold the players go first, and an aside comes back afterwards."""
        ready = [each for each in self._queue if each.source.can_process()]
        if ready or not self.tree.paused:
            self._switch_to(max(ready, key=self._urgency, default=None))
        current = self._current
        held = self.tree.get_nodes_in_group("player") if self.holds_players else []
        self._hold.set(held, current is not None and current.source.protect_players)
        return current

    def _urgency(self, conversation: Conversation) -> tuple[bool, bool]:
        return conversation.holds_players, conversation is self._current

    def _switch_to(self, conversation: Conversation | None) -> None:
        if conversation is not self._current:
            if self._current is not None:
                self._current.source._show_talking_(None)
            self._current = conversation
            self._buttons.stop_rushing()
            self._use_box(None)

    def _use_box(self, box: DialogueBox | None) -> None:
        if self._box is not None and self._box is not box:
            self._box._close_()
        self._box = box

    def _filter(self, event: InputEvent) -> bool:
        if event.is_released():
            self._buttons.release(event)
            return False
        current = self._current
        if current is None or event.text or not current.source.can_process():
            return False
        if current.holds_players:
            return self._buttons.take(event)
        box = self._box
        is_on_box = bool(box and box.frame.has_point(box.get_local_mouse_position()))
        is_click = event.action == "click" and is_on_box
        self._buttons.onwards |= is_click or event.action == "interact"
        return is_click

    def _play(self, talk: Conversation, dt: float) -> None:
        if not self._is_open:
            self._is_open = True
            self.opened.emit()
        if not (talk.has_begun or talk.is_over):
            talk.has_begun = True
            talk.source.started.emit()
        if talk.node is not None and not talk.is_over:
            talk.age += dt
            if talk.options:
                self._choose(talk)
            elif talk.line is not None:
                self._read(talk, dt)
            elif talk.is_due() or talk.is_skipping or self._buttons.is_rushing:
                if talk.node.voice is not None:
                    talk.hush()
                talk.pass_on()
        talk.run()
        if talk.name == END:
            self._end_(talk, finished=True)
        if not talk.is_over:
            self._show(talk, dt)

    def _read(self, talk: Conversation, dt: float) -> None:
        writer, buttons = talk.writer, self._buttons
        is_pressed = buttons.onwards or buttons.clicked
        if writer.is_typing and (is_pressed or buttons.is_rushing):
            writer.complete()
            return
        self._blip(talk, writer.type(dt, self.box.speed), dt)
        asks = writer.is_on_last_page and talk.leads_to_choice()
        is_read = is_pressed or asks or writer.rested >= self._page_seconds(talk)
        if talk.is_skipping:
            writer.page = len(writer.pages) - 1
            writer.complete()
        if talk.is_skipping or (is_read and not writer.is_typing and not writer.turn()):
            if is_pressed or talk.is_skipping:
                talk.hush()
            talk.pass_on()

    def _page_seconds(self, talk: Conversation) -> float:
        """How long a page stays once it is typed, unless somebody turns it."""
        assert talk.line is not None
        if self._buttons.is_rushing:
            return _RUSH_PAGE
        if talk.line.seconds is not None:
            return talk.line.seconds
        if talk.holds_players:
            return math.inf
        reading = _PER_LETTER * sum(len(row.text) for row in talk.writer.rows)
        return reading + _GLANCE / len(self._queue)  # the tips behind it are growing stale

    def _choose(self, talk: Conversation) -> None:
        buttons, box, before = self._buttons, self.box, talk.selected
        buttons.stop_rushing()
        point = box.get_local_mouse_position()
        rects = map(box.get_option_rect, range(len(talk.options)))
        under = next((at for at, rect in enumerate(rects) if rect and rect.has_point(point)), None)
        if under is not None and (buttons.clicked or self._pointer != self._hub.pointer):
            talk.selected = under
        talk.selected = (talk.selected + buttons.step) % len(talk.options)
        if talk.selected != before:
            self.tree.audio.play_event("dialogue_move", optional=True)
        is_picked = buttons.onwards or (buttons.clicked and under is not None)
        if is_picked and talk.age > _CHOICE_GUARD:
            self.tree.audio.play_event("dialogue_choose", optional=True)
            talk.choose(talk.selected)

    def _blip(self, talk: Conversation, letters: str, dt: float) -> None:
        self._since_blip += dt
        if self._since_blip >= _BLIP_GAP and not talk.is_voiced and any(map(str.isalnum, letters)):
            self._since_blip, speaker = 0.0, talk.speaker
            name, pitch = (speaker.blip, speaker.pitch) if speaker else ("", 1.0)
            self.tree.audio.play_event(name or "dialogue_blip", pitch_scale=pitch, optional=True)

    def _show(self, talk: Conversation, dt: float) -> None:
        line = talk.line
        box = self.box if line or talk.options else None
        self._use_box(box)
        if box is not None:
            box.selected = talk.selected if talk.options else 0
            view = View(
                talk.word(line.line if line and line.line else ""),
                talk.speaker,
                tuple(talk.word(option.text) for option in talk.options),
                talk.source._box_centre_(box, talk.listener),
                not talk.holds_players,
            )
            box._present_(view, talk.writer, dt)
        talk.source._show_talking_(line.speaker if line and talk.writer.is_typing else None)
