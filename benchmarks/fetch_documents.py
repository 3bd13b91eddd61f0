"""Check out the public repositories that a benchmark reads, each at its commit.

    python benchmarks/fetch_documents.py speed   # .cache/documents/speed/owner__name
    python benchmarks/fetch_documents.py whole   # .cache/documents/whole/owner__name

Nothing of them is run. One that is already there is left alone.
"""

import argparse
import csv
import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).resolve().parent
SPEED_COMMITS = {"rust-lang/rfcs": "354518a8c9025f40be6f730452c1bfe71a12dc22"}


def whole_commits():
    """Return the commit of each repository of the test half."""
    with (BENCHMARKS / "whole/repositories.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {row["repository"]: row["commit"] for row in rows if row["half"] == "test"}


def check_out(url, commit, folder):
    git = ["git", "-C", str(folder)]
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run([*git, "init", "--quiet"], check=True)
    head = subprocess.run([*git, "rev-parse", "HEAD"], capture_output=True, text=True)
    if head.stdout.strip() == commit:
        return
    subprocess.run([*git, "fetch", "--quiet", "--depth=1", url, commit], check=True)
    subprocess.run([*git, "checkout", "--quiet", "--detach", commit], check=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("benchmark", choices=("speed", "whole"))
    benchmark = parser.parse_args().benchmark
    if benchmark == "speed":
        commits = SPEED_COMMITS
    else:
        commits = whole_commits()
    for repository, commit in commits.items():
        url = f"https://github.com/{repository}"
        folder = BENCHMARKS.parent / ".cache/documents" / benchmark / repository.replace("/", "__")
        try:
            check_out(url, commit, folder)
        except subprocess.CalledProcessError:
            sys.exit(f"Could not check out {url} at {commit}. Clone it into {folder} yourself.")


if __name__ == "__main__":
    main()
