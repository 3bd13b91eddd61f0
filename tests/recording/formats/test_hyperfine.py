import json
from statistics import median

import pytest

from holdwater.model.errors import Unreadable
from tests.recording.formats.reading import FIXTURES, picked, read, read_paths


def version_2(name):
    return FIXTURES / f"hyperfine/v2.0.0-{name}.json"


@pytest.mark.parametrize("name", ["named", "env-scan"])
def test_each_measure_of_version_2_has_the_median_that_hyperfine_gives(name):
    results = read_paths("hyperfine", version_2(name))
    assert (len(results.series), results.unusable) == (10, {})
    for command in json.loads(version_2(name).read_text())["results"]:
        for measure, summary in command["summary"].items():
            series = picked(results, f"{command['name']}:{measure}")
            assert len(series.samples) == summary["count"]
            assert median(series.samples) == pytest.approx(summary["median"], rel=1e-12)


def test_version_2_keeps_the_names_of_version_1_and_tells_memory_from_time():
    results = read_paths("hyperfine", version_2("named"))
    wall_time, memory = results.series["sort"], picked(results, "sort:memory")
    assert picked(results, "sort:time") is picked(results, "sort:time_wall_clock") is wall_time
    assert (wall_time.unit, wall_time.measures, wall_time.better) == ("s", "time", "lower")
    assert (memory.unit, memory.measures, memory.better) == ("B", "memory", "lower")


def test_an_unnamed_command_and_its_hardware_counters(tmp_path):
    run = {"time_wall_clock": {"value": 2, "unit": "second"}, "instructions": {"value": 900}}
    command = {"command": "wc big", "measurements": [run | {"exit_code": 0}]}
    export = {"schema_version": 2, "primary_metric": "instructions", "results": [command]}
    series = read(tmp_path, "hyperfine", export).series
    assert series["wc big"].samples == (2,)
    counter = series["wc big:instructions"]
    assert (counter.samples, counter.unit, counter.better) == ((900,), None, "lower")


def test_a_failed_command_of_version_2_gives_no_measure():
    results = read_paths("hyperfine", version_2("ignore-failure"))
    assert not [name for name in results.series if name.startswith("miss")]
    assert "6 of its 6 runs failed" in results.unusable["miss"]
    assert "--ignore-failure" in results.unusable_aliases["miss:memory"]


def test_a_later_schema_is_refused_by_name(tmp_path):
    with pytest.raises(Unreadable, match=r"schema version 3.*upgrade holdwater"):
        read(tmp_path, "hyperfine", {"schema_version": 3, "results": {}})


def test_hyperfine_commands_that_share_a_name_or_failed_once_are_unusable(tmp_path):
    twin = {"command": "twin", "times": [1]}
    killed = {"command": "killed", "times": [1, 1], "exit_codes": [0, None]}
    unusable = read(tmp_path, "hyperfine", {"results": [twin, twin, killed]}).unusable
    assert "--command-name" in unusable["twin"]
    assert "1 of its 2 runs failed" in unusable["killed"]
