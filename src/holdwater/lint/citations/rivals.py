"""A true figure under the wrong name: `xz decodes at 500 MB/s`, citing lz4."""

from collections.abc import Collection

from holdwater.language.statements import Statement
from holdwater.lint.citations.attribution import label_of, names, plain, subjects_of
from holdwater.lint.citations.metric_index import MetricIndex, names_of
from holdwater.model.metrics import Metric


def rival_of(
    metric: Metric, statement: Statement, ledger: MetricIndex, labels: Collection[str]
) -> Metric | None:
    """Return the metric of what the statement names instead. `labels` are those of all rows."""
    if metric.member:
        rival = _other_member(metric, metric.member.family, statement, ledger)
    else:
        rival = _other_series(metric, statement, ledger, labels) if statement.cells else None
    # What cites both is setting one against the other.
    cited = (figure.citation.metric for figure in statement.figures if figure.citation)
    return rival if rival and rival.id not in cited else None


def _other_member(
    metric: Metric, family: str, statement: Statement, ledger: MetricIndex
) -> Metric | None:
    if statement.cells:
        found = ledger.members_in_row(family, statement.cells)
        text = statement.surroundings
    else:
        text = statement.text
        found = ledger.members_in_row(family, subjects_of(text))
    if not found or metric in found or any(names(it, text) for it in names_of(metric)):
        return None
    return found[0]


def _other_series(
    metric: Metric, row: Statement, ledger: MetricIndex, labels: Collection[str]
) -> Metric | None:
    """The row `old` cites `/time/new`, though there is a row `new` and a metric of `/time/old`."""
    if metric.compare or not metric.arms:
        return None
    parts, label = plain(metric.arms[0].name).split("/"), label_of(row)
    if not label or label in parts:
        return None
    renamed = (
        "/".join([*parts[:index], label, *parts[index + 1 :]])
        for index, part in enumerate(parts)
        if part and part in labels
    )
    return next(filter(None, (ledger.level_of(metric.suite, name) for name in renamed)), None)
