"""`suppression_invalid`: a suppression gives no reason, or suppresses nothing."""

from collections.abc import Iterable, Iterator

from holdwater.language.statements import BadSuppression
from holdwater.model.findings import Diagnostic, Kind


def invalid_suppressions(path: str, found: Iterable[BadSuppression]) -> Iterator[Diagnostic]:
    for location, problem, remedy in found:
        kind = Kind.SUPPRESSION_INVALID
        yield Diagnostic(
            kind, path, problem, remedy, location, identity=location.source, cause=problem
        )
