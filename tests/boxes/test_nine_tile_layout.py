import itertools
import random

import numpy as np
import pytest

from framework import NineTile, NineTileStyle, Rect2, Texture2D
from framework.graphics.nine_slice import nine_slice
from framework.kit.terrain.nine_tile_style import KEYS
from tests.boxes.boxes_support import picture_of, plain_style, swatch


def test_edges_and_centre_repeat_and_the_last_is_cut():
    picture = picture_of(plain_style(), (35, 27))
    assert picture[0, :, 0].tolist() == [1] * 8 + [2] * 19 + [3] * 8
    assert picture[:, 12, 0].tolist() == [2] * 8 + [5] * 11 + [8] * 8
    assert picture[12, :, 1].tolist() == [*range(8)] * 3 + [0, 1, 2, *range(8)]
    assert picture[:, 12, 2].tolist() == [*range(8)] * 2 + [0, 1, 2, *range(8)]


def test_a_box_smaller_than_its_corners_keeps_their_outer_parts():
    picture = picture_of(plain_style(), (5, 4))
    assert picture[..., 0].tolist() == [[1, 1, 1, 3, 3]] * 2 + [[7, 7, 7, 9, 9]] * 2
    assert picture[0, :, 1].tolist() == [0, 1, 2, 6, 7]
    assert picture[:, 0, 2].tolist() == [0, 1, 6, 7]


@pytest.mark.parametrize("seed", range(150))
def test_unequal_padded_pieces_fill_any_box_exactly(seed):
    chance = random.Random(seed)
    sizes = {
        key: [(chance.randint(1, 14), chance.randint(1, 14)) for _ in range(chance.randint(1, 3))]
        for key in KEYS
    }

    def style(most):
        return NineTileStyle(
            pieces={
                key: [swatch(n, *size, chance.choices(range(most), k=4)) for size in sizes[key]]
                for n, key in enumerate(KEYS, 1)
            }
        )

    tight, padded = style(1), style(6)
    for _ in range(6):
        size = [chance.choice((chance.randint(1, 28), chance.uniform(1, 70))) for _ in "xy"]
        picture = picture_of(tight, size)
        assert picture[..., 3].all(), size
        assert np.array_equal(picture, picture_of(padded, size))


@pytest.mark.parametrize("size", list(itertools.product((1, 7, 13, 90), (2, 9, 75))))
def test_a_sheet_is_cut_as_a_panel_is_whatever_its_padding(size):
    sheet, padded = swatch(1, 16, 12), swatch(1, 16, 12, (2, 1, 0, 3))
    picture = picture_of(NineTileStyle(sheet=sheet, margins=[3, 4, 5, 2]), size)
    assert np.array_equal(
        picture, picture_of(NineTileStyle(sheet=padded, margins=[5, 5, 5, 5]), size)
    )
    quads = nine_slice(sheet, Rect2(0, 0, 16, 12), (3, 4, 5, 2), size)
    assert sum(quad.rect[2] * quad.rect[3] for quad in quads) == size[0] * size[1]
    for _, (x, y, *_), (u, v, *_), _ in quads:
        assert picture[int(y), int(x), 1:3].tolist() == [u, v]


def test_a_panel_may_stretch_and_leave_out_its_centre():
    quads = nine_slice(
        swatch(1), Rect2(0, 0, 8, 8), [2] * 4, (50, 30), tile=False, draw_center=False
    )
    assert len(quads) == 8
    assert quads[1][1:3] == ((2, 0, 46, 2), (2, 0, 4, 2))


def test_variants_follow_the_seed_and_stay_when_resized():
    style = plain_style(top=[swatch(20), swatch(21, 5)], center=[swatch(30), swatch(31)])
    small, large = picture_of(style, (120, 60)), picture_of(style, (203, 97))
    assert np.array_equal(small[:52, :112], large[:52, :112])
    assert {20, 21, 30, 31} <= set(small[..., 0].flat)
    assert not np.array_equal(small, picture_of(style, (120, 60), seed=1))


def test_weights_make_a_variant_rare():
    style = plain_style(center=[{"texture": swatch(30), "weight": 9}, swatch(31)])
    assert (picture_of(style, (400, 400))[8:-8, 8:-8, 0] == 31).mean() == pytest.approx(
        0.1, abs=0.03
    )


@pytest.mark.parametrize(
    ("side", "box"),
    [
        *(("top", (0, -3, 30, 3)), ("bottom", (0, 20, 30, 3))),
        *(("left", (-4, 0, 4, 20)), ("right", (30, 0, 4, 20))),
        *(("top_left", (0, -3, 4, 3)), ("top_right", (26, -3, 4, 3))),
        *(("bottom_left", (0, 20, 4, 3)), ("bottom_right", (26, 20, 4, 3))),
    ],
)
def test_an_extra_touches_its_side_from_outside(side, box):
    style = plain_style({"trim": {"side": side, "pieces": [swatch(50, 4, 3, (1, 2, 3, 4))]}})
    ys, xs = (picture_of(style, (30, 20), 10)[..., 0] == 50).nonzero()
    assert (xs.min() - 10, ys.min() - 10, np.ptp(xs) + 1, np.ptp(ys) + 1) == box
    assert 50 not in picture_of(style, (30, 20), 10, extras={"trim": False})[..., 0]


def above(width, **extra):
    style = plain_style({"trim": {"pieces": [swatch(50, 4, 3)]} | extra})
    return picture_of(style, (width, 16), 10)[9, 10:-10, 0].tolist()


def test_a_railing_runs_between_its_posts():
    posts = {"start": [swatch(51, 2, 5)], "end": [swatch(52, 3, 5)], "inset": 1}
    assert above(16, **posts) == [0, 51, 51, *[50] * 9, 52, 52, 52, 0]
    assert above(6, **posts) == [0] * 6


def test_spaced_extras_are_never_cut_and_chance_thins_them():
    assert above(15, spacing=2) == [50] * 4 + [0] * 2 + [50] * 4 + [0] * 5
    assert above(4000, chance=0.25).count(50) == pytest.approx(1000, abs=150)
    assert above(100, chance=0.5) == above(200, chance=0.5)[:100]


@pytest.mark.parametrize(("behind", "seen"), [(True, 2), (False, 50)])
def test_an_extra_is_in_front_or_behind(behind, seen):
    style = plain_style({"trim": {"pieces": [swatch(50)], "offset": (0, 2), "behind": behind}})
    assert picture_of(style, (32, 32), 10)[10, 22, 0] == seen


def test_a_centre_of_one_pixel_takes_few_quads():
    style = NineTileStyle(sheet=Texture2D.solid(3, 3), margins=[1] * 4)
    assert len(NineTile(style=style, size=(1024, 1024))._quads_()) < 400


def test_platforms_that_look_alike_share_their_quads():
    one, other = NineTile(), NineTile(position=(90, 0))
    assert one._quads_() is other._quads_()


@pytest.mark.parametrize("name", ["stone", "timber"])
@pytest.mark.parametrize("size", [(1, 1), (5, 40), (16, 16), (37.5, 21.25), (201, 99)])
def test_built_in_styles_fill_their_box(name, size):
    style = NineTileStyle.coerce(f"raytree:styles.json#{name}")
    picture = picture_of(style, size, extras=dict.fromkeys(style.extras, False))
    assert (picture[..., 3] == 0).sum() <= 8  # rounded corners
