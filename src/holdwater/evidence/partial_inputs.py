"""Inputs of which only a part counts, as in `package.json#/dependencies`.

Such a file stands among a suite's inputs under its own path, with an id that covers only its parts.
`file_parts` is imported only on a cache miss or an error, so the usual commit loads no parser.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from holdwater.model.errors import Unreadable
from holdwater.repo.project import Project
from holdwater.repo.stored import Index

ENDINGS = (".json", ".toml", ".yaml", ".yml")


class Part(NamedTuple):
    """A pattern with a JSON Pointer, and the files that it selects."""

    pattern: str
    pointer: str
    paths: Sequence[str]


class MissingPart(Exception):
    """A pointer leads to nothing in any file of its pattern."""

    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(problem)
        self.problem = problem
        self.remedy = remedy


def split_pointer(pattern: str) -> tuple[str, str] | None:
    """Return `("/a.json", "/b")` for `a.json#/b`. The file is named from the root."""
    files, mark, steps = pattern.partition("#/")
    if not mark or files.startswith("!") or not files.lower().endswith(ENDINGS):
        return None
    return "/" + files.removeprefix("./").removeprefix("/"), f"/{steps}"


class PartialInputs:
    """The files of which a suite depends on parts only."""

    def __init__(self, tree: Project, parts: Sequence[Part], whole: Collection[str]) -> None:
        """A file that is among `whole` counts whole. Raises MissingPart or Unreadable."""
        self._tree = tree
        self._pointers: dict[str, list[str]] = {}
        for part in parts:
            for path in part.paths:
                self._pointers.setdefault(path, []).append(part.pointer)
        hashes = {path: self._hashes(tree, path) for path in self._pointers}
        for part in parts:
            if not any(part.pointer in hashes[path] for path in part.paths):
                raise _missing(tree, part)
        self._hashes_today = {path: found for path, found in hashes.items() if path not in whole}

    def ids(self) -> dict[str, str]:
        """Return, for each file that has any of its parts, what takes the place of its blob id."""
        ids = {}
        for path, hashes in self._hashes_today.items():
            if hashes:
                ids[path] = " ".join(f"{pointer}={hashes[pointer]}" for pointer in sorted(hashes))
        return ids

    def unclean(self) -> list[str]:
        """Return the files in which a part is not as it is staged."""
        tree = self._tree
        edited = [path for path in self._hashes_today if _is_edited(tree, path)]
        if not edited or tree.git is None:
            return []
        with closing(Index(tree.git)) as index:
            staged = tree._replace(snapshot=index)
            return [path for path in edited if not self._is_same_in(staged, path)]

    def _is_same_in(self, other: Project, path: str) -> bool:
        try:
            return self._hashes(other, path) == self._hashes_today[path]
        except Unreadable:
            return False

    def _hashes(self, tree: Project, path: str) -> Mapping[str, str]:
        if path not in tree.snapshot:
            return {}
        pointers = self._pointers[path]

        def on_cache_miss() -> Mapping[str, str]:
            from holdwater.evidence.file_parts import hash_parts

            return hash_parts(path, tree.snapshot.text(path), pointers)

        key = (path, pointers, tree.snapshot.stamp(path))
        return tree.cache.remember("inputs", key, on_cache_miss)


def _is_edited(tree: Project, path: str) -> bool:
    """Whether a file, or the one that it links to, differs from the index."""
    snapshot = tree.snapshot
    if path in snapshot.deleted:
        return True
    return bool(snapshot.unclean(snapshot.blob_ids({path, snapshot.resolve(path)})))


def _missing(tree: Project, part: Part) -> MissingPart:
    from holdwater.evidence.file_parts import remedy_for_missing_part

    snapshot, path = tree.snapshot, part.paths[0]
    remedy = f"restore {path}, or correct the pattern"
    if path in snapshot:
        remedy = remedy_for_missing_part(path, snapshot.text(path), part.pointer)
    return MissingPart(f"the input `{part.pattern}` points to nothing in {path}", remedy)
