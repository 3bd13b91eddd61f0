"""Keeps a benchmark's record small enough to commit, by sketching its largest series."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from holdwater.calculator.stats.sketches import sketch_of
from holdwater.model.records import Series
from holdwater.model.repetitions import Result

# In characters, as the record is written.
_ROOM_FOR_SAMPLES = 165_000
_SIZE_OF_A_SAMPLE = 32
_SIZE_OF_AN_EMPTY_SKETCH = 140
_LEAST_ROOM_FOR_A_SKETCH = 600


def thinned(results: Sequence[Result], planned: int) -> list[Result]:
    """Return the results as they are if they fit, and else with room for `planned` of them.

    A series is sketched in all results or in none, and is never sketched twice.
    """
    every_series = [series for result in results for series in result.series.values()]
    if sum(series.count for series in every_series) * _SIZE_OF_A_SAMPLE <= _ROOM_FOR_SAMPLES:
        return list(results)

    series_a_result = max(len(result.series) for result in results)
    room = _ROOM_FOR_SAMPLES // (planned * series_a_result)
    large = set()
    for result in results:
        for name, series in result.series.items():
            if series.sketches or _is_worth_sketching(series, room):
                large.add(name)

    def thin(result: Result) -> Result:
        sketched = {name: _sketched(result.series[name], room) for name in large & {*result.series}}
        return result._replace(series={**result.series, **sketched})

    return [thin(result) for result in results]


def _is_worth_sketching(series: Series, room: int) -> bool:
    least_size = _cluster_count(series) * (_SIZE_OF_AN_EMPTY_SKETCH + _LEAST_ROOM_FOR_A_SKETCH)
    return series.count * _SIZE_OF_A_SAMPLE > max(room, least_size)


def _sketched(series: Series, room: int) -> Series:
    """Replace a series' samples by a sketch of each of its clusters."""
    if series.sketches:
        return series
    room_for_each = room // _cluster_count(series) - _SIZE_OF_AN_EMPTY_SKETCH
    room_for_each = max(room_for_each, _LEAST_ROOM_FOR_A_SKETCH)
    edges = pairwise([0, *accumulate(series.clusters or [series.count])])
    sketches = [sketch_of(series.samples[start:end], room_for_each) for start, end in edges]
    return replace(series, samples=(), sketches=tuple(sketches))


def _cluster_count(series: Series) -> int:
    return len(series.clusters or [series.count])
