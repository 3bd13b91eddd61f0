"""Shares work out among forked copies of this process, which inherit all that it has loaded.

A pool of `multiprocessing` would outlive a killed hook, and wait for work forever.
"""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from typing import IO, Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_BATCHES = 256
"""The number of a batch is one byte, which only one process can read from a pipe."""
_RESULTS_IN_A_PART = 200
"""Pickling holds on to a copy of all that it has seen, so much at once would double the memory."""


def shared_out(
    work: Callable[[Iterable[Item]], dict[Item, Result]],
    items: Sequence[Item],
    workers: int,
    meanwhile: Callable[[], object] = lambda: None,
) -> dict[Item, Result]:
    """Run `work` in each process, on the items that it gets to first, and merge the results.

    This process does `meanwhile` before it joins in.
    What a worker fails to deliver is left out, for the caller to do. So is all, without `fork`.
    """
    if not hasattr(os, "fork"):
        return {}
    with ExitStack() as running:
        waiting = running.enter_context(_queue_of(items))
        pipes = []
        # The system may allow no more processes.
        with suppress(OSError):
            for _ in range(workers - 1):
                pipes.append(running.enter_context(_forked(lambda: work(waiting))))
        meanwhile()
        results = work(waiting)
        for pipe in pipes:
            results.update(_results_in(pipe))
    return results


def in_worker(work: Callable[[], Result], meanwhile: Callable[[], object]) -> Result | None:
    """Run `work` in another process, while this one does `meanwhile`. None where that fails."""
    if not hasattr(os, "fork"):
        return None
    with ExitStack() as running:
        try:
            pipe = running.enter_context(_forked(lambda: {"result": work()}))
        except OSError:  # the system may allow no more processes
            return None
        meanwhile()
        result: Result | None = _results_in(pipe).get("result")
    return result


def _results_in(pipe: IO[bytes]) -> dict[Any, Any]:
    """Return all that a worker delivers before it ends, or dies."""
    results = {}
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            results.update(pickle.load(pipe))
    return results


@contextmanager
def _queue_of(items: Sequence[Item]) -> Iterator[Iterator[Item]]:
    """Yield an iterator that gives each item to only one of the processes which inherit it."""
    size = len(items) // _MOST_BATCHES + 1
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    read_end, write_end = os.pipe()
    with os.fdopen(write_end, "wb") as writing:
        writing.write(bytes(range(len(batches))))
    with os.fdopen(read_end, "rb", buffering=0) as numbers:

        def take() -> Iterator[Item]:
            while number := numbers.read(1):
                yield from batches[number[0]]

        yield take()


@contextmanager
def _forked(work: Callable[[], dict[Item, Result]]) -> Iterator[IO[bytes]]:
    """Start a worker, and yield the pipe on which its results will come, pickled in parts."""
    read_end, write_end = os.pipe()
    with os.fdopen(read_end, "rb") as reading, os.fdopen(write_end, "wb") as writing:
        child = os.fork()
        if child == 0:
            try:
                reading.close()
                results = iter(work().items())
                while part := list(islice(results, _RESULTS_IN_A_PART)):
                    pickle.dump(part, writing)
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
