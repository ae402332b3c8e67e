"""`AudioEventTable`, which gives names to sounds so that gameplay code names no files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from framework.audio.buses import linked_if_sound
from framework.audio.materials import best_pair, split_pair
from framework.audio.sound import PlacedSound
from framework.core.errors import suggest
from framework.core.properties import watched
from framework.core.resource import Resource


class AudioEvent(PlacedSound, Resource):
    """One sound of an `AudioEventTable`. Without a `stream` or `variations` it is silent."""

    bus = "Effects"
    max_polyphony = 4

    positional: bool = True  # whether it comes from where it is raised


class AudioEventTable(Resource):
    """A project's sounds by name, under "audio_events" in project.json."""

    base: AudioEventTable | None = watched(None)  # a table that this one adds to and overrides
    events: dict[str, AudioEvent] = {}  # by name
    # For a name such as "footstep", the event for each pair of materials, such as "* + stone".
    contacts: dict[str, dict[str, str]] = {}

    def has_event(self, name: str) -> bool:
        return any(name in table.events or name in table.contacts for table in self._chain_())

    def get_event(self, name: str) -> AudioEvent | None:
        return next((table.events[name] for table in self._chain_() if name in table.events), None)

    def get_contacts(self, name: str) -> dict[str, str]:
        """Its own pairs, then its base's. An event of that name hides the base's."""
        pairs: dict[str, str] = {}
        for table in self._chain_():
            for pair, event in table.contacts.get(name, {}).items():
                pairs.setdefault(pair, event)
            if name in table.events:
                break
        return pairs

    def choose(self, name: str, one: str = "", other: str = "") -> str | None:
        """The event that plays when two materials meet; or else `name`, if that is an event."""
        pairs = self.get_contacts(name)
        if pairs and (pair := best_pair(tuple(pairs), one, other)) is not None:
            return pairs[pair]
        return None if self.get_event(name) is None else name

    def problems(self) -> Iterator[str]:
        known = [name for table in self._chain_() for name in table.events]
        for name, pairs in self.contacts.items():
            seen: dict[frozenset[str], str] = {}
            for pair, event in pairs.items():
                subject, materials = f'contacts["{name}"]: "{pair}"', split_pair(pair)
                if len(materials) != 2 or not all(materials):
                    yield f'{subject} is not two materials, such as "wood + stone" or "* + stone"'
                elif (first := seen.setdefault(frozenset(materials), pair)) != pair:
                    yield f'{subject} repeats "{first}"; the order does not matter'
                if event not in known:
                    yield f'{subject} names no event: "{event}"{suggest(event, known)}'

    def _chain_(self) -> list[AudioEventTable]:
        tables = [self]
        while (base := tables[-1].base) is not None and base not in tables:
            tables.append(base)
        return tables

    def _lacks_(self, name: str) -> str:
        names = [each for table in self._chain_() for each in (*table.events, *table.contacts)]
        hint = suggest(name, names) if names else '; list it under "audio_events" in project.json'
        return f'there is no audio event "{name}"{hint}'


class AudioEventName(str):
    """The property type for an event's name, which `check` verifies. "" means no sound."""

    __slots__ = ()

    @classmethod
    def from_data(cls, data: Any) -> AudioEventName:
        if not isinstance(data, str):
            raise ValueError('expected the name of an audio event, such as "jump"')
        table = linked_if_sound("audio_events", AudioEventTable())
        if data and table is not None and not table.has_event(data):
            raise ValueError(table._lacks_(data))
        return cls(data)

    @classmethod
    def coerce(cls, value: str) -> AudioEventName:
        if not isinstance(value, str):
            raise TypeError(f"expected the name of an audio event, not {value!r}")
        return cls(value)
