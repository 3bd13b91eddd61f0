"""`init` suggests `add` for the benchmarks that it finds, and leaves git's hooks to their owner."""

import json

import pytest

from holdwater.cli import main
from holdwater.setup.hook_config import CONFIG
from holdwater.setup.scaffold import init

SCRIPTS = {
    "test": "node --test",
    "prebench": "tsc",
    "bench": "touch ran",
    "Perf:it's": "touch ran",
    "load": "autocannon -d 1 $URL",
    "update-bench-doc": "node doc.js",
    "perfect": "true",
}


def write_all(repo, files):
    for path, content in files.items():
        repo.write(path, content if isinstance(content, str) else json.dumps(content))


@pytest.mark.parametrize(
    ("files", "commands"),
    [
        (
            {"package.json": {"scripts": SCRIPTS}, "lib/a.js": ""},
            [
                "bench --inputs lib -- npm run --silent bench",
                "perf-it-s --inputs lib -- npm run --silent 'Perf:it'\"'\"'s'",
                "load --inputs lib -- npm run --silent load",
            ],
        ),
        (
            {"package.json": {"devDependencies": {"size-limit": "11"}}, "index.js": ""},
            ["size --inputs '/*.js' --exact -- npx size-limit --json"],
        ),
        (
            {"package.json": {"scripts": {"bench": "x"}}, "pnpm-lock.yaml": "", "src/a.ts": ""},
            ["bench --inputs src -- pnpm run --silent bench"],
        ),
        (
            {"Cargo.toml": '[[bench]]\nname = "a"\n', "src/lib.rs": ""},
            ["bench --inputs '*.rs' Cargo.toml -- cargo bench"],
        ),
        (
            {"go.mod": "module a\n", "a_test.go": "func BenchmarkA(b *testing.B) {}\n"},
            ["bench --inputs '*.go' go.mod -- go test -run '^$' -bench . ./..."],
        ),
        (
            {
                "pyproject.toml": '[project]\nname = "A-b"\ndependencies = ["pytest-benchmark"]\n',
                "a_b/__init__.py": "",
                "Makefile": "BENCH := 1\nbench.o: a\nall bench: a\n\ttouch ran\nclean-bench:\n",
            },
            [
                "bench --inputs a_b -- pytest --benchmark-only --benchmark-json {output}",
                "bench-2 --inputs a_b -- make -s bench",
            ],
        ),
        (
            {
                **dict.fromkeys(["src/a.py", "bench/__init__.py", "bench/data.toml"], ""),
                **dict.fromkeys(["bench/run.py", "bench/load time.mjs", "bench/lib/a.py"], ""),
            },
            [
                "load-time --inputs src bench -- node 'bench/load time.mjs'",
                "run --inputs src bench -- python3 bench/run.py",
            ],
        ),
        ({"package.json": "{", "Cargo.toml": "[", "go.mod": "", "pyproject.toml": "project=1"}, []),
        ({"package.json": {"scripts": ["bench"]}, "Cargo.toml": "[package]\n"}, []),
    ],
)
def test_benchmarks_are_suggested_and_not_run(repo, files, commands):
    write_all(repo, files)
    assert init(repo.root).suggestions == [f"holdwater add {command}" for command in commands]
    assert not (repo.root / "ran").exists()


@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({".husky/pre-commit": "npm test\n"}, "holdwater check --staged"),
        ({"package.json": {"devDependencies": {"husky": "9"}}}, "holdwater check --staged"),
        ({"lefthook.yml": "pre-push: {}\n"}, "      run: holdwater check --staged"),
        ({".lefthook.toml": ""}, 'run = "holdwater check --staged"'),
        (
            {".simple-git-hooks.cjs": "module.exports = {}"},
            '"pre-commit": "holdwater check --staged"',
        ),
        (
            {"package.json": {"simple-git-hooks": {"pre-commit": "./lint"}}},
            '"pre-commit": "./lint && holdwater check --staged"',
        ),
    ],
)
def test_another_hook_manager_gets_its_line_instead(repo, monkeypatch, capsys, files, line):
    write_all(repo, files)
    repo.commit()
    monkeypatch.chdir(repo.root)
    assert main(["init"]) == 0
    said = capsys.readouterr().out
    assert line in said.splitlines()
    assert "pre-commit install" not in said
    assert not (repo.root / CONFIG).exists()
    assert repo.git("diff") == ""


def test_a_manager_that_runs_the_check_needs_nothing(repo):
    repo.write(".husky/pre-commit", "holdwater check --staged\n")
    assert init(repo.root).has_hook
