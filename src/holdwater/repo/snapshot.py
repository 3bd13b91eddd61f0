"""One interface to the working tree, the index and a commit: paths, their blob ids, their bytes."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from holdwater.model.errors import Unreadable
from holdwater.repo.failures import unavailable
from holdwater.repo.hashes import short_hash
from holdwater.repo.lfs import is_lfs_pointer
from holdwater.repo.links import BrokenLink, follow_links
from holdwater.repo.text import TEXT_LIMIT, decode

FILE_MODE = "100644"
LINK_MODE = "120000"
SUBMODULE_MODE = "160000"


class Entry(NamedTuple):
    """What git knows of one path. The blob id is empty for a file that has not been hashed."""

    mode: str
    blob: str

    @property
    def is_file(self) -> bool:
        return self.mode not in (LINK_MODE, SUBMODULE_MODE)


def fingerprint(*parts: object) -> str:
    """Return a short name for values that have a stable `repr`."""
    return short_hash(repr(parts).encode())


class Snapshot(ABC):
    """The files of a repository at one moment.

    `in`, `read`, `text` and `stamp` follow symbolic links that stay inside it. All else takes a
    link as git does: as an entry of its own, with nothing below it.
    """

    root: Path
    entries: Mapping[str, Entry]
    """By path from the root, with `/`."""
    name: str
    """How messages call it: `the index`."""
    deleted: Collection[str] = ()
    """Paths that the index has and this snapshot does not."""
    announced: Collection[str] = ()
    """Paths that count as tracked only through `git add -N`, so a commit would not hold them."""
    unlisted: Collection[Unreadable] = ()
    """The folders that could not be listed, whose files may be missing from `entries`."""

    def __contains__(self, path: str) -> bool:
        """Whether there is anything to read at this path. A broken link counts too."""
        return self._entry(path) is not None or self._entry(self.resolve(path)) is not None

    @cached_property
    def paths(self) -> list[str]:
        return sorted(self.entries)

    @cached_property
    def listing(self) -> str:
        """A cache key that changes whenever the set of paths does."""
        return fingerprint(self.paths)

    @cached_property
    def submodules(self) -> list[str]:
        return [path for path, entry in self.entries.items() if entry.mode == SUBMODULE_MODE]

    def under(self, folder: str) -> list[str]:
        """Return the path itself where it is a file, and all below it where it is a folder."""
        if not folder:
            return list(self.paths)
        # "0" is the character after "/".
        first = bisect_left(self.paths, f"{folder}/")
        end = bisect_left(self.paths, f"{folder}0")
        if folder in self.entries:
            return [folder, *self.paths[first:end]]
        return self.paths[first:end]

    def is_file(self, path: str) -> bool:
        """Whether this is a file itself: no link, and no submodule."""
        entry = self._entry(path)
        return entry is not None and entry.is_file

    def is_link(self, path: str) -> bool:
        entry = self._entry(path)
        return entry is not None and entry.mode == LINK_MODE

    def follow(self, path: str) -> str:
        """Return a path with its links followed. Nothing need be there. Raises BrokenLink."""
        if path in self.entries and self.entries[path].is_file:
            return path
        return follow_links(path, self._target_if_link, self.root)

    def resolve(self, path: str) -> str:
        """Return what `follow` does, or the path as it is where a link is broken."""
        try:
            return self.follow(path)
        except Unreadable:
            return path

    def distinct(self, paths: Iterable[str]) -> list[str]:
        """Return one of these names for each file: the file's own, if that is among them."""
        chosen: dict[str, str] = {}
        for path in paths:
            real = self.resolve(path)
            if real not in chosen or path == real:
                chosen[real] = path
        return list(chosen.values())

    def read(self, path: str, limit: int = TEXT_LIMIT) -> bytes:
        """Return a file's bytes. Raises Unreadable."""
        real = self.follow(path)
        if not self.is_file(real):
            raise self._no_file(path, real)
        data = self._read(real, limit)
        if is_lfs_pointer(data):
            problem = "is a Git LFS pointer, not the file itself"
            raise unavailable(path, problem, "run `git lfs pull` (`lfs: true` in GitHub Actions)")
        return data

    def text(self, path: str, limit: int = TEXT_LIMIT) -> str:
        return decode(path, self.read(path, limit))

    def stamp(self, path: str) -> str:
        """Return, cheaply, a cache key that changes whenever `read` would give something else."""
        real = self.resolve(path)
        if real == path:
            return self._stamp(path)
        return f"{real} {self._stamp(real)}"

    def blob_ids(self, paths: Collection[str]) -> dict[str, str]:
        """Return the id that each path has, or would have once staged."""
        return {path: self.entries[path].blob for path in paths}

    def unclean(self, blob_ids: Mapping[str, str]) -> list[str]:
        """Return those of these files that a commit would not hold as they are here."""
        return []

    def generated(self, paths: Iterable[str]) -> set[str]:
        """Return those of these files that are marked `linguist-generated`."""
        return set()

    def prefetch(self, paths: Iterable[str]) -> None:  # noqa: B027
        """In a partial clone, fetch those of these files that it lacks, in one request."""

    def close(self) -> None:  # noqa: B027
        """End the processes that reading has started. Reading again starts new ones."""

    @property
    @abstractmethod
    def state(self) -> str:
        """A cache key that changes whenever any answer of this snapshot would."""

    @abstractmethod
    def _stamp(self, path: str) -> str: ...

    @abstractmethod
    def _read(self, path: str, limit: int) -> bytes: ...

    @abstractmethod
    def _link_target(self, path: str) -> str: ...

    def _entry(self, path: str) -> Entry | None:
        return self.entries.get(path)

    def _target_if_link(self, path: str) -> str | None:
        if self.is_link(path):
            return self._link_target(path)
        return None

    def _no_file(self, path: str, real: str) -> Unreadable:
        if real != path:
            return BrokenLink(path, f"leads to {real or '.'}, which is no file in {self.name}")
        if self._entry(path) is None:
            return Unreadable(path, f"is not in {self.name}", "check the path, or `git add` it")
        problem = "is a submodule, which holdwater does not read"
        return Unreadable(path, problem, "put the file itself there")
