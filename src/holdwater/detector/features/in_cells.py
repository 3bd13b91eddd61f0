"""Features of the value in a table's cell, which is judged by its header and its row's label."""

from holdwater.detector.features.predicates import is_precise, is_round, names_quality
from holdwater.detector.registry import Effect, FeatureTable, table
from holdwater.language.cells import has_label_of_results
from holdwater.language.labels import CHOSEN_VALUE_TAGS, Label
from holdwater.language.mentions import Mention
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Form, Qualifier
from holdwater.language.tags import Tag, names_result, tags_of
from holdwater.model.terms import Measures

CELL = FeatureTable[QuantityContext]("the value of a table's cell")


def may_be_figure(quantity: QuantityContext) -> bool:
    """A bare number is none in the first column, or in `Windows 11`, `11 agents` or `*2`."""
    mention, text = quantity.mention, quantity.sentence
    if not mention.is_bare_in_cell:
        return True
    if not quantity.cell.row.tokens or mention.is_spelled:
        return False
    if not (has_label_of_results(quantity.cell, quantity.block) or _has_word_of_result(quantity)):
        return False
    following = text.tokens[mention.stop : mention.stop + 2]
    if following and following[0].text not in ("-", "/"):
        following = following[:1]
    if any(token.text.isalpha() and not names_result(token.entry) for token in following):
        return False
    if Tag.SCORE in text.tags and mention.first_number.decimals:
        return True  # F1 0.93
    return all(token.text in ("(", "=") for token in text.tokens[: mention.outer[0]])


def _is_count(mention: Mention) -> bool:
    return mention.form is Form.BARE and not mention.first_number.decimals


def _is_named_by(label: Label, mention: Mention) -> bool:
    """Whether the label is a result's name, or names a score and the number is like one."""
    if label.is_result:
        return not (_is_count(mention) and _is_plain_size(label))
    if mention.unit or _is_count(mention):
        return False
    if any(map(names_quality, label.tokens[-1:])):
        return mention.form is Form.PERCENT or is_precise(mention)
    return Tag.SCORE in label.tags and is_precise(mention)


def _has_word_of_result(quantity: QuantityContext) -> bool:
    return any(names_result(entry) for entry in quantity.sentence.entries)


def _is_plain_size(header: Label) -> bool:
    """`Size` may be of anything, where `Index size` and `Memory` say of what."""
    return any(len(entry.subject or ()) > 2 for entry in header.entries[:1])


def _is_context_size(header: Label) -> bool:
    """`Context` heads what a model can hold, where `Tokens` heads what was used."""
    if len(header.entries) != 1 or _is_plain_size(header):
        return False
    word = header.entries[0]
    return not word.unit and Measures.CONTEXT in (word.subject or ())


# What speaks for a result.


@CELL.feature("named by its label", +3.5, table("tool | latency", "a | 5 ms"), group="label")
def named_by_label(quantity: QuantityContext) -> bool:
    """Its column or its row is named for a result."""
    cell, mention = quantity.cell, quantity.mention
    return _is_named_by(cell.header, mention) or _is_named_by(cell.row, mention)


@CELL.feature("word in a label", +2.5, table("tool | baseline", "a | 5 ms"), group="label")
def word_in_label(quantity: QuantityContext) -> bool:
    """A header, the row's label or the caption has a word that goes with results."""
    if quantity.cell.all_headers.mentions_result or quantity.cell.row.mentions_result:
        return True
    return quantity.block.lead_in.names_metric and not quantity.mention.is_money


@CELL.feature("word in the cell", +3, table("tool | a", "b | 3x faster"))
def word_in_cell(quantity: QuantityContext) -> bool:
    """The cell itself names a metric or a change, or its column holds changes."""
    change = quantity.cell.header.change
    if change is not None and Tag.WEAK not in change.tags:
        return True
    return _has_word_of_result(quantity)


@CELL.feature("row of scores", +3.5, table("model | Quux | Zorb", "a | 84.3 | 0.91"))
def row_of_scores(quantity: QuantityContext) -> bool:
    """Several numbers like scores, side by side, are results whatever their columns are called."""
    return quantity.cell.scores_in_row > 1 and quantity.mention.first_number.decimals > 0


# Labels that name something else.


@CELL.feature("column of settings", -8, table("option | default", "a | 5 ms"))
def column_of_settings(quantity: QuantityContext) -> bool:
    """The header names a setting, limit, price or target, and the figure does not look measured."""
    mention, header = quantity.mention, quantity.cell.header
    is_cost = mention.is_money or quantity.keywords.measures == {Measures.COST}
    if is_cost and Tag.TARIFF in header.tags:
        return True  # Input cost; Monthly
    if mention.unit and is_precise(mention) and quantity.cell.figures_in_row > 1:
        return mention.is_money and header.names_setting
    if Tag.SCORE in header.tags and is_precise(mention) and Tag.TARGET not in header.tags:
        return False  # Accuracy on the mismatched set
    if header.names_setting:
        return True
    if Tag.SCHEDULE in header.tags and mention.is_in("s"):
        return True
    if Tag.CAPACITY in header.tags or (_is_count(mention) and _is_context_size(header)):
        return not is_precise(mention)
    if header.tags.isdisjoint(CHOSEN_VALUE_TAGS):
        return False
    # `Max` may also head the worst of some measurements.
    is_measured = header.names_metric and (is_precise(mention) or mention.is_subsecond)
    return not (is_measured or mention.is_ratio or quantity.block.introduce_results)


@CELL.feature("row of a setting", -4, table("a | b", "timeout | 5 s"))
def row_of_setting(quantity: QuantityContext) -> bool:
    """The cell, or the short label of its row, names a setting or a target."""
    cell = quantity.cell
    if quantity.mention.is_ratio or cell.figures_in_row > 3:
        return False
    if not quantity.sentence.tags.isdisjoint(CHOSEN_VALUE_TAGS):
        return True
    # `set` is also an operation to time.
    is_short = len(cell.row.tokens) < 3 and Tag.INSTRUCTION not in cell.row.tags
    return is_short and cell.row.names_setting


@CELL.feature("identifier", -5, table("latency | version", "a | 2.1"))
def identifier(quantity: QuantityContext) -> bool:
    """Versions, ranks and counts of threads say which case is meant."""
    mention, header, row = quantity.mention, quantity.cell.header, quantity.cell.row
    if Tag.LABEL in header.tags and not header.unit:
        return mention.is_bare_in_cell or mention.is_ratio
    if mention.form is not Form.BARE:
        return False
    if Tag.LABEL in row.tags:
        return len(row.tokens) == 1 or (_is_count(mention) and len(row.tokens) < 7)
    texts = [token.text for token in row.tokens]
    is_version = any("." in text for text in texts) and not any(text[0].isalpha() for text in texts)
    return is_version and not header.mentions_result


@CELL.feature("the set-up", -6, table("dataset | size", "a | 2.1 GB"))
def set_up(quantity: QuantityContext) -> bool:
    """The size of a data set, or the round size of a device, describes what was run."""
    mention, cell = quantity.mention, quantity.cell
    if not mention.is_in("B"):
        return False
    if _is_plain_size(cell.header) and Tag.DATASET in tags_of(cell.all_headers.entries[:2]):
        return True
    if Tag.DATASET in cell.row.tags and cell.figures_in_row < 2:
        return True
    is_of_device = Tag.HARDWARE in cell.row.tags or Tag.HARDWARE in cell.all_headers.tags
    return is_of_device and not is_precise(mention)


@CELL.feature("table of something else", -7, table("tool | respondents", "a | 40%"))
def off_topic(quantity: QuantityContext) -> bool:
    """The table is about people, sales or formulas."""
    cell = quantity.cell
    if Tag.SURVEY in cell.all_headers.tags or Tag.OFF_TOPIC in cell.header.tags:
        return True
    return Tag.DEFINITION in cell.all_headers.tags and not cell.header.is_result


@CELL.feature("first column", -4, table("size | a", "8 kB | b"))
def first_column(quantity: QuantityContext) -> bool:
    """The first column usually holds the input."""
    return not quantity.cell.row.tokens and not _has_word_of_result(quantity)


# Numbers that are seldom results.


@CELL.feature("chosen number", -3, table("type | size", "int | 4 bytes"))
def chosen_number(quantity: QuantityContext) -> bool:
    """Round counts, the width of a type and a lone time of 1, 10 or 100 were chosen."""
    mention = quantity.mention
    if mention.is_in("s"):
        is_lone = quantity.cell.figures_in_row == 1 and mention.qualifier is Qualifier.EXACT
        return is_lone and mention.value in (1, 10, 100)
    if mention.unit and mention.unit.base == "B" and mention.unit.factor == 1:
        return not mention.is_bare_in_cell and mention.value in (1, 2, 4, 8)
    if mention.is_in("tokens"):
        return is_round(mention)
    is_binary = mention.value > 0 and mention.value % 256 == 0 and mention.first_number.scale == 1
    return is_binary and _is_count(mention)


@CELL.feature("rough size", 0, table("image | size", "a | ~600 MB"), effect=Effect.DOUBTS)
def rough_size(quantity: QuantityContext) -> bool:
    """A lone size in round megabytes, under a plain `Size`, is often that of an input."""
    mention, cell = quantity.mention, quantity.cell
    if not _is_plain_size(cell.header) or cell.figures_in_row > 1 or is_precise(mention):
        return False
    if mention.unit_word.unit not in ("MB", "GB"):
        return False
    return mention.value % 50 == 0 or mention.qualifier is not Qualifier.EXACT


@CELL.feature("count", -2, table("a | baseline", "b | 12"))
def count(quantity: QuantityContext) -> bool:
    """Whole numbers and small tallies count things, unless they are named results and not round."""
    mention = quantity.mention
    if _is_count(mention) and mention.value % 5 == 0:
        return True
    is_small_tally = mention.tally is not None and mention.tally[1] < 10
    return (_is_count(mention) or is_small_tally) and not named_by_label(quantity)


@CELL.feature("the baseline", -20, table("tool | speed", "a | 1.00x"))
def baseline(quantity: QuantityContext) -> bool:
    """A ratio of one is the reference row, which claims nothing."""
    mention = quantity.mention
    is_relative = mention.form is Form.BARE and Tag.RATIO in quantity.cell.header.tags
    return mention.value == 1 and (mention.form is Form.MULTIPLIER or is_relative)
