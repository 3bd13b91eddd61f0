"""Tells the findings that are new from those that the baseline or a merge base had already."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from holdwater.lint.baseline import Entry, entry_of, is_acceptable
from holdwater.lint.scope import is_named
from holdwater.model.findings import Diagnostic
from holdwater.repo.project import Project

Key = tuple[str, ...]
"""A path, and then what tells a finding from the others wherever it stands."""


class Base(NamedTuple):
    """What a merge base had, by today's paths."""

    keys: Sequence[Key] = ()
    lines_added: Callable[[str], Collection[int]] = lambda path: ()


def base_of(
    errors: Iterable[Diagnostic],
    renames: Mapping[str, str],
    lines_added: Callable[[str], Collection[int]],
) -> Base:
    moved = (error._replace(path=renames.get(error.path, error.path)) for error in errors)
    return Base([_with_cause(error) for error in moved], cache(lines_added))


def new_findings(
    errors: Sequence[Diagnostic], accepted: Counter[Entry], base: Base, project: Project
) -> tuple[Diagnostic, ...]:
    """Return what is left once each known copy has hidden one of today's, in the order given."""
    unread = {error.path for error in errors if error.kind.is_unreadable}

    def is_seen(path: str) -> bool:
        return path not in project.snapshot or (path not in unread and is_named(path, project))

    in_baseline = _followed(accepted.elements(), map(entry_of, errors), is_seen)
    in_base = _followed(base.keys, map(_with_cause, errors), is_seen)
    copies: dict[Entry, dict[int, Diagnostic]] = defaultdict(dict)
    for index, error in enumerate(errors):
        if not error.kind.is_unreadable:
            copies[entry_of(error)][index] = error
    known: set[int] = set()
    for entry, own in copies.items():
        may_accept = is_acceptable(errors[min(own)], project.settings)
        known.update(_known(own, in_baseline[entry] * may_accept, in_base, base))
    return tuple(error for index, error in enumerate(errors) if index not in known)


def _followed(
    then: Iterable[Key], now: Iterable[Key], is_seen: Callable[[str], bool]
) -> Counter[Key]:
    """Count the known copies, with those that have left one file in the file that gained them."""
    known, today = Counter(then), Counter(now)
    spare = Counter(key[1:] for key in (known - today).elements() if is_seen(key[0]))
    for key in (today - known).elements():
        if spare[key[1:]]:
            spare[key[1:]] -= 1
            known[key] += 1
    return known


def _known(
    copies: Mapping[int, Diagnostic], in_baseline: int, in_base: Counter[Key], base: Base
) -> list[int]:
    """The baseline and the base mostly know the same copies, so their counts do not add up."""
    today = Counter(map(_with_cause, copies.values()))
    left = {key: in_base[key] for key in today}
    order = list(copies)
    if any(0 < left[key] < count for key, count in today.items()) or 0 < in_baseline < len(order):
        order.sort(key=lambda index: _is_added(copies[index], base))
    old: list[int] = []
    rest: list[int] = []
    for index in order:
        key = _with_cause(copies[index])
        left[key] -= 1
        (old if left[key] >= 0 else rest).append(index)
    return old + rest[: max(in_baseline - len(old), 0)]


def _is_added(found: Diagnostic, base: Base) -> bool:
    return (found.location.line if found.location else found.line) in base.lines_added(found.path)


def _with_cause(found: Diagnostic) -> Key:
    return *entry_of(found), found.cause, "stale" * found.only_stale
