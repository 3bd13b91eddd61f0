"""A metric backs a cited or bound figure in all but its digits."""

from collections.abc import Iterator

from holdwater.lint.subjects import Context, Refusal
from holdwater.model.findings import Diagnostic, Kind, KindPage

ID = Kind.QUANTITY_MISMATCH

PAGE = KindPage(
    finds="The metric supports the sentence, but the typed figure does not agree with it.",
    why="A figure may be rounded or understated, and no more.",
    remedy="Run `holdwater check --fix`, which rewrites the digits and nothing else.",
    refused="It is [4x](EVIDENCE.md#speedup) faster.",
    accepted="It is [2.6x](EVIDENCE.md#speedup) faster.",
)


def check_refusal(refusal: Refusal, context: Context) -> Iterator[Diagnostic]:
    if refusal.is_mismatch:
        yield refusal.diagnostic(ID)
