import random

import pytest

from holdwater.markup import markups
from holdwater.markup.blocks import TooDeep
from holdwater.markup.candidates import Spots
from holdwater.markup.markups import read_document
from holdwater.markup.runs import spare_lines
from tests.markup.reading import ENDINGS, cells, covered, headed, read_near

CLAIM = "It is 3x faster."


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("unit", ["[", "<b>", "|a", "a\n", "- a\n", "<p>a</p>\n\n", "`a` "])
def test_a_claim_keeps_its_place_between_millions_of_copies(ending, unit):
    flood = unit * 1_000_000
    source = f"{flood}\n\n{CLAIM}\n\n{flood}"
    spot = source.index("3x")
    (text,) = cells(read_document(f"a.{ending}", source, [spot]))
    at = text.visible.index("3x faster")
    assert (text.starts[at], text.ends[at + 1]) == (spot, spot + 2)


@pytest.mark.parametrize("copies", [4000, 4001])
@pytest.mark.parametrize(
    ("ending", "start", "unit"),
    [
        ("md", "", "```````\n"),
        ("md", "", "## Part {}\n\n"),
        ("adoc", "[cols=3]\n|===\n|a |b |c\n\n", "|cell {}\n"),
        ("rst", "Top\n===\n\n", "Part {}\n---------\n\n"),
    ],
)
def test_leaving_copies_out_changes_no_block(monkeypatch, ending, start, unit, copies):
    assert_read_alike(
        monkeypatch, ending, start + "".join(map(unit.format, range(copies))) + f"|{CLAIM}"
    )


def wordings(count):
    chance = random.Random(1)
    words = ["fox", "a dog", "`code`", "[it](a/b.md)", "Here, too.", "v12"]
    return [" ".join(chance.choices(words, k=3)) + " end" for _ in range(count)]


@pytest.mark.parametrize(
    ("ending", "start", "unit", "end"),
    [
        ("md", "Results:\n\n", "- {}\n", "- "),
        ("md", "", "7. {}\n   - so on\n", "   - "),
        ("md", "|tool|note|\n|-|-|\n", "| {} | so on |\n", "| last | "),
        ("md", "# Top\n", "## {}\n", ""),
        ("html", "<ul>\n", "<li>{}</li>\n", "<li>"),
        ("rst", "Results:\n\n", "- {}\n", "- "),
        ("adoc", "[cols=3]\n|===\n|a |b |c\n\n", "|{}\n", "|"),
    ],
)
def test_leaving_out_lines_that_are_alike_changes_no_block(monkeypatch, ending, start, unit, end):
    source = start + "".join(map(unit.format, wordings(6001))) + end + CLAIM
    assert list(spare_lines(source, Spots([source.index("3x")])))
    assert_read_alike(monkeypatch, ending, source)


@pytest.mark.parametrize(
    ("unit", "odd"),
    [
        ("- {}", "```"),
        ("{}", "1. fox"),
        ("<p>{}", "<pre>fox"),
        ("[fox]: {}", "[dog]: fox"),
        (".. note:: {}", ".. code:: fox"),
        ("{} {{fox}}", "fox {dog}"),
        ("{} |fox|", "fox |dog|"),
    ],
)
def test_a_line_with_other_markup_or_another_name_is_never_left_out(unit, odd):
    half = "".join(unit.format("fox") + "\n" for _ in range(6000))
    cuts = list(spare_lines(f"\n{half}{odd}\n{half}", Spots([])))
    assert cuts
    assert not any(start <= len(half) + 1 < end for start, end in cuts)


def assert_read_alike(monkeypatch, ending, source):
    def blocks(huge):
        monkeypatch.setattr(markups, "_HUGE", huge)
        return [
            (
                block.headings,
                block.lead_in,
                [(t.visible, list(t.starts)) for t in block.cells + block.header],
            )
            for block in read_near(ending, source, "3x").blocks
        ]

    assert blocks(0) == blocks(len(source) + 1)


def test_a_header_and_a_suppression_reach_over_the_copies():
    rows = "|a|b|\n" * 100_000
    source = f"<!-- holdwater: allow why -->\n\n|tool|ms|\n|-|-|\n{rows}|c|12|\n"
    document = read_document("a.md", source, [5, source.index("12")])
    assert headed(document) == [[("tool", "c"), ("ms", "12")]]
    assert covered(source, document) == ["c", "12"]


def test_repeated_nesting_is_refused_at_its_place():
    before = "a\n" * 100_000
    with pytest.raises(TooDeep) as refusal:
        read_near("md", before + "> " * 100_000 + CLAIM, "3x")
    assert refusal.value.offset - len(before) in range(200, 204)
