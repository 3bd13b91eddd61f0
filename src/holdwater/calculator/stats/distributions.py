"""Critical values of the binomial and Student's t distributions, from the beta distribution."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from math import exp, lgamma, log, log1p, sqrt

from holdwater.calculator.stats.samples import portable

_MOST_TERMS = 100_000
_TINY = 1e-300
"""Stands in for a zero that Lentz's method would divide by."""


@lru_cache(maxsize=1024)
def lower_confidence_rank(n: int, probability: float, tail: float) -> int:
    """Return the rank, from 1, of the order statistic that bounds a quantile from below.

    For the median of 20 samples at 95% it is 6. It is 0 where even the least sample is too high.
    """

    def is_too_high(rank: int) -> bool:
        # The binomial probability that fewer than `rank` samples lie below the quantile.
        miss_probability = beta_cdf(1 - probability, n - rank + 1, rank)
        return portable(miss_probability) > tail

    return bisect_left(range(1, n + 1), True, key=is_too_high)


def clopper_pearson_lower(successes: float, n: float, tail: float) -> float:
    """Return the lower end of the exact binomial interval of a proportion."""
    if successes <= 0:
        return 0.0
    return portable(_invert(lambda x: beta_cdf(x, successes, n - successes + 1), tail))


@lru_cache(maxsize=1024)
def t_critical(degrees_of_freedom: int, tail: float) -> float:
    """Return the value that Student's t exceeds with probability `tail`: 2.26 for 9 and 0.025."""
    # t² / (t² + degrees of freedom) has a beta distribution.
    x = _invert(lambda x: beta_cdf(x, 0.5, degrees_of_freedom / 2), 1 - 2 * tail)
    return portable(sqrt(degrees_of_freedom * x / (1 - x)))


def beta_cdf(x: float, a: float, b: float) -> float:
    """Return the regularized incomplete beta function, I_x(a, b)."""
    if x <= 0:
        return 0.0
    if x >= 1:
        return 1.0
    factor = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x))
    # The continued fraction converges fast below this point. Above it, use the symmetry.
    if x <= (a + 1) / (a + b + 2):
        return factor / (a * _continued_fraction(x, a, b))
    return 1 - factor / (b * _continued_fraction(1 - x, b, a))


def _continued_fraction(x: float, a: float, b: float) -> float:
    """Evaluate the incomplete beta function's continued fraction by Lentz's method."""
    value = 1.0
    numerator_ratio = 1.0
    denominator_ratio = 0.0
    for step in range(1, _MOST_TERMS):
        term = _term(step, x, a, b)
        numerator_ratio = _nonzero(1 + term / numerator_ratio)
        denominator_ratio = 1 / _nonzero(1 + term * denominator_ratio)
        change = numerator_ratio * denominator_ratio
        value *= change
        if abs(change - 1) < 1e-15:
            break
    return value


def _term(step: int, x: float, a: float, b: float) -> float:
    """Return the continued fraction's partial numerator. Odd and even steps differ in form."""
    m, is_odd = divmod(step, 2)
    divisor = (a + step - 1) * (a + step)
    if is_odd:
        return -(a + m) * (a + b + m) * x / divisor
    return m * (b - m) * x / divisor


def _nonzero(value: float) -> float:
    return value or _TINY


def _invert(cdf: Callable[[float], float], probability: float) -> float:
    """Return the point between 0 and 1 at which `cdf` reaches `probability`, by bisection."""
    low, high = 0.0, 1.0
    while high - low > 1e-13 * high:
        middle = (low + high) / 2
        if cdf(middle) < probability:
            low = middle
        else:
            high = middle
    return high
