import pytest

from holdwater.model.errors import UsageError
from holdwater.repo.project import open_project
from holdwater.repo.prose_files import documents


def settings(repo):
    with open_project(repo.root) as project:
        return project.settings


def selected(repo, *paths):
    for path in paths:
        repo.write(path, "text")
    with open_project(repo.root) as project:
        return documents(project)


def test_the_own_file_comes_before_pyproject(repo):
    repo.write("pyproject.toml", '[tool.holdwater]\nstale = "warn"\nreport = "docs/E.md"\n')
    assert (settings(repo).stale, settings(repo).report) == ("warn", "docs/E.md")
    repo.write(".holdwater.toml", "")
    assert (settings(repo).stale, settings(repo).report) == ("error", "EVIDENCE.md")


def test_a_broken_pyproject_that_is_not_about_us_is_left_alone(repo):
    repo.write("pyproject.toml", "[project")
    assert settings(repo).stale == "error"


def test_settings_as_windows_saves_and_types_them(repo):
    repo.write(
        ".holdwater.toml", b"\xef\xbb\xbfclaims = '.\\docs\\C.yaml'\r\nevidence = 'proof/'\r\n"
    )
    assert (settings(repo).claims, settings(repo).runs) == ("docs/C.yaml", "proof/runs")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("extend_exclude = []", "did you mean `extend-exclude`"),
        ("[tool.holdwater]", "under no"),
        ('exclude = "docs"', "no list of strings"),
        ('stale = "never"', "warn"),
        ('report = "../EVIDENCE.md"', "inside the repository"),
        ('report = "/etc/passwd"', "inside the repository"),
        ('report = ".git/hooks/pre-commit"', "inside the repository"),
        ('evidence = "a/../.."', "inside the repository"),
        ('include = ["../*.md"]', "leaves the repository"),
        ('include = ["[z-a]"]', "no valid pattern"),
        ("include = [", "not valid TOML"),
        ("x = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:40],
)
def test_wrong_settings_are_named(repo, text, message):
    repo.write(".holdwater.toml", text)
    with pytest.raises(UsageError, match=message):
        selected(repo, "README.md")


def test_the_default_selection(repo):
    prose = [
        *("README", "pkg/readme.txt", "README.zh-CN.md", "A.MD", "a.markdown", "a.mdx", "a.rst"),
        *("a.adoc", "site/a.html", "llms.txt", "doc/a.txt", "pkg/docs/deep/a.txt", "a\nb.md"),
        *("docs/commands/history.md", "docs/changes-in-behaviour.md", "license-server/README.md"),
        *("docs/license-server.md", "docs/copying-files.md"),
    ]
    other = [
        *("a.txt", "a.py", "README.png", "readme/a.py", "CHANGELOG.md", "pkg/Changes.rst"),
        *(
            "HISTORY.md",
            "docs/release-notes/1.md",
            "RELEASE_NOTES.md",
            "LICENSE.md",
            "LICENSE-MIT.md",
        ),
        *("pkg/HISTORY.md", "LICENSE-fonts.md", "license-apache.md", "THIRD_PARTY_NOTICES.md"),
        *("vendor/a/README.md", "web/node_modules/a/README.md", "tests/fixtures/a.md"),
        *("evidence/tasks/a/prompt.md", "third_party/a.md", "pkg/testdata/a.md"),
    ]
    assert selected(repo, *prose, *other) == sorted(prose)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("exclude = []", ["CHANGELOG.md", "README.md", "docs/a.md", "docs/b.md"]),
        ('exclude = ["docs"]', ["CHANGELOG.md", "README.md"]),
        ('extend-exclude = ["./docs/*", "!b.md"]', ["README.md", "docs/b.md"]),
        ('include = ["*.txt", "/docs/a.md"]', ["docs/a.md", "notes.txt"]),
    ],
)
def test_patterns_follow_gitignore(repo, text, expected):
    repo.write(".holdwater.toml", text)
    files = ("CHANGELOG.md", "README.md", "docs/a.md", "docs/b.md", "notes.txt")
    assert selected(repo, *files) == expected
