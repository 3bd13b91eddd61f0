"""Shows that a task's gates can be both failed and passed, before anything is spent on it."""

from collections.abc import Callable

from holdwater.calculator.wording import counted, listed
from holdwater.model.declarations import LiveSuite, Task
from holdwater.model.errors import RecordingFailed, Unreadable
from holdwater.recording.live.gates import acceptance_tests, judge, workspace_for
from holdwater.recording.live.materials import Materials, materials_of
from holdwater.recording.live.workspace import last_words
from holdwater.recording.progress import say
from holdwater.recording.workdir import Site

# Ignoring space lets a patch apply where the checkout has other line ends than it.
_APPLY = "git apply --ignore-whitespace --whitespace=nowarn"


def prove(site: Site, suite: LiveSuite, tell: Callable[[str], None]) -> None:
    """Tell how each task fares, and raise RecordingFailed if any is not proved."""
    unproved = []
    for task in site.inputs.tasks:
        if flaw := _flaw(site, suite, task):
            unproved.append(task.id)
        tell(f"{task.id}: not proved: {flaw}" if flaw else f"{task.id}: proved")
    if unproved:
        raise RecordingFailed(
            f"{counted(len(unproved), 'task')} not proved: {listed(unproved)}; "
            f"no agent runs until `holdwater prove {suite.id}` passes"
        )


def _flaw(site: Site, suite: LiveSuite, task: Task) -> str | None:
    try:
        materials = materials_of(site, task)
    except (RecordingFailed, Unreadable) as error:
        return str(error)
    if not materials.under(task.tests):
        say(
            f"{task.id}: warning: the fixture has no file under `{task.tests}`, so `tests_kept` "
            "guards nothing; name the folder of its tests as `tests` in task.yaml"
        )
    return _at_the_start(site, suite, task, materials) or _solved(site, suite, task, materials)


def _at_the_start(site: Site, suite: LiveSuite, task: Task, materials: Materials) -> str | None:
    with workspace_for(site, suite, task, materials) as workspace:
        if not acceptance_tests(workspace, task, materials).gate.passed:
            return None
    return (
        "its hidden tests pass at the start, so doing nothing would succeed; "
        f"check that `verify` runs the files of {task.acceptance}, and that they test the change"
    )


def _solved(site: Site, suite: LiveSuite, task: Task, materials: Materials) -> str | None:
    with workspace_for(site, suite, task, materials) as workspace:
        if (applied := workspace.git(_APPLY, materials.reference)).failure:
            remedy = "make it with `git diff --relative` in the fixture"
            return f"the reference {task.reference} does not apply; {remedy}{last_words(applied)}"
        failures = [
            f"with the reference, {gate.id} fails: {gate.detail}{printed}"
            for gate, printed in judge(workspace, task, materials)
            if not gate.passed
        ]
    return "\n  ".join(failures) or None
