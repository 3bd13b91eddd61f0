"""What the evidence says once suites are recorded, and what its user should do next."""

import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from holdwater.calculator.wording import counted
from holdwater.evidence.summary import assess
from holdwater.model.answers import Summary
from holdwater.model.declarations import LiveSuite, Suite
from holdwater.model.formatting import amount, headline, interval_text
from holdwater.model.metrics import Metric
from holdwater.model.records import Record, SeriesRecord
from holdwater.model.shortfalls import (
    Rule,
)
from holdwater.model.terms import Comparison
from holdwater.repo.project import Project

_MOST_LINES = 40
_MOST_PATHS = 8
_MORE_SAMPLES_HELP = (Rule.MIN_SAMPLES, Rule.MAX_INTERVAL_WIDTH)


class Recorded(NamedTuple):
    suite: Suite
    records: Sequence[Record] = ()
    """Of a live suite, none: they may be those of an earlier recording."""


def outcome(project: Project, recorded: Sequence[Recorded]) -> Iterator[str]:
    """Yield lines for people. `project` must be a snapshot from after the recordings."""
    assessment = assess(project)
    if assessment.broken_declarations:
        yield f"the metrics cannot be shown yet: {assessment.broken_declarations}"
        return
    unclean = {view.id: view.unclean for view in assessment.summary.suites}
    summary = assessment.as_if_clean
    steps: list[str] = []
    for suite, records in recorded:
        # What staging changes is said once, as a step, and not under each metric.
        metrics = _leading(summary, suite)
        if metrics:
            yield f"{suite.id}:"
            for metric in metrics:
                yield from _metric(metric, is_clean=not unclean[suite.id])
            steps += _steps_for(suite, metrics, project.settings.report)
        else:
            yield from _series_found(project, suite, records[-1])
    unstaged = sorted({path for suite, _ in recorded for path in unclean[suite.id]})
    if any(_leading(summary, suite) for suite, _ in recorded):
        yield "next:"
        yield from (f"  {step}" for step in _in_order(project, unstaged, steps))


def _leading(summary: Summary, suite: Suite) -> list[Metric]:
    """A live suite's many metrics mostly miss the same rules, so its first speaks for them."""
    metrics = [metric for metric in summary.metrics if metric.suite == suite.id]
    if not isinstance(suite, LiveSuite):
        return metrics
    return [metric for metric in metrics if metric.id == summary.primary_metric] or metrics[:1]


def _metric(metric: Metric, *, is_clean: bool) -> Iterator[str]:
    if metric.value is None:
        yield f"  {metric.id}: not measured"
    else:
        interval = f", {interval_text(metric)}" if metric.interval else ""
        waiting = " once its inputs are staged" if metric.stands and not is_clean else ""
        yield f"  {metric.id}: {headline(metric)}{interval}, n={metric.n}: {metric.status}{waiting}"
    yield from (f"    unmet: {miss}" for miss in metric.unmet)
    yield from (f"    warning: {warning}" for warning in metric.warnings)
    if metric.is_unclear:
        yield "    no clear change: the interval holds zero"


def _steps_for(suite: Suite, metrics: Sequence[Metric], report: str) -> Iterator[str]:
    shortfalls = [shortfall for metric in metrics for shortfall in metric.shortfalls]
    if isinstance(suite, LiveSuite):
        yield f"see each pair: holdwater explain {metrics[0].id}"
        yield "see the other metrics, and where the treatment costs more: holdwater summary"
    elif any(shortfall.rule in _MORE_SAMPLES_HELP for shortfall in shortfalls):
        yield f"add samples, on a quiet machine: holdwater record {suite.id}"
    citations = [_citation(metric, report) for metric in metrics if _can_back(metric)]
    yield from (f"cite it: {citation}" for citation in citations)
    if citations and suite.as_of:
        yield f"name {suite.as_of} in the same paragraph, or in a heading above it"


def _in_order(project: Project, unstaged: Sequence[str], steps: Sequence[str]) -> Iterator[str]:
    if unstaged:
        tops = dict.fromkeys(path.partition("/")[0] for path in unstaged)
        paths = shlex.join(unstaged if len(unstaged) <= _MOST_PATHS else tops)
        yield f"stage the inputs that were measured: git add {paths}"
    yield from dict.fromkeys(steps)
    yield "update cited figures and the report: holdwater check --fix"
    yield f"commit the records with the code: git add {shlex.quote(project.settings.evidence)}"


def _can_back(metric: Metric) -> bool:
    """Offer no citation that `check` would refuse."""
    return metric.stands and not (metric.backs_nothing or metric.is_unclear)


def _citation(metric: Metric, report: str) -> str:
    if metric.member:
        family = metric.member.family
        return f"| [{family}]({report}#{family}) | as the header of a table's column"
    said = headline(metric).partition(" (")[0]
    is_relative = metric.compare is Comparison.RATIO and metric.value
    figure, _, words = said.partition(" ") if is_relative else (said, "", "")
    return f"[{figure}]({report}#{metric.id}) {words}".rstrip()


def _series_found(project: Project, suite: Suite, record: Record) -> Iterator[str]:
    assert isinstance(record, SeriesRecord), "the other kinds of suite bring their own metrics"
    yield f"{suite.id}: no metric is declared on it yet. Its result holds these series:"
    lines = [
        f"  {name or 'the whole result'}: {counted(len(series.samples), 'value')}, the first "
        + amount(series.samples[0], series.unit or "")
        for name, series in record.series.items()
    ]
    lines += [f"  {name}: no samples: {reason}" for name, reason in record.unusable.items()]
    yield from lines[:_MOST_LINES]
    if len(lines) > _MOST_LINES:
        yield f"  and {len(lines) - _MOST_LINES} more, in the record"
    first, series = next(iter(record.series.items()))
    quoted = first.replace("'", "''")
    remark = "" if series.unit or series.measures else "  # and its unit, such as `unit: ms`"
    yield f"  declare one in {project.settings.methodology}; that needs no new recording:"
    yield "    metrics:"
    yield f"      - {{id: {suite.id}, suite: {suite.id}, series: '{quoted}'}}{remark}"
