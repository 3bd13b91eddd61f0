"""Proposes a `pattern` for printed lines of name, number and unit, such as `parse: 12.5 ms`."""

import re
from typing import NamedTuple

from holdwater.model.units import implied_by, unit_of

_LONGEST_LINE = 300
_NUMBER = r"\d[\d.,_]*(?:e[-+]?\d+)?"
_SCALE = r"(?:[kKMGT] )?"
_UNIT_END = r"(?![^\s,;])"
_MEASUREMENT = re.compile(
    rf"(?<=\S)(?P<gap>:\s*|\s+){_NUMBER}(?<=\d)\s*{_SCALE}(?P<unit>(?:[^\W\d]|%)[^\s,;:]*){_UNIT_END}"
)
# A tool that picks its unit by the size of the number may pick another next time.
_TIME_PER_CALL = "[pmnuµμ]?s/(?:op|iter)"
_UNIT_FAMILIES = ("[mnuµμ]?s", "[kKMGT]?i?B", "[kKMGT]?i?B/s", _TIME_PER_CALL)
_SPEED_UNITS = ("s", "1/s", "B/s")
# As in `Done in 1.2s`, which is about the run and is no benchmark.
_ABOUT_THE_RUN = r".* (?:in|after) +[\d.]+ ?m?s\b"


class _Line(NamedTuple):
    name: str
    unit: str


def propose_pattern(text: str) -> str | None:
    """Return a pattern that takes one value from each such line, or None if there is none."""
    lines = [line[:_LONGEST_LINE] for line in text.split("\n")]
    kept = [line for line in lines if not re.match(_ABOUT_THE_RUN, line)]
    results = [result for line in kept if (result := _read_line(line))]
    if not results:
        return None
    # Beside `17 ns/iter`, other lines are its details, such as mitata's `(4 ns … 3 µs)  12 ns`.
    per_call = [line for line in results if re.fullmatch(_TIME_PER_CALL, line.unit)]
    results = per_call or results

    start = "^"
    if kept != lines:
        start = f"^(?!{_ABOUT_THE_RUN})"
    name = rf"{start}[ \t]*(?P<name>\S.*?)"
    # benchmark.js prints `NAME x NUMBER ops/sec`.
    separator = r"(?::[ \t]*|[ \t]+(?:[=|│] +)?)"
    if all(line.name.endswith(" x") for line in results):
        separator = " x "
    units = "|".join(dict.fromkeys(_unit_pattern(line.unit) for line in results))
    return rf"{name}{separator}(?P<value>{_NUMBER})[ \t]*(?P<unit>{units}){_UNIT_END}"


def _read_line(line: str) -> _Line | None:
    """Take a line's first time or rate, else its first amount: `read 4 MB: 9 ms` is a time."""
    measurements = [match for match in _MEASUREMENT.finditer(line) if _is_result(match)]
    speeds = [match for match in measurements if unit_of(match["unit"]).base in _SPEED_UNITS]
    for match in speeds or measurements:
        name = line[: match.start()].strip()
        if re.search(r"\w", name):
            return _Line(name, match["unit"])
    return None


def _is_result(match: re.Match[str]) -> bool:
    """An unknown unit must end a line that is set out as a result, unlike `Running 3 tests`."""
    base = unit_of(match["unit"]).base
    if any(implied_by(base)):
        return True
    ends_line = not match.string[match.end() :].strip()
    return ends_line and (match["gap"] != " " or base == "ratio")


def _unit_pattern(unit: str) -> str:
    for family in _UNIT_FAMILIES:
        if re.fullmatch(family, unit):
            return family
    return _SCALE + re.escape(unit)
