from random import Random

from framework import TileMapLayer

_SIDES = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
_DEPTHS = {"inner": range(-1, 2), "buried": range(-2, 3)}


class Masonry(TileMapLayer):
    """Lets `rows` say just "#", and gives each such cell a tile that suits its neighbours."""

    # The tiles to pick from, by the sides that are open to the air: "n", "ne", "esw" and so on.
    # Further in come "inner", "buried" and "deep". "inner" also stands in for any that is missing.
    faces: dict[str, str]

    def ready(self) -> None:
        stones = [cell for cell in self.get_used_cells() if self.get_cell(cell) == "#"]
        self._stones, self._bounds = set(stones), self.get_used_rect()
        chance = Random(0)  # not the tree's, so that the walls look the same under any seed
        for cell in stones:
            choices = self.faces.get(self._face(*cell), self.faces["inner"])
            self.set_cell(cell, chance.choice(choices))

    def _face(self, x: int, y: int) -> str:
        if sides := [side for side, (dx, dy) in _SIDES.items() if self._is_air(x + dx, y + dy)]:
            return "".join(sides)
        for depth, near in _DEPTHS.items():
            if any(self._is_air(x + dx, y + dy) for dx in near for dy in near):
                return depth
        return "deep"

    def _is_air(self, x: int, y: int) -> bool:
        """Stone runs on beyond the layer's sides and bottom, but not its top."""
        if (x, y) in self._stones:
            return False
        return y < self._bounds.y or self._bounds.has_point((x, y))
