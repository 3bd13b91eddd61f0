"""What a recording is about to do and spend, and the user's leave for it."""

import sys
from collections.abc import Iterator, Sequence

from holdwater.calculator.plan import unreachable
from holdwater.calculator.wording import counted
from holdwater.model.declarations import LiveSuite
from holdwater.model.errors import RecordingFailed, UsageError
from holdwater.recording.harnesses.choice import command_line
from holdwater.recording.live.budget import Budget, dollars
from holdwater.recording.live.schedule import Pending, Run, Shard, sessions_in
from holdwater.recording.workdir import Site


def plan_lines(
    site: Site, suite: LiveSuite, pairs: Sequence[Pending], budget: Budget, shard: Shard
) -> Iterator[str]:
    runs = [run for pair in pairs for run in pair]
    size = f"{counted(len(site.inputs.tasks), 'task')}, {counted(suite.repetitions, 'repetition')}"
    yield f"Plan for {suite.id}: {size}, {suite.control} against {suite.treatment}"
    share = f" (shard {shard.number}/{shard.of})" if shard.of > 1 else ""
    yield f"  to run: {_amount(len(pairs), runs)}{share}"
    yield f"  agent: {command_line(suite, site.root, budget.session_cap)}"
    yield from _cost(suite, sessions_in(runs), budget)
    for miss in unreachable(site.methodology, suite, site.inputs.tasks):
        yield f"  cannot meet the rule: {miss}"


def ask_leave() -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise UsageError("there is no terminal to ask on, so nothing was run; --yes runs the plan")
    print("Run this plan? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise RecordingFailed("declined, so nothing was run")


def _amount(pairs: int, runs: Sequence[Run]) -> str:
    amount = f"{counted(len(runs), 'run')} of {counted(pairs, 'pair')}"
    again = sum(run.attempt > 1 for run in runs)
    attempts = f", {counted(again, 'new attempt')} after a fault" if again else ""
    return f"{amount}, {counted(sessions_in(runs), 'session')}{attempts}"


def _cost(suite: LiveSuite, sessions: int, budget: Budget) -> Iterator[str]:
    limits = {}
    if budget.left is not None:
        limits[budget.left] = "what is left of the budget"
    if cap := budget.session_cap:
        limits[sessions * cap] = f"{counted(sessions, 'session')} at {dollars(cap)}"
    if not limits:
        yield "  cost: no limit, since no budget is declared"
        return
    yield f"  cost: at most {dollars(min(limits))} ({limits[min(limits)]})"
    if suite.harness == "command":
        yield "    if the agent keeps to HOLDWATER_MAX_COST_USD: only it can end a session in time"
    else:
        yield "    plus each session's last response, since the agent checks its cap after one"
