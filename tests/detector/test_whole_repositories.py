"""The benchmark's samples and figures for whole repositories."""

import json
import subprocess

import pytest

from benchmarks.detection import main

LINES = """\
repository\tpath\tline\tfirst_line\tlast_line\tweight\tlabel\town
o/a\tREADME.md\t2\t1\t2\t1\tclaim\tyes
o/a\tblog/old.md\t1\t1\t1\t2\tclaim\tyes
o/a\tblog/old.md\t3\t3\t3\t5\tclaim\tno
o/a\tblog/old.md\t3\t3\t3\t9\tunsure\t-
o/b\tREADME.md\t1\t1\t1\t9\tnot\t-
"""


@pytest.fixture
def clones(tmp_path):
    files = {
        "o__a/README.md": "It is 3x faster.\n\n" * 6,
        "o__a/blog/old.md": "It is 2x\tfaster.\n\nIt gets 7.",
        "o__b/README.md": "It is 4x faster.",
    }
    for path, text in files.items():
        file = tmp_path / "clones" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    for root in (tmp_path / "clones").iterdir():
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    return tmp_path / "clones"


def drawn(clones, capsys):
    main(["--sample", "2", str(clones)])
    return [line.split("\t") for line in capsys.readouterr().out.splitlines()]


def score(clones, rows):
    findings, lines = clones.parent / "findings.tsv", clones.parent / "lines.tsv"
    findings.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    lines.write_text(LINES)
    main(["--whole", str(findings), str(lines), str(clones)])


def labelled(rows, labels):
    header, *rest = rows
    pairs = zip(rest, labels, strict=True)
    return [header, *([*row[:5], label, "yes", row[7]] for row, label in pairs)]


def test_a_sample_is_seeded_and_weighted(clones, capsys):
    _, *rows = drawn(clones, capsys)
    assert [(row[0], row[3], row[4]) for row in rows] == [
        ("o__a", "error", "3"),
        ("o__a", "error", "3"),
        ("o__a", "warning", "1"),
        ("o__b", "error", "1"),
    ]
    assert rows[2][7] == "» It is 2x faster. ⏎  ⏎ It gets 7."
    assert drawn(clones, capsys)[1:] == rows


def test_the_five_figures(clones, capsys):
    score(clones, labelled(drawn(clones, capsys), ["claim", "not", "claim", "claim"]))
    assert json.loads(capsys.readouterr().out) == {
        "error_precision": 4 / 7,
        "error_precision_by_repository": 3 / 4,
        "own_recall": 1 / 3,
        "precision": 5 / 8,
        "recall": 3 / 8,
    }


def test_a_sample_that_is_unlabelled_or_out_of_date_is_refused(clones, capsys):
    rows = drawn(clones, capsys)
    with pytest.raises(SystemExit):
        score(clones, rows)
    assert "findings.tsv:2: `label` must be" in capsys.readouterr().err
    (clones / "o__b/README.md").write_text("It is fast.")
    with pytest.raises(SystemExit):
        score(clones, labelled(rows, ["claim"] * 4))
    assert "o__b/README.md:1 is no error now" in capsys.readouterr().err
