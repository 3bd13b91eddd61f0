"""The feature that comes from a user's pack."""

from holdwater.detector.registry import FeatureTable
from holdwater.language.quantity_context import QuantityContext

PATTERN = FeatureTable[QuantityContext]("a match of a pack's pattern")


@PATTERN.feature("a pack's pattern", +9, "It has 900 stars.")
def in_pattern(quantity: QuantityContext) -> bool:
    """A pack's pattern, such as `[0-9]+ stars`, is enough by itself."""
    return quantity.start in quantity.passage.pattern_offsets
