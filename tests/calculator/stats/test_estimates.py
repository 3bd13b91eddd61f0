"""Sums, ratios and comparisons of estimates, against values that can be worked out by hand."""

from math import sqrt

import numpy as np
import pytest

from holdwater.calculator.stats.bootstrap import Resampling, replicates
from holdwater.calculator.stats.classical import Bounds, classical_interval
from holdwater.calculator.stats.estimates import (
    Estimate,
    one_sample,
    ratio_of,
    sum_of,
    tail_probability,
    two_sample,
)
from holdwater.calculator.stats.samples import Samples, distribution, portable
from holdwater.model.metrics import Distribution, Interval
from holdwater.model.publication import Statistics
from holdwater.model.terms import Comparison

SETTINGS = Statistics(resamples=200, seed=3)
NEAR_ZERO = "the control is too near zero for the interval of a ratio"


def estimate(low, value, high, method="a method"):
    return Estimate(value, Bounds(low, high, method))


def test_a_distribution_of_two_values():
    assert distribution([3, 1]) == Distribution(
        n=2, mean=2, median=2, p25=1.5, p75=2.5, p95=2.9, min=1, max=3, sd=sqrt(2)
    )


def test_portable_values_keep_ten_digits():
    assert portable(1 / 3) == 0.3333333333


def test_the_tail_is_half_of_what_the_confidence_leaves():
    assert tail_probability(Statistics(confidence_bp=9000)) == 0.05


def test_an_interval_holds_the_settings_that_reproduce_it():
    assert estimate(1, 2, 4).interval(SETTINGS) == Interval(
        level_bp=9500, low=1, high=4, method="a method", resamples=200, seed=3
    )
    assert Estimate(2).interval(SETTINGS) is None


def test_a_falling_function_swaps_the_bounds():
    assert estimate(1, 2, 4).transformed(lambda x: 10 - x) == estimate(6, 8, 9)
    assert Estimate(2, None, "too few").transformed(lambda x: 10 - x) == (8, None, "too few")


def test_independent_margins_add_in_quadrature_and_others_in_full():
    terms = [estimate(7, 10, 15, "first"), estimate(16, 20, 32, "second")]
    assert sum_of(terms) == estimate(25, 30, 43, "first")
    assert sum_of(terms, independent=False) == estimate(23, 30, 47, "first")
    assert sum_of([estimate(2, 2, 2)]) == estimate(2, 2, 2)


def test_one_term_without_an_interval_leaves_none():
    lacking, bounded = Estimate(2, None, "too few"), estimate(3, 4, 5)
    assert sum_of([bounded, lacking]) == (6, None, "too few")
    assert ratio_of(lacking, bounded) == (2, None, "too few")
    assert ratio_of(bounded, lacking) == (0.5, None, "too few")


def test_a_ratio_solves_fiellers_equation_with_the_margins_on_each_side():
    def roots(treatment_margin, control_margin):
        # (6 - 10 r)² = treatment_margin² + (r control_margin)²
        return sorted(np.roots([100 - control_margin**2, -120, 36 - treatment_margin**2]))

    found = ratio_of(estimate(8, 10, 13, "first"), estimate(5, 6, 10, "second"))
    assert (found.value, found.bounds.method) == (0.6, "first")
    assert found.ends == pytest.approx((roots(1, 3)[0], roots(4, 2)[1]))


@pytest.mark.parametrize(
    ("treatment", "ends"), [((0, 0, 1), (0, 0.5)), ((-1, 1, 3), (0, 1.5)), ((1, 1, 1), (0.5, 0.5))]
)
def test_a_ratio_to_an_exact_control_scales_the_treatment_and_is_never_negative(treatment, ends):
    assert ratio_of(estimate(2, 2, 2), estimate(*treatment)).ends == ends


@pytest.mark.parametrize(
    ("control", "treatment"),
    [((0, 1, 2), (1, 1, 1)), ((1e-60, 1, 2), (1, 1, 1)), ((0.5, 1, 2), (1, 1, 1e200))],
)
def test_a_ratio_that_could_overflow_has_no_interval(control, treatment):
    assert ratio_of(estimate(*control), estimate(*treatment)) == (1, None, NEAR_ZERO)


def test_without_settings_there_is_only_a_value():
    control, treatment = Samples([4] * 9), Samples([1] * 9)
    assert one_sample(control, "median", None) == Estimate(4)
    assert two_sample(control, treatment, "median", None, Comparison.RATIO) == Estimate(0.25)
    assert two_sample(control, treatment, "mean", None, Comparison.DIFFERENCE) == Estimate(-3)


@pytest.mark.parametrize("statistic", ["median", "mean", "p75"])
@pytest.mark.parametrize("seed", range(4))
def test_an_interval_is_the_union_of_the_bootstrap_and_the_classical_one(statistic, seed):
    samples = Samples.independent(np.random.default_rng(seed).lognormal(size=60).tolist())
    low, high = np.quantile(replicates(samples, statistic, Resampling(200, 3)), [0.025, 0.975])
    classical = classical_interval(samples, statistic, 0.025)
    found = one_sample(samples, statistic, SETTINGS)
    assert found.ends == pytest.approx((min(low, classical.low), max(high, classical.high)))
    was_widened = classical.low < low or classical.high > high
    assert found.bounds.method.endswith(f", widened to the {classical.method}") == was_widened


PLAIN = Samples([2] * 12)
FORKED = Samples.clustered([[2, 2]] * 6)


@pytest.mark.parametrize(
    ("control", "treatment", "ending"),
    [
        (PLAIN, PLAIN, ""),
        (FORKED, PLAIN, " over whole processes or forks"),
        (PLAIN, FORKED, " over whole processes or forks"),
    ],
)
def test_the_method_names_what_was_resampled(control, treatment, ending):
    found = two_sample(control, treatment, "median", SETTINGS, Comparison.RATIO)
    assert found == estimate(1, 1, 1, f"two-sample bootstrap percentile of the median{ending}")


def test_either_series_can_lack_clusters_for_an_interval():
    few = Samples.clustered([[2, 2]] * 5)
    for control, treatment in ((few, PLAIN), (PLAIN, few)):
        found = two_sample(control, treatment, "median", SETTINGS, Comparison.DIFFERENCE)
        assert found == (0, None, "the median needs 6 processes or forks, and has 5")


@pytest.mark.parametrize(
    ("control", "treatment", "ends"),
    [([1, 2, 2, 2, 2, 8], [4] * 6, (0.5, 4)), ([4] * 6, [1, 2, 2, 2, 2, 8], (0.25, 2))],
)
def test_a_ratio_of_medians_is_widened_to_each_series_own_interval(control, treatment, ends):
    found = two_sample(Samples(control), Samples(treatment), "median", SETTINGS, Comparison.RATIO)
    assert found.ends == ends
    assert found.bounds.method == (
        "two-sample bootstrap percentile of the median,"
        " widened to the exact order-statistic interval of each series"
    )


def test_a_difference_of_means_is_widened_to_both_intervals_combined():
    samples = Samples(list(range(10)))
    margin = classical_interval(samples, "mean", 0.025).high - 4.5
    found = two_sample(samples, samples, "mean", SETTINGS, Comparison.DIFFERENCE)
    assert found.ends == pytest.approx((-sqrt(2) * margin, sqrt(2) * margin))


def test_replicates_are_the_same_on_every_platform_and_version():
    samples, resampling = Samples(list(range(13))), Resampling(resamples=6, seed=1)
    found = {name: replicates(samples, name, resampling) for name in ("p5", "p40", "p99", "mean")}
    assert found == {
        "p5": [
            0.0,
            0.6000000000000001,
            1.6,
            0.6000000000000001,
            1.8000000000000003,
            0.6000000000000001,
        ],
        "p40": [
            3.6000000000000014,
            6.0,
            4.0,
            7.400000000000002,
            8.400000000000002,
            4.800000000000001,
        ],
        "p99": [11.519999999999996, 12.0, 11.0, 11.879999999999999, 12.0, 10.879999999999999],
        "mean": [
            6.756410256410256,
            6.602564102564102,
            7.371794871794872,
            4.602564102564102,
            6.064102564102564,
            4.602564102564102,
        ],
    }


def test_cluster_replicates_are_the_same_whether_their_draws_are_cached_or_not(monkeypatch):
    samples, resampling = Samples.clustered([[i, 2 * i] for i in range(7)]), Resampling(50, 1)
    cached = replicates(samples, "median", resampling)
    monkeypatch.setattr("holdwater.calculator.stats.bootstrap._MOST_CACHED_DRAWS", 0)
    assert replicates(samples, "median", resampling) == cached
