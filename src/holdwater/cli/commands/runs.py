"""`holdwater runs`: the recorded runs."""

from argparse import Namespace

from holdwater.api.questions import runs
from holdwater.cli.answering import exit_code, show
from holdwater.evidence.summary import assess
from holdwater.repo.project import open_project
from holdwater.views.answers.runs import runs_text


def run(args: Namespace) -> int:
    answer = runs(suite=args.suite, task=args.task, variant=args.variant)
    show(answer, args.format, runs_text)
    if not answer.diagnostics:
        return 0
    # Only some diagnostics are of what could not be read.
    with open_project() as project:
        return exit_code(assess(project))
