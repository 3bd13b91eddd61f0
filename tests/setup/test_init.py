import pytest
from ruamel.yaml import YAML

import holdwater
from holdwater.evidence.methodology import parse_methodology
from holdwater.setup.hook_config import CONFIG, HOOK
from holdwater.setup.scaffold import init
from tests.support import PROJECT

OTHER = "- repo: https://example.com/hooks  # theirs\n  rev: v1\n  hooks:\n  - id: a\n"


def load(text):
    return YAML(typ="safe", pure=True).load(text)


def test_a_new_repository_gets_valid_files_and_the_next_steps(repo):
    first = repo.holdwater("init").stdout
    assert "holdwater refresh" in first
    assert "pre-commit install" in first
    assert repo.run("pre-commit", "validate-config", CONFIG).returncode == 0
    assert holdwater.check(repo.root).ok
    assert holdwater.summarize(repo.root).present

    repo.commit()
    assert repo.run("pre-commit", "install").returncode == 0
    assert "pre-commit install" not in repo.holdwater("init").stdout
    assert repo.git("status", "--porcelain") == ""


def test_the_commented_suite_is_valid_once_uncommented(repo):
    init(repo.root)
    head, suite, _ = repo.read("evidence/methodology.yaml").split("\n\n")
    lines = (line[2:] for line in suite.splitlines())
    methodology = parse_methodology("m", "\n".join([head, *lines]))
    assert [metric.id for metric in methodology.metrics] == ["speedup"]


def test_the_local_hook_is_the_published_one():
    (local,) = load(HOOK)[0]["hooks"]
    published = load((PROJECT / ".pre-commit-hooks.yaml").read_text())[0]
    assert {key: published[key] for key in local} == local | {"language": "python"}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"# Our hooks.\nrepos:\n{OTHER}", "\n# About CI.\nci:\n  skip: [a]\n"),
        (f"\ufeff---\nfail_fast: true\nrepos:\n{OTHER}", "...\n"),
        (f"repos:\n{OTHER}".rstrip(), ""),
        (
            "repos:\n    # first\n    -   repo: meta\n"
            "        hooks: [\n          {id: a},\n        ]\n",
            "",
        ),
        ("repos:  # none yet\n", "exclude: x\n"),
        ("# Only a comment.\n", ""),
    ],
)
def test_the_hook_is_added_and_every_other_byte_stays(repo, before, after, line_end):
    before, after = (text.replace("\n", line_end) for text in (before, after))
    repo.write(CONFIG, (before + after).encode())
    assert init(repo.root).has_hook
    text = repo.read(CONFIG)
    assert text.startswith(before)
    assert text.endswith(after)
    assert text.count("\n") == text.count(line_end)
    assert load(text)["repos"][-1] == load(HOOK)[0]
    assert init(repo.root).written == ()


def test_an_empty_list_gets_the_hook(repo):
    repo.write(CONFIG, "repos: []  # none\n")
    init(repo.root)
    assert load(repo.read(CONFIG)) == {"repos": load(HOOK)}
    assert "# none" in repo.read(CONFIG)


def test_a_layout_that_we_cannot_extend_is_left_with_the_entry_to_paste(repo):
    text = "repos: [{repo: meta, hooks: [{id: identity}]}]\n"
    repo.write(CONFIG, text)
    assert HOOK in repo.holdwater("init").stdout
    assert repo.read(CONFIG) == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".pre-commit-config.yml", "repos:\n- repo: meta\n  hooks: [{id: identity}]\n"),
        ("prek.toml", '# Ours.\r\n[[repos]]\r\nrepo = "meta"\r\nhooks = [{id = "identity"}]'),
    ],
)
def test_a_file_that_only_prek_reads_gets_the_hook_and_no_rival(repo, tmp_path, name, text):
    repo.write(name, text.encode())
    assert "prek install" in repo.holdwater("init").stdout
    assert repo.read(name).startswith(text)
    assert not (repo.root / CONFIG).exists()
    assert init(repo.root).written == ()
    repo.git("add", "-A")
    listed = repo.run("env", f"PREK_HOME={tmp_path / 'prek'}", "prek", "list").stdout
    assert listed.split() == [".:identity", ".:holdwater"]


def test_a_hook_of_another_name_that_runs_the_check_is_enough(repo):
    hook = "{id: claims, entry: uv run holdwater check}"
    repo.write(CONFIG, f"repos:\n- repo: local\n  hooks:\n  - {hook}\n")
    assert CONFIG not in init(repo.root).written


def test_nothing_is_overwritten_or_half_done(repo):
    repo.write(CONFIG, "repos: [")
    result = repo.holdwater("init")
    assert (result.returncode, (repo.root / "evidence").exists()) == (2, False)
    assert CONFIG in result.stderr

    repo.write(CONFIG, "")
    repo.write(".gitignore", "evidence\n")
    repo.write("evidence/methodology.yaml", "mine")
    init(repo.root)
    assert repo.read("evidence/methodology.yaml") == "mine"
