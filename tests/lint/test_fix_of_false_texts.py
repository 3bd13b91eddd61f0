"""`--fix` leaves a text of the tuning set alone, unless only its digits are wrong.

Each claim is recorded, so this takes only some. `score_claims.py` fixes the whole set.
"""

from pathlib import Path

import pytest

from tests.lint.bench import outcome
from tests.lint.citations.test_true_and_false import read_cases, recorded

TUNING = read_cases(Path(__file__).parents[2] / "benchmarks/cited_claims/tuning.jsonl")
ONCE_FIXED_WRONGLY = ("tsdb-up-to", "codec-floor", "duplicates-table", "lm-share-of")
CASES = TUNING[:60] + [case for case in TUNING if case["id"] in ONCE_FIXED_WRONGLY]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_a_fix_is_offered_only_where_the_digits_alone_are_wrong(case, tmp_path, monkeypatch):
    repo, texts = recorded(case, tmp_path, monkeypatch)
    fixable = {finding.path for finding in outcome(repo).errors if finding.edits}
    assert [texts[path]["text"] for path in fixable if texts[path]["kind"] != "digits"] == []
