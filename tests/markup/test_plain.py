import pytest

from tests.markup.reading import headed, links, prose, read_near


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a\nb\n\n- c\n  d\n- e", "a b / c d / e"),
        ("Run:\n\n    $ bench --gain 3x\n\nor:\n    set 4x\n\nb", "Run: / or: / b"),
        ("a\n\n    It is 3x faster.", "a / It is 3x faster."),
        ("    a\n\n    3x faster", "a / 3x faster"),
        ("Run::\n\n  It is 3x faster.\n\n```\n4x\n```\nb `c`", "Run:: / b #"),
        ("It  is   3x\nfaster  than  a", "It is 3x faster than a"),
    ],
)
def test_what_is_prose(source, expected):
    assert prose("txt", source) == expected


@pytest.mark.parametrize("source", ["Top\n===\n\nNew\n---\n3x", "# Top\n## Old\n## New\n3x"])
def test_headings(source):
    assert read_near("txt", source, "3x").blocks[0].headings == ("Top", "New")


@pytest.mark.parametrize(
    "source",
    [
        "Times:\ntool    p99 ms\na b         12",
        "    tool  p99 ms\n    ----  ------\n    a b   12",
        "tool\tp99 ms\na b\t12",
        "+------+--------+\n| tool | p99 ms |\n+------+--------+\n| a b  | 12     |",
    ],
)
def test_tables(source):
    assert headed(read_near("txt", source, "12")) == [[("tool", "a b"), ("p99 ms", "12")]]


def test_a_header_may_leave_its_first_column_empty():
    source = "     old   new\na    10    12\nb    11    13"
    assert headed(read_near("txt", source, "12")) == [[("", "a"), ("old", "10"), ("new", "12")]]


@pytest.mark.parametrize("source", ["is [2.6x](E.md#a)", "is [2.6x][r]\n\n[r]: E.md#a"])
def test_citations(source):
    assert links(read_near("txt", source, "E.md")) == [("2.6x", "E.md#a")]
