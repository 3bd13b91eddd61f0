"""Where a record was made, and of which code: `machine`, `environment` and the commit."""

import json

import pytest

from tests.recording.suites import SPEEDUP, declare, records, stored, suite


def view_of(cli):
    return json.loads(cli("summary", "--format", "json").out)["suites"][0]


@pytest.mark.parametrize("label", [None, "laptop"])
@pytest.mark.parametrize("names", [[], ["speed"]])
def test_another_machine_may_not_record(repo, cli, monkeypatch, label, names):
    monkeypatch.delenv("HOLDWATER_MACHINE", raising=False)
    if label:
        monkeypatch.setenv("HOLDWATER_MACHINE", label)
    declare(repo, suite(machine="rig", build="touch built"))

    ran = cli("record", *names)

    assert ran.code == 1
    assert "belongs to the machine `rig`, and HOLDWATER_MACHINE is" in ran.err
    assert not stored(repo)
    assert not (repo.root / "built").exists()


def test_the_named_machine_records_and_is_shown(repo, cli, monkeypatch):
    monkeypatch.setenv("HOLDWATER_MACHINE", "rig")
    declare(repo, suite(machine="rig"), metrics=[SPEEDUP])
    assert cli("record").code == 0
    assert view_of(cli)["machine"].startswith("rig: ")


def test_naming_a_machine_or_an_environment_keeps_the_evidence(repo, cli):
    declare(repo, suite(), metrics=[SPEEDUP])
    cli("record")
    declare(repo, suite(machine="rig", environment=["true"]), metrics=[SPEEDUP])
    assert view_of(cli)["freshness"] == "current"


def test_the_environment_is_recorded_redacted_and_shown(repo, cli):
    commands = ["echo tool 1.2 >&2", "echo /home/ann/bin/tool; pwd"]
    declare(repo, suite(environment=commands), metrics=[SPEEDUP])
    cli("record")
    cli("report")

    expected = {commands[0]: "tool 1.2", commands[1]: ".../tool ."}
    assert records(repo)[0]["environment"] == expected
    assert view_of(cli)["environment"] == expected
    assert "tool 1.2" in repo.read("EVIDENCE.md")
    assert "tool 1.2" in cli("explain", "speedup").out


def test_a_failing_environment_command_records_nothing(repo, cli):
    declare(repo, suite(environment=["echo no such tool; exit 7"]))
    ran = cli("record")
    assert ran.code == 1
    assert "`environment` command exited with 7" in ran.err
    assert not stored(repo)


@pytest.mark.parametrize("prefix", ["", "x" * 600], ids=["short", "differs after the cut"])
def test_records_of_different_environments_are_not_pooled(repo, cli, monkeypatch, prefix):
    size = {"id": "size", "suite": "speed", "series": "", "unit": "B"}
    declared = suite(kind="exact", command="echo $TOOL", environment=[f"echo {prefix}$TOOL"])
    declare(repo, declared, metrics=[size])
    for version in ("10", "20"):
        monkeypatch.setenv("TOOL", version)
        cli("record", "speed")

    metric = json.loads(cli("explain", "size", "--format", "json").out)["metric"]

    assert (metric["value"], metric["status"]) == (20, "measured")
    assert "leaving out 2 records of another" in metric["warnings"][0]
    assert "another environment" in cli("runs").out


def test_a_record_of_a_clean_commit_says_so(repo, cli):
    declare(repo, suite(), metrics=[SPEEDUP])
    repo.commit()
    repo.write("notes.txt", "no input")
    cli("record")
    cli("report")

    commit = repo.git("rev-parse", "HEAD")
    assert view_of(cli)["exact_revision"] == commit
    assert f"`{commit[:10]}`, exactly" in repo.read("EVIDENCE.md")


@pytest.mark.parametrize(
    ("edit", "path"),
    [
        (lambda repo: repo.write("src/old.py", "edited"), "src/old.py"),
        (lambda repo: repo.write("src/new.py", "untracked"), "src/new.py"),
        (lambda repo: repo.git("rm", "src/old.py"), "src/old.py"),
        (lambda repo: declare(repo, suite(build="true")), "evidence/methodology.yaml"),
    ],
)
def test_a_record_names_what_differed_from_its_commit(repo, cli, edit, path):
    declare(repo, suite())
    repo.write("src/old.py", "pass")
    repo.commit()
    edit(repo)
    cli("record")
    cli("report")

    assert view_of(cli)["edited"] == [path]
    assert f"plus uncommitted edits to `{path}`" in repo.read("EVIDENCE.md")


@pytest.mark.parametrize("is_committed_first", [True, False])
def test_reproduce_leads_to_the_measured_code(repo, cli, is_committed_first):
    declare(repo, suite(), metrics=[SPEEDUP])
    repo.commit()
    repo.write("src/code.py", "measured")
    if is_committed_first:
        repo.commit()
    cli("record")
    repo.commit()
    assert view_of(cli)["reproduce"] == ["holdwater record speed"]
    repo.write("src/code.py", "later")
    repo.commit()

    checkout, record = view_of(cli)["reproduce"]

    assert repo.run("sh", "-c", checkout).returncode == 0
    assert repo.read("src/code.py") == "measured"
    assert record == "holdwater record speed"
