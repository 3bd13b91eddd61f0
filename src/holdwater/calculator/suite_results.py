"""One suite's part of the summary: its metrics, their history and its state, whatever its kind."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from holdwater.calculator.context_metrics import context_metrics, context_point_values
from holdwater.calculator.declared.declared_metrics import declared_metrics, declared_point_values
from holdwater.calculator.freshness import EvidenceInUse
from holdwater.calculator.live.experiment import Experiment
from holdwater.calculator.point_values import PointValue
from holdwater.calculator.record_selection import Selection
from holdwater.model.answers import HistoryPoint, SuiteView
from holdwater.model.declarations import CommandSuite, ContextSuite, LiveSuite, Suite
from holdwater.model.metrics import Metric
from holdwater.model.records import MANIFEST_NAME, ContextRecord, LiveRecord, SeriesRecord
from holdwater.model.terms import Freshness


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
                    in_use=selection.record_set.id == id_in_use,
                )

    def view(self) -> SuiteView:
        suite, evidence = self.suite, self.evidence
        view = SuiteView(
            id=suite.id,
            kind=suite.kind,
            version=suite.version,
            title=suite.title or suite.id,
            freshness=evidence.freshness,
            freshness_detail=evidence.freshness_detail,
            runs=0,
            changed=tuple(evidence.changed_inputs),
            unclean=tuple(sorted(evidence.today.unclean)),
            as_of=suite.as_of,
            command=_command(suite),
            reproduce=(f"holdwater record {suite.id}",),
        )
        if self.experiment:
            view = _with_experiment(view, self.experiment)
        if evidence.selection:
            view = _with_records(view, evidence.selection)
            view = _with_measured_code(view, evidence.selection)
            if self.experiment:
                view = _with_runs_set_aside(view, evidence.selection)
        return view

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


def _command(suite: Suite) -> str | None:
    if isinstance(suite, ContextSuite):
        return suite.selector or suite.selected
    return suite.command


def _with_experiment(view: SuiteView, experiment: Experiment) -> SuiteView:
    suite = experiment.suite
    variants = (suite.control, suite.treatment)
    return replace(view, model=suite.model, pairs=experiment.counts, variants=variants)


def _with_records(view: SuiteView, selection: Selection) -> SuiteView:
    live_runs = selection.records_including_excluded(LiveRecord)
    harnesses = {f"{run.harness} {run.harness_version or ''}".strip() for run in live_runs}
    models = {run.model for run in live_runs if run.model}
    revisions = {record.revision for record in selection.pooled if record.revision}
    left_out = [*selection.from_other_machines, *selection.from_other_environments]
    return replace(
        view,
        runs=len(selection.pooled) + len(left_out),
        revisions=tuple(sorted(revisions)),
        harnesses=tuple(sorted(harnesses)),
        models_reported=tuple(sorted(models)),
        set=selection.record_set.id,
        machine=str(selection.latest.machine),
        environment=selection.latest.environment,
        measured_at=selection.latest.recorded_at,
        excluded=tuple(selection.exclusions.values()),
    )


def _with_measured_code(view: SuiteView, selection: Selection) -> SuiteView:
    """Say which commit holds the measured code and, if today's differs, how to check it out."""
    exact = [record for record in selection.pooled if record.edited == ()]
    if exact:
        view = replace(view, exact_revision=exact[-1].revision)
        commit = shlex.quote(exact[-1].revision or "")
    elif selection.latest.edited:
        view = replace(view, edited=selection.latest.edited)
        # Records are committed with the code that they measured.
        manifest = shlex.quote(f"{selection.record_set.folder}/{MANIFEST_NAME}")
        commit = f"$(git log -1 --format=%H --diff-filter=A -- {manifest})"
    else:
        return view
    if view.freshness is Freshness.CURRENT:
        return view
    return replace(view, reproduce=(f"git checkout {commit}", *view.reproduce))


def _with_runs_set_aside(view: SuiteView, selection: Selection) -> SuiteView:
    """Reproduce a live suite without its records, since `record` runs only pairs that have none."""
    is_checked_out_with_records = view.freshness is Freshness.CURRENT or bool(view.edited)
    if not is_checked_out_with_records:
        return view
    # The runs were paid for, so they are moved and not deleted.
    folder = shlex.quote(selection.record_set.folder)
    set_aside = f'mv {folder} "$(mktemp -d ../{view.id}-runs.XXXXXX)"'
    *checkout, record = view.reproduce
    return replace(view, reproduce=(*checkout, set_aside, record))
