"""What the calculator is given for each suite."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol, TypeVar

from holdwater.model.answers import HistoryPoint
from holdwater.model.errors import Unreadable
from holdwater.model.inputs import Inputs
from holdwater.model.records import Record

T = TypeVar("T")


class Remember(Protocol):
    """Returns `compute()`, or what it gave before. `key` must hold all that it depends on."""

    def __call__(self, key: object, compute: Callable[[], T]) -> T: ...


@dataclass(frozen=True, kw_only=True)
class RecordSet:
    """The records that were made from the same inputs under the same rule: at least one."""

    id: str
    folder: str
    records: tuple[Record, ...]
    files: Mapping[str, str] | None = None
    """From its manifest, the blob id of each input by path. None where it has no manifest."""
    history: tuple[HistoryPoint, ...] | None = None
    """Only in the outline of an old set, which keeps these values in place of its results."""
    remember: Remember | None = None
    """Keeps what is computed from these records. Its keys need not name them."""

    def path_of(self, record: Record) -> str:
        return f"{self.folder}/{record.id}.json"


@dataclass(frozen=True, kw_only=True)
class SuiteEvidence:
    """All the records of one suite, and its inputs as they are now."""

    today: Inputs
    sets: tuple[RecordSet, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    """Records that are there and could not be read. While there is one, no metric stands."""
