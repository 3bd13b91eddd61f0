"""Measure the detector against labels. docs/detection.md describes the figures and the files.

detection.py LABELS DOCUMENTS                 score documents that are labelled throughout
detection.py --sample N REPOSITORIES          draw findings of whole repositories, to label
detection.py --whole FINDINGS LINES REPOSITORIES    score whole repositories from two samples
"""

import argparse
import csv
import hashlib
import json
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

import holdwater

SAMPLE_COLUMNS = ["repository", "path", "line", "label", "own", "context"]
SAMPLE_SIZE = 20
LABELS = ("claim", "not", "unsure")
CONTEXT_LINES = 2
CONTEXT_WIDTH = 400


class BadLabels(Exception):
    """The labels cannot be scored. The message says why."""


def read_tsv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


# Documents that are labelled throughout.


def flagged_lines(documents, warnings=False):
    with tempfile.TemporaryDirectory() as root:
        shutil.copytree(documents, root, dirs_exist_ok=True, copy_function=shutil.copyfile)
        Path(root, ".holdwater.toml").write_text("exclude = []\n")
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)
        findings = holdwater.check(root, strict=warnings).findings
    return {(found.path, found.line) for found in findings if found.kind == "unsupported_quantity"}


def labelled(path):
    for row in read_tsv(path):
        numbers = range(int(row["first_line"]), int(row["last_line"]) + 1)
        yield row | {"lines": {(row["path"], number) for number in numbers}}


def scores(labels, flagged):
    claims = [row for row in labels if row["label"] == "claim"]
    claimed = set().union(*(row["lines"] for row in claims))
    unsure = set().union(*(row["lines"] for row in labels if row["label"] == "unsure"))
    groups = {
        name: [row for row in claims if name in (row["form"], row["topic"])]
        for name in ("prose", "table", "economics")
    }
    return {
        "precision": len(flagged & claimed) / len(flagged - (unsure - claimed)),
        **{
            name: sum(bool(row["lines"] & flagged) for row in rows) / len(rows)
            for name, rows in groups.items()
        },
    }


def score_documents(labels_file, documents, warnings=False):
    labels = list(labelled(labels_file))
    if missing := {row["path"] for row in labels if not (documents / row["path"]).is_file()}:
        raise BadLabels(f"{documents} lacks {min(missing)}")
    return scores(labels, flagged_lines(documents, warnings))


# Whole repositories, of which only samples are labelled.


def levels_in(repositories):
    """Return `error` or `warning` by (repository, path, line), for each line with a finding."""
    levels = {}
    for root in sorted(folder for folder in repositories.iterdir() if folder.is_dir()):
        outcome = holdwater.check(root, block="sure")
        # Where a line has both, it is an error.
        for level, findings in (("warning", outcome.warnings), ("error", outcome.findings)):
            for found in findings or ():
                if found.kind == "unsupported_quantity":
                    levels[root.name, found.path, found.line] = level
    return levels


def sample(levels, size):
    """Return up to `size` errors and as many warnings of each repository, in order of place.

    A finding's weight is the number of findings that it stands for.
    """
    strata = {}
    for place, level in levels.items():
        strata.setdefault((place[0], level), []).append(place)
    findings = []
    for (repository, level), places in strata.items():
        drawn = sorted(places, key=lot)[:size]
        weight = len(places) / len(drawn)
        findings += [
            {"place": place, "repository": repository, "level": level, "weight": weight}
            for place in drawn
        ]
    return sorted(findings, key=lambda finding: finding["place"])


def lot(place):
    """Return a random rank that a place keeps, so that a small change leaves most of a sample."""
    repository, path, line = place
    return hashlib.sha256(f"{repository}/{path}:{line}".encode()).digest()


def rows_to_label(findings, repositories):
    """Return a TSV row for each finding. It hides the level, which might sway the label."""
    rows = []
    for finding in findings:
        repository, path, line = finding["place"]
        text = context(repositories / repository / path, line)
        rows.append("\t".join([repository, path, str(line), "", "", text]))
    return "\n".join(rows)


def context(file, line):
    """Return a line, marked with `»`, and its neighbours, all on one line."""
    lines = file.read_text(encoding="utf-8-sig").split("\n")
    lines[line - 1] = f"» {lines[line - 1]}"
    around = lines[max(line - 1 - CONTEXT_LINES, 0) : line + CONTEXT_LINES]
    return " ⏎ ".join(" ".join(text.split())[:CONTEXT_WIDTH] for text in around)


def labelled_rows(path):
    """Return the rows of a sample, each of which must have a label."""
    rows = read_tsv(path)
    for number, row in enumerate(rows, start=2):
        if row["label"] not in LABELS:
            raise BadLabels(f"{path}:{number}: `label` must be one of {', '.join(LABELS)}")
        if row["label"] == "claim" and row["own"] not in ("yes", "no"):
            raise BadLabels(f"{path}:{number}: a claim's `own` must be yes or no")
        # A repository's folder is `owner__name`.
        row["repository"] = row["repository"].replace("/", "__")
    return rows


def share(rows, holds):
    """Return the part of the rows' weight of which something holds, or None of no rows."""
    if not rows:
        return None
    total = sum(float(row["weight"]) for row in rows)
    return sum(float(row["weight"]) for row in rows if holds(row)) / total


def whole_scores(findings, lines, levels):
    """Return the five figures, from labelled findings and labelled lines with a number."""

    def is_claim(row):
        return row["label"] == "claim"

    def levels_of(row):
        numbers = range(int(row["first_line"]), int(row["last_line"]) + 1)
        return {levels.get((row["repository"], row["path"], number)) for number in numbers} - {None}

    findings = [row for row in findings if row["label"] != "unsure"]
    errors = [row for row in findings if row["level"] == "error"]
    by_repository = [
        share([row for row in errors if row["repository"] == repository], is_claim)
        for repository in sorted({row["repository"] for row in errors})
    ]
    claims = [row for row in lines if is_claim(row)]
    own_claims = [row for row in claims if row["own"] == "yes"]
    return {
        "error_precision": share(errors, is_claim),
        "error_precision_by_repository": statistics.fmean(by_repository) if errors else None,
        "own_recall": share(own_claims, lambda row: "error" in levels_of(row)),
        "precision": share(findings, is_claim),
        "recall": share(claims, levels_of),
    }


def score_repositories(findings_file, lines_file, repositories, size):
    """Draw the sample of today's findings, and score it if each of them has a label."""
    labels = {
        (row["repository"], row["path"], int(row["line"])): row["label"]
        for row in labelled_rows(findings_file)
    }
    lines = labelled_rows(lines_file)
    for row in lines:
        if not (repositories / row["repository"] / row["path"]).is_file():
            raise BadLabels(f"{repositories} lacks {row['repository']}/{row['path']}")
    levels = levels_in(repositories)
    drawn = sample(levels, size)
    if unlabelled := [finding for finding in drawn if finding["place"] not in labels]:
        rows = rows_to_label(unlabelled, repositories)
        raise BadLabels(
            f"these findings were never labelled:\n{rows}\n"
            f"Nothing was scored: {len(unlabelled)} of {len(drawn)} drawn findings have no label. "
            f"Label them, and add their first five columns to {findings_file}."
        )
    findings = [finding | {"label": labels[finding["place"]]} for finding in drawn]
    return whole_scores(findings, lines, levels)


def main(arguments=None):
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    task = parser.add_mutually_exclusive_group()
    task.add_argument("labels", nargs="?", type=Path, help="the labels of the documents")
    task.add_argument("--whole", nargs=2, type=Path, metavar=("FINDINGS", "LINES"))
    parser.add_argument(
        "--sample",
        type=int,
        default=SAMPLE_SIZE,
        metavar="N",
        help="how many of each level to draw from a repository (default: %(default)s)",
    )
    parser.add_argument("--warnings", action="store_true", help="with labels: count warnings too")
    parser.add_argument("folder", type=Path, help="the documents, or a folder of git clones")
    args = parser.parse_args(arguments)
    try:
        if args.labels:
            print(json.dumps(score_documents(args.labels, args.folder, args.warnings)))
        elif args.whole:
            print(json.dumps(score_repositories(*args.whole, args.folder, args.sample)))
        else:
            drawn = sample(levels_in(args.folder), args.sample)
            print("\t".join(SAMPLE_COLUMNS))
            print(rows_to_label(drawn, args.folder))
    except BadLabels as error:
        parser.exit(2, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
