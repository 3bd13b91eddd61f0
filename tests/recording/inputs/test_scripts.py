"""The warning about a script that a command runs and `freshness_inputs` leaves out."""

import pytest

from holdwater.recording.inputs.scripts import Command, scripts_run_by
from tests.recording.suites import declare, suite

FILES = {
    "bench/run.sh": b"true\n",
    "bench/run.py": b"pass\n",
    "bench/plain": b"true\n",
    "bench/tool": b"#!/bin/sh\n",
    "bench/my run.sh": b"true\n",
    "bench/binary": b"\x7fELF\0",
    "bench/data.json": b"{}",
}


@pytest.mark.parametrize(
    ("line", "scripts"),
    [
        ("sh bench/run.sh", ["bench/run.sh"]),
        ("./bench/plain>{output}", ["bench/plain"]),
        ("bash bench/plain bench/data.json", ["bench/plain"]),
        ("N=1 nice bench/tool", ["bench/tool"]),
        ("true\nuv run python -u bench/run.py | tee log", ["bench/run.py"]),
        ("python3 -m bench.run", ["bench/run.py"]),
        ("cd bench && sh run.sh; ./tool", ["bench/run.sh", "bench/tool"]),
        ("hyperfine 'sh bench/run.sh 1' \"$PWD/bench/tool\"", ["bench/run.sh", "bench/tool"]),
        ("sh 'bench/my run.sh'", ["bench/my run.sh"]),
        ("sh < bench/run.sh", ["bench/run.sh"]),
        ("cat bench/data.json; wc -c bench/run.py", []),
        ("generate > bench/run.py", []),
        ("bench/binary", []),
        ("sh other.sh 'unclosed", []),
    ],
)
def test_which_files_a_line_runs(tmp_path, line, scripts):
    (tmp_path / "bench").mkdir()
    for path, content in FILES.items():
        (tmp_path / path).write_bytes(content)
    assert scripts_run_by(Command("`command`", line), tmp_path, FILES) == scripts


@pytest.mark.parametrize("as_of", [None, "v1"])
@pytest.mark.parametrize("key", ["command", "build"])
def test_it_names_the_script_and_the_command_and_still_records(repo, cli, key, as_of):
    repo.write("bench/run.sh", "cat src/result.json")
    keys = {key: "sh bench/run.sh", "as_of": as_of}
    declare(repo, suite(**keys), suite(id="whole", freshness_inputs=["src", "bench"], **keys))
    repo.commit()
    repo.git("tag", "v1")
    code, _, err = cli("record")
    (warning,) = [line for line in err.splitlines() if "warning" in line]
    assert code == 0
    assert warning.startswith(
        f"speed: warning: `{key}` runs bench/run.sh, which `freshness_inputs`"
    )
    assert "sh bench/run.sh" in warning
