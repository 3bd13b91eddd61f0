"""Short ways to scan a text."""

from functools import cache

from holdwater.detector.scan import scan_document
from holdwater.language.lexicon import build_lexicon
from holdwater.language.packs import BUNDLED, bundled_source, parse_pack
from holdwater.model.report_address import ReportAddress


@cache
def bundled(name):
    return parse_pack(name, bundled_source(name))


@cache
def lexicon(names=BUNDLED):
    return build_lexicon([bundled(name) for name in names])


def statements(source, path="README.md", *, packs=BUNDLED, use_prefilter=True):
    return scan_document(
        path, source, lexicon(packs), ReportAddress(), use_prefilter=use_prefilter
    ).statements


def figures(source, path="README.md", **options):
    return [figure for each in statements(source, path, **options) for figure in each.figures]


def claims(source, **options):
    return [figure.quantity.text for figure in figures(source, **options)]


def cited(source):
    """Return the figure that `«…»` encloses, read as if a link there cited a metric."""
    linked = source.replace("«", "[").replace("»", "](EVIDENCE.md#metric)")
    (figure,) = (figure for figure in figures(linked) if figure.citation)
    return figure
