"""Runs the `holdwater` command in a process that is forked after its imports.

Importing takes longer than most commands, and the tests run thousands. Each still gets a process
of its own, with real streams and an exit code. Hooks, installed copies and the manual's sessions
start the command cold, and so does a test that sets one of Python's own variables.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1] / "src/holdwater"
LIBRARIES = ["jinja2", "markdown_it", "pathspec", "pydantic.type_adapter", "ruamel.yaml"]


def _own_modules():
    """Return holdwater's modules, but for the servers, whose libraries would slow each fork."""
    paths = (path.relative_to(PACKAGE.parent) for path in sorted(PACKAGE.rglob("[!_]*.py")))
    names = (".".join(path.with_suffix("").parts) for path in paths)
    return [name for name in names if not name.startswith("holdwater.servers")]


_FORKS = multiprocessing.get_context("forkserver")
# multiprocessing runs pytest's own script again in each fork.
_FORKS.set_forkserver_preload([__name__, "pytest", *LIBRARIES, *_own_modules()])


def run_holdwater(arguments, cwd, env, stdin, timeout):
    """Return what `subprocess.run` would for `holdwater ARGUMENTS`."""
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        streams[0].write_text(stdin, "utf-8")
        process = _FORKS.Process(target=_main, args=(arguments, cwd, env, streams))
        process.start()
        process.join(timeout)
        if process.exitcode is None:
            process.kill()
            raise subprocess.TimeoutExpired(arguments, timeout)
        stdout, stderr = (path.read_text("utf-8") for path in streams[1:])
    return subprocess.CompletedProcess(arguments, process.exitcode, stdout, stderr)


def _main(arguments, cwd, env, streams):
    from holdwater.__main__ import run

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    tempfile.tempdir = None  # so that TMPDIR is read again
    for descriptor, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND), descriptor)
    sys.stdin = sys.__stdin__ = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.argv = ["holdwater", *arguments]
    run()
