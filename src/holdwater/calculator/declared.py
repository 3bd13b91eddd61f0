"""The metrics that a methodology declares on its benchmark and exact suites."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from holdwater.calculator.description import described
from holdwater.calculator.estimation import Reading, readings, subject_of
from holdwater.calculator.freshness import Basis
from holdwater.calculator.series import Catalog, Measured, Pick, clashes
from holdwater.calculator.stats.samples import distribution
from holdwater.calculator.thresholds import at_least, judge_exact, judge_sampled, narrow_enough
from holdwater.calculator.wording import listed
from holdwater.model.declarations import (
    BenchmarkSuite,
    CommandSuite,
    Methodology,
    MetricDeclaration,
)
from holdwater.model.metrics import Arm, Metric
from holdwater.model.records import SeriesRecord
from holdwater.model.shortfalls import Caution, CautionKind, Rule, Shortfall
from holdwater.model.terms import Comparison, Measures, Status

_SHOWN_SAMPLES = 200


def declared_metrics(suite: CommandSuite, basis: Basis) -> Iterator[Metric]:
    """Yield a suite's metrics. Of a family: the one `across` it, if any, and then its members."""
    records = basis.records(SeriesRecord)
    catalog = Catalog(suite, records)
    for declared in _declared_on(suite, basis.methodology):
        if records:
            yield from _family(declared, suite, catalog, basis)
        else:
            blank = Reading(Pick(declared.id, ()), subject_of(declared))
            yield replace(described(declared, suite, blank), shortfalls=basis.absence())


def declared_values(
    suite: CommandSuite, methodology: Methodology, records: Sequence[SeriesRecord]
) -> Iterator[tuple[str, float, int]]:
    """Yield each metric's id, value and n, at none of the cost of an interval."""
    catalog = Catalog(suite, records)
    for declared in _declared_on(suite, methodology):
        for reading in readings(declared, catalog, None):
            if reading.value is not None:
                yield reading.pick.id, reading.value, reading.n


def _declared_on(suite: CommandSuite, methodology: Methodology) -> list[MetricDeclaration]:
    return [declared for declared in methodology.metrics if declared.suite == suite.id]


def _family(
    declared: MetricDeclaration, suite: CommandSuite, catalog: Catalog, basis: Basis
) -> Iterable[Metric]:
    settings = basis.methodology.statistics if isinstance(suite, BenchmarkSuite) else None
    found = readings(declared, catalog, settings)
    clashing = clashes(basis.methodology, [reading.pick for reading in found])
    shared = _shared_warnings(catalog.unpaired(declared) if found[-1].pick.member else (), basis)
    metrics = []
    for reading in found:
        clash = clashing.get(reading.pick.id)
        doubts = _doubts(declared, suite, reading, basis)
        metric = replace(
            _measured(declared, suite, reading, basis),
            shortfalls=(*([Shortfall(Rule.CLASH, f"{clash}")] if clash else []), *doubts),
            cautions=(*shared, *_warnings(reading, catalog)),
        )
        metrics.append(_judged(metric, reading, suite, basis))
    if found[0].members and found[0].plain:
        metrics[0] = _as_weak_as(metrics[0], metrics[1:])
    return {metric.id: metric for metric in metrics}.values()


def _measured(
    declared: MetricDeclaration, suite: CommandSuite, reading: Reading, basis: Basis
) -> Metric:
    metric = described(declared, suite, reading)
    if not reading.plain:
        return metric
    estimate = reading.plain.mapped(reading.subject.value_of)
    roles = ("control", "treatment") if reading.subject.compare else ("series",)
    arms = zip(roles, reading.sides, strict=False)
    is_sampled_level = isinstance(suite, BenchmarkSuite) and len(reading.sides) == 1
    return replace(
        metric,
        value=estimate.value,
        n=reading.n,
        interval=estimate.interval(basis.methodology.statistics),
        distribution=distribution(reading.sides[0].samples.values) if is_sampled_level else None,
        arms=tuple(_arm(role, side, declared.statistic) for role, side in arms) or None,
    )


def _arm(role: str, side: Measured, statistic: str) -> Arm:
    values = side.samples.values
    n, shown = len(values), min(len(values), _SHOWN_SAMPLES)
    samples = tuple(float(values[i * (n - 1) // max(1, shown - 1)]) for i in range(shown))
    value = side.samples.statistic(statistic)
    return Arm(role=role, name=side.name, unit=side.unit, n=n, value=value, samples=samples)


def _doubts(
    declared: MetricDeclaration, suite: CommandSuite, reading: Reading, basis: Basis
) -> Iterator[Shortfall]:
    """Yield what speaks against a reading, whatever the publication rule."""
    if reading.problem:
        yield reading.problem
    for side in reading.sides:
        if isinstance(suite, BenchmarkSuite):
            yield from _doubts_of_samples(side, declared.statistic, reading.subject.measures)
        else:
            yield from _doubts_of_exact(side, suite, basis)


def _doubts_of_samples(
    side: Measured, statistic: str, measures: Measures | None
) -> Iterator[Shortfall]:
    samples = side.samples
    if measures is Measures.TIME and samples.statistic("median") == 0:
        seen = f"`{side.name}` took no time that the tool could measure"
        yield Shortfall(Rule.RESOLUTION, f"{seen}; give it more work, or run it without a shell")
    is_share = side.unit == "ratio" or measures is Measures.QUALITY
    is_mixed = samples.values[0] != samples.values[-1]
    if is_share and is_mixed and statistic == "median" and samples.are_outcomes:
        seen = f"`{side.name}` holds outcomes of 0 and 1, whose median is not their share"
        yield Shortfall(Rule.STATISTIC, f"{seen}; declare `statistic: mean`")


def _doubts_of_exact(side: Measured, suite: CommandSuite, basis: Basis) -> Iterator[Shortfall]:
    values = side.samples.values
    if values[0] != values[-1]:
        seen = f"the records of `{side.name}` disagree ({values[0]} and {values[-1]})"
        yield Shortfall(Rule.EXACT, f"{seen}; make it deterministic, or declare `kind: benchmark`")
    # Else deleting the record that disagrees would make a noisy figure exact.
    elif len(values) < 2 and not basis.has_exclusions:
        seen = f"only one record holds `{side.name}`, and two must agree"
        yield Shortfall(
            Rule.EXACT,
            f"{seen}; restore or `git add` the other, or run `holdwater record {suite.id}`",
        )


def _shared_warnings(unpaired: Sequence[str], basis: Basis) -> list[Caution]:
    warnings = list(basis.selection.warnings if basis.selection else ())
    if unpaired:
        warnings.append(
            Caution(
                CautionKind.UNPAIRED_MEMBERS,
                f"left out, since only one side has them: {listed(unpaired)}",
            )
        )
    return warnings


def _warnings(reading: Reading, catalog: Catalog) -> Iterator[Caution]:
    if reading.plain and reading.subject.compare is Comparison.RATIO and not reading.subject.better:
        yield Caution(
            CautionKind.DIRECTION_ASSUMED,
            "nothing says which way is better, so lower is assumed; declare `better`",
        )
    for side in reading.sides:
        if reason := catalog.unusable.get(side.name):
            yield Caution(
                CautionKind.MISSING_SAMPLES, f"a record has no samples of `{side.name}`: {reason}"
            )


def _judged(metric: Metric, reading: Reading, suite: CommandSuite, basis: Basis) -> Metric:
    if not reading.plain or not isinstance(suite, BenchmarkSuite):
        return judge_exact(metric, basis)
    rule, scale = suite.publication, reading.plain.value
    if reading.subject.compare is Comparison.DIFFERENCE:
        # A difference near zero can be well known: its width is set against what was compared.
        scale = max((abs(arm.value) for arm in metric.arms or ()), default=0)
    lines = [
        at_least(Rule.MIN_SAMPLES, reading.n, rule.min_samples),
        narrow_enough(reading.plain, scale, rule.max_interval_width_bp),
    ]
    return judge_sampled(metric, basis, () if reading.members else lines, rule.require_current)


def _as_weak_as(whole: Metric, members: Sequence[Metric]) -> Metric:
    misses = [
        miss._replace(member=member.id)
        for member in members
        for miss in member.shortfalls
        if miss not in whole.shortfalls
    ]
    status = Status.PRELIMINARY if misses else whole.status
    return replace(whole, status=status, shortfalls=(*misses, *whole.shortfalls), thresholds=None)
