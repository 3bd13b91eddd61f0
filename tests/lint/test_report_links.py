"""Citations that do not land, the paths that `--fix` writes for them, and the link to paste."""

import pytest

from holdwater.markup.markups import citation_syntax
from holdwater.model.errors import UsageError
from holdwater.model.findings import Kind
from tests.lint.bench import outcome

CITED = "It is [3x]({}#speedup) faster.\n"
URL = "https://example.com/evidence/"
MKDOCS = {"mkdocs.yml": "site_name: x\n"}
SPHINX = {"docs/conf.py": "extensions = ['myst_parser']\n", "docs/index.rst": ""}


def checked(repo, files, **options):
    for path, text in files.items():
        repo.write(path, text)
    return outcome(repo, **options)


def setting(line):
    return {".holdwater.toml": line}


PAGES = {
    "docs/a.md": "It is [3x]({0}?plain=1#speedup 'EVIDENCE.md') faster.\n",
    "docs/b.md": "It is [3x][r] faster.\n\nIt is [3x][r] quicker.\n\n[r]: <{0}#speedup>\n",
    "docs/c.md": "[![speed](https://img.shields.io/badge/speed-3x_faster-red)]({0}#speedup)\n",
    "docs/d.md": "|a|[MB/s]({0}#decode)|\n|-|-|\n| lz4 | 500 |\n| xz | 150 |\n",
    "docs/e.md": "See [the evidence]({0}#speedup).\n",
    "docs/a.mdx": "It is [3x]({0}#speedup) faster.\n",
    "docs/a.rst": "It is `3x <{0}#speedup>`__ faster.\n",
    "docs/b.rst": "It is `3x`_ faster.\n\n.. _3x: {0}#speedup\n",
    "docs/a.adoc": "It is link:{0}#speedup[3x] faster.\n",
    "docs/b.adoc": ":report: {0}\n\nIt is link:{{report}}#speedup[3x] faster.\n",
    "docs/a.html": '<p>It is <a href="{0}#speedup">3x</a> faster.</p>\n',
    "docs/README.txt": "It is [3x]({0}#speedup) faster.\n",
}


def test_a_dead_link_is_one_warning_and_is_mended_in_every_markup(measured):
    result = checked(measured, {path: text.format("EVIDENCE.md") for path, text in PAGES.items()})
    assert not result.errors
    assert [warning.path for warning in result.warnings] == sorted(PAGES)
    assert {(it.kind, it.problem, it.remedy, it.location.source) for it in result.warnings} == {
        (
            Kind.CITATION_DEAD_LINK,
            '"EVIDENCE.md" leads to docs/EVIDENCE.md, and the report is EVIDENCE.md',
            "holdwater check --fix writes ../EVIDENCE.md",
            "EVIDENCE.md",
        )
    }
    assert not outcome(measured, fix=True, strict=True).errors
    for path, text in PAGES.items():
        assert measured.read(path) == text.format("../EVIDENCE.md")


def test_a_path_and_a_figure_are_mended_in_one_table(measured):
    def table(address, speed):
        header = citation_syntax("a.rst", "MB/s", f"{address}#decode")
        border = f"===  {'=' * len(header)}\n"
        return f"{border}     {header}\n{border}lz4  {speed}\n{border}"

    checked(measured, {"docs/a.rst": table("EVIDENCE.md", 70)}, fix=True)
    assert measured.read("docs/a.rst") == table("../EVIDENCE.md", 500)


@pytest.mark.parametrize(
    ("page", "address", "files"),
    [
        ("README.md", "./EVIDENCE.md", {}),
        ("docs/a/b.md", "../../EVIDENCE.md", {}),
        ("docs/a.md", "/EVIDENCE.md", {}),
        ("README.md", "https://github.com/a/b/blob/release/2/EVIDENCE.md", {}),
        ("README.md", "https://example.com/any/EVIDENCE.md", {}),
        ("README.md", "EVIDENCE.md", setting(f'report-url = "{URL}"')),
        ("README.md", URL.rstrip("/"), setting(f'report-url = "{URL}"')),
        ("docs/a.md", URL, MKDOCS | setting(f'report-url = "{URL}"')),
        ("docs/a.md", "../EVIDENCE.md", {"mkdocs.yml": "docs_dir: 'pages' # here\n"}),
        ("docs/a.md", "../EVIDENCE.md", {"docs/conf.py": "PORT = 80\n"}),
        ("site/versioned_docs/1/a.md", "EVIDENCE.md", {}),
    ],
)
def test_a_citation_that_lands_is_silent(measured, page, address, files):
    result = checked(measured, {**files, page: CITED.format(address)}, strict=True)
    assert not result.errors
    assert [standing.metric for standing in result.standings] == ["speedup"]


@pytest.mark.parametrize(
    ("page", "typed", "mended", "files"),
    [
        ("README.md", "../EVIDENCE.md", "EVIDENCE.md", {}),
        ("README.md", "EVIDENCE.html", "EVIDENCE.md", {}),
        ("README.md", "a/EVIDENCE.md", URL, setting(f'report-url = "{URL}"')),
        ("README.md", "EVIDENCE.md", "a%20b/EVIDENCE.md", setting('report = "a b/EVIDENCE.md"')),
        (
            "README.md",
            "https://github.com/a/b/blob/main/EVIDENCE.md",
            "https://github.com/a/b/blob/main/docs/EVIDENCE.md",
            setting('report = "docs/EVIDENCE.md"'),
        ),
        ("docs/a.md", "../EVIDENCE.md", URL, MKDOCS | setting(f'report-url = "{URL}"')),
    ],
)
def test_the_address_that_a_fix_writes(measured, page, typed, mended, files):
    result = checked(measured, {**files, page: CITED.format(typed)}, fix=True, strict=True)
    assert (measured.read(page), result.errors) == (CITED.format(mended), ())


def test_an_address_in_pieces_is_left_to_its_author(measured):
    page = ":up: ../..\n\nIt is link:{up}/EVIDENCE.md#speedup[3x] faster.\n"
    result = checked(measured, {"docs/a.adoc": page}, fix=True)
    assert [warning.remedy for warning in result.warnings] == ["link to ../EVIDENCE.md#speedup"]
    assert measured.read("docs/a.adoc") == page


def test_a_symbolic_link_brings_the_report_into_a_site(measured):
    assert checked(measured, MKDOCS | {"docs/a.md": CITED.format("EVIDENCE.md")}).warnings
    (measured.root / "docs/EVIDENCE.md").symlink_to("../EVIDENCE.md")
    assert not outcome(measured, strict=True).errors


def test_a_link_that_leaves_its_site_warns_from_the_day_that_there_is_a_site(measured):
    page = CITED.format("../EVIDENCE.md")
    assert not checked(measured, {"docs/a.md": page}).warnings
    result = checked(measured, MKDOCS, fix=True)
    assert (result.errors, measured.read("docs/a.md")) == ((), page)
    assert [warning.finding().detail for warning in result.warnings] == [
        '"../EVIDENCE.md" leads out of the MkDocs site; for the MkDocs site to hold the report, '
        'set report = "docs/EVIDENCE.md" in .holdwater.toml, then run holdwater check --fix'
    ]


@pytest.mark.parametrize(
    ("page", "files", "remedy"),
    [
        ("README.md", MKDOCS, "cite it: [3x](EVIDENCE.md#speedup)"),
        ("README.md", setting(f'report-url = "{URL}"'), f"cite it: [3x]({URL}#speedup)"),
        (
            "web/pages/a/b.md",
            {"web/mkdocs.yaml": "docs_dir: pages/\n", "pyproject.toml": "[tool.holdwater]\n"},
            'for the MkDocs site to hold the report, set report = "web/pages/EVIDENCE.md" in '
            "[tool.holdwater] of pyproject.toml; cite it: [3x](../EVIDENCE.md#speedup)",
        ),
        (
            "docs/a.rst",
            SPHINX | {"docs/conf.py": ""},
            'for the Sphinx site to hold the report, set report = "docs/EVIDENCE.md" in '
            ".holdwater.toml and add myst_parser to the extensions in docs/conf.py; "
            "cite it: `3x <EVIDENCE.html#speedup>`__",
        ),
        (
            "guide/a.mdx",
            {"web/docusaurus.config.ts": "({docs: {versions: {a: 1}, path: '../guide'}})"},
            'for the Docusaurus site to hold the report, set report = "guide/EVIDENCE.md" in '
            ".holdwater.toml; cite it: [3x](EVIDENCE.md#speedup)",
        ),
        (
            "docs/a.md",
            MKDOCS | setting(f'report = "docs/proof.md"\nreport-url = "{URL}"'),
            "cite it: [3x](proof.md#speedup)",
        ),
    ],
)
def test_the_link_to_paste(measured, page, files, remedy):
    result = checked(measured, {**files, page: "It is 3x faster.\n"})
    assert [error.remedy for error in result.errors] == [remedy]


def test_a_second_site_is_not_told_to_take_the_report_from_the_first(measured):
    files = {"en/mkdocs.yml": "", "zh/mkdocs.yml": "", "zh/docs/a.md": CITED.format("EVIDENCE.md")}
    result = checked(measured, files | setting('report = "en/docs/EVIDENCE.md"'), fix=True)
    assert [warning.remedy for warning in result.warnings] == [
        "the report is in the site en/docs, so set report-url in .holdwater.toml, "
        "then run holdwater check --fix"
    ]


def test_a_report_that_was_moved_into_a_site_is_accepted_and_then_rewritten(measured):
    files = SPHINX | setting('report = "docs/EVIDENCE.md"')
    result = checked(measured, files | {"docs/EVIDENCE.md": measured.read("EVIDENCE.md")})
    assert (result.errors, [it.kind for it in result.warnings]) == ((), [Kind.REPORT_STALE])
    assert not outcome(measured, fix=True, strict=True).errors
    assert "\n(speedup)=\n" in measured.read("docs/EVIDENCE.md")


@pytest.mark.parametrize("value", ['"EVIDENCE.md"', f'"{URL}#top"', '"https://a.b/c d"', "1"])
def test_a_wrong_report_url_is_refused(measured, value):
    with pytest.raises(UsageError, match=r"`report-url` is .*; give an address such as https"):
        checked(measured, setting(f"report-url = {value}"))
