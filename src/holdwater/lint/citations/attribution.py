"""Whom a sentence or row is about, where that is not the side or member that a metric measures.

Only a series' own name is recognised, and only in the plainest English constructions.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from holdwater.language.statements import Statement
from holdwater.model.formatting import treatment_over_control
from holdwater.model.metrics import Metric
from holdwater.model.terms import Better, Comparison

_AS_STANDARD = (
    r"(?:than|as|vs\.?|versus|against|over|beats|outperforms|compared (?:to|with)|relative to) "
    r"(?:the )?"
)
# `pytest is 3x faster with this plugin` has pytest as its subject, and is about the plugin.
_CIRCUMSTANCE = re.compile(
    rf"\b(?:with|when|if|using|via|through|under|after|once|now|here|{_AS_STANDARD})\b", re.I
)
_AND_VERB = r"(?: one| version)? (?:is|was|has|takes|took|uses|used|needs|runs)\b"
_MARKS = "*†‡§¹²³⁴⁵ "
_LONGEST_NAME = 4
_LEAST_RATIO = 1e-15


def plain(name: str) -> str:
    return " ".join(name.casefold().split())


def unmarked(cell: str) -> str:
    """Take a footnote's mark, or an emoji, off a row's label."""
    return "".join(char for char in cell if char < "\u2190" or char.isalnum()).strip(_MARKS)


def label_of(row: Statement) -> str:
    return plain(unmarked(next(filter(None, row.cells), "")))


def sides_of(metric: Metric) -> tuple[str, str] | None:
    """Return what people would call the control and the treatment: where their names differ."""
    if not metric.compare or len(metric.arms or ()) != 2:
        return None
    control, treatment = (arm.name.split("/") for arm in metric.arms or ())
    differing = [pair for pair in zip(control, treatment, strict=False) if pair[0] != pair[1]]
    return differing[0] if differing and all(differing[0]) else None


def is_about_control(metric: Metric, text: str) -> bool:
    """`grep is 3x slower than ours`."""
    sides = sides_of(metric)
    return sides is not None and _is_about(*sides, text)


def is_row_of_control(metric: Metric, label: str, labels: Collection[str]) -> bool:
    """With no row for the treatment, a row named `grep` may as well mean `against grep`."""
    sides = sides_of(metric)
    return sides is not None and plain(sides[0]) == label and plain(sides[1]) in labels


def ratio_of(metric: Metric, value: float) -> float:
    """Return the treatment over the control, as something that one can divide by."""
    return max(treatment_over_control(metric, value), _LEAST_RATIO)


def swapped(metric: Metric) -> Metric:
    """Return a comparison as the control sees it."""

    def turn(value: float) -> float:
        if metric.compare is Comparison.DIFFERENCE:
            return -value
        ratio = 1 / ratio_of(metric, value)
        return ratio - 1 if metric.better is Better.HIGHER else 1 - ratio

    interval = metric.interval
    return replace(
        metric,
        value=turn(metric.value or 0),
        interval=interval and replace(interval, low=turn(interval.high), high=turn(interval.low)),
    )


@lru_cache(maxsize=64)
def subjects_of(text: str) -> Sequence[str]:
    """Return each run of opening words that may be the one thing that a sentence is about."""
    words = text[:200].casefold().removeprefix("the ").split()[:_LONGEST_NAME]
    runs = [" ".join(words[:count]) for count in range(1, len(words) + 1)]
    return [] if _CIRCUMSTANCE.search(text) else runs


@lru_cache(maxsize=64)
def names(name: str, text: str) -> bool:
    return _find(name, text) is not None


@lru_cache(maxsize=64)
def _is_about(subject: str, other: str, text: str) -> bool:
    if subject.casefold() not in text.casefold() or _find(subject, text, _AS_STANDARD):
        return False
    first, second = _find(subject, text), _find(other, text, _AS_STANDARD)
    if not (first and second):
        opens = re.match(rf"(?:the )?{re.escape(subject)}{_AND_VERB}", text, re.IGNORECASE)
        return bool(opens) and not (_CIRCUMSTANCE.search(text) or names(other, text))
    # `grep vs. ours` is a title, which has no subject.
    is_title = second.start() == first.end() + 1 and second[0].lower().startswith("v")
    return second.start() == 0 or (first.end() <= second.start() and not is_title)


def _find(name: str, text: str, before: str = "") -> re.Match[str] | None:
    return re.search(rf"(?<![\w-]){before}{re.escape(name)}(?![\w-])", text, re.IGNORECASE)
