"""Decides which findings stop a commit, and which only warn."""

from typing import NamedTuple

from holdwater.model.findings import Diagnostic, Outcome


class Policy(NamedTuple):
    """The settings of these names, or the flags that take their place."""

    stale: str
    block: str
    strict: bool

    def blocks(self, finding: Diagnostic) -> bool:
        if finding.only_stale and self.stale == "error":
            return True
        if finding.is_warning:
            return self.strict
        if finding.only_stale:
            return False
        return finding.is_sure or self.block == "all" or self.strict


def with_warnings_apart(outcome: Outcome, policy: Policy) -> Outcome:
    """Move the findings that only warn from `errors` to `warnings`."""
    errors = tuple(finding for finding in outcome.errors if policy.blocks(finding))
    warnings = tuple(finding for finding in outcome.errors if not policy.blocks(finding))
    only_sure = policy._replace(block="sure")
    unsure = [error for error in errors if not only_sure.blocks(error)]
    return outcome._replace(errors=errors, warnings=warnings, unsure_errors=len(unsure))
