"""Proves a task before money is spent on it: it must fail at the start, and pass once solved."""

from collections.abc import Callable

from holdwater.model.declarations import LiveSuite, Task
from holdwater.model.errors import RecordingFailed, Unreadable
from holdwater.model.printable import counted, listed
from holdwater.recording.live.gates import check_acceptance_tests, check_workspace
from holdwater.recording.live.task_files import TaskFiles, read_task_files
from holdwater.recording.live.workspace import Workspace, fresh_workspace, output_tail
from holdwater.recording.progress import warn
from holdwater.recording.workdir import Workdir

# Ignoring whitespace lets a patch apply where the checkout has other line ends than the patch.
_APPLY_PATCH = "git apply --ignore-whitespace --whitespace=nowarn"


def prove_tasks(workdir: Workdir, suite: LiveSuite, report: Callable[[str], None]) -> None:
    """Pass a line on each task to `report`, and raise RecordingFailed if any is not proved."""
    unproved = []
    for task in workdir.inputs.tasks:
        problem = _problem_with(workdir, suite, task)
        if problem:
            unproved.append(task.id)
            report(f"{task.id}: not proved: {problem}")
        else:
            report(f"{task.id}: proved")
    if unproved:
        raise RecordingFailed(
            f"{counted(len(unproved), 'task')} not proved: {listed(unproved)}; "
            f"no agent runs until `holdwater prove {suite.id}` passes"
        )


def _problem_with(workdir: Workdir, suite: LiveSuite, task: Task) -> str | None:
    try:
        files = read_task_files(workdir, task)
    except (RecordingFailed, Unreadable) as error:
        return str(error)
    if not files.fixture_under(task.tests):
        warn(
            task.id,
            f"the fixture has no file under `{task.tests}`, so `tests_kept` "
            "guards nothing; name the folder of its tests as `tests` in task.yaml",
        )

    with fresh_workspace(workdir, suite, task, files.fixture) as workspace:
        passes_unsolved = check_acceptance_tests(workspace, task, files).gate.passed
    if passes_unsolved:
        return (
            "its hidden tests pass at the start, so doing nothing would succeed; check that "
            f"`verify` runs the files of {task.acceptance}, and that they test the change"
        )
    with fresh_workspace(workdir, suite, task, files.fixture) as workspace:
        return _problem_with_reference(workspace, task, files)


def _problem_with_reference(workspace: Workspace, task: Task, files: TaskFiles) -> str | None:
    applied = workspace.run_git(_APPLY_PATCH, stdin=files.reference)
    if applied.failure:
        remedy = "make it with `git diff --relative` in the fixture"
        return f"the reference {task.reference} does not apply; {remedy}{output_tail(applied)}"
    failures = []
    for gate, output in check_workspace(workspace, task, files):
        if not gate.passed:
            failures.append(f"with the reference, {gate.id} fails: {gate.detail}{output}")
    return "\n  ".join(failures) or None
