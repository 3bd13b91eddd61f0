"""Features of the value in a table's cell, which is judged by its header and its row's label."""

from holdwater.detector.features.predicates import is_precise, is_scale
from holdwater.detector.registry import FeatureTable, table
from holdwater.language.labels import CHOSEN_VALUE_TAGS, Label
from holdwater.language.mentions import Mention
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Form, Qualifier
from holdwater.language.tags import Tag, names_result, tags_of
from holdwater.model.terms import Measures

CELL = FeatureTable()


def may_be_figure(quantity: QuantityContext) -> bool:
    """A bare number is none in the first column, or in `Windows 11`, `11 agents` or `*2`."""
    mention, text = quantity.mention, quantity.sentence
    if not mention.is_bare_in_cell:
        return True
    if not quantity.cell.row.tokens or mention.is_spelled:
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
    """Whether the label is a result's name, or has a score's name and the number is like one."""
    if label.is_result:
        return True
    if Tag.SCORE not in label.tags or mention.unit:
        return False
    return is_precise(mention) and not _is_count(mention)


def _looks_like_result(quantity: QuantityContext) -> bool:
    cell = quantity.cell
    return cell.header.is_result or cell.row.is_result or is_precise(quantity.mention)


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


def _is_in_first_column(quantity: QuantityContext) -> bool:
    return not quantity.cell.row.tokens and not _has_word_of_result(quantity)


# Labels that name a result, from the surest to the least sure.


@CELL.feature("header", +4, table("tool | latency", "a | 5 ms"), group="label")
def header(quantity: QuantityContext) -> bool:
    """The column is named for a result."""
    return _is_named_by(quantity.cell.header, quantity.mention)


@CELL.feature("row label", +4, table("what | a", "latency | 5 ms"), group="label")
def row_label(quantity: QuantityContext) -> bool:
    """The row is named for a result."""
    return _is_named_by(quantity.cell.row, quantity.mention)


@CELL.feature("word in the header", +2, table("tool | baseline", "a | 5 ms"), group="label")
def word_in_header(quantity: QuantityContext) -> bool:
    """The header has a word that goes with results."""
    return quantity.cell.header.mentions_result


@CELL.feature("word in the row label", +2, table("tool | a", "baseline | 5 ms"), group="label")
def word_in_row(quantity: QuantityContext) -> bool:
    """The row's label has a word that goes with results."""
    return quantity.cell.row.mentions_result


@CELL.feature("caption", +2, table("tool | a", "b | 5 ms", above="Latency:"), group="label")
def caption(quantity: QuantityContext) -> bool:
    """The caption names a metric. Over money, that is usually a price list."""
    return quantity.block.lead_in.names_metric and not quantity.mention.is_money


@CELL.feature("table of results", +1.5, table("latency | a", "b | 5 ms"), group="label")
def table_of_results(quantity: QuantityContext) -> bool:
    """Another column's header has a word that goes with results."""
    return quantity.cell.all_headers.mentions_result


# More that speaks for a result.


@CELL.feature("header of a change", +1.5, table("tool | saved", "a | 40%"))
def header_of_change(quantity: QuantityContext) -> bool:
    """The column holds changes."""
    change = quantity.cell.header.change
    return change is not None and Tag.WEAK not in change.tags


@CELL.feature("word in the cell", +3, table("tool | a", "b | 3x faster"))
def word_in_cell(quantity: QuantityContext) -> bool:
    """The cell itself names a subject, a change or a statistic."""
    return _has_word_of_result(quantity)


@CELL.feature("estimate", +2, table("tool | a", "b | ~40%"), group="digits")
def estimated_ratio(quantity: QuantityContext) -> bool:
    """An approximate ratio was measured, or is a rough share."""
    return quantity.mention.qualifier is Qualifier.ABOUT and quantity.mention.is_ratio


@CELL.feature("estimate", +3, table("tool | a", "b | ~5 ms"), group="digits")
def estimate(quantity: QuantityContext) -> bool:
    """A chosen value is exact, and a measured one is `about`."""
    return quantity.mention.qualifier is Qualifier.ABOUT


@CELL.feature("precise", +1, table("tool | a", "b | 5.3 ms"), group="digits")
def precise(quantity: QuantityContext) -> bool:
    """Nobody chooses such a number."""
    return is_precise(quantity.mention)


@CELL.feature("with and without", +2, table("a | before | after", "b | 9 s | 5 s"))
def with_and_without(quantity: QuantityContext) -> bool:
    """Headers such as `before` and `after` make a comparison."""
    headers = quantity.cell.all_headers.entries
    return len([entry for entry in headers if Tag.COLUMN in entry.tags]) > 1


@CELL.feature("signed", +1, table("tool | a", "b | -12%"))
def signed(quantity: QuantityContext) -> bool:
    """A sign makes it a difference."""
    return quantity.mention.sign != 0


@CELL.feature(
    "row of many figures",
    +2.5,
    table("a | b | c | d | e", "f | 1.2 s | 3 s | 4 s | 5 s"),
    group="figures",
)
def many_figures(quantity: QuantityContext) -> bool:
    """A wide row of precise figures is a benchmark's output."""
    return quantity.cell.figures_in_row > 3 and is_precise(quantity.mention)


@CELL.feature("row of figures", +2, table("a | b | c", "d | 9 s | 5 s"), group="figures")
def several_figures(quantity: QuantityContext) -> bool:
    """Figures side by side are being compared."""
    return quantity.cell.figures_in_row > 1


# Headers that name something else.


@CELL.feature("header of a setting", -10, table("option | default", "a | 5 ms"), group="header")
def header_of_setting(quantity: QuantityContext) -> bool:
    """The column holds settings, and its header names no metric."""
    header = quantity.cell.header
    if not header.names_setting:
        return False
    return not any(names_result(entry) and not entry.unit for entry in header.entries)


@CELL.feature("header of settings", -7, table("a | latency goal", "b | 5 ms"), group="header")
def header_of_settings(quantity: QuantityContext) -> bool:
    """The column holds settings or targets for a metric."""
    return quantity.cell.header.names_setting


@CELL.feature("header of limits", -7, table("a | max size", "b | 5 MB"), group="header")
def header_of_limits(quantity: QuantityContext) -> bool:
    """`Max` heads limits, unless there are signs that it is the worst of some measurements."""
    mention, header = quantity.mention, quantity.cell.header
    if header.tags.isdisjoint(CHOSEN_VALUE_TAGS):
        return False
    is_measured = header.names_metric and (is_precise(mention) or mention.is_subsecond)
    return not (is_measured or mention.is_ratio or quantity.block.introduce_results)


@CELL.feature("header of schedules", -5, table("a | interval", "b | 5 s"), group="header")
def header_of_schedules(quantity: QuantityContext) -> bool:
    """Round delays and intervals are chosen."""
    mention = quantity.mention
    is_schedule = Tag.SCHEDULE in quantity.cell.header.tags
    return is_schedule and mention.is_in("s") and not is_precise(mention)


@CELL.feature("header of labels", -5, table("latency | version", "a | 2.1"), group="header")
def header_of_labels(quantity: QuantityContext) -> bool:
    """Versions, ranks and counts of threads identify a row."""
    mention, header = quantity.mention, quantity.cell.header
    if Tag.LABEL not in header.tags or header.unit:
        return False
    return mention.is_bare_in_cell or mention.is_ratio


@CELL.feature("price list", -3, table("model | input", "a | $3"), group="header")
def price_list(quantity: QuantityContext) -> bool:
    """Money or multipliers under `input` or `monthly` are a tariff."""
    may_be_price = quantity.mention.is_money or quantity.mention.form is Form.MULTIPLIER
    return may_be_price and Tag.TARIFF in quantity.cell.header.tags


@CELL.feature("table of settings", -4, table("option | a", "b | 5 ms"), group="header")
def table_of_settings(quantity: QuantityContext) -> bool:
    """Another header of this narrow table names settings."""
    cell = quantity.cell
    if Tag.SETTING not in cell.all_headers.tags or not cell.all_headers.names_setting:
        return False
    if cell.header.is_result or any(entry.change for entry in quantity.sentence.entries):
        return False
    return cell.figures_in_row < 4


@CELL.feature("share of nothing named", -4, table("language | %", "a | 40"))
def plain_share(quantity: QuantityContext) -> bool:
    """The header says only `%`, and no label says of what."""
    cell, block = quantity.cell, quantity.block
    unit = cell.header.unit
    if unit is None or unit.form is not Form.PERCENT:
        return False
    if any(names_result(entry) for entry in cell.header.entries):
        return False
    labels = (cell.all_headers, cell.row, block.heading, block.lead_in)
    return not any(label.names_metric for label in labels)


@CELL.feature("size of a data set", -8, table("dataset | size", "a | 2.1 GB"))
def size_of_data_set(quantity: QuantityContext) -> bool:
    """A table of data sets and their sizes describes the set-up."""
    cell = quantity.cell
    if not quantity.mention.is_in("B") or len(cell.header.tokens) >= 3:
        return False
    return _is_plain_size(cell.header) and Tag.DATASET in tags_of(cell.all_headers.entries[:2])


@CELL.feature("capacity", -5, table("model | context window", "a | 8k tokens"))
def capacity(quantity: QuantityContext) -> bool:
    """A round figure for what something can hold is a specification."""
    mention, header = quantity.mention, quantity.cell.header
    is_capacity = Tag.CAPACITY in header.tags or (_is_count(mention) and _is_context_size(header))
    return is_capacity and not is_precise(mention)


@CELL.feature("no measure of software", -3, table("tool | revenue", "a | 40%"))
def off_topic(quantity: QuantityContext) -> bool:
    """People and sales say nothing about the software."""
    return Tag.OFF_TOPIC in quantity.cell.header.tags or quantity.clause.has(Tag.OFF_TOPIC)


@CELL.feature("a survey", -6, table("tool | respondents", "a | 40%"))
def survey(quantity: QuantityContext) -> bool:
    """The table is about people."""
    return Tag.SURVEY in quantity.cell.all_headers.tags


@CELL.feature("table of definitions", -4, table("formula | value", "a | 7%"))
def definitions(quantity: QuantityContext) -> bool:
    """A table with meanings or formulas gives examples."""
    return Tag.DEFINITION in quantity.cell.all_headers.tags and not quantity.cell.header.is_result


# Rows that name something else.


@CELL.feature("row of labels", -4, table("a | baseline", "threads | 8"), group="row")
def row_of_labels(quantity: QuantityContext) -> bool:
    """A bare number after a short label such as `threads` identifies its column."""
    mention, row = quantity.mention, quantity.cell.row
    if mention.form is not Form.BARE or Tag.LABEL not in row.tags:
        return False
    return len(row.tokens) == 1 or (_is_count(mention) and len(row.tokens) < 7)


@CELL.feature("row of a setting", -4, table("a | b", "timeout | 5 s"), group="row")
def row_of_setting(quantity: QuantityContext) -> bool:
    """The row is named for a setting. `set` is left out, as it is also an operation to time."""
    row = quantity.cell.row
    if not row.names_setting or Tag.INSTRUCTION in row.tags:
        return False
    return len(row.tokens) < 3 and not quantity.mention.is_ratio


@CELL.feature("setting in the cell", -4, table("a | b", "c | 5 s (default)"), group="row")
def setting_in_cell(quantity: QuantityContext) -> bool:
    """The cell itself calls it a setting, target or price."""
    is_chosen = not quantity.sentence.tags.isdisjoint(CHOSEN_VALUE_TAGS)
    return is_chosen and not quantity.mention.is_ratio


@CELL.feature("row of settings", -2, table("a | b", "goal | 90%"), group="row")
def row_of_settings(quantity: QuantityContext) -> bool:
    """Such a word stands in a longer label, or beside a ratio."""
    return not CHOSEN_VALUE_TAGS.isdisjoint(quantity.cell.row.tags | quantity.sentence.tags)


@CELL.feature("row of versions", -4, table("a | b", "3.12 | 0.2", above="# Speed"))
def row_of_versions(quantity: QuantityContext) -> bool:
    """A row labelled `3.11` or `3.9 → 3.10` holds other versions."""
    cell = quantity.cell
    if quantity.mention.form is not Form.BARE or cell.header.mentions_result:
        return False
    texts = [token.text for token in cell.row.tokens]
    return any("." in text for text in texts) and not any(text[0].isalpha() for text in texts)


@CELL.feature("row of a data set", -4, table("a | b", "corpus | 5 GB"))
def row_of_data_set(quantity: QuantityContext) -> bool:
    """A lone size or count beside a data set describes it."""
    mention, cell = quantity.mention, quantity.cell
    if Tag.DATASET not in cell.row.tags or cell.figures_in_row > 1:
        return False
    return not (mention.is_ratio or mention.is_in("s"))


@CELL.feature("hardware", -4, table("a | b", "GPU | 24 GB"))
def hardware(quantity: QuantityContext) -> bool:
    """A round size beside a device describes it."""
    is_size_of_device = quantity.mention.is_in("B") and Tag.HARDWARE in quantity.cell.row.tags
    return is_size_of_device and not _looks_like_result(quantity)


@CELL.feature("first column", -4, table("size | a", "8-16 kB | b"), group="column")
def band_in_first_column(quantity: QuantityContext) -> bool:
    """A range or bound in the first column names the case that the row is about."""
    is_band = quantity.mention.is_range or quantity.mention.is_over_or_under
    return is_band and _is_in_first_column(quantity)


@CELL.feature("first column", -2, table("size | a", "8 kB | b"), group="column")
def first_column(quantity: QuantityContext) -> bool:
    """The first column usually holds the input."""
    return _is_in_first_column(quantity)


@CELL.feature("schedule", -3, table("a | b", "c | every 5 s"))
def schedule(quantity: QuantityContext) -> bool:
    """After `every`, it is an interval."""
    first = quantity.mention.first
    return first > 0 and Tag.PER in quantity.sentence.entries[first - 1].tags


# Numbers that are seldom results.


@CELL.feature("round in binary", -3, table("a | tokens", "b | 4096"))
def round_in_binary(quantity: QuantityContext) -> bool:
    """A count in multiples of 256 was chosen."""
    mention = quantity.mention
    if mention.value <= 0 or mention.value % 256 != 0 or mention.first_number.scale != 1:
        return False
    return _is_count(mention) or mention.is_in("tokens")


@CELL.feature("width of a word", -4, table("type | size", "int | 4 bytes"))
def width_of_word(quantity: QuantityContext) -> bool:
    """One, two, four or eight bytes are the size of a type."""
    mention = quantity.mention
    is_bytes = mention.unit is not None and mention.unit.base == "B" and mention.unit.factor == 1
    return is_bytes and not mention.is_bare_in_cell and mention.value in (1, 2, 4, 8)


@CELL.feature("a power of ten", -1.5, table("clock | tick", "a | 1 ms"))
def power_of_ten(quantity: QuantityContext) -> bool:
    """A lone time of 1, 10 or 100 is a resolution or a setting."""
    mention = quantity.mention
    is_lone = quantity.cell.figures_in_row == 1 and mention.qualifier is Qualifier.EXACT
    return is_lone and mention.is_in("s") and mention.value in (1, 10, 100)


@CELL.feature("the baseline", -20, table("tool | speed", "a | 1.00x"))
def baseline(quantity: QuantityContext) -> bool:
    """A ratio of one is the reference row, which claims nothing."""
    mention = quantity.mention
    is_relative = mention.form is Form.BARE and Tag.RATIO in quantity.cell.header.tags
    return mention.value == 1 and (mention.form is Form.MULTIPLIER or is_relative)


@CELL.feature("a scale", -5, table("a | b", "c | 0-100%"))
def scale(quantity: QuantityContext) -> bool:
    """A range from zero, or a bare one up to 1, gives the values that are possible."""
    mention = quantity.mention
    is_up_to_one = mention.is_range and mention.form is Form.BARE and mention.value <= 1
    return is_up_to_one or is_scale(mention)


@CELL.feature("count of nothing named", -2, table("a | baseline", "b | 500"))
def unnamed_count(quantity: QuantityContext) -> bool:
    """A round whole number needs a label that names a result."""
    return _is_count(quantity.mention) and not _looks_like_result(quantity)


@CELL.feature("a minimum", -3, table("a | baseline", "b | 18+"))
def minimum(quantity: QuantityContext) -> bool:
    """A whole number with `+` or `>` is a least version or a rough count."""
    mention = quantity.mention
    return _is_count(mention) and mention.qualifier is Qualifier.OVER and not mention.sign


@CELL.feature("small count", -1.5, table("a | baseline", "b | 12"))
def small_count(quantity: QuantityContext) -> bool:
    """Small whole numbers mostly count things."""
    return _is_count(quantity.mention) and quantity.mention.value < 100
