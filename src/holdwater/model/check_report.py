"""The answer of `check`, as JSON and the Python API have it."""

from holdwater.model.findings import Kind
from holdwater.model.shapes import Shape


class Finding(Shape):
    """One thing that the check refuses. `detail` names the remedy."""

    kind: Kind
    path: str
    line: int | None = None
    column: int | None = None
    detail: str
    quantity: str | None = None
    metric: str | None = None


class CheckReport(Shape):
    """How much was read, and every refusal. `ok` is true exactly when `findings` is empty."""

    ok: bool
    scanned: int
    claims_checked: int
    findings: tuple[Finding, ...]
    warnings: tuple[Finding, ...] | None = None
