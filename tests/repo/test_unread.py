"""What could not be read is never clean, and a failure that may pass is never remembered."""

import errno
import json
import os
import sys
from pathlib import Path

import pytest

import holdwater
from tests.support import around, program

CLAIM = "It is 3x faster.\n"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 17\n"
METHODOLOGY = "evidence/methodology.yaml"
FIGURE, FAILED = "unsupported_quantity", "scan_failed"


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("README.md", FAILED),
        ("EVIDENCE.md", FAILED),
        (".holdwater-baseline.json", FAILED),
        ("CLAIMS.yaml", "claims_unreadable"),
        (METHODOLOGY, "declarations_unreadable"),
    ],
)
def test_an_lfs_pointer_is_not_the_file(repo, found_everywhere, path, kind):
    repo.write(path, POINTER)
    assert found_everywhere(repo) == [(kind, path)]
    assert "git lfs pull" in holdwater.check(repo.root).findings[0].detail


@pytest.mark.parametrize("path", [".holdwater.toml", "pyproject.toml", "pack.yaml"])
def test_settings_or_a_pack_that_is_a_pointer_stops_the_check(repo, path):
    repo.write("pyproject.toml", '[tool.holdwater]\nrules = ["pack.yaml"]\n')
    repo.write(path, POINTER.replace("\n", "\r\n"))
    with pytest.raises(holdwater.HoldwaterError, match=f"{path}: is a Git LFS pointer"):
        holdwater.check(repo.root)


def test_a_page_about_pointers_is_prose(repo, found):
    repo.write("README.md", f"{POINTER}\n{CLAIM}")
    assert found(repo) == [(FIGURE, "README.md")]


def test_documents_outside_a_sparse_checkout_are_read(repo, found):
    repo.write("in/a", "")
    repo.write("out/a.md", CLAIM)
    repo.write("out/b.src", CLAIM)
    (repo.root / "out/b.md").symlink_to("b.src")
    repo.commit()
    repo.git("sparse-checkout", "set", "--sparse-index", "in")
    assert found(repo) == [(FIGURE, "out/a.md"), (FIGURE, "out/b.md")]


def found_under_permissions(repo, *args):
    """Check in a process that file permissions hold for, even where the tests run as root."""
    prefix = []
    if os.geteuid() == 0:
        prefix = [program("setpriv"), "--bounding-set=-dac_override,-dac_read_search"]
    result = repo.run(*prefix, sys.executable, "-m", "holdwater", "check", "--format=json", *args)
    assert result.stdout, result.stderr
    return [(finding["kind"], finding["path"]) for finding in json.loads(result.stdout)["findings"]]


def test_a_folder_that_cannot_be_listed_is_not_clean(repo, found):
    repo.write(".holdwater.toml", 'extend-exclude = ["left out"]')
    repo.write(".gitignore", "ignored\n")
    repo.write("tracked/a.md", "Plain.\n")
    repo.commit()
    folders = ["tracked", "it's new", "left out", "ignored", "node_modules"]
    for folder in folders:
        repo.write(f"{folder}/a.md", CLAIM)
        (repo.root / folder).chmod(0)
    try:
        assert found_under_permissions(repo) == [
            (FAILED, "it's new"),
            (FAILED, "tracked"),
            (FAILED, "tracked/a.md"),
        ]
        assert found_under_permissions(repo, "--tracked") == [(FAILED, "tracked/a.md")]
        (repo.root / ".git").rename(repo.root.parent / "away")
        assert found_under_permissions(repo, "tracked") == [(FAILED, "tracked")]
        (repo.root.parent / "away").rename(repo.root / ".git")
    finally:
        for folder in folders:
            (repo.root / folder).chmod(0o755)
    assert found(repo) == [(FIGURE, "it's new/a.md"), (FIGURE, "tracked/a.md")]


@pytest.fixture
def cited(repo):
    repo.write("README.md", "It is [3x](EVIDENCE.md#speedup) faster.\n")
    repo.write("CLAIMS.yaml", "claims: [{id: fast, claim: It is faster, status: guaranteed}]\n")
    repo.measure(
        {"old": around(30), "new": around(10)},
        ["id: speedup, control: /old, treatment: /new, unit: ms"],
        more="claims: [{claim: fast, metric: speedup}]\n",
    )
    repo.holdwater("report")
    repo.commit()
    return repo


def files_read(repo):
    return [path for path in repo.git("ls-files").split() if not path.startswith("src/")]


def empty_the_cache(repo):
    for shelf in (repo.root / ".git/holdwater").iterdir():
        shelf.unlink()


def test_an_io_error_is_forgotten_once_it_has_passed(cited, found, monkeypatch):
    read_bytes = Path.read_bytes
    for path in files_read(cited):

        def failing(file, failing_file=cited.root / path):
            if file == failing_file:
                raise OSError(errno.EIO, "Input/output error")
            return read_bytes(file)

        empty_the_cache(cited)
        with monkeypatch.context() as patch:
            patch.setattr(Path, "read_bytes", failing)
            assert found(cited) != [], path
        assert found(cited) == [], path
        assert holdwater.summarize(cited.root).verdict.publishable, path


def test_a_missing_object_is_forgotten_once_it_is_back(cited, found):
    for path in files_read(cited):
        blob = cited.git("rev-parse", f":{path}")
        stored = cited.root / ".git/objects" / blob[:2] / blob[2:]
        empty_the_cache(cited)
        away = stored.rename(cited.root.parent / "away")
        assert found(cited, staged=True) != [], path
        away.rename(stored)
        assert found(cited, staged=True) == [], path


def test_a_record_that_is_a_pointer_is_not_clean(cited, found_everywhere):
    (record,) = cited.git("ls-files", "evidence/runs/*/*/2*.json").split()
    cited.write(record, POINTER)
    assert ("evidence_unreadable", record) in found_everywhere(cited)
