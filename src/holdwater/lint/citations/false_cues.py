"""Drops what the words only seem to say, which shows once the cited metric is known.

`88% of the time` is about time, unless it cites a score.
"""

from collections.abc import Sequence

from holdwater.language.statements import Change, Figure, Form, Level, Role, Slot
from holdwater.lint.citations.direction import is_regression
from holdwater.lint.citations.figure_direction import magnitude
from holdwater.lint.citations.identity import Identity
from holdwater.lint.citations.metric_values import has_risen
from holdwater.lint.citations.name_words import said_in, stem_set
from holdwater.lint.counted_things import is_counted_thing
from holdwater.model.metrics import Metric, declared_id
from holdwater.model.terms import Comparison, Measures

_COMPRESSION = stem_set("compress decompress")
_SIZES = stem_set("ratio size memory output")
_KEEPING = stem_set("pay retain preserve maintain")
_OUTCOMES = {
    "ahead": Change.BETTER,
    "behind": Change.WORSE,
    "above": Change.HIGHER,
    "below": Change.LOWER,
}


def without_false_cues(identity: Identity, figure: Figure) -> Figure:
    meaning = figure.meaning
    if _is_plain_level(identity, figure) or _is_share_named_for_change(identity, figure):
        meaning = meaning._replace(change=None)
    if _is_subject_of_case_above(identity, figure):
        meaning = meaning._replace(subjects=frozenset())
    if _is_frequency(identity, figure) or _names_own_unit(identity, figure):
        meaning = meaning._replace(subjects=frozenset())
    if _is_compression_timed(identity, figure) or _names_own_case(identity, figure):
        meaning = meaning._replace(subjects=frozenset())
    if _is_price_of_regression(identity, figure):
        meaning = meaning._replace(subjects=frozenset(), change=Change.WORSE)
    if _is_share_of_control(identity, figure) or _is_shrunk_to(identity.metric, figure):
        meaning = as_remainder(figure._replace(meaning=meaning)).meaning
    if identity.metric.compare and meaning.change is None:
        meaning = meaning._replace(change=_outcome_of_contest(figure))
    return figure._replace(meaning=meaning)


def may_be_remainder(metric: Metric, figure: Figure) -> bool:
    """After a verb that no rule pack knows, `40% of the work` may be saved, or may be left."""
    is_part = figure.quantity.form is Form.PERCENT and figure.frame.is_part
    return is_part and metric.compare is Comparison.RATIO and not figure.meaning.change


def as_remainder(figure: Figure) -> Figure:
    less, more = Change.LOWER, Change.HIGHER
    # Less speed is more time.
    if figure.meaning.subjects == {Measures.TIME, Measures.THROUGHPUT}:
        less, more = Change.WORSE, Change.BETTER
    change = less if magnitude(figure.quantity) < 100 else more
    return figure._replace(meaning=figure.meaning._replace(change=change, remains=True, level=None))


def _is_share_of_control(identity: Identity, figure: Figure) -> bool:
    """`58% of what grep needs` and `you pay 60% of the price` give what remains, not the change."""
    if not may_be_remainder(identity.metric, figure):
        return False
    whole = figure.frame.with_role(Role.WHAT, Role.AGAINST)
    if any(slot.preposition == "of" for slot in whole) or _is_owned_by_control(identity, whole):
        return True
    verbs = said_in(figure.frame.with_role(Role.WHO, Role.DOES))
    # `It keeps 94% of the output out of the context` keeps no score.
    keeps_score = "keep" in verbs and identity.metric.measures is Measures.QUALITY
    return keeps_score or not _KEEPING.isdisjoint(verbs)


def _is_shrunk_to(metric: Metric, figure: Figure) -> bool:
    """`It shrinks photos to 70%` gives what remains of them."""
    meaning = figure.meaning
    if metric.compare is not Comparison.RATIO or figure.quantity.form is not Form.PERCENT:
        return False
    is_lowered_to = meaning.level is Level.TO and figure.frame.way_of_verb is Change.LOWER
    return is_lowered_to and not meaning.change and has_risen(metric) is False


def _is_owned_by_control(identity: Identity, slots: Sequence[Slot]) -> bool:
    """`95% of the strong model's quality`"""
    is_owned = any(word.endswith(("'s", "’s")) for slot in slots for word in slot.words)
    return is_owned and identity.control.is_spelled_out(said_in(slots))


def _outcome_of_contest(figure: Figure) -> Change | None:
    """`2 points ahead of grep` is better, and `2 points behind grep` is worse."""
    for slot in figure.frame.with_role(Role.AGAINST):
        if slot.preposition in _OUTCOMES:
            return _OUTCOMES[slot.preposition]
    return None


def _is_plain_level(identity: Identity, figure: Figure) -> bool:
    """The `88%` of `it improves on BERT with 88%` is a score, and not the size of a change."""
    if identity.metric.compare or figure.frame.has_own_change or figure.header:
        return False
    is_signed = figure.quantity.text.startswith(("+", "-", "−"))
    return figure.quantity.form in (Form.PERCENT, Form.AMOUNT) and not is_signed


def _is_share_named_for_change(identity: Identity, figure: Figure) -> bool:
    """`It removes 7% of the records` gives a level, where the metric is the share `removed`."""
    metric, meaning = identity.metric, figure.meaning
    if metric.compare or metric.unit != "ratio" or not meaning.change or meaning.subjects:
        return False
    name = declared_id(metric) if figure.frame.is_part else figure.header
    return any(entry.change is meaning.change for entry in identity.entries_of(name))


def _is_subject_of_case_above(identity: Identity, figure: Figure) -> bool:
    """Under `Time by number of prompts`, a metric titled `10 prompts` need not count tokens."""
    cases = [slot.text for slot in figure.frame.with_role(Role.ABOVE) if slot.preposition]
    entries = identity.entries_of(" ".join(cases))
    if any(entry.subject for entry in identity.entries_of(figure.header)):
        return False
    return any(entry.subject == figure.meaning.subjects for entry in entries)


def _is_frequency(identity: Identity, figure: Figure) -> bool:
    """`It finds the answer 88% of the time` is not about time."""
    metric = identity.metric
    is_score = not metric.compare and metric.measures is Measures.QUALITY
    return is_score and [slot.text for slot in figure.frame.with_role(Role.WHAT)] == ["time"]


def _names_own_unit(identity: Identity, figure: Figure) -> bool:
    """`75% fewer instructions` is about time, unless the series count instructions."""
    units = {arm.unit for arm in identity.metric.arms or () if is_counted_thing(arm.unit)}
    return any(slot.text in units for slot in figure.frame.with_role(Role.WHAT))


def _names_own_case(identity: Identity, figure: Figure) -> bool:
    """`on GSM8K` suggests a score, unless it only says which member of a family is meant."""
    is_named = identity.member.is_said(said_in(figure.frame.with_role(Role.ON)))
    return is_named and figure.meaning.subjects == identity.subjects_of_member


def _is_price_of_regression(identity: Identity, figure: Figure) -> bool:
    """`Tracing costs 3%` owns up to a loss, and need not be about money."""
    if figure.meaning.change or figure.quantity.form is not Form.PERCENT:
        return False
    verbs = [slot.words[0].lower() for slot in figure.frame.with_role(Role.DOES) if slot.words]
    return verbs in (["cost"], ["costs"]) and is_regression(identity.metric)


def _is_compression_timed(identity: Identity, figure: Figure) -> bool:
    """`Compression gains 8%` is about size, unless the metric times that very task."""
    meaning, frame = figure.meaning, figure.frame
    is_speed = identity.metric.measures in (Measures.TIME, Measures.THROUGHPUT)
    if not is_speed or Measures.SIZE not in meaning.subjects or meaning.change is Change.LOWER:
        return False
    if figure.quantity.unit or frame.with_role(Role.WHAT):
        return False
    said = said_in(frame.with_role(Role.WHO, Role.DOES, Role.ON))
    return bool(said & _COMPRESSION & identity.stems) and said.isdisjoint(_SIZES)
