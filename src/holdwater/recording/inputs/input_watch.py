"""Notices an input that is changed during a run, and changed back before the run ends.

Comparing digests before and after cannot see that. So a thread polls the inputs' metadata, and
hashes a file whenever its metadata changes. An edit that is undone between two polls looks like a
rewrite with the same bytes; `head_moves` covers the usual cause of one, a quick `git checkout`.
"""

import hashlib
import os
import stat
import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

_SHORTEST_PAUSE_S = 0.02
# The pause is this many times as long as a poll, so that polling hardly disturbs a benchmark.
_PAUSE_PER_POLL_TIME = 100
_CHUNK_BYTES = 1 << 20


class _Metadata(NamedTuple):
    inode: int
    size: int
    modified_ns: int
    changed_ns: int
    """Unlike the modification time, no program can set this one back."""


class _Content(NamedTuple):
    size: int
    digest: bytes


class InputWatch:
    """What has happened to some files since this object was made. Threads may share it."""

    def __init__(self, root: Path, paths: Iterable[str]) -> None:
        self._root = root
        self._at_start = {path: self._metadata(path) for path in paths}
        self._latest = dict(self._at_start)
        self._contents_seen: dict[str, set[_Content]] = defaultdict(set)
        self._seen_missing: set[str] = set()
        self._lock = threading.Lock()

    @contextmanager
    def polling(self) -> Iterator[None]:
        stop = threading.Event()
        thread = threading.Thread(target=self._poll_until, args=(stop,), daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def touched(self) -> list[str]:
        """Return the files that were written, replaced or moved, whatever their bytes are now."""
        return sorted(path for path, was in self._at_start.items() if self._metadata(path) != was)

    def edited(self) -> list[str]:
        """Return the files that were seen to differ from what they are now."""
        with self._lock:
            edited = {path for path in self._contents_seen if self._had_other_content(path)}
            moved = {path for path in self._seen_missing if self._was_moved_back(path)}
        return sorted(edited | moved)

    def _had_other_content(self, path: str) -> bool:
        # A poll may catch a file half written, so the start of the present content is no edit.
        return any(
            seen != _read_content(self._root / path, limit=seen.size)
            for seen in self._contents_seen[path]
        )

    def _was_moved_back(self, path: str) -> bool:
        """Tell a file that was moved away and back from one that was deleted and written anew."""
        was = self._at_start[path]
        now = self._metadata(path)
        return was is not None and now is not None and now.modified_ns == was.modified_ns

    def _poll_until(self, stop: threading.Event) -> None:
        pause = _SHORTEST_PAUSE_S
        while not stop.wait(pause):
            started = time.thread_time()
            changed = self._changed_since_last_poll()
            poll_time = time.thread_time() - started
            pause = max(_SHORTEST_PAUSE_S, poll_time * _PAUSE_PER_POLL_TIME)
            for path in changed:
                self._note_content(path)

    def _changed_since_last_poll(self) -> list[str]:
        previous = self._latest
        self._latest = {path: self._metadata(path) for path in previous}
        return [path for path in previous if self._latest[path] != previous[path]]

    def _note_content(self, path: str) -> None:
        content = _read_content(self._root / path)
        with self._lock:
            if content is None:
                self._seen_missing.add(path)
            else:
                self._contents_seen[path].add(content)

    def _metadata(self, path: str) -> _Metadata | None:
        try:
            status = os.lstat(f"{self._root}/{path}")
        except OSError:
            return None
        return _Metadata(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def _read_content(path: Path, limit: int | None = None) -> _Content | None:
    """Hash a file, or its first `limit` bytes. A link's content is its target's path."""
    try:
        status = path.lstat()
        if stat.S_ISLNK(status.st_mode):
            target = os.fsencode(path.readlink())
            return _Content(len(target), hashlib.blake2b(target).digest())
        if not stat.S_ISREG(status.st_mode):
            return None
        if limit is None:
            limit = status.st_size
        digest = hashlib.blake2b()
        size = 0
        with path.open("rb") as file:
            while chunk := file.read(min(_CHUNK_BYTES, limit - size)):
                digest.update(chunk)
                size += len(chunk)
    except OSError:
        return None
    return _Content(size, digest.digest())
