"""What speaks against a series' samples, whatever the publication rule says."""

from collections.abc import Iterator

from holdwater.calculator.declared.pooling import PooledSeries
from holdwater.model.shortfalls import Rule, Shortfall
from holdwater.model.terms import Measures


def benchmark_shortfalls(
    series: PooledSeries, statistic: str, measures: Measures | None
) -> Iterator[Shortfall]:
    """Refuse a time of zero, and a median of pass-or-fail outcomes, which is only ever 0 or 1."""
    samples = series.overview
    if measures is Measures.TIME and samples.statistic("median") == 0:
        yield Shortfall(
            Rule.RESOLUTION,
            f"`{series.name}` took no time that the tool could measure;"
            " give it more work, or run it without a shell",
        )
    is_proportion = series.unit == "ratio" or measures is Measures.QUALITY
    is_mixed = samples.minimum != samples.maximum
    if is_proportion and is_mixed and statistic == "median" and samples.are_binary:
        yield Shortfall(
            Rule.STATISTIC,
            f"`{series.name}` holds outcomes of 0 and 1, whose median is not their share;"
            " declare `statistic: mean`",
        )


def exact_shortfalls(
    series: PooledSeries, suite_id: str, has_excluded_records: bool
) -> Iterator[Shortfall]:
    """Require two records that agree, or one beside a record that is excluded by name."""
    samples = series.samples
    if samples.minimum != samples.maximum:
        yield Shortfall(
            Rule.EXACT,
            f"the records of `{series.name}` disagree ({samples.minimum} and {samples.maximum});"
            " make it deterministic, or declare `kind: benchmark`",
        )
    # Else deleting the record that disagrees would make a noisy figure exact.
    if len(samples.values) == 1 and not has_excluded_records:
        yield Shortfall(
            Rule.EXACT,
            f"only one record holds `{series.name}`, and two must agree;"
            f" restore or `git add` the other, or run `holdwater record {suite_id}`",
        )
