"""Reads code blocks as a program's output, with the citations over them and inside `<pre>`.

A line of output is no sentence: it has names, and figures in columns.
`BenchmarkParse-8   5000   231 ns/op` has the figures `5000` and `231 ns/op`. It may name
`BenchmarkParse-8`, `BenchmarkParse` or `Parse`.
"""

import re
from collections.abc import Iterator, Sequence

from holdwater.language.anchors import metric_in_comment
from holdwater.language.block_parser import BlockParser
from holdwater.language.placed_citations import statement_citing
from holdwater.language.statements import (
    Citation,
    CitedOutput,
    Figure,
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
_PROMPT = re.compile(r"\s*+[$%] ")
_CELL = re.compile(r"[^\s|│]++(?: [^\s|│]++)*+")
# What hyperfine, libtest and JavaScript's tools put before a name, and after it.
_BEFORE_NAME = re.compile(r"Benchmark #?[0-9]+: |test (?=\S)|[-*·•✓√] ")
_AFTER_NAME = re.compile(r"(?: +\.\.\. bench:| x|[:=.… ]{1,80}+)$")
_GO_NAME = re.compile(r"(?P<long>Benchmark_?(?P<short>\S+?))(?:-[0-9]+)?")
_STATISTIC = re.compile(r"\b(?:mean|avg|average|median|p[0-9]{2}(?:\.[0-9]+)?)\b", re.IGNORECASE)
_LONGEST_LINE = 1000


def cited_lines(listing: Listing, parser: BlockParser) -> Iterator[Statement]:
    """Yield the lines of a `<pre>` that hold a citation. Their other figures are only code."""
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
    parsed = []
    header = ""
    for line in lines:
        if _PROMPT.match(line.visible) or len(line.visible) > _LONGEST_LINE:
            continue
        figures = tuple(_figures(line, header, parser))
        if not figures and _STATISTIC.search(line.visible):
            header = line.visible
        indent = len(line.visible) - len(line.visible.lstrip())
        location = parser.lines.of(line, indent, len(line.visible))
        names = tuple(_names(line.visible, figures))
        parsed.append(OutputLine(line.visible, location, indent, names, figures))
    return parsed


def _figures(line: Text, header: str, parser: BlockParser) -> Iterator[OutputFigure]:
    label_start = 0
    for match in _FIGURE.finditer(line.visible):
        label = line.visible[label_start : match.start()]
        label_start = match.end()
        if not match["is_spread"] and (figure := _parsed(line, match, parser)):
            statistic = _statistic_in(label) or _statistic_over(match, header)
            meaning = figure.meaning._replace(statistic=statistic)
            yield OutputFigure(figure._replace(meaning=meaning), match.start(), match.end())


def _parsed(line: Text, match: re.Match[str], parser: BlockParser) -> Figure | None:
    """Parse a figure on its own, so that the columns beside it cannot run into it."""
    piece = cut(line, *match.span())
    if match["spread"]:
        start, end = (index - match.start() for index in match.span("spread"))
        piece = edited(piece, [(start, end, "")])
    number_end = line.ends[match.end("number") - 1]
    # Which metric it is cannot be known yet.
    statement = statement_citing("unknown", tidied(piece), number_end, parser)
    if statement is None:
        return None
    return statement.figures[0]._replace(citation=None)


def _statistic_in(label: str) -> str | None:
    """Return `mean` for `Time (mean ± σ):`, and for `avg=`."""
    named = _STATISTIC.search(label)
    if named is None:
        return None
    word = named[0].lower()
    if word in ("avg", "average"):
        return "mean"
    return word


def _statistic_over(figure: re.Match[str], header: str) -> str | None:
    for title in _STATISTIC.finditer(header):
        if title.start() < figure.end() and figure.start() < title.end():
            return _statistic_in(title[0])
    return None


def _names(line: str, figures: Sequence[OutputFigure]) -> Iterator[tuple[str, int]]:
    """Yield each name that the line may have, with the index at which it ends."""
    for column, cell in enumerate(_CELL.finditer(line)):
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
