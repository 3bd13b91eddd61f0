"""The sentences that account for each member of a family."""

import pytest

from holdwater.calculator.family_verdict import family_sentences
from tests.calculator.test_ranking import LEVELS, RATIOS, levels, ratios, summary_of
from tests.support import around


def sentences(declared, samples):
    return family_sentences("m", summary_of(declared, samples).metrics)


@pytest.mark.parametrize(
    ("declared", "samples", "expected"),
    [
        (
            LEVELS,
            levels(a=3000, b=1, c=2),
            ["`m` has 3 members: `m.b` (1 ms), `m.c` (2 ms), `m.a` (3,000 ms)."],
        ),
        (
            LEVELS | {"statistic": "mean"},
            levels(a=4, b=1, c=2, d=3),
            ["`m` has 4 members, from `m.b` (1 ms, mean) to `m.a` (4 ms, mean)."],
        ),
        (
            LEVELS,
            {"/a": around(1, n=8), "/b": around(2, n=8)},
            ["`m` has 2 members: `m.a` (1 ms), `m.b` (2 ms)."],
        ),
        (
            RATIOS,
            ratios(a=2, b=3, c=4, d=5),
            [
                "`m` has 4 members.",
                "Better in 4: `m.d` (5x faster), `m.c` (4x faster), `m.b` (3x faster) and 1 more.",
            ],
        ),
        (
            {"control": "/*/old", "treatment": "/*/new", "compare": "difference"},
            ratios(a=2),
            ["`m` has 1 member.", "Changed in 1: `m.a` (300 lower)."],
        ),
        (
            RATIOS,
            ratios(a=2, b=1.001) | {"/c/old": [0] * 20, "/c/new": around(1)},
            [
                "`m` has 3 members.",
                "No clear change in 1: `m.b` (1.001x faster).",
                "Better in 1: `m.a` (2x faster).",
                "Not measured: `m.c`.",
            ],
        ),
    ],
)
def test_every_member_is_accounted_for(declared, samples, expected):
    assert sentences(declared, samples) == expected


def test_the_ten_worst_losses_are_named():
    _, losses = sentences(RATIOS, ratios(**{f"by{n}": 1 / n for n in range(2, 13)}))
    assert losses.startswith("Worse in 11: `m.by12` (12x slower), `m.by11`")
    assert losses.endswith("`m.by3` (3x slower) and 1 more.")
