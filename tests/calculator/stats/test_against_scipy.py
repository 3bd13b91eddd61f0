"""The statistics against NumPy and SciPy, and against golden values."""

from random import Random

import numpy as np
import pytest
from scipy import stats

from holdwater.calculator.stats import distributions, estimates
from holdwater.calculator.stats.bootstrap import Resampling, replicates
from holdwater.calculator.stats.classical import classical_interval, units_needed_for_quantile
from holdwater.calculator.stats.samples import Samples, distribution
from holdwater.model.publication import Statistics
from holdwater.model.terms import Comparison

RESAMPLING = Resampling(resamples=10_000, seed=1)
ORACLES = {
    "median": np.median,
    "mean": np.mean,
    "p10": lambda values, axis=None: np.percentile(values, 10, axis=axis),
    "p95": lambda values, axis=None: np.percentile(values, 95, axis=axis),
}


def skewed(n, seed=1, scale=1):
    rng = Random(seed)
    return Samples.independent(scale * (1 + rng.random() ** 3) for _ in range(n))


def in_clusters(count, seed=1):
    rng = Random(seed)
    offsets = [rng.random() for _ in range(count)]
    return Samples.clustered(
        [offset + rng.random() for _ in range(2 + i % 3)] for i, offset in enumerate(offsets)
    )


def assert_same_distribution(ours, theirs):
    # Rounded, since the two interpolate the same neighbours with different last digits.
    assert stats.ks_2samp(np.round(ours, 9), np.round(theirs, 9), method="asymp").statistic < 0.025


@pytest.mark.parametrize("n", [2, 3, 10, 101])
def test_a_distribution_agrees_with_numpy(n):
    values = skewed(n).values
    found = distribution(values)
    quantiles = [found.min, found.p25, found.median, found.p75, found.p95, found.max]
    assert quantiles == pytest.approx(np.percentile(values, [0, 25, 50, 75, 95, 100]), rel=1e-12)
    assert (found.mean, found.sd) == pytest.approx((np.mean(values), np.std(values, ddof=1)))


def test_one_value_has_no_standard_deviation():
    assert distribution([0.4]).sd is None


def test_the_mean_of_equal_values_is_that_value():
    found = distribution([0.1] * 3)
    assert (found.mean, found.sd) == (0.1, 0)


@pytest.mark.parametrize("freedom", [1, 5, 9, 99, 100_000])
@pytest.mark.parametrize("tail", [0.25, 0.025, 0.00005])
def test_students_t_agrees_with_scipy(freedom, tail):
    assert distributions.t_critical(freedom, tail) == pytest.approx(
        stats.t.isf(tail, freedom), rel=1e-5
    )


@pytest.mark.parametrize(("ones", "n"), [(0, 6), (6, 6), (1, 10), (47, 50), (9_000, 10_000)])
def test_a_share_has_scipys_exact_binomial_bounds(ones, n):
    found = classical_interval(
        Samples.independent([1.0] * ones + [0.0] * (n - ones)), "mean", 0.025
    )
    assert found[:2] == pytest.approx(stats.binomtest(ones, n).proportion_ci(), abs=1e-8)


@pytest.mark.parametrize(
    ("statistic", "share", "n"),
    [
        *[("median", 0.5, n) for n in (6, 7, 9, 20, 31, 100_000)],
        *[("p95", 0.95, 72), ("p95", 0.95, 500), ("p99", 0.99, 368), ("p10", 0.1, 40)],
    ],
)
def test_a_quantile_has_scipys_order_statistic_bounds(statistic, share, n):
    samples = skewed(n)
    expected = stats.quantile_test(samples.values, p=share).confidence_interval(0.95)
    assert classical_interval(samples, statistic, 0.025)[:2] == tuple(expected)


def test_a_symmetric_mean_has_students_bounds():
    values = [10.0 + step for step in range(15)]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert classical_interval(Samples(values), "mean", 0.025)[:2] == pytest.approx(expected)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_skewed_mean_reaches_further_on_its_long_side_only(sign):
    samples = skewed(30, scale=sign)
    student = stats.ttest_1samp(samples.values, 0).confidence_interval()[::sign]
    short, long = classical_interval(samples, "mean", 0.025)[:2][::sign]
    assert short == pytest.approx(student[0])
    assert abs(long) > abs(student[1])


def test_the_samples_that_a_quantile_needs():
    assert [units_needed_for_quantile(share, 0.025) for share in (0.5, 0.95, 0.99, 0.05)] == [
        6,
        72,
        368,
        72,
    ]
    assert units_needed_for_quantile(0.5, 0.005) == 8
    assert units_needed_for_quantile(0.5, 0.25) == 6


@pytest.mark.parametrize("statistic", ORACLES)
@pytest.mark.parametrize("n", [6, 7, 20, 101])
def test_direct_draws_follow_a_plain_bootstrap(statistic, n):
    samples = skewed(n)
    resamples = np.random.default_rng(1).choice(samples.values, (20_000, n))
    assert_same_distribution(
        replicates(samples, statistic, RESAMPLING), ORACLES[statistic](resamples, axis=1)
    )


@pytest.mark.parametrize("statistic", ["median", "p95"])
def test_cluster_draws_equal_those_of_built_resamples(statistic):
    samples, uniform = in_clusters(9), Random(1).random
    built = [
        [value for _ in range(9) for value in samples.clusters[int(9 * uniform())]]
        for _ in range(300)
    ]
    expected = [ORACLES[statistic](resample) for resample in built]
    assert replicates(samples, statistic, Resampling(300, seed=1)) == pytest.approx(expected)


def test_the_mean_of_clusters_spreads_as_that_of_built_resamples():
    samples = in_clusters(30)
    picks = np.random.default_rng(1).integers(30, size=(20_000, 30))
    sums, sizes = (np.array([f(cluster) for cluster in samples.clusters]) for f in (sum, len))
    expected = sums[picks].sum(axis=1) / sizes[picks].sum(axis=1)
    assert_same_distribution(replicates(samples, "mean", RESAMPLING), expected)


@pytest.mark.parametrize("statistic", ["median", "mean"])
@pytest.mark.parametrize("comparison", Comparison)
def test_two_series_get_scipys_bootstrap_or_a_little_more(statistic, comparison):
    control, treatment, oracle = skewed(120), skewed(120, seed=2, scale=1.2), ORACLES[statistic]

    def contrast(c, t, axis):
        operation = {"ratio": np.divide, "difference": np.subtract}[comparison]
        return operation(oracle(t, axis=axis), oracle(c, axis=axis))

    data = (control.values, treatment.values)
    low, high = stats.bootstrap(data, contrast, method="percentile", rng=1).confidence_interval
    found = estimates.two_sample(control, treatment, statistic, Statistics(), comparison)
    slack = 0.03 * (high - low)
    assert found.value == pytest.approx(contrast(*data, axis=0))
    assert low - 5 * slack < found.bounds.low < low + slack
    assert high - slack < found.bounds.high < high + 5 * slack


def test_the_method_says_when_the_bootstrap_was_widened():
    found = estimates.one_sample(skewed(6), "median", Statistics())
    assert found.ends == (skewed(6).values[0], skewed(6).values[-1])
    assert found.bounds.method.endswith("widened to the exact order-statistic interval")


def test_repeats_within_five_clusters_make_no_interval():
    samples = Samples.clustered([[fork + i / 100 for i in range(50)] for fork in range(5)])
    found = estimates.one_sample(samples, "median", Statistics())
    assert (found.bounds, found.no_interval_reason) == (
        None,
        "the median needs 6 processes or forks, and has 5",
    )


def test_a_percentile_counts_clustered_samples_by_what_they_are_worth():
    def p95(spacing):
        clusters = [[fork * spacing + i for i in range(100)] for fork in range(8)]
        return estimates.one_sample(Samples.clustered(clusters), "p95", Statistics(resamples=100))

    assert p95(spacing=0.1).bounds
    assert p95(spacing=1000).no_interval_reason.endswith(
        "800 from 8 processes or forks are worth 8"
    )


def test_intervals_are_the_same_on_every_platform_and_version():
    found = [
        estimates.one_sample(skewed(40), "median", Statistics()),
        estimates.one_sample(skewed(40), "mean", Statistics()),
        estimates.one_sample(in_clusters(12), "median", Statistics()),
        estimates.two_sample(
            skewed(40), skewed(41, seed=2), "median", Statistics(), Comparison.RATIO
        ),
        estimates.two_sample(
            skewed(40), skewed(41, seed=2), "median", Statistics(seed=7), Comparison.RATIO
        ),
        estimates.two_sample(
            skewed(40), skewed(41, seed=2), "mean", Statistics(), Comparison.DIFFERENCE
        ),
    ]
    assert [it.ends for it in found] == [
        (1.0123050389102624, 1.1587028660463619),
        (1.111916886281457, 1.3046802178473218),
        (0.6932339295666744, 1.1684602892799987),
        (0.9724921555702714, 1.2729261914199157),
        (0.9700671153198026, 1.2729261914199157),
        (-0.054875073195002066, 0.2452809668869391),
    ]
