"""`init` gives a new set-up `block = "sure"`, and leaves all other settings as they are."""

import pytest

from holdwater.repo.project import open_project
from holdwater.setup.scaffold import init

OWN, PROJECT = ".holdwater.toml", "pyproject.toml"


def settings(repo):
    with open_project(repo.root) as project:
        return project.settings.block, project.settings.stale


@pytest.mark.parametrize("pyproject", ["[broken", '[project]\ndependencies = ["holdwater"]\n'])
def test_without_settings_a_file_of_our_own_is_written(repo, pyproject):
    repo.write(PROJECT, pyproject)
    init(repo.root)
    assert repo.read(OWN) == 'block = "sure"\n'
    assert repo.read(PROJECT) == pyproject


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        (OWN, '\ufeff# Ours.\nstale = "warn"\n', ""),
        (PROJECT, "[a]\nb = 1\n[tool.holdwater]  # ours\n", 'stale = "warn"\n[tool.ruff]\n'),
        (PROJECT, "\ufeff[tool.holdwater]\n", 'stale = "warn"'),
    ],
)
def test_existing_settings_gain_one_line(repo, path, before, after, line_end):
    repo.write(path, f"{before}{after}".replace("\n", line_end).encode())
    init(repo.root)
    assert repo.read(path) == f'{before}block = "sure"\n{after}'.replace("\n", line_end)
    assert settings(repo) == ("sure", "warn")


def test_a_last_line_without_an_end_is_kept(repo):
    repo.write(OWN, 'stale = "warn" # why')
    init(repo.root)
    assert settings(repo) == ("sure", "warn")


def test_a_choice_that_was_made_is_kept(repo):
    repo.write(PROJECT, '[tool.holdwater]\nblock = "all"\n')
    assert PROJECT not in init(repo.root).written
    assert settings(repo) == ("all", "error")


def test_settings_with_no_heading_are_left_to_the_user(repo):
    repo.write(PROJECT, '[tool]\nholdwater = {stale = "warn"}\n')
    assert 'add block = "sure" to the settings in pyproject.toml' in repo.holdwater("init").stdout
    assert settings(repo) == ("all", "warn")


@pytest.mark.parametrize("missing", ["evidence/methodology.yaml", ".pre-commit-config.yaml"])
def test_an_older_set_up_lets_nothing_new_through(repo, missing):
    init(repo.root)
    (repo.root / OWN).unlink()
    (repo.root / missing).unlink()
    assert init(repo.root).written == (missing,)


@pytest.mark.parametrize("target", ["python/pyproject.toml", "gone.toml"])
def test_a_linked_pyproject_without_our_settings_is_no_obstacle(repo, target):
    repo.write("python/pyproject.toml", '[project]\nname = "a"\n')
    (repo.root / PROJECT).symlink_to(target)
    init(repo.root)
    assert repo.read(OWN) == 'block = "sure"\n'


@pytest.mark.parametrize(("path", "heading"), [(PROJECT, "[tool.holdwater]\n"), (OWN, "")])
def test_linked_settings_are_neither_written_nor_hidden(repo, path, heading):
    repo.write("real.toml", f'{heading}stale = "warn"\n')
    (repo.root / path).symlink_to("real.toml")
    assert init(repo.root, ci="github").missing_settings == ['block = "sure"']
    assert settings(repo) == ("all", "warn")
