"""Finds the series that a declaration names, and expands a `*` into the members of a family."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from holdwater.calculator.declared.pooling import PooledSeries, SeriesUnavailable, pool
from holdwater.model.declarations import CommandSuite, Methodology, MetricDeclaration
from holdwater.model.evidence import Remember, T
from holdwater.model.metrics import Member
from holdwater.model.printable import listed
from holdwater.model.records import Series, SeriesRecord
from holdwater.model.repetitions import results_of, without_replays
from holdwater.model.result_formats import RESULT_FORMATS

_MOST_LISTED_NAMES = 30


class ResolvedMetric(NamedTuple):
    """One metric of a declaration, with the full names of its series."""

    id: str
    series_names: tuple[str, ...] = ()
    """One series, or the control and then the treatment. Empty where it has none of its own."""
    member: Member | None = None


class SeriesCatalog:
    """The series that some records hold, by name and by alias."""

    def __init__(
        self, suite: CommandSuite, records: Sequence[SeriesRecord], remember: Remember | None = None
    ) -> None:
        self._suite = suite
        self._remember = remember
        self._names_are_pointers = RESULT_FORMATS[suite.format].names_are_pointers
        self._recorded: dict[str, dict[int, Series]] = {}
        """By name, the series as each repetition gave it."""
        self._names_by_alias: dict[str, set[str]] = {}
        self.unusable: dict[str, str] = {}
        """By series name, why a record has no samples of it."""
        for record in records:
            self.unusable |= record.unusable

        results = [result for record in records for result in results_of(record)]
        self.knows_repetitions = any(record.repetitions for record in records)
        """False for a set that release 0.1.0 wrote, which keeps the figures that it had."""
        runs = sum(record.runs for record in records)
        if self.knows_repetitions:
            results = without_replays(results)
        self.is_replayed = len(results) == 1 and runs > 1
        """Whether the command ran several times, and always gave one result."""
        for number, result in enumerate(results):
            for name, series in result.series.items():
                self._recorded.setdefault(name, {})[number] = series
                for alias in series.aliases:
                    self._names_by_alias.setdefault(alias, set()).add(name)
        if self._names_are_pointers:
            self._pool_positions_with_names()
        self._names = self._recorded.keys() | self.unusable.keys()

    def remember(self, key: object, compute: Callable[[], T]) -> T:
        """Return `compute()`, or what it gave before for this key and these series."""
        if self._remember is None:
            return compute()
        return self._remember((self._suite, key), compute)

    def resolve(self, declared: MetricDeclaration) -> list[ResolvedMetric]:
        """Return a declaration's one metric, or its family's members. Raises SeriesUnavailable.

        `{id: speed, series: /*/time}` and the series `/zstd/time` give the member `speed.zstd`.
        """
        matches_by_pattern = self._matches_by_pattern(declared)
        if not matches_by_pattern:
            names = tuple(self._full_name(name) for name in declared.series_names)
            return [ResolvedMetric(declared.id, names)]

        def name_in_member(name: str, match: str) -> str:
            if name in matches_by_pattern:
                return matches_by_pattern[name][match]
            return self._full_name(name)

        members = []
        for match in set.intersection(*map(set, matches_by_pattern.values())):
            names = tuple(name_in_member(name, match) for name in declared.series_names)
            # With `control: /old` and `treatment: /*`, do not compare `/old` with itself.
            if len(set(names)) == len(names):
                position = self._position(declared, match, names)
                members.append(_member(declared, match, position, names))
        if not members:
            wanted = " together with ".join(f"`{name}`" for name in declared.series_names)
            raise SeriesUnavailable(f"no series matches {wanted}; {self._known_series()}")
        return sorted(members)

    def unpaired_matches(self, declared: MetricDeclaration) -> list[str]:
        """Return what the `*` matches in only one of the control and the treatment."""
        matches = list(self._matches_by_pattern(declared).values())
        if len(matches) < 2:
            return []
        in_control, in_treatment = matches
        return sorted(in_control.keys() ^ in_treatment.keys())

    def arms(self, declared: MetricDeclaration, resolved: ResolvedMetric) -> list[PooledSeries]:
        """Return a metric's one series, or its control and treatment. Raises SeriesUnavailable."""
        arms = []
        for name in resolved.series_names:
            if name not in self._recorded:
                raise SeriesUnavailable(f"`{name}` has no samples: {self.unusable[name]}")
            arms.append(pool(name, self._recorded[name], self._suite, declared.unit))
        first, last = arms[0], arms[-1]
        if first.unit != last.unit:
            units = f"`{first.name}` is in {first.unit} and `{last.name}` in {last.unit}"
            raise SeriesUnavailable(f"{units}; compare two series of one kind")
        return arms

    def _pool_positions_with_names(self) -> None:
        """Pool `/0/size`, as release 0.1.0 recorded it, with `/core/size` of a later record."""
        for position in self._names_by_alias.keys() & self._recorded.keys():
            unnamed = self._recorded.pop(position)
            name, *other_names = self._names_by_alias[position]
            # Where the order varies, nothing says whose samples these are.
            if not other_names:
                self._recorded[name] = unnamed | self._recorded[name]

    def _position(
        self, declared: MetricDeclaration, match: str, names: Sequence[str]
    ) -> str | None:
        """Return `0` for the member `core` of `/*/size`, if `/0/size` always was `/core/size`."""
        if not self._names_are_pointers:
            return None
        positions = set()
        for pattern, name in zip(declared.series_names, names, strict=True):
            if "*" not in pattern:
                continue
            recorded = self._recorded.get(name, {}).values()
            aliases = {alias for series in recorded for alias in series.aliases}
            for alias in aliases:
                if found := star_pattern(pattern).fullmatch(alias):
                    positions.add(found[1])
        if len(positions) != 1 or match in positions:
            return None
        return positions.pop()

    def _full_name(self, name: str) -> str:
        """Return the name of the one series that a name or an alias stands for."""
        if name in self._names:
            return name
        candidates = sorted(self._names_by_alias.get(name, ()))
        if not candidates:
            raise SeriesUnavailable(f"unknown series `{name}`; {self._known_series(near=name)}")
        if len(candidates) > 1:
            raise SeriesUnavailable(f"`{name}` may mean {_quoted(candidates)}; name one in full")
        return candidates[0]

    def _matches_by_pattern(self, declared: MetricDeclaration) -> dict[str, dict[str, str]]:
        # A benchmarked shell command may well hold a `*` of its own.
        patterns = [
            name for name in declared.series_names if "*" in name and name not in self._names
        ]
        if not patterns:
            return {}
        names = sorted(self._names)
        aliases = sorted(self._names_by_alias.keys() - self._names)
        matches = {pattern: self._matches(pattern, names + aliases) for pattern in patterns}
        if self._names_are_pointers and not _gives_distinct_members(matches.values()):
            # The names in a JSON list are of no use here, so its entries go by position.
            return {pattern: self._matches(pattern, aliases + names) for pattern in patterns}
        return matches

    def _matches(self, pattern: str, spellings: Sequence[str]) -> dict[str, str]:
        """Return each text that the `*` stands for, with its series: `{"zstd": "/zstd/time"}`.

        A series that matches by several spellings is one member, under the first of them.
        """
        regex = star_pattern(pattern)
        text_by_series: dict[str, str] = {}
        for spelling in spellings:
            # Such an alias adds no member, even where it means several series.
            is_alias = spelling not in self._names
            if is_alias and self._names_by_alias[spelling] <= text_by_series.keys():
                continue
            match = regex.fullmatch(spelling)
            if match and (text := self._star_text(match)):
                text_by_series.setdefault(self._full_name(spelling), text)
        return {text: name for name, text in text_by_series.items()}

    def _star_text(self, match: re.Match[str]) -> str | None:
        """Return what the `*` matched; None where it took in more than a `*` may."""
        text = match[1]
        if self._names_are_pointers:
            # In a JSON Pointer it stands for one key, in which `~1` is `/` and `~0` is `~`.
            if "/" in text:
                return None
            return text.replace("~1", "/").replace("~0", "~")
        # `Decode*` does not mean `Decode/small:B/op`, which is another measure of `Decode/small`.
        for position in range(match.start(1), match.end(1)):
            if match.string[position] == ":" and self._is_known(match.string[:position]):
                return None
        return text

    def _is_known(self, name: str) -> bool:
        return name in self._names or name in self._names_by_alias

    def _known_series(self, near: str | None = None) -> str:
        """List the series for a message. Of very many, those that resemble `near` go first."""
        names = sorted(self._recorded)
        if not names:
            return "the result holds no series"
        if near and len(names) > _MOST_LISTED_NAMES:
            names = list(dict.fromkeys(get_close_matches(near, names) + names))
        return f"the known series are {_quoted(names)}"


def star_pattern(pattern: str) -> re.Pattern[str]:
    """Compile a name whose first `*` stands for any text, which is the group 1."""
    before, _, after = pattern.partition("*")
    return re.compile(f"{re.escape(before)}(.+){re.escape(after)}", re.DOTALL)


def id_clashes(methodology: Methodology, metrics: Sequence[ResolvedMetric]) -> dict[str, str]:
    """Return a message for each member whose id is taken, by that id.

    The matches `A b` and `a-b` both give the member `a-b`.
    """
    owners = {declared.id: "a declared metric" for declared in methodology.metrics}
    clashes = {}
    for metric in metrics:
        if not metric.member:
            continue
        match = f"`{metric.member.match}`"
        if metric.id in owners:
            owner = owners[metric.id]
            clashes[metric.id] = f"{owner} and {match} clash as `{metric.id}`; rename one"
        owners[metric.id] = match
    return clashes


def _member(
    declared: MetricDeclaration, match: str, position: str | None, names: tuple[str, ...]
) -> ResolvedMetric:
    """Make the member for a match: `LZ4 HC` in the family `speed` is `speed.lz4-hc`."""
    suffix = _id_suffix(match)
    labels = {key.lower(): label for key, label in declared.labels.items()}
    label = labels.get(match.lower(), labels.get(suffix))
    if position and not label:
        label = labels.get(position)
    is_rival = "*" in (declared.control or "") and "*" not in (declared.treatment or "")
    member = Member(
        family=declared.id, match=match, label=label, position=position, is_rival=is_rival
    )
    return ResolvedMetric(f"{declared.id}.{suffix}", names, member)


def _id_suffix(match: str) -> str:
    return re.sub("[^a-z0-9._-]", "-", match.lower())


def _gives_distinct_members(matches: Iterable[dict[str, str]]) -> bool:
    """Whether all patterns have some match in common, and each such match gives its own id."""
    common = set.intersection(*map(set, matches))
    return bool(common) and len(set(map(_id_suffix, common))) == len(common)


def _quoted(names: Sequence[str]) -> str:
    return listed([f"`{name}`" for name in names], most=_MOST_LISTED_NAMES)
