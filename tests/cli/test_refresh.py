import shlex

import pytest

from tests.cli.measured import verdicts
from tests.recording.suites import stored


def sets_of(repo, suite):
    return {path.name for path in (repo.root / "evidence/runs" / suite).iterdir()}


def test_one_command_and_its_git_add_make_the_commit_pass(project, repo):
    project.set_up()
    project.times(new=15)
    index = repo.git("ls-files", "--stage")

    answer = project.json("refresh")

    assert answer["ok"]
    assert verdicts(answer)["speedup"] == "worse"
    assert "bytes" not in verdicts(answer)
    assert "[2x]" in repo.read("README.md")
    assert "[15 ms]" in repo.read("README.md")
    assert repo.git("ls-files", "--stage") == index

    assert project.run("check").code == 1, "the cache must not take the inputs for staged"
    records = stored(repo)
    again = project.run("refresh")
    assert stored(repo) == records
    command = again.out.splitlines()[-1].removeprefix("To commit this: ")
    assert command == "git add evidence EVIDENCE.md README.md src/times.json"
    repo.run(*shlex.split(command))
    assert project.run("check", "--staged").code == 0
    assert "git add" not in project.run("refresh").out


def test_it_exits_by_what_remains(project):
    project.set_up()
    project.times(new=60)
    (finding,) = project.json("refresh")["findings"]
    assert (finding["kind"], finding["line"]) == ("citation_unsupported", 1)


def test_only_the_named_suites_are_recorded(project, repo):
    project.set_up()
    project.times(new=15)
    repo.write("src/size", "120")
    repo.write(".holdwater.toml", 'stale = "warn"')
    answer = project.json("refresh", "size")
    assert (answer["ok"], verdicts(answer)) == (True, {"bytes": "worse"})
    assert project.run("refresh", "sise").code == 2


def test_a_suite_of_another_machine_is_skipped(project, repo, monkeypatch):
    monkeypatch.setenv("HOLDWATER_MACHINE", "rig")
    project.set_up(speed="machine: rig\n    stale: warn")
    monkeypatch.delenv("HOLDWATER_MACHINE")
    project.times(new=15)

    ran = project.run("refresh")

    assert ran.code == 0
    assert "speed: skipped, since it belongs to the machine `rig`" in ran.out
    assert len(sets_of(repo, "speed")) == 1


def test_a_suite_that_fails_is_a_finding_and_stops_no_other(project, repo):
    project.set_up()
    repo.write(".holdwater.toml", 'stale = "warn"')
    repo.write("src/times.json", "broken")
    repo.write("src/size", "120")
    (finding,) = project.json("refresh")["findings"]
    assert (finding["kind"], finding["line"]) == ("measurement_failed", 3)
    assert "[120 bytes]" in repo.read("README.md")


def test_keep_leaves_the_set_in_use_and_the_latest_others(project, repo):
    project.set_up()
    (first,) = sets_of(repo, "size")
    for size in ("119", "120"):
        before = sets_of(repo, "size")
        repo.write("src/size", size)
        project.run("refresh")
    (latest,) = sets_of(repo, "size") - before
    assert len(sets_of(repo, "size")) == 3

    repo.write("src/size", "118")
    repo.write(".holdwater.toml", "keep = 2")
    assert project.json("refresh")["ok"]
    assert sets_of(repo, "size") == {first, latest}


def test_keep_spares_a_set_with_an_excluded_run(project, repo):
    project.set_up()
    run = project.json("runs", "--suite", "size")["runs"][0]["id"]
    outliers = f"outliers: {{rule: faults, excluded: [{{run: {run}, reason: a fault}}]}}\n"
    repo.write("evidence/methodology.yaml", repo.read("evidence/methodology.yaml") + outliers)
    repo.write(".holdwater.toml", "keep = 1")
    repo.write("src/size", "119")
    assert project.json("refresh")["ok"]
    assert len(sets_of(repo, "size")) == 2


@pytest.mark.parametrize("value", ["0", "true", '"2"', "1.5"])
def test_keep_is_a_whole_number_from_one(project, repo, value):
    repo.write(".holdwater.toml", f"keep = {value}")
    ran = project.run("refresh")
    assert (ran.code, "`keep` is" in ran.err) == (2, True)


def test_a_suite_is_recorded_again_where_the_fix_has_changed_its_input(project, repo):
    project.set_up()
    path = "evidence/methodology.yaml"
    repo.write(path, repo.read(path).replace("[src/size]", "[src/size, README.md]"))
    repo.write("src/size", "120")
    answer = project.json("refresh")
    assert (answer["ok"], verdicts(answer)) == (True, {"bytes": "worse"})
    assert "[120 bytes]" in repo.read("README.md")
    assert any("size: recorded again" in note for note in answer["notes"])
