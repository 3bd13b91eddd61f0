"""A quantity with all that stands around it, and the Figure that says what it claims."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from holdwater.language import detached_units
from holdwater.language.cells import keywords_with_labels, take_unit_from_labels
from holdwater.language.compound_numbers import settle_clock_unit
from holdwater.language.counts import plural_after
from holdwater.language.frames.in_sentence import SentenceFrames
from holdwater.language.frames.stray import (
    without_stray_header,
    without_stray_lead_in,
    without_stray_subject,
    without_stray_words,
)
from holdwater.language.frames.words import Word
from holdwater.language.keywords import Keywords, find_keywords
from holdwater.language.labels import NO_CELL, BlockLabels, CellLabels
from holdwater.language.meanings import meaning_of
from holdwater.language.mentions import Mention
from holdwater.language.numerals import Numeral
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
from holdwater.language.statistics import statistic_of
from holdwater.language.tags import Tag
from holdwater.language.window import Window
from holdwater.markup.blocks import collapsed

_QUOTED_END = 40
"""How many characters of each end of a very long quantity are quoted."""
_MOST_WORDS_QUOTED_AFTER = 3
_CEILINGS = ("at most", "no more than", "not more than", "never more than", "a maximum of")
_INCLUSIVE = ("at least", "no less than", "no fewer than", "a minimum of", "≥", "≤", ">=", "<=")
_NEGATED_BOUND = {Qualifier.OVER: Qualifier.UNDER, Qualifier.UNDER: Qualifier.OVER}
_NO_MEANING = Meaning()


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
        frames: SentenceFrames,
    ) -> None:
        self._frames = frames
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
        if citation and self.is_bare:
            self._take_detached_unit()
        if self.is_cell_value and mention.form is Form.BARE:
            take_unit_from_labels(mention, cell)
        if citation:
            settle_clock_unit(mention)
        self.window, self.keywords = self._with_keywords(
            sentence.window_of(mention), cell, self.block
        )
        self.clause = self.window.clause()

    def _word_set_apart(self) -> str:
        _, end = self.sentence.span_of(self.mention)
        return detached_units.word_set_apart(self.passage, end)

    def _take_detached_unit(self) -> None:
        word = self._word_set_apart()
        if word and (unit := detached_units.known_unit(word, self.passage.lexicon.dictionary)):
            self.mention.take_unit_of_label(unit)

    def _unknown_unit(self) -> str:
        """Return what may be the unit of a cited number, though it is not the next word."""
        if not self.citation or self.mention.form is not Form.BARE:
            return ""
        if self.is_cell_value:
            return detached_units.unknown_unit_in_table(self._word_set_apart(), self.header)
        return detached_units.unknown_unit(self._word_set_apart())

    # `UnspacedQuantity` overrides these two, for the word order of Chinese and Japanese.

    def find_keywords(self, window: Window) -> Keywords:
        return find_keywords(window)

    def find_meaning(self, window: Window, keywords: Keywords, statistic: str | None) -> Meaning:
        return meaning_of(self.mention, window, keywords, statistic)

    def _with_keywords(
        self, window: Window, cell: CellLabels, block: BlockLabels
    ) -> tuple[Window, Keywords]:
        """Return a window and its keywords, with what a cell's labels add to both."""
        own = self.find_keywords(window)
        if not self.is_cell_value:
            return window, own
        keywords = keywords_with_labels(self.mention, own, cell, block)
        if keywords.change and not own.change:
            # `54%` under `Saved` reads as `54% saved`.
            window = Window(window.before, (keywords.change, *window.after))
        return window, keywords

    @property
    def start(self) -> int:
        """Its offset in the passage."""
        return self.sentence.tokens[self.mention.first].start

    def figure(self) -> Figure:
        """Return what it claims."""
        frame, stray = self._frames.of_quantity(self.mention)
        if not frame.noun and (unit := self._unknown_unit()):
            frame = frame._replace(noun=unit)
        meaning = self._meaning(self.window, self.keywords)
        own_meaning = self._own_meaning(stray)
        return Figure(
            self._quantity(),
            self._phrase(),
            _shared(meaning),
            self.citation,
            header=self.header,
            frame=frame,
            own_meaning=None if own_meaning == meaning else own_meaning,
            plural=self._plural(),
        )

    def quoted(self) -> Figure:
        """Return it as a finding quotes it, without what it claims. That is far less work."""
        return Figure(self._quantity(), self._phrase(), _NO_MEANING)

    def _plural(self) -> str:
        if self.mention.form is not Form.BARE:
            return ""
        _, end = self.sentence.span_of(self.mention)
        return plural_after(self.passage.prose, end)

    def _quantity(self) -> Quantity:
        mention = self.mention
        start, end = self.sentence.span_of(mention)
        last_word = self.sentence.tokens[mention.stop - 1].entry
        qualifier = mention.qualifier
        if qualifier in _NEGATED_BOUND and self.window.is_negated():
            qualifier = _NEGATED_BOUND[qualifier]  # not over 5 ms
        return Quantity(
            self._quote(start, end),
            self.passage.location(start, end),
            mention.form,
            tuple(self._located(numeral) for numeral in mention.numerals),
            mention.unit,
            qualifier,
            spread=self._located(mention.spread) if mention.spread else None,
            tally=mention.tally,
            is_order_of_magnitude=Tag.MAGNITUDE in last_word.tags,
            is_ceiling=self._is_ceiling(),
            is_strict=self._is_strict(),
            neighbour=self._neighbour(),
        )

    def _is_ceiling(self) -> bool:
        return any(word in _CEILINGS for word in self._words_of_bound())

    def _is_strict(self) -> bool:
        words = self._words_of_bound()
        return bool(words) and not any(word in _CEILINGS + _INCLUSIVE for word in words)

    def _words_of_bound(self) -> list[str]:
        bound = self.sentence.tokens[self.mention.outer[0] : self.mention.first]
        return [token.text.lower() for token in bound]

    def _neighbour(self) -> Quantity | None:
        """Return the amount that is listed beside a cited bare number, as in `3 or 7.5 h`."""
        if self.mention.form is not Form.BARE or self.citation is None:
            return None
        other = self.sentence.amount_beside(self.mention)
        if other is None:
            return None
        start, end = self.sentence.span_of(other)
        numbers = tuple(numeral.number for numeral in other.numerals)
        location = self.passage.location(start, end)
        return Quantity(self._quote(start, end), location, other.form, numbers, other.unit)

    def _located(self, numeral: Numeral) -> Number:
        location = None
        if numeral.digits:
            location = self.passage.lines.verbatim(self.passage.text, *numeral.digits)
        return numeral.number._replace(digits=location)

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

    def _own_meaning(self, stray: Sequence[Word]) -> Meaning:
        """Return the meaning that is left without the words that merely stand nearby."""
        window = without_stray_words(self.sentence, self.mention, stray)
        cell, block = without_stray_header(self.cell), without_stray_lead_in(self.block)
        window, keywords = self._with_keywords(window, cell, block)
        return self._meaning(window, without_stray_subject(keywords))

    def _meaning(self, window: Window, keywords: Keywords) -> Meaning:
        statistic = statistic_of(self.mention, window, self.sentence, self.cell)
        meaning = self.find_meaning(window, keywords, statistic)
        if self.is_cell_value and not self.mention.is_paired:
            # A cell's own words cannot show that it is a level: its header may name a difference.
            return meaning._replace(level=None)
        return meaning

    def _quote(self, start: int, end: int) -> str:
        text = collapsed(self.passage.text.visible[start:end])
        if len(text) > 2 * _QUOTED_END:
            return f"{text[:_QUOTED_END]}…{text[-_QUOTED_END:]}"
        return text


@lru_cache(maxsize=256)
def _shared(meaning: Meaning) -> Meaning:
    """Return an equal meaning that is in memory already. A long table repeats a few of them."""
    return meaning
