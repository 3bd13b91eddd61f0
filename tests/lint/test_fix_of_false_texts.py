"""`--fix` leaves a false text alone, unless only its digits are wrong.

Each claim is recorded, so this takes only some. `score_claims.py` fixes a whole set.
"""

from pathlib import Path

import pytest

from tests.lint.bench import outcome
from tests.lint.citations.test_true_and_false import read_cases, recorded

SETS = Path(__file__).parents[2] / "benchmarks/cited_claims"
CLAIMS = read_cases(SETS / "tuning.jsonl") + read_cases(SETS / "test.jsonl")
HARD = {
    "tsdb-up-to",
    "codec-floor",
    "duplicates-table",
    "lm-share-of",
    "reranker-size-table",
    "block-codec-table",
    "parallel-gzip-overhead",
}
CASES = CLAIMS[:60] + [case for case in CLAIMS if case["id"] in HARD]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_a_fix_is_offered_only_where_the_digits_alone_are_wrong(case, tmp_path, monkeypatch):
    repo, texts = recorded(case, tmp_path, monkeypatch)
    fixable = {finding.path for finding in outcome(repo).errors if finding.edits}
    false = [texts[path] for path in fixable if texts[path]["expect"] == "fail"]
    assert [text["text"] for text in false if text["kind"] != "digits"] == []
