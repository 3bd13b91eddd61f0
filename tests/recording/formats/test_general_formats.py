"""Text, CSV and JSON Lines, and the manual's recipes that use them."""

import json
import re

import pytest
from ruamel.yaml import YAML

from holdwater.evidence.methodology import parse_methodology
from holdwater.model.errors import Unreadable
from holdwater.recording.formats import text_patterns
from tests.recording.formats.reading import FIXTURES, picked, read, samples
from tests.recording.suites import declare, suite
from tests.support import PROJECT, shared

NAME_VALUE_UNIT = r"^(?P<name>\w+): (?P<value>\S+) ?(?P<unit>.*)"


def read_text(folder, text, *patterns):
    return read(folder, "text", text, patterns=patterns or [NAME_VALUE_UNIT])


@pytest.mark.parametrize(
    ("printed", "value", "unit"),
    [
        ("7,723 ops/sec", 7723, "1/s"),
        ("12,34,567", 1234567, None),
        ("1_000", 1000, None),
        ("1.2e6", 1.2e6, None),
        ("0.90k", 900, None),
        ("1.1 M ops/s", 1.1e6, "1/s"),
        ("1.1k req/s", 1100, "1/s"),
        ("4.59ms", 0.00459, "s"),
        ("2 KiB", 2048, "B"),
        ("-.5", -0.5, None),
        ("1.234,5 ms", 1.2345, "s"),
        ("0,125 s", 0.125, "s"),
        ("12.5%", 0.125, "ratio"),
        ("\x1b[1m12\x1b[22m \x1b[2mms\x1b[0m", 0.012, "s"),
    ],
)
def test_numbers_are_read_as_tools_print_them(tmp_path, printed, value, unit):
    series = read_text(tmp_path, f"a: {printed}\n").series["a"]
    assert (series.samples, series.unit) == ((pytest.approx(value),), unit)


def test_each_match_is_a_sample_in_its_own_unit(tmp_path):
    text = "a: 1.5 ms\r\nb: 3 s\r\na: 900 µs\r\n"
    found = samples(read_text(tmp_path, text, NAME_VALUE_UNIT, NAME_VALUE_UNIT + "$"))
    assert found == {"a": [0.0015, 0.0009], "b": [3]}
    assert samples(read_text(tmp_path, "took 3\ntook 4", r"took (?<value>\d)")) == {"value": [3, 4]}


def test_a_bad_match_spoils_only_its_series(tmp_path):
    results = read_text(tmp_path, "a: 1 ms\na: 2 MB\nb: 1\nb: NaN\nc: 1\n")
    assert "`ms` and `MB`" in results.unusable["a"]
    assert "`NaN` is no number" in results.unusable["b"]
    assert list(results.series) == ["c"]


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("a 7,723 ops", r"(?P<value>[\d.]+) ops"),
        ("a 7,723 ops", r"a (?P<value>[\d.]+)"),
        ("a 1.5 ms", r"(?P<value>\d+) ms"),
        ("a 1.2e-05 s", r"(?P<value>[\d.]+) s"),
        ("a 0.90k", r"a (?P<value>[\d.]+)"),
        ("a 123 ms", r"(?P<name>.+)(?P<value>\d+) ms"),
    ],
)
def test_a_part_of_a_number_is_refused(tmp_path, text, pattern):
    with pytest.raises(Unreadable, match="of a longer number"):
        read_text(tmp_path, text, pattern)


def test_no_match_shows_the_first_lines(tmp_path):
    with pytest.raises(Unreadable, match=r"(?s)no match.*line 0\n.*line 9$"):
        read_text(tmp_path, "".join(f"line {number}\n" for number in range(50)))


def test_a_pattern_that_runs_away_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(text_patterns, "_TIMEOUT_S", 0.05)
    with pytest.raises(Unreadable, match="it was stopped"):
        read_text(tmp_path, "a" * 80 + "!1", r"^(a|aa)+(?P<value>\d)")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"format": "text"}, "needs a `pattern`"),
        ({"format": "text", "pattern": []}, "needs a `pattern`"),
        ({"format": "text", "pattern": {"a": 1}}, "a regular expression in quotes"),
        ({"format": "text", "pattern": "(?P<value>"}, "is no regular expression"),
        ({"format": "text", "pattern": ["(?P<value>1)", r"\d+"]}, "has no group `value`"),
        ({"format": "text", "pattern": "(?P<value>1)(?P<units>s)"}, "did you mean `unit`"),
        ({"pattern": "(?P<value>1)"}, "takes no `pattern`"),
    ],
)
def test_a_wrong_pattern_is_refused_before_anything_runs(keys, cause):
    with pytest.raises(Unreadable) as refusal:
        parse_methodology("m.yaml", json.dumps({"version": 1, "suites": [suite(**keys)]}))
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "codec,ms,bytes\ngzip,1.5,4200\ngzip,2.5,4200\n",
        "\ufeffcodec,ms,bytes\r\n\r\ngzip,1.5,4200\r\n,,\r\ngzip,2.5,4200",
        'Results,,\nRun on,2024\n\ncodec, ms, bytes\ngzip, 1.5, "4,200"\ngzip, 2.5, 4200\nEnd\n',
        "sep=;\ncodec;ms;bytes\ngzip;1,5;4.200\ngzip;2,5;4 200\n",
        ",codec,ms,bytes\n,,ms,B\n,\x1b[32mgzip\x1b[0m,1.5,4200\n,gzip,2.5,4200\n",
        "codec;ms;bytes\ngzip;1.5;4200\ngzip;2.5;4200\n",
        'codec,ms,bytes\ngzip,"1,5",4200\ngzip,"2,5",4200\n',
        "codec\tms\tbytes\tnote\ngzip\t1.5\t4200\tcold, slow\ngzip\t2.5\t4200\n",
        "codec,ms,bytes\ngzip,1.5,4200\ncodec,ms,bytes\ngzip,2.5,4200\n",
    ],
)
def test_a_table_is_read_however_it_was_saved(tmp_path, text):
    results = read(tmp_path, "csv", text)
    assert samples(results) == {"gzip:ms": [1.5, 2.5], "gzip:bytes": [4200, 4200]}
    assert not results.unusable


def test_a_table_may_give_units_and_have_numbers_as_column_names(tmp_path):
    results = read(tmp_path, "csv", "a;time (ms);size;hit (cold)\nx;1,250;2 kB;50%\n")
    assert picked(results, "x:time").samples == (0.00125,)
    assert (samples(results)["x:size"], samples(results)["x:hit (cold)"]) == ([2000], [0.5])
    assert samples(read(tmp_path, "csv", "threads,1,2,4\nx,9,5,3\n"))["x:4"] == [3]


def test_an_accent_has_one_spelling(tmp_path):
    assert samples(read(tmp_path, "csv", "a,n\n\u00e9,1\ne\u0301,2\n")) == {"\u00e9:n": [1, 2]}


def test_a_cell_that_is_no_number_spoils_its_series(tmp_path):
    results = read(tmp_path, "csv", "a,ms\nx,1\nx,timeout\ny,2\n")
    assert "`timeout` is no number" in results.unusable["x:ms"]
    assert samples(results) == {"y:ms": [2]}


@pytest.mark.parametrize(
    ("result_format", "text", "cause"),
    [
        ("csv", "a,ms\n", "no row has a name and then a number"),
        ("csv", "x,1.5\ny,2.5\n", "give it a header"),
        ("csv", "a,ms\nx,1,5\ny,2,5\n", "quote a number"),
        ("csv", "a,ms\nx,1\nx,1\ny,2,5\n", "3 cells under a header of 2"),
        ("csv", "a,ms,bytes\nx,1,2\nx,1,2\ny,1", "cut short"),
        ("csv", 'a,ms\nx,1\n"y', "unexpected end"),
        ("csv", "a;ms\nx;1.234\n", "may mark decimals or thousands"),
        ("csv", "a;ms\nx;1.5\ny;1,5\n", "one decimal mark"),
        ("jsonl", '{"a": 1}\n{"a": ', "result:2: is not valid JSON: it is cut short"),
        ("jsonl", '{"a": 1}\n\nwarming up\n', "result:3: is not valid JSON"),
        ("csv", "a,ms\nx,1\n,2\n", "result:3: has a row of numbers with no name"),
        ("jsonl", "1\n", "line 1 is no object"),
        ("jsonl", '[\n{"a": 1}]', "line 1 begins a list"),
    ],
)
def test_a_broken_file_gets_its_cause(tmp_path, result_format, text, cause):
    with pytest.raises(Unreadable) as refusal:
        read(tmp_path, result_format, text)
    assert cause in str(refusal.value)


def test_json_lines_pool_by_pointer_and_name(tmp_path):
    lines = [{"ms": 1}, {"ms": [2, 3]}, *({"name": "a/b", "ms": ms} for ms in (4, 5))]
    lines += [{"name": "c", "ms": 6}, {"name": "c", "ms": None}]
    results = read(tmp_path, "jsonl", "\n\n".join(map(json.dumps, lines)))
    assert samples(results) == {"/ms": [1, 2, 3], "/a~1b/ms": [4, 5]}
    assert "null" in results.unusable["/c/ms"]


RECIPES = {
    "tinybench": ("tinybench/task-results.json", 2.0804e-3, "s"),
    "mitata": ("mitata/result.json", 77.772e-3, "s"),
    "benchmark.js": ("benchmark-js/console.txt", 7723, "1/s"),
    "wrk": ("wrk/console.txt", 899.42, "1/s"),
    "ab": ("ab/console.txt", 618.02, "1/s"),
    "autocannon": ("autocannon/result.json", 431, "1/s"),
    "divan": ("divan/console.txt", 2.916e-6, "s"),
    "lm-evaluation-harness": ("lm-evaluation-harness/results-2023.json", 0.0083397, "ratio"),
}


def recipes():
    page = (PROJECT / "docs/formats.md").read_text(encoding="utf-8")
    blocks = re.findall(r'```yaml tool="(.*?)"\n(.*?)```', page, re.DOTALL)
    return {tool: YAML(typ="safe", pure=True).load(text) for tool, text in blocks}


@pytest.mark.parametrize(("tool", "recipe"), recipes().items(), ids=list(recipes()))
def test_a_recipe_of_the_manual_gives_the_tools_value(repo, cli, tool, recipe):
    file, value, unit = RECIPES[tool]
    path = FIXTURES / file
    if not path.exists():
        path = shared(f"results/{file}")
    repo.write("src/output", path.read_bytes())
    replay = suite(**recipe["suite"] | {"command": "cat src/output"})
    declare(repo, replay, metrics=[{"id": "m", "suite": "speed"} | recipe["metric"]])
    assert cli("record").code == 0
    (metric,) = json.loads(cli("summary", "--format", "json").out)["metrics"]
    assert (metric["value"], metric["unit"]) == (pytest.approx(value, rel=1e-4), unit)


@pytest.mark.parametrize("tool", ["wrk", "ab", "divan"])
def test_add_reads_these_tables_as_their_recipes_do(repo, cli, tool):
    file, value, unit = RECIPES[tool]
    path = FIXTURES / file
    if not path.exists():
        path = shared(f"results/{file}")
    repo.write("src/output", path.read_bytes())
    assert cli("add", "speed", "--inputs", "src", "--", "cat", "src/output").code == 0
    assert cli("record").code == 0
    metrics = json.loads(cli("summary", "--format", "json").out)["metrics"]
    assert (pytest.approx(value, rel=1e-4), unit) in [(m["value"], m["unit"]) for m in metrics]


def test_the_recipe_for_wrk_gives_its_latencies(tmp_path):
    text = (FIXTURES / "wrk/console.txt").read_text()
    found = samples(read_text(tmp_path, text, *recipes()["wrk"]["suite"]["pattern"]))
    assert found["Latency"] + found["99%"] == pytest.approx([0.00459, 0.03042])
