"""The table of typed forms, first on chosen values and then on any."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdwater.model.findings import Kind
from tests.lint.bench import comparison, level, rewritten

CASES = {
    "a plain figure rounds, and is within 5%": (
        level(0.0124, 0.0118, 0.013), "It takes {}.",
        ["12 ms", "12.4 ms", "0.012 s", "12,400 µs"], ["13 ms", "12.0 ms", "0.01 s", "12 s"],
    ),
    "honest rounding": (comparison(3.06), "It is {} faster.", ["3x", "3.1x"], ["3.2x", "4x"]),
    "of a share": (comparison(1 / 0.598), "It takes {} less time.", ["40%"], ["41%", "39%"]),
    "rounding up stops at 5%": (
        comparison(2.6, 2.5, 2.7), "It is {} faster.", ["2.6x"], ["3x", "2.8x"],
    ),
    "a comparison may be understated": (
        comparison(2.68, 2.3, 2.9), "It is {} faster.",
        ["2x", "twice", "2.6x", "2.3x", "2.45x"], ["2.2x", "1x"],
    ),
    "or lie anywhere inside the interval": (
        comparison(2.6, 2.4, 3.05), "It is {} faster.", ["2.4x", "2.9x", "3x"], ["3.1x", "2.3x"],
    ),
    "but 100% is not rounded to": (
        comparison(2.004, 1.9, 2.1), "It is {} faster.", ["100.4%", "99%"], ["100%"],
    ),
    "a regression is rounded down by a tenth at most": (
        comparison(1 / 2.89), "It is {} slower.", ["2.8x", "2.9x", "3x"], ["2x", "2.7x"],
    ),
    "a point groups the thousands of what has no parts": (
        level(4200, unit="B"), "Es sind {}.", ["4.200 Bytes", "4.200 kB"], ["4.300 Bytes", "4.2 B"],
    ),
    "about": (
        comparison(3), "It is {} faster.",
        ["about 3.3x", "~2.7x", "roughly 3x"], ["about 3.4x", "~2.6x"],
    ),
    "a floor is below the whole interval": (
        comparison(3, 2.5, 3.5), "It is {} faster.",
        ["over 2x", "at least 2.5x", "2x+", ">2x"], ["over 2.6x", "at least 3x", "3x+"],
    ),
    "a ceiling is above it": (
        level(0.004, 0.003, 0.005), "It takes {}.",
        ["under 5 ms", "<6 ms", "at most 1 s"], ["under 4.5 ms", "<4 ms"],
    ),
    "a range contains it, and does not flatter": (
        comparison(1 / 0.6, 1 / 0.66, 1 / 0.54), "It takes {} less time.",
        ["30–50%", "35-45%", "10 to 57%"], ["37–50%", "30–43%", "30–58%"],
    ),
    "up to": (
        comparison(3, 2.5, 4), "It is {} faster.", ["up to 4.2x", "up to 3x"], ["up to 4.3x"],
    ),
    "N% faster has two readings": (
        comparison(2), "It is {} faster.", ["50%", "100%"], ["75%", "200%"],
    ),
    "N% less time has one": (comparison(2), "It takes {} less time.", ["50%"], ["100%"]),
    "fraction words": (
        comparison(4), "It takes {} of the time.", ["a quarter", "1/4", "25%"], ["a tenth"],
    ),
    "a score of 1 is exact": (
        level(0.996, unit="ratio"), "Recall is {}.", ["0.996"], ["1.00"],
    ),
    "100% is exact": (
        level(0.998, unit="ratio"), "Coverage is {}.", ["99.8%"], ["100%", "100.0%"],
    ),
    "0% is exact": (level(0.002, unit="ratio"), "The error rate is {}.", ["0.2%"], ["0%"]),
    "kB has two readings, and KiB one": (
        level(102_400, unit="B"), "It is {} gzipped.",
        ["100 kB", "102 kB", "100 KiB"], ["102 KiB", "101 kB"],
    ),
}  # fmt: skip


@pytest.mark.parametrize(("metric", "sentence", "good", "bad"), CASES.values(), ids=list(CASES))
def test_a_typed_form(judged, metric, sentence, good, bad):
    def kinds(figure):
        return [found.kind for found in judged(metric, sentence.format(f"[{figure}](#m)"))]

    assert {it: kinds(it) for it in good} == {it: [] for it in good}
    assert {it: kinds(it) for it in bad} == {it: [Kind.QUANTITY_MISMATCH] for it in bad}


@pytest.mark.parametrize(
    ("metric", "typed", "written"),
    [
        (comparison(2.6), "[3x](#m) faster", "[2.6x](#m) faster"),
        (comparison(2), "[80%](#m) faster", "[50%](#m) faster"),
        (comparison(1 / 2), "[10%](#m) slower", "[100%](#m) slower"),
        (comparison(1.02), "[3x](#m) faster", "[1.02x](#m) faster"),
        (comparison(3, 2.6, 3.4), "over [4x](#m) faster", "over [2x](#m) faster"),
        (comparison(3, 2.6, 3.3), "[5–9x](#m) faster", "[2–4x](#m) faster"),
        (comparison(2.6), "[3,5-mal](#m) schneller", "[2,6-mal](#m) schneller"),
        (level(0.998, unit="ratio"), "[100%](#m) coverage", "[99.8%](#m) coverage"),
        (level(12_345, unit="B"), "[9,000 bytes](#m)", "[12,345 bytes](#m)"),
        (level(12_345, unit="B"), "[9.000 Bytes](#m)", "[12345 Bytes](#m)"),
        (level(1.2), "dauert [1.200 ms](#m)", "dauert [1.200 ms](#m)"),
        (level(0.0004), "takes [3 ms](#m)", "takes [0.4 ms](#m)"),
        (comparison(2.6), "[ten times](#m) faster", "[ten times](#m) faster"),
    ],
)
def test_a_fix_writes_the_modest_figure_as_the_old_one_was_typed(judged, metric, typed, written):
    assert rewritten(typed, judged(metric, typed)) == written


FORMS = [
    "It is {q}[{n}x](#m) faster.",
    "It is {q}[{n}%](#m) faster.",
    "It takes {q}[{n}%](#m) less time.",
]
QUALIFIERS = ["", "about ", "over ", "up to "]
typed_numbers = st.builds("{:.{}f}".format, st.floats(1.01, 999), st.integers(0, 2))


@st.composite
def speedups(draw):
    value = draw(st.floats(1.15, 300))
    below, above = (draw(st.floats(0, 0.1)) for _ in range(2))
    return value, value * (1 - below), value * (1 + above)


@settings(max_examples=300)
@given(speedups(), st.sampled_from(FORMS), st.sampled_from(QUALIFIERS), typed_numbers)
def test_a_fixed_figure_agrees_with_its_metric(judged, speedup, form, qualifier, number):
    metric, text = comparison(*speedup), form.format(q=qualifier, n=number)
    assert not judged(metric, rewritten(text, judged(metric, text)))


@settings(max_examples=200)
@given(st.floats(1e-7, 1e3), st.sampled_from(["", "about ", "under "]), typed_numbers)
def test_a_fixed_level_agrees_with_its_metric(judged, value, qualifier, number):
    metric, text = level(value, value * 0.97, value * 1.04), f"In {qualifier}[{number} ms](#m)."
    assert not judged(metric, rewritten(text, judged(metric, text)))


@settings(max_examples=300)
@given(speedups(), st.sampled_from(QUALIFIERS), st.floats(1.1, 3), st.integers(0, 2), st.booleans())
def test_no_figure_far_past_the_flattering_end_agrees(
    judged, speedup, qualifier, excess, decimals, is_percent
):
    best = (speedup[2] - 1) * 100 if is_percent else speedup[2]
    number = f"{best * excess + 10**-decimals:.{decimals}f}"
    text = FORMS[is_percent].format(q=qualifier, n=number)
    assert [found.kind for found in judged(comparison(*speedup), text)] == [Kind.QUANTITY_MISMATCH]
