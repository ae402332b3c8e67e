"""The Snailery's snails, nettles, crystal and cabbages."""

import math
from random import Random

from art_source.pixels import Picture, save_all
from art_source.rubble import bursting


def _shell(width: int, height: int, shades: str) -> Picture:
    """A spiral that is lit from above, with struts for a plank."""
    shell = Picture(width, height)
    for y in range(height):
        for x in range(width):
            dx, dy = (x + 0.5) / width * 2 - 1, (y + 0.5) / height * 2 - 1
            if abs(dx) ** 2.3 + abs(dy) ** 2.3 <= 1:
                turn = math.atan2(dy - 0.1, dx + 0.1) / math.tau
                whorl = (math.hypot(dx + 0.1, dy - 0.1) ** 0.85 * 2.3 - turn) % 1
                light = 2.7 - dy * 0.9 - dx * 0.3 + math.sin(whorl * math.pi) - 0.7
                light -= 0.7 * (turn * 14 % 1 < 0.25)
                shell.dot(x, y, shades[0 if whorl < 0.17 else min(4, max(1, round(light)))])
    for x in (3, width - 5):
        shell.box(x, 2, 2, height // 5, "b")
    return shell


def _snail(shell: Picture, out: float, step: int = 0, has_crown: bool = False) -> Picture:
    """`out` runs from 0, hidden, to 1. The plank stays level, for whoever stands on it."""
    width, height = shell.image.size
    frame, left = Picture(width + 40, height + 10), 20
    foot, wave = height + 9, (0, 1, 2, 1)[step]
    head, thick = left + width - 10 + round(out * (11 + wave / 2)), height // 3 + 1
    tail = left + 4 - round(out * (13 - wave))
    frame.polygon([(tail, foot), (left + 8, foot - 7), (head, foot - 7), (head + 4, foot)], "w")
    if out > 0.2:
        top = foot - thick - 5
        for lean, reach in ((-1, 2), (2, thick - 3)):
            x, y = head + reach + lean, top - round(out * 5) + (wave == 2) * (lean > 0)
            frame.line(head + reach, top + 2, x, y, "x")
            frame.box(x - 1, y - 2, 3, 3, "8")
            frame.box(x + 1, y - 1, 1, 2, "1")
        frame.oval(head, top, thick, thick + 2, "x")
        frame.polygon([(head, top + 5), (head + thick - 2, top + 6), (head + thick - 1, foot),
                       (head - 8, foot)], "x")  # fmt: skip
        frame.box(head + 2, top + 1, 3, 1, "z")
        frame.box(head + thick - 4, top + 6, 3, 1, "v")
        frame.dot(head + thick - 5, top + 5, "v")
        if has_crown:
            frame.paste(Picture.of("l.l.l yylyy oyyyo"), head + 3, top - 2)
    for x in range(tail + 1, head + 4):
        frame.dot(x, foot, "z" if (x + step) % 4 < 2 else "x")
    frame.paste(shell, left, 6)
    frame.block(left - 6, 6, width + 12, 3, "bce")
    return frame.outlined()


def _poses(shell: Picture, has_crown: bool = False) -> Picture:
    """Four frames of crawling, then half out, peeping and hidden."""
    poses = [(1.0, step) for step in range(4)] + [(0.65, 0), (0.4, 0), (0.0, 0)]
    return Picture.sheet([_snail(shell, out, step, has_crown) for out, step in poses])


def snail() -> Picture:
    return _poses(_shell(28, 20, "ABCDE"))


def duchess() -> Picture:
    return _poses(_shell(44, 30, "bcdyl"), has_crown=True)


def nettles() -> Picture:
    """Three tiles."""
    tiles = []
    for seed in range(3):
        tile, chance = Picture(16, 16), Random(seed)
        for x in (2, 6, 10, 13):
            top, lean = chance.randrange(4, 9), chance.choice((-1, 0, 1))
            tile.polygon([(x - 2, 15), (x + lean, top), (x + 2, 15)], "q")
            tile.line(x - 1, 15, x + lean, top, "r")
            tile.line(x + lean, top + 2, x + lean, top, "E")
            tile.dot(x + lean, top - 1, "8")
            tile.dot(x + chance.choice((-2, 2)), top + 4, "E")
        tiles.append(tile)
    return Picture.sheet(tiles)


def crystal() -> Picture:
    """A column, 16 x 80."""
    column, chance = Picture(32, 80), Random(5)
    for rank, y in enumerate(range(4, 100, 7)):
        lean, half = (-1) ** rank * chance.randint(5, 13), chance.randint(4, 6)
        tip, root = (16 + lean, y - 22), (16 - lean // 3, y + 4)
        shard = Picture(32, 80)
        for way, face, edge in ((half, "J", "I"), (-half, "K", "L")):
            shoulder = tip[0] - lean // 4 + way, tip[1] + 7
            shard.polygon([tip, shoulder, (root[0] + way, root[1]), root], face)
            shard.line(*tip, *shoulder, edge)
        shard.line(*tip, *root, "M")
        column.paste(shard.outlined("I"))
    return bursting(column.outlined())


def cabbages() -> Picture:
    bed = Picture(30, 16)
    for x in (2, 10, 19):
        for inset, color in ((0, "f"), (1, "g"), (2, "h")):
            bed.oval(x + inset, 2 + inset // 2 + x % 3, 10 - 2 * inset, 10 - inset, color)
        bed.line(x + 4, 4 + x % 3, x + 5, 8 + x % 3, "i")
    bed.block(1, 11, 28, 5, "abp")
    return bed.outlined()


def main() -> None:
    drawings = snail, duchess, nettles, crystal, cabbages
    save_all("scenes/cistern/snailery", {draw.__name__: draw() for draw in drawings})
