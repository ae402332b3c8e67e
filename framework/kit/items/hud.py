"""Controls that show each player's health and belongings, as in `raytree:items.json#hud`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from framework.core.color import Color
from framework.core.node import Node, ProcessMode
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.graphics.texture import Texture2D
from framework.kit.checks import may_be, root_class_of
from framework.kit.combat.corruption import Corruption
from framework.kit.combat.vitals import Vitals
from framework.kit.items.carried import CarriedItem
from framework.kit.items.common import children_of
from framework.kit.items.healing import SEGMENTS
from framework.kit.items.inventory import Currency, Inventory
from framework.kit.players.traits import color_of, number_of
from framework.scene.packed import PackedScene
from framework.ui.bars import SegmentedBar
from framework.ui.containers import HBoxContainer, PanelContainer
from framework.ui.control import Control, MouseFilter
from framework.ui.label import Label


class PlayerPanel(PanelContainer):
    """Tells the displays below it whose they are, and takes that player's colour."""

    process_mode = ProcessMode.ALWAYS
    mouse_filter = MouseFilter.IGNORE

    player: int = 0  # whom it shows; `PlayerPanels` sets this
    tinted: list[NodePath] = [NodePath(".")]  # the nodes whose `self_modulate` is their colour

    character: Any = None  # that player's body, while there is one

    def _update_(self, dt: float) -> None:
        self.character = _characters(self).get(self.player)
        color = color_of(self.character)
        for node in map(self.get_node_or_null, self.tinted):
            if isinstance(node, Node2D) and node.self_modulate != color:
                node.self_modulate = color


class PlayerPanels(HBoxContainer):
    """Holds a copy of `panel` for each player who is there, in their order."""

    process_mode = ProcessMode.ALWAYS
    mouse_filter = MouseFilter.IGNORE

    panel: PackedScene  # its root is a `PlayerPanel`

    _panels_: dict[int, Node] = {}

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if (root := root_class_of(self.panel)) and not issubclass(root, PlayerPanel):
            yield f"panel: its root has to be a PlayerPanel, and is a {root.__name__}"

    def _update_(self, dt: float) -> None:
        present = sorted(_characters(self))
        for number in self._panels_.keys() - present:
            self._panels_.pop(number).free()
        for index, number in enumerate(present):
            if number not in self._panels_:
                panel = self._panels_[number] = self.panel.instantiate(PlayerPanel)
                panel.name, panel.player = f"Panel{number}", number
                self.add_child(panel, force_readable_name=True)
                self.move_child(panel, index)
                for node in panel._branch_():  # or else it would be blank for a tick
                    if isinstance(node, PlayerPanel | _Display):
                        node._update_(dt)


class _Display(Control):
    """A control that shows something of the player whose panel it is in."""

    mouse_filter = MouseFilter.IGNORE

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        above = list(self._lineage_())[1:]
        if above and not any(may_be(node, PlayerPanel) for node in above):
            yield f"a {type(self).__name__} needs a PlayerPanel above it, to say whose it is"

    def _update_(self, dt: float) -> None:
        panel = next((n for n in self._lineage_() if isinstance(n, PlayerPanel)), None)
        character = panel and panel.character
        self._show_(character if character and character.is_inside_tree() else None)

    def _show_(self, character: Node | None) -> None:
        raise NotImplementedError


class VitalsBar(_Display, SegmentedBar):
    """The player's health; or their corruption, in the theme variation `corruption_variation`."""

    segments = SEGMENTS

    corruption_variation: str = ""  # its `theme_type_variation` while it shows corruption

    def _show_(self, character: Node | None) -> None:
        vitals = Vitals.of(character)
        self.visible = vitals is not None
        if vitals is not None and (self.value, self.max_value) != (vitals.value, vitals.maximum):
            self.max_value, self.value = vitals.maximum, vitals.value
        if self.corruption_variation:
            is_corruption = isinstance(vitals, Corruption)
            self.theme_type_variation = self.corruption_variation if is_corruption else ""


class CurrencyLabel(_Display, Label):
    """How many of a currency the player has; or, without one, the worth of all their money."""

    currency: Currency | None = watched(None)  # such as `raytree:items.json#gem_currency`
    most: int = 0  # the highest number that there is room for; 0 is any

    def _show_(self, character: Node | None) -> None:
        amount = 0
        if (inventory := _inventory(character)) is not None:
            amount = inventory.count(self.currency) if self.currency else inventory.worth
        if self.text != (text := str(min(amount, self.most or amount))):
            self.text = text


class BelongingIcons(_Display):
    """A row of what the player wears, or of what they carry."""

    shows: Literal["equipment", "carried"] = "equipment"  # what is worn, or what is held
    icon_size: Vec2 = watched(Vec2(12.0, 13.0), "_refresh_")  # in less room, they overlap

    names: Sequence[str] = ()  # of the slots or the items that it shows

    _reported_ = ("names",)
    _icons_: list[Sequence[Quad]] = []

    def get_minimum_size(self) -> Vec2:
        return self.icon_size if self._icons_ else Vec2.ZERO

    def _show_(self, character: Node | None) -> None:
        shown: list[tuple[str, Sequence[Quad]]] = []
        if self.shows == "carried":
            if character is not None and (item := CarriedItem.held_by(character)):
                shown = [(part.name, _picture_of(part)) for part in item.parts]
        elif (inventory := _inventory(character)) is not None:
            shown = [(each.slot, _centred(each.icon)) for each in inventory.equipment]
        self.names, icons = [name for name, _ in shown], [icon for _, icon in shown]
        if icons != self._icons_:
            self._icons_ = icons
            self._refresh_()

    def _quads_(self) -> Sequence[Quad]:
        width, height = self.icon_size
        pitch = min(width, (self.size.x - width) // max(len(self._icons_) - 1, 1))
        return [
            quad._replace(rect=Rect2(x + width // 2 + index * pitch, y + height // 2 + 1, *size))
            for index, icon in enumerate(self._icons_)
            for quad in icon
            for x, y, *size in [quad.rect]
        ]


def _characters(near: Node) -> dict[int, Node]:
    bodies = near.get_tree().get_nodes_in_group("player")
    return {number_of(body): body for body in reversed(bodies) if not body._queued_}


def _inventory(character: Node | None) -> Inventory | None:
    return None if character is None else next(iter(children_of(character, Inventory)), None)


def _picture_of(item: CarriedItem) -> Sequence[Quad]:
    pictures = (node for node in children_of(item, Node2D) if node._is_picture_)
    return next(pictures, item)._quads_()


def _centred(icon: Texture2D | None) -> Sequence[Quad]:
    if icon is None:
        return (Quad.solid(Rect2(-4, -5, 8, 8), Color.WHITE),)
    size = icon.get_size()
    return (Quad(icon, Rect2(-(size / 2).ceil(), size), Rect2(Vec2.ZERO, size)),)
