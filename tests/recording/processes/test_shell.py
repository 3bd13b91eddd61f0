import subprocess
import sys

import pytest

from holdwater.recording.processes import shell
from tests.recording.suites import declare, pid_in, suite, wait_until_ended

CAPTURE = shell.Output.CAPTURE


def test_it_gives_input_and_environment_but_no_git_variables(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_DIR", "elsewhere")
    finished = shell.run(
        'cat; echo "$EXTRA $GIT_DIR"; echo oops >&2; exit 3',
        tmp_path,
        stdin=b"x" * 1_000_000,
        env={"EXTRA": "y"},
        stdout=CAPTURE,
        stderr=CAPTURE,
    )
    assert finished[:3] == (3, b"x" * 1_000_000 + b"y \n", b"oops\n")
    assert finished.failure == "exited with 3"


def test_shown_output_goes_to_standard_error(tmp_path, capfd):
    shell.run("echo one", tmp_path)
    both = shell.run("echo two", tmp_path, stdout=CAPTURE | shell.Output.SHOW)
    assert (both.stdout, *capfd.readouterr()) == (b"two\n", "", "one\ntwo\n")


def test_a_time_out_ends_even_children_that_ignore_sigterm(tmp_path, monkeypatch):
    monkeypatch.setattr(shell, "GRACE_S", 0.1)
    finished = shell.run("trap '' TERM; sleep 600 & echo $! > pid; wait", tmp_path, timeout=1)
    assert finished.failure == "timed out"
    wait_until_ended(pid_in(tmp_path / "pid"))


def test_what_a_command_leaves_behind_is_ended_and_not_waited_for(tmp_path):
    finished = shell.run("sleep 600 & echo $!", tmp_path, stdout=CAPTURE)
    assert finished.failure is None
    wait_until_ended(int(finished.stdout))


def test_a_child_gets_time_to_clean_up_after_its_parent_has_ended(tmp_path):
    child = "trap 'sleep 0.1; touch tidied; exit' TERM; touch ready; while :; do sleep 0.1; done"
    shell.run(f"({child}) & until [ -e ready ]; do sleep 0.01; done", tmp_path)
    assert (tmp_path / "tidied").exists()


# Prints who else is in its session, apart from its own group, and sends each the given signal.
SESSION_MATES = """
import os, subprocess, sys, time
for pid in map(int, subprocess.check_output(["ps", "-A", "-o", "pid="]).split()):
    try:
        if os.getsid(pid) == os.getpid() and os.getpgid(pid) != os.getpid():
            print(pid, flush=True)
            os.kill(pid, int(sys.argv[1]))
    except OSError:
        pass
time.sleep(float(sys.argv[2]))
"""


def test_the_guard_keeps_the_id_of_the_group_in_use_and_then_leaves(tmp_path):
    finished = shell.run([sys.executable, "-c", SESSION_MATES, "0", "0"], tmp_path, stdout=CAPTURE)
    (guard,) = finished.stdout.split()
    wait_until_ended(int(guard))


def test_a_command_that_killed_its_guard_is_still_ended(tmp_path):
    command = [sys.executable, "-c", SESSION_MATES, "9", "600"]
    finished = shell.run(command, tmp_path, stdout=CAPTURE, timeout=3)
    assert finished.failure == "timed out"


def test_a_closed_pipe_ends_a_command_as_it_does_in_a_terminal(tmp_path):
    assert shell.run("yes | head -n 1", tmp_path, stderr=CAPTURE).stderr == b""


def test_a_missing_program_is_named(tmp_path):
    finished = shell.run(["no-such-program"], tmp_path, stderr=CAPTURE)
    assert "not installed" in finished.failure
    assert b"cannot start `no-such-program`" in finished.stderr


def test_endless_output_is_cut_off(tmp_path, monkeypatch):
    monkeypatch.setattr(shell, "RESULT_LIMIT", 1_000_000)
    assert "limit of 1 MB" in shell.run("yes", tmp_path, stdout=CAPTURE).failure


TWO_THREADS = """
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from holdwater.recording.processes import interruption, shell

try:
    with interruption.interruptible(), ThreadPoolExecutor() as pool:
        runs = [pool.submit(shell.run, f"sleep 600 & echo $! > {n}; wait", Path()) for n in "ab"]
        while True:
            time.sleep(0.1)
except KeyboardInterrupt:
    print([type(run.exception()).__name__ for run in runs], shell.run("true", Path()).failure)
"""


def test_a_signal_ends_the_commands_of_all_threads_and_no_later_one(tmp_path):
    command = [sys.executable, "-c", TWO_THREADS]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        pids = [pid_in(tmp_path / name) for name in "ab"]
        process.terminate()
        printed, _ = process.communicate(timeout=60)
    assert printed == "['KeyboardInterrupt', 'KeyboardInterrupt'] None\n"
    wait_until_ended(*pids)


def test_under_nohup_a_hangup_is_ignored(repo):
    declare(repo, suite(command="kill -HUP $PPID; cat src/result.json"))
    assert repo.run("nohup", sys.executable, "-m", "holdwater", "record").returncode == 0


@pytest.mark.parametrize("place", ["{seed}", '"{seed}"', "'{seed}'", "\"\"{seed}''"])
@pytest.mark.parametrize("path", ["plain.txt", 'it\'s a "$(echo name)" `x` \\1 {seed}\n;'])
def test_a_path_stays_one_word(tmp_path, place, path):
    command = shell.with_path(f'seed=v; printf "%s|%s" "${{seed}}" {place}', "seed", path)
    assert shell.run(command, tmp_path, stdout=CAPTURE).stdout.decode() == f"v|{path}"
