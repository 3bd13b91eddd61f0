"""`claim_unbound` in prose: an improvement is promised, and no metric is cited for it."""

from collections.abc import Iterator

from holdwater.language.statements import Statement
from holdwater.lint.checks.citations import citations_in, shortened
from holdwater.lint.citations.judge import Judge
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.model.findings import Diagnostic, Kind


def unbound_promises(path: str, statement: Statement, ledger: MetricIndex) -> Iterator[Diagnostic]:
    if not statement.promise or statement.suppressed or _is_covered(statement, ledger):
        return
    yield Diagnostic(
        Kind.CLAIM_UNBOUND,
        path,
        f'"{shortened(statement.text)}" promises an improvement, and cites no metric for it',
        "link the promise to a metric that shows it, or soften it",
        statement.promise,
        identity=statement.text,
    )


def _is_covered(statement: Statement, ledger: MetricIndex) -> bool:
    """Whether some cited metric shows each improvement. How well it stands is judged elsewhere."""
    judge = Judge(ledger, statement)
    cited = {citation.metric for citation in citations_in(statement)}
    return all(
        any(judge.shows(metric_id, promised) for metric_id in cited)
        for promised in statement.changes
        if promised.is_gain
    )
