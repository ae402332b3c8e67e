"""The viewport's tools: their buttons, their options, and the palette of tiles."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.editor import boxes, theme, widgets
from framework.editor.rebasing import rebased
from framework.graphics.tiles.tile_set import TileSet
from framework.kit.terrain.nine_tile import NineTile
from framework.kit.terrain.waterfall import Waterfall
from framework.scene.paths import PROJECT_FILE

if TYPE_CHECKING:
    from framework.editor.app import Editor


class Tool(NamedTuple):
    icon: str
    key: str
    help: str


TOOLS = {
    "select": Tool(icons.ICON_FA_ARROW_POINTER, "Q", "Click or box to select; drag to move"),
    "move": Tool(icons.ICON_FA_UP_DOWN_LEFT_RIGHT, "W", "Drag anywhere to move the selection"),
    "rotate": Tool(icons.ICON_FA_ROTATE, "E", "Drag around the selection to turn it"),
    "scale": Tool(icons.ICON_FA_MAXIMIZE, "S", "Drag away from the selection to scale it"),
    "platform": Tool(icons.ICON_FA_TABLE_CELLS, "N", "Drag out a nine-tile platform"),
    "waterfall": Tool(icons.ICON_FA_WATER, "L", "Drag out a waterfall"),
    "brush": Tool(icons.ICON_FA_PAINTBRUSH, "B", "Paint tiles; the right button erases"),
    "rectangle": Tool(icons.ICON_FA_VECTOR_SQUARE, "R", "Drag out tiles; the right button erases"),
    "fill": Tool(icons.ICON_FA_FILL_DRIP, "G", "Fill joined cells; the right button erases"),
    "erase": Tool(icons.ICON_FA_ERASER, "X", "Erase tiles"),
    "pick": Tool(icons.ICON_FA_EYE_DROPPER, "I", "Click a tile to paint with it"),
}
TILE_TOOLS = ("brush", "rectangle", "fill", "erase", "pick")
_SWATCH, _MOST_SWATCHES = 32, 1024


class ToolBar:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.session, self.view = editor, editor.session, editor.view
        self.sources = {"platform": boxes.STONE, "waterfall": boxes.WATER}  # of the next box
        self._choices: list[str] = []

    def draw(self) -> None:
        editor, view = self.editor, self.view
        for name, tool in TOOLS.items():
            tip = f"{name.title()} ({tool.key})\n{tool.help}"
            if name in ("platform", "brush"):
                imgui.same_line(0, 14)
            if self._toggle(f"tool:{name}", tool.icon, editor.viewport.tool == name, tip):
                editor.viewport.use(name)
        imgui.same_line(0, 14)
        view.shows_grid ^= self._toggle("grid", icons.ICON_FA_BORDER_ALL, view.shows_grid, "Grid")
        tip = "Snap to the grid (Shift+G)\nHold Ctrl for the opposite"
        view.snaps ^= self._toggle("snap", icons.ICON_FA_MAGNET, view.snaps, tip)
        imgui.set_next_item_width(48)
        clamp = imgui.SliderFlags_.always_clamp.value
        _, view.grid = imgui.drag_int("##grid", view.grid, 0.2, 1, 1024, "%d px", clamp)
        widgets.tip("The grid's step; drag, or double-click to type")
        imgui.same_line(0, 2)
        icon, tip = icons.ICON_FA_DIAGRAM_PROJECT, "Collision shapes and wires (Shift+W)"
        view.shows_marks ^= self._toggle("marks", icon, view.shows_marks, tip)
        imgui.same_line(0, 14)
        if imgui.button(f"{view.zoom:.0%}###zoom", (50, 0)):
            view.zoom = 1
        widgets.tip("The zoom; click for 100%")
        imgui.align_text_to_frame_padding()
        self._options()

    def _toggle(self, name: str, icon: str, is_on: bool, tip: str) -> bool:
        imgui.push_style_color(imgui.Col_.button, theme.PRESSED if is_on else (0, 0, 0, 0))
        is_clicked = imgui.button(f"{icon}##{name}", (27, 0))
        imgui.pop_style_color()
        widgets.mark(name)
        widgets.tip(tip)
        imgui.same_line(0, 2)
        return is_clicked

    def _options(self) -> None:
        session, viewport = self.session, self.editor.viewport
        path = session.selection[-1] if len(session.selection) == 1 else ""
        node, tool = session.node(path) if path else None, viewport.tool
        if session.pick is not None or viewport.placing:
            prompt = session.pick.prompt if session.pick else f"Click to place {viewport.placing}"
            imgui.text_colored(theme.AMBER, f"{prompt}  (Esc cancels)")
        elif tool in self.sources:
            label, kind = (
                ("Style", "NineTileStyle") if tool == "platform" else ("Kind", "Waterfall")
            )
            self._choice(label, kind, self.sources[tool], partial(self.sources.__setitem__, tool))
            imgui.text_disabled(TOOLS[tool].help)
        elif tool == "select" and isinstance(node, NineTile):
            self._nine_tile(path, node)
        elif tool == "select" and isinstance(node, Waterfall):
            kind = session.spot(path).draft.scene or "custom"
            self._choice("Kind", "Waterfall", kind, partial(boxes.swap_kind, session, path))
            if widgets.button("Reach the ground", "reach"):
                self.editor.attempt(boxes.reach_floor, session, path)
        else:
            imgui.text_disabled(TOOLS[tool].help)

    def _nine_tile(self, path: str, node: NineTile) -> None:
        session, style = self.session, self._written(path, "style") or boxes.STONE
        self._choice("Style", "NineTileStyle", style, partial(boxes.restyle, session, path))
        extras, on = node._style_or_default_().extras, node._extras_on_()
        imgui.set_next_item_width(130)
        is_open = imgui.begin_combo("##extras", f"Extras: {len(on)} of {len(extras)}")
        if not is_open:
            widgets.mark("extras")
            return
        for extra in extras:
            if imgui.checkbox(extra, extra in on)[0]:
                self.editor.attempt(boxes.switch_extra, session, path, extra, extra not in on)
            widgets.mark(f"extra:{extra}")
        imgui.end_combo()

    def _written(self, path: str, name: str) -> str | None:
        setting = self.session.spot(path).setting(name)
        value = setting and setting[1][name]
        return value if value is None or isinstance(value, str) else "its own"

    def _choice(self, label: str, kind: str, now: str, choose: Callable[[str], object]) -> None:
        imgui.text_disabled(label)
        imgui.same_line()
        imgui.set_next_item_width(150)
        if imgui.begin_combo(f"##{label}", _short(now)):
            if imgui.is_window_appearing():
                self._choices = boxes.choices(self.session.project, kind)
            for reference in self._choices:
                if imgui.selectable(f"{_short(reference)}##{reference}", reference == now)[0]:
                    self.editor.attempt(choose, reference)
                widgets.mark(f"choice:{reference}")
                widgets.tip(reference)
            imgui.end_combo()
        else:
            widgets.mark(f"choose:{label.lower()}")
        imgui.same_line()

    def draw_tiles(self) -> None:
        """The Tiles panel."""
        editor, painter = self.editor, self.editor.viewport.painter
        if self.session.root is None:
            imgui.text_disabled("Open a scene to paint tiles.")
            return
        imgui.align_text_to_frame_padding()
        if (path := painter.path) is not None:
            imgui.text_disabled("Layer")
            imgui.same_line()
            imgui.set_next_item_width(190)
            if imgui.begin_combo("##layer", path):
                for other in painter.layers():
                    if imgui.selectable(other, other == path)[0]:
                        self.session.select([other])
                imgui.end_combo()
            imgui.same_line()
            now = self._written(path, "tile_set") or "none"
            self._choice("Tile set", "TileSet", now, partial(self._use_tile_set, path))
        if imgui.button("New layer"):
            editor.attempt(painter.add_layer)
        if path is None:
            imgui.text_disabled("This scene has no tile layer. The first stroke adds one.")
        elif (tile_set := getattr(self.session.node(path), "tile_set", None)) is not None:
            imgui.begin_child("swatches")
            for name in _tile_names(tile_set):
                self._swatch(tile_set, name)
            imgui.end_child()

    def _use_tile_set(self, path: str, reference: str) -> None:
        session, project = self.session, self.session.project
        files = project.root / PROJECT_FILE, session.home(path).file.path
        session.set_value(path, "tile_set", rebased(project, reference, TileSet, *files))

    def _swatch(self, tile_set: TileSet, name: str) -> None:
        viewport = self.editor.viewport
        if imgui.get_content_region_avail().x < _SWATCH + 6:
            imgui.new_line()
        if imgui.invisible_button(f"tile {name.encode().hex()}", (_SWATCH + 6, _SWATCH + 6)):
            viewport.painter.tile = name
            viewport.use(viewport.tool if viewport.tool in TILE_TOOLS[:3] else "brush")
        widgets.mark(f"tile:{name}")
        if imgui.is_item_visible() and (tile := tile_set.find(name)) is not None:
            ink = imgui.get_window_draw_list()
            low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            ink.add_rect_filled(low, high, theme.ink(theme.BORDER), 3)
            picture = tile_set._picture_(tile) or tile_set._block_(name)
            if picture and (image := self.editor.picture(picture.image.texture)):
                size, part = picture.image.texture.get_size(), picture.region
                corners = Rect2(low.x + 3, low.y + 3, _SWATCH, _SWATCH).corners()
                texels = [
                    corner / size for corner in _turned(part, picture.turn.then(tile._turn_()))
                ]
                points: list[Any] = [*corners, *texels]
                ink.add_image_quad(image, *points)
            if name == viewport.painter.tile:
                ink.add_rect(low, high, theme.ink(theme.BLUE), 3, 2)
            terrain = ", which picks its own edges" if tile.terrain or tile.faces else ""
            widgets.tip(f"{name}{terrain}")
        imgui.same_line(0, 2)


def _turned(region: Rect2, turn: Any) -> list[Any]:
    """A region's corners, in the order that shows it transposed and flipped."""
    a, b, c, d = region.corners()
    b, d = (d, b) if turn.d else (b, d)
    a, b, c, d = (b, a, d, c) if turn.h else (a, b, c, d)
    return [d, c, b, a] if turn.v else [a, b, c, d]


def _tile_names(tile_set: TileSet) -> list[str]:
    """The listed tiles; and if they go by their places, every place on the sheets."""
    names = list(tile_set.tiles)
    if not names or any("," in name and len(name) > 1 for name in names):
        for prefix in ("", *(f"{sheet}/" for sheet in tile_set.sheets)):
            sheet = tile_set.sheets[prefix[:-1]] if prefix else tile_set
            if sheet.texture is not None:
                gap = Vec2.ONE * sheet.separation
                step = (sheet.region_size or tile_set.tile_size) + gap
                room = sheet.texture.get_size() - Vec2.ONE * sheet.margin + gap
                columns, rows = map(int, room / step)
                names += [f"{prefix}{x},{y}" for y in range(rows) for x in range(columns)]
    return list(dict.fromkeys(names))[:_MOST_SWATCHES]


def _short(reference: str) -> str:
    file, _, name = reference.rpartition("#")
    folder = file.removesuffix(".json").rpartition("/")[2] if "/" in file else ""
    return f"{name} ({folder})" if folder else name
