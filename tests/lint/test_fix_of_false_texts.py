"""`--fix` leaves each text of the tuning set alone, unless only its digits are wrong."""

from pathlib import Path

import pytest

from tests.lint.bench import outcome
from tests.lint.citations.test_true_and_false import read_cases, recorded

TUNING = read_cases(Path(__file__).parents[2] / "benchmarks/cited_claims/tuning.jsonl")


@pytest.mark.parametrize("case", TUNING, ids=[case["id"] for case in TUNING])
def test_a_fix_is_offered_only_where_the_digits_alone_are_wrong(case, tmp_path, monkeypatch):
    repo, texts = recorded(case, tmp_path, monkeypatch)
    fixable = {finding.path for finding in outcome(repo).errors if finding.edits}
    assert [texts[path]["text"] for path in fixable if texts[path]["kind"] != "digits"] == []
