"""A quantity with all that stands around it, and the Figure that says what it claims."""

from collections.abc import Collection

from holdwater.language.cells import keywords_with_labels, take_unit_from_labels
from holdwater.language.keywords import find_keywords
from holdwater.language.labels import NO_CELL, CellLabels
from holdwater.language.meanings import meaning_of
from holdwater.language.mentions import Mention
from holdwater.language.passage import Passage
from holdwater.language.sentences import Sentence
from holdwater.language.statements import (
    Citation,
    Figure,
    Form,
    Meaning,
    Number,
    Qualifier,
    Quantity,
)
from holdwater.language.statistics import implied_statistic, named_statistic
from holdwater.language.tags import Tag
from holdwater.language.window import Window
from holdwater.markup.blocks import collapsed

_QUOTED_END = 40
"""How many characters of each end of a very long quantity are quoted."""
_MOST_WORDS_QUOTED_AFTER = 3
_NEGATED_BOUND = {Qualifier.OVER: Qualifier.UNDER, Qualifier.UNDER: Qualifier.OVER}


class QuantityContext:
    """What the detector's features are asked about.

    For the `40%` of `If cached, it uses 40% less memory`, `keywords` are `less` and `memory`,
    `window` holds all the other words, and `clause` those after the comma.
    """

    def __init__(
        self,
        mention: Mention,
        sentence: Sentence,
        passage: Passage,
        cell: CellLabels,
        citation: Citation | None,
        cited_kinds: Collection[tuple[Form, str | None]],
        header: str,
    ) -> None:
        self.mention = mention
        self.sentence = sentence
        self.passage = passage
        self.block = passage.block
        self.cell = cell
        self.is_cell_value = cell is not NO_CELL
        """Whether it is the value of a table's cell, and not part of a sentence in one."""
        self.citation = citation
        self.cited_kinds = cited_kinds
        """The `Mention.kind` of each cited quantity in its sentence."""
        self.header = header
        self.is_bare = mention.form is Form.BARE
        """Whether it was typed with no unit, though a table's label may have given it one."""
        self.window = sentence.window_of(mention)
        self.keywords = find_keywords(self.window)
        if self.is_cell_value:
            self._add_labels()
        self.clause = self.window.clause()

    def _add_labels(self) -> None:
        if self.is_bare:
            take_unit_from_labels(self.mention, self.cell)
        had_change = self.keywords.change is not None
        self.keywords = keywords_with_labels(self.mention, self.keywords, self.cell, self.block)
        if self.keywords.change and not had_change:
            # `54%` under `Saved` reads as `54% saved`.
            self.window = Window(self.window.before, (self.keywords.change, *self.window.after))

    @property
    def start(self) -> int:
        """Its offset in the passage."""
        return self.sentence.tokens[self.mention.first].start

    def figure(self) -> Figure:
        """Return what it claims."""
        return Figure(
            self._quantity(), self._phrase(), self._meaning(), self.citation, header=self.header
        )

    def _quantity(self) -> Quantity:
        mention = self.mention
        start, end = self.sentence.span_of(mention)
        qualifier = mention.qualifier
        if qualifier in _NEGATED_BOUND and self.window.is_negated():
            qualifier = _NEGATED_BOUND[qualifier]  # not over 5 ms
        return Quantity(
            self._quote(start, end),
            self.passage.location(start, end),
            mention.form,
            self._numbers(),
            mention.unit,
            qualifier,
        )

    def _numbers(self) -> tuple[Number, ...]:
        numbers = []
        for numeral in self.mention.numerals:
            location = None
            if numeral.digits:
                location = self.passage.lines.verbatim(self.passage.text, *numeral.digits)
            numbers.append(numeral.number._replace(digits=location))
        return tuple(numbers)

    def _phrase(self) -> str:
        """Return the quantity with the keywords that follow it: `40% fewer tokens`."""
        start, end = self.sentence.span_of(self.mention)
        following = slice(self.mention.stop, self.mention.stop + _MOST_WORDS_QUOTED_AFTER)
        tokens, entries = self.sentence.tokens[following], self.sentence.entries[following]
        for token, entry in zip(tokens, entries, strict=True):
            if entry is self.keywords.change or entry in self.keywords.subject:
                end = token.end
            elif Tag.BREAK in entry.tags:
                break
        return self._quote(start, end)

    def _meaning(self) -> Meaning:
        statistic = (
            named_statistic(self.window)
            or implied_statistic(self.mention, self.window, self.sentence)
            or self.cell.header.statistic
            or self.cell.row.statistic
        )
        meaning = meaning_of(self.mention, self.window, self.keywords, statistic)
        if self.is_cell_value and not self.mention.is_paired:
            # A cell's own words cannot show that it is a level: its header may name a difference.
            return meaning._replace(level=None)
        return meaning

    def _quote(self, start: int, end: int) -> str:
        text = collapsed(self.passage.text.visible[start:end])
        if len(text) > 2 * _QUOTED_END:
            return f"{text[:_QUOTED_END]}…{text[-_QUOTED_END:]}"
        return text
