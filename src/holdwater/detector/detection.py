"""Has `language` parse a file's blocks, and adds the uncited results to each statement."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from holdwater.detector.classifier import as_result
from holdwater.detector.in_listings import uncited_results
from holdwater.detector.options import ScanOptions
from holdwater.detector.sections import Section, top_section
from holdwater.detector.suppressed import apply_suppressions
from holdwater.detector.translations import joined
from holdwater.language.block_parser import BlockParser
from holdwater.language.counts import Counts
from holdwater.language.lexicon import Lexicon
from holdwater.language.other_languages import without_foreign_plurals
from holdwater.language.output_lines import cited_lines, cited_output, idle_citations
from holdwater.language.pack_patterns import PatternTimeout
from holdwater.language.sentence_parser import ParsedStatement
from holdwater.language.sentences import SENTENCE_LIMIT, SentenceTooLong
from holdwater.language.statements import CitedOutput, Scan, Statement
from holdwater.language.surroundings import with_tables
from holdwater.markup.blocks import Block, Document, Listing
from holdwater.markup.locations import Lines
from holdwater.markup.markups import read_document
from holdwater.model.errors import Unreadable
from holdwater.model.report_address import ReportAddress
from holdwater.repo.workers import shared_out

_BLOCKS_PER_WORKER = 250
_EVERYTHING = ScanOptions()


def detect_in_document(
    path: str,
    source: str,
    candidates: Sequence[int],
    lexicon: Lexicon,
    report: ReportAddress,
    options: ScanOptions,
) -> Scan:
    lines = Lines(source)
    parser = BlockParser(lexicon, lines, report, use_prefilter=options.use_prefilter)
    with refusing(path):
        document = read_document(path, source, candidates, parser.has_anchor)
        # A suppression may excuse one figure of a statement, and leave the next to be reported.
        if document.directives:
            options = options._replace(every_figure=True)
        detector = _BlockDetector(path, document.blocks, parser, options)
        # The detector lets go of each block that it has read, to make room for its statements.
        document = document._replace(blocks=())
        statements, other_rows = detector.in_all_blocks()
        pasted, outputs = _in_listings(document.listings, parser)
    statements += pasted
    # A cited row is judged against the labels of the other rows, whether they are flagged or not.
    if any(statement.cites for statement in statements):
        statements += other_rows
    statements.sort(key=lambda statement: (statement.location.line, statement.location.column))
    scan = apply_suppressions(statements, document.directives, lines)
    return scan._replace(outputs=tuple(outputs), idle_citations=idle_citations(document, parser))


class _BlockDetector:
    """Finds the statements of one document. No block's statements depend on another's."""

    def __init__(
        self, path: str, blocks: Sequence[Block], parser: BlockParser, options: ScanOptions
    ) -> None:
        self.path = path
        self.unread = dict(enumerate(with_tables(blocks)))
        self.parser = parser
        # The prefilter sees no claim in `38 languages`.
        self.thorough = BlockParser(
            parser.lexicon, parser.lines, parser.report, use_prefilter=False
        )
        self.counts = Counts(options.counted)
        self.options = options
        self.top = top_section(path, parser.lines.source)

    def in_all_blocks(self) -> tuple[list[Statement], list[Statement]]:
        """Return the statements that hold something to check, and the other rows of figures."""
        indexes = range(len(self.unread))
        workers = min(self.options.workers, len(indexes) // _BLOCKS_PER_WORKER)
        done = shared_out(self.in_readable_blocks, indexes, workers) if workers > 1 else {}
        statements = []
        other_rows = []
        for index in indexes:
            for statement in done[index] if index in done else self.in_block(index):
                if statement.matters:
                    statements.append(statement)
                else:
                    other_rows.append(statement)
        return statements, other_rows

    def in_block(self, index: int) -> list[Statement]:
        """Return the statements that hold something to check, or that are a row of figures."""
        block, table = self.unread[index]
        section = self.top._replace(headings=block.headings)
        has_count = any(self.counts.is_in(cell.visible) for cell in block.cells)
        statements = []
        for parsed in (self.thorough if has_count else self.parser).parse(block, table):
            statement = _with_results(parsed, section, self.counts, self.options)
            if statement.matters or parsed.is_row_of_figures:
                statements.append(without_foreign_plurals(statement, self.path))
        del self.unread[index]
        return statements

    def in_readable_blocks(self, indexes: Iterable[int]) -> dict[int, list[Statement]]:
        """Stop at a block that cannot be read. It raises again when its turn comes."""
        found = {}
        with suppress(SentenceTooLong, PatternTimeout):
            for index in indexes:
                found[index] = self.in_block(index)
        return found


def _in_listings(
    listings: Sequence[Listing], parser: BlockParser
) -> tuple[list[Statement], list[CitedOutput]]:
    """Return the lines of code that cite or give a result, and the blocks that are cited whole."""
    statements: list[Statement] = []
    outputs = []
    for listing in listings:
        output = cited_output(listing, parser)
        statements += cited_lines(listing, parser)
        statements += uncited_results(listing, output, parser)
        if output:
            outputs.append(output)
    return statements, outputs


def detect_in_fields(
    path: str, source: str, document: Document, lexicon: Lexicon, report: ReportAddress
) -> Scan:
    lines = Lines(source)
    parser = BlockParser(lexicon, lines, report, use_prefilter=False)
    statements = []
    with refusing(path):
        for index, block in enumerate(document.blocks):
            for parsed in parser.parse(block):
                # A claim answers for all that is read in it, so new words would add errors.
                if parsed.plain and not parsed.statement.cites:
                    parsed = parsed.plain
                statements.append(_with_results(parsed, Section())._replace(field=index))
    return apply_suppressions(statements, document.directives, lines)


def _with_results(
    parsed: ParsedStatement,
    section: Section,
    counts: Counts | None = None,
    options: ScanOptions = _EVERYTHING,
) -> Statement:
    """Return the statement with its uncited results among its cited figures, in order."""
    cited = iter(parsed.statement.figures)
    if parsed.statement.cites or parsed.plain:
        options = _EVERYTHING
    figures = []
    for quantity in parsed.quantities:
        if quantity.citation:
            figures.append(next(cited))
        elif result := as_result(quantity, section, with_meaning=options.with_meanings):
            figures.append(result)
            if result.is_sure and not options.every_figure:
                break
        elif counts and (noun := counts.noun_at(quantity.passage.prose, quantity.start)):
            figure = quantity.figure()
            figures.append(figure._replace(phrase=f"{figure.quantity.text} {noun}", counts=noun))
    statement = parsed.statement._replace(figures=tuple(figures))
    if parsed.plain:
        return joined(_with_results(parsed.plain, section), statement)
    return statement


@contextmanager
def refusing(path: str) -> Iterator[None]:
    """Turn each way in which parsing gives up into Unreadable."""
    try:
        yield
    except SentenceTooLong as error:
        problem = f"has a sentence over the limit of {SENTENCE_LIMIT:,} characters"
        remedy = "split it, put it in a code block, or exclude the file"
        raise Unreadable(path, problem, remedy, error.line) from None
    except MemoryError:
        raise Unreadable(path, "has too much markup to read", "split or exclude it") from None
    except PatternTimeout as error:
        problem = f"the pattern `{error.pattern.text}` of the pack `{error.pattern.pack}` ran away"
        raise Unreadable(path, problem, "simplify it: nested repeats are the usual cause") from None
