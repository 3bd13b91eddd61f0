"""Tells whether holdwater wrote a report and whether it is up to date, and writes it."""

import re

from holdwater.model.answers import Summary
from holdwater.model.errors import Unreadable, UsageError
from holdwater.repo.docs_sites import Generator, find_sites, site_of
from holdwater.repo.project import Project
from holdwater.repo.sparse import is_outside_checkout, refuse_if_outside_checkout
from holdwater.repo.text import decode
from holdwater.repo.writing import inside, write_atomically
from holdwater.report.dialects import (
    has_front_matter_for,
    in_dialect,
    with_plain_header,
    with_plain_marks,
)
from holdwater.report.markdown import LAYOUT, render_report
from holdwater.report.marks import has_figures_of, layout_of, ticks_hold

_CONFLICT_MARKER = re.compile(r"^(?:<{7,}|\|{7,}|={7,}|>{7,})(?: .*)?\n", re.MULTILINE)
_CONFLICT_START = re.compile("^<{7,} ", re.MULTILINE)
_QUOTE_MARK = re.compile(r"^ *>", re.MULTILINE)
_BULLET = re.compile(r"^ *[*+](?= )", re.MULTILINE)
_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")
_TABLE_PADDING = re.compile(r" ?\|(?: ?:?-+:?(?= ?\|)| ?)")


def is_ours(text: str) -> bool:
    """Whether `text` is a report that we wrote, even if a merge has put conflicts into it."""
    if not _CONFLICT_MARKER.match(text):
        return _layout_of(text) is not None
    versions = _CONFLICT_MARKER.split(text, maxsplit=4)
    return any(_layout_of(version) is not None for version in versions)


def is_up_to_date(text: str, summary: Summary) -> bool:
    """Whether `text`, with LF line ends, says what the summary does."""
    layout = _layout_of(text)
    if layout == LAYOUT:
        # Any dialect will do, so that to add a docs site fails no commit.
        found, report = _unformatted(text), render_report(summary)
        return any(found == _unformatted(in_dialect(report, each)) for each in (None, *Generator))
    if layout is None or _CONFLICT_START.search(text):
        return False
    # Another version words it differently, so only its figures and statuses can be compared.
    text = with_plain_marks(text)
    return has_figures_of(text, summary) and ticks_hold(text, summary)


def write_report(project: Project, summary: Summary) -> bool:
    """Bring the report up to date, and return whether that changed it."""
    path = project.settings.report
    target = inside(project.root, path)
    if path in project.snapshot and is_outside_checkout(project, path):
        tracked = _our_text(path, project.snapshot.read(path))
        if is_up_to_date(tracked, summary):
            return False
    refuse_if_outside_checkout(project, path)
    old = b""
    if target.exists():
        if target.is_file():
            old = target.read_bytes()
        text = _our_text(path, old)
        if is_up_to_date(text, summary) and suits_its_site(project, text):
            return False
    write_atomically(target, encode_report(project, summary, like=old))
    return True


def suits_its_site(project: Project, text: str) -> bool:
    """Whether the docs site that holds our report, if any does, can build it."""
    return has_front_matter_for(text, _generator(project))


def encode_report(project: Project, summary: Summary, like: bytes) -> bytes:
    """Return the report's bytes, with the line ends of the file that it replaces."""
    text = in_dialect(render_report(summary), _generator(project))
    if b"\r\n" in like:
        text = text.replace("\n", "\r\n")
    return text.encode()


def _generator(project: Project) -> Generator | None:
    """Return the program that will read the report, unless only GitHub will."""
    path = project.settings.report
    if path.endswith(".mdx"):
        return Generator.DOCUSAURUS
    site = site_of(path, find_sites(project.snapshot))
    if site is None or not site.reads_markdown:
        return None
    return site.generator


def _layout_of(text: str) -> int | None:
    return layout_of(with_plain_header(text))


def _unformatted(text: str) -> str:
    """Normalise what formatters change, so that their hooks and ours do not undo each other."""
    text = _QUOTE_MARK.sub("", text)
    text = _BULLET.sub("-", text)
    text = " ".join(text.split())
    text = _TABLE_PADDING.sub("|", text)
    text = _ESCAPE.sub("", text)
    return text.replace("&lt;", "<").replace("&gt;", ">")


def _our_text(path: str, data: bytes) -> str:
    """Return a report's text. Raises UsageError if holdwater did not write it."""
    try:
        text = decode(path, data)
    except Unreadable:
        text = ""
    if not is_ours(text):
        remedy = "move it away, or name another file in the setting `report`"
        raise UsageError(f"{path} was not written by holdwater, so it is left as it is; {remedy}")
    return text
