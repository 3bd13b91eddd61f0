"""The entries of a JSON list go by name, and a position that is in use must keep its name."""

import json

import pytest

from tests.recording.suites import declare, records, suite

CORE = {"name": "core", "size": 4632}
ADDON = {"name": "addon", "size": 310}


@pytest.fixture
def record(repo, cli):
    def run(result, **metric):
        metric = {"id": "size", "suite": "speed", "unit": "B"} | metric
        declare(repo, suite(kind="exact"), metrics=[metric], result=result)
        repo.git("add", "-A")
        return cli("record")

    return run


def values(cli):
    metrics = json.loads(cli("summary", "--format", "json").out)["metrics"]
    return {metric["id"]: metric["value"] for metric in metrics}


def test_a_name_follows_its_entry(repo, cli, record):
    assert record([CORE], series="/*/size").code == 0
    repo.write("README.md", "The core is [4.63 kB](EVIDENCE.md#size.core).\n")
    cli("report")
    assert record([ADDON, CORE], series="/*/size", across="sum").code == 0
    assert values(cli) == {"size": 4942, "size.addon": 310, "size.core": 4632}


def test_ids_and_labels_by_position_still_work(repo, cli, record):
    record([CORE, ADDON], series="/*/size", labels={"1": "The add-on"})
    repo.write("README.md", "The core is [4.63 kB](EVIDENCE.md#size.0).\n")
    cli("report")
    repo.commit()
    assert cli("check").code == 0
    assert '<a id="size.0">' in repo.read("EVIDENCE.md")
    metric = json.loads(cli("explain", "size.1", "--format", "json").out)["metric"]
    assert (metric["id"], metric["member"]["label"]) == ("size.addon", "The add-on")


@pytest.mark.parametrize(
    ("metric", "readme", "remedy"),
    [
        ({"series": "/0/size"}, "", "write `/core/size` in its place"),
        ({"series": "/0/*"}, "", "in place of its position"),
        ({"series": "/*/size", "labels": {"0": "Core"}}, "", "in `labels`"),
        ({"series": "/*/size"}, "It is [4.63 kB](EVIDENCE.md#size.0).", "in README.md"),
    ],
)
def test_a_position_in_use_may_not_change_its_name(repo, record, metric, readme, remedy):
    repo.write("README.md", readme)
    assert record([CORE], **metric).code == 0
    assert record([CORE, ADDON], **metric).code == 0
    code, _, err = record([ADDON, CORE], **metric)
    assert code == 1
    assert "`/0/size` was `/core/size`, and is now `/addon/size`" in err
    assert remedy in err
    assert len(records(repo)) == 4
    assert record([ADDON, CORE], series="/core/size").code == 0


def test_names_that_repeat_or_look_like_positions_are_not_used(cli, record):
    entries = [{"name": name, "size": size} for size, name in enumerate(["a", "a", "0", "64"])]
    record(entries, series="/*/size")
    assert values(cli) == {"size.0": 0, "size.1": 1, "size.2": 2, "size.64": 3}


def test_a_record_without_names_is_pooled_with_a_later_one(repo, cli, record):
    record([CORE], series="/*/size", across="sum")
    for path in (repo.root / "evidence/runs").glob("*/*/2*.json"):
        stored = json.loads(path.read_text())
        path.write_text(json.dumps(stored | {"series": {"/0/size": {"samples": [4632]}}}))
    assert values(cli) == {"size": 4632, "size.0": 4632}
    assert cli("record", "speed").code == 0
    assert values(cli) == {"size": 4632, "size.core": 4632}


def test_entries_go_by_position_where_their_names_give_one_id(cli, record):
    entries = [{"name": "\N{SNOWMAN}", "size": 1}, {"name": "\N{COMET}", "size": 2}]
    assert record(entries, series="/*/size").code == 0
    assert values(cli) == {"size.0": 1, "size.1": 2}


def test_two_lists_are_paired_by_name_or_else_by_position(cli, record):
    arms = {"control": "/old/*/size", "treatment": "/new/*/size", "compare": "difference"}
    assert record({"old": [CORE], "new": [ADDON]}, **arms).code == 0
    assert values(cli) == {"size.0": 310 - 4632}
    assert record({"old": [CORE, ADDON], "new": [ADDON, CORE]}, **arms).code == 0
    assert values(cli) == {"size.addon": 0, "size.core": 0}
