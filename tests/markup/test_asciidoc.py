import pytest

from holdwater.markup.blocks import BlockKind, Comment
from holdwater.model.errors import Unreadable
from tests.markup.reading import (
    cells,
    headed,
    links,
    position,
    prose,
    read,
    read_near,
    shown,
)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("*a* _b_ **4**3 [.red]#c# `d` `+e+` +f+ a_b_c 2 * 3", "a b 43 c # # f a_b_c 2 * 3"),
        ("3{nbsp}ms &times; +\nb ~3x/~5x kbd:[F1] {unset}", "3\xa0ms × b ~3x/~5x ## #######"),
        ("3xfootnote:[a] 4x.footnote:[b]", "3x a 4x. b"),
        ("----\n3x\n----\n\n....\n3x\n....\n\n 3x\n\n[source,c]\n3x\n\n////\n3x\n////\na", "a"),
        ("a\n// 3x\nb", "a b"),
        ("NOTE: a\n\n[TIP]\n.T\n====\nb\n\n****\nc\n****\n====", "a / T / b / c"),
        (
            "* a\nb\n** c\n+\nd\n* e\n\nterm:: f\n\nother::\n  g",
            "a b / c / d / e / term:: f / other:: g",
        ),
        (":description: a\n:width: 50%\n\nifdef::x[b]\ninclude::3x.adoc[]", "a / b"),
        ('image::a.png["a, b",300]\n\nimage:c.png[width=50%,alt=c]', "a, b / c"),
        ("++++\n<p>a</p>\n++++", "a"),
    ],
)
def test_what_is_prose(source, expected):
    assert prose("adoc", source) == expected


@pytest.mark.parametrize(
    "source",
    [
        "is link:E.md#a[2.6x] now",
        "is *link:E.md#a[_2.6x_^]* now",
        'is link:E.md#a["2.6x",window=_blank] now',
        "is xref:E.md#a[2.6x] now",
        "is <<E.md#a,2.6x>> now",
        ":report: E.md\n:fast: {report}#a\n\nText\n\nis link:{fast}[2.6x] now",
        "image:a.png[2.6x,link=E.md#a]",
        "link:E.md#a[image:a.png[2.6x]]",
    ],
)
def test_citations(source):
    assert links(read_near("adoc", source, "E.md")) == [("2.6x", "E.md#a")]


def test_a_url_takes_its_text():
    assert links(read("adoc", "https://a.b/E.md#a[2.6x]")) == [("2.6x", "https://a.b/E.md#a")]


@pytest.mark.parametrize("comment", ["+++<!--metric:a-->+++", "pass:[<!--metric:a-->]"])
def test_a_comment_passes_through(comment):
    (text,) = cells(read("adoc", f"2.6x{comment} faster"))
    assert (text.visible, text.comments) == ("2.6x faster", (Comment(4, "metric:a"),))


def test_an_attribute_is_read_in_its_sentence_and_placed_at_its_definition():
    assert position("adoc", ":gain: 2x\n:gain: 3x\n\nIt is {gain} faster.", "3x faster") == ["2:8"]


def test_attributes_that_multiply_cannot_fill_the_memory():
    entries = "".join(f":a{n + 1}: " + f"{{a{n}}}" * 99 + "\n" for n in range(4))
    with pytest.raises(Unreadable, match="10 MB"):
        shown("adoc", f":a0: {'3x ' * 99}\n{entries}\n{{a4}}")


def test_headings_and_lead_ins():
    source = "= Top\n\n== Old\n\n[#id]\nNew\n---\n\n.Gains\n* [x] 3x"
    (block,) = read_near("adoc", source, "3x").blocks
    assert (block.headings, block.lead_in) == (("Top", "New"), "Gains")
    assert (block.kind, block.is_task) == (BlockKind.ITEM, True)


@pytest.mark.parametrize(
    "source",
    [
        "|===\n|tool |ms\n\n|a b\n|12\n|===",
        '[cols="1,>1",options="header"]\n|===\n|tool\n|ms\n|a\nb >|*12*\n|===',
        "[%header,cols=2*]\n|===\n|tool\n|ms\n// note\na|* a\n* b\n|12\n|===",
        '[%header,format=csv]\n|===\ntool,ms\n"a b",12\n|===',
        ",===\ntool,ms\n\na b,12\n,===",
    ],
)
def test_tables(source):
    assert headed(read_near("adoc", source, "12")) == [[("tool", "a b"), ("ms", "12")]]


def test_cells_that_span():
    source = "|===\n|tool |p50 |p99\n\n.2+|a |1 |2\n|3 |4\n2+|b |5\n|==="
    assert headed(read("adoc", source))[1:] == [
        [("p50", "3"), ("p99", "4")],
        [("tool", "b"), ("p99", "5")],
    ]
