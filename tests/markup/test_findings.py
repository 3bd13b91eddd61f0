"""What the readers give, as it reaches a user: places, column citations and suppressions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import holdwater
from holdwater.markup.markups import citation_syntax
from tests.detector.scanning import figures
from tests.markup.reading import ENDINGS, comment
from tests.support import around

# `@` is a sentence. Each layout has a decoy of the same figure, `§`, that is no prose.
MARKDOWN = ["@", "# @", "- a\n  - @", "> 1. @", "`§` &amp; @", "![@](§.png)", "[^1]: @"]
MARKDOWN += ["|a|b|\n|-|-|\n|`§`|@|", "<p title='§'>@</p>", '!!! tip "a"\n\t@', "```\n§\n```\n@"]
LAYOUTS = {
    "md": MARKDOWN,
    "mdx": [*MARKDOWN, '<A b="§">\n    @\n</A>', "{/* § */} @"],
    "rst": ["@", "* a\n\n  #. @", "``§`` @", ".. note:: @", ":a: @", ".. §\n\n@", "term\n\t@"],
    "adoc": ["@", "== @", "* a\n** @", "`§` @", "// §\nTIP: @", "|===\n|`§` |@\n|===", "a:: @"],
    "html": ["<p>@", "<h2 id='§'>@</h2>", "<ul><li>&lt; @</ul>", "<!-- § --><img alt='@'><p>"],
    "txt": ["@", "- a\n- @", "`§` @", "```\n§\n```\n@"],
}
STRESS = {"rst": "**{}**", "adoc": "*{}*", "html": "{}<wbr>", "txt": "{}"}
SENTENCES = {
    "It is {} faster.": "x",
    "It uses {} less memory.": "%",
    "It has {} lower latency.": "\xa0%",
}


@pytest.mark.parametrize("ending", ENDINGS)
@settings(max_examples=40)
@given(data=st.data())
def test_the_source_at_a_place_is_its_quantity(ending, data):
    blocks, typed = [], []
    for layout in data.draw(st.lists(st.sampled_from(LAYOUTS[ending]), min_size=1, max_size=4)):
        sentence = data.draw(st.sampled_from(list(SENTENCES)))
        typed.append(data.draw(st.sampled_from(["3", "2.5", "40"])) + SENTENCES[sentence])
        stress = data.draw(st.sampled_from(["{}", STRESS.get(ending, "**{}**")]))
        stress = "{}" if "alt=" in layout else stress
        before = data.draw(st.sampled_from(["", "Café 🚀 表! ", "Yes,\tso.  "]))
        text = before + sentence.format(stress.format("¶" + typed[-1]))
        blocks.append(layout.replace("@", text).replace("§", "".join(typed[-1].split())))
    marked = "\n\n".join(blocks).split("\n")
    places = [(n, line.index("¶") + 1) for n, line in enumerate(marked, 1) if "¶" in line]
    lines = [line.replace("¶", "") for line in marked]
    found = [figure.quantity.location for figure in figures("\n".join(lines), f"a.{ending}")]
    assert [location[:2] for location in found] == places
    assert [lines[line - 1][start - 1 : end - 1] for line, start, end, *_ in found] == typed


def findings(repo, **options):
    return sorted(
        (found.path, found.kind, found.line, found.column)
        for found in holdwater.check(repo.root, **options).findings
        if found.path.startswith("docs/")
    )


def test_a_bom_and_any_line_end_move_no_finding(repo):
    for ending in ENDINGS:
        allow = comment(ending, "holdwater: allow it is quoted")
        tag = "<p>" * (ending == "html")
        source = f"{allow}\n\n{tag}It is 2x faster.\n\n{tag}It is\n3x faster.\n"
        for name, line_end in {"lf": "\n", "crlf": "\r\n", "cr": "\r"}.items():
            for encoding in ("utf-8", "utf-8-sig"):
                content = source.replace("\n", line_end).encode(encoding)
                repo.write(f"docs/{name}-{encoding}.{ending}", content)
    assert [found[1:] for found in findings(repo)] == [("unsupported_quantity", 6, 1)] * 36


PIPES = "| codec | @ |\n|---|---|\n| lz4 | 400 |\n| zstd | 900 |\n"
TAGS = "<table>\n<tr><th>codec</th><th>@</th></tr>\n<tr><td>lz4</td><td>400</td></tr>\n"
TAGS += "<tr><td>zstd</td><td>900</td></tr>\n</table>\n"
RULE, BORDER = f"===== {'=' * 40}\n", f"+-----+{'-' * 40}+\n"
TABLES = {
    "pipes.md": PIPES,
    "pipes.mdx": PIPES,
    "pipes.txt": PIPES,
    "tags.html": TAGS,
    "tags.mdx": TAGS,
    "simple.rst": f"{RULE}codec @\n{RULE}lz4   400\nzstd  900\n{RULE}",
    "grid.rst": f"{BORDER}|codec|@|\n{BORDER.replace('-', '=')}|lz4  |{400:<40}|\n{BORDER}"
    f"|zstd |{900:<40}|\n{BORDER}",
    "list.rst": ".. list-table::\n\n  * - codec\n    - @\n  * - lz4\n    - 400\n"
    "  * - zstd\n    - 900\n",
    "csv.rst": '.. csv-table::\n  :header: codec, "@"\n\n  lz4, 400\n  zstd, 900\n',
    "bars.adoc": "|===\n|codec |@\n\n|lz4\n|400\n\n|zstd |900\n|===\n",
    "csv.adoc": ",===\ncodec,@\n\nlz4,400\nzstd,900\n,===\n",
}


def test_a_header_cites_for_its_column_in_every_kind_of_table(repo):
    results = {"lz4": around(400), "zstd": around(200)}
    repo.measure(results, ["id: decode, series: /*, unit: MB/s"])
    expected = []
    for name, table in TABLES.items():
        source = table.replace("@", citation_syntax(name, "MB/s", "EVIDENCE.md#decode").ljust(40))
        repo.write(f"docs/{name}", source)
        above = source.partition("900")[0].split("\n")
        expected.append((f"docs/{name}", "quantity_mismatch", len(above), len(above[-1]) + 1))
    assert repo.holdwater("report").returncode == 0
    assert findings(repo) == sorted(expected)


def test_a_region_and_an_idle_suppression_in_every_markup(repo):
    for ending in ENDINGS:
        off, on, allow = (
            comment(ending, f"holdwater: {words}")
            for words in ("off they are quoted", "on", "allow nothing")
        )
        claim, plain = ("<p>" * (ending == "html") + it for it in ("It is 3x faster.", "Plain."))
        repo.write(f"docs/a.{ending}", "\n\n".join([off, claim, claim, on, claim, allow, plain]))
    expected = [("suppression_invalid", 11), ("unsupported_quantity", 9)]
    repo.write(".holdwater.toml", "strict = true")
    assert [found[1:3] for found in findings(repo)] == expected * len(ENDINGS)
