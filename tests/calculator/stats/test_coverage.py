"""A short run of the simulations whose full tables stand in docs/method.md."""

import pytest
from scipy import stats

from benchmarks import coverage, stopping
from holdwater.calculator.stats.estimates import Estimate

TRIALS = 200
# Fewer hits than these would be a one in a hundred event for intervals that cover 94%.
FEWEST = stats.binom.ppf(0.01, TRIALS, 0.94) / TRIALS


@pytest.mark.parametrize(
    ("table", "row"),
    [pytest.param(table, row, id=row) for table in coverage.TABLES for row in table.rows],
)
def test_the_truth_is_covered_at_the_smallest_size_that_gets_an_interval(table, row):
    shares = (coverage.coverage(table.rows[row], size, TRIALS) for size in table.sizes)
    assert next(share for share in shares if share is not None) >= FEWEST


def test_the_simulation_catches_intervals_that_are_too_narrow():
    def halved(rng, n):
        found, truth = coverage.one_series("median", 0.5)(rng, n)
        low, high = ((end + found.value) / 2 for end in found.ends)
        return Estimate(found.value, found.bounds._replace(low=low, high=high)), truth

    assert coverage.coverage(halved, 30, TRIALS) < FEWEST


@pytest.mark.parametrize(
    "name", ["ratio of medians", "ratio of means", "mean across three members"]
)
def test_drift_between_runs_is_no_change(name):
    rates = stopping.rates(stopping.SCENARIOS[name]._replace(samples=5), TRIALS)
    assert 1 - rates.false_changes >= FEWEST
    assert rates.coverage >= FEWEST
    assert rates.found >= 0.95
