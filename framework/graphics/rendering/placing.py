"""What the vertex shader does for quads, for things that are placed in Python instead."""

from itertools import repeat

from framework.core.color import Color
from framework.core.rect import Rect2
from framework.core.transform import Transform2D
from framework.graphics.rendering.styles import SELF_MODULATE
from framework.graphics.rendering.table import Rows, Table, pick, transform_at, transforms_at
from framework.platform import shaders

_new = tuple.__new__

# `// 1` rounds down as `math.floor` does, but lets infinity and NaN pass, to be drawn nowhere.


def between(now: Transform2D, before: Transform2D, back: float) -> Transform2D:
    """A transform `back` of the way from one tick's toward the one before. A flip shows at once."""
    if not back or now == before:
        return now
    mixed = [a + (b - a) * back for a, b in zip(now, before, strict=True)]
    return Transform2D(*(now[:4] if flips(now, before) else mixed[:4]), *mixed[4:])


def flips(now: Transform2D, before: Transform2D) -> bool:
    """Whether an axis has turned so far that blending would squash the picture."""
    return now.x.dot(before.x) <= 0 or now.y.dot(before.y) <= 0


def placed(pose: Transform2D, view: Transform2D) -> Transform2D:
    """From a node's own space to the screen, on whole pixels if it is upright."""
    xx, xy, yx, yy, _, _ = whole = view @ pose
    if xy or yx:
        return whole
    x, y = view.basis_xform(pose[4:])
    half = shaders.HALF
    return _new(Transform2D, (xx, xy, yx, yy, (x + half) // 1 + view.ox, (y + half) // 1 + view.oy))


def on_whole_pixels(view: Transform2D) -> Transform2D:
    """Rounded the other way from things, so that whatever the camera follows never trembles."""
    (xx, xy, yx, yy, x, y), half = view, shaders.HALF
    return _new(Transform2D, (xx, xy, yx, yy, -((half - x) // 1), -((half - y) // 1)))


def seen_through(view: Transform2D, size: tuple[int, int]) -> Rect2:
    """The box around what a screen of that size shows."""
    return view.affine_inverse().xform_rect(Rect2(0.0, 0.0, *size))


def pose_at(table: Table, row: int, back: float) -> Transform2D:
    now = transform_at(table.now, row)
    return between(now, transform_at(table.before, row), back) if back else now


def poses_and_tints(table: Table, rows: Rows, back: float) -> list[tuple[Transform2D, Color]]:
    """For each of the rows. Taking them from the table all together is much quicker."""
    if not len(rows):
        return []
    poses = transforms_at(table.now, rows)
    if back:
        poses = list(map(between, poses, transforms_at(table.before, rows), repeat(back)))
    tints = (pick(table.tint, rows) * pick(table.style[SELF_MODULATE], rows)).T.tolist()
    return [(pose, _new(Color, tint)) for pose, tint in zip(poses, tints, strict=True)]
