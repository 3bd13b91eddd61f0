"""Files that the tools themselves wrote, against medians that were worked out apart."""

import csv
import shutil
from statistics import median

import pytest

from holdwater.model.errors import Unreadable
from holdwater.recording.formats.catalog import IMPORTERS
from holdwater.recording.formats.collection import collect_series
from holdwater.recording.formats.result_file import ResultFile
from tests.recording.formats.reading import FIXTURES, picked, read, read_paths
from tests.support import shared

UNITS = {
    "s": ("s", 1), "us": ("s", 1e-6), "ns": ("s", 1e-9), "ns/op": ("s", 1e-9), "ms/op": ("s", 1e-3),
    "byte": ("B", 1), "B/op": ("B", 1), "MB/s": ("B/s", 1e6), "1/s": ("1/s", 1),
    "ops/ms": ("1/s", 1e3), "allocs/op": ("allocs", 1), "parts/op": ("parts", 1),
    "%": ("ratio", 0.01), "count": (None, 1),
}  # fmt: skip

ONE_OF_EACH = {
    "hyperfine": "hyperfine/v1.20.0-two-commands.json",
    "pytest-benchmark": "pytest-benchmark/with-data.json",
    "pyperf": "pyperf/single-benchmark.json",
    "google-benchmark": "google-benchmark/repetitions.json",
    "go-bench": "go-bench/count10-benchmem.txt",
    "criterion": "criterion/basic-dice/new/sample.json",
    "jmh": "jmh/throughput-two-forks.json",
    "coverage": "coverage/branch.json",
    "cobertura": "coverage/branch-cobertura.xml",
    "junit": "junit/pytest-mixed.xml",
}


NOT_OURS = ("criterion", "jmh")


def sample(name):
    if name.startswith(NOT_OURS):
        return shared(f"samples/{name}")
    return FIXTURES / name


def rows_of(result_format):
    table = FIXTURES / "EXPECTED.tsv"
    if result_format in NOT_OURS:
        table = shared("samples/EXPECTED.tsv")
    with table.open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            folder = row["file"].partition("/")[0]
            if result_format == ("cobertura" if "cobertura" in row["file"] else folder):
                yield row


def results_of(result_format, row):
    # The old layout of criterion has its name only in the folders that the file came from.
    place = f"{row['series']}/new/sample.json" if "legacy" in row["file"] else ""
    file = ResultFile(row["file"], sample(row["file"]), place)
    return collect_series(IMPORTERS[result_format].read([file]))


@pytest.mark.parametrize("result_format", ONE_OF_EACH)
def test_every_series_gives_its_count_and_median_or_says_why_not(result_format):
    rows = list(rows_of(result_format))
    assert rows
    for row in rows:
        results = results_of(result_format, row)
        name = row["series"] + (f":{row['unit']}" if result_format == "go-bench" else "")
        if row["n"] == "0" or "exited non-zero" in row["note"]:
            assert "`--" in (results.unusable | results.unusable_aliases)[name], row
            continue
        series = picked(results, name)
        base, factor = UNITS[row["unit"]]
        assert (len(series.samples), series.unit) == (int(row["n"]), base), row
        expected = float(row["median"]) * factor
        assert median(series.samples) == pytest.approx(expected, rel=1e-12, abs=0), row
        if "higher is better" in row["note"]:
            assert series.better == "higher", row
        if "processes" in row["note"] or "fork" in row["note"]:
            assert len(series.clusters) == int(row["note"].split()[0]), row


def test_series_are_named_as_their_tools_name_them():
    def names(result_format):
        return list(read_paths(result_format, sample(ONE_OF_EACH[result_format])).series)

    assert names("go-bench")[:2] == ["BenchmarkConcat", "BenchmarkConcat:MB/s"]
    assert names("google-benchmark")[:2] == ["BM_Grow/1000", "BM_Grow/1000:cpu_time"]
    assert names("pytest-benchmark")[0] == "test_bench.py::test_concat"


def test_jmh_names_hold_the_parameters_that_vary():
    names = read_paths("jmh", sample("jmh/three-modes-params-excerpt.json")).series
    assert [name.rpartition(".")[2] for name in names][:3] == [
        "enforce:useCache=false",
        "enforce:useCache=true",
        "benchmarkCachedABACModel",
    ]


def test_the_pass_rate_counts_each_test_once_and_skipped_ones_too():
    assert read_paths("junit", sample(ONE_OF_EACH["junit"])).series["pass_rate"].samples == (0.4,)


def test_memory_is_not_taken_for_size():
    assert (
        read_paths("pyperf", sample("pyperf/memory-bytes.json")).series["join"].measures == "memory"
    )
    go = read_paths("go-bench", sample(ONE_OF_EACH["go-bench"])).series
    assert go["BenchmarkConcat:B/op"].measures == "memory"
    assert go["BenchmarkConcat:allocs/op"].better == "lower"


@pytest.mark.parametrize("result_format", ONE_OF_EACH)
def test_a_bom_and_crlf_change_nothing(tmp_path, result_format):
    data = sample(ONE_OF_EACH[result_format]).read_bytes()
    saved_on_windows = b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")
    assert read(tmp_path, result_format, saved_on_windows) == read(tmp_path, result_format, data)


@pytest.mark.parametrize("result_format", sorted(ONE_OF_EACH.keys() - {"go-bench"}))
def test_a_file_that_is_cut_anywhere_says_so(tmp_path, result_format):
    data = sample(ONE_OF_EACH[result_format]).read_bytes().rstrip()
    for size in range(1, len(data), len(data) // 150):
        with pytest.raises(Unreadable, match="cut short"):
            read(tmp_path, result_format, data[:size])


@pytest.mark.parametrize("actual", ONE_OF_EACH)
def test_a_file_of_any_other_format_is_refused(actual):
    for declared in ONE_OF_EACH.keys() - {actual}:
        with pytest.raises(Unreadable, match="`format`"):
            read_paths(declared, sample(ONE_OF_EACH[actual]))


def test_criterion_gives_only_what_this_run_wrote(repo):
    shutil.copytree(sample("criterion/basic-lincomb"), repo.root / "target/criterion/old")
    shutil.copytree(sample("criterion/basic-dice"), repo.root / "src/dice")
    shutil.copytree(repo.root / "src/dice/new", repo.root / "src/dice/base")
    shutil.copytree(sample("criterion/legacy-layout"), repo.root / "src/Fibonacci/Iterative")
    repo.write(
        "evidence/methodology.yaml",
        """
        version: 1
        suites:
          - {id: s, kind: benchmark, freshness_inputs: [/src], format: criterion,
             command: cp -r src/* target/criterion, output: target/criterion}
        """,
    )
    listed = repo.record().stdout
    assert "basic dice: 100 values" in listed
    assert "  Fibonacci/Iterative: 100 values" in listed
    assert "lincomb" not in listed
