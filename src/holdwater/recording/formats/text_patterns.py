"""Reads any text through the suite's patterns. Each match is a sample of the series `name`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from holdwater.model.errors import Unreadable
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.printed_numbers import (
    PrintedNumber,
    evident_decimal_marks,
    parse_number,
    series_of,
)
from holdwater.recording.formats.result_file import ResultFile

_TIMEOUT_S = 5.0
_SHOWN_LINES = 10
_SHOWN_COLUMNS = 160
_DEFAULT_NAME = "value"

# These find a number that goes on across the point between the two texts around `|`.
_SPLIT_NUMBER = re.compile(
    r"""
      [0-9] \| (?: [0-9] | \.[0-9] | ,[0-9]{3}(?![0-9]) | [eE][-+]?[0-9] )
    | [0-9] (?: \. | [eE][-+]? ) \| [0-9]
    | [0-9] (?: [eE] \| [-+][0-9] | , \| [0-9]{3}(?![0-9]) )
    """,
    re.VERBOSE,
)
_SCALE = re.compile(r"[kKMGT]\b")


class _Match(NamedTuple):
    name: str
    value: str
    unit: str


def read(files: Sequence[ResultFile], patterns: Sequence[str]) -> Iterator[RawSeries]:
    numbers: dict[str, list[PrintedNumber]] = defaultdict(list)
    problems: dict[str, str] = {}
    for file in files:
        matches = _matches(file, patterns)
        decimal_mark = "."
        if evident_decimal_marks(match.value for match in matches).keys() == {","}:
            decimal_mark = ","
        for name, value, unit in matches:
            if number := parse_number(value, decimal_mark, unit):
                numbers[name].append(number)
            else:
                problems[name] = f"`{value[:40]}` is no number; check the run, and `pattern`"

    for name, found in numbers.items():
        if name not in problems:
            yield series_of(name, found)._replace(aliases=_aliases(name))
    for name, problem in problems.items():
        yield RawSeries(name, aliases=_aliases(name), problem=problem)


def _aliases(name: str) -> list[str]:
    # As in JSON, a result that is just one number has the empty name.
    if name == _DEFAULT_NAME:
        return [""]
    return []


def _matches(file: ResultFile, patterns: Sequence[str]) -> list[_Match]:
    """Return the matches in the order of the text. What two patterns match counts once."""
    text = file.console_text()
    found: dict[tuple[int, str], _Match] = {}
    for pattern in patterns:
        for match in _search(file, pattern, text):
            if match["value"] is None:
                continue
            _refuse_part_of_number(file, match)
            groups = match.groupdict(default="")
            name = " ".join(groups.get("name", "").split()) or _DEFAULT_NAME
            unit = groups.get("unit", "").strip()
            found[match.start("value"), name] = _Match(name, match["value"], unit)
    if not found:
        lines = [line for line in text.split("\n") if line.strip()]
        shown = "".join(f"\n    {line[:_SHOWN_COLUMNS]}" for line in lines[:_SHOWN_LINES])
        remedy = f"make it fit the output, which begins:{shown}"
        raise Unreadable(file.name, "has no match of `pattern`", remedy)
    return [found[key] for key in sorted(found)]


def _search(file: ResultFile, pattern: str, text: str) -> list[regex.Match[str]]:
    try:
        return list(regex.finditer(pattern, text, regex.MULTILINE, timeout=_TIMEOUT_S))
    except (TimeoutError, MemoryError):
        problem = f"took the pattern `{pattern}` over {_TIMEOUT_S:g} s, so it was stopped"
        remedy = "begin the pattern with `^`, and avoid a repeat inside a repeat, as in `(a+)+`"
        raise Unreadable(file.name, problem, remedy) from None


def _refuse_part_of_number(file: ResultFile, match: regex.Match[str]) -> None:
    """Refuse a `value` such as `[0-9]+`, where it takes 723 of `7,723`, or 9 of `9k`."""
    text = match.string
    start, end = match.span("value")
    leaves_scale = end == match.end() and text[end - 1].isdigit() and _SCALE.match(text, end)
    if leaves_scale or _splits_number(text, start) or _splits_number(text, end):
        line = text.count("\n", 0, start)
        shown = text.split("\n")[line].strip()[:_SHOWN_COLUMNS]
        problem = f"has `{shown}`, where `value` takes only `{match['value']}` of a longer number"
        remedy = r"let it take the whole number, as `(?P<value>\S+)` does after a space"
        raise Unreadable(file.name, problem, remedy, line + 1)


def _splits_number(text: str, position: int) -> bool:
    before = text[max(position - 3, 0) : position].replace("|", " ")
    after = text[position : position + 5].replace("|", " ")
    return bool(_SPLIT_NUMBER.search(f"{before}|{after}"))


def recognises(_preview: Preview) -> bool:
    """Any result is text, and none can be read without a pattern."""
    return False


IMPORTER = Importer(
    read, recognises, output_name="result.txt", in_folder=("*.txt", "*.log"), shows_output=True
)
