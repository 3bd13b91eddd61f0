"""Reads a result file within the limits on size and nesting, and words what is wrong with it."""

import gzip
import json
import re
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from io import BufferedIOBase
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from xml.etree.ElementTree import Element
from xml.parsers import expat

from defusedxml import DefusedXmlException, ElementTree
from pydantic import ValidationError

from holdwater.model.errors import Unreadable
from holdwater.repo.text import NESTING_LIMIT, RESULT_LIMIT, decode, refuse_if_larger
from holdwater.repo.validation import adapter

T = TypeVar("T")

_JSON_LINES = "file of one JSON object a line"
_JSON_FRAGMENTS = ("true", "false", "null", "-", ".", "e-", "e+")
# Colours and cursor moves, titles and links, and the choice of a character set.
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)|\(B)")
_CHECK_FORMAT = (
    "check the suite's `format`, and that the command writes the result and nothing else"
)


class ResultFile(NamedTuple):
    """One file that a suite's command wrote. Its methods raise Unreadable for a bad one."""

    name: str
    """What messages call it."""
    path: Path
    in_folder: str = ""
    """Its path inside the result, where that is a folder."""

    def beside(self, name: str) -> "ResultFile":
        """Return the file of that name in the same folder."""
        return ResultFile(str(Path(self.name).with_name(name)), self.path.with_name(name))

    def data(self) -> bytes:
        """Return the bytes, unpacked if the name ends in `.gz`."""
        try:
            refuse_if_larger(self.name, self.path.stat().st_size, RESULT_LIMIT)
            with self._open() as file:
                data = file.read(RESULT_LIMIT + 1)
        except (OSError, EOFError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or error
            raise Unreadable(self.name, f"cannot be read: {cause}", "mend that") from None
        refuse_if_larger(self.name, len(data), RESULT_LIMIT)
        if not data.strip():
            raise Unreadable(
                self.name, "is empty", "check that the command writes its result there"
            )
        return data

    def text(self) -> str:
        return decode(self.name, self.data())

    def json(self) -> Any:
        return self._parse_json(self.text())

    def json_lines(self) -> Iterator[dict[str, Any]]:
        """Yield the object of each line that is not blank."""
        # `splitlines` would also split at U+2028, which a JSON string may hold.
        for index, line in enumerate(self.text().split("\n")):
            if not line.strip():
                continue
            if line.lstrip().startswith("["):
                raise self.wrong_format(_JSON_LINES, f"line {index + 1} begins a list")
            try:
                value = self._parse_json(line)
            except Unreadable as error:
                raise Unreadable(self.name, error.problem, error.remedy, index + 1) from None
            if not isinstance(value, dict):
                raise self.wrong_format(_JSON_LINES, f"line {index + 1} is no object")
            yield value

    def console_text(self) -> str:
        """Return the text as it looks: without colours, and with one spelling of each accent."""
        return unicodedata.normalize("NFC", without_terminal_codes(self.text()))

    def json_as(self, shape: type[T], kind: str) -> T:
        """Return the JSON as the dataclass `shape`. `kind`, such as `JMH result`, is for errors."""
        return self.validated(self.json(), shape, kind)

    def validated(self, data: Any, shape: type[T], kind: str) -> T:
        """Return data from this file, such as one of its lines, as the dataclass `shape`."""
        try:
            return cast("T", adapter(cast("Any", shape)).validate_python(data))
        except ValidationError as errors:
            error = errors.errors()[0]
            place = "".join(f"/{step}" for step in error["loc"]) or "the top level"
            if error["type"] == "missing":
                raise self.wrong_format(kind, f"{place} is missing") from None
            raise self.wrong_format(kind, f"{place} is of another type") from None

    def xml(self, kind: str, *roots: str) -> Element:
        """Return the root element, whose tag must be one of `roots`."""
        root = self._parse_xml()
        if root.tag not in roots:
            raise self.wrong_format(kind, f"its root is <{root.tag}>")
        level = [root]
        for _ in range(NESTING_LIMIT):
            level = [child for element in level for child in element]
        if level:
            raise self.too_deep()
        return root

    def wrong_format(self, kind: str, sign: str) -> Unreadable:
        return Unreadable(self.name, f"is no {kind}: {sign}", "check the suite's `format`")

    def cut_short(self, sign: str) -> Unreadable:
        remedy = "see whether the command stopped early or the disk is full, and record again"
        return Unreadable(self.name, f"{sign}: it is cut short", remedy)

    def failed_run(self, sign: str) -> Unreadable:
        first_line = sign.strip().partition("\n")[0]
        return Unreadable(self.name, f"tells of a failed run (`{first_line[:200]}`)", "mend that")

    def too_deep(self) -> Unreadable:
        return Unreadable(self.name, f"is nested deeper than {NESTING_LIMIT}", "flatten it")

    def _open(self) -> BufferedIOBase:
        if self.path.suffix == ".gz":
            return gzip.open(self.path, "rb")
        return self.path.open("rb")

    def _parse_json(self, text: str) -> Any:
        try:
            # As floats, integers of any length become numbers, at worst infinite ones.
            return json.loads(text, object_pairs_hook=self._refuse_repeated_keys, parse_int=float)
        except json.JSONDecodeError as error:
            if _ends_early(error):
                raise self.cut_short("is not valid JSON") from None
            found = text[error.pos : error.pos + 30].partition("\n")[0]
            problem = f"is not valid JSON: {error.msg.lower()} at `{found}`"
            raise Unreadable(self.name, problem, _CHECK_FORMAT, error.lineno) from None
        except RecursionError:
            raise self.too_deep() from None

    def _parse_xml(self) -> Element:
        try:
            return ElementTree.fromstring(self.data().lstrip())
        except DefusedXmlException:
            problem = "declares XML entities, which holdwater does not expand"
            raise Unreadable(self.name, problem, "write it without them") from None
        except ElementTree.ParseError as error:
            if expat.errors.messages[error.code].startswith(("no element", "unclosed", "partial")):
                raise self.cut_short("is not valid XML") from None
            raise Unreadable(self.name, f"is not valid XML: {error}", _CHECK_FORMAT) from None
        except (LookupError, ValueError) as error:
            raise Unreadable(self.name, f"cannot be decoded: {error}", "write UTF-8") from None

    def _refuse_repeated_keys(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            first = found.setdefault(key, value)
            # NaN is unequal to itself, so compare identity first.
            if first is not value and first != value:
                problem = f"has the key `{key}` twice in one object"
                raise Unreadable(self.name, problem, "give each value its own key")
        return found


def only_file(files: Sequence[ResultFile]) -> ResultFile:
    """Return the one file of a format whose results cannot be combined."""
    if len(files) > 1:
        problem = f"is one of {len(files)} results, and this format takes one"
        raise Unreadable(files[0].name, problem, "let `output` name the file itself")
    return files[0]


def without_terminal_codes(text: str) -> str:
    return _without_backspaces(_TERMINAL_CODE.sub("", text))


def _without_backspaces(text: str) -> str:
    """Let each backspace take back a character of its line, as of a `Running...` that is done."""
    if "\b" not in text:
        return text
    shown: list[str] = []
    for character in text:
        if character != "\b":
            shown.append(character)
        elif shown and shown[-1] != "\n":
            shown.pop()
    return "".join(shown)


def _ends_early(error: json.JSONDecodeError) -> bool:
    """Whether the text stops inside a value, as `{"a": tr` does, so that more could mend it."""
    if error.msg.startswith("Unterminated"):
        return True
    if error.msg == "Extra data":
        return False
    rest = error.doc[error.pos :].rstrip().lower()
    return any(fragment.startswith(rest) for fragment in _JSON_FRAGMENTS)
