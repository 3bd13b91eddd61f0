"""Decides which findings stop a commit, and which only warn."""

from typing import NamedTuple

from holdwater.model.findings import Diagnostic, Outcome, StaleSuite


class Policy(NamedTuple):
    """The settings of these names, or the flags that take their place."""

    stale: str
    block: str
    strict: bool
    stale_flag: str | None = None
    """`--stale`, which outranks a suite's own key, as that outranks the setting."""

    def blocks(self, finding: Diagnostic) -> bool:
        if finding.only_stale and self._blocks_staleness(finding):
            return True
        if finding.is_warning:
            return self.strict
        if finding.only_stale:
            return False
        return finding.is_sure or self.block == "all" or self.strict

    def blocks_suite(self, suite: StaleSuite) -> bool:
        return (self.stale_flag or suite.stale or self.stale) == "error"

    def _blocks_staleness(self, finding: Diagnostic) -> bool:
        if finding.stale_suites:
            return any(map(self.blocks_suite, finding.stale_suites))
        return (self.stale_flag or self.stale) == "error"


def with_warnings_apart(outcome: Outcome, policy: Policy) -> Outcome:
    """Move the findings that only warn from `errors` to `warnings`."""
    errors, warnings = [], []
    for finding in outcome.errors:
        if policy.blocks(finding):
            # An error names only the suites that must be measured in order to mend it.
            suites = tuple(filter(policy.blocks_suite, finding.stale_suites))
            errors.append(finding._replace(stale_suites=suites))
        else:
            warnings.append(finding)
    only_sure = policy._replace(block="sure")
    unsure = [error for error in errors if not only_sure.blocks(error)]
    return outcome._replace(
        errors=tuple(errors), warnings=tuple(warnings), unsure_errors=len(unsure)
    )
