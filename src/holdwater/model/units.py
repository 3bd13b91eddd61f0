"""Units as declarations and result files spell them. Their words in prose are in the rule packs."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from holdwater.model.terms import Better, Measures


class Unit(NamedTuple):
    """A unit as a multiple of its base: s, B, B/s, 1/s, tokens, USD, ratio, or one of its own."""

    base: str
    factor: float = 1.0
    binary_factor: float | None = None
    """The factor where kB, MB and GB are meant as powers of 1,024, as they often are."""


_SECONDS = {
    "ps": 1e-12, "ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3,
    "s": 1.0, "min": 60.0, "h": 3600.0, "d": 86400.0,
}  # fmt: skip

_UNITS = {
    **{symbol: Unit("s", factor) for symbol, factor in _SECONDS.items()},
    "B": Unit("B"),
    "KB": Unit("B", 1e3, 1024.0),
    **{f"{prefix}B": Unit("B", 1e3**n, 1024.0**n) for n, prefix in enumerate("kMGT", 1)},
    **{f"{prefix}iB": Unit("B", 1024.0**n) for n, prefix in enumerate("KMGT", 1)},
    **{f"{prefix}bit": Unit("B", 1e3**n / 8) for n, prefix in enumerate(["", *"kMGT"])},
    "ratio": Unit("ratio"),
    "%": Unit("ratio", 0.01),
    "USD": Unit("USD"),
    "$": Unit("USD"),
}

_NAMES = {
    "ps": "picosecond", "ns": "nsec nanosecond", "us": "usec µsec μsec microsecond",
    "ms": "msec millisecond", "s": "sec second", "min": "min minute", "h": "hr hour", "d": "day",
    "B": "byte", "kB": "kilobyte", "MB": "megabyte", "GB": "gigabyte", "TB": "terabyte",
    "%": "percent", "tokens": "tok token", "USD": "usd dollar",
}  # fmt: skip
_SPELLINGS = {
    **{name: symbol for symbol, names in _NAMES.items() for name in names.split()},
    # `mb` is MB, but a lone `b` may be a bit.
    **{symbol.lower(): symbol for symbol in _UNITS if re.fullmatch(".+B|.*bit", symbol)},
}
"""From a lower-case spelling to its symbol."""

_BIT_RATE = re.compile(r"(?i:([kmgt]?)bps)|([MGT])b/s")
# A bare `ops` and `FLOPs` are counts as often as rates, and then lower is better.
_COUNT_RATE = re.compile(r"([kKMGT]?)(?:(?i:[rqtfepiw]ps|iops)|(?<=.)(?i:ops)|FLOPS)")
_PER = re.compile(r"/| per ")
# Without a space, only before a word that we know: `Messages/s` are not millions.
_SCALED = re.compile(
    r"([kKMGT]|thousand|million|billion)(?: |(?i:op|req|msg|tok|token|row|flop)[sS]?$)"
)
_SCALES = {"k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12, "thousand": 1e3, "million": 1e6, "billion": 1e9}

_IMPLIED = {
    "s": (Measures.TIME, Better.LOWER),
    "1/s": (Measures.THROUGHPUT, Better.HIGHER),
    "B/s": (Measures.THROUGHPUT, Better.HIGHER),
    "B": (Measures.SIZE, Better.LOWER),
    "tokens": (Measures.TOKENS, Better.LOWER),
    "USD": (Measures.COST, Better.LOWER),
}


def unit_of(symbol: str) -> Unit:
    """Read a symbol such as `ms`, `MiB/s`, `rps` or `ns/op`. An unknown one is its own base."""
    parts = [_standard_symbol(part) for part in _PER.split(_with_per_second(symbol.strip()))]
    numerator = parts[0]
    unit = _UNITS.get(numerator, Unit(numerator))
    # Only a division by time makes a rate: `ns/op` is a time.
    if len(parts) == 1 or parts[1] not in _SECONDS:
        return unit

    seconds = _SECONDS[parts[1]]
    base = "1/s"
    if unit.base in ("B", "USD"):
        base = f"{unit.base}/s"
    binary_factor = None
    if unit.binary_factor:
        binary_factor = unit.binary_factor / seconds
    return Unit(base, _count_scale(numerator) * unit.factor / seconds, binary_factor)


def _count_scale(numerator: str) -> float:
    """Return 1,000 for `kops` or `thousand requests`, and 1 for `requests`."""
    if prefix := _SCALED.match(numerator):
        return _SCALES[prefix[1].lower()]
    return 1


def _with_per_second(symbol: str) -> str:
    """Spell out a rate that is written as one word: `Mbps` is `Mbit/s`, and `krps` is `K ops/s`."""
    if rate := _BIT_RATE.fullmatch(symbol):
        prefix = rate[1] or rate[2] or ""
        if "B" in symbol:
            return f"{prefix}B/s"
        return f"{prefix}bit/s"
    if rate := _COUNT_RATE.fullmatch(symbol):
        return f"{rate[1].upper()} ops/s"
    return symbol


def _standard_symbol(spelling: str) -> str:
    """Return `ms` for `msec` or `Milliseconds`, and an unknown spelling as it is."""
    spelling = spelling.strip()
    if spelling in _UNITS:
        return spelling
    word = spelling.lower()
    if word in _SPELLINGS:
        return _SPELLINGS[word]
    return _SPELLINGS.get(word.removesuffix("s"), spelling)


def in_base_unit(values: Iterable[float], symbol: str | None) -> tuple[float, ...]:
    """Convert values to their base unit: 9 in `ms` is 0.009."""
    factor = unit_of(symbol or "").factor
    if factor >= 1:
        return tuple(value * factor for value in values)
    # 1,000 is exact in binary and 0.001 is not: 9 * 0.001 is 0.009000000000000001.
    divisor = float(f"{1 / factor:.15g}")
    return tuple(value / divisor for value in values)


def implied_by(base: str) -> tuple[Measures | None, Better | None]:
    """Return what a base unit measures, and which way is better, where the unit says so."""
    return _IMPLIED.get(base, (None, None))
