"""What an importer reads, and how that becomes the series of a record."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holdwater.model.records import Series
from holdwater.model.terms import Better, Measures
from holdwater.model.units import implied_by, in_base_unit, unit_of


class Reading(NamedTuple):
    """One series, as its tool wrote it."""

    name: str
    values: Sequence[float] = ()
    unit: str | None = None
    """A symbol such as `ns/op`. It implies `better` and `measures` where they are absent."""
    better: Better | None = None
    measures: Measures | None = None
    clusters: Sequence[int] | None = None
    aliases: Sequence[str] = ()
    fault: str | None = None
    """Why its values are no samples, and what mends that."""


class Results(NamedTuple):
    series: dict[str, Series]
    unusable: dict[str, str]
    unusable_aliases: dict[str, str]
    """The same reasons under the other names, to answer a metric that uses one of those."""


def collected(readings: Iterable[Reading]) -> Results:
    readings = list(readings)
    uses = Counter(reading.name for reading in readings)
    spellings = Counter(name for r in readings for name in {r.name, *r.aliases})
    results = Results({}, {}, {})
    for reading in readings:
        unique = (alias for alias in reading.aliases if spellings[alias] == 1)
        aliases = tuple(dict.fromkeys(alias for alias in unique if alias != reading.name))
        samples = in_base_unit(reading.values, reading.unit)
        if fault := reading.fault or _fault(samples, uses[reading.name]):
            results.unusable[reading.name] = fault
            results.unusable_aliases.update(dict.fromkeys(aliases, fault))
        else:
            results.series[reading.name] = _series(reading, samples, aliases)
    return results


def _fault(samples: Sequence[float], uses: int) -> str | None:
    if uses > 1:
        return f"{uses} benchmarks have this name; give each its own"
    if not samples:
        return "it holds no value; check that the benchmark ran"
    if not all(map(math.isfinite, samples)):
        return "it holds NaN or an infinity, which is no finite number; look for a division by zero"
    return None


def _series(reading: Reading, samples: tuple[float, ...], aliases: tuple[str, ...]) -> Series:
    base = unit_of(reading.unit).base if reading.unit else None
    measures, better = implied_by(base or "")
    return Series(
        samples=samples,
        unit=base,
        better=reading.better or better,
        measures=reading.measures or measures,
        clusters=tuple(reading.clusters) if reading.clusters else None,
        aliases=aliases,
    )
