"""How often whole recordings err, in seeded simulations with the stopping rule in force.

Each arm of each run drifts, and its samples scatter around that. A recording has six repetitions,
and more while its rule is unmet. `python benchmarks/stopping.py` prints a table of docs/method.md.
"""

import argparse
from dataclasses import replace
from math import exp, hypot
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from holdwater.calculator.stats.samples import quantile_probability
from holdwater.calculator.suite_metrics import metrics_of_records, needs_more_data
from holdwater.model.declarations import BenchmarkSuite, Methodology, MetricDeclaration
from holdwater.model.inputs import Digests, Inputs
from holdwater.model.metrics import Metric
from holdwater.model.records import Machine, Series, SeriesRecord
from holdwater.model.repetitions import ENOUGH_REPETITIONS, Result, joined
from holdwater.model.terms import Comparison, Status
from holdwater.recording.local.benchmark_suite import MOST_REPETITIONS

SPEEDUP = 1.3
INPUTS = Inputs(digests=Digests(scheme=1, inputs="", rule=""), set_id="simulated", files={})
SUITE = BenchmarkSuite(id="s", freshness_inputs=("src",), command="simulate", format="json")
RATIO = MetricDeclaration(id="m", suite="s", control="/a/old", treatment="/a/new", unit="s")
FAMILY = replace(RATIO, control="/*/old", treatment="/*/new", across="mean")


class Scenario(NamedTuple):
    metric: MetricDeclaration = RATIO
    drift: float = 0.03
    """The log-normal σ of each arm from run to run. A family's members drift together."""
    scatter: float = 0.005
    """That of the samples within a run."""
    samples: int = 20

    def true_level(self) -> float:
        """Return the metric's statistic for an arm whose median is 1."""
        sigma = hypot(self.drift, self.scatter)
        if self.metric.statistic == "mean":
            return exp(sigma * sigma / 2)
        return exp(sigma * NormalDist().inv_cdf(quantile_probability(self.metric.statistic)))


class Rates(NamedTuple):
    false_changes: float
    """Of recordings of equal arms, those whose interval leaves zero out."""
    found: float
    """Of recordings of a true speed-up, those that verify a gain."""
    coverage: float
    """Of those same recordings, the ones whose interval holds the truth."""
    repetitions: float


SCENARIOS = {
    "ratio of medians": Scenario(),
    "ratio of means": Scenario(replace(RATIO, statistic="mean")),
    "difference": Scenario(replace(RATIO, compare=Comparison.DIFFERENCE)),
    "ratio of p95, 100 samples a run": Scenario(replace(RATIO, statistic="p95"), samples=100),
    "ratio of p95, 20 samples a run": Scenario(replace(RATIO, statistic="p95")),
    "mean across three members": Scenario(FAMILY),
    "one sample a run": Scenario(samples=1),
    "medians, drift of 6%": Scenario(drift=0.06),
    "means, drift of 6%": Scenario(replace(RATIO, statistic="mean"), drift=0.06),
}


def one_run(rng: Random, scenario: Scenario, speedup: float) -> Result:
    members = "abc" if scenario.metric.across else "a"
    series = {}
    for arm, level in (("old", 1), ("new", 1 / speedup)):
        drifted = level * rng.lognormvariate(0, scenario.drift)
        for member in members:
            noise = [rng.lognormvariate(0, scenario.scatter) for _ in range(scenario.samples)]
            series[f"/{member}/{arm}"] = Series(samples=tuple(drifted * each for each in noise))
    return Result(f"{rng.random()}", series)


def recorded(rng: Random, scenario: Scenario, speedup: float) -> Metric:
    """Return the metric of one simulated recording."""
    methodology = Methodology(version=1, suites=(SUITE,), metrics=(scenario.metric,))
    results = [one_run(rng, scenario, speedup) for _ in range(ENOUGH_REPETITIONS)]
    while True:
        record = SeriesRecord(
            id="run",
            suite=SUITE.id,
            methodology=1,
            recorded_at="2026-01-01T00:00:00.000000Z",
            machine=Machine(os="any", cpu="any"),
            digests=INPUTS.digests,
            series=joined(results),
            repetitions=tuple(result.digest for result in results),
        )
        metrics = metrics_of_records(methodology, SUITE, INPUTS, [record])
        if len(results) == MOST_REPETITIONS or not needs_more_data(metrics):
            return metrics[0]
        results.append(one_run(rng, scenario, speedup))


def rates(scenario: Scenario, trials: int, seed: int = 1) -> Rates:
    rng = Random(seed)
    equal = [recorded(rng, scenario, 1) for _ in range(trials)]
    faster = [recorded(rng, scenario, SPEEDUP) for _ in range(trials)]
    truth = 1 - 1 / SPEEDUP
    if scenario.metric.compare is Comparison.DIFFERENCE:
        truth *= -scenario.true_level()

    changed = [metric for metric in equal if not metric.is_unclear]
    verified = [metric for metric in faster if metric.status is Status.VERIFIED]
    found = [metric for metric in verified if not metric.is_unclear]
    intervals = [metric.interval for metric in faster if metric.interval]
    covering = [interval for interval in intervals if interval.low <= truth <= interval.high]
    repetitions = sum(metric.repetitions or 0 for metric in faster)
    counts = [len(changed), len(found), len(covering), repetitions]
    return Rates(*(count / trials for count in counts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000, help="recordings for each cell")
    trials = parser.parse_args().trials
    print("| metric | equal arms show a change | 1.3x is verified | coverage | repetitions |")
    print("|---|---:|---:|---:|---:|")
    for seed, (name, scenario) in enumerate(SCENARIOS.items()):
        *shares, repetitions = rates(scenario, trials, seed)
        cells = " | ".join(f"{share:.1%}" for share in shares)
        print(f"| {name} | {cells} | {repetitions:.1f} |", flush=True)


if __name__ == "__main__":
    main()
