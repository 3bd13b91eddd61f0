"""Describes a suite: how fresh it is, where its records were made, and how to reproduce them."""

import shlex
from dataclasses import replace

from holdwater.calculator.freshness import EvidenceInUse
from holdwater.calculator.live.experiment import Experiment
from holdwater.calculator.record_selection import Selection
from holdwater.model.answers import SuiteView
from holdwater.model.declarations import ContextSuite, Suite
from holdwater.model.git_commands import path_argument
from holdwater.model.records import MANIFEST_NAME, LiveRecord
from holdwater.model.terms import Freshness


def suite_view(suite: Suite, evidence: EvidenceInUse, experiment: Experiment | None) -> SuiteView:
    """Only a live suite has an `experiment`."""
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
    if experiment:
        view = _with_experiment(view, experiment)
    if evidence.selection:
        view = _with_records(view, evidence.selection)
        view = _with_measured_code(view, evidence.selection)
        if experiment:
            view = _with_runs_set_aside(view, evidence.selection)
    return view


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
        manifest = path_argument(f"{selection.record_set.folder}/{MANIFEST_NAME}")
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
    folder = path_argument(selection.record_set.folder)
    set_aside = f'mv {folder} "$(mktemp -d ../{view.id}-runs.XXXXXX)"'
    *checkout, record = view.reproduce
    return replace(view, reproduce=(*checkout, set_aside, record))
