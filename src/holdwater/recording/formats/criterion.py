"""Reads criterion's folder, which has a `new/sample.json` for each benchmark.

A sample there is the total time of a batch of iterations, so it is divided by the batch's size.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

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


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    # `base`, and any other baseline, is a copy of this run or of an older one.
    newest = [file for file in files if file.path.parent.name == "new"]
    if newest:
        files = newest
    samples = [file for file in files if file.path.name != "estimates.json"]
    for file in samples:
        yield from _all_series(_identity(file), _nanoseconds(file))
    sampled_folders = {file.path.parent for file in samples}
    for file in files:
        if file.path.parent not in sampled_folders:
            yield RawSeries(_identity(file).full_id, problem=_ONLY_SUMMARIES)


def _all_series(identity: _Identity, nanoseconds: Sequence[float]) -> Iterator[RawSeries]:
    """Yield the time of an iteration, and its throughput where the benchmark declares one."""
    name = identity.full_id
    yield RawSeries(name, nanoseconds, "ns", aliases=[f"{name}:time"])
    for kind, amount in (identity.throughput or {}).items():
        if kind in _RATES and isinstance(amount, float) and all(nanoseconds):
            rates = [amount * 1e9 / time for time in nanoseconds]
            yield RawSeries(f"{name}:throughput", rates, _RATES[kind])


def _nanoseconds(file: ResultFile) -> list[float]:
    """Return the time of one iteration in each batch."""
    if isinstance(file.json(), list):
        # The old layout is `[iters, times]`.
        batches = _Batches(*file.json_as(tuple[list[float], list[float]], _KIND))
    else:
        batches = file.json_as(_Batches, _KIND)
    if len(batches.iters) != len(batches.times) or not all(batches.iters):
        raise file.wrong_format(_KIND, "it does not give each time a number of iterations")
    return [time / count for time, count in zip(batches.times, batches.iters, strict=True)]


def _identity(file: ResultFile) -> _Identity:
    described = file.beside("benchmark.json")
    if described.path.is_file():
        return described.json_as(_Identity, "criterion benchmark.json")
    return _Identity(_name_from_folders(file))


def _name_from_folders(file: ResultFile) -> str:
    """Name a benchmark of the old layout: `group/parse/new/sample.json` is `group/parse`."""
    folders = PurePosixPath(file.in_folder).parts[:-2]
    if folders:
        return "/".join(folders)
    # `output` names the benchmark's own folder or file, so its name stands further up.
    declared_path = PurePosixPath(file.name).parts
    if len(declared_path) >= 3:
        return declared_path[-3]
    if file.path.parent.name == "new":
        return file.path.parts[-3]
    return "sample"


def recognises(preview: Preview) -> bool:
    match preview.json:
        case {"sampling_mode": str(), "iters": list(), "times": list()}:
            return True
        case [list(), list()] if preview.path.match("new/sample.json"):
            return True
    return False


IMPORTER = Importer(
    read, recognises, output_name="criterion", in_folder=("sample.json", "estimates.json")
)
