"""What the report, the terminal and the site all say of a summary, in plain text.

Names stand in backticks, as in the calculator's own sentences.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from holdwater.model.answers import SuiteView
from holdwater.model.formatting import amount, headline, interval_text
from holdwater.model.metrics import Metric
from holdwater.model.pairs import Pair, Segment
from holdwater.model.terms import Better, Comparison, Status

WORSE = "worse"
BASIS_POINTS = "`_bp` counts hundredths of a percent: 2000 is 20%"
PROVENANCE = (
    "holdwater works out every figure here from the raw records in the repository, which "
    "`holdwater runs` lists. That guards against drift and self-deception, not against forgery."
)


def member_name(metric: Metric) -> str:
    return (metric.member.label or metric.member.match) if metric.member else metric.title


def said_as(metric: Metric, value: float) -> str:
    """Say another value of a metric, such as an earlier one, as its headline would."""
    return headline(replace(metric, value=value))


def gain_of(metric: Metric) -> int:
    """Return the sign of a comparison's value that is an improvement; 0 where none is known."""
    if metric.compare is None:
        return 0
    if metric.compare is Comparison.RATIO or metric.better is Better.HIGHER:
        return 1
    return -1 if metric.better else 0


def caution(metric: Metric) -> str:
    """Say what keeps a comparison from being a gain, however well it is measured."""
    if not (metric.compare and metric.value):
        return ""
    if metric.is_unclear:
        return "no clear change"
    return WORSE if metric.value * gain_of(metric) < 0 else ""


def remarks(metric: Metric, suite: SuiteView) -> list[str]:
    """Return what a reader would get wrong from the value alone: `p95`, `as of v1.9`, `worse`."""
    if metric.value is None:
        return []
    is_share = metric.statistic == "mean" and metric.unit == "ratio" and not metric.compare
    found = (
        None if is_share or metric.statistic == "median" else metric.statistic,
        metric.across and f"{metric.across} of its members",
        suite.as_of and f"as of {suite.as_of}",
        caution(metric),
    )
    return [remark for remark in found if remark]


def interval_of(metric: Metric) -> str:
    if metric.interval or metric.status is Status.PRELIMINARY:
        return interval_text(metric)
    return ""


def interval_column(metrics: Iterable[Metric]) -> str:
    """Head a column of `interval_ends`. A methodology has one confidence level."""
    level = next((metric.interval.level_bp for metric in metrics if metric.interval), None)
    return f"{level / 100:g}% interval" if level else "Interval"


def interval_ends(metric: Metric) -> str:
    return interval_of(metric).removeprefix(f"{interval_column([metric])} ")


def class_of(metric: Metric) -> str:
    said = f"{metric.class_} from {metric.inputs}" if metric.inputs else str(metric.class_)
    return f"{said}, so it backs no claim" if metric.backs_nothing else said


def freshness_of(suite: SuiteView) -> str:
    return suite.freshness.replace("_", " ")


def moment(timestamp: str) -> str:
    return f"{timestamp[:10]} {timestamp[11:16]} UTC"


def token_change(reduction: float | None) -> str:
    if reduction is None:
        return "no valid pair"
    if reduction == 0:
        return "no change"
    return f"{amount(abs(reduction), 'ratio')} {'fewer' if reduction > 0 else 'more'} tokens"


def segment_change(segment: Segment) -> str:
    return token_change(segment.token_reduction.median if segment.token_reduction else None)


def costs_more(segment: Segment) -> bool:
    return segment.token_reduction is not None and segment.token_reduction.median < 0


def segments_of(suite: SuiteView, segments: Iterable[Segment]) -> list[Segment]:
    """Return the segments that tell something: by task, and by whatever else divides the pairs."""
    own = [s for s in segments if suite.pairs.valid and s.suite in (suite.id, None)]
    parts = Counter(segment.dimension for segment in own)
    return [s for s in own if s.dimension == "task" or parts[s.dimension] > 1]


def pair_status(pair: Pair) -> str:
    return pair.status.replace("_", " ")


def pair_outcome(pair: Pair) -> str:
    return "; ".join(pair.reasons) or token_change(pair.token_reduction)


def count_of(number: int | None) -> str:
    return "" if number is None else f"{number:,}"


def first_few(items: Sequence[str], most: int = 5, separator: str = ", ") -> str:
    rest = len(items) - most
    return separator.join(items[:most]) + (f" and {rest:,} more" if rest > 0 else "")
