"""`holdwater check`: refuse the figures and guarantees that no current evidence backs."""

import os
import sys
from argparse import Namespace
from importlib import import_module

from holdwater import api
from holdwater.model.findings import Outcome
from holdwater.repo.project import Source
from holdwater.views import findings_text
from holdwater.views.terminal import palette_for

_MOST_WORKERS = 4

# The module whose `render` gives each format but text. The hook loads none of them.
_VIEWS = {
    "json": "holdwater.views.as_json",
    "github": "holdwater.views.github",
    "gitlab": "holdwater.views.gitlab",
    "sarif": "holdwater.views.sarif",
}


def run(args: Namespace) -> int:
    request = api.Request(
        paths=args.paths,
        source=Source(args.tracked, args.staged, args.rev),
        since=args.since,
        stale=args.stale,
        block=args.block,
        strict=args.strict,
        cache=not args.no_cache,
        fix=args.fix,
        workers=_workers(),
        in_hook=_is_hook(args),
        with_contents=args.format == "sarif",
    )
    outcome = api.run_check(request)
    _show(outcome, args)
    return 1 if outcome.errors else 0


def _is_hook(args: Namespace) -> bool:
    """Whether a person who is committing will read the output, and has not asked for more."""
    if args.format != "text" or args.verbose or args.since or args.rev:
        return False
    # Both pre-commit and prek set this variable.
    return args.tracked or args.staged or os.environ.get("PRE_COMMIT") == "1"


def _workers() -> int:
    """Fork only on Linux: Windows cannot, and macOS's own libraries are not safe after a fork."""
    if sys.platform == "linux" and hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), _MOST_WORKERS)
    return 1


def _show(outcome: Outcome, args: Namespace) -> None:
    if args.format == "text":
        lines = findings_text.lines(outcome, palette_for(sys.stdout), verbose=args.verbose)
        sys.stdout.writelines(f"{line}\n" for line in lines)
        return
    view = import_module(_VIEWS[args.format])
    print(view.render(outcome))
    if args.format == "github":
        view.add_to_job_summary(view.job_summary(outcome))
