"""A huge document is read whole, or refused by the limit that it passes."""

import pytest

from holdwater.markup.limits import LINE_LIMIT, SIGN_LIMIT, refuse_if_too_large
from holdwater.model.errors import Unreadable
from tests.markup.reading import cells, headed, read_near


@pytest.mark.parametrize(
    ("unit", "limit", "problem"),
    [
        ("a\n", LINE_LIMIT, "has 500,001 lines, over the limit of 500,000"),
        *(
            (sign, SIGN_LIMIT, "has 2,000,001 signs of markup, over the limit of 2,000,000")
            for sign in ("|a", "[", "<b>", "- ", "1,")
        ),
    ],
)
def test_a_document_is_refused_just_past_a_limit(unit, limit, problem):
    refuse_if_too_large("a.md", unit * limit)
    with pytest.raises(Unreadable, match=problem):
        refuse_if_too_large("a.md", unit * (limit + 1))


@pytest.mark.parametrize(
    "row",
    [
        "| `parse` | 1,200 | [12 ms](EVIDENCE.md#a) | **3x** | ok |\n",
        "<tr><td>parse</td><td>1,200</td><td>12 ms</td><td>3x</td></tr>\n",
    ],
)
def test_a_table_of_100_000_rows_is_within_the_limits(row):
    refuse_if_too_large("a.md", row * 100_000)


def test_a_header_reaches_the_last_row_of_a_long_table():
    source = "|tool|ms|\n|-|-|\n" + "|a|b|\n" * 20_000 + "|c|12|\n"
    assert headed(read_near("md", source, "12")) == [[("tool", "c"), ("ms", "12")]]


def test_no_part_of_a_long_paragraph_is_left_unread():
    source = "**word** " * 25_000 + "`3x` 4x"
    (text,) = cells(read_near("md", source, "4x"))
    assert text.visible == "word " * 25_000 + "3x 4x"
    assert [text.visible[start:end] for start, end in text.code] == ["3x"]


def test_deep_nesting_is_refused_at_its_line():
    with pytest.raises(Unreadable) as refusal:
        read_near("md", "a\n\n" + "> " * 200 + "3x faster", "3x")
    assert refusal.value.line == 3


def test_html_and_markdown_that_nest_in_each_other_are_refused_too():
    layers = ["> " * depth + "<table><tr><td>" * 60 + "\n" + "> " * depth for depth in range(8)]
    with pytest.raises(Unreadable, match="is nested past the limit of 100"):
        read_near("md", "\n".join([*layers, "> " * 8 + "3x faster"]), "3x")


@pytest.mark.parametrize("ending", ["md", "rst"])
def test_nested_lists_within_the_limit_are_read(ending):
    (text,) = cells(read_near(ending, "- " * 99 + "3x faster", "3x"))
    assert text.visible == "3x faster"
