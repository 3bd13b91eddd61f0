"""Which commit a suite names as the measured one, and the commands that reproduce it."""

import pytest

from holdwater.calculator.summarize import summarize
from tests.calculator.builders import EARLIER, declare, declare_live, evidence, record, run, tasks

RECORD = "holdwater record s"
STALE = {"digests": EARLIER}
EXACT = {"edited": ()}
EDITED = {"edited": ("src/a.c",)}
FIND_COMMIT = (
    "git checkout $(git log -1 --format=%H --diff-filter=A --"
    " evidence/runs/s/earlier-rule/manifest.json)"
)


def set_aside(name):
    return f'mv evidence/runs/s/{name}-rule "$(mktemp -d ../s-runs.XXXXXX)"'


@pytest.mark.parametrize(
    ("made", "revision", "edited", "commands"),
    [
        ([EXACT], "r0", None, (RECORD,)),
        ([EDITED], None, ("src/a.c",), (RECORD,)),
        ([STALE], None, None, (RECORD,)),
        ([STALE | EDITED], None, ("src/a.c",), (FIND_COMMIT, RECORD)),
        ([*[STALE | EXACT] * 3, STALE | EDITED], "r2", None, ("git checkout r2", RECORD)),
    ],
)
def test_a_benchmark_names_the_code_that_it_measured(made, revision, edited, commands):
    records = [record({"/a": [1]}, revision=f"r{n}", **how) for n, how in enumerate(made)]
    (view,) = summarize(declare(), evidence(*records)).suites
    assert (view.exact_revision, view.edited, view.reproduce) == (revision, edited, commands)


@pytest.mark.parametrize(
    ("made", "commands"),
    [
        (EXACT, (set_aside("today"), RECORD)),
        (STALE | EXACT, ("git checkout abc123", RECORD)),
        (STALE | EDITED, (FIND_COMMIT, set_aside("earlier"), RECORD)),
    ],
)
def test_live_runs_are_set_aside_where_the_checkout_holds_them(made, commands):
    found = evidence(run(0, "plain", 1, 1000, **made), tasks=tasks(1))
    assert summarize(declare_live(), found).suites[0].reproduce == commands
