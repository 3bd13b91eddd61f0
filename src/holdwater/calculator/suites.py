"""One suite's part of the summary, whatever its kind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from holdwater.calculator.context import context_metrics, context_values
from holdwater.calculator.declared import declared_metrics, declared_values
from holdwater.calculator.freshness import Basis
from holdwater.calculator.live.experiment import Experiment
from holdwater.calculator.selection import Selection
from holdwater.model.answers import HistoryPoint, SuiteView
from holdwater.model.declarations import CommandSuite, ContextSuite, LiveSuite, Suite
from holdwater.model.metrics import Metric
from holdwater.model.pairs import PairCounts
from holdwater.model.records import ContextRecord, LiveRecord, SeriesRecord


class SuiteResults:
    def __init__(self, suite: Suite, basis: Basis) -> None:
        self.suite = suite
        self.basis = basis

    @cached_property
    def experiment(self) -> Experiment | None:
        if not isinstance(self.suite, LiveSuite):
            return None
        return self._experiment(self.suite, self.basis.selection)

    def metrics(self) -> list[Metric]:
        metrics, selection = self._metrics(), self.basis.selection
        if not selection or not self.basis.has_exclusions:
            return metrics
        with_all = self._values(selection._replace(exclusions={}))
        values = {name: value for name, value, _ in with_all}
        return [replace(it, value_including_excluded=values.get(it.id)) for it in metrics]

    def history(self, sets: Sequence[Selection]) -> Iterator[HistoryPoint]:
        for selection in sets:
            latest = selection.latest
            for name, value, n in self._values(selection):
                yield HistoryPoint(
                    suite=self.suite.id,
                    methodology=latest.methodology,
                    revision=latest.revision,
                    at=latest.recorded_at,
                    metric=name,
                    value=value,
                    n=n,
                )

    def view(self) -> SuiteView:
        suite, basis = self.suite, self.basis
        view = SuiteView(
            id=suite.id,
            kind=suite.kind,
            version=suite.version,
            title=suite.title or suite.id,
            model=suite.model if isinstance(suite, LiveSuite) else None,
            freshness=basis.freshness,
            freshness_detail=basis.freshness_detail,
            runs=0,
            pairs=self.experiment.counts if self.experiment else PairCounts(),
            changed=tuple(basis.changes),
            unclean=tuple(sorted(basis.evidence.today.unclean)),
            as_of=suite.as_of,
            command=_command(suite),
            variants=(suite.control, suite.treatment) if isinstance(suite, LiveSuite) else None,
            reproduce=(f"holdwater record {suite.id}",),
        )
        return _with_records(view, basis.selection) if basis.selection else view

    def _metrics(self) -> list[Metric]:
        suite, basis = self.suite, self.basis
        if isinstance(suite, CommandSuite):
            return list(declared_metrics(suite, basis))
        if isinstance(suite, ContextSuite):
            return context_metrics(suite, basis)
        return self.experiment.metrics(basis) if self.experiment else []

    def _values(self, selection: Selection) -> Iterator[tuple[str, float, int]]:
        if isinstance(self.suite, CommandSuite):
            records = selection.records(SeriesRecord)
            yield from declared_values(self.suite, self.basis.methodology, records)
        elif isinstance(self.suite, ContextSuite):
            yield from context_values(self.suite, selection.records(ContextRecord))
        else:
            yield from self._experiment(self.suite, selection).values()

    def _experiment(self, suite: LiveSuite, selection: Selection | None) -> Experiment:
        records = selection.records(LiveRecord, including_excluded=True) if selection else []
        exclusions = selection.exclusions if selection else {}
        return Experiment(suite, self.basis.evidence.today.tasks, records, exclusions)


def _command(suite: Suite) -> str | None:
    return suite.selector or suite.selected if isinstance(suite, ContextSuite) else suite.command


def _with_records(view: SuiteView, selection: Selection) -> SuiteView:
    runs = selection.records(LiveRecord, including_excluded=True)
    harnesses = {f"{run.harness} {run.harness_version or ''}".strip() for run in runs}
    return replace(
        view,
        runs=len(selection.pooled) + len(selection.foreign),
        revisions=tuple(sorted({it.revision for it in selection.pooled if it.revision})),
        harnesses=tuple(sorted(harnesses)),
        models_reported=tuple(sorted({run.model for run in runs if run.model})),
        set=selection.set.id,
        machine=str(selection.latest.machine),
        measured_at=selection.latest.recorded_at,
        excluded=tuple(selection.exclusions.values()),
    )
