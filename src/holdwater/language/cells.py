"""What a table's header and row label give to the figure in a cell."""

from holdwater.language.labels import Cell, Context
from holdwater.language.meanings import Reading
from holdwater.language.mentions import Mention
from holdwater.language.sentences import Sentence
from holdwater.language.statements import Form
from holdwater.language.tags import Tag

_MOST_WORDS = 5


def is_value(text: Sentence) -> bool:
    """Whether a cell holds figures and little else, so that it is no sentence of its own."""
    taken = {index for mention in text.mentions for index in range(*mention.outer)}
    others = (word for index, word in enumerate(text.words) if index not in taken)
    count = sum(word.text[0].isalpha() for word in others)
    return count <= (2 if text.words and text.words[-1].text == "." else _MOST_WORDS)


def lend_unit(mention: Mention, cell: Cell) -> None:
    """Give a bare number the unit of its column or row. Under `Speedup`, it is a multiplier."""
    mention.is_unit_lent = True
    for label in (cell.header, cell.row):
        if label.unit and (label is cell.header or label.is_result):
            mention.take_unit(label.unit)
            for end, numeral in enumerate(mention.numerals):
                mention.renumber(end, scale=numeral.number.scale * label.unit.value)
            return
        if Tag.RATIO in label.roles and label.is_result:
            mention.form = Form.MULTIPLIER
            return


def widen(mention: Mention, reading: Reading, cell: Cell, context: Context) -> Reading:
    """Fill what a cell's own words leave open."""
    # A row called `better` is a level of something, unless its figure is a ratio.
    is_of_row = not cell.header.subject and (cell.row.subject or mention.form is not Form.AMOUNT)
    change = cell.header.change or (cell.row.change if is_of_row else None)
    if change and not reading.change:
        reading = reading._replace(change=change, change_follows=True)
    for label in (cell.header, cell.row, context.lead_in):
        if label.subject and not reading.measures:
            reading = reading._replace(subject=label.subject)
    return reading
