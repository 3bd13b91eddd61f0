"""Reads the report, and compares it with what the evidence gives."""

from holdwater.lint.subjects import Report
from holdwater.model.answers import Summary
from holdwater.model.errors import Unreadable
from holdwater.repo.disk import read_from_disk
from holdwater.repo.project import Project
from holdwater.repo.stored import Commit
from holdwater.repo.text import TEXT_LIMIT, decode
from holdwater.report.file import is_ours, is_up_to_date, suits_its_site


def read_report(project: Project, summary: Summary, is_cited: bool) -> Report:
    report = Report(project.settings.report, our_report(project), is_cited)
    if report.text is not None and is_up_to_date(report.text, summary):
        return report._replace(
            is_up_to_date=True, suits_its_site=suits_its_site(project, report.text)
        )
    if isinstance(project.snapshot, Commit):
        return report
    return report._replace(only_needs_adding=is_up_to_date(report_on_disk(project), summary))


def our_report(project: Project) -> str | None:
    """Return the text of the snapshot's report, if holdwater wrote it."""
    path = project.settings.report
    if not project.snapshot.is_file(path):
        return None
    try:
        text = project.snapshot.text(path)
    except Unreadable:
        # What cannot be read is nobody's report, and is refused as a document.
        return None
    if not is_ours(text):
        return None
    return text


def report_on_disk(project: Project) -> str:
    """Return what stands in the report's place in the working tree; nothing if that is no text."""
    path = project.settings.report
    try:
        return decode(path, read_from_disk(project.root, path, TEXT_LIMIT))
    except Unreadable:
        return ""
