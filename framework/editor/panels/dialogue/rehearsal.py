"""`Rehearsal`: a dialogue walked through by the game's own rules, with no effect on anything."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.tree import SceneTree
from framework.editor.panels.dialogue.script import summary
from framework.kit.dialogue.conversation import Conversation
from framework.kit.dialogue.graph import Dialogue
from framework.kit.dialogue.nodes import END, DialogueNode
from framework.kit.dialogue.player import DialoguePlayer
from framework.kit.dialogue.variables import Memory, Value
from framework.run.report import plain
from framework.scene.loading import running
from framework.scene.project import Project

_MOST_STEPS = 1000  # without a press; a graph under construction may loop for ever


class _Scratch(Memory):
    """Variables that no save holds."""

    def __init__(self) -> None:
        self.tables: dict[str, dict[str, Any]] = {}

    def _table(self, key: str) -> dict[str, Any]:
        return self.tables.setdefault(key, {})


class Rehearsal(Conversation):
    """`transcript` holds who said what; what a game would do besides is only noted in it."""

    def __init__(
        self, project: Project, dialogue: Dialogue, start: str, values: Mapping[str, Value] = {}
    ) -> None:
        self._project, self.memory = project, _Scratch()
        self.transcript: list[tuple[str, str]] = []
        self.answers: list[str] = []
        with running(project):
            self._tree = SceneTree()
            self._tree.root.add_child(source := DialoguePlayer(dialogue=dialogue))
        super().__init__(source, dialogue, None, self.memory)
        self.memory.variables.update(values)
        self.go_to(start)
        self._run_on()

    @property
    def has_ended(self) -> bool:
        return self.node is None

    @property
    def variables(self) -> dict[str, Any]:
        return self.dialogue._first_values_ | self.memory.variables

    def go_on(self, answer: int | None = None) -> None:
        if answer is None:
            self.pass_on()
        else:
            self.transcript.append((">", self.answers[answer]))
            self.choose(answer)
        self._run_on()

    def set_variable(self, name: str, value: Value) -> None:
        """A choice that is on show is offered anew."""
        self.memory.write(name, value)
        if self.options:
            self.go_to(self.name)
            self._run_on()

    def close(self) -> None:
        self._tree.close()

    def _run_on(self) -> None:
        self._steps, self.answers = 0, []
        with running(self._project):
            try:
                self.run()
                while (
                    self.node
                    and (self.node.line is None or self.leads_to_choice())
                    and not self.options
                ):
                    self.pass_on()  # a choice is shown with its line, and nothing is waited for
                    self.run()
                self.answers = [self.word(option.text).text for option in self.options]
            except (RaytreeError, KeyError, TypeError, ValueError) as error:
                cause = f"there is no {error}" if isinstance(error, KeyError) else str(error)
                self.transcript.append(("", f'It stops at "{self.name}": {cause}.'))
                self.go_to(END)

    def _begin(self, node: DialogueNode) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise RaytreeError("this loop never waits")
        if node._job_ not in ("animate", "event", "voice"):
            super()._begin(node)
        if node.line is not None:
            who = self.speaker.name if self.speaker else ""
            self.transcript.append((who or node.speaker or " ", self.word(node.line).text))
        elif node._job_ not in ("choice", "condition"):
            written = {k: v for k, v in plain(node, self._project.root).items() if v is not None}
            self.transcript.append(("", f"{node._job_}: {summary(written)}"))
