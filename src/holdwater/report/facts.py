"""What stands behind a metric or a suite, as labelled facts that each view lays out its own way."""

from collections.abc import Iterable, Sequence

from holdwater.model.answers import ContextView, SuiteView
from holdwater.model.formatting import amount
from holdwater.model.metrics import Arm, Metric
from holdwater.model.pairs import PairCounts
from holdwater.model.publication import Hypothesis, Variant
from holdwater.model.shortfalls import (
    Rule,
)
from holdwater.report.groups import Group
from holdwater.report.wording import class_of, first_few, freshness_of, moment, said_as

Facts = list[tuple[str, str]]


def metric_facts(metric: Metric) -> Facts:
    """Return all that says how a metric's value came to be."""
    return known(
        ("n", f"{metric.n:,}{' members' * bool(metric.across)}" if metric.n else ""),
        ("Repetitions", f"{metric.repetitions:,}" if metric.repetitions else ""),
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
    """Return the whole's facts, or else those that hold for every member."""
    if group.whole:
        return metric_facts(group.whole)
    first, *others = map(metric_facts, group.members)
    shared = [fact for fact in first if all(fact in facts for facts in others)]
    return [(name, said) for name, said in shared if name != "n"]


def caveats(metrics: Sequence[Metric], *, freshness: bool = True) -> Facts:
    """Return what is unmet or warned of, each once, naming the metrics unless it is all of them."""
    whose: dict[tuple[str, str], list[str]] = {}
    for metric in metrics:
        unmet = metric.unmet if freshness else metric.unmet_if_fresh
        found = [("Unmet", miss) for miss in unmet] + [("Warning", w) for w in metric.warnings]
        found += known(("Advice", metric.advice))
        if metric.member:
            found += known(("With excluded runs", _with_excluded(metric)))
        for caveat in dict.fromkeys(found):
            whose.setdefault(caveat, []).append(f"`{metric.id}`")
    return [
        (label, said if len(ids) == len(metrics) else f"{said} ({first_few(ids)})")
        for (label, said), ids in whose.items()
    ]


def why_unmeasured(group: Group) -> str:
    causes = []
    for metric in group.metrics:
        for shortfall in metric.shortfalls_if_fresh:
            if shortfall.rule is Rule.NO_EVIDENCE:
                causes.append(shortfall.reason)
            else:
                causes.append(str(shortfall))
    return first_few(list(dict.fromkeys(causes)), separator="; ")


def variant_facts(variants: Iterable[Variant]) -> Facts:
    facts = []
    for variant in variants:
        without = f" (without {', '.join(variant.excludes)})" if variant.excludes else ""
        said = f"`{variant.id}`, {variant.title}: {variant.description}{without}"
        facts.append((variant.role.capitalize(), said))
    return facts


def hypothesis_facts(hypotheses: Iterable[Hypothesis]) -> Facts:
    return [(h.status.capitalize(), f"`{h.id}`: {h.statement}") for h in hypotheses]


def exclusion_facts(suite: SuiteView) -> Facts:
    return [("Excluded", f"`{run.run}`: {run.reason}") for run in suite.excluded]


def suite_facts(suite: SuiteView) -> Facts:
    """Return where a suite's records in use come from. Nothing here depends on the index."""
    environment = suite.environment or {}
    return known(
        ("Kind", f"{suite.kind}, version {suite.version}"),
        ("Freshness", freshness_of(suite)),
        ("As of", suite.as_of),
        ("Runs", f"{suite.runs:,}" if suite.runs else ""),
        ("Pairs", _pair_counts(suite.pairs) if suite.kind == "live" else ""),
        ("Model", ", ".join(suite.models_reported) or suite.model),
        ("Harness", ", ".join(suite.harnesses)),
        ("Machine", suite.machine),
        *(("Environment", f"`{command}`: {output}") for command, output in environment.items()),
        ("Measured", suite.measured_at and moment(suite.measured_at)),
        ("Commit", _commit(suite)),
        ("Set of records", suite.set and f"`{suite.set}`"),
    )


def context_facts(context: ContextView | None) -> Facts:
    if context is None:
        return []
    left_out = (f"{count:,} for {why}" for why, count in context.excluded_tokens.items())
    over = f"; seeds over it: {context.seeds_over_budget_counted}"
    estimate = context.estimated_selected_tokens
    return known(
        ("Tokenizer", f"{context.tokenizer.encoding} ({context.tokenizer.implementation})"),
        ("Seeds", f"{context.seeds:,}"),
        ("Considered", f"{context.considered_tokens:,} tokens"),
        ("Candidates", f"{context.candidate_tokens:,} tokens"),
        ("Selected", f"{context.selected_tokens:,} tokens"),
        ("Selector's estimate", "" if estimate is None else f"{estimate:,} tokens"),
        ("Left out", ", ".join(left_out)),
        ("Budget", f"{context.budget_tokens:,} tokens{over}" if context.budget_tokens else ""),
    )


def known(*facts: tuple[str, str | None]) -> Facts:
    return [(name, said) for name, said in facts if said]


def _commit(suite: SuiteView) -> str:
    """Say whether the measured code was a commit, or a commit plus edits, where records tell."""
    if suite.exact_revision:
        return f"`{suite.exact_revision[:10]}`, exactly"
    commits = first_few([f"`{revision[:10]}`" for revision in suite.revisions])
    if not suite.edited:
        return commits
    paths = first_few([f"`{path}`" for path in suite.edited])
    return (
        f"{commits} plus uncommitted edits to {paths}; "
        "look for the measured code in the commit that added its records"
    )


def _arm(arm: Arm) -> str:
    said = f"`{arm.name}`: {amount(arm.value, arm.unit)}, n = {arm.n:,}"
    ends = dict.fromkeys(amount(end, arm.unit) for end in (*arm.samples[:1], *arm.samples[-1:]))
    return f"{said}, from {' to '.join(ends)}" if len(ends) > 1 else said


def _summaries(metric: Metric) -> str:
    if not metric.summaries:
        return ""
    return f"each is the {' or '.join(metric.summaries)} that the tool gave for one run"


def _spread(metric: Metric) -> str:
    shape = metric.distribution
    if shape is None or shape.p25 == shape.p75:
        return ""
    low, high = said_as(metric, shape.p25), said_as(metric, shape.p75)
    return f"the middle half lies between {low} and {high}"


def _with_excluded(metric: Metric) -> str:
    value = metric.value_including_excluded
    return "" if value is None else said_as(metric, value)


def _method(metric: Metric) -> str:
    interval = metric.interval
    if interval is None:
        return ""
    drawn = f"; {interval.resamples:,} resamples, seed {interval.seed}"
    return interval.method + (drawn if interval.resamples else "")


def _pair_counts(pairs: PairCounts) -> str:
    lost = {
        "control failed": pairs.control_failed,
        "treatment failed": pairs.treatment_failed,
        "both failed": pairs.both_failed,
        "lost otherwise": pairs.other,
    }
    said = f"{pairs.valid:,} valid, {pairs.attempted:,} attempted, {pairs.declared:,} declared"
    return said + "".join(f"; {why}: {count:,}" for why, count in lost.items() if count)
