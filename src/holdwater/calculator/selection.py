"""Which of a suite's records count, and why the others do not."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from holdwater.calculator.wording import counted, listed
from holdwater.model.declarations import Methodology, Suite
from holdwater.model.evidence import RecordSet, SuiteEvidence
from holdwater.model.publication import Exclusion
from holdwater.model.records import Record
from holdwater.model.shortfalls import Caution, CautionKind

R = TypeVar("R", bound=Record)

_RECORD_KINDS = {"benchmark": "series", "exact": "series", "context": "context", "live": "live"}


class Selection(NamedTuple):
    """One set of records, oldest first."""

    set: RecordSet
    pooled: Sequence[Record]
    """All but those of another machine. The excluded ones are among them."""
    foreign: Sequence[Record]
    exclusions: Mapping[str, Exclusion]
    """By run id."""

    def records(self, kind: type[R], including_excluded: bool = False) -> list[R]:
        return [
            record
            for record in self.pooled
            if isinstance(record, kind) and (including_excluded or record.id not in self.exclusions)
        ]

    @property
    def latest(self) -> Record:
        return _latest(self.pooled, self.exclusions)

    @property
    def warnings(self) -> tuple[Caution, ...]:
        if not self.foreign:
            return ()
        machines = listed(sorted({f"({record.machine})" for record in self.foreign}))
        left_out = f"{counted(len(self.foreign), 'record')} from another machine {machines}"
        return (
            Caution(
                CautionKind.OTHER_MACHINE,
                f"only records from {self.latest.machine} are pooled, leaving out {left_out}",
            ),
        )


class Selector:
    """Applies the methodology's exclusions, and the rule of one machine, to any set."""

    def __init__(self, methodology: Methodology, evidence: Mapping[str, SuiteEvidence]) -> None:
        self._evidence = evidence
        self._excluded: dict[str, dict[str, Exclusion]] = {}
        self.diagnostics = sorted(str(it) for suite in evidence.values() for it in suite.unreadable)
        for exclusion in methodology.outliers.excluded if methodology.outliers else ():
            self._place(exclusion)

    def sets(self, suite: Suite) -> list[Selection]:
        """Return a suite's sets, oldest first."""
        found = (self._select(suite, records) for records in self._evidence[suite.id].sets)
        return sorted(filter(None, found), key=lambda it: (it.latest.recorded_at, it.set.id))

    def in_use(self, suite: Suite) -> Selection | None:
        """Return the set of today's digests, else the latest."""
        sets, today = self.sets(suite), self._evidence[suite.id].today
        current = [selection for selection in sets if selection.latest.digests == today.digests]
        return (current or sets)[-1] if sets else None

    def _select(self, suite: Suite, record_set: RecordSet) -> Selection | None:
        records = [r for r in record_set.records if r.kind == _RECORD_KINDS[suite.kind]]
        if not records:
            return None
        records.sort(key=lambda record: (record.recorded_at, record.id))
        exclusions = self._excluded.get(record_set.folder, {})
        if suite.kind != "benchmark":
            return Selection(record_set, records, (), exclusions)
        machine = _latest(records, exclusions).machine
        pooled = [record for record in records if record.machine == machine]
        foreign = [record for record in records if record.machine != machine]
        return Selection(record_set, pooled, foreign, exclusions)

    def _place(self, exclusion: Exclusion) -> None:
        homes = [
            record_set
            for evidence in self._evidence.values()
            for record_set in evidence.sets
            if exclusion.set in (None, record_set.id)
            and any(record.id == exclusion.run for record in record_set.records)
        ]
        subject = f"outliers: the run `{exclusion.run}`"
        if len(homes) == 1:
            self._excluded.setdefault(homes[0].folder, {})[exclusion.run] = exclusion
        elif homes:
            sets = listed(sorted(record_set.id for record_set in homes))
            self.diagnostics.append(
                f"{subject} stands in several sets ({sets}), so it is excluded from none;"
                " add `set:` to say which"
            )
        else:
            where = f" in the set `{exclusion.set}`" if exclusion.set else ""
            self.diagnostics.append(f"{subject} is not recorded{where}; see `holdwater runs`")


def _latest(records: Sequence[Record], exclusions: Mapping[str, Exclusion]) -> Record:
    return next((r for r in reversed(records) if r.id not in exclusions), records[-1])
