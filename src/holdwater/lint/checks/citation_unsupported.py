"""Prose cites a metric that does not back it. `lint/citations/` judges that."""

from collections.abc import Iterator

from holdwater.lint.subjects import Context, ProseFile, Refusal
from holdwater.model.findings import Diagnostic, Kind, KindPage

ID = Kind.CITATION_UNSUPPORTED

PAGE = KindPage(
    finds="Prose cites a metric that is unknown, or that does not support the sentence.",
    why="A link looks like proof. The metric must stand, rest on current and clean evidence, "
    "measure the sentence's subject and point its way.",
    remedy="Record again where the code has changed; otherwise cite the right metric, or "
    "reword the sentence.",
    refused="It uses [2.6x](EVIDENCE.md#speedup) less memory.",
    accepted="It is [2.6x](EVIDENCE.md#speedup) faster.",
)


def check_refusal(refusal: Refusal, context: Context) -> Iterator[Diagnostic]:
    if not refusal.is_cited or refusal.is_mismatch:
        return
    finding = refusal.diagnostic(ID)
    if _is_link_too_long(refusal):
        finding = finding._replace(remedy=f"end the link before it; or {finding.remedy}")
    yield finding


def check_file(file: ProseFile, context: Context) -> Iterator[Diagnostic]:
    for citation in file.idle_citations:
        yield Diagnostic(
            ID,
            file.path,
            f"this comment cites `{citation.metric}` for nothing",
            "put it right after a figure, in a column's header, or right before a code block",
            citation.location,
            identity=f"metric:{citation.metric}",
            is_warning=True,
        )


def _is_link_too_long(refusal: Refusal) -> bool:
    """Whether the refused figure follows another in one link: `[3x faster, in 5 MB](…)`."""
    figure = refusal.figure
    if figure is None or figure.citation is None:
        return False
    if refusal.objection.is_general or figure.citation.from_header:
        return False
    in_link = [other for other in refusal.statement.figures if other.citation == figure.citation]
    return in_link[0] is not figure
