"""`Subject`: the dialogue that is being edited, and what the project knows about it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.resource import Resource
from framework.editor.panels.dialogue.script import Nodes
from framework.editor.panels.fields import Field, entry_named_by
from framework.editor.panels.values import resource_parts
from framework.editor.session import loaded
from framework.graphics.animation.animator_rules import AnimatorParameter
from framework.kit.dialogue.graph import Dialogue, DialogueStory
from framework.kit.dialogue.nodes import DialogueNode
from framework.kit.dialogue.player import DialoguePlayer
from framework.scene.compiler import Compiler
from framework.scene.document import Entry
from framework.scene.editing.outline import Spot
from framework.scene.editing.slots import members
from framework.scene.loading import running
from framework.scene.models import Reported, without_note


class _Unfinished(Dialogue):
    """Loads whatever its shape, so that half a graph can be tried out."""

    def problems(self) -> Iterator[str]:
        return iter(())


class Subject:
    """It describes one state of the project. `entry` is None for one written inside a node."""

    def __init__(self, field: Field, entry: Entry | None) -> None:
        self.entry, self._source = entry, field.source
        self._project = project = field.source.session.project
        try:
            _, steps = resource_parts(project, members(field.value), Dialogue)
        except ValueError as error:
            raise RaytreeError(str(error)) from None
        for step in steps:
            field = field.at(step, Dialogue, members(field.value.get(step)))
        self.properties = field
        written = members(members(field.value).get("nodes"))
        self.field = field.at("nodes", dict[str, DialogueNode], written)
        self.nodes: Nodes = without_note(written)

    def _read(self, kind: type[Resource], raw: Any) -> tuple[Any, list[str]]:
        compiler = Compiler(self._project, self._project.document(self._source.file).file)
        try:
            with running(self._project):
                made = compiler.resource(kind, raw)
        except Reported:
            made = None
        except ValueError as error:
            return None, [str(error)]
        return made, [finding.message for finding in compiler.findings]

    @cached_property
    def _loaded(self) -> tuple[Dialogue | None, list[str]]:
        return self._read(_Unfinished, self.properties.value)

    def dialogue(self) -> Dialogue:
        made, problems = self._loaded
        if made is None:
            raise RaytreeError(f"Mend this first: {next(iter(problems), 'its story or a speaker')}")
        return made

    @cached_property
    def problems(self) -> dict[str, list[str]]:
        """By node. Those of the whole are under ""."""
        made, messages = self._loaded
        if made is None:
            found = {name: self._read(DialogueNode, raw)[1] for name, raw in self.nodes.items()}
            return {name: own for name, own in found.items() if own} or {"": messages}
        found = {}
        for message in Dialogue.problems(made):
            name, _, rest = message.removeprefix('nodes["').partition('"]')
            key, text = (name, rest.lstrip(": ")) if name in self.nodes else ("", message)
            found.setdefault(key, []).append(text)
        return found

    def names(self, key: str) -> list[str]:
        """Those of its `variables` or `speakers`, with its story's."""
        return [*self._listed[key]]

    def first_value(self, variable: str) -> Any:
        return self._listed["variables"].get(variable, 0)

    @cached_property
    def _listed(self) -> dict[str, dict[str, Any]]:
        own = members(self.properties.value)
        story = self.properties.at("story", DialogueStory, own.get("story"))
        raw = members(entry.raw if (entry := entry_named_by(story)) else story.value)
        shared = members(raw.get("properties", raw))
        return {
            key: without_note(members(shared.get(key)) | members(own.get(key)))
            for key in ("variables", "speakers")
        }

    @cached_property
    def animators(self) -> dict[str, dict[str, AnimatorParameter]]:
        """For each actor that is an animator, the parameters that a dialogue may set."""
        found: dict[str, dict[str, AnimatorParameter]] = {}
        for player in self._players():
            for name, path in (loaded(player, "actors") or {}).items():
                if (actor := player.at(path)) and (every := loaded(actor, "parameters")):
                    free = {key: each for key, each in every.items() if not each.bind}
                    found.setdefault(name, {}).update(free)
        return found

    def _players(self) -> Iterator[Spot]:
        """The nodes that play it, in every scene whose file might name it."""
        if (entry := self.entry) is None:
            yield from filter(None, [self._source.spot])
            return
        project, session = self._project, self._source.session
        roots = [session.root] if session.root else []
        for document in project.scan():
            if document is entry.document or entry.document.path.name in document.file.text:
                scenes = (each for each in document.entries.values() if each.kind == "scene")
                with running(project):
                    made = filter(None, (project.compile(scene).value for scene in scenes))
                    roots += (Spot(blueprint).forgotten_with(self) for blueprint in made)
        for spot in (each for root in roots for each in root.branch()):
            if issubclass(spot.blueprint.cls, DialoguePlayer) and (
                set_by := spot.setting("dialogue")
            ):
                with suppress(ValueError):
                    if project.entry(str(set_by[1]["dialogue"]), set_by[0].path, True, []) == entry:
                        yield spot
