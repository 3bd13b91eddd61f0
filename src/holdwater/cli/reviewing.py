"""What `diff`, `verify` and `refresh` share: showing their answer in each format."""

import sys
from argparse import Namespace

from holdwater.model.changes import Review
from holdwater.views import changes_markdown, changes_text, github
from holdwater.views.as_json import as_json
from holdwater.views.terminal import palette_for


def show_review(review: Review, args: Namespace) -> int:
    """Print the answer, and return the exit code."""
    if args.format == "json":
        print(as_json(review.to_dict()))
    elif args.format == "markdown":
        print(changes_markdown.render(review, args.command))
    elif args.format == "github":
        print(_for_github(review))
        github.add_to_job_summary(changes_markdown.render(review, args.command) + "\n\n")
    else:
        print(changes_text.render(review, palette_for(sys.stdout)))
    if review.outcome and review.outcome.errors:
        return 1
    return 0


def _for_github(review: Review) -> str:
    """Annotate the findings or, for `diff`, each sentence whose metric has moved."""
    tally = changes_text.tally(review.changes)
    if review.outcome:
        return f"{github.render(review.outcome)}\n{tally}"
    notices = []
    for change in review.changes:
        if change.has_moved:
            message = changes_text.in_one_line(change)
            for mention in change.cited_by:
                properties = {"file": mention.path, "line": mention.line or 1}
                notices.append(github.annotation("notice", properties, message))
    return "\n".join([*notices, tally])
