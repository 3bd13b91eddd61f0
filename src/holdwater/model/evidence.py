"""What the calculator is given for each suite."""

from collections.abc import Mapping
from dataclasses import dataclass

from holdwater.model.errors import Unreadable
from holdwater.model.inputs import Inputs
from holdwater.model.records import Record


@dataclass(frozen=True, kw_only=True)
class RecordSet:
    """The records that were made from the same inputs under the same rule: at least one."""

    id: str
    folder: str
    records: tuple[Record, ...]
    files: Mapping[str, str] | None = None
    """From its manifest, the blob id of each input by path. None where it has no manifest."""

    def path_of(self, record: Record) -> str:
        return f"{self.folder}/{record.id}.json"


@dataclass(frozen=True, kw_only=True)
class SuiteEvidence:
    """All the records of one suite, and its inputs as they are now."""

    today: Inputs
    sets: tuple[RecordSet, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    """Records that are there and could not be read. While there is one, no metric stands."""
