import os

import pytest

from holdwater.model.errors import Unreadable, UsageError
from holdwater.repo.git import GitError
from holdwater.repo.project import Source, open_project
from tests.support import Repo

WORKING, TRACKED, STAGED, HEAD = (
    Source(),
    Source(tracked=True),
    Source(staged=True),
    Source(rev="HEAD"),
)
EVERY_SOURCE = pytest.mark.parametrize("source", [WORKING, TRACKED, STAGED, HEAD])


def contents(repo, source):
    with open_project(repo.root, source) as project:
        snapshot = project.snapshot
        return {path: snapshot.text(path) for path in snapshot.paths if snapshot.is_file(path)}


def ids_and_unclean(repo, source=WORKING):
    with open_project(repo.root, source) as project:
        ids = project.snapshot.blob_ids(project.snapshot.paths)
        return ids, project.snapshot.unclean(ids)


def state(repo, source=WORKING):
    with open_project(repo.root, source) as project:
        return project.snapshot.state


def test_each_source_reads_its_own_version(repo):
    repo.write("a", "committed")
    repo.write("gone", "x")
    repo.commit()
    repo.write("a", "staged")
    repo.git("add", "a")
    repo.write("a", "on disk")
    repo.write("new", "untracked")
    repo.write("ignored", "x")
    repo.write(".git/info/exclude", "ignored\n")
    (repo.root / "gone").unlink()

    assert contents(repo, WORKING) == {"a": "on disk", "new": "untracked"}
    assert contents(repo, TRACKED) == {"a": "on disk"}
    assert contents(repo, STAGED) == {"a": "staged", "gone": "x"}
    assert contents(repo, HEAD) == {"a": "committed", "gone": "x"}


@EVERY_SOURCE
def test_odd_names_are_read(repo, source):
    names = ["with space.md", "přečti.md", "two\nlines.md", '"quoted".md', ":(glob)x", "-n", "a\tb"]
    for name in [*names, os.fsdecode(b"latin-\xe9.md")]:
        repo.write(name, "text")
    repo.commit()
    assert len(contents(repo, source)) == len(names) + 1


def test_an_edited_file_has_the_id_that_staging_gives(repo):
    repo.write("was-crlf", b"old\r\n")
    repo.write("edited", b"old\n")
    repo.commit()
    repo.git("config", "core.autocrlf", "true")
    for name in ("was-crlf", "edited", "new\nname"):
        repo.write(name, b"new\r\n")
    (repo.root / "link").symlink_to("nowhere")
    index, objects = (repo.root / ".git/index").read_bytes(), repo.git("count-objects")

    before, unclean = ids_and_unclean(repo)

    assert unclean == ["edited", "link", "new\nname", "was-crlf"]
    assert ((repo.root / ".git/index").read_bytes(), repo.git("count-objects")) == (index, objects)
    repo.git("add", "-A")
    assert ids_and_unclean(repo, STAGED) == (before, [])


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_that_git_was_told_to_overlook_is_seen(repo, flag):
    repo.write("a", "one")
    repo.commit()
    repo.git("update-index", flag, "a")
    assert ids_and_unclean(repo)[1] == []
    repo.write("a", "two")
    assert ids_and_unclean(repo)[1] == ["a"]


def test_a_sparse_checkout_is_read_whole(repo):
    repo.write("in/a", "a")
    repo.write("out/b", "b")
    repo.commit()
    repo.git("sparse-checkout", "set", "in")
    assert not (repo.root / "out").exists()
    assert contents(repo, WORKING) == {"in/a": "a", "out/b": "b"}


def test_a_file_that_is_only_announced_is_not_staged(repo):
    repo.write("announced", "text")
    repo.write("empty", "")
    repo.git("add", "empty")
    repo.git("add", "-N", "announced")
    assert contents(repo, STAGED) == {"empty": ""}
    assert ids_and_unclean(repo, TRACKED)[1] == ["announced"]


def test_an_announced_file_is_known_though_it_is_empty(repo):
    repo.write("announced", "")
    repo.git("add", "-N", "announced")
    with open_project(repo.root, TRACKED) as project:
        assert list(project.snapshot.announced) == ["announced"]


@EVERY_SOURCE
def test_a_link_that_leads_out_is_not_followed(repo, source):
    (repo.root.parent / "outside").write_text("outside")
    (repo.root / "link").symlink_to("../outside")
    repo.commit()
    with open_project(repo.root, source) as project, pytest.raises(Unreadable, match="leads out"):
        project.snapshot.read("link")


def test_a_folder_that_became_a_link_is_not_followed(repo):
    repo.write("docs/a", "text")
    repo.commit()
    (repo.root / "docs").rename(repo.root.parent / "outside")
    (repo.root / "docs").symlink_to("../outside")
    with open_project(repo.root, TRACKED) as project, pytest.raises(Unreadable):
        project.snapshot.read("docs/a")


@EVERY_SOURCE
def test_a_file_over_the_limit_is_refused_and_the_next_is_read(repo, source):
    repo.write("big", b"x" * 2_000_001)
    repo.write("small", "text")
    repo.commit()
    with open_project(repo.root, source) as project:
        with pytest.raises(Unreadable, match="over the limit of 2 MB"):
            project.snapshot.read("big", 2_000_000)
        assert project.snapshot.read("small") == b"text"


@EVERY_SOURCE
def test_generated_files_are_known_by_their_attribute(repo, source):
    repo.write(
        ".gitattributes", "a linguist-generated\nb linguist-generated=true\nc -linguist-generated\n"
    )
    repo.commit()
    with open_project(repo.root, source) as project:
        assert project.snapshot.generated(["a", "b", "c", "d"]) == {"a", "b"}


def test_a_submodule_counts_by_its_commit_and_its_edits(repo):
    library = Repo(repo.root.parent / "library")
    library.write("a", "one")
    library.git("init", "-q")
    library.commit()
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "lib")
    repo.commit()
    inner, states = Repo(repo.root / "lib"), [state(repo)]
    assert ids_and_unclean(repo)[1] == []

    inner.write("a", "two")
    states.append(state(repo))
    assert ids_and_unclean(repo)[1] == ["lib"]

    for message in ("moved", "moved again"):
        inner.commit(message)
        states.append(state(repo))
        assert ids_and_unclean(repo)[0]["lib"] == inner.git("rev-parse", "HEAD")
    assert len(set(states)) == 4


def test_a_conflict_is_read_from_disk_and_refused_in_the_index(repo):
    repo.write("a", "base\n")
    repo.commit()
    for branch in ("other", "ours"):
        repo.git("checkout", "-qb", branch, "main")
        repo.write("a", f"{branch}\n")
        repo.commit()
    assert repo.run("git", "merge", "other").returncode == 1

    assert "<<<<<<<" in contents(repo, WORKING)["a"]
    assert ids_and_unclean(repo)[1] == ["a"]
    with pytest.raises(Unreadable, match="merge conflict"):
        contents(repo, STAGED)


def test_an_edit_that_keeps_size_and_time_changes_the_state(repo):
    path = repo.write("a", "3x")
    before, times = state(repo), path.stat()
    path.write_text("9x")
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert state(repo) != before


def test_a_hook_of_another_repository_does_not_redirect_us(repo, monkeypatch):
    other = Repo(repo.root.parent / "other")
    other.write("theirs", "x")
    other.git("init", "-q")
    other.commit()
    repo.write("ours", "x")
    repo.commit()
    monkeypatch.setenv("GIT_DIR", str(other.root / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(other.root / ".git/index"))
    assert contents(repo, STAGED) == {"ours": "x"}


def test_a_repository_whose_git_folder_is_elsewhere(repo, monkeypatch):
    repo.write("a", "x")
    repo.commit()
    monkeypatch.setenv("GIT_DIR", str((repo.root / ".git").rename(repo.root.parent / "bare")))
    monkeypatch.setenv("GIT_WORK_TREE", str(repo.root))
    assert contents(repo, TRACKED) == {"a": "x"}


def test_outside_git_only_named_paths_open(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.md").write_text("a")
    (tmp_path / "b.md").write_text("b")
    with open_project(tmp_path, named=["docs"]) as project:
        assert project.snapshot.paths == ["docs/a.md"]
    with pytest.raises(GitError, match="not in a git repository"), open_project(tmp_path):
        pass


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"named": ["../x.md"]}, "outside the repository"),
        ({"source": Source(rev="--all")}, "names no commit"),
        ({"source": Source(tracked=True, staged=True)}, "give one of them"),
    ],
)
def test_wrong_arguments(repo, options, message):
    with pytest.raises(UsageError, match=message), open_project(repo.root, **options):
        pass


def test_all_worktrees_share_one_git_folder_whatever_the_repository_is_called(tmp_path):
    root = tmp_path.resolve() / "worktrees"
    root.mkdir()
    repo = Repo(root)
    repo.git("init", "-q")
    repo.write("README.md", "text")
    repo.commit()
    repo.git("worktree", "add", "-q", "../linked")
    for folder in (root, tmp_path / "linked"):
        with open_project(folder) as project:
            assert project.git.common_folder == root / ".git"
