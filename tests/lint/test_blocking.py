"""Which findings stop a commit, and which only warn."""

import pytest

import holdwater
from holdwater.lint.blocking import Policy, with_warnings_apart
from holdwater.model.findings import Diagnostic, Kind, Outcome
from holdwater.views.findings_text import tally

PLAIN = Diagnostic(Kind.UNSUPPORTED_QUANTITY, "a.md", "plain", "mend it")
FINDINGS = (
    PLAIN,
    PLAIN._replace(problem="unsure", is_sure=False),
    PLAIN._replace(problem="doubt", is_warning=True),
    PLAIN._replace(problem="stale", only_stale=True),
    PLAIN._replace(problem="both", only_stale=True, is_warning=True),
)
IDLE = "It works. <!-- holdwater: allow from the paper -->\n"


@pytest.mark.parametrize(
    ("policy", "errors"),
    [
        (Policy("error", "all", strict=False), "plain unsure stale both"),
        (Policy("error", "sure", strict=False), "plain stale both"),
        (Policy("warn", "sure", strict=False), "plain"),
        (Policy("warn", "sure", strict=True), "plain unsure doubt both"),
        (Policy("error", "all", strict=True), "plain unsure doubt stale both"),
    ],
)
def test_each_finding_is_an_error_or_a_warning(policy, errors):
    outcome = with_warnings_apart(Outcome(FINDINGS), policy)
    assert [error.problem for error in outcome.errors] == errors.split()
    assert sorted(outcome.errors + outcome.warnings) == sorted(FINDINGS)


def test_the_summary_counts_what_sure_would_only_warn_of():
    def summary(block, strict):
        return tally(with_warnings_apart(Outcome(FINDINGS), Policy("error", block, strict)))

    assert summary("all", strict=False).endswith("sure, 1 of the findings would only warn.")
    assert "sure" not in summary("sure", strict=False)
    assert "sure" not in summary("all", strict=True)


def test_an_idle_suppression_warns_unless_the_check_is_strict(repo):
    repo.write("README.md", IDLE)
    report = holdwater.check(repo.root)
    assert report.ok
    assert [warning.kind for warning in report.warnings] == [Kind.SUPPRESSION_INVALID]
    assert holdwater.check(repo.root, strict=True).findings == report.warnings
    assert repo.holdwater("check", "--strict").returncode == 1

    repo.write(".holdwater.toml", "strict = true\n")
    assert repo.holdwater("check").returncode == 1
    assert "warnings" not in holdwater.check(repo.root).to_dict()
    assert holdwater.check(repo.root, strict=False).ok


@pytest.mark.parametrize(
    ("setting", "message"),
    [('block = "some"', 'use "all" or "sure"'), ('strict = "yes"', "use true or false")],
)
def test_a_wrong_setting_names_the_choices(repo, setting, message):
    repo.write(".holdwater.toml", setting)
    with pytest.raises(holdwater.HoldwaterError, match=message):
        holdwater.check(repo.root)


def test_a_wrong_argument_names_the_choices(repo):
    with pytest.raises(holdwater.HoldwaterError, match="use `all` or `sure`"):
        holdwater.check(repo.root, block="some")
