"""Handles Ctrl-C and other signals: each thread ends its command, then gets KeyboardInterrupt."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_stopping = threading.Event()
_this_thread = threading.local()


def is_stopping() -> bool:
    """Return whether a signal has asked the recording to stop."""
    return _stopping.is_set()


@contextmanager
def interruptible() -> Iterator[None]:
    """Let Ctrl-C, SIGTERM and SIGHUP end every running command, and raise KeyboardInterrupt.

    Enter it in the main thread, around all threads that run commands.
    """
    numbers = [signal.SIGINT, signal.SIGTERM]
    # Under `nohup`, a recording is meant to outlive its terminal.
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    previous_handlers = {number: signal.signal(number, _on_signal) for number in numbers}
    try:
        yield
    finally:
        for number, handler in previous_handlers.items():
            signal.signal(number, handler)
        _stopping.clear()


def _on_signal(*_: object) -> None:
    # A second signal must not cut short the wait for the commands that the first one ends.
    if _stopping.is_set():
        return
    _stopping.set()
    if not getattr(_this_thread, "defers_signals", False):
        raise KeyboardInterrupt


@contextmanager
def signals_deferred() -> Iterator[None]:
    """Hold back KeyboardInterrupt until the block ends.

    Raised in the middle of starting or ending a command, it would leave that command running.
    """
    if _stopping.is_set():
        raise KeyboardInterrupt
    _this_thread.defers_signals = True
    try:
        yield
    finally:
        _this_thread.defers_signals = False
    if _stopping.is_set():
        raise KeyboardInterrupt
