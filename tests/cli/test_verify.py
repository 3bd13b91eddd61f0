import json

import pytest

from benchmarks.keeping_true import simulate
from tests.cli.measured import verdicts

LINK = "(EVIDENCE.md#speedup)"
TABLE = """
| codec | [decode](EVIDENCE.md#decode) |
|---|---|
| lz4 | 400 MB/s |
| zstd | 200 MB/s |
"""


def judged(answer):
    """Return the line of each finding, with what became of its sentence."""
    flattering = [(finding["line"], "flatters") for finding in answer["findings"]]
    return flattering + [(warning["line"], "modest") for warning in answer.get("warnings", ())]


def all_files(repo):
    return {path: path.read_bytes() for path in repo.root.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("sentence", "new", "result"),
    [
        (f"It is [3x]{LINK} faster.", 10, None),
        (f"It is [3.00x]{LINK} faster.", 10.3, None),
        (f"It is [3x]{LINK} faster.", 13, "flatters"),
        (f"It is [3x]{LINK} faster.", 30, "flatters"),
        (f"It is [3x]{LINK} faster.", 5, "modest"),
        (f"It is [5x]{LINK} faster.", 10, "flatters"),
        (f"It is [5x]{LINK} faster.", 8, "flatters"),
        (f"It is [5x]{LINK} faster.", 6, None),
        (f"It takes [67%]{LINK} less time.", 13, "flatters"),
        (f"It is [over 2x]{LINK} faster.", 13, None),
        (f"It is [over 2x]{LINK} faster.", 15, None),
        (f"It is [over 2x]{LINK} faster.", 18, "flatters"),
        (f"It is [over 2x]{LINK} faster.", 3, None),
        (f"It is [2.5–3.5x]{LINK} faster.", 13, "flatters"),
        (f"It is [2.5–3.5x]{LINK} faster.", 7, "modest"),
        (f"It is [1.5–3.5x]{LINK} faster.", 15, "flatters"),
        (f"It is [faster]{LINK}.", 20, None),
        (f"It is [faster]{LINK}.", 30, "flatters"),
        (f"It is [never slower]{LINK}.", 40, "flatters"),
        ("It takes [under 12 ms](EVIDENCE.md#latency).", 13, "flatters"),
        ("It takes [10 ms](EVIDENCE.md#latency).", 7, "modest"),
    ],
)
def test_a_sentence_fails_only_where_it_flatters_beyond_noise(project, sentence, new, result):
    project.set_up(sentence)
    project.times(new=new)
    assert judged(project.json("verify")) == ([(1, result)] if result else [])


def test_a_change_inside_the_noise_fails_nothing(project):
    project.set_up(spread=0.15)
    project.times(new=11, spread=0.15)
    answer = project.json("verify", "--strict")
    assert (answer["ok"], verdicts(answer)["latency"]) == (True, "same")


def test_the_finding_has_the_new_value_and_nothing_is_written(project, repo):
    project.set_up()
    declared = repo.read("evidence/methodology.yaml")
    writes_a_file = "command: cp src/times.json out.json\n    output: out.json"
    repo.write(
        "evidence/methodology.yaml", declared.replace("command: cat src/times.json", writes_a_file)
    )
    project.times(new=15)
    repo.write("src/size", "119")
    files = all_files(repo)

    findings = project.json("verify")["findings"]

    assert [finding["metric"] for finding in findings] == ["speedup", "latency", "bytes"]
    for finding, value in zip(findings, ["is 2x faster", "is 15 ms", "is 119 B"], strict=True):
        assert value in finding["detail"]
    assert all_files(repo) == files


def test_an_exact_value_is_shown_with_the_digits_that_differ(project, repo):
    project.set_up("It has [1165 bytes](EVIDENCE.md#bytes).")
    repo.write("src/size", "1165")
    project.run("refresh")
    repo.write("src/size", "1171")
    printed = project.run("verify").out
    assert "1,165 B  1,171 B  +0.52% size  worse" in printed
    assert "the figure would be 1171" in printed


def test_strict_makes_a_modest_figure_an_error(project, repo):
    project.set_up()
    repo.write("src/size", "100")
    assert judged(project.json("verify")) == [(5, "modest")]
    assert not project.json("verify", "--strict")["ok"]


@pytest.mark.parametrize(
    ("codecs", "expected"),
    [
        ([("lz4", 300), ("zstd", 260)], [(3, "flatters"), (4, "modest")]),
        ([("lz4", 400), ("zstd", 200), ("xz", 9)], []),
        ([("lz4", 400)], [(4, "flatters")]),
    ],
)
def test_each_cell_under_a_family_is_judged_by_its_own_member(project, codecs, expected):
    project.set_up(TABLE)
    project.times(codecs=codecs)
    assert judged(project.json("verify")) == expected


@pytest.mark.parametrize(
    ("claim", "new", "kind"),
    [
        ("It is faster", 20, None),
        ("It is faster", 40, "claim_unsupported"),
        ("It is 3x faster", 15, "quantity_mismatch"),
    ],
)
def test_a_bound_claim_is_verified_too(project, repo, claim, new, kind):
    repo.write("CLAIMS.yaml", f"claims: [{{id: fast, claim: {claim}, status: guaranteed}}]")
    project.set_up("", more="claims: [{claim: fast, metric: speedup, requires: verified}]")
    project.times(new=new)
    kinds = [finding["kind"] for finding in project.json("verify")["findings"]]
    assert kinds == ([kind] if kind else [])


@pytest.mark.parametrize("metrics", [["speedup"], ["bytes", "speedup"], ["speedup", "bytes"]])
def test_an_advisory_claim_fails_once_its_figure_points_the_wrong_way(project, repo, metrics):
    repo.write("CLAIMS.yaml", "claims: [{id: fast, claim: It is 3x faster, status: advisory}]")
    bindings = [{"claim": "fast", "metric": metric} for metric in metrics]
    project.set_up("", more=f"claims: {json.dumps(bindings)}")
    assert project.json("verify")["ok"]
    project.times(new=40)
    (finding,) = project.json("verify")["findings"]
    assert (finding["kind"], finding["metric"]) == ("unsupported_quantity", "speedup")


def test_two_levels_are_turned_round_by_a_move_of_either(project):
    sentence = "Its time was cut from [30 ms](EVIDENCE.md#old) to [10 ms](EVIDENCE.md#latency)."
    project.set_up(sentence, more="  - {id: old, suite: speed, series: /old, unit: ms}\n")
    assert judged(project.json("verify")) == []
    for times in ({"old": 5}, {"new": 40}):
        project.times(**times)
        assert judged(project.json("verify")) == [(1, "flatters")]


def test_a_manifest_that_cannot_be_read_only_warns_as_in_check(project, repo):
    project.set_up()
    repo.write("package.json", '{"name": "é"}'.encode("latin-1"))
    answer = project.json("verify")
    assert (answer["ok"], [it["kind"] for it in answer["warnings"]]) == (True, ["scan_failed"])
    assert not project.json("verify", "--strict")["ok"]


def test_it_takes_the_cited_suites_or_the_named_ones(project):
    project.set_up("It is [118 B](EVIDENCE.md#bytes). It is 9x faster, says nobody.")
    answer = project.json("verify")
    assert (answer["ok"], list(verdicts(answer))) == (True, ["bytes"])
    assert "speedup" in verdicts(project.json("verify", "speed"))
    assert project.run("verify", "sped").code == 2


def test_it_leaves_a_release_alone(project, repo):
    repo.write("src/times.json", "{}")
    project.times()
    repo.commit()
    repo.git("tag", "v1.0")
    project.set_up(f"In v1.0 it is [3x]{LINK} faster.", speed="as_of: v1.0")
    assert project.json("verify")["changes"] == []


def test_since_takes_only_what_the_branch_changed(project, repo):
    project.set_up()
    assert project.json("verify", "--since", "main")["changes"] == []
    repo.write("src/size", "119")
    repo.commit()
    repo.git("checkout", "-q", "main")
    project.times(new=11)
    repo.commit()
    repo.git("checkout", "-q", "topic")
    assert verdicts(project.json("verify", "--since", "main")) == {"bytes": "worse"}


def test_a_suite_that_was_never_recorded_is_judged_by_its_figures(project, repo):
    project.set_up(TABLE)
    repo.git("rm", "-rq", "evidence/runs")
    project.times(codecs=[("lz4", 400), ("zstd", 100)])
    answer = project.json("verify")
    assert (set(verdicts(answer).values()), judged(answer)) == ({"new"}, [(4, "flatters")])


def test_what_cannot_be_measured_or_read_fails(project, repo):
    project.set_up()
    repo.write("src/times.json", "broken")
    answer = project.json("verify")
    assert [finding["kind"] for finding in answer["findings"]] == ["measurement_failed"]
    assert verdicts(answer) == {"bytes": "same"}

    repo.write("evidence/methodology.yaml", "suites: [")
    assert project.json("verify")["findings"][0]["kind"] == "declarations_unreadable"


@pytest.fixture
def elsewhere(project, repo, monkeypatch, tmp_path):
    """Evidence from the machine `rig`, and a machine here that takes twice as long for all."""
    repo.write(
        "bench.py",
        """
        import json, os, random
        slowness = float(os.environ["SLOWNESS"]) * random.uniform(0.999, 1.001)
        print(os.getcwd(), file=open(os.environ["LOG"], "a"))
        if os.path.exists("broken"):
            raise SystemExit(1)
        result = json.load(open("src/times.json"))
        for arm in ("old", "new"):
            result[arm] = [slowness * time for time in result[arm]]
        print(json.dumps(result))
        """,
    )
    monkeypatch.setenv("LOG", str(tmp_path / "log"))
    monkeypatch.setenv("SLOWNESS", "1")
    monkeypatch.setenv("HOLDWATER_MACHINE", "rig")
    project.set_up(speed="machine: rig", command="python bench.py")
    monkeypatch.setenv("SLOWNESS", "2")
    monkeypatch.delenv("HOLDWATER_MACHINE")
    (tmp_path / "log").unlink()
    return project


def test_elsewhere_ratios_are_compared_and_levels_are_not(elsewhere):
    elsewhere.times(new=15)
    answer = elsewhere.json("verify", "--strict")
    assert (verdicts(answer)["speedup"], verdicts(answer)["latency"]) == ("worse", "incomparable")
    assert judged(answer) == [(1, "flatters")]


def test_with_since_the_merge_base_stands_in_and_takes_turns(elsewhere, repo, tmp_path):
    elsewhere.times(new=15, old=45)
    answer = elsewhere.json("verify", "--since", "main")

    assert (verdicts(answer)["speedup"], verdicts(answer)["latency"]) == ("same", "worse")
    (finding,) = answer["findings"]
    assert "latency is 15 ms" in finding["detail"]
    in_branch = [line == str(repo.root) for line in (tmp_path / "log").read_text().splitlines()]
    assert in_branch == [False, True] * 6


def test_a_slower_machine_alone_fails_nothing(elsewhere, repo):
    repo.write("src/times.json", json.dumps(json.loads(repo.read("src/times.json")), indent=1))
    answer = elsewhere.json("verify", "--since", "main", "--strict")
    assert (answer["ok"], set(verdicts(answer).values())) == (True, {"same"})


def test_a_merge_base_that_cannot_be_measured_leaves_levels_incomparable(elsewhere, repo):
    repo.write("broken", "")
    repo.commit()
    (repo.root / "broken").unlink()
    elsewhere.times(new=15, old=45)
    answer = elsewhere.json("verify", "--since", "HEAD")
    assert (answer["ok"], verdicts(answer)["latency"]) == (True, "incomparable")


def test_a_level_that_the_branch_has_recorded_is_not_moved_twice(elsewhere, monkeypatch):
    elsewhere.times(new=15, old=45)
    with monkeypatch.context() as on_the_rig:
        on_the_rig.setenv("HOLDWATER_MACHINE", "rig")
        on_the_rig.setenv("SLOWNESS", "1")
        assert elsewhere.json("refresh")["ok"]
    assert elsewhere.json("verify", "--since", "main")["ok"]


def test_a_change_outside_the_inputs_is_not_sent_to_refresh(elsewhere, monkeypatch):
    monkeypatch.setenv("HOLDWATER_MACHINE", "rig")
    (finding,) = elsewhere.json("verify")["findings"]
    assert "no input of `speed` has changed" in finding["detail"]


def test_with_drift_it_passes_an_unchanged_program_and_catches_a_slowdown():
    counts = simulate(rounds=4)
    assert (counts.false_failures, counts.caught) == (0, 4)
    assert counts.rewritten_cells <= counts.cells / 5


@pytest.mark.parametrize(("readme", "fails"), [("[118 B](EVIDENCE.md#bytes)", True), ("", False)])
def test_an_exact_suite_whose_runs_differ_cannot_back_a_figure(project, repo, readme, fails):
    project.set_up(readme)
    declared = repo.read("evidence/methodology.yaml")
    growing = "'echo >> .git/runs; wc -l < .git/runs'"
    repo.write("evidence/methodology.yaml", declared.replace("cat src/size", growing))
    answer = project.json("verify", "size")
    assert verdicts(answer) == {"bytes": "inconclusive"}
    details = [finding["detail"] for finding in answer["findings"]]
    assert ["its runs differ in `bytes`" in detail for detail in details] == [True] * fails


def test_a_doubt_of_the_words_is_left_to_check(project, repo):
    project.set_up("Its size is [118](EVIDENCE.md#bytes) KT.")
    assert project.json("check")["warnings"]
    repo.write("src/size", "119")
    assert judged(project.json("verify")) == []
