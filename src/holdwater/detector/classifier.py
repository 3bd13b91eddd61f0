"""Adds up a quantity's features, and says whether it is a measured result, and how surely."""

from functools import lru_cache
from typing import Any

from holdwater.detector.features import (
    amounts,
    bare_numbers,
    external,
    in_cells,
    in_document,
    in_headings,
    in_prose,
    in_unspaced,
    quantity_kind,
    ratios,
)
from holdwater.detector.registry import Effect, Feature, FeatureTable
from holdwater.detector.sections import Section
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Figure, Form
from holdwater.language.unspaced.context import UnspacedQuantity

THRESHOLD = 4.0
"""A quantity whose features weigh this much is a measured result."""
SURE = 9.0
"""From here on, we are sure that the project claims it today, unless a feature doubts that."""
SURE_IF_VOUCHED = 5.0
"""The same, where a feature vouches for it and none objects."""
SURE_IF_DISPUTED = 8.0
"""The same, where one feature vouches for it and another objects."""
OBJECTION = -2.0
"""A feature of this weight or less objects."""

TABLES: tuple[FeatureTable[Any], ...] = (
    in_document.DOCUMENT,
    in_headings.HEADINGS,
    quantity_kind.KIND,
    in_prose.PROSE,
    ratios.RATIO,
    amounts.AMOUNT,
    bare_numbers.BARE,
    in_unspaced.UNSPACED,
    in_cells.CELL,
    external.PATTERN,
)
"""Every feature, for the reference and the tests."""


def as_result(
    quantity: QuantityContext, section: Section, *, with_meaning: bool = True
) -> Figure | None:
    """Return an uncited quantity as a figure, if it is a measured result."""
    features = matching_features(quantity, section)
    score = sum(feature.weight for feature in features)
    if score < THRESHOLD:
        return None
    cues = _cues(tuple(features))
    is_sure = _is_sure(score, features, is_in_table=quantity.is_cell_value)
    figure = quantity.figure() if with_meaning else quantity.quoted()
    return figure._replace(cues=cues, is_sure=is_sure)


def matching_features(quantity: QuantityContext, section: Section) -> list[Feature]:
    """Return every feature that holds for an uncited quantity."""
    if quantity.start in quantity.passage.exception_offsets:
        return []
    if matched := external.PATTERN.matching(quantity):
        return matched
    tables = _tables_for(quantity)
    if not tables:
        return []
    features = [feature for table in tables for feature in table.matching(quantity)]
    return features + _features_of_section(section)


def _is_sure(score: float, features: list[Feature], *, is_in_table: bool) -> bool:
    effects = {feature.effect for feature in features}
    if Effect.DOUBTS in effects:
        return False
    if Effect.VOUCHES in effects:
        if any(feature.weight <= OBJECTION for feature in features):
            return score >= SURE_IF_DISPUTED
        return score >= SURE_IF_VOUCHED
    # A page that makes up cases does so in sentences. Its tables of results are as real as any.
    if Effect.CAUTIONS in effects and not is_in_table:
        return False
    return score >= SURE


@lru_cache(maxsize=256)
def _cues(features: tuple[Feature, ...]) -> tuple[str, ...]:
    """Word the features. The cells of a long table then share one copy of those words."""
    return tuple(map(_cue, features))


def _cue(feature: Feature) -> str:
    """Return `comparative +5` or `front page +1 (vouches)`."""
    cue = f"{feature.name} {feature.weight:+g}"
    if feature.effect:
        return f"{cue} ({feature.effect})"
    return cue


@lru_cache(maxsize=1)
def _features_of_section(section: Section) -> list[Feature]:
    """Return the kind of a section, for which its quantities ask in turn."""
    return in_document.DOCUMENT.matching(section)


def _tables_for(quantity: QuantityContext) -> list[FeatureTable[QuantityContext]]:
    """Return the tables that judge a quantity. With none, it cannot be a result."""
    if not _is_on_topic(quantity):
        return []
    if quantity.is_cell_value:
        if not in_cells.may_be_figure(quantity):
            return []
        return [quantity_kind.KIND, in_cells.CELL, in_headings.HEADINGS]
    if isinstance(quantity, UnspacedQuantity):
        if not in_unspaced.may_be_figure(quantity):
            return []
        return [quantity_kind.KIND, in_unspaced.UNSPACED, in_headings.HEADINGS]
    of_form = _table_for_form(quantity)
    if of_form is None:
        return []
    return [quantity_kind.KIND, of_form, in_prose.PROSE, in_headings.HEADINGS]


def _table_for_form(quantity: QuantityContext) -> FeatureTable[QuantityContext] | None:
    form = quantity.mention.form
    if form is Form.AMOUNT:
        return amounts.AMOUNT
    if form is Form.BARE:
        return bare_numbers.BARE if bare_numbers.may_be_figure(quantity) else None
    return ratios.RATIO if ratios.may_be_figure(quantity) else None


def _is_on_topic(quantity: QuantityContext) -> bool:
    """Whether its unit, or else its keywords, or else its heading, belong to a selected pack."""
    lexicon = quantity.passage.lexicon
    if lexicon.has_all_topics:
        return True
    topics = quantity.mention.unit_word.topics or quantity.keywords.topics
    if not topics:
        above = (*quantity.block.lead_in.entries, *quantity.block.heading.entries)
        topics = frozenset().union(*(entry.topics for entry in above))
    return not topics.isdisjoint(lexicon.topics)
