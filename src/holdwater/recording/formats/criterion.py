"""criterion's folder: each benchmark's `new/sample.json`, with totals of growing batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from holdwater.recording.formats.files import ResultFile
from holdwater.recording.formats.imported import Reading

_KIND = "criterion sample.json"
_RATES = {"Bytes": "B/s", "BytesDecimal": "B/s", "Bits": "bit/s", "Elements": "1/s"}
_ONLY_SUMMARIES = (
    "estimates.json holds only summaries, no raw samples; let `output` name criterion's folder, "
    "and run without `--discard-baseline`, `--load-baseline` and `--profile-time`"
)


@dataclass
class _Batches:
    iters: list[float]
    times: list[float]


@dataclass
class _Identity:
    full_id: str
    throughput: dict[str, Any] | None = None


def read(files: Sequence[ResultFile]) -> Iterator[Reading]:
    # `base`, and any other baseline, is a copy of this run or of an older one.
    files = [file for file in files if file.path.parent.name == "new"] or files
    samples = [file for file in files if file.path.name != "estimates.json"]
    for file in samples:
        yield from _readings(_identity(file), _nanoseconds(file))
    sampled = {file.path.parent for file in samples}
    for file in files:
        if file.path.parent not in sampled:
            yield Reading(_identity(file).full_id, fault=_ONLY_SUMMARIES)


def _readings(identity: _Identity, nanoseconds: Sequence[float]) -> Iterator[Reading]:
    name = identity.full_id
    yield Reading(name, nanoseconds, "ns", aliases=[f"{name}:time"])
    for kind, amount in (identity.throughput or {}).items():
        if kind in _RATES and isinstance(amount, float) and all(nanoseconds):
            rates = [amount * 1e9 / time for time in nanoseconds]
            yield Reading(f"{name}:throughput", rates, _RATES[kind])


def _nanoseconds(file: ResultFile) -> list[float]:
    if isinstance(file.json(), list):
        batches = _Batches(*file.json_as(tuple[list[float], list[float]], _KIND))
    else:
        batches = file.json_as(_Batches, _KIND)
    if len(batches.iters) != len(batches.times) or not all(batches.iters):
        raise file.is_no(_KIND, "it does not give each time a number of iterations")
    return [time / count for time, count in zip(batches.times, batches.iters, strict=True)]


def _identity(file: ResultFile) -> _Identity:
    described = file.beside("benchmark.json")
    if described.path.is_file():
        return described.json_as(_Identity, "criterion benchmark.json")
    # In the old layout, the folders above `new` are all the name there is.
    folders = PurePosixPath(file.in_folder).parts[:-2] or PurePosixPath(file.name).parts[-3:-2]
    is_of_a_run = file.path.parent.name == "new"
    return _Identity("/".join(folders) or (file.path.parts[-3] if is_of_a_run else "sample"))
