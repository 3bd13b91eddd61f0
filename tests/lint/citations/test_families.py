"""One declaration for many series: column citations, ranges, and `across`."""

import pytest

from holdwater.model.findings import Kind
from tests.lint.bench import fixed, lines, linked, said
from tests.lint.citations.made_up import table

TABLES = {
    "a.md": "| codec | [Speed](EVIDENCE.md#decode) |\n|-|-|\n| {} | {} MB/s |\n| {} | {} MB/s |\n",
    "b.md": "| codec | Speed (MB/s)<!--metric:decode--> |\n|-|-|\n| {} | {} |\n| `{}` | **{}** |\n",
    "c.md": '<table><tr><th>codec<th><a href="EVIDENCE.md#decode">MB/s</a>\n'
    "<tr><td>{}<td>{}\n<tr><td>{}<td>{}</table>\n",
    "a.mdx": "| codec | MB/s{{/* metric:decode */}} |\n|-|-|\n| {} | {} |\n| {} | {} |\n",
    "a.html": '<table><thead><tr><th>codec</th><th><a href="EVIDENCE.md#decode">Speed</a></th>'
    "</tr></thead><tr><th>{}</th><td>{} MB/s</td></tr><tr><th>{}</th><td>{} MB/s</td></tr></table>",
    "a.adoc": "|===\n|codec |link:EVIDENCE.md#decode[MB/s]\n\n|{} |{}\n|{} |{}\n|===\n",
    "simple.rst": "===== =====\ncodec MB/s_\n===== =====\n{:5} {}\n{:5} {}\n===== =====\n\n"
    ".. _MB/s: EVIDENCE.md#decode\n".replace("MB/s", "rate"),
    "grid.rst": "+-----+-------+\n|     | rate_ |\n+=====+=======+\n| {:3} | {}   |\n"
    "+-----+-------+\n| {:3} | {}   |\n+-----+-------+\n\n.. _rate: EVIDENCE.md#decode\n",
    "list.rst": ".. list-table::\n   :header-rows: 1\n\n   * - codec\n"
    "     - `MB/s <EVIDENCE.md#decode>`_\n   * - {}\n     - {}\n   * - {}\n     - {}\n",
}


@pytest.mark.parametrize(("path", "table"), TABLES.items(), ids=list(TABLES))
class TestAColumn:
    def test_one_link_backs_it_and_a_fix_refreshes_it(self, bench, path, table):
        true = table.format("LZ4", 500, "xz", 150)
        assert not said(bench, true, path)
        assert linked(fixed(bench, table.format("LZ4", 700, "xz", 100), path)) == true

    def test_swapped_labels_are_caught(self, bench, path, table):
        found = said(bench, table.format("xz", 500, "lz4", 150), path)
        assert [(it.kind, it.metric) for it in found] == [
            (Kind.QUANTITY_MISMATCH, "decode.xz"),
            (Kind.QUANTITY_MISMATCH, "decode.lz4"),
        ]


@pytest.mark.parametrize(
    "rows",
    [
        ("tool | [Speed](#decode)", "Zstandard 1.5 | 300 MB/s", "xz | n/a", "lz4 | –"),
        ("tool | [Speed (GB/s)](#decode)", "[lz4](https://example.com) | 0.5"),
        ("tool | [Speed](#decode)", "xz* | 150 MB/s", "🥇 lz4 | 500 ± 3 MB/s"),
        ("tool | [Speed](#decode)", "lz4 | 500 MB/s ([5x](#boost))", "ours | [200 ops/s](#rate)"),
        ("tool | [Speed, 8 threads](#decode)", "lz4 | 500 MB/s"),
        ("[Speed](#decode) | tool", "500 MB/s | lz4"),
        ("tool | [Speedup](#boost)", "lz4 | 5.0", "xz | 1.5×", "zstd | +200%"),
        (" | lz4 | xz", "Speed | [500 MB/s](#decode.lz4) | [150 MB/s](#decode.xz)"),
        (" | old | new | Change", "Time | [1.2 s](#before) | [400 ms](#after) | [-67%](#speedup)"),
        (
            "tool | Time | ",
            "new | [400 ms](#after) | ",
            "old | [1.2 s](#before) | [3x](#speedup) slower",
        ),
        (
            "tool | Time | Speedup",
            "new | [400 ms](#after) | ",
            "old | [1.2 s](#before) | [3x](#speedup)",
        ),
        ("tool | Time", "theirs | [1.2 s](#before) ([3.0x](#slowdown))"),
        (" | Improvement", "Latency | [-67%](#speedup)"),
        ("against | we are", "old | [3x](#speedup) faster"),
        (" | Reduction", "Memory | [40%](#memory)", "Tokens | [40%](#tokens)"),
    ],
)
def test_a_true_table_is_clean(bench, rows):
    assert not said(bench, table(*rows))


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        (("tool | [Speed](#decode)", "brotli | 500 MB/s"), "names no member"),
        (("tool | rival | [Speed](#decode)", "lz4 | xz | 500 MB/s"), "names several members"),
        (("tool | [Memory (MB)](#decode)", "lz4 | 500"), "is about memory"),
        (("tool | [p99 speed](#decode)", "lz4 | 500 MB/s"), "names the p99"),
        (("tool | [Slowdown](#boost)", "lz4 | 5x"), "points the other way"),
        (("tool | Speed", "ours | [3x](#slowdown)"), "is a regression"),
        (("tool | Speedup", "ours | [-67%](#speedup)"), "points the other way"),
        (("tool | [Speed](#decod)", "lz4 | 500 MB/s", "xz | 150 MB/s"), "unknown metric"),
        (("tool | Speed", "lz4 | [150 MB/s](#decode.xz)"), "what `decode.lz4` measures"),
        (("tool | Time", "old | [400 ms](#after)", "new | [0.4 s](#after)"), "`before` measures"),
    ],
)
def test_a_false_table_is_refused(bench, rows, problem):
    (found,) = said(bench, table(*rows))
    assert found.kind is Kind.CITATION_UNSUPPORTED
    assert problem in found.problem


def test_a_header_covers_its_own_column_only(bench):
    (found,) = said(bench, table("tool | [Speed](#decode) | Memory", "lz4 | 500 MB/s | 9 MB"))
    assert (found.kind, found.quantity) == (Kind.UNSUPPORTED_QUANTITY, "9 MB")


def test_an_uncited_column_is_told_the_link_for_its_header(bench):
    (found,) = said(bench, table("tool | Speed", "lz4 | 500 MB/s"))
    assert "link the column's header to EVIDENCE.md#decode," in found.remedy


def test_a_stale_column_is_one_finding(measured):
    measured.write("src/code.py", "changed\n")
    found = said(measured, table("tool | [Speed](#decode)", "lz4 | 500 MB/s", "xz | 150 MB/s"))
    assert [it.location.line for it in found if it.path == "README.md"] == [1]


@pytest.mark.parametrize(
    "text",
    lines("""
        It is [1.5–5x](#boost) faster.
        It is [50% to 400%](#boost) faster.
        It is up to [5x](#boost) faster.
        It is [2.8x](#overall) faster on average ([5x](#boost) max).
        It is at least [1.4x](#boost) faster.
        It is always [faster](#boost).
        It decodes at [150 MB/s to 500 MB/s](#decode).
        Unlike xz, it decodes at [500 MB/s](#decode.lz4).
        lz4 decodes at [0.5 GB/s](#decode.lz4), and xz at [150 MB/s](#decode.xz).
        It is [2.8x](#overall) faster on average.
    """),
)
def test_true_prose_about_a_family_is_clean(bench, text):
    assert not said(bench, text)


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("It is [5x](#boost) faster.", "It is [5x](#boost) faster."),
        ("It is [3–5x](#boost) faster.", "It is [1.4–5.1x](#boost) faster."),
        ("It is faster ([8x](#boost) max).", "It is faster ([5x](#boost) max)."),
        ("It is up to [8x](#boost) faster.", "It is up to [5x](#boost) faster."),
        ("It is [3.2x](#overall) faster on average.", "It is [2.8x](#overall) faster on average."),
    ],
)
def test_the_best_member_and_the_kinder_mean_back_no_plain_figure(bench, text, mended):
    assert [found.kind for found in said(bench, text)] == [Kind.QUANTITY_MISMATCH]
    assert fixed(bench, text) == mended


@pytest.mark.parametrize(
    "text", ["It is at worst [5x](#boost) faster.", "It is [5x](#boost) faster at max level."]
)
def test_no_other_max_names_the_best_member(bench, text):
    assert said(bench, text)


@pytest.mark.parametrize(
    "text", ["xz decodes at [500 MB/s](#decode.lz4).", "xz is up to [5x](#boost) faster."]
)
def test_one_member_does_not_borrow_the_figure_of_another(bench, text):
    (found,) = said(bench, text)
    assert "cite `" in found.remedy
    assert ".xz`" in found.remedy
