"""Link targets and substitutions, which text anywhere in the document may refer to.

.. _docs: https://example.com        a named target, used as docs_
__ https://example.com               an anonymous target, used as `text`__
.. |n| replace:: 3                   a substitution, used as |n|
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from holdwater.markup.blocks import Text, collapsed
from holdwater.markup.candidates import Candidates
from holdwater.markup.inline_reader import is_lone_figure
from holdwater.markup.limits import LONGEST_CHAIN, ExpansionCounter
from holdwater.markup.texts import EMPTY, excerpt, substituted

WORD_NAME = r"[^\W_]++(?:[-_.:+][^\W_]++){0,20}+"

_DEFINITION = re.compile(
    r"\n(?P<indent> *+)(?:\.\. ++(?:_(?P<target>`[^`\n]++`|[^:\n]++):"
    r"|\|(?P<substitution>[^|\n]++)\| ++(?P<kind>replace|unicode|image)::)|__ )"
    r"(?P<value>.*+(?:\n(?P=indent) ++(?!\.\. |__ )\S.*+)*+)"
)
_USE = re.compile(
    rf"`(?P<phrase>[^`]{{1,999}}+)`(?P<tail>__?)(?!\w)|\|(?P<variable>[^|\s][^|]{{0,200}}+)\|"
    rf"|(?<![\w.:+-])(?P<word>{WORD_NAME})(?P<word_tail>__?)(?![\w(])"
)
_SPACES = re.compile(r"\s+")
_ALT = re.compile(r":alt: ++(?P<text>.*\S)")
_STYLE_ROLE = re.compile(r"\.\. role:: ++([\w-]++)(?!\((?:code|literal|math|raw))")
_CODE_POINT = re.compile(r"(?:0x|x|\\x|U\+|u|\\u|&#x)([0-9a-f]{1,4});?", re.IGNORECASE)


class Definitions:
    def __init__(self, source: str) -> None:
        self.source = source
        self.targets: dict[str, re.Match[str]] = {}
        self.substitutions: dict[str, re.Match[str]] = {}
        self.anonymous_targets: list[re.Match[str]] = []
        self.expansions = ExpansionCounter()
        # A pattern that starts with a line end is found far sooner. Its offsets are one too high.
        for found in _DEFINITION.finditer("\n" + source):
            if found["substitution"]:
                self.substitutions.setdefault(_normalized(found["substitution"]), found)
            elif found["target"] in (None, "_"):
                self.anonymous_targets.append(found)
            else:
                self.targets.setdefault(_normalized(found["target"]), found)

    def url(self, name: str) -> Text:
        """Return where a name links to, through other names; nothing for a place in the page."""
        for _ in range(LONGEST_CHAIN):
            target = self.targets.get(_normalized(name))
            if not target:
                break
            value = target["value"].strip()
            if not value.endswith("_"):
                return _without_spaces(self._value_of(target))
            name = value[:-1]
        return EMPTY

    def resolved(self, value: Text) -> Text:
        """Return the URL for a URL, or for a name such as `docs_`."""
        written = value.visible.strip()
        if written.endswith("_"):
            return self.url(written[:-1])
        return _without_spaces(value)

    def _value_of(self, definition: re.Match[str]) -> Text:
        return excerpt(self.source, definition.start("value") - 1, definition.end() - 1)

    @cached_property
    def style_roles(self) -> set[str]:
        """The roles that the document declares to colour or stress its prose."""
        return set(_STYLE_ROLE.findall(self.source))

    @cached_property
    def anonymous_uses(self) -> list[int]:
        """The end of each reference that ends in `__` and holds no URL."""
        return [use.end() for use in _USE.finditer(self.source) if _is_anonymous(use)]

    def anonymous_url(self, end: int) -> Text:
        """Return the URL of the anonymous reference that ends at this offset."""
        if not self.anonymous_targets:
            return EMPTY
        if len(self.anonymous_uses) == len(self.anonymous_targets):
            # References and targets pair up in order.
            index = bisect_left(self.anonymous_uses, end)
        else:
            # The counts differ where code holds some. The next target is then the likeliest.
            index = bisect_left(self.anonymous_targets, end, key=re.Match.start)
        if index == len(self.anonymous_targets):
            return EMPTY
        return self.resolved(self._value_of(self.anonymous_targets[index]))

    def replacement(self, name: str) -> Text | str | None:
        """Return the raw text for a substitution, or the characters that it stands for."""
        found = self.substitutions.get(_normalized(name))
        if not found:
            return None
        if found["kind"] == "unicode":
            return _characters(found["value"])
        start, end = found.start("value") - 1, found.end() - 1
        self.expansions.count(start, end)
        if found["kind"] == "replace":
            return excerpt(self.source, start, end)
        return self.figure_shown_by(name) or ""

    def figure_shown_by(self, name: str) -> Text | None:
        """Return the alt text of an image's substitution, if it belongs in the sentence: `3x`."""
        found = self.substitutions.get(_normalized(name))
        if not found or found["kind"] != "image":
            return None
        # A picture that may cite is checked by itself.
        if "#" in self.url(name).visible or ":target:" in found["value"]:
            return None
        alt = _ALT.search(self.source, found.start("value") - 1, found.end() - 1)
        if not alt or not is_lone_figure(alt["text"]):
            return None
        return excerpt(self.source, *alt.span("text"))

    def uses_of(self, candidates: Candidates) -> Iterator[int]:
        """Yield where a name is used whose definition holds a candidate."""

        def has_candidate(definition: re.Match[str]) -> bool:
            return candidates.within(definition.start(), definition.end() - 1)

        named = [*self.targets.items(), *self.substitutions.items()]
        names = {name for name, definition in named if has_candidate(definition)}
        wants_anonymous = any(map(has_candidate, self.anonymous_targets))
        if not names and not wants_anonymous:
            return
        if names:
            # Any name that refers to another may lead to one of those.
            names |= {name for name, definition in named if re.search("[_|]", definition["value"])}
        for use in _USE.finditer(self.source):
            if _name_in(use) in names or (wants_anonymous and _is_anonymous(use)):
                yield use.start()


def _characters(codes: str) -> str:
    """Read the value of `unicode::`: `×` for `U+00D7 .. times`."""
    without_comment = codes[:99].partition(" .. ")[0]
    points = [int(code, 16) for code in _CODE_POINT.findall(without_comment)]
    return "".join(chr(point) for point in points if not 0xD800 <= point <= 0xDFFF)


def _name_in(use: re.Match[str]) -> str:
    """Return the name that a reference uses. In `text <name_>`, it stands in the brackets."""
    written = use["phrase"] or use["variable"] or use["word"]
    return _normalized(written.rpartition("<")[2].removesuffix("_>"))


def _is_anonymous(use: re.Match[str]) -> bool:
    if use["phrase"]:
        return use["tail"] == "__" and not use["phrase"].endswith(">")
    return use["word_tail"] == "__"


def _without_spaces(url: Text) -> Text:
    return substituted(url, _SPACES, lambda _: "")


def _normalized(name: str) -> str:
    return collapsed(name.strip("`")).lower()
