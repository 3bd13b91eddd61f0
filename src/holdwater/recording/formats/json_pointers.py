"""Reads any JSON. A series is the JSON Pointer (RFC 6901) to a number, or to a list of numbers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.result_file import ResultFile, only_file
from holdwater.repo.text import NESTING_LIMIT

_MIXED = "it mixes numbers with null or text; write numbers only"


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    file = only_file(files)
    return _series_in(file, file.json(), "", 0)


def escape_key(key: str) -> str:
    """Return a key as a step of a pointer: `a/b` is `a~1b`."""
    return key.replace("~", "~0").replace("/", "~1")


def unescape_key(step: str) -> str:
    return step.replace("~1", "/").replace("~0", "~")


def requested_elements(
    imported: Iterable[RawSeries], pointers: Sequence[str]
) -> Iterator[RawSeries]:
    """Yield the single numbers of lists that pointers such as `/sizes/0` or `/sizes/*` ask for.

    They are left out otherwise, or every sample would be stored once more as a series.
    """
    for series in imported:
        # `read` gives a JSON list as a list, and a lone number as a tuple.
        if not isinstance(series.values, list):
            continue
        steps = set(_last_steps(series.name, pointers))
        for index, value in enumerate(series.values):
            if "*" in steps or str(index) in steps:
                yield RawSeries(f"{series.name}/{index}", (value,))


def _last_steps(list_name: str, pointers: Iterable[str]) -> Iterator[str]:
    """Yield the last step of each pointer into a list: of `/*/0` and the list `/sizes`, `0`."""
    for pointer in pointers:
        parent, _, last_step = pointer.rpartition("/")
        if re.fullmatch(re.escape(parent).replace(r"\*", "[^/]+"), list_name):
            yield last_step


def _series_in(file: ResultFile, value: Any, pointer: str, depth: int) -> Iterator[RawSeries]:
    if _is_number(value):
        yield RawSeries(pointer, (float(value),))
    elif isinstance(value, dict | list) and depth >= NESTING_LIMIT:
        raise file.too_deep()
    elif isinstance(value, list) and all(map(_is_number, value)):
        yield RawSeries(pointer, list(map(float, value)))
    elif isinstance(value, list):
        if any(map(_is_number, value)):
            yield RawSeries(pointer, problem=_MIXED)
        for index, item in enumerate(value):
            if isinstance(item, dict | list):
                yield from _series_in(file, item, f"{pointer}/{index}", depth + 1)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _series_in(file, item, f"{pointer}/{escape_key(key)}", depth + 1)


def _is_number(value: Any) -> bool:
    # ResultFile.json reads integers as floats too.
    return isinstance(value, float | bool)


IMPORTER = Importer(read)
