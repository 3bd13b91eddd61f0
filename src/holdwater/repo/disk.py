"""Files on disk, read without following a link, and the snapshot of them outside git."""

import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from holdwater.model.errors import Unreadable
from holdwater.repo.failures import unavailable
from holdwater.repo.hashes import short_hash
from holdwater.repo.snapshot import FILE_MODE, LINK_MODE, Entry, Snapshot, fingerprint
from holdwater.repo.text import RESULT_LIMIT, TEXT_LIMIT, refuse_if_larger

# The coarsest file systems keep time in steps of two seconds.
_CLOCK_STEP_NS = 2_100_000_000


def status_of(root: Path, path: str) -> os.stat_result | None:
    """Return `lstat` of a path, or None where that fails."""
    try:
        return os.lstat(f"{root}/{path}")
    except OSError:
        return None


def entry_on_disk(root: Path, path: str) -> Entry | None:
    """Return an entry without a blob id for a file or link, and None for a folder or nothing.

    Raises Unreadable where the disk does not say, as in a folder that we may not enter.
    """
    try:
        mode = os.lstat(f"{root}/{path}").st_mode
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise cannot_be_read(path, error) from None
    if stat.S_ISDIR(mode):
        return None
    if stat.S_ISLNK(mode):
        return Entry(LINK_MODE, "")
    return Entry(FILE_MODE, "")


def listed_entry(root: Path, path: str) -> Entry | None:
    """Like `entry_on_disk`, for a path that was listed: in doubt it is a file, not deleted."""
    try:
        return entry_on_disk(root, path)
    except Unreadable:
        return Entry(FILE_MODE, "")


def stamp_on_disk(root: Path, path: str) -> str:
    """Identify a file by its size and times; by its content too while those could hide an edit."""
    status = status_of(root, path)
    if status is None:
        return ""
    stamp = f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    # On Windows, `ctime` is when the file was made.
    last_change = max(status.st_mtime_ns, status.st_ctime_ns)
    if time.time_ns() - last_change < _CLOCK_STEP_NS:
        with suppress(Unreadable):
            stamp += short_hash(read_from_disk(root, path, RESULT_LIMIT))
    return stamp


def content_stamp(root: Path, path: str) -> str:
    """Identify a small file by its content. Unlike `stamp_on_disk`, this does not age."""
    try:
        return short_hash(read_from_disk(root, path, TEXT_LIMIT))
    except Unreadable as error:
        return error.problem


def read_from_disk(root: Path, path: str, limit: int) -> bytes:
    """Return the bytes of a plain file that no link leads to. Raises Unreadable."""
    target = root / path
    try:
        status = target.lstat()
        if not stat.S_ISREG(status.st_mode) or target.parent.resolve() != target.parent:
            problem = "is no plain file, or is behind a symbolic link"
            raise Unreadable(path, problem, "put the file itself there")
        refuse_if_larger(path, status.st_size, limit)
        return target.read_bytes()
    except (FileNotFoundError, NotADirectoryError) as error:
        # Its stamp shows that a file is absent, so this failure may be cached.
        raise Unreadable(path, f"cannot be read: {error.strerror}", "make it readable") from None
    except OSError as error:
        raise cannot_be_read(path, error) from None


def link_target_on_disk(root: Path, path: str) -> str:
    link = root / path
    try:
        if link.is_symlink():
            return str(link.readlink())
    except OSError as error:
        raise cannot_be_read(path, error) from None
    # With `core.symlinks` off, as on Windows, git checks a link out as a file of its text.
    return os.fsdecode(read_from_disk(root, path, TEXT_LIMIT))


def cannot_be_read(path: str, error: OSError) -> Unreadable:
    return unavailable(path, f"cannot be read: {error.strerror}", "make it readable")


def cannot_be_listed(folder: str, reason: str | None) -> Unreadable:
    return unavailable(folder, f"cannot be listed: {reason}", "make it readable")


class PlainFiles(Snapshot):
    """The named files and folders of a place that is no git repository."""

    name = "this folder"

    def __init__(self, root: Path, named: Iterable[str]) -> None:
        self.root = root
        self.unlisted: list[Unreadable] = []
        self.entries: dict[str, Entry] = {}
        for name in named:
            self._add(name)

    @property
    def state(self) -> str:
        return fingerprint([self.stamp(path) for path in self.paths])

    def under(self, folder: str) -> list[str]:
        # A link may lead to a folder that nobody named.
        if self._entry(folder) is not None:
            return [folder]
        return sorted(self._walk(folder))

    def _entry(self, path: str) -> Entry | None:
        # Settings, packs and claims count though nobody named them.
        if path in self.entries:
            return self.entries[path]
        file = self.root / path
        if Path(os.path.realpath(file.parent)) != file.parent:
            return None
        return listed_entry(self.root, path)

    def _stamp(self, path: str) -> str:
        return stamp_on_disk(self.root, path)

    def _read(self, path: str, limit: int) -> bytes:
        return read_from_disk(self.root, path, limit)

    def _link_target(self, path: str) -> str:
        return link_target_on_disk(self.root, path)

    def _add(self, name: str) -> None:
        for path in self.under(name):
            if entry := listed_entry(self.root, path):
                self.entries[path] = entry

    def _walk(self, top: str) -> Iterator[str]:
        for folder, subfolders, files in os.walk(self.root / top, onerror=self._note_unlisted):
            # `os.walk` lists a link to a folder among the folders, and does not enter it.
            links = [name for name in subfolders if os.path.islink(Path(folder, name))]  # noqa: PTH114
            for name in (*files, *links):
                yield Path(folder, name).relative_to(self.root).as_posix()

    def _note_unlisted(self, error: OSError) -> None:
        folder = Path(error.filename).relative_to(self.root).as_posix()
        is_known = any(known.path == folder for known in self.unlisted)
        if not is_known and not isinstance(error, (FileNotFoundError, NotADirectoryError)):
            self.unlisted.append(cannot_be_listed(folder, error.strerror))
