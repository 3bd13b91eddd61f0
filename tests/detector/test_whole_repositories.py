"""The benchmark's samples and figures for whole repositories."""

import json
import subprocess

import pytest

from benchmarks.detection import main, sample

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
    main(["--sample", "2", "--whole", str(findings), str(lines), str(clones)])


def labelled(rows, labels):
    header, *rest = rows
    pairs = zip(rest, labels, strict=True)
    return [header, *([*row[:3], label, "yes", row[5]] for row, label in pairs)]


def test_a_sample_takes_some_of_each_level_and_comes_out_again(clones, capsys):
    _, *rows = drawn(clones, capsys)
    assert [row[:2] for row in rows] == [
        ["o__a", "README.md"],
        ["o__a", "README.md"],
        ["o__a", "blog/old.md"],
        ["o__b", "README.md"],
    ]
    assert rows[2][5] == "» It is 2x faster. ⏎  ⏎ It gets 7."
    assert drawn(clones, capsys)[1:] == rows


def test_one_more_finding_changes_one_of_the_sample_at_most():
    def places(count):
        levels = {("o__a", "README.md", line): "error" for line in range(count)}
        return {finding["place"] for finding in sample(levels, 10)}

    assert all(len(places(count + 1) - places(count)) <= 1 for count in range(60))
    assert places(60) != places(10)


def test_the_five_figures(clones, capsys):
    score(clones, labelled(drawn(clones, capsys), ["claim", "not", "claim", "claim"]))
    assert json.loads(capsys.readouterr().out) == {
        "error_precision": 4 / 7,
        "error_precision_by_repository": 3 / 4,
        "own_recall": 1 / 3,
        "precision": 5 / 8,
        "recall": 3 / 8,
    }


def test_a_row_without_a_label_is_refused(clones, capsys):
    with pytest.raises(SystemExit):
        score(clones, drawn(clones, capsys))
    assert "findings.tsv:2: `label` must be" in capsys.readouterr().err


def test_a_finding_that_was_never_labelled_is_listed_and_nothing_is_scored(clones, capsys):
    rows = labelled(drawn(clones, capsys), ["claim"] * 4)
    (clones / "o__b/new.md").write_text("It is 9x faster.")
    with pytest.raises(SystemExit) as stop:
        score(clones, rows)
    printed = capsys.readouterr()
    assert (stop.value.code, printed.out) == (2, "")
    assert "o__b\tnew.md\t1\t\t\t» It is 9x faster.\nNothing was scored" in printed.err


def test_a_finding_that_is_gone_no_longer_counts(clones, capsys):
    rows = labelled(drawn(clones, capsys), ["claim", "claim", "claim", "not"])
    (clones / "o__b/README.md").write_text("It is fast.")
    score(clones, rows)
    assert json.loads(capsys.readouterr().out)["precision"] == 1
