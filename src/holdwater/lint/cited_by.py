"""Adds to a summary the sentences, rows and claims that rest on each metric."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from holdwater.model.answers import CitedBy, Summary
from holdwater.model.findings import Standing


def with_cited_by(summary: Summary, standings: Iterable[Standing]) -> Summary:
    # A member may be cited by its position, as `size.0`.
    ids = {alias: metric.id for metric in summary.metrics for alias in metric.ids}
    return replace(summary, cited_by=tuple(_cited_by(standing, ids) for standing in standings))


def _cited_by(standing: Standing, ids: Mapping[str, str]) -> CitedBy:
    figure = None
    if standing.sentence not in ("", standing.text):
        figure = standing.text
    return CitedBy(
        metric=ids.get(standing.metric, standing.metric),
        path=standing.path,
        line=standing.line,
        text=standing.sentence or standing.text,
        figure=figure,
        claim=standing.claim,
        stands=standing.stands,
        why=standing.why,
        remedy=standing.remedy,
    )
