"""Has `language` parse a file's blocks, and adds the uncited results to each statement."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from holdwater.detector.classifier import as_result
from holdwater.detector.in_listings import uncited_results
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


def detect_in_document(
    path: str,
    source: str,
    candidates: Sequence[int],
    lexicon: Lexicon,
    report: ReportAddress,
    use_prefilter: bool,
    counted: Sequence[str],
) -> Scan:
    lines = Lines(source)
    parser = BlockParser(lexicon, lines, report, use_prefilter=use_prefilter)
    with refusing(path):
        document = read_document(path, source, candidates, parser.has_anchor)
        statements, other_rows = _in_blocks(path, document.blocks, parser, Counts(counted))
        pasted, outputs = _in_listings(document.listings, parser)
    statements += pasted
    # A cited row is judged against the labels of the other rows, whether they are flagged or not.
    if any(statement.cites for statement in statements):
        statements += other_rows
    statements.sort(key=lambda statement: (statement.location.line, statement.location.column))
    scan = apply_suppressions(statements, document.directives, lines)
    return scan._replace(outputs=tuple(outputs), idle_citations=idle_citations(document, parser))


def _in_blocks(
    path: str, blocks: Sequence[Block], parser: BlockParser, counts: Counts
) -> tuple[list[Statement], list[Statement]]:
    """Return the statements that hold something to check, and the other rows of figures."""
    # The prefilter sees no claim in `38 languages`.
    thorough = BlockParser(parser.lexicon, parser.lines, parser.report, use_prefilter=False)
    top = top_section(path, parser.lines.source)
    statements = []
    other_rows = []
    for block, table in with_tables(blocks):
        section = top._replace(headings=block.headings)
        has_count = any(counts.is_in(cell.visible) for cell in block.cells)
        for parsed in (thorough if has_count else parser).parse(block, table):
            statement = without_foreign_plurals(_with_results(parsed, section, counts), path)
            if statement.matters:
                statements.append(statement)
            elif parsed.is_row_of_figures:
                other_rows.append(statement)
    return statements, other_rows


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
    parsed: ParsedStatement, section: Section, counts: Counts | None = None
) -> Statement:
    """Return the statement with its uncited results among its cited figures, in order."""
    cited = iter(parsed.statement.figures)
    figures = []
    for quantity in parsed.quantities:
        if quantity.citation:
            figures.append(next(cited))
        elif result := as_result(quantity, section):
            figures.append(result)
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
