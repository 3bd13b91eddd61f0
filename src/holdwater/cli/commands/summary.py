"""`holdwater summary`: every metric, and the verdict."""

from argparse import Namespace
from functools import partial

from holdwater import api
from holdwater.cli.answering import exit_code, show
from holdwater.views.answers.summary_text import summary_text


def run(args: Namespace) -> int:
    evidence = api.read_evidence()
    show(evidence.summary, args.format, partial(summary_text, report=evidence.report))
    return exit_code(evidence.unreadable)
