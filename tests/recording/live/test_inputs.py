"""The checks on a suite's inputs hold for tasks and fixtures too."""

import json

import pytest

from tests.recording.live.pilot import SOLVE, reporting
from tests.recording.suites import LFS_POINTER


@pytest.mark.parametrize("path", ["fixture/big.bin", "hidden/tests/big.bin", "prompt-1.md"])
def test_an_lfs_pointer_in_a_task_starts_no_agent(pilot, cli, record, path):
    pilot.write(f"evidence/tasks/a/{path}", LFS_POINTER)
    assert f"content: evidence/tasks/a/{path}" in record(code=1).err
    assert "git lfs pull" in cli("prove", "pilot").err
    assert pilot.noted() == []


def test_a_fixture_outside_the_sparse_checkout_starts_no_agent(pilot, record):
    pilot.commit()
    pilot.git("sparse-checkout", "set", "--no-cone", "/*", "!fixture")
    assert "outside the sparse checkout: evidence/tasks/a/fixture/answer" in record(code=1).err
    assert pilot.noted() == []


def test_a_run_during_which_the_branch_was_switched_is_not_recorded(pilot, record):
    switch = '(cd "$HOLDWATER_ROOT" && git checkout -q other && git checkout -q main)\n'
    pilot.agent(switch + SOLVE + reporting())
    pilot.commit()
    pilot.git("checkout", "-q", "-b", "other")
    pilot.write("evidence/tasks/a/fixture/extra", "1")
    pilot.commit()
    pilot.git("checkout", "-q", "main")
    assert "not recorded: evidence/tasks/a/fixture/extra" in record(code=1).err
    assert pilot.records() == {}


def test_it_warns_of_the_scripts_of_the_agent_setup_and_verify(pilot, record):
    for name in ("agent", "setup", "verify"):
        pilot.write(f"tools/{name}.sh", "true\n")
    pilot.write("answer.sh", "true\n")
    pilot.task("a", verify='sh "$HOLDWATER_ROOT/tools/verify.sh"; grep -q right answer')
    pilot.declare(
        command='sh "$HOLDWATER_ROOT/tools/agent.sh"',
        setup="sh ${HOLDWATER_ROOT}/tools/setup.sh; sh answer.sh",
    )
    err = record("--dry-run").err
    assert "`command` runs tools/agent.sh" in err
    assert "the `setup` of `tool` runs tools/setup.sh" in err
    assert "the `verify` of `a` runs tools/verify.sh" in err
    assert "runs answer.sh" not in err


def test_an_agent_that_ran_out_of_context_is_not_retried(pilot, record):
    error = {"message": "Codex ran out of room in the model's context window."}
    stream = pilot.write("src/stream", json.dumps({"type": "turn.failed", "error": error}))
    replay = pilot.write("src/replay", f'#!/bin/sh\ncat "{stream}"; exit 1\n')
    replay.chmod(0o755)
    pilot.declare(harness="codex", command=str(replay))
    assert "2 failed" in record().err
    assert "nothing to run" in record().out
