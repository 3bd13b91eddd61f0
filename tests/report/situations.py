"""Repositories with what is hard to show well: families, losses, a revert, and broken states.

Each function fills an empty repository. The samples are made up.
"""

import json
from contextlib import chdir
from functools import cache

from holdwater.cli import main
from tests.support import Repo, around

SPEEDUP = "{id: speedup, suite: speed, control: /*/old, treatment: /*/new, unit: ms}"
METHODOLOGY = "evidence/methodology.yaml"


@cache
def built(situation, folder):
    """Return a repository in that situation. It is built once, so a test must not change it."""
    repo = Repo(folder / situation.__name__)
    repo.root.mkdir()
    repo.git("init", "-q")
    situation(repo)
    return repo


def run(repo, *arguments):
    with chdir(repo.root):
        assert main(list(arguments)) == 0


def declare(repo, *metrics, kind="benchmark", more=""):
    suite = f"id: speed, kind: {kind}, freshness_inputs: [src], format: json"
    lines = [
        "version: 1",
        f"suites: [{{{suite}, command: cat src/results.json}}]",
        f"metrics: [{', '.join(metrics)}]",
        more,
    ]
    repo.write(METHODOLOGY, "\n".join(lines))


def record(repo, results):
    repo.write("src/results.json", json.dumps(results))
    repo.commit()
    run(repo, "record", "speed")
    repo.commit()


def arms(**factors):
    """Return results in which each case's treatment is so many times faster."""
    return {
        name: {"old": around(600), "new": around(600 / factor)} for name, factor in factors.items()
    }


def sixty_members(repo):
    """A table cites each member. The cell of `case42` is wrong, and a sentence cites `case17`."""
    sizes = {f"case{number}": 400 + 100 * number for number in range(60)}
    declare(repo, "{id: size, suite: speed, series: /*, unit: B, title: Bundle size}", kind="exact")
    record(repo, sizes)
    rows = "".join(f"| {name} | {size} B |\n" for name, size in (sizes | {"case42": 1000}).items())
    sentence = "With its plug-ins, the editor weighs only [2.1 kB](EVIDENCE.md#size.case17) today."
    header = "| case | [size](EVIDENCE.md#size) |\n|---|---|\n"
    repo.write("README.md", f"# Sizes\n\n{sentence}\n\n{header}{rows}")
    run(repo, "report")
    repo.commit()


def families(repo):
    """Ratios far apart, both directions, one preliminary member, and counts near 300,000."""
    declare(
        repo,
        "{id: gain, suite: speed, control: /gain/*/old, treatment: /gain/*/new, unit: ms}",
        "{id: latency, suite: speed, series: /latency/*, unit: ms, title: Time to first byte}",
        "{id: rate, suite: speed, series: /rate/*, unit: MB/s, better: higher}",
        "{id: prompt, suite: speed, series: /prompt, unit: tokens}",
        "{id: guess, suite: speed, series: /prompt, unit: tokens, class: estimated}",
        "{id: same, suite: speed, control: /flat, treatment: /level, unit: ms}",
    )
    latency = {"a": around(2500), "b": around(40), "c": around(900), "d": around(100, n=4)}
    results = {
        "gain": arms(a=51, b=10, c=201),
        "latency": latency,
        "rate": {"a": around(410), "b": around(3800), "c": around(1500)},
        "prompt": around(300_000, spread=0.03),
        "flat": [5] * 20,
        "level": [5] * 20,
    }
    record(repo, results)


def losses(repo):
    """The only metric is a family, which gains once and loses twice."""
    declare(repo, SPEEDUP)
    record(repo, arms(a=2, b=1 / 3, c=1 / 5))


def reverted(repo):
    """4, 9 and 2 kB were recorded, the first on another machine. The code is back at 9 kB."""
    declare(repo, "{id: size, suite: speed, series: /bytes, unit: B}", kind="exact")
    for day, size in enumerate((4000, 9000, 2000), start=1):
        before = set(repo.root.glob("evidence/runs/speed/*/2*.json"))
        record(repo, {"bytes": size})
        for path in set(repo.root.glob("evidence/runs/speed/*/2*.json")) - before:
            stored = json.loads(path.read_text())
            stored["recorded_at"] = f"2025-03-0{day}T09:30:00Z"
            if day == 1:
                stored["machine"]["cpu"] = "Laptop CPU"
            path.write_text(json.dumps(stored))
    repo.write("src/results.json", json.dumps({"bytes": 9000}))
    repo.commit()


def unstaged(repo):
    declare(repo, "{id: time, suite: speed, series: /time, unit: ms}")
    record(repo, {"time": around(5)})
    repo.git("rm", "-q", "--cached", "src/results.json")


def broken(repo):
    repo.write(METHODOLOGY, "version: 1\nsuits: []\n")
    repo.write("README.md", "It is [2x](EVIDENCE.md#speedup) faster.\n")
    repo.commit()


def initialised(repo):
    run(repo, "init")
