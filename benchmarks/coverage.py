"""How often the calculator's 95% intervals cover the truth, in seeded simulations.

`python benchmarks/coverage.py` prints the tables of docs/method.md.
"""

import argparse
from collections.abc import Callable
from functools import cache
from math import exp
from random import Random
from statistics import NormalDist, median
from typing import NamedTuple

from holdwater.calculator.stats import estimates
from holdwater.calculator.stats.estimates import Estimate
from holdwater.calculator.stats.samples import Samples, quantile_probability
from holdwater.model.publication import Statistics
from holdwater.model.terms import Comparison

# Fewer resamples than the default 10,000, which only adds noise to the bootstrap's ends.
SETTINGS = Statistics(resamples=400)

Trial = Callable[[Random, int], tuple[Estimate, float]]
"""Resamplings an experiment of some size, and returns its estimate and the truth."""


class Table(NamedTuple):
    heading: str
    sizes: tuple[int, ...]
    rows: dict[str, Trial]


def coverage(trial: Trial, size: int, trials: int) -> float | None:
    """Return the share of intervals that hold the truth; nothing where most trials get none."""
    rng = Random(size)
    results = (trial(rng, size) for _ in range(trials))
    hits = [it.bounds.low <= truth <= it.bounds.high for it, truth in results if it.bounds]
    return sum(hits) / len(hits) if 2 * len(hits) > trials else None


def lognormal(rng: Random, n: int, sigma: float, scale: float = 1) -> Samples:
    return Samples.independent(scale * rng.lognormvariate(0, sigma) for _ in range(n))


def lognormal_truth(statistic: str, sigma: float) -> float:
    if statistic == "mean":
        return exp(sigma * sigma / 2)
    return exp(sigma * NormalDist().inv_cdf(quantile_probability(statistic)))


def one_series(statistic: str, sigma: float) -> Trial:
    def trial(rng: Random, n: int) -> tuple[Estimate, float]:
        estimate = estimates.one_sample(lognormal(rng, n, sigma), statistic, SETTINGS)
        return estimate, lognormal_truth(statistic, sigma)

    return trial


def two_series(
    statistic: str, sigmas: tuple[float, float], comparison: Comparison = Comparison.RATIO
) -> Trial:
    control, treatment = (lognormal_truth(statistic, sigma) for sigma in sigmas)
    truth = treatment / 2 - control
    if comparison is Comparison.RATIO:
        truth = treatment / 2 / control

    def trial(rng: Random, n: int) -> tuple[Estimate, float]:
        sides = lognormal(rng, n, sigmas[0]), lognormal(rng, n, sigmas[1], scale=0.5)
        return estimates.two_sample(*sides, statistic, SETTINGS, comparison), truth

    return trial


def outcomes(rng: Random, n: int, chance: float) -> Samples:
    return Samples.independent(float(rng.random() < chance) for _ in range(n))


def share(chance: float) -> Trial:
    return lambda rng, n: (estimates.one_sample(outcomes(rng, n, chance), "mean", SETTINGS), chance)


def two_shares(rng: Random, n: int) -> tuple[Estimate, float]:
    sides = outcomes(rng, n, 0.6), outcomes(rng, n, 0.9)
    return estimates.two_sample(*sides, "mean", SETTINGS, Comparison.DIFFERENCE), 0.3


def family_sum(rng: Random, n: int) -> tuple[Estimate, float]:
    members = [
        estimates.one_sample(lognormal(rng, n, 0.5, k), "median", SETTINGS) for k in (1, 2, 3)
    ]
    return estimates.sum_of(members), 6


def processes(statistic: str) -> Trial:
    """Ten values from each process, which differ as much between processes as within one."""

    def trial(rng: Random, n: int) -> tuple[Estimate, float]:
        speeds = [rng.lognormvariate(0, 0.3) for _ in range(n)]
        samples = Samples.clustered(lognormal(rng, 10, 0.3, speed).values for speed in speeds)
        truth = lognormal_truth(statistic, 0.3 * 2**0.5)
        return estimates.one_sample(samples, statistic, SETTINGS), truth

    return trial


def tasks(effect: Callable[[Random], float], noise: tuple[float, float]) -> Trial:
    """Three pairs a task. Each task has its own true ratio, and each run log-normal noise."""

    def task(rng: Random) -> list[float]:
        ratio = effect(rng)
        runs = ([rng.lognormvariate(0, sigma) for sigma in noise] for _ in range(3))
        return [1 - ratio * treatment / control for control, treatment in runs]

    @cache
    def truth() -> float:
        rng = Random(0)
        return median(value for _ in range(30_000) for value in task(rng))

    def trial(rng: Random, n: int) -> tuple[Estimate, float]:
        samples = Samples.clustered(task(rng) for _ in range(n))
        return estimates.one_sample(samples, "median", SETTINGS), truth()

    return trial


TABLES = (
    Table(
        "live suite, by tasks",
        (6, 10, 30),
        {
            "no true effect": tasks(lambda rng: rng.lognormvariate(0, 0.3), (0.4, 0.4)),
            "a saving that some tasks reverse": tasks(
                lambda rng: 0.4 + rng.expovariate(3), (0.2, 0.5)
            ),
        },
    ),
    Table(
        "medians, by samples a series",
        (6, 10, 30),
        {
            "one series": one_series("median", 0.5),
            "ratio, equal noise": two_series("median", (0.5, 0.5)),
            "ratio, only the control noisy": two_series("median", (0.5, 0.01)),
            "difference": two_series("median", (0.5, 0.2), Comparison.DIFFERENCE),
            "sum across three members": family_sum,
        },
    ),
    Table(
        "means, by samples a series",
        (10, 30, 100),
        {
            "σ = 0.25": one_series("mean", 0.25),
            "σ = 0.5": one_series("mean", 0.5),
            "σ = 1": one_series("mean", 1),
            "ratio": two_series("mean", (0.5, 0.5)),
            "difference, σ = 1 and 0.5": two_series("mean", (1, 0.5), Comparison.DIFFERENCE),
            "share of 0.5": share(0.5),
            "share of 0.95": share(0.95),
            "difference of two shares": two_shares,
        },
    ),
    Table(
        "percentiles, by samples a series",
        (72, 368, 1000),
        {
            "p95": one_series("p95", 0.5),
            "p99": one_series("p99", 0.5),
            "ratio of two p95": two_series("p95", (0.5, 0.5)),
        },
    ),
    Table(
        "clustered samples, by processes",
        (6, 10, 40),
        {statistic: processes(statistic) for statistic in ("median", "mean", "p90")},
    ),
)

BEYOND_REACH = Table(
    "a mean of extreme skew, by samples", (10, 30, 100, 300), {"σ = 1.5": one_series("mean", 1.5)}
)


def print_table(table: Table, trials: int) -> None:
    print(f"| {table.heading} | {' | '.join(map(str, table.sizes))} |")
    print("|---|" + "---:|" * len(table.sizes))
    for name, trial in table.rows.items():
        shares = (coverage(trial, size, trials) for size in table.sizes)
        cells = ("no interval" if it is None else f"{it:.1%}" for it in shares)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    print()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=2000, help="experiments for each cell")
    trials = parser.parse_args().trials
    for table in (*TABLES, BEYOND_REACH):
        print_table(table, trials)
