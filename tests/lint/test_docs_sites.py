"""Follows a finding's advice in a docs site, builds it with the real tools, and clicks a link."""

import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urldefrag, urljoin

import pytest

from holdwater.report.markdown import LAYOUT
from tests.lint.bench import outcome
from tests.support import Repo, around, program

TITLE = "import {a} <b> $1 ~2 `{c}` http://d &amp;"
RESULTS = {"old": around(30), "new": around(10), "speeds": {"lz4": around(500), "xz": around(150)}}
METRICS = [
    f"id: speedup, control: /old, treatment: /new, unit: ms, title: '{TITLE}'",
    "id: decode_rate, series: /speeds/*, unit: MB/s, labels: {lz4: export}",
]
COMPILE = """
import {compile} from '@mdx-js/mdx';
import gfm from 'remark-gfm';
console.log(String(await compile(process.argv[1], {format: 'mdx', remarkPlugins: [gfm]})));
"""


@pytest.fixture(scope="module")
def measured_once(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("sites").resolve())
    repo.git("init", "-q", "-b", "main")
    repo.measure(RESULTS, METRICS, more="statistics: {resamples: 1000}\n")
    return repo


@pytest.fixture
def project(measured_once, tmp_path):
    return Repo(shutil.copytree(measured_once.root, tmp_path.resolve() / "project"))


def cite_as_advised(repo, *pages):
    """Write the claims into each page, and do what the findings say."""
    for page in pages:
        title = "Title\n=====\n\n"
        repo.write(page, title + "It is 3x faster.\n")
    findings = outcome(repo).errors
    assert [finding.path for finding in findings] == sorted(pages)
    for finding in findings:
        advice, _, link = finding.remedy.partition("; cite it: ")
        repo.write(".holdwater.toml", re.search(r'report = "[^"]+"', advice)[0])
        of_member = link.replace("3x", "150 MB/s").replace("speedup", "decode_rate.xz")
        repo.write(finding.path, f"{title}It is {link} faster.\n\nxz runs at {of_member}.\n")
    assert not outcome(repo, fix=True, strict=True).errors


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.text, self.ids = [], "", []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if "id" in attributes:
            self.ids.append((attributes["id"], len(self.text)))
        if tag == "a" and "href" in attributes:
            self.links.append((attributes["href"], len(self.text)))

    def handle_data(self, data):
        self.text += data


def text_after_click(path, words):
    """Follow the link on these words, and return the text from its anchor on."""
    page = Page(path)
    href = next(href for href, at in page.links if page.text.startswith(words, at))
    address, fragment = urldefrag(urljoin(path.as_posix(), href))
    if address.endswith("/"):
        address += "index.html"
    report = Page(Path(address))
    (at,) = [at for name, at in report.ids if name == fragment]
    return " ".join(report.text[at:].split())


def assert_citations_land(path):
    shown = text_after_click(path, "3x")
    assert shown.startswith("speedup: " + TITLE.replace("`", ""))
    assert "3x faster" in shown[:100]
    assert "150 MB/s" in text_after_click(path, "150 MB/s")[:300]


def build(repo, *arguments):
    result = repo.run(sys.executable, "-m", *arguments)
    assert result.returncode == 0, result.stdout + result.stderr


def test_mkdocs(project):
    pytest.importorskip("mkdocs")
    project.write("mkdocs.yml", "site_name: x\nvalidation: {anchors: warn}\n")
    cite_as_advised(project, "docs/index.md", "docs/guide/speed.md")
    build(project, "mkdocs", "build", "--strict")
    assert_citations_land(project.root / "site/index.html")
    assert_citations_land(project.root / "site/guide/speed/index.html")


def test_sphinx(project):
    pytest.importorskip("myst_parser")
    project.write("docs/conf.py", "extensions = ['myst_parser']\nsmartquotes = False\n")
    project.write("docs/index.rst", "Home\n====\n\n.. toctree::\n\n   rest\n   guide/myst\n")
    cite_as_advised(project, "docs/rest.rst", "docs/guide/myst.md")
    embedded = project.read("docs/rest.rst").partition("\n\n")[2]
    page = f"---\norphan: true\n---\n# Mixed\n\n```{{eval-rst}}\n{embedded}```\n"
    project.write("docs/guide/mixed.md", page)
    assert not outcome(project, fix=True, strict=True).errors
    build(project, "sphinx", "-W", "-n", "docs", "site")
    assert_citations_land(project.root / "site/rest.html")
    assert_citations_land(project.root / "site/guide/myst.html")
    assert_citations_land(project.root / "site/guide/mixed.html")


def test_the_report_in_a_docusaurus_site_compiles_as_mdx_with_its_anchors(project):
    # The compiler has no command. It is installed beside prettier.
    modules = Path(program("prettier")).parents[1]
    if not (modules / "@mdx-js/mdx").is_dir():
        pytest.skip("needs @mdx-js/mdx, which is not installed")
    project.write("website/docusaurus.config.js", "export default {};\n")
    cite_as_advised(project, "website/docs/speed.mdx")

    def compiled(path):
        command = [program("node"), "--input-type=module", "-e", COMPILE, "--", project.read(path)]
        return subprocess.run(command, cwd=modules, stdout=subprocess.PIPE, text=True, check=True)

    report = compiled("website/docs/EVIDENCE.md").stdout
    cited = re.findall('href: "EVIDENCE.md#(.+)"', compiled("website/docs/speed.mdx").stdout)
    assert cited == ["speedup", "decode_rate.xz"]
    for anchor in (*cited, *re.findall('href: "#(.+)"', report)):
        assert report.count(f'id: "{anchor}"') == 1
    assert "import {a} <b> $1 ~2 " in report


@pytest.mark.parametrize("configuration", ["mkdocs.yml", "docs/conf.py", "docusaurus.config.js"])
@pytest.mark.parametrize("layout", [LAYOUT, LAYOUT + 1])
def test_a_report_of_any_dialect_and_layout_is_held_to_its_figures(project, configuration, layout):
    project.write(configuration, "# sphinx, myst\n")
    cite_as_advised(project, "docs/speed.md")
    report = project.read("docs/EVIDENCE.md").replace(f"layout {LAYOUT}", f"layout {layout}")
    project.write("docs/EVIDENCE.md", report)
    assert not outcome(project, strict=True).errors
    project.write("docs/EVIDENCE.md", report.replace("3x faster", "9x faster"))
    assert [error.kind for error in outcome(project).errors] == ["report_stale"]
