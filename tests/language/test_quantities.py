"""A quantity is read as the person who typed it means it."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdwater.language.sentences import Sentence
from tests.detector.scanning import cited, figures, lexicon


def quantity(typed):
    return cited(f"It gives «{typed}» here.").quantity


def values(found):
    factor = found.unit.factor if found.unit else 1
    return pytest.approx([number.value * number.scale * factor for number in found.numbers])


@pytest.mark.parametrize(
    ("typed", "form", "expected"),
    [
        *((it, "multiplier", [3]) for it in
          ("3x", "3X", "3×", "3 ×", "3\xa0×", "×3", "3 times", "three times", "3-fold", "threefold",
           "3:1", "třikrát", "3krát")),
        ("twice", "multiplier", [2]),
        ("an order of magnitude", "multiplier", [10]),
        ("five orders of magnitude", "multiplier", [1e5]),
        ("6 orders of magnitude", "multiplier", [1e6]),
        ("2-3 orders of magnitude", "multiplier", [100, 1000]),
        ("one to two orders of magnitude", "multiplier", [10, 100]),
        ("two and a half times", "multiplier", [2.5]),
        ("2 3/4 times", "multiplier", [2.75]),
        ("2,6×", "multiplier", [2.6]),
        ("10-100x", "multiplier", [10, 100]),
        ("2x to 5x", "multiplier", [2, 5]),
        *((it, "percent", [40]) for it in
          ("40%", "40 %", "40\u202f%", "40％", "40 percent", "forty per cent", "40 procent")),
        ("21,5 %", "percent", [21.5]),
        ("twenty-five percent", "percent", [25]),
        ("30–50%", "percent", [30, 50]),
        ("30 až 50 %", "percent", [30, 50]),
        ("−12%", "percent", [-12]),
        ("4 pp", "points", [4]),
        ("4 percentage points", "points", [4]),
        ("half", "fraction", [0.5]),
        ("a third", "fraction", [1 / 3]),
        ("three quarters", "fraction", [0.75]),
        ("2/3", "fraction", [2 / 3]),
        ("9 out of 10", "fraction", [0.9]),
        ("polovinu", "fraction", [0.5]),
        ("0.91", "bare", [0.91]),
        ("1,234", "bare", [1234]),
        ("1,23", "bare", [1.23]),
        ("1.234", "bare", [1.234]),
        ("1.234,5", "bare", [1234.5]),
        ("1,234.5", "bare", [1234.5]),
        ("12\xa0000", "bare", [12000]),
        ("1.5k", "bare", [1500]),
        ("a hundred and five", "bare", [105]),
        ("one hundred twenty-five", "bare", [125]),
        ("two hundred thousand", "bare", [2e5]),
        ("two hundred fifty thousand", "bare", [2.5e5]),
        ("two thousand five hundred six", "bare", [2506]),
        ("one and a half million", "bare", [1.5e6]),
    ],
)  # fmt: skip
def test_forms(typed, form, expected):
    found = quantity(typed)
    assert (found.text.split(), found.form, found.unit) == (typed.split(), form, None)
    assert expected == values(found)


@pytest.mark.parametrize(
    ("typed", "base", "expected"),
    [
        ("12 ms", "s", [0.012]),
        ("12µs", "s", [12e-6]),
        (".5 seconds", "s", [0.5]),
        ("half a second", "s", [0.5]),
        ("a tenth of a second", "s", [0.1]),
        ("3 cents", "USD", [0.03]),
        ("5,000 output tokens", "tokens", [5000]),
        ("1950 MB/s", "B/s", [1.95e9]),
        ("2m23s", "s", [143]),
        ("1 h 30 min", "s", [5400]),
        ("12 ± 2 ms", "s", [0.012]),
        ("2–5 s", "s", [2, 5]),
        ("239B", "B", [239]),
        ("4,2 kB", "B", [4200]),
        ("3 MiB", "B", [3 * 2**20]),
        ("2.5 GB/s", "B/s", [2.5e9]),
        ("800 Mbps", "B/s", [1e8]),
        ("800 MBps", "B/s", [8e8]),
        ("800 Kb/s", "B/s", [1e5]),
        ("two hundred and fifty ms", "s", [0.25]),
        ("1.5 ± 0.1M ops/s", "1/s", [1.5e6]),
        ("15,000 ± 2k ops/s", "1/s", [15000]),
        ("tens of millions of requests per second", "1/s", [1e7]),
        ("hundreds of millions of requests per second", "1/s", [1e8]),
        ("1.2M requests per second", "1/s", [1.2e6]),
        ("600 rows/min", "1/s", [10]),
        ("45 tok/s", "1/s", [45]),
        ("26B tokens", "tokens", [26e9]),
        ("10-20k input tokens", "tokens", [1e4, 2e4]),
        ("4 000 tokenů", "tokens", [4000]),
        ("$1.5k", "USD", [1500]),
    ],
)
def test_units(typed, base, expected):
    found = quantity(typed)
    assert (found.text, found.form, found.unit.base) == (typed, "amount", base)
    assert expected == values(found)


@pytest.mark.parametrize(
    ("qualifier", "forms"),
    [
        ("exact", ["3x"]),
        ("about", ["~3x", "about 3x", "nearly 3x", "≈ 3x", "zhruba 3x"]),
        ("over", ["over 3x", "at least 3x", ">3x", "3x+", "3x or more", "alespoň 3x"]),
        ("under", ["under 5 ms", "<5 ms", "sub-5ms", "5 ms or less", "no more than 5 ms"]),
        ("under", ["smaller than 5 kB", "faster than 5 ms", "sub-second", "not over 5 ms"]),
        ("up to", ["up to 3x", "as much as 3x", "up to about 3x", "až 3x"]),
    ],
)
def test_qualifiers(qualifier, forms):
    assert {it: quantity(it).qualifier for it in forms} == dict.fromkeys(forms, qualifier)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("between two hundred and five hundred ms", [0.2, 0.5]),
        ("between five hundred and two thousand ms", [0.5, 2]),
        ("a million one-byte keys", [1]),
    ],
)
def test_two_numbers_in_words_are_not_added_up(typed, expected):
    assert expected == values(quantity(typed))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It makes «version 5 an order of magnitude faster».", 10),
        ("It makes «Python 3.11 orders of magnitude faster».", 100),
        ("It makes Node 8 «orders of magnitude» faster.", 100),
        ("It is «several orders of magnitude» faster.", 100),
        ("It is 5 orders of magnitude<!--metric:a--> faster.", 1e5),
    ],
)
def test_only_a_count_says_how_many_orders_of_magnitude(text, expected):
    found = cited(text).quantity
    assert (values(found), found.is_order_of_magnitude) == ([expected], True)


@pytest.mark.parametrize(
    "source", ["Rate (k ops/s): «50 ± 2»", "| tool | rate (k ops/s) |\n|-|-|\n| ours | «50 ± 2» |"]
)
def test_the_scale_in_a_label_holds_for_a_figure_and_its_spread(source):
    found = cited(source).quantity
    assert values(found) == [50_000]
    assert found.spread.value * found.spread.scale == 2000


def test_a_number_keeps_how_it_was_typed_for_a_fix():
    (number,) = quantity("1\xa0234,50 ms").numbers
    assert (number.decimals, number.decimal_mark, number.group_mark) == (2, ",", "\xa0")
    assert (number.digits.column, number.digits.end_column) == (11, 19)


@pytest.mark.parametrize(
    "typed",
    ["twice", "**3**.1x", "&#51;x", "2m23s", "10^6 ops/s", "1:30 min", "2 1/2 times",
     "5 orders of magnitude", "2-3 orders of magnitude"],
)  # fmt: skip
def test_digits_that_a_fix_could_not_rewrite_have_no_place(typed):
    assert quantity(typed).numbers[0].digits is None


@given(
    st.integers(1, 10**9),
    st.integers(0, 2),
    st.sampled_from([("", "."), (",", "."), ("", ","), ("\xa0", ","), ("\u202f", ".")]),
)
def test_a_written_number_is_read_back(digits, decimals, marks):
    value = digits / 10**decimals
    typed = f"{value:,.{decimals}f}".translate(dict(zip(b",.", marks, strict=True)))
    (number,) = quantity(f"{typed} ms").numbers
    assert (number.value, number.decimals) == (value, decimals)


SIGNS = [*"0129.,-–/:%x×+±~$<( )²٣９½smkB", "  ", "000", "e9", "e-", "ms"]
WORDS = "a half third twice ten of to from and between per than faster up factor tokens sub"
WORDS += " hundred thousand"
PIECES = st.sampled_from([*SIGNS, *(f" {word} " for word in WORDS.split())])


@given(st.lists(st.lists(PIECES, max_size=14).map("".join), min_size=10, max_size=10))
def test_any_text_gives_finite_quantities_that_do_not_overlap(texts):
    for text in texts:
        words, done = lexicon().dictionary.tokenize(text), 0
        for mention in Sentence(words).mentions:
            first, stop = mention.outer
            assert done <= first <= mention.first < mention.stop <= stop <= len(words), text
            assert math.isfinite(mention.value), text
            done = stop
        source = f"It [{text}](EVIDENCE.md#m).\n\n| a | {text} |\n|-|-|\n| {text} | 1.5 |\n"
        for figure in figures(source):
            location, shown = figure.quantity.location, figure.quantity.text
            typed = source.split("\n")[location.line - 1][
                location.column - 1 : location.end_column - 1
            ]
            # Two dollar signs may enclose math, and then show nothing.
            assert typed.replace("$", "").split() == shown.replace("$", "").split(), text
