"""Sorts the series of a result into groups that one `*` can name, for `holdwater add`."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from holdwater.model.records import Series
from holdwater.model.result_formats import RESULT_FORMATS
from holdwater.model.units import implied_by, unit_of

# Between words, also in `benchPino`. A `-` is left alone, since names such as `uuid-v4` hold one.
_WORD_BOUNDARY = re.compile(r"(?<=[^\w-]|_)|(?=[^\w-]|_)|(?<=[a-z])(?=[A-Z][a-z])")
_FEW_SERIES = 30
_CENTRES = ("mean", "average", "avg", "median", "p50")
_ABOUT_THE_RUN = frozenset(["context", "layout", "config", "options", "settings", "meta", "env"])


class Group(NamedTuple):
    pattern: str
    """A name with a `*`, or the name of the only series."""
    names: Sequence[str]
    unit: str | None = None
    """The unit that the names give, where the result has none: `ms` for `/parse/time_ms`."""

    def short_name(self, name: str) -> str:
        """Return what the `*` stands for in a series' name."""
        if name == self.pattern:
            return name
        before, _, after = self.pattern.partition("*")
        return name.removeprefix(before).removesuffix(after)


def likeliest_first(series: Mapping[str, Series], result_format: str) -> dict[str, Series]:
    """Order a large JSON result: samples, then averages, then the rest, and its settings last."""
    if len(series) <= _FEW_SERIES or not RESULT_FORMATS[result_format].names_are_pointers:
        return dict(series)

    def rank(name: str) -> tuple[bool, bool, bool]:
        steps = name.lower().split("/")
        is_setting = not _ABOUT_THE_RUN.isdisjoint(steps[:-1])
        return is_setting, series[name].count == 1, steps[-1] not in _CENTRES

    return {name: series[name] for name in sorted(series, key=rank)}


def groups_of(series: Mapping[str, Series], result_format: str) -> list[Group]:
    """Group the main series. Further measures, such as `parse:p99` beside `parse`, are left out."""
    names = [name for name in series if not _is_further_measure(name, series)]
    if RESULT_FORMATS[result_format].names_are_pointers:
        return _by_one_step(names, "/", series)
    if result_format == "csv":
        return _by_one_step(names, ":", series)
    return [Group(_common_pattern(names), names)]


def _is_further_measure(name: str, series: Mapping[str, Series]) -> bool:
    return any(name[: colon.start()] in series for colon in re.finditer(":", name))


def _by_one_step(names: Sequence[str], separator: str, series: Mapping[str, Series]) -> list[Group]:
    """Put `/gzip/ms` with `/zstd/ms`: those that differ in one step, the earlier the better."""
    groups_by_name = {}
    for name in names:
        steps = name.split(separator)
        unit = None if series[name].unit else _unit_in_name(name)
        patterns = [separator.join([*steps[:i], "*", *steps[i + 1 :]]) for i in range(len(steps))]
        groups_by_name[name] = [Group(pattern, (), unit) for pattern in patterns]
    sizes = Counter(group for groups in groups_by_name.values() for group in groups)

    members = defaultdict(list)
    for name, groups in groups_by_name.items():
        alone = groups[0]._replace(pattern=name)
        members[next((group for group in groups if sizes[group] > 1), alone)].append(name)
    return [group._replace(names=names) for group, names in members.items()]


def _unit_in_name(name: str) -> str | None:
    """Return `ms` for `/parse/timeMs`, and `ops/s` for `/ops_per_sec`."""
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)]
    unit = "".join(words[-1:])
    if len(words) >= 3 and words[-2] == "per":
        unit = f"{words[-3]}/{unit}"
    # These are a minimum, or a letter, as often as they are a time.
    if unit in ("min", "h", "d") or not any(implied_by(unit_of(unit).base)):
        return None
    return unit


def _common_pattern(names: Sequence[str]) -> str:
    """Return `bench*.js` for `benchOld.js` and `benchNew.js`. The `*` stands for whole words."""
    if len(names) == 1:
        return names[0]
    start = max(set.intersection(*map(_starts, names)), key=len)
    rests = [name.removeprefix(start) for name in names]
    end = max(set.intersection(*map(_ends, rests)), key=len)
    return f"{start}*{end}"


def _starts(name: str) -> set[str]:
    """Return each beginning of whole words that leaves a rest, and has no `*` of its own."""
    starts = {name[: boundary.start()] for boundary in _WORD_BOUNDARY.finditer(name)}
    return {"", *(start for start in starts if start != name and "*" not in start)}


def _ends(name: str) -> set[str]:
    ends = {name[boundary.start() :] for boundary in _WORD_BOUNDARY.finditer(name)}
    return {"", *(ends - {name})}
