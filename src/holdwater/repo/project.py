"""A snapshot with its settings and the cache: what every command starts from."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path, PurePosixPath
from threading import Thread
from typing import NamedTuple

from holdwater.model.errors import UsageError
from holdwater.repo.cache import Cache
from holdwater.repo.disk import PlainFiles
from holdwater.repo.git import Git, GitError, find_repository
from holdwater.repo.installation import installation_key
from holdwater.repo.settings import Settings, load_settings
from holdwater.repo.snapshot import Snapshot
from holdwater.repo.stored import Commit, Index
from holdwater.repo.worktree import WorkingTree


class Source(NamedTuple):
    """Which snapshot to read. With nothing set, the working tree with its untracked files."""

    tracked: bool = False
    staged: bool = False
    rev: str | None = None


# No dataclass, since an unchanged check would import `dataclasses` for this alone.
class _Parts(NamedTuple):
    root: Path
    git: Git | None
    """Absent where named files are checked outside a repository."""
    snapshot: Snapshot
    settings: Settings
    cache: Cache
    named: tuple[str, ...] = ()
    """The paths that the user named, from the root; the root itself is the empty path."""
    workers: int = 1
    """How many processes may scan documents. Only a process with no other thread may fork."""
    as_if_staged: bool = False
    """Whether an input that is untracked, or has unstaged edits, counts as staged."""


class Project(_Parts):
    """The parts, with what is asked of them together."""

    @contextmanager
    def at_commit(self, commit: str) -> Iterator["Project"]:
        """Yield this project with the files of a commit, and with today's settings."""
        assert self.git is not None, "only a repository has commits"
        with closing(Commit(self.git, commit)) as snapshot:
            yield self._replace(snapshot=snapshot, named=())

    def record_paths(self, suite: str) -> list[str]:
        """Return the records and manifests of a suite that a commit would hold.

        A symbolic link that stands for a folder of them is listed too, so that it is not missed.
        """
        snapshot = self.snapshot
        folder = f"{self.settings.runs}/{suite}"
        paths = [
            path
            for path in snapshot.under(folder)
            if (path.endswith(".json") or snapshot.is_link(path)) and path not in snapshot.announced
        ]
        real_folder = snapshot.resolve(folder)
        if real_folder != folder and snapshot.under(real_folder):
            parents = (str(parent) for parent in PurePosixPath(folder).parents)
            paths += filter(snapshot.is_link, parents)
        return paths

    @cached_property
    def records_left_out(self) -> list[str]:
        """The records that are on disk and not in the snapshot, ignored ones too."""
        if self.git is None or isinstance(self.snapshot, Commit):
            return []
        runs = self.settings.runs
        on_disk = []
        if os.path.lexists(self.root / runs) and not self._holds_all_files_in(runs):
            on_disk = self.git.names("ls-files", "-z", "--others", "--", f":(literal){runs}")
        left_out = [path for path in on_disk if path not in self.snapshot]
        return [path for path in (*left_out, *self.snapshot.announced) if path.endswith(".json")]

    def _holds_all_files_in(self, folder: str) -> bool:
        """Whether the snapshot has each file of a folder on disk. Asking git takes longer."""
        for parent, _, names in os.walk(self.root / folder):
            from_root = Path(parent).relative_to(self.root).as_posix()
            if not all(f"{from_root}/{name}" in self.snapshot.entries for name in names):
                return False
        return True


@contextmanager
def open_project(
    start: str | os.PathLike[str] = ".",
    source: Source = Source(),  # noqa: B008
    *,
    named: Sequence[str | os.PathLike[str]] = (),
    cache: bool = True,
    save_cache: bool = True,
    workers: int = 1,
    run_filters: bool = False,
    as_if_staged: bool = False,
) -> Iterator[Project]:
    """Open the repository that holds the folder `start`, from which `named` paths are taken.

    `run_filters` lets git run the repository's clean filters, which only recording may do.
    """
    folder = Path(start).resolve()
    if not folder.is_dir():
        raise UsageError(f"{start} is no folder; name one inside a git repository")
    targets = [_absolute(folder / path) for path in named]
    git = find_repository(folder, run_filters=run_filters)
    if git is None and (not targets or any(source)):
        remedy = "run `git init` (without git, `holdwater check FILE…` reads plain files)"
        raise GitError(f"{folder} is not in a git repository", remedy)

    cache_folder = None
    if git is not None and cache:
        cache_folder = git.folder / "holdwater"
    # The cache comes first, to see every failure of the snapshot.
    store = Cache(cache_folder)
    snapshot: Snapshot
    if git is None:
        root = _common_folder(folder, targets)
        paths = tuple(_from_root(root, target) for target in targets)
        snapshot = PlainFiles(root, paths)
    else:
        root = git.root
        paths = tuple(_from_root(root, target) for target in targets)
        with _preparing(store):
            snapshot = _snapshot(git, source)
    with closing(snapshot):
        settings = load_settings(snapshot)
        yield Project(root, git, snapshot, settings, store, paths, workers, as_if_staged)
    if save_cache:
        store.save()


@contextmanager
def _preparing(cache: Cache) -> Iterator[None]:
    """Work out the key that every shelf of a cache needs, while the caller waits for git."""
    if cache.folder is None:
        yield
        return
    thread = Thread(target=installation_key)
    thread.start()
    try:
        yield
    finally:
        thread.join()


def _snapshot(git: Git, source: Source) -> Snapshot:
    if [source.tracked, source.staged, source.rev is not None].count(True) > 1:
        raise UsageError("--tracked, --staged and --rev each say what to read; give one of them")
    if source.rev is not None:
        return Commit(git, git.require_commit(source.rev))
    if source.staged:
        return Index(git)
    return WorkingTree(git, untracked=not source.tracked)


def _absolute(path: Path) -> Path:
    """Resolve the folders of a path. A file keeps its own name, even if it is a link."""
    if os.path.isdir(path):  # noqa: PTH112 - `Path.is_dir` raises where we may not look
        return path.resolve()
    return Path(os.path.realpath(path.parent), path.name)


def _common_folder(start: Path, targets: Sequence[Path]) -> Path:
    """Return what stands for the root outside git: `start`, or else the folder of all targets."""
    if all(target.is_relative_to(start) for target in targets):
        return start
    folders = []
    for target in targets:
        if target.is_dir():
            folders.append(target)
        else:
            folders.append(target.parent)
    return Path(os.path.commonpath(folders))


def _from_root(root: Path, target: Path) -> str:
    if not target.is_relative_to(root):
        raise UsageError(f"{target} is outside the repository {root}; check it from its own folder")
    if target == root:
        return ""
    return target.relative_to(root).as_posix()
