"""`--profile`: where a run's time goes, by the project's functions and raytree's parts."""

from __future__ import annotations

import cProfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType

from framework.core.errors import counted, printable
from framework.core.files import shown

_PACKAGE = Path(__file__).parents[1]
_MOST_FUNCTIONS = 15
_WAITING = {"real_time", "Window.present"}  # for the next frame, and for the screen
_PARTS = {
    "core": "tree, signals and tweens",
    "graphics": "graphics and animation",
    "platform": "GPU and window",
    "kit": "kit nodes",
    "scene": "loading and instancing",
    "run": "main loop and overlay",
}


class Profiler:
    """Measures inside `with`. A call into C counts as its caller's own time."""

    def __init__(self) -> None:
        self._profile = cProfile.Profile(subcalls=False, builtins=False)

    def __enter__(self) -> None:
        self._profile.enable()

    def __exit__(self, *_: object) -> None:
        self._profile.disable()

    @contextmanager
    def resting(self) -> Iterator[None]:
        self._profile.disable()
        try:
            yield
        finally:
            self._profile.enable()

    def report(self, ticks: int, scripts: set[Path]) -> list[str]:
        if not ticks:
            return ["No tick was played, so there is no profile; give --ticks or --input."]
        functions: dict[str, list[float]] = {}
        parts: Counter[str] = Counter()
        for entry in self._profile.getstats():
            if not isinstance(code := entry.code, CodeType):
                continue
            if (path := _PACKAGE.parent / code.co_filename) in scripts:
                name = f"{printable(shown(path))}:{code.co_firstlineno}  {code.co_qualname}"
                sums = functions.get(name, [0.0] * 3)
                new = entry.totaltime, entry.inlinetime, entry.callcount
                functions[name] = [a + b for a, b in zip(sums, new, strict=True)]
                part = "your scripts"
            elif not path.is_relative_to(_PACKAGE):
                part = "Python and libraries"
            elif code.co_qualname in _WAITING:
                continue
            else:
                folder = path.relative_to(_PACKAGE).parts[0].replace("__init__.py", "core")
                part = f"raytree: {_PARTS.get(folder, folder)}"
            parts[part] += entry.inlinetime  # type: ignore[assignment]
        per_tick, total = 1000 / ticks, parts.total() or 1
        costliest = sorted(functions.items(), key=lambda item: item[1], reverse=True)
        return [
            f"Profile of {counted(ticks, 'tick')}: {total * per_tick:.3f} ms a tick, "
            "slowed by the measuring.",
            "",
            f"{'ms/tick':>9} {'own':>9} {'calls':>10}  script",
            *(
                f"{whole * per_tick:9.3f} {own * per_tick:9.3f} {calls:10,.0f}  {name}"
                for name, (whole, own, calls) in costliest[:_MOST_FUNCTIONS]
            ),
            *([] if functions else [f"{'':32}(none ran)"]),
            "",
            f"{'ms/tick':>9} {'share':>9}  part",
            *(
                f"{time * per_tick:9.3f} {time / total:9.0%}  {part}"
                for part, time in parts.most_common()
                if time / total >= 0.005
            ),
        ]
