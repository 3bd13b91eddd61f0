"""What holds for any input, in every markup."""

import random
import re

import pytest

from holdwater.markup.markups import read_document
from holdwater.model.errors import Unreadable
from holdwater.repo.text import decode
from tests.markup.oracles import html_text, markdown_html
from tests.markup.reading import ENDINGS, cells, line, prose, read, read_near, shown
from tests.support import shared

COMMON = [
    "a",
    "3x",
    " ",
    " ",
    "\n",
    "\n",
    "\n\n",
    "\n\n",
    "  ",
    "    ",
    "\t",
    "é",
    "🚀",
    "表",
    "\\",
]
COMMON += ["*", "**", "_", "`", "``", "[", "]", "|", "- ", "1. ", ":", '"', "https://a.b/c", "\xa0"]
HTML = ["<b>", "</b>", "<p>", "</p>", "<table>", "<tr>", "<td>", "<th colspan=2>", "</td>"]
HTML += ["</table>", "<ul>", "<li>", "</ul>", "<!--", "-->", "<pre>", "</pre>", "<h2>", "</h2>"]
HTML += ["<a href=x>", "</a>", '<img alt="q">', "<code>", "</code>", "<", ">", "{{", "}}", "<br>"]
MARKDOWN = ["\n# ", "\n## ", "> ", "\n```\n", "\n  ```\n", "\n~~~\n", "\n---\n", "\n===\n", "!["]
MARKDOWN += ["](u)", "[r]", "\n\n[r]: u\n", "\n|-|-|\n", "\n|a|b|", "\n!!! note\n", "\n:::\n", "$"]
MARKDOWN += ["\n[^1]: ", "[^1]", "\n```{note}\n", "~~", "\n- ", "\n\nText", "---\nk: ", "\n> "]
RST = ["\n.. ", "\n.. note:: ", "::", "\n====\n", "\n== ==\n", "\n+--+--+\n", "\n|a |b |", "`_"]
RST += ["\n.. _a: u\n", "a_", "|s|", "\n.. |s| replace:: ", ":ref:`", " <u>", "\n:f: ", "\n   "]
RST += [
    "\n.. list-table::\n\n  * - ",
    "\n.. csv-table::\n\n  ",
    ",",
    "\n.. image:: ",
    "__",
    "\n-- --",
]
RST += ["\n   :alt: ", "\n+==+==+\n", "\n| ", "\n>>> ", "\n.. raw:: html\n\n  <p>", "\n__ u\n"]
RST += ["\n\nText", "\n\nText", "\n\na) ", "\n\nText\n----\n"]
ASCIIDOC = ["\n== ", "\n----\n", "\n====\n", "\n|===\n", "\n,===\n", "2+|", " a|", ".2+|", "\n* "]
ASCIIDOC += ["\n** ", "\n+\n", "\n.T", "\n[source]\n", "\n//", "link:u[", "image:u[", "{v}", "#"]
ASCIIDOC += ["\n:v: ", "+", "+++", "<<a,", ">>", "^", ":: ", "footnote:[", "\nifdef::a[", ",", "~"]
SUPPRESSIONS = ["<!-- holdwater: allow a -->", "\n.. holdwater: off a\n", "\n// holdwater: on\n"]
PIECES = {
    "md": COMMON + MARKDOWN * 2 + HTML,
    "mdx": COMMON
    + MARKDOWN
    + HTML
    + ["<A b={", "}", "{", "{/*", "*/}", "/>", "\nimport a from 'a'"],
    "rst": COMMON + RST,
    "adoc": COMMON + ASCIIDOC,
    "html": COMMON + HTML,
    "txt": COMMON + MARKDOWN + ["a  b\n", "::", "\n    "],
}


def soups(pieces, count, longest=40):
    chance = random.Random(count)
    return ("".join(chance.choices(pieces, k=chance.randint(1, longest))) for _ in range(count))


@pytest.mark.parametrize("ending", ENDINGS)
def test_any_text_is_read_and_each_character_comes_from_its_source(ending):
    for source in soups(PIECES[ending] + SUPPRESSIONS, 1500):
        document = read_document(f"page.{ending}", source, range(len(source)))
        for text in cells(document):
            assert_in_place(source, text)
        for directive in document.directives:
            assert "holdwater:" in source[directive.start : directive.end], repr(source)
            assert 0 <= directive.covers[0] <= directive.covers[1] <= len(source), repr(source)


def assert_in_place(source, text):
    for char, start, end in zip(text.visible, text.starts, text.ends, strict=True):
        assert 0 <= start <= end <= len(source), repr(source)
        # A space may stand for a tag or a line end, and a curly quote for AsciiDoc's marks.
        assert char in " “”" or source[start:end] in (char, f"\\{char}"), repr(source)
    for start, end, *_ in (*text.code, *text.links):
        assert 0 <= start < end <= len(text.visible), repr(source)
    assert all(0 <= comment.at <= len(text.visible) for comment in text.comments), repr(source)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_candidate_gives_the_block_that_reading_everything_gives(ending):
    for source in soups(PIECES[ending], 1000, longest=60):
        assert_same_near(f"page.{ending}", source, re.compile("3x"))


def test_candidates_in_real_documents_give_the_blocks_that_reading_everything_gives():
    for path in sorted(shared("corpus/docs").rglob("*.*")):
        if path.is_file():
            assert_same_near(path.name, decode("", path.read_bytes()), re.compile(r"[0-9] ?[%xm]"))


def assert_same_near(path, source, pattern):
    candidates = [found.start() for found in pattern.finditer(source)]
    # Naming the tool makes the readers parse all of a document.
    whole = read_document(path, source + "\n\nholdwater:", range(len(source))).blocks
    near = read_document(path, source + "\n\nholdwater.", candidates).blocks
    assert holding(near, candidates) == holding(whole, candidates), repr(source)


def holding(blocks, candidates):
    return [
        (line(b), b.kind, b.headings, b.lead_in, b.is_task, [head.visible for head in b.header])
        for b in blocks
        if any(not set(candidates).isdisjoint(cell.starts) for cell in b.cells)
        if "holdwater" not in line(b)
    ]


def test_inline_markdown_shows_what_markdown_it_shows():
    pieces = ["a", "b c", " ", "*", "**", "_", "__", "`", "``", "[", "]", "](u)", '](<u> "t")', "."]
    pieces += ["![", "\\*", "\\[", "&amp;", "&#37;", "<b>", " (", ")", "[r]", "][r]", "<!--c-->"]
    for soup in soups(pieces, 3000, longest=12):
        # Against CommonMark, markdown-it lets a link hold another inside an image, and takes
        # brackets that hold brackets for a label.
        if re.search(r"\[.*!\[.*\[|\]\[[^\]]*\[", soup):
            continue
        source = f"x {soup} x\n\n[r]: u\n"
        assert shown("md", source)[0] == " ".join(html_text(markdown_html(source)).split()), soup


def test_markdown_has_the_blocks_of_markdown_it():
    pieces = ["a", "b", "\n", "\n", "\n\n", "> ", "- ", "1. ", "2. ", "  ", "    ", "# ", "\t"]
    pieces += ["\n~~~\n", "---", "\n===", "\n\na|b\n-|-\n", "\n<div>\n", "\n\n[r]: u\n\n"]
    for soup in soups(pieces, 3000, longest=16):
        source = f"x\n\n{soup}\n"
        ours, theirs = " ".join(shown("md", source)), html_text(markdown_html(source))
        assert re.findall("[ab]", ours) == re.findall("[ab]", theirs), repr(source)


@pytest.mark.parametrize(
    ("ending", "source"),
    [
        ("md", "Write {{ first. It is @. Then write }}."),
        ("md", "It costs $$ less. It is @. That saves $$"),
        ("md", "<!-- open\n\n@"),
        ("md", "<pre>\n\n@"),
        ("md", "- ```\n  a\n\n@"),
        ("md", '<a href="a\n\n@\n\n">'),
        ("md", '!!! Now @, and "free"'),
        ("md", "::: tip\n    @\n:::"),
        ("rst", ".. csv-table::\n\n   @,"),
        ("mdx", "{/* open\n\n@"),
        ("mdx", '<script src="a" />\n\n@\n\n<script>a</script>'),
        ("mdx", '<Image alt={"@"} />'),
        ("html", "<!-- a --!>@<!-- b -->"),
        ("html", "<script>a</script b>@<script></script>"),
        ("html", "<svg><style/><text>@</text></svg><style>a</style>"),
        ("rst", ".. _label:\n\n   @"),
        ("rst", "term::\n   @"),
        ("rst", ".. role:: red\n\n:red:`@`"),
        ("rst", ":bdg-success:`@`"),
        ("rst", ".. sidebar:: a\n   :subtitle: @"),
        ("rst", ".. raw:: HTML\n   <p>@"),
        ("rst", "|a|\n\n.. |a| replace:: |b|\n.. |b| replace:: @"),
        ("adoc", "[sourced]\n@"),
        ("adoc", "image::a.png[title=@]"),
        ("txt", "```\n@"),
        ("txt", "Features:\n    @"),
        ("txt", "Its `fast' mode is @ than `slow'."),
    ],
)
def test_unclosed_and_unusual_markup_hides_no_claim(ending, source):
    source = source.replace("@", "3x faster")
    assert "3x faster" in prose(ending, source)
    assert any("3x faster" in line(b) for b in read_near(ending, source, "3x").blocks)


def stairs(step):
    return lambda depth: "".join(map(step, range(depth))) + "3x faster"


NESTED = {
    "quotes": ("md", stairs(lambda _: "> ")),
    "bullets": ("md", stairs(lambda _: "- ")),
    "indented lists": ("mdx", stairs(lambda i: "  " * i + "- a\n")),
    "notes": ("md", stairs(lambda i: "!!! a\n" + "    " * (i + 1))),
    "rst quotes": ("rst", stairs(lambda i: "a\n\n" + " " * (i + 1))),
    "rst notes": ("rst", stairs(lambda _: ".. note:: ")),
    "adoc lists": ("adoc", stairs(lambda i: "*" * (i + 1) + " a\n")),
    "adoc blocks": ("adoc", stairs(lambda i: "=" * (i + 4) + "\n")),
    "html lists": ("html", stairs(lambda _: "<ul><li>")),
}


@pytest.mark.parametrize(("ending", "nest"), NESTED.values(), ids=NESTED)
def test_blocks_nest_to_the_limit_and_are_refused_past_it(ending, nest):
    assert shown(ending, nest(100))[-1].endswith("3x faster")
    with pytest.raises(Unreadable, match="nested past the limit of 100"):
        read(ending, nest(102))


@pytest.mark.parametrize(
    ("opener", "closer"), [("[", "](u)"), ("![", "](u)"), ("*a ", " a*"), ("<b>", "</b>")]
)
def test_inline_markup_nests_without_limit(opener, closer):
    assert "3x faster" in " ".join(shown("md", f"x {opener * 3000}3x faster{closer * 3000}"))


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("flood", ["[", "*", "<", "`", "|", "1,", "<a b=", "{{", "[a]("])
def test_a_claim_after_a_flood_of_signs_is_still_read(ending, flood):
    assert shown(ending, f"x {flood * 20_000} is 3x faster")[-1].endswith("3x faster")
