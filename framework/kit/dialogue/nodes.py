"""The parts of a dialogue graph: its nodes, a choice's options, and the speakers."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from framework.audio.events import AudioEvent, AudioEventName
from framework.core.bounds import Positive
from framework.core.color import Color
from framework.core.properties import watched
from framework.core.resource import Resource
from framework.core.vector import Vec2
from framework.graphics.animation.animator_rules import Condition
from framework.graphics.animation.values import Datum
from framework.graphics.texture import Texture2D

END = "end"  # in place of a node's name

# The key that gives a node its job, and the other keys that the job may use.
JOBS = {
    "line": ("next", "speaker", "seconds"),
    "choice": (),
    "condition": ("next", "otherwise"),
    "set": ("next", "value", "add"),
    "animate": ("next", "actor", "value"),
    "event": ("next", "value"),
    "wait": ("next",),
    "voice": ("next", "until_done"),
}
_DETAILS = tuple(dict.fromkeys(key for keys in JOBS.values() for key in keys))


class DialogueSpeaker(Resource):
    """Somebody who has lines."""

    name: str = ""  # shown on the box, in the tree's language
    portrait: Texture2D | None = watched(None)  # shown beside the text
    color: Color = watched(Color("#ffd27a"))  # of the name
    blip: AudioEventName = AudioEventName("")  # sounds as letters appear; or else `dialogue_blip`
    pitch: Positive = 1.0  # of the blip, up to 4

    def problems(self) -> Iterator[str]:
        if self.pitch > 4:
            yield f"pitch is {self.pitch:g}, and goes up to 4"


class DialogueOption(Resource):
    """One answer of a choice."""

    text: str  # may hold {variables} and {actions}
    next: str = ""  # the node that it leads to, or "end"
    when: list[Condition] = []  # it is offered only if all of these hold


class DialogueNode(Resource):
    """One step of a `Dialogue`. Exactly one of the keys from `line` to `voice` gives it its job."""

    line: str | None = None  # shows text, with {variables} and {actions}; a blank line turns a page
    choice: list[DialogueOption] | None = None  # lets the players pick a way on
    condition: list[Condition] | None = None  # goes to `next` if all hold, or else to `otherwise`
    set: str | None = None  # changes this variable, to `value` or by `add`
    # Sets this parameter of `actor`'s animator; a trigger has no `value`.
    animate: str | None = None
    event: str | None = None  # publishes this name on the event bus, with `value` if there is one
    wait: Positive | None = None  # hides the box for this many seconds
    voice: AudioEvent | None = None  # plays a sound, such as {"stream": "hello.ogg"}

    next: str | None = None  # the node that follows, or "end"
    otherwise: str | None = None  # where a condition goes when it fails
    speaker: str | None = None  # who says a line
    seconds: Positive | None = None  # turns a line's pages after this long, without a press
    value: Datum | None = None  # for `set`, `animate` and `event`
    add: float | None = None  # what `set` adds to a number
    actor: str | None = None  # a name in the `actors` of the node that plays the dialogue
    until_done: bool | None = None  # whether a voice ends before the next node begins

    tag: str = ""  # makes it a place at which the dialogue can be started
    position: Vec2 | None = None  # where an editor draws it

    @cached_property
    def _job_(self) -> str:
        """The key that gives it its job, such as "line"."""
        return next((job for job in JOBS if getattr(self, job) is not None), "")

    def _get_exits_(self) -> dict[str, str]:
        """Where it leads, by the key that says so. A way that is missing is ""."""
        if self.choice is not None:
            return {f"choice[{at}].next": option.next for at, option in enumerate(self.choice)}
        keys = ("next", "otherwise") if self._job_ == "condition" else ("next",)
        return {key: getattr(self, key) or "" for key in keys}

    def _takes_time_(self) -> bool:
        return self._job_ in ("line", "choice", "wait") or bool(self.until_done)

    def problems(self) -> Iterator[str]:
        jobs = [job for job in JOBS if getattr(self, job) is not None]
        if not jobs:
            yield f"a dialogue node needs a job: one of {', '.join(JOBS)}"
        elif len(jobs) > 1:
            yield f'{jobs[1]} is a second job beside "{jobs[0]}"; give it a node of its own'
        else:
            yield from self._job_problems_(jobs[0])

    def _job_problems_(self, job: str) -> Iterator[str]:
        for key in _DETAILS:
            if getattr(self, key) is not None and key not in JOBS[job]:
                yield f'{key} means nothing to a "{job}" node'
        given = getattr(self, job)
        if not (given.strip() if isinstance(given, str) else given):
            yield f"{job} is empty"
        if job == "set" and (self.value is None) == (self.add is None):
            yield 'set needs either a "value" or an "add"'
        if job == "animate" and not self.actor:
            yield 'animate needs an "actor"'
        if self.voice and self.voice.loop and self.until_done:
            yield "until_done would wait for ever, since the voice loops"
        for at, option in enumerate(self.choice or ()):
            if not option.text.strip():
                yield f"choice[{at}] has no text"
