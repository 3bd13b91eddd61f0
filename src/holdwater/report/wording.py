"""The phrases that the report, the terminal and the site share, in plain text.

Names stand in backticks, as in the calculator's own sentences.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from holdwater.model.answers import CitedBy, HistoryPoint, SuiteView
from holdwater.model.formatting import amount, ends_text, headline, interval_name, interval_text
from holdwater.model.metrics import Metric
from holdwater.model.pairs import Pair, Segment
from holdwater.model.terms import Status

WORSE = "worse"
BASIS_POINTS = "`_bp` counts hundredths of a percent: 2000 is 20%"
PROVENANCE = (
    "holdwater works out every figure here from the raw records in the repository, which "
    "`holdwater runs` lists. That guards against drift and self-deception, not against forgery."
)


def member_name(metric: Metric) -> str:
    """Return a member's label, or else its name in the result file."""
    if not metric.member:
        return metric.title
    name = metric.member.label or metric.member.match
    # `grep: 3x faster` would say the opposite of what was measured.
    if metric.member.is_rival:
        return f"against {name}"
    return name


def value_text(metric: Metric, value: float) -> str:
    """Say another value of a metric, such as an earlier one, as its headline would."""
    return headline(replace(metric, value=value))


def no_gain_remark(metric: Metric) -> str:
    """Return `worse` or `no clear change` for a comparison that is no gain, else nothing."""
    if not metric.compare or not metric.value:
        return ""
    if metric.is_unclear:
        return "no clear change"
    if metric.is_loss:
        return WORSE
    return ""


def remarks(metric: Metric, suite: SuiteView) -> list[str]:
    """Return the notes that stand beside a value, such as `p95`, `as of v1.9` and `worse`."""
    if metric.value is None:
        return []
    found = []
    # A pass rate is a mean, which goes without saying.
    is_share = metric.statistic == "mean" and metric.unit == "ratio" and not metric.compare
    if metric.statistic and metric.statistic != "median" and not is_share:
        found.append(metric.statistic)
    if metric.across:
        found.append(f"{metric.across} of its members")
    if suite.as_of:
        found.append(f"as of {suite.as_of}")
    if remark := no_gain_remark(metric):
        found.append(remark)
    return found


def interval_of(metric: Metric) -> str:
    """Return `95% interval 2.5x to 2.7x faster`, or nothing for a value that needs none."""
    if metric.interval or metric.status is Status.PRELIMINARY:
        return interval_text(metric)
    return ""


def interval_column(metrics: Iterable[Metric]) -> str:
    """Return the header of a column of `interval_ends`. A methodology has one confidence level."""
    for metric in metrics:
        if metric.interval:
            return interval_name(metric.interval)
    return "Interval"


def interval_ends(metric: Metric) -> str:
    """Return an interval without its level: `2.5x to 2.7x faster`."""
    if metric.interval:
        return ends_text(metric, metric.interval)
    return interval_of(metric)


def class_of(metric: Metric) -> str:
    """Return `derived from observed`, or `estimated, so it backs no claim`."""
    text = str(metric.class_)
    if metric.inputs:
        text += f" from {metric.inputs}"
    if metric.backs_nothing:
        text += ", so it backs no claim"
    return text


def freshness_of(suite: SuiteView) -> str:
    return suite.freshness.replace("_", " ")


def date_and_time(timestamp: str) -> str:
    """Turn `2025-03-01T09:30:12Z` into `2025-03-01 09:30 UTC`."""
    return f"{timestamp[:10]} {timestamp[11:16]} UTC"


def commit_of(point: HistoryPoint) -> str:
    return (point.revision or "")[:10]


def history_break(earlier: HistoryPoint, later: HistoryPoint) -> str:
    """Say why two values cannot be compared, or nothing where they can."""
    if earlier.methodology != later.methodology:
        return "methodology changed"
    if earlier.machine != later.machine:
        return "machine changed"
    if earlier.environment != later.environment:
        return "environment changed"
    return ""


def place(path: str, line: int | None) -> str:
    """Return `README.md:12`."""
    if line is None:
        return path
    return f"{path}:{line}"


def citation_count(uses: Sequence[CitedBy]) -> str:
    """Return `once`, or `3 times, 1 not standing`."""
    text = "once" if len(uses) == 1 else f"{len(uses):,} times"
    fallen = [use for use in uses if not use.stands]
    if len(fallen) == len(uses):
        return f"{text}, not standing"
    if fallen:
        return f"{text}, {len(fallen):,} not standing"
    return text


def reproduce_note(suite: SuiteView) -> str:
    """Explain the commands that run a recorded live suite again."""
    if suite.kind != "live" or not suite.runs:
        return ""
    return (
        "`record` runs only the pairs that have no record, so any recorded ones are moved out of "
        "the repository first. Each run is paid for again."
    )


def token_change(reduction: float | None) -> str:
    """Turn 0.3 into `30% fewer tokens`."""
    if reduction is None:
        return "no valid pair"
    if reduction == 0:
        return "no change"
    if reduction > 0:
        return f"{amount(reduction, 'ratio')} fewer tokens"
    return f"{amount(-reduction, 'ratio')} more tokens"


def median_reduction(segment: Segment) -> float | None:
    if segment.token_reduction is None:
        return None
    return segment.token_reduction.median


def segment_change(segment: Segment) -> str:
    return token_change(median_reduction(segment))


def costs_more(segment: Segment) -> bool:
    return segment.token_reduction is not None and segment.token_reduction.median < 0


def segments_of(suite: SuiteView, segments: Iterable[Segment]) -> list[Segment]:
    """Return a suite's segments by task, and by each other dimension that has several values."""
    if not suite.pairs.valid:
        return []
    own = [segment for segment in segments if segment.suite in (suite.id, None)]
    sizes = Counter(segment.dimension for segment in own)
    return [
        segment for segment in own if segment.dimension == "task" or sizes[segment.dimension] > 1
    ]


def pair_status(pair: Pair) -> str:
    return pair.status.replace("_", " ")


def pair_outcome(pair: Pair) -> str:
    """Return why a pair does not count, or else its change in tokens."""
    if pair.reasons:
        return "; ".join(pair.reasons)
    return token_change(pair.token_reduction)


def count_of(number: int | None) -> str:
    """Return `1,200`, or nothing for an unknown number."""
    if number is None:
        return ""
    return f"{number:,}"


def range_text(first: str, last: str) -> str:
    """Return `3 ms to 5 ms`, or `3 ms` where both ends read the same."""
    if first == last:
        return first
    return f"{first} to {last}"
