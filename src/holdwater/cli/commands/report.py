"""`holdwater report`: the Markdown report, or the static site."""

from argparse import Namespace
from pathlib import Path

from holdwater.cli.answering import refuse_unreadable
from holdwater.evidence.summary import assess
from holdwater.model.errors import UsageError
from holdwater.model.printable import printable
from holdwater.repo.project import open_project
from holdwater.report.file import write_report


def run(args: Namespace) -> int:
    if args.format == "html" and not args.output:
        raise UsageError("--format html needs the site's folder; add --output DIR")
    if args.format != "html" and args.output is not None:
        remedy = "add --format html, or move the Markdown report with the setting `report`"
        raise UsageError(f"--output is the folder of the site; {remedy}")
    with open_project() as project:
        assessment = assess(project)
        refuse_unreadable(assessment)
        if args.format == "html":
            from holdwater.views.site.folder import write_site

            page = write_site(Path(args.output)).resolve()
            shown = page.relative_to(project.root) if page.is_relative_to(project.root) else page
            print(f"wrote {printable(shown.as_posix())}")
        else:
            changed = write_report(project, assessment.as_if_clean)
            path = printable(project.settings.report)
            print(f"wrote {path}" if changed else f"{path} is up to date")
    return 0
