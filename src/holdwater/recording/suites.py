"""Records one benchmark, exact or context suite, from its build to its files."""

from collections.abc import Iterator, Sequence

from holdwater.calculator.wording import counted
from holdwater.model.declarations import (
    BenchmarkSuite,
    CommandSuite,
    ContextSuite,
    ExactSuite,
    Methodology,
)
from holdwater.model.inputs import Inputs
from holdwater.model.records import Record
from holdwater.recording.context.counting import measure_context
from holdwater.recording.progress import say
from holdwater.recording.series import measure_series
from holdwater.recording.workdir import open_site
from holdwater.repo.project import Project

LocalSuite = BenchmarkSuite | ExactSuite | ContextSuite
"""Any but a live suite: it costs nothing, so it runs without asking."""


def record_suite(project: Project, methodology: Methodology, suite: LocalSuite) -> Sequence[Record]:
    with open_site(project, methodology, suite) as site:
        store = site.store()
        records: Sequence[Record]
        if isinstance(suite, ContextSuite):
            records = [measure_context(site, suite, store)]
        else:
            records = measure_series(site, suite, store)
        paths = store.write(*records)
    for path in paths:
        say(f"{suite.id}: wrote {path}")
    return records


def plan_of(suite: LocalSuite, inputs: Inputs) -> Iterator[str]:
    """Yield the steps that recording the suite would take."""
    if suite.as_of:
        yield f"check out {suite.as_of} in a temporary folder"
    if suite.build:
        yield f"build: {suite.build}"
    if isinstance(suite, CommandSuite):
        yield f"run{' twice' * isinstance(suite, ExactSuite)}: {suite.command}"
        return
    for command in filter(None, (suite.selector, suite.candidate, suite.selected)):
        yield f"run for each seed: {command}"
    yield f"count {suite.tokenizer} tokens for {counted(len(inputs.seeds), 'seed')}"
