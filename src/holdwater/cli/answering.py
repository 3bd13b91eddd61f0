"""What the commands that show the evidence share."""

import sys
from collections.abc import Callable
from typing import TypeVar

from holdwater.evidence.summary import Assessment
from holdwater.model.errors import HoldwaterError, Unreadable
from holdwater.model.shapes import Shape
from holdwater.views.as_json import as_json
from holdwater.views.terminal import Palette, palette_for

Answer = TypeVar("Answer", bound=Shape)


class EvidenceUnreadable(HoldwaterError):
    """Declarations or records that could not be read, which `check` would report as findings."""

    exit_code = 1


def show(answer: Answer, format_: str, as_text: Callable[[Answer, Palette], str]) -> None:
    if format_ == "json":
        print(as_json(answer.to_dict()))
    else:
        print(as_text(answer, palette_for(sys.stdout)))


def exit_code(assessment: Assessment) -> int:
    return EvidenceUnreadable.exit_code if _unreadable(assessment) else 0


def refuse_unreadable(assessment: Assessment) -> None:
    """Fail, naming each file, where the assessment rests on less than is there."""
    if broken := _unreadable(assessment):
        raise EvidenceUnreadable("\n".join(map(str, broken)))


def _unreadable(assessment: Assessment) -> list[Unreadable]:
    return [*filter(None, [assessment.broken_declarations]), *assessment.broken_records]
