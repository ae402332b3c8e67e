"""The speeds at which sprites and players can play."""

from typing import Annotated

from framework.core.bounds import Limit

_FASTEST = 1000.0

Speed = Annotated[float, Limit(ge=-_FASTEST, le=_FASTEST)]


def check_speed(custom_speed: float) -> None:
    if not abs(custom_speed) <= _FASTEST:
        raise ValueError(f"custom_speed is from -{_FASTEST:g} to {_FASTEST:g}")
