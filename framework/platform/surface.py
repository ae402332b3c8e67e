"""Choosing where drawing goes, and drawing through raylib's own batch, as `pyray` does."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from framework.core.rect import Rect2
from framework.core.transform import Transform2D
from framework.platform.binding import ffi, gl_function, rl
from framework.platform.gpu import GpuTexture, Target

_ZERO, _ONE, _SRC_ALPHA, _REST, _DST_ALPHA, _DST_COLOR = 0, 1, 0x0302, 0x0303, 0x0304, 0x0306
_ADD, _SUBTRACT = 0x8006, 0x800B
# Factors for the source's and the picture's colour and then alpha, and how colours are joined.
# The usual blending would lower the picture's own alpha under anything translucent.
_BLENDS = {
    "mix": (_SRC_ALPHA, _REST, _ONE, _REST, _ADD),
    "premult_alpha": (_ONE, _REST, _ONE, _REST, _ADD),
    "add": (_SRC_ALPHA, _ONE, _ONE, _REST, _ADD),
    "sub": (_SRC_ALPHA, _ONE, _ZERO, _ONE, _SUBTRACT),
    "mul": (_DST_COLOR, _ZERO, _ZERO, _ONE, _ADD),
    "opaque": (_ONE, _ZERO, _ONE, _ZERO, _ADD),
    "set_mask": (_ZERO, _ONE, _ONE, _ZERO, _ADD),
    "add_in_mask": (_DST_ALPHA, _ONE, _ZERO, _ONE, _ADD),
}
_COLOR_BUFFER = 0x4000
_WHITE = b"\xff" * 4

_matrix = ffi.new("float[16]", [0.0] * 10 + [1.0] + [0.0] * 4 + [1.0])


def draw_into(target: Target | None, size: tuple[int, int]) -> None:
    """Send drawing to a target or to the window, measured in its pixels."""
    # Through raylib's own modes, since its scissor is measured in what they last chose.
    if target is None:
        rl.EndTextureMode()
    else:
        rl.BeginTextureMode(target.for_raylib[0])
    rl.rlViewport(0, 0, *size)
    rl.rlMatrixMode(rl.RL_PROJECTION)
    rl.rlLoadIdentity()
    rl.rlOrtho(0, size[0], size[1], 0, -1, 1)
    rl.rlMatrixMode(rl.RL_MODELVIEW)
    rl.rlLoadIdentity()
    rl.rlDisableBackfaceCulling()
    blend("mix")


def blend(mode: str) -> None:
    rl.rlSetBlendFactorsSeparate(*_BLENDS[mode], _ADD)
    rl.rlSetBlendMode(rl.BLEND_CUSTOM_SEPARATE)


def cut_to(box: Rect2 | None, height: int) -> None:
    """Draw only within these whole pixels of a picture of that height, or anywhere."""
    if box is None:
        rl.rlDisableScissorTest()
    else:
        rl.rlEnableScissorTest()
        rl.rlScissor(int(box.x), height - int(box.end.y), int(box.width), int(box.height))


def clear(color: bytes) -> None:
    rl.rlClearColor(*color)
    gl_function("glClear", "unsigned")(_COLOR_BUFFER)  # rlgl would clear the unused depth too


def flush() -> None:
    rl.rlDrawRenderBatchActive()


def show(target: Target, place: Rect2) -> None:
    """Copy a target's colours to a place, whatever its alpha."""
    width, height = target.size
    rl.rlDisableColorBlend()
    picture(target.texture, place.corners(), Rect2(0, height, width, -height).corners(), _WHITE)
    flush()
    rl.rlEnableColorBlend()


def push_transform(transform: Transform2D) -> None:
    _matrix[0], _matrix[1], _matrix[4], _matrix[5], _matrix[12], _matrix[13] = transform
    rl.rlPushMatrix()
    rl.rlMultMatrixf(_matrix)


def pop_transform() -> None:
    rl.rlPopMatrix()


def triangles(points: Iterable[Sequence[float]], colors: Iterable[bytes]) -> None:
    """Draw a triangle for every three points."""
    rl.rlBegin(rl.RL_TRIANGLES)
    rl.rlTexCoord2f(0, 0)  # or a shader would get the UV of whichever picture was drawn last
    last = None
    for (x, y), color in zip(points, colors, strict=False):
        if color is not last:
            rl.rlColor4ub(*(last := color))
        rl.rlVertex2f(x, y)
    rl.rlEnd()


def picture(
    texture: GpuTexture,
    corners: Iterable[Sequence[float]],
    texels: Iterable[Sequence[float]],
    color: bytes,
) -> None:
    """Draw a four-cornered part of a texture."""
    rl.rlSetTexture(texture.id)
    rl.rlBegin(rl.RL_QUADS)
    rl.rlColor4ub(*color)
    for (x, y), (u, v) in zip(corners, texels, strict=True):
        rl.rlTexCoord2f(u / texture.width, v / texture.height)
        rl.rlVertex2f(x, y)
    rl.rlEnd()
    rl.rlSetTexture(0)
