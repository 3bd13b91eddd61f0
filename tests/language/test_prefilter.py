"""The cheap search may see too much, but never hides what reading every sentence would find."""

from hypothesis import given, settings
from hypothesis import strategies as st

from holdwater.language.prefilter import spots_in_source
from tests.detector.scanning import lexicon, statements
from tests.support import shared

ENTRIES = lexicon().dictionary.entries


def words(wanted):
    return st.sampled_from(sorted(phrase for phrase, entry in ENTRIES.items() if wanted(entry)))


NUMBERS = st.sampled_from(["3", "2.6", "1,783", "2/3", "30-50", "0.91"]) | words(
    lambda it: it.number or it.fraction or it.multiple
)
SUFFIXES = words(lambda it: it.unit or it.scale or it.roles & {"times", "percent", "points"})
WORDS = st.one_of(
    words(lambda it: it.change),
    words(lambda it: it.subject is not None),
    words(lambda it: it.qualifier or it.roles & {"promise", "factor", "score", "currency"}),
    words(lambda it: it.roles & {"result", "preposition", "measured", "arrow", "comparison"}),
    st.sampled_from(["the", "tool", ":", ",", "(", ")"]),
)
QUANTITIES = st.builds(
    str.format,
    st.sampled_from(["{}", "{}{}", "{} {}", "**{}** {}", "{}&nbsp;{}", "<b>{}</b>{}", "{}\n{}"]),
    NUMBERS,
    SUFFIXES,
)
SENTENCES = st.lists(WORDS | QUANTITIES, min_size=2, max_size=8).map(" ".join)
LAYOUTS = st.sampled_from(
    ["{}.", "# Benchmarks\n\n- {}", "| tool | time (ms) |\n|-|-|\n| ours | {} |"]
)


@settings(max_examples=150)
@given(LAYOUTS, st.lists(SENTENCES, min_size=5, max_size=5))
def test_made_up_sentences(layout, sentences):
    for source in map(layout.format, sentences):
        assert statements(source) == statements(source, skims=False), source


def test_real_documents():
    for path in sorted(filter(lambda it: it.is_file(), shared("corpus/docs").rglob("*"))):
        source = path.read_text(encoding="utf-8-sig")
        assert statements(source, path.name) == statements(source, path.name, skims=False), path


def test_numbers_without_a_unit_wake_no_parser():
    source = "Version 1.2.3 (2024-05-01) has 12 rules; see https://example.com/3x or RFC 2119."
    assert not spots_in_source(source, lexicon().triggers)
