"""`Interrupts`: keeping a Ctrl-C from being lost."""

import signal
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any


class Interrupts:
    """Input arrives in callbacks from C, which would swallow a Ctrl-C that landed in one."""

    def __init__(self) -> None:
        self._usual: Any = signal.getsignal(signal.SIGINT)
        self._is_holding = self._caught = False
        if callable(self._usual) and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, self._handle)

    def put_off_during(self, action: Callable[[], None]) -> None:
        self._is_holding = True
        try:
            action()
        finally:
            self._is_holding = False
            if self._caught:
                self._caught = False
                self._usual(signal.SIGINT, None)

    def close(self) -> None:
        if signal.getsignal(signal.SIGINT) == self._handle:
            signal.signal(signal.SIGINT, self._usual)

    def _handle(self, number: int, frame: FrameType | None) -> None:
        if self._is_holding:
            self._caught = True
        else:
            self._usual(number, frame)
