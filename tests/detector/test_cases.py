"""Small documents, each with the right answer of a whole check."""

from pathlib import Path

import pytest

import holdwater

_, *ROWS = Path(__file__).with_name("economics.tsv").read_text(encoding="utf-8").splitlines()
ECONOMICS = [row.split("\t") for row in ROWS]


def findings(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return holdwater.check(folder, [name]).findings


@pytest.mark.parametrize(("expected", "case", "markdown"), ECONOMICS, ids=[r[1] for r in ECONOMICS])
def test_the_economics_pack_alone(repo, expected, case, markdown):
    repo.write(".holdwater.toml", 'rules = ["economics"]')
    found = findings(repo.root, "README.md", markdown.replace("\\n", "\n") + "\n")
    assert [it.kind for it in found] == ["unsupported_quantity"] * (expected == "flag"), case


@pytest.mark.parametrize(
    ("name", "source", "positions"),
    [
        ("a.md", "Run `3x faster` as a flag.\n\nIt is 3x faster now.", [(3, 7)]),
        ("a.md", "It&rsquo;s 3&times; faster.", [(1, 12)]),
        ("a.md", "It is **3x** faster.", [(1, 9)]),
        ("a.md", "---\ntitle: T\n---\n\n\nIt is 3x faster.", [(6, 7)]),
        ("a.md", "\ufeff---\ntitle: T\n---\n\n\nIt is 3x faster.", [(6, 7)]),
        ("a.mdx", "<Callout>\n  It is 3x faster.\n</Callout>", [(2, 9)]),
        ("a.md", "- It is 3x\n  faster.\n\n> It is 4x\n> faster.", [(1, 9), (4, 9)]),
        ("a.md", "🚀 It is 3x faster and 40% smaller. It saves 60% of tokens.", [(1, 9), (1, 45)]),
        ("a.md", "| tool | time | memory |\n|-|-|-|\n| ours | 12 ms | 3.1 MB |", [(3, 10)]),
    ],
)
def test_a_sentence_or_row_has_one_finding_at_its_number(repo, name, source, positions):
    assert [(it.line, it.column) for it in findings(repo.root, name, source)] == positions


def test_a_file_in_utf16_is_not_clean(repo):
    (found,) = findings(repo.root, "README.md", "It is 3x faster.".encode("utf-16"))
    assert found.kind == "scan_failed"
    assert "UTF-16" in found.detail


def test_verbose_names_the_cues_that_decided(repo):
    repo.write("README.md", "It is 3x faster.\n")
    assert "multiplier +" not in repo.holdwater("check").stdout
    printed = repo.holdwater("check", "--verbose").stdout
    assert "multiplier +" in printed
    assert "comparative +" in printed
