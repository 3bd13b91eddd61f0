"""Which files a suite depends on, and what is said where they are not there."""

import pytest

from holdwater.evidence.digests import digests_of, set_of
from holdwater.evidence.inputs import inputs_of_suites
from holdwater.evidence.methodology import load_methodology
from holdwater.model.errors import Unreadable
from holdwater.repo.git import FETCH_ALL
from holdwater.repo.project import Source, open_project
from tests.support import Repo

METHODOLOGY = "evidence/methodology.yaml"
EXACT = "kind: exact, command: x, format: json"
CONTEXT = "kind: context, selected: x"
LIVE = "kind: live, harness: codex, control: a, treatment: b, repetitions: 1, timeout_s: 9"
VARIANTS = """\
variants:
  - {id: a, role: control, title: A, description: A}
  - {id: b, role: treatment, title: B, description: B}
publication:
  {min_valid_pairs: 1, min_categories: 1, min_pairs_per_category: 1, min_repetitions: 1,
   min_valid_pair_rate_bp: 1, max_interval_width_bp: 1, require_current: true}
"""
TASK = "{category: c, fixture: ../../app, prompts: [p], acceptance: p, reference: p, verify: x}"
WORKING_TREE = "the files that git does not ignore"


def declare(repo, kind, *keys):
    """Declare the suite `s`, which starts on line 3. Each of `keys` has a line of its own."""
    suite = ",\n     ".join([f"id: s, {kind}", *keys])
    repo.write(METHODOLOGY, f"version: 1\nsuites:\n  - {{{suite}}}\n{VARIANTS}")


def inputs(repo, **options):
    with open_project(repo.root, **options) as project:
        return inputs_of_suites(project, load_methodology(project))["s"]


def refusal(repo, **options):
    with pytest.raises(Unreadable) as raised:
        inputs(repo, **options)
    return str(raised.value).removeprefix(f"{METHODOLOGY}:")


def write_files(repo, *paths):
    for path in paths:
        repo.write(path, path)


def test_the_digests_are_those_of_the_files_that_the_patterns_select(repo):
    write_files(repo, "src/a", "src/b.tmp", "other")
    declare(repo, EXACT, "freshness_inputs: [src, '!*.tmp']")
    repo.commit()
    with open_project(repo.root) as project:
        methodology = load_methodology(project)
        assert inputs_of_suites(project, None) == {}
    found = inputs(repo)
    assert found.files == {"src/a": repo.git("rev-parse", ":src/a")}
    assert found.digests == digests_of(methodology, methodology.suites[0], found.files)
    assert (found.digests.scheme, found.set_id) == (1, set_of(found.digests))
    assert (found.unclean, found.seeds, found.tasks) == ((), (), ())


def test_evidence_claims_and_the_report_are_no_inputs(repo):
    write_files(repo, "EVIDENCE.md", "docs/CLAIMS.yaml", "evidence/runs/a", "evidence/runs.sh")
    declare(repo, EXACT, "freshness_inputs: ['*']")
    assert list(inputs(repo).files) == ["evidence/runs.sh"]


def test_the_cache_tells_patterns_files_and_deletions_apart(repo):
    write_files(repo, "a/1", "a/2", "b/1")
    declare(repo, EXACT, "freshness_inputs: [a]")
    repo.commit()
    assert list(inputs(repo).files) == ["a/1", "a/2"]
    (repo.root / "a/2").unlink()
    assert (list(inputs(repo).files), inputs(repo).unclean) == (["a/1"], ("a/2",))
    repo.commit()
    assert inputs(repo).unclean == ()
    declare(repo, EXACT, "freshness_inputs: [b]")
    assert list(inputs(repo).files) == ["b/1"]


def test_a_link_is_an_input_by_its_text_and_is_no_seed(repo):
    write_files(repo, "src/a", "samples/one", "lib/b")
    (repo.root / "samples/link").symlink_to("../lib/b")
    declare(repo, CONTEXT, "freshness_inputs: [src]", "seeds: [samples]")
    repo.commit()
    found = inputs(repo)
    assert list(found.files) == ["samples/link", "samples/one", "src/a"]
    assert found.files["samples/link"] == repo.git("rev-parse", ":samples/link")
    assert found.seeds == ("samples/one",)


def test_a_submodule_matches_a_pattern_for_a_folder(repo):
    declare(repo, EXACT, "freshness_inputs: [lib/]")
    (repo.root / "lib").mkdir()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib")
    assert inputs(repo).files == {"lib": "1" * 40}


def test_a_live_suite_depends_on_all_that_its_tasks_name(repo):
    write_files(repo, "src/a", "tasks/notes", "tasks/t/p", "app/main", "apple")
    repo.write("shared.yaml", TASK)
    (repo.root / "tasks/t/task.yaml").symlink_to("../../shared.yaml")
    declare(repo, LIVE, "freshness_inputs: [src]", "tasks: ./tasks")
    found = inputs(repo)
    assert [task.id for task in found.tasks] == ["t"]
    own = ["tasks/notes", "tasks/t/p", "tasks/t/task.yaml"]
    assert list(found.files) == ["app/main", "shared.yaml", "src/a", *own]


def test_a_suite_with_a_tag_has_the_files_of_that_tag(repo):
    write_files(repo, "src/old")
    repo.commit()
    repo.git("tag", "v1")
    write_files(repo, "src/new")
    declare(repo, EXACT, "freshness_inputs: [src]", "as_of: v1")
    assert list(inputs(repo).files) == ["src/old"]


NOTHING = f"matches nothing in {WORKING_TREE}; correct it, or `git add` its files"


@pytest.mark.parametrize(
    ("suite", "message"),
    [
        ([EXACT, "freshness_inputs: [src, b]"], f"4: the pattern `b` {NOTHING}"),
        ([EXACT, "freshness_inputs: [src, '!c', b]"], f"4: the pattern `b` {NOTHING}"),
        ([EXACT, "freshness_inputs: ['!b']"], f"4: the pattern `!b` {NOTHING}"),
        ([CONTEXT, "freshness_inputs: [src]", "seeds: [b]"], f"5: the pattern `b` {NOTHING}"),
        (
            [EXACT, "freshness_inputs: [../b]"],
            "4: the pattern `../b` leaves the repository; correct it",
        ),
        (
            [EXACT, "freshness_inputs: [src]", "as_of: v1"],
            f"5: there is no tag `v1`; create it or, {FETCH_ALL}",
        ),
        (
            [LIVE, "freshness_inputs: [src]", "tasks: src"],
            f"5: src holds no task in {WORKING_TREE}; give each task a subfolder with a task.yaml",
        ),
    ],
)
def test_a_refusal_has_the_line_of_its_key(repo, suite, message):
    write_files(repo, "src/a")
    declare(repo, *suite)
    assert refusal(repo) == message


def test_inputs_in_a_folder_that_cannot_be_listed_are_unknown(repo):
    write_files(repo, "src/a")
    declare(repo, EXACT, "freshness_inputs: [src]")
    with open_project(repo.root) as project:
        methodology = load_methodology(project)
        project.snapshot.unlisted = [Unreadable("data", "cannot be listed", "mend it")]
        assert list(inputs_of_suites(project, methodology)["s"].files) == ["src/a"]
        project.snapshot.unlisted = [Unreadable("src/data", "cannot be listed", "mend it")]
        with pytest.raises(Unreadable, match=r":4: src/data cannot be listed; mend it$"):
            inputs_of_suites(project, methodology)


def test_outside_git_there_are_no_inputs(tmp_path):
    folder = Repo(tmp_path)
    declare(folder, EXACT, "freshness_inputs: [src]")
    assert refusal(folder, named=["."]) == (
        "3: evidence cannot be checked outside a git repository; check a clone instead"
    )


def test_a_file_that_becomes_a_submodule_is_matched_as_a_folder(repo):
    write_files(repo, "vendor/a/code", "vendor/b")
    declare(repo, EXACT, "freshness_inputs: ['vendor/*/']")
    repo.commit()
    assert list(inputs(repo, source=Source(staged=True)).files) == ["vendor/a/code"]
    commit = repo.git("rev-parse", "HEAD")
    repo.git("update-index", "--cacheinfo", f"160000,{commit},vendor/b")
    assert list(inputs(repo, source=Source(staged=True)).files) == ["vendor/a/code", "vendor/b"]
