"""`Bench`: what all the panels share."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from imgui_bundle import imgui

from framework.editor import theme, widgets
from framework.editor.panels.inputs import Inputs
from framework.editor.panels.stock import Stock
from framework.editor.session import Pick
from framework.scene.editing.outline import Spot

if TYPE_CHECKING:
    from framework.editor.app import Editor
    from framework.editor.checker import NodeProblem
    from framework.editor.chrome import Dock

_T = TypeVar("_T")


class Bench:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.session, self.attempt = editor, editor.session, editor.attempt
        self.inputs = Inputs()
        editor.settlers.append(lambda: self.inputs.settle(at_once=True))
        imgui.get_io().config_drag_click_to_input_text = True
        self._revision = -1
        self._kept: dict[Hashable, Any] = {}
        self._asked: tuple[str, Pick] | None = None

    def add_panel(self, title: str, draw: Callable[[], None], dock: Dock) -> None:
        def framed() -> None:
            self.inputs.settle()
            self._catch_up()
            draw()

        self.editor.add_panel(title, framed, dock)

    def kept(self, key: Hashable, make: Callable[[], _T]) -> _T:
        """Something that is worked out once for each state of the project."""
        self._catch_up()
        if key not in self._kept:
            self._kept[key] = make()
        value: _T = self._kept[key]
        return value

    def _catch_up(self) -> None:
        if self._revision != self.session.revision:
            self._revision, self._kept = self.session.revision, {}
            if self._asked and self.session.pick is self._asked[1]:
                self.session.pick = None  # its targets, and the value that it adds to, are old

    @property
    def stock(self) -> Stock:
        return self.kept(Stock, lambda: Stock(self.session.project))

    def faults(self) -> dict[str, list[str]]:
        """`check`'s messages about the open scene's nodes, by path."""
        found: dict[str, list[str]] = {}
        for each in filter(self.is_in_view, self.editor.problems):
            found.setdefault(str(each.node), []).append(each.problem.message)
        return found

    def is_in_view(self, problem: NodeProblem) -> bool:
        session = self.session
        return bool(session.root) and problem.scene == session.project.reference_to(session.entry)

    def pick_button(
        self,
        name: str,
        prompt: str,
        targets: Callable[[], Iterable[Spot]],
        then: Callable[[Spot], object],
    ) -> None:
        """Pressing it lights up the targets in the viewport and the tree, until one is clicked."""
        session = self.session
        is_on = self._asked is not None and self._asked == (name, session.pick)
        hint = "Pick a node in the viewport or the tree"
        if widgets.icon_button(widgets.PICK, name, hint, theme.AMBER if is_on else theme.BLUE):
            session.pick = None
            if not is_on and (valid := {spot.path for spot in targets()}):
                session.pick = Pick(prompt, lambda spot: spot.path in valid, then)
                self._asked = name, session.pick
            elif not is_on:
                session.say("No other node in this scene would suit it", True)
