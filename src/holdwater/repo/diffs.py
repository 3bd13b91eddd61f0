"""What a snapshot has changed since a commit."""

from functools import cache, cached_property

from holdwater.repo.git import Git
from holdwater.repo.project import Source


class Diff:
    """Asks git only for what is used."""

    def __init__(self, git: Git, commit: str, source: Source) -> None:
        self._git = git
        self._commit = commit
        # What `git diff` must be told in order to compare the commit with the snapshot.
        self._target = []
        if source.rev:
            self._target = [git.require_commit(source.rev)]
        elif source.staged:
            self._target = ["--cached"]
        self.lines_added = cache(self._lines_added)

    @cached_property
    def paths(self) -> set[str]:
        """The files that were added, edited or removed."""
        return set(self._git.paths_changed_since(self._commit, *self._target))

    @cached_property
    def new_paths(self) -> dict[str, str]:
        """The new path of each renamed file, by its old one."""
        return self._git.renames_since(self._commit, *self._target)

    def _lines_added(self, path: str) -> set[int]:
        """Return the numbers of the lines that a file has gained."""
        old_paths = [old for old, new in self.new_paths.items() if new == path]
        return self._git.lines_added_since(self._commit, [path, *old_paths], *self._target)
