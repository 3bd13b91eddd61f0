"""One module for each kind of finding, named as the kind is. `Kind` is the table of them.

A module has an `ID`, a `PAGE` that explains it with examples, and a `check_…` function for each
subject that it looks at. Such a function takes the subject and the `Context`, and yields findings.
It never prints, exits or asks git.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from holdwater.lint.subjects import (
    Context,
    Declarations,
    JudgedClaim,
    MissingCopy,
    ProseFile,
    Refusal,
    Report,
    Sentence,
)
from holdwater.model.findings import Diagnostic, Kind, KindPage

FUNCTION_NAMES = {
    ProseFile: "check_file",
    Sentence: "check_sentence",
    Refusal: "check_refusal",
    JudgedClaim: "check_claim",
    Declarations: "check_declarations",
    Report: "check_report",
    MissingCopy: "check_missing_copy",
}
"""The function that a module defines in order to be shown each subject of a type."""


def module_of(kind: Kind) -> ModuleType:
    return import_module(f"{__name__}.{kind}")


def page_of(kind: Kind) -> KindPage:
    page: KindPage = module_of(kind).PAGE
    return page


def run_checks(subject: object, context: Context) -> Iterator[Diagnostic]:
    """Yield the findings of every kind about one subject."""
    for check in _functions_named(FUNCTION_NAMES[type(subject)]):
        yield from check(subject, context)


@cache
def load_checks() -> list[ModuleType]:
    return [module_of(kind) for kind in Kind]


@cache
def _functions_named(name: str) -> list[Callable[[Any, Context], Iterable[Diagnostic]]]:
    return [getattr(module, name) for module in load_checks() if hasattr(module, name)]
