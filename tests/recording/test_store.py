"""What lands under evidence/runs, also when the recording is stopped or the disk is full."""

import errno
import itertools
import json
import os
import signal
import subprocess
import sys

import pytest

from holdwater.evidence.inputs import take_inputs
from holdwater.evidence.methodology import load_methodology
from holdwater.model.errors import RecordingFailed
from holdwater.model.records import Series, SeriesRecord
from holdwater.recording.machine import cpu_in
from holdwater.recording.store import Store
from holdwater.repo.project import open_project
from tests.recording.suites import (
    SPEEDUP,
    declare,
    eventually,
    pid_in,
    records,
    stored,
    suite,
    wait_until_ended,
)


def test_a_record_is_plain_json_with_the_commit(repo, cli):
    declare(repo, suite())
    repo.commit()
    cli("record")
    assert records(repo)[0]["revision"] == repo.git("rev-parse", "HEAD")
    for data in filter(None, stored(repo).values()):
        assert data.decode() == json.dumps(json.loads(data), indent=2, sort_keys=True) + "\n"


def test_branches_that_record_the_same_set_merge(repo, cli):
    declare(repo, suite(command="cat .git/result.json"), metrics=[SPEEDUP])
    repo.commit()
    for time, branch in enumerate(("one", "two"), start=1):
        repo.write(".git/result.json", json.dumps({"ours": [time] * 12, "theirs": [3] * 12}))
        repo.git("switch", "-q", "-c", branch, "main")
        cli("record")
        repo.commit(branch)
    repo.git("merge", "--no-edit", "one")
    assert json.loads(cli("summary", "--format", "json").out)["metrics"][0]["n"] == 24


def test_a_record_is_never_replaced(repo):
    declare(repo, suite())
    with open_project(repo.root) as project:
        methodology = load_methodology(project)
        (declared,) = methodology.suites
        store = Store(project, methodology, declared, take_inputs(project, methodology, declared))
    first, second = (
        SeriesRecord(**store.common_fields("run"), series={"a": Series(samples=(n,))})
        for n in (1, 2)
    )
    store.write(first)
    before = stored(repo)
    with pytest.raises(RecordingFailed):
        store.write(second)
    assert stored(repo) == before


def test_an_input_whose_name_is_not_utf8_is_recorded_and_read_back(repo, cli):
    declare(repo, suite(), metrics=[SPEEDUP])
    repo.write(os.fsdecode(b"src/caf\xe9"), "x")
    repo.commit()
    assert "verified" in cli("record").out


@pytest.mark.parametrize("failing", [1, 2, 3], ids=["manifest", "first run", "second run"])
def test_a_full_disk_leaves_no_half_set(repo, cli, monkeypatch, failing):
    writes = itertools.count(1)

    def fsync(_):
        if next(writes) == failing:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    declare(repo, suite(kind="exact"), result={"size": 1})
    monkeypatch.setattr(os, "fsync", fsync)
    code, _, err = cli("record")
    assert (code, stored(repo)) == (1, {})
    assert "No space left on device" in err


def test_a_write_that_the_system_cuts_off_leaves_the_old_records_whole(repo):
    command = "ulimit -S -f unlimited; cp src/result.json {output}"
    declare(repo, suite(command=command), result={"many": list(range(5000))})
    repo.commit()
    repo.record()
    before = stored(repo)
    limited = 'ulimit -S -f 8; exec "$0" -m holdwater record speed'
    result = repo.run("sh", "-c", limited, sys.executable)
    assert (result.returncode, stored(repo)) == (1, before)
    assert "cannot write evidence/runs/speed/" in result.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_interrupted_recording_leaves_no_record_process_or_temporary_file(
    repo, tmp_path, number
):
    command = "cp src/result.json {output}; sleep 600 & echo $! > pid; wait"
    declare(repo, suite(id="quick"), suite(command=command))
    (temporary := tmp_path / "temporary").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "holdwater", "record"],
        cwd=repo.root,
        env=os.environ | {"TMPDIR": str(temporary)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        child = pid_in(repo.root / "pid")
        process.send_signal(number)
        _, said = process.communicate(timeout=60)
    if number != signal.SIGKILL:
        assert (process.returncode, said.splitlines()[-1]) == (130, b"holdwater: interrupted")
    wait_until_ended(child)
    assert [record["suite"] for record in records(repo)] == ["quick"]
    eventually(lambda: not any(temporary.iterdir()))


def test_the_cpu_is_named_on_x86_and_on_arm():
    assert cpu_in("processor\t: 0\nmodel name\t: Fast  CPU\nflags\t: a b\n") == "Fast CPU"
    arm = "CPU implementer\t: 0x41\nCPU part\t: 0xd0c\nSerial\t: 1234\n"
    assert cpu_in(arm) == "CPU implementer 0x41, CPU part 0xd0c"
