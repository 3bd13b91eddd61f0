"""The cues for and against a figure in a table's cell, by its header and row label."""

from collections.abc import Iterator

from holdwater.detector.quantity_context import QuantityContext
from holdwater.detector.weights import Cue, first, of_context, of_kind
from holdwater.language.labels import NO_RESULT, Cell, Context, Label
from holdwater.language.mentions import Mention
from holdwater.language.sentences import Sentence, roles_of
from holdwater.language.statements import Form, Qualifier
from holdwater.language.tags import UNKNOWN, LexiconEntry, Tag, names_result
from holdwater.model.terms import Measures


def cues(seen: QuantityContext, cell: Cell, context: Context) -> list[Cue]:
    mention, text = seen.mention, seen.sentence
    if mention.is_unit_lent and (not cell.row.words or _is_wording(mention, text)):
        return []
    return [
        *of_kind(mention, text),
        *_for(seen, cell, context),
        *_against_column(seen, cell, context),
        *_against_row(seen, cell),
        *_against_number(mention, cell),
        *of_context(context, 2),
    ]


def may_be_result(cell: Cell, context: Context) -> bool:
    """Whether the words around a cell give any cue. Without one, digits alone are no claim."""
    labels = (cell.header, cell.row, cell.all_headers)
    is_section = context.outer_headings.roles & {Tag.MEASURED, Tag.MERIT}
    is_named = cell.header.change or any(label.mentions_result for label in labels)
    return bool(is_named or is_section or context.speaks_of_results)


def _for(seen: QuantityContext, cell: Cell, context: Context) -> Iterator[Cue]:
    mention = seen.mention
    header, row, all_headers, figures_in_row = cell
    is_score = mention.is_precise and not mention.unit and not _is_count(mention)
    yield first(
        ("header", 4, header.is_result or (is_score and Tag.SCORE in header.roles)),
        ("row label", 4, row.is_result or (is_score and Tag.SCORE in row.roles)),
        ("word in the header", 2, header.mentions_result),
        ("word in the row label", 2, row.mentions_result),
        ("caption", 2, context.lead_in.names_metric and not mention.is_money),
        ("table of results", 1.5, all_headers.mentions_result),
    )
    yield "header of a change", 1.5, header.change and Tag.WEAK not in header.change.roles
    yield "word in the cell", 3, any(map(names_result, seen.sentence.entries))
    yield first(
        ("estimate", 2 if mention.is_ratio else 3, mention.qualifier is Qualifier.ABOUT),
        ("precise", 1, mention.is_precise),
    )
    yield "with and without", 2, sum(Tag.COLUMN in it.roles for it in all_headers.entries) > 1
    yield "signed", 1, mention.sign
    yield first(
        ("row of many figures", 2.5, figures_in_row > 3 and mention.is_precise),
        ("row of figures", 2, figures_in_row > 1),
    )


def _against_column(seen: QuantityContext, cell: Cell, context: Context) -> Iterator[Cue]:
    mention = seen.mention
    header, row, all_headers, _ = cell
    # `Max` heads a column of limits, or the worst of some measurements.
    is_measured = header.names_metric and (mention.is_precise or mention.is_brief)
    may_be_extreme = mention.is_ratio or is_measured or context.speaks_of_results
    is_round_time = mention.is_in("s") and not mention.is_precise
    is_label = Tag.LABEL in header.roles and not header.unit
    may_be_price = mention.is_money or mention.form is Form.MULTIPLIER
    yield first(
        (
            "header of a setting",
            -10,
            header.names_setting and not any(map(_is_metric, header.entries)),
        ),
        ("header of settings", -7, header.names_setting),
        ("header of limits", -7, header.roles & NO_RESULT and not may_be_extreme),
        ("header of schedules", -5, is_round_time and Tag.SCHEDULE in header.roles),
        ("header of labels", -5, is_label and (mention.is_unit_lent or mention.is_ratio)),
        ("price list", -3, may_be_price and Tag.TARIFF in header.roles),
        ("table of settings", -4, _is_of_settings(seen.sentence, cell)),
    )
    labels = (all_headers, row, context.heading, context.lead_in)
    is_named = any(label.names_metric for label in labels)
    yield "share of nothing named", -4, header.is_share and not is_named
    is_of_data = Tag.DATASET in roles_of(all_headers.entries[:2]) and len(header.words) < 3
    yield "size of a data set", -8, is_of_data and mention.is_in("B") and _is_plain_size(header)
    is_capacity = Tag.CAPACITY in header.roles or (_is_count(mention) and _is_context(header))
    yield "capacity", -5, is_capacity and not mention.is_precise
    is_off_topic = Tag.OFF_TOPIC in header.roles or seen.clause.has(Tag.OFF_TOPIC)
    yield "no measure of software", -3, is_off_topic
    yield "a survey", -6, Tag.SURVEY in all_headers.roles
    yield "table of definitions", -4, Tag.DEFINITION in all_headers.roles and not header.is_result


def _against_row(seen: QuantityContext, cell: Cell) -> Iterator[Cue]:
    mention, text, row = seen.mention, seen.sentence, cell.row
    is_name = mention.form is Form.BARE and len(row.words) == 1
    is_label = Tag.LABEL in row.roles and len(row.words) < 7
    # `set` is also an operation that gets timed.
    is_setting = row.names_setting and len(row.words) < 3 and Tag.INSTRUCTION not in row.roles
    yield first(
        ("row of labels", -4, (_is_count(mention) or is_name) and is_label),
        ("row of a setting", -4, is_setting and not mention.is_ratio),
        ("setting in the cell", -4, text.roles & NO_RESULT and not mention.is_ratio),
        ("row of settings", -2, (row.roles | text.roles) & NO_RESULT),
    )
    is_unnamed = mention.form is Form.BARE and not cell.header.mentions_result
    yield "row of versions", -4, is_unnamed and row.is_version
    is_bulk = cell.figures_in_row < 2 and not (mention.is_ratio or mention.is_in("s"))
    yield "row of a data set", -4, is_bulk and Tag.DATASET in row.roles
    is_result = mention.is_precise or row.is_result or cell.header.is_result
    yield "hardware", -4, mention.is_in("B") and Tag.HARDWARE in row.roles and not is_result
    is_first = not row.words and not any(map(names_result, text.entries))
    is_band = len(mention.numerals) > 1 or mention.is_over_or_under
    yield "first column", -4 if is_band else -2, is_first
    yield "schedule", -3, mention.first and Tag.PER in text.entries[mention.first - 1].roles


def _against_number(mention: Mention, cell: Cell) -> Iterator[Cue]:
    is_count, value = _is_count(mention), mention.value
    is_binary = value > 0 and value % 256 == 0 and mention.numerals[0].number.scale == 1
    yield "round in binary", -3, is_binary and (is_count or mention.is_in("tokens"))
    is_width = mention.is_in("B") and mention.unit and mention.unit.factor == 1
    yield "width of a word", -4, is_width and not mention.is_unit_lent and value in (1, 2, 4, 8)
    is_lone = cell.figures_in_row == 1 and mention.qualifier is Qualifier.EXACT
    yield "a power of ten", -1.5, is_lone and mention.is_in("s") and value in (1, 10, 100)
    is_up_to_one = len(mention.numerals) > 1 and mention.form is Form.BARE and value <= 1
    is_relative = mention.form is Form.BARE and Tag.RATIO in cell.header.roles
    yield "the baseline", -20, value == 1 and (mention.form is Form.MULTIPLIER or is_relative)
    yield "a scale", -5, mention.is_scale or is_up_to_one
    is_result = cell.header.is_result or cell.row.is_result or mention.is_precise
    yield "count of nothing named", -2, is_count and not is_result
    yield "a minimum", -3, is_count and mention.qualifier is Qualifier.OVER and not mention.sign
    yield "small count", -1.5, is_count and value < 100


def _is_metric(entry: LexiconEntry) -> bool:
    return names_result(entry) and not entry.unit


def _is_count(mention: Mention) -> bool:
    return mention.form is Form.BARE and not mention.numerals[0].number.decimals


def _is_of_settings(text: Sentence, cell: Cell) -> bool:
    is_named = Tag.SETTING in cell.all_headers.roles and cell.all_headers.names_setting
    is_result = cell.header.is_result or any(entry.change for entry in text.entries)
    return is_named and cell.figures_in_row < 4 and not is_result


def _is_context(header: Label) -> bool:
    """`Context` heads what a model can hold, where `Tokens` heads what was used."""
    (only, *others) = header.entries or (UNKNOWN,)
    return (
        not others
        and not only.unit
        and Measures.CONTEXT in (only.subject or ())
        and not _is_plain_size(header)
    )


def _is_plain_size(header: Label) -> bool:
    """`Size` may be of anything, where `Index size` and `Memory` say of what."""
    return any(len(entry.subject or ()) > 2 for entry in header.entries[:1])


def _is_wording(mention: Mention, text: Sentence) -> bool:
    """Whether a bare number is in a name, a count or a note: `Windows 11`, `11 agents`, `*2`."""
    following = text.words[mention.stop : mention.stop + 2]
    following = following if following and following[0].text in "-/" else following[:1]
    is_count = any(word.text.isalpha() and not names_result(word.entry) for word in following)
    is_later = any(word.text not in "(=" for word in text.words[: mention.outer[0]])
    is_score = Tag.SCORE in text.roles and mention.numerals[0].number.decimals
    return mention.is_spelled or is_count or (is_later and not is_score)
