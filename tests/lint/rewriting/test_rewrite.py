"""The layout around an edit. docutils and prettier judge the tables that they have a say in."""

import random
import re
import subprocess

import docutils.core
import docutils.nodes
import pytest
from docutils.utils import column_width

from holdwater.lint.rewriting.rewrite import rewritten
from holdwater.markup.locations import Lines
from holdwater.model.findings import Edit
from tests.support import program

LABELS = [
    "a",
    "ours",
    "a longer name",
    "漢字",
    "e\u0301te\u0301",
    "µ×",
    "🚀 new",
    "⚠️ old",
    "👩🏽‍💻",
]


def replaced(path, source, new_by_old):
    """Rewrite each number that is a key of `new_by_old`."""
    lines = Lines(source.replace("\r\n", "\n"))
    edits = [
        Edit(lines.location(*number.span()), new_by_old[number[0]])
        for number in re.finditer(r"\d+", lines.source)
        if number[0] in new_by_old
    ]
    return rewritten(path, source, edits)


def random_change(draw):
    """Return rows, the same rows with other numbers, and each new number by the old one."""

    def number():
        return str(draw.randrange(10 ** draw.randint(1, 8)))

    rows = [[draw.choice(LABELS), draw.choice(["t", "time"]), draw.choice(["n", "a wide header"])]]
    for _ in range(draw.randint(1, 3)):
        rows.append([draw.choice(LABELS), number() + draw.choice(["", " µs"]), number()])
    olds = re.findall(r"\d+", " ".join(cell for row in rows for cell in row))
    changes = {old: number() for old in draw.sample(olds, 2)}

    def changed(cell):
        return re.sub(r"\d+", lambda old: changes.get(old[0], old[0]), cell)

    return rows, [[changed(cell) for cell in row] for row in rows], changes


def test_a_table_that_prettier_laid_out_is_as_prettier_would_have_it(tmp_path):
    draw = random.Random(1)
    cases = []
    for case in range(60):
        old_rows, new_rows, changes = random_change(draw)
        delimiter = draw.choices(["-", ":-", "-:", ":-:"], k=3)
        first_margin, margin = draw.choice([("", ""), ("> ", "> "), ("- ", "  ")])
        for name, (header, *body) in (("old", old_rows), ("new", new_rows)):
            lines = [f"|{'|'.join(row)}|\n" for row in (header, delimiter, *body)]
            (tmp_path / f"{name}{case}.md").write_text(first_margin + margin.join(lines))
        cases.append(changes)
    subprocess.run(
        [program("prettier"), "--write", "--log-level=warn", "."], cwd=tmp_path, check=True
    )

    for case, changes in enumerate(cases):
        line_end = draw.choice(["\n", "\r\n"])
        old, new = (
            (tmp_path / f"{name}{case}.md").read_text().replace("\n", line_end)
            for name in ("old", "new")
        )
        assert replaced("a.md", old, changes) == new


def drawn(style, rows, draw):
    """Draw an rst table, with or without room to spare."""
    widths = [max(map(column_width, column)) + draw.choice([0, 2]) for column in zip(*rows)]  # noqa: B905
    to_the_right = draw.choice([(), (1, 2)])

    def padded(row):
        for number, (cell, width) in enumerate(zip(row, widths, strict=True)):
            spaces = " " * (width - column_width(cell))
            yield spaces + cell if number in to_the_right else cell + spaces

    if style == "simple":
        border = "  ".join("=" * width for width in widths)
        header, *body = ("  ".join(padded(row)).rstrip() for row in rows)
        return [border, header, border, *body, border]
    border = f"+{'+'.join('-' * (width + 2) for width in widths)}+"
    header, *body = (f"| {' | '.join(padded(row))} |" for row in rows)
    lines = [border, header, border.replace("-", "=")]
    for row in body:
        lines += [row, border]
    return lines


def as_docutils_reads(source):
    """Return the document's tree. Any complaint raises."""
    return docutils.core.publish_doctree(source, settings_overrides={"halt_level": 1})


def cells_of(source):
    return [entry.astext() for entry in as_docutils_reads(source).findall(docutils.nodes.entry)]


@pytest.mark.parametrize("style", ["grid", "simple"])
def test_docutils_reads_the_same_table_with_the_new_numbers(style):
    draw = random.Random(2)
    for _ in range(40):
        old_rows, new_rows, changes = random_change(draw)
        line_end = draw.choice(["\n", "\r\n"])
        first_margin, margin = draw.choice([("", ""), ("  ", "  "), ("- ", "  ")])
        lines = [line + line_end for line in drawn(style, old_rows, draw)]
        new = replaced("a.rst", first_margin + margin.join(lines), changes)
        assert cells_of(new) == [cell for row in new_rows for cell in row]
        assert new.count(line_end) == len(lines)
        assert not re.search(r" \r?\n", new)


RST = {
    "a cell that spans columns, one that spans rows, and a list": """
        +-----+-----+---+    +-----+-------+---+
        | both      | c |    | both        | c |
        +=====+=====+===+    +=====+=======+===+
        | a   | 120 | d |    | a   | 12345 | d |
        |     +-----+---+    |     +-------+---+
        |     | - x | e |    |     | - x   | e |
        |     |   y |   |    |     |   y   |   |
        +-----+-----+---+    +-----+-------+---+
    """,
    "a figure in a cell that spans columns": """
        +--+--+    +--+----+
        | 120 |    | 12345 |
        +--+--+    +--+----+
        |a |b |    |a |b   |
        +--+--+    +--+----+
    """,
    "numbers that stand to the right": """
        ===  ====  ===    ===  =====  ===
        a     120  b      a    12345  b
        c       7  d      c        7  d
        ===  ====  ===    ===  =====  ===
    """,
    "joined columns, and a row of two lines": """
        ===  ===  ===    ===  =====  ===
        both      c      both        c
        --------  ---    ----------  ---
        a    120  b      a    12345  b
             ms               ms
        ===  ===  ===    ===  =====  ===
    """,
    "text that runs past the last column": """
        ===  ===       ===  ===
        a    120 ms    a    12345 ms
        ===  ===       ===  ===
    """,
    "a title": """
        In 120 ms    In 12345 ms
        =========    ===========
    """,
    "a title that is set in between two lines": """
        ***********    *************
         In 120 ms      In 12345 ms
        ***********    *************
    """,
    "a long underline grows only as far as it must": """
        In 120 ms     In 12345 ms
        ----------    -----------
    """,
    "a title that shrinks": """
        In 520 ms    In 9 ms
        =========    =======
    """,
}

OTHERS = {
    "a.md: a compact table stays compact": """
        | a | b |        | a | b |
        | --- | --- |    | --- | --- |
        | abc | 520 |    | abc | 9 |
    """,
    "a.md: a long header is out of line, and the rest stays in line": """
        | a | [b](link) |    | a | [b](link) |
        |---|-----|          |---|-------|
        | c | 120 |          | c | 12345 |
        | d | 7   |          | d | 7     |
    """,
    "a.md: a column that prettier did not lay out keeps its width": """
        | a | b   |    | a | b   |
        |---|-----|    |---|-----|
        | c | 520 |    | c | 9   |
    """,
    "a.md: no outer pipes, and an escaped one": r"""
        b   | a\|c    b     | a\|c
        --- | ----    ----- | ----
        120 | 520     12345 | 9
    """,
    "a.md: a heading": """
        In 120 ms    In 12345 ms
        ---------    -----------
    """,
    "a.md: the end of a block of code is no underline": """
        ~~~~~~    ~~~~~~
        120 ms    12345 ms
        ~~~~~~    ~~~~~~
    """,
    "a.adoc: cells that no pipe closes": """
        |===          |===
        |ms  |tool    |ms    |tool
        |120 |ours    |12345 |ours
        |===          |===
    """,
    "a.txt: columns set apart by spaces": """
        tool  ms   kB     tool  ms     kB
        ----  ---  ---    ----  -----  ---
        ours  120    7    ours  12345    7
        grep  8    520    grep  8        9
    """,
    "a.json: a line by itself is no table": """
        "a  | 520 | b"    "a  | 9 | b"
    """,
}


def before_and_after(picture):
    """Split a picture at the gap that all its lines have."""
    lines = [line[8:] for line in picture.strip("\n").rstrip().split("\n")]
    gap = next(
        at for at in range(1, len(lines[0])) if all(line[at : at + 4] == "    " for line in lines)
    )
    return (
        "".join(f"{line[:gap].rstrip()}\n" for line in lines),
        "".join(f"{line[gap + 4 :]}\n" for line in lines),
    )


@pytest.mark.parametrize("name", RST)
def test_rst(name):
    before, after = before_and_after(RST[name])
    assert replaced("a.rst", before, {"120": "12345", "520": "9"}) == after
    as_docutils_reads(after)


@pytest.mark.parametrize("name", OTHERS)
def test_other_markups(name):
    before, after = before_and_after(OTHERS[name])
    assert replaced(name.partition(":")[0], before, {"120": "12345", "520": "9"}) == after
