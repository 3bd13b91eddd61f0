"""The metrics of a live suite, judged by the methodology's publication rule."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from holdwater.calculator.builtin import metric_id
from holdwater.calculator.freshness import Basis
from holdwater.calculator.live.measures import TOTAL_TOKENS, Measure, first_request, measures
from holdwater.calculator.live.pairing import Match, matches, pair_counts
from holdwater.calculator.stats import estimates
from holdwater.calculator.stats.samples import Samples, distribution, median
from holdwater.calculator.thresholds import Line, at_least, judge_sampled, narrow_enough
from holdwater.calculator.wording import counted, listed
from holdwater.model.declarations import LiveSuite, Task
from holdwater.model.metrics import Metric
from holdwater.model.pairs import PairCounts
from holdwater.model.publication import Exclusion, LiveRule
from holdwater.model.records import LiveRecord
from holdwater.model.shortfalls import Caution, CautionKind, Rule, Shortfall
from holdwater.model.terms import Comparison


class Experiment:
    """One set of a live suite's runs, in pairs."""

    def __init__(
        self,
        suite: LiveSuite,
        tasks: Sequence[Task],
        records: Sequence[LiveRecord],
        exclusions: Mapping[str, Exclusion],
    ) -> None:
        self.suite = suite
        self.matches = matches(suite, tasks, records, exclusions) if records else []
        self.valid = [match for match in self.matches if match.is_valid]
        self.counts: PairCounts = pair_counts(len(tasks) * suite.repetitions, self.matches)
        self._exclusions = exclusions

    def metrics(self, basis: Basis) -> list[Metric]:
        return [self._metric(measure, basis) for measure in measures(self.suite)]

    def values(self) -> Iterator[tuple[str, float, int]]:
        """Yield each metric's id, value and n, at none of the cost of an interval."""
        for measure in measures(self.suite):
            if observed := self._observed(measure):
                value = _by_task(observed).statistic(measure.metric.statistic or "median")
                yield measure.metric.id, value, len(observed)

    def _observed(self, measure: Measure) -> list[tuple[Match, float]]:
        values: list[tuple[Match, float | None]] = []
        if measure.of_pair:
            values = [(match, measure.of_pair(match)) for match in self.valid]
        elif measure.of_run:
            values = [(match, measure.of_run(run)) for match, run in self._arm(measure.role)]
        return [(match, value) for match, value in values if value is not None]

    def _arm(self, role: str) -> list[tuple[Match, LiveRecord]]:
        runs = [(match, match.runs[role]) for match in self.matches if role in match.runs]
        return [(match, run) for match, run in runs if run.id not in self._exclusions]

    def _metric(self, measure: Measure, basis: Basis) -> Metric:
        if not self.matches:
            return replace(measure.metric, shortfalls=basis.absence())
        observed, rule = self._observed(measure), basis.methodology.publication
        if rule is None:
            return replace(
                measure.metric, shortfalls=(Shortfall(Rule.PUBLICATION, "no rule is declared"),)
            )
        pairs = [match for match, _ in observed] if measure.of_pair else self.valid
        lines = self._lines(pairs, rule)
        metric = replace(measure.metric, cautions=tuple(self._warnings(measure, observed)))
        if not observed:
            misses = [line.miss for line in lines if not line.threshold.met and not self.valid]
            cause = Shortfall(Rule.NO_EVIDENCE, f"no {measure.needs}")
            return replace(metric, shortfalls=(*basis.flaws(), cause, *misses))
        samples, settings = _by_task(observed), basis.methodology.statistics
        estimate = estimates.level(samples, metric.statistic or "median", settings, "tasks")
        scale = _scale(metric, estimate.value, pairs)
        metric = replace(
            metric,
            value=estimate.value,
            n=len(observed),
            distribution=distribution(samples.values),
            interval=estimate.interval(settings),
        )
        lines.append(narrow_enough(estimate, scale, rule.max_interval_width_bp))
        return judge_sampled(metric, basis, lines, rule.require_current)

    def _lines(self, pairs: Sequence[Match], rule: LiveRule) -> list[Line]:
        rate_bp = 10_000 * self.counts.valid // max(self.counts.declared, self.counts.attempted, 1)
        return [
            at_least(Rule.MIN_VALID_PAIRS, len(pairs), rule.min_valid_pairs),
            *_category_lines(pairs, rule),
            at_least(Rule.MIN_REPETITIONS, self._repetitions(), rule.min_repetitions),
            at_least(Rule.MIN_VALID_PAIR_RATE, rate_bp, rule.min_valid_pair_rate_bp),
        ]

    def _repetitions(self) -> int:
        """Return the fewest runs that any task has in either arm, failed ones included."""
        runs = Counter((match.pair.task, role) for match in self.matches for role in match.runs)
        tasks = {match.pair.task for match in self.matches}
        return min(runs[task, role] for task in tasks for role in ("control", "treatment"))

    def _warnings(
        self, measure: Measure, observed: Sequence[tuple[Match, float]]
    ) -> Iterator[Caution]:
        if not measure.of_pair:
            return
        both = [match.runs for match in self.matches if len(match.runs) == 2]
        both = [runs for runs in both if not any(r.id in self._exclusions for r in runs.values())]
        done = Counter(role for runs in both for role, run in runs.items() if run.completed)
        if done["treatment"] < done["control"]:
            yield Caution(
                CautionKind.FEWER_COMPLETED,
                (
                    f"the treatment completed fewer tasks than the control: {done['treatment']}"
                    f" against {done['control']} of {counted(len(both), 'run')} each"
                ),
            )
        models = sorted({match.runs["control"].model or "unknown" for match, _ in observed})
        if len(models) > 1:
            yield Caution(
                CautionKind.SEVERAL_MODELS, f"the pairs ran on several models: {listed(models)}"
            )
        if observed and measure.metric.id == metric_id(self.suite, TOTAL_TOKENS):
            yield from _sums_against_the_median(observed)


def _category_lines(pairs: Sequence[Match], rule: LiveRule) -> Iterator[Line]:
    sizes = sorted(Counter(match.pair.category for match in pairs).values(), reverse=True)
    large_enough = sum(size >= rule.min_pairs_per_category for size in sizes)
    yield at_least(Rule.MIN_CATEGORIES, large_enough, rule.min_categories)
    # Only the largest categories, as many as the rule asks for, have to be large enough.
    if needed := sizes[: rule.min_categories]:
        yield at_least(Rule.MIN_PAIRS_PER_CATEGORY, needed[-1], rule.min_pairs_per_category)


def _by_task(observed: Sequence[tuple[Match, float]]) -> Samples:
    tasks: dict[str, list[float]] = {}
    for match, value in observed:
        tasks.setdefault(match.pair.task, []).append(value)
    return Samples.clustered(tasks.values())


def _scale(metric: Metric, value: float, pairs: Sequence[Match]) -> float:
    """Return what an interval's width is a share of. One in tokens needs a level to mean much."""
    if metric.unit == "ratio":
        return 1
    if metric.compare is Comparison.DIFFERENCE:
        return median(first_request(match.runs["control"]) or 0 for match in pairs)
    return value


def _sums_against_the_median(observed: Sequence[tuple[Match, float]]) -> Iterator[Caution]:
    control = sum(match.pair.control_tokens or 0 for match, _ in observed)
    treatment = sum(match.pair.treatment_tokens or 0 for match, _ in observed)
    if (control - treatment) * median(value for _, value in observed) < 0:
        yield Caution(
            CautionKind.SUM_AGAINST_MEDIAN,
            (
                "summed tokens point the other way from the median: over the valid pairs the"
                f" treatment used {treatment:,} in total and the control {control:,}"
            ),
        )
