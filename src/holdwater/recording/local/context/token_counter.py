"""Counts tokens with tiktoken. No other module imports that library."""

import threading
from concurrent.futures import Future
from importlib.metadata import version
from typing import TYPE_CHECKING

from holdwater.model.errors import RecordingFailed, UsageError
from holdwater.model.metrics import Tokenizer
from holdwater.repo.validation import did_you_mean

if TYPE_CHECKING:
    from tiktoken import Encoding

DOWNLOAD_TIMEOUT_S = 15


class TokenCounter:
    def __init__(self, encoding: str) -> None:
        self._encoding = _load_encoding(encoding)
        implementation = f"tiktoken {version('tiktoken')}"
        self.tokenizer = Tokenizer(encoding=encoding, implementation=implementation)

    def count(self, name: str, text: str) -> int:
        """Count the tokens of `text`, which messages call `name`.

        The string of a special token, such as `<|endoftext|>`, counts as ordinary text.
        """
        try:
            return len(self._encoding.encode(text, disallowed_special=()))
        except ValueError as error:
            problem = f"tiktoken cannot count {name} ({error})"
            raise RecordingFailed(f"{problem}; is it one endless run of a character?") from None


def _load_encoding(name: str) -> "Encoding":
    # A lazy import: tiktoken is slow to load, and only context suites need it.
    import tiktoken

    known = tiktoken.list_encoding_names()
    if name not in known:
        raise UsageError(f"unknown tokenizer `{name}`; {did_you_mean(name, known)}")
    loaded: Future[Encoding] = Future()

    def load() -> None:
        try:
            loaded.set_result(tiktoken.get_encoding(name))
        except Exception as error:  # whatever its HTTP library raises
            loaded.set_exception(error)

    # tiktoken downloads with no time-out, and only a daemon thread can be left waiting.
    threading.Thread(target=load, daemon=True).start()
    try:
        return loaded.result(DOWNLOAD_TIMEOUT_S)
    except Exception as error:
        cause = f"no answer in {DOWNLOAD_TIMEOUT_S} s"
        if loaded.done():
            cause = type(error).__name__
        raise RecordingFailed(
            f"the ranks of `{name}` are not cached, and tiktoken could not download them "
            f"({cause}); go online once, or set TIKTOKEN_CACHE_DIR to a folder that holds them"
        ) from None
