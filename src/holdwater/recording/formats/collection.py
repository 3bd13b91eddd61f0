"""Checks the series that an importer yields, and converts them to those of a record."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holdwater.model.records import Series
from holdwater.model.units import implied_by, in_base_unit, unit_of
from holdwater.recording.formats.importer import RawSeries


class CollectedSeries(NamedTuple):
    """All series of one result, by name."""

    series: dict[str, Series]
    unusable: dict[str, str]
    """The problem of each series that has no samples."""
    unusable_aliases: dict[str, str]
    """The same problems by alias, to answer a metric that names its series by one."""


def collect_series(imported: Iterable[RawSeries]) -> CollectedSeries:
    """Convert each series to its base unit, and set the unusable ones apart."""
    imported = list(imported)
    name_counts = Counter(raw.name for raw in imported)
    spelling_counts: Counter[str] = Counter()
    for raw in imported:
        spelling_counts.update({raw.name, *raw.aliases})

    collected = CollectedSeries({}, {}, {})
    for raw in imported:
        aliases = _unambiguous_aliases(raw, spelling_counts)
        samples = in_base_unit(raw.values, raw.unit)
        problem = raw.problem or _problem(samples, name_counts[raw.name])
        if problem:
            collected.unusable[raw.name] = problem
            collected.unusable_aliases.update(dict.fromkeys(aliases, problem))
        else:
            collected.series[raw.name] = _series(raw, samples, aliases)
    return collected


def _unambiguous_aliases(raw: RawSeries, spelling_counts: Counter[str]) -> tuple[str, ...]:
    aliases = dict.fromkeys(raw.aliases)
    return tuple(alias for alias in aliases if alias != raw.name and spelling_counts[alias] == 1)


def _problem(samples: Sequence[float], name_count: int) -> str | None:
    if name_count > 1:
        return f"{name_count} benchmarks have this name; give each its own"
    if not samples:
        return "it holds no value; check that the benchmark ran"
    if not all(map(math.isfinite, samples)):
        return "it holds NaN or an infinity, which is no finite number; look for a division by zero"
    return None


def _series(raw: RawSeries, samples: tuple[float, ...], aliases: tuple[str, ...]) -> Series:
    base_unit = unit_of(raw.unit or "").base
    implied_measures, implied_better = implied_by(base_unit)
    return Series(
        samples=samples,
        unit=base_unit or None,
        better=raw.better or implied_better,
        measures=raw.measures or implied_measures,
        clusters=tuple(raw.clusters or ()) or None,
        aliases=aliases,
        summary=raw.summary,
    )
