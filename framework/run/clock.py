"""`Clock`: how many ticks real time has made due."""

_LONGEST_FRAME = 0.1  # seconds; after a longer one the game slows down rather than leaps


class Clock:
    """Turns the times of frames into whole ticks and a fraction of the next."""

    def __init__(self, start: float) -> None:
        self._last = start
        self._owed = 0.0

    def advance(self, now: float, tick_rate: int) -> tuple[int, float]:
        """The ticks to play, and how far into the last of them to draw."""
        self._owed += min(now - self._last, max(_LONGEST_FRAME, 1 / tick_rate)) * tick_rate
        self._last = now
        due = int(self._owed)
        self._owed -= due
        return due, self._owed
