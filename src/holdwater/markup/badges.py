"""The words on a static shields.io badge, with their places inside its URL."""

import re

from holdwater.markup.blocks import Text
from holdwater.markup.texts import EMPTY, cut, join, substituted, tidied

_BADGE = re.compile(
    r"(?:https?:)?//(?:img\.|raster\.)?shields\.io/"
    r"(?:(?:badge/|:)(?P<path>[^?#]*)|static/v1(?:\.[a-z]+)?)(?P<query>\?[^#]*)?",
    re.IGNORECASE,
)
_PARAMETER = re.compile(r"[?&](label|message)=([^&]*)")
_DASHES = re.compile(r"--?")
_UNDERSCORES = re.compile(r"__?|--")
_PLUS = re.compile(r"\+")
_ONE_CHARACTER = re.compile(r"%[0-7][0-9a-f]|%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}", re.IGNORECASE)


def badge_text(url: Text) -> Text:
    """Return the label and the message; nothing for a live badge or any other picture."""
    badge = _BADGE.match(url.visible)
    if not badge or (badge["path"] or "").startswith("dynamic/"):
        return EMPTY
    words = _path_words(cut(url, *badge.span("path"))) if badge["path"] else {}
    if badge["query"]:
        for parameter in _PARAMETER.finditer(url.visible, *badge.span("query")):
            value = substituted(cut(url, *parameter.span(2)), _PLUS, lambda _: " ")
            if parameter[1] == "label" or not badge["path"]:
                words[parameter[1]] = _unquoted(value)
    return tidied(join(words.get(name, EMPTY) for name in ("label", "message")))


def _path_words(path: Text) -> dict[str, Text]:
    """Read `label-message-colour` or `message-colour`, where `--` is a dash and `_` a space."""
    path = _unquoted(path)
    dashes = [dash.start() for dash in _DASHES.finditer(path.visible) if dash[0] == "-"]
    if len(dashes) > 1:
        spans = {"label": (0, dashes[0]), "message": (dashes[0] + 1, dashes[-1])}
    else:
        spans = {"message": (0, dashes[0] if dashes else len(path.visible))}
    return {
        name: substituted(cut(path, *span), _UNDERSCORES, lambda signs: signs[1:] or " ")
        for name, span in spans.items()
    }


def _unquoted(text: Text) -> Text:
    return substituted(
        text,
        _ONE_CHARACTER,
        lambda code: bytes.fromhex(code.replace("%", "")).decode(errors="replace"),
    )
