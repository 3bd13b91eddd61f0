"""A look at a result of unknown format. It is parsed once, for all importers to recognise."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from holdwater.recording.formats.result_file import ResultFile, without_terminal_codes

# The first tag, after any declaration, comment or doctype.
_XML_ROOT = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(\w+)")


class Preview(NamedTuple):
    path: Path
    text: str
    """Without colours."""
    json: Any
    """The whole file as JSON, or None."""
    first_json_line: Any
    """Its first line as JSON, or None."""
    xml_root: str | None


def preview_of(file: ResultFile) -> Preview:
    """Raises Unreadable for a file that is empty, or is no text."""
    text = file.text()
    first_line = text.lstrip().partition("\n")[0]
    xml_root = None
    if root := _XML_ROOT.match(text):
        xml_root = root[1]
    plain_text = without_terminal_codes(text)
    return Preview(file.path, plain_text, _json_or_none(text), _json_or_none(first_line), xml_root)


def _json_or_none(text: str) -> Any:
    try:
        return json.loads(text, parse_int=float)
    except (ValueError, RecursionError):
        return None
