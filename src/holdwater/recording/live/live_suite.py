"""Records a live suite: proves its tasks, shows the plan, asks for confirmation, and runs it."""

import fcntl
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from holdwater.evidence.record_files import load_evidence
from holdwater.model.declarations import LiveSuite, Methodology
from holdwater.model.errors import RecordingFailed, UsageError
from holdwater.model.records import LiveRecord
from holdwater.recording.live.budget import (
    UNKNOWN_COST_MESSAGE,
    Budget,
    refuse_unenforceable_budget,
)
from holdwater.recording.live.dispatch import Dispatcher
from holdwater.recording.live.harnesses.launch import refuse_resume_arguments
from holdwater.recording.live.proof import prove_tasks
from holdwater.recording.live.run_plan import ask_for_confirmation, plan_lines
from holdwater.recording.live.runner import Runner
from holdwater.recording.live.schedule import Pair, pairs_of, parse_shard, pending_pairs
from holdwater.recording.progress import say, show
from holdwater.recording.store import Store
from holdwater.recording.workdir import Workdir, open_for_recording, open_workdir
from holdwater.repo.project import Project


def record_live_suite(
    project: Project,
    methodology: Methodology,
    suite: LiveSuite,
    *,
    yes: bool,
    dry_run: bool,
    jobs: int,
    shard_flag: str | None,
) -> None:
    shard = parse_shard(shard_flag)
    if jobs < 1:
        raise UsageError(f"--jobs is {jobs}; give 1 or more")
    refuse_resume_arguments(suite)
    refuse_unenforceable_budget(suite)

    with open_workdir(project, methodology, suite) as workdir:
        all_pairs = pairs_of(suite, workdir.inputs.tasks)
        our_pairs = [pair for pair in all_pairs if pair.shard_number(shard.total) == shard.number]
        pairs_to_lock = [] if dry_run else our_pairs
        with _locked(project, suite, pairs_to_lock):
            store = workdir.open_store()
            records = _existing_records(workdir, store)
            pending = pending_pairs(methodology, suite, our_pairs, records)
            if not pending:
                show(f"{suite.id}: nothing to run: {_why_nothing_is_pending(our_pairs)}")
                return
            budget = Budget(suite, records, all_pairs, shard)
            if budget.has_unknown_cost:
                raise UsageError(UNKNOWN_COST_MESSAGE)

            prove_tasks(workdir, suite, say)
            show("\n".join(plan_lines(workdir, suite, pending, budget, shard)))
            if dry_run:
                return
            if not yes:
                ask_for_confirmation()
            workdir.confirm_unchanged()
            Dispatcher(Runner(workdir, suite, store), pending, budget, jobs).run()


def _why_nothing_is_pending(pairs: Sequence[Pair]) -> str:
    if pairs:
        how_to_repeat = "`holdwater explain METRIC` shows how to run them again"
        return f"{len(pairs)} of {len(pairs)} pairs are recorded; {how_to_repeat}"
    return "there are more shards than pairs, and this one has none"


@contextmanager
def _locked(project: Project, suite: LiveSuite, pairs: Iterable[Pair]) -> Iterator[None]:
    """Keep another `record` from paying for the same pairs.

    Each pair locks one byte of a file, so that different shards can run in one clone.
    """
    assert project.git is not None
    with (project.git.folder / f"holdwater-{suite.id}.pairs").open("ab") as file:
        try:
            for pair in pairs:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, pair.position)
        except (BlockingIOError, PermissionError):
            problem = "another `holdwater record` is running these pairs"
            raise RecordingFailed(f"{problem}; wait for it, or give each a --shard") from None
        yield


def _existing_records(workdir: Workdir, store: Store) -> list[LiveRecord]:
    """Return the records of the current set, from a fresh snapshot."""
    with open_for_recording(workdir.project.root) as project:
        evidence = load_evidence(project, workdir.suite, workdir.inputs)
    # Passing over an unreadable record would pay for its run a second time.
    for error in evidence.unreadable:
        if error.path.startswith(f"{store.folder}/"):
            raise RecordingFailed(str(error))
    for record_set in evidence.sets:
        if record_set.id == workdir.inputs.set_id:
            return [record for record in record_set.records if isinstance(record, LiveRecord)]
    return []
