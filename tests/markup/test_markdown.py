import csv

import pytest

from holdwater.markup.blocks import BlockKind, Comment
from holdwater.repo.text import decode
from tests.markup.reading import (
    cells,
    headed,
    line,
    links,
    position,
    prose,
    read,
    read_near,
    shown,
)
from tests.support import shared

FRONT_MATTER = "---\ntitle: T\n---\n\n\nIt is 3x faster."


@pytest.mark.parametrize(
    ("source", "needle", "places"),
    [
        ("Run `3x faster` as a flag.\n\nIt is 3x faster now.", "3x faster", ["3:7"]),
        ("It&rsquo;s 3&times; faster.", "3× faster", ["1:12"]),
        ("It is **3x** faster.", "3x faster", ["1:9"]),
        (FRONT_MATTER, "3x faster", ["6:7"]),
        (decode("", FRONT_MATTER.encode("utf-8-sig")), "3x faster", ["6:7"]),
        ("- It is 3x\n  faster.\n\n> It is 3x\n> faster.", "3x faster", ["1:9", "4:9"]),
        ("🚀\tis\t3x   faster", "3x faster", ["1:6"]),
        ("| a | b |\n|-|-|\n| 3x \\| | **3x** |", "3x", ["3:3", "3:13"]),
        ("![](https://img.shields.io/badge/tokens_saved-54%25-green)", "54%", ["1:47"]),
    ],
)
def test_positions(source, needle, places):
    assert position("md", source, needle) == places


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a `b` c <code>d</code>", "a # c #"),
        ("see https://a.b/3x, or <https://a.b>.", "see ##############, or ###########."),
        ("{% if a > 1 %} b {{ c }}", "############## b #######"),
        ("$n^2$ and $$a$$", "### and #"),
        ("from $5 to $9, or $1/$2", "from $5 to $9, or $1/$2"),
        (r"$3\times$ faster, 4$\times$ less", "3× faster, 4× less"),
        ("3x[^1] and 4x<sup>2</sup>\n\n[^1]: note\n\n    more", "3x and 4x 2 / note / more"),
        ("a<br>b ~~c~~ ~3x to ~5x", "a b c ~3x to ~5x"),
        ("snake_case_name 2 * 3 * 4", "snake_case_name 2 * 3 * 4"),
        ("# Title {#id} #", "Title"),
        ("a\n\n    code\n\n```\ncode\n```\n\n<pre>\ncode\n</pre>\n\nb", "a / b"),
        ('!!! note "Title"\n\n    a\n\n        code\n\nb', "Title / a / b"),
        ('=== "Tab"\n    ??? tip\n        a', "Tab / tip / a"),
        (":::tip Title\na\n:::\n::: warning\nb\n:::", "Title / a / b"),
        ("```{note}\na\n```\n```{code-block}\nb\n```\nc", "a / c"),
        ("<details>\n<summary>a</summary>\n\n**b**\n</details>", "a / b"),
        ("---\n\n# 3x\n\n---\n", "3x"),
    ],
)
def test_what_is_prose(source, expected):
    assert prose("md", source) == expected


ECONOMICS = {
    "template/closing-tag": "########################### tokens ###########",
    "emphasis/bold-underscores": "Quillfox removes 29% of your context.",
    "emphasis/between-number-and-sign": "Quillfox takes 43% off the bill.",
    "emphasis/on-vocabulary": "Quillfox sheds 23% of its tokens on a second pass.",
    "wrap/number-on-first-line": "Quillfox discards 44% of the incoming context.",
    "block/blank-line": "Quillfox reports on context / 15% of builds are nightly.",
    "block/heading": "Quillfox billing / 55% of accounts use single sign-on",
    "block/bullets": "Quillfox lists each prompt / 65% of its rules autofix",
    "block/thematic-break": "Quillfox usage / 75% of options have defaults",
    "fence/claim-inside": "",
    "fence/apart-from-prose": "Quillfox indexes the context",
    "front-matter/separate-keys": "Quillfox prompts / 85% drafted / Hello.",
    "html/tags-around-number": "Quillfox takes 49% off your tokens.",
    "html/attribute-text": "Quillfox trims tokens by 53%",
    "form/html-tag-touches-vocabulary": "Quillfox strips 54% of your tokens",
    "form/html-tag-before-sign": "Quillfox strips 54% of your tokens.",
    "form/entity-nbsp": "Quillfox strips 54\xa0% of your tokens.",
    "form/entity-percent": "Quillfox strips 54% of your tokens.",
    "form/escaped-percent": "Quillfox strips 54% of your tokens.",
    "form/link-text": "Quillfox uses 54% fewer tokens.",
    "form/table-header": "tool / tokens saved / Quillfox / 54%",
    "form/badge": "badge / tokens saved 54%",
    "form/wrapped-blockquote": "Quillfox cuts tokens by 54 percent.",
    "not-a-claim/css": "Quillfox usage",
    "not-a-claim/url-escape": "See the Quillfox usage guide.",
    "not-a-claim/html-comment": "",
}


def test_the_markup_of_the_economics_cases():
    lines = shared("cases/economics.tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    sources = {row["case"]: row["markdown"].replace("\\n", "\n") for row in rows}
    assert {case: prose("md", sources[case]) for case in ECONOMICS} == ECONOMICS


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("https://img.shields.io/badge/speed-3x%20faster-blue.svg?style=flat", "speed 3x faster"),
        ("https://img.shields.io/badge/3%C3%97_faster-blue", "3× faster"),
        ("https://shields.io/badge/a__b-30--50%25-red", "a_b 30-50%"),
        ("http://img.shields.io/:coverage-98%-green.png", "coverage 98%"),
        ("https://img.shields.io/badge/-2_ms-red?label=p99+latency", "p99 latency 2 ms"),
        ("https://img.shields.io/static/v1?message=2%20kB&amp;label=size&color=red", "size 2 kB"),
        ("https://img.shields.io/badge/dynamic/json?label=3x&url=u", None),
        ("https://img.shields.io/npm/v/a-3x-b", None),
        ("https://example.org/badge/a-3x-b", None),
    ],
)
def test_badges(url, words):
    for source in (f"![]({url})", f'<img src="{url}">', f"![][b]\n\n[b]: {url}"):
        assert shown("md", source) == ([words] if words else [])


@pytest.mark.parametrize(
    "source",
    [
        "[![3x](https://img.shields.io/badge/speed-3x-red)](E.md#a)",
        '<a href="E.md#a"><img alt="3x" src="https://img.shields.io/badge/speed-3x-red"></a>',
        "[![3x][b]][e]\n\n[b]: https://img.shields.io/badge/speed-3x-red\n[e]: E.md#a",
    ],
)
def test_a_link_around_a_badge_covers_it_and_its_alt_text(source):
    document = read("md", source)
    assert [block.kind for block in document.blocks] == [BlockKind.ALT, BlockKind.BADGE]
    assert links(document) == [("3x", "E.md#a"), ("speed 3x", "E.md#a")]


@pytest.mark.parametrize(
    "source",
    [
        'is [**2.6**](E.md#a "title") now',
        "is [2.6](<E.md#a>) now",
        "is <a href='E.md#a'>2.6</a> now",
        "is [2.6][Two  Words] now\n\nText\n\n[two words]: E.md#a",
        "is [2.6] now\n\nText\n\n[2.6]:\n  E.md#a 'title'",
        "```\n[r]: other\n```\n\nis [2.6][r] now\n\n[r]: E.md#a",
    ],
)
def test_a_spot_on_a_target_gives_the_block_that_links_to_it(source):
    assert links(read_near("md", source, "E.md")) == [("2.6", "E.md#a")]


@pytest.mark.parametrize("rest", ["```\n[r]: E.md#a\n```", "Text\n[r]: E.md#a", "    [r]: E.md#a"])
def test_what_only_looks_like_a_definition_cites_nothing(rest):
    assert links(read_near("md", f"is [2.6][r] now\n\nMore\n\n{rest}", "E.md")) == []


def test_a_comment_knows_the_character_after_it():
    (text,) = cells(read("md", "is **2.6x**<!-- metric:a --> faster"))
    assert text.comments == (Comment(len("is 2.6x"), "metric:a"),)


def test_headings_and_lead_ins():
    source = """
        Top
        ===
        ## Old
        ### Deep
        ## *New*
        > # Quoted

        Results:

        - parent
          - [x] 3x
        """
    (block,) = read_near("md", source, "3x").blocks
    assert (line(block), block.kind, block.is_task) == ("3x", BlockKind.ITEM, True)
    assert (block.headings, block.lead_in) == (("Top", "New"), "parent")
    assert read_near("md", source, "- parent").blocks[0].lead_in == "Results:"


TABLE = "Times:\n\n| tool | [ms](E.md#a) |\n|---|--:|\n| a | 1 |\n| b | 2 | extra |\n| c |\n"


def test_a_table_gives_the_rows_with_a_spot():
    document = read_near("md", TABLE, "1")
    assert headed(document) == [[("tool", "a"), ("ms", "1")]]
    assert document.blocks[0].lead_in == "Times:"


def test_a_spot_in_the_header_gives_every_row_and_loses_no_cell():
    assert headed(read_near("md", TABLE, "E.md"))[1:] == [
        [("tool", "b"), ("ms", "2"), ("", "extra")],
        [("tool", "c")],
    ]


def test_an_html_table_goes_on_past_the_markdown_in_its_cells():
    source = "<table><tr><th>ms</th></tr><tr><td>\n\nText\n\nAnd **3**\n\n</td></tr></table>"
    assert headed(read_near("md", source, "3")) == [[("ms", "Text And 3")]]


def test_blocks_without_a_spot_are_left_out():
    source = "One\n\n```\n3x\n\nTwo\n```\n\nThree\n\n<!--\n\nFour 3x\n\n-->\n\nFive 3x\n\nSix"
    assert [line(block) for block in read_near("md", source, "3x").blocks] == ["Five 3x"]
    assert not read_near("md", source, "Four").blocks
    assert not read_near("md", source, "Two").blocks


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "import A from 'a'\nexport const b = {\n\n  c: '3x',\n}\n\nimport it now",
            "import it now",
        ),
        ("<Tabs>\n    <Tab a={{b: 1}}>\n        a\n\n        - b\n    </Tab>\n</Tabs>", "a / b"),
        ('<Card\n  title="3x"\n\n  on={() => a > 1}\n/>\na', "a"),
        ("<A>a</A>\n<A>b</A>", "a / b"),
        ("a {b * 2} c{' '}<B c={<i/>}>**d**</B> <>e</>", "a ####### c d e"),
        ("{/*\n\n  it's } 3x\n\n*/}\n\na", "a"),
        ("<A>\n  ```js\n  3x\n  ```\n</A>", ""),
        ("<pre>\n{`\n3x\n`}\n</pre>\n\n<p>a\nb</p>", "a b"),
        ("a < b and { c", "a < b and { c"),
    ],
)
def test_what_is_prose_in_mdx(source, expected):
    assert prose("mdx", source) == expected


def test_prose_inside_a_component_has_its_position():
    assert position("mdx", "<Callout>\n  It is 3x faster.\n</Callout>", "3x faster") == ["2:9"]


def test_mdx_comments_and_tables():
    source = """
        <table>
          <tr><th>ms</th></tr>
          <tr>
            <td>**2**{/* metric:a */}</td>
          </tr>
        </table>
        """
    document = read("mdx", source)
    assert headed(document) == [[("ms", "2")]]
    assert cells(document)[-1].comments == (Comment(1, "metric:a"),)


@pytest.mark.parametrize("tag", ["<div markdown>", '<div class="a" markdown="1" id="b">'])
@pytest.mark.parametrize("body", ["### Title\n[40%](a#m) fewer", "    [40%](a#m) fewer"])
def test_markdown_goes_on_right_under_a_tag_that_asks_for_it(tag, body):
    assert links(read("md", f"{tag}\n{body}\n</div>\n")) == [("40%", "a#m")]
    assert not links(read("md", f'<div class="markdown">\n{body}\n</div>\n'))


@pytest.mark.parametrize("typed", ["% holdwater: allow why", "{/* holdwater: allow why */}"])
def test_the_comments_of_myst_and_docusaurus_suppress(typed):
    source = f"A\n\n{typed}\n\nB\n\nC"
    document = read("md", source)
    assert [(it.words, source[slice(*it.covers)]) for it in document.directives] == [
        ("allow why", "B")
    ]
    assert len(document.blocks) == 3


def test_a_comment_of_docusaurus_cites_in_a_markdown_file():
    assert cells(read("md", "3x{/* metric:a */}"))[0].comments == (Comment(2, "metric:a"),)


def test_a_percent_sign_that_wraps_is_no_comment():
    assert cells(read("md", "It is 40\n% faster."))[0].visible == "It is 40 % faster."
