"""Reads the methodology's `copies` out of their file, each as a sentence that cites its metric."""

from collections.abc import Sequence

from holdwater.detector.detection import refusing
from holdwater.language.block_parser import BlockParser
from holdwater.language.lexicon import Lexicon
from holdwater.language.placed_citations import statement_citing
from holdwater.language.statements import Statement
from holdwater.lint.scanning.copied_figures import ScannedCopies
from holdwater.markup.copied_text import find_copies
from holdwater.markup.locations import Lines
from holdwater.model.declarations import Copy
from holdwater.model.report_address import ReportAddress


def parse_copies(
    path: str, source: str, copies: Sequence[Copy], lexicon: Lexicon, report: ReportAddress
) -> ScannedCopies:
    """Return a statement for each place that has a copy's text. Raises Unreadable."""
    parser = BlockParser(lexicon, Lines(source), report, use_prefilter=False)
    statements: list[Statement] = []
    not_found = []
    for copy in copies:
        with refusing(path):
            found = [
                statement_citing(copy.metric, text, number_end, parser)
                for (_, number_end), text in find_copies(source, copy)
            ]
        statements += [_naming(copy.metric, statement) for statement in found if statement]
        if not any(found):
            not_found.append(copy)
    # Two entries may find the same figure.
    return ScannedCopies(tuple(dict.fromkeys(statements)), tuple(not_found))


def _naming(metric: str, statement: Statement) -> Statement:
    """The entry says whose figure it is, so the words beside it need not name the metric."""
    return statement._replace(surroundings=f"{statement.surroundings}\n{metric}")
