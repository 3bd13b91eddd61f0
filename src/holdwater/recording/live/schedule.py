"""Lists a live suite's pairs, deals them out to shards, and finds the runs that are left to do."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holdwater.calculator.live.pairing import last_attempts
from holdwater.model.declarations import LiveSuite, Methodology, Task
from holdwater.model.errors import UsageError
from holdwater.model.publication import Variant
from holdwater.model.records import LiveRecord, live_run_id


class Shard(NamedTuple):
    """`--shard 2/4` is number 2 of a total of 4."""

    number: int = 1
    total: int = 1


class Pair(NamedTuple):
    """One repetition of one task, which both arms run."""

    position: int
    """Among all pairs of the suite, from 0."""
    task: Task
    repetition: int

    def shard_number(self, shards: int) -> int:
        return self.position % shards + 1


class Run(NamedTuple):
    """One attempt at one arm of a pair."""

    task: Task
    variant: Variant
    repetition: int
    attempt: int

    @property
    def id(self) -> str:
        return live_run_id(self.task.id, self.variant.id, self.repetition, self.attempt)


PendingPair = tuple[Run, ...]
"""The one or two runs that are left of a pair, in the order to run them."""


def parse_shard(flag: str | None) -> Shard:
    if flag is None:
        return Shard()
    if match := re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", flag.strip()):
        shard = Shard(int(match[1]), int(match[2]))
        if 1 <= shard.number <= shard.total:
            return shard
    raise UsageError(f"--shard is `{flag}`; give I/N with I from 1 to N, such as 2/4")


def pairs_of(suite: LiveSuite, tasks: Sequence[Task]) -> list[Pair]:
    """List the first repetition of every task, then the second, and so on.

    In this order an early stop leaves the tasks evenly covered, and raising `repetitions` moves no
    pair to another shard.
    """
    pairs: list[Pair] = []
    for repetition in range(1, suite.repetitions + 1):
        for task in tasks:
            pairs.append(Pair(len(pairs), task, repetition))
    return pairs


def pending_pairs(
    methodology: Methodology, suite: LiveSuite, pairs: Iterable[Pair], records: Iterable[LiveRecord]
) -> list[PendingPair]:
    """Return the runs that have no record yet, or whose last attempt ended in a fault."""
    latest = last_attempts(records)
    pending = []
    for pair in pairs:
        runs = []
        for variant in _arms_in_order(methodology, suite, pair):
            previous = latest.get((pair.task.id, pair.repetition, variant.id))
            if previous is None:
                runs.append(Run(pair.task, variant, pair.repetition, attempt=1))
            elif previous.faulted:
                runs.append(Run(pair.task, variant, pair.repetition, previous.attempt + 1))
        if runs:
            pending.append(tuple(runs))
    # Retries go last, or a task that always faults would keep the rest from ever running.
    return sorted(pending, key=_has_retry)


def count_sessions(runs: Iterable[Run]) -> int:
    return sum(len(run.task.prompts) for run in runs)


def _has_retry(runs: PendingPair) -> bool:
    return any(run.attempt > 1 for run in runs)


def _arms_in_order(methodology: Methodology, suite: LiveSuite, pair: Pair) -> Sequence[Variant]:
    """Order the arms by a seeded coin toss, since the second may find the provider's cache warm."""
    control, treatment = methodology.variants_of(suite)
    seed = f"{methodology.statistics.seed} {pair.task.id} {pair.repetition}"
    if hashlib.sha256(seed.encode()).digest()[0] % 2 == 0:
        return control, treatment
    return treatment, control
