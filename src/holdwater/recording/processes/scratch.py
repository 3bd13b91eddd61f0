"""A temporary folder that is removed even if holdwater is killed."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from holdwater.recording.processes.shell import GRACE_S

# `read` returns only if holdwater dies, since a normal exit kills this script first. It then waits
# for the watchdogs to end whatever still writes to the folder.
_CLEANUP_SCRIPT = 'read -r _; sleep "$1"; chmod -R u+rwx "$0"; rm -rf "$0"'


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="holdwater-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        with _start_cleanup_process(folder) as cleanup:
            try:
                yield folder
            finally:
                cleanup.kill()


def _start_cleanup_process(folder: Path) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        ["sh", "-c", _CLEANUP_SCRIPT, str(folder), str(GRACE_S + 1)],
        cwd="/",
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
