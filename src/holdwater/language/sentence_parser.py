"""Parses one sentence: its quantities, citations, changes and promise."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holdwater.language.anchors import Anchor, covered_mentions, likeliest_figures
from holdwater.language.cells import is_value
from holdwater.language.changes import StatedChange, changes_in_span, find_changes
from holdwater.language.frames.in_sentence import SentenceFrames, SlotReader
from holdwater.language.frames.words import tokens_in
from holdwater.language.labels import NO_CELL, CellLabels
from holdwater.language.mentions import Cited
from holdwater.language.passage import Passage, citation_at
from holdwater.language.promises import find_promise
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.sentences import SENTENCE_LIMIT, Sentence, SentenceTooLong
from holdwater.language.statements import Citation, Frame, Statement
from holdwater.language.unspaced.context import UnspacedQuantity
from holdwater.language.unspaced.latin_names import UnspacedFrames
from holdwater.language.unspaced.word_order import UnspacedSentence, has_unspaced_grammar
from holdwater.markup.blocks import collapsed


class ParsedStatement(NamedTuple):
    statement: Statement
    """Its `figures` are the cited ones only."""
    quantities: Iterable[QuantityContext]
    """Every quantity and bare number in it, cited or not, in order.

    A row that neither cites nor promises parses each cell only once it is reached, and only once.
    """
    is_row_of_figures: bool = False
    """Whether it is a table's row that may hold a figure."""
    plain: "ParsedStatement | None" = None
    """Where it was read with the words of Chinese and Japanese: its reading without them."""


class Column(NamedTuple):
    """What a table gives to the sentences of one cell."""

    labels: CellLabels = NO_CELL
    header: str = ""
    citation: Citation | None = None
    """The header's citation, which covers the figures under it."""
    read_slots: SlotReader = tuple
    """What its header, its row and the text above the block add to each frame."""


class _Grammar(NamedTuple):
    """The readers of one word order."""

    sentence: type[Sentence]
    frames: type[SentenceFrames]
    quantity: type[QuantityContext]


_SPACED = _Grammar(Sentence, SentenceFrames, QuantityContext)
_UNSPACED = _Grammar(UnspacedSentence, UnspacedFrames, UnspacedQuantity)


def parse_sentence(
    passage: Passage, start: int, end: int, anchors: Sequence[Anchor], column: Column
) -> ParsedStatement:
    """Parse `passage.prose[start:end]`, in which `anchors` stand. Raises SentenceTooLong."""
    location = passage.location(start, end)
    if end - start > SENTENCE_LIMIT:
        raise SentenceTooLong(location.line)
    tokens = passage.lexicon.dictionary.tokenize(passage.prose, start, end)
    grammar = _SPACED
    if passage.lexicon.reads_unspaced and has_unspaced_grammar(tokens):
        grammar = _UNSPACED
    spans = [(anchor.start, anchor.end) for anchor in anchors]
    sentence = grammar.sentence(tokens, Cited(spans, by_header=column.citation is not None))
    changes = find_changes(sentence)
    of_figures = _citations_of_figures(passage, sentence, anchors, column)
    frames = grammar.frames(passage, sentence, of_figures, column.read_slots)
    of_words = _citations_of_words(passage, sentence, changes, anchors, frames)
    quantities = _quantities(passage, sentence, of_figures, column, frames, grammar)

    promise = None
    if token := find_promise(sentence, changes):
        promise = passage.location(token.start, token.end)
    asserted = [change.meaning for change in changes if not change.is_denied]
    denied = [change.meaning for change in changes if change.is_denied]
    statement = Statement(
        text=collapsed(passage.text.visible[start:end]),
        location=location,
        figures=tuple(quantity.figure() for quantity in quantities if quantity.citation),
        changes=tuple(dict.fromkeys(asserted)),
        denials=tuple(dict.fromkeys(denied)),
        promise=promise,
        citations=tuple(of_words),
        frame=_frame_of_first(changes, frames),
    )
    return ParsedStatement(statement, quantities)


def _frame_of_first(changes: Sequence[StatedChange], frames: SentenceFrames) -> Frame:
    for change in changes:
        if not change.is_denied:
            return frames.of_token(change.token_index).frame
    return Frame()


def _citations_of_figures(
    passage: Passage, sentence: Sentence, anchors: Sequence[Anchor], column: Column
) -> dict[int, Citation]:
    """Return the citation of each cited quantity, by `Mention.first`."""
    citations = {}
    if column.citation:
        for mention in likeliest_figures(sentence.mentions):
            if not mention.is_name:
                citations[mention.first] = column.citation
    for anchor in anchors:
        citation = citation_at(anchor, passage.text, passage.lines)
        for mention in covered_mentions(anchor, sentence):
            citations[mention.first] = citation
    return citations


def _citations_of_words(
    passage: Passage,
    sentence: Sentence,
    changes: Sequence[StatedChange],
    anchors: Sequence[Anchor],
    frames: SentenceFrames,
) -> list[Citation]:
    """Return the citations that cover no quantity, each with what its words assert."""
    citations = []
    for anchor in anchors:
        if covered_mentions(anchor, sentence):
            continue
        # A comment has no text, so it stands for the word that it touches.
        start = anchor.start if anchor.is_link else anchor.start - 1
        citation = citation_at(anchor, passage.text, passage.lines)
        if asserted := changes_in_span(sentence, changes, start, anchor.end):
            covered = tokens_in(sentence.tokens, (start, anchor.end))
            index = next(index for index in covered if sentence.tokens[index].entry.change)
            citation = citation._replace(changes=asserted, frame=frames.of_token(index).frame)
        citations.append(citation)
    return citations


def _quantities(
    passage: Passage,
    sentence: Sentence,
    citations: dict[int, Citation],
    column: Column,
    frames: SentenceFrames,
    grammar: _Grammar,
) -> list[QuantityContext]:
    labels = column.labels
    if labels is not NO_CELL and not (column.citation or is_value(sentence)):
        labels = NO_CELL  # A whole sentence in a cell speaks for itself.
    header = column.header if citations else ""
    cited_kinds = {mention.kind for mention in sentence.quantities if mention.first in citations}

    quantities = []
    for mention in sentence.mentions:
        citation = citations.get(mention.first)
        if mention.is_name and not citation:
            continue
        cell = labels
        if cell is not NO_CELL and mention.is_everyday_word and not citation:
            cell = NO_CELL  # A header cannot make a figure of `half` or `double`.
        quantities.append(
            grammar.quantity(
                mention, sentence, passage, cell, citation, cited_kinds, header, frames
            )
        )
    return quantities
