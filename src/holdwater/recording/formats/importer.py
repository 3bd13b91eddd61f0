"""What the module of a result format provides: an `IMPORTER` that yields series."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from holdwater.model.terms import Better, Measures
from holdwater.recording.formats.preview import Preview


class RawSeries(NamedTuple):
    """One series as its tool wrote it, such as `RawSeries("parse", [12.1, 11.8], "ms")`."""

    name: str
    values: Sequence[float] = ()
    unit: str | None = None
    """A symbol such as `ns/op`. It implies `better` and `measures` where they are absent."""
    better: Better | None = None
    measures: Measures | None = None
    clusters: Sequence[int] | None = None
    """How many values in a row came from one process. Absent if all are independent."""
    aliases: Sequence[str] = ()
    """Other names for the series. One that two series share is dropped."""
    problem: str | None = None
    """Why the values cannot be used, and the remedy. The other series are still recorded."""
    summary: str | None = None
    """Where the one value summarises a run, its statistic: `mean`, `median`, `p95` or `max`."""


class Importer(NamedTuple):
    """How to find and read the results of one format."""

    read: Callable[..., Iterable[RawSeries]]
    """Takes the files that one run wrote. Raises Unreadable to refuse the whole result."""
    recognises: Callable[[Preview], bool]
    """Whether a file is surely of this format. It need not be a result that `read` accepts."""
    output_name: str = "result.json"
    """The file name in `{output}`. Some tools choose what to write by its extension."""
    in_folder: tuple[str, ...] = ("*.json",)
    """Where the result is a folder, the patterns of the files to read."""
    shows_output: bool = False
    """Whether a result on standard output is also progress, which the user should see."""
