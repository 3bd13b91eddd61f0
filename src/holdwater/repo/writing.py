"""Writes that either happen whole or leave the old file as it was."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from holdwater.model.errors import HoldwaterError, UsageError


def inside(root: Path, path: str) -> Path:
    """Return where a repository path is on disk, refusing one that a symbolic link redirects."""
    target = root / path
    if Path(os.path.realpath(target)) != target:
        raise UsageError(f"{path} is behind a symbolic link or `..`; use a path in the repository")
    return target


def write_atomically(target: Path, data: bytes, *, replace: bool = True) -> None:
    """Write `data`, keeping the mode of the file that it replaces."""
    with _draft_for(target, data) as draft:
        if replace:
            _put_in_place(draft, target)
        else:
            # Unlike a rename, a link fails where the name is taken.
            os.link(draft, target)


def replace_if_unchanged(target: Path, old: bytes | None, new: bytes) -> bool:
    """Write `new` only if `target` is still a plain file that holds `old`; return whether it was.

    Where `old` is None, it must still be absent.
    """
    with _draft_for(target, new) as draft:
        # The slow part is done, so an editor has next to no time to save after this look.
        if not _still_holds(target, old):
            return False
        _put_in_place(draft, target)
    return True


@contextmanager
def _draft_for(target: Path, data: bytes) -> Iterator[Path]:
    """Yield a temporary file beside `target`, with `data` safely on disk."""
    draft = target.with_name(f".holdwater-{os.urandom(6).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    except OSError as error:
        message = f"cannot write {target}: {error.strerror}; it is unchanged. Mend that, and retry"
        raise HoldwaterError(message) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _put_in_place(draft: Path, target: Path) -> None:
    with suppress(FileNotFoundError):
        draft.chmod(stat.S_IMODE(target.stat().st_mode))
    draft.replace(target)


def _still_holds(target: Path, old: bytes | None) -> bool:
    try:
        is_plain_file = stat.S_ISREG(target.lstat().st_mode)
        return is_plain_file and target.read_bytes() == old
    except FileNotFoundError:
        return old is None
