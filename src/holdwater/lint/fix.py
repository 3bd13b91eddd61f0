"""`check --fix`: rewrites the digits of each mismatch, and the report."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from holdwater.evidence.summary import assess
from holdwater.lint.checks.report import report_on_disk
from holdwater.lint.run import lint
from holdwater.model.findings import Diagnostic, Edit, Kind
from holdwater.repo.disk import read_from_disk
from holdwater.repo.project import Project
from holdwater.repo.text import TEXT_LIMIT
from holdwater.repo.writing import inside, write_atomically
from holdwater.report.file import is_ours, write_report

_BOM = "\ufeff"
_LINE_END = re.compile(r"(\r\n|\r|\n)")


def fix(project: Project) -> tuple[str, ...]:
    """Return one line for each thing that was written."""
    errors = lint(project).errors
    edits: dict[str, list[Edit]] = defaultdict(list)
    for error in errors:
        edits[error.path] += error.edits
    done = [line for path, own in edits.items() if own for line in _rewrite(project, path, own)]
    return (*done, *_regenerate_report(project, errors))


def _rewrite(project: Project, path: str, edits: Sequence[Edit]) -> list[str]:
    target = inside(project.root, path)
    source = read_from_disk(project.root, path, TEXT_LIMIT).decode()
    bom = _BOM if source.startswith(_BOM) else ""
    parts = _LINE_END.split(source.removeprefix(bom))
    by_line: dict[int, dict[int, Edit]] = defaultdict(dict)
    for edit in edits:
        # A YAML alias shows one figure to several claims.
        by_line[edit.location.line].setdefault(edit.location.column, edit)
    done = []
    for number, own in by_line.items():
        line, ordered = parts[2 * number - 2], [own[column] for column in sorted(own)]
        parts[2 * number - 2] = "".join(_edited(line, ordered))
        for location, text in ordered:
            old = line[location.column - 1 : location.end_column - 1]
            done.append(f"{path}:{number}:{location.column}: fixed {old} to {text}")
    write_atomically(target, (bom + "".join(parts)).encode())
    return done


def _edited(line: str, edits: Sequence[Edit]) -> Iterator[str]:
    done = 0
    for location, text in edits:
        yield line[done : location.column - 1] + text
        done = location.end_column - 1
    yield line[done:]


def _regenerate_report(project: Project, errors: Sequence[Diagnostic]) -> Iterator[str]:
    path = project.settings.report
    if not any(error.kind is Kind.REPORT_STALE for error in errors):
        return
    target = project.root / path
    is_taken = target.is_symlink() or (target.exists() and not is_ours(report_on_disk(project)))
    if not is_taken and write_report(project, assess(project).as_if_clean):
        yield f"{path}: written from the evidence"
