"""The interval of a metric across a family, from members whose own intervals are known."""

from math import exp, hypot, log

import pytest

from tests.calculator.builders import measure

EACH = {"control": "/*/a", "treatment": "/*/b"}


def spread(centre, margin):
    """Return six samples: the interval of their median reaches to their extremes."""
    return [centre - margin, *[centre] * 4, centre + margin]


def interval_of(declared, series):
    interval = measure(declared, series, statistics={"resamples": 100}).interval
    assert interval.method == "the members' bootstrap intervals, combined"
    return interval.low, interval.high


SERIES = {"/x/a": [10] * 6, "/x/b": spread(10, 3), "/y/a": [10] * 6, "/y/b": spread(20, 4)}


@pytest.mark.parametrize(
    ("declared", "expected"),
    [
        ({"series": "/*/b", "across": "sum"}, (25, 35)),
        ({"series": "/*/b", "across": "mean"}, (12.5, 17.5)),
        (EACH | {"across": "mean"}, (1 - 1.75, 1 - 1.25)),
        (EACH | {"across": "sum"}, (1 - 35 / 20, 1 - 25 / 20)),
        (
            EACH | {"across": "mean", "better": "higher"},
            (
                exp((log(2) - hypot(log(0.7), log(0.8))) / 2) - 1,
                exp((log(2) + hypot(log(1.3), log(1.2))) / 2) - 1,
            ),
        ),
    ],
)
def test_independent_members_add_their_margins_in_quadrature(declared, expected):
    assert interval_of(declared, SERIES) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("declared", "expected"),
    [
        ({"across": "sum", "compare": "difference"}, (3, 17)),
        ({"across": "mean"}, (1 - 1.85, 1 - 1.15)),
        ({"across": "sum"}, (1 - 37 / 20, 1 - 23 / 20)),
    ],
)
def test_members_that_share_a_control_add_them_in_full(declared, expected):
    shared = {"control": "/x/a", "treatment": "/*/b"}
    assert interval_of(shared | declared, SERIES) == pytest.approx(expected)


def test_a_shared_control_varies_in_every_member_at_once():
    declared = {"control": "/x/b", "treatment": "/*/a", "across": "sum"}
    assert interval_of(declared, SERIES) == pytest.approx((1 - 20 / 14, 1 - 20 / 26))
