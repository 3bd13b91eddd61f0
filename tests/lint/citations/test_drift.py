"""`--fix` writes the digits of a figure that has drifted, and only shows those of another slip."""

from dataclasses import replace

import pytest

from tests.lint.bench import comparison, level
from tests.lint.citations.made_up import family, table
from tests.lint.citations.test_attribution import CALL

TIMES = family(lz4=level(0.002), xz=level(0.009))
GAINS = family(tiny=comparison(2), huge=comparison(12))

SLIPS = [
    (level(24), "It opens in [24 ms](#m).", "another unit"),
    (level(120), "It opens in [2 s](#m).", "another unit"),
    (level(18e9, unit="B/s"), "It hashes [18 Gbit/s](#m).", "another unit"),
    (level(120, unit="1/s"), "It serves [120](#m) requests per minute.", "another unit"),
    (level(0.8), "It takes over [1 s](#m).", "the opposite bound"),
    (TIMES, "It takes [9 ms](#m.lz4).", "the figure of `m.xz`"),
    (TIMES, table("tool | [Time](#m)", "lz4 | 9 ms", "xz | 2 ms"), "the figure of `m."),
    (TIMES, table("tool | [Time](#m)", "lz4 | ~9 ms", "xz | ~2 ms"), "the figure of `m."),
    (TIMES, table("tool | [Time (µs)](#m)", "lz4 | 9 000", "xz | 2 000"), "the figure of `m."),
    (level(4540 * 2**20, unit="B/s"), "It hashes [4540 Mbit/s](#m).", "another unit"),
    (CALL, table("| [Max (ms)](#m)", "call | 10.0"), "the median of `m`"),
    (GAINS, "It is at least [12x](#m) faster.", "`m.huge` as a bound on all"),
    (comparison(4), "It cuts the time to [75%](#m).", "not what remains"),
]


@pytest.mark.parametrize(("metrics", "text", "reason"), SLIPS, ids=[case[1] for case in SLIPS])
def test_a_slip_in_the_words_is_an_error_that_no_fix_hides(judged, metrics, text, reason):
    found = judged(metrics, text)
    assert found
    for finding in found:
        assert (finding.is_warning, finding.edits) == (False, ())
        assert finding.remedy.startswith("the evidence gives")
        assert reason in finding.remedy


def test_a_column_that_drifts_onto_a_neighbours_value_is_fixed(judged):
    text = table("tool | [Time](#m)", "lz4 | 1 ms", "xz | 2 ms")
    assert [edit.text for found in judged(TIMES, text) for edit in found.edits] == ["2", "9"]


@pytest.mark.parametrize(
    ("bound", "digits"),
    [
        ("fewer than 300", "305"),
        ("at most 300", "304"),
        ("over 310", "303"),
        ("at least 310", "304"),
    ],
)
def test_a_strict_bound_is_not_moved_onto_the_value(judged, bound, digits):
    lines = replace(level(304, unit="lines"), statistic=None)
    (found,) = judged(lines, f"It has [{bound} lines](#m).")
    assert [edit.text for edit in found.edits] == [digits]
