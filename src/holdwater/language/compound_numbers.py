"""Parses a number that is typed in several parts: `10^6`, `2.5 × 10⁶` and `1:30`.

Only a citation says that such a text is a figure. Elsewhere, it is mostly a formula or an hour.
"""

import re
import unicodedata

from holdwater.language.mentions import Mention, TokenView
from holdwater.language.numerals import Numeral, parse_numeral
from holdwater.language.statements import Form, Number
from holdwater.language.tags import scaled_unit

# Few runs need these patterns, so `re` compiles them on first use.
_POWER = (
    r"(?:(?P<factor>[0-9.,]+) ?[x×*·] ?)?(?P<base>10|2)"
    # After a lone number, `¹` and `²` mark a footnote.
    r"(?P<exponent>\^[-−]?[0-9]{1,2}|(?(factor)|(?![¹²](?![⁰¹²³⁴-⁹])))⁻?[⁰¹²³⁴-⁹]{1,2})"
)
_CLOCK = r"[0-9]{1,3}(?::[0-5][0-9]){1,2}(?:\.(?P<decimals>[0-9]{1,9}))?(?![:0-9])"
_SIGNS = frozenset("^:⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_TOKENS = 8
_NO_DIGITS_TO_FIX = (0, 0)
_HOUR = 3600


def parse_compound(view: TokenView, index: int) -> Numeral | None:
    """Return the power or the time that starts at the digits at `index`, if one does."""
    text = ""
    stop_by_length = {}
    for at in range(index, min(index + _MOST_TOKENS, len(view.tokens))):
        if at > index and not view.touches_previous(at):
            text += " "
        text += view.at(at).text
        stop_by_length[len(text)] = at + 1
    if _SIGNS.isdisjoint(text):
        return None
    if (power := re.match(_POWER, text)) and power.end() in stop_by_length:
        return _power(view, index, power, stop_by_length[power.end()])
    if (clock := re.match(_CLOCK, text)) and clock.end() in stop_by_length:
        return _clock(clock, stop_by_length[clock.end()])
    return None


def _power(view: TokenView, index: int, match: re.Match[str], stop: int) -> Numeral | None:
    """A fix may rewrite the `2.5` of `2.5 × 10^6`."""
    exponent = unicodedata.normalize("NFKC", match["exponent"]).lstrip("^").replace("−", "-")
    power = float(match["base"]) ** int(exponent)
    if not match["factor"]:
        # As `10^6` is round, it is as precise as `1M`. `2^20` is exact.
        number = Number(1.0, scale=power) if match["base"] == "10" else Number(power)
        return Numeral(number, stop, _NO_DIGITS_TO_FIX)
    factor = parse_numeral(view.tokens, index)
    if factor is None:
        return None
    return Numeral(factor.number._replace(scale=power), stop, factor.digits)


def _clock(match: re.Match[str], stop: int) -> Numeral:
    """`1:30` is 90 sixtieths of its unit, so it is as precise as its last part."""
    parts = [float(part) for part in match[0].split(":")]
    value = sum(part * 60**place for place, part in enumerate(reversed(parts)))
    number = Number(value, len(match["decimals"] or ""), scale=1 / 60 ** (len(parts) - 1))
    return Numeral(number, stop, _NO_DIGITS_TO_FIX, clock_unit="min" if len(parts) == 2 else "h")


def may_be_compound(mention: Mention) -> bool:
    """In `run 1:30 ms` and `case 2:40%`, the colon ends a label."""
    if not mention.numerals[0].clock_unit or mention.form is Form.BARE:
        return True
    return mention.is_in("s") and not mention.is_subsecond


def settle_clock_unit(mention: Mention) -> None:
    """Read `1:30` as minutes and seconds, unless its text or its column has said hours."""
    clock_unit = mention.numerals[0].clock_unit
    if clock_unit and not (mention.unit and mention.unit.factor == _HOUR):
        mention.form = Form.AMOUNT
        mention.unit = scaled_unit(clock_unit)
