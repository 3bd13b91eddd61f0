"""An input whose content is not in the working tree is refused, before anything is measured."""

import pytest

from tests.recording.suites import LFS_POINTER, declare, records, stored, suite
from tests.support import Repo

KINDS = {
    "benchmark": {"freshness_inputs": ["src", "data"]},
    "exact": {"kind": "exact", "freshness_inputs": ["src", "data"]},
    "seeds": {
        "kind": "context",
        "seeds": ["data"],
        "selected": "echo",
        "command": None,
        "format": None,
    },
}


def add_submodule(repo, folder, path, files):
    library = Repo(folder)
    for name, content in files.items():
        library.write(name, content)
    library.git("init", "-q")
    library.commit()
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, path)
    repo.commit()


def refusal(repo, cli):
    code, _, err = cli("record")
    assert (code, stored(repo)) == (1, {})
    return err


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_an_input_outside_the_sparse_checkout_is_refused(repo, cli, kind, index):
    declare(repo, suite(**KINDS[kind]))
    repo.write("data/big.txt", "text")
    repo.commit()
    repo.git("sparse-checkout", "set", index, "src", "evidence")
    err = refusal(repo, cli)
    assert "outside the sparse checkout: data/big.txt" in err
    assert "git sparse-checkout add" in err


def test_a_sparse_checkout_records_when_it_holds_the_inputs_or_a_tag_is_measured(repo, cli):
    declare(repo, suite(), suite(id="old", as_of="v1", **KINDS["benchmark"]))
    repo.write("data/big.txt", "text")
    repo.commit()
    repo.git("tag", "v1")
    repo.git("sparse-checkout", "set", "src", "evidence")
    assert (cli("record").code, len(records(repo))) == (0, 2)


@pytest.mark.parametrize("kind", KINDS)
def test_a_submodule_that_is_not_checked_out_is_refused(repo, cli, tmp_path, kind):
    declare(repo, suite(**KINDS[kind]))
    add_submodule(repo, tmp_path / "library", "data/lib", {"a.c": "int a;"})
    repo.git("submodule", "deinit", "-q", "data/lib")
    err = refusal(repo, cli)
    assert "not checked out: data/lib; run `git submodule update --init" in err


@pytest.mark.parametrize("as_of", [None, "v1"])
def test_a_submodule_of_a_submodule_is_needed_too(repo, cli, tmp_path, as_of):
    declare(repo, suite(as_of=as_of))
    add_submodule(repo, tmp_path / "outer", "src/lib", {"a.c": "int a;"})
    outer = Repo(repo.root / "src/lib")
    add_submodule(outer, tmp_path / "inner", "deep", {"b.c": "int b;"})
    repo.commit()
    repo.git("tag", "v1")
    outer.git("submodule", "deinit", "-q", "deep")
    assert "not checked out: src/lib/deep" in refusal(repo, cli)


def test_the_build_may_fetch_what_is_missing_and_its_failure_names_the_cause(repo, cli, tmp_path):
    declare(repo, suite(build="cat src/lib/a.c"))
    add_submodule(repo, tmp_path / "library", "src/lib", {"a.c": "int a;"})
    repo.git("submodule", "deinit", "-q", "src/lib")
    assert "not checked out: src/lib" in refusal(repo, cli)
    declare(repo, suite(build="git submodule update --init"))
    assert cli("record").code == 0


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("as_of", "remedy"), [(None, "lfs pull"), ("v1", "lfs fetch origin v1")])
def test_an_lfs_pointer_is_refused(repo, cli, kind, as_of, remedy):
    declare(repo, suite(as_of=as_of, **KINDS[kind]))
    repo.write("data/big.bin", LFS_POINTER)
    repo.commit()
    repo.git("tag", "v1")
    err = refusal(repo, cli)
    assert "LFS pointer in place of the content: data/big.bin" in err
    assert remedy in err


def test_an_lfs_pointer_in_a_submodule_is_refused(repo, cli, tmp_path):
    declare(repo, suite())
    add_submodule(repo, tmp_path / "library", "src/lib", {"big.bin": LFS_POINTER})
    assert "content: src/lib/big.bin" in refusal(repo, cli)


def test_an_unstaged_input_under_a_clean_filter_is_current_once_committed(repo, cli):
    repo.git("config", "filter.upper.clean", "tr a-z A-Z")
    repo.write(".gitattributes", "*.txt filter=upper\n")
    repo.write("src/a.txt", "text\n")
    declare(repo, suite())
    assert cli("record").code == 0
    repo.commit()
    (manifest,) = repo.root.glob("evidence/runs/speed/*/manifest.json")
    assert repo.git("rev-parse", "HEAD:src/a.txt") in manifest.read_text()
    assert "nothing to record" in cli("record").out


def test_a_tag_whose_files_a_partial_clone_lacks_is_refused(repo, tmp_path):
    declare(repo, suite(as_of="v1", **KINDS["benchmark"]))
    repo.write("data/big.txt", "old")
    repo.commit()
    repo.git("tag", "v1")
    repo.write("data/big.txt", "new")
    repo.commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--filter=blob:none", repo.root.as_uri(), tmp_path / "partial")
    partial = Repo(tmp_path / "partial")
    result = partial.holdwater("record")
    assert (result.returncode, stored(partial)) == (1, {})
    assert "data/big.txt" in result.stderr
