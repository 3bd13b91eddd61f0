"""Reads an agent's stream of JSON lines. A value of the wrong type counts as absent."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

Event = Mapping[str, Any]

_LARGEST_NUMBER = 2**53


def parse_event(line: bytes) -> Event | None:
    """Return the JSON object on a line, or None where it holds something else."""
    try:
        event = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if isinstance(event, dict):
        return event
    return None


def parse_events(lines: Iterable[bytes]) -> Iterator[Event]:
    """Yield only the JSON objects: wrappers print banners, and a killed agent cuts a line."""
    for line in lines:
        if event := parse_event(line):
            yield event


def object_at(event: Event, key: str) -> Event:
    """Return the object under `key`, or an empty one."""
    value = event.get(key)
    if isinstance(value, dict):
        return value
    return {}


def as_text(value: object) -> str | None:
    """Return a string that is not empty, or None."""
    if isinstance(value, str) and value:
        return value
    return None


def as_number(value: object) -> float | None:
    """Return a finite number from 0 up, or None."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    if 0 <= value < _LARGEST_NUMBER:
        return value
    return None


def as_count(value: object) -> int | None:
    """Return a whole number from 0 up, or None. `2.0` counts as 2."""
    number = as_number(value)
    if number is None or number % 1 != 0:
        return None
    return int(number)


def sum_of_counts(values: Iterable[object]) -> int | None:
    """Add counts up. The sum is unknown if any of them is."""
    total = 0
    for value in values:
        count = as_count(value)
        if count is None:
            return None
        total += count
    return total
