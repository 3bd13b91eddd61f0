"""How often `record` runs a benchmark's command, and what it keeps of the runs."""

import json
import os
from itertools import count
from random import Random
from statistics import fmean, median

import pytest

import holdwater
from holdwater.model.records import Series
from holdwater.model.repetitions import Result
from holdwater.recording.local import benchmark_suite
from holdwater.recording.local.thinning import thinned
from tests.recording.suites import RESULT, SPEEDUP, declare, records, stored, suite

# Prints the prepared result for this run, and counts the runs.
NEXT_RESULT = "echo >>.git/runs; cat .git/result$(($(wc -l <.git/runs))).json"


def prepare(repo, results, metric=SPEEDUP, **keys):
    for number, result in enumerate(results, start=1):
        repo.write(f".git/result{number}.json", json.dumps(result))
    declare(repo, suite(**{"command": NEXT_RESULT} | keys), metrics=[metric])
    repo.commit()


def drifting(drift=0.01, samples=10, speedup=3):
    rng = Random(1)

    def arm(level):
        drifted = level * rng.lognormvariate(0, drift)
        return [drifted * rng.lognormvariate(0, 0.005) for _ in range(samples)]

    return [{"theirs": arm(speedup), "ours": arm(1)} for _ in range(60)]


def runs(repo):
    return len((repo.root / ".git/runs").read_text())


def metric(repo):
    return holdwater.summarize(repo.root).metrics[0]


@pytest.mark.parametrize("speedup", [1, 3])
def test_six_runs_follow_one_build_into_one_record_whatever_the_effect(repo, cli, speedup):
    prepare(repo, drifting(speedup=speedup), build="echo compiling")
    code, out, err = cli("record")
    assert (code, runs(repo), len(records(repo)), err.count("building")) == (0, 6, 1, 1)
    assert "repetition 6 of 6, about 1 s left" in err
    assert "n=60 in 6 repetitions: verified" in out
    assert "nothing to record" in cli("record").out


def test_recording_again_adds_repetitions(repo, cli):
    prepare(repo, drifting())
    cli("record")
    cli("record", "speed", "--repetitions", "2")
    assert json.loads(cli("summary", "--format", "json").out)["metrics"][0]["repetitions"] == 8


def test_one_sample_a_run_goes_on_to_the_samples_that_the_rule_wants(repo, cli):
    prepare(repo, drifting(samples=1))
    cli("record")
    assert (runs(repo), metric(repo).n, metric(repo).status) == (10, 10, "verified")


def test_an_unmet_rule_ends_at_twenty_and_a_bare_record_adds_what_is_missing(repo, cli):
    prepare(repo, drifting(), publication={"min_repetitions": 28})
    assert "add about 8 more repetitions" in cli("record").out
    assert runs(repo) == 20
    cli("record")
    assert (runs(repo), metric(repo).status) == (28, "verified")


def test_a_bare_record_gives_up_on_a_rule_that_repetitions_do_not_meet(repo, cli, monkeypatch):
    monkeypatch.setattr("holdwater.recording.due._MOST_REPETITIONS_UNASKED", 6)
    prepare(repo, drifting(), publication={"max_interval_width_bp": 1}, repetitions=6)
    cli("record")
    assert "still short of its rule after 6 runs" in cli("record").out
    assert runs(repo) == 6


def test_a_bare_record_leaves_a_short_suite_to_its_own_machine(repo, cli, monkeypatch):
    prepare(repo, drifting(samples=1), repetitions=1, machine="bench")
    monkeypatch.setenv("HOLDWATER_MACHINE", "bench")
    cli("record")
    monkeypatch.delenv("HOLDWATER_MACHINE")
    assert (cli("record").code, runs(repo)) == (0, 1)


def test_a_declared_number_is_kept_to_and_changes_no_digest(repo, cli):
    prepare(repo, drifting(samples=1), repetitions=3)
    cli("record")
    assert runs(repo) == 3
    prepare(repo, [], repetitions=7, publication={"min_repetitions": 1})
    cli("record", "--repetitions", "4")
    assert (runs(repo), metric(repo).repetitions) == (7, 7)


@pytest.mark.parametrize(("result", "made"), [(RESULT, 2), ({"ours": 1, "theirs": 2}, 6)])
def test_a_replay_stops_early_and_counts_once(repo, cli, result, made):
    prepare(repo, [result] * 6, publication={"min_repetitions": 6})
    _, out, err = cli("record")
    assert (runs(repo), metric(repo).repetitions) == (made, 1)
    assert "identical results count as one" in err
    assert "min_repetitions: 1 < 6" in out
    assert "repeating it adds nothing" in cli("record").out
    assert runs(repo) == made


def test_a_slow_first_run_is_repeated_only_on_request(repo, cli, monkeypatch):
    monkeypatch.setattr(benchmark_suite, "monotonic", count(step=121).__next__)
    prepare(repo, drifting())
    assert "so it is not repeated" in cli("record").err
    assert runs(repo) == 1
    assert "about 4 min left" in cli("record", "speed", "--repetitions", "3").err
    assert runs(repo) == 4


def test_every_surface_says_that_an_interval_covers_only_its_runs(repo, cli):
    prepare(repo, drifting(), repetitions=2)
    repo.write("README.md", "It is [9x](EVIDENCE.md#speedup) faster.\n")
    caveat = "covers only the noise within 2 runs"
    for command in ("record", "check", "summary", "explain speedup", "summary --format json"):
        assert caveat in cli(*command.split()).out, command
    cli("report")
    assert caveat in (repo.root / "EVIDENCE.md").read_text()


def test_a_change_says_that_its_interval_covers_only_its_runs(repo, cli):
    prepare(repo, [drifting()[0], *drifting(speedup=2)], repetitions=1)
    cli("record")
    repo.commit()
    repo.write("src/code.py", "edited\n")
    cli("record")
    for format_ in ("text", "json", "markdown"):
        said = cli("diff", "--format", format_).out
        assert "worse" in said
        assert "covers only the noise within 1 run" in said


def test_a_member_that_one_run_lacks_still_gets_six_repetitions(repo, cli):
    results = drifting()
    del results[2]["theirs"]
    prepare(repo, results, {"id": "time", "suite": "speed", "series": "/*", "unit": "s"})
    cli("record")
    members = holdwater.summarize(repo.root).metrics
    assert [(member.repetitions, member.warnings) for member in members] == [(7, ()), (6, ())]


def test_ctrl_c_in_a_later_run_leaves_the_earlier_records_as_they_were(repo, cli):
    interrupt = f"if [ $(cat .git/runs | wc -l) -eq 8 ]; then kill -INT {os.getpid()}; sleep 60; fi"
    prepare(repo, drifting(), command=f"{interrupt}; {NEXT_RESULT}")
    cli("record")
    before = stored(repo)
    code, _, err = cli("record", "speed")
    assert "repetition 3 of 6" in err
    assert (code, runs(repo), stored(repo)) == (130, 8, before)


@pytest.mark.parametrize(
    ("third_run", "message"),
    [
        ("exit 1", "the command exited"),
        ("echo >>src/result.json", "inputs changed"),
        ("echo {}; exit", "is not recorded"),
    ],
)
def test_a_later_run_that_goes_wrong_writes_nothing(repo, cli, third_run, message):
    command = f"if [ $(cat .git/runs | wc -l) -eq 2 ]; then {third_run}; fi; {NEXT_RESULT}"
    prepare(repo, drifting(), command=command)
    code, _, err = cli("record")
    assert (code, stored(repo)) == (1, {})
    assert "repetition 3 of 6" in err
    assert message in err


@pytest.mark.parametrize("number", ["0", "-1", "1001"])
def test_a_number_out_of_range_is_refused(repo, cli, number):
    prepare(repo, [])
    code, _, err = cli("record", f"--repetitions={number}")
    assert (code, "from 1 to 1000" in err) == (2, True)


def test_the_flag_is_refused_for_an_exact_suite(repo, cli):
    declare(repo, suite(kind="exact"))
    code, _, err = cli("record", "speed", "--repetitions", "6")
    assert (code, "is for benchmark suites" in err, stored(repo)) == (2, True, {})


@pytest.mark.parametrize("number", [0, 1001, 2.5, True, "six"])
def test_a_declared_number_that_is_none_or_out_of_range_is_refused_once(repo, cli, number):
    prepare(repo, [], repetitions=number)
    for command in ("record", "explain speedup"):
        code, out, err = cli(*command.split())
        assert code != 0
        assert (out + err).count("evidence/methodology.yaml") == 1
        assert "repetitions" in out + err


@pytest.mark.parametrize("repetitions", [1, 6])
def test_many_samples_are_sketched_and_keep_their_count(repo, cli, repetitions):
    rng = Random(1)
    made = [[rng.lognormvariate(0, 0.3) for _ in range(8000)] for _ in range(repetitions)]
    declared = {"id": "time", "suite": "speed", "series": "/time", "unit": "ms"}
    results = [{"time": samples, "few": [1, 2]} for samples in made]
    prepare(repo, results, declared, repetitions=repetitions)
    cli("record")
    assert sum(len(data) for data in stored(repo).values() if data) < 200_000
    assert records(repo)[0]["series"]["/few"]["samples"] == [1, 2] * repetitions

    every_sample = [sample / 1000 for samples in made for sample in samples]
    found = metric(repo)
    assert (found.status, found.n, found.distribution.n) == ("verified", *[len(every_sample)] * 2)
    assert found.value == pytest.approx(median(every_sample), rel=0.005)
    assert found.distribution.mean == pytest.approx(fmean(every_sample))


def test_each_cluster_has_its_own_sketch():
    series = Series(samples=tuple(map(float, range(9000))), clusters=(4000, 5000))
    (result,) = thinned([Result.of({"forks": series})], planned=1)
    assert [sketch.count for sketch in result.series["forks"].sketches] == [4000, 5000]


@pytest.mark.parametrize(
    "damage",
    [
        {"counts": [12, 12]},
        {"counts": [11]},
        {"counts": None},
        {"samples": []},
        {"clusters": [5, 5]},
        {"samples": [], "sketches": [{"mean": 1, "sd": 0, "exponent": 0, "points": "0:1 5:2"}]},
        {"samples": [], "sketches": [{"mean": 1, "sd": 0, "exponent": 0, "points": "0:1 11:x"}]},
    ],
)
def test_a_record_that_contradicts_itself_is_unreadable(repo, cli, damage):
    prepare(repo, [RESULT], repetitions=1)
    cli("record")
    (path,) = repo.root.glob("evidence/runs/speed/*/2*.json")
    (record,) = records(repo)
    record["series"]["/ours"] |= damage
    path.write_text(json.dumps(record))
    assert metric(repo).unmet[0].startswith("evidence_unreadable")
