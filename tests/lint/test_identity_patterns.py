"""Fixing one figure does not wake the known finding of another, and known warnings stay quiet."""

import json

import pytest

from holdwater.lint.known.accept import write_baseline
from holdwater.model.findings import Kind
from tests.lint.bench import errors, kinds, linked, outcome

BASELINE = ".holdwater-baseline.json"
SENTENCE = "It is [4x](#speedup) faster, and uses 5 MB of memory [sic*].\n"
ROW = "| a | [Time](#latency) | Memory |\n|-|-|-|\n| b | 5 ms | 5 MB |\n"


@pytest.fixture(params=["baseline", "since"])
def known(request, measured):
    """Make a text known in one of the two ways, and return the options that then leave it out."""

    def make_known(text):
        measured.write("README.md", linked(text))
        if request.param == "baseline":
            write_baseline(measured.root)
        measured.commit()
        return {"since": "HEAD"} if request.param == "since" else {}

    return make_known


@pytest.mark.parametrize("text", [SENTENCE, ROW])
def test_fix_wakes_nothing(measured, known, text):
    options = known(text)
    found = outcome(measured, fix=True, **options)
    assert found.fixed
    assert (found.errors, found.accepted) == ((), 1)


def test_citing_one_of_two_figures_wakes_nothing(measured, known):
    options = known("It is 4x faster, and uses 5 MB of memory.\n")
    measured.write("README.md", linked("It is [3x](#speedup) faster, and uses 5 MB of memory.\n"))
    assert errors(measured, **options) == ()


@pytest.mark.parametrize(
    "edit", [("5 MB", "4 MB"), ("uses", "needs"), ("memory", "memory in 2 ms"), ("sic*", "sick")]
)
def test_any_other_change_to_the_sentence_is_new(measured, known, edit):
    options = known(SENTENCE)
    measured.write("README.md", linked(SENTENCE.replace("4x", "3x").replace(*edit)))
    assert kinds(measured, **options) == [Kind.UNSUPPORTED_QUANTITY]


def test_a_fixed_copy_beside_the_old_sentence_is_new(measured, known):
    options = known(SENTENCE.replace("4x", "3x"))
    copies = [SENTENCE.replace("4x", figure) for figure in ("3x", "3.0x")]
    measured.write("README.md", linked("\n".join(copies)))
    assert [error.start_line for error in errors(measured, **options)] == [3]


def test_since_knows_a_wrong_figure_after_its_neighbour_is_fixed(measured):
    text = "It is [9x](#speedup) faster, and takes [2 ms](#latency).\n"
    measured.write("README.md", linked(text))
    measured.commit()
    measured.write("README.md", linked(text.replace("9x", "3x")))
    assert errors(measured, since="HEAD") == ()
    measured.write("README.md", linked(text.replace("9x", "8x")))
    assert [error.quantity for error in errors(measured, since="HEAD")] == ["8x"]


def test_a_bound_figure_may_be_fixed_too(measured):
    methodology = measured.read("evidence/methodology.yaml")
    measured.write(
        "evidence/methodology.yaml", methodology + "claims: [{claim: a, metric: speedup}]"
    )
    note = "It is 4x faster, and uses 5 MB of memory"
    measured.write("CLAIMS.yaml", f"claims: [{{id: a, claim: '{note}', status: advisory}}]\n")
    measured.commit()
    outcome(measured, fix=True)
    assert "3x" in measured.read("CLAIMS.yaml")
    assert kinds(measured) == [Kind.UNSUPPORTED_QUANTITY]
    assert errors(measured, since="HEAD") == ()


def test_an_entry_as_the_first_release_wrote_it_is_enough(measured):
    text = "It is 4x faster, and uses 5 MB of memory [sic*]."
    entry = {"path": "README.md", "kind": "unsupported_quantity", "text": text}
    measured.write(BASELINE, json.dumps({"format": 1, "findings": [entry, {}]}))
    measured.write("README.md", linked(SENTENCE.replace("4x", "3x")))
    for block in ("all", "sure"):
        found = outcome(measured, block=block)
        assert (found.errors, found.warnings, found.accepted) == ((), (), 1)


def test_a_known_warning_is_left_out(measured, known):
    idle = "Plain. <!-- holdwater: allow from the paper -->\n"
    options = known(idle)
    measured.write("README.md", f"{idle}\n{idle.replace('paper', 'manual')}")
    assert [warning.start_line for warning in outcome(measured, **options).warnings] == [3]


def test_no_baseline_covers_staleness_that_only_warns(measured):
    measured.write("README.md", linked("It is [3x](#speedup) faster.\n"))
    measured.write(".holdwater.toml", 'stale = "warn"\n')
    measured.write("src/code.py", "changed\n")
    assert write_baseline(measured.root).total == 0
    assert len(outcome(measured).warnings) == 2
