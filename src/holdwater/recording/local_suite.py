"""Records one benchmark, exact or context suite: builds, measures, and writes the records."""

from collections.abc import Iterator, Sequence

from holdwater.calculator.phrases import counted
from holdwater.model.declarations import BenchmarkSuite, ContextSuite, ExactSuite, Methodology
from holdwater.model.inputs import Inputs
from holdwater.model.records import Record
from holdwater.recording.command_suite import measure_command_suite
from holdwater.recording.context.context_suite import measure_context_suite
from holdwater.recording.progress import say
from holdwater.recording.workdir import open_workdir
from holdwater.repo.project import Project

LocalSuite = BenchmarkSuite | ExactSuite | ContextSuite
"""Any suite but a live one. It costs no money, so it runs without asking."""


def record_local_suite(
    project: Project, methodology: Methodology, suite: LocalSuite
) -> Sequence[Record]:
    with open_workdir(project, methodology, suite) as workdir:
        store = workdir.open_store()
        records: Sequence[Record]
        if isinstance(suite, ContextSuite):
            records = [measure_context_suite(workdir, suite, store)]
        else:
            records = measure_command_suite(workdir, suite, store)
        paths = store.write(*records)
    for path in paths:
        say(f"{suite.id}: wrote {path}")
    return records


def planned_steps(suite: LocalSuite, inputs: Inputs) -> Iterator[str]:
    """Yield the steps that recording the suite would take, for `--dry-run`."""
    if suite.as_of:
        yield f"check out {suite.as_of} in a temporary folder"
    if suite.build:
        yield f"build: {suite.build}"
    if isinstance(suite, BenchmarkSuite):
        yield f"run: {suite.command}"
    elif isinstance(suite, ExactSuite):
        yield f"run twice: {suite.command}"
    else:
        for command in (suite.selector, suite.candidate, suite.selected):
            if command:
                yield f"run for each seed: {command}"
        yield f"count {suite.tokenizer} tokens for {counted(len(inputs.seeds), 'seed')}"
