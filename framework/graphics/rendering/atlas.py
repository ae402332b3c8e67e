"""Packing textures into shared pages, so that one draw call can show many of them."""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet, WeakValueDictionary, ref

from framework.graphics.texture import Texture2D

PAGE_SIDE = 4096
_SMALL = PAGE_SIDE // 2  # anything bigger gets a page to itself


class Spot(NamedTuple):
    page: int
    x: int
    y: int


class Page:
    """Shelves of textures. One that is gone leaves its spot to the next of its size."""

    def __init__(self) -> None:
        self.textures: WeakKeyDictionary[Texture2D, Spot] = WeakKeyDictionary()
        self.unsent: WeakSet[Texture2D] = WeakSet()  # a page that is out of view is never sent
        self.width = self.height = 0  # of what is in use
        self._is_closed = False  # because it holds a big texture
        self._shelves: dict[int, tuple[int, int]] = {}  # the next free place, by shelf height
        self._vacant: dict[tuple[int, int], list[tuple[int, int]]] = {}  # by size
        self._tenants: dict[Spot, ref[Texture2D]] = {}  # whose callbacks fill `_vacant`

    def add(self, texture: Texture2D, spot: Spot) -> None:
        self.textures[texture] = spot
        self.unsent.add(texture)
        vacant = self._vacant.setdefault((texture.width, texture.height), [])
        self._tenants[spot] = ref(texture, lambda _: vacant.append((spot.x, spot.y)))

    def find_room(self, width: int, height: int) -> tuple[int, int] | None:
        if vacant := self._vacant.get((width, height)):
            return vacant.pop()
        is_big = max(width, height) > _SMALL
        if self._is_closed or (is_big and self.height):
            return None
        if is_big:
            self.width, self.height, self._is_closed = width, height, True
            return 0, 0
        step = 1 << max(height.bit_length() - 2, 2)  # few heights, wasting a third at most
        shelf = -(-height // step) * step
        x, y = self._shelves.get(shelf, (PAGE_SIDE, 0))
        if x + width > PAGE_SIDE:
            if self.height + shelf > PAGE_SIDE:
                return None
            x, y = 0, self.height
            self.height += shelf
        self._shelves[shelf] = x + width, y
        self.width = max(self.width, x + width)
        return x, y


class Atlas:
    """Knows where each texture is. The renderer sends the pages to the GPU."""

    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.textures_at: WeakValueDictionary[Spot, Texture2D] = WeakValueDictionary()
        self._spots: WeakKeyDictionary[Texture2D, Spot] = WeakKeyDictionary()

    def place(self, texture: Texture2D) -> Spot:
        """Where a texture is, for as long as the caller keeps it alive."""
        if (spot := self._spots.get(texture)) is None:
            spot = self._spots[texture] = self._find_room(texture.width, texture.height)
            self.pages[spot.page].add(texture, spot)
            self.textures_at[spot] = texture
        return spot

    def _find_room(self, width: int, height: int) -> Spot:
        for index, page in enumerate(self.pages):
            if not page.textures:  # so it can be laid out afresh
                page = self.pages[index] = Page()
            if place := page.find_room(width, height):
                return Spot(index, *place)
        self.pages.append(Page())
        return self._find_room(width, height)
