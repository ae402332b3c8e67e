"""Finding the boxes that meet, against trying every pair."""

import numpy as np
import pytest

from framework.kit.combat.pairs import meeting


def boxes(chance, count, area, beams):
    low = chance.integers(0, area[0], count) + 1j * chance.integers(0, area[1], count)
    size = chance.integers(0, 12, count) + 1j * chance.integers(0, 12, count)
    size[:beams] += complex(*area)
    return low, low + size


@pytest.mark.parametrize("area", [(3000, 100), (100, 3000)])
@pytest.mark.parametrize(("count", "beams"), [(5, 0), (150, 0), (150, 3), (150, 150)])
def test_it_finds_each_pair_that_touches_once(area, count, beams):
    chance = np.random.default_rng(count + beams)
    ones, others = boxes(chance, count, area, beams), boxes(chance, 120, area, 1)
    expected = [
        (i, j)
        for i, (a, b) in enumerate(zip(*ones, strict=True))
        for j, (c, d) in enumerate(zip(*others, strict=True))
        if a.real <= d.real and c.real <= b.real and a.imag <= d.imag and c.imag <= b.imag
    ]
    assert sorted(zip(*meeting(*ones, *others), strict=True)) == expected
