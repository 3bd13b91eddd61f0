"""Where JSX tags and JavaScript expressions end."""

import re

from holdwater.markup.inline_reader import Finder
from holdwater.repo.text import NESTING_LIMIT

_BRACES = re.compile(r"""[{}]|(["'`])[{}]{1,9}+\1""")
_COMMENT_START = re.compile(r"\{\s*+/\*")
_COMMENT_END = re.compile(r"\*/\s*+\}")
_TAG_START = re.compile(r"</?(?:[A-Za-z][\w.:-]*+|(?=>))")
_ATTRIBUTES = re.compile(r"""(?:[\s\w:.=/-]++|"[^"]*+"|'[^']*+'){0,999}+""")
_WHOLE_TAG = re.compile(r"<(?P<slash>/?)(?P<name>[\w.:-]*+)(?P<attributes>.*)>", re.DOTALL)
_MOST_EXPRESSIONS = 200


class Jsx(Finder):
    """Finds the ends of JSX in one text."""

    def __init__(self, chars: str) -> None:
        super().__init__(chars)
        self.ends: dict[int, int | None] = {}
        """The end of each `{` seen so far, by its index; None where it has none."""

    def expression_end(self, start: int) -> int | None:
        """Return the index after the `}` that closes the `{` at `start`."""
        if start not in self.ends and self.chars.startswith("{", start):
            self._match_braces(start)
        return self.ends.get(start)

    def _match_braces(self, at: int) -> None:
        """Note the end of each brace on the way too, so that none is passed twice."""
        opened: list[int] = []
        # Braces nested deeper than this are read as text.
        while len(opened) <= NESTING_LIMIT and (brace := _BRACES.search(self.chars, at)):
            start, at = brace.span()
            if _COMMENT_START.match(self.chars, start) and (closer := self.find(_COMMENT_END, at)):
                at = closer[1]
                self.ends[start] = at
            elif brace[0] == "{":
                opened.append(start)
                self.ends[start] = None
            elif brace[0] == "}":
                self.ends[opened.pop()] = at
            else:
                # Braces in a string, as in `"{"`, open nothing.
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
        """Match a tag, whose attributes may hold expressions: `<A b={c > 1}>`."""
        name = _TAG_START.match(self.chars, start)
        if not name:
            return None
        at = name.end()
        for _ in range(_MOST_EXPRESSIONS):
            if attributes := _ATTRIBUTES.match(self.chars, at):
                at = attributes.end()
            if self.chars.startswith(">", at):
                return _WHOLE_TAG.match(self.chars, start, at + 1)
            expression_end = self.expression_end(at)
            if expression_end is None:
                break
            at = expression_end
        return None
