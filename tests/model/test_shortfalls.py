import pytest
from pydantic import TypeAdapter

from holdwater.model.answers import Verdict
from holdwater.model.metrics import Metric
from holdwater.model.publication import LiveRule, SampleRule
from holdwater.model.shapes import fields_of
from holdwater.model.shortfalls import Rule, Shortfall, without_freshness


@pytest.mark.parametrize(
    ("shortfall", "text"),
    [
        (Shortfall(Rule.MIN_SAMPLES, observed=0, required=10), "min_samples: 0 < 10"),
        (
            Shortfall(Rule.MAX_INTERVAL_WIDTH, observed=7, required=0),
            "max_interval_width_bp: 7 > 0",
        ),
        (Shortfall(Rule.EXACT, "they disagree", member="m.a"), "exact: they disagree (of `m.a`)"),
    ],
)
def test_the_wording(shortfall, text):
    assert str(shortfall) == text


def test_more_data_helps_with_every_key_of_a_publication_rule_but_freshness():
    keys = {field.name for rule in (SampleRule, LiveRule) for field in fields_of(rule)}
    assert {rule for rule in Rule if rule.needs_more_data} == keys - {"require_current"}


def test_only_stale_and_unclean_inputs_are_about_freshness():
    kept = without_freshness(Shortfall(rule) for rule in Rule)
    assert set(Rule) - {shortfall.rule for shortfall in kept} == {"require_current", "clean"}


@pytest.mark.parametrize("answer", [Metric, Verdict])
def test_the_typed_values_are_in_no_schema(answer):
    properties = TypeAdapter(answer).json_schema()["properties"]
    assert properties["unmet"]["items"] == {"type": "string"}
    assert not {"shortfalls", "cautions"} & set(properties)
