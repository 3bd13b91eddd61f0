"""The classical intervals against their textbook formulas, and each minimum at its boundary."""

import numpy as np
import pytest
from scipy import stats

from holdwater.calculator.stats.classical import (
    classical_interval,
    units_needed_for_quantile,
    why_no_interval,
)
from holdwater.calculator.stats.distributions import (
    beta_cdf,
    clopper_pearson_lower,
    lower_confidence_rank,
    t_critical,
)
from holdwater.calculator.stats.samples import Samples

TAIL = 0.025


@pytest.mark.parametrize(("a", "b"), [(0.5, 4.5), (1, 1), (7, 2), (300, 900)])
def test_the_beta_distribution(a, b):
    points = [-0.5, 0, 1e-9, 0.1, 0.25, 0.5, 0.9, 1, 1.5]
    found = [beta_cdf(x, a, b) for x in points]
    assert found == pytest.approx(stats.beta.cdf(points, a, b), rel=1e-10, abs=0)


def test_critical_values_are_right_to_nine_digits():
    assert t_critical(9, TAIL) == pytest.approx(stats.t.isf(TAIL, 9), rel=1e-9)
    for successes in (0.5, 1, 7):
        expected = stats.beta.ppf(TAIL, successes, 10 - successes + 1)
        assert clopper_pearson_lower(successes, 10, TAIL) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("probability", [0.1, 0.5, 0.95, 0.9999])
def test_a_rank_is_the_highest_that_misses_at_most_as_often_as_the_tail(probability):
    for n in range(1, 40):
        misses = stats.binom.cdf(range(n), n, probability)
        assert lower_confidence_rank(n, probability, TAIL) == sum(misses <= TAIL)


def test_a_rank_that_misses_exactly_as_often_as_the_tail_is_taken():
    assert lower_confidence_rank(2, 0.5, 0.25) == 1


@pytest.mark.parametrize("sign", [1, -1])
def test_a_mean_has_johnsons_correction_on_its_long_side(sign):
    values = sorted(sign * value for value in [1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7])
    n, t = 12, stats.t.isf(TAIL, 11)
    johnson = abs(stats.skew(values, bias=False)) * (2 * t**2 + 1) / (6 * n**0.5)
    short = np.mean(values) - sign * t * stats.sem(values)
    long = np.mean(values) + sign * (t + (1.5 + 30 / n) * johnson) * stats.sem(values)
    low, high, method = classical_interval(Samples(values), "mean", TAIL)
    assert [low, high] == pytest.approx(sorted([short, long]), rel=1e-8)
    assert method == "skew-corrected Student interval"


def test_the_mean_of_equal_values_has_no_width():
    assert classical_interval(Samples([3] * 10), "mean", TAIL)[:2] == (3, 3)


def test_clusters_of_one_size_are_linearized_to_their_means():
    assert Samples.clustered([[1, 3], [10, 6], []]).linearized() == [2, 8]


def test_clusters_of_one_value_each_are_independent():
    assert Samples.clustered([[2], [], [1]]) == Samples([1, 2], None)


def test_a_median_of_clusters_is_bounded_by_their_medians():
    samples = Samples.clustered([[-100, centre, 100] for centre in range(6)])
    assert classical_interval(samples, "median", TAIL) == (0, 5, "exact order-statistic interval")


def test_a_cluster_of_outcomes_is_one_trial():
    samples = Samples.clustered([[1, 1]] * 6 + [[0, 0]] * 2)
    low, high, method = classical_interval(samples, "mean", TAIL)
    assert (low, high) == pytest.approx(stats.binomtest(6, 8).proportion_ci())
    assert method == "exact binomial interval"


def korn_graubard_size(rows, probability):
    """The effective sample size of clusters of one size, from their proportions below a cut."""
    clusters, n = len(rows), rows.size
    sizes = [n]
    for cut in np.quantile(rows, [probability, 0.5]):
        proportions = (rows <= cut).mean(axis=1)
        sizes.append(proportions.mean() * (1 - proportions.mean()) / stats.sem(proportions) ** 2)
    return int(min(sizes) * (stats.t.isf(TAIL, n - 1) / stats.t.isf(TAIL, clusters - 1)) ** 2)


def forks(count, spacing):
    return np.random.default_rng(1).random((count, 50)) + spacing * np.arange(count)[:, None]


@pytest.mark.parametrize("spacing", [0.001, 0.01, 0.03, 0.06])
def test_clustered_samples_are_worth_their_effective_size(spacing):
    rows = forks(8, spacing)
    assert why_no_interval(Samples.clustered(rows), "p99", TAIL, "forks") == (
        "the p99 needs 368 independent samples,"
        f" and its 400 from 8 forks are worth {korn_graubard_size(rows, 0.99)}"
    )


def test_a_clustered_percentile_takes_its_ranks_from_the_effective_size():
    rows = forks(8, 0.03)
    size, ordered = korn_graubard_size(rows, 0.75), np.sort(rows, axis=None)
    low, high = stats.quantile_test(np.arange(size), p=0.75).confidence_interval()
    expected = ordered[int(low) * 400 // size], ordered[-1 - (size - 1 - int(high)) * 400 // size]
    assert classical_interval(Samples.clustered(rows), "p75", TAIL)[:2] == expected


@pytest.mark.parametrize(
    ("count", "reason"),
    [
        (1, "the p75 needs 13 independent samples, and its 50 from 1 forks are worth 1"),
        (2, "the p75 needs 13 independent samples, and its 100 from 2 forks are worth 2"),
        (5, "the p75 needs 6 forks, and has 5"),
        (6, None),
    ],
)
def test_a_clustered_percentile_needs_six_clusters_however_alike(count, reason):
    samples = Samples.clustered([range(50)] * count)
    assert why_no_interval(samples, "p75", TAIL, "forks") == reason


@pytest.mark.parametrize(
    ("statistic", "step", "needed"),
    [("median", 1, 6), ("p50", 1, 6), ("p95", 1, 72), ("mean", 1, 10), ("mean", 0, 6)],
)
def test_an_interval_starts_at_exactly_the_samples_that_it_needs(statistic, step, needed):
    def reason(n):
        return why_no_interval(Samples([i * step for i in range(n)]), statistic, TAIL, "samples")

    assert reason(needed) is None
    assert reason(needed - 1) == f"the {statistic} needs {needed} samples, and has {needed - 1}"


def test_a_percentile_that_rounds_to_the_maximum_is_out_of_reach():
    assert units_needed_for_quantile(1.0, TAIL) > 1e15
