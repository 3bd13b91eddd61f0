from dataclasses import replace

import pytest

from holdwater.detector.scan import scan_document
from holdwater.language.lexicon import build_lexicon
from holdwater.lint.check_runner import CheckRunner, load_context
from holdwater.lint.citations.identities import Identities
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.scanning.documents import Documents
from holdwater.lint.scanning.selected_packs import load_packs
from holdwater.model.answers import SuiteView
from holdwater.model.report_address import ReportAddress
from holdwater.model.terms import Freshness
from holdwater.repo.project import open_project
from tests.lint.bench import linked
from tests.support import Repo

SUITE = SuiteView(
    id="speed", kind="benchmark", version=1, title="", freshness=Freshness.CURRENT, runs=1
)


@pytest.fixture(scope="session")
def _documents(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("empty").resolve())
    repo.git("init", "-q")
    repo.write("src/a.c", "")
    suite = "{id: speed, kind: benchmark, freshness_inputs: [src], command: 'true', format: json}"
    repo.write("evidence/methodology.yaml", f"version: 1\nsuites: [{suite}]\n")
    with open_project(repo.root) as project:
        return Documents(project)


@pytest.fixture(scope="session")
def indexed(_documents):
    """Return the index of one made-up metric, or of a list. Nothing is recorded.

    Keywords change the fields of their suite, as in `freshness=Freshness.STALE`.
    """
    empty = load_context(_documents).assessment

    def index(metrics, units=None, aliases=None, **suite):
        summary = replace(
            empty.summary,
            present=True,
            suites=(replace(SUITE, **suite),),
            metrics=tuple(metrics) if isinstance(metrics, list) else (metrics,),
        )
        assessment = empty._replace(summary=summary, current_sets={"speed": "set"})
        identities = Identities(summary.metrics, aliases or {}, _documents.lexicon.dictionary)
        return MetricIndex(_documents.project, assessment, units or {}, identities)

    return index


@pytest.fixture(scope="session")
def judged(_documents, indexed):
    """Return the findings of a text against made-up metrics, which `indexed` describes."""
    context, lexicon = load_context(_documents), build_lexicon(load_packs(_documents.project))

    def findings(metrics, text, **options):
        runner = CheckRunner(context._replace(metrics=indexed(metrics, **options)), _documents)
        scan = scan_document("a.md", linked(text), lexicon, ReportAddress())
        return list(runner.document("a.md", scan).findings)

    return findings
