"""Features of what stands over a sentence or a table: its headings and its introduction."""

from holdwater.detector.features.predicates import is_set_apart
from holdwater.detector.registry import Effect, FeatureTable
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.tags import Tag, tags_of

HEADINGS = FeatureTable[QuantityContext]("the headings and the introduction")


@HEADINGS.feature("in a header", -4, "| tool | 4 kB blocks |\n|-|-|")
def in_header(quantity: QuantityContext) -> bool:
    """A quantity in a table's header names its column."""
    return quantity.block.is_header_row


@HEADINGS.feature("among targets", -4, "- [ ] 90% coverage", group="label", effect=Effect.DOUBTS)
def among_targets(quantity: QuantityContext) -> bool:
    """A checklist, or a list under goals, limits or conditions, says what ought to be."""
    block = quantity.block
    if block.is_task or Tag.CONDITION in tags_of(block.lead_in.entries[-2:]):
        return True
    if Tag.SETTING in tags_of(block.heading.entries[-1:]) and is_set_apart(quantity):
        return not quantity.is_cell_value and not quantity.keywords.change  # System requirements
    # `Success criteria`, `We aim for:`, `Expected gains:`
    lead_in = block.lead_in.entries
    return Tag.TARGET in tags_of((*block.heading.entries[-1:], *lead_in[:1], *lead_in[-3:]))


@HEADINGS.feature("listed as a result", +1.5, "# Benchmarks\n\n- 5 ms", group="label")
def listed_as_result(quantity: QuantityContext) -> bool:
    """A figure in a list or table takes its sense from the heading or the introduction."""
    block = quantity.block
    if not (quantity.is_cell_value or is_set_apart(quantity)):
        return False
    return block.introduce_results or Tag.MEASURED in block.outer_headings.tags
