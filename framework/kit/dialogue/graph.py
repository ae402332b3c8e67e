"""`Dialogue`, a graph of nodes, and all that `check` can find wrong with one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from framework.core.errors import suggest
from framework.core.properties import watched
from framework.core.resource import Resource
from framework.graphics.animation.animator_rules import NAME, AnimatorParameter, Condition
from framework.graphics.animation.values import Datum
from framework.input.bindings import action_problems
from framework.input.input_map import placeholder_problems
from framework.kit.dialogue.nodes import END, DialogueNode, DialogueSpeaker
from framework.kit.dialogue.variables import Value, kind_of, misfit, placeholders
from framework.kit.ways import reached_from
from framework.scene.spelling import Names


class DialogueStory(Resource):
    """The variables and speakers that several dialogues have in common."""

    variables: dict[str, Datum] = watched({})  # each with its first value: a number, text or flag
    speakers: dict[str, DialogueSpeaker] = watched({})  # by the names that lines use

    def problems(self) -> Iterator[str]:
        return _variable_problems(self.variables)


class Dialogue(Resource):
    """A conversation as a graph. It is read once, so do not change one in use."""

    nodes: dict[str, DialogueNode]  # by name; it starts at the first, or at one that has a tag
    story: DialogueStory | None = watched(None)  # variables and speakers that others use too
    variables: dict[str, Datum] = watched({})  # more variables, each with its first value
    speakers: dict[str, DialogueSpeaker] = watched({})  # more speakers

    @cached_property
    def _first_values_(self) -> dict[str, Value]:
        """Every variable that it may use, with the value that it has until it is set."""
        listed = (self.story.variables if self.story else {}) | self.variables
        return {name: datum.value for name, datum in listed.items()}

    @cached_property
    def _cast_(self) -> dict[str, DialogueSpeaker]:
        """Its own speakers and its story's."""
        return (self.story.speakers if self.story else {}) | self.speakers

    @cached_property
    def _starts_(self) -> dict[str, str]:
        """The node of each tag. That of "" is the first."""
        tagged = {node.tag: name for name, node in self.nodes.items() if node.tag}
        return {"": next(iter(self.nodes), END)} | tagged

    def problems(self) -> Iterator[str]:
        return iter(self._problems_)

    def _animating_(self, tag: str) -> dict[str, DialogueNode]:
        """The "animate" nodes that a start at this tag can come to."""
        reached = reached_from([self._starts_[tag]], self._ways_)
        nodes = {name: self.nodes[name] for name in reached if name != END}
        return {name: node for name, node in nodes.items() if node.animate is not None}

    @cached_property
    def _ways_(self) -> dict[str, list[str]]:
        return {name: list(node._get_exits_().values()) for name, node in self.nodes.items()}

    @cached_property
    def _names_(self) -> Names:
        return Names([*self.nodes, END])

    @cached_property
    def _problems_(self) -> list[str]:
        found = list(_variable_problems(self.variables))
        for name in self.variables:
            if self.story and name in self.story.variables:
                found.append(f'variables["{name}"] is in the story already')
        if not self.nodes:
            found.append("nodes is empty; list at least one")
        if found:
            return found
        for name, node in self.nodes.items():
            own = list(node.problems()) or list(self._node_problems_(name, node))
            found += (f'nodes["{name}"]: {problem}' for problem in own)
        is_misspelt = any(
            way and way != END and way not in self.nodes
            for ways in self._ways_.values()
            for way in ways
        )
        # A misspelt name cuts nodes off, and saying so of each would bury the cause.
        return found if is_misspelt else [*found, *self._shape_problems_()]

    def _node_problems_(self, name: str, node: DialogueNode) -> Iterator[str]:
        if name in (END, ""):
            yield f'"{name}" cannot name a node; "next": "{END}" ends a dialogue by itself'
        if node.tag and self._starts_[node.tag] != name:
            yield f'"{self._starts_[node.tag]}" has the tag "{node.tag}" too'
        for key, way in node._get_exits_().items():
            if not way:
                yield f'this is a dead end; give "{key}" the name of a node, or "{END}"'
            elif way != END and way not in self.nodes:
                yield f'{key}: there is no node "{way}"{self._names_.suggest(way)}'
        if node.speaker is not None and node.speaker not in self._cast_:
            yield f'there is no speaker "{node.speaker}"{suggest(node.speaker, self._cast_)}'
        options = node.choice or []
        if options and all(option.when for option in options):
            yield 'this is a dead end when no option holds; leave one without a "when"'
        for text in (node.line or "", *(option.text for option in options)):
            yield from self._text_problems_(text)
        for test in (*(node.condition or ()), *(test for each in options for test in each.when)):
            yield from self._test_problems_(test)
        if node.set is not None:
            value = node.add if node.value is None else node.value.value
            if problem := self._lacks_(node.set) or misfit(
                node.set, self._first_values_[node.set], value
            ):
                yield problem

    def _lacks_(self, variable: str) -> str | None:
        if variable in self._first_values_:
            return None
        hint = suggest(variable, self._first_values_) if self._first_values_ else ""
        return f'there is no variable "{variable}"' + (hint or '; list it under "variables"')

    def _text_problems_(self, text: str) -> Iterator[str]:
        known = self._placeholder_problems_
        for name in placeholders(text):
            if name not in known:
                known[name] = list(self._check_placeholder_(name))
            yield from known[name]

    @cached_property
    def _placeholder_problems_(self) -> dict[str, list[str]]:
        """By name, since asking the project about an action is slow and lines repeat them."""
        return {name: [] for name in self._first_values_}

    def _check_placeholder_(self, name: str) -> Iterator[str]:
        for problem in placeholder_problems("", f"{{{name}}}"):
            hint = suggest(name, self._first_values_)
            hint = hint if "did you mean" in hint else f", and{problem[1:]}"
            yield f'{{{name}}}: there is no variable "{name}"{hint}'

    def _test_problems_(self, test: Condition) -> Iterator[str]:
        if problem := self._lacks_(test.name):
            yield problem
            return
        first = self._first_values_[test.name]
        kind = "bool" if isinstance(first, bool) else "text" if isinstance(first, str) else "float"
        try:
            test.check({test.name: AnimatorParameter(kind=kind)})
        except ValueError:
            example = {"bool": "", "text": " == word", "float": " >= 3"}[kind]
            yield (
                f'"{test.text}" does not suit "{test.name}", which holds {kind_of(first)}; '
                f'write a test such as "{test.name}{example}"'
            )

    def _shape_problems_(self) -> Iterator[str]:
        reached = reached_from(self._starts_.values(), self._ways_)
        back: dict[str, list[str]] = {}
        for name, ways in self._ways_.items():
            for way in ways or [END]:
                back.setdefault(way or END, []).append(name)  # a missing way is reported already
        ending = reached_from([END], back)
        for name in self.nodes:
            if name not in reached:
                yield f'nodes["{name}"] is unreachable; lead a node to it, or give it a "tag"'
        hasty = {name for name, node in self.nodes.items() if not node._takes_time_()}
        if loop := self._loop_among_(hasty):
            yield f'nodes["{loop[0]}"] is in a loop that never waits: {_route(loop)}'
        elif loop := self._loop_among_(self.nodes.keys() - ending.keys()):
            yield f'nodes["{loop[0]}"] is a dead end, in a loop with no way out: {_route(loop)}'

    def _loop_among_(self, names: set[str]) -> list[str]:
        ways = {name: ways for name, ways in self._ways_.items() if name in names}
        try:
            TopologicalSorter(ways).prepare()
        except CycleError as error:
            return list(error.args[1][::-1])
        return []


def _variable_problems(variables: Mapping[str, Datum]) -> Iterator[str]:
    for name, datum in variables.items():
        if not re.fullmatch(NAME, name):
            yield f'variables["{name}"]: a name is made of letters, digits and underscores'
        elif kind_of(datum.value) is None:
            yield f'variables["{name}"] has to be a number, text, true or false'
        elif not any(action_problems("", name)):
            yield f'variables["{name}"] has the name of an action, so {{{name}}} would mean both'


def _route(loop: list[str]) -> str:
    return " -> ".join(loop if len(loop) <= 8 else [*loop[:6], "...", loop[-1]])
