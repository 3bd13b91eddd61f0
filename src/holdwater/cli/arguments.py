"""The commands and their flags."""

import argparse
from collections.abc import Sequence
from functools import partial
from typing import Any

from holdwater import __version__

EXIT_CODES = {
    0: "clean",
    1: "findings or a failed recording",
    2: "wrong usage or settings",
    3: "a bug in holdwater",
}

# Asking for the terminal's width would import `shutil` and its compressors on every commit.
_HELP = partial(argparse.HelpFormatter, width=78)


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    # The hook runs `check`, and need not wait for the flags of every other command.
    args = build_parser(only_check="check" in argv[:1]).parse_args(argv)
    # argparse may also drop a `--` of the user's command, as in `npm run bench -- --quick`.
    if args.command == "add" and "--" in argv[:-1]:
        args.words = argv[argv.index("--") + 1 :]
    return args


def build_parser(*, only_check: bool = False) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="holdwater",
        description="Refuse figures in prose that no measurement backs.",
        epilog="exit codes: " + ", ".join(f"{code} {text}" for code, text in EXIT_CODES.items()),
        allow_abbrev=False,
        formatter_class=_HELP,
    )
    parser.add_argument("--version", action="version", version=f"holdwater {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    _add_check(commands)
    if only_check:
        return parser
    _add_setup_commands(commands)
    _add_add(commands)
    _add_recording_commands(commands)
    _add_comparing_commands(commands)
    _add_evidence_commands(commands)
    _add_publishing_commands(commands)
    return parser


def _command(commands: Any, name: str, job: str, *formats: str) -> argparse.ArgumentParser:
    """Add a command, which `cli/commands/NAME.py` runs. The first format is its default."""
    parser: argparse.ArgumentParser = commands.add_parser(
        name,
        help=job,
        description=f"{job[0].upper()}{job[1:]}.",
        allow_abbrev=False,
        formatter_class=_HELP,
    )
    if formats:
        help_text = f"how to give the answer (default: {formats[0]})"
        parser.add_argument("--format", choices=formats, default=formats[0], help=help_text)
    return parser


def _switch(parser: Any, name: str, help_text: str) -> None:
    parser.add_argument(name, action="store_true", help=help_text)


def _add_check(commands: Any) -> None:
    job = "refuse the figures and guarantees that no current evidence backs"
    check = _command(commands, "check", job, "text", "json", "github", "sarif", "gitlab")
    check.add_argument(
        "paths", nargs="*", metavar="PATH", help="scan only this prose; claims are always checked"
    )
    source = check.add_mutually_exclusive_group()
    _switch(source, "--tracked", "read only the files that git tracks, as the hook does")
    _switch(source, "--staged", "read the index, for a plain git hook")
    source.add_argument("--rev", metavar="REF", help="read a commit, without a checkout")
    check.add_argument(
        "--since", metavar="REF", help="report only what the merge base with REF did not have"
    )
    check.add_argument(
        "--stale",
        choices=("error", "warn"),
        help="warn: only warn of findings whose sole cause is staleness or an unstaged input",
    )
    check.add_argument(
        "--block",
        choices=("all", "sure"),
        help="sure: only warn of an uncited figure that may not be the project's own claim today",
    )
    check.add_argument(
        "--strict",
        action="store_true",
        default=None,
        help="make warnings errors, except those of staleness",
    )
    _switch(check, "--fix", "rewrite cited figures and the report from the evidence")
    _switch(check, "--no-cache", "give the same answer without the cache, slower")
    _switch(check, "--verbose", "show the cues behind each finding, and the files skipped")


def _add_setup_commands(commands: Any) -> None:
    init = _command(commands, "init", "write a commented methodology, and add the hook")
    init.add_argument(
        "--ci",
        choices=("github", "gitlab"),
        help="also write the jobs that verify a pull request and refresh the main branch",
    )
    _command(commands, "baseline", "accept today's prose findings, so that only new ones fail")
    job = "list the finding kinds and rule packs, or explain one"
    rules = _command(commands, "rules", job, "text", "json")
    rules.add_argument("name", nargs="?", metavar="NAME", help="a finding kind or a rule pack")


def _add_add(commands: Any) -> None:
    add = _command(commands, "add", "run a benchmark once, and declare it with its metrics")
    add.usage = "holdwater add ID --inputs PATTERN... [options] -- COMMAND..."
    add.add_argument("id", metavar="ID", help="the new suite's id")
    add.add_argument(
        "--inputs",
        nargs="+",
        action="extend",
        required=True,
        metavar="PATTERN",
        help="the measured files: a change to one makes the evidence stale",
    )
    _switch(add, "--exact", "the result never varies, as with a size or a count")
    add.add_argument("--build", metavar="COMMAND", help="a shell line to run before measuring")
    add.add_argument(
        "--pattern", metavar="REGEX", help="read the output as text, with this regular expression"
    )
    add.add_argument(
        "words",
        nargs="+",
        metavar="COMMAND",
        help="after `--`, the benchmark's command, or a whole shell line in quotes",
    )


def _add_recording_commands(commands: Any) -> None:
    record = _command(commands, "record", "measure, and write raw records")
    record.add_argument(
        "suites",
        nargs="*",
        metavar="SUITE",
        help="default: each suite that is not current or is short of its rule, but no live one",
    )
    record.add_argument(
        "--repetitions",
        type=int,
        metavar="N",
        help="run a benchmark's command N times; default: 6, and up to 20 while its rule is unmet",
    )
    _switch(record, "--yes", "run a live suite's plan without asking")
    _switch(record, "--dry-run", "print the plan, and stop there")
    record.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="run N pairs of a live suite at once"
    )
    record.add_argument(
        "--shard", metavar="I/N", help="run the I-th of N shares of a live suite's pairs, from 1"
    )
    job = "show that a live suite's hidden tests fail at the start and pass with the reference"
    _command(commands, "prove", job).add_argument("suite", metavar="SUITE", help="a live suite")


def _add_comparing_commands(commands: Any) -> None:
    formats = ("text", "json", "markdown", "github")
    job = "measure again, write nothing, and ask whether the docs still hold"
    verify = _command(commands, "verify", job, *formats)
    verify.add_argument(
        "suites",
        nargs="*",
        metavar="SUITE",
        help="default: each suite that is cited or bound, but no live or as_of one",
    )
    verify.add_argument(
        "--since", metavar="REF", help="only the suites that changed since the merge base with REF"
    )
    _switch(verify, "--strict", "also fail for a figure that has become too modest")

    job = "record what is stale or short, fix figures and the report, and say what moved"
    refresh = _command(commands, "refresh", job, *formats)
    refresh.add_argument("suites", nargs="*", metavar="SUITE", help="default: all but live ones")

    diff = _command(commands, "diff", "compare the recorded evidence with a commit's", *formats)
    diff.add_argument("ref", nargs="?", default="HEAD", metavar="REF", help="default: HEAD")


def _add_evidence_commands(commands: Any) -> None:
    _command(commands, "summary", "show every metric, and the verdict", "text", "json")
    job = "show one metric and all that it rests on"
    explain = _command(commands, "explain", job, "text", "json")
    explain.add_argument("metric", metavar="METRIC", help="the id of a metric or a family")
    runs = _command(commands, "runs", "list the recorded runs", "text", "json")
    for name in ("suite", "task", "variant"):
        runs.add_argument(f"--{name}", metavar="ID", help=f"only the runs of this {name}")


def _add_publishing_commands(commands: Any) -> None:
    job = "write the report that citations link to, or a static site"
    report = _command(commands, "report", job, "markdown", "html")
    report.add_argument("--output", metavar="DIR", help="the site's folder, with --format html")
    serve = _command(commands, "serve", "serve the site and the answers over HTTP, on loopback")
    serve.add_argument(
        "--port", type=int, default=8642, metavar="N", help="default: 8642; 0 takes a free one"
    )
    _command(commands, "mcp", "serve the answers to a coding agent, as MCP over stdio")
