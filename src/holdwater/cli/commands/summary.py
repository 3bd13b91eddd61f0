"""`holdwater summary`: every metric, and the verdict."""

from argparse import Namespace
from functools import partial

from holdwater.cli.answering import exit_code, show
from holdwater.evidence.summary import assess
from holdwater.repo.project import open_project
from holdwater.views.answers.summary import summary_text


def run(args: Namespace) -> int:
    with open_project() as project:
        assessment = assess(project)
    show(assessment.summary, args.format, partial(summary_text, report=project.settings.report))
    return exit_code(assessment)
