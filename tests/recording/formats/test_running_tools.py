"""vitest, size-limit and asv, run for real: the record holds the value that the tool printed."""

import json
import re
import sys

import pytest

from holdwater.recording.formats.result_file import without_terminal_codes
from tests.recording.suites import declare, suite
from tests.support import program


@pytest.fixture
def measure(repo, cli):
    """Run a suite once. Return what was printed, and the value of each metric by its id."""

    def run(series, **keys):
        repo.write(".gitignore", "node_modules\n.asv\n__pycache__\n")
        metrics = [{"id": "m", "suite": "speed", "series": series}]
        declare(repo, suite(**keys), metrics=metrics)
        repo.commit()
        code, out, err = cli("record")
        assert code == 0, err
        answer = json.loads(cli("summary", "--format", "json").out)
        values = {metric["id"]: metric["value"] for metric in answer["metrics"]}
        return without_terminal_codes(out + err), values

    return run


def test_vitest(repo, measure):
    repo.write(
        "src/sort.bench.mjs",
        """
        import {bench} from 'vitest'
        bench('sort', () => { [3, 1, 2].sort() }, {time: 10, warmupTime: 0})
        """,
    )
    command = f"'{program('vitest')}' bench --run --outputJson {{output}}"
    printed, values = measure(
        "src/sort.bench.mjs > sort:hz", format="vitest", command=command, repetitions=1
    )
    hz = re.search(r"· sort +([\d,.]+)", printed)[1]
    assert values["m"] == pytest.approx(float(hz.replace(",", "")), abs=0.01)


def test_size_limit(repo, measure):
    checks = [{"name": "Core", "path": "src/core.js", "brotli": False}]
    plugins = {"@size-limit/file": "*"}
    repo.write("package.json", json.dumps({"devDependencies": plugins, "size-limit": checks}))
    repo.write("src/core.js", "x" * 4632)
    command = f"'{program('size-limit')}' --json"
    _, values = measure("*", kind="exact", format="size-limit", command=command)
    assert values == {"m.core": 4632}


def test_asv(repo, measure, monkeypatch, tmp_path):
    pytest.importorskip("asv", reason="needs asv, which is not installed")
    # asv keeps a description of the machine in the home folder.
    monkeypatch.setenv("HOME", str(tmp_path))
    settings = {"version": 1, "project": "x", "repo": ".", "branches": ["HEAD"]}
    settings |= {"benchmark_dir": "src", "results_dir": ".asv/results", "env_dir": ".asv/env"}
    repo.write("asv.conf.json", json.dumps(settings | {"environment_type": "virtualenv"}))
    repo.write("src/__init__.py", "")
    repo.write(
        "src/io.py",
        """
        def track_wait(kind):
            return {"cold": 40, "warm": 2}[kind]

        track_wait.params = ["cold", "warm"]
        track_wait.unit = "ms"
        """,
    )
    asv = f"'{sys.executable}' -m asv"
    _, values = measure(
        "track_wait('*')",
        format="asv",
        repetitions=1,
        build=f"{asv} machine --yes",
        command=f"rm -rf .asv/results && {asv} run --python=same --set-commit-hash HEAD"
        " --record-samples",
        output=".asv/results",
    )
    assert values == {"m.cold": 0.04, "m.warm": 0.002}
