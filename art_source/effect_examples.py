"""The pictures that the examples of sprites and effects use."""

from random import Random

from art_source import backdrop, props, starter_keeper
from art_source.pixels import Picture, save_all


def puff() -> Picture:
    """A ball that shrinks, in white so that particles can tint it."""
    frames = []
    for size in (8, 7, 5, 3):
        frames.append(frame := Picture(8, 8))
        frame.oval((8 - size) // 2, (8 - size) // 2, size, size, "8")
    return Picture.sheet(frames)


def _wall_bricks(chance: Random) -> Picture:
    tile = Picture(16, 16)
    tile.box(0, 0, 16, 16, "2")
    for row in range(4):
        x, roll = row % 2 * 4 + chance.choice((0, 8)), chance.random()
        if roll < 0.25 and x < 12:
            tile.box(x, row * 4, 7, 3, "A")
        if roll < 0.7:
            tile.box(x - 3, row * 4 + 3, chance.randrange(6, 12), 1, "1")
            tile.box(x - 1, row * 4, 1, 3, "1")
    return tile


def bricks() -> Picture:
    chance = Random(9)
    return Picture.sheet([_wall_bricks(chance) for _ in range(6)])


def main() -> None:
    wanted = {
        "sprites": (backdrop.sky, backdrop.far_ruins, backdrop.near_ruins, starter_keeper.keeper),
        "particles": (puff,),
        "lights": (bricks, props.torch),
        "shaders": (backdrop.sky, backdrop.near_ruins, starter_keeper.keeper),
    }
    for example, drawings in wanted.items():
        save_all(f"examples/{example}", {draw.__name__: draw() for draw in drawings})
