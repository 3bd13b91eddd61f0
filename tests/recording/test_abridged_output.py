import json

import pytest

from holdwater.recording.processes.shell import Output, run

NUMBERS = list(range(50_000))


@pytest.mark.parametrize(
    ("printed", "is_cut"),
    [
        (json.dumps({"ms": NUMBERS}), True),
        (json.dumps(NUMBERS, indent=1), True),
        ('{"ms": 1}', False),
        ("[INFO] building\n" * 200, False),
    ],
    ids=["object", "list", "short", "log"],
)
def test_only_long_json_is_cut_and_all_is_captured(tmp_path, capfd, printed, is_cut):
    (tmp_path / "out").write_text(printed)
    finished = run("cat out", tmp_path, stdout=Output.SHOW | Output.CAPTURE | Output.ABRIDGE_JSON)
    assert finished.stdout.decode() == printed
    expected = f"{printed[:1000]}\n(the rest is not shown)\n" if is_cut else printed
    assert capfd.readouterr().err == expected
