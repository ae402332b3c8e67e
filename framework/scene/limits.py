"""How big and how deep input may be, and the room that Python needs to reach those limits."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from framework.core import collector

FORMAT = 1
MAX_LEVELS = 200
MAX_NODES = 1_000_000
MAX_INLINE = 32  # resources written inside one another

_MANY_OBJECTS = 20_000


@contextmanager
def room_to_load() -> Iterator[None]:
    """Allow deep recursion, and rest the garbage collector, which would find nothing to free."""
    limit, collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(limit, 8000))
    gc.disable()
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if collecting:
            if gc.get_count()[0] > _MANY_OBJECTS:
                collector.count_as_old()
            gc.enable()
