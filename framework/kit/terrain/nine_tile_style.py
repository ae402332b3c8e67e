"""`NineTileStyle`: the pieces and extras that a `NineTile` is built from."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from framework.core.bounds import NotNegative, Share
from framework.core.errors import suggest
from framework.core.rect import Rect2
from framework.core.resource import Resource
from framework.core.vector import Vec2
from framework.graphics.nine_slice import nine_regions
from framework.graphics.texture import Texture2D
from framework.kit.terrain.pieces import Piece, Stamp, stamps_of, visible_part

KEYS = (
    *("top_left", "top", "top_right"),
    *("left", "center", "right"),
    *("bottom_left", "bottom", "bottom_right"),
)

Side = Literal[
    "top", "bottom", "left", "right", "top_left", "top_right", "bottom_left", "bottom_right"
]


class NineTileExtra(Resource):
    """Decoration outside a nine-tile's box: along a side, or above or below a corner."""

    side: Side = "top"  # the side or corner that it lies at
    pieces: list[Piece] = []  # the variants of what repeats
    start: list[Piece] = []  # what goes at the left or upper end of a side
    end: list[Piece] = []  # and at the other end
    spacing: NotNegative = 0.0  # pixels between repeats
    chance: Share = 1.0  # that each repeat is there
    inset: float = 0.0  # pixels in from the ends of the side
    offset: Vec2 = Vec2.ZERO  # shifts all of it
    behind: bool = False  # whether the platform covers it
    z_index: int = 0  # added to the platform's; 1 puts it in front of players
    enabled: bool = True  # unless a platform's `extras` says otherwise

    def problems(self) -> Iterator[str]:
        if not (self.pieces or self.start or self.end):
            yield 'an extra needs "pieces", "start" or "end"'
        for name in ("start", "end", "spacing") if "_" in self.side else ():
            if getattr(self, name):
                yield f'{name} is for an extra along a side, and "{self.side}" is a corner'


class NineTileStyle(Resource):
    """How a `NineTile` looks: either `sheet` and `margins`, or `pieces`; and any `extras`."""

    sheet: Texture2D | None = None  # one image of a whole box
    margins: list[NotNegative] = []  # where to cut the sheet: left, top, right, bottom
    # Images or scenes under top_left, top, top_right, left, center, right, bottom_left, ...
    pieces: dict[str, list[Piece]] = {}
    extras: dict[str, NineTileExtra] = {}  # by the names that platforms switch them with

    def problems(self) -> Iterator[str]:
        if (self.sheet is None) == (not self.pieces):
            yield 'a style has either "sheet" and "margins", or "pieces"'
        elif self.sheet is not None:
            yield from self._sheet_problems_(self.sheet)
        elif self.margins:
            yield 'margins cut a "sheet"; "pieces" need none'
        for key, variants in self.pieces.items():
            if key not in KEYS:
                yield f'pieces["{key}"] is not one of the nine{suggest(key, KEYS)}'
            elif not variants:
                yield f'pieces["{key}"] is an empty list; give it a piece, or leave it out'

    def _sheet_problems_(self, sheet: Texture2D) -> Iterator[str]:
        if len(self.margins) != 4 or any(margin % 1 for margin in self.margins):
            yield "margins needs four whole numbers: [left, top, right, bottom]"
        elif "center" not in self._stamps_:
            size = f"{sheet.width} x {sheet.height}"
            yield f"margins leave nothing to repeat in what is visible of a sheet of {size}"

    @cached_property
    def _stamps_(self) -> dict[str, tuple[Stamp, ...]]:
        """The measured variants under each key that has any."""
        if self.sheet is None:
            found = {key: stamps_of(pieces) for key, pieces in self.pieces.items() if pieces}
        else:
            found = dict(self._cut_sheet_(self.sheet))
        for key, stamps in found.items():
            if len(stamps) == 1 and "_" not in key:
                across, down = key not in ("left", "right"), key not in ("top", "bottom")
                found[key] = (stamps[0].joined(across, down),)
        return found

    @cached_property
    def _needs_nodes_(self) -> bool:
        """Whether any piece is more than a part of the platform's own picture."""
        extras = self.extras.values()
        theirs = (stamps_of([*each.pieces, *each.start, *each.end]) for each in extras)
        stamps = (stamp for variants in (*self._stamps_.values(), *theirs) for stamp in variants)
        return any(stamp.scene for stamp in stamps) or any(each.z_index for each in extras)

    @cached_property
    def _overhang_(self) -> float:
        """The furthest that any extra may reach out of the box."""
        return max(
            (
                max(stamp.size) + abs(extra.inset) + max(extra.offset.abs())
                for extra in self.extras.values()
                for stamp in stamps_of([*extra.pieces, *extra.start, *extra.end])
            ),
            default=0.0,
        )

    def _cut_sheet_(self, sheet: Texture2D) -> Iterator[tuple[str, tuple[Stamp, ...]]]:
        """Margins count from the image's edges, and padding around the box is left out."""
        whole = Rect2(0, 0, *sheet.get_size())
        seen = visible_part(sheet, whole)
        for key, region in zip(KEYS, nine_regions(whole, self.margins), strict=True):
            if (part := region.intersection(seen)).has_area():
                yield key, (Stamp.of_image(sheet, part),)
