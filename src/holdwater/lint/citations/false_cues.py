"""Drops what the words only seem to say, which shows once the cited metric is known.

`88% of the time` is about time, unless it cites a score.
"""

from holdwater.language.statements import Change, Figure, Form, Role
from holdwater.lint.citations.direction import is_regression
from holdwater.lint.citations.identity import Identity
from holdwater.lint.citations.name_words import said_in, stem_set
from holdwater.lint.counted_things import is_counted_thing
from holdwater.model.terms import Measures

_COMPRESSION = stem_set("compress decompress")
_SIZES = stem_set("ratio size memory output")


def without_false_cues(identity: Identity, figure: Figure) -> Figure:
    meaning = figure.meaning
    if _is_plain_level(identity, figure):
        meaning = meaning._replace(change=None)
    if _is_frequency(identity, figure) or _names_own_unit(identity, figure):
        meaning = meaning._replace(subjects=frozenset())
    if _is_compression_timed(identity, figure) or _names_own_case(identity, figure):
        meaning = meaning._replace(subjects=frozenset())
    if _is_price_of_regression(identity, figure):
        meaning = meaning._replace(subjects=frozenset(), change=Change.WORSE)
    return figure._replace(meaning=meaning)


def _is_plain_level(identity: Identity, figure: Figure) -> bool:
    """The `88%` of `it improves on BERT with 88%` is a score, and not the size of a change."""
    if identity.metric.compare or figure.frame.has_own_change or figure.header:
        return False
    is_signed = figure.quantity.text.startswith(("+", "-", "−"))
    return figure.quantity.form in (Form.PERCENT, Form.AMOUNT) and not is_signed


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
