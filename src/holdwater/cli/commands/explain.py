"""`holdwater explain`: one metric and all that it rests on."""

from argparse import Namespace
from functools import partial

from holdwater.calculator.explain import explain
from holdwater.cli.answering import refuse_unreadable, show
from holdwater.evidence.summary import assess
from holdwater.repo.project import open_project
from holdwater.views.answers.explanation import explanation_text


def run(args: Namespace) -> int:
    with open_project() as project:
        assessment = assess(project)
    as_text = partial(explanation_text, report=project.settings.report)
    show(explain(assessment.summary, args.metric), args.format, as_text)
    refuse_unreadable(assessment)
    return 0
