"""`holdwater refresh`: record what is due, fix figures and the report, and say what moved."""

from argparse import Namespace
from collections.abc import Sequence

from holdwater import api
from holdwater.calculator.changes import compare_summaries
from holdwater.cli.reviewing import show_review
from holdwater.evidence.summary import Assessment, assess
from holdwater.lint.changes.citing_sentences import with_sentences
from holdwater.lint.changes.files_to_add import files_to_add
from holdwater.lint.checks import measurement_failed
from holdwater.model.changes import Review
from holdwater.model.terms import Freshness
from holdwater.recording.posix_only import require_posix
from holdwater.repo.project import open_project

_FIX = api.Request(fix=True, as_if_staged=True)
_FIXED_INPUT = "a figure was fixed in one of its inputs"


def run(args: Namespace) -> int:
    require_posix("refresh")
    # Imported after that check, since it needs modules that Windows lacks.
    from holdwater.recording.refresher import Refreshed, refresh_suites

    with open_project(run_filters=True) as project:
        before = assess(project)
    refreshed = Refreshed()
    # Declarations that cannot be read are a finding of the check below.
    if not before.broken_declarations:
        refreshed = refresh_suites(project.root, args.suites)

    outcome = api.run_check(_FIX)
    if outcome.fixed and (names := _made_stale_by_fix(before, refreshed.recorded, args.suites)):
        again = refresh_suites(project.root, names)
        refreshed.recorded += again.recorded
        refreshed.failures |= again.failures
        refreshed.notes += [
            f"{name}: recorded again, since {_FIXED_INPUT}" for name in again.recorded
        ]
        refreshed.notes += again.notes
        last = api.run_check(_FIX)
        outcome = last._replace(fixed=tuple(dict.fromkeys(outcome.fixed + last.fixed)))

    with open_project(run_filters=True) as project:
        after = assess(project)
        failures = tuple(measurement_failed.findings_of(project, refreshed.failures))
        to_add = files_to_add(project, outcome.standings)

    changes = compare_summaries(before.as_if_clean, after.as_if_clean, refreshed.recorded)
    review = Review(
        with_sentences(changes, outcome.standings),
        outcome._replace(errors=(*failures, *outcome.errors)),
        tuple(refreshed.notes),
        to_add,
    )
    return show_review(review, args)


def _made_stale_by_fix(
    before: Assessment, recorded: Sequence[str], names: Sequence[str]
) -> list[str]:
    """Return the suites that were current until a figure was written into one of their inputs."""
    current = {suite.id for suite in before.summary.suites if suite.freshness is Freshness.CURRENT}
    current.update(recorded)
    if names:
        current.intersection_update(names)
    with open_project(run_filters=True) as project:
        suites = assess(project).summary.suites
    return [
        suite.id for suite in suites if suite.id in current and suite.freshness is Freshness.STALE
    ]
