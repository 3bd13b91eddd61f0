"""Starts runs in threads while there is a free job and money, and stops the suite when it must."""

from collections import Counter, deque
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from enum import StrEnum

from holdwater.calculator.live.usage import usage_of
from holdwater.model.errors import HoldwaterError, RecordingFailed
from holdwater.model.printable import counted
from holdwater.model.records import LiveRecord
from holdwater.recording.live.budget import UNKNOWN_COST_MESSAGE, Allowance, Budget, format_dollars
from holdwater.recording.live.runner import Runner
from holdwater.recording.live.schedule import PendingPair, count_sessions
from holdwater.recording.progress import say

_MOST_FAULTS_IN_A_ROW = 3
# Only the main thread handles signals, and one that another thread received does not wake it.
_WAKE_S = 0.5


class _Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    FAULTED = "faulted"


class Dispatcher:
    """Runs the pending pairs. Only the thread that calls `run` uses it, so it needs no lock."""

    def __init__(
        self, runner: Runner, pairs: Sequence[PendingPair], budget: Budget, jobs: int
    ) -> None:
        self._runner = runner
        self._budget = budget
        self._jobs = jobs
        self._waiting = deque(pairs)
        self._running: dict[Future[LiveRecord], tuple[PendingPair, Allowance]] = {}
        self._planned_runs = sum(len(pair) for pair in pairs)
        self._outcomes: Counter[_Outcome] = Counter()
        self._faults_in_a_row = 0
        self._first_error: HoldwaterError | OSError | None = None

    def run(self) -> None:
        """Run all that can run. Raises RecordingFailed if any is left for the next `record`."""
        try:
            with ThreadPoolExecutor(self._jobs) as pool:
                self._start_runs(pool)
                while self._running:
                    for future in wait(self._running, _WAKE_S, FIRST_COMPLETED).done:
                        self._finish_run(future)
                    self._start_runs(pool)
        except KeyboardInterrupt:
            say("finished runs are kept; the same command resumes")
            raise
        self._say_totals()
        self._raise_if_incomplete()

    def _start_runs(self, pool: ThreadPoolExecutor) -> None:
        while self._waiting and self._first_error is None:
            free_jobs = self._jobs - len(self._running)
            if free_jobs == 0:
                return
            pairs_starting = min(free_jobs, len(self._waiting))
            allowance = self._budget.reserve(count_sessions(self._waiting[0]), pairs_starting)
            if allowance is None:
                return
            pair = self._waiting.popleft()
            say(f"{pair[0].id}: started")
            future = pool.submit(self._runner.record, pair[0], allowance)
            self._running[future] = (pair, allowance)

    def _finish_run(self, future: Future[LiveRecord]) -> None:
        pair, allowance = self._running.pop(future)
        try:
            record = future.result()
        except (HoldwaterError, OSError) as error:
            self._stop(error)
            return
        self._budget.settle(allowance, record.sessions)
        # The pair's other arm goes next, so that the two run close together.
        if len(pair) > 1:
            self._waiting.appendleft(pair[1:])
        self._outcomes[_outcome_of(record)] += 1
        say(f"[{self._outcomes.total()}/{self._planned_runs}] {record.id}: {_describe(record)}")
        self._count_faults(record)

    def _count_faults(self, record: LiveRecord) -> None:
        if not record.faulted:
            self._faults_in_a_row = 0
            return
        self._faults_in_a_row += 1
        if self._faults_in_a_row == _MOST_FAULTS_IN_A_ROW:
            message = (
                "stopped after three faults in a row; see that the agent starts, is logged in and "
                "reaches its provider, then record again"
            )
            self._stop(RecordingFailed(message))

    def _stop(self, error: HoldwaterError | OSError) -> None:
        """Start no more runs. Those that are running may finish."""
        if self._first_error is None:
            self._first_error = error

    def _say_totals(self) -> None:
        if recorded := self._outcomes.total():
            totals = ", ".join(f"{number} {outcome}" for outcome, number in self._outcomes.items())
            say(f"wrote {counted(recorded, 'run')} to {self._runner.store.folder}: {totals}")

    def _raise_if_incomplete(self) -> None:
        if self._first_error:
            raise self._first_error
        if self._waiting:
            raise RecordingFailed(self._out_of_money_message())
        if faults := self._outcomes[_Outcome.FAULTED]:
            problem = f"{counted(faults, 'run')} ended in a fault of the harness or provider"
            raise RecordingFailed(f"{problem}; record again for another attempt")

    def _out_of_money_message(self) -> str:
        runs_left = sum(len(pair) for pair in self._waiting)
        stopped = f"stopped with {counted(runs_left, 'run')} to go"
        if self._budget.has_unknown_cost:
            return f"{stopped}: {UNKNOWN_COST_MESSAGE}"
        left = format_dollars(max(self._budget.left or 0, 0))
        return (
            f"{stopped}: the {left} left of the budget may not finish the next pair; "
            "raise `max_budget_usd`, which keeps the evidence, and record again"
        )


def _outcome_of(record: LiveRecord) -> _Outcome:
    if record.faulted:
        return _Outcome.FAULTED
    if record.completed:
        return _Outcome.PASSED
    return _Outcome.FAILED


def _describe(record: LiveRecord) -> str:
    """Sum a run up for the terminal, as in `passed, 1,540 tokens, $0.02`."""
    failed_gates = [gate for gate in record.gates if not gate.passed]
    verdict = "passed"
    if failed_gates:
        verdict = f"failed {failed_gates[0].id} ({failed_gates[0].detail})"

    usage = usage_of(record.sessions)
    if usage is None:
        return f"{verdict}, usage unknown"
    if usage.cost_microusd is None:
        return f"{verdict}, {usage.total:,} tokens"
    return f"{verdict}, {usage.total:,} tokens, {format_dollars(usage.cost_microusd)}"
