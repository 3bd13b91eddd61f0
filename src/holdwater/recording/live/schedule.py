"""Which pairs are whose, and which of their runs are still to do."""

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
    number: int = 1
    of: int = 1


class Slot(NamedTuple):
    """A declared pair."""

    place: int
    task: Task
    repetition: int

    def shard(self, of: int) -> int:
        return self.place % of + 1


class Run(NamedTuple):
    task: Task
    variant: Variant
    repetition: int
    attempt: int

    @property
    def id(self) -> str:
        return live_run_id(self.task.id, self.variant.id, self.repetition, self.attempt)


Pending = tuple[Run, ...]
"""What is left of one pair, in the order to run it."""


def parse_shard(typed: str | None) -> Shard:
    if typed is None:
        return Shard()
    match = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", typed.strip())
    if not (match and 1 <= int(match[1]) <= int(match[2])):
        raise UsageError(f"--shard is `{typed}`; give I/N with I from 1 to N, such as 2/4")
    return Shard(int(match[1]), int(match[2]))


def slots_of(suite: LiveSuite, tasks: Sequence[Task]) -> list[Slot]:
    """Go round the tasks: a stop leaves them evenly covered, and a new repetition moves no pair."""
    pairs = ((task, number + 1) for number in range(suite.repetitions) for task in tasks)
    return [Slot(place, *pair) for place, pair in enumerate(pairs)]


def pending(
    methodology: Methodology, suite: LiveSuite, slots: Iterable[Slot], records: Iterable[LiveRecord]
) -> list[Pending]:
    last = last_attempts(records)

    def runs_of(slot: Slot) -> Iterable[Run]:
        for variant in _arms(methodology, suite, slot):
            before = last.get((slot.task.id, slot.repetition, variant.id))
            if before is None or before.faulted:
                yield Run(slot.task, variant, slot.repetition, before.attempt + 1 if before else 1)

    pairs = filter(None, (tuple(runs_of(slot)) for slot in slots))
    # New attempts go last, or a task that always faults would keep the rest from ever running.
    return sorted(pairs, key=lambda runs: any(run.attempt > 1 for run in runs))


def sessions_in(runs: Iterable[Run]) -> int:
    return sum(len(run.task.prompts) for run in runs)


def _arms(methodology: Methodology, suite: LiveSuite, slot: Slot) -> Sequence[Variant]:
    """Toss for who goes first: the second arm may find the provider's cache warm."""
    name = f"{methodology.statistics.seed} {slot.task.id} {slot.repetition}"
    arms = methodology.variants_of(suite)
    return arms[::-1] if hashlib.sha256(name.encode()).digest()[0] % 2 else arms
