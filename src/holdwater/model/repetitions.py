"""Joins the results of several runs of a benchmark into one record, and takes them apart again."""

import hashlib
import struct
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import NamedTuple

from holdwater.model.records import Series, SeriesRecord

ENOUGH_REPETITIONS = 6
"""With fewer, not even their extremes bound a median at 95%."""


class Result(NamedTuple):
    """What one run of the command gave."""

    digest: str
    """The same for two runs that gave the same samples."""
    series: Mapping[str, Series]

    @classmethod
    def of(cls, series: Mapping[str, Series]) -> "Result":
        hasher = hashlib.sha256()
        for name in sorted(series):
            samples = series[name].samples
            hasher.update(f"{name!a} {len(samples)}".encode())
            hasher.update(struct.pack(f"<{len(samples)}d", *samples))
        return cls(hasher.hexdigest()[:16], series)

    @property
    def can_recur_by_chance(self) -> bool:
        """Whether it has one sample a series: two true measurements may both be `12 ms`."""
        return all(series.count == 1 for series in self.series.values())


def without_replays(results: Sequence[Result]) -> list[Result]:
    """Count identical results once, since a command that prints a stored file measures nothing."""
    has_varied = len({result.digest for result in results}) > 1
    seen = set()
    kept = []
    for result in results:
        if result.digest not in seen or (has_varied and result.can_recur_by_chance):
            kept.append(result)
        seen.add(result.digest)
    return kept


def joined(results: Sequence[Result]) -> dict[str, Series]:
    """Return each series with the samples of all results. It is sketched in all, or in none."""
    names = dict.fromkeys(name for result in results for name in result.series)
    return {name: _joined([result.series.get(name) for result in results]) for name in names}


def results_of(record: SeriesRecord) -> list[Result]:
    """Return a record's repetitions. One that release 0.1.0 wrote holds a single run."""
    if not record.repetitions:
        return [Result.of(record.series)]
    by_repetition: list[dict[str, Series]] = [{} for _ in record.repetitions]
    for name, series in record.series.items():
        for of_repetition, part in zip(by_repetition, _parts(series), strict=True):
            if part:
                of_repetition[name] = part
    return [Result(*pair) for pair in zip(record.repetitions, by_repetition, strict=True)]


def adds_up(series: Series, repetitions: int) -> bool:
    """Whether a stored series' counts, clusters, samples and sketches agree with each other."""
    if bool(series.samples) == bool(series.sketches):
        return False
    if series.clusters and sum(series.clusters) != series.count:
        return False
    counts = series.counts or ()
    if len(counts) != repetitions:
        return False
    if not counts:
        return not series.sketches
    sizes = series.clusters or tuple(count for count in counts if count)
    if series.sketches and sizes != tuple(sketch.count for sketch in series.sketches):
        return False
    # No cluster reaches from one repetition into the next.
    return sum(counts) == series.count and set(accumulate(counts)) <= {0, *accumulate(sizes)}


def _joined(parts: Sequence[Series | None]) -> Series:
    present = [part for part in parts if part]
    clusters = None
    if any(part.clusters for part in present):
        clusters = tuple(chain.from_iterable(part.clusters or [part.count] for part in present))
    return replace(
        present[-1],
        samples=tuple(chain.from_iterable(part.samples for part in present)),
        sketches=tuple(chain.from_iterable(part.sketches or () for part in present)) or None,
        clusters=clusters,
        counts=tuple(part.count if part else 0 for part in parts),
        aliases=tuple(dict.fromkeys(alias for part in present for alias in part.aliases)),
    )


def _parts(series: Series) -> Iterator[Series | None]:
    """Yield the series as each repetition gave it; None for one that lacked it."""
    clusters = iter(series.clusters or ())
    sketches = iter(series.sketches or ())
    start = 0
    for count in series.counts or ():
        if not count:
            yield None
            continue
        own_clusters: list[int] = []
        while series.clusters and sum(own_clusters) < count:
            own_clusters.append(next(clusters))
        own_sketches = None
        if series.sketches:
            own_sketches = tuple(next(sketches) for _ in own_clusters or [count])
        yield replace(
            series,
            samples=series.samples[start : start + count],
            sketches=own_sketches,
            clusters=tuple(own_clusters) or None,
            counts=None,
        )
        start += count
