"""The working tree as a snapshot."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from holdwater.repo import disk, index
from holdwater.repo.filters import filtered_entries
from holdwater.repo.git import Git, find_repository, split_fields
from holdwater.repo.snapshot import LINK_MODE, SUBMODULE_MODE, Entry, Snapshot, fingerprint
from holdwater.repo.stored import StoredFiles

# The tags of `git ls-files -v`. A letter is in lower case for an assume-unchanged file.
_UNTRACKED = "?"
_UNMODIFIED = "H"
_SKIP_WORKTREE = ("S", "s")
_NEVER_LOOKED_AT = ("h", "S", "s")

# Git only warns of such a folder, and goes on.
_UNLISTED_FOLDER = r"(?ms)^warning: could not open directory '(.*?)/?': ([^\n']*)$"


class WorkingTree(Snapshot):
    """Tracked files as they are on disk and, if asked, the untracked ones that git does not ignore.

    A file that git calls unmodified takes its id from the index, so a CRLF checkout agrees with an
    LF one, and nothing is hashed that need not be. A file outside a sparse checkout is read from
    the index.
    """

    def __init__(self, git: Git, *, untracked: bool) -> None:
        self.git = git
        self.root = git.root
        self._with_untracked = untracked
        self._staged: dict[str, Entry] = {}
        self._touched: set[str] = set()
        """The paths that may differ from the index."""
        self._overlooked: set[str] = set()
        """Those of them that git was told never to look at."""
        self._sparse: dict[str, Entry] = {}

        command = ["ls-files", "-z", "-v", "--stage", "--modified"]
        self.name = "the files that git tracks"
        if untracked:
            command += ["--others", "--exclude-standard"]
            self.name = "the files that git does not ignore"
        listed = git.call(*command)
        self._rows = split_fields(listed.stdout)
        for row in self._rows:
            self._note_row(tag=row[0], rest=row[2:])
        if listed.stderr:
            warnings = re.findall(_UNLISTED_FOLDER, os.fsdecode(listed.stderr))
            self.unlisted = [disk.cannot_be_listed(folder, reason) for folder, reason in warnings]

        self.entries = self._entries_on_disk()
        self.deleted = sorted(self._staged.keys() - self.entries.keys())
        if not untracked:
            # Git lists every announced file as modified.
            modified = {path: self._staged[path] for path in self._touched}
            self.announced = index.announced_paths(git, modified)
        self._outside_checkout = StoredFiles(git, self.name, self._sparse)

    def blob_ids(self, paths: Collection[str]) -> dict[str, str]:
        ids = super().blob_ids(paths)
        for path, entry in self._entries_once_staged(self._touched.intersection(paths)).items():
            ids[path] = entry.blob
        for path in self._edited_submodules:
            if path in ids:
                ids[path] += "-dirty"
        return ids

    def unclean(self, blob_ids: Mapping[str, str]) -> list[str]:
        return [
            path
            for path, blob in blob_ids.items()
            if path not in self._staged or self._staged[path].blob != blob
        ]

    def generated(self, paths: Iterable[str]) -> set[str]:
        if self._with_untracked:
            return index.generated_paths(self.git, paths)
        has_attributes = any(path.lower().endswith(".gitattributes") for path in self._staged)
        if not has_attributes and not index.local_attributes(self.git):
            return set()
        return index.generated_paths(self.git, paths, "--cached")

    def prefetch(self, paths: Iterable[str]) -> None:
        self._outside_checkout.prefetch(paths)

    def close(self) -> None:
        self._outside_checkout.close()

    @cached_property
    def state(self) -> str:
        touched = sorted(self._touched)
        moved_submodules = [path for path in self.submodules if path in self._touched]
        index_status = disk.status_of(self.git.index_file.parent, self.git.index_file.name)
        return fingerprint(
            self.name,
            self._rows,
            [str(error) for error in self.unlisted],
            [self._stamp(path) for path in touched],
            self.blob_ids(moved_submodules),
            self._edited_submodules,
            # A new checkout may change the bytes on disk and nothing that the index lists.
            index_status and index_status.st_mtime_ns,
            index.local_attributes(self.git),
            sorted(self.git.config.disabled_filters),
        )

    def _stamp(self, path: str) -> str:
        if path in self._touched:
            return disk.stamp_on_disk(self.root, path)
        # The size tells a checkout that filters or line ends have changed from the blob itself.
        status = disk.status_of(self.root, path)
        return f"{self._staged.get(path)} {status and status.st_size}"

    def _read(self, path: str, limit: int) -> bytes:
        if path in self._sparse:
            return self._outside_checkout.read(path, limit)
        return disk.read_from_disk(self.root, path, limit)

    def _link_target(self, path: str) -> str:
        if path in self._sparse:
            return self._outside_checkout._link_target(path)
        return disk.link_target_on_disk(self.root, path)

    def _note_row(self, tag: str, rest: str) -> None:
        """Take in one row of the listing. A modified file has two: as staged, and as changed."""
        if tag == _UNTRACKED:
            self._touched.add(rest)
            return
        path, entry = index.parse_entry(rest)
        self._staged[path] = entry
        if tag == _UNMODIFIED:
            return
        if tag in _SKIP_WORKTREE and disk.status_of(self.root, path) is None:
            self._sparse[path] = entry
            return
        self._touched.add(path)
        if tag in _NEVER_LOOKED_AT:
            self._overlooked.add(path)

    def _entries_on_disk(self) -> dict[str, Entry]:
        entries = dict(self._staged)
        new_links = []
        for path in self._touched:
            entry = disk.listed_entry(self.root, path)
            if entry is not None:
                entries[path] = entry
                if entry.mode == LINK_MODE and path not in self._staged:
                    new_links.append(f"{path}/")
            elif not self._is_submodule_on_disk(path):
                entries.pop(path, None)
        if new_links:
            # Where a link has replaced a folder, the listing still finds the old files through it.
            replaced = tuple(new_links)
            entries = {
                path: entry for path, entry in entries.items() if not path.startswith(replaced)
            }
        return entries

    def _is_submodule_on_disk(self, path: str) -> bool:
        is_submodule = path in self._staged and self._staged[path].mode == SUBMODULE_MODE
        return is_submodule and disk.status_of(self.root, path) is not None

    def _entries_once_staged(self, paths: set[str]) -> dict[str, Entry]:
        if not paths:
            return {}
        entries = index.entries_once_staged(self.git, sorted(paths), self._overlooked & paths)
        return entries | filtered_entries(self.git, entries, self._staged)

    @cached_property
    def _edited_submodules(self) -> list[str]:
        """The submodules whose tracked files differ from their own HEAD.

        `git status` would tell, but it runs the filters that each submodule has configured.
        """
        edited = []
        for path in self.submodules:
            if disk.status_of(self.root, f"{path}/.git") is None:
                continue
            git = find_repository(self.root / path, run_filters=self.git.config.runs_filters)
            # In a submodule whose git folder is broken, git finds the repository around it.
            if git is None or git.root == self.root:
                continue
            if WorkingTree(git, untracked=False)._differs_from_head():
                edited.append(path)
        return edited

    def _differs_from_head(self) -> bool:
        if self.deleted or self._edited_submodules:
            return True
        entries = self._entries_once_staged(self._touched - self._overlooked)
        if any(entry != self._staged[path] for path, entry in entries.items()):
            return True
        return self.git.ask("diff-index", "--cached", "--quiet", "HEAD", "--") is None
