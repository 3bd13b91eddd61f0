"""`holdwater refresh`: record what is due, fix figures and the report, and say what moved."""

from argparse import Namespace

from holdwater import api
from holdwater.calculator.changes import compare_summaries
from holdwater.cli.reviewing import show_review
from holdwater.evidence.summary import assess
from holdwater.lint.changes.citing_sentences import with_sentences
from holdwater.lint.changes.files_to_add import files_to_add
from holdwater.lint.checks import measurement_failed
from holdwater.model.changes import Review
from holdwater.recording.posix_only import require_posix
from holdwater.repo.project import open_project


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

    outcome = api.run_check(api.Request(fix=True, as_if_staged=True))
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
