"""What only bindings and promises ask of the checker, and whose figure a row or sentence gives."""

from dataclasses import replace

import pytest

from holdwater.language.statements import (
    Change,
    Figure,
    Form,
    Meaning,
    Number,
    Quantity,
    Statement,
)
from holdwater.lint.citations.citation_checker import CitationChecker
from holdwater.lint.citations.verdicts import Objection, Severity
from holdwater.model.findings import Kind, Location
from holdwater.model.terms import Freshness, Measures
from holdwater.model.units import unit_of
from tests.lint.bench import comparison, level
from tests.lint.citations.made_up import family, of_series, ratio, table

HERE = Location(1, 1, 2, "x")
STATEMENT = Statement("x", HERE)
FASTER = Meaning(frozenset({Measures.TIME}), Change.BETTER)
SMALLER = Meaning(frozenset({Measures.SIZE}), Change.LOWER)
SPEEDUP = of_series(comparison(3, 2.5, 4), "old", "new")
OLD = of_series(level(1.2), "/time/old", id="old")
NEW = of_series(level(0.4), "/time/new", id="new")


def amount(value, unit, meaning=FASTER):
    return Figure(Quantity("", HERE, Form.AMOUNT, (Number(value),), unit_of(unit)), "", meaning)


@pytest.mark.parametrize("kind", ["exact", "context"])
def test_only_sampled_evidence_can_be_verified(indexed, kind):
    strict = CitationChecker(indexed(SPEEDUP, kind=kind), STATEMENT, requires="verified")
    assert strict.check_changes("m", [FASTER]).objection == Objection(
        "needs a verified metric, and `m` can only be measured",
        "give its binding `requires: measured`",
    )
    assert not replace(strict, requires="measured").check_changes("m", [FASTER]).objection
    assert not replace(strict, index=indexed(SPEEDUP)).check_changes("m", [FASTER]).objection


def test_a_release_backs_no_guarantee(indexed):
    checker = CitationChecker(indexed(SPEEDUP, as_of="v1"), STATEMENT, is_guarantee=True)
    assert checker.check_changes("m", [FASTER]).objection == Objection(
        "is guaranteed, and its evidence is only as of v1",
        "bind it to a suite without `as_of`, or make it advisory",
    )


def test_a_change_is_shown_even_by_stale_evidence(indexed):
    checker = CitationChecker(indexed(SPEEDUP, freshness=Freshness.STALE), STATEMENT)
    assert checker.check_changes("m", [FASTER]).severity is Severity.STALE
    assert checker.shows_change("m", FASTER)
    assert not checker.shows_change("m", SMALLER)
    assert not checker.shows_change("unknown", FASTER)


def test_a_metric_could_measure_a_figure_of_its_subject_and_unit(indexed):
    checker = CitationChecker(indexed(family(a=level(1))), STATEMENT)
    assert checker.could_measure("m", amount(5, "ms"))
    assert not checker.could_measure("m", amount(5, "kB"))
    assert not checker.could_measure("m", amount(5, "ms", SMALLER))
    assert not checker.could_measure("unknown", amount(5, "ms"))


def test_a_metric_answers_for_the_change_on_its_own_subject(indexed):
    checker = CitationChecker(indexed(comparison(1 / 3)), STATEMENT)
    verdict = checker.check_changes("m", [SMALLER, FASTER])
    assert verdict.objection.problem == "points the other way from `m`"


@pytest.mark.parametrize(
    ("metrics", "text"),
    [
        (SPEEDUP, "old is [3x](#m) faster than new."),
        (SPEEDUP, "old is [faster](#m) than new."),
        (comparison(3), table("tool | ", "old | [3x](#m) slower")),
        (SPEEDUP, table("tool | ", "other | [3x](#m) slower", "new | [3x](#m) faster")),
        (comparison(1 / 1.5), table("a | Speedup", "b | [1.5x](#m)")),
        (comparison(3), table("a | Speedup", "b | [0.33x](#m)")),
        ([replace(OLD, value=0), NEW], "It cut the time from [0 s](#old) to [0.4 s](#new)."),
        ([OLD, replace(NEW, value=0)], "The time rose from [1.2 s](#old) to [0 s](#new)."),
        (
            [replace(OLD, value=0.4), replace(NEW, value=0)],
            "Time rose from [0.4 s](#old) to [0 s](#new).",
        ),
    ],
)
def test_the_opposite_direction_is_refused(judged, metrics, text):
    (found,) = judged(metrics, text)
    assert "points the other way" in found.problem


@pytest.mark.parametrize(
    ("metric", "sentence", "good", "bad"),
    [
        (SPEEDUP, "old is over [{}x](#m) slower than new.", 2.5, 2.6),
        (SPEEDUP, "old is under [{}x](#m) slower than new.", 4, 3.9),
        (SPEEDUP, "old is [{}x](#m) slower than new.", 3.9, 4.1),
        (of_series(ratio(1, 0.5, 2, "1/s"), "old", "new"), "old is [{}x](#m) slower.", 1.5, 1.4),
        (comparison(1.5), "Schneller ist es um [{}](#m).", 1.5, 1.7),
        (comparison(1 / 1.5), "It is [{}x](#m) slower.", 1.5, 1.7),
    ],
)
def test_a_figure_is_held_to_the_interval_of_the_series_that_it_is_said_of(
    judged, metric, sentence, good, bad
):
    assert not judged(metric, sentence.format(good))
    assert [found.kind for found in judged(metric, sentence.format(bad))] == [
        Kind.QUANTITY_MISMATCH
    ]


def test_a_row_may_cite_another_member_that_its_header_names(judged):
    codecs = family(lz4=level(0.001), xz=level(0.009))
    assert not judged(codecs, table("rival | Time of lz4", "xz | [1 ms](#m.lz4)"))
    (found,) = judged(codecs, table("rival | Time", "xz | [1 ms](#m.lz4)"))
    assert "is said of what `m.xz` measures" in found.problem
