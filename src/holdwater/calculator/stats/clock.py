"""Finds the resolution of a timer from the times that it gave."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from decimal import Decimal

_ROUNDING_NOISE = 1e-9
_COARSEST_ASSUMED_STEP_S = 0.001


def clock_step_of(ordered: Sequence[float]) -> float:
    """Return the step in which sorted times rise around their median, in seconds.

    It is 0.01 for `[0.02, 0.03, 0.03, 0.03]`, and zero where the median occurs only once.
    """
    middle = ordered[len(ordered) // 2]
    noise = abs(middle) * _ROUNDING_NOISE
    start = bisect_left(ordered, middle - noise)
    end = bisect_right(ordered, middle + noise)
    if end - start < 2:
        return 0

    neighbours = [*ordered[max(0, start - 1) : start], *ordered[end : end + 1]]
    for gap in sorted(abs(neighbour - middle) for neighbour in neighbours):
        # A gap is a step of the timer only if the median is a whole number of them.
        steps = abs(middle) / gap
        if round(steps) and abs(steps - round(steps)) < 0.01:
            return gap
    # Times that never differ show only their last digit: 0.003 may be 0.0025 or 0.0035.
    last_digit = Decimal(f"{middle:.9g}").normalize().as_tuple().exponent
    return min(float(f"1e{last_digit}"), _COARSEST_ASSUMED_STEP_S)
