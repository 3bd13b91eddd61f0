"""The words on a static shields.io badge, with their offsets inside its URL."""

import re

from holdwater.markup.blocks import Text
from holdwater.markup.texts import EMPTY, cut, join, substituted, tidied

_BADGE = re.compile(
    r"(?:https?:)?//(?:img\.|raster\.)?shields\.io/"
    r"(?:(?:badge/|:)(?P<path>[^?#]*)|static/v1(?:\.[a-z]+)?)(?P<query>\?[^#]*)?",
    re.IGNORECASE,
)
_PARAMETER = re.compile(r"[?&](?P<name>label|message)=(?P<value>[^&]*)")
_DASHES = re.compile(r"--?")
_ESCAPE = re.compile(r"__?|--")
_ESCAPED = {"_": " ", "__": "_", "--": "-"}
_PLUS = re.compile(r"\+")
_ONE_CHARACTER = re.compile(r"%[0-7][0-9a-f]|%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}", re.IGNORECASE)
_ENCODED_MARK = re.compile(f"{_ONE_CHARACTER.pattern}|[_+]", re.IGNORECASE)


def badge_text(url: Text) -> Text:
    """Return the label and the message: `speed 3x` for `…shields.io/badge/speed-3x-green`.

    A live badge and any other picture have none.
    """
    badge = _BADGE.match(url.visible)
    if not badge:
        return EMPTY
    label = message = EMPTY
    if badge["path"]:
        if badge["path"].startswith("dynamic/"):
            return EMPTY
        label, message = _label_and_message(cut(url, *badge.span("path")))
    if badge["query"]:
        for parameter in _PARAMETER.finditer(url.visible, *badge.span("query")):
            value = substituted(cut(url, *parameter.span("value")), _PLUS, lambda _: " ")
            if parameter["name"] == "label":
                label = _unquoted(value)
            elif not badge["path"]:
                message = _unquoted(value)
    return tidied(join([label, message]))


def decoded_number(typed: str) -> str:
    """Return what a badge shows for a number in its URL: `1,200` for `1%2C200`."""
    return _ENCODED_MARK.sub(lambda mark: _shown_for(mark[0]), typed)


def encoded_like(typed: str, number: str) -> str:
    """Spell a number's marks as they were in the URL: `1%2C350` for `1,350`, after `1%2C200`."""
    spellings = {_shown_for(mark): mark for mark in _ENCODED_MARK.findall(typed)}
    return "".join(spellings.get(character, character) for character in number)


def _shown_for(mark: str) -> str:
    if mark in ("_", "+"):
        return " "
    return _decoded_character(mark)


def _label_and_message(path: Text) -> tuple[Text, Text]:
    """Read `label-message-colour` or `message-colour`, where `--` is a dash and `_` a space."""
    path = _unquoted(path)

    def words(start: int, end: int) -> Text:
        return substituted(cut(path, start, end), _ESCAPE, lambda signs: _ESCAPED[signs])

    dashes = [dash.start() for dash in _DASHES.finditer(path.visible) if dash[0] == "-"]
    if not dashes:
        return EMPTY, words(0, len(path.visible))
    if len(dashes) == 1:
        return EMPTY, words(0, dashes[0])
    return words(0, dashes[0]), words(dashes[0] + 1, dashes[-1])


def _unquoted(text: Text) -> Text:
    """Decode `%25` to `%`. `urllib` would lose the offsets."""
    return substituted(text, _ONE_CHARACTER, _decoded_character)


def _decoded_character(code: str) -> str:
    return bytes.fromhex(code.replace("%", "")).decode(errors="replace")
