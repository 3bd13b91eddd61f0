"""Pairs of texts that differ in little, of which one is true and the other is not."""

from dataclasses import replace

import pytest

from holdwater.model.terms import Measures
from tests.lint.bench import comparison, level
from tests.lint.citations.made_up import difference, family, of_series, ratio, table
from tests.lint.citations.test_attribution import CASES, CODEC, LEAD, named
from tests.lint.citations.test_contradictions import CACHE, RIVALS, TRACING, score
from tests.lint.citations.test_frame_words import answer


def saving(share, *series, measures):
    return of_series(ratio(share), *series, unit="B", measures=measures)


HEAP = saving(0.4, "/oak", "/plum", measures=Measures.MEMORY)
BILL = of_series(ratio(0.4), "/oak", "/plum", unit="USD", measures=Measures.COST)
SIZE = saving(0.4, "/oak", "/plum", measures=Measures.SIZE)
TAIL = named("m", comparison(4), "/oak/p95", "/plum/p95", statistic="median")
RATE = named("m", level(900, unit="1/s"), "/plum")
BANDWIDTH = named("m", level(610e6, unit="B/s"), "/plum")
CACHED = [named("m", level(2), "/cache"), named("bare", level(5), "/bare")]
POINTS = named("lead", difference(0.02, unit="ratio"), "/oak", "/plum")
POINTS = replace(POINTS, measures=Measures.QUALITY, better=score("m").better)
TIMES = family(**{name: of_series(level(2), f"/{name}") for name in ("oak", "elm", "plum")})
WITH_PEERS = [*TIMES, named("lead", comparison(4), "/oak", "/plum")]
INPUTS = family(
    wiki=of_series(comparison(4), "/wiki/oak", "/wiki/plum"),
    chatbench=of_series(comparison(9), "/chatbench/oak", "/chatbench/plum"),
)
MEAN = [*INPUTS, replace(comparison(6), across="mean")]
BUNDLES = [
    named("m", level(2000, unit="B"), "/minified"),
    named("packed", level(900, unit="B"), "/gzip"),
]
DELAYS = [
    named("m", level(2), "/added", title="Overhead per request"),
    named("queue", level(5), "/queue"),
]
SYNC = named("m", level(2), "/crawl/sync")
CRATES = named("m", comparison(4), "/decode/stdlib", "/decode/plum")

SILENT = [
    (HEAP, "Memory comes to [60%](#m) of what oak needs."),
    (HEAP, "It gets by on [60%](#m) of oak's RAM."),
    (BILL, "You pay [60%](#m) of the bill."),
    (HEAP, "It keeps [40%](#m) of the data out of sight."),
    (HEAP, "The oak binary tree has [1.67x](#m) the memory overhead of plum."),
    (SIZE, "It is a tool that shrinks files, without loss, by [40%](#m)."),
    (TAIL, "It has [4x](#m) lower p95 latency."),
    (RATE, "It runs [900 times per second](#m)."),
    (BANDWIDTH, "It runs at [250 MB/s](#m) and above."),
    (BANDWIDTH, table("tool | [Speed](#m)", " | MB/s", "plum | 610")),
    (level(75.4), "It takes [1:15.4](#m)."),
    (level(3675), "It takes [1:01:15](#m)."),
    (comparison(0.5), "The checks slow the sort down by [2x](#m)."),
    (CACHED, "With the cache turned off, it takes [5 s](#bare)."),
    (CACHED, "Turning the cache off takes it to [5 s](#bare)."),
    (CACHE, "Turning off the cache makes builds [4x](#m) slower."),
    (CACHE, "Uncached builds take [4x](#m) as long."),
    (TRACING, "It emits needless instructions, which slow the sort down by [1.25x](#m)."),
    (POINTS, "plum is [2 points](#lead) ahead of oak."),
    (POINTS, "oak is [2 points](#lead) behind plum."),
    (SIZE, "Files made by plum are [40%](#m) smaller than those made by oak."),
    (TIMES, table("tool | [Time](#m)", "plum | 2 s (1.00x)")),
    (TIMES, table("tool | Licence | [Time](#m)", "plum | Apache | 2 s")),
    (WITH_PEERS, "plum is [4x](#lead) faster than oak, and simpler than elm."),
    (CRATES, "plum is [4x](#m) faster than the standard parser."),
    (CRATES, "At the far end, plum is [4x](#m) faster."),
    (INPUTS, "It is [4-9x](#m) faster on small apps."),
    (INPUTS, "The wiki index is [4x](#m.wiki) faster."),
    (RIVALS, "It beats oak by [4x](#m) and elm by [9x](#m)."),
    (MEAN, "It is [6x](#m) faster across all inputs."),
    (CODEC, table("[D.time](#decode)", "9 ms")),
]

DOUBTED = [
    (HEAP, "It sips [60%](#m) of the RAM."),
    (TRACING, "Traced runs reach [80%](#m) of the plain speed."),
    (CRATES, "plum is [4x](#m) faster than the standard ElmParser."),
    (INPUTS, "The source-code index is [4x](#m.wiki) faster."),
    (INPUTS, "With long lines, it is [4x](#m.wiki) faster."),
    (LEAD, "plum is [4x](#m) faster through a slow proxy."),
]

REFUSED = [
    (HEAP, "Memory comes to [40%](#m) of what oak needs."),
    (BILL, "You pay [40%](#m) of the bill."),
    (HEAP, "It sips [70%](#m) of the RAM."),
    (TAIL, "It has [4x](#m) lower p99 latency."),
    (BANDWIDTH, table("tool | [Speed](#m)", " | GB/s", "plum | 610")),
    (level(75.4), "It takes [1:45.4](#m)."),
    (CACHED, "With the cache turned off, it takes [2 s](#m)."),
    (CACHE, "Turning off the cache makes builds [4x](#m) faster."),
    (TRACING, "Traced runs reach [20%](#m) of the plain speed."),
    (POINTS, "oak is [2 points](#lead) ahead of plum."),
    (POINTS, "plum is [2 points](#lead) behind oak."),
    (SIZE, "Files made by oak are [40%](#m) smaller than those made by plum."),
    (TIMES, table("tool | [Time](#m)", "plum | 2 s (3.00x)")),
    (WITH_PEERS, "plum is [4x](#lead) faster than elm."),
    (WITH_PEERS, "elm is [4x](#lead) faster than oak."),
    (CODEC, table("Encoder | plum", "Time | [9 ms](#decode)")),
    (INPUTS, "On every benchmark, it is [9x](#m.chatbench) faster."),
    (RIVALS, "It beats oak and elm by [9x](#m)."),
    (CASES, "Loading any input is [12x](#m.huge) faster."),
    (MEAN, "Every input is [6x](#m) faster."),
    (BUNDLES, "The gzipped bundle weighs [2 kB](#m)."),
    (DELAYS, "The queue takes [2 s](#m) per request."),
    (SYNC, "An asynchronous crawl takes [2 s](#m)."),
    (score("top1"), "It has an F1 of [88%](#top1)."),
    (score("ap"), "It has a recall of [88%](#ap)."),
]

ANSWERS = {"silent": SILENT, "warning": DOUBTED, "error": REFUSED}
ALL = [(metrics, text, expected) for expected, cases in ANSWERS.items() for metrics, text in cases]


@pytest.mark.parametrize(("metrics", "text", "expected"), ALL, ids=[case[1] for case in ALL])
def test_a_text_gets_its_answer(judged, metrics, text, expected):
    assert answer(judged(metrics, text)) == expected


@pytest.mark.parametrize(
    ("metrics", "text", "is_fixed"),
    [
        (BANDWIDTH, "It runs at over [250 GB/s](#m).", False),
        (BANDWIDTH, "It runs at over [900 MB/s](#m).", True),
        (family(a=comparison(19.2), b=comparison(20.9)), "It is at least [20x](#m) faster.", False),
        (family(a=comparison(12), b=comparison(15)), "It is at least [20x](#m) faster.", True),
    ],
)
def test_a_broken_bound_is_moved_only_if_it_has_drifted(judged, metrics, text, is_fixed):
    (found,) = judged(metrics, text)
    assert bool(found.edits) == is_fixed
