"""What `holdwater add` prints: the series of its run, and the citations to paste."""

from collections.abc import Iterator, Sequence
from statistics import median

from holdwater.model.declarations import BenchmarkSuite, CommandSuite
from holdwater.model.formatting import amount, citable_text
from holdwater.model.metrics import Metric
from holdwater.model.printable import counted
from holdwater.model.records import SeriesRecord

_MOST_LINES = 40


def render(
    suite: CommandSuite,
    record: SeriesRecord,
    metrics: Sequence[Metric],
    methodology_path: str,
    report_path: str,
) -> str:
    source = f" from {suite.output}" if suite.output else ""
    citations = [_citation(metric, report_path) for metric in metrics]
    lines = [
        f"added the suite `{suite.id}` to {methodology_path}, read as `{suite.format}`{source}",
        "",
        "Series:",
        *_listed(list(_series(record))),
        "",
        "Citations to paste, with the figures of this one run:",
        *_listed(citations),
        "",
        "Next:",
        *(f"  - {step}" for step in _next_steps(suite, metrics, methodology_path)),
    ]
    return "\n".join(lines)


def _series(record: SeriesRecord) -> Iterator[str]:
    for name, series in record.series.items():
        value = amount(median(series.samples), series.unit or "").strip()
        yield f"{name or 'the number'}: {value} ({counted(series.count, 'sample')})"
    for name, reason in record.unusable.items():
        yield f"{name}: no samples, since {reason}"


def _citation(metric: Metric, report_path: str) -> str:
    """Return `[2.6x](EVIDENCE.md#speed-vs.grep) faster`, and after it what that measures."""
    if metric.value is None:
        return f"{metric.id} has no value; see `holdwater explain {metric.id}` once it is recorded"
    figure, direction = citable_text(metric, metric.value)
    citation = f"[{figure.strip()}]({report_path}#{metric.id}) {direction}".rstrip()
    subject = " against ".join(arm.name for arm in reversed(metric.arms or ()))
    return f"{citation}    {subject}".rstrip()


def _next_steps(suite: CommandSuite, metrics: Sequence[Metric], path: str) -> Iterator[str]:
    if any(metric.better is None for metric in metrics):
        yield f"in {path}, give a `unit` or `better` to each metric whose result does not say it"
    is_benchmark = isinstance(suite, BenchmarkSuite)
    if is_benchmark and len(metrics) > 1 and not any(metric.compare for metric in metrics):
        example = f"{{id: gain, suite: {suite.id}, control: THEIRS, treatment: OURS}}"
        yield f"to compare two series, add a metric such as {example}"
    yield f"paste a citation, and run `holdwater refresh {suite.id}` to record and fix it"


def _listed(lines: Sequence[str]) -> Iterator[str]:
    for line in lines[:_MOST_LINES]:
        yield f"  {line}"
    if len(lines) > _MOST_LINES:
        yield f"  and {len(lines) - _MOST_LINES} more"
