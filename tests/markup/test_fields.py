import subprocess
import sys

import pytest

from holdwater.markup.blocks import BlockKind
from holdwater.markup.fields import read_fields
from holdwater.repo.yamltree import parse_yaml
from tests.markup.reading import cells, covered, links, position, read, shown


def fields(source):
    entries = parse_yaml("CLAIMS.yaml", source).value["claims"].value
    return read_fields(source, [value for entry in entries for value in entry.value.values()])


@pytest.mark.parametrize(
    "value",
    [
        "it's 3x faster # 4x",
        "it's\n      3x\n      faster",
        "'it''s 3x faster'",
        '"it\\x27s\\t3x fas\\\n      ter"',
        '"it\\u0027s\\n3x faster"',
        "|\n      it's 3x\n      faster\n    # 4x",
        ">- # 4x\n      it's\n\n      **3x** faster\n",
        "&name !!str it's 3x faster",
    ],
)
def test_every_style_of_scalar_keeps_its_offsets(value):
    source = f"# 🚀\nclaims:\n  - claim: {value}\n"
    (text,) = cells(fields(source))
    assert text.visible == "it's 3x faster"
    assert (text.starts[5], text.ends[6]) == (source.index("3x"), source.index("3x") + 2)


def test_one_block_for_each_node_even_an_empty_one_or_an_alias():
    document = fields("claims:\n- {a: &x '[3x](E.md#a) `b`', b: '', c: *x, d: '![e](f)', e: }\n")
    assert [text.visible for text in cells(document)] == ["3x b", "", "3x b", "e", ""]
    assert {block.kind for block in document.blocks} == {BlockKind.FIELD}
    assert (links(document)[0], cells(document)[0].code) == (("3x", "E.md#a"), ((3, 4),))


ALLOW = "# holdwater: allow why"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"claims:\n- a: A {ALLOW}\n  b: B\n", ["A"]),
        (f"claims:\n- a: A\n    more {ALLOW}\n  b: B\n", ["A more"]),
        (f"claims:\n- a: > {ALLOW}\n    A\n\n    more\n  b: B\n", ["A more"]),
        (f"claims:\n- {{a: A, b: B}} {ALLOW}\n- a: C\n", ["A", "B"]),
        (f"claims:\n{ALLOW}\n# note\n- a: A\n\n  b: B\n- a: C\n", ["A", "B"]),
        (f"claims:\n  - a: A\n    {ALLOW}\n    b: B\n    c: C\n", ["B"]),
        (f"{ALLOW}\nclaims:\n- a: A\n- a: B\nother: C\n", ["A", "B"]),
        (f"claims:\n- a: A\n{ALLOW}\n", []),
        ("claims:\n- a: A <!-- holdwater:allow why -->\n  b: B\n", ["A"]),
    ],
)
def test_what_a_comment_covers(source, expected):
    assert covered(source, fields(source)) == expected


def test_a_value_that_quotes_a_comment_is_no_directive():
    assert not fields(f"claims:\n- a: 'x {ALLOW}'\n  b: |\n    {ALLOW}\n").directives


@pytest.mark.parametrize(
    "matter",
    [
        "---\na: b\nc:\n  - d: >\n      3x faster\n---",
        "---\na: b\nc: not: YAML\n  - d: [\n      3x faster\n...",
        '+++\na = \'b\' # "3x faster"\n[c]\nd = """\n      3x faster"""\n+++',
    ],
)
def test_front_matter(matter):
    assert position("md", f"{matter}\n3x faster", "3x faster") == ["5:7", "7:1"]


def test_front_matter_has_yaml_comments_and_reads_an_alias_once():
    source = f"---\na: &x A {ALLOW}\nb: [*x, *x, B]\n---\nC"
    assert shown("md", source) == ["A", "B", "C"]
    assert covered(source, read("md", source)) == ["A"]


def test_only_what_a_file_needs_is_imported():
    script = (
        "import sys; from holdwater.markup.markups import read_document as read\n"
        "read('a.rst', '3x', [0]); print('markdown_it' in sys.modules)\n"
        "read('a.md', '---\\na: b\\n---\\n3x', [13]); print('ruamel.yaml' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\nFalse\n"
