"""Changes to a dialogue's `nodes`, as a file holds them. Each returns a changed copy."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import count
from typing import Any

from framework.core.errors import RaytreeError
from framework.editor.panels.values import Steps, replaced
from framework.kit.dialogue.nodes import END, JOBS
from framework.scene.editing.slots import items, members

Nodes = dict[str, Any]
Point = tuple[float, float]

_COLUMN, _ACROSS = 205, 4  # for nodes that have no `position`

_NEW: dict[str, dict[str, Any]] = {
    "line": {"line": "Hello."},
    "choice": {"choice": [{"text": "Yes.", "next": END}, {"text": "No.", "next": END}]},
    "condition": {"condition": [], "otherwise": END},
    "set": {"set": "", "add": 1},
    "animate": {"animate": ""},
    "event": {"event": "something_happened"},
    "wait": {"wait": 0.5},
    "voice": {"voice": {}},
}


def body_steps(node: Any) -> Steps:
    """The way to a node's keys, which is longer if it is written with its `type`."""
    return ("properties",) if "properties" in members(node) else ()


def body(node: Any) -> dict[str, Any]:
    return members(node["properties"] if body_steps(node) else node)


def job_of(node: Any) -> str:
    return next((job for job in JOBS if body(node).get(job) is not None), "")


def exits(node: Any) -> list[tuple[Steps, str, Any]]:
    """Each way on: the steps to it within the node, its label, and where it leads."""
    keys, job, start = body(node), job_of(node), body_steps(node)
    if job == "choice":
        return [
            (
                (*start, "choice", at, *body_steps(option), "next"),
                str(body(option).get("text", "")),
                body(option).get("next"),
            )
            for at, option in enumerate(items(keys["choice"]))
        ]
    labels = {"next": "if so", "otherwise": "otherwise"} if job == "condition" else {"next": "next"}
    return [((*start, key), label, keys.get(key)) for key, label in labels.items()]


def summary(node: Any) -> str:
    """What a node does, in a few words."""
    keys, job = body(node), job_of(node)
    given, value = (
        keys.get(job),
        f" = {json.dumps(keys['value'], ensure_ascii=False)}" if "value" in keys else "",
    )
    match job:
        case "line":
            return f"{keys['speaker']}: {given}" if keys.get("speaker") else str(given)
        case "condition":
            return " and ".join(map(str, items(given)))
        case "set" if "add" in keys:
            return f"{given} += {keys['add']}"
        case "set" | "event":
            return f"{given}{value}"
        case "animate":
            return f"{keys.get('actor', '?')}.{given or '?'}{value}"
        case "wait":
            return f"{given} s"
        case "voice":
            return str(members(given).get("stream", "") if isinstance(given, dict) else given)
    return ""


def free_name(nodes: Nodes, job: str) -> str:
    return next(name for number in count(1) if (name := f"{job}_{number}") not in nodes)


def added(nodes: Nodes, name: str, job: str, at: Point) -> Nodes:
    way = {} if job == "choice" else {"next": END}
    return nodes | {name: _NEW[job] | way | {"position": [round(at[0]), round(at[1])]}}


def placed(nodes: Nodes, places: dict[str, Point]) -> Nodes:
    return nodes | {
        name: replaced(node, (*body_steps(node), "position"), [round(x), round(y)])
        for name, (x, y) in places.items()
        if isinstance(node := nodes.get(name), dict)
    }


def _redirected(nodes: Nodes, old: str, new: str) -> Nodes:
    changed = dict(nodes)
    for name, node in nodes.items():
        for steps, _, way in exits(node):
            if way == old:
                changed[name] = replaced(changed[name], steps, new)
    return changed


def removed(nodes: Nodes, name: str) -> Nodes:
    """What led to it ends the dialogue instead."""
    return _redirected({key: node for key, node in nodes.items() if key != name}, name, END)


def renamed(nodes: Nodes, old: str, new: str) -> Nodes:
    if new in ("", END, "note") or new in nodes:
        raise RaytreeError(f'"{new}" is taken or cannot name a node; choose another name')
    return _redirected({new if key == old else key: n for key, n in nodes.items()}, old, new)


def _columns(nodes: Nodes) -> Iterator[list[list[str]]]:
    """For each start, the nodes that are first reached from it, by their number of steps."""
    first, seen = next(iter(nodes), ""), set[str]()
    for start in sorted(nodes, key=lambda name: name != first and "tag" not in body(nodes[name])):
        columns, column = [], [start]
        while column := [name for name in dict.fromkeys(column) if name not in seen]:
            seen.update(column)
            columns.append(column)
            ways = (way for name in column for _, _, way in exits(nodes[name]))
            column = [way for way in ways if isinstance(way, str) and way in nodes]
        yield columns


def layout(nodes: Nodes) -> dict[str, Point]:
    """Where each node is drawn. Those with no `position` go in columns, which wrap like words."""
    places: dict[str, Point] = {}
    floor = 0
    for columns in _columns(nodes):
        for start in range(0, len(columns), _ACROSS):
            top = floor
            for across, column in enumerate(columns[start : start + _ACROSS]):
                y = top
                for name in column:
                    places[name] = across * _COLUMN, y
                    rows = len(exits(nodes[name])) + min(len(summary(nodes[name])) // 22 + 1, 3)
                    y += 72 + 18 * rows
                floor = max(floor, y)
    for name, node in nodes.items():
        match body(node).get("position"):
            case [int() | float() as left, int() | float() as down]:
                places[name] = left, down
    return places
