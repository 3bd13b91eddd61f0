"""A disposable cache in the git folder. A missing, damaged or read-only one changes no answer."""

import io
import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from holdwater.repo.snapshot import fingerprint

T = TypeVar("T")

PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED_RULES = PACKAGE / "rules" if (PACKAGE / "rules").is_dir() else PACKAGE.parents[1] / "rules"
"""Inside the package in a wheel; at the top of a checkout."""

_SPARE_BYTES = 1_000_000


class Cache:
    """Results by key, in shelves of one file each. With no folder it remembers nothing."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._shelves: dict[str, _Shelf] = {}

    def remember(self, shelf: str, key: object, compute: Callable[[], T]) -> T:
        """Return `compute()`, or what it gave before. `key` must hold all that it depends on.

        The key needs a stable `repr`, and the result may hold only builtins and our own classes.
        """
        if self.folder is None:
            return compute()
        return self._shelf(self.folder, shelf).remember(fingerprint(key), compute)

    def holds(self, shelf: str, key: object) -> bool:
        if self.folder is None:
            return False
        known, name = self._shelf(self.folder, shelf), fingerprint(key)
        return name in known.stored or name in known.used

    def save(self) -> None:
        for shelf in self._shelves.values():
            with suppress(OSError):
                shelf.save()

    def _shelf(self, folder: Path, name: str) -> "_Shelf":
        if name not in self._shelves:
            self._shelves[name] = _Shelf(folder / name)
        return self._shelves[name]


class _Shelf:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.stored: dict[str, bytes] = {}
        self.used: dict[str, bytes] = {}
        with suppress(OSError):
            header, _, body = path.read_bytes().partition(b"\n")
            if header == _header(body):
                self.stored = _load(body)

    def remember(self, key: str, compute: Callable[[], T]) -> T:
        if known := self.used.get(key) or self.stored.get(key):
            self.used[key] = known
            return cast("T", _load(known))
        value = compute()
        self.used[key] = pickle.dumps(value)
        return value

    def save(self) -> None:
        if self.used.keys() <= self.stored.keys():
            return
        body = pickle.dumps(self._kept())
        self.path.parent.mkdir(exist_ok=True)
        # Two checks at once each put a whole file in place, and either one is right.
        draft = self.path.with_suffix(f".{os.urandom(6).hex()}")
        try:
            draft.write_bytes(_header(body) + b"\n" + body)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)

    def _kept(self) -> dict[str, bytes]:
        """What this run used, then as much of the most recent rest as is cheap to carry."""
        kept, room = dict(self.used), _SPARE_BYTES
        for key, value in self.stored.items():
            if key not in kept and (room := room - len(key) - len(value)) > 0:
                kept[key] = value
        return kept


class _OwnClassesOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        ours = module.startswith("holdwater.")
        found = super().find_class(module, name) if ours and "." not in name else None
        if not (isinstance(found, type) and found.__module__ == module):
            raise pickle.UnpicklingError(f"{module}.{name} does not belong in the cache")
        return found


def _load(data: bytes) -> Any:
    return _OwnClassesOnly(io.BytesIO(data)).load()


def _header(body: bytes) -> bytes:
    return f"holdwater cache {_our_code()} {zlib.crc32(body)}".encode()


@cache
def _our_code() -> str:
    """Name this very installation: two commits of holdwater can share a version number."""
    files = []
    for top in (PACKAGE, BUNDLED_RULES):
        for folder, subfolders, names in os.walk(top):
            subfolders[:] = (name for name in subfolders if name != "__pycache__")
            statuses = (os.lstat(f"{folder}/{name}") for name in names)
            files += [(status.st_size, status.st_mtime_ns) for status in statuses]
    return fingerprint(sys.version, str(PACKAGE), sorted(files))
