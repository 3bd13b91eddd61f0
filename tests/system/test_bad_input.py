"""Bad input gets its right findings or a refusal that names the cause, within 1 GB of memory."""

import codecs
import json
import os
import sys

import pytest

from tests.support import around

CLAIM = "It is 3x faster.\n"
METHODOLOGY = "evidence/methodology.yaml"
ALIASES = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


def findings(repo):
    capped = f'ulimit -v {2**20}; exec "$0" -m holdwater check --format json'
    result = repo.run("sh", "-c", capped, sys.executable)
    assert result.returncode in (0, 1), result.stderr
    return json.loads(result.stdout)["findings"]


REFUSED = {
    "UTF-16": ("README.md", CLAIM.encode("utf-16"), "scan_failed", "UTF-16"),
    "UTF-16 without a BOM": ("README.md", CLAIM.encode("utf-16-le"), "scan_failed", "NUL"),
    "Latin-1": ("README.md", "Café: 3x faster".encode("latin-1"), "scan_failed", "UTF-8"),
    "a 20 MB line": ("README.md", b"word " * 4_000_000, "scan_failed", "10 MB"),
    "a 1 MB sentence": ("README.md", "3x faster and " * 75_000, "scan_failed", "100,000 char"),
    "deep quotes": ("README.md", ">" * 500 + f" {CLAIM}", "scan_failed", "nest"),
    "deep lists": ("README.md", "- " * 500 + CLAIM, "scan_failed", "nest"),
    "deep claims": ("CLAIMS.yaml", "claims: " + "[" * 5000, "claims_unreadable", "nest"),
    "deep methodology": (METHODOLOGY, "a: " + "{a: " * 5000, "declarations_unreadable", "nest"),
    "aliases in claims": ("CLAIMS.yaml", ALIASES, "claims_unreadable", "alias"),
    "aliases in a methodology": (METHODOLOGY, ALIASES, "declarations_unreadable", "alias"),
    "claims in UTF-16": ("CLAIMS.yaml", "claims: []".encode("utf-16"), "claims_unreadable", "UTF"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_read_is_refused_by_its_cause(repo, case):
    path, content, kind, cause = REFUSED[case]
    repo.write(path, content)
    (finding,) = findings(repo)
    assert (finding["kind"], finding["path"]) == (kind, path)
    assert cause in finding["detail"]


READ = {
    "CR line ends": ("README.md", f"Title\r\r{CLAIM}", 3),
    "an upper-case ending": ("GUIDE.MD", CLAIM, 1),
    "spaces and accents": ("docs/návod na použití.md", CLAIM, 1),
    "a newline in the name": ("two\nlines.md", CLAIM, 1),
    "a 9 MB line": ("README.md", "word " * 1_800_000 + f"ends. {CLAIM}", 1),
    "a sentence full of figures": ("README.md", "It is " + "3x faster and " * 7000 + "so on.", 1),
    "a million digits": ("README.md", "1" * 1_000_000 + f"\n\n{CLAIM}", 3),
    "digits and commas": ("README.md", "1," * 500_000 + f"\n\n{CLAIM}", 3),
    "quotes past the parser's own limit": ("README.md", ">" * 60 + f" {CLAIM}", 1),
    "lists past the parser's own limit": ("README.md", "- " * 40 + CLAIM, 1),
}


@pytest.mark.parametrize("case", READ)
def test_what_is_odd_but_readable_gets_its_finding(repo, case):
    path, content, line = READ[case]
    repo.write(path, content.encode())
    found = [(finding["kind"], finding["path"], finding["line"]) for finding in findings(repo)]
    assert found == [("unsupported_quantity", path, line)]


def test_a_name_that_is_no_text_is_still_checked(repo):
    repo.write(os.fsdecode(b"caf\xe9.md"), CLAIM)
    for form in ("text", "json", "github", "sarif", "gitlab"):
        result = repo.holdwater("check", "--format", form)
        assert (result.returncode, "caf" in result.stdout) == (1, True)


@pytest.mark.parametrize("form", ["text", "json", "github", "sarif", "gitlab"])
def test_terminal_escapes_stay_text(repo, form):
    repo.write("\x1b]0;name\x07.md", "\x1b[2J\x9b2J\u202e It is 3x\x1b[31m faster, or 4x faster.\n")
    printed = repo.holdwater("check", "--verbose", "--format", form).stdout
    assert "unsupported_quantity" in printed
    assert not set(printed) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize(
    "setting",
    ['claims = "../C.yaml"', 'evidence = "/etc"', 'report = "a/../../R.md"',
     'report = ".git/config"', 'rules = ["../pack.yaml"]'],
)  # fmt: skip
def test_a_setting_cannot_leave_the_repository(repo, setting):
    repo.write(".holdwater.toml", setting)
    result = repo.holdwater("check", "--fix")
    assert (result.returncode, "repository" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "keys", ["freshness_inputs: [../x]", "freshness_inputs: [a], output: ../x"]
)
def test_a_declaration_cannot_leave_the_repository(repo, keys):
    repo.write("a", "")
    suite = f"id: s, kind: exact, command: touch ran, format: json, {keys}"
    repo.write(METHODOLOGY, f"version: 1\nsuites: [{{{suite}}}]\n")
    (finding,) = findings(repo)
    assert (finding["kind"], "../x" in finding["detail"]) == ("declarations_unreadable", True)
    assert repo.holdwater("record").returncode != 0
    assert not (repo.root / "ran").exists()


@pytest.fixture
def backed(repo):
    """A repository with each kind of file that people edit, and two findings."""
    repo.write(".holdwater.toml", '# Žluťoučký\nextend-exclude = ["old"]\n')
    repo.write("old/page.md", CLAIM)
    repo.write(
        "README.md", "---\ntitle: T\n---\nIt is [2.6x](EVIDENCE.md#speedup) faster.\n\n" + CLAIM
    )
    repo.write(
        "CLAIMS.yaml",
        "claims:\n  - {id: fast, claim: It is faster, status: guaranteed}\n"
        "  - id: lean\n    status: advisory\n    claim: >\n      It saves\n      60% of tokens\n",
    )
    repo.measure(
        {"old": around(26), "new": around(10)},
        ["id: speedup, control: /old, treatment: /new, unit: ms"],
        more="claims: [{claim: fast, metric: speedup}]\n",
    )
    repo.holdwater("report")
    return repo


def test_a_record_with_a_merge_conflict_is_named(backed):
    (record,) = backed.root.glob("evidence/runs/*/*/2*.json")
    record.write_text(f"<<<<<<< ours\n{record.read_text()}=======\n{{}}\n>>>>>>> theirs\n")
    (finding,) = (f for f in findings(backed) if f["kind"] == "evidence_unreadable")
    assert "merge conflict" in finding["detail"]
    assert "claim_unsupported" in backed.kinds("--stale", "warn")


SAVED = {
    "BOM and CRLF": lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
    "CR": lambda data: data.replace(b"\n", b"\r"),
    "no last line end": lambda data: data.rstrip(b"\n"),
    "trailing spaces": lambda data: data.replace(b"\n", b" \n") + b"\n\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_files_as_other_editors_save_them_give_the_same_answer(backed, way):
    clean = findings(backed)
    assert [finding["path"] for finding in clean] == ["CLAIMS.yaml", "README.md"]
    for name in (".holdwater.toml", "README.md", "CLAIMS.yaml", METHODOLOGY, "EVIDENCE.md"):
        backed.write(name, SAVED[way]((backed.root / name).read_bytes()))
    assert findings(backed) == clean
