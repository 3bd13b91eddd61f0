import shutil
from dataclasses import replace

import pytest

from holdwater.detector.scan import scan_document
from holdwater.language.lexicon import build_lexicon
from holdwater.lint.check_runner import CheckRunner, load_context
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.documents import Documents
from holdwater.lint.selected_packs import load_packs
from holdwater.repo.project import open_project
from tests.lint.bench import METRICS, RESULTS, linked
from tests.support import Repo


def _measured(folder, metrics):
    repo = Repo(folder.resolve())
    repo.git("init", "-q", "-b", "main")
    repo.measure(RESULTS, metrics, more="statistics: {resamples: 1000}\n")
    assert repo.holdwater("report").returncode == 0
    repo.commit("report")
    return repo


@pytest.fixture(scope="session")
def bench(tmp_path_factory):
    """Every metric, verified and reported. Tests share it, and leave it as they found it."""
    return _measured(tmp_path_factory.mktemp("bench"), METRICS)


@pytest.fixture(scope="session")
def _small(tmp_path_factory):
    wanted = ("speedup", "slowdown", "memory", "latency", "few", "guess", "decode")
    metrics = [it for it in METRICS if it[4:].partition(",")[0] in wanted]
    return _measured(tmp_path_factory.mktemp("small"), metrics)


@pytest.fixture
def measured(_small, tmp_path):
    """A repository of the test's own with a few of those metrics, committed and clean."""
    return Repo(shutil.copytree(_small.root, tmp_path.resolve() / "measured"))


@pytest.fixture(scope="session")
def judged(_small):
    """Check a sentence against a metric of any value, with no recording and no file."""
    with open_project(_small.root) as project:
        documents = Documents(project)
        context, lexicon = load_context(documents), build_lexicon(load_packs(project))

    def findings(metric, text):
        summary = replace(context.assessment.summary, metrics=(metric,))
        metrics = MetricIndex(project, context.assessment._replace(summary=summary), {})
        runner = CheckRunner(context._replace(metrics=metrics), documents)
        scan = scan_document("a.md", linked(text), lexicon, "EVIDENCE.md")
        return list(runner.document("a.md", scan).findings)

    return findings
