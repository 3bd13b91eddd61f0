"""Each kind of finding is one module, and the examples on its page are true."""

import pkgutil
import shutil

import pytest

import holdwater
from holdwater.lint import checks
from holdwater.model.findings import Kind
from tests.support import Repo, around

KINDS_WITH_EXAMPLES = [kind for kind in Kind if checks.page_of(kind).refused]


def test_the_modules_are_the_kinds():
    names = {module.name for module in pkgutil.iter_modules(checks.__path__)}
    assert names == set(Kind)


@pytest.mark.parametrize("kind", Kind)
def test_a_module_has_its_id_and_no_misspelt_check(kind):
    module = checks.module_of(kind)
    assert module.ID is kind
    names = {name for name in vars(module) if name.startswith("check")}
    assert names <= set(checks.FUNCTION_NAMES.values())
    assert names or kind in (Kind.SCAN_FAILED, Kind.MEASUREMENT_FAILED)


@pytest.fixture(scope="module")
def measured_once(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("examples").resolve())
    repo.git("init", "-q", "-b", "main")
    repo.measure(
        {"grep": around(26), "quickgrep": around(10)},
        [
            "id: speedup, control: /grep, treatment: /quickgrep, unit: ms",
            "id: cost_reduction, control: /grep, treatment: /quickgrep, measures: cost,"
            " better: lower",
        ],
    )
    repo.holdwater("report")
    return repo


@pytest.mark.parametrize("kind", KINDS_WITH_EXAMPLES)
def test_the_examples_of_a_kind_are_true(measured_once, tmp_path, kind):
    repo = Repo(shutil.copytree(measured_once.root, tmp_path.resolve() / "copy"))
    if kind is Kind.CLAIM_UNSUPPORTED:
        methodology = repo.read("evidence/methodology.yaml")
        binding = "claims: [{claim: beats-grep, metric: speedup}]\n"
        repo.write("evidence/methodology.yaml", methodology + binding)
        repo.git("rm", "-rq", "evidence/runs")
        (repo.root / "EVIDENCE.md").unlink()

    def kinds_of(example):
        if example.startswith("{"):
            repo.write("CLAIMS.yaml", f"claims:\n  - {example}\n")
        else:
            repo.write("README.md", example)
        return [finding.kind for finding in holdwater.check(repo.root, strict=True).findings]

    page = checks.page_of(kind)
    assert kinds_of(page.refused).count(kind) == 1
    assert kinds_of(page.accepted) == []
