"""Shares work out among forked copies of this process, which inherit all that it has loaded.

A pool of `multiprocessing` would outlive a killed hook, and wait for work forever.
"""

import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, TypeVar

T = TypeVar("T")
Work = Callable[[Sequence[str]], dict[str, T]]


def shared_out(work: Work[T], items: Sequence[str], workers: int) -> dict[str, T]:
    """Run `work` on a share of the items in each process, and merge the results.

    What a worker fails to deliver is left out, for the caller to do. So is all, without `fork`.
    """
    if not hasattr(os, "fork"):
        return {}
    with ExitStack() as running:
        pipes = []
        # The system may allow no more processes.
        with suppress(OSError):
            for number in range(1, workers):
                pipes.append(running.enter_context(_forked(work, items[number::workers])))
        results = work(items[::workers])
        for pipe in pipes:
            with suppress(EOFError, pickle.UnpicklingError):
                results |= pickle.load(pipe)
    return results


@contextmanager
def _forked(work: Work[T], share: Sequence[str]) -> Iterator[IO[bytes]]:
    """Start a worker, and yield the pipe on which its pickled results will come."""
    read_end, write_end = os.pipe()
    with os.fdopen(read_end, "rb") as reading, os.fdopen(write_end, "wb") as writing:
        child = os.fork()
        if child == 0:
            try:
                reading.close()
                pickle.dump(work(share), writing)
                writing.close()
            finally:
                # Whatever happened, the copy must not go on with the parent's work.
                os._exit(0)
        writing.close()
        try:
            yield reading
        finally:
            reading.close()
            with suppress(ChildProcessError):  # a parent that ignores SIGCHLD has none to wait for
                os.waitpid(child, 0)
