"""Parses a block into statements: one for each sentence, or one for a whole table row."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial

from holdwater.language.anchors import anchors_by_sentence, find_anchors, mask_code
from holdwater.language.cells import has_label_of_results, is_value
from holdwater.language.frames.in_labels import slots_above, slots_in_table
from holdwater.language.labels import NO_CELL, BlockLabels, CellLabels, Label
from holdwater.language.lexicon import Lexicon
from holdwater.language.numerals import SCORE_DIGITS
from holdwater.language.passage import Passage, citation_at
from holdwater.language.prefilter import candidates_in_prose
from holdwater.language.prefilter_words import folded, words_of
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.sentence_parser import Column, ParsedStatement, parse_sentence
from holdwater.language.sentences import SENTENCE_LIMIT, sentence_spans
from holdwater.language.statements import Citation, Figure, Statement
from holdwater.language.surroundings import ROWS, surroundings_of
from holdwater.language.tags import Tag
from holdwater.language.unspaced.script import has_numeral, is_unspaced
from holdwater.markup.blocks import Block, BlockKind, Text, collapsed
from holdwater.markup.locations import Lines
from holdwater.model.report_address import ReportAddress

_LABEL_LENGTH = 300
"""How many characters at the end of a heading, header or caption are read."""
_MOST_HEADERS = 20
_DIGIT = re.compile(r"\d")
_ONLY_A_NUMBER = re.compile(r"\*?[0-9.,]*")
_PLAIN_WORDS = re.compile(rf"[A-Za-z0-9_ -]{{1,{_LABEL_LENGTH}}}")
_STARTS_WITH_NUMBER = re.compile(r"\W{0,3}\d")


class BlockParser:
    """Parses the blocks of one file.

    With `use_prefilter`, it skips the text in which the prefilter finds no candidate. That saves
    time, and loses no statement that matters.
    """

    def __init__(
        self, lexicon: Lexicon, lines: Lines, report: ReportAddress, *, use_prefilter: bool
    ) -> None:
        self.lexicon = lexicon
        self.lines = lines
        self.report = report
        # A pack's pattern may make a claim of any number.
        self.use_prefilter = use_prefilter and not lexicon.patterns
        self._label = lru_cache(maxsize=256)(self._parse_label)
        self._candidates = lru_cache(maxsize=16)(
            partial(candidates_in_prose, triggers=lexicon.triggers)
        )

    def parse(self, block: Block, table: str = "") -> Iterator[ParsedStatement]:
        """Yield the statements of a block. `table` is the text of the table that a row is in."""
        if self._needs_unspaced_words(block):
            plain, translated = (parser._parse(block, table) for parser in self._both_readings)
            for without, parsed in zip(plain, translated, strict=True):
                yield parsed._replace(plain=without)
        elif not self.use_prefilter or self._may_hold_claim(block):
            yield from self._parse(block, table)

    def _needs_unspaced_words(self, block: Block) -> bool:
        """Whether a block that may state something has Chinese or Japanese in it, or over it."""
        own = " ".join(text.visible for text in block.cells)
        labels = [text.visible for text in block.header]
        if block.kind in ROWS:
            labels += [block.lead_in, *block.headings[-1:]]
        if not any(map(is_unspaced, (own, *labels))):
            return False
        return has_numeral(own) or self.has_anchor(block)

    @cached_property
    def _both_readings(self) -> list["BlockParser"]:
        """Parsers that skip no sentence, without the words of those languages and with them."""
        return [
            BlockParser(lexicon, self.lines, self.report, use_prefilter=False)
            for lexicon in (self.lexicon, self.lexicon.with_unspaced)
        ]

    def _parse(self, block: Block, table: str) -> Iterator[ParsedStatement]:
        labels = self._block_labels(block)
        if block.kind in ROWS:
            found = self._parse_row(block, labels)
        else:
            column = Column(read_slots=partial(slots_above, block.headings, block.lead_in))
            found = self._parse_text(block.cells[0], labels, column, self.use_prefilter)

        surroundings = ""
        for parsed in found:
            statement = parsed.statement
            if statement.cites:
                surroundings = surroundings or surroundings_of(block)
                title = "".join(block.headings[:1])
                statement = statement._replace(surroundings=surroundings, title=title, table=table)
            if statement.cites or block.kind is BlockKind.FIELD:
                figures = tuple(quantity.figure() for quantity in _without_bare_numbers(parsed))
                statement = statement._replace(all_figures=figures)
            if block.kind is BlockKind.FIELD:
                statement = statement._replace(bare_counts=_bare_counts(parsed))
            yield parsed._replace(statement=statement)

    def _may_hold_claim(self, block: Block) -> bool:
        if self.has_anchor(block):
            return True
        # A number in a cell may have its unit in the header.
        if block.kind is BlockKind.ROW and any(_DIGIT.search(cell.visible) for cell in block.cells):
            return True
        return any(self._candidates(mask_code(text)) for text in block.cells)

    def has_anchor(self, block: Block) -> bool:
        return any(find_anchors(text, self.report) for text in (*block.cells, *block.header))

    def _has_candidate(self, prose: str, start: int, end: int) -> bool:
        candidates = self._candidates(prose)
        return bisect_left(candidates, start) < bisect_left(candidates, end)

    def _parse_label(self, text: str) -> Label:
        return Label(self.lexicon.dictionary.tokenize(text[-_LABEL_LENGTH:]))

    def _block_labels(self, block: Block) -> BlockLabels:
        last_sentence = block.lead_in.rpartition(". ")[2] or block.lead_in
        return BlockLabels(
            heading=self._label("".join(block.headings[-1:])),
            outer_headings=self._label(" ; ".join(block.headings[:-1])),
            lead_in=self._label(last_sentence),
            is_task=block.is_task,
            is_header_row=block.kind is BlockKind.HEADER_ROW,
        )

    def _parse_text(
        self, text: Text, labels: BlockLabels, column: Column, use_prefilter: bool
    ) -> Iterator[ParsedStatement]:
        anchors = find_anchors(text, self.report)
        # In a cited column, even code is checked.
        prose = text.visible if column.citation else mask_code(text, anchors)
        passage = Passage(text, prose, labels, self.lexicon, self.lines)
        spans = list(sentence_spans(prose, self.lexicon.dictionary, self.lines.labels_in(text)))
        is_cell_with_digit = column.labels is not NO_CELL and _DIGIT.search(prose)
        if anchors:
            spans = spans or [(0, 0)]  # A citation with no text is still checked.
        elif use_prefilter and not is_cell_with_digit:
            spans = [span for span in spans if self._has_candidate(prose, *span)]
        for (start, end), own in zip(spans, anchors_by_sentence(anchors, spans), strict=True):
            yield parse_sentence(passage, start, end, own, column)

    def _parse_row(self, row: Block, labels: BlockLabels) -> Iterator[ParsedStatement]:
        if not row.cells:
            return
        cells = tuple(collapsed(cell.visible) for cell in row.cells)
        first = next((text for text in row.cells if text.visible), row.cells[0])
        location = self.lines.of(first, 0, len(first.visible))
        statement = Statement(" | ".join(cells), location, cells=cells)

        use_prefilter = self.use_prefilter and not self.has_anchor(row)
        unparsed = self._parse_cells(row, cells, labels, use_prefilter)
        if use_prefilter and not self._needs_every_cell(row, statement.text):
            quantities = (quantity for sentence in unparsed for quantity in sentence.quantities)
            yield ParsedStatement(statement, quantities, is_row_of_figures=True)
            return
        sentences = list(unparsed)
        yield ParsedStatement(
            _with_claims_of(statement, sentences, labels.is_header_row),
            [quantity for sentence in sentences for quantity in sentence.quantities],
            is_row_of_figures=self.use_prefilter or self._may_hold_claim(row),
        )

    def _needs_every_cell(self, row: Block, text: str) -> bool:
        """Whether a row that cites nothing may promise something, or be too long to read."""
        if not text.isascii() or len(text) > SENTENCE_LIMIT:
            return True
        # Code ends a word, even with no space before it.
        prose = " ".join(map(mask_code, row.cells))
        return self.lexicon.triggers.promises.among(words_of(folded(prose)))

    def _parse_cells(
        self, row: Block, cells: Sequence[str], labels: BlockLabels, use_prefilter: bool
    ) -> Iterator[ParsedStatement]:
        for text, column in zip(row.cells, self._columns(row, cells), strict=True):
            if self.use_prefilter and _is_unlabelled_number(text, column, labels):
                continue
            if use_prefilter and self._only_names_its_row(text, column):
                continue
            yield from self._parse_text(text, labels, column, use_prefilter)

    def _only_names_its_row(self, text: Text, column: Column) -> bool:
        """Whether a first cell is like `case 12`. A bare number there is never a result."""
        if column.labels is NO_CELL or column.labels.row.tokens:
            return False
        if text.code or not _PLAIN_WORDS.fullmatch(text.visible):
            return False
        # The next cell needs this label in any case.
        label = self._label(collapsed(text.visible))
        if label.quantities or any(mention.is_everyday_word for mention in label.mentions):
            return False
        return is_value(label) and not any(Tag.PROMISE in each.entry.tags for each in label.tokens)

    def _columns(self, row: Block, cells: Sequence[str]) -> Iterator[Column]:
        """Yield, for each cell of a row, what the table says of it."""
        headers = [text.visible for text in row.header]
        all_headers = self._label(" ; ".join(headers[:_MOST_HEADERS]))
        figures_in_row = len([cell for cell in cells[1:] if _STARTS_WITH_NUMBER.match(cell)])
        scores = [cell for cell in cells[1:] if SCORE_DIGITS.match(cell)]
        row_label = ""
        for index, cell in enumerate(cells):
            header = headers[index] if index < len(headers) else ""
            if row.kind is BlockKind.HEADER_ROW:
                yield Column(header=collapsed(header))
                continue
            labels = CellLabels(
                self._label(self._with_unit_below(header, row.second_header[index : index + 1])),
                self._label(row_label),
                all_headers,
                figures_in_row,
                len(scores),
            )
            read_slots = partial(slots_in_table, row, header, cells, index)
            yield Column(labels, collapsed(header), self._header_citation(row, index), read_slots)
            row_label = row_label or cell

    def _with_unit_below(self, header: str, below: Sequence[str]) -> str:
        """Return `Speed (MB/s)`, where a second header row has the unit."""
        if below and self._label(below[0]).unit and not self._label(header).unit:
            return f"{header} ({below[0]})"
        return header

    def _header_citation(self, row: Block, index: int) -> Citation | None:
        """Return the first citation in a column's header: `[Speed](EVIDENCE.md#speed)`."""
        if index >= len(row.header):
            return None
        header = row.header[index]
        anchors = find_anchors(header, self.report)
        if not anchors:
            return None
        return citation_at(anchors[0], header, self.lines)._replace(from_header=True)


def _is_unlabelled_number(text: Text, column: Column, labels: BlockLabels) -> bool:
    """Whether a cell is empty or a bare number, with nothing that cites it or calls it a result."""
    if column.citation or text.links or text.comments:
        return False
    if not _ONLY_A_NUMBER.fullmatch(text.visible.strip()):
        return False
    return not has_label_of_results(column.labels, labels)


def _bare_counts(parsed: ParsedStatement) -> tuple[Figure, ...]:
    bare = (each.figure() for each in parsed.quantities if each.is_bare and not each.citation)
    return tuple(figure for figure in bare if figure.plural)


def _without_bare_numbers(parsed: ParsedStatement) -> list[QuantityContext]:
    """Return the quantities that are cited, or were typed with a unit or as a ratio."""
    return [quantity for quantity in parsed.quantities if quantity.citation or not quantity.is_bare]


def _with_claims_of(
    row: Statement, sentences: Sequence[ParsedStatement], is_header_row: bool
) -> Statement:
    """Return a row with what the sentences in its cells cite, promise, assert and deny."""
    parts = [sentence.statement for sentence in sentences]
    citations = [citation for part in parts for citation in part.citations]
    row = row._replace(
        figures=tuple(figure for part in parts for figure in part.figures),
        promise=next((part.promise for part in parts if part.promise), None),
        citations=tuple(citation._replace(from_header=is_header_row) for citation in citations),
    )
    if is_header_row or not row.matters:
        return row
    # A citation also answers for `3x faster` in another cell, but not for a remark with no figure.
    asserting = [
        sentence.statement
        for sentence in sentences
        if sentence.statement.matters or (row.cites and _without_bare_numbers(sentence))
    ]
    return row._replace(
        changes=tuple(change for part in asserting for change in part.changes),
        denials=tuple(denial for part in asserting for denial in part.denials),
    )
