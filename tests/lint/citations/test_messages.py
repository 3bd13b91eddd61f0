"""Each reason to refuse a citation, with its message and remedy, and near cases that pass."""

from dataclasses import replace

import pytest

from holdwater.model.shortfalls import Caution, CautionKind, Rule, Shortfall
from holdwater.model.terms import Better, Freshness, Measures, MetricClass
from tests.lint.bench import comparison, level
from tests.lint.citations.made_up import difference, family, of_series, ratio, table

TIME = replace(level(0.012), statistic="median")
SPEEDUP = of_series(comparison(3), "/time/old", "/time/new")
SLOWDOWN = comparison(1 / 3)
SAVING = of_series(difference(-0.8, -0.9, -0.7), "old", "new")
RSS = replace(level(6e7, unit="B"), statistic="median", measures=Measures.MEMORY)
SAMPLED = of_series(TIME, "a")
TIE = ratio(0.001, -0.01, 0.01)
ASSUMED = ratio(
    0.4, unit="", better=Better.LOWER, cautions=(Caution(CautionKind.DIRECTION_ASSUMED, ""),)
)
CODECS = family(lz4=level(0.001), xz=level(0.009), labels={"lz4": "LZ4 fast"})
BOOSTS = family(lz4=comparison(5), zstd=comparison(3), xz=comparison(1.5))
OLD = of_series(level(1.2), "/Time/old", id="old")
NEW = of_series(level(0.4), "/time/new", id="new")
FEW = Shortfall(Rule.MIN_SAMPLES, observed=4, required=10)
COARSE = Shortfall(Rule.RESOLUTION, "coarse")

REWORD = "reword it, or cite another metric"
RETYPE = "type it in the metric's terms, or cite another metric"
TYPE_IT = "type the figure that the evidence gives"
NAME_A_MEMBER = "let one cell be a member's name or label (`labels`), or cite a metric in the cell"

REFUSED = [
    # Subject and statistic.
    (TIME, "It uses [12 MB](#m) of memory.", "is about memory, and `m` measures time", REWORD),
    (
        ratio(0.4, unit="B"), "It is [40%](#m) faster.",
        "is about throughput or time, and `m` measures size", REWORD,
    ),
    (
        ratio(0.4, unit="B"), "It uses [40%](#m) less memory.",
        "is about memory, and `m` measures size",
        "if its bytes are memory, declare `measures: memory`",
    ),
    (
        of_series(ASSUMED, "a", "b", unit="J"), "It uses [40%](#m) less memory.",
        "is about memory, and `m` compares series in J",
        f"declare `measures` on the metric if that is what it shows; or {REWORD}",
    ),
    (TIME, "The p99 is [12 ms](#m).", "names the p99, and `m` is a median", 'say "median"'),
    (
        of_series(TIME, "a"), "The p99 is [12 ms](#m).", "names the p99, and `m` is a median",
        'cite a metric that declares `statistic: p99`, or say "median"',
    ),
    (SAMPLED, "The max is [12 ms](#m).", "the max, and `m` is a median", 'say "median"'),
    (SAMPLED, "The min is [12 ms](#m).", "the min, and `m` is a median", 'say "median"'),
    # Direction.
    (
        SPEEDUP, "It is [3x](#m) slower.", "points the other way from `m`",
        "say what the evidence shows of `new` against `old`",
    ),
    (SLOWDOWN, "It is [faster](#m).", "the other way from `m`", "say what the evidence shows"),
    (
        of_series(SLOWDOWN, "/a", "b/a"), "It is [faster](#m).", "points the other way from `m`",
        "say what the evidence shows",
    ),
    *(
        (
            metric, text,
            "asserts a change, and `m` shows none for certain: its interval holds zero",
            "drop the claim, or measure more",
        )
        for metric, text in [
            (TIE, "It is [faster](#m)."),
            (TIE, "It is under [2%](#m) faster."),
            (TIE, "It is over [1%](#m) slower."),
            (TIE, "It is up to [1%](#m) faster."),
            (TIE, "Es ist [1%](#m) schneller."),
            (ratio(0, -0.1, 0.1), "It is [1.05x](#m) faster."),
            (replace(TIE, interval=replace(TIE.interval, low=0)), "It is [faster](#m)."),
            (replace(TIE, interval=replace(TIE.interval, high=0)), "It is [slower](#m)."),
        ]
    ),
    *(
        (
            TIME, text, "asserts a change, and `m` is no comparison",
            "cite a metric that has a `control` and a `treatment`",
        )
        for text in ["It is [faster](#m).", "It is [12 ms](#m) faster.", "In [half](#m) the time."]
    ),
    (
        difference(-0.8), "It takes [800 ms](#m).", "gives a level, and `m` is a difference",
        "say which way it changes, or cite a metric of one `series`",
    ),
    *(
        (
            metric, text, "says better or worse, and nothing says which way `m` is better",
            "declare `better: higher` or `better: lower` on the metric",
        )
        for metric, text in [
            (difference(3, unit=""), "It is [faster](#m)."),
            (ASSUMED, "It is [40%](#m) more accurate."),
        ]
    ),
    (
        SLOWDOWN, "Es ist [3x](#m) schneller.",
        "names no direction that a rule pack knows, and `m` is a regression",
        "say which way it goes, or add the word to a pack of your own",
    ),
    *(
        (
            SLOWDOWN, text, "denies a change that `m` shows",
            "say what the evidence shows, or give a bound such as `within 5%`",
        )
        for text in ["It is [never slower](#m).", "It has [no overhead](#m)."]
    ),
    (
        [OLD, NEW], "It cut the time from [400 ms](#new) to [1.2 s](#old).",
        "points the other way from `new` and `old`", "say what the evidence shows",
    ),
    (
        [OLD, NEW], "The time rose from [1.2 s](#old) to [400 ms](#new).",
        "points the other way from `old` and `new`", "say what the evidence shows",
    ),
    # Units.
    (TIME, "It is [12%](#m).", "is a percentage, and `m` is in s", RETYPE),
    (TIME, "It is [12x](#m).", "is a multiplier, and `m` is in s", RETYPE),
    (TIME, "It is [12 points](#m).", "is in points, and `m` is in s", RETYPE),
    (level(12, unit="J"), "It takes [12 ms](#m).", "is in s, and `m` is in J", RETYPE),
    (level(1, unit="ratio"), "It takes [12 ms](#m).", "is in s, and `m` is a ratio", RETYPE),
    (difference(-0.8), "It is [3x](#m) faster.", "is a multiplier, and `m` is in s", RETYPE),
    (difference(-0.8), "It takes [half](#m) the time.", "is a fraction, and `m` is in s", RETYPE),
    (
        level(12, unit=""), "It takes [12 ms](#m).", "is in s, and `m` has no unit",
        "declare `unit` on the metric",
    ),
    (
        SPEEDUP, "It is [400 ms](#m) faster.", "is in s, and `m` is a ratio",
        "cite a metric of one series for a level, or of `compare: difference` for a gap",
    ),
    # Digits.
    (SPEEDUP, "It is [ten times](#m) faster.", "does not agree with `m`", TYPE_IT),
    (
        SPEEDUP, "It is over [ten times](#m) faster.",
        "does not agree with `m`: a lower bound must lie below the whole interval", TYPE_IT,
    ),
    (
        TIME, "It takes under [5 ms](#m).",
        "does not agree with `m`: an upper bound must lie above the whole interval",
        "holdwater check --fix writes 13",
    ),
    (
        TIE, "It is within [0.5%](#m) of old.",
        "does not agree with `m`: a margin must hold the whole interval",
        "holdwater check --fix writes 1.0",
    ),
    (
        TIME, "It takes under [1–2 ms](#m).", "does not agree with `m`",
        "holdwater check --fix writes 12 and 12",
    ),
    (
        SPEEDUP, "old is [50%](#m) slower than new.", "does not agree with `m`",
        "holdwater check --fix writes 67",
    ),
    (SLOWDOWN, table("a | Time", "b | 1 ([5x](#m))"), "does not agree with `m`", TYPE_IT),
    (SPEEDUP, table(" | Improvement", "Latency | [-90%](#m)"), "does not agree with `m`", TYPE_IT),
    # Families and names.
    (
        BOOSTS, "It is [5x](#m) faster.", "does not agree with `m.zstd`",
        "a figure must hold for each member: give a range or `up to`, or cite one",
    ),
    (
        BOOSTS, "It is [1.5–9x](#m) faster.", "does not agree with `m`",
        "holdwater check --fix writes 5",
    ),
    (BOOSTS, "It is [1.5–5x](#m) smaller.", "and `m.lz4` measures time", REWORD),
    (BOOSTS, "It is up to [5x](#m) smaller.", "and `m.lz4` measures time", REWORD),
    (
        CODECS, table("tool | [Time](#m)", "brotli | 1 ms"),
        "is in a row that names no member of `m`: it has LZ4 fast, xz", NAME_A_MEMBER,
    ),
    (
        BOOSTS, table("a | b | [Speedup](#m)", "xz | lz4 | 5x"),
        "is in a row that names several members of `m`: lz4, xz", NAME_A_MEMBER,
    ),
    (
        family(**dict.fromkeys("abcdef", TIME)), table("tool | [Time](#m)", "z | 1 ms"),
        "it has a, b, c, d, e and 1 more", NAME_A_MEMBER,
    ),
    (
        family(**dict.fromkeys("abcde", TIME)), table("tool | [Time](#m)", "z | 1 ms"),
        "it has a, b, c, d, e", NAME_A_MEMBER,
    ),
    (
        CODECS, "The LZ4 fast codec takes [9 ms](#m.xz).",
        'is said of what `m.lz4` measures, and cites `m.xz`: it names "LZ4 fast codec"',
        "cite `m.lz4`, or name the other",
    ),
    (
        [OLD, replace(OLD, id="later"), NEW],
        table("tool | Time", "Old† | [400 ms](#new)", "new | [0.4 s](#new)"),
        'is said of what `old` measures, and cites `new`: it names "Old"',
        "cite `old`, or name the other",
    ),
    # The metric itself.
    (TIME, "It takes [12 ms](#mm).", "rests on the unknown metric `mm`", "did you mean `m`?"),
    (CODECS, "It takes [1 ms](#m.lz5).", "unknown metric `m.lz5`", "did you mean `m.lz4`?"),
    (CODECS, "It is [faster](#other).", "unknown metric `other`", "use one of: m"),
    (
        [], "It takes [1 ms](#m).", "unknown metric `m`",
        "declare it under `metrics` in evidence/methodology.yaml",
    ),
    (
        family(a=replace(TIME, inputs=MetricClass.ESTIMATED)), "It takes [12 ms](#m.a).",
        "rests on `m`, which is estimated and backs no claim", "cite a metric that was measured",
    ),
    (
        replace(TIME, value=None), "It takes [12 ms](#m).", "rests on `m`, which is not measured",
        "holdwater explain m",
    ),
    (
        replace(TIME, shortfalls=(FEW,)), "It takes [12 ms](#m).",
        "rests on `m`, which is preliminary: min_samples: 4 < 10 (too few samples)",
        "add samples: holdwater record speed (or see holdwater explain m)",
    ),
    (
        replace(TIME, shortfalls=(FEW, COARSE)), "It takes [12 ms](#m).",
        "which is preliminary: min_samples: 4 < 10 (too few samples), resolution: coarse",
        "holdwater explain m",
    ),
    (
        TIME, "Es dauert 9 Takte<!--metric:m-->.", "has a metric comment that touches no figure",
        "put the comment right after the figure, with no space between",
    ),
]  # fmt: skip


@pytest.mark.parametrize(
    ("metrics", "text", "problem", "remedy"), REFUSED, ids=[case[1] for case in REFUSED]
)
def test_a_refusal_gives_its_cause_and_remedy(judged, metrics, text, problem, remedy):
    (found,) = judged(metrics, text)
    assert found.problem.endswith(f" {problem}")
    assert found.remedy == remedy


PASSED = [
    (TIME, "The p50 is [12 ms](#m)."),
    (replace(TIME, statistic="p50"), "The median is [12 ms](#m)."),
    (replace(TIME, statistic=None), "The p99 is [12 ms](#m)."),
    (replace(TIME, across="mean"), "It takes [12 ms](#m) on average."),
    (RSS, "Max RSS is [60 MB](#m)."),
    (of_series(ASSUMED, "a", "b", unit=""), "It uses [40%](#m) less memory."),
    (of_series(ASSUMED, "a", "b", unit="J"), "It has a [40%](#m) lower error rate."),
    (ASSUMED, "It is [40%](#m) faster."),
    (replace(ASSUMED, cautions=()), "It is [40%](#m) more accurate."),
    (difference(0.12, unit="ratio"), "It is [12 points](#m) more accurate."),
    (difference(-3, unit=""), "Es sind [3](#m) weniger."),
    (ratio(1, unit="1/s"), "Es ist [2x](#m) schneller."),
    (level(0.4, unit="ratio"), "It takes [40%](#m) of the time."),
    (level(5, unit="Token"), "It sends [5 tokens](#m)."),
    (TIE, "It is under [2%](#m) slower."),
    (TIE, "It runs at over [98%](#m) of the speed."),
    (TIE, "It is [1.0x](#m) faster."),
    (TIE, "It has [no overhead](#m)."),
    (TIME, "It has [no overhead](#m)."),
    (TIME, "It is [never slower](#m)."),
    (SPEEDUP, "It is [never slower](#m)."),
    (ratio(0.4, unit="B", measures=Measures.MEMORY), "It is faster and uses [no more memory](#m)."),
    (SLOWDOWN, table("a | Speedup", "b | [0.33x](#m)")),
    (SLOWDOWN, table("a | Time", "b | 1 ([3x](#m))")),
    (SPEEDUP, table(" | Improvement", "Latency | [-67%](#m)")),
    (SPEEDUP, table("tool | ", "new | [3x](#m) faster", "old | [3x](#m) slower")),
    (SPEEDUP, table("against | we are", "old | [3x](#m) faster")),
    (SPEEDUP, "old is [3x](#m) slower."),
    (SPEEDUP, "old is [slower](#m) than new."),
    (SPEEDUP, "Compared to new, old is [3x](#m) slower."),
    (SPEEDUP, "old vs. new: [3x](#m) faster."),
    (SPEEDUP, "old runs [3x](#m) faster with this plugin."),
    (SPEEDUP, "old is what new is [3x](#m) faster for."),
    (SPEEDUP, "old-style is [3x](#m) faster."),
    (of_series(ratio(1, unit="1/s"), "old", "new"), "old is [2x](#m) slower than new."),
    (SAVING, "old is over [700 ms](#m) slower than new."),
    ([OLD, NEW], "It cut the time from [1.2 s](#old) to [400 ms](#new)."),
    ([OLD, NEW], "Time ranges from [400 ms](#new) to [1.2 s](#old)."),
    (
        [OLD, NEW],
        table("a | Time | Ours", "old | [1.2 s](#old) | [400 ms](#new)", "new | [0.4 s](#new) | "),
    ),
    (CODECS, "xz takes longer than lz4's [1 ms](#m.lz4)."),
    (CODECS, "xz is slow, and lz4 takes [1 ms](#m.lz4)."),
    (CODECS, table("tool | [Time](#m)", "🥇 lz4² | 1 ms", "XZ | 9 ms")),
    (CODECS, table("tool | Time", "xz | [9 ms](#m)")),
    (CODECS, table("tool | [Time, 8 threads](#m)", "xz | 9 ms")),
    (CODECS, "It needs up to [9 ms](#m)."),
    (BOOSTS, "It is [1.5–5x](#m) faster."),
    (BOOSTS, "It is faster ([5x](#m) max)."),
    (BOOSTS, "It needs up to [80%](#m) less time."),
    (family(a=comparison(2, 1.2, 3), b=comparison(5, 4, 9)), "It is [2–5x](#m) faster."),
    (family(a=comparison(2, 1.2, 3), b=comparison(5, 4, 9)), "It is [1.2–9x](#m) faster."),
    (family(a=level(1, 0.5, 2), b=level(5, 4, 9)), "It takes about [1.1–5.4 s](#m)."),
    ([*BOOSTS, comparison(2.8, 2.7, 2.9)], "It is [2.7–2.9x](#m) faster."),
    ([*BOOSTS, comparison(2.8)], "It is [2.8x](#m) faster."),
    (TIME, "See the [verdict](#_verdict)."),
]  # fmt: skip


@pytest.mark.parametrize(("metrics", "text"), PASSED, ids=[case[1] for case in PASSED])
def test_a_near_case_passes(judged, metrics, text):
    assert judged(metrics, text) == []


SIX = tuple("abcdef")
SUITES = [
    (
        {"freshness": Freshness.STALE, "freshness_detail": "a.c changed"},
        "rests on stale evidence: a.c changed", "holdwater record speed", True,
    ),
    ({"freshness": Freshness.NO_EVIDENCE}, "rests on no evidence", "holdwater record speed", False),
    (
        {"freshness": Freshness.INCOMPATIBLE},
        "rests on incompatible evidence", "holdwater record speed", False,
    ),
    (
        {"unclean": ("a b", *"cdef")},
        "rests on evidence whose inputs are not staged: a b, c, d, e, f",
        "git add 'a b' c d e f", True,
    ),
    (
        {"unclean": SIX},
        "rests on evidence whose inputs are not staged: a, b, c, d, e and 1 more",
        "`git add` them", True,
    ),
    (
        {"as_of": "V12"}, "rests on evidence as of V12, and does not say so",
        "name V12 in its paragraph, its table or a heading above it", False,
    ),
]  # fmt: skip


@pytest.mark.parametrize(("suite", "problem", "remedy", "only_stale"), SUITES)
def test_the_state_of_a_suite_refuses_a_true_figure(judged, suite, problem, remedy, only_stale):
    (found,) = judged(TIME, "It takes [12 ms](#m).", **suite)
    assert (found.problem.partition('" ')[2], found.remedy) == (problem, remedy)
    assert found.only_stale is only_stale


def test_a_release_is_named_in_any_letter_case(judged):
    assert not judged(TIME, "In V12 it takes [12 ms](#m).", as_of="v12")


def test_stale_evidence_does_not_hide_wrong_digits(judged):
    stale = {"freshness": Freshness.STALE, "freshness_detail": "a.c changed"}
    (found,) = judged(TIME, "It takes [5 ms](#m).", **stale)
    assert found.problem.endswith("agree with `m`, and rests on stale evidence: a.c changed")
    assert found.remedy == "holdwater record speed, then check again"
    assert (found.only_stale, found.edits) == (False, ())


def test_a_live_suite_needs_tasks_and_not_samples(judged):
    (found,) = judged(replace(TIME, shortfalls=(FEW,)), "It takes [12 ms](#m).", kind="live")
    assert found.remedy.startswith("add tasks or repetitions, then holdwater record speed (")


@pytest.mark.parametrize(
    ("metrics", "suite"),
    [
        (CODECS, {"freshness": Freshness.STALE}),
        (family(xz=replace(TIME, class_=MetricClass.ESTIMATED)), {}),
        ([], {}),
    ],
)
def test_what_is_wrong_with_a_whole_column_is_said_once_at_its_header(judged, metrics, suite):
    (found,) = judged(metrics, table("tool | [Time](#m)", "xz | 9 ms", "xz | 9.0 ms"), **suite)
    assert (found.location.line, found.evidence) == (1, None)


def test_a_range_shows_the_lowest_and_the_highest_member(judged):
    members = family(b=level(5), c=level(9), a=replace(level(1), interval=None))
    (found,) = judged(members, "It takes [2–3 s](#m).")
    assert found.evidence == "m.a is 1 s; m.c is 9 s, 95% interval 9 s to 9 s"


def test_the_cause_that_baselines_store_keeps_its_form(judged):
    (mismatch,) = judged(TIME, "It takes [5 ms](#m).")
    (unsupported,) = judged(TIME, "It is [faster](#m).")
    assert mismatch.cause == "m does not agree with `m` [0.012]"
    assert unsupported.cause == "m asserts a change, and `m` is no comparison []"


@pytest.mark.parametrize(
    ("typed", "agrees"), [(12_000, True), (12, True), (0.012, True), (1.2, False)]
)
def test_a_bare_number_is_in_the_declared_the_reported_or_the_base_unit(judged, typed, agrees):
    found = judged(family(a=TIME), f"Es dauert [{typed}](#m.a).", units={"m": "us"})
    assert (not found) is agrees


@pytest.mark.parametrize(("size", "is_offered"), [(20, True), (21, False)])
def test_a_large_family_is_not_offered_for_an_uncited_figure(judged, size, is_offered):
    members = family(**{f"n{number}": comparison(3) for number in range(size)})
    (found,) = judged(members, "It is 3x faster.")
    assert (found.remedy == "cite it: [3x](EVIDENCE.md#m)") is is_offered
