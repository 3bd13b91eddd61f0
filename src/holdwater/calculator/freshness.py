"""What a suite's metrics rest on: its set of records, beside the repository as it is today."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from holdwater.calculator.selection import R, Selection
from holdwater.calculator.wording import listed
from holdwater.model.declarations import Methodology
from holdwater.model.evidence import SuiteEvidence
from holdwater.model.shortfalls import Rule, Shortfall
from holdwater.model.terms import Freshness


@dataclass(frozen=True)
class Basis:
    methodology: Methodology
    evidence: SuiteEvidence
    selection: Selection | None

    def records(self, kind: type[R], including_excluded: bool = False) -> list[R]:
        return self.selection.records(kind, including_excluded) if self.selection else []

    @property
    def has_exclusions(self) -> bool:
        selection = self.selection
        return bool(selection and any(r.id in selection.exclusions for r in selection.pooled))

    @cached_property
    def freshness(self) -> Freshness:
        if not self.selection:
            return Freshness.NO_EVIDENCE
        today = self.evidence.today.digests
        digests = {record.digests for record in self.selection.pooled}
        versions = {record.methodology for record in self.selection.pooled}
        rules = {(recorded.scheme, recorded.rule) for recorded in digests}
        if rules != {(today.scheme, today.rule)} or versions != {self.methodology.version}:
            return Freshness.INCOMPATIBLE
        return Freshness.CURRENT if digests == {today} else Freshness.STALE

    @cached_property
    def changes(self) -> Mapping[str, str]:
        """Say of each input that differs from the measured one how it does."""
        measured = self.selection.set.files if self.selection else None
        if measured is None or self.freshness is Freshness.CURRENT:
            return {}
        today = self.evidence.today.files
        return {
            path: "added" if path not in measured else "changed" if path in today else "removed"
            for path in sorted({*measured, *today})
            if measured.get(path) != today.get(path)
        }

    @property
    def freshness_detail(self) -> str | None:
        if not self.selection:
            return "no run recorded"
        if self.freshness is Freshness.CURRENT:
            return None
        if self.freshness is Freshness.INCOMPATIBLE:
            return self._incompatibility(self.selection)
        if self.selection.set.files is None:
            return "the inputs changed, and the set has no manifest to name them"
        changes = [f"{path} {change}" for path, change in self.changes.items()]
        return listed(changes) or "the suite's declaration changed"

    def flaws(self) -> Iterator[Shortfall]:
        """Yield what keeps every kind of metric from standing."""
        for problem in sorted(map(str, self.evidence.unreadable)):
            yield Shortfall(Rule.EVIDENCE_UNREADABLE, f"{problem}")
        if self.freshness is Freshness.INCOMPATIBLE:
            yield Shortfall(Rule.INCOMPATIBLE, f"{self.freshness_detail}")

    def drift(self, require_current: bool = True) -> Iterator[Shortfall]:
        """Yield how the repository has moved away from what was measured."""
        if require_current and self.freshness is Freshness.STALE:
            yield Shortfall(Rule.REQUIRE_CURRENT, f"the evidence is stale: {self.freshness_detail}")
        if unclean := sorted(self.evidence.today.unclean):
            yield Shortfall(Rule.CLEAN, f"untracked or with unstaged edits: {listed(unclean)}")

    def absence(self) -> tuple[Shortfall, ...]:
        """Return why no record counts."""
        cause = "every run is excluded" if self.selection else "no run recorded"
        return (*self.flaws(), Shortfall(Rule.NO_EVIDENCE, f"{cause}"))

    def _incompatibility(self, selection: Selection) -> str:
        recorded, version = selection.latest, self.methodology.version
        if recorded.methodology != version:
            return f"recorded under methodology version {recorded.methodology}, not {version}"
        if recorded.digests.scheme != self.evidence.today.digests.scheme:
            return f"recorded with digest scheme {recorded.digests.scheme}, of another holdwater"
        return "the rule (version, statistics or publication) changed after the recording"
