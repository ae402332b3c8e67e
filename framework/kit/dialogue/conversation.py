"""`Conversation`: one walk through a dialogue graph."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from framework.audio.voice import Voice
from framework.core.node import Node
from framework.core.timer import TIME_SLACK
from framework.graphics.animation.animator_rules import Condition
from framework.kit.dialogue.graph import Dialogue
from framework.kit.dialogue.nodes import END, DialogueNode, DialogueOption, DialogueSpeaker
from framework.kit.dialogue.typewriter import Typewriter
from framework.kit.dialogue.variables import Memory, Value, Wording, placeholders

if TYPE_CHECKING:
    from framework.kit.dialogue.player import DialoguePlayer


class Conversation:
    """It runs nodes until one takes time, and stays at that one until `go_to` is called."""

    def __init__(
        self, source: DialoguePlayer, dialogue: Dialogue, listener: Node | None, memory: Memory
    ) -> None:
        self.source, self.dialogue, self.tag = source, dialogue, source.tag
        self.listener = listener  # the player who is being spoken to
        self.name = dialogue._starts_[self.tag]  # of the node that it is at, or about to run
        self.node: DialogueNode | None = None  # once that node is under way
        self.line: DialogueNode | None = None  # on show; a choice keeps the one before it
        self.options: list[DialogueOption] = []
        self.selected = 0
        self.writer = Typewriter()
        self.age = 0.0  # seconds at this node
        self.has_begun = self.is_over = self.is_skipping = False
        self._memory = memory
        self._voice: Voice | None = None

    @property
    def holds_players(self) -> bool:
        """A choice needs the buttons, whatever the rest of the dialogue does."""
        return self.source.hold_players or bool(self.options)

    @property
    def is_voiced(self) -> bool:
        return self._voice is not None and self._voice.playing

    @property
    def speaker(self) -> DialogueSpeaker | None:
        return self.dialogue._cast_.get(self.line.speaker or "") if self.line else None

    def word(self, text: str) -> Wording:
        text, known = self.source.tr(text) if text else "", self.dialogue._first_values_
        values = {name: self._read(name) for name in placeholders(text) if name in known}
        return Wording.of(text, values, (self.listener or self.source).input)

    def go_to(self, name: str | None) -> None:
        self.name, self.node, self.options, self.age = name or END, None, [], 0.0

    def pass_on(self) -> None:
        """Leave a line, a wait or a voice."""
        assert self.node is not None
        self.go_to(self.node.next)

    def choose(self, number: int) -> None:
        option, self.line, self.writer = self.options[number], None, Typewriter()
        self.go_to(option.next)
        self.source.chosen.emit(option.text)

    def hush(self) -> None:
        if self._voice is not None:
            self._voice.stop(0.05)

    def is_due(self) -> bool:
        """Whether a wait or a voice has had its time."""
        if self.node is None or self.node._job_ not in ("wait", "voice"):
            return False
        if self.node.wait is not None:
            return self.age >= self.node.wait - TIME_SLACK
        return not self.is_voiced

    def leads_to_choice(self) -> bool:
        following = self.node and self.dialogue.nodes.get(self.node.next or END)
        return following is not None and following._job_ == "choice"

    def run(self) -> None:
        """Listeners are called on the way, and any of them may end it."""
        while self.node is None and self.name != END and not self.is_over:
            node = self.dialogue.nodes[self.name]
            if node._takes_time_():
                self.node = node
            else:
                fails = node.condition is not None and not self._all_hold(node.condition)
                self.name = (node.otherwise if fails else node.next) or END
            self._begin(node)

    def _begin(self, node: DialogueNode) -> None:
        source = self.source
        value: Any = None if node.value is None else node.value.value
        if node._takes_time_() and node.choice is None:
            self.line = node if node.line is not None else None
            self.writer = Typewriter()
        if node.line is not None:
            source.line_started.emit(self.name)
        elif node.choice is not None:
            self.options = [option for option in node.choice if self._all_hold(option.when)]
            self.selected, self.is_skipping = 0, False
        elif node.set is not None:
            if node.add is not None:
                old: Any = self._read(node.set)
                total = old + node.add
                value = int(total) if total % 1 == 0 else total
            self._memory.write(node.set, value)
        elif node.animate is not None:
            if (animator := source._actor_(node.actor)) is None:  # it has been freed
                return
            if node.value is None:
                animator.set_trigger(node.animate)
            else:
                animator.set_parameter(node.animate, value)
        elif node.event is not None:
            events = source.get_tree().events  # first, since a listener may free the source
            source.event_emitted.emit(node.event)
            events.publish(node.event, *(() if node.value is None else (value,)))
        elif node.voice is not None and not self.is_skipping:
            self.hush()
            self._voice = source.get_tree().audio._start_voice_(node.voice, source)

    def _read(self, name: str) -> Value:
        return self._memory.read(self.dialogue._first_values_, name)

    def _all_hold(self, tests: Iterable[Condition]) -> bool:
        return all(test.holds({test.name: self._read(test.name)}) for test in tests)
