"""`holdwater baseline`: accept today's prose findings."""

import sys
from argparse import Namespace

from holdwater.lint.known.accept import write_baseline
from holdwater.model.printable import printable
from holdwater.repo.settings import BASELINE_FILE


def run(args: Namespace) -> int:
    total, added, dropped, refused = write_baseline()
    noun = "finding" if total == 1 else "findings"
    print(f"{BASELINE_FILE} accepts {total} {noun} ({added} added, {dropped} dropped).")
    if refused:
        print(f"No baseline covers the other {len(refused)}; holdwater check shows them.")
    unread = [each.finding() for each in refused if each.kind.is_unreadable and not each.is_warning]
    for finding in unread:
        print(printable(f"{finding.path}: {finding.kind} {finding.detail}"), file=sys.stderr)
    return 1 if unread else 0
