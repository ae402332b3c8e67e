"""`ProblemList`: what `check` finds in the work as it stands. A click goes to the node."""

from __future__ import annotations

from typing import TYPE_CHECKING

from imgui_bundle import imgui

from framework.editor import theme, widgets
from framework.editor.panels.bench import Bench
from framework.editor.panels.dialogue.panel import DialoguePanel

if TYPE_CHECKING:
    from framework.editor.checker import NodeProblem


class ProblemList:
    def __init__(self, bench: Bench, dialogue: DialoguePanel) -> None:
        self._bench, self._editor, self._dialogue = bench, bench.editor, dialogue

    def draw(self) -> None:
        problems = self._editor.problems
        if not problems:
            widgets.say("No problems.", theme.GREEN)
        for at in widgets.visible_rows(len(problems)):
            each, corner = problems[at], imgui.get_cursor_screen_pos()
            problem, room = each.problem, imgui.get_content_region_avail().x
            clicked = widgets.selectable("", False, f"problem {at}")
            widgets.tip(str(problem))
            place = f"{problem.file.rpartition('/')[2]}:{problem.line}"
            room -= imgui.calc_text_size(place).x
            who = "" if each.node in (None, ".") else f"{str(each.node).rpartition('/')[2]}: "
            widgets.write((corner.x, corner.y), widgets.WARNING, theme.RED)
            text = widgets.shortened(who + problem.message.partition("\n")[0], room - 34)
            widgets.write((corner.x + 22, corner.y), text)
            widgets.write((corner.x + room, corner.y), place, theme.DIM)
            if clicked:
                self._bench.attempt(self._go_to, each)

    def _go_to(self, each: NodeProblem) -> None:
        session = self._bench.session
        if each.scene is not None and each.node is not None:
            self._editor.open(each.scene)
            session.select([each.node])
            self._editor.view.frame(session.selection)
            self._editor.show_panel("Inspector")
        elif not self._dialogue.open_at(each.problem):
            session.say(f"It is not in a scene: {each.problem}")
