"""Scores holdwater on true and false copies of cited claims. The texts are model-labelled.

    python benchmarks/cited_claims/score_claims.py benchmarks/cited_claims/tuning.jsonl

Each line of a set is one claim: a `methodology`, the `files` that it reads, and `texts` that are
expected to `pass` or `fail`. Each claim is recorded, checked and fixed in a repository of its own.
`tuning-sources.tsv` names the document that each claim of the tuning set is modelled on.
"""

import argparse
import contextlib
import io
import json
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from holdwater.cli import main as holdwater

KINDS_OF_DRIFT = ("digits",)
"""The kinds of false text in which only the digits are wrong, so that `--fix` should mend them."""


class Result(NamedTuple):
    """What holdwater said of one text. An answer is `error`, `warning` or `silent`."""

    claim: str
    kind: str
    is_true: bool
    text: str
    answer: str
    fixed_text: str
    answer_after_fix: str

    @property
    def is_miss(self) -> bool:
        if self.is_true:
            return self.answer != "silent"
        return self.answer != "error"

    @property
    def is_unsafe_fix(self) -> bool:
        """Whether `--fix` made a text pass that had more wrong with it than its digits."""
        if self.is_true or self.kind in KINDS_OF_DRIFT:
            return False
        return self.fixed_text != self.text and self.answer_after_fix == "silent"


def run(*arguments: str) -> str:
    """Stage everything, run holdwater, and return what it prints."""
    subprocess.run(["git", "add", "-A"], check=True)
    output = io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
        holdwater(list(arguments))
    return output.getvalue()


def answers_by_path(*flags: str) -> dict[str, str]:
    outcome = json.loads(run("check", "--format", "json", *flags))
    warned = {warning["path"]: "warning" for warning in outcome.get("warnings", [])}
    return warned | {finding["path"]: "error" for finding in outcome["findings"]}


def results_of(claim: dict[str, Any]) -> Iterator[Result]:
    suffix = Path(claim["file"]).suffix
    texts = {f"text{index}{suffix}": text for index, text in enumerate(claim["texts"])}
    files = {"evidence/methodology.yaml": claim["methodology"], **claim["files"]}
    files |= {path: text["text"] + "\n" for path, text in texts.items()}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for path, content in files.items():
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_text(content, encoding="utf-8")
        subprocess.run(["git", "init", "-q"], check=True)
        run("record")
        if not any(Path("evidence/runs").rglob("*.json")):
            raise SystemExit(f"{claim['id']} could not be recorded; check its methodology")
        run("report")
        before, after = answers_by_path(), answers_by_path("--fix")
        fixed = {path: Path(path).read_text(encoding="utf-8") for path in texts}

    for path, text in texts.items():
        yield Result(
            claim=claim["id"],
            kind=text["kind"],
            is_true=text["expect"] == "pass",
            text=text["text"],
            answer=before.get(path, "silent"),
            fixed_text=fixed[path].removesuffix("\n"),
            answer_after_fix=after.get(path, "silent"),
        )


def counts_of(results: Sequence[Result]) -> dict[str, tuple[int, int]]:
    """Return the four headline counts, each with the number of texts that it is out of."""
    true = Counter(result.answer for result in results if result.is_true)
    false = Counter(result.answer for result in results if not result.is_true)
    return {
        "false_silent": (false["silent"], false.total()),
        "false_errors": (false["error"], false.total()),
        "true_no_error": (true.total() - true["error"], true.total()),
        "true_silent": (true["silent"], true.total()),
    }


def print_misses(results: Sequence[Result]) -> None:
    for result in results:
        name = f"{result.claim} [{result.kind}]"
        if result.is_miss:
            print(f"{name} {result.answer}: {result.text!r}")
        if result.is_unsafe_fix:
            print(f"{name} was fixed to: {result.fixed_text!r}")


def print_kinds(results: Sequence[Result]) -> None:
    by_kind: dict[str, Counter[str]] = defaultdict(Counter)
    for result in results:
        truth = "true" if result.is_true else "false"
        by_kind[f"{truth}: {result.kind}"][result.answer] += 1
    print(f"{'':28}{'error':>8}{'warning':>8}{'silent':>8}")
    for kind, answers in sorted(by_kind.items()):
        print(f"{kind:28}{answers['error']:8}{answers['warning']:8}{answers['silent']:8}")


def print_totals(results: Sequence[Result]) -> None:
    labels = {
        "false_silent": "false texts that are silent",
        "false_errors": "false texts that are errors",
        "true_no_error": "true texts with no error",
        "true_silent": "true texts with no warning either",
    }
    for key, (count, total) in counts_of(results).items():
        print(f"{labels[key]}: {count} of {total} ({count / total:.1%})")
    unsafe = [result for result in results if result.is_unsafe_fix]
    print(f"false texts, other than wrong digits, that --fix makes pass: {len(unsafe)}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Score true and false copies of cited claims.")
    parser.add_argument("claims", type=Path)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--misses", action="store_true", help="also list each miss and unsafe fix")
    output.add_argument("--json", action="store_true", help="print only the four shares, as JSON")
    arguments = parser.parse_args()

    lines = arguments.claims.read_text(encoding="utf-8").splitlines()
    results = [result for line in lines for result in results_of(json.loads(line))]
    if {result.is_true for result in results} != {True, False}:
        parser.error("the set needs both true and false texts")
    if arguments.json:
        shares = {key: count / total for key, (count, total) in counts_of(results).items()}
        print(json.dumps(shares))
        return
    if arguments.misses:
        print_misses(results)
    print_kinds(results)
    print_totals(results)


if __name__ == "__main__":
    main()
