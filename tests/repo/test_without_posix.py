"""The commands that only read, in a Python that lacks what Windows lacks."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection

from tests.support import around

# The standard library and pydantic choose their ways by `sys.platform`, so they load first.
WITHOUT_POSIX = """
import contextlib, io, json, os, signal, subprocess, sys, tempfile
import asyncio, pydantic, shutil

for module in ("fcntl", "grp", "posix", "pty", "pwd", "resource", "syslog", "termios", "tty"):
    sys.modules[module] = None
for name in '''
    O_CLOEXEC O_DIRECTORY O_NOFOLLOW O_NONBLOCK chown fchdir fchmod fchown fdatasync fork forkpty
    fwalk getegid geteuid getgid getloadavg getpgid getuid killpg lchown lockf mkfifo nice pread
    register_at_fork sched_getaffinity setpgid setsid statvfs sync sysconf uname wait wait4 waitid
'''.split():
    if hasattr(os, name):
        delattr(os, name)
for name in '''
    SIGALRM SIGCHLD SIGCONT SIGHUP SIGPIPE SIGQUIT SIGSTOP SIGUSR1 alarm pthread_sigmask setitimer
'''.split():
    delattr(signal, name)
os.supports_dir_fd.clear()

from holdwater.cli import main
"""
EACH_COMMAND = """
answers = []
for command in json.loads(sys.argv[1]):
    output = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        code = main(command.split())
    output.seek(0)
    answers.append([code, output.read()])
print(json.dumps(answers))
"""

FINDS = ["check", "check --staged", "check --rev HEAD", "check --since HEAD~2 docs"]
FINDS += [f"check --format {name}" for name in ("json", "sarif", "github", "gitlab")]
PASSES = ["summary", "explain speedup", "runs", "rules", "report", "baseline", "init"]
PASSES += ["report --format html --output ../site"]


def test_they_give_their_answers_in_a_code_page(repo):
    repo.commit()
    repo.measure(
        {"old": around(30), "new": around(10)},
        ["id: speedup, control: /old, treatment: /new, unit: ms"],
    )
    # Enough documents for several workers.
    for number in range(60):
        repo.write(f"docs/{number}.md", "Plain.\n")
    repo.write("docs/přečti.md", "Žluťoučký is 3x faster. 🐎\n")
    repo.commit()
    repo.write("src/code.py", "edited\n")

    result = repo.run(
        sys.executable, "-c", WITHOUT_POSIX + EACH_COMMAND, json.dumps(FINDS + PASSES)
    )

    assert result.returncode == 0, result.stderr
    answers = dict(zip(FINDS + PASSES, json.loads(result.stdout), strict=True))
    codes = {command: code for command, (code, _) in answers.items()}
    assert codes == dict.fromkeys(FINDS, 1) | dict.fromkeys(PASSES, 0), answers
    (finding,) = json.loads(answers["check --format json"][1])["findings"]
    assert finding["path"] == "docs/přečti.md"


@contextmanager
def server(repo, library, *arguments):
    """Start a server on a README with one unbacked figure. Its library loads before POSIX goes."""
    repo.write("README.md", "It is 3x faster.\n")
    repo.commit()
    code = f"import {library}{WITHOUT_POSIX}main(sys.argv[1:])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    command = [sys.executable, "-c", code, *arguments]
    with subprocess.Popen(command, cwd=repo.root, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_serve_answers(repo):
    with server(repo, "uvicorn", "serve", "--port", "0") as process:
        address = re.search("http://(.+?)/", process.stdout.readline())[1]
        connection = HTTPConnection(address, timeout=60)
        connection.request("GET", "/")
        response = connection.getresponse()
        assert (response.status, b"3x" in response.read()) == (200, True)
        connection.close()


def test_mcp_answers(repo):
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    with server(repo, "mcp.server.mcpserver", "mcp") as process:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0"} | message), file=process.stdin, flush=True)

        send(id=1, method="initialize", params=hello)
        assert "result" in json.loads(process.stdout.readline())
        send(method="notifications/initialized")
        send(id=2, method="tools/call", params={"name": "check", "arguments": {}})
        assert "unsupported_quantity" in process.stdout.readline()
