"""A sentence's quantities to figures: those that are claims, and those that are cited."""

from collections.abc import Iterator, Mapping, Sequence

from holdwater.detector import in_cells, in_prose
from holdwater.detector.quantity_context import QuantityContext
from holdwater.detector.weights import THRESHOLD, Cue, verdict
from holdwater.language import cells, meanings
from holdwater.language.labels import Cell, Context
from holdwater.language.lexicon import Lexicon
from holdwater.language.meanings import Reading
from holdwater.language.mentions import Mention
from holdwater.language.pack_patterns import matched
from holdwater.language.sentences import Sentence
from holdwater.language.statements import Citation, Figure, Form, Meaning, Qualifier, Quantity
from holdwater.language.statistics import implied_statistic, statistic_of
from holdwater.language.tags import Tag
from holdwater.markup.blocks import Text, collapsed
from holdwater.markup.locations import Lines

_QUOTED = 40
_OPPOSITE = {Qualifier.OVER: Qualifier.UNDER, Qualifier.UNDER: Qualifier.OVER}


class Passage:
    """One text of a block, with all that its figures are judged by."""

    def __init__(
        self, text: Text, prose: str, lexicon: Lexicon, lines: Lines, context: Context
    ) -> None:
        self.text = text
        self.prose = prose
        self.lexicon = lexicon
        self.lines = lines
        self.context = context
        self.forced = matched(lexicon.patterns, prose) if lexicon.patterns else None
        self.excepted = matched(lexicon.exceptions, prose) if lexicon.exceptions else None

    def figures(
        self, sentence: Sentence, cited: Mapping[int, Citation], cell: Cell | None
    ) -> Iterator[Figure]:
        """`cited` holds the citations by the first word of the quantity that each covers."""
        cited_kinds = {it.kind for it in sentence.quantities if it.first in cited}
        for mention in sentence.mentions:
            if citation := cited.get(mention.first):
                yield self._figure(self._seen(sentence, mention, cell), cell, citation=citation)
            elif not mention.is_name:
                # A header cannot make a figure of `half` or `double`: their own words must.
                own = cell if mention.is_counted else None
                seen = self._seen(sentence, mention, own)
                cues = self._cues(seen, own)
                beside = ("beside a cited figure", 3, cues and mention.kind in cited_kinds)
                if found := verdict([*cues, beside]):
                    yield self._figure(seen, own, cues=found)

    def asides(self, sentence: Sentence, figures: Sequence[Figure]) -> Iterator[Figure]:
        """Yield the quantities that are neither cited nor judged to be claims."""
        taken = {figure.quantity.location for figure in figures}
        for mention in sentence.quantities:
            figure = self._figure(self._seen(sentence, mention, None), None)
            if figure.quantity.location not in taken:
                yield figure

    def _figure(
        self,
        seen: QuantityContext,
        cell: Cell | None,
        citation: Citation | None = None,
        cues: tuple[str, ...] = (),
    ) -> Figure:
        return Figure(
            self._quantity(seen), self._phrase(seen), _meaning(seen, cell), citation, cues
        )

    def _seen(self, sentence: Sentence, mention: Mention, cell: Cell | None) -> QuantityContext:
        window = sentence.around(mention)
        reading = own = meanings.read(window)
        if cell:
            if mention.form is Form.BARE:
                cells.lend_unit(mention, cell)
            reading = cells.widen(mention, own, cell, self.context)
            if reading.change and not own.change:
                window = window._replace(after=(reading.change, *window.after))
        return QuantityContext(mention, reading, window.clause(), window, sentence)

    def _cues(self, seen: QuantityContext, cell: Cell | None) -> list[Cue]:
        start = seen.sentence.words[seen.mention.first].start
        if self.excepted and self.excepted[start]:
            return []
        if self.forced and self.forced[start]:
            return [("a pack's pattern", THRESHOLD, True)]
        if not self._is_on_topic(seen.mention, seen.reading):
            return []
        if cell:
            return in_cells.cues(seen, cell, self.context)
        return in_prose.cues(seen, self.context)

    def _is_on_topic(self, mention: Mention, reading: Reading) -> bool:
        if self.lexicon.is_whole:
            return True
        over = (*self.context.lead_in.entries, *self.context.heading.entries)
        topics = mention.unit_word.topics or reading.topics
        topics = topics or frozenset().union(*(entry.topics for entry in over))
        return not topics.isdisjoint(self.lexicon.topics)

    def _quantity(self, seen: QuantityContext) -> Quantity:
        mention, _, _, window, sentence = seen
        start, end = sentence.words[mention.first].start, sentence.words[mention.stop - 1].end
        numbers = tuple(
            number._replace(digits=digits and self.lines.verbatim(self.text, *digits))
            for number, _, digits in mention.numerals
        )
        qualifier = mention.qualifier
        if meanings.is_negated(window):
            qualifier = _OPPOSITE.get(qualifier, qualifier)
        location = self.lines.of(self.text, start, end)
        text = _quoted(self.text.visible[start:end])
        return Quantity(text, location, mention.form, numbers, mention.unit, qualifier)

    def _phrase(self, seen: QuantityContext) -> str:
        """The quantity, and as much of what follows as says what it is: `40% fewer tokens`."""
        mention, reading, _, _, sentence = seen
        words, stop = sentence.words, mention.stop
        for index in range(stop, min(stop + 3, len(words))):
            entry = sentence.entries[index]
            if entry is reading.change or entry in reading.subject:
                stop = index + 1
            elif Tag.BREAK in entry.roles:
                break
        return _quoted(self.text.visible[words[mention.first].start : words[stop - 1].end])


def _meaning(seen: QuantityContext, cell: Cell | None) -> Meaning:
    mention, reading, _, window, sentence = seen
    named = statistic_of(window) or implied_statistic(mention, window, sentence)
    if cell:
        named = named or cell.header.statistic or cell.row.statistic
    meaning = meanings.meaning_of(mention, window, reading, named)
    # The words beside a cell's figure say too little of it: its header may name a difference.
    return meaning._replace(level=None) if cell and not mention.is_paired else meaning


def _quoted(text: str) -> str:
    text = collapsed(text)
    return text if len(text) <= 2 * _QUOTED else f"{text[:_QUOTED]}…{text[-_QUOTED:]}"
