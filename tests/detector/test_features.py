"""Every feature has a reason, and an example in which it holds."""

import pytest

from holdwater.detector.classifier import TABLES, THRESHOLD, matching_features
from holdwater.detector.features import external
from holdwater.detector.registry import FeatureTable
from holdwater.language.block_parser import BlockParser
from holdwater.language.lexicon import build_lexicon
from holdwater.language.packs import BUNDLED, parse_pack
from holdwater.markup.locations import Lines
from holdwater.markup.markups import read_document
from tests.detector.scanning import bundled

OWN_PACK = """
format: 1
name: own
description: What no bundled pack has.
units: {Wh: Wh}
patterns: ['[0-9]+ stars']
"""
FEATURES = {
    f"{name}.{feature.test.__name__}": feature
    for name, table in TABLES.items()
    for feature in table.features
}


@pytest.fixture(scope="module")
def quantities_in():
    lexicon = build_lexicon([*map(bundled, BUNDLED), parse_pack("own.yaml", OWN_PACK)])

    def uncited(source):
        parser = BlockParser(lexicon, Lines(source), "EVIDENCE.md", use_prefilter=False)
        for block in read_document("a.md", source, range(len(source))).blocks:
            for parsed in parser.parse(block):
                yield from (quantity for quantity in parsed.quantities if not quantity.citation)

    return uncited


@pytest.mark.parametrize("name", FEATURES)
def test_a_feature_has_a_reason_and_holds_in_its_example(quantities_in, name):
    feature = FEATURES[name]
    assert feature.reason
    held = [matching_features(quantity) for quantity in quantities_in(feature.example)]
    assert any(feature in features for features in held), feature.example


def test_no_two_features_of_a_table_share_a_function_name():
    assert len(FEATURES) == sum(len(table.features) for table in TABLES.values())


def test_of_a_group_only_the_first_that_holds_counts():
    table = FeatureTable()
    table.feature("fails", 3, "", group="g")(lambda _: False)
    table.feature("first", 2, "", group="g")(lambda _: True)
    table.feature("alone", 1, "")(lambda _: True)
    table.feature("second", 1, "", group="g")(lambda _: True)
    table.feature("also alone", 1, "")(lambda _: True)
    assert [feature.name for feature in table.matching(None)] == ["first", "alone", "also alone"]


def test_a_packs_pattern_is_enough_for_a_result():
    (feature,) = external.PATTERN.features
    assert feature.weight >= THRESHOLD
