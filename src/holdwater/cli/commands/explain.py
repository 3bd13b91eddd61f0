"""`holdwater explain`: one metric and all that it rests on."""

from argparse import Namespace
from functools import partial

from holdwater import api
from holdwater.cli.answering import refuse_unreadable, show
from holdwater.views.answers.explanation_text import explanation_text


def run(args: Namespace) -> int:
    evidence = api.read_evidence()
    if evidence.summary.methodology is None and args.format != "json":
        # The answer would say nothing but why the methodology cannot be read.
        refuse_unreadable(evidence.unreadable)
    as_text = partial(explanation_text, report=evidence.report)
    show(evidence.explain(args.metric), args.format, as_text)
    refuse_unreadable(evidence.unreadable)
    return 0
