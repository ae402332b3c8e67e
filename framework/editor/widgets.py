"""Small widgets that the panels and the tool bar share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from framework.core.rect import Rect2
from framework.editor.theme import BLUE, DIM, GREEN, VIOLET, Tint

PLUS, CROSS, REVERT = icons.ICON_FA_PLUS, icons.ICON_FA_XMARK, icons.ICON_FA_ARROW_ROTATE_LEFT
PICK, EYE, EYE_SHUT = icons.ICON_FA_CROSSHAIRS, icons.ICON_FA_EYE, icons.ICON_FA_EYE_SLASH
LOCK, UNLOCKED = icons.ICON_FA_LOCK, icons.ICON_FA_UNLOCK
FOLDED, UNFOLDED = icons.ICON_FA_CARET_RIGHT, icons.ICON_FA_CARET_DOWN
PLAY, STOP, FILM = icons.ICON_FA_PLAY, icons.ICON_FA_STOP, icons.ICON_FA_FILM
TALK, WARNING = icons.ICON_FA_COMMENTS, icons.ICON_FA_TRIANGLE_EXCLAMATION

# By the part of raytree that a node's class comes from.
_LOOKS = {
    "kit": (icons.ICON_FA_PUZZLE_PIECE, (0.96, 0.62, 0.45, 1.0)),
    "physics": (icons.ICON_FA_CUBE, (0.45, 0.82, 0.86, 1.0)),
    "graphics": (icons.ICON_FA_IMAGE, BLUE),
    "ui": (icons.ICON_FA_WINDOW_MAXIMIZE, GREEN),
    "audio": (icons.ICON_FA_VOLUME_HIGH, (0.93, 0.6, 0.8, 1.0)),
}

_marks: ContextVar[dict[str, Rect2] | None] = ContextVar("marks", default=None)


@contextmanager
def marking(boxes: dict[str, Rect2] | None) -> Iterator[None]:
    """Within the block, `mark` fills this, if there is one."""
    token = _marks.set(boxes)
    try:
        yield
    finally:
        _marks.reset(token)


def mark(name: str, to_screen: Callable[[imgui.ImVec2], imgui.ImVec2] = lambda at: at) -> None:
    """Note where the last item is, so that a test can click it."""
    if (boxes := _marks.get()) is not None:
        corners = map(to_screen, (imgui.get_item_rect_min(), imgui.get_item_rect_max()))
        boxes[name] = Rect2.around([(corner.x, corner.y) for corner in corners])


def icon_of(cls: type) -> tuple[str, Tint]:
    package, _, rest = cls.__module__.partition(".")
    if package != "framework":
        return icons.ICON_FA_CODE, VIOLET
    return _LOOKS.get(rest.partition(".")[0], (icons.ICON_FA_CIRCLE_DOT, DIM))


def tip(text: str) -> None:
    if text and imgui.begin_item_tooltip():
        imgui.push_text_wrap_pos(imgui.get_font_size() * 26)
        imgui.text_unformatted(text)
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def say(text: str, color: Tint = DIM) -> None:
    imgui.push_style_color(imgui.Col_.text, color)
    imgui.text_wrapped(text)
    imgui.pop_style_color()


def button(label: str, name: str, hint: str = "", enabled: bool = True) -> bool:
    imgui.begin_disabled(not enabled)
    pressed = imgui.button(f"{label}##{name}")
    imgui.end_disabled()
    mark(name)
    tip(hint)
    return pressed


def icon_button(
    icon: str, name: str, hint: str, color: Tint | None = None, side: float = 0
) -> bool:
    """A square one with no frame."""
    side = side or imgui.get_frame_height()
    imgui.push_style_color(imgui.Col_.button, (0, 0, 0, 0))
    imgui.push_style_color(imgui.Col_.text, color or imgui.get_style_color_vec4(imgui.Col_.text))
    imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, (side - imgui.get_font_size()) // 2))
    pressed = imgui.button(f"{icon}##{name}", (side, side))
    imgui.pop_style_var()
    imgui.pop_style_color(2)
    mark(name)
    tip(hint)
    return pressed


def menu_item(label: str, keys: str = "", enabled: bool = True, name: str = "") -> bool:
    chosen = imgui.menu_item(label, keys, False, enabled)[0]
    mark(name or label)
    return chosen


class SearchBox:
    def __init__(self, name: str, hint: str) -> None:
        self.text = ""
        self._name, self._hint, self._wants_keys = name, hint, False

    def begin_anew(self) -> None:
        """Empty it, and take the keys once its panel has the focus."""
        self.text, self._wants_keys = "", True

    def draw(self) -> bool:
        """Whether Enter was pressed in it."""
        if self._wants_keys and imgui.is_window_focused():
            self._wants_keys = False
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(-1)
        self.text = imgui.input_text_with_hint(f"##{self._name}", self._hint, self.text)[1]
        mark(self._name)
        return was_entered()


def was_entered() -> bool:
    """Whether Enter has just ended the typing in the last item."""
    keys = imgui.Key.enter, imgui.Key.keypad_enter
    return imgui.is_item_deactivated() and any(map(imgui.is_key_pressed, keys))


def matches(search: str, text: str) -> bool:
    return not search or all(word in text.casefold() for word in search.casefold().split())


def visible_rows(count: int, height: float = -1, including: int | None = None) -> Iterator[int]:
    """The numbers of those rows of equal height that are in view."""
    clipper = imgui.ListClipper()
    clipper.begin(count, height)
    if including is not None:
        clipper.include_item_by_index(including)
    while clipper.step():
        yield from range(clipper.display_start, clipper.display_end)


def selectable(text: str, selected: bool, name: str, color: Tint | None = None) -> bool:
    """A row of text, in which `##` means nothing."""
    corner = imgui.get_cursor_screen_pos()
    clicked = imgui.selectable(f"##{name}", selected)[0]
    mark(name)
    write((corner.x, corner.y), text, color)
    return clicked


def write(at: tuple[float, float], text: str, color: Tint | None = None) -> None:
    """Text that is no item."""
    ink = imgui.get_color_u32(imgui.ImVec4(*color) if color else imgui.Col_.text)
    imgui.get_window_draw_list().add_text(at, ink, text)


def shortened(text: str, width: float) -> str:
    if (whole := imgui.calc_text_size(text).x) <= width:
        return text
    text = text[: int(len(text) * width / whole) + 2]
    while text and imgui.calc_text_size(f"{text}...").x > width:
        text = text[:-1]
    return f"{text}..."
