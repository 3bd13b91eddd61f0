"""Scans a document, or the values of a YAML file, for statements that assert or cite something.

Import boundary: most files hold no candidate, so the parsers and features load only after the
prefilter has found one. A file that cites is read whole, and loads no search of its source.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from holdwater.detector.options import ScanOptions
from holdwater.language.lexicon import Lexicon
from holdwater.language.prefilter import may_cite
from holdwater.language.statements import Scan
from holdwater.markup.limits import refuse_if_too_large
from holdwater.model.markup_table import MARKDOWN, is_manifest, markup_of
from holdwater.model.report_address import ReportAddress

if TYPE_CHECKING:
    from holdwater.repo.yamltree import Node


def scan_document(
    path: str,
    source: str,
    lexicon: Lexicon,
    report: ReportAddress,
    *,
    counted: Sequence[str] = (),
    use_prefilter: bool = True,
    every_figure: bool = True,
    with_meanings: bool = True,
    workers: int = 1,
) -> Scan:
    """Return the statements that hold a result, a promise or a citation. Raises Unreadable.

    `ScanOptions` describes the options.
    """
    refuse_if_too_large(path, source)
    candidates: Sequence[int] = range(len(source))
    if use_prefilter:
        candidates = find_candidates(path, source, lexicon, report, counted)
    if not candidates:
        return Scan()

    from holdwater.detector.detection import detect_in_document

    options = ScanOptions(counted, use_prefilter, every_figure, with_meanings, workers)
    return detect_in_document(path, source, candidates, lexicon, report, options)


def find_candidates(
    path: str, source: str, lexicon: Lexicon, report: ReportAddress, counted: Sequence[str]
) -> Sequence[int]:
    """Return the sorted offsets at which a document may state something."""
    # A pack's pattern may make a claim of any number, and a citation may cover any words.
    if lexicon.patterns or may_cite(source, report):
        return range(len(source))

    from holdwater.language.markdown_prefilter import candidates_in_markdown
    from holdwater.language.source_prefilter import candidates_in_source

    # Versions would pass the prefilter, so a manifest is searched only in its description.
    if is_manifest(path) and "holdwater:" not in source:
        from holdwater.markup.manifest_description import find_description

        description = find_description(source)
        source = description[0] if description else ""
    search = candidates_in_markdown if markup_of(path) is MARKDOWN else candidates_in_source
    candidates = search(source, lexicon.triggers)
    if counted:
        from holdwater.language.counts import Counts

        return sorted({*candidates, *Counts(counted).candidates_in(source)})
    return candidates


def scan_fields(
    path: str, source: str, nodes: Sequence["Node"], lexicon: Lexicon, report: ReportAddress
) -> Scan:
    """Return every sentence of the YAML scalars `nodes`. Raises Unreadable."""
    from holdwater.detector.detection import detect_in_fields
    from holdwater.markup.fields import read_fields

    return detect_in_fields(path, source, read_fields(source, nodes), lexicon, report)
