"""Drives the editor without a window, by the events that a window would send."""

from importlib.util import find_spec

from framework import Vec2
from framework.core.controls import KEYS
from tests.conftest import lacks

_HELD = {"ctrl": "left_control", "shift": "left_shift", "alt": "left_alt"}


def need_imgui():
    if find_spec("imgui_bundle") is None:
        lacks("the editor needs imgui-bundle; install the extra `editor`")


class Hands:
    """A point is a widget's name from `widgets.mark`, or a place in the world."""

    def __init__(self, root, reference=None, window=None):
        need_imgui()
        from framework.editor.app import Editor

        self.editor = Editor(root, window)
        self.session, self.view = self.editor.session, self.editor.view
        self.editor.is_strict = True
        if reference is not None:
            self.editor.open(reference)
        self.frames(10)

    def frames(self, count=3):
        while count > 0 or self.editor.is_behind or self.editor.backend.is_waiting:
            self.editor.items, count = {}, count - 1
            self.editor.frame((1280, 720), 1 / 60)

    def send(self, *event):
        self.editor.backend.feed(event)
        self.frames(2)

    def on_screen(self, point):
        if isinstance(point, str):
            assert point in self.editor.items, f"{point} is not among {sorted(self.editor.items)}"
            return self.editor.items[point].get_center()
        return self.view.to_screen(Vec2(*point))

    def move(self, point):
        self.send("pointer", *self.on_screen(point))

    def click(self, point, button=0, holding=""):
        self.drag(point, button=button, holding=holding)

    def drag(self, start, *points, button=0, holding="", release=True):
        self.move(start)
        self.hold(holding, True)
        self.send("button", button, True)
        for point in points:
            self.move(point)
        if release:
            self.send("button", button, False)
            self.hold(holding, False)
            self.editor.frame((1280, 720), 1.0)  # so that the next click is no double one
            self.frames(2)

    def hold(self, keys, is_down):
        for name in filter(None, keys.split("+")):
            self.send("key", KEYS[_HELD.get(name, name)], is_down)

    def press(self, keys):
        """Such as `ctrl+z`, by the names that bindings use."""
        self.hold(keys, True)
        self.hold(keys, False)

    def type(self, text):
        self.send("text", text)

    def close(self):
        if self.editor is not None:
            self.editor.close()
            self.editor = None
