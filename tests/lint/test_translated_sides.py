"""A Chinese or Japanese sentence that gives the gain to the control is refused."""

import pytest

from tests.lint.bench import said


@pytest.mark.parametrize(
    "form", ["{} 比 {} 快 [3 倍](#speedup)。", "{} は {} より[3倍](#speedup)速い。"]
)
def test_the_names_must_stand_on_their_own_sides(bench, form):
    assert not said(bench, form.format("new", "old"), strict=True)
    assert said(bench, form.format("old", "new"))


@pytest.mark.parametrize(
    "text", ["Es ist [3](#speedup) Prozent schneller.", "[3할](#speedup) 빠름"]
)
def test_a_ratio_in_a_unit_that_cannot_be_read_warns(bench, text):
    assert not said(bench, text)
    (warning,) = said(bench, text, strict=True)
    assert "`units`" in warning.remedy
