"""A block to its statements: sentences, or one table row."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

from holdwater.detector.figures import Passage
from holdwater.detector.in_cells import may_be_result
from holdwater.language import sentences
from holdwater.language.anchors import Anchor, anchors_in, covered, foremost, masked
from holdwater.language.cells import is_value
from holdwater.language.labels import Cell, Context, Label
from holdwater.language.lexicon import Lexicon
from holdwater.language.prefilter import spots_in
from holdwater.language.promises import changes_in, changes_within, promise_in
from holdwater.language.sentences import Sentence
from holdwater.language.statements import Citation, Statement
from holdwater.language.surroundings import ROWS, surroundings_of
from holdwater.markup.blocks import Block, BlockKind, Text, collapsed
from holdwater.markup.locations import Lines
from holdwater.model.findings import Location

_LABEL_LENGTH = 300
_NUMBER = re.compile(r"[0-9.,]*")
_DIGIT = re.compile(r"\d")
_STARTS_WITH_NUMBER = re.compile(r"\W{0,3}\d")


class Scanner:
    def __init__(
        self,
        lexicon: Lexicon,
        lines: Lines,
        report_name: str,
        *,
        skims: bool,
        keeps_asides: bool = False,
    ) -> None:
        """One that `skims` passes over the sentences in which the cheap search sees nothing."""
        self.skims = skims and not lexicon.patterns
        self.keeps_asides = keeps_asides
        self.lexicon = lexicon
        self.lines = lines
        self.report_name = report_name
        self.label = lru_cache(maxsize=256)(self._label)
        self._spots = lru_cache(maxsize=16)(lambda prose: spots_in(prose, lexicon.triggers))

    def _label(self, text: str) -> Label:
        """Read a heading, header or caption, which many blocks share."""
        return Label(self.lexicon.dictionary.words(text[-_LABEL_LENGTH:]))

    def statements(self, block: Block, table: str = "") -> Iterator[Statement]:
        """Yield the sentences of a block; of a row, one statement."""
        if self.skims and not self._may_matter(block):
            return
        context = Context(
            self.label(block.headings[-1] if block.headings else ""),
            self.label(" ; ".join(block.headings[:-1])),
            self.label(block.lead_in.rpartition(". ")[2] or block.lead_in),
            block.is_task,
            block.kind is BlockKind.HEADER_ROW,
        )
        if block.kind in ROWS:
            found = self._row(block, context)
        else:
            found = self._sentences(block.cells[0], context)
        surroundings = ""
        for statement in found:
            if statement.citations or any(figure.citation for figure in statement.figures):
                surroundings = surroundings or surroundings_of(block)
                statement = statement._replace(surroundings=surroundings, table=table)
            yield statement

    def _may_matter(self, block: Block) -> bool:
        if any(anchors_in(text, self.report_name) for text in (*block.cells, *block.header)):
            return True
        if block.kind is BlockKind.ROW and any(_DIGIT.search(it.visible) for it in block.cells):
            return True
        return any(self._has_spot(masked(text), 0, len(text.visible)) for text in block.cells)

    def _row(self, block: Block, context: Context) -> Iterator[Statement]:
        cells = tuple(collapsed(cell.visible) for cell in block.cells)
        row_label = self.label(next((cell for cell in cells if cell), ""))
        all_headers = self.label(" ; ".join(text.visible for text in block.header[:20]))
        figures = sum(bool(_STARTS_WITH_NUMBER.match(cell)) for cell in cells[1:])
        parts: list[Statement] = []
        for column, text in enumerate(block.cells):
            header = block.header[column] if column < len(block.header) else None
            cell = Cell(
                self.label(header.visible if header else ""),
                row_label if any(cells[:column]) else self.label(""),
                all_headers,
                figures,
            )
            is_row = block.kind is BlockKind.ROW
            cited = self._column_citation(header) if header and is_row else None
            is_plain = self.skims and not (cited or text.links or text.comments)
            if is_plain and _NUMBER.fullmatch(cells[column]) and not may_be_result(cell, context):
                continue
            found = self._sentences(text, context, cell if is_row else None, cited)
            parts += (_under(header, part) for part in found if part.matters)
        if parts:
            first = max(block.cells, key=lambda text: bool(text.visible))
            yield _joined(parts, self.lines.of(first, 0, len(first.visible)), cells, block.kind)

    def _column_citation(self, header: Text) -> Citation | None:
        """A header's citation that covers no figure of the header itself: `[Speed](…)`."""
        for anchor in anchors_in(header, self.report_name):
            return self._citation(header, anchor)._replace(from_header=True)
        return None

    def _citation(self, text: Text, anchor: Anchor) -> Citation:
        location = self.lines.of(text, anchor.start, anchor.end)
        return Citation(anchor.metric, location, is_link=anchor.is_link)

    def _sentences(
        self,
        text: Text,
        context: Context,
        cell: Cell | None = None,
        column: Citation | None = None,
    ) -> Iterator[Statement]:
        anchors = anchors_in(text, self.report_name)
        prose = text.visible if column else masked(text, anchors)
        passage = Passage(text, prose, self.lexicon, self.lines, context)
        spans = list(
            sentences.split(prose, self.lexicon.dictionary, self.lines.labels_in(text))
        ) or [(0, 0)] * bool(anchors)
        if self.skims and not (anchors or (cell and (column or _DIGIT.search(prose)))):
            spans = [span for span in spans if self._has_spot(prose, *span)]
        waiting = anchors[::-1]
        for number, (start, end) in enumerate(spans, 1):
            own: list[Anchor] = []
            while waiting and (waiting[-1].start <= end or number == len(spans)):
                own.append(waiting.pop())
            waiting += [anchor for anchor in own if anchor.end > end + 1 and number < len(spans)]
            statement = Statement(
                collapsed(text.visible[start:end]), self.lines.of(text, start, end)
            )
            # A citation or a suppression may concern any one figure, and then each is needed.
            is_plain = self.skims and not (
                own or column or any(start < it.at < end for it in text.comments)
            )
            if is_plain and end - start > sentences.LONGEST:
                yield self._first_claim(statement, passage, start, end)
            else:
                sentence = Sentence(self.lexicon.dictionary.words(prose, start, end))
                yield self._filled(statement, passage, sentence, own, cell, column)

    def _has_spot(self, prose: str, start: int, end: int) -> bool:
        if end - start > sentences.LONGEST:
            return True
        spots = self._spots(prose)
        return bisect_left(spots, start) < bisect_left(spots, end)

    def _first_claim(
        self, statement: Statement, passage: Passage, start: int, end: int
    ) -> Statement:
        """Read an endless sentence piece by piece, up to the claim that its one finding is at."""
        barren: set[tuple[str, ...]] = set()
        for first, last in sentences.pieces(passage.prose, start, end):
            piece = passage.prose[first:last]
            wordings = sentences.wordings(piece)
            if not wordings <= barren and self._spots(piece):
                sentence = Sentence(self.lexicon.dictionary.words(passage.prose, first, last))
                found = self._filled(statement, passage, sentence, (), None, None)
                if found.figures:
                    return found._replace(promise=statement.promise or found.promise)
                statement = statement if statement.promise else found
            barren |= wordings
        return statement

    def _filled(
        self,
        statement: Statement,
        passage: Passage,
        sentence: Sentence,
        anchors: Sequence[Anchor],
        cell: Cell | None,
        column: Citation | None,
    ) -> Statement:
        cited = {m.first: column for m in foremost(sentence.mentions) if column and not m.is_name}
        changes, loose = list(changes_in(sentence)), []
        for anchor in anchors:
            citation = self._citation(passage.text, anchor)
            mentions = covered(anchor, sentence)
            cited |= {mention.first: citation for mention in mentions}
            if not mentions:
                start = anchor.start - (not anchor.is_link)
                own = changes_within(sentence, changes, start, anchor.end)
                loose.append(citation._replace(changes=own))
        cell = cell if cell and (column or is_value(sentence)) else None
        figures = tuple(passage.figures(sentence, cited, cell))
        promise = promise_in(sentence, changes)
        return statement._replace(
            figures=figures,
            asides=tuple(passage.asides(sentence, figures)) if self.keeps_asides else (),
            changes=tuple(dict.fromkeys(it.meaning for it in changes if not it.is_denied)),
            denials=tuple(dict.fromkeys(it.meaning for it in changes if it.is_denied)),
            promise=promise and self.lines.of(passage.text, promise.start, promise.end),
            citations=tuple(loose),
        )


def _joined(
    parts: Sequence[Statement], location: Location, cells: tuple[str, ...], kind: BlockKind
) -> Statement:
    is_header = kind is BlockKind.HEADER_ROW
    citations = (citation for part in parts for citation in part.citations)
    return Statement(
        " | ".join(cells),
        location,
        tuple(figure for part in parts for figure in part.figures),
        () if is_header else tuple(change for part in parts for change in part.changes),
        next((part.promise for part in parts if part.promise), None),
        tuple(citation._replace(from_header=is_header) for citation in citations),
        cells,
        denials=() if is_header else tuple(denial for part in parts for denial in part.denials),
    )


def _under(header: Text | None, part: Statement) -> Statement:
    if not (header and any(figure.citation for figure in part.figures)):
        return part
    title = collapsed(header.visible)
    return part._replace(figures=tuple(it._replace(header=title) for it in part.figures))
