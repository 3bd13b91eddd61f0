"""Reads the text that `go test -bench` prints, which `-json` wraps in events.

A result line has a name, the number of iterations, and pairs of a value and its unit:
`BenchmarkParse-8  1000  1234 ns/op  56 B/op`. Each pair is one sample.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from holdwater.model.errors import Unreadable
from holdwater.model.terms import Better, Measures
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

_NAME = re.compile(r"Benchmark(?![a-z])[^\s:]\S*|Benchmark")
_RESULT_LINE = re.compile(r"^Benchmark\S*\s+[0-9]+\s+[0-9.]+ ns/op", re.MULTILINE)
_FIRST_EVENT = re.compile(r'\s*\{\s*"(?:Time|Action|ImportPath)"')
_FAILED = re.compile(r"--- FAIL: (Benchmark\S*)")
_RUN_FAILED = re.compile(r"^(?:FAIL\b|panic: ).*", re.MULTILINE)
_PROCESSORS = re.compile(r"-[0-9]+$")
_MEMORY_UNITS = ("B/op", "allocs/op")
_TORN = "a result line is torn; stop the benchmark from printing while it runs"


@dataclass
class _Benchmark:
    package: str
    name: str
    samples: list[dict[str, float]] = field(default_factory=list)
    problem: str | None = None


@dataclass
class _Event:
    Action: str
    Package: str = ""
    Test: str = ""
    Output: str = ""


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    benchmarks = [benchmark for file in files for benchmark in _benchmarks(file)]
    suffix = _processor_suffix(benchmarks)
    name_counts = Counter(benchmark.name for benchmark in benchmarks)
    for benchmark in benchmarks:
        names = _names(benchmark, suffix, is_unique=name_counts[benchmark.name] == 1)
        yield from _all_series(benchmark, names)


def _processor_suffix(benchmarks: Sequence[_Benchmark]) -> str:
    """Return the ending that Go adds for GOMAXPROCS, such as `-8`, if all names have the same.

    With one processor Go adds none, and `BenchmarkParse/size-100` must then keep its `-100`.
    """
    suffixes = set()
    for benchmark in benchmarks:
        if benchmark.samples:
            suffixes.add("".join(_PROCESSORS.findall(benchmark.name)))
    if len(suffixes) == 1:
        return suffixes.pop()
    return ""


def _names(benchmark: _Benchmark, suffix: str, *, is_unique: bool) -> list[str]:
    """Return a benchmark's name, then its aliases. A name that is not unique gets its package."""
    short_names = [benchmark.name.removesuffix(suffix), benchmark.name]
    if not benchmark.package:
        return short_names
    full_names = [f"{benchmark.package}.{name}" for name in short_names]
    if is_unique:
        return short_names + full_names
    return full_names


def _all_series(benchmark: _Benchmark, names: Sequence[str]) -> Iterator[RawSeries]:
    """Yield `ns/op` as `NAME`, and each other unit as `NAME:UNIT`."""
    units = dict.fromkeys(unit for sample in benchmark.samples for unit in sample)
    # A failed benchmark has no samples, and still needs a series to carry its problem.
    for unit in units or ["ns/op"]:
        values = [sample[unit] for sample in benchmark.samples if unit in sample]
        spellings = [f"{name}:{unit}" for name in names]
        if unit == "ns/op":
            spellings = [*names, *spellings]
        name, *aliases = spellings
        series = RawSeries(name, values, unit, aliases=aliases, problem=benchmark.problem)
        if unit in _MEMORY_UNITS:
            series = series._replace(better=Better.LOWER, measures=Measures.MEMORY)
        yield series


def _benchmarks(file: ResultFile) -> list[_Benchmark]:
    text = file.text()
    if _FIRST_EVENT.match(text):
        text = _text_of_events(file)
    found: dict[tuple[str, str], _Benchmark] = {}
    package = ""
    for line in text.splitlines(keepends=True):
        name, *fields = line.split() or [""]
        if name == "pkg:":
            package = " ".join(fields)
        elif fields and _NAME.fullmatch(name):
            benchmark = found.setdefault((package, name), _Benchmark(package, name))
            _add_sample(file, benchmark, line)
    _mark_failures(file, text, found)
    if not found:
        problem = "holds no line of `go test -bench`"
        raise Unreadable(file.name, problem, "pass `-bench .`, or check `format`")
    return list(found.values())


def _text_of_events(file: ResultFile) -> str:
    """Join the output of `-json` by package, since one line may come in several events."""
    outputs: dict[str, list[str]] = defaultdict(list)
    running = set()
    for line in file.json_lines():
        event = file.validated(line, _Event, "output of `go test -json`")
        outputs[event.Package].append(event.Output)
        if event.Action in ("pass", "fail", "skip") and not event.Test:
            running.discard(event.Package)
        elif event.Package:
            running.add(event.Package)
    if running:
        raise file.cut_short(f"ends before the package `{min(running)}` does")
    return "".join(output for package in outputs.values() for output in package)


def _add_sample(file: ResultFile, benchmark: _Benchmark, line: str) -> None:
    sample = _parse_sample(line.split()[1:])
    if not line.endswith("\n") and not _looks_whole(sample, benchmark):
        raise file.cut_short("ends inside a result line")
    if sample:
        benchmark.samples.append(sample)
    else:
        benchmark.problem = _TORN


def _looks_whole(sample: dict[str, float], benchmark: _Benchmark) -> bool:
    """Whether a last line that has no line end still has all units of the line before it."""
    if not sample:
        return False
    return not benchmark.samples or sample.keys() == benchmark.samples[-1].keys()


def _parse_sample(fields: Sequence[str]) -> dict[str, float]:
    """Read `["1000", "5.2", "ns/op"]` as `{"ns/op": 5.2}`. Other text gives an empty dict."""
    iterations, *pairs = fields
    if not iterations.isdecimal():
        return {}
    values, units = pairs[::2], pairs[1::2]
    try:
        return dict(zip(units, map(float, values), strict=True))
    except ValueError:
        return {}


def _mark_failures(file: ResultFile, text: str, found: dict[tuple[str, str], _Benchmark]) -> None:
    """Find failures in the text, since a pipe such as `| tee` hides the exit code of `go test`."""
    failed_names = _FAILED.findall(text)
    failed_run = _RUN_FAILED.search(text)
    if failed_run and not failed_names:
        raise file.failed_run(failed_run[0])
    for name in failed_names:
        failed = [benchmark for benchmark in found.values() if _is_named(benchmark, name)]
        if not failed:
            # It failed before its first result line.
            found["", name] = _Benchmark("", name)
            failed = [found["", name]]
        for benchmark in failed:
            benchmark.problem = "it failed; mend it, or leave it out with `-bench`"


def _is_named(benchmark: _Benchmark, name: str) -> bool:
    return name in (benchmark.name, _PROCESSORS.sub("", benchmark.name))


def recognises(preview: Preview) -> bool:
    match preview.first_json_line:
        case {"Action": str()}:
            return "ns/op" in preview.text
    return bool(_RESULT_LINE.search(preview.text))


IMPORTER = Importer(
    read, recognises, output_name="result.txt", in_folder=("*.txt", "*.jsonl"), shows_output=True
)
