"""Each threshold at its boundary, and the status that follows."""

import pytest

from holdwater.calculator.stats.classical import Bounds
from holdwater.calculator.stats.estimates import Estimate
from holdwater.calculator.summarize import summarize
from holdwater.calculator.thresholds import check_interval_width, check_minimum
from holdwater.model.metrics import Threshold
from holdwater.model.shortfalls import Rule, Shortfall
from tests.calculator.builders import EARLIER, TODAY, declare, evidence, record


def test_a_minimum_is_met_from_exactly_its_value():
    def threshold(observed, met):
        return Threshold(rule="min_samples", required="at least 10", observed=observed, met=met)

    assert check_minimum(Rule.MIN_SAMPLES, 10, 10) == (threshold("10", True), None)
    shortfall = Shortfall(Rule.MIN_SAMPLES, observed=9, required=10)
    assert check_minimum(Rule.MIN_SAMPLES, 9, 10) == (threshold("9", False), shortfall)


@pytest.mark.parametrize(
    ("ends", "scale", "observed", "reason"),
    [
        ((9, 11), 10, "2000", None),
        ((-11, -9), -10, "2000", None),
        ((0.9, 1.1), 1, "2000", None),
        ((9, 11.00001), 10, "2001", "2001 > 2000"),
        ((0, 0), 0, "0", None),
        ((0, 1e9), 1, "10000000000000", "10000000000000 > 2000"),
        (
            (0, 1e9 + 1),
            1,
            "unbounded",
            "the interval has no relative width, since the value is zero or nearly",
        ),
        (None, 1, "no interval", "no interval: too few"),
    ],
)
def test_a_width_is_rounded_up_and_met_up_to_exactly_its_limit(ends, scale, observed, reason):
    estimate = Estimate(scale, no_interval_reason="too few")
    if ends:
        estimate = Estimate(scale, Bounds(*ends, "a method"))
    threshold, shortfall = check_interval_width(estimate, scale, 2000)
    assert threshold == Threshold(
        rule="max_interval_width_bp", required="at most 2000", observed=observed, met=not reason
    )
    if reason:
        assert str(shortfall) == f"max_interval_width_bp: {reason}"
    else:
        assert shortfall is None


@pytest.mark.parametrize(("digests", "observed"), [(TODAY, "current"), (EARLIER, "stale")])
def test_require_current_is_a_threshold_only_where_the_rule_has_it(digests, observed):
    def last_threshold(required):
        suite = {"publication": {"require_current": required}}
        found = evidence(record({"/a": [1] * 10}, digests=digests))
        return summarize(declare({"series": "/a"}, suite=suite), found).metrics[0].thresholds[-1]

    assert last_threshold(True) == Threshold(
        rule="require_current", required="current", observed=observed, met=digests == TODAY
    )
    assert last_threshold(False).rule == "max_interval_width_bp"
