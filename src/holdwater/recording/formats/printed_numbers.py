"""Reads numbers as tools and spreadsheets print them: `7,723`, `1.2e6`, `0.90k` or `4,59 ms`."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from holdwater.model.units import in_base_unit, unit_of
from holdwater.recording.formats.importer import RawSeries

_MINUS = "\N{MINUS SIGN}"
_GROUPING = "_' \N{NO-BREAK SPACE}\N{THIN SPACE}\N{NARROW NO-BREAK SPACE}\u2019"
_POWERS_OF_TEN = {"k": 3, "K": 3, "M": 6, "G": 9, "T": 12}
_SCALE = re.compile(r"([kKMGT])(?:\s+|$)")


def _number_pattern(decimal_mark: str, thousands_mark: str) -> re.Pattern[str]:
    return re.compile(
        rf"""
        (?P<sign> [-+{_MINUS}]? ) (?P<currency> \$? )
        (?= [{decimal_mark}]? [0-9] )
        (?P<whole>
            [1-9][0-9]{{0,2}} (?: [{thousands_mark}{_GROUPING}] [0-9]{{3}} )+
          | [1-9][0-9]? (?: [{thousands_mark}] [0-9]{{2}} )+ [{thousands_mark}] [0-9]{{3}}  # India
          | [0-9]*
        )
        (?: [{decimal_mark}] (?P<fraction> [0-9]* ) )?
        (?P<exponent> [eE] [-+]? [0-9]{{1,4}} )?
        \s* (?P<unit> (?: [^\W\d_] | [%$/] ) [^0-9]* )?
        """,
        re.VERBOSE,
    )


_NUMBERS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}


class PrintedNumber(NamedTuple):
    value: float
    unit: str = ""


def parse_number(text: str, decimal_mark: str, unit: str = "") -> PrintedNumber | None:
    """Read `0.90k ops/s` as 900 and `ops/s`. `unit` is for a number that has none of its own."""
    match = _NUMBERS[decimal_mark].fullmatch(text.strip())
    if not match:
        return None
    sign = match["sign"].replace(_MINUS, "-")
    whole = re.sub("[^0-9]", "", match["whole"])
    # In decimal, so that `1.1k` is 1100 and not 1100.0000000000002.
    value = Decimal(f"{sign}0{whole}.{match['fraction'] or 0}{match['exponent'] or ''}")

    own_unit = match["unit"] or match["currency"]
    if own_unit in _POWERS_OF_TEN:
        own_unit = f"{own_unit} {unit}"
    unit = own_unit or unit
    if scale := _SCALE.match(unit):
        value = value.scaleb(_POWERS_OF_TEN[scale[1]])
        unit = unit[scale.end() :]
    return PrintedNumber(float(value), unit)


def is_number(text: str) -> bool:
    return any(pattern.fullmatch(text.strip()) for pattern in _NUMBERS.values())


def evident_decimal_marks(texts: Iterable[str]) -> dict[str, str]:
    """Return each decimal mark that some number must have, with that number.

    `1,5` must have a decimal comma, while `1,500` may have either mark.
    """
    evident: dict[str, str] = {}
    for text in texts:
        marks = [mark for mark, pattern in _NUMBERS.items() if pattern.fullmatch(text.strip())]
        if len(marks) == 1:
            evident.setdefault(marks[0], text)
    return evident


def series_of(name: str, numbers: Sequence[PrintedNumber]) -> RawSeries:
    """Return numbers that each have their own unit, such as `ms` and `µs`, as one series."""
    unit_by_base = {unit_of(number.unit).base: number.unit for number in numbers}
    if len(unit_by_base) > 1:
        units = " and ".join(f"`{unit or 'none'}`" for unit in unit_by_base.values())
        return RawSeries(name, problem=f"its values have the units {units}; give each its own name")
    values = [in_base_unit([number.value], number.unit)[0] for number in numbers]
    return RawSeries(name, values, unit_of(numbers[0].unit).base)
