"""Model-labelled true and false texts, each with a methodology that is really recorded."""

import json
from pathlib import Path

import pytest

from holdwater.cli import main
from tests.lint.bench import outcome
from tests.support import Repo


def read_cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


CASES = read_cases(Path(__file__).with_name("claims.jsonl"))

ONLY_DOUBTED = {"competitor", "workload", "subject", "quantifier", "unit", "extra", "after-fix"}
"""The kinds of false text that may name something unknown, and so get a warning and no error."""
ONLY_DIGITS_ARE_WRONG = {
    "range-near-100",
    "fix-breaks-true-unit",
    "fix-breaks-rst-table",
    "phrase-swallows-a-bound",
    "percent-faster-on-a-rate",
}
"""The cases in which new digits make a false text true."""


def answers(repo, **options):
    found = outcome(repo, **options)
    return {each.path: "warning" for each in found.warnings} | {
        each.path: "error" for each in found.errors
    }


def recorded(case, folder, monkeypatch):
    """Return a repository with the case recorded, and the case's texts by their paths."""
    repo = Repo(folder.resolve())
    repo.git("init", "-q")
    monkeypatch.chdir(repo.root)
    repo.write("evidence/methodology.yaml", case["methodology"] + "statistics: {resamples: 1000}\n")
    for path, content in case["files"].items():
        repo.write(path, content)
    suffix = Path(case["file"]).suffix
    texts = {f"text{index}{suffix}": text for index, text in enumerate(case["texts"])}
    for path, text in texts.items():
        repo.write(path, text["text"] + "\n")
    repo.git("add", "-A")
    assert main(["record"]) == 0
    assert main(["report"]) == 0
    return repo, texts


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_a_true_text_is_silent_and_a_false_one_is_not(case, tmp_path, monkeypatch):
    repo, texts = recorded(case, tmp_path, monkeypatch)
    before, after_fix = answers(repo), answers(repo, fix=True)
    wrong = []
    for path, text in texts.items():
        answer = before.get(path, "silent")
        if answer not in allowed(text):
            wrong.append((answer, text["text"]))
        if path in before and path not in after_fix and case["id"] not in ONLY_DIGITS_ARE_WRONG:
            wrong.append(("fixed into silence", repo.read(path)))
    assert not wrong


def allowed(text):
    if text["kind"] == "unread-unit":
        return ("silent", "warning")
    if text["expect"] == "pass":
        return ("silent",)
    if text["kind"] in ONLY_DOUBTED:
        return ("error", "warning")
    return ("error",)
