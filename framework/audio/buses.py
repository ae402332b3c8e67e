"""Buses, which set the volume of many sounds at once, and decibels."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Annotated, Any

from framework.core.bounds import Limit
from framework.core.errors import suggest
from framework.core.properties import watched
from framework.core.resource import Resource
from framework.scene.loading import current_project
from framework.scene.problems import SceneError

MASTER = "Master"
DEFAULT_BUSES = (MASTER, "Music", "Effects", "Voice")

MOST_DB = 60
Decibels = Annotated[float, Limit(le=MOST_DB)]


def db_to_linear(db: float) -> float:
    """The factor by which a volume in decibels multiplies a sound."""
    return math.pow(10, db / 20)


def linear_to_db(linear: float) -> float:
    """Decibels for a factor, such as a slider's value. 0 gives minus infinity."""
    if not linear >= 0:
        raise ValueError(f"a linear volume is 0 or more, not {linear}")
    return 20 * math.log10(linear) if linear else -math.inf


class AudioBus(Resource):
    """One bus of an `AudioBusLayout`."""

    volume_db: Decibels = watched(0.0)  # -6 is about half
    mute: bool = watched(False)  # silences it, and the buses that send to it
    send: str = MASTER  # the bus that it plays through


class AudioBusLayout(Resource):
    """A project's buses, named under "buses" in project.json."""

    # By name. Master, Music, Effects and Voice exist without being listed.
    buses: dict[str, AudioBus] = {}
    max_voices: Annotated[int, Limit(ge=1, le=256)] = 32  # how many sounds are heard at once

    def _all_buses_(self) -> dict[str, AudioBus]:
        return {name: AudioBus() for name in DEFAULT_BUSES} | self.buses

    def problems(self) -> Iterator[str]:
        buses = self._all_buses_()
        for name, bus in self.buses.items():
            if bus.send not in buses:
                hint = suggest(bus.send, buses)
                yield f'buses["{name}"] sends to "{bus.send}", which is no bus{hint}'
            elif name == MASTER != bus.send:
                yield f'buses["{name}"] goes to the device, so it cannot send to "{bus.send}"'
            elif MASTER not in (route := route_of(name, buses)) and buses[route[-1]].send == name:
                yield f'buses["{name}"] sends to itself: {" > ".join([*route, name])}'


def route_of(name: str, buses: dict[str, AudioBus]) -> list[str]:
    """A bus and those that it plays through, as far as they go without repeating."""
    route: dict[str, None] = {}
    while name in buses and name not in route:
        route[name] = None
        name = buses[name].send
    return list(route)


def linked_if_sound(key: str, absent: Resource) -> Any:
    """A project's setting; or None if it has problems, which are reported where they are."""
    try:
        return current_project().linked(key) or absent
    except SceneError:
        return None
