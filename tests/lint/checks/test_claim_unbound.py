"""A promise in a document needs a metric for each gain, whatever else its sentence cites."""

import pytest

from holdwater.model.findings import Kind
from tests.lint.bench import linked, outcome

PROMISE = "It is guaranteed to lower your bill"


@pytest.mark.parametrize(
    ("rest", "errors", "warnings"),
    [
        ("is [3x](#speedup) faster", [Kind.CLAIM_UNBOUND], []),
        (
            "is [3x](#speedup) faster than Foogrep",
            [Kind.CLAIM_UNBOUND],
            [Kind.CITATION_UNSUPPORTED],
        ),
        ("is [3x](#slowdown) faster", [Kind.CITATION_UNSUPPORTED], []),
    ],
)
def test_only_an_error_stands_in_for_the_finding_of_a_promise(measured, rest, errors, warnings):
    measured.write("README.md", linked(f"{PROMISE}, and {rest}.\n"))
    found = outcome(measured)
    assert [error.kind for error in found.errors] == errors
    assert [warning.kind for warning in found.warnings] == warnings


def test_a_doubt_of_a_cited_promise_only_warns(measured):
    measured.write("README.md", linked("It is [always faster](#speedup) than Foogrep.\n"))
    found = outcome(measured)
    assert (len(found.errors), len(found.warnings)) == (0, 1)
