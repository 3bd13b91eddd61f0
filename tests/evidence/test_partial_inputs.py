"""Inputs that are part of a JSON, TOML or YAML file."""

import hashlib
import sys

import pytest

import holdwater
from holdwater.evidence.inputs import inputs_of_suites
from holdwater.evidence.methodology import load_methodology
from holdwater.model.errors import Unreadable
from holdwater.repo.project import Source, open_project

PACKAGE = '{"version": "1.0", "dependencies": {"a": "1", "@b/c": "2"}, "files": ["x", "y"]}'
PART = "package.json#/dependencies"


def declare(repo, *patterns, more=""):
    repo.write(
        "evidence/methodology.yaml",
        f"""
        version: 1
        suites:
          - {{id: size, kind: exact, format: json, command: "echo '[12]'", {more}
             freshness_inputs: {list(patterns)}}}
        metrics: [{{id: size, suite: size, series: /0, unit: kB}}]
        """,
    )


def inputs(repo, **source):
    with open_project(repo.root, Source(**source)) as project:
        return inputs_of_suites(project, load_methodology(project))["size"]


@pytest.fixture
def package(repo):
    repo.write("package.json", PACKAGE)
    declare(repo, PART)
    repo.commit()
    return repo


@pytest.mark.parametrize(
    ("name", "first", "same", "other"),
    [
        (
            "a.json",
            '{"v":1,"d":{"x":1,"y":2}}',
            '\ufeff{"d": {"y": 2, "x": 1}}\r\n',
            '{"d":{"x":1}}',
        ),
        ("a.toml", "v=1\n[d]\nx=2020-01-01", "v=2\nd = {x = 2020-01-01} # old", "d.x=2020-01-02"),
        ("a.yml", "v: 1\nd: {x: 1.10}", "v: &v 1.10\nd:\n  x: *v # why", "d: {x: 1.1}"),
        ("a.yaml", "d:\n  x:\n", "d: {x: ~}", "d:\n  y:\n"),
    ],
)
def test_only_the_value_of_the_part_counts(repo, name, first, same, other):
    declare(repo, f"{name}#/d")
    digests = []
    for text in (first, same, other):
        repo.write(name, text)
        digests.append(inputs(repo).digests)
    assert digests[0] == digests[1] != digests[2]


def test_the_id_of_a_part_never_changes(package):
    digest = hashlib.sha256(b'{"@b/c":"2","a":"1"}').hexdigest()
    assert inputs(package).files == {"package.json": f"/dependencies={digest}"}


def test_every_snapshot_reads_its_own_version(package):
    before = inputs(package)
    package.write("package.json", PACKAGE.replace("1.0", "1.1"))
    assert inputs(package) == inputs(package, tracked=True) == before

    package.write("package.json", PACKAGE.replace('"2"', '"3"'))
    assert inputs(package).unclean == ("package.json",)
    assert inputs(package, staged=True) == before
    package.git("add", "-A")
    assert inputs(package, staged=True) == inputs(package) != before
    assert inputs(package, rev="HEAD") == before


def test_a_pointer_takes_indexes_and_escapes(package):
    declare(package, "./package.json#/files/0", "package.json#/dependencies/@b~1c")
    before = inputs(package).digests
    package.write("package.json", PACKAGE.replace('"y"', '"z"').replace('"1"', '"9"'))
    assert inputs(package).digests == before
    package.write("package.json", PACKAGE.replace('"x"', '"z"'))
    assert inputs(package).digests != before


def test_a_name_is_from_the_root_and_a_wildcard_takes_the_files_that_have_the_part(package):
    package.write("packages/a/package.json", PACKAGE)
    package.write("packages/b/package.json", "{}")
    assert list(inputs(package).files) == ["package.json"]
    declare(package, f"packages/*/{PART}")
    assert list(inputs(package).files) == ["packages/a/package.json"]


def test_a_file_that_another_pattern_selects_counts_whole(package):
    declare(package, "*.json", PART)
    assert inputs(package).files == {"package.json": package.git("hash-object", "package.json")}
    declare(package, "*.json", "!package.json", PART)
    package.write("other.json", "{}")
    assert inputs(package).files["package.json"].startswith("/dependencies=")


def test_a_path_that_holds_the_mark_is_still_a_path(package):
    package.write(PART, "a file in a folder of that name")
    package.write("C#/main.cs", "")
    declare(package, PART, "C#/main.cs", "!gone.json#/a")
    assert sorted(inputs(package).files) == ["C#/main.cs", PART]


@pytest.mark.parametrize(
    ("pattern", "text", "message"),
    [
        ("package.json#/dependecies", PACKAGE, "points to nothing.*did you mean `dependencies`"),
        ("package.json#/files/2", PACKAGE, "points to nothing.*correct the pointer"),
        ("package.json#dependencies", PACKAGE, "matches nothing.*b.json#/key"),
        ("other.json#/a", PACKAGE, "matches nothing"),
        (PART, "{", "package.json.*is not valid JSON"),
    ],
)
def test_a_wrong_pointer_or_a_broken_file_is_refused(package, pattern, text, message):
    declare(package, pattern)
    package.write("package.json", text)
    with pytest.raises(Unreadable, match=message):
        inputs(package)
    assert [found.kind for found in holdwater.check(package.root).findings] == [
        "declarations_unreadable"
    ]


@pytest.mark.parametrize("as_of", ["", "as_of: v1,"])
def test_a_record_outlives_a_version_bump(package, as_of):
    package.git("tag", "v1")
    declare(package, PART, more=as_of)
    package.record()
    package.write("package.json", PACKAGE.replace("1.0", "1.1"))
    assert holdwater.summarize(package.root).suites[0].freshness == "current"
    package.write("package.json", PACKAGE.replace('"2"', '"3"'))
    assert holdwater.summarize(package.root).suites[0].changed == (
        () if as_of else ("package.json",)
    )


def test_an_unchanged_file_is_not_parsed_again(repo):
    repo.write("deps.yaml", "d: [a]\n")
    declare(repo, "deps.yaml#/d")
    repo.commit()
    assert holdwater.check(repo.root, tracked=True).ok
    repo.write("README.md", "It works.\n")
    repo.git("add", "-A")
    command = (sys.executable, "-X", "importtime", "-m", "holdwater", "check", "--tracked")
    imported = repo.run(*command).stderr
    assert "partial_inputs" in imported
    assert "file_parts" not in imported
    assert "ruamel" not in imported
