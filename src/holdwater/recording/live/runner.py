"""Does one run: makes a workspace, starts the agent's sessions, checks the gates, and records."""

from collections.abc import Iterable
from typing import NamedTuple

from holdwater.model.declarations import LiveSuite
from holdwater.model.errors import RecordingFailed
from holdwater.model.records import Gate, LiveRecord, Session
from holdwater.recording.live.budget import Allowance
from holdwater.recording.live.gates import check_sessions_completed, check_workspace
from holdwater.recording.live.harnesses.harness import (
    SessionReport,
    dollars_as_argument,
    join_names,
)
from holdwater.recording.live.harnesses.launch import command_line, harness_of
from holdwater.recording.live.schedule import Run
from holdwater.recording.live.task_files import read_task_files
from holdwater.recording.live.workspace import Workspace, fresh_workspace, output_tail
from holdwater.recording.privacy import Redactor
from holdwater.recording.processes.shell import Finished
from holdwater.recording.progress import say
from holdwater.recording.store import Store
from holdwater.recording.workdir import Workdir
from holdwater.repo.settings import within_repository

_COMMAND_NOT_FOUND = 127
_LONGEST_CAUSE = 300


class Runner(NamedTuple):
    """Does the runs of one live suite. Threads may share it."""

    workdir: Workdir
    suite: LiveSuite
    store: Store

    def record(self, run: Run, allowance: Allowance) -> LiveRecord:
        """Do a run, write its record, and return that."""
        files = read_task_files(self.workdir, run.task)
        with fresh_workspace(self.workdir, self.suite, run.task, files.fixture) as workspace:
            _run_setup(workspace, run)
            reports = self._run_sessions(workspace, run, files.prompts, allowance)
            gates = [result.gate for result in check_workspace(workspace, run.task, files)]
            self.workdir.confirm_unchanged()
            # Written before the clean-up, which may be slow: an interruption must not lose the run.
            record = self._make_record(run, reports, gates)
            self.store.write(record)
        return record

    def _run_sessions(
        self, workspace: Workspace, run: Run, prompts: list[bytes], allowance: Allowance
    ) -> list[SessionReport]:
        """Run one session for each prompt, until one does not complete or the money is spent."""
        reports: list[SessionReport] = []
        for number, prompt in enumerate(prompts, 1):
            cost_cap = allowance.next_session_cap(_as_sessions(reports))
            if cost_cap == 0:
                break
            command = command_line(self.suite, self.workdir.root, cost_cap)
            finished = workspace.run(command, _environment(run, number, cost_cap), stdin=prompt)
            report = self._read_report(finished)
            reports.append(report)
            if problem := self._problem_to_show(report, finished):
                say(f"{run.id}: session {number}: {problem}")
            if report.ending != "completed":
                break
        return reports

    def _read_report(self, finished: Finished) -> SessionReport:
        report = harness_of(self.suite).read(finished.stdout.splitlines(), finished.code)
        # A session that we ended may have used more than it had reported by then.
        if finished.timed_out:
            return report._replace(ending="timeout", usage=None)
        if finished.overflowed:
            return report._replace(ending="failed", usage=None)
        return report

    def _problem_to_show(self, report: SessionReport, finished: Finished) -> str | None:
        """Explain a fault or an unknown usage. Other endings are results, which a gate explains."""
        if report.ending == "fault":
            stderr_tail = output_tail(finished._replace(stdout=b""))
            return self._cause_of_fault(report, finished) + stderr_tail
        if report.ending == "completed" and report.usage is None:
            return f"its usage is unknown: {report.remark or 'it reported no tokens'}"
        return None

    def _cause_of_fault(self, report: SessionReport, finished: Finished) -> str:
        causes = []
        if finished.failure:
            causes.append(f"the agent {finished.failure}")
        if report.remark:
            causes.append(report.remark[:_LONGEST_CAUSE])
        path_is_suspect = finished.code != 0 and self._command_has_repository_path()
        if finished.code == _COMMAND_NOT_FOUND or path_is_suspect:
            causes.append("it starts in the workspace, so name your own file as $HOLDWATER_ROOT/…")
        return "; ".join(causes) or "the agent reported an error"

    def _command_has_repository_path(self) -> bool:
        """Spot a command such as `python src/agent.py`, which cannot work from the workspace."""
        if self.suite.harness != "command" or self.suite.command is None:
            return False
        words = self.suite.command.split()
        return any(within_repository(word) in self.workdir.inputs.files for word in words)

    def _make_record(self, run: Run, reports: list[SessionReport], gates: list[Gate]) -> LiveRecord:
        sessions = _as_sessions(reports)
        planned_sessions = len(run.task.prompts)
        reported_model = self._redact_and_join(report.model for report in reports)
        return LiveRecord(
            **self.store.common_fields(run.id),
            task=run.task.id,
            category=run.task.category,
            variant=run.variant.id,
            repetition=run.repetition,
            attempt=run.attempt,
            harness=self.suite.harness,
            harness_version=self._redact_and_join(report.version for report in reports),
            model=reported_model or self.suite.model,
            sessions=sessions,
            planned_sessions=planned_sessions,
            gates=(check_sessions_completed(sessions, planned_sessions), *gates),
        )

    def _redact_and_join(self, names: Iterable[str | None]) -> str | None:
        redactor = Redactor(self.workdir.root)
        # A local model is named by its path, whose last three parts tell it from another.
        return join_names(redactor.text(name, depth=3) for name in names if name)


def _run_setup(workspace: Workspace, run: Run) -> None:
    if run.variant.setup is None:
        return
    finished = workspace.run(run.variant.setup, _environment(run, session=1, cost_cap=None))
    if finished.failure:
        raise RecordingFailed(
            f"the `setup` of `{run.variant.id}` {finished.failure}, so {run.id} was not run; "
            f"mend it, and record again{output_tail(finished)}"
        )


def _environment(run: Run, session: int, cost_cap: int | None) -> dict[str, str]:
    """Return the variables that the agent and `setup` get, and `verify` does not."""
    env = {
        "HOLDWATER_VARIANT": run.variant.id,
        "HOLDWATER_REPETITION": str(run.repetition),
        "HOLDWATER_SESSION": str(session),
    }
    if cost_cap:
        env["HOLDWATER_MAX_COST_USD"] = dollars_as_argument(cost_cap)
    return env


def _as_sessions(reports: Iterable[SessionReport]) -> tuple[Session, ...]:
    return tuple(Session(ending=report.ending, usage=report.usage) for report in reports)
