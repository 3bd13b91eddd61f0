"""Scans a document, or the values of a YAML file, for statements that assert or cite something.

Import boundary: most files hold no candidate, so the parsers and features load only after the
prefilter has found one.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from holdwater.language.lexicon import Lexicon
from holdwater.language.prefilter import candidates_in_source, may_cite
from holdwater.language.statements import Scan
from holdwater.markup.limits import refuse_if_too_large
from holdwater.model.report_address import ReportAddress

if TYPE_CHECKING:
    from holdwater.repo.yamltree import Node


def scan_document(
    path: str, source: str, lexicon: Lexicon, report: ReportAddress, *, use_prefilter: bool = True
) -> Scan:
    """Return the statements that hold a result, a promise or a citation. Raises Unreadable.

    Without the prefilter, every sentence is parsed: the same answer, several times slower.
    """
    refuse_if_too_large(path, source)
    candidates: Sequence[int] = range(len(source))
    # A pack's pattern may make a claim of any number, and a citation may cover any words.
    if use_prefilter and not lexicon.patterns and not may_cite(source, report):
        candidates = candidates_in_source(source, lexicon.triggers)
    if not candidates:
        return Scan()

    from holdwater.detector.detection import detect_in_document

    return detect_in_document(path, source, candidates, lexicon, report, use_prefilter)


def scan_fields(
    path: str, source: str, nodes: Sequence["Node"], lexicon: Lexicon, report: ReportAddress
) -> Scan:
    """Return every sentence of the YAML scalars `nodes`. Raises Unreadable."""
    from holdwater.detector.detection import detect_in_fields
    from holdwater.markup.fields import read_fields

    return detect_in_fields(path, source, read_fields(source, nodes), lexicon, report)
