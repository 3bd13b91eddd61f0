"""A scan that is asked for less, or is shared among processes, finds the same."""

import pytest

from holdwater.detector.scan import scan_document
from holdwater.model.errors import Unreadable
from holdwater.model.report_address import ReportAddress
from tests.detector.scanning import lexicon

HEADER = "# Benchmarks\n\n| case | time | size |\n|-|-|-|\n"
LONG_TABLE = HEADER + "".join(f"| case {row} | {row}.5 ms | {row} kB |\n" for row in range(500))


def scan(source, **options):
    return scan_document("README.md", source, lexicon(), ReportAddress(), **options)


def quoted(source, **options):
    return [figure.phrase for each in scan(source, **options).statements for figure in each.figures]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("| a | 12.5 ms | 341 kB |", ["12.5 ms"]),
        ("| a | 12.5 ms | [341 kB](EVIDENCE.md#size) |", ["12.5 ms", "341 kB"]),
        ("| a | 12.5 ms | 341 kB |\n\n<!-- holdwater: allow theirs -->", ["12.5 ms", "341 kB"]),
    ],
)
def test_only_a_plain_statement_ends_at_its_first_sure_result(row, expected):
    assert quoted(HEADER + row) == ["12.5 ms", "341 kB"]
    assert quoted(HEADER + row, every_figure=False, with_meanings=False) == expected


def test_a_promise_after_the_first_result_is_still_found():
    (row,) = scan(HEADER + "| a | 12.5 ms | always faster |", every_figure=False).statements
    assert row.promise


def test_a_cited_figure_keeps_its_meaning():
    source = "It is [3x](EVIDENCE.md#speedup) faster, and takes only 12.5 ms."
    assert scan(source, with_meanings=False) == scan(source)


def test_processes_that_share_a_table_give_the_answer_of_one():
    alone = scan(LONG_TABLE)
    assert len(alone.statements) == 500
    assert scan(LONG_TABLE, workers=2) == alone


def test_processes_that_share_a_document_refuse_its_first_unreadable_block():
    too_long = "\n3x faster " + "a " * 50_000 + "\n"
    with pytest.raises(Unreadable) as refusal:
        scan(LONG_TABLE + too_long * 2, workers=2)
    assert refusal.value.line == 506
