"""Declaring suites, and looking at what was recorded."""

import json
import subprocess
import time
from contextlib import chdir
from typing import NamedTuple

from holdwater.cli import main

RESULT = {"ours": [1.0, 1.01] * 6, "theirs": [3.0, 3.03] * 6}
SPEEDUP = {"id": "speedup", "suite": "speed", "control": "/theirs", "treatment": "/ours"}
SPEEDUP |= {"unit": "s"}
LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'4d' * 32}\nsize 12345\n"


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def in_process(repo, capfd, *args):
    capfd.readouterr()
    with chdir(repo.root):
        code = main(args)
    return Ran(code, *capfd.readouterr())


def suite(**keys):
    """A suite that prints src/result.json. A key set to None is left out."""
    usual = {"id": "speed", "kind": "benchmark", "freshness_inputs": ["src"], "format": "json"}
    merged = usual | {"command": "cat src/result.json"} | keys
    return {key: value for key, value in merged.items() if value is not None}


def declare(repo, *suites, metrics=(), result=RESULT):
    repo.write("src/result.json", json.dumps(result))
    methodology = {"version": 1, "suites": suites, "metrics": metrics}
    repo.write("evidence/methodology.yaml", json.dumps(methodology, indent=1))


def stored(repo):
    """Return the bytes of each file under the runs folder, and None for each folder."""
    runs = repo.root / "evidence/runs"
    paths = [runs, *runs.rglob("*")] if runs.exists() else []
    return {path: path.read_bytes() if path.is_file() else None for path in paths}


def records(repo, name="*"):
    paths = sorted((repo.root / "evidence/runs").glob(f"{name}/*/*.json"))
    return [json.loads(path.read_bytes()) for path in paths if path.name != "manifest.json"]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def pid_in(path):
    """Wait until a command has written its child's process id there."""
    eventually(lambda: path.exists() and path.read_text().endswith("\n"))
    return int(path.read_text())


def is_running(pid):
    """A zombie has ended: only its parent has yet to hear of it."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def wait_until_ended(*pids):
    eventually(lambda: not any(map(is_running, pids)))
