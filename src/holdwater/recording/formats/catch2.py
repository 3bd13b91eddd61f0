"""Reads Catch2's benchmarks, from `--reporter xml` or the console. It gives their mean time."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from holdwater.model.errors import Unreadable
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.naming import as_main, shortest_first, tails
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

_KIND = "Catch2 report"
_TABLE_HEAD = re.compile(r"^benchmark name +samples +iterations", re.MULTILINE)
_TIME = r"([0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]+)?) (ns|us|ms|s|m)"
_FIRST_ROW = re.compile(rf"(\S.*?) +[0-9]+ +[0-9]+ +{_TIME}")
_ROW_OF_MEANS = re.compile(rf" +{_TIME} .*")
_LAST_LINE = re.compile(r"^(?:All tests passed|assertions: |test cases: )", re.MULTILINE)
_FAILURE = re.compile(r"^(?:.*: FAILED:|.*Benchmark failed \().*", re.MULTILINE)
_RULE = "-" * 20


class _Benchmark(NamedTuple):
    name_parts: list[str]
    """Its test case, any sections, and its own name."""
    series: RawSeries


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    benchmarks: list[_Benchmark] = []
    for file in files:
        if file.data().lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
            benchmarks += _from_xml(file)
        else:
            benchmarks += _from_console(file)
    if not benchmarks:
        remedy = "select a hidden one by its tag, such as `[!benchmark]`, or check `format`"
        raise Unreadable(files[0].name, "holds no benchmark of Catch2", remedy)
    all_names = [tails(benchmark.name_parts, "/") for benchmark in benchmarks]
    for benchmark, names in zip(benchmarks, shortest_first(all_names), strict=True):
        yield as_main(names, "time", benchmark.series)


def _from_xml(file: ResultFile) -> Iterator[_Benchmark]:
    for case in file.xml(_KIND, "Catch2TestRun", "Catch").iter("TestCase"):
        has_failed = case.find("OverallResult[@success='false']") is not None
        for parts, result in _results_in(case, []):
            yield _Benchmark(parts, _xml_series(file, result, has_failed=has_failed))


def _results_in(element: Element, outer_names: list[str]) -> Iterator[tuple[list[str], Element]]:
    names = [*outer_names, element.get("name", "")]
    if element.tag == "BenchmarkResults":
        yield names, element
    for child in element:
        if child.tag in ("Section", "BenchmarkResults"):
            yield from _results_in(child, names)


def _xml_series(file: ResultFile, result: Element, *, has_failed: bool) -> RawSeries:
    failure = result.find("failed")
    if failure is not None:
        return RawSeries("", problem=f"it failed ({failure.get('message')}); mend it")
    mean = result.find("mean")
    if has_failed or mean is None:
        return RawSeries("", problem="its test case failed; mend that")
    nanoseconds = file.validated(mean.get("value"), float, _KIND)
    return RawSeries("", [nanoseconds], "ns", summary="mean")


def _from_console(file: ResultFile) -> Iterator[_Benchmark]:
    text = file.console_text()
    if failure := _FAILURE.search(text):
        raise file.failed_run(failure[0])
    if _TABLE_HEAD.search(text) and not _LAST_LINE.search(text):
        raise file.cut_short("ends before the totals of its tests")
    # Rules cut the text into a test case's names, its place and the table's head, and the table.
    blocks = re.split(rf"(?m)^{_RULE}-*\n", text)
    for names, head, table in zip(blocks, blocks[1:], blocks[2:], strict=False):
        if _TABLE_HEAD.search(head):
            outer_names = [name.strip() for name in names.splitlines()]
            # `--benchmark-no-analysis` leaves one row, which has the mean.
            for name, series in _table_series(table, has_estimates="std dev" in head):
                yield _Benchmark([*outer_names, name], series)


def _table_series(table: str, *, has_estimates: bool) -> Iterator[tuple[str, RawSeries]]:
    """Yield each benchmark's name and mean. A long name begins on the lines above its numbers."""
    name_lines: list[str] = []
    lines = [line.rstrip() for line in table.splitlines()]
    for line, next_line in zip(lines, [*lines[1:], ""], strict=True):
        if first_row := _FIRST_ROW.fullmatch(line):
            name = " ".join([*name_lines, first_row[1]])
            if not has_estimates:
                yield name, _mean(first_row[2], first_row[3])
            elif means := _ROW_OF_MEANS.fullmatch(next_line):
                yield name, _mean(means[1], means[2])
            else:
                yield name, RawSeries("", problem="its row is torn; use `--reporter xml`")
        if first_row or not line[:1].strip():
            name_lines = []
        else:
            name_lines.append(line)


def _mean(number: str, unit: str) -> RawSeries:
    if unit == "m":
        unit = "min"
    return RawSeries("", [float(number)], unit, summary="mean")


def recognises(preview: Preview) -> bool:
    if preview.xml_root in ("Catch2TestRun", "Catch"):
        return "<BenchmarkResults" in preview.text
    return bool(_TABLE_HEAD.search(preview.text))


IMPORTER = Importer(read, recognises, output_name="result.xml", in_folder=("*.xml",))
