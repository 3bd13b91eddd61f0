"""`holdwater explain`: one metric and all that it rests on."""

from argparse import Namespace
from functools import partial

from holdwater import api
from holdwater.cli.answering import exit_code, refuse_unreadable, show
from holdwater.views.answers.explanation_text import explanation_text


def run(args: Namespace) -> int:
    evidence = api.read_evidence()
    as_text = partial(explanation_text, report=evidence.report)
    show(evidence.explain(args.metric), args.format, as_text)
    if evidence.summary.methodology is None:
        # The answer has said why already.
        return exit_code(evidence.unreadable)
    refuse_unreadable(evidence.unreadable)
    return 0
