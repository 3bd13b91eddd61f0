"""The `primaryLocationLineHash` by which GitHub's code scanning follows an alert across commits.

Its upload action computes the same from the checkout (`src/fingerprints.ts` of
github/codeql-action), and warns of a SARIF file that says otherwise.
"""

import struct
from collections import Counter
from collections.abc import Sequence

_WINDOW = 100
_BASE = 37
_MODULUS = 2**64
_END_OF_FILE = 0xFFFF
_LINE_FEED = ord("\n")


def line_hashes(data: bytes) -> dict[int, str]:
    """Return `HASH:N` by line number, where the line is the file's Nth with that hash.

    A line's hash covers the 100 characters from its start, so it reaches into the lines below.
    """
    units = _code_units(data)
    starts = [0] + [index + 1 for index, unit in enumerate(units) if unit == _LINE_FEED]
    padded = [*units, _END_OF_FILE] + [0] * _WINDOW
    seen: Counter[int] = Counter()
    hashes = {}
    for number, start in enumerate(starts, 1):
        value = 0
        for unit in padded[start : start + _WINDOW]:
            value = (value * _BASE + unit) % _MODULUS
        seen[value] += 1
        hashes[number] = f"{value:x}:{seen[value]}"
    return hashes


def _code_units(data: bytes) -> Sequence[int]:
    """Return the text as JavaScript holds it, a BOM included, with LF line ends and no blanks."""
    text = data.decode(errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    encoded = text.replace(" ", "").replace("\t", "").encode("utf-16-le")
    return struct.unpack(f"<{len(encoded) // 2}H", encoded)
