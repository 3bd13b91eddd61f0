"""However the detector is tuned, a cited sentence means the same, and `--fix` writes the same."""

import json
import math
from pathlib import Path

import pytest

from holdwater.cli import main
from holdwater.detector import classifier
from tests.detector.scanning import statements
from tests.support import around, shared

PAGE = """\
It is [4x](EVIDENCE.md#speedup) faster, uses 40% less memory and waits 30 s.

It cut the time from [1.2 s](EVIDENCE.md#old) to 9 ms, and from 7 ms to [400 ms](EVIDENCE.md#new).

It cut the time from [400 ms](EVIDENCE.md#new) to 9 ms, and from 7 s to [1.2 s](EVIDENCE.md#old).

It is always [faster](EVIDENCE.md#speedup), by 3x.

| tool | source | result |
|-|-|-|
| ours | [see here](EVIDENCE.md#speedup) | 3x slower |

| tool | time |
|-|-|
| old | [400 ms](EVIDENCE.md#new) |
| new | 380 ms |
| other | [900 ms](EVIDENCE.md#old) |
"""


def negated(entry):
    return entry._replace(feature=entry.feature._replace(weight=-entry.feature.weight))


@pytest.fixture
def tunings(monkeypatch):
    """Iterate over the detector as it is, flagging nothing, flagging all, and turned round."""

    def each():
        yield
        for threshold in (math.inf, -math.inf):
            with monkeypatch.context() as patch:
                patch.setattr(classifier, "THRESHOLD", threshold)
                yield
        with monkeypatch.context() as patch:
            for table in classifier.TABLES:
                patch.setattr(table, "entries", [negated(entry) for entry in table.entries])
            yield

    return each()


def what_is_cited(source):
    """Return the statements that cite, without their uncited results."""
    found = []
    for statement in statements(source):
        if statement.cites:
            cited = tuple(figure for figure in statement.figures if figure.citation)
            found.append(statement._replace(figures=cited))
    return found


def test_a_cited_statement_means_the_same(tunings):
    first, *others = [what_is_cited(PAGE) for _ in tunings]
    assert len(first) == 7
    assert others == [first] * 3


def test_the_shared_cited_sentences_mean_the_same(tunings):
    lines = shared("cases/claims.jsonl").read_text(encoding="utf-8").splitlines()
    texts = [case["text"] for line in lines for case in json.loads(line)["texts"]]
    first, *others = [[what_is_cited(text) for text in texts] for _ in tunings]
    assert sum(map(len, first)) > 50
    assert others == [first] * 3


def test_citations_are_judged_and_fixed_the_same(repo, tunings, monkeypatch, capsys):
    metrics = [
        "id: speedup, control: /time/old, treatment: /time/new, unit: ms",
        "id: old, series: /time/old, unit: ms",
        "id: new, series: /time/new, unit: ms",
    ]
    repo.measure({"time": {"old": around(1200), "new": around(400)}}, metrics)
    monkeypatch.chdir(repo.root)
    of_citations, of_detector, fixed = [], [], []
    for _ in tunings:
        repo.write("README.md", PAGE)
        main(["check", "--no-cache", "--format", "json"])
        findings = json.loads(capsys.readouterr().out)["findings"]
        uncited = [found for found in findings if found["kind"] == "unsupported_quantity"]
        of_detector.append(len(uncited))
        of_citations.append([found for found in findings if found not in uncited])
        main(["check", "--no-cache", "--fix"])
        capsys.readouterr()
        fixed.append(Path("README.md").read_text(encoding="utf-8"))
        Path("EVIDENCE.md").unlink()

    assert min(of_detector) == 0 < max(of_detector), "the tunings must differ"
    assert {"quantity_mismatch", "citation_unsupported"} <= {f["kind"] for f in of_citations[0]}
    assert of_citations == [of_citations[0]] * 4
    assert "[3x](EVIDENCE.md#speedup)" in fixed[0]
    assert fixed == [fixed[0]] * 4
