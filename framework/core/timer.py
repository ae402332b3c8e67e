"""`Timer`, which signals after a while."""

from framework.core.bounds import Positive
from framework.core.node import Node
from framework.core.signal import Signal

# Sixty sixtieths fall just short of a second, which must not cost a tick.
TIME_SLACK = 1e-9


class Timer(Node):
    """Emits `timeout` after `wait_time` seconds of game time, once or over and over."""

    timeout = Signal()  # each time that `wait_time` has passed

    wait_time: Positive = 1.0  # seconds
    one_shot: bool = False  # whether it stops after the first timeout
    autostart: bool = False  # whether it starts by itself when ready
    paused: bool = False  # holds the time that is left
    ignore_time_scale: bool = False  # whether it counts unscaled time

    _left_: float | None = None
    # Counting ticks, rather than subtracting each one's time, keeps long waits exact.
    _span_ = _dt_ = 0.0
    _ticks_ = 0

    @property
    def time_left(self) -> float:
        return max(self._left_ or 0.0, 0.0)

    def start(self, wait_time: float | None = None) -> None:
        """Start, or start over. A given time becomes `wait_time`."""
        if wait_time is not None:
            if not wait_time > 0:
                raise ValueError(f"a timer needs more than 0 seconds, not {wait_time}")
            self.wait_time = wait_time
        self._run_for_(self.wait_time)

    def stop(self) -> None:
        self._left_ = None

    def is_stopped(self) -> bool:
        return self._left_ is None

    def _run_for_(self, seconds: float) -> None:
        self._left_, self._span_, self._ticks_ = seconds, seconds, 0

    def _ready_(self) -> None:
        if self.autostart:
            self.start()

    def _update_(self, dt: float) -> None:
        if self._left_ is not None:
            self._count_(1 / self.get_tree().tick_rate if self.ignore_time_scale else dt)

    def _count_(self, dt: float) -> None:
        if self._left_ is None or self.paused or not dt:
            return
        if dt != self._dt_:
            self._span_, self._dt_, self._ticks_ = self._left_, dt, 0
        self._ticks_ += 1
        self._left_ = self._span_ - self._ticks_ * dt
        if self._left_ <= TIME_SLACK:
            if self.one_shot:
                self.stop()
            else:
                self._run_for_(max(self._left_ + self.wait_time, 0.0))
            self.timeout.emit()
