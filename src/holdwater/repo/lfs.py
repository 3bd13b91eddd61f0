"""Git LFS pointers: the few lines that git holds in place of a large file.

The format is in docs/spec.md of git-lfs. We never run `git lfs`, which is a filter like any other.
"""

import re
from pathlib import Path

from holdwater.repo.hashes import git_hash

POINTER_LIMIT = 1024
"""Every pointer has fewer bytes than this."""

_CHUNK = 1_000_000
_POINTER = (
    rb"version https://(?:git-lfs|hawser)\.github\.com/spec/v1\r?\n"
    rb"(?:ext-.*\n)*"
    rb"oid sha256:(?P<oid>[0-9a-f]{64})\r?\n"
    rb"size [0-9]+\s*"
)


def is_lfs_pointer(data: bytes) -> bool:
    """Whether these bytes are a pointer. A file's first `POINTER_LIMIT` bytes are enough."""
    if len(data) >= POINTER_LIMIT or not data.startswith(b"version "):
        return False
    return re.fullmatch(_POINTER, data) is not None


def object_id(content: bytes) -> str:
    return git_hash("sha256", content).hexdigest()


def object_path(git_folder: Path, pointer: bytes) -> Path:
    """Return where a clone keeps the content that a pointer stands for, once it is fetched."""
    match = re.fullmatch(_POINTER, pointer)
    assert match is not None
    oid = match["oid"].decode()
    return git_folder / "lfs" / "objects" / oid[:2] / oid[2:4] / oid


def pointer_for(file: Path) -> bytes:
    """Return what `git add` would store for a file that LFS tracks. Raises OSError."""
    with file.open("rb") as content:
        start = content.read(POINTER_LIMIT)
        # LFS passes an empty file and a pointer through as they are.
        if not start or is_lfs_pointer(start):
            return start
        digest = git_hash("sha256", start)
        while chunk := content.read(_CHUNK):
            digest.update(chunk)
        oid, size = digest.hexdigest(), content.tell()
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize {size}\n".encode()
