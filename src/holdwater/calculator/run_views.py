"""The answer of `runs`: every recorded run in brief, and why today's metrics leave one out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from holdwater.calculator.live.pairing import last_attempts
from holdwater.calculator.live.usage import usage_of
from holdwater.calculator.record_selection import RecordSelector, Selection
from holdwater.model.declarations import Methodology
from holdwater.model.evidence import RecordSet, SuiteEvidence
from holdwater.model.records import ContextRecord, LiveRecord, Record, SeriesRecord
from holdwater.model.runs import RunList, RunView


def list_runs(
    methodology: Methodology | None,
    evidence: Mapping[str, SuiteEvidence],
    *,
    suite: str | None = None,
    task: str | None = None,
    variant: str | None = None,
) -> RunList:
    """List runs by suite, oldest first. A filter that no run passes is named in `diagnostics`."""
    if methodology is None:
        return RunList(count=0, runs=())
    selector = RecordSelector(methodology, evidence)
    all_runs = []
    for declared in methodology.suites:
        all_runs += _runs_of_suite(evidence[declared.id], selector.set_in_use(declared))

    runs = all_runs
    diagnostics = list(selector.diagnostics)
    for field, wanted in (("suite", suite), ("task", task), ("variant", variant)):
        if wanted is None:
            continue
        runs = [run for run in runs if getattr(run, field) == wanted]
        known = sorted({getattr(run, field) for run in all_runs} - {None})
        if wanted not in known:
            diagnostics.append(_no_such_run_message(field, wanted, known))
    return RunList(count=len(runs), runs=tuple(runs), diagnostics=tuple(diagnostics))


def _no_such_run_message(field: str, wanted: str, known: Sequence[str]) -> str:
    message = f"no run has the {field} `{wanted}`"
    if known:
        message += f"; there are runs of {', '.join(known)}"
    return message


def _runs_of_suite(evidence: SuiteEvidence, in_use: Selection | None) -> list[RunView]:
    runs = []
    for record_set in evidence.sets:
        if in_use and record_set is in_use.record_set:
            reasons = _reasons_left_out(in_use)
        else:
            reasons = {record.id: "not of the set in use" for record in record_set.records}
        for record in record_set.records:
            runs.append(_run_view(record, record_set, unused=reasons.get(record.id)))
    return sorted(runs, key=lambda run: (run.recorded_at, run.path))


def _reasons_left_out(selection: Selection) -> dict[str, str]:
    """Return, by run id, why a record of the set in use does not count. The last reason wins."""
    reasons = {}
    for record in selection.from_other_machines:
        reasons[record.id] = "recorded on another machine than the latest run"
    for record in selection.from_other_environments:
        reasons[record.id] = "recorded in another environment than the latest run"
    for earlier in selection.records(ContextRecord)[:-1]:
        reasons[earlier.id] = "a later measurement counts instead"
    attempts = selection.records_including_excluded(LiveRecord)
    last_ids = {run.id for run in last_attempts(attempts).values()}
    for attempt in attempts:
        if attempt.id not in last_ids:
            reasons[attempt.id] = "a later attempt counts instead"
    for run_id, exclusion in selection.exclusions.items():
        reasons[run_id] = f"excluded: {exclusion.reason}"
    return reasons


def _run_view(record: Record, record_set: RecordSet, unused: str | None) -> RunView:
    view = RunView(
        id=record.id,
        suite=record.suite,
        revision=record.revision,
        completed=True,
        path=record_set.path_of(record),
        set=record_set.id,
        recorded_at=record.recorded_at,
        machine=str(record.machine),
        unused=unused,
    )
    if isinstance(record, SeriesRecord):
        return replace(view, samples=sum(series.count for series in record.series.values()))
    if isinstance(record, ContextRecord):
        return replace(view, samples=len(record.seeds))
    return replace(
        view,
        task=record.task,
        variant=record.variant,
        repetition=record.repetition,
        model=record.model,
        completed=record.completed,
        checks=record.gates,
        sessions=len(record.sessions),
        usage=usage_of(record.sessions),
    )
