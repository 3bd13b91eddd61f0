"""`holdwater runs`: the recorded runs."""

from argparse import Namespace

from holdwater import api
from holdwater.cli.answering import exit_code, show
from holdwater.views.answers.runs_text import runs_text


def run(args: Namespace) -> int:
    answer = api.runs(suite=args.suite, task=args.task, variant=args.variant)
    show(answer, args.format, runs_text)
    if not answer.diagnostics:
        return 0
    # Only some diagnostics are of what could not be read.
    return exit_code(api.unreadable_evidence())
