"""What a node may be called, and how a name that is taken becomes a free one."""

from bisect import bisect_left
from collections.abc import Container


def name_problem(name: str) -> str | None:
    """Why a node cannot have this name, if it cannot."""
    if name in ("", ".", "..") or "/" in name or "\\" in name:
        return f'"{name}" cannot be a name: paths give slashes, "." and ".." other meanings'
    return None


def checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a name is text, not {name!r}; pass properties by keyword")
    if problem := name_problem(name):
        raise ValueError(problem)
    return name


def numbered(name: str, taken: Container[str]) -> str:
    """The name itself if it is free, or else with its trailing number raised to a free one."""
    if name not in taken:
        return name
    stem = name.rstrip("0123456789")
    digits = name[len(stem) :]
    number = int(digits or 1)

    def raised(rise: int) -> str:
        return stem + str(number + rise).zfill(len(digits))

    def is_free(rise: int) -> bool:
        return raised(rise) not in taken

    # Doubling and then halving finds the end of a run of numbers without visiting each.
    rise = 1
    while not is_free(rise):
        rise *= 2
    return raised(bisect_left(range(rise), True, lo=rise // 2 + 1, key=is_free))
