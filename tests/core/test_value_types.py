import copy
from math import pi, sqrt

import pytest

from framework import Color, Rect2, Transform2D, Vec2, move_toward

V = Vec2(3, 4)
CURVE = ((0, 8), (8, 8), (8, 0))


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ((1, 1) + V - [2, 0], (2, 5)),
        ((1, 1) - V, (-2, -3)),
        (2 * V * (1, 0.5), (6, 4)),
        (-V / 2 / (1, 2), (-1.5, -1)),
        ((6, 2) / V, (2, 0.5)),
        (abs(-V), V),
        (V.bounce(Vec2.UP), (3, -4)),
        (V.reflect(Vec2.UP), (-3, 4)),
        (V.slide(Vec2.UP), (3, 0)),
        (V.project((2, 0)), (3, 0)),
        (V.orthogonal(), (4, -3)),
        (V.rotated(pi / 2), (-4, 3)),
        (Vec2.from_angle(pi / 2), Vec2.DOWN),
        (V.normalized(), (0.6, 0.8)),
        (Vec2.ZERO.normalized(), (0, 0)),
        (V.direction_to((3, 0)), Vec2.UP),
        (V.limit_length(2.5), (1.5, 2)),
        (V.limit_length(9), V),
        (V.lerp((5, 0), 1.5), (6, -2)),
        (V.move_toward((0, 0), 2.5), (1.5, 2)),
        (V.move_toward((0, 0), 9), (0, 0)),
        (Vec2(2, 0).slerp((0, 4), 0.5), (3 / sqrt(2), 3 / sqrt(2))),
        (Vec2(2.5, -2.5).round(), (3, -3)),
        (Vec2(2.5, -2.5).floor(), (2, -3)),
        (Vec2(2.5, -2.5).ceil(), (3, -2)),
        (Vec2(0, -7).sign(), (0, -1)),
        (V.snapped((2, 0)), (4, 4)),
        (V.snappedf(5), (5, 5)),
        ((-V).posmod(5), (2, 1)),
        (V.clamp((4, 0), (9, 2)), (4, 2)),
        (V.clampf(3.5, 3.75), (3.5, 3.75)),
        (Vec2.ZERO.bezier_interpolate(*CURVE, 0.5), (4, 6)),
        (Vec2.ZERO.bezier_derivative(*CURVE, 0.5), (12, 0)),
        (Vec2.ZERO.cubic_interpolate((8, 0), (0, 8), (8, 8), 0.5), (4, -1)),
        (Vec2.ZERO.cubic_interpolate_in_time((8, 0), (0, 8), (8, 8), 0.5, 1, -1, 2), (4, -1)),
        (Vec2.ZERO.cubic_interpolate_in_time((2, 0), (-5, 0), (3, 0), 0.25, 2, -5, 3), (0.5, 0)),
    ],
)
def test_vectors(result, expected):
    assert type(result) is Vec2
    assert tuple(result) == pytest.approx(tuple(expected))


def test_measures_of_vectors():
    assert (V.length(), V.length_squared(), V.aspect(), V.dot((1, 2)), V.cross((1, 2))) == (
        5,
        25,
        0.75,
        11,
        2,
    )
    assert (V.distance_to((0, 8)), V.distance_squared_to((0, 8))) == (5, 25)
    assert Vec2.DOWN.angle() == Vec2.RIGHT.angle_to(Vec2.DOWN) == V.angle_to_point((3, 9)) == pi / 2
    assert (Vec2.ONE.max_axis_index(), Vec2.ONE.min_axis_index()) == (Vec2.AXIS_X, Vec2.AXIS_Y)
    assert V
    assert V.is_equal_approx((3, 4.000001))
    assert Vec2(1e-6, 0).is_zero_approx()
    assert not (Vec2())
    assert not (V.is_normalized())
    assert not (Vec2.INF.is_finite())
    assert [move_toward(1, to, 2) for to in (9, 2, -9)] == [3, 2, -1]


def test_values_cannot_be_changed_and_say_what_to_do():
    with pytest.raises(AttributeError, match=r"node\.x or node\.y.*body\.vx"):
        V.x = 1
    with pytest.raises(AttributeError, match="with_alpha"):
        Color.RED.a = 0.5
    for value in (V, Color(0.1, 0.2, 0.3, 0.4), Rect2(1, 2, 3, 4)):
        assert {value: True}[copy.deepcopy(value)]


def test_rectangles():
    rect, beside = Rect2((1, 2), V), Rect2(4, 2, 1, 1)
    assert (rect, rect.end, rect.get_center(), rect.get_area()) == (
        (1, 2, 3, 4),
        (4, 6),
        (2.5, 4),
        12,
    )
    assert (rect.has_point((1, 2)), rect.has_point((4, 3))) == (True, False)
    assert (rect.intersects(beside), rect.intersects(beside, include_borders=True)) == (False, True)
    assert rect.intersects(Rect2(2, 3, 0, 0))
    assert (rect.intersection(beside), rect.intersection(beside.grow(1))) == (Rect2(), (3, 2, 1, 2))
    assert rect.merge(beside) == rect.expand((5, 3)) == rect.grow_individual(0, 0, 1, 0)
    assert (rect.encloses(rect), rect.encloses(beside)) == (True, False)
    assert Rect2(4, 6, -3, -4).abs() == rect


def test_colours():
    assert Color("#ff000080").to_bytes() == bytes([255, 0, 0, 128])
    assert Color("Dark Orange").to_html() == Color("dark_orange").to_html() == "#ff8c00"
    for name in ("white", "green", "gray", "orange", "cyan", "transparent"):
        assert Color(name) == getattr(Color, name.upper())
    assert Color("red", 0.5) == Color(Color.RED, 0.5) == Color.RED.with_alpha(0.5) == (1, 0, 0, 0.5)
    assert (Color.RED.darkened(0.5), Color.RED.lightened(0.5)) == ((0.5, 0, 0, 1), (1, 0.5, 0.5, 1))
    assert Color.from_hsv(0.5, 1, 1) == Color.RED.inverted() == Color.WHITE * Color.CYAN
    assert Color.RED.lerp("blue", 0.5) == 0.5 * (Color.RED + Color.BLUE)
    assert (Color.RED - Color.BLUE).to_html() == "#ff000000"
    with pytest.raises(ValueError, match='did you mean "orange"'):
        Color("ornage")
    with pytest.raises(ValueError, match="#rrggbb"):
        Color("#ff00")


@pytest.mark.parametrize("scale", [(2, 3), (2, -3), (-2, 3), (-2, -3)])
@pytest.mark.parametrize("skew", [0, 0.4, -1.2])
def test_a_transform_comes_apart_into_what_makes_it_again(scale, skew):
    whole = Transform2D.compose(5, 6, 0.7, scale, skew)
    parts = whole.get_rotation(), whole.get_scale(), whole.get_skew()
    assert Transform2D.compose(*whole.origin, *parts).is_equal_approx(whole)
    assert (parts[1].x, parts[2]) == pytest.approx((2, skew))
    assert (whole * whole.affine_inverse()).is_equal_approx(Transform2D())


def test_transforms_apply_in_order():
    built = Transform2D().scaled((2, 1)).rotated(pi / 2).translated((10, 0))
    assert built.is_equal_approx(Transform2D.compose(10, 0, pi / 2, (2, 1)))
    assert (built * V).is_equal_approx((6, 6))
    assert built.xform_rect(Rect2(0, 0, 3, 4)) == pytest.approx((6, 0, 4, 6))
    with pytest.raises(ValueError, match="scale of zero"):
        built.scaled((0, 1)).affine_inverse()
