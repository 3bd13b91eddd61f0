"""The answer of `summary`: the verdict, then every metric and suite in brief."""

from collections.abc import Iterable, Iterator
from itertools import islice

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
    return paragraphs(
        [
            paint("bold", printable(verdict.statement)),
            *labelled(paint, [("Unmet", miss) for miss in verdict.unmet]),
        ],
        metric_table(paint, measured, summary.suites),
        section(
            paint,
            "Not measured",
            [(it.id, facts.why_unmeasured(it)) for it in groups if not it.is_measured],
        ),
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
    whose: dict[tuple[str, str, str], list[str]] = {}
    for metric in summary.metrics:
        is_unmet_said = metric.id == summary.primary_metric or metric.id not in in_table
        for label, caveat in facts.caveats([metric], freshness=False):
            if not (label == "Unmet" and is_unmet_said):
                whose.setdefault((metric.suite, label, caveat), []).append(metric.id)
    for (_, label, caveat), ids in whose.items():
        yield wording.first_few(ids, most=1), Styled("yellow", label.lower()), caveat


def _next_steps(summary: Summary, report: str) -> Iterator[str]:
    if not summary.present:
        yield NO_METHODOLOGY
    for suite in summary.suites:
        if suite.freshness is not Freshness.CURRENT:
            yield f"measure {suite.id}: holdwater record {suite.id}"
    groups = groups_of(summary.metrics)
    yield from islice((it for g in groups for it in how_to_cite(g, summary.suites, report)), 1)
    if groups:
        yield "see all that a metric rests on: holdwater explain METRIC"


def _suite_table(paint: Palette, suites: Iterable[SuiteView]) -> list[str]:
    rows = (
        (
            suite.id,
            suite.kind,
            f"{suite.runs:,}",
            f"{suite.pairs.valid} of {suite.pairs.declared}" if suite.kind == "live" else "",
            Styled(
                "" if suite.freshness is Freshness.CURRENT else "red", wording.freshness_of(suite)
            ),
            drift(suite),
        )
        for suite in suites
    )
    return columns(paint, rows, ("SUITE", "KIND", "RUNS", "VALID PAIRS", "FRESHNESS", ""))


def _segments(paint: Palette, summary: Summary, suite: SuiteView) -> list[str]:
    rows = (
        (
            segment.dimension,
            segment.value,
            str(segment.n),
            Styled("red" * wording.costs_more(segment), wording.segment_change(segment)),
        )
        for segment in wording.segments_of(suite, summary.segments)
    )
    head = ("BY", "SEGMENT", "VALID PAIRS", "MEDIAN CHANGE")
    return titled(paint, f"Segments of {suite.id}", columns(paint, rows, head, INDENT))


def _history(paint: Palette, summary: Summary) -> list[str]:
    primary = next((m for m in summary.metrics if m.id == summary.primary_metric), None)
    points = [point for point in summary.history if point.metric == summary.primary_metric]
    if primary is None or len(points) < 2:
        return []
    rows = (
        (wording.moment(p.at), (p.revision or "")[:10], wording.said_as(primary, p.value))
        for p in points[-_LATEST_POINTS:]
    )
    of_all = f", the latest {_LATEST_POINTS} of {len(points):,}" * (len(points) > _LATEST_POINTS)
    return titled(paint, f"History of {primary.id}{of_all}", columns(paint, rows, indent=INDENT))
