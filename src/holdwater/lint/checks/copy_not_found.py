"""A file no longer has the text that an entry of `copies` gives."""

from collections.abc import Iterator

from holdwater.lint.subjects import Context, MissingCopy
from holdwater.model.findings import Diagnostic, Kind, KindPage

ID = Kind.COPY_NOT_FOUND

PAGE = KindPage(
    finds="An entry of `copies` names a file that is missing, or text that the file does not have.",
    why="A copy that was reworded or moved would be checked no more, and nobody would notice.",
    remedy="Give the entry the file's new words or path, or remove it.",
)


def check_missing_copy(missing: MissingCopy, context: Context) -> Iterator[Diagnostic]:
    path, copy = missing
    snapshot = context.project.snapshot
    entry = f"its entry under `copies` in {context.project.settings.methodology}"
    if path in snapshot:
        problem = f'the copy of `{copy.metric}` is not found: no figure stands in "{copy.text}"'
        remedy = f"restore those words, or correct or remove {entry}"
    else:
        problem = f"should hold a copy of `{copy.metric}`, and is not in {snapshot.name}"
        remedy = f"`git add` it, or correct or remove {entry}"
    yield Diagnostic(ID, path, problem, remedy, metric=copy.metric, identity=copy.text)
