"""Reads code blocks as a program's output, with the citations over them and inside `<pre>`.

A line of output is no sentence: it has names, and figures in columns.
`BenchmarkParse-8   5000   231 ns/op` has the figures `5000` and `231 ns/op`. It may name
`BenchmarkParse-8`, `BenchmarkParse` or `Parse`.
"""

import re
from collections.abc import Iterator, Sequence

from holdwater.language.anchors import metric_in_comment
from holdwater.language.block_parser import BlockParser
from holdwater.language.output_columns import CELL, Header, statistic_in
from holdwater.language.placed_citations import statement_citing
from holdwater.language.statements import (
    Citation,
    CitedOutput,
    Figure,
    Form,
    OutputFigure,
    OutputLine,
    Statement,
)
from holdwater.markup.blocks import Block, BlockKind, Document, Listing, LoneComment, Text
from holdwater.markup.texts import cut, edited, tidied

_NUMBER = r"(?:[0-9]{1,3}(?:[ \xa0\u202f][0-9]{3}){2,}+|[0-9]++)(?:[.,][0-9]++)*+"
# A figure ends with its unit. Only a ratio needs more words: `2.6 ± 0.1 times faster`.
_FIGURE = re.compile(
    rf"(?<![\w/#@-])(?<![0-9][.,:])(?P<is_spread>(?:±|\+/-) *+)?[$~]?(?P<number>{_NUMBER})(?!:)"
    rf"(?:(?P<spread> ± {_NUMBER})?(?: times|[x×]) (?:faster|slower)|%| ?[^\W\d_][\w/]*+)?"
)
# As JMH prints it: `12.3 ± 0.1  ns/op`.
_UNIT_AT_END = re.compile(rf"(?: ++± *+{_NUMBER})? ++(?P<unit>[^\W\d_][\w/]*+) *+$")
_HEAD_OF_CATCH2 = re.compile(r"\s*+benchmark name ++samples ++iterations ++est")
_PROMPT = re.compile(r"\s*+[$%] ")
# What hyperfine, libtest and JavaScript's tools put before a name, and after it.
_BEFORE_NAME = re.compile(r"Benchmark #?[0-9]+: |test (?=\S)|[-*·•✓√] ")
_AFTER_NAME = re.compile(r"(?: +\.\.\. bench:| x|[:=.… ]{1,80}+)$")
_GO_NAME = re.compile(r"(?P<long>Benchmark_?(?P<short>\S+?))(?:-[0-9]+)?")
_LONGEST_LINE = 1000


def cited_lines(listing: Listing, parser: BlockParser) -> Iterator[Statement]:
    """Yield the lines that cite, as one in `<pre>` can. Their other figures are only code."""
    for line in listing.lines:
        if line.links or line.comments:
            block = Block(BlockKind.PARAGRAPH, (tidied(line),), headings=listing.headings)
            yield from (each.statement for each in parser.parse(block) if each.statement.cites)


def cited_output(listing: Listing, parser: BlockParser) -> CitedOutput | None:
    """Return the lines of a block, if a `metric:` comment stands over it."""
    citations = tuple(_citations(listing.comments, parser))
    if not citations:
        return None
    lines = parse_output(listing.lines, parser)
    return CitedOutput(citations, tuple(lines), listing.headings)


def idle_citations(document: Document, parser: BlockParser) -> tuple[Citation, ...]:
    """Return the `metric:` comments that stand alone, with no code block after them."""
    used = {comment for listing in document.listings for comment in listing.comments}
    idle = [comment for comment in document.lone_comments if comment not in used]
    return tuple(_citations(idle, parser))


def _citations(comments: Sequence[LoneComment], parser: BlockParser) -> Iterator[Citation]:
    for start, end, body in comments:
        if metric := metric_in_comment(body):
            location = parser.lines.location(start, end)
            yield Citation(metric, location, from_header=True, is_link=False)


def parse_output(lines: Sequence[Text], parser: BlockParser) -> list[OutputLine]:
    """Return the lines of a code block. A command after a prompt is left out."""
    parsed: list[OutputLine] = []
    header = Header()
    for line in lines:
        if _PROMPT.match(line.visible) or len(line.visible) > _LONGEST_LINE:
            continue
        figures = tuple(_figures(line, header, parser))
        if not figures and _is_new_header(Header(line.visible), header, parsed):
            header = Header(line.visible)
        indent = len(line.visible) - len(line.visible.lstrip())
        location = parser.lines.of(line, indent, len(line.visible))
        names = tuple(_names(line.visible, figures))
        parsed.append(OutputLine(line.visible, location, indent, names, figures))
    if any(_HEAD_OF_CATCH2.match(line.text) for line in parsed):
        return list(_with_means_alone(parsed))
    return parsed


def _is_new_header(candidate: Header, header: Header, above: Sequence[OutputLine]) -> bool:
    """Within a table, a shorter line such as `lz4  failed` or `Non-secure:` is none."""
    if statistic_in(candidate.text):
        return True
    starts_table = not above or not above[-1].text.strip()
    return candidate.width > 1 and (starts_table or candidate.width >= header.width)


def _with_means_alone(lines: Sequence[OutputLine]) -> Iterator[OutputLine]:
    """Catch2 prints three lines for a benchmark. Its result is the first figure of the second."""
    for above, line in zip([None, *lines], lines, strict=False):
        if above and above.figures and above.indent < line.indent:
            yield line._replace(figures=line.figures[:1])
        else:
            yield line._replace(figures=())


def _figures(line: Text, header: Header, parser: BlockParser) -> Iterator[OutputFigure]:
    label_start = 0
    for match in _FIGURE.finditer(line.visible):
        label = line.visible[label_start : match.start()]
        label_start = match.end()
        if not match["is_spread"] and (figure := _with_its_unit(line, match, header, parser)):
            statistic = statistic_in(label) or header.statistic_over(match)
            meaning = figure.meaning._replace(statistic=statistic)
            figure = figure._replace(meaning=meaning, header=header.title_over(match))
            yield OutputFigure(figure, match.start(), match.end())


def _with_its_unit(
    line: Text, match: re.Match[str], header: Header, parser: BlockParser
) -> Figure | None:
    """Parse a figure. The unit of a bare number may end its line, or stand over its column."""
    if match.end() == match.end("number"):
        at_end = _UNIT_AT_END.match(line.visible, match.end())
        for unit in filter(None, (at_end and at_end["unit"], header.unit_over(match))):
            figure = _parsed(line, match, parser, f" {unit}")
            if figure and figure.quantity.form is Form.AMOUNT:
                return figure
    return _parsed(line, match, parser)


def _parsed(line: Text, match: re.Match[str], parser: BlockParser, unit: str = "") -> Figure | None:
    """Parse a figure on its own, so that the columns beside it cannot run into it."""
    piece = cut(line, *match.span())
    if match["spread"]:
        start, end = (index - match.start() for index in match.span("spread"))
        piece = edited(piece, [(start, end, "")])
    number_end = line.ends[match.end("number") - 1]
    if unit:
        # The unit is typed elsewhere, so it takes up no source here.
        nowhere = [number_end] * len(unit)
        piece = Text(piece.visible + unit, [*piece.starts, *nowhere], [*piece.ends, *nowhere])
    # Which metric it is cannot be known yet.
    statement = statement_citing("unknown", tidied(piece), number_end, parser)
    if statement is None:
        return None
    return statement.figures[0]._replace(citation=None)


def _names(line: str, figures: Sequence[OutputFigure]) -> Iterator[tuple[str, int]]:
    """Yield each name that the line may have, with the index at which it ends."""
    for column, cell in enumerate(CELL.finditer(line)):
        starts = [figure.start for figure in figures if cell.start() <= figure.start < cell.end()]
        if column > 0 and cell.start() in starts:
            continue
        # One space may be all that parts a name from its figure.
        for end in (cell.end(), *starts):
            typed = line[cell.start() : end].strip()
            for name in dict.fromkeys((typed, _AFTER_NAME.sub("", typed))):
                yield from ((spelling, end) for spelling in _spellings(name) if spelling)


def _spellings(name: str) -> Iterator[str]:
    yield name
    if prefix := _BEFORE_NAME.match(name):
        yield name[prefix.end() :]
    if of_go := _GO_NAME.fullmatch(name):
        yield from (of_go["long"], of_go["short"])
