"""Arguments in, exit code out. The one place that turns errors into messages."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from holdwater.cli.arguments import parse_arguments
from holdwater.model.errors import HoldwaterError
from holdwater.model.printable import printable

OUR_BUG = 3
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit code."""
    # We make many objects and few cycles, so the collector's usual pace is wasted time.
    gc.set_threshold(1_000_000)
    if sys.stdout is None:  # closed by the caller, who wants only the exit code
        sys.stdout = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    args = parse_arguments(sys.argv[1:] if argv is None else argv)
    try:
        command = import_module(f"holdwater.cli.commands.{args.command}")
        code: int = command.run(args)
        sys.stdout.flush()
    except HoldwaterError as error:
        return _fail(str(error), error.exit_code)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except BrokenPipeError:
        # Python would try the flush once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        return _fail(f"{error}; mend that, and run it again", HoldwaterError.exit_code)
    except Exception as error:
        if os.environ.get("HOLDWATER_DEBUG"):
            raise
        advice = "This is a bug in holdwater; HOLDWATER_DEBUG=1 shows the details to report."
        return _fail(f"{type(error).__name__}: {error}\n{advice}", OUR_BUG)
    return code


def _fail(message: str, code: int) -> int:
    lines = [printable(line) for line in message.split("\n")]
    print("holdwater:", "\n".join(lines), file=sys.stderr)
    return code
