"""What a table's header, row label and caption add to the figure in a cell."""

from holdwater.language.keywords import Keywords
from holdwater.language.labels import BlockLabels, CellLabels
from holdwater.language.mentions import Mention
from holdwater.language.sentences import Sentence
from holdwater.language.statements import Form
from holdwater.language.tags import LexiconEntry, Tag

_MOST_WORDS = 5
_MOST_WORDS_BEFORE_FULL_STOP = 2


def is_value(text: Sentence) -> bool:
    """Whether a cell holds figures and little else: `12 ms (cold)`, but not a sentence."""
    in_figures = {index for mention in text.mentions for index in range(*mention.outer)}
    other_words = [
        token
        for index, token in enumerate(text.tokens)
        if index not in in_figures and token.text[0].isalpha()
    ]
    if text.tokens and text.tokens[-1].text == ".":
        return len(other_words) <= _MOST_WORDS_BEFORE_FULL_STOP
    return len(other_words) <= _MOST_WORDS


def has_label_of_results(cell: CellLabels, block: BlockLabels) -> bool:
    """Whether any label says that a cell may hold a result. Without one, `1,783` claims nothing."""
    if cell.header.change or cell.scores_in_row or block.introduce_results:
        return True
    if block.outer_headings.tags & {Tag.MEASURED, Tag.MERIT}:
        return True
    return any(label.mentions_result for label in (cell.header, cell.row, cell.all_headers))


def take_unit_from_labels(mention: Mention, cell: CellLabels) -> None:
    """Give a bare number the unit of its column or row. Under `Speedup`, it is a multiplier."""
    mention.is_bare_in_cell = True
    for label in (cell.header, cell.row):
        if label.unit and (label is cell.header or label.is_result):
            mention.take_unit_of_label(label.unit)
            return
        if Tag.RATIO in label.tags and label.is_result:
            mention.form = Form.MULTIPLIER
            return


def keywords_with_labels(
    mention: Mention, keywords: Keywords, cell: CellLabels, block: BlockLabels
) -> Keywords:
    """Fill in the change and subject that a cell's own words leave open."""
    if not keywords.change and (change := _change_in_labels(mention, cell)):
        keywords = keywords._replace(change=change, change_follows=True)
    for label in (cell.header, cell.row, block.lead_in):
        if label.subject and not keywords.measures:
            keywords = keywords._replace(subject=label.subject)
    return keywords


def _change_in_labels(mention: Mention, cell: CellLabels) -> LexiconEntry | None:
    if cell.header.change:
        return cell.header.change
    if cell.header.subject:
        return None
    # In `| better | 400 MB/s |`, the label is the name of a setting.
    if mention.form is Form.AMOUNT and not cell.row.subject:
        return None
    return cell.row.change
