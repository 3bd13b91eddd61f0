"""Tells the findings that are new from those that the baseline or a merge base had already.

A finding is known by its file, kind and sentence, not by its line. The same sentence may stand
several times, so occurrences are counted: two known ones hide two of today's, and no third.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from holdwater.lint.known.baseline import (
    Entry,
    entries_only_on_disk,
    entry_of,
    is_acceptable,
    read_baseline,
)
from holdwater.lint.scanning.scope import is_named
from holdwater.model.errors import Unreadable
from holdwater.model.findings import Diagnostic, Kind, Outcome
from holdwater.repo.project import Project, Source
from holdwater.repo.settings import BASELINE_FILE

Key = tuple[str, ...]
"""A path, and then what tells a finding from the others wherever it stands."""
_TEXT = Entry._fields.index("text")
"""Where a key has the sentence."""


class MergeBase(NamedTuple):
    """The default stands for a check without `--since`, which knows no finding."""

    findings: Sequence[Diagnostic] = ()
    """Under the paths that their files have today."""
    lines_added: Callable[[str], Collection[int]] = lambda path: ()
    """Gives the numbers of the lines that a file has gained since."""


def only_new_findings(
    outcome: Outcome, project: Project, source: Source, base: MergeBase | None
) -> Outcome:
    """Leave out what the baseline accepts, and what the merge base had."""
    findings = outcome.errors
    try:
        accepted = read_baseline(project.snapshot)
    except Unreadable as error:
        accepted = Counter()
        findings = (Diagnostic.of_unreadable(Kind.SCAN_FAILED, error), *findings)

    known = _known_indexes(findings, accepted, base or MergeBase(), project)
    new = [finding for index, finding in enumerate(findings) if index not in known]
    if new and _may_lack_baseline_on_disk(project, source):
        new = _with_advice_to_add_baseline(new, project)
    return outcome._replace(errors=tuple(new), accepted=len(known))


def _known_indexes(
    findings: Sequence[Diagnostic], accepted: Counter[Entry], base: MergeBase, project: Project
) -> set[int]:
    """Return the indexes of the findings that are not new. An unreadable file is never known."""
    unread = {finding.path for finding in findings if finding.kind.is_unreadable}

    def is_accounted_for(path: str) -> bool:
        """Whether this check would have found a known finding, were it still in that file."""
        if path not in project.snapshot:
            return True
        return path not in unread and is_named(path, project)

    def known_by(key_of: Callable[[Diagnostic], Key], before: Iterable[Key]) -> Counter[Key]:
        after_fixes = _following_fixes(before, findings, key_of)
        return _following_moves(after_fixes.elements(), map(key_of, findings), is_accounted_for)

    in_baseline = known_by(entry_of, accepted.elements())
    in_base = known_by(_key, map(_key, base.findings))

    # A sentence may have a warning and an error of one kind, and a baseline covers only the first.
    by_entry: dict[tuple[Entry, bool], dict[int, Diagnostic]] = defaultdict(dict)
    for index, finding in enumerate(findings):
        if not finding.kind.is_unreadable:
            by_entry[entry_of(finding), is_acceptable(finding, project.settings)][index] = finding
    known: set[int] = set()
    for (entry, may_be_accepted), occurrences in by_entry.items():
        accepted_count = 0
        if may_be_accepted:
            accepted_count = in_baseline[entry]
        known.update(_known_occurrences(occurrences, accepted_count, in_base, base))
    return known


def _following_fixes(
    before: Iterable[Key], findings: Sequence[Diagnostic], key_of: Callable[[Diagnostic], Key]
) -> Counter[Key]:
    """Count the known findings. One in which only a checked figure has changed gets today's key."""
    known, present = Counter(before), Counter(map(key_of, findings))
    gone: dict[Key, list[Key]] = defaultdict(list)
    for old in (known - present).elements():
        gone[_without_text(old)].append(old)
    for finding in findings:
        key = key_of(finding)
        if not finding.identity_pattern or known[key] >= present[key]:
            continue
        candidates = gone[_without_text(key)]
        for old in candidates:
            if fnmatchcase(old[_TEXT], finding.identity_pattern):
                candidates.remove(old)
                known[old] -= 1
                known[key] += 1
                break
    return known


def _without_text(key: Key) -> Key:
    return *key[:_TEXT], *key[_TEXT + 1 :]


def _following_moves(
    before: Iterable[Key], today: Iterable[Key], is_accounted_for: Callable[[str], bool]
) -> Counter[Key]:
    """Count the known findings. One that has moved to another file counts in that file too."""
    known, present = Counter(before), Counter(today)
    gone = (known - present).elements()
    may_have_moved = Counter(key[1:] for key in gone if is_accounted_for(key[0]))
    for key in (present - known).elements():
        without_path = key[1:]
        if may_have_moved[without_path]:
            may_have_moved[without_path] -= 1
            known[key] += 1
    return known


def _known_occurrences(
    occurrences: Mapping[int, Diagnostic], in_baseline: int, in_base: Counter[Key], base: MergeBase
) -> list[int]:
    """Return the indexes of the known occurrences of one sentence.

    The baseline and the merge base mostly know the same occurrences, so their counts do not add up.
    """
    today = Counter(map(_key, occurrences.values()))
    indexes = list(occurrences)
    base_knows_some = any(0 < in_base[key] < count for key, count in today.items())
    baseline_knows_some = 0 < in_baseline < len(occurrences)
    if base_knows_some or baseline_knows_some:
        # The one to report is the one on a new line, so those come last.
        indexes.sort(key=lambda index: _is_on_added_line(occurrences[index], base))

    unmatched = {key: in_base[key] for key in today}
    known_to_base, others = [], []
    for index in indexes:
        key = _key(occurrences[index])
        if unmatched[key] > 0:
            unmatched[key] -= 1
            known_to_base.append(index)
        else:
            others.append(index)
    only_in_baseline = max(in_baseline - len(known_to_base), 0)
    return known_to_base + others[:only_in_baseline]


def _is_on_added_line(finding: Diagnostic, base: MergeBase) -> bool:
    return finding.start_line in base.lines_added(finding.path)


def _key(finding: Diagnostic) -> Key:
    """Return what `--since` knows a finding by. One whose cause has changed is new."""
    return *entry_of(finding), finding.cause, str(finding.only_stale), str(finding.is_warning)


def _may_lack_baseline_on_disk(project: Project, source: Source) -> bool:
    """Whether the working tree may have a baseline that the snapshot has not, or not yet."""
    if project.git is None or source.rev is not None:
        return False
    return source.staged or BASELINE_FILE not in project.snapshot


def _with_advice_to_add_baseline(
    findings: Iterable[Diagnostic], project: Project
) -> list[Diagnostic]:
    """Where the baseline on disk accepts a finding, make `git add` its remedy."""
    accepted = entries_only_on_disk(project)
    advised = []
    for finding in findings:
        if entry_of(finding) in accepted and is_acceptable(finding, project.settings):
            finding = finding._replace(remedy=f"git add {BASELINE_FILE}, which accepts it")
        advised.append(finding)
    return advised
