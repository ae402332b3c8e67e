from random import Random

from framework import TileMapLayer

_SIDES = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
_NEAR = range(-2, 3)


class Masonry(TileMapLayer):
    """Lets `rows` say just "#", and gives each such cell a tile that suits its neighbours."""

    # The tiles to pick from, by the sides that are open to the air: "n", "ne", "esw" and so on.
    # "inner" is for a cell with no entry, and "deep" for one that is nowhere near the air.
    faces: dict[str, str]

    def ready(self) -> None:
        stones = [cell for cell in self.get_used_cells() if self.get_cell(cell) == "#"]
        solid, bounds = set(stones), self.get_used_rect()

        def is_open(x: int, y: int) -> bool:
            return (x, y) not in solid and (y < bounds.y or bounds.has_point((x, y)))

        chance = Random(0)  # not the tree's, so that the walls look the same under any seed
        for x, y in stones:
            face = "".join(side for side, (dx, dy) in _SIDES.items() if is_open(x + dx, y + dy))
            if not any(is_open(x + dx, y + dy) for dx in _NEAR for dy in _NEAR):
                face = "deep"
            self.set_cell((x, y), chance.choice(self.faces.get(face, self.faces["inner"])))
