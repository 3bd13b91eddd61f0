"""The names of a benchmark's series: in full and short, and with a measure after a colon."""

from collections import Counter
from collections.abc import Iterator, Sequence

from holdwater.recording.formats.importer import RawSeries


def tails(parts: Sequence[str], separator: str) -> list[str]:
    """Return a full name and then its ever shorter ends: `a.b.c`, `b.c` and `c`."""
    return [separator.join(parts[start:]) for start in range(len(parts))]


def shortest_first(benchmarks: Sequence[Sequence[str]]) -> Iterator[list[str]]:
    """Yield the `tails` of each benchmark, with the shortest that no other has put first."""
    counts = Counter(name for names in benchmarks for name in names)
    for names in benchmarks:
        unique = [name for name in names if counts[name] == 1]
        yield [*unique[-1:], *names]


def as_main(names: Sequence[str], measure: str, series: RawSeries) -> RawSeries:
    """Name a series `NAME`, which `NAME:MEASURE` picks too. All but the first name are aliases."""
    aliases = [*names[1:], *(f"{name}:{measure}" for name in names)]
    return series._replace(name=names[0], aliases=aliases)


def as_measure(names: Sequence[str], series: RawSeries) -> RawSeries:
    """Put a benchmark's names before those of a measure: `p99` becomes `parse:p99`."""
    measures = [series.name, *series.aliases]
    name, *aliases = [f"{name}:{measure}" for name in names for measure in measures]
    return series._replace(name=name, aliases=aliases)
