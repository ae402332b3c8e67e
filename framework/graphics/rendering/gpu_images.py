"""`GpuImages`: the textures that a renderer has sent to the GPU."""

from __future__ import annotations

from weakref import ref

from framework.graphics.rendering.atlas import PAGE_SIDE, Atlas, Page
from framework.graphics.texture import Texture2D
from framework.platform import surface
from framework.platform.gpu import GpuTexture


class GpuImages:
    """An atlas's pages, each only as big as it has to be, and images that go by themselves."""

    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self._sent: dict[int, tuple[Page, GpuTexture]] = {}
        self._alone: dict[tuple[ref[Texture2D], bool], GpuTexture] = {}

    def page(self, index: int) -> GpuTexture:
        """A page, with everything that has been placed on it."""
        page = self.atlas.pages[index]
        sent, texture = self._sent.get(index, (None, None))
        if texture is not None and sent is page and not page.unsent:
            return texture
        surface.flush()  # what hooks have drawn may use the texture as it is
        if texture is None or sent is not page or not _holds(texture, page):
            old, texture = texture, GpuTexture(_with_room(page.width), _with_room(page.height))
            if old is not None:
                old.unload()
            self._sent[index] = page, texture
            page.unsent.update(page.textures)
        for image, spot in [(image, page.textures[image]) for image in page.unsent]:
            texture.write(spot.x, spot.y, image.pixels)
        page.unsent.clear()
        return texture

    def alone(self, image: Texture2D, repeats: bool = False) -> GpuTexture:
        """A texture of its own, for what samples it freely."""
        if (texture := self._alone.get(key := (ref(image), repeats))) is None:
            surface.flush()
            for gone in [each for each in self._alone if each[0]() is None]:
                self._alone.pop(gone).unload()
            texture = self._alone[key] = GpuTexture(image.width, image.height)
            texture.write(0, 0, image.pixels)
            if not repeats:
                texture.clamp()
        return texture

    def unload(self) -> None:
        for texture in (*(page for _, page in self._sent.values()), *self._alone.values()):
            texture.unload()


def _holds(texture: GpuTexture, page: Page) -> bool:
    return page.width <= texture.width and page.height <= texture.height


def _with_room(side: int) -> int:
    """The next power of two, so that a page that is filling up is seldom made again."""
    return 1 << (side - 1).bit_length() if side < PAGE_SIDE else side
