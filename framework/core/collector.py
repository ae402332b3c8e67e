"""Keeping the turns of Python's garbage collector too short to see.

A turn walks every object that is not frozen, which for a big tree takes several frames. So objects
that have lasted are frozen. They still go when nothing refers to them; only a cycle among them has
to wait for a `sweep`. The collector belongs to the process, so this state does too.

Python can only unfreeze everything at once, so a program that has frozen objects of its own is left
to look after the collector itself.
"""

import gc
import sys

BIG_TREE = 2000  # nodes; with fewer and no window, a tree leaves the collector alone
TICKS_APART = 8

_QUICK = 10_000  # objects that the collector walks in about a millisecond
_FROZEN_BY_PYTHON = 1000  # some builds of 3.12 keep a few hundred immortal objects that way
_SPARE_BLOCKS = 1_000_000  # by which memory may grow, on top of doubling, before a sweep

_is_frozen = False
_program_has_frozen = False  # remembered until `thaw`, since counting walks all that is frozen
_sweep_at: int | None = None


def keep_short() -> None:
    """Freeze what has lasted, if there is enough of it to make a slow turn."""
    global _program_has_frozen
    if _program_has_frozen or not gc.isenabled():
        return
    if not _is_frozen and _any_are_frozen():
        _program_has_frozen = True
    # At first, the modules alone are enough, and counting them would take several milliseconds.
    elif not _is_frozen or _many_have_lasted():
        _freeze()


def count_as_old() -> None:
    """What was just loaded is there to stay, so spare the collector two walks over it."""
    if _is_frozen:
        _freeze()
    elif not _any_are_frozen():
        _freeze()
        thaw()


def sweep() -> None:
    """Free the cycles among frozen objects. This is the slow turn, so it suits a scene's change."""
    if _is_frozen and gc.isenabled():
        _collect_all()
        _freeze()


def thaw() -> None:
    """Give the collector back all that has been frozen here."""
    global _is_frozen, _program_has_frozen
    _program_has_frozen = False
    if _is_frozen:
        _is_frozen = False
        gc.unfreeze()


def _any_are_frozen() -> bool:
    return gc.get_freeze_count() > _FROZEN_BY_PYTHON


def _many_have_lasted() -> bool:
    unfrozen = _count_unfrozen()
    if _QUICK <= unfrozen < 2 * _QUICK:  # with more, this turn would be the slow one
        gc.collect()
        return _count_unfrozen() >= _QUICK // 2
    return unfrozen >= _QUICK


def _count_unfrozen() -> int:
    # All in C: a thread that ran while such a list was alive could not finish making a tuple.
    return sum(map(len, map(gc.get_objects, range(3))))


def _freeze() -> None:
    """This also puts off Python's own full turn, so it has to keep garbage within bounds."""
    global _is_frozen, _sweep_at
    if _sweep_at is not None and sys.getallocatedblocks() > _sweep_at:
        _collect_all()
    gc.freeze()
    _is_frozen = True
    if _sweep_at is None:
        _sweep_at = 2 * sys.getallocatedblocks() + _SPARE_BLOCKS


def _collect_all() -> None:
    global _sweep_at
    thaw()
    gc.collect()
    _sweep_at = None
