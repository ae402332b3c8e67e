"""`Texture2D`, an image."""

from __future__ import annotations

import io
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from framework.core.color import Color, ColorLike
from framework.core.files import read_bytes, write_atomically
from framework.core.vector import Vec2
from framework.scene.loading import Asset

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_SIDE = 16_384
_STRIP = 2**18  # pixels
# In this order, Pillow imports its other plug-ins only when one of them is needed.
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP", "QOI", "DDS", "TGA")


class Texture2D(Asset):
    """An immutable image. It needs no window: the renderer sends it to the GPU when it is seen."""

    def __init__(self, pixels: ArrayLike, path: Path | None = None) -> None:
        """`pixels` has the shape (height, width, 4): red, green, blue and alpha from 0 to 255."""
        given = np.asarray(pixels)
        if given.ndim != 3 or given.shape[2] != 4 or not given.size:
            raise ValueError(f"pixels need the shape (height, width, 4), not {given.shape}")
        check_image_size(given.shape[1], given.shape[0])
        if given.dtype != np.uint8 and not 0 <= given.min() <= given.max() < 256:
            raise ValueError(f"pixels go from 0 to 255, not {given.min()} to {given.max()}")
        self.pixels: NDArray[np.uint8] = np.array(given, np.uint8, order="C")
        self.pixels.flags.writeable = False
        self.height: int = self.pixels.shape[0]
        self.width: int = self.pixels.shape[1]
        self.path = path

    def __repr__(self) -> str:
        return f"<Texture2D {self.path.name if self.path else f'{self.width}x{self.height}'}>"

    @classmethod
    def solid(cls, width: int, height: int, color: ColorLike = Color.WHITE) -> Texture2D:
        pixel = np.frombuffer(Color.coerce(color).to_bytes(), np.uint8)
        return cls(np.broadcast_to(pixel, (height, width, 4)))

    @classmethod
    def from_file(cls, path: Path) -> Texture2D:
        """Raises ValueError with the reason why a file is no usable image."""
        from PIL import Image, UnidentifiedImageError

        contents = read_bytes(path)
        # Our own limit on the sides takes the place of Pillow's lower one on the area.
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            with Image.open(io.BytesIO(contents), formats=_FORMATS) as image:
                check_image_size(*image.size)
                texture = cls(np.zeros((image.height, image.width, 4), np.uint8), path)
                _copy_pixels(image, texture.pixels)
                return texture
        except UnidentifiedImageError:
            cause = f"it is not an image in one of {', '.join(_FORMATS)}"
            raise ValueError(cause if contents else "the file is empty") from None
        except (OSError, SyntaxError, EOFError, IndexError, NotImplementedError) as error:
            raise ValueError(f"the image is damaged or cut off ({error})") from None
        finally:
            Image.MAX_IMAGE_PIXELS = limit

    def get_width(self) -> int:
        return self.width

    def get_height(self) -> int:
        return self.height

    def get_size(self) -> Vec2:
        return Vec2.coerce((self.width, self.height))

    def get_pixel(self, x: int, y: int) -> Color:
        return Color(*(self.pixels[y, x] / 255).tolist())

    def save_png(self, path: str | Path) -> None:
        from PIL import Image

        contents = io.BytesIO()
        Image.fromarray(self.pixels).save(contents, "PNG")
        write_atomically(Path(path), contents.getvalue())


def check_image_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise ValueError(
            f"the image is {width:,} x {height:,} pixels; the limit is {MAX_SIDE:,} a side"
        )


def _copy_pixels(image: Image, pixels: NDArray[np.uint8]) -> None:
    """In strips, since Pillow makes three copies of whatever it converts."""
    pixels.flags.writeable = True
    rows = _STRIP // image.width
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if strip.mode.startswith("I"):  # Pillow would clip 16-bit grey to white, not scale it
            strip = strip.point(lambda value: value / 257)
        pixels[top : top + rows] = np.asarray(strip.convert("RGBA"))
    pixels.flags.writeable = False


WHITE = Texture2D.solid(1, 1)
