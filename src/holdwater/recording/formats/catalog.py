"""The importer of each `format`."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from holdwater.model.declarations import ResultFormat
from holdwater.recording.formats import (
    cobertura,
    coverage,
    criterion,
    go_bench,
    google_benchmark,
    hyperfine,
    jmh,
    junit,
    pointers,
    pyperf,
    pytest_benchmark,
)
from holdwater.recording.formats.files import ResultFile
from holdwater.recording.formats.imported import Reading


class Importer(NamedTuple):
    read: Callable[[Sequence[ResultFile]], Iterable[Reading]]
    output_name: str = "result.json"
    """What `{output}` ends in: some tools choose what to write by the ending."""
    in_folder: tuple[str, ...] = ("*.json",)
    """Which files of a folder are results."""


IMPORTERS: dict[ResultFormat, Importer] = {
    "hyperfine": Importer(hyperfine.read),
    "pytest-benchmark": Importer(pytest_benchmark.read),
    "pyperf": Importer(pyperf.read, in_folder=("*.json", "*.json.gz")),
    "google-benchmark": Importer(google_benchmark.read),
    "go-bench": Importer(go_bench.read, "result.txt", ("*.txt",)),
    "criterion": Importer(criterion.read, "criterion", ("sample.json", "estimates.json")),
    "jmh": Importer(jmh.read),
    "coverage": Importer(coverage.read),
    "cobertura": Importer(cobertura.read, "result.xml", ("*.xml",)),
    "junit": Importer(junit.read, "result.xml", ("*.xml",)),
    "json": Importer(pointers.read),
}
