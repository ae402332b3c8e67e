"""`tree`: a scene's nodes as text."""

from __future__ import annotations

import json
from collections.abc import Iterator

from framework.core.node import Node
from framework.scene.blueprint import Blueprint
from framework.scene.limits import room_to_load
from framework.scene.loading import running
from framework.scene.packed import PackedScene
from framework.scene.trial import paths_in
from framework.scene.wiring import Wire


@room_to_load()
def tree_lines(scene: PackedScene) -> list[str]:
    """A line for each node, with its type, its scene if it is an instance, and its wiring."""
    return list(_lines(scene))


def _lines(scene: PackedScene) -> Iterator[str]:
    with running(scene.project):
        trial = scene.project.loadable(scene.entry)
    assert trial.root is not None
    wires: dict[Node, list[Wire]] = {}
    for owner, blueprint in trial.wired:
        for wire in blueprint.wires:
            wires.setdefault(owner.get_node_or_null(wire.source) or owner, []).append(wire)
    stack = [(trial.root, scene.project.compile(scene.entry).value, "", "")]
    while stack:
        node, blueprint, lead, indent = stack.pop()
        yield lead + _headline(blueprint)
        bar = "│ " if blueprint.children else "  "
        for name in blueprint.draft.kind.paths:
            if paths := [path for _, path in paths_in(getattr(node, name, None), ())]:
                yield f"{indent}{bar}{name}: {', '.join(paths)}"
        for wire in wires.get(node, ()):
            yield f"{indent}{bar}{_connection(wire, node.name)}"
        for index, child in enumerate(reversed(blueprint.children)):
            lead, below = ("├── ", "│   ") if index else ("└── ", "    ")
            stack.append((node.get_node(child.draft.name), child, indent + lead, indent + below))


def _headline(blueprint: Blueprint) -> str:
    draft = blueprint.draft
    groups = f" [{', '.join(draft.groups)}]" if draft.groups else ""
    scene = f"  {draft.scene}" if draft.scene else ""
    return f"{draft.name} ({blueprint.cls.__name__}){groups}{scene}"


def _connection(wire: Wire, name: str) -> str:
    source = "" if wire.source.rpartition("/")[2] in (name, ".") else f"{wire.source}."
    target = "" if wire.target == "." else f"{wire.target}."
    flags = [flag for flag in ("one_shot", "deferred") if getattr(wire, flag)]
    arguments = json.dumps(wire.args, ensure_ascii=False)[1:-1]
    return ", ".join([f"{source}{wire.signal} -> {target}{wire.method}({arguments})", *flags])
