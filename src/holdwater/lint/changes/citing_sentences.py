"""Finds the sentences and claims that rest on a metric."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from holdwater.model.answers import Summary
from holdwater.model.changes import Mention, MetricChange
from holdwater.model.findings import Standing


def with_sentences(
    changes: Iterable[MetricChange], standings: Sequence[Standing]
) -> tuple[MetricChange, ...]:
    """Give each change the sentences that cite its metric, or the metric's whole family."""
    by_cited_id = defaultdict(list)
    for standing in standings:
        text = standing.sentence or standing.text
        by_cited_id[standing.metric].append(
            Mention(path=standing.path, line=standing.line, text=text)
        )
    cited = []
    for change in changes:
        mentions = [mention for name in change.citable_ids for mention in by_cited_id[name]]
        cited.append(replace(change, cited_by=tuple(dict.fromkeys(mentions))))
    return tuple(cited)


def cited_suites(summary: Summary, standings: Sequence[Standing]) -> set[str]:
    """Return the ids of the suites that something cites or binds."""
    suite_of = {}
    for metric in summary.metrics:
        suite_of.update(dict.fromkeys(metric.ids, metric.suite))
        if metric.member:
            suite_of[metric.member.family] = metric.suite

    suites = set()
    for standing in standings:
        # A member that is not recorded yet, such as `decode.lz4`, is known only by its family.
        cited_id = standing.metric
        while cited_id and cited_id not in suite_of:
            cited_id = cited_id.rpartition(".")[0]
        if cited_id:
            suites.add(suite_of[cited_id])
    return suites
