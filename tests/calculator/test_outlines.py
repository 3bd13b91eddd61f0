"""An old set's outline gives the summary that the whole set would."""

from dataclasses import replace

import pytest

from holdwater.calculator.outlines import outline_key, outline_of
from holdwater.calculator.summarize import summarize
from tests.calculator.builders import (
    EARLIER,
    counts,
    declare,
    declare_context,
    declare_live,
    evidence,
    record,
    run,
    tasks,
)

LEVEL = {"series": "/a"}
OLD = {"digests": EARLIER, "edited": ("src/a.c",)}
OUTLIERS = {"rule": "By name", "excluded": [{"run": "bad", "reason": "noise"}]}


def outline_of_first_set(methodology, found):
    return outline_of(methodology, methodology.suites[0], found.today, found.sets[0])


@pytest.mark.parametrize(
    ("methodology", "old", "new", "emptied"),
    [
        (
            declare(LEVEL),
            [record({"/a": [1]}, **OLD), record({"/a": [2]}, unusable={"/b": "failed"}, **OLD)],
            record({"/a": [5]}),
            {"series": {}, "unusable": {}},
        ),
        (declare_context(), [counts((100, 10), **OLD)], counts((100, 20)), {"seeds": ()}),
        (
            declare_live(),
            [run(0, "plain", 1, 1000, **OLD), run(0, "tool", 1, 600, **OLD)],
            run(1, "plain", 1, 900),
            {"sessions": (), "gates": ()},
        ),
    ],
    ids=["benchmark", "context", "live"],
)
def test_an_outline_keeps_the_history_and_drops_the_results(methodology, old, new, emptied):
    whole = evidence(*old, new, tasks=tasks(2))["s"]
    outline = outline_of_first_set(methodology, whole)
    assert outline.records == (replace(old[-1], edited=None, **emptied),)
    assert outline.files is None
    assert outline.history

    outlined = replace(whole, sets=(outline, whole.sets[1]))
    assert summarize(methodology, {"s": outlined}) == summarize(methodology, {"s": whole})


def test_a_set_with_an_excluded_run_stays_whole():
    found = evidence(record({"/a": [1]}, id="bad", **OLD), record({"/a": [2]}, **OLD))["s"]
    assert outline_of_first_set(declare(LEVEL, outliers=OUTLIERS), found) is found.sets[0]


def test_the_key_changes_with_all_that_an_outline_rests_on():
    def key(methodology, **today):
        return repr(outline_key(methodology, methodology.suites[0], evidence(**today)["s"].today))

    keys = {
        key(declare(LEVEL)),
        key(declare(LEVEL | {"statistic": "mean"})),
        key(declare(LEVEL, suite={"format": "csv"})),
        key(declare(LEVEL, outliers=OUTLIERS)),
        key(declare(LEVEL), tasks=tasks(1)),
    }
    assert len(keys) == 5
    assert key(declare(LEVEL, statistics={"seed": 2}), unclean=("a",)) == key(declare(LEVEL))
