"""The answer of `explain`: one metric or family, and all that it rests on."""

from collections.abc import Iterable, Sequence

from holdwater.model.answers import CitedBy, Explanation, SuiteView
from holdwater.model.metrics import Metric
from holdwater.model.pairs import Pair, PairStatus
from holdwater.model.printable import printable
from holdwater.report import facts, wording
from holdwater.report.groups import Group, groups_of
from holdwater.views.answers.parts import (
    INDENT,
    NO_METHODOLOGY,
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


def explanation_text(answer: Explanation, paint: Palette, report: str) -> str:
    statement = []
    if answer.statement:
        statement = [printable(answer.statement)]
    group = _group_of(answer)
    if group is None and answer.present:
        return paragraphs(statement)
    if group is None:
        return paragraphs(statement, hints(paint, [NO_METHODOLOGY]))

    metrics = group.metrics
    details = [*facts.caveats(metrics), *facts.group_facts(group)]
    history = []
    if group.main:
        history = history_table(paint, group.main, answer.history)
    return paragraphs(
        [paint("bold", printable(group.heading)), *statement],
        metric_table(paint, [group], answer.suites, answer.cited_by),
        section(paint, "Family", family_facts([group])),
        labelled(paint, [*details, ("Class means", answer.class_meaning)]),
        _cited_by(paint, answer.cited_by),
        _rule(paint, group.main),
        history,
        *(_suite(paint, suite) for suite in answer.suites),
        section(paint, "Variants", facts.variant_facts(answer.variants)),
        _pair_table(paint, answer.pairs),
        section(paint, "Excluded runs", [(run.run, run.reason) for run in answer.excluded]),
        _reproduce(paint, answer),
        hints(paint, how_to_cite(group, answer.suites, report)),
    )


def _group_of(answer: Explanation) -> Group | None:
    if answer.family and answer.members:
        metrics = [metric for metric in (answer.metric, *answer.members) if metric]
        return groups_of(metrics, [answer.family])[0]
    if answer.metric:
        return Group(answer.metric.id, answer.metric)
    return None


def _cited_by(paint: Palette, uses: Sequence[CitedBy]) -> list[str]:
    rows: list[tuple[Cell, ...]] = []
    for use in uses:
        mark = Styled("green", "stands") if use.stands else Styled("red", "does not stand")
        rows.append((mark, wording.place(use.path, use.line), use.metric, use.text))
        if not use.stands:
            why = use.why
            if use.remedy:
                why += f"; {use.remedy}"
            rows.append(("", "", "", Styled("dim", why)))
    return titled(paint, "Cited by", columns(paint, rows, indent=INDENT) or [f"{INDENT}nothing"])


def _reproduce(paint: Palette, answer: Explanation) -> list[str]:
    lines = [INDENT + printable(command) for command in answer.reproduce]
    for suite in answer.suites:
        if note := wording.reproduce_note(suite):
            lines.append(INDENT + paint("dim", note))
    return titled(paint, "Reproduce", lines)


def _rule(paint: Palette, metric: Metric | None) -> list[str]:
    if not metric or not metric.thresholds:
        return []
    rows = []
    for threshold in metric.thresholds:
        mark = Styled("green", "met") if threshold.met else Styled("red", "unmet")
        rows.append((mark, threshold.rule, threshold.required, threshold.observed))
    lines = columns(paint, rows, ("", "THRESHOLD", "REQUIRED", "OBSERVED"), INDENT)
    return titled(paint, "Rule", [*lines, INDENT + paint("dim", wording.BASIS_POINTS)])


def _suite(paint: Palette, suite: SuiteView) -> list[str]:
    more = facts.known(("Today", drift(suite)), ("Command", suite.command))
    return section(paint, f"Suite {suite.id}", facts.suite_facts(suite) + more)


def _pair_table(paint: Palette, pairs: Iterable[Pair]) -> list[str]:
    rows = (
        (
            pair.task,
            str(pair.repetition),
            wording.count_of(pair.control_tokens),
            wording.count_of(pair.treatment_tokens),
            Styled("" if pair.status is PairStatus.VALID else "red", wording.pair_status(pair)),
            wording.pair_outcome(pair),
        )
        for pair in pairs
    )
    head = ("TASK", "REPETITION", "CONTROL", "TREATMENT", "STATUS", "")
    return titled(paint, "Pairs, in tokens", columns(paint, rows, head, INDENT))
