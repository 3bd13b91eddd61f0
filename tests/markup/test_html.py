import pytest

from holdwater.markup.blocks import BlockKind
from tests.markup.reading import headed, links, position, prose, read, read_near


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<!DOCTYPE html><title>a</title><meta content='3x'><P>b<P>c", "a / b / c"),
        ("<script>'<p>3x'</script><style>a{}</style><pre>3x</pre>a <code>b</code>", "a #"),
        ('<p title="a > 3x">a <b>3</b>&times;\n     b<img alt="c &amp; d"></p>', "a 3× b / c & d"),
        ("<!-- <p>3x</p> --><div>a<div>b</div>c</div>", "a / b / c"),
        ("<p>a < b, **c** `d`", "a < b, **c** `d`"),
        ("---\ntitle: a\n---\n<p>{{ b }}", "a / #######"),
        ("<table><tr><td><h3>a</h3>b<td>c</table>", "a / b / c"),
    ],
)
def test_what_is_prose(source, expected):
    assert prose("html", source) == expected


def test_positions_and_links():
    source = '<p>It&rsquo;s\n  <A class=b HREF="E.md#a"><em>3x</em></A> faster'
    assert position("html", source, "3x faster") == ["2:32"]
    assert links(read_near("html", source, "E.md")) == [("3x", "E.md#a")]


def test_headings_outlast_their_divisions_and_lists_have_lead_ins():
    source = "<div><h1>Top</h1></div><h2>New</h2><p>Gains:</p><ul><li>a<li>3x</ul>"
    (block,) = read_near("html", source, "3x").blocks
    assert (block.kind, block.headings, block.lead_in) == (BlockKind.ITEM, ("Top", "New"), "Gains:")


def test_a_table_with_spans_and_without_end_tags():
    source = """
        <table><caption>Times</caption>
        <thead><tr><th rowspan=2>tool<th colspan="2">ms<tr><td>p50<td>p99</thead>
        <tr><th rowspan=2>a<td>1<td>2
        <tr><td>3<td><p>4
        </table>
        """
    assert headed(read("html", source)) == [
        [("tool", "a"), ("ms p50", "1"), ("ms p99", "2")],
        [("ms p50", "3"), ("ms p99", "4")],
    ]
    assert read_near("html", source, "3").blocks[0].lead_in == "Times"


def test_a_first_row_serves_as_the_header_only_without_numbers():
    assert headed(read("html", "<table><tr><td>p99<tr><td>1</table>")) == [[("p99", "1")]]
    assert headed(read("html", "<table><tr><td>in 2 ms<tr><td>1</table>")) == []


def test_a_span_of_zero_is_one_column():
    source = "<table><tr><th>tool<th>ms<tr><td colspan=0>a<td>1</table>"
    assert headed(read("html", source)) == [[("tool", "a"), ("ms", "1")]]
