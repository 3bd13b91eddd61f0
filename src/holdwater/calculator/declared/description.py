"""The parts of a declared metric that need no value: its title, class, unit and formula."""

from collections.abc import Sequence

from holdwater.calculator.declared.series_catalog import ResolvedMetric
from holdwater.calculator.declared.traits import Traits
from holdwater.model.declarations import BenchmarkSuite, CommandSuite, MetricDeclaration
from holdwater.model.metrics import Metric
from holdwater.model.terms import Better, MetricClass, Status


def unmeasured_metric(
    declared: MetricDeclaration, suite: CommandSuite, resolved: ResolvedMetric, traits: Traits
) -> Metric:
    """Return the metric as it is before it has a value."""
    title = declared.title or declared.id
    across = declared.across
    if resolved.member:
        title += f": {resolved.member.label or resolved.member.match}"
        across = None

    statistic = None
    if isinstance(suite, BenchmarkSuite):
        statistic = declared.statistic

    unit, better = traits.unit, traits.better
    if traits.is_ratio:
        unit = "ratio"
        better = better or Better.LOWER

    class_, inputs = _classes(declared.class_, is_derived=bool(traits.compare or across))
    series_names = resolved.series_names or declared.series_names
    return Metric(
        id=resolved.id,
        title=title,
        class_=class_,
        inputs=inputs,
        unit=unit,
        formula=_formula(series_names, statistic, traits, across),
        status=Status.NOT_MEASURED,
        n=0,
        suite=suite.id,
        measures=traits.measures,
        better=better,
        compare=traits.compare,
        statistic=statistic,
        across=across,
        member=resolved.member,
    )


def _classes(
    declared: MetricClass | None, is_derived: bool
) -> tuple[MetricClass, MetricClass | None]:
    """Return a metric's class and that of its inputs. It is never stronger than they are."""
    if declared is MetricClass.DERIVED:
        return MetricClass.DERIVED, MetricClass.OBSERVED
    of_series = declared or MetricClass.OBSERVED
    if not is_derived:
        return of_series, None
    weaker = max(of_series, MetricClass.DERIVED)
    return weaker, of_series


def _formula(
    series_names: Sequence[str], statistic: str | None, traits: Traits, across: str | None
) -> str:
    """Write how the value is worked out, such as `1 - median(/new) / median(/old)`."""
    terms = [f"{statistic or 'value'}({name})" for name in series_names]
    if traits.is_ratio and across == "sum":
        return _expression([f"sum of {term}" for term in terms], traits)
    expression = _expression(terms, traits)
    if not across:
        return expression
    if not traits.is_ratio:
        return f"{across} over the family of {expression}"
    if traits.better is Better.HIGHER:
        return f"geometric mean over the family of {expression}"
    return f"arithmetic mean over the family of {expression}"


def _expression(terms: Sequence[str], traits: Traits) -> str:
    if traits.compare is None:
        return terms[0]
    control, treatment = terms
    if not traits.is_ratio:
        return f"{treatment} - {control}"
    if traits.better is Better.HIGHER:
        return f"{treatment} / {control} - 1"
    return f"1 - {treatment} / {control}"
