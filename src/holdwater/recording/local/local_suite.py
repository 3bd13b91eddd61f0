"""Records one benchmark, exact or context suite: builds, measures, and writes the records."""

from collections.abc import Iterator, Sequence

from holdwater.evidence.record_files import current_records
from holdwater.model.declarations import BenchmarkSuite, ContextSuite, ExactSuite, Methodology
from holdwater.model.inputs import Inputs
from holdwater.model.printable import counted
from holdwater.model.records import Record, SeriesRecord
from holdwater.model.repetitions import ENOUGH_REPETITIONS, results_of, without_replays
from holdwater.recording.local.benchmark_suite import MOST_REPETITIONS, measure_benchmark
from holdwater.recording.local.command_suite import measure_exact_suite
from holdwater.recording.local.context.context_suite import measure_context_suite
from holdwater.recording.progress import say
from holdwater.recording.store import Store
from holdwater.recording.workdir import Workdir, open_workdir
from holdwater.repo.project import Project

LocalSuite = BenchmarkSuite | ExactSuite | ContextSuite
"""Any suite but a live one. It costs no money, so it runs without asking."""


def record_local_suite(
    project: Project,
    methodology: Methodology,
    suite: LocalSuite,
    repetitions: int | None = None,
    *,
    only_if_new: bool = False,
) -> Sequence[Record]:
    """Measure a suite, and write its records. `repetitions` fixes the runs of a benchmark.

    With `only_if_new`, a benchmark that only replays what is recorded already writes nothing.
    """
    with open_workdir(project, methodology, suite) as workdir:
        store = workdir.open_store()
        earlier = current_records(project, suite, workdir.inputs)
        records = measure_local_suite(workdir, store, repetitions, earlier)
        if isinstance(suite, BenchmarkSuite):
            is_new = _count_repetitions([*earlier, *records]) > _count_repetitions(earlier)
            if only_if_new and not is_new:
                say(f"{suite.id}: that result is recorded already, so nothing is written")
                return records
        paths = store.write(*records)
    for path in paths:
        say(f"{suite.id}: wrote {path}")
    return records


def _count_repetitions(records: Sequence[Record]) -> int:
    of_series = [record for record in records if isinstance(record, SeriesRecord)]
    return len(without_replays([result for record in of_series for result in results_of(record)]))


def measure_local_suite(
    workdir: Workdir, store: Store, repetitions: int | None = None, earlier: Sequence[Record] = ()
) -> Sequence[Record]:
    """Return the new records, unwritten. `earlier` ones count towards a benchmark's rule."""
    suite = workdir.suite
    if isinstance(suite, ContextSuite):
        return [measure_context_suite(workdir, suite, store)]
    if isinstance(suite, ExactSuite):
        return measure_exact_suite(workdir, suite, store)
    assert isinstance(suite, BenchmarkSuite), "a live suite is no local one"
    return [measure_benchmark(workdir, suite, store, repetitions, earlier)]


def planned_steps(suite: LocalSuite, inputs: Inputs, repetitions: int | None) -> Iterator[str]:
    """Yield the steps that recording the suite would take, for `--dry-run`."""
    if suite.as_of:
        yield f"check out {suite.as_of} in a temporary folder"
    if suite.build:
        yield f"build: {suite.build}"
    if isinstance(suite, BenchmarkSuite):
        times = f"{ENOUGH_REPETITIONS} to {MOST_REPETITIONS} times"
        if fixed := repetitions or suite.repetitions:
            times = counted(fixed, "time")
        yield f"run: {suite.command}"
        yield f"run that {times}, each in a new process"
    elif isinstance(suite, ExactSuite):
        yield f"run twice: {suite.command}"
    else:
        for command in (suite.selector, suite.candidate, suite.selected):
            if command:
                yield f"run for each seed: {command}"
        yield f"count {suite.tokenizer} tokens for {counted(len(inputs.seeds), 'seed')}"
