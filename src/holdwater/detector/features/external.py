"""Features that come from outside the wording: a user's pattern, or a citation beside it."""

from holdwater.detector.registry import FeatureTable
from holdwater.language.quantity_context import QuantityContext

PATTERN = FeatureTable()
CITATION = FeatureTable()


@PATTERN.feature("a pack's pattern", +4, "It has 900 stars.")
def in_pattern(quantity: QuantityContext) -> bool:
    """A pack's pattern, such as `[0-9]+ stars`, weighs as much as the threshold."""
    return quantity.start in quantity.passage.pattern_offsets


@CITATION.feature("beside a cited figure", +3, "It takes [5 ms](EVIDENCE.md#a), not 9 ms.")
def beside_cited(quantity: QuantityContext) -> bool:
    """A figure of the same kind as a cited one is usually what that is compared with."""
    return quantity.mention.kind in quantity.cited_kinds
