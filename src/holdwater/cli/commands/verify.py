"""`holdwater verify`: measure again, write nothing, and ask whether the docs still hold."""

from argparse import Namespace

from holdwater.cli.reviewing import show_review
from holdwater.lint.changes.verification import Verification
from holdwater.recording.posix_only import require_posix
from holdwater.repo.project import open_project


def run(args: Namespace) -> int:
    require_posix("verify")
    # Imported after that check, since it needs modules that Windows lacks.
    from holdwater.recording.trials import run_trials

    with open_project(save_cache=False, run_filters=True) as project:
        verification = Verification(project, args.suites, args.since)
        trials, failures = run_trials(project.root, verification.plan())
        review = verification.review(trials, failures, args.strict)
    return show_review(review, args)
