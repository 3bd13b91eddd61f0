"""The snapshots that git holds: the index, and a commit."""

import os
import subprocess
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property

from holdwater.model.errors import Unreadable
from holdwater.repo import index, lfs
from holdwater.repo.default_files import is_usually_read
from holdwater.repo.disk import cannot_be_read
from holdwater.repo.failures import note_temporary_failure, unavailable
from holdwater.repo.git import Git
from holdwater.repo.partial_clone import fetch_missing
from holdwater.repo.snapshot import LINK_MODE, SUBMODULE_MODE, Entry, Snapshot, fingerprint
from holdwater.repo.text import TEXT_LIMIT, refuse_if_larger


class StoredFiles(Snapshot):
    """Files that are read from git's objects, through one `git cat-file` process."""

    def __init__(self, git: Git, name: str, entries: Mapping[str, Entry]) -> None:
        self.git = git
        self.root = git.root
        self.name = name
        self.entries = entries
        self._cat_file: subprocess.Popen[bytes] | None = None
        self._asked_for: set[str] | None = None
        """The blobs that a partial clone has been asked for; None before the first request."""
        self._unfetched: set[str] = set()

    @cached_property
    def state(self) -> str:
        return fingerprint(self.name, self.entries, index.local_attributes(self.git))

    def prefetch(self, paths: Iterable[str]) -> None:
        if not self.git.config.promisor_remotes:
            return
        wanted = [self.entries[path] for path in paths if path in self.entries]
        if self._asked_for is None:
            # The settings say what to read, and are among what is missing. So the first request
            # also asks for all that the default settings would read.
            self._asked_for = set()
            for path, entry in self.entries.items():
                if entry.mode == LINK_MODE or is_usually_read(path):
                    wanted.append(entry)
        blobs = {entry.blob for entry in wanted if entry.mode != SUBMODULE_MODE}
        blobs -= {index.UNMERGED, *self._asked_for}
        self._asked_for |= blobs
        self._unfetched |= fetch_missing(self.git, blobs)
        if self._unfetched:
            # Git passes over a .gitattributes that it lacks without a word.
            note_temporary_failure()

    def close(self) -> None:
        process, self._cat_file = self._cat_file, None
        if process is not None:
            process.kill()
            process.communicate()

    def _stamp(self, path: str) -> str:
        return " ".join(self.entries.get(path, ()))

    def _link_target(self, path: str) -> str:
        return os.fsdecode(self._read(path, TEXT_LIMIT))

    def _read(self, path: str, limit: int) -> bytes:
        blob = self.entries[path].blob
        if blob == index.UNMERGED:
            raise Unreadable(path, "has a merge conflict", "resolve it, and `git add` it")
        if self._asked_for is None or blob not in self._asked_for:
            self.prefetch([path])
        if blob in self._unfetched:
            problem = "is not in this partial clone, and could not be fetched"
            raise unavailable(path, problem, "see that `git fetch` works, and check again")
        try:
            data = self._read_blob(path, blob, limit)
        except Unreadable:
            # The rest of a refused blob is still on its way.
            self.close()
            raise
        if lfs.is_lfs_pointer(data):
            return self._read_lfs_object(path, data, limit)
        return data

    def _read_blob(self, path: str, blob: str, limit: int) -> bytes:
        if self._cat_file is None:
            self._cat_file = self.git.start("cat-file", "--batch", stderr=subprocess.DEVNULL)
        requests, replies = self._cat_file.stdin, self._cat_file.stdout
        assert requests is not None
        assert replies is not None
        # Git may have died, which is no closed pipe of the user's.
        with suppress(OSError):
            requests.write(f"{blob}\n".encode())
            requests.flush()
        # The reply is `<id> blob <size>`, the bytes and a line feed; or else `<id> missing`.
        header = replies.readline().split()
        if len(header) == 3:
            size = int(header[2])
            refuse_if_larger(path, size, limit)
            data = replies.read(size)
            if replies.read(1) == b"\n":
                return data
        raise unavailable(path, f"is missing from git's objects ({blob})", "run `git fsck`")

    def _read_lfs_object(self, path: str, pointer: bytes, limit: int) -> bytes:
        """Return what a pointer stands for, or the pointer where this clone lacks that."""
        file = lfs.object_path(self.git.common_folder, pointer)
        try:
            refuse_if_larger(path, file.stat().st_size, limit)
            data = file.read_bytes()
        except FileNotFoundError:
            return pointer
        except OSError as error:
            raise cannot_be_read(path, error) from None
        # The file's name is the hash of its content, unless it is damaged.
        if lfs.object_id(data) != file.name:
            return pointer
        return data


class Index(StoredFiles):
    """What the next commit would hold."""

    def __init__(self, git: Git) -> None:
        entries = index.staged_entries(git)
        for path in index.announced_paths(git, entries):
            del entries[path]
        super().__init__(git, "the index", entries)

    def generated(self, paths: Iterable[str]) -> set[str]:
        return index.generated_paths(self.git, paths, "--cached")


class Commit(StoredFiles):
    def __init__(self, git: Git, commit: str) -> None:
        entries = dict(map(_parse_tree_entry, git.names("ls-tree", "-r", "-z", commit)))
        super().__init__(git, f"commit {commit[:10]}", entries)
        self.commit = commit

    def generated(self, paths: Iterable[str]) -> set[str]:
        # Before git 2.40, check-attr reads a tree only by way of an index.
        with index.scratch_index(self.git) as scratch:
            scratch.index_file.unlink(missing_ok=True)
            scratch.run("read-tree", "--no-sparse-checkout", self.commit)
            return index.generated_paths(scratch, paths, "--cached")


def _parse_tree_entry(row: str) -> tuple[str, Entry]:
    """Read one row of `git ls-tree`: mode, type and id, then a tab and the path."""
    facts, _, path = row.partition("\t")
    mode, _, blob = facts.split()
    return path, Entry(mode, blob)
