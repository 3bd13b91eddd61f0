"""The prefilter may see too much, but never hides what reading every sentence would find."""

import random

import pytest

from holdwater.detector.scan import scan_document
from holdwater.language.source_prefilter import candidates_in_source
from holdwater.model.report_address import ReportAddress
from tests.detector.scanning import figures, lexicon, statements
from tests.support import shared

ENTRIES = lexicon().dictionary.entries

CLAIMS = [
    "It is 3 times faster",
    "It is 3x faster",
    "It is x3 faster",
    "It is twice as fast",
    "It is three times faster",
    "It is an order of magnitude faster",
    "It is faster by a factor of 3",
    "It uses half the memory",
    "It uses 2/3 of the memory",
    "It saves 40% of tokens",
    "It uses 3000 fewer input tokens",
    "It costs only $5 per run",
    "It starts in less than a second",
    "It handles 900 requests per second",
    "It cuts tokens from 90k to 12k",
    "It passes 47 out of 50 tests",
    "Its pass rate is 0.91",
    "It reaches 84.3 on Quux",
    "Its fluency is 0.91",
    "Median latency (ms): 12",
    "It is always faster",
    "It is proven to use less memory",
]
UNSPACED_CLAIMS = [
    "比 grep 快 3 倍",
    "性能提升了十倍",
    "内存占用减少了一半",
    "記憶體用量降低百分之四十",
    "启动仅需400毫秒",
    "每秒可处理120万条消息",
    "従来より３倍高速です",
    "メモリ使用量を4割削減します",
    "処理時間を半分に短縮します",
    "サイズはわずか3キロバイトです",
]

# Each is a way to write `@`. What follows a `¶` defines a name, and goes to the top of the page.
MANY_WORDS = " ".join(["word"] * 120)
INVISIBLE = ["\u200b@", "@\xad"]
HTML = [
    *INVISIBLE,
    *("<b>@</b>", '<a href="a/b-c.html" title="a>b">@</a>', f'<i title="{MANY_WORDS}">@</i>'),
    *("<!-- 1, 2 -->@", f"@<!-- {MANY_WORDS} -->", "<script>a(1)</script>@", "@&shy;"),
    *(
        '<img src="a.png" alt="">@',
        '<img src="a.png" alt="@">',
        "<b><i><u><s><q>@</q></s></u></i></b>",
    ),
]
MARKDOWN = [
    *HTML,
    *("**@**", "*@*", "~~@~~", "[@](a.md)", '[@](a_(b).md "c")', "[@][r]¶[r]: a.md", "@[^note]"),
    *("![](a.png)@", "![@](a.png)", "[@](a){.b}", f"[@](https://a.example/{'b/' * 300})"),
]
STYLES = {
    "md": MARKDOWN,
    "txt": MARKDOWN,
    "mdx": [*MARKDOWN, '{"@"}', "{/* a, b */}@", "<A b={{c: 1}}>@</A>"],
    "html": [*HTML, "\n\n@", "@<!-- a.\n\nB -->"],
    "rst": [
        *INVISIBLE,
        *(r"\ **@**\ ", r"\ :strong:`@`\ ", r"\ `@ <../a.html>`__\ ", r"\ [1]_\ @", "`@`_", "*@*"),
        *(r"\ |s|\ ¶.. |s| replace:: @", "|s|¶.. |s| image:: a.png\n   :alt: @"),
        r"\ |t|\ ¶.. |t| replace:: |u|" + "\n.. |u| replace:: @",
    ],
    "adoc": [
        *INVISIBLE,
        *("**@**", "__@__", "##@##", "[.big]##@##", "link:a/b.html[@]", "https://a.example[@]"),
        *("<<a-b,@>>", "[[a]]@", "(((a, b)))@", "{empty}@", "pass:[@]", "+++<b>@</b>+++", "++@++"),
        *("image:a.png[]@", "image:a.png[@]", "\n// a, b\n@", "{v}¶:v: @", "{w}¶:x: @\n:w: {x}"),
    ],
}
PAGES = {
    "md": [
        "@.",
        "# Benchmarks\n\n- @",
        "> @",
        "| a | b |\n|-|-|\n| ours | @ |",
        "---\na: @\n---\n",
    ],
    "txt": ["@.", "- @"],
    "mdx": ["@.", "<Note>\n  @\n</Note>"],
    "html": ["<p>@.</p>", "<ul><li>@</ul>"],
    "rst": ["@.", "- @", ".. note:: @"],
    "adoc": ["@.", "* @", "|===\n|a |b\n\n|ours |@\n|==="],
}
TABLES = {
    "md": ["| tool | time (ms) |\n|-|-|\n| ours | @ |", "time (ms) | tool\n-|-\n@ | ours"],
    "txt": ["tool  time (ms)\n---------------\nours  @", "time (ms)\ttool\n@\tours"],
    "mdx": ["| tool | time (ms) |\n|-|-|\n| ours | @ |"],
    "html": ["<table><tr><th>tool<th>time (ms)<tr><td>ours<td>@</table>"],
    "rst": [
        ".. list-table::\n\n   * - tool\n     - time (ms)\n   * - ours\n     - @",
        ".. csv-table::\n   :delim: ;\n\n   tool;time (ms)\n   ours;@",
        "====  =========\ntool  time (ms)\n====  =========\nours  @\n====  =========",
    ],
    "adoc": ["|===\n|tool |time (ms)\n\n|ours |@\n|===", ",===\ntool,time (ms)\n\nours,@\n,==="],
}


def marked_up(chance, ending, page, text):
    """Return a page with the text, some of its words or letters written in another way."""
    edges = [0, *(at + step for at, char in enumerate(text) if char == " " for step in (0, 1))]
    edges.append(len(text))
    if chance.random() < 0.3 or not text.isascii():
        edges = range(len(text) + 1)
    first = chance.randrange(len(edges) - 1)
    start, end = edges[first], chance.choice(edges[first + 1 : first + 4])
    styles = STYLES[ending]
    if ending not in ("rst", "adoc"):
        styles = [*styles, "".join(f"&#{ord(char)};" for char in text[start:end])]
    written, _, definition = chance.choice(styles).replace("@", text[start:end]).partition("¶")
    body = page.replace("@", text[:start] + written + text[end:])
    return f"{definition}\n\nText.\n\n{body}" if definition else body


def assert_nothing_hidden(sources, path):
    """Return in how many of the sources there is a statement."""
    hidden, found = [], 0
    for source in sources:
        everything = statements(source, path, use_prefilter=False)
        if statements(source, path) != everything:
            hidden.append(source)
        if everything:
            found += 1
    assert not hidden, "\n".join(map(repr, hidden))
    return found


@pytest.mark.parametrize("claims", [CLAIMS, UNSPACED_CLAIMS], ids=["English", "unspaced"])
@pytest.mark.parametrize("ending", STYLES)
def test_no_markup_hides_a_claim(ending, claims):
    chance = random.Random(1)
    sources = [
        marked_up(chance, ending, chance.choice(PAGES[ending]), claim) for claim in claims * 25
    ]
    assert assert_nothing_hidden(sources, f"page.{ending}") > len(sources) / 2


@pytest.mark.parametrize("ending", STYLES)
def test_no_markup_hides_a_figure_whose_unit_is_in_the_header(ending):
    chance = random.Random(1)
    sources = [
        marked_up(chance, ending, f"Benchmark results:\n\n{table}", value)
        for table in TABLES[ending]
        for value in ["12.5", "about 12", "~12"] * 25
    ]
    assert assert_nothing_hidden(sources, f"page.{ending}") > len(sources) / 4


def phrases(is_wanted):
    return sorted(phrase for phrase, entry in ENTRIES.items() if is_wanted(entry))


def test_no_sentence_of_the_packs_words_is_hidden():
    chance = random.Random(1)
    numbers = [
        ["3", "2.6", "1,783", "2/3", "30-50", "0.91"],
        phrases(lambda entry: entry.number or entry.fraction or entry.multiple),
    ]
    suffixes = phrases(lambda entry: entry.is_suffix or entry.scale)
    words = [
        phrases(lambda entry: entry.change),
        phrases(lambda entry: entry.subject is not None),
        phrases(lambda entry: entry.qualifier),
        phrases(lambda entry: entry.tags & {"promise", "factor", "score", "currency"}),
        phrases(lambda entry: entry.tags & {"result", "preposition", "arrow", "comparison"}),
        ["the", "tool", ":", ",", "(", ")"],
    ]

    def piece():
        if chance.random() < 0.6:
            return chance.choice(chance.choice(words))
        form = chance.choice(["{}", "{}{}", "{} {}", "**{}** {}", "{}&nbsp;{}", "{}\n{}"])
        return form.format(chance.choice(chance.choice(numbers)), chance.choice(suffixes))

    sources = [
        page.replace("@", " ".join(piece() for _ in range(chance.randint(2, 8))))
        for page in [*PAGES["md"], TABLES["md"][0]] * 200
    ]
    assert assert_nothing_hidden(sources, "page.md") > 100


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("a.rst", "It is |n| times faster\n\n.. |n| replace:: 3", "3 times"),
        ("a.adoc", ":n: 3\n\nIt is {n}x faster", "3x"),
        ("a.md", "It is ３x faster", "３x"),
        ("a.md", '---\ntitle: "It is \\x33x faster"\n---\n', "3x"),
        ("a.md", "See https://a.example—3x faster", "3x"),
        ("a.md", "It is $\\approx3\\times$ faster", "3×"),
        (
            "a.rst",
            "+---+---------+\n| a | It is 3 |\n| b | times   |\n| c | faster. |\n+---+---------+",
            "3 times",
        ),
    ],
)
def test_a_figure_that_the_source_does_not_spell_out_is_found(path, source, expected):
    assert [figure.quantity.text for figure in figures(source, path)] == [expected]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.md", "Text.\n\n<!--metric:a-->\n\n    code\n"),
        ("a.md", "Text.\n\n% metric:a\n\n```\ncode\n```\n"),
        ("a.mdx", "Text.\n\n{/* metric:a */}\n\n```\ncode\n```\n"),
        ("a.rst", "Text.\n\n.. metric:a\n\n.. code::\n\n   code\n"),
        ("a.adoc", "Text.\n\n// metric:a\n----\ncode\n----\n"),
    ],
)
def test_every_kind_of_comment_cites_a_code_block(path, source):
    (output,) = scan_document(path, source, lexicon(), ReportAddress()).outputs
    assert [citation.metric for citation in output.citations] == ["a"]


@pytest.mark.parametrize("path", ["a.md", "a.mdx", "a.txt"])
@pytest.mark.parametrize(
    "source",
    [
        "Median latency [^note](ms): 12",
        f"It is an [order](https://a.example/{'b/' * 300}) of magnitude faster",
        f"It is an order[ ](https://a.example/{'b/' * 300})of magnitude faster",
        "It is two and a half times faster",
    ],
    ids=["footnote", "long link", "long blank link", "mixed number"],
)
def test_rare_markup_and_wording_hide_no_claim(path, source):
    assert assert_nothing_hidden([source], path) == 1


def test_real_documents():
    for path in sorted(shared("corpus/docs").rglob("*")):
        if path.is_file():
            assert_nothing_hidden([path.read_text(encoding="utf-8-sig")], path.name)


def test_numbers_without_a_unit_wake_no_parser():
    source = "Version 1.2.3 (2024-05-01) has 12 rules; see https://example.com/3x or RFC 2119."
    assert not candidates_in_source(source, lexicon().triggers)
