"""`Chunk` and `ChunkSet`: the pieces of an endless run, and which may follow which."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from framework.core.bounds import NotNegative, Positive
from framework.core.errors import suggest
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.resource import Resource
from framework.kit.endless.chunk_map import ChunkMap
from framework.kit.endless.edges import Outline, outline_of
from framework.kit.generating.patterns import Difficulty
from framework.kit.ways import reached_from
from framework.scene.packed import PackedScene
from framework.scene.problems import SceneError

_NARROWEST = 16  # pixels; it bounds how many chunks a view can need


class Chunk(Resource):
    """A hand-made stretch of an endless run, which is crossed from left to right."""

    scene: PackedScene  # its root is a `Node2D`, such as a `ChunkMap`
    difficulty: Difficulty = watched("easy")  # for a `Progression`
    weight: Positive = 1.0  # its base weight: twice as much is twice as likely
    # The names that may come next. By default, all others that begin just as it ends.
    successors: list[str] | None = None
    width: Positive | None = None  # from x = 0; by default it spans its collision

    @property
    def is_hard(self) -> bool:
        return self.difficulty in ("hard", "insane")

    @cached_property
    def _outline_(self) -> Outline | None:
        root = self.scene.instantiate()
        for each in [node for node in root._branch_() if isinstance(node, ChunkMap)]:
            each._sketch_()
        if isinstance(root, Node2D):
            root.x = 0.0
        outline = outline_of(root, self.width)
        root.free()
        return outline

    def _flaw_(self) -> str | None:
        if not issubclass(kind := self.scene.root_type, Node2D):
            return f"has a {kind.__name__} as its scene's root; it needs a Node2D, to be placed"
        if (outline := self._outline_) is None:
            return "has nothing solid in its scene, so there is no ground to run on"
        if outline.width < _NARROWEST:
            return f"is {outline.width:g} pixels wide; the least is {_NARROWEST}"
        for side, edge in (("left", outline.entry), ("right", outline.exit)):
            if not edge.footholds:
                return f"has nothing to stand on at its {side} edge; begin and end with ground"
        return None


class ChunkSet(Resource):
    """The chunks of an endless run, by name. It is read once, so to change one, make a new one."""

    chunks: dict[str, Chunk] = watched({})  # a run begins with the first
    # How much of its base weight a chunk gains each time that another one is chosen.
    rise: NotNegative = 0.25

    def get_successors(self, name: str) -> list[str]:
        """The names that may come after this one."""
        return list(self._successors_[name])

    def problems(self) -> Iterator[str]:
        if not self.chunks:
            yield 'chunks is empty; give it entries such as "flat": {"scene": "#flat"}'
        try:
            flaws = {name: flaw for name, c in self.chunks.items() if (flaw := c._flaw_())}
        except SceneError:
            return  # which is reported where it is
        for name, chunk in self.chunks.items():
            found = [flaws[name]] if name in flaws else []
            found += (
                f'names "{other}" as a successor, but there is no such chunk'
                + suggest(other, self.chunks)
                for other in chunk.successors or ()
                if other not in self.chunks
            )
            yield from (f'chunks["{name}"] {problem}' for problem in found)
        if self.chunks and not flaws:
            for name in self.chunks:
                yield from (f'chunks["{name}"] {problem}' for problem in self._misfits_(name))

    def _outline_of_(self, name: str) -> Outline:
        outline = self.chunks[name]._outline_
        assert outline is not None
        return outline

    def _gap_between_(self, name: str, other: str) -> str | None:
        """Why one chunk cannot come after another, if their edges do not meet."""
        end, start = self._outline_of_(name).exit, self._outline_of_(other).entry
        if end.meets(start):
            return None
        return f'does not meet "{other}": it ends with {end}, and that begins with {start}'

    def _misfits_(self, name: str) -> Iterator[str]:
        listed, successors = self.chunks[name].successors, self._successors_[name]
        if listed == []:
            yield "has no successor, so a run would end there; list one, or leave the list out"
        elif listed is None and not successors:
            end = self._outline_of_(name).exit
            yield f"has no successor: no chunk begins as it ends, with {end}"
        yield from filter(None, (self._gap_between_(name, other) for other in successors))
        if name not in self._reachable_:
            first = next(iter(self.chunks))
            yield f'is unreachable: no chain of successors leads to it from "{first}", the first'

    @cached_property
    def _successors_(self) -> dict[str, list[str]]:
        found = {}
        for name, chunk in self.chunks.items():
            if chunk.successors is None:
                end = self._outline_of_(name).exit
                alike = [other for other in self.chunks if self._outline_of_(other).entry == end]
                found[name] = [other for other in alike if other != name] or alike
            else:
                found[name] = [
                    each for each in dict.fromkeys(chunk.successors) if each in self.chunks
                ]
        return found

    @cached_property
    def _reachable_(self) -> dict[str, None]:
        return reached_from([next(iter(self.chunks))], self._successors_)
