"""Combines the members of a family into one metric: `across: mean` or `across: sum`."""

from collections.abc import Sequence
from math import exp, fsum, log

from holdwater.calculator.declared.estimation import (
    MetricEstimate,
    estimate_over_repetitions,
    formula_of,
)
from holdwater.calculator.declared.series_catalog import ResolvedMetric
from holdwater.calculator.declared.traits import Traits
from holdwater.calculator.stats.estimates import Estimate, one_sample, ratio_of, sum_of
from holdwater.calculator.stats.repeated import Formula
from holdwater.calculator.stats.samples import mean, portable
from holdwater.model.declarations import MetricDeclaration
from holdwater.model.printable import listed
from holdwater.model.publication import Statistics
from holdwater.model.repetitions import ENOUGH_REPETITIONS
from holdwater.model.shortfalls import Rule, Shortfall
from holdwater.model.terms import Better

# These keep a logarithm from meeting zero, and an exponential from overflowing.
_SMALLEST_RATIO = 1e-300
_LARGEST_EXPONENT = 300


def estimate_across(
    declared: MetricDeclaration,
    members: Sequence[MetricEstimate],
    unpaired: Sequence[str],
    settings: Statistics | None,
) -> MetricEstimate:
    """Estimate the family's own metric. `unpaired` are the matches that only one arm has."""
    family = MetricEstimate(ResolvedMetric(declared.id), members[0].traits, members=members)
    if reason := _why_not_combinable(members):
        return family._replace(shortfall=Shortfall(Rule.ACROSS, reason))

    if members[0].is_over_repetitions and family.repetitions >= ENOUGH_REPETITIONS:
        # Members share the drift of a repetition, so they are combined within each.
        family = family._replace(is_over_repetitions=True)
        formula = _family_formula(declared, family.traits)
        raw = estimate_over_repetitions(family, declared.statistic, formula, settings)
    else:
        raw = _combine(declared, members, settings)
        if raw.bounds:
            bounds = raw.bounds._replace(method="the members' bootstrap intervals, combined")
            raw = raw._replace(bounds=bounds)
    if not unpaired:
        return family._replace(raw=raw)
    # The cases that one arm could not finish are seldom those that it wins.
    detail = (
        f"only one side has {listed(unpaired)}, so this is not the whole family;"
        " give each case both sides, or neither"
    )
    return family._replace(raw=raw, shortfall=Shortfall(Rule.ACROSS, detail))


def _why_not_combinable(members: Sequence[MetricEstimate]) -> str | None:
    for member in members:
        if not member.raw:
            return f"the member `{member.resolved.id}` has no value"
    if len({member.traits for member in members}) > 1:
        return "the members differ in their unit or direction"
    return None


def _family_formula(declared: MetricDeclaration, traits: Traits) -> Formula:
    """Return what makes the family's raw value of the statistics of each member's arms in turn."""
    of_member = formula_of(traits)
    arm_count = len(declared.series_names)

    def formula(statistics: Sequence[float]) -> float:
        if declared.across == "sum":
            return of_member([fsum(statistics[arm::arm_count]) for arm in range(arm_count)])
        starts = range(0, len(statistics), arm_count)
        values = [of_member(statistics[start : start + arm_count]) for start in starts]
        if _takes_geometric_mean(traits):
            return _safe_exp(mean([_safe_log(value) for value in values]))
        return mean(values)

    return formula


def _takes_geometric_mean(traits: Traits) -> bool:
    # The geometric mean of ratios is never above the arithmetic one, so it is the less flattering
    # of the two exactly where higher is better.
    return traits.is_ratio and traits.better is Better.HIGHER


def _combine(
    declared: MetricDeclaration, members: Sequence[MetricEstimate], settings: Statistics | None
) -> Estimate:
    """Combine the members' own values and intervals."""
    traits = members[0].traits
    terms = [member.raw for member in members if member.raw]
    # Members that share a series, such as one control, err together.
    names = [name for member in members for name in member.resolved.series_names]
    independent = len(set(names)) == len(names)

    if declared.across == "sum":
        if traits.is_ratio:
            return _ratio_of_sums(members, declared.statistic, settings, independent)
        return sum_of(terms, independent)
    if _takes_geometric_mean(traits):
        return _geometric_mean(terms, independent)
    return _arithmetic_mean(terms, independent)


def _ratio_of_sums(
    members: Sequence[MetricEstimate],
    statistic: str,
    settings: Statistics | None,
    independent: bool,
) -> Estimate:
    """Set the sum of the treatments against the sum of the controls."""
    controls = []
    treatments = []
    for member in members:
        control, treatment = member.arms
        controls.append(one_sample(control.samples, statistic, settings))
        treatments.append(one_sample(treatment.samples, statistic, settings))
    return ratio_of(sum_of(controls, independent), sum_of(treatments, independent))


def _arithmetic_mean(terms: Sequence[Estimate], independent: bool) -> Estimate:
    return sum_of(terms, independent).transformed(lambda total: total / len(terms))


def _geometric_mean(terms: Sequence[Estimate], independent: bool) -> Estimate:
    logarithms = [term.transformed(_safe_log) for term in terms]
    return _arithmetic_mean(logarithms, independent).transformed(_safe_exp)


def _safe_log(ratio: float) -> float:
    return log(max(ratio, _SMALLEST_RATIO))


def _safe_exp(exponent: float) -> float:
    return portable(exp(min(exponent, _LARGEST_EXPONENT)))
