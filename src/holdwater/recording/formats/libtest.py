"""Reads what `cargo bench` prints for `#[bench]`, as text or with `--format json`.

libtest gives the median time of an iteration: `test sum ... bench: 614.35 ns/iter (+/- 8.03)`.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from holdwater.model.errors import Unreadable
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.naming import as_main, as_measure, tails
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

_RESULT = re.compile(
    r"^test (?P<name>.+?) +\.\.\. bench: +(?P<time>[0-9][0-9,]*(?:\.[0-9]+)?) ns/iter"
    r" \(\+/- [0-9,.]+\)(?: = (?P<rate>[0-9]+) MB/s)?",
    re.MULTILINE,
)
_FAILED_TEST = re.compile(r"^test (.+?) +\.\.\. FAILED", re.MULTILINE)
_FAILED_RUN = re.compile(r"^(?:test result: FAILED|error(?:\[\w+\])?: ).*", re.MULTILINE)
_SUITE_START = re.compile(r"^running [0-9]+ tests?$", re.MULTILINE)
_SUITE_END = re.compile(r"^test result: .* measured", re.MULTILINE)
_FAILED = "it failed; mend it, or leave it out with `--skip`"
_UNFINISHED = "ends before its benchmarks do"


@dataclass
class _Event:
    type: str = ""
    """Empty in cargo's own messages."""
    event: str = ""
    name: str = ""
    median: float = math.nan
    mib_per_second: float | None = None


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    for file in files:
        if file.text().lstrip().startswith("{"):
            series = list(_from_events(file))
        else:
            series = list(_from_text(file))
        if not series:
            remedy = "run `cargo bench`, or check the suite's `format`"
            raise Unreadable(file.name, "holds no result of a `#[bench]`", remedy)
        yield from series


def _from_text(file: ResultFile) -> Iterator[RawSeries]:
    text = file.console_text()
    failed_names = _FAILED_TEST.findall(text)
    failed_run = _FAILED_RUN.search(text)
    if failed_run and not failed_names:
        raise file.failed_run(failed_run[0])
    if len(_SUITE_START.findall(text)) > len(_SUITE_END.findall(text)):
        raise file.cut_short(_UNFINISHED)
    for result in _RESULT.finditer(text):
        nanoseconds = float(result["time"].replace(",", ""))
        yield from _all_series(result["name"], nanoseconds, float(result["rate"] or 0))
    yield from map(_failed_series, failed_names)


def _from_events(file: ResultFile) -> Iterator[RawSeries]:
    is_running = False
    for line in file.json_lines():
        event = file.validated(line, _Event, "output of libtest")
        if event.type == "suite":
            if is_running and event.event == "started":
                raise file.cut_short(_UNFINISHED)
            is_running = event.event == "started"
        elif event.type == "bench":
            yield from _all_series(event.name, event.median, event.mib_per_second)
        elif event.event == "failed":
            yield _failed_series(event.name)
    if is_running:
        raise file.cut_short(_UNFINISHED)


def _all_series(name: str, nanoseconds: float, rate: float | None) -> Iterator[RawSeries]:
    names = tails(name.split("::"), "::")
    yield as_main(names, "time", RawSeries("", [nanoseconds], "ns", summary="median"))
    if rate:
        # These are decimal megabytes, even where the JSON calls them `mib_per_second`.
        series = RawSeries("throughput", [rate], "MB/s", aliases=["MB/s"], summary="median")
        yield as_measure(names, series)


def _failed_series(name: str) -> RawSeries:
    return as_main(tails(name.split("::"), "::"), "time", RawSeries("", problem=_FAILED))


def recognises(preview: Preview) -> bool:
    match preview.first_json_line:
        case {"type": "suite", "event": "started"}:
            return '"bench"' in preview.text
    return bool(_RESULT.search(preview.text))


IMPORTER = Importer(
    read, recognises, output_name="result.txt", in_folder=("*.txt", "*.jsonl"), shows_output=True
)
