"""A cited number is read whole, and with its unit, wherever that stands."""

import pytest

from tests.lint.bench import level, rewritten
from tests.lint.citations.made_up import table

BYTES, MEGABYTES = level(4210, unit="B"), level(4210e6, unit="B")


def column(header, cell):
    return table(f"case | [{header}](#m)", f"a | {cell}")


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("It is [4210](#m) (МБ).", "МБ"),
        ("It is [4210 (Megaoctets)](#m).", "Megaoctets"),
        ("It is [4210](#m) «Mo».", "Mo"),
        ("It is [4210](#m) `МБ`.", "МБ"),
        ("It is [4210](#m)′.", "′"),
        (column("Размер (МБ)", 4210), "МБ"),
        (column("Taille", "4210 (Mo)"), "Mo"),
    ],
)
def test_a_unit_that_we_cannot_read_is_a_warning(judged, text, unit):
    (found,) = judged(BYTES, text)
    assert f'is in "{unit}"' in found.problem
    assert found.is_warning


@pytest.mark.parametrize("unit", ["(MB)", "`MB`", "(`MB`)", "㎆"])
def test_a_known_unit_is_read_where_it_is_set_apart(judged, unit):
    text = f"It is [4210](#m) {unit}."
    assert not judged(MEGABYTES, text)
    assert [found.is_warning for found in judged(BYTES, text)] == [False]


@pytest.mark.parametrize(
    "text",
    [
        "It is [4210](#m) (see below).",
        "It is [4210](#m) (*).",
        "It is [4210 B](#m) (МБ).",
        column("Size (packed)", 4210),
        column("Size (B)", "4210 (min)"),
    ],
)
def test_a_remark_is_no_unit(judged, text):
    assert not judged(BYTES, text)


def test_only_a_caption_says_what_a_table_is_about(judged):
    times = column("Zeit", "1,2")
    assert not judged(level(1.2), f"It costs 5 €. <!-- holdwater: allow a price -->\n\n{times}")
    (found,) = judged(level(1.2), f"What it costs:\n\n{times}")
    assert "is about cost" in found.problem


@pytest.mark.parametrize(
    ("text", "unit", "true", "false"),
    [
        ("It does [10^6 ops/s](#m).", "1/s", 1e6, 10),
        ("It does [10⁶](#m) ops/s.", "1/s", 1e6, 10),
        ("It does [2.5x10^6 ops/s](#m).", "1/s", 2.5e6, 2.5),
        ("It is [2^20 B](#m).", "B", 2**20, 20),
        ("It takes [10^-3 s](#m).", "s", 0.001, 3),
        ("It takes [1:30 min](#m).", "s", 90, 1800),
        ("It takes 1:30 min<!--metric:m-->.", "s", 90, 1800),
        ("It takes [1:30](#m).", "s", 90, 1.5),
        ("It takes [1:30 h](#m).", "s", 5400, 90),
        ("It takes [under 1:02:03](#m).", "s", 3700, 3800),
        ("It takes [1:30–1:45 h](#m).", "s", 5500, 100),
        (column("Time", "0:01.25"), "s", 1.25, 1),
        (column("Time (h)", "1:30"), "s", 5400, 90),
        (column("Time", "1:30 min"), "s", 90, 1800),
    ],
)
def test_a_power_or_a_clock_time_is_one_number(judged, text, unit, true, false):
    assert not judged(level(true, unit=unit), text)
    (found,) = judged(level(false, unit=unit), text)
    assert not found.is_warning


def test_a_fix_rewrites_only_the_factor_of_a_power(judged):
    rate = level(3.1e6, unit="1/s")
    text = "It does [2.5 × 10^6 ops/s](#m)."
    assert rewritten(text, judged(rate, text)) == text.replace("2.5", "3.1")
    for metric, typed in ((rate, "10^6 ops/s"), (level(100), "1:30 min")):
        (found,) = judged(metric, f"It is [{typed}](#m).")
        assert not found.edits
