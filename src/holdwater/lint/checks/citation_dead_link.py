"""A citation's link does not lead to the report."""

import re
from collections.abc import Iterator

from holdwater.language.statements import Citation
from holdwater.lint.report_links import DeadEnd
from holdwater.lint.subjects import Context, ProseFile, shortened
from holdwater.model.findings import Diagnostic, Edit, Kind, KindPage

ID = Kind.CITATION_DEAD_LINK

# The end of an inline link, or the start of a target.
_RST_LINK = re.compile(r">`_|^\s*(?:\.\. _|__ |:target:)")

PAGE = KindPage(
    finds="A citation's link does not lead to the report, or leaves its docs site. A warning.",
    why="The figure is still checked, but a reader who follows the link finds no evidence.",
    remedy="Run `holdwater check --fix`, which mends the path. In a docs site, first move the "
    "report into the site with the setting `report`.",
    refused="quickgrep is [2.6x](docs/EVIDENCE.md#speedup) faster than grep.",
    accepted="quickgrep is [2.6x](EVIDENCE.md#speedup) faster than grep.",
)


def check_file(file: ProseFile, context: Context) -> Iterator[Diagnostic]:
    # A header cites once for each row, and several links may share one definition.
    by_location = {
        citation.address_location or citation.location: citation
        for citation in file.citations
        if citation.is_link
    }
    for citation in by_location.values():
        if dead_end := context.links.dead_end(_linking_page(file.path, citation), citation.address):
            yield _finding(file.path, citation, dead_end, context)


def _linking_page(path: str, citation: Citation) -> str:
    """A link in MyST's `{eval-rst}` must lead where it would from an rst page in that folder."""
    typed = citation.address_location or citation.location
    if path.endswith(".md") and _RST_LINK.search(typed.excerpt):
        return f"{path}.rst"
    return path


def _finding(path: str, citation: Citation, dead_end: DeadEnd, context: Context) -> Diagnostic:
    edits: tuple[Edit, ...] = ()
    if dead_end.mended is None:
        remedy = f"{context.links.advice_for(path)}, then run holdwater check --fix"
    elif citation.address_location:
        edits = (Edit(citation.address_location, dead_end.mended),)
        remedy = f"holdwater check --fix writes {dead_end.mended}"
    else:
        remedy = f"link to {dead_end.mended}#{citation.metric}"
    return Diagnostic(
        ID,
        path,
        f'"{shortened(citation.address)}" {dead_end.problem}',
        remedy,
        citation.address_location or citation.location,
        metric=citation.metric,
        identity=f"{citation.address}#{citation.metric}",
        edits=edits,
        is_warning=True,
    )
