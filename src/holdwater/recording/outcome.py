"""The text that ends a recording: what the metrics now say, and what to do next."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from holdwater.calculator.suite_metrics import needs_more_data
from holdwater.evidence.next_steps import staging_command
from holdwater.evidence.summary import assess
from holdwater.model.answers import Summary
from holdwater.model.declarations import LiveSuite, Suite
from holdwater.model.formatting import amount, citable_text, headline, interval_text
from holdwater.model.git_commands import git_add
from holdwater.model.metrics import Metric
from holdwater.model.printable import counted
from holdwater.model.records import Record, SeriesRecord
from holdwater.repo.project import Project

_MOST_SERIES_LISTED = 40


class Recorded(NamedTuple):
    """A suite that `record` has finished with."""

    suite: Suite
    records: Sequence[Record] = ()
    """The new records. Empty for a live suite, whose runs are reported as they end."""


def outcome_lines(project: Project, recorded: Sequence[Recorded]) -> Iterator[str]:
    """Yield each suite's metrics, then the next steps. Open `project` after the recordings."""
    assessment = assess(project)
    if assessment.broken_declarations:
        yield f"the metrics cannot be shown yet: {assessment.broken_declarations}"
        return
    unstaged_by_suite = {view.id: view.unclean for view in assessment.summary.suites}

    has_metrics = False
    unstaged: set[str] = set()
    suite_steps: list[str] = []
    for suite, records in recorded:
        unstaged.update(unstaged_by_suite[suite.id])
        # Metrics are shown as if the inputs were staged. Staging is named once, as a step.
        metrics = _metrics_to_show(assessment.as_if_clean, suite)
        if not metrics:
            yield from _series_lines(project, suite, records[-1])
            continue
        has_metrics = True
        yield f"{suite.id}:"
        for metric in metrics:
            yield from _metric_lines(metric, is_staged=not unstaged_by_suite[suite.id])
        suite_steps += _steps_for_suite(suite, metrics, project.settings.report)

    if has_metrics:
        yield "next:"
        for step in _all_steps(project, sorted(unstaged), suite_steps):
            yield f"  {step}"


def _metrics_to_show(summary: Summary, suite: Suite) -> list[Metric]:
    """Return a suite's metrics. A live suite has many with the same status, so one is enough."""
    metrics = [metric for metric in summary.metrics if metric.suite == suite.id]
    if not isinstance(suite, LiveSuite):
        return metrics
    for metric in metrics:
        if metric.id == summary.primary_metric:
            return [metric]
    return metrics[:1]


def _metric_lines(metric: Metric, *, is_staged: bool) -> Iterator[str]:
    if metric.value is None:
        yield f"  {metric.id}: not measured"
    else:
        line = f"  {metric.id}: {headline(metric)}"
        if metric.interval:
            line += f", {interval_text(metric)}"
        line += f", n={metric.n}"
        if metric.repetitions and metric.repetitions > 1:
            line += f" in {metric.repetitions} repetitions"
        if metric.backs_nothing:
            line += f": {metric.weakest_class}, so it backs no claim"
        elif metric.stands and not is_staged:
            line += f": {metric.status} once its inputs are staged"
        else:
            line += f": {metric.status}"
        yield line
    for shortfall in metric.shortfalls:
        yield f"    unmet: {shortfall.with_meaning}"
    if metric.advice:
        yield f"    advice: {metric.advice}"
    for warning in metric.warnings:
        yield f"    warning: {warning}"
    if metric.is_unclear:
        yield "    no clear change: the interval holds zero"


def _steps_for_suite(suite: Suite, metrics: Sequence[Metric], report: str) -> Iterator[str]:
    if isinstance(suite, LiveSuite):
        yield f"see each pair: holdwater explain {metrics[0].id}"
        yield "see the other metrics, and where the treatment costs more: holdwater summary"
    elif needs_more_data(metrics):
        yield f"follow the advice above, on a quiet machine: holdwater record {suite.id}"

    citable = [metric for metric in metrics if _is_citable(metric)]
    for metric in citable:
        yield f"cite it: {_example_citation(metric, report)}"
    if citable and suite.as_of:
        yield f"name {suite.as_of} in the same paragraph, or in a heading above it"


def _all_steps(
    project: Project, unstaged: Sequence[str], suite_steps: Sequence[str]
) -> Iterator[str]:
    if unstaged:
        yield f"stage the inputs that were measured: {staging_command(unstaged)}"
    yield from dict.fromkeys(suite_steps)
    yield "update cited figures and the report: holdwater check --fix"
    yield f"commit the records with the code: {git_add([project.settings.evidence])}"


def _is_citable(metric: Metric) -> bool:
    """Return whether `check` would accept a citation of this metric."""
    return metric.stands and not metric.backs_nothing and not metric.is_unclear


def _example_citation(metric: Metric, report: str) -> str:
    """Return Markdown that the user can paste, such as `[3x](EVIDENCE.md#speedup) faster`."""
    if metric.member:
        family = metric.member.family
        return f"| [{family}]({report}#{family}) | as the header of a table's column"
    assert metric.value is not None, "a citable metric has a value"
    figure, direction = citable_text(metric, metric.value)
    return f"[{figure}]({report}#{metric.id}) {direction}".rstrip()


def _series_lines(project: Project, suite: Suite, record: Record) -> Iterator[str]:
    """List the series of a suite that has no metric yet, and show how to declare one."""
    assert isinstance(record, SeriesRecord), "the other kinds of suite have built-in metrics"
    yield f"{suite.id}: no metric is declared on it yet. Its result holds these series:"
    lines = []
    for name, series in record.series.items():
        if series.sketches:
            example = f"around {amount(series.sketches[0].mean, series.unit or '')}"
        else:
            example = f"the first {amount(series.samples[0], series.unit or '')}"
        count = counted(series.count, "value")
        lines.append(f"  {name or 'the whole result'}: {count}, {example}")
    for name, reason in record.unusable.items():
        lines.append(f"  {name}: no samples: {reason}")
    yield from lines[:_MOST_SERIES_LISTED]
    if len(lines) > _MOST_SERIES_LISTED:
        yield f"  and {len(lines) - _MOST_SERIES_LISTED} more, in the record"

    name, series = next(iter(record.series.items()))
    escaped_name = name.replace("'", "''")
    declaration = f"{{id: {suite.id}, suite: {suite.id}, series: '{escaped_name}'}}"
    if not series.unit and not series.measures:
        declaration += "  # and its unit, such as `unit: ms`"
    yield f"  declare one in {project.settings.methodology}; that needs no new recording:"
    yield "    metrics:"
    yield f"      - {declaration}"
