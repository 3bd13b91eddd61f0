"""Hash functions. Import boundary: `hashlib` loads OpenSSL, which an unchanged check can spare."""

from _blake2 import blake2b  # the one that `hashlib` gives
from typing import Protocol


class Digest(Protocol):
    def update(self, data: bytes, /) -> None: ...
    def hexdigest(self) -> str: ...


def short_hash(data: bytes) -> str:
    """Return a name for bytes, for a cache key."""
    return blake2b(data, digest_size=16).hexdigest()


def git_hash(algorithm: str, data: bytes = b"") -> Digest:
    """Return the `sha1` or `sha256` by which git and LFS name content."""
    import hashlib

    return hashlib.new(algorithm, data, usedforsecurity=False)
