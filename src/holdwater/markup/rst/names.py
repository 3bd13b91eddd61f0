"""Link targets and substitutions, which text anywhere in the document may refer to."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from holdwater.markup.blocks import Text
from holdwater.markup.candidates import Spots
from holdwater.markup.texts import excerpt
from holdwater.markup.variables import LONGEST_CHAIN, Allowance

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
_STYLE_ROLE = re.compile(r"\.\. role:: ++([\w-]++)(?!\((?:code|literal|math|raw))")
_CODE_POINT = re.compile(r"(?:0x|x|\\x|U\+|u|\\u|&#x)([0-9a-f]{1,4});?", re.IGNORECASE)


class Names:
    def __init__(self, source: str) -> None:
        self.source = source
        self.targets: dict[str, re.Match[str]] = {}
        self.substitutions: dict[str, re.Match[str]] = {}
        self.anonymous: list[re.Match[str]] = []
        self.allowance = Allowance()
        # A pattern that starts with a line end is found far sooner. Its offsets are one too high.
        for found in _DEFINITION.finditer("\n" + source):
            if found["substitution"]:
                self.substitutions.setdefault(_normal(found["substitution"]), found)
            elif found["target"] in (None, "_"):
                self.anonymous.append(found)
            else:
                self.targets.setdefault(_normal(found["target"]), found)

    def url(self, name: str) -> str:
        """Return where a name links to, through other names; nothing for a place in the page."""
        for _ in range(LONGEST_CHAIN):
            if not (target := self.targets.get(_normal(name))):
                break
            if not (value := target["value"].strip()).endswith("_"):
                return "".join(value.split())
            name = value[:-1]
        return ""

    def resolved(self, value: str) -> str:
        return self.url(value[:-1]) if value.endswith("_") else "".join(value.split())

    @cached_property
    def style_roles(self) -> set[str]:
        """The roles that the document declares to colour or stress its prose."""
        return set(_STYLE_ROLE.findall(self.source))

    @cached_property
    def anonymous_uses(self) -> list[int]:
        """Where each reference that ends in `__` and holds no URL ends."""
        return [use.end() for use in _USE.finditer(self.source) if _is_anonymous(use)]

    def anonymous_url(self, end: int) -> str:
        """They pair up in order. If code holds some, so that the counts differ, take the next."""
        if not self.anonymous:
            return ""
        if len(self.anonymous_uses) == len(self.anonymous):
            index = bisect_left(self.anonymous_uses, end)
        else:
            index = bisect_left(self.anonymous, end, key=re.Match.start)
        return "".join(self.resolved(t["value"].strip()) for t in self.anonymous[index : index + 1])

    def replacement(self, name: str) -> Text | str | None:
        """Return the raw text for a substitution, or the characters that it stands for."""
        found = self.substitutions.get(_normal(name))
        if not found:
            return None
        if found["kind"] == "replace":
            span = found.start("value") - 1, found.end() - 1
            return excerpt(self.source, *span) if self.allowance.permits(*span) else None
        codes = _CODE_POINT.findall(found["value"][:99].partition(" .. ")[0])
        points = [int(code, 16) for code in codes] if found["kind"] == "unicode" else []
        return "".join(chr(point) for point in points if not 0xD800 <= point <= 0xDFFF)

    def uses_of_spotted(self, spots: Spots) -> Iterator[int]:
        """Yield where a name is used whose definition holds a spot."""
        names = {
            name
            for name, found in (*self.targets.items(), *self.substitutions.items())
            if spots.within(found.start(), found.end() - 1)
        }
        anonymous = any(spots.within(found.start(), found.end() - 1) for found in self.anonymous)
        if names:
            # A name may lead to those through another.
            values = (*self.targets.items(), *self.substitutions.items())
            names |= {name for name, found in values if re.search("[_|]", found["value"])}
        for use in _USE.finditer(self.source) if names or anonymous else ():
            name = (use["phrase"] or use["variable"] or use["word"]).rpartition("<")[2]
            if _normal(name.removesuffix("_>")) in names or (anonymous and _is_anonymous(use)):
                yield use.start()


def _is_anonymous(use: re.Match[str]) -> bool:
    return use["word_tail"] == "__" or (use["tail"] == "__" and not use["phrase"].endswith(">"))


def _normal(name: str) -> str:
    return " ".join(name.strip("`").split()).lower()
