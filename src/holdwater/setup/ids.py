"""Makes the ids of suites and metrics from other people's names."""

import re
from collections.abc import Collection


def as_id(name: str) -> str:
    """Return `bench-basic` for `Bench:basic`, and nothing for a name with no letter or digit."""
    return "-".join(re.findall("[a-z0-9]+", name.lower()))


def unused_id(wanted: str, taken: Collection[str]) -> str:
    """Return `wanted`, or else the first of `wanted-2`, `wanted-3` and so on that is free."""
    candidate = wanted
    number = 1
    while candidate in taken:
        number += 1
        candidate = f"{wanted}-{number}"
    return candidate
