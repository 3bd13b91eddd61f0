"""`holdwater diff`: compare the recorded evidence with that of a commit."""

from argparse import Namespace

from holdwater import api
from holdwater.cli.reviewing import show_review
from holdwater.model.changes import Review


def run(args: Namespace) -> int:
    return show_review(Review(api.diff(args.ref).changes), args)
