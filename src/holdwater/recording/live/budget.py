"""Keeps a live suite within its budget. All amounts are in millionths of a dollar.

Money is reserved before a run starts. When the run ends, what it did not spend is given back.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holdwater.model.declarations import LiveSuite
from holdwater.model.errors import UsageError
from holdwater.model.records import LiveRecord, Session
from holdwater.recording.live.harnesses.harness import MICROUSD_PER_USD
from holdwater.recording.live.harnesses.launch import harness_of
from holdwater.recording.live.schedule import Pair, Shard

UNKNOWN_COST_MESSAGE = (
    "a session's cost is unknown, so `max_budget_usd` cannot be enforced; "
    "set `max_budget_usd_per_session`, at which such a session is charged"
)
_ONE_CENT = MICROUSD_PER_USD // 100
_LARGEST_USD = 1e12
_NO_SHARD = 0


class Allowance(NamedTuple):
    """What one run may spend."""

    session_cap: int | None
    reserved: int | None

    def next_session_cap(self, sessions_so_far: Sequence[Session]) -> int | None:
        """Return the most that the next session may cost: None for no limit, 0 for nothing."""
        if self.session_cap or self.reserved is None:
            return self.session_cap
        left = self.reserved
        for session in sessions_so_far:
            cost = _reported_cost(session)
            if cost is None:
                return 0
            left -= cost
        return max(left, 0)


class Budget:
    """The money that is left for this recording. Only the thread that starts runs may use it."""

    def __init__(
        self, suite: LiveSuite, records: Sequence[LiveRecord], pairs: Sequence[Pair], shard: Shard
    ) -> None:
        self.session_cap = _to_microusd(suite.max_budget_usd_per_session)
        self.left: int | None = None
        """None where the suite declares no `max_budget_usd`."""
        self.has_unknown_cost = False
        self._costliest_session = 0
        if limit := _to_microusd(suite.max_budget_usd):
            spent = self._spent_by_shard(records, pairs, shard.total)
            self.left = _left_for_shard(limit, spent, shard)

    def reserve(self, sessions: int, pairs_starting: int) -> Allowance | None:
        """Reserve enough to finish a pair, or return None where there is not that much."""
        if self.left is None:
            return Allowance(self.session_cap, reserved=None)
        if self.session_cap:
            amount = sessions * self.session_cap
        else:
            # A run that the last cents cut short would be recorded as the agent's failure.
            likely_cost = sessions * self._costliest_session
            amount = max(self.left // pairs_starting, likely_cost)
        if self.has_unknown_cost or not 0 < amount <= self.left:
            return None
        self.left -= amount
        return Allowance(self.session_cap, reserved=amount)

    def settle(self, allowance: Allowance, sessions: Sequence[Session]) -> None:
        """Give back what a finished run reserved, and charge what its sessions cost."""
        if self.left is not None:
            self.left += allowance.reserved or 0
            self.left -= self._charge(sessions)

    def _charge(self, sessions: Sequence[Session]) -> int:
        """Return what sessions cost. One that reported no cost is charged at the session cap."""
        total = 0
        for session in sessions:
            cost = _reported_cost(session)
            if cost is None:
                cost = self.session_cap
            if cost is None:
                self.has_unknown_cost = True
                continue
            self._costliest_session = max(self._costliest_session, cost)
            total += cost
        return total

    def _spent_by_shard(
        self, records: Iterable[LiveRecord], pairs: Iterable[Pair], shards: int
    ) -> Counter[int]:
        """Add up every attempt by shard number. A pair that is no longer declared has no shard."""
        shard_of = {(pair.task.id, pair.repetition): pair.shard_number(shards) for pair in pairs}
        spent: Counter[int] = Counter()
        for record in records:
            number = shard_of.get((record.task, record.repetition), _NO_SHARD)
            spent[number] += self._charge(record.sessions)
        return spent


def refuse_unenforceable_budget(suite: LiveSuite) -> None:
    if harness_of(suite).accepts_cost_cap:
        return
    for key in ("max_budget_usd", "max_budget_usd_per_session"):
        if getattr(suite, key):
            raise UsageError(
                f"`{key}` cannot be enforced: {suite.harness} reports no cost and takes no budget; "
                "remove it, and limit spending with `timeout_s` and at the provider"
            )


def format_dollars(microusd: int) -> str:
    """Spell an amount for people: `$1.50`, or `$0.0012` for less than a cent."""
    usd = microusd / MICROUSD_PER_USD
    if 0 < microusd < _ONE_CENT:
        return f"${usd:.4f}"
    return f"${usd:.2f}"


def _to_microusd(usd: float | None) -> int | None:
    if not usd:
        return None
    microusd = round(min(usd, _LARGEST_USD) * MICROUSD_PER_USD)
    return max(microusd, 1)


def _reported_cost(session: Session) -> int | None:
    if session.usage is None:
        return None
    return session.usage.cost_microusd


def _left_for_shard(limit: int, spent: Counter[int], shard: Shard) -> int:
    """Give each shard an equal part of the limit, less what it has spent.

    Where one shard has overspent, the others give up the difference, in proportion.
    """
    part = limit // shard.total
    unspent = {number: max(part - spent[number], 0) for number in range(1, shard.total + 1)}
    ours = unspent[shard.number]
    if ours == 0:
        return 0
    left_in_all = max(limit - spent.total(), 0)
    return min(ours, ours * left_in_all // sum(unspent.values()))
