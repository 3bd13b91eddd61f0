"""Figures in files that can hold no link: the methodology's `copies`, and package descriptions."""

import json

import pytest

from holdwater.model.findings import Kind
from holdwater.repo.settings import BASELINE_FILE
from tests.lint.bench import errors, kinds, outcome, said
from tests.recording.suites import in_process
from tests.support import PROJECT

METHODOLOGY = "evidence/methodology.yaml"


def declare(repo, file, text, metric="latency"):
    entry = json.dumps({"metric": metric, "file": file, "text": text})
    repo.write(METHODOLOGY, f"{repo.read(METHODOLOGY)}copies: [{entry}]\n")


@pytest.mark.parametrize(
    ("file", "content", "text"),
    [
        ("package.json", '{"version": "1.0.30", "description": "Runs in N ms"}', "in {} ms"),
        ("logo.svg", '<svg aria-label="time: N ms"><text x="30">N ms</text></svg>', "{} ms"),
        ("logo.svg", "<text>30</text><text><tspan>N</tspan>&#160;ms</text>", "<tspan>{}</tspan>"),
        ("logo.svg", '<text x="30">N ms</text>', ">{} ms<"),
        ("cli.py", 'HELP = "Answers in\r\n  N ms."\r\n', "Answers in {} ms"),
        ("badge.url", "https://example.com/badge/time-N%20ms-blue", "time-{}%20ms"),
        ("README.de.md", "Es braucht nur N ms.\n", "nur {} ms"),
    ],
)
def test_a_copy_is_checked_and_only_its_digits_are_fixed(measured, file, content, text):
    declare(measured, file, text)
    measured.write(file, content.replace("N", "7").encode())
    assert set(kinds(measured, strict=True)) == {Kind.QUANTITY_MISMATCH}

    assert not outcome(measured, fix=True, strict=True).errors
    assert measured.read(file) == content.replace("N", "12")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("takes under 20 ms", []),
        ("takes under 10 ms", [Kind.QUANTITY_MISMATCH]),
        ("takes 0.012 s", []),
        ("takes 12 MB", [Kind.CITATION_UNSUPPORTED]),
        ("needs 12 ms", [Kind.COPY_NOT_FOUND]),
    ],
)
def test_the_words_around_a_copy_count(measured, words, expected):
    declare(measured, "about.ini", "takes under {}" if "under" in words else "takes {}")
    measured.write("about.ini", words)
    assert kinds(measured) == expected


def test_a_copy_is_read_from_the_snapshot_and_rests_on_fresh_evidence(measured):
    declare(measured, "about.ini", "in {} ms")
    assert kinds(measured) == [Kind.COPY_NOT_FOUND]
    measured.write("about.ini", "in 12 ms")
    measured.commit()
    (standing,) = outcome(measured).standings
    assert (standing.path, standing.metric, standing.stands) == ("about.ini", "latency", True)

    measured.write("about.ini", "in 99 ms")
    assert kinds(measured) == [Kind.QUANTITY_MISMATCH]
    assert kinds(measured, staged=True) == kinds(measured, rev="HEAD") == []

    measured.write("about.ini", "in 12 ms")
    measured.write("src/code.py", "changed = True\n")
    assert [error.only_stale for error in errors(measured) if error.path == "about.ini"] == [True]


@pytest.mark.parametrize(
    ("file", "text"), [("../a", "in {} ms"), ("/a", "in {} ms"), ("a", "in ms"), ("a", "{}")]
)
def test_a_wrong_entry_is_refused(measured, file, text):
    declare(measured, file, text)
    assert kinds(measured) == [Kind.DECLARATIONS_UNREADABLE]


def test_a_link_that_leaves_the_repository_is_neither_read_nor_written(measured, tmp_path):
    outside = tmp_path / "outside"
    outside.write_text("in 99 ms")
    (measured.root / "about.ini").symlink_to(outside)
    declare(measured, "about.ini", "in {} ms")
    assert kinds(measured, fix=True) == [Kind.SCAN_FAILED]
    assert outside.read_text() == "in 99 ms"


@pytest.mark.parametrize("named", ["README.md", "docs/index.md", "docs"])
def test_a_copy_is_checked_under_each_name_of_its_document(measured, named):
    measured.write("docs/index.md", "It takes only 7 ms.\n")
    (measured.root / "README.md").symlink_to("docs/index.md")
    declare(measured, "README.md", "only {} ms")
    assert kinds(measured, named) == [Kind.QUANTITY_MISMATCH]


def test_a_document_cites_no_more_once_the_link_of_its_copy_leads_elsewhere(measured):
    for name in ("a.md", "b.md"):
        measured.write(name, "It takes only 12 ms.\n")
    declare(measured, "about", "only {} ms")
    link = measured.root / "about"
    for target, uncited in [("a.md", "b.md"), ("b.md", "a.md")]:
        link.unlink(missing_ok=True)
        link.symlink_to(target)
        measured.commit()
        assert [error.path for error in errors(measured)] == [uncited]


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("package.json", '{"a": {"description": "x"}, "description": "It is 3x faster"}'),
        ("web/package.json", '{\n  "description":\n  "\\"It\\" is 3x faster"\n}'),
        ("pyproject.toml", "[project]\ndescription = '''\nIt is 3x faster'''\n"),
        ("Cargo.toml", '[package]\ndescription = "It is 3x faster"\n'),
        ("Cargo.toml", '[package]\ndescription = "It is 3x faster \\"now\\""\n'),
    ],
)
def test_a_description_warns_and_shows_an_entry_that_backs_it(measured, path, content):
    measured.write(path, content)
    found = outcome(measured)
    assert not found.errors
    (warning,) = found.warnings

    entry = warning.remedy.partition(f"{METHODOLOGY}: ")[2]
    assert "\\" not in entry
    measured.write(METHODOLOGY, f"{measured.read(METHODOLOGY)}copies: [{entry}]\n")
    found = outcome(measured, strict=True)
    assert not found.errors
    assert [standing.metric for standing in found.standings] == ["speedup"]


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("package.json", '{"scripts": {"description": "3x faster"}, "keywords": ["3x faster"]}'),
        ("package.json", "{ not JSON"),
        ("pyproject.toml", '# holdwater: settings\n[tool.task]\ndescription = "3x faster"\n'),
        ("Cargo.toml", '[package]\ndescription = "3x faster" # holdwater: allow a quotation\n'),
        ("vendor/a/package.json", '{"description": "It is 3x faster"}'),
    ],
)
def test_the_rest_of_a_manifest_is_left_alone(bench, path, content):
    assert not said(bench, content, path, strict=True)


def test_a_manifest_that_cannot_be_read_only_warns(measured):
    measured.write("package.json", '{"name": "é"}'.encode("latin-1"))
    found = outcome(measured)
    assert not found.errors
    assert [warning.kind for warning in found.warnings] == [Kind.SCAN_FAILED]


def test_a_baseline_neither_takes_nor_fails_for_a_manifest_that_cannot_be_read(repo, capfd):
    repo.write("package.json", '{"name": "é"}'.encode("latin-1"))
    ran = in_process(repo, capfd, "baseline")
    assert (ran.code, ran.out.partition(" (")[0]) == (0, f"{BASELINE_FILE} accepts 0 findings")


def test_one_refresh_makes_five_copies_true(repo):
    example = PROJECT / "examples/copies"
    result = repo.run("sh", example / "play.sh")
    assert result.returncode == 0, result.stdout + result.stderr

    steps = [f'export const step{n} = {{ target: "#step{n}" }};\n' for n in range(1, 41)]
    size = (example / "project/src/tour.js").stat().st_size + len("".join(steps))
    added = [line for line in result.stdout.splitlines() if line.startswith("+")]
    assert len([line for line in added if str(size) in line]) == 5
    assert f"+tour   {size:6} B" in added


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("https://img.shields.io/badge/speed-N%20MB/s-blue", "speed-{}%20MB"),
        ("Schafft N MB/s", "Schafft {} MB/s"),
        ('"A codec for Deno: N MB/s"', "{} MB/s"),
    ],
)
def test_the_copy_of_a_member_need_not_name_it(measured, content, text):
    declare(measured, "about.txt", text, metric="decode.lz4")
    measured.write("about.txt", content.replace("N", "7"))
    assert not outcome(measured, fix=True, strict=True).errors
    assert measured.read("about.txt") != content.replace("N", "7")


def test_a_copy_that_names_another_member_is_refused(measured):
    declare(measured, "about.txt", "{} MB/s", metric="decode.lz4")
    measured.write("about.txt", "zstd decodes at 7 MB/s")
    assert [error.kind for error in outcome(measured, fix=True).errors] == [
        Kind.CITATION_UNSUPPORTED
    ]
