"""The verdict's whole sentence, for each kind of metric."""

from dataclasses import replace

import pytest

from holdwater.calculator.summarize import summarize, unreadable_summary
from holdwater.model.answers import Verdict
from holdwater.model.errors import Unreadable
from holdwater.model.shortfalls import Rule
from tests.calculator.builders import (
    EARLIER,
    TODAY,
    WITHIN_ONE_RUN,
    counts,
    declare,
    declare_context,
    evidence,
    record,
)

VERSUS = {"control": "/a", "treatment": "/b"}


def exact_verdict(metric, control, treatment, suite=None, **changes):
    records = [record({"/a": [control], "/b": [treatment]}, **changes) for _ in range(2)]
    methodology = declare(metric, suite={"kind": "exact"} | (suite or {}))
    return summarize(methodology, evidence(*records)).verdict


@pytest.mark.parametrize(
    ("declared", "treatment", "shown"),
    [
        ({"unit": "B"}, 5, "50% smaller"),
        ({"unit": "B"}, 10, "no change"),
        ({"unit": "B"}, 15, "an increase in size: 50% larger"),
        ({"unit": "B", "compare": "difference"}, 5, "5 B smaller"),
        ({"unit": "B", "compare": "difference"}, 15, "an increase in size: 5 B larger"),
        ({"measures": "quality"}, 15, "50% higher"),
        ({"measures": "quality"}, 5, "a decrease in quality: 50% lower"),
        ({"measures": "tool_calls"}, 15, "an increase in tool calls: 50% more tool calls"),
        ({"better": "higher"}, 5, "a decrease: 50% lower"),
        ({"id": "effective_token_reduction"}, 15, "an increase: 50% higher"),
    ],
)
def test_a_loss_is_named_as_one(declared, treatment, shown):
    verdict = exact_verdict(VERSUS | declared, 10, treatment)
    statement = f"Measured: `{declared.get('id', 'm')}` shows {shown}."
    assert (verdict.publishable, verdict.statement, verdict.unmet) == (True, statement, ())
    assert bool(verdict.losses) == shown.startswith(("an increase", "a decrease"))


def test_a_preliminary_observation_of_a_release():
    verdict = exact_verdict({"series": "/*"}, 1, 2, {"as_of": "v1"}, digests=EARLIER)
    assert verdict == Verdict(
        publishable=False,
        statement="No verified claim is available. Preliminary observation as of v1:"
        " `m` has 2 members: `m.b` (2), `m.a` (1).",
        unmet_in_words=("the evidence is stale: the suite's declaration changed",),
        unmet=("require_current: the evidence is stale: the suite's declaration changed",),
    )
    assert [shortfall.rule for shortfall in verdict.shortfalls] == [Rule.REQUIRE_CURRENT]


@pytest.mark.parametrize(
    ("declared", "observed"),
    [
        (
            {},
            "`m` has 2 members: `m.b` (4), `m.a` (2)",
        ),
        (
            {"across": "sum", "statistic": "mean"},
            "`m` (mean) is 6, 95% interval 6 to 6, 2 members."
            " `m` has 2 members: `m.b` (4, mean), `m.a` (2, mean)",
        ),
    ],
)
def test_a_family_is_told_member_by_member_after_any_total(declared, observed):
    suite = {"as_of": "v1", "publication": {"require_current": False}}
    methodology = declare({"series": "/*"} | declared, suite=suite, primary_metric="m")
    found = evidence(record({"/a": [2] * 10, "/b": [4] * 10}, digests=EARLIER))
    statement = summarize(methodology, found).verdict.statement
    caveat = WITHIN_ONE_RUN.capitalize()
    assert statement == f"Verified as of v1, on stale evidence: {observed}. {caveat}."


def test_a_counted_value_names_its_tokenizer():
    assert summarize(declare_context(), evidence(counts((100, 25)))).verdict.statement == (
        "Measured: `context_reduction_ratio` shows 75% less context, n = 1,"
        " counted with o200k_base (tiktoken 0.9.0)."
    )


def test_an_estimated_value_is_not_publishable():
    verdict = exact_verdict({"series": "/a", "class": "estimated"}, 1, 2)
    assert verdict.unmet == ("class: `m` rests on estimated values, which back no claim",)


@pytest.mark.parametrize(
    ("changes", "detail"),
    [
        ({"methodology": 2}, "recorded under methodology version 2, not 1"),
        (
            {"digests": replace(TODAY, scheme=2)},
            "recorded with digest scheme 2, of another holdwater",
        ),
        (
            {"digests": replace(TODAY, rule="other")},
            "the rule (version, statistics or publication) changed after the recording",
        ),
    ],
)
def test_incompatible_evidence_says_what_differs(changes, detail):
    assert exact_verdict({"series": "/a"}, 1, 2, **changes).unmet == (f"incompatible: {detail}",)


@pytest.mark.parametrize(
    ("summary", "cause", "unmet"),
    [
        (lambda: summarize(None, {}), "no methodology is declared", ()),
        (
            lambda: summarize(declare(), evidence()),
            "no metric is declared",
            ("primary_metric: no metric is declared",),
        ),
        (
            lambda: summarize(declare(primary_metric="x"), evidence()),
            "the primary metric `x` is unknown or not measured",
            ("primary_metric: unknown metric `x`; the methodology declares none",),
        ),
        (
            lambda: unreadable_summary(Unreadable("m.yaml", "is odd", "mend it.")),
            "the declarations cannot be read: m.yaml: is odd; mend it",
            ("declarations_unreadable: m.yaml: is odd; mend it.",),
        ),
    ],
    ids=["no methodology", "no metric", "unknown metric", "unreadable"],
)
def test_where_there_is_no_metric_to_speak_of(summary, cause, unmet):
    statement = f"No verified claim is available: {cause}."
    verdict = summary().verdict
    assert (verdict.publishable, verdict.statement, verdict.unmet) == (False, statement, unmet)
