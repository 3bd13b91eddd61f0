"""Any JSON: a series is the JSON Pointer (RFC 6901) to a number, or to a list of numbers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from holdwater.recording.formats.files import ResultFile, the_only
from holdwater.recording.formats.imported import Reading
from holdwater.repo.text import NESTING_LIMIT


def read(files: Sequence[ResultFile]) -> Iterator[Reading]:
    file = the_only(files)
    return _readings(file, file.json(), "", 0)


def escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def unescaped(step: str) -> str:
    return step.replace("~1", "/").replace("~0", "~")


def elements(readings: Iterable[Reading], wanted: Iterable[str]) -> Iterator[Reading]:
    """Yield the single numbers of lists that pointers such as `/sizes/0` or `/sizes/*` ask for.

    They are left out otherwise, or every sample would be stored once more as a series.
    """
    steps = [pointer.rpartition("/") for pointer in wanted]
    asked = [(re.escape(head).replace(r"\*", "[^/]+"), last) for head, _, last in steps]
    for reading in readings:
        if isinstance(reading.values, list):
            lasts = {last for head, last in asked if re.fullmatch(head, reading.name)}
            for index, value in enumerate(reading.values if lasts else ()):
                if lasts & {"*", str(index)}:
                    yield Reading(f"{reading.name}/{index}", (value,))


def _readings(file: ResultFile, value: Any, pointer: str, depth: int) -> Iterator[Reading]:
    if _is_number(value):
        yield Reading(pointer, (float(value),))
    elif isinstance(value, dict | list) and depth >= NESTING_LIMIT:
        raise file.too_deep()
    elif isinstance(value, list) and all(map(_is_number, value)):
        yield Reading(pointer, list(map(float, value)))
    elif isinstance(value, list):
        if any(map(_is_number, value)):
            yield Reading(pointer, fault="it mixes numbers with null or text; write numbers only")
        for index, item in enumerate(value):
            if isinstance(item, dict | list):
                yield from _readings(file, item, f"{pointer}/{index}", depth + 1)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _readings(file, item, f"{pointer}/{escaped(key)}", depth + 1)


def _is_number(value: Any) -> bool:
    return isinstance(value, float | bool)
