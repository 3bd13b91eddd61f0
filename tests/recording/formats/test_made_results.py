"""The corners of each format, and files that are broken."""

import gzip
import json

import pytest

from holdwater.model.errors import Unreadable
from tests.recording.formats.reading import read, read_paths, samples


def test_json_gives_each_pointer_to_numbers(tmp_path):
    data = {"a/b": {"~": 1}, "runs": [{"t": [1, 2.5]}], "ok": [True, False], "name": "x", "": 3}
    assert samples(read(tmp_path, "json", data)) == {
        "/a~1b/~0": [1],
        "/runs/0/t": [1, 2.5],
        "/ok": [1, 0],
        "/": [3],
    }
    assert samples(read(tmp_path, "json", "[4, 5]")) == {"": [4, 5]}


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("[1, NaN]", "NaN"),
        ("-Infinity", "infinity"),
        ("1e999", "infinity"),
        ("9" * 5000, "infinity"),
        ("[1, null]", "null"),
        ("[]", "no value"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_series_is_unusable_and_spoils_no_other(tmp_path, value, cause):
    results = read(tmp_path, "json", f'{{"bad": {value}, "good": 1}}')
    assert cause in results.unusable["/bad"]
    assert list(results.series) == ["/good"]


ENTITIES = '<!DOCTYPE t [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><testsuite>&b;</testsuite>'


@pytest.mark.parametrize(
    ("result_format", "content", "cause"),
    [
        ("json", " \n", "is empty"),
        ("json", 'warming up\n{"a": 1}', "`warming up`"),
        ("json", '{"a": 1}\n{"a": 2}', "extra data"),
        ("json", '{"a": 1, "a": 2}', "`a` twice"),
        ("json", '{"a": 1}'.encode("utf-16"), "UTF-16"),
        ("json", "[" * 101 + "1" + "]" * 101, "nested deeper than 100"),
        ("hyperfine", "[" * 100_000 + "]" * 100_000, "nested deeper than 100"),
        ("hyperfine", {"results": [{"command": "a", "times": [None]}]}, "/results/0/times/0"),
        ("junit", ENTITIES, "XML entities"),
        ("cobertura", ENTITIES, "XML entities"),
        ("junit", "<testsuite>" * 5000 + "</testsuite>" * 5000, "nested deeper than 100"),
        ("junit", '<?xml version="1.0" encoding="nope"?><testsuite/>', "cannot be decoded"),
        ("junit", "<testsuites/>", "no <testcase>"),
        ("cobertura", '<coverage lines-valid="NaN" lines-covered="1"/>', "no whole number"),
        ("criterion", {"iters": [0], "times": [1]}, "number of iterations"),
        ("go-bench", "BenchmarkA 9 5 ns/op\nBenchmarkA 9 5 ns/", "cut short"),
        ("go-bench", "BenchmarkA 9 5 ns/op\npanic: oops\n", "panic: oops"),
        ("go-bench", "BenchmarkA 9 5 ns/op\nFAIL\tpkg [build failed]\n", "failed run"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_file_gets_its_cause(tmp_path, result_format, content, cause):
    with pytest.raises(Unreadable) as refusal:
        read(tmp_path, result_format, content)
    assert cause in str(refusal.value)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(100_100_000)
    with pytest.raises(Unreadable, match="limit of 100 MB"):
        read_paths("json", tmp_path / "big")


def test_a_short_name_of_pytest_benchmark_picks_a_test_only_where_it_is_unambiguous(tmp_path):
    tests = [("a.py", "test_x"), ("b.py", "test_x"), ("b.py", "test_y")]
    rows = [{"fullname": f"{f}::{n}", "name": n, "stats": {"data": [1]}} for f, n in tests]
    series = read(tmp_path, "pytest-benchmark", {"benchmarks": rows}).series
    assert "test_y" in series["b.py::test_y"].aliases
    assert "test_x" not in series["b.py::test_x"].aliases


def test_pyperf_may_be_gzipped(tmp_path):
    runs = [{"warmups": [[1, 9]]}, {"values": [1, 2]}, {"values": [3]}]
    data = json.dumps({"metadata": {"name": "x"}, "benchmarks": [{"runs": runs}]})
    packed = gzip.compress(data.encode())
    series = read(tmp_path, "pyperf", packed, "r.json.gz").series["x"]
    assert (series.samples, series.clusters) == ((1, 2, 3), (2, 1))
    with pytest.raises(Unreadable, match="ended before"):
        read(tmp_path, "pyperf", packed[:-12], "r.json.gz")


def test_google_benchmark_rows_have_their_own_units_and_may_be_skipped(tmp_path):
    rows = [
        {"name": "A", "real_time": 2, "time_unit": "ms", "bytes_per_second": 5, "misses": 1},
        {"name": "A", "real_time": 3000, "time_unit": "us", "bytes_per_second": 6, "misses": 2},
        {"name": "A_BigO", "run_type": "aggregate", "aggregate_name": "BigO"},
        {"name": "B", "skipped": True, "skip_message": "no GPU", "real_time": 0, "time_unit": "ns"},
    ]
    results = read(tmp_path, "google-benchmark", {"benchmarks": rows})
    assert samples(results) == {
        "A": [0.002, 0.003],
        "A:bytes_per_second": [5, 6],
        "A:misses": [1, 2],
    }
    assert "no GPU" in results.unusable["B"]


@pytest.mark.parametrize(
    ("printed", "names"),
    [
        (["BenchmarkA-8", "BenchmarkB/n-10-8"], ["BenchmarkA", "BenchmarkB/n-10"]),
        (["BenchmarkA/n-10", "BenchmarkA/n-20"], ["BenchmarkA/n-10", "BenchmarkA/n-20"]),
        (["BenchmarkA", "BenchmarkA-4"], ["BenchmarkA", "BenchmarkA-4"]),
    ],
)
def test_go_drops_only_an_ending_that_all_names_share(tmp_path, printed, names):
    text = "Benchmarking now\n" + "".join(f"{name}\n{name}\t9\t5 ns/op\n" for name in printed)
    results = read(tmp_path, "go-bench", text)
    assert (list(results.series), results.unusable) == (names, {})


def test_go_packages_are_never_pooled(tmp_path):
    text = "pkg: x/a\nBenchmarkA-2 9 1 s/op\npkg: x/b\nBenchmarkA-2 9 2 s/op\n"
    assert samples(read(tmp_path, "go-bench", text)) == {
        "x/a.BenchmarkA:s/op": [1],
        "x/b.BenchmarkA:s/op": [2],
    }


def test_go_benchmarks_that_failed_or_printed_are_unusable(tmp_path):
    text = (
        "BenchmarkGood-2 9 5 ns/op\nBenchmarkFlaky-2 9 5 ns/op\n--- FAIL: BenchmarkFlaky\n"
        "--- FAIL: BenchmarkBad\nBenchmarkLoud-2 hello\n9 5 ns/op\nFAIL\n"
    )
    results = read(tmp_path, "go-bench", text)
    assert list(results.series) == ["BenchmarkGood"]
    assert "failed" in results.unusable["BenchmarkFlaky"]
    assert "failed" in results.unusable["BenchmarkBad"]
    assert "printing" in results.unusable["BenchmarkLoud"]


def test_criterion_gives_throughput_and_refuses_summaries(tmp_path):
    identity = {"full_id": "g/f", "throughput": {"Bytes": 1000}}
    (tmp_path / "benchmark.json").write_text(json.dumps(identity))
    results = read(tmp_path, "criterion", {"iters": [2], "times": [4000]}, "sample.json")
    assert samples(results) == {"g/f": [2e-6], "g/f:throughput": [5e8]}
    assert "only summaries" in read(tmp_path, "criterion", "{}", "estimates.json").unusable["g/f"]


def test_cobertura_without_totals_is_counted_from_its_lines(tmp_path):
    line = '<line hits="2" condition-coverage="25% (1/4)"/>'
    text = f"""<!DOCTYPE coverage SYSTEM "coverage-04.dtd"><coverage line-rate="0.5"><class>
        <methods><method><lines>{line}</lines></method></methods>
        <lines>{line}<line hits="0"/></lines></class></coverage>"""
    found = samples(read(tmp_path, "cobertura", text))
    assert (found["lines"], found["branches"]) == ([0.5], [0.25])


def test_coverage_without_branches_names_the_flag(tmp_path):
    results = read(tmp_path, "coverage", {"totals": {"covered_lines": 3, "num_statements": 4}})
    assert samples(results) == {"lines": [0.75], "total": [0.75]}
    assert "--branch" in results.unusable["branches"]
