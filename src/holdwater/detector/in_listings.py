"""Decides which lines of a code block are a benchmark's pasted results."""

import re
from collections.abc import Sequence

from holdwater.language.block_parser import BlockParser
from holdwater.language.output_lines import parse_output
from holdwater.language.statements import (
    CitedOutput,
    Figure,
    OutputFigure,
    OutputLine,
    Statement,
)
from holdwater.markup.blocks import Listing, collapsed

_HEADING_OF_RESULTS = re.compile(
    r"\b(?:bench\w*|perf|performance|results?|speed|timings?|throughput|latency|comparisons?"
    r"|measurements?|how fast|faster)\b",
    re.IGNORECASE,
)
# Under these, output shows what a tool prints, and not how fast the project is.
_HEADING_OF_INSTRUCTIONS = re.compile(
    r"\b(?:examples?|usage|how to|writing|adding|creating|debugging|troubleshooting|profiling"
    r"|interpreting|reading|understanding|configur\w+|options|format)\b",
    re.IGNORECASE,
)
_CODE_OR_LOG = re.compile(
    r"""^\W{0,8}[0-9]{2,4}[-/:][0-9]{2}[-/:]|^\s*+(?:#|//|--|/?\*|ok\s|-\w)|[;{}"]|\s=\s|\w\(\w*\)"""
    r"|\b(?:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE)\b|[0-9]%\||\s#\s|\s//\s"
    r"|(?:^\s*+|&& |\bdo )(?:echo|printf) "
)
# What only a benchmark prints: Go, libtest, JMH, hyperfine and Criterion.
_SIGN_OF_BENCHMARK = re.compile(r"s/(?:op|iter)\b|Time \(mean ± σ\)|time: +\[")
_LANGUAGES_OF_OUTPUT = ("", "text", "txt", "plain", "plaintext", "console", "sh", "bash", "shell")
_SMALLEST_TABLE = 2


def uncited_results(
    listing: Listing, cited: CitedOutput | None, parser: BlockParser
) -> list[Statement]:
    """Return the first line of a benchmark's output under a heading about results.

    Of a cited block, return each line of results: those that name no metric stay uncited.
    """
    if cited:
        return _results(cited.lines, is_output=True)
    if "speed" not in parser.lexicon.topics or not _is_about_results(listing.headings):
        return []
    # A line with a link is a citation, or else no output.
    plain_lines = [line for line in listing.lines if not line.links and not line.comments]
    lines = parse_output(plain_lines, parser)
    return _results(lines, is_output=listing.language in _LANGUAGES_OF_OUTPUT)[:1]


def _is_about_results(headings: Sequence[str]) -> bool:
    if any(map(_HEADING_OF_INSTRUCTIONS.search, headings[-1:])):
        return False
    return any(map(_HEADING_OF_RESULTS.search, headings))


def _results(lines: Sequence[OutputLine], is_output: bool) -> list[Statement]:
    """Return the lines with a rate, or with a time as a benchmark tool prints it.

    Any other time counts only among several, and only if the block `is_output` and no program.
    """
    results = []
    in_columns = []
    for line in lines:
        if _CODE_OR_LOG.search(line.text):
            continue
        rates = [each.figure for each in line.figures if _is_in(each, "1/s", "B/s")]
        times = [each for each in line.figures if _is_in(each, "s")]
        if times and _SIGN_OF_BENCHMARK.search(line.text):
            results.append(_statement(line, times[0].figure))
        elif rates and line.names:
            results.append(_statement(line, rates[0]))
        elif times and line.names and _looks_measured(times[0], line):
            in_columns.append(_statement(line, times[0].figure))
    if is_output and len(in_columns) >= _SMALLEST_TABLE:
        return sorted([*results, *in_columns], key=lambda statement: statement.location)
    return results


def _is_in(pasted: OutputFigure, *base_units: str) -> bool:
    unit = pasted.figure.quantity.unit
    return unit is not None and unit.base in base_units


def _looks_measured(time: OutputFigure, line: OutputLine) -> bool:
    """`lz4   12 ms` and `lz4: 1.27s` do. The setting `timeout: 30s` does not."""
    if time.figure.quantity.numbers[0].decimals:
        return True
    return " " in time.figure.quantity.text and line.text[: time.start].endswith(("  ", "\t"))


def _statement(line: OutputLine, figure: Figure) -> Statement:
    return Statement(collapsed(line.text), line.location, (figure._replace(is_pasted=True),))
