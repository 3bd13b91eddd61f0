"""Every feature has a name of its own, a reason, and an example in which it holds."""

import pytest

from holdwater.detector.classifier import SURE, TABLES, matching_features
from holdwater.detector.features import external, in_document
from holdwater.detector.registry import FeatureTable
from holdwater.detector.sections import Section
from holdwater.language.block_parser import BlockParser
from holdwater.language.lexicon import build_lexicon
from holdwater.language.packs import BUNDLED, parse_pack
from holdwater.markup.locations import Lines
from holdwater.markup.markups import read_document
from holdwater.model.report_address import ReportAddress
from tests.detector.scanning import bundled

OWN_PACK = """
format: 1
name: own
description: What no bundled pack has.
patterns: ['[0-9]+ stars']
"""
FEATURES = {feature.name: feature for table in TABLES for feature in table.features}


@pytest.fixture(scope="module")
def features_in():
    lexicon = build_lexicon([*map(bundled, BUNDLED), parse_pack("own.yaml", OWN_PACK)])

    def of_uncited(source, path):
        parser = BlockParser(
            lexicon.with_unspaced, Lines(source), ReportAddress(), use_prefilter=False
        )
        for block in read_document(path, source, range(len(source))).blocks:
            section = Section(path, headings=block.headings)
            for parsed in parser.parse(block):
                for quantity in parsed.quantities:
                    if not quantity.citation:
                        yield from matching_features(quantity, section)

    return of_uncited


@pytest.mark.parametrize("name", FEATURES)
def test_a_feature_has_a_reason_and_holds_in_its_example(features_in, name):
    feature = FEATURES[name]
    assert feature.reason
    assert "\n" not in feature.reason, "it is a cell of the reference's table"
    source, path = feature.example, "page.md"
    if feature in in_document.DOCUMENT.features:
        source = f"{feature.example}\n\nIt is 3x faster."
        if feature.example.endswith(".md"):
            path = feature.example
    assert feature in features_in(source, path), feature.example


def test_no_two_features_share_a_name():
    assert len(FEATURES) == sum(len(table.features) for table in TABLES)


def test_of_a_group_only_the_first_that_holds_counts():
    table = FeatureTable("nothing")
    table.feature("fails", 3, "", group="g")(lambda _: False)
    table.feature("first", 2, "", group="g")(lambda _: True)
    table.feature("alone", 1, "")(lambda _: True)
    table.feature("second", 1, "", group="g")(lambda _: True)
    table.feature("also alone", 1, "")(lambda _: True)
    assert [feature.name for feature in table.matching(None)] == ["first", "alone", "also alone"]


def test_a_packs_pattern_is_enough_to_be_sure():
    (feature,) = external.PATTERN.features
    assert feature.weight >= SURE
