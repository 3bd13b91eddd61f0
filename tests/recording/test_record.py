"""`holdwater record`, on suites whose commands print what the test says."""

import json

import pytest

from tests.recording.suites import RESULT, SPEEDUP, declare, records, stored, suite

ENTITIES = '<!DOCTYPE t [<!ENTITY a "aaaa">]><testsuite>&a;</testsuite>'


def test_it_says_the_figure_and_the_next_steps(repo, cli):
    declare(repo, suite(build="echo compiling"), metrics=[SPEEDUP])
    code, out, err = cli("record")
    assert code == 0
    assert "compiling\nspeed: repetition 1 of 6: cat src/result.json" in err
    assert "speedup: 3x faster" in out
    assert "git add src/result.json" in out
    assert "[3x](EVIDENCE.md#speedup) faster" in out
    assert "holdwater check --fix" in out


def test_recording_a_replayed_file_again_adds_no_samples(repo, cli):
    declare(repo, suite(), metrics=[SPEEDUP], result={"ours": [1] * 6, "theirs": [2] * 6})
    repo.commit()
    first = cli("record").out
    assert "unmet: min_samples: 6 < 10" in first
    assert "holdwater record speed" in first
    assert "EVIDENCE.md#" not in first
    assert "nothing to record" in cli("record").out
    assert "n=6: preliminary" in cli("record", "speed").out


def test_without_a_metric_it_lists_the_series_and_one_can_be_declared_later(repo, cli):
    declare(repo, suite())
    assert "/theirs: 12 values" in cli("record").out
    declare(repo, suite(), metrics=[SPEEDUP])
    repo.commit()
    assert json.loads(cli("summary", "--format", "json").out)["verdict"]["publishable"]


def test_many_unstaged_inputs_are_staged_by_their_folder(repo, cli):
    for number in range(20):
        repo.write(f"src/{number}.c", "")
    declare(repo, suite(), metrics=[SPEEDUP])
    assert "measured: git add src\n" in cli("record").out


def test_without_a_name_it_takes_only_what_is_not_current(repo, cli):
    repo.write("other/file", "1")
    declare(repo, suite(), suite(id="other", freshness_inputs=["other"]))
    cli("record")
    repo.write("other/file", "2")
    cli("record")
    assert (len(records(repo, "speed")), len(records(repo, "other"))) == (1, 2)


def test_one_failure_neither_stops_nor_loses_the_other_suites(repo, cli):
    declare(repo, suite(id="a"), suite(id="b", command="echo why; exit 7"), suite(id="c"))
    code, _, err = cli("record")
    assert code == 1
    assert "why\nholdwater: b: the command exited with 7" in err
    assert err.endswith("holdwater: not recorded: b; the cause stands above\n")
    assert [record["suite"] for record in records(repo)] == ["a", "c"]


def test_several_suites_share_one_list_of_steps(repo, cli):
    other = SPEEDUP | {"id": "again", "suite": "other"}
    declare(repo, suite(), suite(id="other"), metrics=[SPEEDUP, other])
    out = cli("record").out
    assert (out.count("cite it:"), out.count("git add src/result.json")) == (2, 1)


@pytest.mark.parametrize(
    ("metric", "result", "state"),
    [
        (SPEEDUP, {"ours": [1, 1.02] * 6, "theirs": [1, 1.03] * 6}, "verified"),
        (SPEEDUP | {"class": "estimated"}, RESULT, "estimated, so it backs no claim"),
    ],
    ids=["no clear change", "estimated"],
)
def test_it_offers_no_citation_that_check_would_refuse(repo, cli, metric, result, state):
    declare(repo, suite(), metrics=[metric], result=result)
    out = cli("record").out
    assert state in out
    assert "cite it" not in out


def test_a_pattern_that_matches_nothing_stops_only_its_suite(repo, cli):
    declare(repo, suite(id="a", freshness_inputs=["scr"]), suite(id="b"))
    code, _, err = cli("record")
    assert (code, len(records(repo, "b"))) == (2, 1)
    assert "`scr` matches nothing" in err


def test_a_dry_run_runs_nothing(repo, cli):
    declare(repo, suite(kind="exact", build="touch built", command="touch ran"))
    code, out, _ = cli("record", "--dry-run")
    assert (code, out) == (
        0,
        "speed: would build: touch built\nspeed: would run twice: touch ran\n",
    )
    assert sorted(path.name for path in repo.root.iterdir()) == [".git", "evidence", "src"]


def test_wrong_usage_names_the_next_step(repo, cli):
    assert cli("record").code == 2
    assert "holdwater init" in cli("record").err
    declare(repo, suite())
    code, _, err = cli("record", "speed", "sped")
    assert (code, stored(repo)) == (2, {})
    assert "did you mean `speed`" in err
    assert cli("record", "--shard", "1/2").code == 2


def test_commands_run_at_the_root_from_any_subfolder(repo):
    declare(repo, suite())
    repo.record(cwd="src")
    assert len(records(repo)) == 1


def test_nothing_is_measured_where_git_would_ignore_the_record(repo, cli):
    declare(repo, suite(), metrics=[SPEEDUP])
    repo.write(".gitignore", "runs/\n")
    code, _, err = cli("record")
    assert (code, stored(repo)) == (1, {})
    assert "git ignores new records" in err


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"build": "false"}, "`build` exited with 1"),
        ({"command": "cp src/result.json {output}; false"}, "exited with 1"),
        ({"command": "no-such-program"}, "not installed"),
        ({"command": "kill -KILL $$"}, "signal 9"),
        ({"command": "true {output}"}, "wrote no file at {output}"),
        ({"command": "true"}, "is empty"),
        ({"command": "echo Benchmark 1", "format": "hyperfine"}, "put `{output}` in the command"),
        ({"command": "echo '{}'"}, "holds no series"),
        ({"command": "head -c 20 src/result.json"}, "cut short"),
        ({"command": """echo '{"ours": [NaN], "theirs": [1]}'"""}, "NaN"),
        ({"command": "dd if=/dev/null of={output} bs=1 seek=100100000"}, "limit of 100 MB"),
        ({"command": f"echo '{ENTITIES}'", "format": "junit"}, "XML entities"),
        ({"command": """echo '{"mine": 1, "theirs": 1}'"""}, "known series are `/mine`"),
        ({"command": "true", "output": "src/result.json"}, "modification time"),
        ({"command": "true", "output": "src"}, "modification time"),
        ({"command": "true", "output": "absent.json"}, "wrote no file at absent.json"),
        ({"command": "cat src/result.json; echo >> src/result.json"}, "src/result.json"),
        ({"command": "cat src/result.json; rm src/result.json"}, "changed during the run"),
        ({"command": "cat src/result.json; touch src/a.o"}, "src/a.o; put"),
        ({"build": "echo more >> src/a.o"}, ".gitignore"),
        ({"kind": "exact"}, "several values"),
    ],
)
def test_a_failed_recording_says_why_and_leaves_the_old_ones_whole(repo, cli, keys, cause):
    declare(repo, suite(), metrics=[SPEEDUP])
    cli("record")
    before = stored(repo)
    declare(repo, suite(**keys), metrics=[SPEEDUP])
    code, _, err = cli("record")
    assert (code, stored(repo)) == (1, before)
    assert cause in err.partition("holdwater: ")[2]


def test_a_rule_that_changes_during_the_run_is_refused(repo, cli):
    declare(repo, suite())
    repo.write("next.yaml", repo.read("evidence/methodology.yaml").replace(": 1", ": 2"))
    declare(repo, suite(command="cp next.yaml evidence/methodology.yaml; cat src/result.json"))
    assert "declaration changed" in cli("record").err
    assert stored(repo) == {}


@pytest.mark.parametrize(
    "keys",
    [
        {"command": "test ! -e {output} && echo noise && cp src/result.json {output}"},
        {"command": "cp src/result.json out.json", "output": "./out.json"},
        {"command": "cat src/result.json; date > src/ignored.o; touch src/result.json"},
        {"command": "cat src/made.json", "build": "cp src/result.json src/made.json"},
    ],
)
def test_each_way_to_hand_over_a_result_gives_current_evidence(repo, cli, keys):
    repo.write(".gitignore", "*.o\n")
    declare(repo, suite(**keys), metrics=[SPEEDUP])
    assert [cli("record", "speed").code for _ in range(2)] == [0, 0]
    repo.commit()
    (metric,) = json.loads(cli("summary", "--format", "json").out)["metrics"]
    assert (metric["status"], metric["n"], len(records(repo))) == ("verified", 12, 2)


def test_a_pointer_may_name_one_number_of_a_list(repo, cli):
    metrics = [{"id": "second", "suite": "speed", "series": "/sizes/1", "unit": "kB"}]
    declare(repo, suite(kind="exact"), metrics=metrics, result={"sizes": [1, 4.2]})
    assert "[4.2 kB](EVIDENCE.md#second)" in cli("record").out
    assert len(records(repo)) == 2


def test_an_exact_suite_whose_runs_disagree_says_so(repo, cli):
    metrics = [{"id": "size", "suite": "speed", "series": "/size", "unit": "B"}]
    command = """echo >> runs; echo "{\\"size\\": $(wc -l < runs)}" """
    declare(repo, suite(kind="exact", command=command), metrics=metrics)
    code, out, err = cli("record")
    assert (code, len(records(repo))) == (0, 2)
    assert "disagree on `/size`" in err
    assert "preliminary" in out


def test_a_failed_benchmark_refuses_the_recording_only_where_a_metric_needs_it(repo, cli):
    good = {"command": "good", "times": [1], "exit_codes": [0]}
    result = {"results": [good, good | {"command": "bad", "exit_codes": [1]}]}
    for series, expected in (("bad:time", 1), ("good", 0)):
        metrics = [{"id": "m", "suite": "speed", "series": series}]
        declare(repo, suite(format="hyperfine"), metrics=metrics, result=result)
        code, _, err = cli("record")
        assert (code, "--ignore-failure" in err) == (expected, bool(expected))
    assert list(records(repo)[0]["unusable"]) == ["bad"]


def test_a_benchmarked_command_may_hold_several_stars(repo, cli):
    result = {"results": [{"command": "wc *.c *.h", "times": [1.0] * 10}]}
    metric = {"id": "wc", "suite": "speed", "series": "wc *.c *.h"}
    declare(repo, suite(format="hyperfine"), metrics=[metric], result=result)
    repo.commit()
    assert "n=10: verified" in cli("record").out


@pytest.mark.parametrize(("inputs", "warns"), [(["src"], True), (["src", "lib"], False)])
def test_it_warns_of_a_linked_input_whose_target_is_none(repo, cli, inputs, warns):
    declare(repo, suite(freshness_inputs=inputs), metrics=[SPEEDUP])
    repo.write("lib/core.c", "int core;")
    (repo.root / "src/shared").symlink_to("../lib")
    code, _, err = cli("record")
    assert (code, "links change: src/shared; add the targets" in err) == (0, warns)
