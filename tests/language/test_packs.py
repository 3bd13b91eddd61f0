"""The bundled packs, and a user's own."""

import re

import pytest

import holdwater
from holdwater.language.packs import BUNDLED, LANGUAGE, UNSPACED, bundled_pack, parse_pack, phrases
from holdwater.language.tags import Tag
from tests.detector.scanning import bundled, claims
from tests.support import PROJECT

FLAGGED = [(name, text) for name in BUNDLED for text in bundled(name).examples.flag]
PASSED = [(name, text) for name in BUNDLED for text in bundled(name).examples.pass_]
MANUAL = (PROJECT / "docs/packs.md").read_text(encoding="utf-8")
DOCUMENTED = re.findall(r"(?s)```yaml.*?\n(.*?)```", MANUAL)
HEAD = "format: 1\nname: own\ndescription: Our words.\n"


@pytest.mark.parametrize("name", [*BUNDLED, LANGUAGE, *UNSPACED])
def test_a_bundled_pack_is_loaded_as_validation_would_give_it(name):
    # Unlike `==`, `repr` tells a tag from its name, and shows the order of the words.
    assert repr(bundled_pack(name)) == repr(bundled(name))


@pytest.mark.parametrize(("name", "text"), FLAGGED)
def test_an_example_is_flagged_by_its_pack_alone_and_by_all(name, text):
    assert claims(text, packs=(name,))
    assert claims(text)


@pytest.mark.parametrize(("name", "text"), PASSED)
def test_an_example_passes(name, text):
    assert not claims(text, packs=(name,))
    assert not claims(text)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_pack_alone_leaves_the_other_topics(name):
    texts = {
        "economics": "It uses 40% fewer tokens.",
        "speed": "It is 40% faster.",
        "size": "It uses 40% less memory.",
        "quality": "It has 40% better accuracy.",
    }
    assert [topic for topic, text in texts.items() if claims(text, packs=(name,))] == [name]


def test_a_list_spells_out_its_endings():
    spelled = ["cut", "cuts", "save", "saved", "go up", "goes up"]
    assert list(phrases("cut(s), sav(e|ed),, go(|es) up")) == spelled


def check(repo, pack, text, rules='"own.yaml"'):
    repo.write(".holdwater.toml", f"rules = [{rules}]")
    repo.write("own.yaml", pack)
    repo.write("README.md", text)
    return holdwater.check(repo.root).findings


@pytest.mark.parametrize("source", DOCUMENTED)
def test_a_documented_pack_gets_its_own_examples_right(repo, source):
    examples = parse_pack("own.yaml", source).examples
    found = check(repo, source, "\n\n".join([*examples.flag, *examples.pass_]))
    assert [it.line for it in found] == [1, 3]


def test_the_manual_explains_every_role():
    assert [role for role in Tag if f"`{role}`" not in MANUAL.partition("## Roles")[2]] == []


def test_a_topic_of_ones_own(repo):
    pack = HEAD + "subjects: [{words: 'energy, power draw'}]\nunits: {Wh: 'Wh, watt hour(s)'}\n"
    text = "It uses 30% less energy.\n\nIt is 3x faster.\n\nA run uses about 1.5 Wh.\n"
    assert [it.quantity for it in check(repo, pack, text)] == ["30%", "1.5 Wh"]


def test_a_language_is_data(repo):
    pack = HEAD + (
        "changes: [{way: better, measures: [time], words: schneller}]\n"
        "numbers: {multiple: {3: dreimal}}\n"
        "roles: {percent: Prozent, setting: höchstens}\n"
    )
    text = "Es ist dreimal schneller.\n\nEs ist 12,5 Prozent schneller.\n\nHöchstens 5 Prozent.\n"
    found = check(repo, pack, text, '"speed", "own.yaml"')
    assert [it.quantity for it in found] == ["dreimal", "12,5 Prozent"]


def test_a_phrase_with_capitals_hides_no_word_in_small_letters(repo):
    pack = HEAD + "roles: {price: per MB}\n"
    assert check(repo, pack, "It uses only 3.5 MB of memory.", '"size", "own.yaml"')


def test_patterns_force_and_exceptions_excuse(repo):
    pack = HEAD + "patterns: ['\\d+ stars']\nexceptions: ['Turbo \\d+x']\n"
    text = "It has 900 stars.\n\nTurbo 2x is faster.\n\nIt is 3x faster.\n"
    assert [it.line for it in check(repo, pack, text, '"speed", "own.yaml"')] == [1, 5]


def test_an_edited_pack_counts_at_once(repo):
    assert not check(repo, HEAD, "It uses 30% less energy.")
    assert check(repo, HEAD + "subjects: [{words: energy}]\n", "It uses 30% less energy.")


@pytest.mark.parametrize(
    ("pack", "line", "problem"),
    [
        (HEAD + "subject: []\n", 4, "subjects"),
        (HEAD + "roles:\n  seting: knob\n", 5, "setting"),
        (HEAD + "subjects:\n  - words: heat\n    measures: [warmth]\n", 6, "warmth"),
        (HEAD + "changes:\n  - words: cooler\n", 5, "way"),
        (HEAD + "roles:\n  setting: knob(s\n", 5, "stray bracket"),
        (HEAD + "roles:\n  setting: " + "(a|b)" * 10 + "\n", 5, "more than 1000 forms"),
        (HEAD + "patterns:\n  - fine\n  - '(open'\n", 6, "no regular expression"),
        (HEAD + "numbers:\n  scale: {0: none}\n", 5, "0"),
        (HEAD + "units: [\n", 5, "YAML"),
    ],
)
def test_a_wrong_pack_is_named_with_its_line(repo, pack, line, problem):
    with pytest.raises(holdwater.HoldwaterError, match=f"own.yaml:{line}.*{problem}"):
        check(repo, pack, "")


def test_a_newer_format_is_refused_before_its_keys(repo):
    with pytest.raises(holdwater.HoldwaterError, match=r"own\.yaml.*format 2"):
        check(repo, "format: 2\nname: own\nsomething: new\n", "")


@pytest.mark.parametrize("key", ["patterns", "exceptions"])
def test_a_pattern_that_runs_away_is_stopped_and_named(repo, key):
    text = "It is 3x faster " + "a" * 200 + "!"
    (found,) = check(repo, HEAD + f"{key}: ['(a|aa)+$']\n", text)
    assert found.kind == "scan_failed"
    assert "`(a|aa)+$` of the pack `own`" in found.detail


def test_rules_shows_a_users_pack_with_its_examples(repo):
    check(repo, HEAD + "examples: {flag: [It uses 30% less energy.]}\n", "")
    packs = {pack["name"]: pack["enabled"] for pack in repo.json("rules")["packs"]}
    assert packs == dict.fromkeys(BUNDLED, False) | {"own": True}
    assert "It uses 30% less energy." in repo.holdwater("rules", "own").stdout
