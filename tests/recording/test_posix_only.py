import sys

import pytest

AS_ON_WINDOWS = """
import sys
from holdwater.cli import main

sys.platform = "win32"
sys.modules["fcntl"] = None
code = main(sys.argv[1:])
print([name for name in sys.modules if name.startswith("holdwater.recording.")])
sys.exit(code)
"""


@pytest.mark.parametrize("command", ["record", "prove"])
def test_windows_is_refused_in_one_sentence_before_anything_else_is_imported(repo, command):
    result = repo.run(sys.executable, "-c", AS_ON_WINDOWS, command, "speed")
    assert (result.returncode, result.stdout) == (2, "['holdwater.recording.posix_only']\n")
    (sentence,) = result.stderr.splitlines()
    assert sentence.startswith(f"holdwater: `{command}` needs a POSIX shell")
    assert "Windows" in sentence
