"""One run, from its fresh workspace to its record."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from holdwater.model.declarations import LiveSuite
from holdwater.model.errors import RecordingFailed
from holdwater.model.records import Gate, LiveRecord, Session
from holdwater.recording.harnesses.choice import command_line, harness_of
from holdwater.recording.harnesses.harness import Account, in_dollars, joined
from holdwater.recording.live.budget import Allowance
from holdwater.recording.live.gates import judge, sessions_completed, workspace_for
from holdwater.recording.live.materials import materials_of
from holdwater.recording.live.schedule import Run
from holdwater.recording.live.workspace import Workspace, last_words
from holdwater.recording.privacy import Redactor
from holdwater.recording.progress import say
from holdwater.recording.shell import Finished
from holdwater.recording.store import Store
from holdwater.recording.workdir import Site
from holdwater.repo.settings import within_repository

_NOT_FOUND = 127


class Runner(NamedTuple):
    """Threads may share it."""

    site: Site
    suite: LiveSuite
    store: Store

    def record(self, run: Run, allowance: Allowance) -> LiveRecord:
        materials = materials_of(self.site, run.task)
        with workspace_for(self.site, self.suite, run.task, materials) as workspace:
            _set_up(workspace, run)
            accounts = self._sessions(workspace, run, materials.prompts, allowance)
            gates = [judged.gate for judged in judge(workspace, run.task, materials)]
            self.site.confirm_unchanged()
            # Before the clean-up, which may be slow: an interruption must not lose the run.
            record = self._record_of(run, accounts, gates)
            self.store.write(record)
        return record

    def _sessions(
        self, workspace: Workspace, run: Run, prompts: list[bytes], allowance: Allowance
    ) -> list[Account]:
        accounts: list[Account] = []
        for number, prompt in enumerate(prompts, 1):
            cap = allowance.cap_after(_as_sessions(accounts))
            if cap == 0 or (accounts and accounts[-1].ending != "completed"):
                break
            line = command_line(self.suite, self.site.root, cap)
            finished = workspace.run(line, _environment(run, number, cap), prompt)
            accounts.append(self._account(finished))
            if trouble := _trouble(accounts[-1], finished, self._names_own_file()):
                say(f"{run.id}: session {number}: {trouble}")
        return accounts

    def _names_own_file(self) -> bool:
        """Whether the command has a path that works from the repository, where it does not run."""
        paths = filter(None, map(within_repository, (self.suite.command or "").split()))
        return self.suite.harness == "command" and any(p in self.site.files for p in paths)

    def _account(self, finished: Finished) -> Account:
        account = harness_of(self.suite).read(finished.stdout.splitlines(), finished.code)
        # What a session had reported when we ended it need not be all that it used.
        if finished.timed_out:
            return account._replace(ending="timeout", usage=None)
        return account._replace(ending="failed", usage=None) if finished.overflowed else account

    def _record_of(self, run: Run, accounts: list[Account], gates: list[Gate]) -> LiveRecord:
        sessions, planned = _as_sessions(accounts), len(run.task.prompts)
        return LiveRecord(
            **self.store.common_fields(run.id),
            task=run.task.id,
            category=run.task.category,
            variant=run.variant.id,
            repetition=run.repetition,
            attempt=run.attempt,
            harness=self.suite.harness,
            harness_version=self._named(account.version for account in accounts),
            model=self._named(account.model for account in accounts) or self.suite.model,
            sessions=sessions,
            planned_sessions=planned,
            gates=(sessions_completed(sessions, planned), *gates),
        )

    def _named(self, names: Iterable[str | None]) -> str | None:
        """A local model goes by its path, whose last parts are enough to tell it from another."""
        redactor = Redactor(self.site.root)
        return joined(name and redactor.text(name, depth=3) for name in names)


def _set_up(workspace: Workspace, run: Run) -> None:
    if run.variant.setup is None:
        return
    finished = workspace.run(run.variant.setup, _environment(run, 1, None))
    if finished.failure:
        raise RecordingFailed(
            f"the `setup` of `{run.variant.id}` {finished.failure}, so {run.id} was not run; "
            f"mend it, and record again{last_words(finished)}"
        )


def _environment(run: Run, session: int, cap: int | None) -> Mapping[str, str]:
    return {
        "HOLDWATER_VARIANT": run.variant.id,
        "HOLDWATER_REPETITION": str(run.repetition),
        "HOLDWATER_SESSION": str(session),
        **({"HOLDWATER_MAX_COST_USD": in_dollars(cap)} if cap else {}),
    }


def _trouble(account: Account, finished: Finished, names_own_file: bool) -> str | None:
    if account.ending == "completed":
        why = account.remark or "it reported no tokens"
        return None if account.usage else f"its usage is unknown: {why}"
    if account.ending != "fault":
        return None
    causes = [finished.failure and f"the agent {finished.failure}", account.remark]
    if finished.code == _NOT_FOUND or (finished.code and names_own_file):
        causes.append("it starts in the workspace, so name your own file as $HOLDWATER_ROOT/…")
    said = "; ".join(cause[:300] for cause in causes if cause) or "the agent reported an error"
    return said + last_words(finished._replace(stdout=b""))


def _as_sessions(accounts: Iterable[Account]) -> tuple[Session, ...]:
    return tuple(Session(ending=account.ending, usage=account.usage) for account in accounts)
