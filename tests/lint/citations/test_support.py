"""Whether a metric supports a sentence: its standing, subject, statistic and direction."""

import pytest

from holdwater.model.findings import Kind
from tests.lint.bench import lines, said

TRUE = """
    It is [3x](#speedup) faster.
    It is [three times](#speedup) as fast.
    It is faster by a factor of [3](#speedup).
    It [triples](#speedup) the speed.
    A [3-fold](#speedup) speed-up over old.
    It outperforms old by [3x](#speedup).
    It has [3x](#speedup) lower latency.
    It improves latency by [67%](#speedup).
    It takes [a third](#speedup) of the time.
    It takes less than [half](#speedup) the time.
    It cuts build time by [two-thirds](#speedup).
    It cuts build time to [a third](#speedup).
    It is [3x faster than Python 3.12](#speedup).
    It is [3x](#speedup) faster ([400 ms](#after) vs [1.2 s](#before)).
    It cuts build time from [1.2 s](#before) to [400 ms](#after).
    Build time is now [400 ms](#after), down from [1.2 s](#before).
    Throughput rose from [100 ops/s](#before-rate) to [200 ops/s](#rate).
    It is [3x](#slowdown) slower.
    It takes [200%](#slowdown) longer.
    It runs at [a third](#slowdown) of the speed.
    It is no more than [4x](#slowdown) slower.
    It is within [2%](#tie) of old.
    It adds under [2%](#tie) overhead.
    It saves [800 ms](#gain) per build.
    It is [0.8 s](#gain) faster.
    The difference is [800 ms](#gain).
    It is [2x](#rate-up) faster.
    It is [2x](#rate-down) slower.
    It handles [twice](#rate-up) as many requests.
    Throughput: [+100%](#rate-up).
    It handles [12k req/min](#rate).
    It needs [60%](#memory) of the memory.
    It is [40%](#memory) more memory-efficient.
    Memory: [−40%](#memory).
    Max RSS is [60 MB](#rss).
    [3x](#speedup) the speed at [60%](#memory) of the memory.
    It saves [40%](#tokens) of tokens at [92%](#accuracy) accuracy.
    It sends [40%](#context) fewer tokens.
    It has an accuracy of [0.92](#accuracy).
    It gains [12 percentage points](#gap).
    The median is [12 ms](#latency), and the p99 is [12.1 ms](#tail).
    99% of requests finish in under [13 ms](#tail).
    It takes [12 ms](#mean) on average.
    It adds [4.2 kB](#bundle) to your bundle.
    It adds only [12 ms](#latency) of overhead.
    Time ranges from [400 ms](#after) to [1.2 s](#before).
    It is [slower](#slowdown) to start but [faster](#speedup) to run.
    Read [more](#after).
    See [more results](#slowdown).
    See [the slowdown](#slowdown).
    It is [faster](#speedup) and uses [less memory](#memory).
    It is [faster](#speedup) and uses [no more memory](#memory).
    It is [faster](#rate-up), with no overhead.
    It is [as fast as](#tie) old.
    It is [no slower](#speedup) than old.
"""

OTHER_WAY = """
    It is [3x](#speedup) slower.
    It is [3x](#slowdown) faster.
    It is [2x](#rate-down) faster.
    It is [2x](#rate-up) slower.
    It is not [3x](#speedup) faster.
    It isn't [3x faster](#speedup).
    It takes [3x](#speedup) as long.
    It runs at [a third](#speedup) of the speed.
    It has [67%](#speedup) more latency.
    It regressed by [3x](#speedup).
    It is [800 ms](#gain) slower.
    Accuracy dropped [12 points](#gap).
    It [halves](#rate-up) throughput.
    It uses [40%](#tokens) more tokens.
    Memory: [+40%](#memory).
    It is [faster](#slowdown).
    It is slower to install but [faster to run](#slowdown).
    It [outperforms old](#slowdown).
    It adds [800 ms](#gain).
    It cut the time from [400 ms](#after) to [1.2 s](#before).
    It cut the time from [2 s](#after) to [1 s](#before).
    It got faster: [400 ms](#after) → [1.2 s](#before).
    Throughput rose to [100 ops/s](#before-rate) from [200 ops/s](#rate).
"""

OF_THE_CONTROL = """
    old is [3x](#speedup) {} than new.
    The old one is [3x](#speedup) {} than the new one.
    Compared to new, old is [3x](#speedup) {}.
    old runs [3x](#speedup) {} vs. new.
    old is [3x](#speedup) {}.
    old is [200%](#speedup) {} than new.
    old is [800 ms](#gain) {} than new.
    old is [{}](#speedup) than new.
"""

OF_THE_TREATMENT = """
    new is [3x](#speedup) {} than old.
    Compared to old, new is [3x](#speedup) {}.
    A replacement for old that is [3x](#speedup) {}.
    old runs [3x](#speedup) {} with this plugin.
    Old builds are [3x](#speedup) {}.
    old vs. new: [3x](#speedup) {}.
"""


def refusal(bench, text):
    (found,) = said(bench, text)
    assert found.kind is Kind.CITATION_UNSUPPORTED
    assert not found.edits
    return found


@pytest.mark.parametrize("text", lines(TRUE))
def test_a_true_sentence_is_clean(bench, text):
    assert not said(bench, text)


@pytest.mark.parametrize("text", lines(OTHER_WAY))
def test_the_right_digits_back_no_other_direction(bench, text):
    assert "points the other way" in refusal(bench, text).problem


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("It is [3x](#sped) faster.", "unknown metric `sped`"),
        ("It takes [12 ms](#few).", "is preliminary"),
        ("It saves [40%](#guess) of tokens.", "is estimated"),
        ("It uses [3x](#speedup) less memory.", "is about memory"),
        ("It uses [3.1%](#speedup) fewer tokens.", "measures time"),
        ("The binary is [60 MB](#rss).", "measures memory"),
        ("It saves [40%](#context) on your bill.", "is about cost"),
        ("It saves [40%](#context) of total tokens.", "measures context"),
        ("It is [40%](#tokens) cheaper.", "is about cost"),
        ("The p99 is [12 ms](#latency).", "names the p99"),
        ("The average latency is [12 ms](#latency).", "names the mean"),
        ("The median is [12 ms](#tail).", "names the median"),
        ("It never takes more than [13 ms](#latency).", "names the max"),
        ("It cut the time by [400 ms](#after).", "is no comparison"),
        ("It is [faster](#after).", "is no comparison"),
        ("It is [faster](#tie).", "its interval holds zero"),
        ("It takes [400 ms](#speedup).", "`speedup` is a ratio"),
        ("It takes [800 ms](#gain).", "is a difference"),
        ("Accuracy is [12%](#gap).", "is a difference"),
        ("It is [faster](#speedup) and uses [less memory](#speedup).", "is about memory"),
        ("It is [never slower](#slowdown).", "denies a change"),
        ("It is [as fast as](#slowdown) before.", "denies a change"),
        ("It is [not faster](#speedup).", "denies a change"),
        ("It has [no overhead](#slowdown).", "denies a change"),
        ("It uses [no more memory](#speedup).", "is about memory"),
        ("Es ist [3x](#slowdown) schneller.", "is a regression"),
    ],
)
def test_a_refusal_names_its_cause(bench, text, problem):
    assert problem in refusal(bench, text).problem


@pytest.mark.parametrize("text", lines(OF_THE_CONTROL))
def test_a_sentence_about_the_control_is_turned_round(bench, text):
    assert not said(bench, text.format("slower"))
    refusal(bench, text.format("faster"))


@pytest.mark.parametrize("text", lines(OF_THE_TREATMENT))
def test_a_mention_of_the_control_turns_nothing(bench, text):
    assert not said(bench, text.format("faster"))
    refusal(bench, text.format("slower"))


def test_a_verb_may_set_the_control_above_the_treatment(bench):
    refusal(bench, "old beats new by [3x](#speedup).")
    assert not said(bench, "new beats old by [3x](#speedup).")


@pytest.mark.parametrize(
    "text",
    [
        "It is guaranteed to lower your bill.",
        "It is always faster.",
        "It is proven to use less memory.",
        "It is guaranteed to [lower your bill](#_verdict).",
        "It is [faster](#speedup) and cheaper, guaranteed.",
    ],
)
def test_a_promise_needs_a_citation(bench, text):
    assert [found.kind for found in said(bench, text)] == [Kind.CLAIM_UNBOUND]


def test_a_cited_promise_is_judged_once(bench):
    assert not said(bench, "It is guaranteed to use [fewer tokens](#tokens).")
    refusal(bench, "It is guaranteed to [lower your bill](#context).")
