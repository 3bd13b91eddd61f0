"""What we have git do: none of the repository's commands, and one fetch for many files."""

import os
import shutil

import pytest

import holdwater
from holdwater.repo.project import open_project
from tests.repo.conftest import SOURCES
from tests.support import Repo, around, program

CLAIM = "It is 3x faster.\n"
FIGURE = "unsupported_quantity"


def ids(repo, **options):
    with open_project(repo.root, **options) as project:
        return project.snapshot.blob_ids(project.snapshot.paths)


def touch(*files):
    for file in files:
        os.utime(file, (1e9, 1e9))


def configure_commands(repo, log):
    """Have every kind of command that git can run write its name to `log`."""
    for hook in ("post-index-change", "reference-transaction", "fsmonitor"):
        repo.write(f".husky/{hook}", f"#!/bin/sh\necho {hook} >> {log}\n").chmod(0o755)
    name = repo.root.name
    repo.write(
        ".gitattributes",
        f"*.md filter={name}=a diff=d\n*.py filter={name}.b diff=e\n*.json filter={name}\n",
    )
    repo.commit()
    for key in (
        *(f"filter.{name}=a.clean", f"filter.{name}=a.smudge", f"filter.{name}.b.clean"),
        *(f"filter.{name}.process", "diff.d.textconv", "diff.e.command", "diff.external"),
    ):
        repo.git("config", key, f"echo {key} >> {log}; cat")
    repo.git("config", f"filter.{name}.b.required", "true")
    repo.git("config", "core.hooksPath", ".husky")
    repo.git("config", "core.fsmonitor", ".husky/fsmonitor")


def test_no_command_of_the_repository_or_of_a_submodule_runs(repo, found):
    log = repo.root.parent / "log"
    library = Repo(repo.root.parent / "library")
    library.write("a.py", "pass\n")
    library.git("init", "-q")
    library.commit()
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "src/lib")
    repo.write("README.md", CLAIM)
    repo.write("other.md", "Plain.\n")
    repo.measure({"new": around(10)}, ["id: time, series: /new, unit: ms"])
    configure_commands(Repo(repo.root / "src/lib"), log)
    configure_commands(repo, log)
    repo.write("README.md", f"{CLAIM}\n{CLAIM}")
    repo.write("src/new.py", "pass\n")
    touch(*repo.root.glob("src/**/*.*"), repo.root / "other.md")
    log.write_text("")
    index = (repo.root / ".git/index").read_bytes()

    assert found(repo, since="HEAD") == [(FIGURE, "README.md")]
    for source in SOURCES.values():
        assert (FIGURE, "README.md") in found(repo, **source)
        found(repo, since="HEAD~", **source)
    assert holdwater.summarize(repo.root).suites[0].changed == ("src/lib", "src/new.py")

    assert log.read_text() == ""
    assert (repo.root / ".git/index").read_bytes() == index
    repo.run("git", "hash-object", "src/new.py")
    assert log.read_text() != ""


def test_a_file_under_a_filter_keeps_its_staged_id_until_it_is_edited(repo):
    repo.git("config", "filter.upper.clean", "tr a-z A-Z")
    repo.write(".gitattributes", "a filter=upper\n")
    file = repo.write("a", "one")
    repo.commit()
    staged = repo.git("rev-parse", ":a")
    # An index that is no newer than the file makes git doubt it, as just after a clone.
    os.utime(repo.root / ".git/index", ns=(file.stat().st_mtime_ns,) * 2)
    assert ids(repo)["a"] == staged

    repo.write("a", "two")
    assert ids(repo)["a"] != staged
    assert ids(repo, run_filters=True)["a"] == repo.git("hash-object", "a")


@pytest.fixture
def with_lfs(repo):
    program("git-lfs")
    repo.git("lfs", "install", "--local")
    repo.git("lfs", "track", "*.bin", "*.md")
    return repo


def test_an_lfs_file_has_the_id_that_staging_gives(with_lfs):
    for name in ("touched.bin", "edited.bin", "same.bin"):
        with_lfs.write(name, name * 1000)
    with_lfs.commit()
    touch(with_lfs.root / "touched.bin")
    with_lfs.write("edited.bin", "edited")
    with_lfs.write("new.bin", b"\0\r\n")
    with_lfs.write("empty.bin", "")
    with_lfs.write("pointer.bin", with_lfs.git("show", ":same.bin") + "\n")
    before = ids(with_lfs)
    with_lfs.git("add", "-A")
    assert before == {path: with_lfs.git("rev-parse", f":{path}") for path in before}


def test_a_document_in_lfs_is_read_where_its_content_is_here(with_lfs, found, found_everywhere):
    with_lfs.write("README.md", CLAIM)
    assert found_everywhere(with_lfs) == [(FIGURE, "README.md")]
    shutil.rmtree(with_lfs.root / ".git/lfs/objects")
    assert found(with_lfs, staged=True, cache=False) == [("scan_failed", "README.md")]


@pytest.fixture
def partial_clone(repo, monkeypatch):
    """A clone with no blob of the first commit, and a function that counts its fetches."""
    repo.write(".holdwater.toml", "# First.\n")
    repo.write(".gitattributes", "docs/0.md linguist-generated\n")
    repo.write("large.bin", "never read")
    for number in range(6):
        repo.write(f"docs/{number}.md", f"Page {number}. {CLAIM}")
    repo.commit()
    repo.write("large.bin", "nor this")
    repo.git("mv", "docs/5.md", "docs/moved.md")
    for path in repo.git("ls-files").split():
        repo.write(path, repo.read(path) + "\n")
    repo.commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--filter=blob:none", repo.root.as_uri(), "../clone")
    trace = repo.root.parent / "trace"
    monkeypatch.setenv("GIT_TRACE", str(trace))
    return Repo(repo.root.parent / "clone"), lambda: trace.read_text().count("built-in: git fetch")


@pytest.mark.parametrize(("options", "count"), [({"rev": "HEAD~"}, 5), ({"since": "HEAD~"}, 0)])
def test_a_partial_clone_fetches_what_it_lacks_at_once(partial_clone, found, options, count):
    clone, fetches = partial_clone
    assert len(found(clone, **options)) == count
    assert len(found(clone, cache=False, **options)) == count
    assert fetches() == 1
    assert clone.git("rev-list", "--objects", "--missing=print", "HEAD").count("?") == 1


def test_a_fetch_that_fails_is_not_clean_and_not_remembered(partial_clone, repo, found):
    clone, _ = partial_clone
    away = repo.root.rename(repo.root.with_name("away"))
    with pytest.raises(holdwater.HoldwaterError, match="could not be fetched"):
        found(clone, rev="HEAD~")
    away.rename(repo.root)
    assert len(found(clone, rev="HEAD~")) == 5
