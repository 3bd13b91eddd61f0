"""Two true levels that do not move as the words say: `cut from 400 ms to 1.2 s`."""

from itertools import pairwise

from holdwater.language.statements import Figure, Level, Statement
from holdwater.lint.citations import relevance
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.verdicts import Objection, Verdict
from holdwater.model.metrics import Metric


def reversed_span(statement: Statement, ledger: MetricIndex) -> Verdict | None:
    """A change that has a citation of its own is judged by that."""
    if statement.citations:
        return None
    ends = [it for it in statement.figures if it.meaning.level in (Level.FROM, Level.TO)]
    for pair in pairwise(ends):
        by_level = {figure.meaning.level: _cited_level(figure, ledger) for figure in pair}
        start, end = by_level.get(Level.FROM), by_level.get(Level.TO)
        if start and end and start.unit == end.unit and _contradicts(statement, start, end):
            problem = f"points the other way from `{start.id}` and `{end.id}`"
            return Verdict(end.id, Objection(problem, "say what the evidence shows"), (start, end))
    return None


def _cited_level(figure: Figure, ledger: MetricIndex) -> Metric | None:
    metric = ledger.metrics.get(figure.citation.metric) if figure.citation else None
    return metric if metric and metric.value is not None and not metric.compare else None


def _contradicts(statement: Statement, start: Metric, end: Metric) -> bool:
    about = [it for it in statement.changes if not relevance.against_subject(end, it)]
    claimed = {relevance.claims_a_rise(end, change) for change in about}
    return claimed == {(end.value or 0) < (start.value or 0)}
