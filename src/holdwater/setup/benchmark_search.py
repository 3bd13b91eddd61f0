"""Finds a repository's benchmarks, to suggest `holdwater add`. It runs none."""

import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from holdwater.repo.project import Project
from holdwater.setup.ids import as_id, unused_id
from holdwater.setup.user_files import exists, table_or_nothing, text_or_nothing

_BENCHMARK_NAME = re.compile(r"bench|(?<![a-z])perf(?:ormance)?(?![a-z])", re.IGNORECASE)
_BENCHMARK_TOOL = re.compile(r"\b(?:vitest bench|hyperfine|autocannon|k6 run|asv run)\b")
_CHORE = re.compile(r"(?<![a-z])(?:clean|update|build|install|docs?|lint)(?![a-z])|^(?:pre|post)b")
_MAKE_TARGETS = re.compile(r"^(\w[\w./ -]*?) *::?(?![=:])", re.MULTILINE)
_SOURCE_PATTERNS = (
    *("src", "lib", "packages", "bench", "benches", "benchmark", "benchmarks"),
    *("/*.js", "/*.mjs", "/*.py", "/*.c", "/*.h", "/*.go"),
)
_RUNNERS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
_SCRIPT_IN_FOLDER = re.compile(r"bench(?:marks?)?/(?!_|test_|conftest)[^/]+")
_INTERPRETERS = {".py": "python3", ".js": "node", ".mjs": "node", ".cjs": "node", ".sh": "sh"}
_MOST_SCRIPTS = 8
_PYTHON_TASK_TABLES = {
    "pdm run": ("tool", "pdm", "scripts"),
    "poe": ("tool", "poe", "tasks"),
    "hatch run": ("tool", "hatch", "envs", "default", "scripts"),
}


class Benchmark(NamedTuple):
    name: str
    command: str
    inputs: Sequence[str]
    """A guess at the patterns of the files that it measures."""
    flags: Sequence[str] = ()


def suggested_commands(project: Project) -> list[str]:
    """Return a `holdwater add` command for each benchmark that is found."""
    searches = (_in_package_json, _in_cargo_toml, _in_go_mod, _in_pyproject, _in_makefile)
    benchmarks = [benchmark for search in searches for benchmark in search(project)]
    if not benchmarks:
        benchmarks = list(_in_benchmark_folder(project))[:_MOST_SCRIPTS]

    commands = []
    ids: list[str] = []
    for benchmark in benchmarks:
        ids.append(unused_id(as_id(benchmark.name) or "bench", ids))
        words = ["holdwater", "add", ids[-1], "--inputs", *benchmark.inputs, *benchmark.flags]
        commands.append(f"{shlex.join(words)} -- {benchmark.command}")
    return commands


def _in_package_json(project: Project) -> Iterator[Benchmark]:
    inputs = _source_patterns(project)
    runner = next((name for lock, name in _RUNNERS.items() if exists(project, lock)), "npm")
    if "size-limit" in table_or_nothing(project, "package.json", "devDependencies"):
        yield Benchmark("size", "npx size-limit --json", inputs, ["--exact"])
    for name, script in table_or_nothing(project, "package.json", "scripts").items():
        if "vitest bench" in str(script):
            yield Benchmark(name, "npx vitest bench --run --outputJson {output}", inputs)
        elif _is_benchmark(name, script):
            yield Benchmark(name, shlex.join([runner, "run", "--silent", name]), inputs)


def _in_cargo_toml(project: Project) -> Iterator[Benchmark]:
    manifest = table_or_nothing(project, "Cargo.toml")
    has_bench_folder = any(
        "benches" in PurePosixPath(path).parts for path in project.snapshot.paths
    )
    if manifest and ("bench" in manifest or has_bench_folder):
        yield Benchmark("bench", "cargo bench", ["*.rs", "Cargo.toml"])


def _in_go_mod(project: Project) -> Iterator[Benchmark]:
    if not exists(project, "go.mod"):
        return
    tests = (path for path in project.snapshot.paths if path.endswith("_test.go"))
    if any("func Benchmark" in text_or_nothing(project, path) for path in tests):
        yield Benchmark("bench", "go test -run '^$' -bench . ./...", ["*.go", "go.mod"])


def _in_pyproject(project: Project) -> Iterator[Benchmark]:
    source = text_or_nothing(project, "pyproject.toml")
    inputs = _source_patterns(project)
    if re.search(r"pytest[-_]benchmark", source):
        yield Benchmark("bench", "pytest --benchmark-only --benchmark-json {output}", inputs)
    if exists(project, "asv.conf.json") or re.search(r"""["']asv\b""", source):
        command = "asv run --python=same --set-commit-hash HEAD"
        yield Benchmark("asv", command, inputs, ["--build", "asv machine --yes"])
    for runner, keys in _PYTHON_TASK_TABLES.items():
        for task, script in table_or_nothing(project, "pyproject.toml", *keys).items():
            if _is_benchmark(task, script):
                yield Benchmark(task, f"{runner} {shlex.quote(task)}", inputs)


def _in_makefile(project: Project) -> Iterator[Benchmark]:
    names = ("GNUmakefile", "makefile", "Makefile")
    source = "\n".join(text_or_nothing(project, name) for name in names)
    targets = " ".join(_MAKE_TARGETS.findall(source)).split()
    for target in dict.fromkeys(targets):
        is_file = "." in target or "/" in target
        if _is_benchmark(target) and not is_file:
            yield Benchmark(target, f"make -s {target}", _source_patterns(project))


def _in_benchmark_folder(project: Project) -> Iterator[Benchmark]:
    """Yield scripts such as `benchmarks/parse.py`. Some may only be helpers of the others."""
    inputs = _source_patterns(project)
    for path in sorted(filter(_SCRIPT_IN_FOLDER.fullmatch, project.snapshot.paths)):
        script = PurePosixPath(path)
        if interpreter := _INTERPRETERS.get(script.suffix):
            yield Benchmark(script.stem, shlex.join([interpreter, path]), inputs)


def _is_benchmark(name: str, script: object = "") -> bool:
    """Whether a script measures. `update-bench-doc` is a chore, and `prebench` npm's own step."""
    if _CHORE.search(name):
        return False
    return bool(_BENCHMARK_NAME.search(name) or _BENCHMARK_TOOL.search(str(script)))


def _source_patterns(project: Project) -> list[str]:
    """Return the usual folders and top-level files of code that are here, or else everything."""
    package = table_or_nothing(project, "pyproject.toml", "project").get("name", "")
    candidates = [str(package).lower().replace("-", "_"), *_SOURCE_PATTERNS]
    top_names = {PurePosixPath("/", path.partition("/")[0]) for path in project.snapshot.paths}
    present = [
        pattern
        for pattern in dict.fromkeys(candidates)
        if pattern and any(name.match(pattern) for name in top_names)
    ]
    return present or ["."]
