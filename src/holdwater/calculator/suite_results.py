"""One suite's part of the summary: its metrics, their history and its state, whatever its kind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from holdwater.calculator.context_metrics import context_metrics, context_point_values
from holdwater.calculator.declared.declared_metrics import declared_metrics, declared_point_values
from holdwater.calculator.freshness import EvidenceInUse
from holdwater.calculator.live.experiment import Experiment
from holdwater.calculator.point_values import PointValue
from holdwater.calculator.record_selection import Selection
from holdwater.calculator.suite_view import suite_view
from holdwater.model.answers import HistoryPoint, SuiteView
from holdwater.model.declarations import CommandSuite, ContextSuite, LiveSuite, Suite
from holdwater.model.metrics import Metric
from holdwater.model.records import ContextRecord, LiveRecord, SeriesRecord


class SuiteResults:
    def __init__(self, suite: Suite, evidence: EvidenceInUse) -> None:
        self.suite = suite
        self.evidence = evidence

    @cached_property
    def experiment(self) -> Experiment | None:
        """A live suite's runs in pairs; None for any other kind of suite."""
        if not isinstance(self.suite, LiveSuite):
            return None
        return self._experiment_on(self.suite, self.evidence.selection)

    def metrics(self) -> list[Metric]:
        """Return the suite's metrics. Where a run is excluded, each also has its value with it."""
        metrics = self._metrics()
        selection = self.evidence.selection
        if not selection or not selection.has_excluded_records:
            return metrics
        points = self._point_values(selection._replace(exclusions={}))
        values = {point.metric_id: point.value for point in points}
        return [
            replace(metric, value_including_excluded=values.get(metric.id)) for metric in metrics
        ]

    def history(self, selections: Sequence[Selection]) -> Iterator[HistoryPoint]:
        """Yield each metric's value in each of the given sets."""
        id_in_use = None
        if self.evidence.selection:
            id_in_use = self.evidence.selection.record_set.id
        for selection in selections:
            if selection.record_set.history is not None:
                yield from selection.record_set.history
                continue
            latest = selection.latest
            for point in self._point_values(selection):
                yield HistoryPoint(
                    suite=self.suite.id,
                    methodology=latest.methodology,
                    revision=latest.revision,
                    at=latest.recorded_at,
                    metric=point.metric_id,
                    value=point.value,
                    n=point.n,
                    set=selection.record_set.id,
                    machine=str(latest.machine),
                    environment=latest.environment,
                    in_use=selection.record_set.id == id_in_use,
                )

    def view(self) -> SuiteView:
        return suite_view(self.suite, self.evidence, self.experiment)

    def _metrics(self) -> list[Metric]:
        if isinstance(self.suite, CommandSuite):
            return declared_metrics(self.suite, self.evidence)
        if isinstance(self.suite, ContextSuite):
            return context_metrics(self.suite, self.evidence)
        assert self.experiment is not None
        return self.experiment.metrics(self.evidence)

    def _point_values(self, selection: Selection) -> Iterator[PointValue]:
        if isinstance(self.suite, CommandSuite):
            records = selection.records(SeriesRecord)
            return declared_point_values(self.suite, self.evidence.methodology, records)
        if isinstance(self.suite, ContextSuite):
            return context_point_values(self.suite, selection.records(ContextRecord))
        return self._experiment_on(self.suite, selection).point_values()

    def _experiment_on(self, suite: LiveSuite, selection: Selection | None) -> Experiment:
        tasks = self.evidence.today.tasks
        if not selection:
            return Experiment(suite, tasks, records=[], exclusions={})
        records = selection.records_including_excluded(LiveRecord)
        return Experiment(suite, tasks, records, selection.exclusions)
