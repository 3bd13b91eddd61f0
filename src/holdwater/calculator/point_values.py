"""A metric's value alone, for the history and for `value_including_excluded`."""

from typing import NamedTuple


class PointValue(NamedTuple):
    """It has no interval and no status, so it costs no bootstrap."""

    metric_id: str
    value: float
    n: int
