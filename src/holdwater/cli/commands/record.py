"""`holdwater record`: measure suites, and say what the evidence now allows."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from holdwater.calculator.wording import listed
from holdwater.evidence.inputs import take_inputs
from holdwater.evidence.records import load_evidence
from holdwater.model.declarations import LiveSuite, Methodology, Suite
from holdwater.model.errors import HoldwaterError, RecordingFailed, Unreadable, UsageError
from holdwater.recording.interruption import interruptible
from holdwater.recording.live.record import record_live
from holdwater.recording.outcome import Recorded, outcome
from holdwater.recording.progress import say, show
from holdwater.recording.suites import plan_of, record_suite
from holdwater.recording.workdir import required_methodology
from holdwater.repo.project import Project, open_project
from holdwater.repo.validation import did_you_mean


def run(args: Namespace) -> int:
    with open_project() as project:
        methodology = required_methodology(project)
        suites = _named(methodology, args.suites) or _not_current(project, methodology)
    if (args.shard or args.jobs != 1) and not any(isinstance(s, LiveSuite) for s in suites):
        raise UsageError("--jobs and --shard deal out the pairs of a live suite; name one")
    if not args.suites:
        for line in _left_alone(project, methodology, suites):
            show(line)
    names = [suite.id for suite in suites]
    with interruptible():
        recorded, code = _record_each(project.root, names, args)
    if recorded and not args.dry_run:
        _conclude(project.root, names, recorded)
    return code


def _named(methodology: Methodology, names: Sequence[str]) -> list[Suite]:
    suites = {suite.id: suite for suite in methodology.suites}
    for name in names:
        if name not in suites:
            raise UsageError(f"unknown suite `{name}`; {did_you_mean(name, suites)}")
    return [suites[name] for name in dict.fromkeys(names)]


def _not_current(project: Project, methodology: Methodology) -> list[Suite]:
    suites = [suite for suite in methodology.suites if not isinstance(suite, LiveSuite)]
    return [suite for suite in suites if not _is_current(project, methodology, suite)]


def _is_current(project: Project, methodology: Methodology, suite: Suite) -> bool:
    try:
        evidence = load_evidence(project, suite, take_inputs(project, methodology, suite))
    except Unreadable:
        # It is reported when this suite's turn comes, and stops no other.
        return False
    return any(found.id == evidence.today.set_id for found in evidence.sets)


def _left_alone(project: Project, methodology: Methodology, due: Sequence[Suite]) -> Iterable[str]:
    for suite in methodology.suites:
        command = f"`holdwater record {suite.id}`"
        if isinstance(suite, LiveSuite):
            yield f"{suite.id}: a live suite can cost money, so it runs only by name: {command}"
        elif suite not in due:
            yield f"{suite.id}: its evidence is current; {command} measures it again"
    if not methodology.suites:
        yield f"nothing to record: declare a suite in {project.settings.methodology}"
    elif not due:
        yield "nothing to record"


def _record_each(root: Path, names: Sequence[str], args: Namespace) -> tuple[list[Recorded], int]:
    """Return what was recorded, and the exit code. A suite that fails stops no other."""
    recorded, code = [], 0
    for name in names:
        try:
            recorded.append(_record(root, name, args))
        except HoldwaterError as error:
            say(f"holdwater: {name}: {error}")
            code = max(code, error.exit_code)
        except BrokenPipeError:
            raise
        except OSError as error:
            say(f"holdwater: {name}: {error}; mend that, and record again")
            code = max(code, RecordingFailed.exit_code)
    return recorded, code


def _record(root: Path, name: str, args: Namespace) -> Recorded:
    """Record one suite from a snapshot of its own: an earlier suite may have changed files."""
    with open_project(root) as project:
        methodology = required_methodology(project)
        (suite,) = _named(methodology, [name])
        if isinstance(suite, LiveSuite):
            flags = {flag: getattr(args, flag) for flag in ("yes", "dry_run", "jobs", "shard")}
            record_live(project, methodology, suite, **flags)
        elif args.dry_run:
            for step in plan_of(suite, take_inputs(project, methodology, suite)):
                show(f"{name}: would {step}")
        else:
            return Recorded(suite, record_suite(project, methodology, suite))
    return Recorded(suite)


def _conclude(root: Path, names: Sequence[str], recorded: Sequence[Recorded]) -> None:
    with open_project(root) as after:
        show("\n".join(outcome(after, recorded)))
    # Said again, since the failure itself may have scrolled away.
    if failed := [name for name in names if all(name != done.suite.id for done in recorded)]:
        say(f"holdwater: not recorded: {listed(failed)}; the cause stands above")
