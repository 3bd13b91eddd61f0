"""Whose figure it is: notices a sentence or row that is about another series than the cited one.

Only the names of series and of family members are recognised, and only in the plainest English.
"""

import re
from collections.abc import Collection
from functools import lru_cache

from holdwater.language.statements import Statement
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.names import (
    ArmNames,
    arm_names,
    find_name,
    member_names,
    mentions,
    normalize,
    row_label,
)
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric

# The words before what something is compared with.
_THAN = (
    r"(?:than|as|vs\.?|versus|against|over|beats|outperforms|compared (?:to|with)|relative to) "
    r"(?:the )?"
)
# With one of these, a sentence may not be about its subject: `pytest is 3x faster with this
# plugin` is about the plugin.
_CIRCUMSTANCE = re.compile(
    rf"\b(?:with|when|if|using|via|through|under|after|once|now|here|{_THAN})\b", re.IGNORECASE
)
_VERB_AFTER_NAME = r"(?: one| version)? (?:is|was|has|takes|took|uses|used|needs|runs)\b"
_MOST_WORDS_IN_A_NAME = 4
_MOST_CHARACTERS_IN_A_NAME = 200


def is_about_control(metric: Metric, text: str) -> bool:
    """Whether a sentence has a comparison's control as its subject: `grep is 3x slower`."""
    names = arm_names(metric)
    return names is not None and _has_control_as_subject(names, text)


def is_row_of_control(metric: Metric, row: Statement, row_labels: Collection[str]) -> bool:
    """Whether the row is named for a comparison's control, and another row for its treatment.

    With no row for the treatment, a row named `grep` may as well mean `against grep`.
    """
    names = arm_names(metric)
    if names is None:
        return False
    return normalize(names.control) == row_label(row) and normalize(names.treatment) in row_labels


def check_attribution(
    metric: Metric, statement: Statement, index: MetricIndex, row_labels: Collection[str]
) -> Objection | None:
    """Refuse a true figure under the wrong name: `xz decodes at 500 MB/s`, citing lz4's speed."""
    if metric.member:
        other = _other_member_named(metric, metric.member.family, statement, index)
    else:
        other = _other_series_named(metric, statement, index, row_labels)
    if other is None:
        return None
    # A statement that cites both is comparing them.
    for figure in statement.figures:
        if figure.citation and figure.citation.metric == other.id:
            return None
    problem = f"is said of what `{other.id}` measures, and cites `{metric.id}`"
    return Objection(problem, f"cite `{other.id}`, or name the other")


@lru_cache(maxsize=64)
def _has_control_as_subject(names: ArmNames, text: str) -> bool:
    if names.control.casefold() not in text.casefold():
        return False
    if find_name(names.control, text, after=_THAN):
        return False

    control = find_name(names.control, text)
    than_treatment = find_name(names.treatment, text, after=_THAN)
    if control and than_treatment:
        # `Compared to ours, grep is 3x slower`
        if than_treatment.start() == 0:
            return True
        # `grep is 3x slower than ours`, but not the title `grep vs. ours`, which has no subject.
        is_adjacent = than_treatment.start() == control.end() + 1
        is_title = is_adjacent and than_treatment[0].lower().startswith("v")
        return control.end() <= than_treatment.start() and not is_title

    # `grep is 3x slower`, with nothing else that the sentence could be about.
    if _CIRCUMSTANCE.search(text) or mentions(names.treatment, text):
        return False
    opening = rf"(?:the )?{re.escape(names.control)}{_VERB_AFTER_NAME}"
    return re.match(opening, text, re.IGNORECASE) is not None


def _other_member_named(
    metric: Metric, family: str, statement: Statement, index: MetricIndex
) -> Metric | None:
    """Return the member that the statement is about, if it never names the cited member."""
    if statement.cells:
        named = index.members_named(family, statement.cells)
        text = statement.surroundings
    else:
        named = index.members_named(family, _possible_subjects(statement.text))
        text = statement.text
    if not named or metric in named:
        return None
    if any(mentions(name, text) for name in member_names(metric)):
        return None
    return named[0]


@lru_cache(maxsize=64)
def _possible_subjects(text: str) -> tuple[str, ...]:
    """Return the opening word, the opening two words and so on: `xz`, `xz decodes`, …"""
    if _CIRCUMSTANCE.search(text):
        return ()
    opening = text[:_MOST_CHARACTERS_IN_A_NAME].casefold().removeprefix("the ")
    words = opening.split()[:_MOST_WORDS_IN_A_NAME]
    return tuple(" ".join(words[:count]) for count in range(1, len(words) + 1))


def _other_series_named(
    metric: Metric, statement: Statement, index: MetricIndex, row_labels: Collection[str]
) -> Metric | None:
    """Return the metric of `/time/old` where the row `old` cites that of `/time/new`.

    There must also be a row `new`, which shows that the rows are named for that part of the series.
    """
    if metric.compare or not metric.arms:
        return None
    label = row_label(statement)
    parts = normalize(metric.arms[0].name).split("/")
    if not label or label in parts:
        return None
    for position, part in enumerate(parts):
        if part and part in row_labels:
            series = "/".join([*parts[:position], label, *parts[position + 1 :]])
            if other := index.metric_of_series(metric.suite, series):
                return other
    return None
