"""Reads any JSON. A series is the JSON Pointer (RFC 6901) to a number, or to a list of numbers.

In `[{"name": "core", "size": 4632}]`, the series is `/core/size`, and `/0/size` is its alias.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile, only_file
from holdwater.repo.text import NESTING_LIMIT

_MIXED = "it mixes numbers with null or text; write numbers only"


class Pointer(NamedTuple):
    """The two ways to one value: through each list by its entry's name, or by its position."""

    by_name: str = ""
    by_position: str = ""

    def child(self, step: str, name: str | None = None) -> "Pointer":
        return Pointer(f"{self.by_name}/{name or step}", f"{self.by_position}/{step}")

    def series(self, values: Sequence[float] = (), problem: str | None = None) -> RawSeries:
        return RawSeries(self.by_name, values, aliases=[self.by_position], problem=problem)


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    file = only_file(files)
    return series_in(file, file.json(), Pointer())


def name_step(item: Any) -> str | None:
    """Return the `name` of an object as a step of a pointer, if it has one."""
    match item:
        case {"name": str(name)} if name:
            return escape_key(name)
    return None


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
        spellings = [series.name, *series.aliases]
        steps = {step for spelling in spellings for step in _last_steps(spelling, pointers)}
        for index, value in enumerate(series.values):
            if "*" in steps or str(index) in steps:
                name, *aliases = [f"{spelling}/{index}" for spelling in spellings]
                yield RawSeries(name, (value,), aliases=aliases)


def _last_steps(list_name: str, pointers: Iterable[str]) -> Iterator[str]:
    """Yield the last step of each pointer into a list: of `/*/0` and the list `/sizes`, `0`."""
    for pointer in pointers:
        parent, _, last_step = pointer.rpartition("/")
        if re.fullmatch(re.escape(parent).replace(r"\*", "[^/]+"), list_name):
            yield last_step


def series_in(file: ResultFile, value: Any, pointer: Pointer) -> Iterator[RawSeries]:
    """Yield the series in the value that stands at `pointer`."""
    if _is_number(value):
        yield pointer.series((float(value),))
    elif isinstance(value, dict | list) and pointer.by_position.count("/") >= NESTING_LIMIT:
        raise file.too_deep()
    elif isinstance(value, list) and all(map(_is_number, value)):
        yield pointer.series(list(map(float, value)))
    elif isinstance(value, list):
        if any(map(_is_number, value)):
            yield pointer.series(problem=_MIXED)
        names = _entry_names(value)
        for index, item in enumerate(value):
            if isinstance(item, dict | list):
                yield from series_in(file, item, pointer.child(str(index), names.get(index)))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from series_in(file, item, pointer.child(escape_key(key)))


def _entry_names(entries: Sequence[Any]) -> dict[int, str]:
    """Return by position each name that no other entry has, as its name or as its position."""
    names = [name_step(entry) for entry in entries]
    counts = Counter(names)
    counts.update(str(index) for index in range(len(entries)))
    return {index: name for index, name in enumerate(names) if name and counts[name] == 1}


def _is_number(value: Any) -> bool:
    # ResultFile.json reads integers as floats too.
    return isinstance(value, float | bool)


def recognises(preview: Preview) -> bool:
    return preview.json is not None


IMPORTER = Importer(read, recognises)
