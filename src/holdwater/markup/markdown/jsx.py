"""Where JSX tags and JavaScript expressions end."""

import re

from holdwater.markup.inline import Finder
from holdwater.repo.text import NESTING_LIMIT

_BRACES = re.compile(r"""[{}]|(["'`])[{}]{1,9}+\1""")
_COMMENT_START = re.compile(r"\{\s*+/\*")
_COMMENT_END = re.compile(r"\*/\s*+\}")
_TAG_START = re.compile(r"</?(?:[A-Za-z][\w.:-]*+|(?=>))")
_ATTRIBUTES = re.compile(r"""(?:[\s\w:.=/-]++|"[^"]*+"|'[^']*+'){0,999}+""")
_WHOLE_TAG = re.compile(r"<(?P<slash>/?)(?P<name>[\w.:-]*+)(?P<attributes>.*)>", re.DOTALL)
_MOST_EXPRESSIONS = 200


class Jsx(Finder):
    def __init__(self, chars: str) -> None:
        super().__init__(chars)
        self.ends: dict[int, int | None] = {}

    def expression_end(self, start: int) -> int | None:
        """Each search also settles the braces that it passes, so none is passed twice."""
        if start not in self.ends and self.chars.startswith("{", start):
            self._match_braces(start)
        return self.ends.get(start)

    def _match_braces(self, at: int) -> None:
        opened: list[int] = []
        # Braces nested deeper than this are read as text.
        while len(opened) <= NESTING_LIMIT and (brace := _BRACES.search(self.chars, at)):
            start, at = brace.span()
            if _COMMENT_START.match(self.chars, start) and (closer := self.find(_COMMENT_END, at)):
                self.ends[start] = at = closer[1]
            elif brace[0] == "{":
                opened.append(start)
                self.ends[start] = None
            elif brace[0] == "}":
                self.ends[opened.pop()] = at
            else:
                self.ends.update(dict.fromkeys(range(start, at)))
            if not opened:
                break

    def after(self, closer: str, at: int) -> int | None:
        found = self.find(closer, at)
        return found[1] if found else None

    def end(self, at: int) -> int | None:
        """Return the end of the expression, comment or tag that starts at `at`."""
        if self.chars.startswith("{", at):
            return self.expression_end(at)
        if self.chars.startswith("<!--", at):
            return self.after("-->", at)
        tag = self.tag(at)
        return tag.end() if tag else None

    def tag(self, start: int) -> re.Match[str] | None:
        name = _TAG_START.match(self.chars, start)
        at = name.end() if name else None
        for _ in range(_MOST_EXPRESSIONS):
            if at is None or not (attributes := _ATTRIBUTES.match(self.chars, at)):
                break
            if self.chars.startswith(">", attributes.end()):
                return _WHOLE_TAG.match(self.chars, start, attributes.end() + 1)
            at = self.expression_end(attributes.end())
        return None
