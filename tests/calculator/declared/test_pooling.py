"""A series that is kept as sketches gives the figures of the samples that they stand for."""

from dataclasses import replace

import pytest

from holdwater.calculator.stats.sketches import sketch_of
from holdwater.calculator.summarize import summarize
from holdwater.model.records import Series
from tests.calculator.builders import declare, evidence, repeated

RUNS = [{"/a": [run * 300 + step for step in range(1, 2001 + run)]} for run in range(6)]


def sketched(record):
    sketches = tuple(sketch_of(run["/a"], room=600) for run in RUNS)
    series = Series(samples=(), sketches=sketches, counts=record.series["/a"].counts)
    return replace(record, series={"/a": series})


@pytest.mark.parametrize("statistic", ["median", "mean", "p99"])
def test_sketches_give_the_value_interval_and_spread_of_their_samples(statistic):
    methodology = declare({"series": "/a", "unit": "ms", "statistic": statistic})
    record = repeated(*RUNS)
    (whole,) = summarize(methodology, evidence(record)).metrics
    (metric,) = summarize(methodology, evidence(sketched(record))).metrics

    assert (metric.n, metric.repetitions) == (12_015, 6)
    assert metric.value == pytest.approx(whole.value)
    assert metric.interval.to_dict() == pytest.approx(whole.interval.to_dict())
    spread = metric.distribution
    assert spread.to_dict() == pytest.approx(whole.distribution.to_dict(), rel=0.002)
    assert (spread.n, spread.min, spread.max) == (12_015, 0.001, 3.505)
    assert spread.mean == pytest.approx(whole.distribution.mean)
