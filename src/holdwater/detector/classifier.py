"""Adds up the features of a quantity, and says whether they make it a measured result."""

from holdwater.detector.features import (
    amounts,
    bare_numbers,
    external,
    in_cells,
    in_headings,
    in_prose,
    quantity_kind,
    ratios,
)
from holdwater.detector.registry import Feature, FeatureTable
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Form

THRESHOLD = 4.0
"""A quantity whose features weigh this much is a measured result."""

TABLES = {
    "kind": quantity_kind.KIND,
    "score": bare_numbers.SCORE,
    "pair": bare_numbers.PAIR,
    "ratio": ratios.RATIO,
    "amount": amounts.AMOUNT,
    "time": amounts.TIME,
    "size": amounts.SIZE,
    "count": amounts.COUNT,
    "prose": in_prose.PROSE,
    "cell": in_cells.CELL,
    "headings": in_headings.HEADINGS,
    "pattern": external.PATTERN,
    "citation": external.CITATION,
}
"""Every table of features, for listing and testing them."""


def cues_of_result(quantity: QuantityContext) -> tuple[str, ...]:
    """Return `("multiplier +2.5", "comparative +5")` for a measured result, and else nothing."""
    features = matching_features(quantity)
    if sum(feature.weight for feature in features) < THRESHOLD:
        return ()
    return tuple(f"{feature.name} {feature.weight:+g}" for feature in features if feature.weight)


def matching_features(quantity: QuantityContext) -> list[Feature]:
    """Return every feature that holds for an uncited quantity."""
    tables = _tables_for(quantity)
    if not tables:
        return []
    tables.append(external.CITATION)
    return [feature for table in tables for feature in table.matching(quantity)]


def _tables_for(quantity: QuantityContext) -> list[FeatureTable]:
    """Return the tables that judge a quantity. With none, it cannot be a result."""
    if quantity.start in quantity.passage.exception_offsets:
        return []
    if quantity.start in quantity.passage.pattern_offsets:
        return [external.PATTERN]
    if not _is_on_topic(quantity):
        return []
    if quantity.is_cell_value:
        if not in_cells.may_be_figure(quantity):
            return []
        return [quantity_kind.KIND, in_cells.CELL, in_headings.HEADINGS]
    of_form = _tables_for_form(quantity)
    if not of_form:
        return []
    return [quantity_kind.KIND, *of_form, in_prose.PROSE, in_headings.HEADINGS]


def _tables_for_form(quantity: QuantityContext) -> list[FeatureTable]:
    mention = quantity.mention
    if mention.form is Form.AMOUNT:
        if mention.is_in("s"):
            return [amounts.AMOUNT, amounts.TIME]
        if mention.is_in("B"):
            return [amounts.AMOUNT, amounts.SIZE]
        return [amounts.AMOUNT, amounts.COUNT]
    if mention.form is Form.BARE:
        if bare_numbers.is_score(quantity):
            return [bare_numbers.SCORE]
        if bare_numbers.is_before_and_after(quantity):
            return [bare_numbers.PAIR]
        return []
    if mention.is_everyday_word and not ratios.is_said_of_metric(quantity):
        return []
    return [ratios.RATIO]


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
