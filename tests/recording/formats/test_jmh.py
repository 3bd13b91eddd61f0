from statistics import mean

import pytest

from tests.recording.formats.reading import picked, read, read_paths, samples
from tests.support import shared


def jmh(mode, unit, **data):
    return {"benchmark": "p.C.run", "mode": mode, "primaryMetric": {"scoreUnit": unit, **data}}


def test_jmh_names_the_mode_where_there_are_several(tmp_path):
    memory = {"·gc.alloc.rate.norm": {"scoreUnit": "B/op", "rawData": [[24]]}}
    results = read(
        tmp_path,
        "jmh",
        [
            jmh("thrpt", "ops/ms", rawData=[[1], [2]]),
            jmh("avgt", "s/op", rawData=[[3]]) | {"secondaryMetrics": memory},
            jmh("sample", "s/op", rawDataHistogram=[[[[1, 2]], [[4, 1]]], [[[5, 1]]]]),
        ],
    )
    assert samples(results) == {
        "p.C.run:thrpt": [1000, 2000],
        "p.C.run:avgt": [3],
        "p.C.run:avgt:gc.alloc.rate.norm": [24],
        "p.C.run:sample": [1, 1, 4, 5],
    }
    assert picked(results, "C.run").samples == (3,)
    assert results.series["p.C.run:sample"].clusters == (3, 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({}, "jmh.json.rawData"),
        ({"rawData": [[1, "NaN"]]}, "NaN"),
        ({"rawData": [["+INF"]]}, "infinity"),
        ({"rawDataHistogram": [[[[1, 10**12]]]]}, "-bm avgt"),
    ],
)
def test_jmh_without_samples(tmp_path, data, cause):
    assert cause in read(tmp_path, "jmh", [jmh("avgt", "s/op", **data)]).unusable["p.C.run"]


def secondary(tmp_path, key, unit, score, error, interval, raw):
    metric = {"score": score, "scoreError": error, "scoreConfidence": interval}
    metric |= {"scoreUnit": unit, "rawData": raw}
    result = jmh("avgt", "s/op", rawData=[[1]]) | {"secondaryMetrics": {key: metric}}
    return picked(read(tmp_path, "jmh", [result]), f"C.run:{key}")


@pytest.mark.parametrize(
    ("key", "unit", "score", "expected"),
    [
        ("gc.count", "counts", 12, 12),
        ("gc.time", "ms", 12, 0.012),
        ("myCounter", "#", 12, 12),
        ("mempool.total.used", "KiB", 5, 5120),
    ],
)
def test_a_sum_or_a_maximum_is_one_value(tmp_path, key, unit, score, expected):
    series = secondary(tmp_path, key, unit, score, "NaN", [score, score], [[3, 4], [5]])
    assert (series.samples, series.clusters) == ((expected,), None)


@pytest.mark.parametrize(("error", "interval"), [(0, [24, 24]), ("NaN", ["NaN", "NaN"])])
def test_a_mean_keeps_its_samples_when_they_are_equal_or_few(tmp_path, error, interval):
    series = secondary(tmp_path, "gc.alloc.rate.norm", "B/op", 24, error, interval, [[24, 24]])
    assert series.samples == (24, 24)


def test_the_gc_profilers_megabytes_are_binary(tmp_path):
    series = secondary(tmp_path, "gc.alloc.rate", "MB/sec", 2, 1, [1, 3], [[2]])
    assert (series.samples, series.unit) == ((2 * 1024 * 1024,), "B/s")


def test_a_real_gc_profile_gives_what_jmh_printed():
    results = read_paths("jmh", shared("results/jmh/gc-profiler-excerpt.json"))
    name = "ListCreationBenchmark.arrayList"
    assert picked(results, f"{name}:gc.count").samples == (173,)
    assert picked(results, f"{name}:gc.count").better == "lower"
    assert picked(results, f"{name}:gc.time").samples == (0.086,)
    assert mean(picked(results, f"{name}:gc.alloc.rate.norm").samples) == pytest.approx(1032.0003)
