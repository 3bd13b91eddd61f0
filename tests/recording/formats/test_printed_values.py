"""Each importer gives the value that its tool printed, and refuses a result that is not whole."""

import json
from statistics import median

import pytest

from holdwater.model.errors import Unreadable
from tests.recording.formats.reading import FIXTURES, picked, read, read_paths, samples
from tests.support import shared

VITEST_3 = "vitest-bench/v3.2.7-outputJson.json"
VITEST_5 = "vitest-bench/v5.1.2-reporter-json.json"
K6 = "k6/summary-export.json"

# The format, the file, a series, the value as the tool shows it, its unit, and its statistic.
PRINTED = [
    ("vitest", VITEST_3, "native", 0.3228e-3, "s", "mean"),
    ("vitest", VITEST_3, "src/s.bench.mjs > sort > typed:hz", 28957.42, "1/s", "mean"),
    ("vitest", VITEST_3, "sort > native:p995", 33.8177e-3, "s", "p99.5"),
    ("vitest", VITEST_5, "native", 6.0953e-3, "s", "mean"),
    ("vitest", VITEST_5, "native:hz", 1288.91, "1/s", "mean"),
    ("vitest", VITEST_5, "typed:p99", 0.7536e-3, "s", "p99"),
    ("vitest", "vitest-bench/v5.1.2-retainSamples.json", "native", 0.46988e-3, "s", None),
    ("size-limit", "size-limit/result.json", "lib", 83, "B", None),
    ("libtest", "libtest-bench/console.txt", "alloc", 630.07e-9, "s", "median"),
    ("libtest", "libtest-bench/console.txt", "sum:throughput", 13029e6, "B/s", "median"),
    ("libtest", "libtest-bench/result.jsonl", "alloc", 657.69e-9, "s", "median"),
    ("libtest", "libtest-bench/result.jsonl", "sum:throughput", 8000 / 1376e-9, "B/s", "median"),
    ("catch2", "catch2/bench.xml", "fib 15", 3544.92e-9, "s", "mean"),
    ("catch2", "catch2/bench.txt", "fib/fib 20", 51.7187e-6, "s", "mean"),
    ("asv", "asv/result.json", "b.time_sort", 197.5e-6, "s", None),
    ("asv", "asv/result.json", "peakmem_list", 34865152, "B", None),
    ("k6", K6, "http_req_duration", 0.18925e-3, "s", "median"),
    ("k6", K6, "http_req_duration:avg", 1.592e-3, "s", "mean"),
    ("k6", K6, "http_req_duration{expected_response:true}:p(95)", 7.7157e-3, "s", "p95"),
    ("k6", K6, "http_reqs:rate", 467.21, "1/s", "mean"),
    ("k6", K6, "data_received", 2480, "B", None),
    ("k6", K6, "http_req_failed", 0, "ratio", None),
    ("lcov", "lcov/vitest-v8.info", "lines", 0.5, "ratio", None),
    ("go-bench", "go-test-json/bench.jsonl", "BenchmarkParse/size-10", 376.9e-9, "s", None),
    ("go-bench", "go-test-json/bench.jsonl", "example.com/m/b.BenchmarkOnly:B/op", 64, "B", None),
    ("csv", "csv/hyperfine-1.20.csv", "sleep 0.01:median", 0.024886, None, None),
    ("csv", "csv/google-benchmark.csv", "BM_Copy/1024:real_time", 93.685, None, None),
]
WHOLE = sorted({row[:2] for row in PRINTED if row[0] != "csv" and "retain" not in row[1]})


def fixture(name):
    return (FIXTURES / name).read_text()


@pytest.mark.parametrize(("result_format", "file", "name", "value", "unit", "summary"), PRINTED)
def test_the_value_is_the_tools_own(result_format, file, name, value, unit, summary):
    series = picked(read_paths(result_format, FIXTURES / file), name)
    assert median(series.samples) == pytest.approx(value, rel=3e-4)
    assert (series.unit, series.summary) == (unit, summary)


@pytest.mark.parametrize(
    ("result_format", "file", "name", "value"),
    [
        ("benchmarkdotnet", "benchmarkdotnet/report-full.json", "Sample.Benchmarks.Fib10",
         24.4195e-9),
        ("bencher", "custom-json/bencher-bmf.json", "tests::benchmark_a", 3247e-9),
        ("github-action-benchmark", "custom-json/github-action-benchmark.json",
         "My Custom Smaller Is Better Benchmark - Memory Used", 100e6),
    ],
)  # fmt: skip
def test_other_peoples_results(result_format, file, name, value):
    series = picked(read_paths(result_format, shared(f"results/{file}")), name)
    assert median(series.samples) == pytest.approx(value, rel=1e-5)


@pytest.mark.parametrize(("result_format", "file"), WHOLE)
def test_a_cut_result_is_refused_or_gives_only_whole_series(tmp_path, result_format, file):
    text = fixture(file)
    whole = list(samples(read(tmp_path, result_format, text)).values())
    refusals = 0
    for size in range(0, len(text), len(text) // 40):
        try:
            found = samples(read(tmp_path, result_format, text[:size]))
        except Unreadable:
            refusals += 1
        else:
            assert found
            assert all(values in whole for values in found.values())
    assert refusals > 30
    with pytest.raises(Unreadable, match="cut short"):
        read(tmp_path, result_format, text[: len(text) * 3 // 4])


@pytest.mark.parametrize(("result_format", "file"), WHOLE)
def test_a_bom_and_crlf_change_nothing(tmp_path, result_format, file):
    on_windows = "\ufeff" + fixture(file).replace("\n", "\r\n")
    assert read(tmp_path, result_format, on_windows) == read_paths(result_format, FIXTURES / file)


GO_FAILS = [
    {"Action": "output", "Package": "a", "Output": "FAIL\ta [build failed]\n"},
    {"Action": "fail", "Package": "a"},
]
VITEST_FAILS = {"name": "a.js", "message": "Error: boom\n at a.js", "assertionResults": []}


@pytest.mark.parametrize(
    ("result_format", "content", "cause"),
    [
        ("vitest", {"success": False, "testResults": [VITEST_FAILS]}, "(`Error: boom`)"),
        ("vitest", {"files": []}, "holds no benchmark"),
        ("size-limit", {"error": "SizeLimitError: no config\n at x"}, "no config"),
        ("size-limit", [{"name": "a"}], "has no size"),
        ("libtest", "error: could not compile `a`\n", "could not compile"),
        ("libtest", "running 0 tests\n\ntest result: ok. 0 measured\n", "holds no result"),
        ("catch2", "c.cc:5: FAILED:\n  REQUIRE( false )\n", "c.cc:5: FAILED"),
        ("catch2", "<Catch2TestRun/>", "holds no benchmark"),
        ("k6", {"metrics": {"http_req_failed": {"passes": 9, "value": 1}}}, "failed: 100%"),
        ("go-bench", "".join(json.dumps(event) + "\n" for event in GO_FAILS), "build failed"),
        ("lcov", "TN:\n", "no source file"),
        ("lcov", "SF:a\nDA:1\nend_of_record\n", "no whole number"),
        ("bencher", {"a": {"latency": {"value": None}}}, "/latency/value"),
        ("bencher", '{"a": {"latency": {"val', "cut short"),
        ("github-action-benchmark", [{"name": "a", "unit": "ms"}], "/0/value is missing"),
        ("benchmarkdotnet", '{"Benchmarks": [', "cut short"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_failed_result_gets_its_cause(tmp_path, result_format, content, cause):
    with pytest.raises(Unreadable) as refusal:
        read(tmp_path, result_format, content)
    assert cause in str(refusal.value)


CATCH_FAILS = """<Catch2TestRun><TestCase name="t"><BenchmarkResults name="bad">
    <failed message="boom"/></BenchmarkResults></TestCase></Catch2TestRun>"""


@pytest.mark.parametrize(
    ("result_format", "content", "cause"),
    [
        ("vitest", {"files": [{"groups": [{"fullName": "a", "benchmarks": [{"name": "bad"}]}]}]},
         "failed"),
        ("size-limit", [{"name": "bad", "size": 0}], "found no file"),
        ("libtest", "running 1 test\ntest bad ... FAILED\ntest result: FAILED. 0 measured",
         "failed"),
        ("libtest", '{"type": "test", "name": "bad", "event": "failed"}', "failed"),
        ("catch2", CATCH_FAILS, "boom"),
        ("benchmarkdotnet", {"Benchmarks": [{"FullName": "bad", "Statistics": None}]}, "failed"),
        ("asv", {"result_columns": ["result", "params"], "results": {"bad": [None, []]}}, "failed"),
        ("asv", '{"result_columns": ["result"], "results": {"bad": [[NaN]]}}', "skipped"),
    ],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_a_failed_benchmark_is_unusable(tmp_path, result_format, content, cause):
    assert cause in read(tmp_path, result_format, content).unusable["bad"]


def test_a_short_name_is_lengthened_where_two_benchmarks_share_it(tmp_path):
    groups = [
        {"fullName": "a.js > sort", "benchmarks": [{"name": "x", "mean": 1}]},
        {"fullName": "a.js > map", "benchmarks": [{"name": name, "mean": 2} for name in "xy"]},
    ]
    results = read(tmp_path, "vitest", {"files": [{"groups": groups}]})
    assert [name for name in results.series if ":" not in name] == ["sort > x", "map > x", "y"]
    assert "x" not in results.series["map > x"].aliases


def test_k6_points_are_samples_and_counts():
    lines = map(json.loads, fixture("k6/points.ndjson").splitlines())
    points = [line for line in lines if line["type"] == "Point"]
    times = [p["data"]["value"] / 1000 for p in points if p["metric"] == "http_req_duration"]
    found = samples(read_paths("k6", FIXTURES / "k6/points.ndjson"))
    assert found["http_req_duration"] == times
    assert found["http_req_duration{expected_response:true}"] == times
    assert found["http_reqs"] == [sum(point["metric"] == "http_reqs" for point in points)]


def test_k6_times_that_include_failed_requests_are_unusable(tmp_path):
    summary = json.loads(fixture(K6))
    summary["metrics"]["http_req_failed"] = {"passes": 5, "fails": 15, "value": 0.25}
    results = read(tmp_path, "k6", summary)
    assert "25.00% of the requests failed" in results.unusable["http_req_duration"]
    assert {"http_req_failed", "http_req_duration{expected_response:true}"} <= results.series.keys()


def test_k6_handle_summary_gives_the_unit_of_a_custom_trend(tmp_path):
    metric = {"type": "trend", "contains": "time", "values": {"avg": 4}}
    series = read(tmp_path, "k6", {"metrics": {"login": metric}}).series["login"]
    assert (series.samples, series.summary) == ((0.004,), "mean")


def test_asv_parameters_and_declared_units(tmp_path):
    (tmp_path / "benchmarks.json").write_text('{"b.track_x": {"unit": "ms (lower is better)"}}')
    (tmp_path / "machine").mkdir()
    rows = {"b.track_x": [[1, 2, 3, None], [["'a'", "'b'"], ["1", "2"]]], "b.time_y": [[5], []]}
    table = {"result_columns": ["result", "params", "samples"], "results": rows}
    results = read(tmp_path / "machine", "asv", table)
    assert picked(results, "track_x(a, 2)").samples == (0.002,)
    assert list(results.unusable) == ["b.track_x('b', 2)"]
    assert picked(results, "time_y").summary == "median"


def test_benchmarkdotnet_jobs_launches_and_memory(tmp_path):
    launches = [{"LaunchIndex": index, "IterationStage": "Result"} for index in (1, 1, 2)]
    common = {"FullName": "N.B.Parse(x: 1.5)", "Measurements": launches}
    common |= {"Statistics": {"Mean": 2, "OriginalValues": [1, 2, 3]}}
    common |= {"Memory": {"BytesAllocatedPerOperation": 24}}
    jobs = [
        common | {"DisplayInfo": f"B.Parse: {job}(Runtime=a) [x=1.5]"} for job in ("Old", "New")
    ]
    results = read(tmp_path, "benchmarkdotnet", {"Benchmarks": jobs})
    series = picked(results, "Parse(x: 1.5):New")
    assert (series.samples, series.clusters) == ((1e-9, 2e-9, 3e-9), (2, 1))
    assert picked(results, "N.B.Parse(x: 1.5):Old:allocated").samples == (24,)


def test_bencher_in_both_layouts(tmp_path):
    measures = {"throughput": {"value": 5}, "latency": {"value": 2}}
    content = {"m::a": measures, "bin": [{"measures": {"file-size": {"value": 42}}}]}
    results = read(tmp_path, "bencher", content)
    assert samples(results) == {"m::a:throughput": [5], "m::a": [2e-9], "bin": [42]}
    assert (picked(results, "a:throughput").better, picked(results, "bin").unit) == ("higher", "B")


def test_bencher_knows_the_units_of_its_own_measures(tmp_path):
    measures = {name: {"value": 2} for name in ("CPU Time", "bytes-throughput", "allocated")}
    results = read(tmp_path, "bencher", {"a": measures})
    found = [(each.unit, each.measures) for each in results.series.values()]
    assert found == [("s", "time"), ("B/s", "throughput"), ("B", "memory")]


def test_github_action_benchmark_converts_its_units(tmp_path):
    entries = [
        {"name": "a", "unit": "Percent", "value": 50},
        {"name": "b", "unit": "ms", "value": 2},
    ]
    assert samples(read(tmp_path, "github-action-benchmark", entries)) == {"a": [0.5], "b": [0.002]}


def test_lcov_merges_the_tests_of_one_source(tmp_path):
    first = "TN:a\nSF:x.c\nDA:1,1\nDA:2,0\nBRDA:1,0,0,-\nLF:2\nLH:1\nend_of_record\n"
    second = "TN:b\nSF:x.c\nDA:1,0\nDA:2,3\nBRDA:1,0,0,0\nLF:2\nLH:1\nend_of_record\n"
    other = "SF:y.c\nLF:6\nLH:0\nend_of_record\n"
    found = samples(read(tmp_path, "lcov", first + second + other))
    assert (found["lines"], found["branches"]) == ([0.25], [0])


def test_lcov_merges_functions_as_version_2_2_writes_them(tmp_path):
    section = "SF:x.c\nFNL:0,1,3\nFNA:0,{},f(a,b)\nFNL:1,5\nFNA:1,0,g\nDA:1,1\nend_of_record\n"
    text = "#a comment\n" + section.format(0) + section.format(4)
    assert samples(read(tmp_path, "lcov", text))["functions"] == [0.5]


def test_catch2_joins_a_name_that_the_console_wraps(tmp_path):
    text = fixture("catch2/bench.txt").replace("fib 20  ", "a very long name of  \nfib 20  ")
    assert list(read(tmp_path, "catch2", text).series) == ["fib 15", "a very long name of fib 20"]


def test_go_events_may_split_a_line_and_interleave_packages(tmp_path):
    pieces = [("a", "BenchmarkA \t"), ("b", "BenchmarkB 9 7 ns/op\n"), ("a", "9 5 ns/op\n")]
    events = [{"Action": "output", "Package": name, "Output": text} for name, text in pieces]
    events += [{"Action": "pass", "Package": name} for name in "ab"]
    results = read(tmp_path, "go-bench", "\n".join(map(json.dumps, events)))
    assert samples(results) == {"BenchmarkA": [5e-9], "BenchmarkB": [7e-9]}
