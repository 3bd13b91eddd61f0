"""The answer of `summary`: the verdict, then every metric and suite in brief."""

from collections.abc import Iterable, Iterator

from holdwater.model.answers import SuiteView, Summary
from holdwater.model.metrics import Metric
from holdwater.model.printable import printable
from holdwater.model.terms import Freshness
from holdwater.report import facts, wording
from holdwater.report.groups import groups_of
from holdwater.views.answers.parts import (
    INDENT,
    NO_METHODOLOGY,
    diagnostics,
    drift,
    hints,
    how_to_cite,
    labelled,
    metric_table,
    section,
    titled,
)
from holdwater.views.columns import Cell, Styled, columns, paragraphs
from holdwater.views.terminal import Palette

_LATEST_POINTS = 10


def summary_text(summary: Summary, paint: Palette, report: str) -> str:
    verdict = summary.verdict
    groups = groups_of(summary.metrics)
    measured = [metric for group in groups if group.is_measured for metric in group.metrics]
    unmeasured = [
        (group.id, facts.why_unmeasured(group)) for group in groups if not group.is_measured
    ]
    return paragraphs(
        [
            paint("bold", printable(verdict.statement)),
            *labelled(paint, [("Unmet", miss) for miss in verdict.unmet]),
        ],
        metric_table(paint, measured, summary.suites),
        section(paint, "Not measured", unmeasured),
        titled(
            paint,
            "Unmet, and warnings",
            columns(paint, _caveats(summary, measured), indent=INDENT),
        ),
        _suite_table(paint, summary.suites),
        *(_segments(paint, summary, suite) for suite in summary.suites),
        section(paint, "Counted context", facts.context_facts(summary.context)),
        section(
            paint,
            "Hypotheses, which are not results",
            facts.hypothesis_facts(summary.hypotheses),
        ),
        _history(paint, summary),
        diagnostics(paint, summary.diagnostics),
        hints(paint, _next_steps(summary, report)),
    )


def _caveats(summary: Summary, tabled: Iterable[Metric]) -> Iterator[tuple[Cell, ...]]:
    """Say each caveat once a suite, but not what the verdict or "Not measured" has said."""
    in_table = {metric.id for metric in tabled}
    ids_by_caveat: dict[tuple[str, str, str], list[str]] = {}
    for metric in summary.metrics:
        is_unmet_said = metric.id == summary.primary_metric or metric.id not in in_table
        for label, caveat in facts.caveats([metric], freshness=False):
            if not (label == "Unmet" and is_unmet_said):
                ids_by_caveat.setdefault((metric.suite, label, caveat), []).append(metric.id)
    for (_, label, caveat), ids in ids_by_caveat.items():
        yield wording.first_few(ids, most=1), Styled("yellow", label.lower()), caveat


def _next_steps(summary: Summary, report: str) -> Iterator[str]:
    if not summary.present:
        yield NO_METHODOLOGY
    for suite in summary.suites:
        if suite.freshness is not Freshness.CURRENT:
            yield f"measure {suite.id}: holdwater record {suite.id}"
    groups = groups_of(summary.metrics)
    for group in groups:
        if hint := how_to_cite(group, summary.suites, report):
            yield from hint
            break
    if groups:
        yield "see all that a metric rests on: holdwater explain METRIC"


def _suite_table(paint: Palette, suites: Iterable[SuiteView]) -> list[str]:
    head = ("SUITE", "KIND", "RUNS", "VALID PAIRS", "FRESHNESS", "")
    return columns(paint, [_suite_row(suite) for suite in suites], head)


def _suite_row(suite: SuiteView) -> tuple[Cell, ...]:
    pairs = ""
    if suite.kind == "live":
        pairs = f"{suite.pairs.valid} of {suite.pairs.declared}"
    style = "" if suite.freshness is Freshness.CURRENT else "red"
    freshness = Styled(style, wording.freshness_of(suite))
    return suite.id, suite.kind, f"{suite.runs:,}", pairs, freshness, drift(suite)


def _segments(paint: Palette, summary: Summary, suite: SuiteView) -> list[str]:
    rows = []
    for segment in wording.segments_of(suite, summary.segments):
        style = "red" if wording.costs_more(segment) else ""
        change = Styled(style, wording.segment_change(segment))
        rows.append((segment.dimension, segment.value, str(segment.n), change))
    head = ("BY", "SEGMENT", "VALID PAIRS", "MEDIAN CHANGE")
    return titled(paint, f"Segments of {suite.id}", columns(paint, rows, head, INDENT))


def _history(paint: Palette, summary: Summary) -> list[str]:
    primary = {metric.id: metric for metric in summary.metrics}.get(summary.primary_metric or "")
    points = [point for point in summary.history if point.metric == summary.primary_metric]
    if primary is None or len(points) < 2:
        return []
    rows = []
    for point in points[-_LATEST_POINTS:]:
        commit = (point.revision or "")[:10]
        value = wording.value_text(primary, point.value)
        rows.append((wording.date_and_time(point.at), commit, value))
    title = f"History of {primary.id}"
    if len(points) > _LATEST_POINTS:
        title += f", the latest {_LATEST_POINTS} of {len(points):,}"
    return titled(paint, title, columns(paint, rows, indent=INDENT))
