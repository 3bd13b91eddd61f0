"""`holdwater add` declares a benchmark from one run, so that `refresh` can record it."""

import json
import re
from pathlib import Path

import pytest

import holdwater
from holdwater.cli import main
from holdwater.evidence.methodology import parse_methodology
from holdwater.setup.scaffold import init
from tests.support import around

METHODOLOGY = "evidence/methodology.yaml"
FIXTURES = Path(__file__).parents[1] / "recording/formats/fixtures"
LINES = "old: 26.0 ms\nnew: 10.0 ms\n"
SUITE = "{id: a, kind: exact, freshness_inputs: [src], command: 'true', format: json}"


@pytest.fixture
def add(repo, monkeypatch, capsys):
    """Run `add speed` in a repository whose `src/out` holds `result`. Return the code and text."""
    monkeypatch.chdir(repo.root)

    def run(*command, result=LINES, flags=("--inputs", "src")):
        repo.write("src/out", result.encode())
        code = main(["add", "speed", *flags, "--", *(command or ["cat", "src/out"])])
        return code, "".join(capsys.readouterr())

    return run


def declared(repo):
    return parse_methodology(METHODOLOGY, repo.read(METHODOLOGY).removeprefix("\ufeff"))


def cited_ids(said):
    return re.findall(r"\]\(EVIDENCE\.md#(.*?)\)", said)


def recorded(repo):
    """Record what was declared, and return the values by metric."""
    once = ["--repetitions", "1"] if declared(repo).suites[-1].kind == "benchmark" else []
    assert main(["record", "speed", *once]) == 0
    return {metric.id: metric.value for metric in holdwater.summarize(repo.root).metrics}


def test_the_printed_citations_hold_once_refreshed(repo, add):
    result = json.dumps({"old": {"time_ms": around(26)}, "new": {"time_ms": around(10)}})
    # Each run gives another last sample, so that it counts as a repetition.
    line = 'echo run >>.git/runs; sed "s/10.1]/10.1$(grep -c . .git/runs)]/" src/out'
    code, said = add(line, result=result)
    assert (code, repo.read(".git/runs")) == (0, "run\n")
    assert "[2.6x](EVIDENCE.md#speed-vs.old) faster" in said
    assert declared(repo).suites[0].publication.min_repetitions == 6

    citations = re.findall(r"(?m)^  (\[.*?)    ", said)
    assert len(citations) == 3
    repo.write("README.md", "".join(f"It is {citation}.\n\n" for citation in citations))
    assert main(["refresh"]) == 0


@pytest.mark.parametrize(
    ("result", "values"),
    [
        (
            "> pkg@1.0.0 bench\n\x1b[1muuid v4\x1b[0m   7,436 ops/sec\r\nrndm  1.5k ops/sec\r\n",
            {"speed.uuid-v4": 7436, "speed.rndm": 1500},
        ),
        (
            "Running 2 tests\nbenchSmall*100: 1.5s\nbenchBig*100: 250ms\nDone in  3.1s\n",
            {"speed.small": 1.5, "speed.big": 0.25},
        ),
        (
            "map x 1,200 ops/sec ±0.5% (90 runs)\nloop x 900 ops/sec ±1.2% (88 runs)\n",
            {"speed.map": 1200, "speed.loop": 900},
        ),
        ("  read 4 MB: 9 ms (444 MB/s)\n  sleep 1ms: 900 µs\n", {"speed.read-4-mb": 0.009}),
        ("├─ a  1 ms\n╰─ b  2 ms\n", {"speed.a": 0.001, "speed.b": 0.002}),
        (
            "a | Running..." + "\b" * 10 + "0.25 s | 100%\nb | Running..." + "\b" * 10 + "1 s\n",
            {"speed.a": 0.25, "speed.b": 1},
        ),
        ("bundle = 4.2 kB\n", {"speed": 4200}),
        ("A b: 1 ms\na-b: 2 ms\nc: 3 ms\n", {"speed.a-b": 0.001, "speed.a-b-2": 0.002}),
        ("codec,time (ms),bytes\ngz,12,42\nzstd,3,39\n", {"speed-time-ms.gz": 0.012}),
        ('[{"name": "a", "bytes": 4}, {"name": "b", "bytes": 5}]', {"speed.a": 4, "speed.b": 5}),
        ('{"time_ms": 4, "bytes": 5}', {"speed-time-ms": 0.004, "speed-bytes": 5}),
        ("42\n", {"speed": 42}),
    ],
)
def test_printed_results_are_recorded_as_they_were_printed(repo, add, result, values):
    code, said = add(result=result)
    assert code == 0, said
    found = recorded(repo)
    assert {name: found.get(name) for name in values} == pytest.approx(values)
    assert set(cited_ids(said)) == set(found)
    assert not any("done" in name or "running" in name for name in found)


def test_the_details_under_a_time_per_call_are_no_series(repo, add):
    result = """
        chalk v4      20.59 ns/iter   6.85 ns █▄
                (4.98 ns … 3.92 µs)  17.70 ns ███
        kleur        950.00 ps/iter 900.00 ps █
              (574.71 ps … 2.95 µs)   1.02 ns █▂
                564.94 ps           2.11 µs            4.23 µs
    """
    add(result=result)
    assert recorded(repo) == pytest.approx(
        {"speed.chalk-v4": 20.59e-9, "speed.kleur": 0.95e-9, "speed-vs.chalk-v4": 1 - 0.95 / 20.59}
    )


def test_a_bar_between_columns_is_no_part_of_a_name(add):
    _, said = add(result="old | 30 ms\nnew | 10 ms\n")
    assert "faster    new against old\n" in said


def test_the_series_that_is_named_as_the_project_is_compared_with_the_others(repo, add):
    repo.write("package.json", '{"name": "@us/quick"}')
    _, said = add(result="benchSlow: 30 ms\nbenchQuickMin: 5 ms\nbenchQuick: 10 ms\n")
    assert "[3x](EVIDENCE.md#speed-vs.slow) faster" in said


@pytest.mark.parametrize(
    ("command", "output"),
    [
        (["cp", "src/out", "{output}"], None),
        (["sh", "-c", "echo 'warm-up: 3 s'; cat src/out >{output}"], None),
        (["mkdir {output} && cp src/out {output}/a.json"], None),
        (["echo 'warm-up: 3 s'; cp src/out results.json"], "results.json"),
        (["mkdir -p runs; cp src/out runs/$(date +%s%N).json"], "runs"),
        (["cp src/out src/results.json"], "src/results.json"),
        (["cat src/out >&2"], None),
    ],
)
def test_the_result_is_found_where_the_command_puts_it(repo, add, command, output):
    code, said = add(*command, result='{"ms": 4}')
    assert code == 0, said
    assert declared(repo).suites[0].output == output
    assert recorded(repo) == {"speed": 0.004}


def test_a_by_product_does_not_pass_for_the_result(repo, add):
    add("echo '{\"version\": 3}' >manifest.json; cat src/out")
    assert declared(repo).suites[0].format == "text"


def test_a_tools_own_folder_is_found(repo, add):
    sample = {"sampling_mode": "Flat", "iters": [1.0, 1.0], "times": [8.0, 8.0]}
    folder = "target/criterion/fib/new"
    line = f"echo 'fib: 1 ms'; mkdir -p {folder}; cp src/out {folder}/sample.json"
    code, said = add(line, result=json.dumps(sample))
    assert code == 0, said
    (suite,) = declared(repo).suites
    assert (suite.format, suite.output) == ("criterion", "target/criterion")
    assert recorded(repo) == pytest.approx({"speed": 8e-9})


def test_each_word_reaches_the_command_as_it_was_typed(repo, add):
    words = ["it's", "a: b #c", "$HOME", "*", "", "--", "é\n", '"']
    repo.write("show.sh", 'printf "[%s]" "$SIZE" "$@" >.git/words; echo "size: 3 B"')
    flags = ["--inputs", "src", "*.sh", "--exact"]
    assert add("SIZE=a b", "sh", "show.sh", *words, flags=flags)[0] == 0
    (repo.root / ".git/words").unlink()
    assert recorded(repo) == {"speed": 3}
    assert repo.read(".git/words") == "".join(f"[{word}]" for word in ["a b", *words])
    assert declared(repo).suites[0].kind == "exact"


def test_in_a_subfolder_the_command_and_inputs_are_that_folders(repo, add, monkeypatch):
    monkeypatch.chdir(repo.write("src/a.c", "").parent)
    assert add("cat", "out", flags=["--inputs", "out", "*.c"])[0] == 0
    assert declared(repo).suites[0].freshness_inputs == ("/src/out", "/src/**/*.c")
    assert recorded(repo)["speed.new"] == 0.01


def test_a_build_and_a_pattern_of_the_users_are_kept(repo, add):
    flags = ["--inputs", "src", "--build", "cp src/out built", "--pattern", r"is (?P<value>\S+)"]
    assert add("cat", "built", result="it is 7\n", flags=flags)[0] == 0
    (repo.root / "built").unlink()
    assert recorded(repo) == {"speed": 7}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff# Ours.\nversion: 1\nsuites:\n- {SUITE}  # why\n\n# Next.\nmetrics: []\n",
        f"version: 1\nmetrics:\n    - {{id: speed, suite: a, series: /a}}\nsuites:\n    - {SUITE}",
        f"version: 1\nsuites: [{SUITE}]  # short\n",
        "---\nversion: 1\nsuites:\n...\n",
    ],
)
def test_every_byte_of_the_methodology_stays(repo, add, text, line_end):
    text = text.replace("\n", line_end)
    repo.write(METHODOLOGY, text.encode())
    code, said = add()
    assert code == 0, said
    edited = repo.read(METHODOLOGY)
    rest = iter(edited)
    assert all(character in rest for character in text.replace(" []", ""))
    assert edited.count("\n") == edited.count(line_end)
    assert declared(repo).suites[-1].id == "speed"


def test_the_template_of_init_stays(repo, add):
    init(repo.root)
    template = repo.read(METHODOLOGY)
    assert add()[0] == 0
    assert repo.read(METHODOLOGY).startswith(template)


@pytest.mark.parametrize(
    ("line", "flags", "code", "cause"),
    [
        ("cat src/out; exit 3", [], 1, "exited with 3"),
        ("echo 'Running 3 tests'", [], 1, "found no result"),
        ("echo '  Time (mean ± σ):  9.1 ms ± 0.2 ms'", [], 1, "--export-json {output}"),
        ("echo ' name  hz  min  max  mean'; echo 'Duration  644ms'", [], 1, "vitest"),
        ("true {output}", [], 1, "found no result"),
        ("cat src/out src/out", ["--exact"], 1, "several values"),
        ("echo 'BenchmarkA-2 9 5 ns/op'; echo FAIL", [], 1, "go-bench"),
        ("touch ran", ["typo"], 2, "`typo` matches nothing"),
        ("touch ran", ["--pattern", "("], 2, "no regular expression"),
    ],
)
def test_a_failure_changes_nothing(repo, add, line, flags, code, cause):
    found_code, said = add(line, flags=["--inputs", "src", *flags])
    assert (found_code, cause in said) == (code, True), said
    assert repo.git("status", "--porcelain") == "?? src/"


def test_an_id_that_is_taken_is_refused_before_the_run(repo, add):
    add()
    before = repo.read(METHODOLOGY)
    assert add("touch", "ran")[0] == 2
    assert (repo.read(METHODOLOGY), (repo.root / "ran").exists()) == (before, False)


def test_a_set_up_that_add_begins_blocks_only_what_is_sure(repo, add):
    assert 'set block = "sure" in .holdwater.toml' in add()[1]
    init(repo.root)
    assert repo.read(".holdwater.toml") == 'block = "sure"\n'


@pytest.mark.parametrize("missing", [METHODOLOGY, ".pre-commit-config.yaml"])
def test_an_older_set_up_keeps_its_settings(repo, add, missing):
    init(repo.root)
    (repo.root / ".holdwater.toml").unlink()
    (repo.root / missing).unlink()
    assert add()[0] == 0
    assert not (repo.root / ".holdwater.toml").exists()


@pytest.mark.parametrize(
    ("fixture", "first"),
    [
        ("mitata/result.json", "/benchmarks/0/runs/native/stats/samples"),
        ("tinybench/task-results.json", "/native/latency/samples"),
        ("autocannon/result.json", "/latency/average"),
    ],
)
def test_of_a_large_result_the_likeliest_series_come_first(add, fixture, first):
    code, said = add(result=(FIXTURES / fixture).read_text())
    assert code == 0
    assert f"Series:\n  {first}: " in said
