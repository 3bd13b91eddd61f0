import json
import os
import pty
import subprocess
import sys
from urllib.parse import unquote

import jsonschema
import pytest
from markdown_it import MarkdownIt

from holdwater.views.line_hashes import line_hashes
from tests.support import shared

CLAIM = "It saves 60% of tokens.\n"
ODD_NAME = "docs/a, b: 100% č\n::warning::x.md"


def output(repo, *args, **options):
    return repo.holdwater("check", *args, **options).stdout


def test_text_shows_the_line_a_caret_and_the_remedy(repo):
    repo.write("README.md", "# quickgrep\n\nquickgrep is 3x faster than grep.\n")
    lines = output(repo).splitlines()
    assert lines[:3] == [
        'README.md:3:14: unsupported_quantity "3x faster" has no evidence',
        "  3 | quickgrep is 3x faster than grep.",
        "    |              ^^",
    ]
    assert lines[3].startswith("  help: ")
    assert lines[-1] == "1 finding (1 file scanned)."


@pytest.mark.parametrize(
    ("before", "shown", "cells"),
    [
        ("日本語", "日本語", 6),
        ("e\u0301\te", "e\u0301 e", 3),
        ("\x1b[2J", "\\x1b[2J", 7),
        ("ab " * 300, None, 0),
    ],
    ids=["wide", "combining", "escape", "long"],
)
def test_the_caret_stands_under_the_quantity(repo, before, shown, cells):
    repo.write("README.md", f"{before} is 3x faster.\n")
    _, line, caret, *_ = output(repo).splitlines()
    if shown:
        assert line == f"  1 | {shown} is 3x faster."
        assert caret.index("^^") == len("  1 | ") + cells + len(" is ")
    else:
        assert caret.index("^^") == line.index("3x") < 80


@pytest.mark.parametrize("form", ["text", "json", "github", "sarif", "gitlab"])
def test_users_text_commands_no_terminal_and_no_log(repo, form):
    repo.write("::error::\x1b]0;x\x07\n::error::##[error].md", f"\x1b[31m\u202e ##[error] {CLAIM}")
    text = output(repo, "--format", form)
    assert not {"\x1b", "\x07", "\u202e"} & set(text)
    assert "##[" not in text
    commands = [line for line in text.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == (form == "github")


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_for_a_terminal_that_wants_it(repo, env, coloured):
    repo.write("README.md", CLAIM)
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "holdwater", "check"]
    subprocess.run(
        command, cwd=repo.root, stdout=terminal, env=os.environ | {"TERM": "xterm"} | env
    )
    shown = os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b"unsupported_quantity" in shown
    assert (b"\x1b[" in shown) == coloured


def test_github_annotations_and_the_job_summary(repo, tmp_path):
    repo.write(ODD_NAME, CLAIM)
    repo.write("`<b>@someone.md", CLAIM)
    summary = tmp_path / "summary.md"
    text = output(repo, "--format", "github", env={"GITHUB_STEP_SUMMARY": str(summary)})

    properties, message = text.splitlines()[1].removeprefix("::error ").split("::", 1)
    found = {key: unquote(value) for key, value in (p.split("=") for p in properties.split(","))}
    assert found == {
        "file": ODD_NAME,
        "line": "1",
        "col": "10",
        "endColumn": "13",
        "title": "unsupported_quantity",
    }
    assert "60%25" in message
    assert unquote(message) == repo.findings()[1]["detail"]
    assert "<code>`&lt;b&gt;@someone.md:1</code>" in MarkdownIt().render(summary.read_text())


def test_sarif_is_valid_and_has_what_github_requires(repo):
    repo.write(ODD_NAME, CLAIM)
    repo.write("README.md", CLAIM.encode("utf-16-le"))
    repo.write("CLAIMS.yaml", "claims: [{id: a, claim: b, status: '[x](y) {0}'}]")
    log = json.loads(output(repo, "--format", "sarif"))
    schema = json.loads(shared("reference/sarif-schema-2.1.0.json").read_text())
    jsonschema.validate(log, schema)

    (run,) = log["runs"]
    assert (log["$schema"], run["columnKind"]) == (schema["id"], "unicodeCodePoints")
    for rule in run["tool"]["driver"]["rules"]:
        for key in ("shortDescription", "fullDescription", "help"):
            assert 0 < len(rule[key]["text"]) <= 1024
    places = {}
    for result in run["results"]:
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
        location = result["locations"][0]["physicalLocation"]
        places[unquote(location["artifactLocation"]["uri"])] = location["region"]
    assert places["README.md"] == {"startLine": 1, "endLine": 1}
    assert places[ODD_NAME] == {"startLine": 1, "endLine": 1, "startColumn": 10, "endColumn": 13}
    assert r"\[x\](y) {{0}}" in run["results"][0]["message"]["text"]


def test_fingerprints_survive_moved_lines_and_tell_copies_apart(repo):
    def fingerprints():
        entries = json.loads(output(repo, "--format", "gitlab"))
        assert {entry["location"]["path"] for entry in entries} == {"README.md"}
        assert {entry["severity"] for entry in entries} == {"major"}
        return [entry["fingerprint"] for entry in entries]

    repo.write("README.md", f"{CLAIM}\n{CLAIM}")
    before = fingerprints()
    assert len(set(before)) == 2
    repo.write("README.md", f"# Title\n\nIt saves\n60% of tokens.\n\nMore.\n\n{CLAIM}")
    assert fingerprints() == before


def sarif_fingerprints(repo, *args):
    (run,) = json.loads(output(repo, "--format", "sarif", *args))["runs"]
    return [result["partialFingerprints"] for result in run["results"]]


def test_sarif_has_github_s_hash_of_the_line_that_was_checked_beside_our_own(repo):
    committed = f"# Title\n\n{CLAIM}\nMore.\n".encode()
    repo.write("README.md", committed)
    repo.commit()
    repo.write("README.md", CLAIM)
    (ours,) = (entry["fingerprint"] for entry in json.loads(output(repo, "--format", "gitlab")))
    assert sarif_fingerprints(repo) == [
        {"holdwaterFinding/v1": ours, "primaryLocationLineHash": line_hashes(CLAIM.encode())[1]}
    ]
    assert sarif_fingerprints(repo, "--rev", "HEAD") == [
        {"holdwaterFinding/v1": ours, "primaryLocationLineHash": line_hashes(committed)[3]}
    ]


def test_sarif_has_no_line_hash_for_a_missing_file(repo):
    (fingerprints,) = sarif_fingerprints(repo, "missing.md")
    assert list(fingerprints) == ["holdwaterFinding/v1"]
