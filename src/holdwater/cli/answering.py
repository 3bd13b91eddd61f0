"""What the commands that show the evidence share."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from holdwater.model.errors import EvidenceUnreadable, Unreadable
from holdwater.model.shapes import Shape
from holdwater.views.as_json import as_json
from holdwater.views.terminal import Palette, palette_for

Answer = TypeVar("Answer", bound=Shape)


def show(answer: Answer, format_: str, as_text: Callable[[Answer, Palette], str]) -> None:
    if format_ == "json":
        print(as_json(answer.to_dict()))
    else:
        print(as_text(answer, palette_for(sys.stdout)))


def exit_code(unreadable: Sequence[Unreadable]) -> int:
    if unreadable:
        return EvidenceUnreadable.exit_code
    return 0


def refuse_unreadable(unreadable: Sequence[Unreadable]) -> None:
    """Fail, naming each file, where some of the evidence could not be read."""
    if unreadable:
        raise EvidenceUnreadable("\n".join(str(error) for error in unreadable))
