"""Reads git's reflog to learn which files a checkout, reset or stash replaced during a run."""

from pathlib import Path

from holdwater.recording.inputs.input_files import repository_at


class HeadMoves:
    """The moves of HEAD in one repository or submodule since this object was made."""

    def __init__(self, root: Path, submodule: str = "") -> None:
        self._submodule = submodule
        self._git = repository_at(root / submodule)
        self._entries_at_start = len(self._reflog())

    def since_start(self) -> list[tuple[str, str]]:
        """Return the old and the new commit of each move that may have replaced files."""
        moves = []
        for entry in self._reflog()[self._entries_at_start :]:
            # OLD NEW NAME <EMAIL> TIME ZONE<tab>checkout: moving from main to topic
            header, _, message = entry.partition("\t")
            # A commit moves HEAD too, but leaves the working tree as it is.
            if message.startswith("commit"):
                continue
            old, _, rest = header.partition(" ")
            moves.append((old, rest.partition(" ")[0]))
        return moves

    def paths_changed(self) -> set[str]:
        """Return the paths, from the outermost root, that differ across one of those moves."""
        paths: set[str] = set()
        for old, new in self.since_start():
            if self._git and self._git.commit_of(old) and self._git.commit_of(new):
                names = self._git.names("diff-tree", "-r", "-z", "--name-only", old, new)
                paths.update(Path(self._submodule, name).as_posix() for name in names)
        return paths

    def _reflog(self) -> list[str]:
        if self._git is None:
            return []
        try:
            log = (self._git.folder / "logs" / "HEAD").read_bytes()
        except OSError:
            return []
        return [line.decode(errors="replace") for line in log.splitlines()]
