"""Questions that wait for an answer before anything else can be done."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from framework.editor import theme, widgets

if TYPE_CHECKING:
    from framework.editor.app import Editor

Answers = Mapping[str, Callable[..., object] | None]


@dataclass
class Question:
    """Enter gives the first answer, and Escape the one that does nothing."""

    title: str
    text: str
    answers: Answers
    typed: str | None = None  # in its field, if it has one; the answers are then given that
    refusal: str = ""


class Questions:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.waiting: list[Question] = []

    def asks(self, title: str) -> bool:
        return any(question.title == title for question in self.waiting)

    def ask(self, question: Question) -> None:
        if question.title == "Recover" or not self.asks(question.title):
            self.waiting.append(question)

    def replace(self, question: Question) -> None:
        """Ask it before all others, in place of any with its title."""
        self.waiting[:] = [question, *(q for q in self.waiting if q.title != question.title)]

    def draw(self) -> None:
        if not self.waiting:
            return
        question = self.waiting[0]
        if not imgui.is_popup_open(question.title):
            imgui.open_popup(question.title)
        imgui.set_next_window_pos(imgui.get_main_viewport().get_center(), 0, (0.5, 0.5))
        imgui.push_style_var(imgui.StyleVar_.window_padding.value, (16, 12))
        flags = imgui.WindowFlags_.always_auto_resize.value
        is_open = imgui.begin_popup_modal(question.title, None, flags)[0]
        imgui.pop_style_var()
        if is_open:
            if (answer := self._fill(question)) is not None:
                action = question.answers[answer]
                given = () if question.typed is None else (question.typed.strip(),)
                if action is None or self._editor.attempt(action, *given):
                    self.waiting.remove(question)
                    imgui.close_current_popup()
                else:
                    question.refusal = self._editor.session.message
            imgui.end_popup()

    def _fill(self, question: Question) -> str | None:
        imgui.push_text_wrap_pos(640)
        imgui.text_unformatted(question.text)
        if question.typed is not None:
            if not (imgui.is_any_item_active() or imgui.is_any_mouse_down()):
                imgui.set_keyboard_focus_here()
            imgui.set_next_item_width(360)
            flags = imgui.InputTextFlags_.auto_select_all.value
            _, question.typed = imgui.input_text("##answer", question.typed, flags)
        if question.refusal:
            imgui.text_colored(theme.RED, question.refusal)
        imgui.pop_text_wrap_pos()
        imgui.dummy((0, 6))
        # One that cannot be put off comes unasked, perhaps in the middle of typing.
        takes_keys = None in question.answers.values() and not imgui.is_window_appearing()
        chosen = None
        for index, (label, action) in enumerate(question.answers.items()):
            key = imgui.Key.escape if action is None else imgui.Key.enter
            has_key = (action is None or index == 0) and takes_keys
            if imgui.button(label, (116, 26)) or (has_key and imgui.is_key_pressed(key, False)):
                chosen = label
            widgets.mark(f"answer:{label}")
            imgui.same_line()
        return chosen
