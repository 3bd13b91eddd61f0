"""What one step of the linter gives, in a form that the cache can keep."""

from typing import NamedTuple

from holdwater.model.findings import Diagnostic, Skipped, Standing


class StepResult(NamedTuple):
    """The result of checking one document, the declarations, or the report."""

    findings: tuple[Diagnostic, ...] = ()
    standings: tuple[Standing, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    cites_report: bool = False
    """Whether any of its prose links to the report, which must then exist."""
    scanned: int = 0
    claims_checked: int = 0
