import pytest

from holdwater.markup.blocks import BlockKind
from holdwater.model.errors import Unreadable
from tests.markup.reading import headed, links, position, prose, read, read_near, shown


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a **b** *c* ``d`` `e` :func:`f` :ref:`g <h>` 2 * 3", "a b c # # # g 2 * 3"),
        ("**43**\\ % and 3\\* [1]_ :math:`3\\times`", "43% and 3* 3×"),
        ("Run::\n\n    3x\n\nand ::\n\n    4x\n\n::\n\n> 5x\n\nb", "Run: / and / b"),
        (".. code-block:: c\n   :caption: a\n\n   3x\n\n>>> 4x\n5x\n\n.. 6x\n   7x", "a"),
        (".. note:: a\n   b\n\n   c\n.. warning::\n   d", "a b / c / d"),
        (".. function:: f(a, b=3)\n   :noindex:\n\n   a", "a"),
        (".. tab:: T\n\n   a\n\n.. raw:: html\n\n   <p>b</p>", "T / a / b"),
        ("term\n   a\n\n:Name: b\n   c\n\n| d\n| e", "term / a / Name: b c / d / e"),
        ("1. a\n   b\n#. c\n\n.. [1] d", "a b / c / d"),
        ("3\\ |x| |y|\n\n.. |x| unicode:: U+00D7 .. times", "3× y"),
        (".. figure:: a.png\n   :alt: a\n   :width: 50%\n\n   b", "a / b"),
    ],
)
def test_what_is_prose(source, expected):
    assert prose("rst", source) == expected


@pytest.mark.parametrize(
    "source",
    [
        "is `2.6x <E.md#a>`_ now",
        "is `2.6x\n<E.md#a>`__ now",
        "is `2.6x`_ now\n\n.. _2.6x: E.md#a",
        "is 2.6x_ now\n\n.. _`2.6x`:\n   E.md#a",
        "is `2.6x <Fast_>`_ now\n\n.. _fast: other_\n.. _other: E.md#a",
        "is `2.6x`__ now\n\n__ E.md#a",
        "is |s|_ now\n\n.. |s| replace:: 2.6x\n.. _s: E.md#a",
        "is |s| now\n\n.. |s| replace:: `2.6x <E.md#a>`__",
        "is :doc:`2.6x <E.md#a>` now",
        ".. image:: a.png\n   :alt: 2.6x\n   :target: E.md#a",
    ],
)
def test_citations(source):
    assert links(read_near("rst", source, "E.md")) == [("2.6x", "E.md#a")]


def test_a_substitution_is_read_in_its_sentence_and_placed_at_its_definition():
    source = "- It is |s| faster.\n\n.. |s| replace:: **3x**"
    assert read_near("rst", source, "3x").blocks[0].cells[0].visible == "It is 3x faster."
    assert position("rst", source, "3x") == ["3:20"]


def test_repeated_substitutions_cannot_fill_the_memory():
    with pytest.raises(Unreadable, match="10 MB"):
        shown("rst", "|s| " * 2000 + "\n\n.. |s| replace:: " + "a" * 50_000)


def test_a_badge_takes_its_target():
    source = "|b|\n\n.. |b| image:: https://img.shields.io/badge/speed-3x-red\n   :target: E.md#a"
    assert links(read("rst", source)) == [("speed 3x", "E.md#a")]


def test_headings_take_their_level_from_the_order_of_their_styles():
    source = "===\nTop\n===\n\nOld\n===\n\nDeep\n----\n\nNew\n===\n\nGains:\n\n* 3x"
    (block,) = read_near("rst", source, "3x").blocks
    assert (block.kind, block.headings, block.lead_in) == (BlockKind.ITEM, ("Top", "New"), "Gains:")


TABLES = {
    "grid": """
        +------+------+
        | tool | ms   |
        +======+======+
        | a    | *12* |
        | b    |      |
        +------+------+
        """,
    "grid pushed out of line": """
        +------+----+
        | tool | ms |
        +======+====+
        | a b      | 12 |
        +------+----+
        """,
    "simple": """
        ====  ==
        tool  ms
        ====  ==
        a b   12
        ====  ==
        """,
    "list": """
        .. list-table:: Times
           :header-rows: 1

           * - tool
             - ms
           * - a
               b
             - 12
        """,
    "csv": """
        .. csv-table:: Times
           :header: "tool", "ms"

           "a
           b", 12
        """,
}


@pytest.mark.parametrize("source", TABLES.values(), ids=TABLES)
def test_tables(source):
    assert headed(read_near("rst", source, "12")) == [[("tool", "a b"), ("ms", "12")]]


SPANS = {
    "grid": """
        +------+-----------+
        |      | ms        |
        | 工具 +-----+-----+
        |      | p50 | p99 |
        +======+=====+=====+
        | 表表 | 1   | 2   |
        +------+-----+-----+
        """,
    "simple": """
        ====  ===  ===
        工具  ms
        ----  --------
        ..    p50  p99
        ====  ===  ===
        表表  1    2
        ====  ===  ===
        """,
}


@pytest.mark.parametrize("source", SPANS.values(), ids=SPANS)
def test_spanning_headers_and_wide_characters(source):
    assert headed(read("rst", source)) == [[("工具", "表表"), ("ms p50", "1"), ("ms p99", "2")]]
