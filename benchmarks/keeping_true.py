"""How often `verify` errs and `refresh` rewrites a figure, in a seeded simulation.

The real commands run in a real repository, whose README cites five levels and five ratios. Only
the benchmark's process is replaced, by random numbers. Each round verifies the unchanged program,
verifies it with one case slowed down, and then refreshes it. So the typed figures are those that
earlier rounds have left.

`python benchmarks/keeping_true.py` prints a table of docs/keeping-true.md.
"""

import argparse
import io
import json
import subprocess
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from holdwater.cli import main as holdwater
from holdwater.model.records import Series, SeriesRecord

DRIFT = 0.03
"""The log-normal σ of each series from run to run."""
SCATTER = 0.005
"""That of the samples within a run."""
SAMPLES = 20
SLOWDOWN = 1.3

MILLISECONDS = {"a": 12.3, "b": 25.8, "c": 47.1, "d": 63.4, "e": 88.6}
SPEEDUPS = {"f": 1.52, "g": 2.17, "h": 3.35, "i": 4.81, "j": 7.46}
CASES = [*MILLISECONDS, *SPEEDUPS]

METHODOLOGY = """\
version: 1
suites:
  - {id: s, kind: benchmark, freshness_inputs: [code], command: simulate, format: json}
metrics:
  - {id: time, suite: s, series: /time/*, unit: ms}
  - {id: speedup, suite: s, control: /old/*, treatment: /new/*, unit: ms}
"""


@dataclass
class Counts:
    rounds: int = 0
    false_failures: int = 0
    false_warnings: int = 0
    caught: int = 0
    cells: int = 0
    rewritten_cells: int = 0


class Program:
    """Stands in for one run of the benchmark's command."""

    def __init__(self, seed: int) -> None:
        self.slow_case = None
        self._random = Random(seed)

    def run_once(self, workdir, suite, store, label) -> SeriesRecord:
        series = {f"/time/{case}": self._timed(ms, case) for case, ms in MILLISECONDS.items()}
        for case, speedup in SPEEDUPS.items():
            series[f"/old/{case}"] = self._timed(10 * speedup)
            series[f"/new/{case}"] = self._timed(10, case)
        return SeriesRecord(**store.common_fields(), series=series)

    def _timed(self, milliseconds: float, case: str = "") -> Series:
        if case == self.slow_case:
            milliseconds *= SLOWDOWN
        level = milliseconds * self._random.lognormvariate(0, DRIFT)
        noise = [self._random.lognormvariate(0, SCATTER) for _ in range(SAMPLES)]
        return Series(samples=tuple(level * each for each in noise))


def readme() -> str:
    lines = ["| case | [time](EVIDENCE.md#time) |", "|---|---|"]
    lines += [f"| {case} | {ms} ms |" for case, ms in MILLISECONDS.items()]
    lines += ["", "| case | [speed-up](EVIDENCE.md#speedup) |", "|---|---|"]
    lines += [f"| {case} | {speedup}x faster |" for case, speedup in SPEEDUPS.items()]
    return "\n".join(lines) + "\n"


def answer_of(command: str) -> dict:
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()):
        holdwater([command, "--format", "json"])
    return json.loads(printed.getvalue())


def refresh(version: int) -> int:
    """Make the evidence stale, refresh it, and return how many cells that rewrote."""
    Path("code").write_text(f"version {version}")
    before = Path("README.md").read_text().splitlines()
    answer = answer_of("refresh")
    assert answer["ok"], answer
    after = Path("README.md").read_text().splitlines()
    return len([line for line in after if line not in before])


def play_round(program: Program, counts: Counts) -> None:
    counts.rounds += 1
    unchanged = answer_of("verify")
    if not unchanged["ok"]:
        counts.false_failures += 1
    if unchanged.get("warnings"):
        counts.false_warnings += 1

    # Levels and ratios take turns: 3 and 10 have no common factor.
    case = program.slow_case = CASES[counts.rounds * 3 % len(CASES)]
    failed = [finding["metric"] for finding in answer_of("verify")["findings"]]
    if f"time.{case}" in failed or f"speedup.{case}" in failed:
        counts.caught += 1
    program.slow_case = None

    counts.rewritten_cells += refresh(counts.rounds)
    counts.cells += len(CASES)


def simulate(rounds: int, seed: int = 1) -> Counts:
    program, counts = Program(seed), Counts()
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        patch("holdwater.recording.local.benchmark_suite.run_once", program.run_once),
    ):
        subprocess.run(["git", "init", "--quiet"], check=True)
        Path("evidence").mkdir()
        Path("evidence/methodology.yaml").write_text(METHODOLOGY)
        Path(".holdwater.toml").write_text("keep = 1\n")
        Path("README.md").write_text(readme())
        refresh(0)
        for _ in range(rounds):
            play_round(program, counts)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    counts = simulate(args.rounds, args.seed)
    rows = [
        ("`verify` fails the unchanged program", counts.false_failures, counts.rounds),
        ("`verify` warns of the unchanged program", counts.false_warnings, counts.rounds),
        ("`verify` fails at the slowed case", counts.caught, counts.rounds),
        (
            "`refresh` rewrites a cell of the unchanged program",
            counts.rewritten_cells,
            counts.cells,
        ),
    ]
    print("| event | how often |\n|---|---:|")
    for event, count, total in rows:
        print(f"| {event} | {count} of {total} |")


if __name__ == "__main__":
    main()
