"""The answer of `summary`: the verdict, then every metric and suite in brief."""

from collections.abc import Iterable, Iterator, Sequence

from holdwater.model.answers import SuiteView, Summary
from holdwater.model.printable import listed, printable
from holdwater.model.terms import Freshness
from holdwater.report import facts, wording
from holdwater.report.groups import Group, groups_of
from holdwater.views.answers.parts import (
    INDENT,
    diagnostics,
    drift,
    family_facts,
    hints,
    history_table,
    how_to_cite,
    labelled,
    metric_table,
    section,
    titled,
)
from holdwater.views.columns import Cell, Styled, columns, paragraphs
from holdwater.views.terminal import Palette


def summary_text(summary: Summary, paint: Palette, report: str) -> str:
    verdict = summary.verdict
    groups = groups_of(summary.metrics, summary.families)
    measured = [group for group in groups if group.is_measured]
    unmeasured = [
        (group.id, facts.why_unmeasured(group)) for group in groups if not group.is_measured
    ]
    return paragraphs(
        [
            paint("bold", printable(verdict.statement)),
            *labelled(paint, facts.verdict_notes(verdict)),
        ],
        metric_table(paint, measured, summary.suites, summary.cited_by),
        section(paint, "Families", family_facts(measured)),
        section(paint, "Not measured", unmeasured),
        titled(
            paint,
            "Unmet, and warnings",
            columns(paint, _caveats(summary, groups), indent=INDENT),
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
        diagnostics(paint, [message for _, message in facts.diagnostic_notes(summary)]),
        hints(paint, _hints(summary, groups, report)),
    )


def _caveats(summary: Summary, groups: Iterable[Group]) -> Iterator[tuple[Cell, ...]]:
    """Say each caveat once a suite, but not what the verdict or "Not measured" has said."""
    in_verdict = facts.verdict_notes(summary.verdict)
    ids_by_caveat: dict[tuple[str, str, str], list[str]] = {}
    for group in groups:
        for metric in group.metrics:
            for label, caveat in facts.caveats([metric], freshness=False):
                if metric.id == summary.verdict_subject and (label, caveat) in in_verdict:
                    continue
                if label != facts.UNMET or group.is_measured:
                    ids_by_caveat.setdefault((metric.suite, label, caveat), []).append(metric.id)
    for (_, label, caveat), ids in ids_by_caveat.items():
        yield listed(ids, most=1), Styled("yellow", label.lower()), caveat


def _hints(summary: Summary, groups: Sequence[Group], report: str) -> Iterator[str]:
    yield from summary.next_steps
    for group in groups:
        if hint := how_to_cite(group, summary.suites, report):
            yield from hint
            break
    if groups:
        yield "see all that a metric rests on, and what cites it: holdwater explain METRIC"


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
    for metric in summary.metrics:
        if metric.id == summary.verdict_subject:
            return history_table(paint, metric, summary.history)
    return []
