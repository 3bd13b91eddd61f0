"""What git's index says about the files, and what a scratch index can tell us."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from holdwater.repo.git import Git, GitError
from holdwater.repo.snapshot import Entry

UNMERGED = "unmerged"
"""In place of the blob id of a file that has a merge conflict."""

_EMPTY_BLOBS = (
    "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",  # SHA-1
    "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",  # SHA-256
)

# One file in the output of `git ls-files -z --debug`.
_STAT_DATA = (
    r"(?P<path>[^\0]+)\0"
    r"  ctime: (?P<ctime>\d+:\d+)\n"
    r"  mtime: (?P<mtime>\d+:\d+)\n"
    r"(?:  .*\n)*?"
    r"  size: (?P<size>\d+).*\n"
)


def parse_entry(row: str) -> tuple[str, Entry]:
    """Read one row of `git ls-files --stage`: mode, blob id and stage, then a tab and the path."""
    facts, _, path = row.partition("\t")
    mode, blob, stage = facts.split()
    if stage != "0":
        blob = UNMERGED
    return path, Entry(mode, blob)


def staged_entries(git: Git) -> dict[str, Entry]:
    return dict(map(parse_entry, git.names("ls-files", "-z", "--stage")))


def announced_paths(git: Git, entries: Mapping[str, Entry]) -> list[str]:
    """Return what `git add -N` added: the index lists it as empty, and a commit leaves it out."""
    if not any(entry.blob in _EMPTY_BLOBS for entry in entries.values()):
        return []
    flags = ("-z", "--name-only", "--diff-filter=A", "--ita-invisible-in-index")
    return git.names("diff-files", *flags, "--ignore-submodules")


def attribute_values(git: Git, attribute: str, paths: Iterable[str], *flags: str) -> dict[str, str]:
    """Return by path the value of an attribute, or else `set`, `unset` or `unspecified`."""
    # Each answer is three fields: the path, the attribute and the value.
    fields = git.names("check-attr", *flags, "-z", "--stdin", attribute, stdin=paths)
    return dict(zip(fields[::3], fields[2::3], strict=True))


def generated_paths(git: Git, paths: Iterable[str], *flags: str) -> set[str]:
    values = attribute_values(git, "linguist-generated", paths, *flags)
    return {path for path, value in values.items() if value in ("set", "true")}


def local_attributes(git: Git) -> bytes:
    """Return the attributes that this clone sets outside any tracked file."""
    try:
        return (git.common_folder / "info" / "attributes").read_bytes()
    except OSError:
        return b""


def untouched_since_staged(git: Git, paths: Collection[str]) -> set[str]:
    """Return those files whose size and times are, to the nanosecond, what the index holds.

    Git compares whole seconds. So it doubts a file that was written in the same second as the
    index, as after a clone, and settles the doubt by running the file's filter.
    """
    untouched = set()
    for staged in re.finditer(_STAT_DATA, os.fsdecode(git.run("ls-files", "-z", "--debug"))):
        path = staged["path"]
        if path in paths and staged.group("ctime", "mtime", "size") == _stat_data(git.root / path):
            untouched.add(path)
    return untouched


def _stat_data(file: Path) -> tuple[str, str, str]:
    status = file.lstat()
    changed = "{}:{}".format(*divmod(status.st_ctime_ns, 10**9))
    modified = "{}:{}".format(*divmod(status.st_mtime_ns, 10**9))
    # The index has 32 bits for a size.
    return changed, modified, str(status.st_size % 2**32)


@contextmanager
def scratch_index(git: Git) -> Iterator[Git]:
    """Yield the repository with a copy of its index, which may be changed freely."""
    from tempfile import TemporaryDirectory

    try:
        with TemporaryDirectory(prefix="holdwater-") as folder:
            copy = Path(folder, "index")
            if git.index_file.exists():
                copy.write_bytes(git.index_file.read_bytes())
                # Git doubts entries that are no older than the index, so it must keep its age.
                modified = git.index_file.stat().st_mtime_ns
                os.utime(copy, ns=(modified, modified))
            yield git.using_index(copy)
    except OSError as error:
        raise GitError(f"cannot use the temporary folder: {error.strerror}") from None


def entries_once_staged(
    git: Git, paths: Collection[str], overlooked: Collection[str]
) -> dict[str, Entry]:
    """Return the entries that `git add` would make, with line ends and links as git has them.

    `overlooked` are those that git was told never to look at.
    """
    with scratch_index(git) as scratch:
        if overlooked:
            # One call takes only one of these flags.
            _update(scratch, overlooked, "--no-assume-unchanged")
            _update(scratch, overlooked, "--no-skip-worktree")
        # `--info-only` writes no object.
        _update(scratch, paths, "--add", "--replace", "--info-only")
        entries = staged_entries(scratch)
    return {path: entries[path] for path in paths}


def _update(scratch: Git, paths: Collection[str], *flags: str) -> None:
    # A split index would leave a new shared file in the user's git folder.
    scratch.names("update-index", "--no-split-index", *flags, "-z", "--stdin", stdin=paths)
