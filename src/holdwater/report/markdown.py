"""Renders the summary as the Markdown report, which citations link to.

It shows no citation, changed file, history or diagnostic. So it changes only when the evidence
does, and never because prose was edited.
"""

from collections.abc import Iterator, Mapping, Sequence

from holdwater.model.answers import Family, SuiteView, Summary
from holdwater.model.formatting import amount, headline
from holdwater.model.metrics import Metric
from holdwater.model.pairs import PairStatus
from holdwater.model.shortfalls import Rule
from holdwater.model.terms import Freshness
from holdwater.report import facts, wording
from holdwater.report.facts import Facts
from holdwater.report.groups import Group, groups_of
from holdwater.report.markdown_syntax import anchor, bullets, shell, table, text
from holdwater.report.marks import figures_mark, header, sealed
from holdwater.report.states import State, state_of

LAYOUT = 3
"""Raise it with any change to the text, the calculator's sentences included."""

_FACTS_WITH_FIGURES = ("Series", "Control", "Treatment", "Spread", "With excluded runs")
"""The labels of the facts that get a seal."""
_MOST_LOST_PAIRS = 50
_CLASSES = (
    "how a value came to be. It is `observed` by the tool that ran the work, `counted`, or "
    "`derived` from such values. An `estimated` or `counterfactual` one backs no claim."
)
_INTERVALS = (
    "where the value may lie, given the noise between repetitions, which are separate runs of the "
    "command, unless a warning says that it covers less. "
    "It says nothing of other machines or inputs."
)
_CITATIONS = "`holdwater explain METRIC` lists what cites a metric, and its earlier values."

Suites = Mapping[str, SuiteView]


def render_report(summary: Summary) -> str:
    suites = {suite.id: suite for suite in summary.suites}
    groups = groups_of(summary.metrics, summary.families)
    blocks = [
        f"{header(LAYOUT)}\n<!-- markdownlint-disable -->\n<!-- prettier-ignore-start -->",
        "# The evidence behind the figures",
        *_verdict(summary),
        *_measured([group for group in groups if group.is_measured], suites),
        *_unmeasured([group for group in groups if not group.is_measured], suites),
        *_suites(summary),
        *_declared(summary),
        *_legend(summary.metrics, suites),
        "<!-- prettier-ignore-end -->",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _verdict(summary: Summary) -> Iterator[str]:
    yield f"**Verdict.** {sealed(text(summary.verdict.statement))}"
    notes = [
        ("Stale", f"the inputs of `{suite.id}` have changed since it was measured")
        for suite in summary.suites
        if suite.freshness is Freshness.STALE
    ]
    yield bullets(_labelled(notes + facts.verdict_notes(summary.verdict, freshness=False)))


def _measured(groups: Sequence[Group], suites: Suites) -> Iterator[str]:
    if len(groups) > 1:
        rows = (_overview_row(group, suites[group.suite]) for group in groups)
        yield "The verdict is about the primary metric alone. Each metric has its own status:"
        yield table(("Metric", "Result", "Note", "Status"), rows)
    if groups:
        yield "## What was measured"
    for group in groups:
        yield from _group(group, suites[group.suite])


def _overview_row(group: Group, suite: SuiteView) -> tuple[str, ...]:
    states = ", ".join(str(count) for count in group.state_counts(suite))
    link = f"[`{group.id}`](#{group.id})"
    return link, sealed(text(group.result)), text(", ".join(group.remarks(suite))), states


def _group(group: Group, suite: SuiteView) -> Iterator[str]:
    yield anchor(group.id)
    yield f"### {text(group.heading)}"
    if group.main:
        yield _result(group.main, group, suite)
    if group.family:
        yield _family(group, group.family, suite)
    yield _members(group, suite)
    yield _quoted(_caveats(group, suite))
    details = facts.group_facts(group)
    details += facts.known(("As of", suite.as_of), ("Machine", suite.machine))
    reproduce = f"**Reproduce:** {_commands(suite)}, which runs [this suite](#_suite-{suite.id})"
    yield bullets([*_labelled(details), reproduce])


def _result(metric: Metric, group: Group, suite: SuiteView) -> str:
    """Return the line under a heading: the value, its remarks, its interval and its state."""
    parts = []
    if metric.value is not None:
        parts.append(f"**{text(headline(metric))}**")
    parts += [text(remark) for remark in group.remarks(suite)]
    if interval := wording.interval_of(metric):
        parts.append(text(interval))
    parts.append(str(state_of(metric, suite)))
    return sealed(" · ".join(parts)) + figures_mark(metric, suite.freshness)


def _family(group: Group, family: Family, suite: SuiteView) -> str:
    """Return the lines over a family's table: its range, direction and states, and its best."""
    lines = []
    if not group.main:
        states = [str(count) for count in group.state_counts(suite)]
        parts = [text(part) for part in (group.result, *group.remarks(suite))]
        lines.append(sealed(" · ".join([*parts, *states])))
    if family.statement:
        lines.append(sealed(text(family.statement)))
    return "\n\n".join(lines)


def _members(group: Group, suite: SuiteView) -> str:
    interval = wording.interval_column(group.members)
    head = ("Member", "Result", "Note", interval, "Control", "Treatment", "n", "Status")
    return table(head, (_member_row(group, member, suite) for member in group.members))


def _member_row(group: Group, metric: Metric, suite: SuiteView) -> tuple[str, ...]:
    arms = {arm.role: amount(arm.value, arm.unit) for arm in metric.arms or ()}
    anchors = "".join(map(anchor, metric.ids))
    return (
        f"{anchors}{text(wording.member_name(metric))}<br>`{metric.id}`",
        sealed(f"**{text(headline(metric))}**"),
        ", ".join(group.member_remarks(metric)),
        sealed(text(wording.interval_ends(metric))),
        *(sealed(text(arms.get(role, ""))) for role in ("control", "treatment")),
        f"{metric.n:,}",
        f"{state_of(metric, suite)}{figures_mark(metric, suite.freshness)}",
    )


def _unmeasured(groups: Sequence[Group], suites: Suites) -> Iterator[str]:
    if groups:
        yield "## What was not measured"
    rows = (_unmeasured_row(group, suites[group.suite]) for group in groups)
    yield table(("Metric", "Status", "Why", "Class", "To measure it"), rows)
    yield _quoted(facts.warnings([metric for group in groups for metric in group.metrics]))


def _unmeasured_row(group: Group, suite: SuiteView) -> tuple[str, ...]:
    ids = dict.fromkeys([group.id, *(metric.id for metric in group.metrics)])
    marks = "".join(figures_mark(metric, suite.freshness) for metric in group.metrics)
    return (
        "".join(map(anchor, ids)) + text(group.heading),
        f"{State.NOT_MEASURED}{marks}",
        text(facts.why_unmeasured(group)),
        wording.class_of(group.metrics[0]),
        _how_to_measure(suite),
    )


def _how_to_measure(suite: SuiteView) -> str:
    # Where it has runs, the same commands would give no value again.
    if suite.runs:
        return f"see [`{suite.id}`](#_suite-{suite.id})"
    return _commands(suite)


def _commands(suite: SuiteView) -> str:
    return text(", then ".join(f"`{command}`" for command in suite.reproduce))


def _quoted(notes: Facts) -> str:
    return "\n>\n".join(f"> {line}" for line in _labelled(notes))


def _caveats(group: Group, suite: SuiteView) -> Facts:
    caveats = facts.caveats(group.metrics, freshness=False)
    if suite.freshness is Freshness.STALE:
        return [("Stale", State.STALE.meaning), *caveats]
    return caveats


def _labelled(pairs: Facts) -> list[str]:
    lines = []
    for label, words in pairs:
        line = f"**{label}:** {text(words)}"
        if label in _FACTS_WITH_FIGURES:
            line = sealed(line)
        lines.append(line)
    return lines


def _suites(summary: Summary) -> Iterator[str]:
    if summary.suites:
        yield "## How it was measured"
    for suite in summary.suites:
        yield anchor(f"_suite-{suite.id}")
        heading = f"### Suite `{suite.id}`"
        if suite.title != suite.id:
            heading += f": {text(suite.title)}"
        yield heading
        origin = facts.suite_facts(suite) + _rule(suite, summary.metrics)
        yield bullets(_labelled(origin + facts.exclusion_facts(suite)))
        if suite.command:
            yield f"It runs:\n\n{shell(suite.command)}"
        yield wording.reproduce_note(suite)
        yield from _segments(summary, suite)
        yield from _lost_pairs(summary, suite)
    if summary.context:
        yield "### Counted context, summed over its seeds"
        yield bullets(_labelled(facts.context_facts(summary.context)))


def _rule(suite: SuiteView, metrics: Sequence[Metric]) -> Facts:
    """Return the thresholds of a suite's metrics, each once."""
    lines = []
    for metric in metrics:
        if metric.suite != suite.id:
            continue
        for threshold in metric.thresholds or ():
            if threshold.rule == Rule.REQUIRE_CURRENT:
                lines.append(f"`{threshold.rule}`")
            else:
                lines.append(f"`{threshold.rule}` {threshold.required}")
    return facts.known(("Rule", "; ".join(dict.fromkeys(lines))))


def _segments(summary: Summary, suite: SuiteView) -> Iterator[str]:
    rows = []
    for segment in wording.segments_of(suite, summary.segments):
        change = wording.segment_change(segment)
        if wording.costs_more(segment):
            change = f"**{change} ({wording.WORSE})**"
        rows.append((segment.dimension, text(segment.value), str(segment.n), change))
    if rows:
        yield "Where the treatment gains, and where it costs more:"
        yield table(("By", "Segment", "Valid pairs", "Median change"), rows)


def _lost_pairs(summary: Summary, suite: SuiteView) -> Iterator[str]:
    pairs = [pair for pair in summary.pairs if pair.suite == suite.id]
    lost = [pair for pair in pairs if pair.status is not PairStatus.VALID]
    rows = []
    for pair in lost[:_MOST_LOST_PAIRS]:
        why = text("; ".join(pair.reasons))
        rows.append((text(pair.task), str(pair.repetition), wording.pair_status(pair), why))
    if rows and suite.runs:
        yield "The pairs that do not count:"
        yield table(("Task", "Repetition", "Status", "Why"), rows)
        if rest := len(lost) - len(rows):
            yield f"And {rest:,} more, which `holdwater explain METRIC` lists."


def _declared(summary: Summary) -> Iterator[str]:
    if summary.variants:
        yield "## What was compared"
        yield bullets(_labelled(facts.variant_facts(summary.variants)))
    if summary.hypotheses:
        yield "## Hypotheses, which are not results"
        yield bullets(_labelled(facts.hypothesis_facts(summary.hypotheses)))


def _legend(metrics: Sequence[Metric], suites: Suites) -> Iterator[str]:
    states = {state_of(metric, suites[metric.suite]) for metric in metrics}
    terms = [(str(state), f"{state.meaning}.") for state in State if state in states]
    if terms:
        terms.append(("Class", _CLASSES))
    if any(metric.interval for metric in metrics):
        terms.append(("Interval", _INTERVALS))
    if any(metric.thresholds for metric in metrics):
        terms.append(("Rule", f"{wording.BASIS_POINTS}."))
    if terms:
        terms.append(("Citations", _CITATIONS))
        yield "## How to read this"
        yield bullets(_labelled(terms))
    yield wording.PROVENANCE
