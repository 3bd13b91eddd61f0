"""The table of typed forms, first on chosen values and then on any."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdwater.model.findings import Kind
from holdwater.model.terms import Better, Measures
from tests.lint.bench import comparison, level, rewritten
from tests.lint.citations.made_up import difference, ratio

CASES = {
    "a plain figure rounds, and is within 5%": (
        level(0.0124, 0.0123, 0.0125), "It takes {}.",
        ["12 ms", "12.4 ms", "0.012 s", "12,400 µs"], ["13 ms", "12.0 ms", "0.01 s", "12 s"],
    ),
    "a level may lie anywhere inside its interval": (
        level(0.0124, 0.0118, 0.014), "It takes {}.",
        ["11.8 ms", "13 ms", "14 ms"], ["11.7 ms", "14.1 ms"],
    ),
    "but 100% may not": (level(0.99, 0.97, 1, "ratio"), "Recall is {}.", ["97%"], ["100%"]),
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
    "a plain figure is half a step off at most": (
        level(0.1205), "It takes {}.", ["120 ms", "121 ms"], ["119 ms", "122 ms", "120.4 ms"],
    ),
    "5% off is the limit": (level(0.001 / 0.95), "It takes {}.", ["1 ms"], []),
    "and no more": (level(0.001053), "It takes {}.", ["1.1 ms"], ["1 ms"]),
    "zeros past the third digit hold places": (
        level(12_040, unit="B"), "It is {} gzipped.",
        ["12,000 B", "12,040 B"], ["12,100 B", "12,041 B", "12,030 B"],
    ),
    "the first three do not": (level(12_060, unit="B"), "It is {}.", ["12,100 B"], ["12,000 B"]),
    "nor those of a short number": (level(0.102), "It takes {}.", ["102 ms"], ["100 ms"]),
    "a scale multiplies the step": (
        level(12_440, unit="1/s"), "It handles {} req/s.", ["12k", "12.4k"], ["13k", "12.5k"],
    ),
    "about, at its limits": (
        level(0.1), "It takes about {}.", ["90 ms", "110 ms"], ["89.9 ms", "110.1 ms"],
    ),
    "about 100% is within 1%": (level(0.991, unit="ratio"), "Coverage is {}.", ["~100%"], []),
    "and not 2%": (level(0.989, unit="ratio"), "Coverage is {}.", ["~99%"], ["~100%"]),
    "a true 100%": (level(1, unit="ratio"), "Coverage is {}.", ["100%", "1.00"], ["99%"]),
    "a true 0%": (level(0, unit="ratio"), "The error rate is {}.", ["0%"], ["1%"]),
    "a ratio above 1 has no exact 1": (level(1.004, unit="ratio"), "It is {}.", ["1.00"], ["100%"]),
    "a floor may touch the interval": (
        level(100, 90, 110, "1/s"), "It handles over {} req/s.", ["90"], ["90.1"],
    ),
    "within": (
        ratio(0.01, -0.03, 0.02), "It is within {} of old.", ["3%", "50%"], ["2.9%"],
    ),
    "within, of a saving": (ratio(0.01, -0.01, 0.04), "It is within {}.", ["4%"], ["3.9%"]),
    "within a factor, either way": (comparison(2), "It is within {} of old.", ["2x"], ["1.9x"]),
    "up to may understate a gain": (comparison(3), "It is up to {} faster.", ["1.5x"], ["3.2x"]),
    "up to is a ceiling on a time": (
        level(0.1, 0.08, 0.12), "It needs up to {}.", ["76 ms", "126 ms"], ["75.9 ms", "126.1 ms"],
    ),
    "up to 100% gets no allowance": (
        level(0.99, unit="ratio"), "Coverage is up to {}.", ["99%"], ["100%"],
    ),
    "a range may end 5% inside the interval": (
        level(0.1, 0.095, 0.21), "It takes {}.",
        ["100–200 ms", "200 to 100 ms"], ["100.1–200 ms", "100–199.9 ms"],
    ),
    "a range of times flatters at its low end": (
        level(0.11, 0.1, 0.12), "It takes {}.", ["75–900 ms"], ["74.9–120 ms"],
    ),
    "a range of rates at its high end": (
        level(90, 80, 100, "1/s"), "It handles {} req/s.", ["1–125"], ["80–125.1"],
    ),
    "and of anything else at both": (
        level(90, 80, 100, ""), "Es sind {}.", ["60–125"], ["59–100", "80–126"],
    ),
    "a gain is understated by less than a step": (
        comparison(3), "It is {} faster.", ["3x"], ["2x", "2.9x"],
    ),
    "what remains is understated upwards": (
        ratio(0.598), "It takes {} of the time.", ["40%", "41%"], ["39%", "42%"],
    ),
    "a fraction's step is its denominator": (
        ratio(0.6), "It cuts the time by {}.", ["half", "a third"], ["a quarter", "two-thirds"],
    ),
    "a loss of 2.2x may be 2x": (comparison(1 / 2.2), "It is {} slower.", ["2x"], ["1x"]),
    "one of 2.25x may not": (comparison(1 / 2.25), "It is {} slower.", ["2.2x"], ["2x"]),
    "a share of the speed inverts a time": (
        comparison(1 / 4), "It runs at {} of the speed.", ["25%", "a quarter"], ["75%"],
    ),
    "and follows a rate": (
        ratio(-0.75, unit="1/s"), "It runs at {} of the speed.", ["25%"], ["75%"],
    ),
    "a rate has two readings too": (ratio(1, unit="1/s"), "It is {} faster.", ["50%", "100%"], []),
    "a size has one": (ratio(0.5, unit="B"), "It is {} better.", ["50%"], ["100%"]),
    "a bare number may be a multiplier or a percentage": (
        comparison(4), "Schneller ist es um {}.", ["4", "75", "300", "0.75"], ["5", "0.25"],
    ),
    "a multiplier below 1": (comparison(4), "Es braucht {} davon.", ["0.25x"], ["0.75x"]),
    "below 1 and slower is what remains": (
        comparison(1 / 4), "It is {} slower.", ["0.25x", "4x"], ["0.75x"],
    ),
    "a difference": (difference(-0.8), "It is {} faster.", ["800 ms", "0.8 s"], ["700 ms"]),
    "an overhead": (difference(0.002), "It costs {}.", ["2 ms"], ["3 ms"]),
    "points": (
        difference(0.12, unit="ratio", measures=Measures.QUALITY, better=Better.HIGHER),
        "It gains {}.", ["12 percentage points"], ["13 percentage points"],
    ),
    "a score in points": (level(12, unit=""), "It scores {}.", ["12 points"], ["13 points"]),
    "a share as a fraction": (level(0.5, unit="ratio"), "It is {}.", ["1/2"], ["1/4"]),
    "a multiple that the benchmark gave": (level(3, unit="x"), "It is {}.", ["3x"], ["4x"]),
    "a negative level": (level(-3, unit=""), "It scores {}.", ["-3"], ["3", "-4"]),
    "an exact value": (
        replace(level(0.1), interval=None), "It takes under {}.", ["100 ms"], ["99.9 ms"],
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
        (comparison(2), "[20%](#m) faster", "[50%](#m) faster"),
        (comparison(2), "[60%](#m) faster", "[50%](#m) faster"),
        (comparison(2), "[80%](#m) faster", "[100%](#m) faster"),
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
        (comparison(3, 2.6, 3.3), "[9 to 5x](#m) faster", "[4 to 2x](#m) faster"),
        (comparison(3, 2.6, 3.3), "[2–9x](#m) faster", "[2–4x](#m) faster"),
        (comparison(3), "over [4x](#m) faster", "over [2x](#m) faster"),
        (comparison(1.5, 1.25, 2), "over [4x](#m) faster", "over [1.2x](#m) faster"),
        (level(0.004, 0.003, 0.0052), "takes under [2 ms](#m)", "takes under [6 ms](#m)"),
        (ratio(0.01, -0.032, 0.02), "within [1%](#m) of old", "within [4%](#m) of old"),
        (ratio(0.4, unit="B"), "Size: [-90%](#m)", "Size: [-40%](#m)"),
        (level(-3, unit=""), "scores [-9](#m)", "scores [-3](#m)"),
        (level(-3, unit=""), "scores [9](#m)", "scores [9](#m)"),
        (level(0), "takes [9 ms](#m)", "takes [0 ms](#m)"),
        (level(0.0014), "takes about [9 ms](#m)", "takes about [1.4 ms](#m)"),
        (level(0.00108), "takes about [9 ms](#m)", "takes about [1.1 ms](#m)"),
        (level(0.0125), "takes [9.00 ms](#m)", "takes [12.50 ms](#m)"),
        (level(12_400, unit="1/s"), "handles [9.1k req/s](#m)", "handles [12.4k req/s](#m)"),
        (level(1_234_567, unit="B"), "[9.000 Bytes](#m)", "[1.234.567 Bytes](#m)"),
        (level(1.2345), "dauert [9.000,0 ms](#m)", "dauert [1.234,5 ms](#m)"),
        (level(2.615), "dauert [0,900 s](#m)", "dauert [2,6150 s](#m)"),
        (level(0.615), "dauert [0,900 s](#m)", "dauert [0,615 s](#m)"),
        (level(99), "takes [1.000 s](#m)", "takes [99.000 s](#m)"),
        (level(100), "takes [1.000 s](#m)", "takes [1.000 s](#m)"),
        (level(100), "takes [0.900 s](#m)", "takes [100.000 s](#m)"),
        (level(1e-11), "takes [1 s](#m)", "takes [0.00000000001 s](#m)"),
        (level(1e-12), "takes [1 s](#m)", "takes [1 s](#m)"),
        # A bare number takes the nearest unit, if one brings it within a factor of ten.
        (level(0.2), "dauert [20](#m)", "dauert [200](#m)"),
        (level(0.2), "dauert [19](#m)", "dauert [19](#m)"),
        (level(0.2), "dauert [0.5](#m)", "dauert [0.2](#m)"),
        (level(0.2), "dauert [0](#m)", "dauert [0](#m)"),
        (level(200, unit=""), "scores [1](#m)", "scores [200](#m)"),
        (comparison(4), "um [5](#m) schneller", "um [4](#m) schneller"),
        (comparison(4), "um [70](#m) schneller", "um [70](#m) schneller"),
        (difference(0.002), "kostet [9 ms](#m)", "kostet [9 ms](#m)"),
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
    left = judged(metric, rewritten(text, judged(metric, text)))
    # `1 ms` for 1 s has the wrong unit, so its digits are only shown.
    assert all("the digits that another unit would have" in found.remedy for found in left)


@settings(max_examples=300)
@given(speedups(), st.sampled_from(QUALIFIERS), st.floats(1.1, 3), st.integers(0, 2), st.booleans())
def test_no_figure_far_past_the_flattering_end_agrees(
    judged, speedup, qualifier, excess, decimals, is_percent
):
    best = (speedup[2] - 1) * 100 if is_percent else speedup[2]
    number = f"{best * excess + 10**-decimals:.{decimals}f}"
    text = FORMS[is_percent].format(q=qualifier, n=number)
    assert [found.kind for found in judged(comparison(*speedup), text)] == [Kind.QUANTITY_MISMATCH]
