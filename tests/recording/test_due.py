"""Which suites a `record` without names takes."""

import json

import pytest

from tests.recording.suites import SPEEDUP, declare, records, suite

METHODOLOGY = "evidence/methodology.yaml"
SIZE = {"id": "size", "suite": "speed", "series": "/size"}


def exclude(repo, runs, **keys):
    excluded = [{"run": run["id"], "reason": "a backup ran"} | keys for run in runs]
    outliers = {"outliers": {"rule": "only for a known cause", "excluded": excluded}}
    repo.write(METHODOLOGY, json.dumps(json.loads(repo.read(METHODOLOGY)) | outliers))


@pytest.mark.parametrize(("keys", "is_due"), [({}, True), ({"set": "another"}, False)])
def test_a_benchmark_is_due_once_its_only_record_is_excluded(repo, cli, keys, is_due):
    declare(repo, suite(), metrics=[SPEEDUP])
    cli("record")
    exclude(repo, records(repo), **keys)
    assert ("speed: would run" in cli("record", "--dry-run").out) == is_due


def test_an_exact_suite_is_due_until_it_has_its_two_runs(repo, cli):
    declare(repo, suite(kind="exact"), metrics=[SIZE], result={"size": 5})
    cli("record")
    first, second = records(repo)

    exclude(repo, [first])
    assert "nothing to record" in cli("record", "--dry-run").out
    exclude(repo, [first, second])
    assert "speed: would run" in cli("record", "--dry-run").out

    exclude(repo, [])
    next(repo.root.glob(f"evidence/runs/*/*/{first['id']}.json")).unlink()
    assert "size: 5, n=3: measured" in cli("record").out
