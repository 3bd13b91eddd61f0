"""Features of what stands over a sentence or a table: its headings and its introduction."""

from holdwater.detector.features.predicates import is_set_apart
from holdwater.detector.registry import FeatureTable
from holdwater.language.labels import CHOSEN_VALUE_TAGS
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.tags import Tag, tags_of

HEADINGS = FeatureTable()


def _is_listed(quantity: QuantityContext) -> bool:
    """Whether it stands in a table or list, with few words of its own."""
    return quantity.is_cell_value or is_set_apart(quantity)


def _has_heading_of_settings(quantity: QuantityContext) -> bool:
    return not quantity.block.heading.tags.isdisjoint(CHOSEN_VALUE_TAGS)


@HEADINGS.feature("checklist", -4, "- [ ] 90% coverage")
def checklist(quantity: QuantityContext) -> bool:
    """A checklist holds things to do."""
    return quantity.block.is_task


@HEADINGS.feature("in a header", -2, "| tool | 4 kB blocks |\n|-|-|")
def in_header(quantity: QuantityContext) -> bool:
    """A quantity in a table's header names its column."""
    return quantity.block.is_header_row


# The nearest label that says what kind of figures follow.


@HEADINGS.feature("heading of targets", -2, "# Our goals\n\n- 90% coverage", group="label")
def of_targets(quantity: QuantityContext) -> bool:
    """The heading ends in a word such as `goals`."""
    return Tag.TARGET in tags_of(quantity.block.heading.entries[-1:])


@HEADINGS.feature("mixed heading", 0, "# Memory limits\n\n- 5 MB", group="label")
def mixed(quantity: QuantityContext) -> bool:
    """A heading of both settings and results says nothing either way."""
    return _has_heading_of_settings(quantity) and quantity.block.heading.introduces_results


@HEADINGS.feature("heading of settings", -1.5, "# Options\n\n- 5 MB", group="label")
def of_settings(quantity: QuantityContext) -> bool:
    """The heading speaks of settings, targets or prices."""
    return _has_heading_of_settings(quantity)


@HEADINGS.feature("heading of results", +2, "# Benchmarks\n\n- 5 ms", group="label")
def listed_under_results(quantity: QuantityContext) -> bool:
    """A listed figure takes its sense from the heading."""
    return quantity.block.heading.introduces_results and _is_listed(quantity)


@HEADINGS.feature("heading of results", +0.5, "# Benchmarks\n\nIt is 5 ms here.", group="label")
def under_results(quantity: QuantityContext) -> bool:
    """A whole sentence mostly speaks for itself."""
    return quantity.block.heading.introduces_results


@HEADINGS.feature("introduced as results", +2, "Results:\n\n- 5 ms", group="label")
def listed_as_results(quantity: QuantityContext) -> bool:
    """A listed figure takes its sense from the list's introduction."""
    return quantity.block.lead_in.introduces_results and _is_listed(quantity)


@HEADINGS.feature("introduced as results", +0.5, "Results:\n\n- It is 5 ms here.", group="label")
def as_results(quantity: QuantityContext) -> bool:
    """A whole sentence mostly speaks for itself."""
    return quantity.block.lead_in.introduces_results


@HEADINGS.feature("section of results", +0.5, "# Benchmarks\n## A\n- 5 ms", group="label")
def section_of_results(quantity: QuantityContext) -> bool:
    """An outer heading speaks of benchmarks or performance."""
    return not quantity.block.outer_headings.tags.isdisjoint((Tag.MEASURED, Tag.MERIT))


# Labels that count whatever the nearest one says.


@HEADINGS.feature("section of targets", -1.5, "# Roadmap\n## A\n- 5 ms")
def section_of_targets(quantity: QuantityContext) -> bool:
    """An outer heading speaks of plans or goals."""
    block = quantity.block
    return Tag.TARGET in block.outer_headings.tags and Tag.TARGET not in block.heading.tags


@HEADINGS.feature("introduced as targets", -2, "We aim for:\n\n- 5 ms")
def as_targets(quantity: QuantityContext) -> bool:
    """The introduction ends by speaking of goals."""
    return Tag.TARGET in tags_of(quantity.block.lead_in.entries[-6:])


@HEADINGS.feature("introduced as conditions", -3, "It stops when:\n\n- 5 ms pass")
def as_conditions(quantity: QuantityContext) -> bool:
    """The introduction ends in `when:` or `if:`."""
    return Tag.CONDITION in tags_of(quantity.block.lead_in.entries[-2:])


@HEADINGS.feature("a survey", -4, "# Survey\n\n- 80%")
def survey(quantity: QuantityContext) -> bool:
    """The figures that follow are about people."""
    return Tag.SURVEY in quantity.block.heading.tags or Tag.SURVEY in quantity.block.lead_in.tags
