"""The entry points of `record` and `prove`: chooses the suites, and takes them one at a time."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from holdwater.evidence.inputs import take_inputs
from holdwater.evidence.methodology import load_methodology
from holdwater.evidence.named_suites import suites_named
from holdwater.model.declarations import (
    MOST_DECLARED_REPETITIONS,
    BenchmarkSuite,
    LiveSuite,
    Methodology,
    Suite,
)
from holdwater.model.errors import HoldwaterError, RecordingFailed, UsageError
from holdwater.model.printable import listed
from holdwater.recording.due import why_not_due
from holdwater.recording.live.live_suite import record_live_suite
from holdwater.recording.live.proof import prove_tasks
from holdwater.recording.local.local_suite import planned_steps, record_local_suite
from holdwater.recording.machine import belongs_elsewhere
from holdwater.recording.outcome import Recorded, outcome_lines
from holdwater.recording.processes.interruption import interruptible
from holdwater.recording.progress import say, show
from holdwater.recording.workdir import open_for_recording, open_workdir
from holdwater.repo.project import Project
from holdwater.repo.validation import did_you_mean


class RecordOptions(NamedTuple):
    """The flags of `holdwater record`."""

    yes: bool = False
    dry_run: bool = False
    jobs: int = 1
    shard: str | None = None
    repetitions: int | None = None
    only_if_new: bool = False
    """No flag: it is set where no suite is named, so that a replay adds no file."""


def record_suites(names: Sequence[str], options: RecordOptions) -> int:
    """Record the named suites or, with no name, those that are due. Return the exit code."""
    with open_for_recording() as project:
        methodology = _require_methodology(project)
        named = suites_named(methodology, names)
        _refuse_misplaced_flags(named, options)
        suites = named or _suites_due(project, methodology)

    options = options._replace(only_if_new=not names)
    chosen = [suite.id for suite in suites]
    with interruptible():
        recorded, exit_code = _record_each(project.root, chosen, options)
    if recorded and not options.dry_run:
        _show_outcome(project.root, chosen, recorded)
    return exit_code


def prove_suite(name: str) -> None:
    """Prove each task of a live suite. Raises RecordingFailed if one is not proved."""
    with open_for_recording() as project, interruptible():
        methodology = _require_methodology(project)
        live = {suite.id: suite for suite in methodology.suites if isinstance(suite, LiveSuite)}
        if name not in live:
            raise UsageError(f"`{name}` is no live suite; {did_you_mean(name, live)}")
        with open_workdir(project, methodology, live[name]) as workdir:
            prove_tasks(workdir, live[name], show)


def _require_methodology(project: Project) -> Methodology:
    methodology = load_methodology(project)
    if methodology is None:
        path = project.settings.methodology
        raise UsageError(f"there is no {path}, so no suite to run; `holdwater init` writes one")
    return methodology


def _suites_due(project: Project, methodology: Methodology) -> list[Suite]:
    """Return the suites that a bare `record` takes, and say why it leaves each of the others."""
    due = []
    for suite in methodology.suites:
        if reason := why_not_due(project, methodology, suite):
            show(f"{suite.id}: {reason}")
        else:
            due.append(suite)
    if not methodology.suites:
        show(f"nothing to record: declare a suite in {project.settings.methodology}")
    elif not due:
        show("nothing to record")
    return due


def _refuse_misplaced_flags(suites: Sequence[Suite], options: RecordOptions) -> None:
    """Raise UsageError for a flag that is out of range, or that no named suite can use."""
    has_live_suite = any(isinstance(suite, LiveSuite) for suite in suites)
    if (options.shard or options.jobs != 1) and not has_live_suite:
        raise UsageError("--jobs and --shard deal out the pairs of a live suite; name one")
    if options.repetitions is None:
        return
    if not 1 <= options.repetitions <= MOST_DECLARED_REPETITIONS:
        raise UsageError(f"--repetitions takes a number from 1 to {MOST_DECLARED_REPETITIONS}")
    if suites and not any(isinstance(suite, BenchmarkSuite) for suite in suites):
        raise UsageError("--repetitions is for benchmark suites; name one")


def _record_each(
    root: Path, names: Sequence[str], options: RecordOptions
) -> tuple[list[Recorded], int]:
    """Return what was recorded, and the exit code. A suite that fails stops no other."""
    recorded = []
    exit_code = 0
    for name in names:
        try:
            recorded.append(_record_one(root, name, options))
        except HoldwaterError as error:
            say(f"holdwater: {name}: {error}")
            exit_code = max(exit_code, error.exit_code)
        except BrokenPipeError:
            raise
        except OSError as error:
            say(f"holdwater: {name}: {error}; mend that, and record again")
            exit_code = max(exit_code, RecordingFailed.exit_code)
    return recorded, exit_code


def _record_one(root: Path, name: str, options: RecordOptions) -> Recorded:
    """Record one suite from a snapshot of its own: an earlier suite may have changed files."""
    with open_for_recording(root) as project:
        methodology = _require_methodology(project)
        (suite,) = suites_named(methodology, [name])
        if reason := belongs_elsewhere(suite):
            raise RecordingFailed(
                f"{reason}; record it there, or try it here: holdwater verify {name}"
            )
        if isinstance(suite, LiveSuite):
            record_live_suite(
                project,
                methodology,
                suite,
                yes=options.yes,
                dry_run=options.dry_run,
                jobs=options.jobs,
                shard_flag=options.shard,
            )
            return Recorded(suite)
        if options.dry_run:
            inputs = take_inputs(project, methodology, suite)
            for step in planned_steps(suite, inputs, options.repetitions):
                show(f"{name}: would {step}")
            return Recorded(suite)
        records = record_local_suite(
            project, methodology, suite, options.repetitions, only_if_new=options.only_if_new
        )
        return Recorded(suite, records)


def _show_outcome(root: Path, chosen: Sequence[str], recorded: Sequence[Recorded]) -> None:
    with open_for_recording(root) as project:
        show("\n".join(outcome_lines(project, recorded)))
    # Failures are named again at the end, since their messages may have scrolled away.
    succeeded = {entry.suite.id for entry in recorded}
    failed = [name for name in chosen if name not in succeeded]
    if failed:
        say(f"holdwater: not recorded: {listed(failed)}; the cause stands above")
