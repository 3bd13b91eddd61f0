"""A declared metric as it is before it has a value: its title, class, unit and formula."""

from collections.abc import Sequence

from holdwater.calculator.estimation import Reading, Subject
from holdwater.model.declarations import BenchmarkSuite, CommandSuite, MetricDeclaration
from holdwater.model.metrics import Metric
from holdwater.model.terms import Better, Comparison, MetricClass, Status


def described(declared: MetricDeclaration, suite: CommandSuite, reading: Reading) -> Metric:
    subject, member = reading.subject, reading.pick.member
    title = declared.title or declared.id
    statistic = declared.statistic if isinstance(suite, BenchmarkSuite) else None
    across = None if member else declared.across
    class_, inputs = _classes(declared.class_, is_derived=bool(subject.compare or across))
    by_ratio = subject.compare is Comparison.RATIO
    names = reading.pick.names or declared.series_names
    return Metric(
        id=reading.pick.id,
        title=f"{title}: {member.label or member.match}" if member else title,
        class_=class_,
        inputs=inputs,
        unit="ratio" if by_ratio else subject.unit,
        formula=_formula(names, statistic, subject, across),
        status=Status.NOT_MEASURED,
        n=0,
        suite=suite.id,
        measures=subject.measures,
        better=subject.better or (Better.LOWER if by_ratio else None),
        compare=subject.compare,
        statistic=statistic,
        across=across,
        member=member,
    )


def _classes(
    declared: MetricClass | None, is_derived: bool
) -> tuple[MetricClass, MetricClass | None]:
    """Return a metric's class and that of its inputs. It is never stronger than they are."""
    if declared is MetricClass.DERIVED:
        return declared, MetricClass.OBSERVED
    source = declared or MetricClass.OBSERVED
    return (max(source, MetricClass.DERIVED), source) if is_derived else (source, None)


def _formula(
    names: Sequence[str], statistic: str | None, subject: Subject, across: str | None
) -> str:
    terms = [f"{statistic or 'value'}({name})" for name in names]
    by_ratio, rising = subject.compare is Comparison.RATIO, subject.better is Better.HIGHER
    if by_ratio and across == "sum":
        terms, across = [f"sum of {term}" for term in terms], None
    if by_ratio:
        formula = f"{terms[1]} / {terms[0]} - 1" if rising else f"1 - {terms[1]} / {terms[0]}"
    else:
        formula = " - ".join(reversed(terms))
    if by_ratio and across:
        across = "geometric mean" if rising else "arithmetic mean"
    return f"{across} over the family of {formula}" if across else formula
