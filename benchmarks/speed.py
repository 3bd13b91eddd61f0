"""Time holdwater against Vale: whole processes, taking turns, in one run.

Prints each figure to standard error, and the samples as JSON to standard output.
For `holdwater record`, which repeats it, give `--folder`: the repositories are then laid out once.
"""

import argparse
import itertools
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

VALE = ["vale", f"--config={Path(__file__).resolve().parent / 'vale/vale.ini'}", "--output=line"]
WARM = ["holdwater", "check", "--tracked"]
COLD = [*WARM, "--no-cache"]
GIT = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
HOOK_ROUNDS = 4
"""A hook's check is short, and so noisy. It is timed this many times in each round."""

SUITE = {
    "src/measured.py": "import json, random\n"
    "def samples(level): return [random.gauss(level, level / 50) for _ in range(30)]\n"
    "others = {f'case{number}': samples(20) for number in range(40)}\n"
    "print(json.dumps({'old': samples(30), 'new': samples(10), **others}))\n",
    "tools/unmeasured.py": "pass\n",
    "CLAIMS.yaml": "claims: [{id: fast, claim: It is faster, status: guaranteed}]\n",
    "evidence/methodology.yaml": "version: 1\n"
    "suites: [{id: speed, kind: benchmark, freshness_inputs: [/src], format: json,\n"
    "          command: python3 src/measured.py, repetitions: 1}]\n"
    "metrics: [{id: speedup, suite: speed, control: /old, treatment: /new, unit: ms}]\n"
    "claims: [{claim: fast, metric: speedup, requires: verified}]\n",
}


def call(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, check=True)


def measure(folder, command):
    """Return the seconds and the peak bytes of one whole process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} exited with {process.returncode}")
    return seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def repository(folder, tree, ending=".md", **sizes):
    """Return the repository in `folder` as it was laid out, with a warm cache."""
    if not (folder / ".git/refs/tags/laid-out").exists():
        shutil.rmtree(folder, ignore_errors=True)
        lay_out(folder, tree, ending, **sizes)
    call(folder, *GIT, "reset", "--hard")
    confirm_all_is_read(folder)
    return folder


def lay_out(folder, tree, ending, *, copies=1, records=1, old_sets=0):
    """Make a repository of the tree's documents and one bound benchmark suite."""
    documents = [path for path in tree.rglob(f"*{ending}") if not path.is_symlink()]
    if not documents:
        sys.exit(f"{tree} holds no {ending} file")
    for copy, path in itertools.product(range(copies), documents):
        target = folder / (f"copy{copy}" if copy else "") / path.relative_to(tree)
        target.parent.mkdir(parents=True, exist_ok=True)
        # No two copies are alike, so that none can be spared for the sake of another.
        target.write_bytes(path.read_bytes() + b"\n" * copy)
    for name, text in SUITE.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    call(folder, *GIT, "init")
    for number in range(old_sets):
        call(folder, "holdwater", "record", "speed")
        # An edit of an input turns the set that was just recorded into an old one.
        (folder / "src/version.txt").write_text(f"{number}\n")
    for _ in range(records):
        call(folder, "holdwater", "record", "speed")
    call(folder, *GIT, "add", "-A")
    call(folder, *GIT, "commit", "-m", "Lay out")
    call(folder, *GIT, "tag", "laid-out")


def table_of(folder, rows):
    """Make a repository of one table, in which each row has an uncited time and size."""
    lines = ["# Benchmarks", "", "| case | time | size |", "|---|---|---|"]
    lines += [f"| case {row} | {1 + row / 10:.1f} ms | {2 + row} kB |" for row in range(rows)]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "README.md").write_text("\n".join(lines) + "\n")
    call(folder, *GIT, "init")
    call(folder, *GIT, "add", "-A")
    return folder


def confirm_all_is_read(folder):
    answer = subprocess.run([*WARM, "--format=json"], cwd=folder, capture_output=True).stdout
    kinds = {finding["kind"] for finding in json.loads(answer)["findings"]}
    if other := kinds - {"unsupported_quantity", "claim_unbound"}:
        sys.exit(f"the check of {folder} would not be a whole one: {other}")


def stage_usual_commit(folder):
    """Edit a document, with a figure so that it has to be parsed, and an unmeasured file."""
    # A figure of its own, or the cache would know the document from an earlier run.
    claim = f"\nIt is {random.uniform(2, 9):.6f}x faster.\n"
    additions = {"README.md": claim, "tools/unmeasured.py": "pass\n"}
    for name, text in additions.items():
        with (folder / name).open("a") as file:
            file.write(text)
    call(folder, *GIT, "add", *additions)


def tree_round(tree):
    vale, _ = measure(tree, [*VALE, "."])
    cold, memory = measure(tree, COLD)
    return {"cold": cold / vale, "memory": memory, "seconds_cold": cold, "seconds_vale_tree": vale}


def hook_round(tree):
    vale, _ = measure(tree, [*VALE, "README.md"])
    warm, _ = measure(tree, WARM)
    stage_usual_commit(tree)
    usual, _ = measure(tree, WARM)
    return {
        "warm": warm / vale,
        "usual_commit": usual / vale,
        "seconds_warm": warm,
        "seconds_usual_commit": usual,
        "seconds_vale_readme": vale,
    }


def records_round(few_records, many_records, old_sets):
    few_seconds, few_memory = measure(few_records, COLD)
    many_seconds, _ = measure(many_records, COLD)
    _, old_sets_memory = measure(old_sets, COLD)
    return {
        "tenfold_records": many_seconds / few_seconds,
        "memory_old_sets": old_sets_memory / few_memory,
    }


def table_round(table):
    vale, _ = measure(table, [*VALE, "README.md"])
    ours, _ = measure(table, COLD)
    return {"table": ours / vale, "seconds_table": ours, "seconds_vale_table": vale}


def by_name(results):
    """Turn the figures of each round into the samples of each figure."""
    names = results[0] if results else ()
    return {name: [result[name] for result in results] for name in names}


def quick_samples(scratch, documents, rounds):
    readme_only = scratch / "readme"
    readme_only.mkdir(parents=True, exist_ok=True)
    shutil.copy(documents / "README.md", readme_only)
    tree = repository(scratch / "tree", documents)
    with_records = (
        repository(scratch / "few", readme_only, records=10),
        repository(scratch / "many", readme_only, records=100),
        repository(scratch / "old-sets", readme_only, records=10, old_sets=200),
    )
    table = table_of(scratch / "table", rows=10_000)
    measure(tree, [*VALE, "README.md"])
    long_ones = [
        tree_round(tree) | records_round(*with_records) | table_round(table) for _ in range(rounds)
    ]
    short_ones = [hook_round(tree) for _ in range(rounds * HOOK_ROUNDS)]
    return by_name(long_ones) | by_name(short_ones)


def large_round(tree, large, long_table):
    cold, _ = measure(tree, COLD)
    cold_large, memory_large = measure(large, COLD)
    _, memory_table = measure(long_table, COLD)
    return {
        "tenfold_documents": cold_large / cold,
        "memory_tenfold": memory_large,
        "memory_table": memory_table,
    }


def large_samples(scratch, documents, rounds):
    folders = (
        repository(scratch / "tree", documents),
        repository(scratch / "large", documents, copies=10),
        table_of(scratch / "long-table", rows=100_000),
    )
    return by_name([large_round(*folders) for _ in range(rounds)])


def rst_samples(scratch, documents, rounds):
    folder = repository(scratch / "rst", documents, ".rst")
    vale, _ = measure(folder, [*VALE, "."])  # once, since it takes minutes
    ours = [measure(folder, COLD)[0] for _ in range(rounds)]
    return {"rst": [each / vale for each in ours], "seconds_rst": ours, "seconds_vale_rst": [vale]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="Markdown documents, with a README.md on top")
    parser.add_argument("--rst-tree", type=Path, help="reStructuredText; Vale needs docutils")
    parser.add_argument("--rounds", type=int, default=3, help="0 only lays the repositories out")
    parser.add_argument(
        "--only", choices=("quick", "large"), help="a round of the large inputs takes a minute"
    )
    parser.add_argument("--folder", type=Path, help="keep the repositories here, for the next run")
    args = parser.parse_args()
    if not shutil.which("vale"):
        parser.error("vale is not on PATH; conda-forge has it")
    if not (args.tree / "README.md").is_file():
        parser.error(f"{args.tree} has no README.md")
    # An installed copy has its bytecode, and an editable one must not be timed without.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if args.folder:
            # What is laid out there is deleted at will, so it gets a folder of its own.
            scratch = args.folder / "holdwater-speed"
        samples = {}
        if args.only != "large":
            samples |= quick_samples(scratch, args.tree, args.rounds)
        if args.only != "quick":
            samples |= large_samples(scratch, args.tree, args.rounds)
        if args.rst_tree:
            samples |= rst_samples(scratch, args.rst_tree, args.rounds)
    for name, values in samples.items():
        print(f"{name:24}{statistics.median(values):16.3f}", file=sys.stderr)
    print(json.dumps(samples))


if __name__ == "__main__":
    main()
