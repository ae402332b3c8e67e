"""Keeping the turns of Python's garbage collector too short to see.

A turn walks every object that is not frozen, which for a big tree takes several frames. So objects
that have lasted are frozen. They still go when nothing refers to them; only a cycle among them has
to wait for a `sweep`. The collector belongs to the process, so this state does too.
"""

import gc
import sys

BIG_TREE = 2000  # nodes; with fewer and no window, a tree leaves the collector alone
TICKS_APART = 8

_QUICK = 10_000  # objects that the collector walks in about a millisecond
_SPARE_BLOCKS = 1_000_000  # by which memory may grow, on top of doubling, before a sweep

_is_frozen = False
_sweep_at: int | None = None


def keep_short() -> None:
    """Freeze what has lasted, if there is enough of it to make a slow turn."""
    young = len(gc.get_objects())
    if young < _QUICK:
        return
    if young < 2 * _QUICK:  # or else this turn would be the slow one
        gc.collect()
        if len(gc.get_objects()) < _QUICK // 2:
            return
    if _sweep_at is not None and sys.getallocatedblocks() > _sweep_at:
        sweep()
    _freeze(anew=False)


def sweep() -> None:
    """Free the cycles among frozen objects. This is the slow turn, so it suits a scene's change."""
    if _is_frozen:
        gc.unfreeze()
        gc.collect()
        _freeze(anew=True)


def thaw() -> None:
    """Give the collector back all that is frozen."""
    global _is_frozen
    if _is_frozen:
        _is_frozen = False
        gc.unfreeze()


def _freeze(anew: bool) -> None:
    global _is_frozen, _sweep_at
    gc.freeze()
    _is_frozen = True
    if anew or _sweep_at is None:
        _sweep_at = 2 * sys.getallocatedblocks() + _SPARE_BLOCKS
