"""What all markups share: the choice of reader, citations, suppressions, reference parsers."""

from collections import Counter

import pytest

from holdwater.markup.markups import citation_syntax, read_document
from holdwater.repo.text import decode
from tests.markup.oracles import ORACLES, our_words
from tests.markup.reading import ENDINGS, comment, covered, line, links, read, read_near
from tests.support import shared


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        *((path, []) for path in ("README", "a/README.zh-CN.MD", "b.markdown", "llms.txt")),
        *(
            (path, ["It is so."])
            for path in ("a.MDX", "a.htm", "docs/a.txt", "README.org", "a.md/b")
        ),
    ],
)
def test_the_name_picks_the_reader(path, expected):
    blocks = read_document(path, "    It is so.", [4]).blocks
    assert [line(block) for block in blocks] == expected


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_citation_to_paste_is_read_as_one(ending):
    citation = citation_syntax(f"a.{ending}", "2.6x", "../EVIDENCE.md#p99_ms")
    assert links(read(ending, f"It is {citation} faster.")) == [("2.6x", "../EVIDENCE.md#p99_ms")]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_lone_suppression_covers_the_next_block(ending, gap):
    typed = comment(ending, "holdwater: allow it is quoted")
    tag = "<p>" if ending == "html" else ""
    source = f"A\n\n{typed}{gap}{tag}B\n\n{tag}C"
    document = read(ending, source)
    assert covered(source, document) == ["B"]
    assert document.directives[0].words == "allow it is quoted"


@pytest.mark.parametrize(
    ("ending", "source", "expected"),
    [
        ("md", "A\nB @\n\nC", ["A B"]),
        ("md", "A\n@\n\nC", ["A"]),
        ("md", "# A @\nB", ["A"]),
        ("md", "# A\n@\n\nB", ["B"]),
        ("md", "- A @\n  - B\n- C", ["A"]),
        ("md", "- A\n  @\n- B", ["A"]),
        ("md", "@\n<!-- other -->\n- A\n  - B\n\n- C\n\nD", ["A", "B", "C"]),
        ("md", "@\n|A|\n|-|\n|B|\n\nC", ["A", "B"]),
        ("md", "|A|B|\n|-|-|\n|C|D @|\n|E|F|", ["C", "D"]),
        ("md", "|A|B|\n|-|-|\n|C|D| @\n|E|F|", ["C", "D"]),
        ("md", "@\n```\n```\nA", []),
        ("md", "![A](a.png) @\n\nB", ["A"]),
        ("md", "A\n\n@", []),
        ("mdx", "A @\n\nB", ["A"]),
        ("mdx", "@\n<Note>\n  A\n</Note>\n\nB", ["A"]),
        ("html", "<p>A</p> @\n<p>B</p>", ["A"]),
        ("html", "<p>A\n@\n</p>\n<p>B</p>", ["A"]),
        ("html", "<p>A</p>\n@\n<ul><li>B<li>C</ul><p>D", ["B", "C"]),
        ("html", "<table><tr><td>A</tr>\n@\n<tr><td>B<td>C</tr><tr><td>D</table>", ["B", "C"]),
        ("rst", "@\n\n.. _label:\n\n* A\n\n* B\n\nC", ["A", "B"]),
        ("rst", "@\n.. csv-table:: A\n\n   B\n\nC", ["A", "B"]),
        ("rst", "* A\n\n  @\n\n  B\n* C", ["B"]),
        ("rst", ".. list-table::\n\n   * - A\n\n   @\n\n   * - B\n     - C", ["B", "C"]),
        ("adoc", "@\n.A\n[cols=1]\n|===\n|B\n|===\n\nC", ["A", "B"]),
        ("adoc", "|===\n|A|B\n@\n|C|D\n|E|F\n|===", ["C", "D"]),
        ("adoc", "* A\n@\n* B\n* C", ["B"]),
        ("adoc", "A\n@\n\nB", ["A"]),
        ("txt", "A @\n\nB", ["A"]),
        ("txt", "# holdwater: allow why\n- A\n- B\n\nC", ["A", "B"]),
    ],
)
def test_what_a_suppression_covers(ending, source, expected):
    source = source.replace("@", comment(ending, "holdwater: allow why"))
    assert covered(source, read(ending, source)) == expected
    assert read_near(ending, source, "holdwater").directives == read(ending, source).directives


@pytest.mark.parametrize(
    ("ending", "source"),
    [
        ("md", "`@`\n\n```\n@\n```\n\n    @"),
        ("mdx", "`@`\n\n```\n@\n```"),
        ("rst", "``@``\n\n::\n\n   @"),
        ("adoc", "----\n@\n----"),
        ("html", "<pre>@</pre><script>@</script>"),
    ],
)
def test_an_example_of_a_suppression_is_none(ending, source):
    typed = comment(ending, "holdwater: off why")
    assert not read(ending, source.replace("@", typed)).directives


@pytest.mark.parametrize(
    ("ending", "most_missed", "most_added"),
    # We leave out the keys of front matter, check boxes and the labels that a renderer adds.
    # We add what the reference does not know: MkDocs's notes, and Sphinx's roles and directives.
    [(".md", 0.003, 0.005), (".rst", 0, 0.15), (".adoc", 0.003, 0.02), (".html", 0, 0)],
)
def test_real_documents_show_the_words_that_the_reference_parser_shows(
    ending, most_missed, most_added
):
    missed, added, total = Counter(), Counter(), 0
    for path in shared("corpus/docs").rglob(f"*{ending}"):
        source = decode("", path.read_bytes())
        ours, theirs = our_words(path.name, source), ORACLES[ending](source)
        missed += theirs - ours
        added += ours - theirs
        total += theirs.total()
    assert total > 500
    assert missed.total() <= most_missed * total, missed
    assert added.total() <= most_added * total, added


@pytest.mark.parametrize(
    ("ending", "source", "expected"),
    [
        ("md", "It is ![3x](a.png) faster", ["It is 3x faster"]),
        ("md", "It takes [![12 ms](a.png)](b.md).", ["It takes 12 ms."]),
        ("mdx", 'It is <Image alt="3x" /> faster', ["It is 3x faster"]),
        ("html", 'It is <img alt="3x"> faster', ["It is 3x faster"]),
        ("adoc", "It is image:a.png[3x] faster", ["It is 3x faster"]),
        ("rst", "It is |a| faster\n\n.. |a| image:: a.png\n   :alt: 3x", ["It is 3x faster"]),
        ("md", "![3x](a.png)", ["3x"]),
        ("md", "It is 3x ![a rocket](a.png) faster", ["It is 3x faster", "a rocket"]),
        ("md", "It is [![3x](a.png)](EVIDENCE.md#a) faster", ["It is faster", "3x"]),
    ],
)
def test_alt_text_that_is_only_a_figure_is_read_in_its_sentence(ending, source, expected):
    assert [line(block) for block in read(ending, source).blocks] == expected


@pytest.mark.parametrize(
    ("ending", "source"),
    [
        ("md", "E.md [3x](<E.md#a> 'title')"),
        ("md", "[3x][r]\n\n[r]:\n  E.md#a"),
        ("md", "[![3x faster](a.png)](E.md#a)"),
        ("md", '<a title="E.md" href=" E.md#a">3x</a>'),
        ("mdx", '<Link to={"E.md#a"}>3x</Link>'),
        ("rst", "`3x\n<E.md#a>`__"),
        ("rst", "`3x <r_>`_\n\n.. _r: s_\n.. _s:\n   E.md#a"),
        ("rst", "`3x`__\n\n__ E.md#a"),
        ("rst", ".. image:: a.png\n   :alt: 3x faster\n   :target: E.md#a"),
        ("adoc", "link:++E.md#a++[3x]"),
        ("adoc", "<<E.md#a,3x>>"),
        ("adoc", "image:a.png[3x faster,link=E.md#a]"),
        ("adoc", ":report: E.md#a\n\nlink:{report}[3x]"),
    ],
)
def test_a_link_knows_where_its_target_is_typed(ending, source):
    document = read(ending, source)
    (link,) = [link for block in document.blocks for cell in block.cells for link in cell.links]
    assert (link.target, link.target_start) == ("E.md#a", source.index("E.md#a"))
