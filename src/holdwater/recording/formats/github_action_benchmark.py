"""Reads the custom JSON of github-action-benchmark: a list of a name, a unit and a value each.

The direction stands in the workflow and not in the file, so only the unit can imply it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile


@dataclass
class _Entry:
    name: str
    unit: str
    value: float


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    for file in files:
        for entry in file.json_as(list[_Entry], "list for github-action-benchmark"):
            yield RawSeries(entry.name, [entry.value], entry.unit)


def recognises(preview: Preview) -> bool:
    match preview.json:
        case [{"name": str(), "unit": str(), "value": float()} as entry, *_]:
            return set(entry) <= {"name", "unit", "value", "range", "extra"}
    return False


IMPORTER = Importer(read, recognises)
