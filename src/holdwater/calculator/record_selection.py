"""Chooses the records that count: one set, machine and environment, less the `outliers`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from holdwater.model.declarations import BenchmarkSuite, Methodology, Suite
from holdwater.model.evidence import RecordSet, SuiteEvidence
from holdwater.model.printable import counted, listed
from holdwater.model.publication import Exclusion
from holdwater.model.records import RECORD_KIND_OF_SUITE, Record
from holdwater.model.shortfalls import Caution, CautionKind

R = TypeVar("R", bound=Record)


class Selection(NamedTuple):
    """One set of records, sorted by which of them count. Each list is oldest first."""

    record_set: RecordSet
    pooled: Sequence[Record]
    """All but those from elsewhere. The excluded ones are among them."""
    from_other_machines: Sequence[Record]
    from_other_environments: Sequence[Record]
    exclusions: Mapping[str, Exclusion]
    """By run id."""

    def records(self, kind: type[R]) -> list[R]:
        """Return the records that count."""
        records = self.records_including_excluded(kind)
        return [record for record in records if record.id not in self.exclusions]

    def records_including_excluded(self, kind: type[R]) -> list[R]:
        return [record for record in self.pooled if isinstance(record, kind)]

    @property
    def has_excluded_records(self) -> bool:
        return any(record.id in self.exclusions for record in self.pooled)

    @property
    def latest(self) -> Record:
        return _latest(self.pooled, self.exclusions)

    def cautions(self) -> Iterator[Caution]:
        """Warn of the records that are left out because they were made elsewhere."""
        if others := self.from_other_machines:
            machines = listed(sorted({f"({record.machine})" for record in others}))
            message = (
                f"only records from {self.latest.machine} are pooled,"
                f" leaving out {counted(len(others), 'record')} from another machine {machines}"
            )
            yield Caution(CautionKind.OTHER_MACHINE, message)
        if others := self.from_other_environments:
            message = (
                "only records of the latest `environment` are pooled,"
                f" leaving out {counted(len(others), 'record')} of another"
            )
            yield Caution(CautionKind.OTHER_ENVIRONMENT, message)


class RecordSelector:
    """Makes the `Selection` of each set of each suite.

    `diagnostics` names the unreadable records, and the exclusions that match no single run.
    """

    def __init__(self, methodology: Methodology, evidence: Mapping[str, SuiteEvidence]) -> None:
        self._evidence = evidence
        self._exclusions_by_folder: dict[str, dict[str, Exclusion]] = {}
        self.diagnostics = sorted(
            {str(error) for suite in evidence.values() for error in suite.unreadable}
        )
        for exclusion in methodology.exclusions:
            self._apply(exclusion)

    def all_sets(self, suite: Suite) -> list[Selection]:
        """Return a suite's sets, oldest first."""
        selections = []
        for record_set in self._evidence[suite.id].sets:
            if selection := self._select(suite, record_set):
                selections.append(selection)
        return sorted(selections, key=_age)

    def set_in_use(self, suite: Suite) -> Selection | None:
        """Return the set with today's digests, else the latest; None if nothing is recorded."""
        selections = self.all_sets(suite)
        if not selections:
            return None
        today = self._evidence[suite.id].today
        for selection in reversed(selections):
            if selection.latest.digests == today.digests:
                return selection
        return selections[-1]

    def _select(self, suite: Suite, record_set: RecordSet) -> Selection | None:
        kind = RECORD_KIND_OF_SUITE[suite.kind]
        records = [record for record in record_set.records if record.kind == kind]
        if not records:
            return None
        records.sort(key=lambda record: (record.recorded_at, record.id))
        exclusions = self._exclusions_by_folder.get(record_set.folder, {})
        latest = _latest(records, exclusions)
        pooled, other_machines, other_environments = [], [], []
        for record in records:
            # Only a benchmark's results depend on the machine.
            if isinstance(suite, BenchmarkSuite) and record.machine != latest.machine:
                other_machines.append(record)
            elif record.environment != latest.environment:
                other_environments.append(record)
            else:
                pooled.append(record)
        return Selection(record_set, pooled, other_machines, other_environments, exclusions)

    def _apply(self, exclusion: Exclusion) -> None:
        """Attach an exclusion to the one set that holds its run, or else report it."""
        holders = self._sets_holding(exclusion)
        if len(holders) == 1:
            exclusions = self._exclusions_by_folder.setdefault(holders[0].folder, {})
            exclusions[exclusion.run] = exclusion
            return
        if holders:
            names = listed(sorted(record_set.id for record_set in holders))
            problem = f"stands in several sets ({names}), so it is excluded from none"
            remedy = "add `set:` to say which"
        else:
            problem = "is not recorded"
            if exclusion.set:
                problem += f" in the set `{exclusion.set}`"
            remedy = "see `holdwater runs`"
        self.diagnostics.append(f"outliers: the run `{exclusion.run}` {problem}; {remedy}")

    def _sets_holding(self, exclusion: Exclusion) -> list[RecordSet]:
        holders = []
        for suite in self._evidence.values():
            for record_set in suite.sets:
                if any(exclusion.names(record.id, record_set.id) for record in record_set.records):
                    holders.append(record_set)
        return holders


def _age(selection: Selection) -> tuple[str, str]:
    return selection.latest.recorded_at, selection.record_set.id


def _latest(records: Sequence[Record], exclusions: Mapping[str, Exclusion]) -> Record:
    """Return the last record that is not excluded; if all are, the last."""
    for record in reversed(records):
        if record.id not in exclusions:
            return record
    return records[-1]
