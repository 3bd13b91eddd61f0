"""The search that knows Markdown passes over more, and still hides nothing."""

import random

import pytest

from holdwater.language.markdown_prefilter import candidates_in_markdown
from tests.detector.scanning import claims, lexicon, statements

# Each may change what the lines after it are: code, HTML, a comment or prose.
LINES = [
    *("", "", "", "```", "```", "````", "~~~", "  ```", "- ```", "> ```", "```{note}", "---"),
    *("<div>", "</div>", "<!--", "-->", "<b>a</b>", "<pre>", "</pre>", "<table><td>", "- item"),
    *("`", "a ` b", "``", "\\`", "$a`", "[a](b`c)", "[r]: a.md", "[", "](https://a.example)"),
    *("# Benchmarks", "| a | time (ms) |\n|-|-|", "| `b | 12.5 | c` |", "ours | 12.5"),
    *("It is 3x faster.", "It is 3", "times faster.", "`a` is always faster than `b`."),
    *("It is [twice][r] as fast.", "It is [3][r]x faster.", "It uses [half](https://a.example)"),
    *("the memory.", "parse   231 ns/op", "    parse `231 ns/op`", "| case 1 | 2.5 ms | 3 kB |"),
    *("| always faster | 3 |", "| 7 | *1 |", "| it takes just 5 ms | a |"),
]


def test_no_order_of_lines_hides_a_claim():
    chance = random.Random(1)
    found = 0
    for _ in range(1500):
        source = "\n".join(chance.choices(LINES, k=chance.randint(2, 9))) + "\n"
        everything = statements(source, use_prefilter=False)
        assert statements(source) == everything, source
        found += len(everything)
    assert found > 300


@pytest.mark.parametrize(
    "source",
    [
        "```rust\nlet a: [u8; 4] = b[0.5]; // always faster\n```\n",
        "Write `$1` or `5 % 2` there.",
        "See [issue 31][a] and [the test][].\n\n[a]: a.md\n",
        "It came in 2013\n\n[Others](a.md) have it.",
        f"It is always so. {'Words follow here. ' * 12}They use less memory.",
    ],
)
def test_what_surely_claims_nothing_wakes_no_parser(source):
    assert not candidates_in_markdown(source, lexicon().triggers)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# Benchmarks\n\n```\nparse   231 ns/op\n```\n", ["231 ns"]),
        ("```{note}\nIt is 3x faster.\n```\n", ["3x"]),
        ("<div>\n```\nIt is 3x faster.\n```\n", ["3x"]),
        ("<!--\n\n```\n-->\n\nIt is 3x faster.\n\n```\n", ["3x"]),
        ("A \\` says that it is 3x faster than `grep`.", ["3x"]),
    ],
)
def test_what_only_looks_like_code_is_searched(source, expected):
    assert claims(source) == expected


def test_a_long_url_keeps_no_two_numbers_apart():
    source = f"It cuts tokens from 90k [to](https://a.example/{'b/' * 300}) 12k."
    assert statements(source) == statements(source, use_prefilter=False) != ()


@pytest.mark.parametrize(
    "elsewhere",
    [
        "Text.\n[r]: a.md",
        "```\n\n[r]: a.md\n```",
        "<!--\n\n[r]: a.md\n-->",
        "    [r]: a.md",
        "[r]: no address",
    ],
)
@pytest.mark.parametrize("page", ["{0}\n\nText.\n\n{1}\n", "{1}\n\nText.\n\n{0}\n"])
def test_what_only_looks_like_a_definition_makes_no_link(elsewhere, page):
    assert claims(page.format(elsewhere, "It is t[wic][r]e as fast.")) == []
    assert claims(page.format("[r]: a.md", "It is t[wic][r]e as fast.")) == ["twice"]


def test_the_label_of_a_link_without_a_definition_is_searched():
    source = "Text.\n[tokens]: a.md\n\nText.\n\nIt cuts [the][tokens] from 90k to 12k.\n"
    assert statements(source) == statements(source, use_prefilter=False) != ()


@pytest.mark.parametrize(
    "source",
    ["| a | b |\n|-|-|\n| It is always`c` faster | 3 |\n", "Median latency\\[ \\](ms): 12\n"],
)
def test_a_word_that_touches_code_or_an_escaped_bracket_hides_no_claim(source):
    assert statements(source) == statements(source, use_prefilter=False) != ()
