"""A frame fits its metric in silence, contradicts it with an error, or is doubted in a warning."""

from dataclasses import replace

import pytest

from holdwater.model.metrics import Distribution
from tests.lint.bench import comparison, level, outcome, rewritten
from tests.lint.citations.made_up import family, of_series, table


def named(metric_id, metric, *series, **fields):
    return of_series(metric, *series, id=metric_id, **fields)


def sampled(*samples):
    """The metric `m`: the median of these times, in milliseconds."""
    seconds = tuple(sample / 1000 for sample in samples)
    median = seconds[len(seconds) // 2]
    metric = of_series(level(median), "/call", statistic="median")
    spread = Distribution(
        n=len(seconds), mean=median, median=median, p25=0, p75=0, p95=0,
        min=seconds[0], max=seconds[-1],
    )  # fmt: skip
    arm = replace(metric.arms[0], samples=seconds, n=len(seconds))
    return replace(metric, distribution=spread, arms=(arm,))


LEAD = named("m", comparison(4), "/riscv/oak_json", "/riscv/plum")
CODEC = [
    named("decode", level(0.009), "/BenchmarkDecoder"),
    named("encode", level(0.002), "/BenchmarkEncoder"),
]
ERAS = [named("a", level(5), "/before"), named("b", level(2), "/after")]
SIZES = [
    named("old-size", level(5000, unit="B"), "/bytes"),
    named("bundle-size", level(4000, unit="B"), "/bytes"),
]
CASES = family(tiny=comparison(2), huge=comparison(12))
CALL = sampled(9, 9.5, 10, 10.5, 11)
COUNTS = [named("passed", level(7, unit=""), "passed"), named("total", level(12, unit=""), "tests")]
SHARE = named("accuracy", level(7 / 12, unit="ratio"), "/score")
RELATIVE = family(slow=of_series(comparison(1 / 8), "/fast", "/slow"))
BY_HAND = named("m", comparison(0.4), "/handwritten", "/generated")
SESSIONS = [named("plain", level(5), "/plain"), named("plum", level(2), "/plum")]
QUERIES = [named("load-time", level(5), "/page/load"), named("db", level(2), "/db/query")]

SILENT = [
    (named("m", comparison(4), "/plain", "/ours"), "It is [4x](#m) faster than a plain loop."),
    (BY_HAND, "A handwritten reducer is [2.5x](#m) faster."),
    (BY_HAND, "It is [2.5x](#m) faster with handwritten code."),
    (LEAD, "Other parsers are [4x](#m) slower."),
    (LEAD, "The speedup shrinks to [4x](#m)."),
    (SESSIONS, "A session without plum: [5 s](#plain)."),
    (SHARE, "A larger model gives [58%](#accuracy)."),
    (SHARE, "It is right [58%](#accuracy) of the time, and so is its twin, at [58%](#accuracy)."),
    (LEAD, "On RISC-V, plum parses logs [4x](#m) faster than OakJSON."),
    (LEAD, "oak_json takes [4x](#m) as long as plum."),
    (LEAD, "With oak_json, it is [4x](#m) slower."),
    (LEAD, "Drop oak_json: it is [4x](#m) faster on my laptop."),
    (CODEC, "Unlike the encoder, it decodes in [9 ms](#decode)."),
    (CODEC, "It decodes encoded frames in [9 ms](#decode)."),
    (CODEC, "Encoding and decoding take [2](#encode) and [9 ms](#decode), respectively."),
    (ERAS, "It now takes [2 s](#b), down from [5 s](#a)."),
    (SIZES, "The bundle was [5 kB](#old-size)."),
    (CASES, "On huge inputs it is always [12x](#m.huge) faster."),
    (CASES, "It is [12x](#m) faster on huge inputs."),
    (CASES, "In some cases it is [12x](#m) faster."),
    (comparison(14), "It is [an order of magnitude](#m) faster."),
    (comparison(3), "It brings up to a [2x](#m) speed-up."),
    (level(0.009), "It takes up to [9.3 ms](#m)."),
    (CALL, table("| [Min (ms)](#m) | [Max (ms)](#m)", "call | 9.0 | 11.0")),
    (CALL, "It takes [10.0 ± 0.8 ms](#m)."),
    (RELATIVE, table("tool | [Relative](#m)", "fast | 1.00", "slow | 8.00")),
    (COUNTS, "[7 of 12](#passed) tests pass."),
    (COUNTS, "[7](#passed) of [12](#total) tests pass."),
    (SHARE, "It is right in [7 / 12](#accuracy) cases."),
    (SHARE, table("set | [Top-3](#accuracy)", "all | 58%")),
]

REFUSED = [
    (BY_HAND, "The generated reducer is [2.5x](#m) faster.", "points the other way"),
    (LEAD, "It is [4x](#m) faster with oak_json as with plum.", "points the other way"),
    (QUERIES, "Query time: [5 s](#load-time)", "what `db` measures"),
    (CASES, "Whatever the input, it is [12x](#m.huge) faster.", "is said of every case"),
    (CASES, "Both inputs are [12x](#m.huge) faster.", "is said of every case"),
    (CALL, "No call takes longer than [10.5 ms](#m).", "a sample breaks it"),
    (replace(SHARE, id="f1"), "It has an accuracy of [58%](#f1).", "names the accuracy"),
    (LEAD, "oak_json is [4x](#m) faster than plum.", "points the other way"),
    (LEAD, "oak_json has [4x](#m) the speed of plum.", "points the other way"),
    (CODEC, "It encodes in [9 ms](#decode).", "what `encode` measures"),
    (CODEC, "Encoding: [9 ms](#decode)", "what `encode` measures"),
    (CODEC, table("| Encoding", "plum | [9 ms](#decode)"), "what `encode` measures"),
    (CODEC, "# Encoding\n\n" + table("| Time", "plum | [9 ms](#decode)"), "`encode` measures"),
    (ERAS, table("| Now", "plum | [5 s](#a)"), "what `b` measures"),
    (CASES, "It is always [12x](#m.huge) faster.", "is said of every case"),
    (comparison(5), "It is [an order of magnitude](#m) faster.", "does not agree"),
    (CALL, "It takes at most [10.5 ms](#m).", "a sample breaks it"),
    (CALL, table("| [Max (ms)](#m)", "call | 10.0"), "does not agree"),
    (CALL, "It takes [10.0 ± 9.0 ms](#m).", "has a spread"),
    (RELATIVE, table("tool | [Relative](#m)", "fast | 2.00"), "compares the others with"),
    (COUNTS, "[8 of 12](#passed) tests pass.", "does not agree with `passed`"),
    (COUNTS, "[7 of 7000](#passed) tests pass.", "does not agree with `total`"),
    (SHARE, "It has an F1 of [0.58](#accuracy).", "names the F1"),
]

DOUBTED = [
    (CODEC[0], "Hashing a frame takes [9 ms](#decode).", 'names "Hashing frame"'),
    (replace(level(2), id="time-per-row"), "It takes [2 s](#time-per-row) per page.", '"page"'),
    (LEAD, "plum is [4x](#m) faster than elm.", 'names "elm"'),
    (LEAD, "plum is [faster](#m) than elm.", 'names "elm"'),
    (LEAD, "plum is [4x](#m) faster than oak_yaml.", 'names "oak_yaml"'),
    (LEAD, "fir is [4x](#m) faster than oak_json.", 'names "fir"'),
    (LEAD, "plum is [4x](#m) faster on arm64.", 'names "arm64"'),
    (LEAD, "plum is [4x](#m) faster on every platform.", "every platform"),
    (LEAD, "plum sends [4x](#m) fewer packets.", 'names "packets"'),
    (CODEC[0], "It renders in [9 ms](#decode).", 'names "renders"'),
    (ERAS, table("tool | Time", "before | [2 s](#b)"), "what `a` measures"),
    (level(21_400, unit="tokens"), "It takes [21.4 KT](#m).", 'is in "KT"'),
]


@pytest.mark.parametrize(("metrics", "text"), SILENT, ids=[case[1] for case in SILENT])
def test_a_frame_that_fits_is_silent(judged, metrics, text):
    assert [finding.problem for finding in judged(metrics, text)] == []


@pytest.mark.parametrize(("metrics", "text", "problem"), REFUSED, ids=[case[1] for case in REFUSED])
def test_a_contradiction_is_an_error(judged, metrics, text, problem):
    (found,) = judged(metrics, text)
    assert problem in found.problem
    assert not found.is_warning


@pytest.mark.parametrize(("metrics", "text", "problem"), DOUBTED, ids=[case[1] for case in DOUBTED])
def test_an_unknown_name_is_a_warning(judged, metrics, text, problem):
    (found,) = judged(metrics, text)
    assert problem in found.problem
    assert found.is_warning


def test_the_alias_that_a_warning_asks_for_silences_it(judged):
    text = "plum is [4x](#m) faster than Elm Parser."
    (found,) = judged(LEAD, text)
    assert 'add "Elm Parser" to the `aliases` of `m`' in found.remedy
    assert not judged(LEAD, text, aliases={"m": ("Elm Parser",)})


def test_an_alias_of_a_series_says_which_side_it_is(judged):
    aliases = {"m": {"oak_json": ("elm",)}}
    assert not judged(LEAD, "elm is [4x](#m) slower.", aliases=aliases)
    (found,) = judged(LEAD, "elm is [4x](#m) faster.", aliases=aliases)
    assert "points the other way" in found.problem


def test_digits_are_written_only_where_there_is_no_doubt(judged):
    sure, doubted = (f"plum is [9x](#m) faster than {rival}." for rival in ("oak_json", "elm"))
    assert rewritten(sure, judged(LEAD, sure)) == sure.replace("9x", "4x")
    (found,) = judged(LEAD, doubted)
    assert (found.is_warning, found.edits) == (False, ())
    assert found.remedy.startswith('the evidence gives 4; --fix leaves it, since it names "elm"')


def test_a_fix_mends_a_spread(judged):
    text = "It takes [20.0 ± 9.0 ms](#m)."
    assert rewritten(text, judged(CALL, text)) == "It takes [10.0 ± 0.8 ms](#m)."


def test_a_bound_claim_is_doubted_and_aliases_stale_nothing(measured):
    methodology = measured.read("evidence/methodology.yaml")
    methodology += "claims:\n  - {claim: quick, metric: speedup}\n"
    measured.write("evidence/methodology.yaml", methodology)
    claim = "claims:\n  - {id: quick, status: guaranteed, claim: It is 3x faster than elm}\n"
    measured.write("CLAIMS.yaml", claim)
    found = outcome(measured, fix=True)
    assert not found.errors
    assert ['names "elm"' in warning.problem for warning in found.warnings] == [True]

    with_alias = methodology.replace("id: speedup,", "id: speedup, aliases: [elm],")
    measured.write("evidence/methodology.yaml", with_alias)
    found = outcome(measured)
    assert (found.errors, found.warnings) == ((), ())


def test_a_bound_claim_without_a_figure_has_a_frame_too(measured):
    methodology = measured.read("evidence/methodology.yaml")
    methodology += "claims:\n  - {claim: quick, metric: speedup}\n"
    measured.write("evidence/methodology.yaml", methodology)
    claim = "claims:\n  - {id: quick, status: guaranteed, claim: old is faster than new}\n"
    measured.write("CLAIMS.yaml", claim)
    assert any("points the other way" in error.problem for error in outcome(measured).errors)
