"""`Viewport`: the scene as the game's renderer draws it, and what the pointer does there."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from framework.core.rect import Rect2
from framework.core.transform import Transform2D
from framework.core.vector import Vec2
from framework.editor import boxes, chrome, handles, operations, overlay, theme, transforming
from framework.editor.node_paths import topmost
from framework.editor.tiles import TilePainter
from framework.editor.tool_bar import TILE_TOOLS, ToolBar
from framework.editor.view import Drag
from framework.platform.gpu import Target

if TYPE_CHECKING:
    from framework.editor.app import Editor

PAYLOAD = "raytree node"
_LEFT, _RIGHT, _MIDDLE = range(3)
_SLIP = 4  # points that a click may travel without being a drag


class Viewport:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.session, self.view = editor, editor.session, editor.view
        self.tool = "select"
        self.is_shown = False  # or another tab covers it, and keys must not change it unseen
        self.placing = ""  # a type or reference that the next click adds
        self.dragged = ""  # the same, on its way from a palette
        self.drag: Drag | None = None
        self.painter, self.bar = TilePainter(self.view), ToolBar(editor)
        self._overlay = overlay.Overlay(self.view)
        self._button = _LEFT
        self._wheel = 0.0  # a touchpad turns it by parts of a notch
        self._band: Rect2 | None = None
        self._target: Target | None = None
        self._drawn: object = None
        self._framed: object = None

    def use(self, tool: str) -> None:
        self.cancel()
        self.tool = tool
        if tool in TILE_TOOLS:
            self.editor.show_panel("Tiles")

    def cancel(self) -> bool:
        """Give up what is under way. Returns whether anything was."""
        was_busy = bool(self.drag or self.placing or self.session.pick)
        if self.drag is not None:
            self.session.cancel()
        self.drag = self._band = self.painter.box = self.session.pick = None
        self.placing = ""
        return was_busy

    def escape(self) -> None:
        if not self.cancel():
            self.session.select([] if self.tool == "select" else self.session.selection)
            self.tool = "select"

    def draw(self) -> None:
        view, session = self.view, self.session
        self.is_shown = True
        if session.preview is None:
            self._draw_welcome()
            return
        self.bar.draw()
        if imgui.get_cursor_pos_x() > imgui.get_style().window_padding.x:
            imgui.new_line()
        corner, size = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
        padding = imgui.get_style().window_padding
        view.box = Rect2(
            corner.x, corner.y, max(int(size.x), 16), max(int(size.y + padding.y) - 6, 16)
        )
        if self._framed != session.scene and chrome.has_settled():
            self._framed = session.scene
            view.frame(["."])
        flags = imgui.ButtonFlags_
        buttons = flags.mouse_button_left | flags.mouse_button_right | flags.mouse_button_middle
        imgui.invisible_button("canvas", view.box.size, buttons)
        self._take_input()
        if session.preview is not None:
            self._paint()

    def _draw_welcome(self) -> None:
        imgui.set_cursor_pos((24, 48))
        imgui.begin_group()
        imgui.text_wrapped(self.session.failure or "Open a scene from the list, or start one.")
        if imgui.button("New scene..."):
            self.editor.ask_new_scene()
        imgui.end_group()

    def _paint(self) -> None:
        view, ink, preview = self.view, imgui.get_window_draw_list(), self.view.bounds.preview
        if self.editor.backend.window is not None:
            scale = self.editor.backend.scale
            size = int(view.box.width * scale), int(view.box.height * scale)
            if self._target is None or self._target.size != size:
                old, self._target = self._target, Target(*size)
                if old is not None:
                    old.unload()
            wanted = preview, preview.edition, view.transform, view.shows_marks, self._target
            if wanted != self._drawn:
                self._drawn, pose = wanted, Transform2D(scale, 0, 0, scale) @ view.transform
                self.editor.attempt(
                    preview.draw, self._target, pose, theme.CANVAS, view.shows_marks
                )
            image = imgui.ImTextureRef(self._target.texture.id)
            ink.add_image(image, view.box.position, view.box.end, (0, 1), (1, 0))
        ink.push_clip_rect(view.box.position, view.box.end, True)
        if self.drag is None:
            view.bounds.update()
        self._overlay.draw(self.tool == "select" and self.session.pick is None)
        self._draw_pointer()
        for draw in self.editor.overlays:
            draw(ink)
        ink.pop_clip_rect()

    def _draw_pointer(self) -> None:
        view, draw = self.view, self._overlay
        if self._band is not None:
            draw.box(self._band, theme.ink(theme.BLUE), fill=True)
        elif not (view.is_hovered or self.drag):
            return
        elif self.tool in TILE_TOOLS and not (self.placing or self.session.pick):
            layer = (path := self.painter.path) and self.session.node(path)
            if layer and layer.global_transform.determinant():
                cells, size = (
                    self.painter.box or Rect2(*self.painter.cell(layer), 1, 1),
                    layer._tile_size_(),
                )
                draw.outline(
                    layer,
                    overlay.WHITE,
                    True,
                    Rect2(*(cells.position * size), *(cells.size * size)),
                )
        elif self.placing or self.tool in self.bar.sources:
            draw.ink.add_circle_filled(view.to_screen(view.snapped(view.pointer)), 3, overlay.WHITE)
        elif self.drag is None and (paths := self._clickable()):
            draw.outline(self.session.node(paths[0]), overlay.HOVERED)
            if self.session.pick is not None:
                imgui.set_tooltip(paths[0])

    def _clickable(self) -> list[str]:
        """The paths under the pointer, best first."""
        view, session, nodes = self.view, self.session, self.view.under_pointer()
        if (pick := session.pick) is None:
            return view.selectable(nodes)
        path_of = view.bounds.preview.path_of
        lineages = (session.spot(path_of(node)).lineage()[:0:-1] for node in nodes)
        return [spot.path for lineage in lineages for spot in lineage if pick.accepts(spot)]

    def _take_input(self) -> None:
        view, io, attempt = self.view, imgui.get_io(), self.editor.attempt
        view.is_hovered, view.skips_snap = imgui.is_item_hovered(), io.key_ctrl
        over = view.to_world((io.mouse_pos.x, io.mouse_pos.y))
        if imgui.is_mouse_pos_valid() and (view.is_hovered or self.drag):
            view.pointer = over
        if imgui.begin_drag_drop_target():
            if imgui.accept_drag_drop_payload_py_id(PAYLOAD):
                view.pointer = over
                attempt(self._place, self.dragged)
            imgui.end_drag_drop_target()
        if view.is_hovered and io.mouse_wheel:
            self._wheel, notches = math.modf(self._wheel + io.mouse_wheel)
            view.zoom_by(int(notches), view.pointer)
        if self.drag is None and view.is_hovered:
            for self._button in filter(imgui.is_mouse_clicked, (_LEFT, _RIGHT, _MIDDLE)):
                attempt(self._press)
        if (drag := self.drag) is not None:
            is_over = not imgui.is_mouse_down(self._button)
            if not attempt(drag.move) or (is_over and not attempt(drag.finish)):
                self.cancel()
            if is_over:
                self.drag = self._band = None

    def _place(self, source: str) -> None:
        operations.add(self.session, source, None, self.view.snapped(self.view.pointer))
        self.placing, self.tool = "", "select"

    def _press(self) -> None:
        view, session, is_right = self.view, self.session, self._button == _RIGHT
        session.settle()
        is_free = not (self.placing or session.pick)
        handle = handles.handle_at_pointer(view) if self.tool == "select" and is_free else None
        if self._button == _MIDDLE or imgui.is_key_down(imgui.Key.space):
            self.drag = self._pan()
        elif self.tool in TILE_TOOLS and is_free:
            self.drag = self.painter.press(self.tool, is_right)
            self.tool = "brush" if self.tool == "pick" else self.tool
        elif is_right and handle and handle.removed:
            session.set_values({session.selection[0]: handle.removed()}, "Remove a point")
        elif is_right:
            self.drag = self._pan()
        elif session.pick is not None:
            if not any(map(session.offer, self._clickable())):
                session.say("That is not a valid target; those are lit in green", True)
        elif self.placing:
            self._place(self.placing)
        elif self.tool in self.bar.sources:
            self.drag = boxes.drag_out(view, self.tool, self.bar.sources[self.tool])
            self.tool = "select"  # for its handles
        elif handle is not None:
            self.drag = handles.drag_handle(view, handle)
        else:
            self.drag = self._click_or_drag()

    def _pan(self) -> Drag:
        view, held = self.view, self.view.pointer
        return Drag(lambda: setattr(view, "centre", view.centre + held - view.pointer))

    def _click_or_drag(self) -> Drag:
        """Which of the two it is shows only once the pointer has moved."""
        view, session, io = self.view, self.session, imgui.get_io()
        start, paths, adds, cycles = view.pointer, self._clickable(), io.key_shift, io.key_alt
        begun: list[Drag] = []

        def move() -> None:
            if not begun and view.pointer.distance_to(start) * view.zoom > _SLIP:
                begun.append(self._begin_drag(start, paths, adds))
            for drag in begun:
                drag.move()

        def click() -> None:
            chosen = session.selection
            if cycles and (known := [i for i, path in enumerate(paths) if path in chosen]):
                session.select([paths[(known[0] + 1) % len(paths)]])
            elif adds:
                session.select([p for p in chosen + paths[:1] if (p in chosen) != (p in paths[:1])])
            else:
                session.select(paths[:1])

        return Drag(move, lambda: begun[0].finish() if begun else click())

    def _begin_drag(self, start: Vec2, paths: list[str], adds: bool) -> Drag:
        view, session = self.view, self.session
        grabs = self.tool != "select" and bool(session.selection)
        top = paths[0] if paths else None
        if top and not grabs:
            is_held = any(top == p or top.startswith(f"{p}/") for p in session.selection)
            # Ground and backdrops are everywhere, so they move only once they are selected.
            if not (is_held or adds or self._is_vast(top)):
                session.select([top])
            grabs = top in session.selection or (is_held and not self._is_vast(top))
        if not grabs:
            return self._box_select(start, session.selection if adds else [])
        tools = {"rotate": transforming.rotate, "scale": transforming.scale}
        move = partial(transforming.move, is_straight=lambda: imgui.get_io().key_shift)
        return tools.get(self.tool, move)(view, start)

    def _is_vast(self, path: str) -> bool:
        node, view = self.session.node(path), self.view
        area = view.bounds.rect_of(node).get_area() * view.zoom**2
        return bool(getattr(node, "_is_tiled_", False) or area > view.box.get_area() / 3)

    def _box_select(self, start: Vec2, kept: list[str]) -> Drag:
        view = self.view

        def move() -> None:
            self._band = Rect2.around([start, view.pointer])

        def finish() -> None:
            found = view.selectable(view.bounds.within(Rect2.around([start, view.pointer])))
            self.session.select([*kept, *topmost(p for p in found if p != ".")])

        return Drag(move, finish)
