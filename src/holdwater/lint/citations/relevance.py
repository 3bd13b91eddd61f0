"""Whether a metric measures what a sentence names: its subject, and its statistic."""

import re
from collections.abc import Sequence

from holdwater.language.statements import Meaning
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric
from holdwater.model.terms import Measures

_REWORD = "reword it, or cite another metric"
_SUBJECTS_OF_ANY_UNIT = (Measures.QUALITY, Measures.TOOL_CALLS)


def check_relevance(metric: Metric, meaning: Meaning) -> Objection | None:
    return check_subject(metric, meaning) or _check_statistic(metric, meaning)


def fits_subject(metric: Metric, meaning: Meaning) -> bool:
    return check_subject(metric, meaning) is None


def check_subject(metric: Metric, meaning: Meaning) -> Objection | None:
    """Refuse `less memory` where the metric measures time."""
    if not meaning.subjects or metric.measures in meaning.subjects:
        return None
    # Bytes of context have a size too.
    is_context_in_bytes = metric.measures is Measures.CONTEXT and metric.unit == "B"
    if is_context_in_bytes and Measures.SIZE in meaning.subjects:
        return None
    about = f"is about {' or '.join(sorted(meaning.subjects))}"
    if metric.measures:
        remedy = _REWORD
        if metric.measures is Measures.SIZE and Measures.MEMORY in meaning.subjects:
            remedy = "if its bytes are memory, declare `measures: memory`"
        return Objection(f"{about}, and `{metric.id}` measures {metric.measures}", remedy)

    # A ratio has no unit to contradict the words, but the series behind it may have one.
    if not metric.compare or not metric.arms:
        return None
    unit = metric.arms[0].unit
    if unit and meaning.subjects.isdisjoint(_SUBJECTS_OF_ANY_UNIT):
        remedy = f"declare `measures` on the metric if that is what it shows; or {_REWORD}"
        return Objection(f"{about}, and `{metric.id}` compares series in {unit}", remedy)
    return None


def _check_statistic(metric: Metric, meaning: Meaning) -> Objection | None:
    """Refuse `p99` or `on average` where the metric is a median."""
    named = _usual_name(meaning.statistic)
    statistics = _statistics_of(metric)
    if not named or not statistics:
        return None
    if named in (*map(_usual_name, statistics), metric.across):
        return None
    # The median of a series called `p95` is a p95.
    if any(named in re.split(r"[/_ -]", arm.name.lower()) for arm in metric.arms or ()):
        return None
    # `max RSS` is what each run measures, whichever statistic is taken over the runs.
    if named == "max" and metric.measures is Measures.MEMORY:
        return None
    remedy = f'say "{statistics[0]}"'
    can_be_declared = named not in ("min", "max")
    if metric.summaries or not metric.statistic:
        remedy = f"cite a metric of the series that holds the {named}, or {remedy}"
    elif metric.arms and can_be_declared:
        remedy = f"cite a metric that declares `statistic: {named}`, or {remedy}"
    return Objection(f"names the {named}, and `{metric.id}` is a {statistics[0]}", remedy)


def _statistics_of(metric: Metric) -> Sequence[str]:
    if metric.statistic:
        # The median of several runs' means is still a mean, and no median of what was timed.
        return metric.summaries or (metric.statistic,)
    # An exact value is whatever its command printed, which the series `/cost/mean` tells.
    last_parts = [arm.name.lower().rpartition("/")[2] for arm in metric.arms or ()]
    return [part for part in last_parts if part in ("mean", "median")]


def _usual_name(statistic: str | None) -> str | None:
    if statistic == "p50":
        return "median"
    return statistic
