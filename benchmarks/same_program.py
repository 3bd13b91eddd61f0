"""How often a program is verified to differ from its own copy, with real benchmark tools.

`python benchmarks/same_program.py` needs hyperfine and pytest-benchmark. Each recording is made in
a new repository. With `--repetitions 1` it shows what a single run of the tool would conclude.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import holdwater
from holdwater.model.metrics import Metric

PYTEST = (
    f"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 {shlex.quote(sys.executable)} -m pytest -q"
    " -p pytest_benchmark.plugin -p no:cacheprovider"
)
COMMANDS = {
    "hyperfine": (
        "hyperfine -N --warmup 3 --runs 20 --export-json {output}"
        " -n test_original 'src/original src/data' -n test_copy 'src/copy src/data'"
    ),
    "pytest-benchmark": f"{PYTEST} --benchmark-max-time=0.02 --benchmark-json={{output}} src",
}
TESTS = """
def original():
    return sum(number * number for number in range(500))

def copy():
    return sum(number * number for number in range(500))

def test_original(benchmark):
    benchmark(original)

def test_copy(benchmark):
    benchmark(copy)
"""


def write_project(root: Path, tool: str) -> None:
    source = root / "src"
    source.mkdir()
    (source / "test_speed.py").write_text(TESTS)
    (source / "data").write_bytes(bytes(200_000))
    for name in ("original", "copy"):
        shutil.copy(shutil.which("cksum") or "cksum", source / name)
    (root / ".gitignore").write_text("__pycache__\n.benchmarks\n")

    suite = {"id": "speed", "kind": "benchmark", "freshness_inputs": ["src"]}
    suite |= {"command": COMMANDS[tool], "format": tool}
    metric = {"id": "gain", "suite": "speed", "control": "test_original", "treatment": "test_copy"}
    (root / "evidence").mkdir()
    methodology = {"version": 1, "suites": [suite], "metrics": [metric]}
    (root / "evidence/methodology.yaml").write_text(json.dumps(methodology))
    subprocess.run("git init -q && git add .", shell=True, cwd=root, check=True)


def record(tool: str, repetitions: int | None) -> Metric:
    command = [sys.executable, "-m", "holdwater", "record"]
    if repetitions:
        command += ["--repetitions", str(repetitions)]
    with tempfile.TemporaryDirectory() as folder:
        write_project(Path(folder), tool)
        finished = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if finished.returncode:
            sys.exit(finished.stderr)
        return holdwater.summarize(Path(folder)).metrics[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recordings", type=int, default=20, help="for each tool")
    parser.add_argument("--repetitions", type=int, help="default: as `record` decides")
    parser.add_argument("--tool", choices=COMMANDS, action="append", help="default: both")
    arguments = parser.parse_args()

    print("| tool | recordings | verified | verified change | any change | repetitions | load |")
    print("|---|" + "---:|" * 6)
    for tool in arguments.tool or COMMANDS:
        metrics = [record(tool, arguments.repetitions) for _ in range(arguments.recordings)]
        verified = [metric for metric in metrics if metric.stands]
        # On a busy machine few are verified, so changes are also counted whatever their status.
        changed = [metric for metric in metrics if metric.interval and not metric.is_unclear]
        verified_changes = [metric for metric in changed if metric.stands]
        repetitions = [metric.repetitions or 0 for metric in metrics]
        cells = [tool, len(metrics), len(verified), len(verified_changes), len(changed)]
        cells += [f"{min(repetitions)} to {max(repetitions)}", f"{os.getloadavg()[1]:.1f}"]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
