"""Compares a suite's records with the repository as it is today."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from holdwater.calculator.record_selection import R, Selection
from holdwater.model.declarations import Methodology
from holdwater.model.errors import Unreadable
from holdwater.model.evidence import T
from holdwater.model.inputs import Inputs
from holdwater.model.printable import listed
from holdwater.model.records import Record
from holdwater.model.shortfalls import Rule, Shortfall
from holdwater.model.terms import Freshness


@dataclass(frozen=True)
class EvidenceInUse:
    """The set of records that a suite's metrics come from, and how fresh it is."""

    methodology: Methodology
    today: Inputs
    unreadable: tuple[Unreadable, ...]
    selection: Selection | None
    """None where nothing is recorded."""

    def records(self, kind: type[R]) -> list[R]:
        """Return the records that count, oldest first."""
        if not self.selection:
            return []
        return self.selection.records(kind)

    def remember(self, key: object, compute: Callable[[], T]) -> T:
        """Return `compute()`, or what it gave before for this key and the records that count."""
        selection = self.selection
        if selection is None or selection.record_set.remember is None:
            return compute()
        pooled = [record.id for record in selection.pooled]
        return selection.record_set.remember((pooled, sorted(selection.exclusions), key), compute)

    @property
    def has_excluded_records(self) -> bool:
        return self.selection is not None and self.selection.has_excluded_records

    @cached_property
    def freshness(self) -> Freshness:
        if not self.selection:
            return Freshness.NO_EVIDENCE
        records = self.selection.pooled
        if not all(self._is_compatible(record) for record in records):
            return Freshness.INCOMPATIBLE
        if all(record.digests == self.today.digests for record in records):
            return Freshness.CURRENT
        return Freshness.STALE

    @cached_property
    def changed_inputs(self) -> Mapping[str, str]:
        """The inputs that differ from the measured ones, as in `{"src/a.c": "changed"}`."""
        if not self.selection or self.freshness is Freshness.CURRENT:
            return {}
        measured = self.selection.record_set.files
        if measured is None:
            return {}
        today = self.today.files
        changes = {}
        for path in sorted({*measured, *today}):
            if path not in measured:
                changes[path] = "added"
            elif path not in today:
                changes[path] = "removed"
            elif measured[path] != today[path]:
                changes[path] = "changed"
        return changes

    @property
    def freshness_detail(self) -> str | None:
        """Why the evidence is not current; None if it is."""
        if self.freshness is Freshness.CURRENT:
            return None
        return self._why_not_current()

    def validity_shortfalls(self) -> list[Shortfall]:
        """Return what keeps every metric from standing: unreadable or incompatible records."""
        problems = sorted(str(error) for error in self.unreadable)
        shortfalls = [Shortfall(Rule.EVIDENCE_UNREADABLE, problem) for problem in problems]
        if self.freshness is Freshness.INCOMPATIBLE:
            shortfalls.append(Shortfall(Rule.INCOMPATIBLE, self._why_not_current()))
        return shortfalls

    def freshness_shortfalls(self, require_current: bool = True) -> list[Shortfall]:
        """Return how the repository differs from what was measured: stale or unclean inputs."""
        shortfalls = []
        if require_current and self.freshness is Freshness.STALE:
            detail = f"the evidence is stale: {self._why_not_current()}"
            shortfalls.append(Shortfall(Rule.REQUIRE_CURRENT, detail))
        if self.today.unclean:
            detail = f"untracked or with unstaged edits: {listed(sorted(self.today.unclean))}"
            shortfalls.append(Shortfall(Rule.CLEAN, detail))
        return shortfalls

    def no_record_shortfalls(self) -> tuple[Shortfall, ...]:
        """Return the shortfalls of a metric for which no record counts."""
        cause = "no run recorded"
        if self.selection:
            cause = "every run is excluded"
        return (*self.validity_shortfalls(), Shortfall(Rule.NO_EVIDENCE, cause))

    def _is_compatible(self, record: Record) -> bool:
        """Whether a record was made under today's version, digest scheme and publication rule."""
        return (
            record.methodology == self.methodology.version
            and record.digests.scheme == self.today.digests.scheme
            and record.digests.rule == self.today.digests.rule
        )

    def _why_not_current(self) -> str:
        if not self.selection:
            return "no run recorded"
        if self.freshness is Freshness.INCOMPATIBLE:
            return self._why_incompatible(self.selection.latest)
        if self.selection.record_set.files is None:
            return "the inputs changed, and the set has no manifest to name them"
        if not self.changed_inputs:
            return "the suite's declaration changed"
        return listed([f"{path} {change}" for path, change in self.changed_inputs.items()])

    def _why_incompatible(self, record: Record) -> str:
        version = self.methodology.version
        if record.methodology != version:
            return f"recorded under methodology version {record.methodology}, not {version}"
        if record.digests.scheme != self.today.digests.scheme:
            return f"recorded with digest scheme {record.digests.scheme}, of another holdwater"
        return "the rule (version, statistics or publication) changed after the recording"
