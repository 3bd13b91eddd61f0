"""What a declared metric comes to in some records, before any rule judges it."""

from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

from holdwater.calculator.series import Catalog, Measured, NoSeries, Pick
from holdwater.calculator.stats import estimates
from holdwater.calculator.stats.estimates import SMALLEST_CONTROL, Estimate
from holdwater.calculator.stats.samples import portable
from holdwater.calculator.wording import listed
from holdwater.model.declarations import MetricDeclaration
from holdwater.model.publication import Statistics
from holdwater.model.shortfalls import Rule, Shortfall
from holdwater.model.terms import Better, Comparison, Measures
from holdwater.model.units import implied_by, unit_of


class Subject(NamedTuple):
    """What a declared metric is about."""

    unit: str
    measures: Measures | None
    better: Better | None
    compare: Comparison | None

    def value_of(self, plain: float) -> float:
        """Turn a plain `treatment / control` so that positive is better; leave all else."""
        if self.compare is not Comparison.RATIO:
            return plain
        return plain - 1 if self.better is Better.HIGHER else 1 - plain


class Reading(NamedTuple):
    pick: Pick
    subject: Subject
    sides: Sequence[Measured] = ()
    plain: Estimate | None = None
    """The level, `treatment / control`, or `treatment - control`."""
    problem: Shortfall | None = None
    """The entry of `unmet` that says why there is no value, or why it is not to be trusted."""
    members: Sequence["Reading"] = ()

    @property
    def value(self) -> float | None:
        return self.subject.value_of(self.plain.value) if self.plain else None

    @property
    def n(self) -> int:
        """The samples of its smaller series; of a whole family, its members."""
        return len(self.members) or min((len(s.samples.values) for s in self.sides), default=0)


class NoRatio(Exception):
    """Why two series cannot be divided."""


def readings(
    declared: MetricDeclaration, catalog: Catalog, settings: Statistics | None
) -> list[Reading]:
    """Read one metric, or a family: the metric `across` it, if any, and then its members."""
    try:
        picks = catalog.picks(declared)
    except NoSeries as problem:
        return [
            Reading(
                Pick(declared.id, ()),
                subject_of(declared),
                problem=Shortfall(Rule.SERIES, f"{problem}"),
            )
        ]
    members = [_read(declared, catalog, pick, settings) for pick in picks]
    if declared.across and picks[0].member:
        whole = _across(declared, members, settings)
        if not whole.problem and (unpaired := catalog.unpaired(declared)):
            # The cases that one side could not finish are seldom those that it wins.
            seen = f"only one side has {listed(unpaired)}, so this is not the whole family"
            whole = whole._replace(
                problem=Shortfall(Rule.ACROSS, f"{seen}; give each case both sides, or neither")
            )
        return [whole, *members]
    return members


def subject_of(declared: MetricDeclaration, sides: Sequence[Measured] = ()) -> Subject:
    """Take each trait from the declaration, else from the format, else from the unit."""
    series = sides[-1] if sides else None
    unit = series.unit if series else unit_of(declared.unit or "").base
    implied_measures, implied_better = implied_by(unit)
    measures = declared.measures or (series.measures if series else None) or implied_measures
    better = declared.better or (series.better if series else None) or implied_better
    if measures and not better:
        rising = measures in (Measures.THROUGHPUT, Measures.QUALITY)
        better = Better.HIGHER if rising else Better.LOWER
    return Subject(unit, measures, better, None if declared.control is None else declared.compare)


def _read(
    declared: MetricDeclaration, catalog: Catalog, pick: Pick, settings: Statistics | None
) -> Reading:
    try:
        sides = catalog.read(declared, pick)
    except NoSeries as problem:
        return Reading(pick, subject_of(declared), problem=Shortfall(Rule.SERIES, f"{problem}"))
    reading = Reading(pick, subject_of(declared, sides), sides)
    try:
        return reading._replace(plain=_estimate(declared, sides, settings))
    except NoRatio as problem:
        return reading._replace(
            problem=Shortfall(Rule.COMPARE, f"{problem}; declare `compare: difference`")
        )


def _estimate(
    declared: MetricDeclaration, sides: Sequence[Measured], settings: Statistics | None
) -> Estimate:
    if len(sides) == 1:
        return estimates.level(sides[0].samples, declared.statistic, settings)
    control, treatment = sides
    by_ratio = declared.compare is Comparison.RATIO
    if by_ratio:
        if negative := [side.name for side in sides if side.samples.values[0] < 0]:
            raise NoRatio(f"`{negative[0]}` has negative values, whose ratio means nothing")
        if control.samples.statistic(declared.statistic) <= SMALLEST_CONTROL:
            raise NoRatio(f"the control `{control.name}` is zero, so there is no ratio")
    return estimates.compared(
        control.samples, treatment.samples, declared.statistic, settings, by_ratio
    )


def _across(
    declared: MetricDeclaration, members: Sequence[Reading], settings: Statistics | None
) -> Reading:
    whole = Reading(Pick(declared.id, ()), members[0].subject, members=members)
    if absent := [member.pick.id for member in members if not member.plain]:
        return whole._replace(
            problem=Shortfall(Rule.ACROSS, f"the member `{absent[0]}` has no value")
        )
    if len({member.subject for member in members}) > 1:
        return whole._replace(
            problem=Shortfall(Rule.ACROSS, "the members differ in their unit or direction")
        )
    plain = _combined(declared, members, settings)
    if not plain.bounds:
        return whole._replace(plain=plain)
    method = "the members' bootstrap intervals, combined"
    return whole._replace(plain=plain._replace(bounds=plain.bounds._replace(name=method)))


def _combined(
    declared: MetricDeclaration, members: Sequence[Reading], settings: Statistics | None
) -> Estimate:
    names = [name for member in members for name in member.pick.names]
    independent = len(set(names)) == len(names)
    subject, terms = members[0].subject, [member.plain for member in members if member.plain]

    def mean(parts: Sequence[Estimate]) -> Estimate:
        return estimates.total(parts, independent).mapped(lambda total: total / len(parts))

    def summed(side: int) -> Estimate:
        series = (member.sides[side].samples for member in members)
        levels = [estimates.level(samples, declared.statistic, settings) for samples in series]
        return estimates.total(levels, independent)

    if declared.across == "sum":
        if subject.compare is Comparison.RATIO:
            return estimates.quotient(summed(0), summed(1))
        return estimates.total(terms, independent)
    # The geometric mean of ratios is never above the arithmetic one: it is the more modest of the
    # two exactly where higher is better.
    if subject.compare is Comparison.RATIO and subject.better is Better.HIGHER:
        logs = [term.mapped(lambda ratio: log(max(ratio, 1e-300))) for term in terms]
        return mean(logs).mapped(lambda power: portable(exp(min(power, 300))))
    return mean(terms)
