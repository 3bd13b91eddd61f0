"""Reads one JSON object a line. The values at one pointer, in all lines, are one series.

`{"ms": 12.1}` gives a sample of `/ms`, and `{"name": "parse", "ms": 12.1}` one of `/parse/ms`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.json_pointers import Pointer, escape_key, name_step, series_in
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

_MIXED = "some lines have null or text in its place; write numbers only"


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    samples: dict[str, list[float]] = defaultdict(list)
    problems: dict[str, str] = {}
    for file in files:
        for line in file.json_lines():
            root = Pointer()
            if name := name_step(line):
                root = root.child(name)
            for series in series_in(file, line, root):
                samples[series.name] += series.values
                if series.problem:
                    problems[series.name] = series.problem
            # Leaving out the runs that gave no number, such as timeouts, would flatter the rest.
            problems.update(dict.fromkeys(_pointers_without_number(line, root.by_name), _MIXED))
    for pointer, values in samples.items():
        yield RawSeries(pointer, values, problem=problems.get(pointer))


def _pointers_without_number(value: Any, pointer: str) -> Iterator[str]:
    if value is None or isinstance(value, str):
        yield pointer
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _pointers_without_number(item, f"{pointer}/{escape_key(key)}")


def recognises(preview: Preview) -> bool:
    last_line = preview.text.rstrip().rpartition("\n")[2]
    return isinstance(preview.first_json_line, dict) and last_line.lstrip().startswith("{")


IMPORTER = Importer(read, recognises, output_name="result.jsonl", in_folder=("*.jsonl", "*.ndjson"))
