"""Estimates a live suite's metrics from its pairs, and applies the publication rule to them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from holdwater.calculator.freshness import EvidenceInUse
from holdwater.calculator.live.measures import (
    TOTAL_TOKENS,
    ArmMeasure,
    Measure,
    PairMeasure,
    first_request_input,
    live_measures,
)
from holdwater.calculator.live.pairing import ROLES, PairedRuns, count_pairs, pair_runs
from holdwater.calculator.metric_lookup import prefixed_id
from holdwater.calculator.point_values import PointValue
from holdwater.calculator.stats.estimates import one_sample
from holdwater.calculator.stats.samples import Samples, distribution, median
from holdwater.calculator.thresholds import (
    ThresholdCheck,
    check_interval_width,
    check_minimum,
    shortfalls_of,
    with_sampled_status,
)
from holdwater.model.declarations import LiveSuite, Task
from holdwater.model.metrics import Metric
from holdwater.model.pairs import Pair, PairStatus, Segment
from holdwater.model.printable import counted, listed
from holdwater.model.publication import Exclusion, LiveRule
from holdwater.model.records import LiveRecord
from holdwater.model.shortfalls import Caution, CautionKind, Rule, Shortfall
from holdwater.model.terms import Comparison


class Observation(NamedTuple):
    """One value of a measure, and the pair that it comes from."""

    paired: PairedRuns
    value: float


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
        self._exclusions = exclusions
        self._paired: list[PairedRuns] = []
        if records:
            self._paired = pair_runs(suite, tasks, records, exclusions)
        self._valid = [paired for paired in self._paired if paired.pair.status is PairStatus.VALID]
        self.counts = count_pairs(len(tasks) * suite.repetitions, self._paired)

    def metrics(self, evidence: EvidenceInUse) -> list[Metric]:
        return [self._metric(measure, evidence) for measure in live_measures(self.suite)]

    def point_values(self) -> Iterator[PointValue]:
        for measure in live_measures(self.suite):
            if observations := self._observations(measure):
                value = _clustered_by_task(observations).statistic(_statistic(measure))
                yield PointValue(measure.metric.id, value, len(observations))

    def pairs(self) -> list[Pair]:
        return [paired.pair for paired in self._paired]

    def segments(self) -> Iterator[Segment]:
        """Yield the token reduction within each category, task and number of sessions."""
        for dimension in ("category", "task", "sessions"):
            groups: dict[str | int, list[float]] = {}
            for pair in self.pairs():
                # A group with no valid pair is listed too.
                group = groups.setdefault(getattr(pair, dimension), [])
                if pair.token_reduction is not None:
                    group.append(pair.token_reduction)
            for value, reductions in sorted(groups.items()):
                yield Segment(
                    suite=self.suite.id,
                    dimension=dimension,
                    value=str(value),
                    n=len(reductions),
                    token_reduction=distribution(reductions),
                )

    def _observations(self, measure: Measure) -> list[Observation]:
        observations = []
        for paired in self._paired:
            value = self._value_in(paired, measure)
            if value is not None:
                observations.append(Observation(paired, value))
        return observations

    def _value_in(self, paired: PairedRuns, measure: Measure) -> float | None:
        if isinstance(measure, ArmMeasure):
            run = paired.runs.get(measure.role)
            if run is None or run.id in self._exclusions:
                return None
            return measure.value_of(run)
        if paired.pair.status is not PairStatus.VALID:
            return None
        return measure.value_of(paired.runs)

    def _metric(self, measure: Measure, evidence: EvidenceInUse) -> Metric:
        metric = measure.metric
        if not self._paired:
            return replace(metric, shortfalls=evidence.no_record_shortfalls())
        rule = evidence.methodology.publication
        if rule is None:
            return replace(metric, shortfalls=(Shortfall(Rule.PUBLICATION, "no rule is declared"),))

        observations = self._observations(measure)
        pairs = self._valid
        if isinstance(measure, PairMeasure):
            # Only the pairs that hold what the metric needs, such as a cost, count for it.
            pairs = [observation.paired for observation in observations]
            metric = replace(metric, cautions=tuple(self._cautions(metric, observations)))
        checks = self._count_checks(pairs, rule)

        if not observations:
            shortfalls = evidence.validity_shortfalls()
            shortfalls.append(Shortfall(Rule.NO_EVIDENCE, f"no {measure.needs}"))
            # Where pairs are valid and lack only this measure, more of them would not help.
            if not self._valid:
                shortfalls += shortfalls_of(checks)
            return replace(metric, shortfalls=tuple(shortfalls))

        settings = evidence.methodology.statistics
        samples = _clustered_by_task(observations)
        estimate = evidence.remember(
            (self.suite, evidence.today.tasks, metric.id, settings),
            lambda: one_sample(samples, _statistic(measure), settings, cluster_name="tasks"),
        )
        metric = replace(
            metric,
            value=estimate.value,
            n=len(observations),
            distribution=distribution(samples.values),
            interval=estimate.interval(settings),
        )
        scale = _width_scale(metric, estimate.value, pairs)
        checks.append(check_interval_width(estimate, scale, rule.max_interval_width_bp))
        return with_sampled_status(metric, evidence, checks, rule.require_current)

    def _count_checks(self, pairs: Sequence[PairedRuns], rule: LiveRule) -> list[ThresholdCheck]:
        # Against the declared pairs, deleting a bad one does not help; against the attempted
        # ones, nor does declaring fewer.
        expected = max(self.counts.declared, self.counts.attempted, 1)
        valid_rate_bp = 10_000 * self.counts.valid // expected
        return [
            check_minimum(Rule.MIN_VALID_PAIRS, len(pairs), rule.min_valid_pairs),
            *_category_checks(pairs, rule),
            check_minimum(Rule.MIN_REPETITIONS, self._fewest_repetitions(), rule.min_repetitions),
            check_minimum(Rule.MIN_VALID_PAIR_RATE, valid_rate_bp, rule.min_valid_pair_rate_bp),
        ]

    def _fewest_repetitions(self) -> int:
        """Return the fewest runs that any task has in either arm, failed ones included."""
        run_counts = Counter((pair.task, role) for pair, runs in self._paired for role in runs)
        return min(run_counts[pair.task, role] for pair in self.pairs() for role in ROLES)

    def _cautions(self, metric: Metric, observations: Sequence[Observation]) -> Iterator[Caution]:
        """Yield what a median over the valid pairs hides."""
        yield from self._completion_caution()
        yield from _models_caution(observations)
        if observations and metric.id == prefixed_id(self.suite, TOTAL_TOKENS):
            yield from _summed_tokens_caution(observations)

    def _completion_caution(self) -> Iterator[Caution]:
        incomplete = (PairStatus.MISSING, PairStatus.EXCLUDED)
        whole_pairs = [runs for pair, runs in self._paired if pair.status not in incomplete]
        completed = Counter(role for runs in whole_pairs for role in ROLES if runs[role].completed)
        if completed["treatment"] < completed["control"]:
            yield Caution(
                CautionKind.FEWER_COMPLETED,
                f"the treatment completed fewer tasks than the control: {completed['treatment']}"
                f" against {completed['control']} of {counted(len(whole_pairs), 'run')} each",
            )


def _statistic(measure: Measure) -> str:
    assert measure.metric.statistic is not None
    return measure.metric.statistic


def _clustered_by_task(observations: Sequence[Observation]) -> Samples:
    """The repetitions of one task are alike, so the task is the sampling unit."""
    values_by_task: dict[str, list[float]] = {}
    for paired, value in observations:
        values_by_task.setdefault(paired.pair.task, []).append(value)
    return Samples.clustered(values_by_task.values())


def _category_checks(pairs: Sequence[PairedRuns], rule: LiveRule) -> Iterator[ThresholdCheck]:
    sizes = sorted(Counter(paired.pair.category for paired in pairs).values(), reverse=True)
    large_enough = [size for size in sizes if size >= rule.min_pairs_per_category]
    yield check_minimum(Rule.MIN_CATEGORIES, len(large_enough), rule.min_categories)
    # Only the largest categories, as many as the rule asks for, have to be large enough.
    largest = sizes[: rule.min_categories]
    if largest:
        yield check_minimum(Rule.MIN_PAIRS_PER_CATEGORY, min(largest), rule.min_pairs_per_category)


def _width_scale(metric: Metric, value: float, pairs: Sequence[PairedRuns]) -> float:
    """Return what `max_interval_width_bp` is a share of, for this metric."""
    if metric.unit == "ratio":
        return 1
    if metric.compare is Comparison.DIFFERENCE:
        return median(first_request_input(paired.runs["control"]) or 0 for paired in pairs)
    return value


def _models_caution(observations: Sequence[Observation]) -> Iterator[Caution]:
    models = {paired.runs["control"].model or "unknown" for paired, _ in observations}
    if len(models) > 1:
        message = f"the pairs ran on several models: {listed(sorted(models))}"
        yield Caution(CautionKind.SEVERAL_MODELS, message)


def _summed_tokens_caution(observations: Sequence[Observation]) -> Iterator[Caution]:
    """Warn where a few costly tasks outweigh the typical saving, or the reverse."""
    pairs = [observation.paired.pair for observation in observations]
    control = sum(pair.control_tokens or 0 for pair in pairs)
    treatment = sum(pair.treatment_tokens or 0 for pair in pairs)
    median_reduction = median(observation.value for observation in observations)
    have_opposite_signs = (control - treatment) * median_reduction < 0
    if have_opposite_signs:
        yield Caution(
            CautionKind.SUM_AGAINST_MEDIAN,
            "summed tokens point the other way from the median: over the valid pairs the"
            f" treatment used {treatment:,} in total and the control {control:,}",
        )
