"""Describes what a live recording is about to run and spend, and asks the user to confirm it."""

import sys
from collections.abc import Iterator, Sequence

from holdwater.calculator.live.feasibility import unreachable
from holdwater.model.declarations import LiveSuite
from holdwater.model.errors import RecordingFailed, UsageError
from holdwater.model.printable import counted
from holdwater.recording.live.budget import Budget, format_dollars
from holdwater.recording.live.harnesses.launch import command_line
from holdwater.recording.live.schedule import PendingPair, Run, Shard, count_sessions
from holdwater.recording.workdir import Workdir


def plan_lines(
    workdir: Workdir, suite: LiveSuite, pairs: Sequence[PendingPair], budget: Budget, shard: Shard
) -> Iterator[str]:
    tasks = workdir.inputs.tasks
    runs = [run for pair in pairs for run in pair]
    size = f"{counted(len(tasks), 'task')}, {counted(suite.repetitions, 'repetition')}"
    yield f"Plan for {suite.id}: {size}, {suite.control} against {suite.treatment}"
    yield f"  to run: {_describe_work(len(pairs), runs, shard)}"
    yield f"  agent: {command_line(suite, workdir.root, budget.session_cap)}"
    yield from _cost_lines(suite, count_sessions(runs), budget)
    for requirement in unreachable(workdir.methodology, suite, tasks):
        yield f"  cannot meet the rule: {requirement}"


def ask_for_confirmation() -> None:
    """Return only if the user answers yes on a terminal."""
    if sys.stdin is None or not sys.stdin.isatty():
        raise UsageError("there is no terminal to ask on, so nothing was run; --yes runs the plan")
    print("Run this plan? [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline().strip().lower()
    if answer not in ("y", "yes"):
        raise RecordingFailed("declined, so nothing was run")


def _describe_work(pairs: int, runs: Sequence[Run], shard: Shard) -> str:
    """Return a line such as `4 runs of 2 pairs, 4 sessions (shard 1/3)`."""
    text = f"{counted(len(runs), 'run')} of {counted(pairs, 'pair')}"
    text += f", {counted(count_sessions(runs), 'session')}"
    retries = [run for run in runs if run.attempt > 1]
    if retries:
        text += f", {counted(len(retries), 'new attempt')} after a fault"
    if shard.total > 1:
        text += f" (shard {shard.number}/{shard.total})"
    return text


def _cost_lines(suite: LiveSuite, sessions: int, budget: Budget) -> Iterator[str]:
    reason_by_limit = {}
    if budget.left is not None:
        reason_by_limit[budget.left] = "what is left of the budget"
    if cap := budget.session_cap:
        reason_by_limit[sessions * cap] = f"{counted(sessions, 'session')} at {format_dollars(cap)}"
    if not reason_by_limit:
        yield "  cost: no limit, since no budget is declared"
        return

    limit = min(reason_by_limit)
    yield f"  cost: at most {format_dollars(limit)} ({reason_by_limit[limit]})"
    if suite.harness == "command":
        yield "    if the agent keeps to HOLDWATER_MAX_COST_USD: only it can end a session in time"
    else:
        yield "    plus each session's last response, since the agent checks its cap after one"
