"""Real git repositories to test in, and the material that lies outside the project."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests.warm_start import run_holdwater

PROJECT = Path(__file__).resolve().parents[1]


def shared(path):
    """Return a path in the folder of other people's files, or skip where that is absent."""
    found = Path(os.environ.get("HOLDWATER_SHARED", PROJECT.parent / "shared"), path)
    if not found.exists():
        pytest.skip(f"needs {path} of the shared folder, whose files are not ours to ship")
    return found


def program(name):
    """Return the path of a program, or skip where it is not installed."""
    return shutil.which(name) or pytest.skip(f"needs {name}, which is not installed")


class Repo:
    """A scratch repository that runs the real `holdwater` command."""

    def __init__(self, root):
        self.root = root
        self.env = {}

    def run(self, *command, cwd=".", env=None, stdin="", timeout=300):
        return subprocess.run(
            [str(word) for word in command],
            cwd=self.root / cwd,
            env=os.environ | self.env | (env or {}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
            check=False,
        )

    def git(self, *args, **options):
        result = self.run("git", *args, **options)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout.strip()

    def write(self, path, content):
        """Write bytes as they are, and text without its common indent."""
        target = self.root / path
        target.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).removeprefix("\n").encode()
        target.write_bytes(content)
        return target

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def commit(self, message="change"):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)

    def holdwater(self, *args, cwd=".", env=None, stdin="", timeout=300):
        arguments = [str(word) for word in args]
        env = self.env | (env or {})
        # Python reads these only as it starts.
        if any(name.startswith(("PYTHON", "LC_", "LANG")) for name in env):
            command = (sys.executable, "-m", "holdwater", *arguments)
            result = self.run(*command, cwd=cwd, env=env, stdin=stdin, timeout=timeout)
        else:
            result = run_holdwater(arguments, self.root / cwd, os.environ | env, stdin, timeout)
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode != 3, result.stderr
        return result

    def json(self, *args, **options):
        result = self.holdwater(*args, "--format", "json", **options)
        assert result.stdout, result.stderr
        return json.loads(result.stdout)

    def findings(self, *args, **options):
        return self.json("check", *args, **options)["findings"]

    def kinds(self, *args, **options):
        return [finding["kind"] for finding in self.findings(*args, **options)]

    def record(self, *args, **options):
        result = self.holdwater("record", *args, **options)
        assert result.returncode == 0, result.stdout + result.stderr
        return result

    def measure(self, results, metrics, *, suite="", more="", kind="benchmark"):
        """Declare the suite `speed`, whose command prints `results`, then record and commit it.

        It depends on `src`. `metrics` are YAML flow mappings without their braces and suite.
        """
        self.write("src/results.json", json.dumps(results))
        self.write("src/code.py", "pass\n")
        self.write(
            "evidence/methodology.yaml",
            "version: 1\nsuites:\n"
            f"  - {{id: speed, kind: {kind}, freshness_inputs: [src], format: json,\n"
            f"     command: cat src/results.json, {suite}}}\n"
            "metrics:\n" + "".join(f"  - {{suite: speed, {m}}}\n" for m in metrics) + more,
        )
        self.record()
        self.commit("measure")


def around(value, n=20, spread=0.01):
    """Return `n` samples whose median and mean are `value`, within `spread` of it."""
    return [value * (1 + spread * (2 * i / (n - 1) - 1)) for i in range(n)]
