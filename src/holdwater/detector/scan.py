"""A document, or the values of a YAML file, to the statements that assert or cite something."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from holdwater.language.lexicon import Lexicon
from holdwater.language.pack_patterns import RanAway
from holdwater.language.prefilter import may_cite, spots_in_source
from holdwater.language.statements import Scan
from holdwater.markup.blocks import TooDeep
from holdwater.markup.locations import Lines
from holdwater.model.errors import Unreadable
from holdwater.repo.text import NESTING_LIMIT

if TYPE_CHECKING:
    from holdwater.repo.yamltree import Node


def scan_document(
    path: str, source: str, lexicon: Lexicon, report_name: str, *, skims: bool = True
) -> Scan:
    """Return the statements that hold a claim, a promise or a citation.

    Without `skims`, every sentence is read: the same answer, several times slower.
    """
    spots: Sequence[int] = range(len(source))
    # A pack's pattern may make a claim of any number.
    if skims and not (lexicon.patterns or may_cite(source, report_name)):
        spots = spots_in_source(source, lexicon.triggers)
    if not spots:
        return Scan()

    from holdwater.detector.scanner import Scanner
    from holdwater.detector.suppressed import excused
    from holdwater.language.surroundings import with_tables
    from holdwater.markup.markups import read_document

    lines = Lines(source)
    scanner = Scanner(lexicon, lines, report_name, skims=skims)
    with _refusing(path, lines):
        document = read_document(path, source, spots)
        statements = [
            statement
            for block, table in with_tables(document.blocks)
            for statement in scanner.statements(block, table)
            if statement.matters
        ]
    statements.sort(key=lambda statement: statement.location[:2])
    return excused(statements, document.directives, lines)


def scan_fields(
    path: str, source: str, nodes: Sequence["Node"], lexicon: Lexicon, report_name: str
) -> Scan:
    """Return every sentence of the scalars `nodes`."""
    from holdwater.detector.scanner import Scanner
    from holdwater.detector.suppressed import excused
    from holdwater.markup.fields import read_fields

    lines = Lines(source)
    scanner = Scanner(lexicon, lines, report_name, skims=False, keeps_asides=True)
    with _refusing(path, lines):
        document = read_fields(source, nodes)
        statements = [
            statement._replace(field=index)
            for index, block in enumerate(document.blocks)
            for statement in scanner.statements(block)
        ]
    return excused(statements, document.directives, lines)


@contextmanager
def _refusing(path: str, lines: Lines) -> Iterator[None]:
    try:
        yield
    except TooDeep as error:
        line = lines.location(error.offset, error.offset).line
        problem = f"is nested past the limit of {NESTING_LIMIT}"
        raise Unreadable(path, problem, "flatten it", line) from None
    except MemoryError:
        raise Unreadable(path, "has too much markup to read", "split or exclude it") from None
    except RanAway as error:
        problem = f"the pattern `{error.pattern.text}` of the pack `{error.pattern.pack}` ran away"
        raise Unreadable(path, problem, "simplify it: nested repeats are the usual cause") from None
