"""`holdwater report`: the Markdown report, or the static site."""

from argparse import Namespace
from pathlib import Path

from holdwater.cli.answering import refuse_unreadable
from holdwater.evidence.summary import assess
from holdwater.model.errors import UsageError
from holdwater.model.printable import printable
from holdwater.repo.project import Project, open_project
from holdwater.report.file import write_report


def run(args: Namespace) -> int:
    if args.format == "html" and not args.output:
        raise UsageError("--format html needs the site's folder; add --output DIR")
    if args.format != "html" and args.output is not None:
        remedy = "add --format html, or move the Markdown report with the setting `report`"
        raise UsageError(f"--output is the folder of the site; {remedy}")
    with open_project() as project:
        assessment = assess(project)
        refuse_unreadable(assessment.unreadable)
        if args.format == "html":
            _write_site(project, Path(args.output))
        elif write_report(project, assessment.as_if_clean):
            print(f"wrote {printable(project.settings.report)}")
        else:
            print(f"{printable(project.settings.report)} is up to date")
    return 0


def _write_site(project: Project, folder: Path) -> None:
    from holdwater.views.site.folder import write_site

    page = write_site(project, folder).resolve()
    if page.is_relative_to(project.root):
        page = page.relative_to(project.root)
    print(f"wrote {printable(page.as_posix())}")
