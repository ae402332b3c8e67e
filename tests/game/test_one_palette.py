"""The game is painted in one palette. Only lights and tints have other colours."""

import json

from PIL import Image, ImageColor

from art_source.pixels import PALETTE
from tests.conftest import REPO
from tests.game.test_one_scale import members

COLORS = {color[:3] for color in PALETTE.values()}
WHITE = (255, 255, 255)  # to be tinted


def test_every_picture_keeps_to_it():
    for file in REPO.glob("scenes/**/*.png"):
        with Image.open(file) as picture:
            used = picture.convert("RGBA").getcolors(1 << 16)
        assert {color[:3] for _, color in used if color[3]} <= COLORS, file


def test_so_do_boxes_and_letters():
    for file in REPO.glob("scenes/**/*.json"):
        for key, value in members(json.loads(file.read_text("utf-8"))):
            if key in ("bg_color", "border_color", "font_color"):
                assert ImageColor.getrgb(value)[:3] in COLORS | {WHITE}, (file, value)
