"""The report is cited and missing, or differs from what the evidence gives."""

from collections.abc import Iterator

from holdwater.lint.subjects import Context, Report
from holdwater.model.findings import Diagnostic, Kind, KindPage
from holdwater.model.git_commands import git_add
from holdwater.model.terms import Freshness
from holdwater.repo.snapshot import fingerprint

ID = Kind.REPORT_STALE

PAGE = KindPage(
    finds="The report is cited and missing, or differs from what the evidence gives.",
    why="It is where a sceptical reader lands from a citation.",
    remedy="Run `holdwater report`, and commit the file.",
)


def check_report(report: Report, context: Context) -> Iterator[Diagnostic]:
    if not report.suits_its_site:
        problem = "is in a Markdown that its docs site cannot build"
        yield Diagnostic(ID, report.path, problem, "holdwater report", is_warning=True)
        return
    summary = context.assessment.as_if_clean
    is_ours = report.text is not None
    is_needed = report.is_cited and summary.present
    if report.is_up_to_date or not (is_ours or is_needed):
        return

    is_foreign = not is_ours and report.path in context.project.snapshot
    if is_ours:
        problem = "differs from what the evidence gives"
    elif is_foreign:
        problem = "is cited, and was not written by holdwater"
    else:
        problem = "is cited, and missing"

    if is_foreign:
        remedy = (
            "move it away and run holdwater report, or name another file in the setting `report`"
        )
    elif report.only_needs_adding:
        remedy = git_add([report.path])
    else:
        remedy = "holdwater report"
    stale_suites = [suite for suite in summary.suites if suite.freshness is Freshness.STALE]
    if stale_suites and is_ours:
        remedy = f"record the stale suites (holdwater record), then {remedy}"

    yield Diagnostic(
        ID,
        report.path,
        problem,
        remedy,
        only_stale=bool(stale_suites) and not is_foreign,
        # A branch that edits a report which was already out of date answers for it.
        cause=fingerprint(problem, len(stale_suites), report.text),
    )
