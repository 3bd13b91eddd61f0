"""Which things the methodology's metrics count, such as `languages` or `tests`."""

import re
from collections import defaultdict

from holdwater.model.declarations import CommandSuite, Methodology
from holdwater.model.units import unit_of

_PLURAL = re.compile(r"(?:[a-z]+ )*[a-z]{3,}s")
_NO_THINGS = ("tokens", "points", "times")
_SERIES_OF_ALL_TESTS = ("tests", "total", "distinct_tests", "testcase_elements", "passed")


def is_counted_thing(unit: str) -> bool:
    """`languages` is one. `seconds` and `allocs/op` are none."""
    is_own_unit = unit_of(unit).base == unit
    return is_own_unit and unit not in _NO_THINGS and bool(_PLURAL.fullmatch(unit.lower()))


def metrics_by_noun(methodology: Methodology | None) -> dict[str, list[str]]:
    """Return the ids of the metrics that count each thing. Its noun is in lower case."""
    if methodology is None:
        return {}
    junit_suites = {
        suite.id
        for suite in methodology.suites
        if isinstance(suite, CommandSuite) and suite.format == "junit"
    }
    by_noun = defaultdict(list)
    for metric in methodology.metrics:
        # Neither a comparison nor a family is one count.
        if metric.series is None or ("*" in metric.series and not metric.across):
            continue
        if metric.suite in junit_suites:
            if metric.series in _SERIES_OF_ALL_TESTS:
                by_noun["tests"].append(metric.id)
                by_noun["test cases"].append(metric.id)
        elif metric.unit and is_counted_thing(metric.unit):
            by_noun[metric.unit.lower()].append(metric.id)
    return dict(by_noun)
