"""Chinese and Japanese are read with their own packs, which other text never loads."""

import pytest

from holdwater.detector.scan import scan_document
from holdwater.language.lexicon import build_lexicon
from holdwater.language.pack_merging import unspaced_entries
from holdwater.language.packs import BUNDLED, UNSPACED
from holdwater.language.unspaced.script import has_numeral
from holdwater.model.report_address import ReportAddress
from tests.detector.scanning import bundled, claims, lexicon, statements

FLAGGED = [text for name in UNSPACED for text in bundled(name).examples.flag] + [
    "上图显示 Zorbit 可以比其他两者提供 8 倍以上的吞吐。",
    "- **キャッシュあり**：2〜4倍高速、20〜40%少ないトークン",
    "内存**减半**。",
    "| 工具 | 耗时（毫秒） |\n|-|-|\n| 我们 | 12.5 |",
]
PASSED = [text for name in UNSPACED for text in bundled(name).examples.pass_]


@pytest.mark.parametrize("text", FLAGGED)
def test_a_claim_is_found_with_the_prefilter_as_without(text):
    source = f"# Title\n\nSome text.\n\n{text}\n"
    assert claims(source)
    assert statements(source) == statements(source, use_prefilter=False)


@pytest.mark.parametrize("text", PASSED)
def test_a_setting_or_requirement_passes(text):
    assert not claims(text)


def test_the_prefilter_knows_a_character_of_every_number():
    for phrase, entry in unspaced_entries().items():
        if entry.number or entry.fraction or entry.multiple:
            assert has_numeral(phrase.replace(" ", "")), phrase


def test_a_change_of_script_ends_a_word():
    tokens = lexicon().with_unspaced.dictionary.tokenize("狐狸的P99延迟为１．５毫秒")
    assert [token.text for token in tokens] == ["狐狸", "的", "P99", "延迟", "为", "1.5", "毫秒"]


def test_only_the_selected_topics_are_flagged():
    assert claims("节省 60% 的成本。", packs=("economics",))
    assert not claims("比 grep 快 9 倍。", packs=("economics",))


def test_an_english_page_does_not_load_the_packs():
    fresh = build_lexicon([bundled(name) for name in BUNDLED])
    source = "English | [中文](README_CN.md)\n\nIt is 3x faster.\n"
    assert scan_document("README.md", source, fresh, ReportAddress()).statements
    assert "with_unspaced" not in vars(fresh)
