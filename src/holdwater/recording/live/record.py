"""`record` for a live suite: prove, plan, ask, run."""

import fcntl
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from holdwater.evidence.records import load_evidence
from holdwater.model.declarations import LiveSuite, Methodology
from holdwater.model.errors import RecordingFailed, UsageError
from holdwater.model.records import LiveRecord
from holdwater.recording.harnesses.choice import harness_of
from holdwater.recording.live.budget import NEEDS_A_CAP, Budget, refuse_if_unenforceable
from holdwater.recording.live.dispatch import Dispatcher
from holdwater.recording.live.plan import ask_leave, plan_lines
from holdwater.recording.live.proof import prove
from holdwater.recording.live.run import Runner
from holdwater.recording.live.schedule import Slot, parse_shard, pending, slots_of
from holdwater.recording.progress import say, show
from holdwater.recording.store import Store
from holdwater.recording.workdir import Site, open_site
from holdwater.repo.project import Project, open_project


def record_live(
    project: Project,
    methodology: Methodology,
    suite: LiveSuite,
    *,
    yes: bool,
    dry_run: bool,
    jobs: int,
    shard: str | None,
) -> None:
    share = parse_shard(shard)
    _refuse_if_unrunnable(suite, jobs)
    with open_site(project, methodology, suite) as site:
        slots = slots_of(suite, site.inputs.tasks)
        mine = [slot for slot in slots if slot.shard(share.of) == share.number]
        with _claimed(project, suite, [] if dry_run else mine):
            store = site.store()
            records = _recorded(site, store)
            if not (pairs := pending(methodology, suite, mine, records)):
                done = f"{len(mine)} of {len(mine)} pairs are recorded"
                why = done if mine else "there are more shards than pairs, and this one has none"
                show(f"{suite.id}: nothing to run: {why}")
                return
            budget = Budget(suite, records, slots, share)
            if budget.lost_count:
                raise UsageError(NEEDS_A_CAP)
            prove(site, suite, say)
            show("\n".join(plan_lines(site, suite, pairs, budget, share)))
            if dry_run:
                return
            if not yes:
                ask_leave()
            site.confirm_unchanged()
            Dispatcher(Runner(site, suite, store), pairs, budget, jobs).run()


def _refuse_if_unrunnable(suite: LiveSuite, jobs: int) -> None:
    if jobs < 1:
        raise UsageError(f"--jobs is {jobs}; give 1 or more")
    harness_of(suite)
    refuse_if_unenforceable(suite)


@contextmanager
def _claimed(project: Project, suite: LiveSuite, slots: Iterable[Slot]) -> Iterator[None]:
    """Lock a byte a pair: shards may share a clone, but no pair is paid for twice."""
    assert project.git is not None
    with (project.git.folder / f"holdwater-{suite.id}.pairs").open("ab") as file:
        try:
            for slot in slots:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, slot.place)
        except (BlockingIOError, PermissionError):
            problem = "another `holdwater record` is running these pairs"
            raise RecordingFailed(f"{problem}; wait for it, or give each a --shard") from None
        yield


def _recorded(site: Site, store: Store) -> list[LiveRecord]:
    """Return today's set. A record that is there and unseen would be paid for a second time."""
    with open_project(site.project.root) as project:
        evidence = load_evidence(project, site.suite, site.inputs)
    for error in evidence.unreadable:
        if error.path.startswith(f"{store.folder}/"):
            raise RecordingFailed(str(error))
    sets = [found for found in evidence.sets if found.id == site.inputs.set_id]
    return [run for found in sets for run in found.records if isinstance(run, LiveRecord)]
