"""What 0.1.0 stored opens unchanged, and means what it meant."""

import json
import shutil

import pytest

import holdwater
from tests.compatibility.comparing import losses
from tests.compatibility.release import JSON_COMMANDS, json_answer, run, stored


def test_the_repository_stays_clean(old_repo):
    # The second check takes its answer from the cache.
    for _ in range(2):
        report = holdwater.check(old_repo.root)
        assert (report.ok, report.findings, report.claims_checked) == (True, (), 2)
    assert holdwater.summarize(old_repo.root).diagnostics == ()


@pytest.mark.parametrize("command", JSON_COMMANDS)
def test_an_answer_keeps_its_keys_and_values(edited_repo, command):
    assert losses(stored("answers")[command], json_answer(edited_repo, command)) == []


def test_no_stored_file_needs_rewriting(old_repo):
    for command in ("check --fix", "report", "baseline", "record"):
        assert run(old_repo, command)[0] == 0
        assert old_repo.git("status", "--porcelain") == "", command


def test_it_is_the_baseline_that_accepts_the_old_figures(old_repo):
    (old_repo.root / ".holdwater-baseline.json").unlink()
    findings = holdwater.check(old_repo.root).findings
    assert {finding.path for finding in findings} == {"docs/old.md", "docs/old.rst"}
    assert {"30%", "dreimal"} <= {finding.quantity for finding in findings}


def test_a_changed_input_makes_old_evidence_stale(old_repo):
    old_repo.write("src/size.json", '{"gzip": 1, "raw": 2}')
    suites = {suite.id: suite for suite in holdwater.summarize(old_repo.root).suites}
    assert (suites["bundle"].freshness, suites["bundle"].changed) == ("stale", ("src/size.json",))
    assert suites["release"].freshness == "current"


@pytest.mark.parametrize("suite", ["speed", "codecs", "release"])
def test_a_new_recording_has_the_digests_and_samples_of_the_old(old_repo, suite):
    folder = old_repo.root / "evidence/runs" / suite

    def first_record():
        path = min(folder.glob("*/2*.json"))
        record = json.loads(path.read_text(encoding="utf-8"))
        return {"set": path.parent.name, "digests": record["digests"], "series": record["series"]}

    old = first_record()
    shutil.rmtree(folder)
    assert run(old_repo, f"record {suite}")[0] == 0
    assert losses(old, first_record()) == []


def test_the_comparison_allows_additions_and_no_losses():
    old = {"metrics": [{"id": "a", "value": 0.5, "detail": "old words"}]}
    more = {"new": 1, "metrics": [{"id": "b"}, {"id": "a", "value": 0.5, "detail": "new words"}]}
    assert losses(old, more) == []
    assert losses(old, {"metrics": []}) == [".metrics[0] is gone"]
    assert losses(old, {"metrics": [{"id": "a", "value": 0.6}]}) == [
        ".metrics[0].value was 0.5, and is 0.6",
        ".metrics[0].detail is gone",
    ]
