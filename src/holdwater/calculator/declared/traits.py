"""What a declared metric is about: its unit, what it measures, and which direction is better."""

from collections.abc import Sequence
from typing import NamedTuple

from holdwater.calculator.declared.pooling import PooledSeries
from holdwater.model.declarations import MetricDeclaration
from holdwater.model.terms import Better, Comparison, Measures
from holdwater.model.units import implied_by, unit_of


class Traits(NamedTuple):
    unit: str
    """The base unit of the series, even where the metric is their ratio."""
    measures: Measures | None
    better: Better | None
    compare: Comparison | None
    """None for a metric of one series."""

    @property
    def is_ratio(self) -> bool:
        return self.compare is Comparison.RATIO

    def metric_value(self, raw: float) -> float:
        """Turn `treatment / control` into a gain, so that positive is better. Leave other values.

        A raw ratio of 0.4 is 0.6 where lower is better, and -0.6 where higher is.
        """
        if not self.is_ratio:
            return raw
        if self.better is Better.HIGHER:
            return raw - 1
        return 1 - raw


def traits_of(declared: MetricDeclaration, arms: Sequence[PooledSeries] = ()) -> Traits:
    """Take each trait from the declaration, else from the result's format, else from the unit."""
    unit = unit_of(declared.unit or "").base
    measures, better = declared.measures, declared.better
    if arms:
        series = arms[-1]
        unit = series.unit
        measures = measures or series.measures
        better = better or series.better

    implied_measures, implied_better = implied_by(unit)
    measures = measures or implied_measures
    better = better or implied_better or _usually_better(measures)

    compare = None
    if declared.control is not None:
        compare = declared.compare
    return Traits(unit, measures, better, compare)


def _usually_better(measures: Measures | None) -> Better | None:
    if measures is None:
        return None
    if measures in (Measures.THROUGHPUT, Measures.QUALITY):
        return Better.HIGHER
    return Better.LOWER
