"""Intervals over repetitions, against their textbook formulas."""

from math import hypot
from operator import itemgetter

import numpy as np
import pytest
from scipy import stats

from holdwater.calculator.stats.repeated import (
    RepeatedSeries,
    Repetition,
    are_replayed,
    clock_margins,
    over_repetitions,
)
from holdwater.model.publication import Statistics

SETTINGS = Statistics()
LEVEL = itemgetter(0)


def difference(arms):
    return arms[1] - arms[0]


def series(*runs, clock_step=0):
    return RepeatedSeries([Repetition(sorted(run), np.mean(run)) for run in runs], clock_step)


def singles(*values, **options):
    return series(*([value] for value in values), **options)


def test_a_median_lies_between_two_of_the_repetitions_figures():
    estimate = over_repetitions([singles(*range(1, 11))], "median", LEVEL, SETTINGS)
    assert estimate == (5.5, (2, 9, "exact order-statistic interval over repetitions"), None)


@pytest.mark.parametrize("statistic", ["median", "mean", "p90"])
def test_five_repetitions_give_a_value_and_no_interval(statistic):
    five = [series(*([level] * 10 for level in (2, 2, 2, 2, 12)))]
    value = {"median": 2, "mean": 4, "p90": 12}[statistic]
    assert over_repetitions(five, statistic, LEVEL, None) == (value, None, None)
    reason = "the median needs 6 repetitions, and has 5"
    assert over_repetitions(five, statistic, LEVEL, SETTINGS) == (value, None, reason)


def test_a_mean_has_students_interval_where_that_is_the_wider():
    means = [0, *[10] * 8, 20]
    estimate = over_repetitions([singles(*means)], "mean", LEVEL, SETTINGS)
    assert estimate.ends == pytest.approx(stats.t.interval(0.95, 9, 10, stats.sem(means)))
    assert estimate.bounds.method == "jackknife interval over repetitions"


def test_a_mean_has_the_order_statistic_interval_where_that_is_the_wider():
    estimate = over_repetitions([singles(2, 3, 4, 5, 6, 7)], "mean", LEVEL, SETTINGS)
    assert (estimate.value, *estimate.ends) == pytest.approx((4.5, 2, 7))


def test_a_skewed_mean_is_stretched_by_one_and_a_half_of_johnsons_correction():
    means = [*[10] * 9, 20]
    t = stats.t.ppf(0.975, 9)
    correction = stats.skew(means, bias=False) * (2 * t * t + 1) / (6 * 10**0.5)
    estimate = over_repetitions([singles(*means)], "mean", LEVEL, SETTINGS)
    assert estimate.ends == pytest.approx((11 - t, 11 + t + 1.5 * correction))


def test_two_shares_add_their_binomial_margins_in_quadrature():
    never, always = series(*[[0] * 10] * 6), series(*[[1] * 10] * 6)
    margin = 1 - 0.025 ** (1 / 60)
    estimate = over_repetitions([never, always], "mean", difference, SETTINGS)
    assert estimate.ends == pytest.approx((1 - hypot(margin, margin), 1))
    assert estimate.bounds.method.endswith(", widened to the exact binomial interval")


@pytest.mark.parametrize(("n", "is_pooled"), [(71, True), (72, False)])
def test_a_repetition_has_a_p95_of_its_own_from_72_samples(n, is_pooled):
    runs = series(*([level] * n for level in (1, 2, 3, 4, 5, 6)))
    assert over_repetitions([runs], "p95", LEVEL, None).value == (6 if is_pooled else 3.5)


def test_a_pooled_percentile_spans_the_spread_of_the_repetitions_own():
    runs = series(*([level] * 20 for level in (10, 11, 12, 13, 20, 20)))
    estimate = over_repetitions([runs], "p90", LEVEL, SETTINGS)
    assert (estimate.value, *estimate.ends) == (20, 20 - 2.5, 20 + 7.5)
    assert estimate.bounds.method.endswith(", widened to the spread of their own percentiles")


def test_a_pooled_percentile_spans_the_interval_of_all_its_samples():
    runs = [[value + run / 1000 for value in range(20)] for run in range(6)]
    estimate = over_repetitions([series(*runs)], "p90", LEVEL, SETTINGS)
    ordered = np.sort(runs, axis=None)
    low, high = stats.binom.interval(0.95, 120, 0.9)
    assert estimate.ends == pytest.approx((ordered[int(low) - 1], ordered[int(high)]))
    assert estimate.bounds.method.endswith("the exact order-statistic interval of all samples")


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        ([series([1, 2], [1, 2])], True),
        ([series([1, 2], [1, 2]), singles(5, 5)], True),
        ([series([1, 2], [1, 2]), singles(5, 6)], False),
        ([series([1, 2, 9], [1, 3, 9])], False),
        ([series([1, 3, 5], [2, 2, 5])], False),
        ([series([1, 3, 5], [1, 4, 4])], False),
        ([series([7, 7], [7, 7])], False),
    ],
)
def test_a_replay_scatters_within_a_repetition_and_not_between_them(made, expected):
    assert are_replayed(made) == expected


def test_a_replay_is_as_unsure_as_one_repetition():
    old, new = series(*[[7, *[10] * 4, 16]] * 6), series(*[[12, *[20] * 4, 24]] * 6)
    estimate = over_repetitions([old, new], "median", difference, SETTINGS)
    assert (estimate.value, *estimate.ends) == (10, 10 - hypot(6, 8), 10 + hypot(3, 4))
    assert estimate.bounds.method.endswith(", widened to the noise within one of them")


def test_each_series_adds_half_a_step_of_its_timer():
    old, new = singles(3, 3, clock_step=1), singles(8, 10, clock_step=2)
    assert clock_margins([old, new], "median", difference) == (1.5, 1.5)
    # A mean that varies is not held to the steps.
    assert clock_margins([old, new], "mean", difference) == (0.5, 0.5)
