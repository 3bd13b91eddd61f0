"""Measures suites for `verify`. Their records stay in memory."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from holdwater.calculator.suite_metrics import summary_of_records
from holdwater.evidence.named_suites import load_suite
from holdwater.model.answers import Summary
from holdwater.model.changes import Trial, TrialPlan
from holdwater.model.declarations import BenchmarkSuite, CommandSuite, Suite
from holdwater.model.errors import HoldwaterError
from holdwater.model.records import Record
from holdwater.model.terms import Comparison
from holdwater.recording.checkout import temporary_checkout
from holdwater.recording.local.benchmark_suite import MOST_REPETITIONS, Recording, measure_benchmark
from holdwater.recording.local.local_suite import measure_local_suite
from holdwater.recording.machine import belongs_elsewhere
from holdwater.recording.processes.interruption import interruptible
from holdwater.recording.progress import say, warn
from holdwater.recording.store import Store
from holdwater.recording.workdir import Workdir, open_for_recording, open_workdir
from holdwater.repo.settings import within_repository


def run_trials(root: Path, plans: Sequence[TrialPlan]) -> tuple[list[Trial], dict[str, str]]:
    """Return the trials and, by id, why each other suite failed. One failure stops no other."""
    trials = []
    failures = {}
    with interruptible():
        for plan in plans:
            try:
                trials.append(_run_trial(root, plan))
            except (HoldwaterError, OSError) as error:
                failures[plan.recorded.id] = str(error)
    return trials, failures


def _run_trial(root: Path, plan: TrialPlan) -> Trial:
    with _prepared(root, plan.recorded.id) as workdir, _output_restored(workdir):
        suite, store = workdir.suite, workdir.new_store()
        is_elsewhere = _is_elsewhere(suite, store, plan)
        if is_elsewhere and plan.merge_base and _has_recorded_levels(workdir, plan):
            return _in_turn_with_base(workdir, store, plan.merge_base)
        fresh = _summary(workdir, measure_local_suite(workdir, store))
        return Trial(suite.id, fresh, is_elsewhere, why_no_base=plan.why_no_base)


@contextmanager
def _prepared(root: Path, suite_id: str) -> Iterator[Workdir]:
    """Build a suite as the checkout at `root` declares it, from a snapshot of its own."""
    with open_for_recording(root, cache=False) as project:
        methodology, suite = load_suite(project, suite_id)
        with open_workdir(project, methodology, suite) as workdir:
            yield workdir


def _is_elsewhere(suite: Suite, store: Store, plan: TrialPlan) -> bool:
    if belongs_elsewhere(suite):
        return True
    recorded = plan.recorded
    if recorded.machine is None:
        return False
    return (recorded.machine, recorded.environment) != (str(store.machine), store.environment)


def _has_recorded_levels(workdir: Workdir, plan: TrialPlan) -> bool:
    """Whether the merge base is worth measuring. Ratios and exact values need none."""
    suite = workdir.suite
    if not isinstance(suite, BenchmarkSuite) or plan.recorded.set is None:
        return False
    return any(
        metric.control is None or metric.compare is Comparison.DIFFERENCE
        for metric in workdir.methodology.metrics_of(suite)
    )


def _in_turn_with_base(workdir: Workdir, store: Store, commit: str) -> Trial:
    """Alternate between the merge base and the branch, so that drift falls on both alike."""
    suite = workdir.suite
    assert isinstance(suite, BenchmarkSuite)
    with ExitStack() as stack:
        base = _MergeBase(workdir, commit, stack)
        record = measure_benchmark(workdir, suite, store, before_each=base.repeat)
        fresh = _summary(workdir, [record])
        why_no_base = "the merge base cannot be measured here"
        return Trial(
            suite.id, fresh, is_elsewhere=True, base=base.summary(), why_no_base=why_no_base
        )


class _MergeBase:
    """The same benchmark in a temporary checkout. If it fails, the branch is still measured."""

    def __init__(self, branch: Workdir, commit: str, stack: ExitStack) -> None:
        self._suite_id = branch.suite.id
        self._recording: Recording | None = None
        assert branch.project.git is not None
        say(f"{self._suite_id}: its levels are from elsewhere, so the merge base is measured too")
        with self._giving_up_on_failure():
            checkout = temporary_checkout(branch.project.git, commit, branch.inputs.files)
            root = stack.enter_context(checkout)
            workdir = stack.enter_context(_prepared(root, self._suite_id))
            if isinstance(suite := workdir.suite, BenchmarkSuite):
                most = suite.repetitions or MOST_REPETITIONS
                self._recording = Recording(workdir, suite, workdir.new_store(), most)

    def repeat(self, planned: int | None) -> None:
        if self._recording:
            say(f"{self._suite_id}: the merge base, and then the branch:")
            with self._giving_up_on_failure():
                self._recording.repeat(planned)

    def summary(self) -> Summary | None:
        if self._recording is None:
            return None
        return _summary(self._recording.workdir, [self._recording.record()])

    @contextmanager
    def _giving_up_on_failure(self) -> Iterator[None]:
        try:
            yield
        except HoldwaterError as error:
            self._recording = None
            warn(self._suite_id, f"the merge base cannot be measured: {error}")


def _summary(workdir: Workdir, records: Sequence[Record]) -> Summary:
    return summary_of_records(workdir.methodology, workdir.suite, workdir.inputs, records)


def _output_path(workdir: Workdir) -> Path | None:
    suite = workdir.suite
    if isinstance(suite, CommandSuite) and suite.output:
        return workdir.root / (within_repository(suite.output) or ".")
    return None


@contextmanager
def _output_restored(workdir: Workdir) -> Iterator[None]:
    """Leave the suite's `output` as it was, unless that is a folder which is already there."""
    path = _output_path(workdir)
    if path is None or path.is_dir() or path.is_symlink():
        yield
        return

    old = path.read_bytes() if path.is_file() else None
    try:
        yield
    finally:
        if old is not None:
            path.write_bytes(old)
        elif path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
