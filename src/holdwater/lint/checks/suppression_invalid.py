"""A suppression gives no reason, or suppresses nothing."""

from collections.abc import Iterator

from holdwater.lint.subjects import Context, ProseFile
from holdwater.model.findings import Diagnostic, Kind, KindPage

ID = Kind.SUPPRESSION_INVALID

PAGE = KindPage(
    finds="A suppression gives no reason. One that suppresses nothing is a warning.",
    why="A reviewer judges the reason, and an idle suppression would hide the next claim.",
    remedy="Give the reason, or remove the comment.",
    refused="grep reads 2 GB/s. <!-- holdwater: allow -->",
    accepted="grep reads 2 GB/s. <!-- holdwater: allow from the grep manual -->",
)


def check_file(file: ProseFile, context: Context) -> Iterator[Diagnostic]:
    for suppression in file.bad_suppressions:
        yield Diagnostic(
            ID,
            file.path,
            suppression.problem,
            suppression.remedy,
            suppression.location,
            identity=suppression.location.source,
            cause=suppression.problem,
            # A release that drops a false alarm makes its suppression idle, and must fail nobody.
            is_warning=suppression.is_idle,
        )
