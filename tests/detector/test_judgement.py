"""Claims and their look-alikes, by the kind of writing. Every sentence here is made up."""

import pytest

from holdwater.language.sentences import SENTENCE_LIMIT
from holdwater.model.errors import Unreadable
from tests.detector.scanning import claims

CLAIMS = {
    "terse": ["Starts in 50ms.", "8 KB minified.", "Search latency: 3 ms", "Savings: 60-90%"],
    "a subject and a change": [
        "It is a sub-millisecond search library.",
        "Programs take twice as long to run.",
        "However, 95% of the time spent on a request goes to parsing.",
        "Tokens fell 35% in the trial.",
        "Performance improves by 15% with the flag on.",
        "It is 3 MB smaller.",
        "Costs drop 5x.",
    ],
    "before and after": [
        "A page of 240 KB becomes 9 KB.",
        "A 500-token build log becomes 90 tokens.",
        "Builds that took 10 minutes now take 30 seconds.",
        "Tool calls fell from 40 to 3.",
        "Context per task: 90k → 12k",
    ],
    "in words": [
        "Sub-millisecond latency.",
        "Cuts your bill in half.",
        "It is hundreds of times faster than Python.",
        "It cuts latency by a factor of ten.",
        "An order-of-magnitude improvement.",
    ],
    "scores and shares": [
        "The model achieves an F1 of 0.93.",
        "It solves 65% of the issues.",
        "It recovered 47 of 48 files.",
        "It has 85% accuracy across all tiers.",
        "| metric | value |\n|-|-|\n| accuracy on the held-out half | 0.849 |",
        "It retains 97% of the original performance.",
    ],
    "scores and rates that no pack names": [
        "It has a 94% first-try rate.",
        "It achieves 71% on QuuxBench.",
        "It achieves a Zorb of 0.87.",
        "- 92.5 on QuuxBench",
        "Its groundedness is 0.91.",
        "Answers have 97% faithfulness.",
        "## Results\n\n- our model: 46.35",
        "| model | Quux | Zorb |\n|-|-|-|\n| ours | 84.3 | 71.9 |",
        "| model | Fluency |\n|-|-|\n| ours | 0.91 |",
    ],
    "the size of a product": [
        "A smaller (5 kB) take on it.",
        "Compiles to a single 5MB binary.",
        "The Docker image is just 12 MB.",
        "The date plugin adds 0.7 kB.",
    ],
    "in spite of a setting or an example": [
        "Enabling this option makes builds 20% slower.",
        "For example, parsing logs is 4x faster.",
        "You should see a 2-3x speedup.",
    ],
    "tables": [
        "| tool | time (ms) |\n|-|-|\n| ours | 12 |",
        "| | ours | theirs |\n|-|-|-|\n| peak memory | 12 MB | 90 MB |",
        "## Benchmarks\n\n| | ours | theirs |\n|-|-|-|\n| set | 1,783 | 912 |",
        "| part | notes |\n|-|-|\n| server | It starts in 3 ms. |",
    ],
}

LOOK_ALIKES = {
    "settings and limits": [
        "The cache holds up to 100 MB.",
        "Outputs over 10,000 tokens are truncated.",
        "Compaction starts at 80% of the context window.",
        "Reduce the batch size by half if you run out of memory.",
    ],
    "conditions and rules": [
        "When usage reaches 90%, a warning appears.",
        "A query slower than 100 ms is logged.",
        "Hit rate < 70% → alert",
    ],
    "targets": [
        "Goal: 50% fewer tokens.",
        "Results:\n\n- Target accuracy: >75%",
        "Calls must finish in under 50ms.",
        "- [ ] 90% coverage",
    ],
    "prices": ["Cached input is billed at 10% of the price.", "Cache reads cost 0.1x."],
    "hardware and inputs": [
        "## Benchmarks\n\n- RAM: 32 GB",
        "Tested on a laptop with 32 GB RAM.",
        "The machine has 2x Xeon and 8x A100 80GB.",
        "The benchmark uses a 1.2 GB dataset.",
        "A lightweight 1.5B model.",
        "That is how a 671B model fits.",
        "We tried 1 kB, 2 kB, 4 kB, 8 kB and measured each.",
    ],
    "formats and definitions": [
        "The length field takes between 1 and 3 bytes.",
        "Scores range from 0 to 100%.",
        "We measured the token savings per 10,000 tokens.",
        "Mode 001x is faster.",
        "It supports sub-microsecond resolution.",
    ],
    "counts of things": [
        "Our statistics show that only 60% of the repositories have a licence.",
        "The lexer parses this as 3 tokens.",
        "We measured that loops are used 2x as often as recursion.",
    ],
    "a person's time": ["Get started in 5 minutes.", "Time: 20-30 minutes"],
    "versions and parameters": [
        "It runs on Ubuntu 22.04.",
        "It was trained on SQuAD 2.0.",
        "Use a learning rate of 0.01.",
        "The sample rate is 10%.",
        "| os | version |\n|-|-|\n| Ubuntu | 22.04 |",
    ],
    "names": ["## 4.2 Token savings", "It was built in the 1990s.", "It runs on S/390x."],
    "tables": [
        "| option | default |\n|-|-|\n| latency | 50 ms |",
        "| model | context | price |\n|-|-|-|\n| small | 8192 | $0.10 |",
        "| provider | max size |\n|-|-|\n| ours | 5 MB |",
        "| dataset | size |\n|-|-|\n| logs | 2.14 GB |",
        "| model | size |\n|-|-|\n| small | 7B |",
        "| name | a | b | c | d |\n|-|-|-|-|-|\n| fox | 123 | 457 | 789 | 1,011 |",
        "## Benchmarks\n\n| tool | relative |\n|-|-|\n| theirs | 1.00 |",
        "## Memory\n\n| size | what happens |\n|-|-|\n| 8-16 KB | a note is added |",
        "| tool | latency 99% |\n|-|-|",
        "## Results\n\n| bytes | calls | portion |\n|-|-|-|\n| 3 | 41,207 | 12.4% |",
        "## Overhead\n\n| name | formula | value |\n|-|-|-|\n| overhead | a / b | 7% |",
        "## Memory\n\n| type | item size |\n|-|-|\n| wide | 4 bytes |",
        "## Speed\n\n| python | abi | sdk |\n|-|-|-|\n| 3.12 | 0.2 | 21 |",
        "## Timing\n\n| clock | tick |\n|-|-|\n| coarse | 1 ms |",
    ],
}


@pytest.mark.parametrize("kind", CLAIMS)
def test_claims_are_found(kind):
    assert [text for text in CLAIMS[kind] if not claims(text)] == []


@pytest.mark.parametrize("kind", LOOK_ALIKES)
def test_look_alikes_pass(kind):
    assert [text for text in LOOK_ALIKES[kind] if claims(text)] == []


def test_each_figure_is_judged_by_its_own_words():
    assert claims("It waits 30 s, and then it searches a 10 GB file in 12 ms.") == ["12 ms"]


def test_a_long_sentence_is_read_whole():
    filler = "the limit is 5 s, " * 2000
    assert claims(f"It is 2x faster, {filler}and then, in a word, it is 3x faster.") == ["2x", "3x"]


def test_a_sentence_at_the_limit_is_read_and_a_longer_one_is_refused():
    sentence = "It is 3x faster " + "o" * (SENTENCE_LIMIT - 17) + "."
    assert claims(f"Title\n\n{sentence}") == ["3x"]
    with pytest.raises(Unreadable) as refusal:
        claims(f"Title\n\nA{sentence}", use_prefilter=False)
    assert refusal.value.line == 3
    assert refusal.value.problem == "has a sentence over the limit of 100,000 characters"


def test_a_huge_sentence_with_no_quantity_is_not_refused():
    assert claims("word " * SENTENCE_LIMIT + "ends. It is 3x faster.") == ["3x"]


@pytest.mark.parametrize("digits", ["1,", "1", "1, ", "1."])
def test_a_long_run_of_digits_hides_no_claim(digits):
    assert claims(digits * (30_000 // len(digits)) + " It is 3x faster.") == ["3x"]


@pytest.mark.parametrize("digits", ["123", ",123"])
@pytest.mark.parametrize("count", [30, 20_000])
def test_a_long_number_is_a_claim_and_is_quoted_short(digits, count):
    (claim,) = claims(f"It is 1{digits * count}x faster.")
    assert len(claim) < 100
