"""A disposable cache in the git folder. A missing, damaged or read-only one changes no answer."""

import io
import os
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import Any, TypeVar, cast

from holdwater.repo.failures import temporary_failures
from holdwater.repo.installation import installation_key
from holdwater.repo.snapshot import fingerprint

T = TypeVar("T")

_SPARE_BYTES = 1_000_000
"""How much a shelf keeps of what the last run did not use."""

# These are computed from files that were all read, so a failure elsewhere cannot be in them.
_SELF_CONTAINED_SHELVES = ("scans", "lexicon")

_own_classes: dict[tuple[str, str], type] = {}
"""The classes that entries have named so far, by module and name. Most name the same few."""


class Cache:
    """Results by key, in shelves of one file each. With no folder it remembers nothing."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._shelves: dict[str, _Shelf] = {}
        self._failures_at_start = temporary_failures()

    def remember(self, shelf: str, key: object, compute: Callable[[], T]) -> T:
        """Return `compute()`, or what it gave before. `key` must hold all that it depends on.

        The key needs a stable `repr`, and the result may hold only builtins and our own classes.
        After a failure that may pass, no result is stored that could rest on it.
        """
        if self.folder is None:
            return compute()
        entries = self._shelf(self.folder, shelf)
        name = fingerprint(key)
        with suppress(_Miss):
            return cast("T", entries.get(name))
        value = compute()
        has_failed = temporary_failures() != self._failures_at_start
        if shelf in _SELF_CONTAINED_SHELVES or not has_failed:
            entries.put(name, value)
        return value

    def holds(self, shelf: str, key: object) -> bool:
        """Whether there is an entry for this key. It may yet fail to load."""
        if self.folder is None:
            return False
        return fingerprint(key) in self._shelf(self.folder, shelf)

    def save(self) -> None:
        for shelf in self._shelves.values():
            with suppress(OSError):
                shelf.save()

    def _shelf(self, folder: Path, name: str) -> "_Shelf":
        if name not in self._shelves:
            self._shelves[name] = _Shelf(folder / name)
        return self._shelves[name]


class _Miss(Exception):
    """An entry is absent, or cannot be loaded."""


class _Shelf:
    """One file of the cache: a header line, then the pickled entries by name."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stored = _read_entries(path)
        self._used: dict[str, bytes] = {}
        self._has_changed = False

    def __contains__(self, name: str) -> bool:
        return name in self._used or name in self._stored

    def get(self, name: str) -> Any:
        data = self._used.get(name, self._stored.get(name))
        if data is None:
            raise _Miss
        value = _load(data)
        self._used[name] = data
        return value

    def put(self, name: str, value: object) -> None:
        # A value that is nested too deep for pickle is computed again next time.
        with suppress(RecursionError):
            self._used[name] = _dump(value)
            self._has_changed = True

    def save(self) -> None:
        if not self._has_changed:
            return
        body = pickle.dumps(self._entries_to_keep())
        self.path.parent.mkdir(exist_ok=True)
        # Two checks at once each put a whole file in place, and either one is right.
        draft = self.path.with_suffix(f".{os.urandom(6).hex()}")
        try:
            draft.write_bytes(_header(body) + b"\n" + body)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)

    def _entries_to_keep(self) -> dict[str, bytes]:
        """Return what this run used, then the most recent of the rest while there is room."""
        kept = dict(self._used)
        room = _SPARE_BYTES
        for name, data in self._stored.items():
            if name in kept:
                continue
            room -= len(name) + len(data)
            if room <= 0:
                break
            kept[name] = data
        return kept


def _read_entries(path: Path) -> dict[str, bytes]:
    """Return a shelf's entries, or none where it is damaged or from another installation."""
    with suppress(OSError, _Miss):
        header, _, body = path.read_bytes().partition(b"\n")
        if header == _header(body):
            entries = _load(body)
            if isinstance(entries, dict):
                return entries
    return {}


def _header(body: bytes) -> bytes:
    return f"holdwater cache {installation_key()} {zlib.crc32(body)}".encode()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # Python 3.11.2 would pickle a member as a call of `getattr`, which we refuse to load.
        if isinstance(value, Enum):
            return type(value), (value.value,)
        return NotImplemented


class _OwnClassesOnly(pickle.Unpickler):
    """Loads no function and no class but ours, so that a cache file cannot run code."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _own_classes:
            _own_classes[module, name] = self._own_class(module, name)
        return _own_classes[module, name]

    def _own_class(self, module: str, name: str) -> type:
        if module.startswith("holdwater.") and "." not in name:
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} does not belong in the cache")


def _dump(value: object) -> bytes:
    buffer = io.BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()


def _load(data: bytes) -> Any:
    try:
        return _OwnClassesOnly(io.BytesIO(data)).load()
    except Exception as error:  # a bad pickle can raise anything
        raise _Miss from error
