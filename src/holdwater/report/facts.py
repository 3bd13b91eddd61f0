"""Describes a metric or a suite as labelled facts, which each view lays out in its own way."""

from collections.abc import Callable, Iterable, Sequence

from holdwater.model.answers import ContextView, SuiteView, Summary, Verdict
from holdwater.model.formatting import amount
from holdwater.model.metrics import Arm, Metric
from holdwater.model.printable import listed
from holdwater.model.publication import Hypothesis, Variant
from holdwater.model.shortfalls import NO_METRIC, CautionKind, Rule, in_words, without_freshness
from holdwater.report.groups import Group
from holdwater.report.wording import (
    class_of,
    count_of,
    date_and_time,
    freshness_of,
    value_text,
)

Facts = list[tuple[str, str]]
"""Each has a label and a text, as in `("Statistic", "median")`."""

# The labels by which a view picks facts out.
UNMET = "Unmet"
WARNING = "Warning"


def metric_facts(metric: Metric) -> Facts:
    """Return all that says how a metric's value came to be."""
    return known(
        ("n", _sample_size(metric)),
        ("Repetitions", count_of(metric.repetitions or None)),
        *((arm.role.capitalize(), _arm(arm)) for arm in metric.arms or ()),
        ("Samples", _summaries(metric)),
        ("Spread", _spread(metric)),
        ("With excluded runs", _with_excluded(metric)),
        ("Class", class_of(metric)),
        ("Statistic", metric.statistic),
        ("Across members", metric.across),
        ("Formula", metric.formula),
        ("Method", _method(metric)),
        ("Tokenizer", metric.tokenizer),
    )


def group_facts(group: Group) -> Facts:
    """Return the facts of the main metric, or else those that hold for every member."""
    if group.main:
        return metric_facts(group.main)
    first, *others = [metric_facts(member) for member in group.members]
    shared = [fact for fact in first if all(fact in facts for facts in others)]
    return [(label, text) for label, text in shared if label != "n"]


def caveats(metrics: Sequence[Metric], *, freshness: bool = True) -> Facts:
    """Return what is unmet or warned of, each once, naming the metrics unless it is all of them."""
    return _each_once(metrics, lambda metric: _caveats_of(metric, freshness))


def warnings(metrics: Sequence[Metric]) -> Facts:
    """Return the warnings alone, in the same way."""
    return _each_once(metrics, _warnings_of)


def _each_once(metrics: Sequence[Metric], facts_of: Callable[[Metric], Facts]) -> Facts:
    ids_by_fact: dict[tuple[str, str], list[str]] = {}
    for metric in metrics:
        for fact in dict.fromkeys(facts_of(metric)):
            ids_by_fact.setdefault(fact, []).append(f"`{metric.id}`")

    found = []
    for (label, text), ids in ids_by_fact.items():
        if len(ids) < len(metrics):
            text += f" ({listed(ids)})"
        found.append((label, text))
    return found


def _warnings_of(metric: Metric) -> Facts:
    return [(WARNING, warning) for warning in metric.warnings]


def _caveats_of(metric: Metric, freshness: bool) -> Facts:
    shortfalls = metric.shortfalls if freshness else metric.shortfalls_if_fresh
    found = [(UNMET, requirement) for requirement in in_words(shortfalls)]
    found += _warnings_of(metric)
    found += known(("Advice", metric.advice))
    if metric.member:
        found += known(("With excluded runs", _with_excluded(metric)))
    return found


def verdict_notes(verdict: Verdict, *, freshness: bool = True) -> Facts:
    """Return the verdict's warnings and what is unmet, less what its statement says in full."""
    shortfalls = verdict.shortfalls if freshness else without_freshness(verdict.shortfalls)
    notes = []
    for caution in verdict.cautions:
        if caution.kind is not CautionKind.WITHIN_RUNS:
            notes.append((WARNING, caution.message))
    for shortfall in shortfalls:
        is_cause_in_statement = shortfall.rule is Rule.DECLARATIONS_UNREADABLE
        if not is_cause_in_statement and shortfall != NO_METRIC:
            notes.append((UNMET, shortfall.in_words))
    return notes


def diagnostic_notes(summary: Summary) -> Facts:
    """Return the diagnostics that the verdict does not give already."""
    given = {shortfall.detail for shortfall in summary.verdict.shortfalls}
    return [("Diagnostic", message) for message in summary.diagnostics if message not in given]


def why_unmeasured(group: Group) -> str:
    """Return why a group has no value, such as `no run recorded`."""
    causes: list[str] = []
    for metric in group.metrics:
        causes += in_words(metric.shortfalls_if_fresh)
    return listed(list(dict.fromkeys(causes)), separator="; ")


def variant_facts(variants: Iterable[Variant]) -> Facts:
    facts = []
    for variant in variants:
        text = f"`{variant.id}`, {variant.title}: {variant.description}"
        if variant.excludes:
            text += f" (without {', '.join(variant.excludes)})"
        facts.append((variant.role.capitalize(), text))
    return facts


def hypothesis_facts(hypotheses: Iterable[Hypothesis]) -> Facts:
    return [
        (hypothesis.status.capitalize(), f"`{hypothesis.id}`: {hypothesis.statement}")
        for hypothesis in hypotheses
    ]


def exclusion_facts(suite: SuiteView) -> Facts:
    return [("Excluded", f"`{run.run}`: {run.reason}") for run in suite.excluded]


def suite_facts(suite: SuiteView) -> Facts:
    """Return where a suite's records in use come from. Nothing here depends on the index."""
    environment = suite.environment or {}
    return known(
        ("Kind", f"{suite.kind}, version {suite.version}"),
        ("Freshness", freshness_of(suite)),
        ("As of", suite.as_of),
        ("Runs", count_of(suite.runs or None)),
        ("Pairs", _pair_counts(suite)),
        ("Model", ", ".join(suite.models_reported) or suite.model),
        ("Harness", ", ".join(suite.harnesses)),
        ("Machine", suite.machine),
        *(("Environment", f"`{command}`: {output}") for command, output in environment.items()),
        ("Measured", suite.measured_at and date_and_time(suite.measured_at)),
        ("Commit", _commit(suite)),
        ("Set of records", suite.set and f"`{suite.set}`"),
    )


def context_facts(context: ContextView | None) -> Facts:
    if context is None:
        return []
    left_out = (f"{count:,} for {why}" for why, count in context.excluded_tokens.items())
    return known(
        ("Tokenizer", f"{context.tokenizer.encoding} ({context.tokenizer.implementation})"),
        ("Seeds", f"{context.seeds:,}"),
        ("Considered", _tokens(context.considered_tokens)),
        ("Candidates", _tokens(context.candidate_tokens)),
        ("Selected", _tokens(context.selected_tokens)),
        ("Selector's estimate", _tokens(context.estimated_selected_tokens)),
        ("Left out", ", ".join(left_out)),
        ("Budget", _budget(context)),
    )


def known(*facts: tuple[str, str | None]) -> Facts:
    """Return the facts that have a text."""
    return [(label, text) for label, text in facts if text]


def _sample_size(metric: Metric) -> str:
    if not metric.n:
        return ""
    if metric.across:
        return f"{metric.n:,} members"
    return f"{metric.n:,}"


def _tokens(count: int | None) -> str:
    if count is None:
        return ""
    return f"{count:,} tokens"


def _budget(context: ContextView) -> str:
    if not context.budget_tokens:
        return ""
    return f"{_tokens(context.budget_tokens)}; seeds over it: {context.seeds_over_budget_counted}"


def _commit(suite: SuiteView) -> str:
    """Say whether the measured code was a commit, or a commit plus edits, where records tell."""
    if suite.exact_revision:
        return f"`{suite.exact_revision[:10]}`, exactly"
    commits = listed([f"`{revision[:10]}`" for revision in suite.revisions])
    if not suite.edited:
        return commits
    paths = listed([f"`{path}`" for path in suite.edited])
    return (
        f"{commits} plus uncommitted edits to {paths}; "
        "look for the measured code in the commit that added its records"
    )


def _arm(arm: Arm) -> str:
    """Describe one series: `/new`: 40 ms, n = 20, from 38 ms to 44 ms."""
    text = f"`{arm.name}`: {amount(arm.value, arm.unit)}, n = {arm.n:,}"
    if not arm.samples:
        return text
    lowest, highest = amount(arm.samples[0], arm.unit), amount(arm.samples[-1], arm.unit)
    if lowest == highest:
        return text
    return f"{text}, from {lowest} to {highest}"


def _summaries(metric: Metric) -> str:
    if not metric.summaries:
        return ""
    return f"each is the {' or '.join(metric.summaries)} that the tool gave for one run"


def _spread(metric: Metric) -> str:
    shape = metric.distribution
    if shape is None or shape.p25 == shape.p75:
        return ""
    low, high = value_text(metric, shape.p25), value_text(metric, shape.p75)
    return f"the middle half lies between {low} and {high}"


def _with_excluded(metric: Metric) -> str:
    if metric.value_including_excluded is None:
        return ""
    return value_text(metric, metric.value_including_excluded)


def _method(metric: Metric) -> str:
    interval = metric.interval
    if interval is None:
        return ""
    if not interval.resamples:
        return interval.method
    return f"{interval.method}; {interval.resamples:,} resamples, seed {interval.seed}"


def _pair_counts(suite: SuiteView) -> str:
    if suite.kind != "live":
        return ""
    pairs = suite.pairs
    lost = {
        "control failed": pairs.control_failed,
        "treatment failed": pairs.treatment_failed,
        "both failed": pairs.both_failed,
        "lost otherwise": pairs.other,
    }
    text = f"{pairs.valid:,} valid, {pairs.attempted:,} attempted, {pairs.declared:,} declared"
    return text + "".join(f"; {why}: {count:,}" for why, count in lost.items() if count)
