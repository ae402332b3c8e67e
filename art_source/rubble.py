"""Frames of a wall that bursts."""

from random import Random

from art_source.pixels import Picture

MARGIN = 20  # pixels on each side, for the pieces to fly through


def bursting(whole: Picture) -> Picture:
    """The picture, and five frames in which its pieces scatter, fall and dwindle."""
    width, height = whole.image.size
    frames = [Picture(width + 2 * MARGIN, height + 2 * MARGIN) for _ in range(6)]
    frames[0].paste(whole, MARGIN, MARGIN)
    chance = Random(width)
    for top in range(0, height, 6):
        for left in range(0, width, 6):
            vx, vy = chance.uniform(-3.6, 3.6), chance.uniform(-4, -1)
            for step, frame in enumerate(frames[1:], 1):
                x, y = left + vx * step, top + vy * step + 0.8 * step**2
                size = 6 - step + chance.randrange(2)
                frame.paste(whole.part(left, top, size, size), MARGIN + round(x), MARGIN + round(y))
    return Picture.sheet(frames)
