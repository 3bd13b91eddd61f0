"""Reads `size-limit --json`. A size over its limit is still a true size, so it is read too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.naming import as_main, as_measure
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

_KIND = "size-limit result"
_NO_FILES = "its size is 0, so size-limit found no file; build first, or correct its `path`"


@dataclass
class _Check:
    name: str
    size: float | None = None
    loading: float | None = None
    running: float | None = None


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    for file in files:
        match file.json():
            case {"error": str(error)}:
                raise file.failed_run(error)
        for check in file.json_as(list[_Check], _KIND):
            if check.size is None and check.running is None:
                raise file.wrong_format(_KIND, f"`{check.name}` has no size")
            yield from _all_series(check)


def _all_series(check: _Check) -> Iterator[RawSeries]:
    """Yield the size as `NAME`, and the times as `NAME:loading` and `NAME:running`."""
    names = [check.name]
    problem = None
    if check.size == 0:
        problem = _NO_FILES
    if check.size is not None:
        yield as_main(names, "size", RawSeries("", [check.size], "B", problem=problem))
    for measure, seconds in (("loading", check.loading), ("running", check.running)):
        if seconds is not None:
            yield as_measure(names, RawSeries(measure, [seconds], "s", problem=problem))


def recognises(preview: Preview) -> bool:
    match preview.json:
        case [{"name": str(), "size": float()} as check, *_]:
            return set(check) <= {"name", "passed", "size", "sizeLimit", "loading", "running"}
    return False


IMPORTER = Importer(read, recognises)
