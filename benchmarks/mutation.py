"""Put small faults into a copy of the source, one at a time, and show those that no test catches.

The faults (mutants) come from mutmut's operators. Each runs against the tests that execute its
lines, quickest first, until one fails. Only what runs in pytest's own process counts as executed,
so a line that is tested through the `holdwater` command alone shows up as a survivor.

Start it as `python -m benchmarks.mutation`; a script would import this folder's coverage.py.
"""

import argparse
import difflib
import importlib
import json
import multiprocessing
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import coverage
import libcst
import pytest
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

PROJECT = Path(__file__).resolve().parents[1]
PACKAGE = Path("src/holdwater")
MEMORY_LIMIT = 2 * 1024**3


class Area(NamedTuple):
    sources: list[str]
    """Patterns under src/holdwater."""
    tests: list[str]


AREAS = {
    "calculator": Area(["calculator/**/*.py"], ["tests/calculator"]),
    "citations": Area(
        ["lint/citations/*.py", "lint/cited_statements.py", "lint/bound_claims.py"],
        ["tests/lint/citations", "tests/lint/test_claims.py", "tests/lint/test_counts.py"],
    ),
    "digests": Area(["evidence/digests.py", "evidence/inputs.py"], ["tests/evidence"]),
    "fix": Area(
        ["lint/fix.py", "lint/rewriting/*.py", "lint/citations/autofix.py"],
        [
            "tests/lint/test_fix.py",
            "tests/lint/test_pasted_output.py",
            "tests/lint/rewriting",
            "tests/lint/citations",
        ],
    ),
}


class Mutant(NamedTuple):
    path: Path
    lines: range
    """The lines of the statement that holds the fault."""
    module: libcst.Module
    original: libcst.CSTNode
    replacement: libcst.CSTNode

    def source(self):
        return self.module.deep_replace(self.original, self.replacement).code

    def diff(self):
        before, after = self.module.code.splitlines(True), self.source().splitlines(True)
        return "".join(difflib.unified_diff(before, after, str(self.path), str(self.path), n=1))


class MutantFinder(libcst.CSTVisitor):
    """Apply each operator to each node. mutmut's own walk would skip constants and properties."""

    METADATA_DEPENDENCIES = (PositionProvider,)

    def __init__(self, path, module):
        self.path = path
        self.module = module
        self.statement_lines = range(0)
        self.mutants = []

    def on_visit(self, node):
        if isinstance(node, libcst.Annotation | libcst.Decorator | libcst.ImportFrom):
            return False
        if isinstance(node, libcst.SimpleStatementLine):
            self.statement_lines = self._lines(node)
        for node_type, _, operator in mutation_operators:
            if isinstance(node, node_type):
                for replacement in operator(node):
                    self._add(node, replacement)
        return True

    def _add(self, node, replacement):
        lines = self._lines(node)
        if lines.start in self.statement_lines:
            lines = self.statement_lines
        self.mutants.append(Mutant(self.path, lines, self.module, node, replacement))

    def _lines(self, node):
        position = self.get_metadata(PositionProvider, node)
        return range(position.start.line, position.end.line + 1)


def mutants_of(path):
    wrapper = MetadataWrapper(libcst.parse_module(path.read_text("utf-8")))
    finder = MutantFinder(path, wrapper.module)
    wrapper.visit(finder)
    return finder.mutants


class Profiler:
    """A pytest plugin that notes how long each test takes, and which lines it executes."""

    def __init__(self, paths):
        self.coverage = coverage.Coverage(data_file="lines.db", include=list(map(str, paths)))
        self.seconds = Counter()

    def pytest_collection_finish(self):
        self.coverage.start()

    def pytest_runtest_logstart(self, nodeid):
        self.coverage.switch_context(nodeid)

    def pytest_runtest_logreport(self, report):
        self.seconds[report.nodeid] += report.duration

    def pytest_sessionfinish(self):
        self.coverage.stop()
        self.coverage.save()
        Path("seconds.json").write_text(json.dumps(self.seconds))


class Selection:
    """A pytest plugin that runs only the given tests, in the given order."""

    def __init__(self, tests):
        self.tests = tests

    def pytest_collection_modifyitems(self, items):
        collected = {item.nodeid: item for item in items}
        items[:] = [collected[test] for test in self.tests if test in collected]


def run_pytest(paths, plugin, timeout=None):
    """Run pytest in a fork, and say whether it passed in time. Its output goes to pytest.log."""

    def child():
        os.setpgrp()
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
        with Path("pytest.log").open("w") as log:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
        options = ["-xq", "--tb=line", "--basetemp=scratch", "-p", "no:cacheprovider"]
        sys.exit(int(pytest.main([*options, *paths], plugins=[plugin])))

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    try:
        process.join(timeout)
    finally:
        if process.is_alive():
            os.killpg(process.pid, signal.SIGKILL)
            process.join()
    if process.exitcode == pytest.ExitCode.NO_TESTS_COLLECTED:
        sys.exit(f"No test ran in {paths}. A test's id must be the same in every run.")
    return process.exitcode == pytest.ExitCode.OK


def tests_that_reach(mutant):
    """Return the tests that execute the mutant's lines, or its file if the lines are constants."""
    data = coverage.CoverageData("lines.db")
    data.read()
    by_line = defaultdict(list, data.contexts_by_lineno(str(mutant.path.resolve())))
    tests = {test for line in mutant.lines for test in by_line[line]}
    first_line = mutant.module.code.splitlines()[mutant.lines.start - 1]
    if not tests or not first_line.startswith(" "):
        tests = {test for line_tests in by_line.values() for test in line_tests}
    return tests


def is_caught(mutant):
    seconds = json.loads(Path("seconds.json").read_text())
    tests = sorted(tests_that_reach(mutant) & seconds.keys(), key=seconds.get)
    if not tests:
        return False
    files = sorted({test.partition("::")[0] for test in tests})
    timeout = 30 + 3 * sum(seconds[test] for test in tests)
    replace_source(mutant.path, mutant.source())
    try:
        return not run_pytest(files, Selection(tests), timeout)
    finally:
        replace_source(mutant.path, mutant.module.code)


def replace_source(path, code):
    path.write_text(code, "utf-8")
    # Python would reuse the bytecode of a file with the same size and the same second.
    Path(importlib.util.cache_from_source(path)).unlink(missing_ok=True)


def enter_copy(folder):
    """Copy the project, and make this process and its children import holdwater from the copy."""
    ignored = shutil.ignore_patterns(".git", ".venv", ".*cache", "__pycache__")
    shutil.copytree(PROJECT, folder, ignore=ignored)
    os.chdir(folder)
    sys.path[0] = os.environ["PYTHONPATH"] = str(folder / "src")
    os.environ.setdefault("HOLDWATER_SHARED", str(PROJECT.parent / "shared"))
    os.environ.setdefault("TIKTOKEN_CACHE_DIR", str(PROJECT / ".cache/tiktoken"))
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Loaded once here, so that no fork pays for them.
    for library in ("hypothesis.strategies", "scipy.stats", "pydantic.type_adapter", "markdown_it"):
        importlib.import_module(library)


def measure(options):
    areas = [AREAS[name] for name in options.area or AREAS]
    patterns = options.source or [pattern for area in areas for pattern in area.sources]
    tests = options.tests or sorted({path for area in areas for path in area.tests})
    paths = sorted({path for pattern in patterns for path in PACKAGE.glob(pattern)})
    mutants = [mutant for path in paths for mutant in mutants_of(path)]
    sample = random.Random(options.seed).sample(mutants, min(options.n, len(mutants)))
    numbers = options.only or range(len(sample))

    if not run_pytest(tests, Profiler(paths)):
        sys.exit("The tests fail without a mutant:\n" + Path("pytest.log").read_text())
    survivors = []
    for number in numbers:
        if not is_caught(sample[number]):
            survivors.append(number)
            print(f"# mutant {number} survived\n{sample[number].diff()}", flush=True)
    caught = len(numbers) - len(survivors)
    print(f"caught {caught} of {len(numbers)}, drawn from {len(mutants)} with seed {options.seed}")
    if survivors:
        print("to try the survivors again, add: --only", *survivors)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--area", nargs="+", choices=AREAS, help="default: all of them")
    parser.add_argument("-n", type=int, default=200, help="how many mutants to draw")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", type=int, help="run only these mutants of the sample")
    parser.add_argument("--source", nargs="+", help="patterns under src/holdwater, for the area's")
    parser.add_argument("--tests", nargs="+", help="test files or folders, for the area's")
    options = parser.parse_args()
    # End as on Ctrl-C, which stops the running tests and removes the copy.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        enter_copy(Path(folder).resolve() / "holdwater")
        measure(options)


if __name__ == "__main__":
    main()
