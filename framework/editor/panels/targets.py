"""Which nodes a path may lead to."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from framework.core import lifecycle
from framework.scene.compiler import Compiler
from framework.scene.editing.outline import Spot
from framework.scene.loading import running
from framework.scene.project import Project

_MOST_TRIED_SINGLY = 400  # nodes; in a larger scene, one answers for all of its class


def valid_targets(
    project: Project, spot: Spot, name: str, holder: Path, with_path: Callable[[str], Any]
) -> list[Spot]:
    """The nodes of which a node's own `problems()` makes no complaint, as ends of a path.

    `with_path` gives the property `name` as the file `holder` would have it with that path.
    """
    root = spot.lineage()[0]
    others = [each for each in root.branch() if each is not spot]
    if not (name and spot.draft.kind.has_problems):
        return others
    file = project.document(holder).file
    with running(project):
        try:
            made, _ = root.blueprint.make()
        except Exception:  # a script's constructor, which `check` reports
            return others
        node = made.get_node(spot.path)

        def complaints(path: str | None) -> set[str]:
            compiler = Compiler(project, file)
            raw = {} if path is None else {name: with_path(path)}
            try:
                values = spot.draft.kind.model.read(raw, file.top, compiler.findings, compiler)
                for attribute, value in values.items():
                    setattr(node, attribute, value)
                return set(node.problems())
            except Exception:  # it lacks a required value, or a script is at fault
                return set()

        known, verdicts, valid = complaints(None), dict[object, bool](), []
        for other in others:
            key = other if len(others) <= _MOST_TRIED_SINGLY else other.blueprint.cls
            if key not in verdicts:
                new = complaints(spot.path_to(other)) - known
                verdicts[key] = not any(each.startswith(name) for each in new)
            valid += [other] * verdicts[key]
        lifecycle.destroy(made)
    return valid
