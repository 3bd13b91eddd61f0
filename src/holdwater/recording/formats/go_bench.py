"""The text that `go test -bench` prints: one sample a line, as pairs of a value and its unit."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from holdwater.model.errors import Unreadable
from holdwater.model.terms import Better, Measures
from holdwater.recording.formats.files import ResultFile
from holdwater.recording.formats.imported import Reading

_NAME = re.compile(r"Benchmark(?![a-z])[^\s:]\S*|Benchmark")
_FAILED = re.compile(r"--- FAIL: (Benchmark\S*)")
_RUN_FAILED = re.compile(r"^(?:FAIL\b|panic: ).*", re.MULTILINE)
_PROCESSORS = re.compile(r"-[0-9]+$")
_OF_MEMORY = ("B/op", "allocs/op")
_TORN = "a result line is torn; stop the benchmark from printing while it runs"


@dataclass
class _Benchmark:
    package: str
    name: str
    samples: list[dict[str, float]] = field(default_factory=list)
    fault: str | None = None


def read(files: Sequence[ResultFile]) -> Iterator[Reading]:
    benchmarks = [benchmark for file in files for benchmark in _benchmarks(file)]
    # With one processor there is no ending, and `/size-100` must not lose its own.
    endings = {"".join(_PROCESSORS.findall(b.name)) for b in benchmarks if b.samples}
    ending = endings.pop() if len(endings) == 1 else ""
    uses = Counter(benchmark.name for benchmark in benchmarks)
    for benchmark in benchmarks:
        plain = [benchmark.name.removesuffix(ending), benchmark.name]
        qualified = [f"{benchmark.package}.{name}" for name in plain if benchmark.package]
        is_unique = uses[benchmark.name] == 1
        yield from _readings(benchmark, plain + qualified if is_unique else qualified or plain)


def _readings(benchmark: _Benchmark, names: Sequence[str]) -> Iterator[Reading]:
    units = dict.fromkeys(unit for sample in benchmark.samples for unit in sample) or ["ns/op"]
    for unit in units:
        values = [sample[unit] for sample in benchmark.samples if unit in sample]
        spellings = [f"{name}:{unit}" for name in names]
        name, *aliases = [*names, *spellings] if unit == "ns/op" else spellings
        reading = Reading(name, values, unit, aliases=aliases, fault=benchmark.fault)
        if unit in _OF_MEMORY:
            reading = reading._replace(better=Better.LOWER, measures=Measures.MEMORY)
        yield reading


def _benchmarks(file: ResultFile) -> list[_Benchmark]:
    text = file.text()
    found: dict[tuple[str, str], _Benchmark] = {}
    package = ""
    for line in text.splitlines(keepends=True):
        name, *fields = line.split() or [""]
        if name == "pkg:":
            package = " ".join(fields)
        elif fields and _NAME.fullmatch(name):
            _add(file, found.setdefault((package, name), _Benchmark(package, name)), line)
    _mark_failures(file, text, found)
    if not found:
        problem = "holds no line of `go test -bench`"
        raise Unreadable(file.name, problem, "pass `-bench .`, without `-json`; or check `format`")
    return list(found.values())


def _add(file: ResultFile, benchmark: _Benchmark, line: str) -> None:
    sample = _sample(line.split()[1:])
    like_the_rest = sample and all(sample.keys() == s.keys() for s in benchmark.samples[-1:])
    if not (line.endswith("\n") or like_the_rest):
        raise file.cut_short("ends inside a result line")
    if sample:
        benchmark.samples.append(sample)
    else:
        benchmark.fault = _TORN


def _sample(fields: Sequence[str]) -> dict[str, float]:
    loops, *pairs = fields
    try:
        sample = dict(zip(pairs[1::2], map(float, pairs[::2]), strict=True))
    except ValueError:
        return {}
    return sample if loops.isdecimal() else {}


def _mark_failures(file: ResultFile, text: str, found: dict[tuple[str, str], _Benchmark]) -> None:
    """A pipe such as `| tee` hides the exit code of `go test`, so its text has to tell."""
    failed = _FAILED.findall(text)
    if not failed and (sign := _RUN_FAILED.search(text)):
        raise Unreadable(file.name, f"tells of a failed run (`{sign[0][:80]}`)", "mend that")
    for name in failed:
        named = [b for b in found.values() if name in (b.name, _PROCESSORS.sub("", b.name))]
        for benchmark in named or [found.setdefault(("", name), _Benchmark("", name))]:
            benchmark.fault = "it failed; mend it, or leave it out with `-bench`"
