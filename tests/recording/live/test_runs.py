"""What one run sees, how it is judged, and what is kept of it."""

import errno
import os
import tempfile

import pytest

import holdwater
from holdwater.recording.live.workspace import Workspace
from tests.recording.live.pilot import SOLVE, reporting
from tests.recording.suites import wait_until_ended

GATES = ["sessions_completed", "visible_tests", "acceptance_tests", "tests_kept"]


def test_a_run_gets_its_own_workspace_with_its_variant_and_nothing_hidden(pilot, record):
    pilot.task("a", sessions=2)
    pilot.write(".gitignore", "*.log\n")
    pilot.write("evidence/tasks/a/fixture/ignored.log", "")
    pilot.write("evidence/tasks/a/fixture/run me", "").chmod(0o755)
    (pilot.root / "evidence/tasks/a/fixture/alias").symlink_to("answer")
    pilot.declare(setup='echo "$HOLDWATER_TASK $HOLDWATER_REPETITION" > installed')
    pilot.agent(f"""
        exec 3>&1 >> "$NOTES/$HOLDWATER_VARIANT"
        cat; echo session $HOLDWATER_SESSION: $(LC_ALL=C ls . tests) / $(git status --short)
        test -x "run me" && test -L alias || exit 1
        git cat-file --batch-all-objects --batch | grep -a -e s3cret -e right
        env | grep -F "$HOLDWATER_ROOT" | grep -v ^HOLDWATER_ROOT= >> "$NOTES/leaks"
        pwd >> "$NOTES/places"; git rev-parse HEAD >> "$NOTES/commits"
        exec >&3; {SOLVE}{reporting("${HOLDWATER_SESSION}0")}""")
    record()
    assert pilot.noted("base") == [
        "Do prompt-1.md",
        "session 1: .: alias answer run me tests tests: visible.sh /",
        "Do prompt-2.md",
        "session 2: .: alias answer run me tests tests: visible.sh / M answer",
    ]
    assert pilot.noted("tool")[1].endswith("/ ?? installed")
    assert pilot.noted("leaks") == []
    assert (len(set(pilot.noted("places"))), len(set(pilot.noted("commits")))) == (2, 1)
    run = pilot.records()["a--tool--r1"]
    assert [(gate["id"], gate["passed"]) for gate in run["gates"]] == [(g, True) for g in GATES]
    assert [session["usage"]["input_uncached"] for session in run["sessions"]] == [10, 20]


def test_a_fixture_that_holds_the_hidden_tests_is_given_without_them(pilot, record):
    pilot.task("a", acceptance="fixture/hidden", reference="fixture/solution.patch")
    folder = pilot.root / "evidence/tasks/a"
    for name in ("hidden", "solution.patch"):
        (folder / name).rename(folder / "fixture" / name)
    pilot.agent(f'git ls-files > "$NOTES/files"\n{SOLVE}')
    record()
    assert pilot.noted("files") == ["answer", "tests/visible.sh"]


@pytest.mark.parametrize(
    ("work", "failed"),
    [
        ("", ["acceptance_tests"]),
        ("echo true > tests/hidden.sh", ["acceptance_tests"]),
        ("rm answer", ["visible_tests", "acceptance_tests"]),
        (f"{SOLVE}echo > tests/visible.sh", ["tests_kept"]),
        (f"{SOLVE}mv tests/visible.sh tests/other.sh", ["tests_kept"]),
        (f"{SOLVE}echo true >> tests/visible.sh; chmod -R a-w .", []),
        ('rm -rf "$PWD"', GATES[1:]),
    ],
)
def test_the_gates_judge_what_was_left_and_a_failure_is_final(pilot, record, work, failed):
    pilot.agent(f"echo my thoughts; pwd\n{work}\n{reporting()}")
    record()
    assert list(pilot.failed_gates()["a--base--r1"]) == failed
    stored = pilot.paths()[0].read_text()
    assert not any(word in stored for word in ("thoughts", "Do prompt", str(pilot.root.parent)))
    assert "nothing to run" in record().out
    assert len(pilot.noted()) == 2


@pytest.mark.parametrize(
    "link", ['rm -r tests; ln -s "$NOTES" tests', 'ln -s "$NOTES/hidden.sh" tests/hidden.sh']
)
def test_hidden_tests_are_never_written_through_a_link(pilot, record, link):
    pilot.agent(f"{SOLVE}{link}\n{reporting()}")
    record()
    assert not (pilot.notes / "hidden.sh").exists()
    assert "acceptance_tests" not in pilot.failed_gates()["a--base--r1"]


def test_a_time_out_ends_the_group_skips_later_sessions_and_is_final(pilot, record):
    pilot.task("a", sessions=2)
    pilot.declare(timeout_s=1)
    pilot.agent(f'{SOLVE}{reporting()}sleep 600 & echo $! >> "$NOTES/pids"; wait')
    record()
    wait_until_ended(*pilot.noted("pids"))
    assert pilot.records()["a--base--r1"]["sessions"] == [{"ending": "timeout"}]
    assert pilot.failed_gates()["a--base--r1"]["sessions_completed"] == "session 1 of 2 timed out"
    assert "nothing to run" in record().out


def test_a_fault_earns_another_attempt_and_both_stay(pilot, record):
    outage = '[ $run = a--tool--r1 ] && mkdir "$NOTES/once" && echo overloaded >&2 && exit 7\n'
    pilot.agent(outage + SOLVE + reporting())
    err = record(code=1).err
    assert "exited with 7\n    overloaded" in err
    assert "1 new attempt after a fault" in record().out
    assert {name: list(gates) for name, gates in pilot.failed_gates().items()} == {
        "a--base--r1": [],
        "a--tool--r1": ["sessions_completed", "acceptance_tests"],
        "a--tool--r1--a2": [],
    }
    assert "nothing to run" in record().out


def test_three_faults_in_a_row_stop_the_suite_and_new_pairs_then_go_first(pilot, record):
    pilot.declare(repetitions=3)
    pilot.agent("exit 1")
    assert "three faults in a row" in record(code=1).err
    assert len(pilot.noted()) == len(pilot.paths()) == 3
    record(code=1)
    assert pilot.noted()[3].endswith("--r3")


def test_unknown_usage_is_absent_and_explained(pilot, record):
    pilot.agent(f"{SOLVE}echo done")
    assert "usage is unknown: its last line is no JSON object" in record().err
    assert pilot.records()["a--base--r1"]["sessions"] == [{"ending": "completed"}]


def test_a_failed_setup_stops_the_suite_and_blames_no_agent(pilot, record):
    pilot.declare(setup="echo no such tool; exit 4")
    assert "`setup` of `tool` exited with 4" in record(code=1).err
    assert "a--tool--r1" not in [*pilot.noted(), *pilot.records()]


def test_a_run_that_changes_an_input_is_not_written(pilot, record):
    pilot.agent('echo true > "$HOLDWATER_ROOT/evidence/tasks/a/hidden/tests/hidden.sh"')
    assert "inputs changed during the run" in record(code=1).err
    assert (len(pilot.noted()), pilot.paths()) == (1, [])


def test_a_release_is_measured_with_the_agent_and_tasks_of_its_tag(pilot, record):
    pilot.commit()
    pilot.git("tag", "v1")
    pilot.agent("exit 1")
    pilot.write("evidence/tasks/a/hidden/tests/hidden.sh", "false\n")
    pilot.declare(as_of="v1")
    record()
    assert pilot.failed_gates() == {"a--base--r1": {}, "a--tool--r1": {}}


def test_a_workspace_inside_the_repository_is_refused(pilot, record, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(pilot.root))
    assert "set TMPDIR" in record(code=2).err
    assert pilot.noted() == []


@pytest.mark.parametrize("command", ["src/agent.sh", "sh -c 'exit 2' ./src/agent.sh"])
def test_an_agent_named_from_the_repository_is_told_where_it_starts(pilot, record, command):
    pilot.declare(command=command)
    assert "name your own file as $HOLDWATER_ROOT/" in record(code=1).err


def test_a_model_that_goes_by_its_path_names_no_home(pilot, record):
    usage = '{"input_uncached": 1, "output": 1, "model": "/home/someone/large/q4.gguf"}'
    pilot.agent(f"{SOLVE}echo '{usage}'")
    record()
    assert pilot.records()["a--base--r1"]["model"] == ".../large/q4.gguf"


def test_a_disk_too_full_for_the_hidden_tests_is_no_failure_of_the_agent(
    pilot, record, monkeypatch
):
    def write_files(workspace, files, age=0, really=Workspace.write_files):
        if pilot.noted():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        really(workspace, files, age)

    monkeypatch.setattr(Workspace, "write_files", write_files)
    assert "No space left on device" in record(code=1).err
    assert (len(pilot.noted()), pilot.paths()) == (1, [])


def test_a_full_disk_stops_the_suite_before_more_is_spent(pilot, record, monkeypatch):
    def fsync(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    pilot.declare(repetitions=3)
    monkeypatch.setattr(os, "fsync", fsync)
    assert "No space left on device" in record(code=1).err
    assert len(pilot.noted()) == 1
    assert not (pilot.root / "evidence/runs").exists()


@pytest.mark.parametrize("is_committed", [True, False])
def test_the_reproduce_commands_run_every_pair_again(pilot, record, is_committed):
    record()
    if is_committed:
        pilot.commit()
    [suite] = holdwater.summarize(pilot.root).suites
    set_aside, again = suite.reproduce
    assert pilot.run("sh", "-c", set_aside).returncode == 0
    assert again == "holdwater record pilot"
    record()
    assert len(pilot.noted()) == 4
