"""The inspector's rows for a dialogue, and for one of its nodes."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from imgui_bundle import imgui

from framework.core.properties import declarations
from framework.core.scalars import tidy_number
from framework.editor import theme, widgets
from framework.editor.panels.bench import Bench
from framework.editor.panels.dialogue import script
from framework.editor.panels.dialogue.graph import Graph
from framework.editor.panels.dialogue.subject import Subject
from framework.editor.panels.fields import Field
from framework.editor.panels.form import Form, Label
from framework.editor.panels.values import Steps
from framework.editor.session import UNSET
from framework.graphics.animation.animator_rules import Condition
from framework.kit.dialogue.graph import Dialogue
from framework.kit.dialogue.nodes import END, JOBS, DialogueNode, DialogueOption
from framework.scene.editing.slots import items, members


class Details:
    def __init__(self, bench: Bench, form: Form, graph: Graph, subject: Subject) -> None:
        self._bench, self._form, self._graph, self._subject = bench, form, graph, subject
        self._ways = [END, *subject.nodes]

    def draw(self) -> None:
        subject, name = self._subject, self._graph.selected
        if name is None or name not in subject.nodes:
            widgets.say("The whole dialogue. Click a node to edit it.")
            self._problems("")
            known = declarations(Dialogue).properties
            self._form.properties(
                subject.properties, [p for p in known.values() if p.name != "nodes"]
            )
            return
        imgui.set_next_item_width(-1)
        self._bench.inputs.text(
            "dialogue name", name, partial(self._bench.attempt, self._rename, name)
        )
        self._problems(name)
        node = subject.field.at(name, DialogueNode, subject.nodes[name])
        for step in script.body_steps(node.value):
            node = node.at(step, DialogueNode, node.value[step])
        self._node(replace(node, key="dialogue", value=members(node.value)))
        imgui.spacing()
        is_first = name == next(iter(subject.nodes))
        if widgets.button("Start here", "dialogue start", "Make it the first node", not is_first):
            self._bench.attempt(subject.field.put, {name: None} | subject.field.value)
        imgui.same_line()
        if widgets.button("Delete", "dialogue delete", "What leads to it will end the dialogue"):
            self._bench.attempt(subject.field.put, script.removed(subject.field.value, name))

    def _problems(self, name: str) -> None:
        for problem in self._subject.problems.get(name, ()):
            widgets.say(problem, theme.RED)

    def _rename(self, old: str, new: str) -> None:
        self._subject.field.put(script.renamed(self._subject.field.value, old, new))
        self._graph.select(new)

    def _node(self, node: Field) -> None:
        subject, keys, job = self._subject, node.value, script.job_of(node.value)
        known = declarations(DialogueNode).properties
        names = (
            [job, *sorted(JOBS[job], key=("next", "otherwise").__contains__)] if job else list(JOBS)
        )
        if job == "animate":
            self._animate(node)
            names = ["next"]
        elif job == "choice":
            self._options(node)
            names = []
        elif job == "set":
            self._assignment(node)
            names = ["next"]
        used = {job, *JOBS.get(job, ()), *names, "position", "tag"}
        names += ["tag", *(name for name in keys if name in known and name not in used)]
        options = {
            "next": self._ways,
            "otherwise": self._ways,
            "speaker": subject.names("speakers"),
        }
        for name in names:
            if name == job:
                hint = str if job in ("line", "event") else known[job].hint.__args__[0]
                self._row(node, name, hint)
            else:
                self._form.properties(node, [known[name]], options)

    def _label(self, name: str) -> Label:
        return Label(name, self._form.about(declarations(DialogueNode).properties[name]))

    def _row(self, node: Field, name: str, hint: Any) -> None:
        self._form.row(node.at(name, hint, node.value.get(name)), self._label(name))

    def _list(self, node: Field, name: str, options: list[str], adjust: Any) -> None:
        """A key picked from a list; `adjust` gives the other keys that go with the new value."""

        def write(value: Any, _: Steps) -> None:
            if value == node.value.get(name):
                return
            keys = node.value | {name: value} | adjust(value)
            node.put({key: each for key, each in keys.items() if each is not UNSET})

        field = Field(
            replace(node.source, write=write), f"{node.key}/{name}", str, node.value.get(name)
        )
        self._form.row(field, self._label(name), options)

    def _animate(self, node: Field) -> None:
        animators = self._subject.animators
        parameters = animators.get(str(node.value.get("actor")), {})

        def value_for(name: str) -> dict[str, Any]:
            if (parameter := parameters.get(name)) is None:
                return {}
            first = parameter.get_default()
            first = tidy_number(first) if isinstance(first, float) else first
            return {"value": UNSET if parameter.kind == "trigger" else first}

        self._list(node, "actor", [*animators], lambda _: {})
        self._list(node, "animate", [*parameters], value_for)
        if (parameter := parameters.get(str(node.value["animate"]))) is None:
            self._form.properties(node, [declarations(DialogueNode).properties["value"]])
        elif parameter.kind != "trigger":
            self._row(node, "value", parameter.get_type())
        elif "value" in node.value:
            self._row(node, "value", parameter.get_type() | None)
        if not animators:
            widgets.say(
                'To list parameters, name an Animator in the "actors" of the node that plays this.'
            )

    def _assignment(self, node: Field) -> None:
        subject = self._subject

        def start_for(variable: str) -> dict[str, Any]:
            first = subject.first_value(variable)
            value = not first if isinstance(first, bool) else first
            return (
                {}
                if type(first) in (int, float) and "add" in node.value
                else {"add": UNSET, "value": value}
            )

        self._list(node, "set", subject.names("variables"), start_for)
        kind = type(subject.first_value(str(node.value["set"])))
        if kind not in (bool, str):
            adds = imgui.checkbox("Add to it", "add" in node.value)[1]
            widgets.mark("dialogue adds")
            if adds != ("add" in node.value):
                old, new = ("value", "add") if adds else ("add", "value")
                rest = {key: each for key, each in node.value.items() if key != old}
                self._bench.attempt(node.put, rest | {new: node.value.get(old, 0)})
        self._row(
            node, "add" if "add" in node.value else "value", kind if kind in (bool, str) else float
        )

    def _options(self, node: Field) -> None:
        options = node.at("choice", list[DialogueOption], items(node.value["choice"]))
        for at, raw in enumerate(options.value):
            option = options.at(at, DialogueOption, members(raw))
            for step in script.body_steps(raw):
                option = option.at(step, DialogueOption, members(raw[step]))
            keys = option.value
            text = option.at("text", str, keys.get("text", ""))
            self._form.row(
                text, Label(f"option {at + 1}", "What the players may answer", theme.AMBER)
            )
            self._form.row(option.at("next", str, keys.get("next")), Label("next"), self._ways)
            when = option.at("when", list[Condition], keys.get("when", []))
            self._form.row(when, Label("when", "It is offered only if all of these hold"))
            if widgets.button(
                "Remove this option", f"remove option {at}", "", len(options.value) > 1
            ):
                self._bench.attempt(options.at(at, DialogueOption, raw).put, UNSET)
            imgui.separator()
        if widgets.button("Add an option", "add option"):
            self._bench.attempt(options.put, [*options.value, {"text": "Maybe.", "next": END}])
