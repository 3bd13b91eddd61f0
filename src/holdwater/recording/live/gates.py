"""The four gates. A detail is made of our own words and the fixture's paths, never of output."""

import errno
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from holdwater.calculator.wording import counted, listed
from holdwater.model.declarations import LiveSuite, Task
from holdwater.model.records import Gate, Session
from holdwater.recording.live.materials import Materials
from holdwater.recording.live.workspace import Workspace, fresh_workspace, last_words
from holdwater.recording.workdir import Site

DEFAULT_TIMEOUT_S = 3600

_ENDINGS = {
    "failed": "failed",
    "timeout": "timed out",
    "budget": "was stopped by its budget",
    "fault": "ended in a fault of the harness or provider",
}


class Judged(NamedTuple):
    gate: Gate
    printed: str = ""
    """The end of the output of `verify`, for the terminal."""


def workspace_for(
    site: Site, suite: LiveSuite, task: Task, materials: Materials
) -> AbstractContextManager[Workspace]:
    """Its environment does not name the arm, so `verify` judges both alike."""
    env = {"HOLDWATER_ROOT": str(site.root), "HOLDWATER_TASK": task.id}
    timeout = suite.timeout_s or DEFAULT_TIMEOUT_S
    return fresh_workspace(materials.fixture, site.project.root, env, timeout)


def sessions_completed(sessions: Sequence[Session], planned: int) -> Gate:
    done = sum(session.ending == "completed" for session in sessions)
    if done == planned:
        detail = f"{done} of {counted(planned, 'session')} completed"
    else:
        how = _ENDINGS[sessions[done].ending] if sessions[done:] else "had no budget left to start"
        detail = f"session {done + 1} of {planned} {how}"
    return Gate(id="sessions_completed", passed=done == planned, detail=detail)


def judge(workspace: Workspace, task: Task, materials: Materials) -> list[Judged]:
    """Judge the work that was left. From here on the workspace holds the hidden tests."""
    # First, since `verify` may write files and the hidden tests may restore some.
    kept = Judged(_tests_kept(workspace, task, materials))
    visible = _verified("visible_tests", workspace, task)
    return [visible, acceptance_tests(workspace, task, materials), kept]


def acceptance_tests(workspace: Workspace, task: Task, materials: Materials) -> Judged:
    try:
        workspace.lay(materials.acceptance)
    except OSError as error:
        # That is no failure of the agent's, and a failed run would stand for ever.
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        detail = f"the hidden tests could not be laid over the workspace: {error.strerror}"
        return Judged(Gate(id="acceptance_tests", passed=False, detail=detail))
    return _verified("acceptance_tests", workspace, task)


def _verified(gate: str, workspace: Workspace, task: Task) -> Judged:
    finished = workspace.run(task.verify)
    detail = f"verify {finished.failure or 'passed'}"
    return Judged(Gate(id=gate, passed=not finished.failure, detail=detail), last_words(finished))


def _tests_kept(workspace: Workspace, task: Task, materials: Materials) -> Gate:
    tests = materials.under(task.tests)
    lost = [name for name, file in tests.items() if not workspace.still_has(name, file)]
    kept = f"{counted(len(tests), 'file')} under {task.tests} kept"
    detail = f"deleted or emptied: {listed(lost)}" if lost else kept
    return Gate(id="tests_kept", passed=not lost, detail=detail)
