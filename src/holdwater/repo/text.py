"""Bytes to text, and the limits on what is read."""

from holdwater.model.errors import Unreadable

TEXT_LIMIT = 10_000_000
"""The most bytes of a document or a YAML file."""
RESULT_LIMIT = 100_000_000
"""The most bytes of a result file, a record or the baseline."""
NESTING_LIMIT = 100

_SAVE_AS_UTF8 = "save it as UTF-8"


def decode(path: str, data: bytes) -> str:
    """Return a file's text without a BOM, and with LF for every line end."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        problem = f"is not UTF-8 (byte 0x{error.object[error.start]:02x}; UTF-16 or Latin-1?)"
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Unreadable(path, problem, _SAVE_AS_UTF8, line) from None
    if "\0" in text:
        raise Unreadable(path, "holds a NUL, so it is UTF-16 or binary, not UTF-8", _SAVE_AS_UTF8)
    if "\r" not in text:
        return text
    return text.replace("\r\n", "\n").replace("\r", "\n")


def has_merge_conflict(text: str) -> bool:
    return text.startswith("<<<<<<< ") or "\n<<<<<<< " in text


def refuse_if_larger(path: str, size: int, limit: int) -> None:
    if size > limit:
        problem = f"is {size / 1e6:.1f} MB, over the limit of {limit // 1_000_000} MB"
        raise Unreadable(path, problem, "split it, or leave it out")
