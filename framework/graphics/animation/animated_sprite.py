"""`AnimatedSprite2D`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from framework.core.bounds import Limit
from framework.core.errors import RaytreeError, suggest
from framework.core.node2d import Node2D
from framework.core.properties import export, watched
from framework.core.rect import Rect2
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.graphics.animation.flipbooks import Flipbooks
from framework.graphics.animation.playback import Speed, check_speed
from framework.graphics.animation.sprite_frames import FrameSheet, SpriteAnimation, SpriteFrames
from framework.graphics.quads import Quad, flipped


class _FrameSignal(Signal):
    """Tells `Flipbooks` when it is first used, since only then does it have to be emitted."""

    def __get__(self, node: Any, owner: type) -> Any:
        if node is not None and node._flipbooks_ is not None:
            node._flipbooks_.sprites.has_signals[node._slot_] = True
        return super().__get__(node, owner)


class AnimatedSprite2D(Node2D):
    """Plays the animations of a `SpriteFrames`, on game time."""

    animation_changed = Signal()  # when another animation is chosen
    animation_finished = _FrameSignal()  # one that does not loop has reached its end
    animation_looped = _FrameSignal()  # each time that a loop starts over
    frame_changed = _FrameSignal()  # when another frame shows

    sprite_frames: SpriteFrames | None = watched(None, "_rewind_")  # its animations
    animation: str = watched("", "_change_animation_")  # by default the first
    autoplay: str = ""  # the animation to play when it is ready
    speed_scale: Speed = watched(1.0, "_send_speed_")  # a negative one plays backwards
    centered: bool = watched(True, "_restyle_")  # or else the position is its top left
    offset: Vec2 = watched(Vec2.ZERO, "_restyle_")  # shifts the picture, not the node
    flip_h: bool = watched(False, "_restyle_")  # mirrors it left to right
    flip_v: bool = watched(False, "_restyle_")  # mirrors it top to bottom

    _is_picture_ = True
    _reported_ = ("playing",)
    _animation_: str
    _shown_ = ""  # the animation that the frame belongs to
    _playing_ = False
    _custom_speed_ = 1.0
    # In a tree, `Flipbooks` keeps these two.
    _frame_ = 0
    _progress_ = 0.0
    _flipbooks_: Flipbooks | None = None
    _slot_ = _first_page_ = 0
    _sheet_: FrameSheet | None = None  # that its quad was cut from

    @property
    @export(0)
    def frame(self) -> Annotated[int, Limit(ge=0)]:
        """Counted within the animation."""
        if (books := self._flipbooks_) is None:
            return self._frame_
        page: int = books.sprites.page.item(self._slot_)
        return page - self._first_page_

    @frame.setter
    def frame(self, frame: int) -> None:
        self.set_frame_and_progress(frame, float(self.get_playing_speed() < 0))

    @property
    def frame_progress(self) -> float:
        """How far it is through the frame, from 0 to 1."""
        books = self._flipbooks_
        progress: float = books.sprites.progress.item(self._slot_) if books else self._progress_
        return min(max(progress, 0.0), 1.0)

    @property
    def playing(self) -> bool:
        return self._playing_

    def problems(self) -> Iterator[str]:
        for key, name in (("animation", self.animation), ("autoplay", self.autoplay)):
            if name and (lack := self._lacks_animation_(name)):
                yield f"{key}: {lack}"
        if (clip := self._clip_shown_()) and self.frame >= len(clip.frames):
            yield f"frame is {self.frame}, but the animation's run from 0 to {len(clip.frames) - 1}"

    def play(self, name: str = "", custom_speed: float = 1.0, from_end: bool = False) -> None:
        """Play an animation, or go on with the present one. One that has ended starts over."""
        same = not name or name == self._animation_
        if same and self._playing_ and custom_speed == self._custom_speed_:
            return
        if lack := self._lacks_animation_(name or self._animation_):
            raise RaytreeError(f"{self!r} cannot play: {lack}")
        check_speed(custom_speed)
        self._playing_, self._custom_speed_ = True, custom_speed
        clip = self._clip_named_(name or self._animation_)
        assert clip is not None
        start, end = (0, 0.0), (len(clip.frames) - 1, 1.0)
        if from_end:
            start, end = end, start
        if not same:
            self._animation_ = self._shown_ = name
        if not same or (self.frame, self.frame_progress) == end:
            self.set_frame_and_progress(*start)
        self._send_speed_()
        if not same and self._signals_:
            self.animation_changed.emit()

    def play_backwards(self, name: str = "") -> None:
        self.play(name, -1.0, True)

    def pause(self) -> None:
        self._playing_ = False
        self._send_speed_()

    def stop(self) -> None:
        """Pause, and go back to the first frame."""
        self._custom_speed_ = 1.0
        self.pause()
        self.set_frame_and_progress(0, 0.0)

    def is_playing(self) -> bool:
        return self._playing_

    def get_playing_speed(self) -> float:
        return self.speed_scale * self._custom_speed_ if self._playing_ else 0.0

    def set_frame(self, frame: int) -> None:
        """For connections: a signal's `True` shows frame 1, and `False` frame 0."""
        self.frame = frame

    def set_frame_and_progress(self, frame: int, progress: float) -> None:
        """In a tree, a frame past either end stands for the one at that end."""
        before = self.frame
        self._frame_, self._progress_ = max(int(frame), 0), min(max(progress, 0.0), 1.0)
        self._send_frame_()
        if self._signals_ and self.frame != before:
            self.frame_changed.emit()

    def get_rect(self) -> Rect2:
        """Where the picture is, in the node's own space."""
        return Rect2(*quads[0].rect) if (quads := self._quads_()) else Rect2()

    def _lacks_animation_(self, name: str) -> str | None:
        if self.sprite_frames is None:
            return 'there are no "sprite_frames"'
        if self._clip_named_(name) is None:
            return f'there is no animation "{name}"{suggest(name, self.sprite_frames.animations)}'
        return None

    def _clip_named_(self, name: str) -> SpriteAnimation | None:
        clips = self.sprite_frames.animations if self.sprite_frames else {}
        return clips.get(name) if name else next(iter(clips.values()), None)

    def _clip_shown_(self) -> SpriteAnimation | None:
        return self._clip_named_(self._animation_ or self.autoplay)

    def _enter_(self) -> None:
        self._name_the_animation_()
        books = self._flipbooks_ = self.get_tree().service(Flipbooks)
        self._slot_ = books.sprites.allocate()
        books.sprites.node[self._slot_] = self
        books.sprites.has_signals[self._slot_] = bool(self._signals_)
        self._send_frame_()
        self._send_speed_()

    def _ready_(self) -> None:
        if self.autoplay:
            self.play(self.autoplay)

    def _exit_(self) -> None:
        if (books := self._flipbooks_) is not None:
            self._frame_, self._progress_ = self.frame, self.frame_progress
            self._flipbooks_ = None
            books.release(self._slot_)

    def _name_the_animation_(self) -> None:
        names = self.sprite_frames.animations if self.sprite_frames else ()
        self._animation_ = self._shown_ = self._animation_ or self.autoplay or next(iter(names), "")

    def _change_animation_(self) -> None:
        if self._animation_ == self._shown_ or self._tree_ is None:
            return
        if lack := self._lacks_animation_(self._animation_):
            self._animation_ = self._shown_
            raise RaytreeError(f"{self!r}: {lack}")
        self._rewind_()
        self.animation_changed.emit()

    def _rewind_(self) -> None:
        if self._tree_ is not None:
            if self._clip_shown_() is None:  # new frames, which lack the animation
                self._animation_ = self.autoplay = ""
            self._name_the_animation_()
            self.set_frame_and_progress(0, 0.0)
            self._send_speed_()

    def _send_frame_(self) -> None:
        if (books := self._flipbooks_) is None:
            return
        clip, frames = self._clip_shown_(), self.sprite_frames
        self._first_page_ = page = books.first_page(clip, frames._sheet_) if clip and frames else 0
        if clip:
            page += min(self._frame_, len(clip.frames) - 1)
        books.sprites.page[self._slot_], books.sprites.progress[self._slot_] = page, self._progress_
        # Another frame of the same sheet is far cheaper to show than a new quad.
        sheet = frames._sheet_ if clip and frames else None
        books.sprites.turned[self._slot_] = turns = sheet is not None and sheet is self._sheet_
        if not turns:
            self._sheet_ = sheet
            self._restyle_()

    def _send_speed_(self) -> None:
        if (books := self._flipbooks_) is not None:
            runs = self._first_page_ and self._playing_ and self.can_process()
            books.sprites.speed[self._slot_] = self.get_playing_speed() if runs else 0.0

    def _quads_(self) -> Sequence[Quad]:
        if self.sprite_frames is None or (clip := self._clip_shown_()) is None:
            return ()
        sheet = self.sprite_frames._sheet_
        source = Rect2(sheet.corner(clip.frames[min(self.frame, len(clip.frames) - 1)]), sheet.size)
        rect = Rect2(self.offset - sheet.size / 2 if self.centered else self.offset, sheet.size)
        return (Quad(sheet.texture, rect, flipped(source, self.flip_h, self.flip_v)),)
