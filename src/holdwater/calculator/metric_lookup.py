"""The ids of metrics: how they are made, and which metric or family a user's id means."""

from collections.abc import Sequence
from difflib import get_close_matches

from holdwater.model.declarations import ContextSuite, LiveSuite
from holdwater.model.metrics import Metric, declared_id
from holdwater.model.printable import listed

_MOST_LISTED_IDS = 30


def find_metrics(metrics: Sequence[Metric], name: str) -> list[Metric]:
    """Return the metric with that id, or else the members of the family with that id."""
    for metric in metrics:
        if name in metric.ids:
            return [metric]
    return family_members(metrics, name)


def family_members(metrics: Sequence[Metric], family: str) -> list[Metric]:
    return [metric for metric in metrics if metric.member and metric.member.family == family]


def prefixed_id(suite: ContextSuite | LiveSuite, name: str) -> str:
    """Put the `metric_prefix` before a name: `docs` gives `docs.NAME`, and `v2_` `v2_NAME`."""
    prefix = suite.metric_prefix
    if not prefix:
        return name
    if prefix[-1].isalnum():
        return f"{prefix}.{name}"
    return prefix + name


def unknown_metric_message(metrics: Sequence[Metric], name: str) -> str:
    """Say that no metric has this id, which ones there are, and which is nearest."""
    if not metrics:
        return f"unknown metric `{name}`; the methodology declares none"
    declared_ids = list(dict.fromkeys(declared_id(metric) for metric in metrics))
    known = listed(declared_ids, most=_MOST_LISTED_IDS)
    message = f"unknown metric `{name}`; the metrics are {known}"
    nearest = get_close_matches(name, [*declared_ids, *(metric.id for metric in metrics)])
    if nearest:
        message += f"; did you mean `{nearest[0]}`?"
    return message
