"""`holdwater prove`: show that a live suite's tasks can be both failed and passed."""

from argparse import Namespace

from holdwater.model.declarations import LiveSuite, Methodology
from holdwater.model.errors import UsageError
from holdwater.recording.interruption import interruptible
from holdwater.recording.live.proof import prove
from holdwater.recording.progress import show
from holdwater.recording.workdir import open_site, required_methodology
from holdwater.repo.project import open_project
from holdwater.repo.validation import did_you_mean


def run(args: Namespace) -> int:
    with open_project() as project, interruptible():
        methodology = required_methodology(project)
        suite = _live_suite(methodology, args.suite)
        with open_site(project, methodology, suite) as site:
            prove(site, suite, show)
    return 0


def _live_suite(methodology: Methodology, name: str) -> LiveSuite:
    live = {suite.id: suite for suite in methodology.suites if isinstance(suite, LiveSuite)}
    if name not in live:
        raise UsageError(f"`{name}` is no live suite; {did_you_mean(name, live)}")
    return live[name]
