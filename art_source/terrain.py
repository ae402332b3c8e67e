"""The autotiling example's sheet, and the manual's picture of the terrain layouts."""

from typing import get_args

from PIL import Image, ImageDraw

from art_source.pixels import REPO, Picture, save_all
from framework.graphics.tiles.terrain import SIDES, Layout, layout_places

_STEPS = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)


def _tile(mask: int) -> Picture:
    """Earth with a rim of grass toward each neighbour that the mask lacks."""
    tile = Picture(16, 16)
    tile.box(0, 0, 16, 16, "b")
    for x, y in ((5, 6), (10, 10), (2, 13), (13, 2)):
        tile.box(x, y, 2, 1, "a")
    for depth, color in ((5, "a"), (4, "g"), (3, "h"), (1, "i")):
        for bit, step in enumerate(_STEPS):
            if not mask >> bit & 1:
                x, y = (16 - depth if way > 0 else 0 for way in step)
                width, height = (depth if way else 16 for way in step)
                tile.box(x, y, width, height, color)
    return tile


def sheet(layout: Layout) -> Picture:
    places = layout_places(layout)
    picture = Picture(*(16 * (max(axis) + 1) for axis in zip(*places.values(), strict=True)))
    for mask, (column, row) in places.items():
        picture.paste(_tile(mask if len(places) > 16 else mask | ~SIDES), column * 16, row * 16)
    return picture


def layouts() -> Image.Image:
    chart = Image.new("RGBA", (960, 440), "#20243a")
    x, y = 12, 24
    for layout in get_args(Layout):
        image = sheet(layout).image
        image = image.resize((image.width * 2, image.height * 2), Image.Resampling.NEAREST)
        x, y = (12, 196) if layout == "godot47" else (x, y)
        ImageDraw.Draw(chart).text((x, y - 20), layout, "white", font_size=15)
        chart.alpha_composite(image, (x, y))
        x += image.width + 28
    return chart


def main() -> None:
    save_all("examples/autotiling", {"grass": sheet("godot47")})
    layouts().save(REPO / "docs/images/terrain-layouts.png", optimize=True)
