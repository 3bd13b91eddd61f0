"""The four gates that a run must pass to count.

A gate's `detail` is stored, so it holds our own words and the fixture's paths, and never output.
"""

import errno
from collections.abc import Sequence
from typing import NamedTuple

from holdwater.model.declarations import Task
from holdwater.model.printable import counted, listed
from holdwater.model.records import Gate, Session
from holdwater.recording.live.task_files import TaskFiles
from holdwater.recording.live.workspace import Workspace, output_tail

_ENDING_IN_WORDS = {
    "failed": "failed",
    "timeout": "timed out",
    "budget": "was stopped by its budget",
    "fault": "ended in a fault of the harness or provider",
}


class GateResult(NamedTuple):
    gate: Gate
    output: str = ""
    """The end of what `verify` printed, for the terminal."""


def check_sessions_completed(sessions: Sequence[Session], planned: int) -> Gate:
    completed = len([session for session in sessions if session.ending == "completed"])
    if completed == planned:
        detail = f"{completed} of {counted(planned, 'session')} completed"
    elif completed == len(sessions):
        detail = f"session {completed + 1} of {planned} had no budget left to start"
    else:
        ending = _ENDING_IN_WORDS[sessions[completed].ending]
        detail = f"session {completed + 1} of {planned} {ending}"
    return Gate(id="sessions_completed", passed=completed == planned, detail=detail)


def check_workspace(workspace: Workspace, task: Task, files: TaskFiles) -> list[GateResult]:
    """Check the three gates on the work itself. This leaves the hidden tests in the workspace."""
    # This one goes first, since `verify` may write files and the hidden tests may restore some.
    tests_kept = GateResult(_check_tests_kept(workspace, task, files))
    visible_tests = _run_verify("visible_tests", workspace, task)
    acceptance_tests = check_acceptance_tests(workspace, task, files)
    return [visible_tests, acceptance_tests, tests_kept]


def check_acceptance_tests(workspace: Workspace, task: Task, files: TaskFiles) -> GateResult:
    """Copy the hidden tests into the workspace, and run `verify`."""
    try:
        workspace.write_files(files.acceptance)
    except OSError as error:
        # A full disk is no failure of the agent's, and a failed run is never repeated.
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        detail = f"the hidden tests could not be laid over the workspace: {error.strerror}"
        return GateResult(Gate(id="acceptance_tests", passed=False, detail=detail))
    return _run_verify("acceptance_tests", workspace, task)


def _run_verify(gate_id: str, workspace: Workspace, task: Task) -> GateResult:
    finished = workspace.run(task.verify)
    detail = f"verify {finished.failure or 'passed'}"
    gate = Gate(id=gate_id, passed=finished.failure is None, detail=detail)
    return GateResult(gate, output_tail(finished))


def _check_tests_kept(workspace: Workspace, task: Task, files: TaskFiles) -> Gate:
    tests = files.fixture_under(task.tests)
    lost = [name for name, file in tests.items() if not workspace.still_has(name, file)]
    if lost:
        return Gate(id="tests_kept", passed=False, detail=f"deleted or emptied: {listed(lost)}")
    detail = f"{counted(len(tests), 'file')} under {task.tests} kept"
    return Gate(id="tests_kept", passed=True, detail=detail)
