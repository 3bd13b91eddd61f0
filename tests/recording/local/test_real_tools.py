"""Benchmark and coverage tools, run for real: from `record` to a citation that passes `check`."""

import re
import sys

import pytest

from tests.recording.suites import declare, records, suite
from tests.support import program

CODE = """
    def slow():
        return sum(range(20_000))

    def quick():
        return 20_000 * 19_999 // 2

    def sign(number):
        if number < 0:
            return -1
        return 1
"""
TESTS = """
    from lib import quick, slow

    def test_slow(benchmark):
        benchmark.pedantic(slow, rounds=15)

    def test_quick(benchmark):
        benchmark.pedantic(quick, rounds=15, iterations=100)
"""
PYTHON = f"'{sys.executable}' -B"
ANY_WIDTH = {"max_interval_width_bp": 10**7}


@pytest.fixture
def measure(repo, cli):
    """Record one metric, and return the citation that `record` offers for it."""

    def run(metric, **keys):
        repo.write("src/lib.py", CODE)
        declare(repo, suite(**keys), metrics=[{"id": "m", "suite": "speed"} | metric])
        repo.commit()
        code, out, err = cli("record")
        assert code == 0, err
        return re.search(r"cite it: (.*)", out)[1]

    return run


def kinds_with(repo, sentence):
    repo.write("README.md", f"{sentence}\n")
    repo.holdwater("report")
    repo.commit()
    return repo.kinds("--tracked")


def test_hyperfine(repo, measure):
    command = f"{program('hyperfine')} -N --runs 2 --export-json {{output}} -n nap 'sleep 0.01'"
    cited = measure({"series": "nap"}, format="hyperfine", command=command, publication=ANY_WIDTH)
    assert records(repo)[0]["series"]["nap"]["samples"][0] >= 0.01
    assert kinds_with(repo, f"A nap takes {cited}.") == []


def test_pytest_benchmark(repo, measure, monkeypatch):
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)  # it would measure nothing
    repo.write("src/test_lib.py", TESTS)
    cited = measure(
        {"control": "test_slow", "treatment": "test_quick"},
        format="pytest-benchmark",
        repetitions=1,
        command=f"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 {PYTHON} -m pytest -p pytest_benchmark.plugin"
        " src --benchmark-json {output}",
        publication=ANY_WIDTH,
    )
    assert kinds_with(repo, f"The formula is {cited} than the loop.") == []
    slower = cited.replace("faster", "slower")
    assert kinds_with(repo, f"The formula is {slower} than the loop.") == ["citation_unsupported"]


def test_pyperf(repo, measure):
    cited = measure(
        {"series": "sum"},
        format="pyperf",
        repetitions=2,
        command=f"{PYTHON} -m pyperf timeit --name sum --processes 6 --values 2 --warmups 0"
        " --loops 5 --output {output} 'sum(range(20_000))'",
        publication=ANY_WIDTH,
    )
    assert records(repo)[0]["series"]["sum"]["clusters"] == [2] * 12
    assert kinds_with(repo, f"The sum takes {cited}.") == []


@pytest.mark.parametrize(("result_format", "report"), [("coverage", "json"), ("cobertura", "xml")])
def test_coverage_py(repo, measure, result_format, report):
    repo.write("src/use.py", "import lib\nlib.slow(), lib.quick(), lib.sign(1)\n")
    cited = measure(
        {"series": "lines"},
        kind="exact",
        format=result_format,
        command=f"{PYTHON} -m coverage run --branch --include src/lib.py src/use.py"
        f" && {PYTHON} -m coverage {report} -o {{output}}",
    )
    assert cited == "[87.5%](EVIDENCE.md#m)"
    assert kinds_with(repo, f"The tests have {cited} line coverage.") == []
    assert kinds_with(repo, "They have [96%](EVIDENCE.md#m) coverage.") == ["quantity_mismatch"]


def test_junit_of_pytest(repo, measure):
    repo.write("src/test_lib.py", "def test_a(): pass\ndef test_b(): pass\ndef test_c(): 1 / 0\n")
    cited = measure(
        {"series": "passed"},
        kind="exact",
        format="junit",
        command=f"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 {PYTHON} -m pytest src --junit-xml {{output}};"
        " test $? -le 1",
    )
    assert cited == "[2](EVIDENCE.md#m)"
    assert kinds_with(repo, f"It passes {cited} tests.") == []
