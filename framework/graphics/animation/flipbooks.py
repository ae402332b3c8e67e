"""`Flipbooks`: turns the frames of all of a tree's animated sprites at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from framework.core.columns import Columns
from framework.core.service import Service
from framework.core.ties import ties_of
from framework.core.timer import TIME_SLACK
from framework.graphics.rendering.effect_nodes import Effects
from framework.graphics.rendering.table import Rows, rows_of

if TYPE_CHECKING:
    from framework.core.tree import SceneTree
    from framework.graphics.animation.sprite_frames import FrameSheet, SpriteAnimation


class _Pages(Columns):
    """The frames of every animation in use, each animation's in a run."""

    seconds: Any = np.float64
    corner: Any = (np.float32, 2)  # on the sheet
    first: Any = np.intp  # of its animation
    length: Any = np.intp
    loops: Any = np.bool_


class _Sprites(Columns):
    node: Any = np.object_
    page: Any = np.intp
    progress: Any = np.float64  # through that page, from 0 to 1
    speed: Any = np.float64  # 0 unless it is playing and may process
    turned: Any = np.bool_  # since the renderer last asked
    # These two spare a visit to each node that turns, which is slow among tens of thousands.
    has_signals: Any = np.bool_
    row: Any = np.intp  # in the renderer's table, or 0 if not known yet


class Flipbooks(Service):
    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.pages, self.sprites = _Pages(), _Sprites()
        self.pages.seconds[self.pages.allocate()] = 1.0  # where vacant rows rest
        self._firsts: dict[tuple[object, ...], int] = {}
        self._known: dict[tuple[SpriteAnimation, FrameSheet], int] = {}
        self._epoch = tree._process_epoch_
        tree.service(Effects).flipbooks = self

    def first_page(self, animation: SpriteAnimation, sheet: FrameSheet) -> int:
        if (first := self._known.get((animation, sheet))) is not None:
            return first
        # Equal animations share pages, so a game that keeps making new ones does not pile them up.
        corners, seconds = tuple(map(sheet.corner, animation.frames)), tuple(animation.seconds())
        if (first := self._firsts.get(key := (corners, seconds, animation.loop))) is None:
            pages = self.pages
            first = self._firsts[key] = pages.extend(len(corners))
            run = slice(first, pages.count)
            pages.seconds[run], pages.corner[:, run] = seconds, np.transpose(corners)
            pages.first[run], pages.length[run] = first, len(corners)
            pages.loops[run] = animation.loop
        if len(self._known) > 2 * len(self._firsts) + 256:
            self._known.clear()
        self._known[animation, sheet] = first
        return first

    def release(self, slot: int) -> None:
        sprites = self.sprites
        sprites.node[slot] = None
        sprites.page[slot] = sprites.speed[slot] = sprites.turned[slot] = sprites.row[slot] = 0
        sprites.release((slot,))

    def close(self) -> None:
        self.sprites.drop_objects()

    def step_update(self, dt: float) -> None:
        sprites, count = self.sprites, self.sprites.count
        if self._epoch != self.tree._process_epoch_:
            self._epoch = self.tree._process_epoch_
            for node in filter(None, sprites.node[:count].tolist()):
                node._send_speed_()
        speed, progress = sprites.speed[:count], sprites.progress[:count]
        progress += speed * dt / self.pages.seconds.take(sprites.page[:count])
        due = _are_due(progress, speed).nonzero()[0] if dt else ()
        while len(due):
            self._turn(due)
            due = due[_are_due(sprites.progress[due], sprites.speed[due])]

    def _turn(self, due: Any) -> None:
        """Move these sprites on by one page each."""
        sprites, pages = self.sprites, self.pages
        page, forward = sprites.page[due], sprites.speed[due] > 0
        first, length = pages.first[page], pages.length[page]
        frame = page - first + np.where(forward, 1, -1)
        wraps = (frame < 0) | (frame >= length)
        ends = wraps & ~pages.loops[page]
        following = np.where(ends, page, first + frame % length)
        beyond = (sprites.progress[due] - forward) * pages.seconds[page] / pages.seconds[following]
        sprites.progress[due] = np.where(ends, forward, beyond + ~forward)
        sprites.page[due], sprites.turned[due] = following, True
        for node in sprites.node[due[ends]].tolist():
            node.pause()
        heard = sprites.has_signals[due]
        lives: list[Any] = [
            each._ties_ or ties_of(each) for each in sprites.node[due[heard]].tolist()
        ]
        news = lives, wraps[heard].tolist(), ends[heard].tolist()
        for life, wrapped, ended in zip(*news, strict=True):
            if (node := life.node) is None or node._tree_ is None:
                continue  # an earlier listener took it away
            if wrapped:
                (node.animation_finished if ended else node.animation_looped).emit()
            if not ended and life.node is not None:
                node.frame_changed.emit()

    def take_turned(self) -> tuple[Rows, Any]:
        """The rows of the sprites whose frames have changed, and each one's corner on its sheet."""
        sprites = self.sprites
        turned = sprites.turned[: sprites.count].nonzero()[0]
        sprites.turned[turned] = False
        if len(unknown := turned[sprites.row[turned] == 0]):
            sprites.row[unknown] = rows_of(sprites.node[unknown].tolist())
        return sprites.row[turned], self.pages.corner.take(sprites.page[turned], axis=1)


def _are_due(progress: Any, speed: Any) -> Any:
    return ((speed > 0) & (progress >= 1 - TIME_SLACK)) | ((speed < 0) & (progress <= TIME_SLACK))
