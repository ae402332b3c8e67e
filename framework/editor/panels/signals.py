"""`Signals`: the selected node's signals, and connecting them from lists of what exists."""

from __future__ import annotations

import inspect
from functools import partial
from typing import Any, NamedTuple

from imgui_bundle import imgui

from framework.core.errors import RaytreeError
from framework.core.signal import signals_of
from framework.editor import theme, widgets
from framework.editor.panels.bench import Bench
from framework.editor.panels.fields import Field, Source
from framework.editor.panels.form import Form, Label
from framework.editor.session import UNSET
from framework.graphics.animation.values import Datum
from framework.scene.blueprint import Unknown
from framework.scene.editing.outline import Spot
from framework.scene.editing.slots import items
from framework.scene.values import type_name
from framework.scene.wiring import Wire, public_methods
from framework.tools import type_docs
from framework.tools.editing import nodes

_HOOKS = ("enter", "ready", "update", "physics_update", "handle_input", "draw", "exit", "problems")
_DETAILS: dict[str, tuple[Any, Any, str]] = {
    "args": (list[Datum], [], "Passed after the signal's own arguments"),
    "one_shot": (bool, False, "Whether to call it only once"),
    "deferred": (bool, False, "Whether to call it at the end of the present pass"),
}


class _Link(NamedTuple):
    owner: Spot  # the root of the scene that holds it
    wire: Wire
    source: Spot | None
    target: Spot | None


class Signals:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._session, self._form = bench, bench.session, Form(bench)
        self._making: tuple[str, str] | None = None  # the node and signal of a new connection
        self._target: str | None = None
        self._unfolded: set[str] = set()

    def draw(self) -> None:
        session = self._session
        if len(session.selection) != 1:
            widgets.say("Select one node to connect its signals.")
            return
        spot = session.spot(path := session.selection[0])
        links = self._bench.kept(Signals, self._links)
        imgui.separator_text(f"{spot.name} emits")
        for info in self._bench.kept((Signals, spot.draft.kind), partial(self._signals, spot)):
            signal = info["name"]
            if widgets.icon_button(widgets.PLUS, f"connect {signal}", "Connect it to a method"):
                self._making = None if self._making == (path, signal) else (path, signal)
                self._target = None
            imgui.same_line()
            imgui.text_unformatted(f"{signal}({', '.join(info['arguments'])})")
            widgets.tip(info["description"])
            imgui.indent(14)
            if self._making == (path, signal):
                self._new_connection(spot, signal)
            for link in links:
                if link.source is spot and link.wire.signal == signal:
                    self._connection(link, f"{_name(link.target)}.{link.wire.method}()")
            imgui.unindent(14)
        if incoming := [link for link in links if link.target is spot and link.source is not spot]:
            imgui.separator_text(f"{spot.name} hears")
            for link in incoming:
                wire = link.wire
                self._connection(link, f"{_name(link.source)}.{wire.signal}: {wire.method}()")

    def _signals(self, spot: Spot) -> list[dict[str, Any]]:
        cls = spot.blueprint.cls
        name = "Node2D" if cls is Unknown else type_name(cls)
        try:
            return list(type_docs.details(self._session.project, name)["signals"])
        except RaytreeError:
            return []

    def _links(self) -> list[_Link]:
        return [
            _Link(owner, wire, owner.at(wire.source), owner.at(wire.target))
            for owner in self._session.spot(".").branch()
            for wire in owner.draft.wires
        ]

    def _new_connection(self, spot: Spot, signal: str) -> None:
        bench, root = self._bench, self._session.spot(".")
        paths = bench.kept("paths", lambda: [each.path for each in root.branch()])
        imgui.set_next_item_width(-imgui.get_frame_height())
        shown = self._target or "To which node?"
        self._target = (
            bench.inputs.choose("connection target", shown, lambda: paths) or self._target
        )
        imgui.same_line(0, 0)

        def aim(target: Spot) -> None:
            self._target = target.path

        bench.pick_button("connection pick", f"Pick who hears {signal}", root.branch, aim)
        if self._target is not None and (target := root.at(self._target)):
            methods = bench.kept((spot, signal, target), partial(_methods, spot, signal, target))
            imgui.set_next_item_width(-imgui.get_frame_height())
            if text := bench.inputs.choose(
                "connection method", "Which method?", lambda: [*methods]
            ):
                bench.attempt(self._connect, spot.path, signal, self._target, methods[text])

    def _connect(self, source: str, signal: str, target: str, method: str) -> None:
        session = self._session
        with session.edit(f"Connect {signal} to {method}") as edit:
            session.home_to_change(target)
            nodes.connect(edit, session.entry, source, target, signal, method)
        self._making = None

    def _connection(self, link: _Link, text: str) -> None:
        session, place = self._session, link.wire.place
        home, key = session.home(link.owner.path), f"{link.owner.path} {place.steps[-1]}"
        is_own = any(each is place.value() for each in items(home.entry.raw.get("connections")))
        write = partial(self._write, link.owner.path, place.steps[-1])
        if not is_own:
            widgets.say(text)
            widgets.tip(f"It is made in {place.file.path.name}; open that scene to change it")
            return
        if widgets.icon_button(widgets.CROSS, f"disconnect {text}", "Disconnect it", theme.DIM):
            self._bench.attempt(write, UNSET, ())
        imgui.same_line()
        imgui.align_text_to_frame_padding()
        arrow = widgets.UNFOLDED if key in self._unfolded else widgets.FOLDED
        imgui.text_colored(theme.BLUE, f"{arrow} {text}")
        widgets.mark(f"connection {text}")
        if imgui.is_item_clicked():
            self._unfolded ^= {key}
        if key in self._unfolded:
            raw = place.value()
            whole = Field(Source(session, place.file.path, None, "", write), text, dict, raw)
            for name, (hint, blank, about) in _DETAILS.items():
                self._form.row(whole.at(name, hint, raw.get(name, blank)), Label(name, about))

    def _write(self, owner: str, index: Any, wire: Any, _: object) -> None:
        with self._session.edit("Disconnect" if wire is UNSET else "Change a connection") as edit:
            edit.open((home := self._session.home_to_change(owner)).file)
            wires = home.entry.raw["connections"]
            if wire is UNSET:
                del wires[index]
            else:
                wires[index] = {k: v for k, v in wire.items() if v or k not in _DETAILS}
            if not wires:
                del home.entry.raw["connections"]


def _name(spot: Spot | None) -> str:
    return "?" if spot is None else spot.name


def _methods(source: Spot, signal: str, target: Spot) -> dict[str, str]:
    """By their signatures. Those that the signal's own arguments do not suit come last."""
    cls, types = target.blueprint.cls, signals_of(source.blueprint.cls)[signal].types
    ready, wanting = {}, {}
    for name in public_methods(cls):
        if name in _HOOKS or name.startswith(("get_", "is_", "has_", "can_", "find_")):
            continue
        method = getattr(cls, name)
        takes = [p for p in inspect.signature(method).parameters.values() if p.name != "self"]
        text = f"{name}({', '.join(each.name for each in takes)})"
        wire = Wire(".", signal, ".", name, False, False, [], target.draft.place)
        is_meant = not method.__module__.startswith("framework.") or all(
            kind.__name__ in str(each.annotation) or each.default is not each.empty
            for each, kind in zip(takes, types, strict=False)
        )
        if is_meant and wire._method_problem(cls, types) is None:
            ready[text] = name
        else:
            wanting[f"{text}, with args"] = name
    return ready | wanting
